#include "animate/retarget/curves.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "geometry/algebra.h"

enum {
    SECTORS = 72
};

static const double SECTOR = 360.0 / SECTORS;
static const double FASTEST_TURN = 1050; /* degrees a second */
/* Seconds. A vector of full length is followed with about this lag, and a shorter one with more. */
static const double TURN_TIME = 0.033;

double sn_ease_under(double value, double limit, double ease)
{
    if (!(ease > 0) || value <= limit - ease) {
        return sn_min(value, limit);
    }
    return limit - ease + ease * tanh((value - limit + ease) / ease);
}

double sn_ease_over(double value, double limit, double ease)
{
    return -sn_ease_under(-value, -limit, ease);
}

double sn_ease_into(double value, sn_range range)
{
    const double share = 0.25;
    if (value > 0) {
        return isfinite(range.max) ? sn_ease_under(value, range.max, share * range.max) : value;
    }
    return isfinite(range.min) ? sn_ease_over(value, range.min, -share * range.min) : value;
}

typedef struct sectors {
    double degrees[SECTORS];
    sn_vec2 directions[SECTORS];
    double barred[SECTORS]; /* infinite outside the range, else 0 */
    int most_steps;         /* in a frame */
    double step_cost;
} sectors;

static sectors sectors_of(sn_range range, double rate)
{
    const double middle = isfinite(range.min + range.max) ? (range.min + range.max) / 2 : 0;
    const double step = sn_radians(SECTOR) * rate * TURN_TIME;
    sectors made = {.most_steps = (int)sn_clamp(ceil(FASTEST_TURN / rate / SECTOR), 1, 18),
                    .step_cost = step * step};
    for (int i = 0; i < SECTORS; i++) {
        made.degrees[i] = middle + sn_wrap_degrees(i * SECTOR - middle);
        made.directions[i] = sn_direction(made.degrees[i]);
        const bool is_inside = made.degrees[i] >= range.min && made.degrees[i] <= range.max;
        made.barred[i] = is_inside || i == 0 ? 0 : INFINITY;
    }
    return made;
}

/* Extends the cheapest course into each sector by one frame, noting the step that it took. */
static void advance(const sectors *circle, sn_vec2 seen, double costs[SECTORS], int8_t *steps)
{
    double before[SECTORS];
    memcpy(before, costs, sizeof before);
    for (int i = 0; i < SECTORS; i++) {
        double least = INFINITY;
        for (int step = -circle->most_steps; step <= circle->most_steps; step++) {
            const double cost =
                before[(i - step + SECTORS) % SECTORS] + circle->step_cost * step * step;
            if (cost < least) {
                least = cost;
                steps[i] = (int8_t)step;
            }
        }
        costs[i] =
            least + circle->barred[i] - sn_length(seen) * sn_dot(seen, circle->directions[i]);
    }
}

/* The course through the sectors with the least sum of  length^2 (1 - cos(error))  and
 * (TURN_TIME * speed)^2. Seeing the whole clip, it picks the better way round in good time. */
static bool plan_course(sn_context *cx, const sn_vec2 *seen, int count, double rate, sn_range range,
                        double *degrees)
{
    SN_SCRATCH(scratch, cx);
    const sectors circle = sectors_of(range, rate);
    int8_t *steps = SN_NEW(&scratch, int8_t, (size_t)count * SECTORS);
    if (!steps) {
        return false;
    }
    double costs[SECTORS] = {0};
    for (int frame = 0; frame < count; frame++) {
        advance(&circle, seen[frame], costs, steps + (size_t)frame * SECTORS);
    }
    int sector = 0;
    for (int i = 1; i < SECTORS; i++) {
        sector = costs[i] < costs[sector] ? i : sector;
    }
    double angle = circle.degrees[sector];
    for (int frame = count - 1; frame >= 0; frame--) {
        const int step = (int)steps[(size_t)frame * SECTORS + (size_t)sector];
        degrees[frame] = angle;
        angle -= step * SECTOR;
        sector = (sector - step + SECTORS) % SECTORS;
    }
    return true;
}

bool sn_follow_direction(sn_context *cx, const sn_vec2 *seen, int count, double rate,
                         sn_range range, double *degrees)
{
    const double course_cutoff = 3; /* Hz; it hides the sectors */
    const double most_error = 35;
    if (!plan_course(cx, seen, count, rate, range, degrees) ||
        !sn_fair(cx, degrees, NULL, count, course_cutoff / rate)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const double error = sn_wrap_degrees(sn_angle_of(seen[i]) - degrees[i]);
        const double trust = sn_smooth_step(0.2, 0.6, sn_length(seen[i])) *
                             (1 - sn_smooth_step(most_error / 2, 2 * most_error, fabs(error)));
        degrees[i] += trust * error;
    }
    return true;
}
