#include "measure/probe.h"

#include "measure/quantiles.h"

enum {
    SPEED_BIN_BITS = 2
};

static const double SLOW_SHARE_OF_MEDIAN = 0.2;
static const double SHAKE_FREQUENCY = 4.7; /* Hz; a 5 Hz shake timed to the nearest frame */
static const double WAVE_FRAMES = 5;       /* the fewest in a cycle that still look like a wave */
static const double WAVE_SHARE = 0.2;
static const double LIKE_SIZE_RATIO = 2.5;
static const double REST_SHARE_OF_SWING = 0.15;
static const double RETREAT_SHARE_OF_SWING = 0.25;
static const double OVERTONE_RATIO = 2;
static const double GESTURE_RATIO = 1.5;
static const double RETURN_COSINE = 0.8;
static const double WHEEL_ROUNDNESS = 0.8;

static int speed_bin(double speed_over_noise)
{
    return (int)sn_clamp(sn_log_bin(speed_over_noise, SPEED_BIN_BITS), 0, SN_SPEED_BINS - 1);
}

static void note_turn(sn_probe *probe, int frame)
{
    const double slow_cycle = sn_max(WAVE_FRAMES, probe->rate / SHAKE_FREQUENCY);
    if (probe->turn_count++ >= 2 && frame - probe->turns[0] < slow_cycle) {
        probe->turns_in_haste = true;
    }
    probe->turns[0] = probe->turns[1];
    probe->turns[1] = frame;
}

static void note_reversal(sn_probe *probe, sn_vec2 step, double speed, int frame)
{
    probe->pair_count++;
    if (sn_dot(step, probe->step) >= 0) {
        return;
    }
    const double slower = sn_min(speed, sn_length(probe->step));
    if (slower > probe->noise) {
        probe->reversals[speed_bin(slower / probe->noise / SLOW_SHARE_OF_MEDIAN)]++;
        sn_worst_note(&probe->sharpest_reversal, slower, frame - 1, probe->point);
        note_turn(probe, frame);
    }
}

static double swing_size(const sn_crest *crests, int swing)
{
    return sn_distance(crests[swing].acceleration, crests[swing + 1].acceleration);
}

/* The mean size of the swings, or 0 unless they are alike. */
static double like_size(const sn_crest *crests)
{
    double smallest = INFINITY;
    double largest = 0;
    double sum = 0;
    for (int i = 0; i < SN_SHAKE_SWINGS; i++) {
        const double size = swing_size(crests, i);
        smallest = sn_min(smallest, size);
        largest = sn_max(largest, size);
        sum += size;
    }
    return largest < LIKE_SIZE_RATIO * smallest ? sum / SN_SHAKE_SWINGS : 0;
}

/* A few abrupt swings, as in a blink, must not make the slow ones beside them fast on average. */
static bool each_is_quick(const sn_crest *crests, double rate)
{
    for (int i = 0; i < SN_SHAKE_SWINGS; i++) {
        if (crests[i + 1].frame - crests[i].frame > rate / (2 * SHAKE_FREQUENCY) + 1) {
            return false;
        }
    }
    return true;
}

/* Whether each swing goes back the way the one before it came. */
static bool goes_to_and_fro(const sn_crest *crests)
{
    for (int i = 1; i < SN_SHAKE_SWINGS; i++) {
        const sn_vec2 to = sn_sub(crests[i].acceleration, crests[i - 1].acceleration);
        const sn_vec2 fro = sn_sub(crests[i + 1].acceleration, crests[i].acceleration);
        if (-sn_dot(to, fro) < RETURN_COSINE * sn_length(to) * sn_length(fro)) {
            return false;
        }
    }
    return true;
}

/* Between the linear keys of a smooth move the acceleration only falls back to rest. */
static bool is_faceting(const sn_crest *crests)
{
    int resting = 0;
    for (int i = 0; i < SN_SHAKE_SWINGS; i++) {
        const sn_vec2 from = crests[i].acceleration;
        const sn_vec2 to = crests[i + 1].acceleration;
        const sn_vec2 swing = sn_sub(to, from);
        const double nearer = sn_min(fabs(sn_dot(from, swing)), fabs(sn_dot(to, swing)));
        resting += nearer < REST_SHARE_OF_SWING * sn_dot(swing, swing);
    }
    return resting > SN_SHAKE_SWINGS / 2;
}

/* A move, a hold and a move back also make six swings. In each move the acceleration leaves its
 * resting value, crosses to the other side of it and returns, so the middle swing is the largest.
 */
static bool is_there_and_back(const sn_crest *crests)
{
    const double there = sn_max(swing_size(crests, 0), swing_size(crests, 2));
    const double back = sn_max(swing_size(crests, 3), swing_size(crests, 5));
    return swing_size(crests, 1) > GESTURE_RATIO * there &&
           swing_size(crests, 4) > GESTURE_RATIO * back;
}

/* On a wheel the jerk keeps turning one way: cross(j[k-1], j[k]) = |j|^2 sin w. Near two frames a
 * cycle sin w vanishes, and any turning at all would look round. */
static bool is_wheel(const sn_crest *crests, double w)
{
    const double turning = crests[SN_SHAKE_SWINGS].turning - crests[0].turning;
    const double energy = crests[SN_SHAKE_SWINGS].energy - crests[0].energy;
    return fabs(turning) > WHEEL_ROUNDNESS * energy * sn_max(sin(w), 0.3);
}

/* The tip of a waving limb rises and falls twice in each wave. From one of those cycles to the
 * next its velocity goes to and fro across the swing, by more than the shake's own `speed`
 * explains. A sway along the swing is no such wave. */
static bool is_overtone(const sn_crest *crests, double speed)
{
    for (int i = 0; i + 4 <= SN_SHAKE_SWINGS; i++) {
        const sn_vec2 to = sn_sub(crests[i + 2].velocity, crests[i].velocity);
        const sn_vec2 fro = sn_sub(crests[i + 4].velocity, crests[i + 2].velocity);
        const sn_vec2 swing = sn_sub(crests[i + 2].acceleration, crests[i + 1].acceleration);
        const double across = -sn_cross(to, swing) * sn_cross(fro, swing) / sn_dot(swing, swing);
        if (across > OVERTONE_RATIO * speed * speed) {
            return true;
        }
    }
    return false;
}

/* A wave A sin(w k) over frames k has the first difference g A cos(w k) and the second
 * -g^2 A sin(w k), with g = 2 sin(w/2). That favours fast waves, so a small shake shows in the
 * acceleration of a far larger sway, and a swing's size is 2 g^2 A. */
static void judge_swings(sn_probe *probe)
{
    const sn_crest *crests = probe->crests;
    const double w = SN_PI * SN_SHAKE_SWINGS / (crests[SN_SHAKE_SWINGS].frame - crests[0].frame);
    const double frequency = w * probe->rate / (2 * SN_PI);
    if (frequency < SHAKE_FREQUENCY || !each_is_quick(crests, probe->rate)) {
        return;
    }
    const double gain = 2 * sin(w / 2);
    const double size = like_size(crests);
    const double amplitude = size / (2 * gain * gain);
    if (size > 4 * probe->noise && amplitude > probe->shake.value && goes_to_and_fro(crests) &&
        !is_faceting(crests) && !is_there_and_back(crests) && !is_wheel(crests, w) &&
        !is_overtone(crests, gain * amplitude)) {
        sn_worst_note(&probe->shake, amplitude, crests[0].frame, probe->point);
        probe->shake_frequency = frequency;
    }
}

/* A swing ends at its farthest point, once the acceleration has come clearly back from there or
 * has stayed for longer than a shake would. */
static void follow_swing(sn_probe *probe)
{
    const sn_vec2 start = probe->crests[SN_SHAKE_SWINGS].acceleration;
    const sn_vec2 swing = sn_sub(probe->farthest.acceleration, start);
    const double advance =
        sn_dot(sn_sub(probe->now.acceleration, probe->farthest.acceleration), swing);
    const double stay = (probe->now.frame - probe->farthest.frame) / probe->rate;
    if (advance < 0 && (-advance > RETREAT_SHARE_OF_SWING * sn_dot(swing, swing) ||
                        stay * SHAKE_FREQUENCY > 0.5)) {
        memmove(probe->crests, probe->crests + 1, SN_SHAKE_SWINGS * sizeof(sn_crest));
        probe->crests[SN_SHAKE_SWINGS] = probe->farthest;
        /* The first swing began wherever the run did, so it is not whole. */
        if (++probe->swing_count > SN_SHAKE_SWINGS) {
            judge_swings(probe);
        }
    } else if (advance < 0) {
        return;
    }
    probe->farthest = probe->now;
}

/* `step` leads out of `frame`. */
static void follow_acceleration(sn_probe *probe, sn_vec2 step, int frame)
{
    const sn_vec2 acceleration = sn_sub(step, probe->step);
    const sn_vec2 jerk = sn_sub(acceleration, probe->now.acceleration);
    probe->now = (sn_crest){.frame = frame,
                            .acceleration = acceleration,
                            .velocity = sn_lerp(probe->step, step, 0.5),
                            .turning = probe->now.turning + sn_cross(probe->jerk, jerk),
                            .energy = probe->now.energy + sn_dot(jerk, jerk)};
    probe->jerk = jerk;
    if (probe->run > 1) {
        follow_swing(probe);
    } else {
        probe->crests[SN_SHAKE_SWINGS] = probe->now;
        probe->farthest = probe->now;
        probe->swing_count = 0;
    }
}

void sn_probe_add(sn_probe *probe, sn_vec2 step, int frame)
{
    const double speed = sn_length(step);
    probe->speeds[speed_bin(speed / probe->noise)]++;
    probe->step_count++;
    probe->distance += speed;

    if (probe->run > 0) {
        note_reversal(probe, step, speed, frame);
        follow_acceleration(probe, step, frame - 1);
    }
    probe->step = step;
    probe->run++;
}

void sn_probe_interrupt(sn_probe *probe)
{
    probe->run = 0;
    probe->turn_count = 0;
}

double sn_probe_reversal_share(const sn_probe *probe)
{
    if (probe->pair_count == 0) {
        return 0;
    }
    int median_bin = 0;
    for (int slower = probe->speeds[0]; 2 * slower < probe->step_count;) {
        slower += probe->speeds[++median_bin];
    }
    /* Those in the median's own bin are as likely to be over the threshold as under it. */
    double reversals = probe->reversals[median_bin] / 2.0;
    for (int bin = median_bin + 1; bin < SN_SPEED_BINS; bin++) {
        reversals += probe->reversals[bin];
    }
    const double share = reversals / probe->pair_count;
    return probe->turns_in_haste || probe->turn_count <= 2 ? share : sn_min(share, WAVE_SHARE);
}
