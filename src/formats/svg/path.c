#include "formats/svg/path.h"

#include <string.h>

#include "base/text.h"
#include "formats/svg/values.h"

static void add_vertex(svg_path *path, sn_vec2 in, sn_vec2 point)
{
    if (path->room >= 0 && --path->room >= 0) {
        (void)SN_PUSH(path->cx, &path->open, (sn_vertex){in, point, point});
    }
}

/* Apart from the rounding that relative coordinates gather. */
static bool is_same_point(sn_vec2 a, sn_vec2 b)
{
    return sn_distance(a, b) <= 1e-11 * (1 + sn_length(a));
}

void sn_svg_end_outline(svg_path *path, bool closed)
{
    sn_vertex *vertices = path->open.items;
    int count = path->open.count;
    if (closed && count > 1 && is_same_point(vertices[0].point, vertices[count - 1].point)) {
        const sn_vertex last = vertices[--count];
        vertices[0].in = sn_add(vertices[0].point, sn_sub(last.in, last.point));
    }
    if (count > (closed ? 0 : 1)) {
        const sn_outline outline = {.closed = closed, .vertex_count = count, .vertices = vertices};
        (void)SN_PUSH(path->cx, &path->outlines, outline);
        memset(&path->open, 0, sizeof path->open);
    }
    path->open.count = 0;
    path->at = closed ? path->start : path->at;
}

void sn_svg_move_to(svg_path *path, sn_vec2 to)
{
    sn_svg_end_outline(path, false);
    add_vertex(path, to, to);
    path->start = path->at = to;
}

static void add_cubic(svg_path *path, sn_vec2 first, sn_vec2 second, sn_vec2 to)
{
    if (path->open.count == 0) {
        sn_svg_move_to(path, path->at);
    }
    if (path->open.count > 0) {
        path->open.items[path->open.count - 1].out = first;
        add_vertex(path, second, to);
    }
    path->at = to;
}

void sn_svg_line_to(svg_path *path, sn_vec2 to)
{
    add_cubic(path, path->at, to, to);
}

/* In the space where the ellipse is a unit circle, a chord of half-length h subtends 2 asin(h), and
 * the centre is sqrt(1 - h^2) from its middle. A piece of angle a has handles 4/3 tan(a/4) long. */
void sn_svg_arc_to(svg_path *path, svg_arc arc, sn_vec2 to)
{
    if (is_same_point(path->at, to)) {
        return;
    }
    const sn_vec2 radii = {fabs(arc.radii.x), fabs(arc.radii.y)};
    sn_affine ellipse = sn_affine_make((sn_vec2){0, 0}, arc.rotation, radii);
    const sn_vec2 chord = sn_apply_linear(sn_invert(ellipse), sn_sub(to, path->at));
    const double half = sn_length(chord) / 2;
    if (!(half > 0 && isfinite(half))) {
        sn_svg_line_to(path, to);
        return;
    }
    /* Radii too small to span the chord are scaled up until they do. */
    ellipse = sn_affine_make((sn_vec2){0, 0}, arc.rotation, sn_scale(radii, sn_max(half, 1)));
    const double lesser = 2 * asin(half > 1 - 1e-12 ? 1 : half);
    const double turn = arc.large ? 2 * SN_PI - lesser : lesser;
    const int pieces = (int)sn_clamp(ceil(turn / (SN_PI / 2) - 1e-3), 1, 4);
    const double step = (arc.clockwise ? turn : -turn) / pieces;
    const double handle = 4.0 / 3 * tan(fabs(step) / 4);
    /* The tangent starts half of the whole turn before the chord's direction. */
    double heading = atan2(chord.y, chord.x) - step * pieces / 2;
    for (int i = 0; i < pieces; i++) {
        const sn_vec2 leaving = sn_apply_linear(ellipse, sn_direction(sn_degrees(heading)));
        const sn_vec2 across =
            sn_apply_linear(ellipse, sn_direction(sn_degrees(heading + step / 2)));
        heading += step;
        const sn_vec2 arriving = sn_apply_linear(ellipse, sn_direction(sn_degrees(heading)));
        const sn_vec2 end =
            i == pieces - 1 ? to : sn_add(path->at, sn_scale(across, 2 * sin(fabs(step) / 2)));
        add_cubic(path, sn_add(path->at, sn_scale(leaving, handle)),
                  sn_sub(end, sn_scale(arriving, handle)), end);
    }
}

void sn_svg_draw_box(svg_path *path, sn_box box, sn_vec2 radii)
{
    const bool is_round = radii.x > 0 && radii.y > 0;
    const sn_vec2 r = is_round ? radii : (sn_vec2){0, 0};
    const sn_vec2 sides[4][2] = {
        {{box.min.x + r.x, box.min.y}, {box.max.x - r.x, box.min.y}},
        {{box.max.x, box.min.y + r.y}, {box.max.x, box.max.y - r.y}},
        {{box.max.x - r.x, box.max.y}, {box.min.x + r.x, box.max.y}},
        {{box.min.x, box.max.y - r.y}, {box.min.x, box.min.y + r.y}},
    };
    sn_svg_move_to(path, sides[0][0]);
    for (int i = 0; i < 4; i++) {
        if (!is_same_point(sides[i][0], sides[i][1])) {
            sn_svg_line_to(path, sides[i][1]);
        }
        if (is_round) {
            sn_svg_arc_to(path, (svg_arc){.radii = r, .clockwise = true}, sides[(i + 1) % 4][0]);
        }
    }
    sn_svg_end_outline(path, true);
}

typedef struct data_reader {
    svg_path *path;
    const char *at;
    char previous;   /* the last command, in lower case */
    sn_vec2 control; /* its last control point */
} data_reader;

/* Flags are single digits, which need nothing after them. */
static bool scan_arguments(data_reader *self, char command, double arguments[7])
{
    static const char COMMANDS[] = "zhvmltsqca";
    static const int COUNTS[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const int count = COUNTS[strchr(COMMANDS, command) - COMMANDS];
    for (int i = 0; i < count; i++) {
        if (command == 'a' && (i == 3 || i == 4)) {
            if (*self->at != '0' && *self->at != '1') {
                return false;
            }
            arguments[i] = *self->at - '0';
            self->at = sn_svg_skip_separator(self->at + 1);
        } else if (!sn_svg_scan_numbers(&self->at, &arguments[i], 1)) {
            return false;
        }
    }
    return true;
}

/* The last control point mirrored, if the last command was one of `after`. */
static sn_vec2 smooth_control(const data_reader *self, const char *after)
{
    const sn_vec2 at = self->path->at;
    return strchr(after, self->previous) ? sn_add(at, sn_sub(at, self->control)) : at;
}

static void cubic_to(data_reader *self, sn_vec2 first, sn_vec2 second, sn_vec2 to)
{
    add_cubic(self->path, first, second, to);
    self->control = second;
}

static void quadratic_to(data_reader *self, sn_vec2 control, sn_vec2 to)
{
    add_cubic(self->path, sn_lerp(self->path->at, control, 2.0 / 3), sn_lerp(to, control, 2.0 / 3),
              to);
    self->control = control;
}

static void draw_command(data_reader *self, char command, const double v[7], sn_vec2 base)
{
    svg_path *path = self->path;
    const sn_vec2 p[3] = {{base.x + v[0], base.y + v[1]},
                          {base.x + v[2], base.y + v[3]},
                          {base.x + v[4], base.y + v[5]}};
    switch (command) {
    case 'm':
        sn_svg_move_to(path, p[0]);
        break;
    case 'l':
        sn_svg_line_to(path, p[0]);
        break;
    case 'h':
        sn_svg_line_to(path, (sn_vec2){base.x + v[0], path->at.y});
        break;
    case 'v':
        sn_svg_line_to(path, (sn_vec2){path->at.x, base.y + v[0]});
        break;
    case 'c':
        cubic_to(self, p[0], p[1], p[2]);
        break;
    case 's':
        cubic_to(self, smooth_control(self, "cs"), p[0], p[1]);
        break;
    case 'q':
        quadratic_to(self, p[0], p[1]);
        break;
    case 't':
        quadratic_to(self, smooth_control(self, "qt"), p[0]);
        break;
    case 'a':
        sn_svg_arc_to(path, (svg_arc){{v[0], v[1]}, v[2], v[3] != 0, v[4] != 0},
                      (sn_vec2){base.x + v[5], base.y + v[6]});
        break;
    default:
        sn_svg_end_outline(path, true);
    }
    self->previous = command;
}

const char *sn_svg_draw_data(svg_path *path, const char *data)
{
    data_reader self = {.path = path, .at = sn_skip_spaces(data)};
    const char *fault = NULL;
    char command = 'z';
    bool is_relative = false;
    while (*self.at && !fault && path->room >= 0) {
        const char *start = self.at;
        const bool has_letter = strchr("mlhvcsqtaz", sn_lower(*start));
        if (has_letter) {
            command = sn_lower(*start);
            is_relative = command == *start;
            self.at = sn_skip_spaces(start + 1);
        } else if (command == 'm') {
            command = 'l';
        }
        const bool is_in_place =
            (has_letter || command != 'z') && (self.previous || command == 'm');
        double arguments[7] = {0};
        if (is_in_place && scan_arguments(&self, command, arguments)) {
            draw_command(&self, command, arguments, is_relative ? path->at : (sn_vec2){0, 0});
        } else {
            fault = start;
        }
    }
    sn_svg_end_outline(path, false);
    return fault;
}
