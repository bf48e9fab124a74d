/* Finding the aperture among the shapes of an eye or a mouth. */
#include "build/puppet/face/opening.h"
#include "geometry/bezier.h"
#include "geometry/box.h"

/* Round an aperture, which may itself have any number of vertices. Each is in dozens of targets. */
enum {
    MOST_SHAPES = 200,
    MOST_VERTICES = 1500
};

static sn_box outline_box(const sn_outline *outline)
{
    return sn_outline_bounds(outline->vertices, outline->vertex_count, outline->closed);
}

static sn_box tree_box(const sn_node *node)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < node->outline_count; i++) {
        box = sn_box_union(box, outline_box(&node->outlines[i]));
    }
    for (int i = 0; i < node->child_count; i++) {
        box = sn_box_union(box, tree_box(&node->children[i]));
    }
    return box;
}

const sn_outline *sn_face_main_outline(const sn_node *node)
{
    const sn_outline *largest = node->outlines;
    for (int i = 1; i < node->outline_count; i++) {
        if (sn_length(sn_box_size(outline_box(&node->outlines[i]))) >
            sn_length(sn_box_size(outline_box(largest)))) {
            largest = &node->outlines[i];
        }
    }
    return largest;
}

static sn_color color_of(const sn_paint *paint, sn_color color)
{
    const bool is_gradient = paint->kind != SN_PAINT_COLOR && paint->stop_count > 0;
    return is_gradient ? paint->stops[paint->stop_count / 2].color : color;
}

static double lightness_of(const sn_paint *paint, sn_color plain)
{
    const sn_color color = color_of(paint, plain);
    return 0.2126 * color.red + 0.7152 * color.green + 0.0722 * color.blue;
}

static sn_face_shape describe(sn_node node, sn_role role)
{
    sn_face_shape shape = {.role = role, .node = node, .box = tree_box(&node)};
    if (node.clip) {
        shape.box = sn_box_intersection(shape.box, tree_box(node.clip));
    }
    const sn_vec2 size = sn_box_size(shape.box);
    const bool is_filled = node.fill.kind != SN_PAINT_NONE && node.look.fill.alpha > 0;
    shape.area = is_filled && sn_box_has_area(shape.box) ? size.x * size.y : 0;
    shape.lightness = is_filled ? lightness_of(&node.fill, node.look.fill)
                                : lightness_of(&node.stroke.paint, node.look.stroke);
    return shape;
}

static void gather(sn_context *cx, sn_node node, sn_role role, sn_face_shapes *shapes)
{
    if (node.outline_count > 0 && node.look.opacity > 0) {
        const sn_face_shape shape = describe(node, role);
        if (!sn_box_is_empty(shape.box)) {
            (void)SN_PUSH(cx, shapes, shape);
        }
    }
    for (int i = 0; i < node.child_count; i++) {
        sn_node child = node.children[i];
        child.look.opacity *= node.look.opacity;
        child.clip = child.clip ? child.clip : node.clip;
        gather(cx, child, role, shapes);
    }
}

static double width_of(const sn_face_shape *shape)
{
    return sn_box_size(shape->box).x;
}

static bool is_solid(const sn_face_shape *shape, sn_role role)
{
    const sn_look *look = &shape->node.look;
    return shape->role == role && shape->area > 0 && look->opacity * look->fill.alpha > 0.5;
}

static int widest(const sn_face_shapes *shapes, sn_role role, bool must_be_solid)
{
    int best = -1;
    for (int i = 0; i < shapes->count; i++) {
        const sn_face_shape *shape = &shapes->items[i];
        const bool counts = must_be_solid ? is_solid(shape, role) : shape->role == role;
        if (counts && width_of(shape) > (best < 0 ? 0 : width_of(&shapes->items[best]))) {
            best = i;
        }
    }
    return best;
}

static double filled_area(const sn_face_shape *shape)
{
    const sn_outline *outline = sn_face_main_outline(&shape->node);
    return sn_min(fabs(sn_outline_area(outline->vertices, outline->vertex_count)), shape->area);
}

/* A blush or a shadow that was grouped with an eye is neither white nor round its darkest shape. */
static bool may_be_white(const sn_face_shapes *shapes, const sn_face_shape *shape, sn_role role)
{
    const sn_face_shape *darkest = shape;
    for (int i = 0; i < shapes->count; i++) {
        const sn_face_shape *other = &shapes->items[i];
        darkest = other->area > 0 && other->lightness < darkest->lightness ? other : darkest;
    }
    return is_solid(shape, role) &&
           (shape->lightness > 0.85 ||
            !sn_box_is_empty(sn_box_intersection(shape->box, darkest->box)));
}

/* The lightest of the large shapes: the white, or all there is of a dot. */
static int find_white(const sn_face_shapes *shapes, sn_role role)
{
    double largest = 0;
    for (int i = 0; i < shapes->count; i++) {
        const sn_face_shape *shape = &shapes->items[i];
        largest = may_be_white(shapes, shape, role) ? sn_max(largest, filled_area(shape)) : largest;
    }
    int best = -1;
    double best_score = -INFINITY;
    for (int i = 0; largest > 0 && i < shapes->count; i++) {
        const sn_face_shape *shape = &shapes->items[i];
        const double share = filled_area(shape) / largest;
        const double score = shape->lightness + 0.1 * share;
        if (may_be_white(shapes, shape, role) && share >= 0.35 && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void choose_for_eye(sn_face_shapes *shapes)
{
    const int white = find_white(shapes, SN_ROLE_EYE);
    const int dot = find_white(shapes, SN_ROLE_PUPIL);
    /* Beside a pupil, a smaller shape is a lash or a glint. */
    const bool is_dot = white < 0 || (dot >= 0 && filled_area(&shapes->items[white]) <
                                                      0.8 * filled_area(&shapes->items[dot]));
    shapes->aperture = is_dot ? dot : white;
    shapes->opens = shapes->aperture >= 0;
    if (!shapes->opens) {
        shapes->aperture = widest(shapes, SN_ROLE_EYE, false);
    }
}

static bool is_line_on(const sn_face_shape *line, const sn_face_shape *lips)
{
    const sn_vec2 middle = sn_box_middle(line->box);
    const double margin = 0.15 * sn_box_size(lips->box).y;
    return line->role == SN_ROLE_MOUTH && line->area == 0 && line->node.outline_count == 1 &&
           !line->node.outlines->closed && middle.y > lips->box.min.y + margin &&
           middle.y < lips->box.max.y - margin && line->lightness < lips->lightness &&
           lips->lightness > 0.25 && sn_box_size(line->box).y < 0.45 * sn_box_size(lips->box).y;
}

/* The darkest of the wide shapes, or the line between painted lips. */
static void choose_for_mouth(sn_face_shapes *shapes)
{
    const int any = widest(shapes, SN_ROLE_MOUTH, false);
    const int solid = widest(shapes, SN_ROLE_MOUTH, true);
    shapes->opens =
        solid >= 0 && width_of(&shapes->items[solid]) >= 0.5 * width_of(&shapes->items[any]);
    shapes->aperture = shapes->opens ? solid : any;
    for (int i = 0; shapes->opens && i < shapes->count; i++) {
        const sn_face_shape *shape = &shapes->items[i];
        const sn_face_shape *outer = &shapes->items[solid];
        const sn_face_shape *best = &shapes->items[shapes->aperture];
        const bool is_wide = width_of(shape) >= 0.55 * width_of(outer);
        const bool is_darker = is_solid(shape, SN_ROLE_MOUTH) && shape->lightness < best->lightness;
        if (is_wide && (is_darker || (best == outer && i > solid && is_line_on(shape, outer)))) {
            shapes->aperture = i;
        }
    }
}

/* Whether one shape lies along the top of another, and neither is dark enough to be the inside. */
static bool are_lips(const sn_face_shape *upper, const sn_face_shape *lower)
{
    if (!is_solid(upper, SN_ROLE_MOUTH) || !is_solid(lower, SN_ROLE_MOUTH) ||
        upper->node.outline_count != 1 || lower->node.outline_count != 1 ||
        fabs(width_of(upper) / width_of(lower) - 1) > 0.25 ||
        fabs(upper->lightness - lower->lightness) > 0.2 ||
        sn_min(upper->lightness, lower->lightness) < 0.2) {
        return false;
    }
    double above[2];
    double below[2];
    const double x = (upper->box.min.x + upper->box.max.x) / 2;
    return sn_face_outline_span(upper->node.outlines, false, x, above) &&
           sn_face_outline_span(lower->node.outlines, false, x, below) &&
           fabs(above[1] - below[0]) < 0.3 * sn_min(above[1] - above[0], below[1] - below[0]);
}

/* A line of no width under the upper lip, in a darker shade of it. */
static sn_face_shape seam_under(sn_context *cx, const sn_face_shape *upper)
{
    const sn_lens lip = sn_lens_of(upper->node.outlines, true);
    sn_outline line = {.vertex_count = SN_LENS_STEPS + 1,
                       .vertices = SN_NEW(cx, sn_vertex, SN_LENS_STEPS + 1)};
    if (!line.vertices) {
        return *upper;
    }
    for (int i = 0; i < line.vertex_count; i++) {
        const sn_vec2 point = {lip.centre + lip.half_width * sn_lens_across(i),
                               lip.middle[i] + lip.half[i]};
        line.vertices[i] = (sn_vertex){point, point, point};
    }
    const sn_color lips = color_of(&upper->node.fill, upper->node.look.fill);
    sn_node node = sn_node_defaults();
    node.outlines = SN_COPY(cx, sn_outline, &line, 1);
    node.outline_count = node.outlines ? 1 : 0;
    node.stroke.paint.kind = SN_PAINT_COLOR;
    node.look.stroke = (sn_color){0.4 * lips.red, 0.3 * lips.green, 0.35 * lips.blue, 1};
    node.look.stroke_width = 0;
    return describe(node, SN_ROLE_MOUTH);
}

/* Two lips with nothing between them part at their seam. */
static void part_lips(sn_context *cx, sn_face_shapes *shapes)
{
    for (int i = 0; shapes->opens && i < shapes->count; i++) {
        sn_face_shape *chosen = &shapes->items[shapes->aperture];
        sn_face_shape *other = &shapes->items[i];
        const sn_face_shape *upper = are_lips(chosen, other) ? chosen : other;
        if (upper == chosen ? other != chosen : are_lips(other, chosen)) {
            chosen->is_lip = other->is_lip = true;
            const sn_face_shape seam = seam_under(cx, upper);
            shapes->aperture = SN_PUSH(cx, shapes, seam) ? shapes->count - 1 : -1;
            return;
        }
    }
}

/* The other strokes of its path, such as dimples, become a shape of their own. */
static void single_out(sn_context *cx, sn_face_shapes *shapes, const sn_outline *line)
{
    const sn_face_shape whole = shapes->items[shapes->aperture];
    sn_node rest = whole.node;
    rest.outlines = SN_COPY(cx, sn_outline, rest.outlines, rest.outline_count);
    if (!rest.outlines || rest.outline_count == 1) {
        return;
    }
    sn_node alone = whole.node;
    alone.outlines += line - whole.node.outlines;
    alone.outline_count = 1;
    rest.outlines[line - whole.node.outlines] = rest.outlines[--rest.outline_count];
    shapes->items[shapes->aperture] = describe(alone, whole.role);
    (void)SN_PUSH(cx, shapes, describe(rest, whole.role));
}

/* A smile or an unfilled outline parts along its length. A line that turns back cannot. */
static void open_line(sn_context *cx, sn_face_shapes *shapes)
{
    if (shapes->opens || shapes->aperture < 0 || shapes->items[shapes->aperture].area > 0) {
        return;
    }
    const sn_outline *line = sn_face_main_outline(&shapes->items[shapes->aperture].node);
    if (line->closed || sn_outline_runs_across(line)) {
        shapes->opens = shapes->is_bare_line = true;
        single_out(cx, shapes, line);
    }
}

static bool is_workable(const sn_face_shapes *shapes)
{
    int vertices = 0;
    for (int i = 0; i < shapes->count; i++) {
        const sn_node *node = &shapes->items[i].node;
        for (int k = 0; k < node->outline_count && !(i == shapes->aperture && shapes->opens); k++) {
            vertices += node->outlines[k].vertex_count;
        }
    }
    const sn_vec2 size = sn_box_size(shapes->items[shapes->aperture].box);
    return vertices <= MOST_VERTICES && size.x > 0.1 * size.y;
}

sn_face_shapes sn_face_shapes_of(sn_context *cx, const sn_piece_list *pieces, sn_role role)
{
    sn_face_shapes shapes = {.aperture = -1};
    for (int i = 0; i < pieces->count; i++) {
        if (!pieces->items[i]->art.drawing) {
            return (sn_face_shapes){.aperture = -1};
        }
        gather(cx, pieces->items[i]->art.drawing->root, pieces->items[i]->role, &shapes);
    }
    if (shapes.count > MOST_SHAPES) {
        return shapes;
    }
    if (role == SN_ROLE_EYE) {
        choose_for_eye(&shapes);
    } else if (role == SN_ROLE_MOUTH) {
        choose_for_mouth(&shapes);
        part_lips(cx, &shapes);
        open_line(cx, &shapes);
    }
    if (shapes.aperture >= 0 && (sn_failed(cx) || !is_workable(&shapes))) {
        shapes.aperture = -1;
    }
    return shapes;
}
