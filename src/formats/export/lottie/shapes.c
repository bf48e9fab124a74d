/* The items of shape layers. In Lottie the first item is on top, and "ty" must come first. */
#include "formats/export/lottie/plan.h"

static void begin_item(sn_writer *writer, const char *type)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "ty", type);
}

static void begin_group(sn_writer *writer, const char *name)
{
    begin_item(writer, "gr");
    sn_write_text(writer, "nm", name);
    sn_write_array(writer, "it", SN_INLINE);
}

static void end_group(sn_writer *writer, const sn_lottie_transform *transform,
                      const sn_lottie_track *opacity)
{
    begin_item(writer, "tr");
    sn_lottie_transform_write(writer, transform, opacity);
    sn_write_object_end(writer);
    sn_write_array_end(writer);
    sn_write_object_end(writer);
}

static void write_numbers(sn_writer *writer, const char *key, const sn_lottie_track *track)
{
    sn_lottie_track_write(writer, key, track, SN_LOTTIE_NUMBERS);
}

void sn_lottie_write_path(sn_lottie_out *out, const char *key, const sn_lottie_path *path)
{
    const bool is_closed = path->steps > 0 || path->outline.closed;
    sn_write_number(&out->writer, "ix", path->id);
    out->path_keys += sn_lottie_track_write(
        &out->writer, key, &path->track, is_closed ? SN_LOTTIE_CLOSED_PATH : SN_LOTTIE_OPEN_PATH);
}

static void write_paths(sn_lottie_out *out, const sn_lottie_path *paths, int count)
{
    for (int i = 0; i < count; i++) {
        begin_item(&out->writer, "sh");
        sn_lottie_write_path(out, "ks", &paths[i]);
        sn_write_object_end(&out->writer);
    }
}

/* Players want each entry to have a name of its own. */
static void begin_dash(sn_writer *writer, const char *kind, int number)
{
    char name[SN_NUMBER_SIZE];
    snprintf(name, sizeof name, "%s%d", kind, number);
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "n", kind);
    sn_write_text(writer, "nm", name);
}

static void write_dashes(sn_lottie_out *out, const sn_stroke *stroke, const sn_lottie_track *offset)
{
    sn_writer *writer = &out->writer;
    const double scale = out->lottie->density * sn_principal_scales(stroke->pen).x;
    const int count = stroke->dash_count * (stroke->dash_count % 2 == 0 ? 1 : 2);
    sn_write_array(writer, "d", SN_INLINE);
    for (int i = 0; i < count; i++) {
        begin_dash(writer, i % 2 == 0 ? "d" : "g", i / 2);
        sn_lottie_write_constant(writer, "v", scale * stroke->dashes[i % stroke->dash_count]);
        sn_write_object_end(writer);
    }
    begin_dash(writer, "o", 0);
    write_numbers(writer, "v", offset);
    sn_write_object_end(writer);
    sn_write_array_end(writer);
}

static void write_pen(sn_lottie_out *out, const sn_stroke *stroke, const sn_lottie_mark *mark,
                      int path)
{
    static const int caps[] = {[SN_CAP_BUTT] = 1, [SN_CAP_ROUND] = 2, [SN_CAP_SQUARE] = 3};
    static const int joins[] = {[SN_JOIN_MITER] = 1, [SN_JOIN_ROUND] = 2, [SN_JOIN_BEVEL] = 3};
    write_numbers(&out->writer, "w", &mark->width);
    sn_write_number(&out->writer, "lc", caps[stroke->cap]);
    sn_write_number(&out->writer, "lj", joins[stroke->join]);
    sn_write_number(&out->writer, "ml", sn_max(stroke->miter_limit, 1));
    if (mark->dash_offsets) {
        write_dashes(out, stroke, &mark->dash_offsets[path]);
    }
}

static bool has_pen(const sn_lottie_mark *mark)
{
    return mark->kind == SN_MARK_STROKE && !mark->is_ribbon;
}

/* `path` is the first of those that it paints. */
static void write_style(sn_lottie_out *out, const sn_node *node, const sn_lottie_mark *mark,
                        int path)
{
    static const char *const types[2][2] = {{"fl", "st"}, {"gf", "gs"}};
    sn_writer *writer = &out->writer;
    const bool is_gradient =
        mark->paint->kind == SN_PAINT_LINEAR || mark->paint->kind == SN_PAINT_RADIAL;
    begin_item(writer, types[is_gradient][has_pen(mark)]);
    if (is_gradient) {
        sn_lottie_write_gradient(writer, mark);
    } else {
        write_numbers(writer, "c", &mark->color);
    }
    write_numbers(writer, "o", &mark->opacity);
    if (has_pen(mark)) {
        write_pen(out, &node->stroke, mark, path);
    } else {
        sn_write_number(writer, "r", node->even_odd && !mark->is_ribbon ? 2 : 1);
    }
    sn_write_object_end(writer);
}

static void write_trim(sn_writer *writer, const sn_lottie_mark *mark)
{
    begin_item(writer, "tm");
    write_numbers(writer, "s", &mark->trim_start);
    write_numbers(writer, "e", &mark->trim_end);
    write_numbers(writer, "o", &mark->trim_offset);
    sn_write_number(writer, "m", 1);
    sn_write_object_end(writer);
}

/* Trimmed dashes need an offset for each outline, and so a group for each. */
void sn_lottie_write_mark(sn_lottie_out *out, const sn_node *node, const sn_lottie_mark *mark)
{
    const int count = mark->dash_offsets && mark->is_trimmed ? 1 : mark->path_count;
    for (int first = 0; first < mark->path_count; first += count) {
        begin_group(&out->writer, NULL);
        write_paths(out, mark->paths + first, count);
        if (has_pen(mark) && mark->is_trimmed) {
            write_trim(&out->writer, mark);
        }
        write_style(out, node, mark, first);
        end_group(&out->writer, mark->has_space ? &mark->space : NULL, NULL);
    }
}

/* Whether the marks can go straight into the node's group. */
static bool has_one_set_of_paths(const sn_lottie_node *plan)
{
    const sn_lottie_mark *fill = &plan->marks[SN_MARK_FILL];
    const sn_lottie_mark *stroke = &plan->marks[SN_MARK_STROKE];
    if (fill->shows && stroke->shows) {
        return fill->paths == stroke->paths;
    }
    return !fill->has_space && !stroke->has_space && !(stroke->shows && stroke->is_trimmed);
}

void sn_lottie_write_group(sn_lottie_out *out, const sn_node *node)
{
    const sn_lottie_node *plan = &out->plans[node->index];
    if (!plan->shows) {
        return;
    }
    begin_group(&out->writer, node->name);
    for (int i = node->child_count - 1; i >= 0; i--) {
        sn_lottie_write_group(out, &node->children[i]);
    }
    /* A style paints every path above it, those in groups too. */
    const bool is_bare = node->child_count == 0 && has_one_set_of_paths(plan);
    if (is_bare) {
        const sn_mark_kind kind = plan->marks[SN_MARK_FILL].shows ? SN_MARK_FILL : SN_MARK_STROKE;
        write_paths(out, plan->marks[kind].paths, plan->marks[kind].path_count);
    }
    for (int depth = 0; depth < SN_COUNT(plan->marks); depth++) {
        const sn_lottie_mark *mark = &plan->marks[sn_lottie_kind_at(node, depth)];
        if (mark->shows && is_bare) {
            write_style(out, node, mark, 0);
        } else if (mark->shows) {
            sn_lottie_write_mark(out, node, mark);
        }
    }
    end_group(&out->writer, NULL, &plan->opacity);
}

/* All are wound the same way and filled at once, which leaves no seams. */
void sn_lottie_write_triangles(sn_lottie_out *out, const sn_mesh *mesh)
{
    SN_SCRATCH(scratch, out->lottie->cx);
    sn_writer *writer = &out->writer;
    begin_group(writer, NULL);
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corners = mesh->triangles[i].corner;
        const sn_vec2 *texels = mesh->texels;
        const bool is_reversed =
            sn_double_area(texels[corners[0]], texels[corners[1]], texels[corners[2]]) < 0;
        sn_vertex vertices[3];
        for (int k = 0; k < 3; k++) {
            const sn_vec2 texel = texels[corners[is_reversed ? 2 - k : k]];
            vertices[k] = (sn_vertex){texel, texel, texel};
        }
        sn_lottie_track track = sn_lottie_track_make(18, 0.01);
        if (sn_lottie_track_add(&scratch, &track, (sn_lottie_moment){0}, (double *)vertices)) {
            begin_item(writer, "sh");
            sn_lottie_track_write(writer, "ks", &track, SN_LOTTIE_CLOSED_PATH);
            sn_write_object_end(writer);
        }
    }
    begin_item(writer, "fl");
    sn_write_object(writer, "c", SN_INLINE);
    sn_write_number(writer, "a", 0);
    sn_write_numbers(writer, "k", (const double[]){1, 1, 1, 1}, 4);
    sn_write_object_end(writer);
    sn_lottie_write_constant(writer, "o", 100);
    sn_write_number(writer, "r", 1);
    sn_write_object_end(writer);
    end_group(writer, NULL, NULL);
}
