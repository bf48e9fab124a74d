/* A node that is clipped, or that is translucent and makes several marks, is painted on a layer the
 * size of its extent. So a clip's edge is smoothed once, and colours that it cuts do not bleed. */
#include "render/painter.h"

#include "render/pattern.h"

typedef struct painter {
    cairo_t *cairo;
    sn_posed_drawing *posed;
    const sn_texture *textures;
} painter;

static void set_path(cairo_t *cairo, const sn_path *path)
{
    cairo_new_path(cairo);
    for (int i = 0; i < path->subpaths.count; i++) {
        const sn_subpath *subpath = &path->subpaths.items[i];
        const sn_cubic *segments = path->segments.items + subpath->first;
        cairo_move_to(cairo, segments->p[0].x, segments->p[0].y);
        for (int k = 0; k < subpath->count; k++) {
            const sn_vec2 *p = segments[k].p;
            if (sn_cubic_is_line(segments[k], SN_LINE_TOLERANCE)) {
                cairo_line_to(cairo, p[3].x, p[3].y);
            } else {
                cairo_curve_to(cairo, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
            }
        }
        if (subpath->closed) {
            cairo_close_path(cairo);
        }
    }
}

static void set_outline(cairo_t *cairo, const sn_mark *mark)
{
    set_path(cairo, mark->path);
    cairo_set_fill_rule(cairo, mark->even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

static void stroke_path(cairo_t *cairo, const sn_mark *mark)
{
    static const cairo_line_cap_t caps[] = {
        [SN_CAP_BUTT] = CAIRO_LINE_CAP_BUTT,
        [SN_CAP_ROUND] = CAIRO_LINE_CAP_ROUND,
        [SN_CAP_SQUARE] = CAIRO_LINE_CAP_SQUARE,
    };
    static const cairo_line_join_t joins[] = {
        [SN_JOIN_MITER] = CAIRO_LINE_JOIN_MITER,
        [SN_JOIN_ROUND] = CAIRO_LINE_JOIN_ROUND,
        [SN_JOIN_BEVEL] = CAIRO_LINE_JOIN_BEVEL,
    };
    const sn_stroke *stroke = &mark->stroke;
    const cairo_matrix_t pen = sn_cairo_matrix(stroke->pen);
    cairo_set_dash(cairo, stroke->dashes, stroke->dash_count, stroke->dash_offset);
    cairo_set_line_width(cairo, mark->width);
    cairo_set_line_cap(cairo, caps[stroke->cap]);
    cairo_set_line_join(cairo, joins[stroke->join]);
    cairo_set_miter_limit(cairo, stroke->miter_limit);
    cairo_set_matrix(cairo, &pen);
    cairo_stroke(cairo);
    cairo_identity_matrix(cairo);
}

void sn_begin_layer(cairo_t *cairo, sn_box extent, cairo_content_t content)
{
    const sn_vec2 size = sn_box_size(extent);
    cairo_save(cairo);
    cairo_new_path(cairo);
    cairo_rectangle(cairo, extent.min.x, extent.min.y, size.x, size.y);
    cairo_clip(cairo);
    cairo_push_group_with_content(cairo, content);
}

void sn_end_layer(cairo_t *cairo, double opacity)
{
    cairo_pop_group_to_source(cairo);
    cairo_paint_with_alpha(cairo, opacity);
    cairo_restore(cairo);
}

void sn_paint_mark(cairo_t *cairo, const sn_mark *mark, const sn_texture *textures, sn_box extent)
{
    const double alpha = mark->paint.color.alpha;
    const bool needs_layer = mark->paint.paint.kind == SN_PAINT_PICTURE && alpha < 1;
    if (needs_layer) {
        sn_begin_layer(cairo, extent, CAIRO_CONTENT_COLOR_ALPHA);
    }
    cairo_pattern_t *pattern = sn_pattern_create(&mark->paint, textures, extent);
    cairo_set_source(cairo, pattern);
    cairo_pattern_destroy(pattern);
    set_outline(cairo, mark);
    if (mark->is_stroked) {
        stroke_path(cairo, mark);
    } else {
        cairo_fill(cairo);
    }
    if (needs_layer) {
        sn_end_layer(cairo, alpha);
    }
}

static bool paint_mark(const painter *self, const sn_node *node, sn_mark_kind kind, double opacity)
{
    sn_mark mark;
    if (!sn_posed_mark(self->posed, node, kind, &mark)) {
        return false;
    }
    mark.paint.color.alpha *= opacity;
    sn_paint_mark(self->cairo, &mark, self->textures, self->posed->extents[node->index]);
    return true;
}

static bool set_clip_outline(const painter *self, const sn_node *shape)
{
    sn_mark mark;
    if (!sn_posed_mark(self->posed, shape, SN_MARK_FILL, &mark)) {
        return false;
    }
    set_outline(self->cairo, &mark);
    return true;
}

static bool end_clipped_layer(const painter *self, const sn_node *clip, double opacity);

/* Coverage is added up, so that no seam shows between shapes that abut. */
static bool paint_coverage(const painter *self, const sn_node *node)
{
    cairo_t *cairo = self->cairo;
    if (!sn_posed_shows(self->posed, node)) {
        return true;
    }
    if (node->clip) {
        sn_begin_layer(cairo, self->posed->extents[node->index], CAIRO_CONTENT_ALPHA);
    }
    bool painted = set_clip_outline(self, node);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_fill(cairo);
    for (int i = 0; i < node->child_count && painted; i++) {
        painted = paint_coverage(self, &node->children[i]);
    }
    return painted && (!node->clip || end_clipped_layer(self, node->clip, 1));
}

static bool end_clipped_layer(const painter *self, const sn_node *clip, double opacity)
{
    cairo_t *cairo = self->cairo;
    const sn_node *shape = sn_lone_clip_shape(clip);
    bool painted = true;
    cairo_pop_group_to_source(cairo);
    if (shape) {
        painted = set_clip_outline(self, shape);
        cairo_clip(cairo);
        cairo_paint_with_alpha(cairo, opacity);
    } else {
        cairo_push_group_with_content(cairo, CAIRO_CONTENT_ALPHA);
        cairo_set_operator(cairo, CAIRO_OPERATOR_ADD);
        painted = paint_coverage(self, clip);
        if (opacity < 1) {
            cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_IN);
            cairo_set_source_rgba(cairo, 0, 0, 0, opacity);
            cairo_paint(cairo);
        }
        cairo_pattern_t *mask = cairo_pop_group(cairo);
        cairo_mask(cairo, mask);
        cairo_pattern_destroy(mask);
    }
    cairo_restore(cairo);
    return painted;
}

/* `opacity` is that of the groups above which hold nothing else. */
static bool paint_node(const painter *self, const sn_node *node, double opacity)
{
    if (!sn_posed_shows(self->posed, node)) {
        return true;
    }
    sn_mark_kind kinds[2];
    const int mark_count = sn_posed_mark_kinds(self->posed, node, kinds);
    opacity *= sn_min(sn_posed_look(self->posed, node)->opacity, 1);
    const bool needs_layer = node->clip || (opacity < 1 && mark_count + node->child_count > 1);
    const double passed_on = needs_layer ? 1 : opacity;
    if (needs_layer) {
        sn_begin_layer(self->cairo, self->posed->extents[node->index], CAIRO_CONTENT_COLOR_ALPHA);
    }
    bool painted = true;
    for (int i = 0; i < mark_count && painted; i++) {
        painted = paint_mark(self, node, kinds[i], passed_on);
    }
    for (int i = 0; i < node->child_count && painted; i++) {
        painted = paint_node(self, &node->children[i], passed_on);
    }
    if (node->clip) {
        return painted && end_clipped_layer(self, node->clip, opacity);
    }
    if (needs_layer) {
        sn_end_layer(self->cairo, opacity);
    }
    return painted;
}

bool sn_paint_drawing(cairo_t *cairo, sn_posed_drawing *posed, const sn_texture *textures)
{
    const painter self = {cairo, posed, textures};
    return paint_node(&self, &posed->part->drawing->root, 1);
}
