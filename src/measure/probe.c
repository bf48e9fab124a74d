#include "measure/probe.h"

#include "measure/histogram.h"

enum {
    SPEED_BIN_BITS = 2
};

static const double SLOW_SHARE_OF_MEDIAN = 0.2;
static const double SHAKE_FREQUENCY = 4.5; /* Hz; a hand waves at up to 4 */
static const double LIKE_SIZE_RATIO = 2.5;
static const double REST_SHARE_OF_SWING = 0.15;
static const double WHEEL_ROUNDNESS = 0.8;

static int speed_bin(double speed_over_noise)
{
    return (int)sn_clamp(sn_log_bin(speed_over_noise, SPEED_BIN_BITS), 0, SN_SPEED_BINS - 1);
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
    }
}

/* A wave A sin(w k) over frames k has the second difference -A (2 sin(w/2))^2 sin(w k). That
 * favours fast waves, so a small shake shows in the acceleration of a far larger sway, and a
 * swing from trough to crest gives A = size / (2 (2 sin(w/2))^2).
 *
 * Two other things swing as fast. Between linear keys the acceleration falls back to rest, and
 * on a wheel the jerk keeps turning one way: cross(j[k-1], j[k]) = |j|^2 sin w. */
static void judge_swings(sn_probe *probe, int frame)
{
    sn_swing sum = {0};
    double smallest = INFINITY;
    double largest = 0;
    int resting = 0;
    for (int i = 0; i < SN_SHAKE_SWINGS; i++) {
        const sn_swing *swing = &probe->swings[i];
        sum.frames += swing->frames;
        sum.size += swing->size;
        sum.turning += swing->turning;
        sum.energy += swing->energy;
        smallest = sn_min(smallest, swing->size);
        largest = sn_max(largest, swing->size);
        resting += swing->touches_rest;
    }
    const double w = SN_PI * SN_SHAKE_SWINGS / sum.frames;
    const double frequency = w * probe->rate / (2 * SN_PI);
    if (frequency < SHAKE_FREQUENCY || largest >= LIKE_SIZE_RATIO * smallest ||
        smallest <= 4 * probe->noise || resting >= SN_SHAKE_SWINGS - 1) {
        return;
    }
    /* Near two frames a cycle sin w vanishes, and any turning at all would look round. */
    if (fabs(sum.turning) > WHEEL_ROUNDNESS * sum.energy * sn_max(sin(w), 0.3)) {
        return;
    }
    const double gain = 2 - 2 * cos(w);
    const double amplitude = sum.size / SN_SHAKE_SWINGS / (2 * gain);
    if (amplitude > probe->shake.value) {
        sn_worst_note(&probe->shake, amplitude, frame - sum.frames, probe->point);
        probe->shake_frequency = frequency;
    }
}

static void end_swing(sn_probe *probe, int frame)
{
    const sn_vec2 span = sn_sub(probe->acceleration, probe->swing_start);
    const double nearer_end =
        sn_min(fabs(sn_dot(probe->swing_start, span)), fabs(sn_dot(probe->acceleration, span)));
    probe->swing.size = sn_length(span);
    probe->swing.touches_rest = nearer_end < REST_SHARE_OF_SWING * sn_dot(span, span);
    probe->swings[probe->swing_count++ % SN_SHAKE_SWINGS] = probe->swing;
    /* The first swing began wherever the run did, so it is not whole. */
    if (probe->swing_count > SN_SHAKE_SWINGS) {
        judge_swings(probe, frame);
    }
    probe->swing = (sn_swing){0};
    probe->swing_start = probe->acceleration;
}

/* `acceleration` is that at `frame`. */
static void follow_swing(sn_probe *probe, sn_vec2 acceleration, int frame)
{
    const sn_vec2 jerk = sn_sub(acceleration, probe->acceleration);
    if (sn_dot(jerk, sn_sub(probe->acceleration, probe->swing_start)) < 0) {
        end_swing(probe, frame - 1);
    }
    probe->swing.frames++;
    probe->swing.turning += sn_cross(probe->jerk, jerk);
    probe->swing.energy += sn_dot(jerk, jerk);
    probe->jerk = jerk;
}

void sn_probe_add(sn_probe *probe, sn_vec2 step, int frame)
{
    const double speed = sn_length(step);
    probe->speeds[speed_bin(speed / probe->noise)]++;
    probe->step_count++;
    probe->distance += speed;

    if (probe->run >= 1) {
        const sn_vec2 acceleration = sn_sub(step, probe->step);
        note_reversal(probe, step, speed, frame);
        if (probe->run >= 2) {
            follow_swing(probe, acceleration, frame - 1);
        } else {
            probe->swing_start = acceleration;
        }
        probe->acceleration = acceleration;
    }
    probe->step = step;
    probe->run++;
}

void sn_probe_interrupt(sn_probe *probe)
{
    probe->run = 0;
    probe->jerk = (sn_vec2){0};
    probe->swing = (sn_swing){0};
    probe->swing_count = 0;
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
    return reversals / probe->pair_count;
}
