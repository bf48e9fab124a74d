/* The outline runs up the ribbon's left side, round the end, and back up the left side of the
 * reversed ribbon. Between two discs the ribbon is a trapezium. At a disc the normal swings from
 * one trapezium's to the next one's. A swing forward is a join. A swing back passes through the
 * centre, which makes the outline a sum of pieces that all wind forward, however tight the turn. */
#include "rig/stroke/ribbon.h"

typedef struct tracer {
    sn_context *cx;
    sn_path *path;
    const sn_ribbon *ribbon;
    sn_vec2 at;
} tracer;

/* The way from one disc to the next. */
typedef struct leg {
    sn_vec2 heading, normal;
    double length;
    double flare; /* radians by which each side spreads from the heading */
} leg;

static sn_vec2 turned(sn_vec2 v, double radians)
{
    return sn_add(sn_scale(v, cos(radians)), sn_scale(sn_perpendicular(v), sin(radians)));
}

static leg leg_along(sn_vec2 heading, double length, double flare)
{
    return (leg){heading, sn_scale(sn_perpendicular(heading), -1), length, flare};
}

static leg leg_between(sn_disc from, sn_disc to)
{
    const sn_vec2 step = sn_sub(to.centre, from.centre);
    const double length = sn_length(step);
    return leg_along(sn_normalize(step), length, atan2(to.radius - from.radius, length));
}

static sn_vec2 on_rim(sn_disc disc, sn_vec2 direction)
{
    return sn_add(disc.centre, sn_scale(direction, disc.radius));
}

static void curve_to(tracer *self, sn_vec2 out, sn_vec2 in, sn_vec2 to)
{
    sn_path_add(self->cx, self->path, (sn_cubic){{self->at, out, in, to}});
    self->at = to;
}

static void line_to(tracer *self, sn_vec2 to)
{
    curve_to(self, self->at, to, to);
}

static void trace_arc(tracer *self, sn_disc disc, sn_vec2 normal, double sweep)
{
    /* A cubic strays from an arc of angle a by about r a^6 / 55000. */
    const double widest = pow(55000 * self->ribbon->tolerance / disc.radius, 1.0 / 6);
    const int count = (int)sn_clamp(ceil(sweep / sn_min(widest, SN_PI / 2)), 1, 16);
    const double handle = 4.0 / 3 * tan(sweep / count / 4);
    line_to(self, on_rim(disc, normal));
    for (int i = 0; i < count && disc.radius > 0; i++) {
        const sn_vec2 next = turned(normal, sweep / count);
        curve_to(self, on_rim(disc, sn_add(normal, sn_scale(sn_perpendicular(normal), handle))),
                 on_rim(disc, sn_sub(next, sn_scale(sn_perpendicular(next), handle))),
                 on_rim(disc, next));
        normal = next;
    }
}

/* Whether the two tangents can simply meet. `reach` is how far out they do, in radii. */
static bool is_mitred(const sn_ribbon *ribbon, sn_disc disc, double swing, double reach,
                      double room)
{
    if (swing <= 0) {
        return swing > -SN_PI / 2 && -swing * disc.radius <= room;
    }
    if (swing >= SN_PI) {
        return false;
    }
    return (swing < SN_PI / 2 && disc.radius * (reach - 1) <= ribbon->tolerance) ||
           (!disc.smooth && ribbon->join == SN_JOIN_MITER && reach <= ribbon->miter_limit);
}

static void trace_join(tracer *self, sn_disc disc, leg in, leg out)
{
    /* Adding 0 turns -0 into 0, so that a full reversal swings forward on both sides. */
    const double swing =
        atan2(sn_cross(in.heading, out.heading) + 0.0, sn_dot(in.heading, out.heading));
    const double reach = 1 / cos(swing / 2);
    if (is_mitred(self->ribbon, disc, swing, reach, sn_min(in.length, out.length))) {
        line_to(self, on_rim(disc, sn_scale(turned(in.normal, swing / 2), reach)));
    } else if (swing > 0 && (disc.smooth || self->ribbon->join == SN_JOIN_ROUND)) {
        trace_arc(self, disc, in.normal, swing);
    } else {
        line_to(self, on_rim(disc, in.normal));
        if (swing < 0 && disc.smooth) {
            /* In a curl tighter than the line is wide, the inner corners fan out as well. */
            line_to(self, disc.centre);
            trace_arc(self, disc, out.normal, -swing);
        }
        if (swing < 0) {
            line_to(self, disc.centre);
        }
        line_to(self, on_rim(disc, out.normal));
    }
}

/* The arc that both sides run into smoothly. It stays within sqrt(2) radii of the end. */
static void trace_round_cap(tracer *self, sn_disc disc, leg in)
{
    const double flare = sn_clamp(in.flare, -1.4, 0.3);
    const sn_disc tangent = {
        .centre = on_rim(disc, sn_scale(in.heading, tan(flare))),
        .radius = disc.radius / cos(flare),
    };
    trace_arc(self, tangent, turned(in.normal, -flare), SN_PI + 2 * flare);
}

/* Ends on the other side of the ribbon. */
static void trace_cap(tracer *self, sn_disc disc, leg in, sn_line_cap cap)
{
    if (cap == SN_CAP_ROUND) {
        trace_round_cap(self, disc, in);
        return;
    }
    const sn_vec2 left = in.normal;
    const sn_vec2 right = sn_scale(left, -1);
    line_to(self, on_rim(disc, left));
    if (cap == SN_CAP_SQUARE) {
        line_to(self, on_rim(disc, sn_add(in.heading, left)));
        line_to(self, on_rim(disc, sn_add(in.heading, right)));
    }
    line_to(self, on_rim(disc, right));
}

/* From the disc at `first`, in steps of 1 or -1, to the far end and round it. */
static void trace_side(tracer *self, const sn_disc *first, ptrdiff_t step, sn_line_cap cap)
{
    const sn_ribbon *ribbon = self->ribbon;
    leg in = ribbon->count > 1 ? leg_between(first[0], first[step])
                               : leg_along(sn_scale(ribbon->heading, (double)step), 0, 0);
    for (int i = 1; i + 1 < ribbon->count; i++) {
        const leg out = leg_between(first[i * step], first[(i + 1) * step]);
        trace_join(self, first[i * step], in, out);
        in = out;
    }
    trace_cap(self, first[(ribbon->count - 1) * step], in, cap);
}

bool sn_path_add_ribbon(sn_context *cx, sn_path *path, const sn_ribbon *ribbon)
{
    const int first = path->segments.count;
    tracer self = {.cx = cx, .path = path, .ribbon = ribbon};
    if (!sn_path_begin(cx, path, true)) {
        return false;
    }
    trace_side(&self, ribbon->discs, 1, ribbon->end_cap);
    trace_side(&self, ribbon->discs + ribbon->count - 1, -1, ribbon->start_cap);
    if (sn_failed(cx)) {
        return false;
    }
    /* The first segment is a line, and only now is it known where from. */
    path->segments.items[first] = sn_line_between(self.at, path->segments.items[first].p[3]);
    return true;
}
