#include "measure/mover.h"

/* Steps are compared with at least this share of the diagonal, a twentieth of a pixel on a figure
 * 500 across, so that an invisible move out of stillness is no pop. */
static const double LEAST_STEP = 1e-4;
/* The same for how far a step strays from a smooth course, where it is harder to see. */
static const double LEAST_STRAY = 1e-3;
static const double LONE_RATIO = 2.5;
static const double USUAL_ACCELERATION_SHARE = 0.95;

typedef struct sn_moving_point {
    sn_vec2 first, position;
    sn_vec2 anchor; /* where it was when it last had to stop */
    /* Rings by frame. Steps outside the clip are zero. */
    sn_vec2 steps[SN_STEP_WINDOW];
    double speeds[SN_STEP_WINDOW];
    sn_intent_set intents[SN_STEP_WINDOW];
    /* Judged steps, in which an allowed jump repeats the step before it. */
    sn_vec2 first_step, last_step;
    sn_intent_set at_ends; /* the intents of the clip's first and last steps */
} moving_point;

/* The places in the rings of the step being judged and its neighbours. */
typedef struct window {
    int slots[SN_STEP_WINDOW];
    int earlier, before, middle, after, later; /* the five central slots */
    bool cut;                                  /* an end of the clip lies among those five */
    bool at_end; /* the clip's first or last step, with neighbours on one side only */
} window;

bool sn_mover_init(sn_context *cx, sn_mover *mover, const sn_mover_scales *scales, int point_count,
                   const int *probes, int probe_count)
{
    *mover = (sn_mover){
        .scales = scales,
        .point_count = point_count,
        .points = SN_NEW(cx, moving_point, point_count),
        .probe_count = probe_count,
        .probes = SN_NEW(cx, sn_probe, probe_count),
        .frame = scales->first_frame - 1,
        .judged = SN_NO_FRAME,
    };
    if (!mover->points || !mover->probes) {
        return false;
    }
    for (int i = 0; i < probe_count; i++) {
        mover->probes[i].point = probes[i];
        mover->probes[i].noise = scales->noise;
        mover->probes[i].rate = scales->rate;
    }
    return true;
}

static double least_step(const sn_mover *mover)
{
    return sn_max(LEAST_STEP * mover->scales->diagonal, mover->scales->noise);
}

static window window_of(const sn_mover *mover, int step)
{
    window at = {
        .cut = step - 2 <= mover->scales->first_frame || step + 2 > mover->scales->last_frame,
        .at_end = step == mover->scales->first_frame + 1 || step == mover->scales->last_frame,
    };
    for (int i = 0; i < SN_STEP_WINDOW; i++) {
        at.slots[i] = (step + i + SN_STEP_WINDOW - SN_STEP_DELAY) % SN_STEP_WINDOW;
    }
    at.earlier = at.slots[SN_STEP_DELAY - 2];
    at.before = at.slots[SN_STEP_DELAY - 1];
    at.middle = at.slots[SN_STEP_DELAY];
    at.after = at.slots[SN_STEP_DELAY + 1];
    at.later = at.slots[SN_STEP_DELAY + 2];
    return at;
}

/* Neither the least nor the greatest of four can be the median of five. */
static double median_of_five(const double v[5])
{
    const double a = sn_max(sn_min(v[0], v[1]), sn_min(v[2], v[3]));
    const double b = sn_min(sn_max(v[0], v[1]), sn_max(v[2], v[3]));
    return sn_clamp(v[4], sn_min(a, b), sn_max(a, b));
}

/* One missing step counts as rest. Two would make the slowest real step the median, so at an end
 * it is that of the three that exist. */
static double median_speed(const moving_point *point, const window *at)
{
    const double *speeds = point->speeds;
    if (!at->at_end) {
        return median_of_five((const double[]){speeds[at->earlier], speeds[at->before],
                                               speeds[at->middle], speeds[at->after],
                                               speeds[at->later]});
    }
    const double next = speeds[at->before] + speeds[at->after];
    const double beyond = speeds[at->earlier] + speeds[at->later];
    return sn_clamp(speeds[at->middle], sn_min(next, beyond), sn_max(next, beyond));
}

/* Whether the next steps take a fair share of the same move, as the in-betweens of an eased one do.
 */
static bool is_carried_on(const moving_point *point, const window *at)
{
    const sn_vec2 step = point->steps[at->middle];
    const double before =
        sn_dot(point->steps[at->before], step) > 0 ? point->speeds[at->before] : 0;
    const double after = sn_dot(point->steps[at->after], step) > 0 ? point->speeds[at->after] : 0;
    return (before + after) * LONE_RATIO > point->speeds[at->middle];
}

/* The median of five is their third fastest. This looks across a brief hold, as in a blink. */
static double third_fastest(const moving_point *point)
{
    double first = 0;
    double second = 0;
    double third = 0;
    for (int i = 0; i < SN_STEP_WINDOW; i++) {
        third = sn_max(third, sn_min(second, point->speeds[i]));
        second = sn_max(second, sn_min(first, point->speeds[i]));
        first = sn_max(first, point->speeds[i]);
    }
    return third;
}

static sn_vec2 step_at(const moving_point *point, const window *at, int offset)
{
    return point->steps[at->slots[SN_STEP_DELAY + offset]];
}

/* How far the `count` steps from the middle one stray from the course of those round them, over
 * how much that course itself changes in a frame. One stray step is a jump, two opposite ones a
 * spike. This finds them inside a move so fast that they are not much longer than its steps. */
static double stray_ratio(const moving_point *point, const window *at, int count, double least)
{
    const sn_vec2 before = step_at(point, at, -1);
    const sn_vec2 after = step_at(point, at, count);
    const sn_vec2 course = sn_lerp(before, after, 0.5);
    const sn_vec2 out = sn_sub(step_at(point, at, 0), course);
    const sn_vec2 back = sn_sub(step_at(point, at, count - 1), course);
    const double stray_squared = sn_min(sn_dot(out, out), sn_dot(back, back));
    if (stray_squared <= least * least || (count > 1 && sn_dot(out, back) >= 0)) {
        return 0;
    }
    double change = sn_distance(before, after) / (count + 1);
    for (int i = 0; i < 2; i++) {
        const double early = sn_distance(step_at(point, at, -1 - i), step_at(point, at, -2 - i));
        const double late =
            sn_distance(step_at(point, at, count + i), step_at(point, at, count + i + 1));
        change = sn_max(change, sn_max(early, late));
    }
    return sqrt(stray_squared) / sn_max(change, least);
}

static double fastest_neighbour(const moving_point *point, const window *at)
{
    const double *speeds = point->speeds;
    return sn_max(sn_max(speeds[at->earlier], speeds[at->before]),
                  sn_max(speeds[at->after], speeds[at->later]));
}

/* Returns whether the point makes a jump that an intent allows. */
static bool judge_point(sn_mover *mover, int index, const window *at, double least)
{
    const moving_point *point = &mover->points[index];
    const sn_intent_set intents = point->intents[at->middle];
    const double speed = point->speeds[at->middle];
    const double leap = speed / sn_max(fastest_neighbour(point, at), least);
    /* In an intended shake, any one neighbour vouches for a step. */
    double ratio =
        intents & SN_MAY_OSCILLATE ? leap : speed / sn_max(median_speed(point, at), least);
    const bool lone = ratio > LONE_RATIO && !is_carried_on(point, at);
    if (ratio > LONE_RATIO && !lone) {
        ratio = sn_min(ratio, speed / sn_max(third_fastest(point), least));
    }
    if (!(intents & SN_MAY_OSCILLATE)) {
        const double visible = sn_max(LEAST_STRAY * mover->scales->diagonal, least);
        ratio = sn_max(
            ratio, sn_max(stray_ratio(point, at, 1, visible), stray_ratio(point, at, 2, visible)));
    }
    /* A move that the clip cuts short has too few steps to vouch for each other. */
    const bool counts = lone || !at->cut || ratio <= 1;
    const bool jumps = lone || (counts && ratio > mover->scales->pop_limit);
    if (intents & SN_MAY_JUMP) {
        return jumps;
    }
    if (counts) {
        sn_worst_note(&mover->pop, ratio, mover->judged, index);
        sn_worst_note(&mover->leap, leap, mover->judged, index);
    }
    if (lone && !(intents & SN_MAY_OSCILLATE)) {
        sn_worst_note(&mover->lone_step, speed, mover->judged, index);
    }
    mover->jumps = mover->jumps || jumps;
    return false;
}

static void feed_probes(sn_mover *mover, const window *at)
{
    for (int i = 0; i < mover->probe_count; i++) {
        sn_probe *probe = &mover->probes[i];
        const moving_point *point = &mover->points[probe->point];
        if (point->intents[at->middle] & (SN_MAY_STEP | SN_MAY_OSCILLATE)) {
            sn_probe_interrupt(probe);
        } else {
            sn_probe_add(probe, point->last_step, mover->judged);
        }
    }
}

static bool note_fastest(sn_context *cx, sn_mover *mover, double step, double acceleration)
{
    const int steps_before = mover->judged - mover->scales->first_frame - 1;
    mover->longest_step = sn_max(mover->longest_step, step);
    mover->resting_steps += step <= mover->scales->noise;
    if (steps_before == 1) {
        mover->first_acceleration = acceleration;
    }
    mover->last_acceleration = acceleration;
    return sn_quantiles_add(cx, &mover->steps, step, 1) &&
           (steps_before == 0 || sn_quantiles_add(cx, &mover->accelerations, acceleration, 1));
}

static bool judge_step(sn_context *cx, sn_mover *mover, int step)
{
    const window at = window_of(mover, step);
    const bool is_first = step == mover->scales->first_frame + 1;
    const double least = least_step(mover);
    double step_squared = 0;
    double acceleration_squared = 0;
    bool any_allowed = false;
    mover->judged = step;
    mover->jumps = false;
    for (int i = 0; i < mover->point_count; i++) {
        moving_point *point = &mover->points[i];
        const bool allowed = judge_point(mover, i, &at, least);
        const sn_vec2 move = allowed ? point->last_step : point->steps[at.middle];
        const sn_vec2 change = sn_sub(move, point->last_step);
        step_squared = sn_max(step_squared, sn_dot(move, move));
        acceleration_squared = sn_max(acceleration_squared, sn_dot(change, change));
        any_allowed = any_allowed || allowed;
        point->last_step = move;
        if (is_first) {
            point->first_step = move;
        }
        if (at.at_end) {
            point->at_ends |= point->intents[at.middle];
        }
    }
    mover->allowed_jumps += any_allowed;
    feed_probes(mover, &at);
    return note_fastest(cx, mover, sqrt(step_squared), sqrt(acceleration_squared));
}

static void record_step(sn_mover *mover, const sn_vec2 *positions, const sn_intent_set *intents)
{
    const int slot = mover->frame % SN_STEP_WINDOW;
    for (int i = 0; i < mover->point_count; i++) {
        moving_point *point = &mover->points[i];
        const sn_vec2 position = positions ? positions[i] : point->position;
        point->steps[slot] = sn_sub(position, point->position);
        point->speeds[slot] = sn_length(point->steps[slot]);
        point->intents[slot] = positions ? intents[i] : 0;
        point->position = position;
        sn_worst_note(&mover->displacement, sn_distance(position, point->first), mover->frame, i);
        if (point->intents[slot] & SN_MUST_STAY) {
            sn_worst_note(&mover->drift, sn_distance(position, point->anchor), mover->frame, i);
        } else {
            point->anchor = position;
        }
    }
}

bool sn_mover_add(sn_context *cx, sn_mover *mover, const sn_vec2 *positions,
                  const sn_intent_set *intents)
{
    mover->frame++;
    if (mover->frame == mover->scales->first_frame) {
        for (int i = 0; i < mover->point_count; i++) {
            const sn_vec2 at = positions[i];
            mover->points[i] = (moving_point){.first = at, .position = at, .anchor = at};
        }
        return true;
    }
    record_step(mover, positions, intents);
    const int due = mover->frame - SN_STEP_DELAY;
    return due <= mover->scales->first_frame || judge_step(cx, mover, due);
}

double sn_mover_median_step(const sn_mover *mover)
{
    return sn_quantiles_at_rank(&mover->steps, (mover->steps.weight - 1) / 2);
}

sn_worst sn_mover_lone_pop(const sn_mover *mover)
{
    sn_worst pop = mover->lone_step;
    if (pop.seen) {
        const double rank = (mover->resting_steps + mover->steps.weight - 1) / 2;
        pop.value /= sn_max(sn_quantiles_at_rank(&mover->steps, rank), least_step(mover));
    }
    return pop;
}

sn_worst sn_mover_jitter(const sn_mover *mover)
{
    sn_worst jitter = {0};
    double weighted = 0;
    double speeds = 0;
    for (int i = 0; i < mover->probe_count; i++) {
        const sn_probe *probe = &mover->probes[i];
        if (probe->pair_count > 0) {
            const sn_worst *sharpest = &probe->sharpest_reversal;
            const double speed = probe->distance / probe->step_count;
            const double share = speed * sn_probe_reversal_share(probe);
            sn_worst_note(&jitter, share, sharpest->seen ? sharpest->frame : SN_NO_FRAME,
                          probe->point);
            weighted += share;
            speeds += speed;
        }
    }
    jitter.value = speeds == 0 ? 0 : weighted / speeds;
    return jitter;
}

sn_worst sn_mover_shake(const sn_mover *mover, double *frequency)
{
    sn_worst shake = {0};
    *frequency = 0;
    for (int i = 0; i < mover->probe_count; i++) {
        const sn_probe *probe = &mover->probes[i];
        const double share = probe->shake.value / mover->scales->diagonal;
        if (share > shake.value) {
            *frequency = probe->shake_frequency;
        }
        if (probe->pair_count > 0) {
            sn_worst_note(&shake, share, probe->shake.seen ? probe->shake.frame : SN_NO_FRAME,
                          probe->point);
        }
    }
    return shake;
}

sn_worst sn_mover_seam(const sn_mover *mover)
{
    sn_worst seam = {0};
    for (int i = 0; i < mover->point_count; i++) {
        const moving_point *point = &mover->points[i];
        if (!(point->at_ends & SN_MAY_JUMP)) {
            /* A player shows the first frame in place of the last. */
            const sn_vec2 wrap = sn_add(point->last_step, sn_sub(point->first, point->position));
            sn_worst_note(&seam, sn_distance(point->first_step, wrap), mover->scales->first_frame,
                          i);
        }
    }
    if (seam.value <= mover->scales->noise) {
        seam.value = 0;
        return seam;
    }
    /* A brief gesture is too rare to set the quantile, but it also bends the frames next to it. */
    const double rank = USUAL_ACCELERATION_SHARE * (mover->accelerations.weight - 1);
    const double usual = sn_quantiles_at_rank(&mover->accelerations, rank);
    const double beside = sn_max(mover->first_acceleration, mover->last_acceleration);
    seam.value /= sn_max(sn_max(usual, beside), mover->scales->noise);
    return seam;
}

double sn_mover_open_gap(const sn_mover *mover)
{
    double gap = 0;
    for (int i = 0; i < mover->point_count; i++) {
        gap = sn_max(gap, sn_distance(mover->points[i].position, mover->points[i].first));
    }
    return gap;
}
