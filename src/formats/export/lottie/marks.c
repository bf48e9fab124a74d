/* Choosing the form of each fill and stroke, and keying it. */
#include "formats/export/lottie/plan.h"
#include "render/posed_paint.h"
#include "rig/drawing.h"

static const sn_paint plain_paint = {.kind = SN_PAINT_COLOR};
static const sn_color white = {1, 1, 1, 1};
static const sn_color clear = {0};
static const double color_tolerance = 0.002;
static const double opacity_tolerance = 0.2; /* per cent */

typedef SN_LIST(sn_lottie_path) path_list;

static bool is_round(sn_affine map)
{
    const sn_vec2 scales = sn_principal_scales(map);
    return scales.x <= (1 + 1e-4) * scales.y;
}

/* As in SVG, a gradient of no extent has its last colour. */
static void choose_paint(sn_lottie_mark *mark, const sn_paint *paint, bool is_clip)
{
    const bool is_gradient = paint->kind == SN_PAINT_LINEAR || paint->kind == SN_PAINT_RADIAL;
    const double extent =
        paint->kind == SN_PAINT_LINEAR ? sn_distance(paint->start, paint->end) : paint->end_radius;
    const bool has_ramp =
        paint->stop_count > 1 && extent > 0 && isnormal(sn_determinant(paint->space));
    mark->paint = is_clip || (is_gradient && !has_ramp) ? &plain_paint : paint;
    if (is_clip || paint->kind == SN_PAINT_PICTURE) {
        mark->tint = &white;
    } else if (is_gradient && !has_ramp) {
        mark->tint = paint->stop_count > 0 ? &paint->stops[paint->stop_count - 1].color : &clear;
    }
}

static void choose_form(const sn_part *art, const sn_lottie_part *part, const sn_node *node,
                        sn_lottie_mark *mark)
{
    const bool may_shear = !sn_part_is_rigid(art) || art->even_ink;
    const bool is_oval =
        mark->paint->kind == SN_PAINT_RADIAL && (may_shear || !is_round(mark->paint->space));
    const bool has_odd_pen = part->is_unhitched || !is_round(node->stroke.pen);
    const bool is_stroke = mark->kind == SN_MARK_STROKE;
    mark->is_ribbon = is_stroke && (node->stroke.taper || is_oval ||
                                    (has_odd_pen && mark->paint->kind == SN_PAINT_RADIAL));
    mark->has_space = is_stroke && !mark->is_ribbon ? has_odd_pen : is_oval;
}

static bool add_ribbons(sn_lottie *lottie, path_list *paths, const sn_outline *outline,
                        const uint8_t *flags, bool is_wrapped)
{
    const int count = outline->posed_count - (outline->closed ? 0 : 1);
    sn_lottie_path path = {.outline = *outline, .steps = 1, .is_wrapped = is_wrapped};
    for (int end = 1; end <= count; end++) {
        if (end < count && !(flags[outline->first_point / 3 + end] & SN_LOTTIE_CORNER)) {
            continue;
        }
        path.id = lottie->path_count++;
        path.segment_count = end - path.first_segment;
        if (!SN_PUSH(lottie->cx, paths, path)) {
            return false;
        }
        path.first_segment = end;
    }
    return true;
}

static bool make_paths(sn_lottie *lottie, const sn_node *node, sn_lottie_mark *mark,
                       const uint8_t *flags)
{
    path_list paths = {0};
    bool made = true;
    for (int i = 0; i < node->outline_count && made; i++) {
        const sn_outline *outline = &node->outlines[i];
        if (mark->is_ribbon) {
            made = add_ribbons(lottie, &paths, outline, flags, false) &&
                   (!mark->wraps || add_ribbons(lottie, &paths, outline, flags, true));
            continue;
        }
        sn_lottie_path path = {
            .id = lottie->path_count++,
            .outline = mark->kind == SN_MARK_FILL ? sn_outline_as_filled(outline) : *outline,
        };
        made =
            sn_lottie_keep_vertices(lottie->cx, &path, flags) && SN_PUSH(lottie->cx, &paths, path);
    }
    mark->paths = paths.items;
    mark->path_count = paths.count;
    return made;
}

/* Lottie's trim would cut the fill as well, and a picture takes a layer of its own. */
static bool can_share_paths(const sn_node *node, const sn_lottie_mark *fill,
                            const sn_lottie_mark *stroke)
{
    bool can = fill->shows && !fill->has_space && !stroke->has_space && !stroke->is_ribbon &&
               !stroke->is_trimmed && fill->paint->kind != SN_PAINT_PICTURE &&
               stroke->paint->kind != SN_PAINT_PICTURE;
    for (int i = 0; i < node->outline_count && can; i++) {
        can = fill->paths[i].outline.closed == node->outlines[i].closed;
    }
    return can;
}

static bool make_tracks(sn_lottie *lottie, int part, sn_lottie_mark *mark, bool is_dashed)
{
    const double tolerance = lottie->tolerance / lottie->parts[part].stretch;
    const double radius = sn_length(sn_lottie_part_size(lottie, part));
    const double share = tolerance / (4 * radius); /* of an outline's length */
    mark->space = sn_lottie_transform_make(tolerance / 100, radius);
    if (mark->paint->kind == SN_PAINT_PICTURE) {
        const sn_image *image = &lottie->rig->pictures[mark->paint->picture].image;
        const double scale = lottie->density * sn_principal_scales(mark->paint->space).x;
        mark->picture = sn_lottie_transform_make(tolerance / 2 / sn_max(scale, 1),
                                                 image->width + image->height);
    }
    mark->color = sn_lottie_track_make(4, color_tolerance);
    mark->opacity = sn_lottie_track_make(1, opacity_tolerance);
    mark->start = mark->end = sn_lottie_track_make(2, tolerance);
    mark->width = sn_lottie_track_make(1, tolerance / 4);
    mark->trim_start = mark->trim_end = sn_lottie_track_make(1, 100 * share);
    mark->trim_offset = sn_lottie_track_make(1, 360 * share);
    mark->dash_offsets = is_dashed ? SN_NEW(lottie->cx, sn_lottie_track, mark->path_count) : NULL;
    for (int i = 0; mark->dash_offsets && i < mark->path_count; i++) {
        mark->dash_offsets[i] = sn_lottie_track_make(1, tolerance);
    }
    return !sn_failed(lottie->cx);
}

static bool plan_mark(sn_lottie *lottie, int part, const sn_node *node, sn_mark_kind kind)
{
    const sn_part *art = &lottie->rig->parts[part];
    sn_lottie_part *part_plan = &lottie->parts[part];
    sn_lottie_node *plan = &part_plan->nodes[node->index];
    sn_lottie_mark *mark = &plan->marks[kind];
    const sn_lottie_mark *fill = &plan->marks[SN_MARK_FILL];
    const bool is_stroke = kind == SN_MARK_STROKE;
    const bool is_dashed = is_stroke && node->stroke.dash_count > 0;
    mark->kind = kind;
    choose_paint(mark, is_stroke ? &node->stroke.paint : &node->fill, plan->is_clip);
    choose_form(art, part_plan, node, mark);
    if (mark->is_ribbon && is_dashed) {
        return sn_lottie_refuse(lottie, art, node,
                                node->stroke.taper ? "a line that is both tapered and dashed"
                                                   : "dashes painted with an oval gradient");
    }
    if (is_stroke && can_share_paths(node, fill, mark)) {
        mark->paths = fill->paths;
        mark->path_count = fill->path_count;
    } else if (!make_paths(lottie, node, mark, part_plan->vertex_flags)) {
        return false;
    }
    return sn_lottie_plan_paint(lottie, art, node, mark) &&
           make_tracks(lottie, part, mark, is_dashed);
}

bool sn_lottie_plan_node(sn_lottie *lottie, int part, const sn_node *node)
{
    sn_lottie_node *plan = &lottie->parts[part].nodes[node->index];
    plan->opacity = sn_lottie_track_make(1, opacity_tolerance);
    return (!plan->marks[SN_MARK_FILL].shows || plan_mark(lottie, part, node, SN_MARK_FILL)) &&
           (!plan->marks[SN_MARK_STROKE].shows || plan_mark(lottie, part, node, SN_MARK_STROKE));
}

/* One mark in one frame. */
typedef struct keying {
    sn_context *cx;
    const sn_posed_drawing *posed;
    const sn_node *node;
    sn_lottie_mark *mark;
    sn_lottie_moment moment;
    sn_affine pen, paint_space; /* to the part's space */
    sn_affine to_mark;          /* from the part's space */
} keying;

/* A map without its shift, scaled to stretch nothing; the identity if it is too flat to undo. */
static sn_affine space_like(sn_affine map)
{
    const sn_vec2 scales = sn_principal_scales(map);
    const double unit = scales.x;
    const sn_affine space = {map.a / unit, map.b / unit, map.c / unit, map.d / unit, 0, 0};
    const double lean = space.a * space.b + space.c * space.d;
    const bool can_skew = fabs(lean) < 11 * fabs(sn_determinant(space));
    return scales.y > 0.02 * unit && can_skew ? space : SN_IDENTITY;
}

static bool key_paths(const keying *self)
{
    for (int i = 0; i < self->mark->path_count; i++) {
        sn_lottie_path *path = &self->mark->paths[i];
        const int count = sn_lottie_vertex_count(path);
        SN_SCRATCH(scratch, self->cx);
        sn_vertex *vertices = SN_NEW(&scratch, sn_vertex, count);
        if (!vertices) {
            return false;
        }
        if (path->steps == 0) {
            sn_lottie_trace_outline(path, self->posed->points, self->posed->camera, vertices);
        } else if (!sn_lottie_trace_ribbon(self->posed, self->node, path, vertices)) {
            return false;
        }
        sn_vec2 *points = (sn_vec2 *)vertices;
        for (int k = 0; k < 3 * count; k++) {
            points[k] = sn_apply(self->to_mark, points[k]);
        }
        if (!sn_lottie_track_add(self->cx, &path->track, self->moment, (const double *)points)) {
            return false;
        }
    }
    return true;
}

static double length_of(const sn_outline *outline, const sn_vec2 *points, sn_affine map)
{
    const sn_vertex *posed = sn_outline_posed(outline, points);
    double length = 0;
    for (int i = 0; i < outline->posed_count - (outline->closed ? 0 : 1); i++) {
        const sn_cubic segment = sn_segment_of(posed, outline->posed_count, i);
        length += sn_cubic_arc_length(sn_cubic_transformed(segment, map));
    }
    return length;
}

/* Lottie's dashes start where the trim does, so they are pushed back to keep their place. */
static bool key_pen(const keying *self, const sn_look *look)
{
    sn_lottie_mark *mark = self->mark;
    const double scale = sn_principal_scales(self->pen).x;
    const double width = look->stroke_width * scale;
    const double ends[] = {100 * sn_clamp(look->trim_start, 0, 1),
                           100 * sn_clamp(look->trim_end, 0, 1)};
    const double turn = 360 * look->trim_offset;
    const sn_affine map = sn_compose(self->to_mark, self->posed->camera);
    for (int i = 0; mark->dash_offsets && i < mark->path_count; i++) {
        const double offset =
            self->node->stroke.dash_offset * scale +
            sn_lottie_trim(look).x * length_of(&mark->paths[i].outline, self->posed->points, map);
        sn_lottie_track_add(self->cx, &mark->dash_offsets[i], self->moment, &offset);
    }
    return sn_lottie_track_add(self->cx, &mark->width, self->moment, &width) &&
           sn_lottie_track_add(self->cx, &mark->trim_start, self->moment, &ends[0]) &&
           sn_lottie_track_add(self->cx, &mark->trim_end, self->moment, &ends[1]) &&
           sn_lottie_track_add(self->cx, &mark->trim_offset, self->moment, &turn) &&
           !sn_failed(self->cx);
}

static bool key_paint(const keying *self, sn_color color)
{
    sn_lottie_mark *mark = self->mark;
    const double channels[] = {sn_clamp(color.red, 0, 1), sn_clamp(color.green, 0, 1),
                               sn_clamp(color.blue, 0, 1), 1};
    if (mark->paint->kind == SN_PAINT_LINEAR || mark->paint->kind == SN_PAINT_RADIAL) {
        return sn_lottie_key_gradient(self->cx, mark, sn_compose(self->to_mark, self->paint_space),
                                      self->moment);
    }
    return sn_lottie_track_add(self->cx, &mark->color, self->moment, channels) &&
           (mark->paint->kind != SN_PAINT_PICTURE ||
            sn_lottie_transform_add(self->cx, &mark->picture, self->moment, self->paint_space));
}

static bool key_mark(keying *self, const sn_lottie_node *plan)
{
    sn_lottie_mark *mark = self->mark;
    const sn_posed_drawing *posed = self->posed;
    const sn_look *look = sn_posed_look(posed, self->node);
    const sn_color color = mark->kind == SN_MARK_FILL ? look->fill : look->stroke;
    const double alpha = plan->is_clip ? 1 : color.alpha * (mark->tint ? mark->tint->alpha : 1);
    const bool shows = sn_lottie_mark_shows(posed, self->node, plan, mark->kind);
    if (!sn_lottie_track_add_opacity(self->cx, &mark->opacity, self->moment, shows ? alpha : 0) ||
        !shows) {
        return !sn_failed(self->cx);
    }
    const bool has_pen = mark->kind == SN_MARK_STROKE && !mark->is_ribbon;
    self->pen = sn_compose(posed->camera, sn_compose(posed->ink_carry, self->node->stroke.pen));
    if (mark->paint->kind != SN_PAINT_COLOR) {
        const sn_affine motion = sn_paint_motion(posed, self->node);
        self->paint_space = sn_compose(posed->camera, sn_compose(motion, mark->paint->space));
    }
    const sn_affine space =
        mark->has_space ? space_like(has_pen ? self->pen : self->paint_space) : SN_IDENTITY;
    self->to_mark = sn_invert(space);
    return sn_lottie_transform_add(self->cx, &mark->space, self->moment, space) &&
           key_paths(self) && key_paint(self, mark->tint ? *mark->tint : color) &&
           (!has_pen || key_pen(self, look));
}

bool sn_lottie_key_node(sn_context *cx, const sn_posed_drawing *posed, const sn_node *node,
                        sn_lottie_node *plan, sn_lottie_moment moment)
{
    const double opacity = plan->is_clip ? 1 : sn_posed_look(posed, node)->opacity;
    bool keyed = !plan->shows || sn_lottie_track_add_opacity(cx, &plan->opacity, moment, opacity);
    for (int i = 0; i < SN_COUNT(plan->marks) && keyed; i++) {
        keying self = {
            .cx = cx, .posed = posed, .node = node, .mark = &plan->marks[i], .moment = moment};
        keyed = !plan->marks[i].shows || key_mark(&self, plan);
    }
    return keyed;
}
