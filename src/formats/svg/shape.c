/* Paths and basic shapes. Each starts where SVG says that its dashes do. */
#include <string.h>

#include "formats/svg/convert.h"
#include "geometry/bezier.h"
#include "sinew/limits.h"

/* A radius that is missing takes the value of the other. */
static sn_vec2 radii_of(svg_converter *self, const svg_scope *scope)
{
    const double x = sn_svg_size(self, scope, "rx", SVG_ACROSS, -1);
    const double y = sn_svg_size(self, scope, "ry", SVG_DOWN, x);
    return (sn_vec2){x < 0 ? y : x, y};
}

static void draw_rectangle(svg_converter *self, const svg_scope *scope, svg_path *path)
{
    const sn_vec2 corner = sn_svg_point(self, scope, "x", "y");
    const double width = sn_svg_size(self, scope, "width", SVG_ACROSS, 0);
    const double height = sn_svg_size(self, scope, "height", SVG_DOWN, 0);
    const sn_vec2 radii = radii_of(self, scope);
    if (width > 0 && height > 0) {
        sn_svg_draw_box(path, (sn_box){corner, {corner.x + width, corner.y + height}},
                        (sn_vec2){sn_min(radii.x, width / 2), sn_min(radii.y, height / 2)});
    }
}

static void draw_ellipse(svg_path *path, sn_vec2 centre, sn_vec2 radii)
{
    if (radii.x <= 0 || radii.y <= 0) {
        return;
    }
    sn_svg_move_to(path, (sn_vec2){centre.x + radii.x, centre.y});
    for (int quarter = 1; quarter <= 4; quarter++) {
        const sn_vec2 unit = sn_direction(90.0 * quarter);
        sn_svg_arc_to(path, (svg_arc){.radii = radii, .clockwise = true},
                      (sn_vec2){centre.x + unit.x * radii.x, centre.y + unit.y * radii.y});
    }
    sn_svg_end_outline(path, true);
}

/* Returns where the fault is, or NULL. */
static const char *draw_points(svg_path *path, const char *text, bool closed)
{
    const char *fault = NULL;
    for (bool is_first = true; *text && !fault; is_first = false) {
        const char *start = text;
        double v[2];
        if (!sn_svg_scan_numbers(&text, v, 2)) {
            fault = start;
        } else if (is_first) {
            sn_svg_move_to(path, (sn_vec2){v[0], v[1]});
        } else {
            sn_svg_line_to(path, (sn_vec2){v[0], v[1]});
        }
    }
    sn_svg_end_outline(path, closed && path->open.count > 1);
    return fault;
}

static void draw_listed(svg_converter *self, const svg_element *element, svg_path *path)
{
    const bool is_path = sn_svg_is(element, "path");
    const char *name = is_path ? "d" : "points";
    const char *text = sn_svg_attribute(element, name);
    if (!text || strcmp(text, "none") == 0) {
        return;
    }
    const char *fault = is_path ? sn_svg_draw_data(path, text)
                                : draw_points(path, text, sn_svg_is(element, "polygon"));
    if (fault) {
        sn_svg_warn(self->document, element,
                    "%s is invalid from \"%.20s\", and is drawn only up to there; correct it", name,
                    fault);
    }
}

static void draw(svg_converter *self, const svg_scope *scope, svg_path *path)
{
    const svg_element *element = scope->element;
    if (sn_svg_is(element, "rect")) {
        draw_rectangle(self, scope, path);
    } else if (sn_svg_is(element, "circle")) {
        const double radius = sn_svg_size(self, scope, "r", SVG_DIAGONAL, 0);
        draw_ellipse(path, sn_svg_point(self, scope, "cx", "cy"), (sn_vec2){radius, radius});
    } else if (sn_svg_is(element, "ellipse")) {
        const sn_vec2 radii = radii_of(self, scope);
        draw_ellipse(path, sn_svg_point(self, scope, "cx", "cy"), radii);
    } else if (sn_svg_is(element, "line")) {
        sn_svg_move_to(path, sn_svg_point(self, scope, "x1", "y1"));
        sn_svg_line_to(path, sn_svg_point(self, scope, "x2", "y2"));
        sn_svg_end_outline(path, false);
    } else {
        draw_listed(self, element, path);
    }
}

/* Gives the node the path's outlines, still in user space. */
static bool take_outlines(svg_converter *self, const svg_scope *scope, const svg_path *path,
                          sn_node *node)
{
    self->vertex_room = path->room;
    if (path->room < 0) {
        return sn_svg_visit(self, scope, scope->element);
    }
    node->outlines = path->outlines.items;
    node->outline_count = path->outlines.count;
    return node->outline_count > 0 && !sn_failed(self->cx);
}

static bool move_to_world(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    for (int i = 0; i < node->outline_count; i++) {
        sn_vec2 *points = (sn_vec2 *)node->outlines[i].vertices;
        for (int k = 0; k < 3 * node->outlines[i].vertex_count; k++) {
            points[k] = sn_apply(scope->to_world, points[k]);
            if (!(sn_length(points[k]) <= SN_MAX_MAGNITUDE / 2)) {
                return sn_svg_fail(
                    self->document, scope->element,
                    "the shape reaches past the limit of %g units; move or shrink it",
                    SN_MAX_MAGNITUDE / 2);
            }
        }
    }
    return true;
}

sn_box sn_svg_node_bounds(const sn_node *node)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline *outline = &node->outlines[i];
        box = sn_box_union(
            box, sn_outline_bounds(outline->vertices, outline->vertex_count, outline->closed));
    }
    for (int i = 0; i < node->child_count; i++) {
        box = sn_box_union(box, sn_svg_node_bounds(&node->children[i]));
    }
    return box;
}

static double length_of(const sn_outline *outline)
{
    enum {
        STEPS = 64
    };
    double length = 0;
    for (int i = 0; i < sn_outline_segment_count(outline); i++) {
        const sn_cubic cubic = sn_segment_of(outline->vertices, outline->vertex_count, i);
        for (int step = 0; step < STEPS; step++) {
            length += sn_distance(sn_cubic_point(cubic, (double)step / STEPS),
                                  sn_cubic_point(cubic, (step + 1.0) / STEPS));
        }
    }
    return length;
}

/* Dashes are measured as if the shape were as long as its pathLength says. */
static double dash_scale_of(svg_converter *self, const svg_scope *scope, const sn_node *node)
{
    const double claimed = sn_svg_size(self, scope, "pathLength", SVG_DIAGONAL, 0);
    if (claimed == 0) {
        return 1;
    }
    double length = 0;
    for (int i = 0; i < node->outline_count; i++) {
        length += length_of(&node->outlines[i]);
    }
    return length / claimed;
}

bool sn_svg_convert_shape(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    if (scope->purpose != SVG_TO_MEASURE &&
        !sn_svg_style_is(&scope->style, SVG_VISIBILITY, "visible")) {
        return false;
    }
    if (!sn_svg_style_is(&scope->style, SVG_GEOMETRY, "auto")) {
        sn_svg_warn(self->document, scope->element,
                    "geometry given in CSS is ignored; give it as attributes");
    }
    svg_path path = {.cx = scope->cx, .room = self->vertex_room};
    draw(self, scope, &path);
    if (!take_outlines(self, scope, &path, node)) {
        return false;
    }
    node->even_odd = sn_svg_style_is(
        &scope->style, scope->purpose == SVG_TO_CLIP ? SVG_CLIP_RULE : SVG_FILL_RULE, "evenodd");
    if (scope->purpose == SVG_TO_DRAW) {
        sn_svg_paint_shape(self, scope, sn_svg_node_bounds(node), dash_scale_of(self, scope, node),
                           node);
    }
    return move_to_world(self, scope, node);
}

bool sn_svg_box_node(svg_converter *self, const svg_scope *scope, sn_box box, sn_node *node)
{
    svg_path path = {.cx = scope->cx, .room = self->vertex_room};
    sn_svg_draw_box(&path, box, (sn_vec2){0, 0});
    *node = sn_node_defaults();
    return take_outlines(self, scope, &path, node) && move_to_world(self, scope, node);
}
