/* Gates on a loop's seam, and on where the hips go. */
#include "measure/capture/cycle.h"
#include "measure/capture/judging.h"

static const double SEAM_LIMIT = 2;
static const double DRIFT_LIMIT = 0.05;  /* metres */
static const double LEAST_TRAVEL = 0.01; /* metres */
static const double LEAST_KEPT = 0.1;

static sn_vec3 hips_move(const sn_performer *performer, int from, int to)
{
    return sn_sub3(sn_performer_point(performer, to, SN_HUMAN_HIPS),
                   sn_performer_point(performer, from, SN_HUMAN_HIPS));
}

static double farthest(const sn_performer *performer)
{
    double most = 0;
    for (int frame = 0; frame < performer->paths.frame_count; frame++) {
        most = sn_max(most, sn_length3(hips_move(performer, 0, frame)));
    }
    return most;
}

static void judge_translation(const sn_judging *judging, int hips)
{
    const sn_performer *source = judging->options->source;
    const double wanted = farthest(source) * judging->performer->leg_length / source->leg_length;
    if (wanted > LEAST_TRAVEL) {
        const double kept = farthest(judging->performer) / wanted;
        sn_judge(judging, sn_gate_at_least("translation_kept", kept, LEAST_KEPT), hips, -1,
                 "export the root's travel too; if the clip is meant to stay put, give --in-place");
    }
}

bool sn_judge_loop(sn_context *cx, const sn_judging *judging)
{
    const sn_performer *performer = judging->performer;
    const sn_capture_metrics_options *options = judging->options;
    const int hips = performer->humanoid.joints[SN_HUMAN_HIPS];
    sn_cycle cycle = {.length = performer->paths.frame_count - 1};
    if (options->cycle) {
        cycle.seam_ratio = sn_cycle_seam_ratio(cx, performer);
        sn_figure_number(judging->figures, "seam_ratio", cycle.seam_ratio);
    } else if (options->loop) {
        if (!sn_cycle_find(cx, performer, (sn_motion_state)options->state, false, &cycle)) {
            return false;
        }
        sn_cycle_judge_period(&cycle, performer, judging->report, judging->figures);
        cycle.length = cycle.period > 0 ? cycle.length : performer->paths.frame_count - 1;
    }
    const int end = cycle.start + cycle.length;
    const sn_vec3 drift = hips_move(performer, cycle.start, end);
    if (options->cycle || cycle.period > 0) {
        sn_judge(judging, sn_gate_at_most("loop_seam_ratio", cycle.seam_ratio, SEAM_LIMIT), -1, end,
                 "close the seam with walk-bake --loop, or --cycle for a clip of one cycle");
        sn_judge(
            judging, sn_gate_at_most("root_vertical_drift_m", fabs(drift.z), DRIFT_LIMIT), hips,
            end,
            "the cycle climbs or sinks; cut it on level ground, or level it with walk-bake --loop");
    }
    if (options->in_place) {
        sn_judge(judging,
                 sn_gate_at_most("root_drift_m", sn_length(sn_horizontal(drift)), DRIFT_LIMIT),
                 hips, end, "take the travel out with walk-bake --in-place");
    } else if (options->source) {
        judge_translation(judging, hips);
    }
    return !sn_failed(cx);
}
