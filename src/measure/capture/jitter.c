/* Jitter: the acceleration that is left in a joint once its moving average is taken away. */
#include "measure/capture/judging.h"
#include "measure/capture/series.h"

static const double JITTER_LIMIT = 20; /* metres a second squared */
static const double WINDOW = 0.1;      /* seconds */
static const double JUDGED_RATE = 30;
static const double ALLOWANCE = 1.2; /* times the reference's jitter */

/* A clip seen at every `stride`th frame. */
typedef struct sampling {
    int stride;
    int half; /* of the average's window, in samples */
    double rate;
} sampling;

static sampling sampling_of(const sn_joint_paths *paths, int stride)
{
    const double rate = paths->rate / stride;
    return (sampling){stride, ((int)sn_max(3, rint(WINDOW * rate)) | 1) / 2, rate};
}

/* The second difference of an average of 2h + 1 samples is that of the four at its ends:
 *     (p[h + 1] - p[h] - p[-h] + p[-h - 1]) / (2h + 1). */
static void jitter_in(const sn_joint_paths *paths, sampling by, int frame, double *jitter)
{
    const ptrdiff_t step = (ptrdiff_t)by.stride * paths->joint_count;
    const ptrdiff_t edge = step * by.half;
    const double share = 1.0 / (2 * by.half + 1);
    const sn_vec3 *p = sn_paths_frame(paths, frame);
    for (int joint = 0; joint < paths->joint_count; joint++, p++) {
        const sn_vec3 own = sn_sub3(sn_add3(p[step], p[-step]), sn_scale3(p[0], 2));
        const sn_vec3 ends =
            sn_add3(sn_sub3(p[edge + step], p[edge]), sn_sub3(p[-edge - step], p[-edge]));
        jitter[joint] = sn_length3(sn_sub3(own, sn_scale3(ends, share))) * by.rate * by.rate;
    }
}

/* A joint that was not read borrows from the one it hangs on. */
static void discount(const sn_capture *capture, double *jitter, double *allowed)
{
    for (int joint = 0; joint < capture->joint_count; joint++) {
        const int parent = capture->joints[joint].parent;
        if (isnan(allowed[joint])) {
            allowed[joint] = parent < 0 ? 0 : allowed[parent];
        }
        jitter[joint] = sn_max(jitter[joint] - ALLOWANCE * allowed[joint], 0);
    }
}

/* The 95th percentile, over `reference` if that is not NULL. NaN for too short a clip. */
static double pooled(sn_context *cx, const sn_performer *performer, int stride,
                     const sn_joint_paths *reference, sn_worst *worst)
{
    enum {
        MOST_VALUES = 1 << 19 /* a longer clip is sampled evenly */
    };
    SN_SCRATCH(scratch, cx);
    const sn_joint_paths *paths = &performer->paths;
    const sampling by = sampling_of(paths, stride);
    const int margin = (by.half + 1) * stride;
    const int leap = paths->frame_count / (MOST_VALUES / paths->joint_count) + 1;
    double *values = SN_NEW(&scratch, double, (paths->frame_count / leap + 1) * paths->joint_count);
    double *allowed = SN_NEW(&scratch, double, paths->joint_count);
    int count = 0;
    for (int frame = margin; values && allowed && frame + margin < paths->frame_count;
         frame += leap) {
        jitter_in(paths, by, frame, values + count);
        if (reference) {
            jitter_in(reference, by, frame, allowed);
            discount(performer->capture, values + count, allowed);
        }
        const double *row = values + count;
        for (int joint = 0; joint < paths->joint_count; joint++) {
            if (!performer->capture->joints[joint].is_end) {
                sn_worst_note(worst, row[joint], frame, joint);
                values[count++] = row[joint];
            }
        }
    }
    return sn_series_quantile(values, count, 0.95);
}

bool sn_judge_jitter(sn_context *cx, const sn_judging *judging)
{
    const sn_performer *performer = judging->performer;
    const int stride = sn_frames_in(1 / JUDGED_RATE, performer->paths.rate);
    sn_worst worst = {0};
    const double native = pooled(cx, performer, 1, NULL, &worst);
    sn_worst slowed_worst = {0};
    const double slowed = stride > 1 ? pooled(cx, performer, stride, NULL, &slowed_worst) : NAN;
    double value = isnan(slowed) ? native : slowed;
    worst = isnan(slowed) ? worst : slowed_worst;
    const char *name = "jitter_p95_mps2";
    sn_figure_number(judging->figures, name, value);
    sn_figure_number(judging->figures, "jitter_native_p95_mps2", native);
    if (judging->reference.points) {
        name = "jitter_over_source_mps2";
        worst = (sn_worst){0};
        value = pooled(cx, performer, 1, &judging->reference, &worst);
        sn_figure_number(judging->figures, name, value);
    }
    if (worst.seen) {
        sn_judge(judging, sn_gate_at_most(name, value, JITTER_LIMIT), worst.index, worst.frame,
                 "smooth the clip or solve it more stiffly; if the take itself shakes, give it "
                 "with --source or --readings");
    }
    return !sn_failed(cx);
}
