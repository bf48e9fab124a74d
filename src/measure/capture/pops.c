#include "measure/capture/pops.h"

#include "measure/capture/judging.h"
#include "measure/capture/series.h"

static const double RATIO = 1.8;          /* of a jump to the turns beside it */
static const double SLOW_TURN = 30;       /* degrees a second; slower neighbours count as this */
static const double LEAST_JUMP = 3;       /* degrees */
static const double ALLOWANCE = 1.2;      /* times the reference's turn */
static const double SHORTEST_BONE = 1e-4; /* metres; a shorter one has no direction */

enum {
    LENGTH_SAMPLES = 101,
    LISTED_POPS = 100,
    WINDOW = 4 /* the turns into frames i - 1 to i + 2 */
};

typedef struct bone_watch {
    int head, tail;
    double least; /* degrees by which a jump must stand out */
    double turns[WINDOW];
} bone_watch;

/* Degrees by which a bone turns into a frame; NaN where it was not read. Most turns are small
 * enough for the arctangent's series. */
static inline double turn_into(const sn_joint_paths *paths, const bone_watch *bone, int frame)
{
    const sn_vec3 *before = sn_paths_frame(paths, frame - 1);
    const sn_vec3 *now = before + paths->joint_count;
    const sn_vec3 from = sn_sub3(before[bone->tail], before[bone->head]);
    const sn_vec3 to = sn_sub3(now[bone->tail], now[bone->head]);
    const double tangent = sn_length3(sn_cross3(from, to)) / sn_dot3(from, to);
    if (!(tangent >= 0 && tangent < 0.1) || signbit(tangent)) {
        return sn_angle_between3(from, to);
    }
    const double square = tangent * tangent;
    return sn_degrees(tangent * (1 - square * (1.0 / 3 - square * 0.2)));
}

static double median_length(const sn_joint_paths *paths, int head, int tail)
{
    double lengths[LENGTH_SAMPLES];
    for (int i = 0; i < LENGTH_SAMPLES; i++) {
        const sn_vec3 *points = sn_paths_frame(paths, i * paths->frame_count / LENGTH_SAMPLES);
        lengths[i] = sn_distance3(points[head], points[tail]);
    }
    return sn_series_quantile(lengths, LENGTH_SAMPLES, 0.5);
}

static bool jumps_alone(const double *turn, double slow, double least)
{
    const double beside = sn_max(turn[-1], turn[1]);
    return turn[0] > RATIO * sn_max(beside, slow) && turn[0] - beside >= least;
}

/* The length of a pop that begins with the window's second turn, or 0. */
static int pop_length(const bone_watch *bone, double slow)
{
    const double *turns = bone->turns;
    if (turns[1] <= RATIO * slow) {
        return 0;
    }
    if (jumps_alone(&turns[1], slow, bone->least)) {
        return 1;
    }
    const double beside = sn_max(turns[0], turns[3]);
    const bool both_jump = sn_min(turns[1], turns[2]) > RATIO * sn_max(beside, slow);
    const bool stand_out = turns[1] + turns[2] - 2 * beside >= bone->least;
    return both_jump && stand_out && !jumps_alone(&turns[2], slow, bone->least) ? 2 : 0;
}

static bool is_in_reference(const sn_joint_paths *reference, const bone_watch *bone, int frame,
                            int length)
{
    double excess = 0;
    for (int i = 0; i < length; i++) {
        excess +=
            bone->turns[1 + i] - ALLOWANCE * turn_into(reference, bone, frame + i) - bone->least;
    }
    return excess <= 0;
}

/* A joint with several bones pops once, and counts if any of them does. */
static bool add_pop(sn_context *cx, sn_pop_list *pops, sn_pop pop)
{
    for (int i = pops->count - 1; i >= 0 && pops->items[i].frame == pop.frame; i--) {
        if (pops->items[i].joint == pop.joint) {
            pops->items[i] = pops->items[i].in_source && !pop.in_source ? pop : pops->items[i];
            return true;
        }
    }
    return SN_PUSH(cx, pops, pop);
}

/* Moves the window on to end at `frame`. Past the clip's end nothing can stand out. */
static void advance(const sn_joint_paths *paths, bone_watch *bone, int frame)
{
    for (int i = 1; i < WINDOW; i++) {
        bone->turns[i - 1] = bone->turns[i];
    }
    bone->turns[WINDOW - 1] = frame < paths->frame_count ? turn_into(paths, bone, frame) : INFINITY;
}

bool sn_pops_find(sn_context *cx, const sn_capture *capture, const sn_joint_paths *paths,
                  const sn_joint_paths *reference, double min_move, sn_pop_list *pops)
{
    SN_SCRATCH(scratch, cx);
    bone_watch *bones = SN_NEW(&scratch, bone_watch, capture->joint_count);
    int count = 0;
    for (int tail = 0; bones && tail < capture->joint_count; tail++) {
        const int head = capture->joints[tail].parent;
        const double length =
            head < 0 || capture->joints[tail].is_end ? 0 : median_length(paths, head, tail);
        if (length >= SHORTEST_BONE) {
            const double least = sn_max(LEAST_JUMP, sn_degrees(min_move / length));
            bones[count++] = (bone_watch){head, tail, least, {[WINDOW - 1] = INFINITY}};
        }
    }
    for (int newest = 1; newest <= paths->frame_count && !sn_failed(cx); newest++) {
        for (bone_watch *bone = bones; bone < bones + count; bone++) {
            advance(paths, bone, newest);
            const int frame = newest - 2;
            const int length = frame < 2 ? 0 : pop_length(bone, SLOW_TURN / paths->rate);
            if (length > 0) {
                const bool in_source = reference && is_in_reference(reference, bone, frame, length);
                add_pop(cx, pops, (sn_pop){frame, length, bone->head, bone->turns[1], in_source});
            }
        }
    }
    return !sn_failed(cx);
}

static void list_pop(const sn_judging *judging, const sn_pop *pop)
{
    sn_figure *item = sn_figure_group(sn_figure_list(judging->figures, "pop_list"), NULL);
    sn_figure_number(item, "frame", judging->performer->skip + pop->frame);
    sn_figure_text(item, "joint", judging->performer->capture->joints[pop->joint].name);
    sn_figure_number(item, "degrees", pop->degrees);
}

bool sn_judge_pops(sn_context *cx, const sn_judging *judging)
{
    SN_SCRATCH(scratch, cx);
    const sn_performer *performer = judging->performer;
    const sn_joint_paths *reference = judging->reference.points ? &judging->reference : NULL;
    sn_pop_list pops = {0};
    if (!sn_pops_find(&scratch, performer->capture, &performer->paths, reference,
                      judging->options->pops_min_move, &pops)) {
        return false;
    }
    int counted = 0;
    sn_worst worst = {.frame = -1, .index = -1};
    for (int i = 0; i < pops.count; i++) {
        if (pops.items[i].in_source) {
            continue;
        }
        sn_worst_note(&worst, pops.items[i].degrees, pops.items[i].frame, pops.items[i].joint);
        if (counted++ < LISTED_POPS && judging->report) {
            list_pop(judging, &pops.items[i]);
        }
    }
    sn_figure_number(judging->figures, "pops", counted);
    if (reference) {
        sn_figure_number(judging->figures, "pops_in_source", pops.count - counted);
    }
    sn_judge(
        judging, sn_gate_at_most("pops", counted, 0), worst.index, worst.frame,
        "smooth them with walk-bake --despike, or pass over small ones with --pops-min-move 0.03");
    return true;
}
