#include "measure/capture/cycle.h"

#include "base/integers.h"
#include "base/memory.h"
#include "measure/capture/series.h"

static const double LEAST_PERIODICITY = 0.15;
static const double NEAR_LOWEST = 1.15;  /* a shorter period may match this much worse, */
static const double DOUBLE_WORSE = 1.25; /* and a doubled one this much */
static const double EXACT_REPEAT = 0.1;  /* mean steps */
static const double STILL = 1e-7;        /* metres a frame */
static const double TURN_COST = 0.1;     /* for each degree of a cut's turn */
/* Metres a second. */
static const double SLOWEST_WALK = 0.4;
static const double SLOWEST_RUN = 2.2;

enum {
    SHORTEST_PERIOD = 4,
    MOST_BONES = SN_HUMAN_FINGERS + SN_HUMAN_FINGERS - SN_HUMAN_EYE,
    /* These bound the work on a long clip. */
    MOST_LAGS = 1500,
    MOST_PAIRS = 1000
};

/* The body without its fingers, over a point below the hips and facing +x. */
typedef struct poses {
    int frame_count, bone_count;
    sn_vec3 *points;
    double *ways; /* the sum of the steps up to each frame */
} poses;

static double pose_distance(const poses *body, int a, int b)
{
    const sn_vec3 *first = body->points + (size_t)a * (size_t)body->bone_count;
    const sn_vec3 *second = body->points + (size_t)b * (size_t)body->bone_count;
    double sum = 0;
    for (int i = 0; i < body->bone_count; i++) {
        sum += sn_distance3(first[i], second[i]);
    }
    return sum / body->bone_count;
}

static double mean_step(const poses *body, int first, int last)
{
    return sn_max((body->ways[last] - body->ways[first]) / (last - first), STILL);
}

static bool gather_poses(sn_context *cx, const sn_performer *performer, poses *body)
{
    int bones[MOST_BONES];
    *body = (poses){.frame_count = performer->paths.frame_count};
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        const bool is_finger =
            bone >= SN_HUMAN_EYE &&
            (bone - SN_HUMAN_EYE) % SN_HUMAN_SIDE_BONES >= SN_HUMAN_FINGERS - SN_HUMAN_EYE;
        if (!is_finger && performer->humanoid.joints[bone] >= 0) {
            bones[body->bone_count++] = bone;
        }
    }
    sn_vec3 *next = body->points = SN_NEW(cx, sn_vec3, body->frame_count * body->bone_count);
    body->ways = SN_NEW(cx, double, body->frame_count);
    for (int frame = 0; next && body->ways && frame < body->frame_count; frame++) {
        sn_vec3 below = sn_performer_point(performer, frame, SN_HUMAN_HIPS);
        below.z = 0;
        const sn_quat unturn = sn_quat_yaw(-sn_performer_heading(performer, frame));
        for (int i = 0; i < body->bone_count; i++) {
            *next++ = sn_quat_apply(unturn,
                                    sn_sub3(sn_performer_point(performer, frame, bones[i]), below));
        }
        body->ways[frame] =
            frame == 0 ? 0 : body->ways[frame - 1] + pose_distance(body, frame - 1, frame);
    }
    return !sn_failed(cx);
}

/* How unlike itself the clip is after each lag; NaN for the lags that were passed over. */
typedef struct profile {
    int shortest, longest; /* of a period */
    int first, stride;     /* of the lags tried */
    double *values;        /* by lag */
    double mean;
} profile;

static double mismatch(const poses *body, int lag)
{
    const int stride = 2 * ((body->frame_count - lag) / (2 * MOST_PAIRS) + 1);
    double sum = 0;
    int count = 0;
    for (int frame = 0; frame + lag < body->frame_count; frame += stride, count++) {
        sum += pose_distance(body, frame, frame + lag);
    }
    return sum / count;
}

static profile lag_range(const poses *body, sn_motion_state state, double rate)
{
    const double frames = body->frame_count;
    double shortest = (state == SN_STATE_IDLE ? 0.6 : 0.1) * frames;
    double longest = (state == SN_STATE_IDLE ? 0.95 : 0.45) * frames;
    if (state == SN_STATE_WALK || state == SN_STATE_RUN) {
        shortest = (state == SN_STATE_WALK ? 0.5 : 0.3) * rate;
        longest = sn_min((state == SN_STATE_WALK ? 1.6 : 1.2) * rate, frames / 2);
    }
    profile range = {.shortest = (int)sn_max(rint(shortest), SHORTEST_PERIOD),
                     .longest = (int)sn_min(floor(longest + 0.01), frames - 2)};
    range.first = range.shortest / 2;
    range.stride = (range.longest - range.first) / MOST_LAGS + 1;
    return range;
}

static bool trace_profile(sn_context *cx, const poses *body, profile *lags)
{
    lags->values = SN_NEW(cx, double, lags->longest + 1);
    int count = 0;
    for (int lag = lags->first; lags->values && lag <= lags->longest; lag++) {
        const bool is_tried = (lag - lags->first) % lags->stride == 0;
        lags->values[lag] = is_tried ? mismatch(body, lag) : NAN;
        lags->mean += is_tried ? lags->values[lag] : 0;
        count += is_tried;
    }
    lags->mean /= count;
    return lags->values != NULL;
}

static bool is_dip(const profile *lags, int lag)
{
    return lag - lags->stride >= lags->first && lag + lags->stride <= lags->longest &&
           lags->values[lag] <= lags->values[lag - lags->stride] &&
           lags->values[lag] <= lags->values[lag + lags->stride];
}

/* The lowest lag of a range, among its dips alone if asked; or 0. */
static int lowest_lag(const profile *lags, int from, int to, bool only_dips)
{
    int best = 0;
    for (int lag = from; lag <= to && lag <= lags->longest; lag++) {
        if (!isnan(lags->values[lag]) && (!only_dips || is_dip(lags, lag)) &&
            (best == 0 || lags->values[lag] < lags->values[best])) {
            best = lag;
        }
    }
    return best;
}

static int first_period(const profile *lags, double step)
{
    const int lowest_dip = lowest_lag(lags, lags->shortest, lags->longest, true);
    const int lowest =
        lowest_dip > 0 ? lowest_dip : lowest_lag(lags, lags->shortest, lags->longest, false);
    if (lowest == 0) {
        return 0;
    }
    const double good = sn_max(NEAR_LOWEST * lags->values[lowest], EXACT_REPEAT * step);
    int lag = lags->shortest;
    while (lag < lowest && !(lags->values[lag] <= good && (lowest_dip == 0 || is_dip(lags, lag)))) {
        lag++;
    }
    return lag;
}

/* A gait's cycle is two steps, which can look much alike. */
static int whole_stride(const profile *lags, int period, double shortest_stride, double step)
{
    const double acceptable = DOUBLE_WORSE * lags->values[period];
    if (period < shortest_stride) {
        const int slack = period / 8 + 1;
        const int doubled = lowest_lag(lags, 2 * period - slack, 2 * period + slack, false);
        return doubled > 0 && lags->values[doubled] <= sn_max(acceptable, EXACT_REPEAT * step)
                   ? doubled
                   : 0;
    }
    const int doubled = lowest_lag(lags, 2 * period - 1, 2 * period + 1, true);
    const bool is_better = doubled > 0 && lags->values[period] > EXACT_REPEAT * step &&
                           lags->values[doubled] <= acceptable &&
                           1 - lags->values[doubled] / lags->mean >= LEAST_PERIODICITY;
    return is_better ? doubled : period;
}

/* The best lag among those that a long clip's profile passed over. */
static int refine(const poses *body, const profile *lags, int period)
{
    int best = period;
    double lowest = lags->values[period];
    for (int lag = period - lags->stride + 1; lag < period + lags->stride && lag <= lags->longest;
         lag++) {
        const double value = lag == period ? lowest : mismatch(body, lag);
        best = value < lowest ? lag : best;
        lowest = sn_min(lowest, value);
    }
    return best;
}

typedef struct cut_search {
    const sn_performer *performer;
    const poses *body;
    bool straightest;
    double *sums; /* of the distances to one length later, up to each frame */
    double lowest_cost;
} cut_search;

static void try_length(cut_search *search, int length, sn_cycle *cycle)
{
    const poses *body = search->body;
    const int starts = body->frame_count - length;
    for (int frame = 0; frame < starts; frame++) {
        search->sums[frame + 1] = search->sums[frame] + pose_distance(body, frame, frame + length);
    }
    for (int start = 0; start < starts; start++) {
        const double step = mean_step(body, start, start + length - 1);
        const double ratio = sn_max(pose_distance(body, start + length - 1, start), STILL) / step;
        double cost = fabs(log(ratio));
        if (cycle->state == SN_STATE_WALK || cycle->state == SN_STATE_RUN) {
            const int first = sn_clamp_index(start - length / 4, starts);
            const int last = sn_clamp_index(start + length / 4, starts);
            cost += (search->sums[last + 1] - search->sums[first]) / (last - first + 1) / step;
        }
        if (search->straightest) {
            const double turn = sn_performer_heading(search->performer, start + length) -
                                sn_performer_heading(search->performer, start);
            cost += TURN_COST * fabs(sn_wrap_degrees(turn));
        }
        if (cost < search->lowest_cost) {
            search->lowest_cost = cost;
            cycle->start = start;
            cycle->length = length;
            cycle->seam_ratio = ratio;
        }
    }
}

/* With `only_dips`, a clip that only grows less like itself has no period. */
static void find_period(sn_context *cx, const poses *body, double rate, bool only_dips,
                        sn_cycle *cycle)
{
    SN_SCRATCH(scratch, cx);
    profile lags = lag_range(body, cycle->state, rate);
    if (lags.longest < lags.shortest || !trace_profile(&scratch, body, &lags)) {
        return;
    }
    const double step = mean_step(body, 0, body->frame_count - 1);
    int period = first_period(&lags, step);
    period = only_dips && !(is_dip(&lags, period) && lags.values[period] < lags.mean) ? 0 : period;
    if (period > 0 && (cycle->state == SN_STATE_WALK || cycle->state == SN_STATE_RUN)) {
        period =
            whole_stride(&lags, period, (cycle->state == SN_STATE_WALK ? 0.6 : 0.35) * rate, step);
    }
    if (period > 0) {
        cycle->period = refine(body, &lags, period);
        cycle->periodicity = lags.mean > STILL ? 1 - mismatch(body, cycle->period) / lags.mean : 0;
    }
}

static sn_motion_state gait_of(const sn_performer *performer)
{
    const int lag =
        (int)sn_min(sn_frames_in(0.5, performer->paths.rate), performer->paths.frame_count - 1);
    double way = 0;
    int frame = 0;
    for (; frame + lag < performer->paths.frame_count; frame += lag) {
        way +=
            sn_distance(sn_horizontal(sn_performer_point(performer, frame, SN_HUMAN_HIPS)),
                        sn_horizontal(sn_performer_point(performer, frame + lag, SN_HUMAN_HIPS)));
    }
    const double speed =
        way * performer->paths.rate / frame * (1 - performer->slip) + sn_length(performer->travel);
    if (speed < SLOWEST_WALK) {
        return SN_STATE_OTHER;
    }
    return speed < SLOWEST_RUN ? SN_STATE_WALK : SN_STATE_RUN;
}

bool sn_cycle_find(sn_context *cx, const sn_performer *performer, sn_motion_state state,
                   bool to_cut, sn_cycle *cycle)
{
    SN_SCRATCH(scratch, cx);
    poses body;
    cut_search search = {performer, &body, to_cut,
                         SN_NEW(&scratch, double, performer->paths.frame_count + 1), INFINITY};
    if (!gather_poses(&scratch, performer, &body)) {
        return false;
    }
    *cycle = (sn_cycle){.state = state == SN_STATE_OTHER ? gait_of(performer) : state};
    const bool only_dips = cycle->state != state || (to_cut && state != SN_STATE_IDLE);
    find_period(cx, &body, performer->paths.rate, only_dips, cycle);
    if (cycle->state != state && cycle->periodicity < LEAST_PERIODICITY) {
        *cycle = (sn_cycle){.state = state};
        find_period(cx, &body, performer->paths.rate, only_dips, cycle);
    }
    for (int length = cycle->period - 1; cycle->period > 0 && length <= cycle->period + 1;
         length++) {
        if (length >= SHORTEST_PERIOD) {
            try_length(&search, length, cycle);
        }
    }
    return !sn_failed(cx);
}

double sn_cycle_seam_ratio(sn_context *cx, const sn_performer *performer)
{
    SN_SCRATCH(scratch, cx);
    poses body;
    if (!gather_poses(&scratch, performer, &body)) {
        return NAN;
    }
    const int last = body.frame_count - 1;
    return pose_distance(&body, last, 0) / mean_step(&body, 0, last);
}

sn_cycle sn_cycle_of_whole(sn_context *cx, const sn_performer *performer)
{
    const int count = performer->paths.frame_count;
    const bool ends_as_it_began =
        sn_cycle_seam_ratio(cx, performer) < 0.5 && count > SHORTEST_PERIOD;
    return (sn_cycle){.period = count - ends_as_it_began, .length = count - ends_as_it_began};
}

void sn_cycle_judge_period(const sn_cycle *cycle, const sn_performer *performer, sn_report *report,
                           sn_figure *figures)
{
    static const char *const STATES[] = {"other", "walk", "run", "idle"};
    sn_figure *loop = sn_figure_group(figures, "loop");
    sn_figure_text(loop, "state", STATES[cycle->state + 1]);
    sn_gate gate = sn_gate_at_least("loop_period_found", cycle->period > 0, 1);
    gate.fix = "a search needs two cycles and the right --state; for a clip of one, give --cycle";
    sn_report_add(report, &gate);
    if (cycle->period == 0) {
        return;
    }
    gate = sn_gate_at_least("loop_periodicity", cycle->periodicity, LEAST_PERIODICITY);
    gate.fix = "the clip hardly repeats; trim it to its steady part, or for a clip of one cycle "
               "give --cycle";
    sn_report_add(report, &gate);
    sn_figure_number(loop, "period", cycle->period);
    sn_figure_number(loop, "periodicity", cycle->periodicity);
    sn_figure_number(loop, "start", performer->skip + cycle->start);
    sn_figure_number(loop, "length", cycle->length);
    sn_figure_number(loop, "seam_ratio", cycle->seam_ratio);
}
