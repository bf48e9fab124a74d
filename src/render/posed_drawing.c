#include "render/posed_drawing.h"

#include "render/posed_paint.h"
#include "rig/drawing.h"
#include "rig/stroke/stroker.h"

/* All in pixels. */
static const double safe_margin = 8192; /* round the view; fixed-point painters cope within it */
static const double stroke_tolerance = 0.04;
static const double finest_dashes = 0.25;

const sn_look *sn_posed_look(const sn_posed_drawing *posed, const sn_node *node)
{
    return posed->looks ? &posed->looks[node->index] : &node->look;
}

static sn_affine pen_of(const sn_posed_drawing *posed, const sn_node *node)
{
    sn_affine pen = sn_compose(posed->camera, sn_compose(posed->ink_carry, node->stroke.pen));
    pen.x = pen.y = 0;
    return pen;
}

static bool has_fill(const sn_posed_drawing *posed, const sn_node *node)
{
    return node->outline_count > 0 && node->fill.kind != SN_PAINT_NONE &&
           sn_posed_look(posed, node)->fill.alpha > 0;
}

static bool has_stroke(const sn_posed_drawing *posed, const sn_node *node)
{
    const sn_look *look = sn_posed_look(posed, node);
    return node->outline_count > 0 && node->stroke.paint.kind != SN_PAINT_NONE &&
           look->stroke.alpha > 0 && look->stroke_width > 0;
}

int sn_posed_mark_kinds(const sn_posed_drawing *posed, const sn_node *node, sn_mark_kind kinds[2])
{
    const bool is_stroked = has_stroke(posed, node);
    int count = 0;
    if (is_stroked && node->stroke_behind) {
        kinds[count++] = SN_MARK_STROKE;
    }
    if (has_fill(posed, node)) {
        kinds[count++] = SN_MARK_FILL;
    }
    if (is_stroked && !node->stroke_behind) {
        kinds[count++] = SN_MARK_STROKE;
    }
    return count;
}

static sn_box shape_extent(const sn_posed_drawing *posed, const sn_node *node, bool is_clip)
{
    const bool is_stroked = !is_clip && has_stroke(posed, node);
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; (is_clip || is_stroked || has_fill(posed, node)) && i < node->outline_count;
         i++) {
        const sn_outline outline = sn_outline_as_filled(&node->outlines[i]);
        box = sn_box_union(box,
                           sn_box_of(posed->points + outline.first_point, 3 * outline.posed_count));
    }
    box = sn_box_transformed(box, posed->camera);
    if (is_stroked && !sn_box_is_empty(box)) {
        const double reach =
            sn_stroke_reach(&node->stroke, sn_posed_look(posed, node)->stroke_width);
        box = sn_box_grow(box, reach * sn_principal_scales(pen_of(posed, node)).x);
    }
    return (sn_box){{floor(box.min.x), floor(box.min.y)}, {ceil(box.max.x), ceil(box.max.y)}};
}

static sn_box measure(sn_posed_drawing *posed, const sn_node *node, sn_box within, bool is_clip)
{
    if (node->clip) {
        within = measure(posed, node->clip, within, true);
    }
    sn_box box = sn_box_intersection(shape_extent(posed, node, is_clip), within);
    for (int i = 0; i < node->child_count; i++) {
        box = sn_box_union(box, measure(posed, &node->children[i], within, is_clip));
    }
    const bool shows = box.min.x < box.max.x && box.min.y < box.max.y &&
                       (is_clip || sn_posed_look(posed, node)->opacity > 0);
    posed->extents[node->index] = shows ? box : SN_EMPTY_BOX;
    return posed->extents[node->index];
}

bool sn_posed_drawing_init(sn_context *cx, sn_posed_drawing *posed, const sn_rig *rig, int part,
                           const sn_pose *pose, sn_affine camera, sn_vec2 size)
{
    const sn_drawing *drawing = rig->parts[part].drawing;
    *posed = (sn_posed_drawing){
        .cx = cx,
        .part = &rig->parts[part],
        .points = pose->points[part],
        .looks = pose->looks[part],
        .camera = camera,
        .carry = sn_pose_carry(rig, part, pose),
        .ink_carry = sn_pose_ink_carry(rig, part, pose),
        .is_rigid = sn_part_is_rigid(&rig->parts[part]),
        .view = {.max = size},
        .extents = SN_NEW(cx, sn_box, drawing->node_count),
    };
    if (!posed->extents) {
        return false;
    }
    measure(posed, &drawing->root, posed->view, false);
    return true;
}

static bool load_outlines(sn_posed_drawing *posed, const sn_node *node, sn_mark_kind kind,
                          sn_affine transform)
{
    sn_path_clear(&posed->path);
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline outline =
            kind == SN_MARK_FILL ? sn_outline_as_filled(&node->outlines[i]) : node->outlines[i];
        if (!sn_path_add_outline(posed->cx, &posed->path, &outline, posed->points, transform)) {
            return false;
        }
    }
    return true;
}

/* Empties the path, and returns what it held, for a step that makes one path from another. */
static const sn_path *set_path_aside(sn_posed_drawing *posed)
{
    const sn_path held = posed->path;
    posed->path = posed->spare;
    posed->spare = held;
    sn_path_clear(&posed->path);
    return &posed->spare;
}

static bool is_safe(const sn_posed_drawing *posed, sn_box box)
{
    return sn_box_contains(sn_box_grow(posed->view, safe_margin), box);
}

static bool confine_path(sn_posed_drawing *posed)
{
    return is_safe(posed, sn_path_hull(&posed->path)) ||
           sn_path_add_confined(posed->cx, &posed->path, set_path_aside(posed),
                                sn_box_grow(posed->view, 1));
}

/* Pixels to the pen's unit along a path in the pen's space, on average. */
static double scale_along(const sn_path *path, sn_affine pen)
{
    double pixels = 0;
    double units = 0;
    for (int i = 0; i < path->segments.count; i++) {
        pixels += sn_cubic_reach(sn_cubic_transformed(path->segments.items[i], pen));
        units += sn_cubic_reach(path->segments.items[i]);
    }
    return units > 0 ? pixels / units : sn_principal_scales(pen).x;
}

/* Brings the offset into the first period. Dashes too fine to see become a solid line, paler by the
 * share that the gaps had. */
static void settle_dashes(sn_mark *mark)
{
    sn_stroke *stroke = &mark->stroke;
    const double period = sn_dash_period(stroke);
    const sn_vec2 scales = sn_principal_scales(stroke->pen);
    const bool is_flattened = scales.x > 1e4 * scales.y;
    if (!is_flattened && period * scale_along(mark->path, stroke->pen) >= finest_dashes) {
        const double offset = fmod(stroke->dash_offset, period);
        stroke->dash_offset = offset < 0 ? offset + period : offset;
        return;
    }
    const double caps = stroke->cap == SN_CAP_BUTT ? 0 : mark->width;
    double gaps = 0; /* in two rounds of the list, which always end on a gap */
    for (int i = 1; i < 2 * stroke->dash_count; i += 2) {
        gaps += sn_max(stroke->dashes[i % stroke->dash_count] - caps, 0);
    }
    const double rounds = stroke->dash_count % 2 == 0 ? 2 * period : period;
    mark->paint.color.alpha *= 1 - gaps / rounds;
    stroke->dash_count = 0;
}

static void retract_if_stray(sn_vec2 *handle, sn_vec2 point, double limit)
{
    if (sn_distance(*handle, point) < limit) {
        *handle = point;
    }
}

/* Rounding leaves handles a hair off their points. The turn that one makes is too small to see, yet
 * it would swing the whole width of a stroke round and leave a notch. Cutting a curve for bending
 * shortens such a handle and makes it a larger share of its piece, hence the second limit. */
static void retract_stray_handles(sn_path *path, double width)
{
    for (int i = 0; i < path->segments.count; i++) {
        sn_vec2 *p = path->segments.items[i].p;
        const double chord = sn_distance(p[0], p[3]);
        const double limit =
            sn_max(sn_min(chord / 400, width / 20), sn_min(chord / 20, width / 200));
        retract_if_stray(&p[1], p[0], limit);
        retract_if_stray(&p[2], p[3], limit);
    }
}

/* With butt caps these show nothing, but cairo draws squares for them on level and upright lines.
 */
static bool has_empty_dashes(const sn_stroke *stroke)
{
    const int step = stroke->dash_count % 2 == 0 ? 2 : 1;
    for (int i = 0; stroke->cap == SN_CAP_BUTT && i < stroke->dash_count; i += step) {
        if (stroke->dashes[i] == 0) {
            return true;
        }
    }
    return false;
}

/* Whether any painter's own pen will draw the stroke rightly and soon. The path is in pen space. */
static bool suits_a_pen(const sn_posed_drawing *posed, const sn_mark *mark)
{
    const sn_stroke *stroke = &mark->stroke;
    const sn_path *path = &posed->path;
    const sn_vec2 scales = sn_principal_scales(stroke->pen);
    const double reach = sn_stroke_reach(stroke, mark->width);
    const sn_box box = sn_box_transformed(sn_box_grow(sn_path_hull(path), reach), stroke->pen);
    const double most_stretch = 100;
    if (stroke->taper || has_empty_dashes(stroke) || !is_safe(posed, box) ||
        scales.x > most_stretch * scales.y) {
        return false;
    }
    double total = 0;
    for (int i = 0; i < path->subpaths.count; i++) {
        const sn_subpath subpath = path->subpaths.items[i];
        double length = 0;
        for (int k = 0; k < subpath.count; k++) {
            length += sn_cubic_reach(path->segments.items[subpath.first + k]);
        }
        const bool is_dot = length * scales.y < 4 * SN_LINE_TOLERANCE;
        if (is_dot || (subpath.start > 0 && stroke->dash_count > 0)) {
            return false;
        }
        total += length;
    }
    return stroke->dash_count == 0 || sn_dashes_are_affordable(stroke, mark->width, total);
}

static bool shape_stroke(sn_posed_drawing *posed, const sn_node *node, sn_mark *mark)
{
    const sn_look *look = sn_posed_look(posed, node);
    const sn_affine pen = pen_of(posed, node);
    const sn_affine to_pen = sn_invert(pen);
    const double scale = sn_principal_scales(pen).x;
    mark->stroke = node->stroke;
    mark->stroke.pen = pen;
    mark->width = look->stroke_width;
    if (!isnormal(sn_determinant(to_pen))) {
        sn_path_clear(&posed->path);
        return true;
    }
    if (!load_outlines(posed, node, SN_MARK_STROKE, sn_compose(to_pen, posed->camera))) {
        return false;
    }
    retract_stray_handles(&posed->path, mark->width);
    if (sn_look_is_trimmed(look) &&
        !sn_path_add_trimmed(posed->cx, &posed->path, set_path_aside(posed), look)) {
        return false;
    }
    if (mark->stroke.dash_count > 0) {
        settle_dashes(mark);
    }
    mark->is_stroked = suits_a_pen(posed, mark);
    const sn_stroke_job job = {
        .stroke = &mark->stroke,
        .width = mark->width,
        .view = sn_box_transformed(posed->view, to_pen),
        .tolerance = stroke_tolerance / scale,
    };
    if (!mark->is_stroked &&
        !sn_path_add_stroke(posed->cx, &posed->path, set_path_aside(posed), &job)) {
        return false;
    }
    sn_path_transform(&posed->path, pen);
    return mark->is_stroked || confine_path(posed);
}

bool sn_posed_mark(sn_posed_drawing *posed, const sn_node *node, sn_mark_kind kind, sn_mark *mark)
{
    const sn_look *look = sn_posed_look(posed, node);
    *mark = (sn_mark){.path = &posed->path};
    if (kind == SN_MARK_STROKE) {
        mark->paint = sn_pose_paint(posed, node, &node->stroke.paint, look->stroke);
        return shape_stroke(posed, node, mark);
    }
    mark->paint = sn_pose_paint(posed, node, &node->fill, look->fill);
    mark->even_odd = node->even_odd;
    return load_outlines(posed, node, kind, posed->camera) && confine_path(posed);
}

const sn_node *sn_lone_clip_shape(const sn_node *clip)
{
    while (!clip->clip && clip->child_count == 1 && clip->outline_count == 0) {
        clip = clip->children;
    }
    return !clip->clip && clip->child_count == 0 ? clip : NULL;
}
