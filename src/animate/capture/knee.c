/* A straight leg must bend 18 degrees to lose 1 cm, so solving each frame alone snaps the knee.
 * The added bend a is chosen for the whole clip at once, to make the least of
 *     sum (span error / SPAN_SLACK)^2 + (a' / EASY_SPEED)^2 + (a / EASY_BEND)^2.
 * Near straight the span hardly depends on a, and smoothness wins; in a bent knee the span does. */
#include "animate/capture/knee.h"

#include "geometry/two_bone.h"
#include "measure/capture/judging.h"
#include "measure/capture/series.h"

static const double SPAN_SLACK = 0.001; /* metres */
static const double SOFTNESS = 0.005;   /* metres short of full reach at which a leg eases off */
static const double EASY_SPEED = 45;    /* degrees a second */
static const double EASY_BEND = 20;     /* degrees */
static const double TOP_SPEED = 0.9 * 30 * SN_KNEE_STEP_LIMIT;
static const double EASING = 0.15; /* seconds over which a bend that still snaps is given up */

enum {
    SOLVES = 5,
    MOST_EASINGS = 24
};

/* A leg seen along its knee's axis. */
typedef struct triangle {
    sn_two_bone bones;
    double flexion; /* under 0 when the knee bends backward */
    double span;    /* wanted */
    double exact;   /* the added bend that gives it */
} triangle;

sn_vec3 sn_knee_reach(const sn_knee_frame *leg, double degrees)
{
    return sn_add3(leg->thigh, sn_quat_apply(sn_quat_about(leg->axis, degrees), leg->shin));
}

static double span_at(const triangle *leg, double added)
{
    const sn_vec2 lower = sn_scale(sn_direction(leg->flexion + added), leg->bones.lower);
    return sn_length((sn_vec2){leg->bones.upper + lower.x, lower.y});
}

static triangle triangle_of(const sn_knee_frame *leg)
{
    const sn_vec3 thigh = sn_cross3(leg->axis, leg->thigh);
    const sn_vec3 shin = sn_cross3(leg->axis, leg->shin);
    const double aside = sn_dot3(leg->axis, sn_add3(leg->thigh, leg->shin));
    triangle seen = {
        .bones = {sn_max(sn_length3(thigh), 1e-6), sn_max(sn_length3(shin), 1e-6)},
        .flexion =
            copysign(sn_angle_between3(thigh, shin), sn_dot3(sn_cross3(thigh, shin), leg->axis)),
        .span = sqrt(sn_max(leg->span * leg->span - aside * aside, 0)),
    };
    /* Softness begins no nearer than the leg already reaches, so that no change asks for none. */
    const double unused = seen.bones.upper + seen.bones.lower - span_at(&seen, 0);
    seen.exact =
        sn_two_bone_flexion(seen.bones, seen.span, sn_min(SOFTNESS, unused)) - seen.flexion;
    seen.span = span_at(&seen, seen.exact);
    return seen;
}

/* The span's error is taken as linear from the bend so far to the exact one. Each frame is then
 * tied to its two neighbours alone, and one sweep each way solves them all. */
static void solve(const sn_knee_frame *legs, const triangle *seen, int count, double rate,
                  double *added, double *carried)
{
    const double tie = (rate / EASY_SPEED) * (rate / EASY_SPEED);
    for (int i = 0; i < count; i++) {
        const double off = added[i] - seen[i].exact;
        const double tried = fabs(off) < 0.01 ? 0.01 : off;
        const double slope =
            (span_at(&seen[i], seen[i].exact + tried) - seen[i].span) / tried / SPAN_SLACK;
        const double weight = legs[i].care * slope * slope;
        double diagonal = weight + 1 / (EASY_BEND * EASY_BEND) + (i + 1 < count ? tie : 0);
        double pull = weight * seen[i].exact;
        if (i > 0) {
            diagonal += tie * (1 - carried[i - 1]);
            pull += tie * added[i - 1];
        }
        carried[i] = tie / diagonal;
        added[i] = pull / diagonal;
    }
    for (int i = count - 2; i >= 0; i--) {
        added[i] += carried[i] * added[i + 1];
    }
}

/* Halfway between the nearest curves over and under the bend that keep to the top speed; and never
 * so little that the knee is pushed past straight. */
static void limit_speed(const triangle *seen, int count, double step, double *added, double *other)
{
    for (int i = 0; i < count; i++) {
        other[i] = i == 0 ? added[i] : sn_min(added[i], other[i - 1] + step);
        added[i] = i == 0 ? added[i] : sn_max(added[i], added[i - 1] - step);
    }
    for (int i = count - 2; i >= 0; i--) {
        other[i] = sn_min(other[i], other[i + 1] + step);
        added[i] = sn_max(added[i], added[i + 1] - step);
    }
    for (int i = 0; i < count; i++) {
        added[i] = sn_max((added[i] + other[i]) / 2, -sn_max(seen[i].flexion, 0));
        added[i] = i == 0 ? added[i] : sn_max(added[i], added[i - 1] - step);
    }
    for (int i = count - 2; i >= 0; i--) {
        added[i] = sn_max(added[i], added[i + 1] - step);
    }
}

static double bend_change(const sn_knee_frame *leg, double added)
{
    const sn_vec3 shin = sn_sub3(sn_knee_reach(leg, added), leg->thigh);
    return sn_angle_between3(leg->thigh, shin) - sn_angle_between3(leg->thigh, leg->shin);
}

/* Where a knee passes through straight or leaves its plane, an even turn about its axis is an
 * uneven change of its bend. Less is added about such frames until the change is slow enough. */
static bool ease_snaps(sn_context *cx, const sn_knee_frame *legs, int count, double rate,
                       double *added, double *giving)
{
    const int lag = (int)sn_min(sn_frames_in(1.0 / 30, rate), count - 1);
    const double most = 0.97 * 30 * SN_KNEE_STEP_LIMIT * lag / rate;
    for (int round = 0; round < MOST_EASINGS; round++) {
        for (int i = 0; i < count; i++) {
            giving[i] = bend_change(&legs[i], added[i]);
        }
        bool snaps = false;
        for (int i = count - 1; i >= 0; i--) {
            const double step = i > 0 ? fabs(giving[i] - giving[i - 1]) * sqrt(lag) / 1.2 : 0;
            const double move = i >= lag ? fabs(giving[i] - giving[i - lag]) : 0;
            giving[i] = sn_max(step, move) > most ? 0.15 : 0;
            snaps = snaps || giving[i] > 0;
        }
        if (!snaps || !sn_series_cover(cx, giving, count, sn_frames_in(EASING, rate))) {
            break;
        }
        for (int i = 0; i < count; i++) {
            added[i] *= 1 - giving[i];
        }
    }
    return !sn_failed(cx);
}

bool sn_plan_knee(sn_context *cx, const sn_knee_frame *legs, int count, double rate, double *added)
{
    SN_SCRATCH(scratch, cx);
    triangle *seen = SN_NEW(&scratch, triangle, count);
    double *room = SN_NEW(&scratch, double, count);
    if (!seen || !room) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        seen[i] = triangle_of(&legs[i]);
        added[i] = 0;
    }
    for (int round = 0; round < SOLVES; round++) {
        solve(legs, seen, count, rate, added, room);
    }
    limit_speed(seen, count, TOP_SPEED / rate, added, room);
    return ease_snaps(cx, legs, count, rate, added, room);
}
