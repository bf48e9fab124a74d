/* Each pop is traced to the joint whose own rotation jumps, which may lie well above the bone that
 * shows it, and that rotation is drawn evenly across the jump. A change stays only if it leaves
 * fewer pops, so a move that is merely violent is not smeared. */
#include <string.h>

#include "base/integers.h"
#include "measure/capture/pops.h"
#include "measure/capture/series.h"
#include "sinew/capture_bake.h"

/* A joint higher up moves more of the body, so its jump must be this much larger to be blamed. */
static const double PREFERENCE = 2;

enum {
    ROUNDS = 3,
    WIDEST = 2,        /* frames added to either side of a pop that will not go */
    NEAR = WIDEST + 5, /* frames to either side in which a change can make or mend a pop */
    WINDOW = 2 * NEAR + 1
};

typedef struct mender {
    sn_capture *clip;
    const sn_performer *performer;
    sn_joint_paths reference; /* or no points */
    double min_move;
    sn_figure *changes;
} mender;

/* The pops that count, in some frames of the clip. Their frames are counted from `first`. */
static sn_pop_list pops_in(sn_context *cx, const mender *self, int first, int count)
{
    SN_SCRATCH(scratch, cx);
    sn_capture ending = *self->clip;
    ending.frame_count = first + count;
    const sn_joint_paths paths = sn_capture_paths(&scratch, &ending, self->performer->space, first);
    sn_joint_paths reference = self->reference;
    if (reference.points) {
        reference.points = sn_paths_frame(&reference, first - self->performer->skip);
    }
    sn_pop_list pops = {0};
    if (paths.points) {
        sn_pops_find(cx, self->clip, &paths, reference.points ? &reference : NULL, self->min_move,
                     &pops);
    }
    int kept = 0;
    for (int i = 0; i < pops.count; i++) {
        pops.items[kept] = pops.items[i];
        kept += !pops.items[i].in_source;
    }
    pops.count = kept;
    return pops;
}

/* How many pops there are about one, and whether that one is still among them. */
static int count_near(sn_context *cx, const mender *self, const sn_pop *pop, bool *is_there)
{
    SN_SCRATCH(scratch, cx);
    const int first = (int)sn_max(pop->frame - NEAR, self->performer->skip);
    const sn_pop_list near =
        pops_in(&scratch, self, first, (int)sn_min(WINDOW, self->clip->frame_count - first));
    *is_there = false;
    for (int i = 0; i < near.count; i++) {
        *is_there = *is_there || (near.items[i].joint == pop->joint &&
                                  first + near.items[i].frame == pop->frame);
    }
    return near.count;
}

static double turn_into(const sn_capture *clip, int joint, int frame)
{
    return sn_quat_angle(
        sn_quat_compose(sn_quat_invert(sn_capture_rotation(clip, frame - 1, joint)),
                        sn_capture_rotation(clip, frame, joint)));
}

static int culprit_of(const sn_capture *clip, const sn_pop *pop)
{
    int culprit = pop->joint;
    double most = -INFINITY;
    for (int joint = pop->joint; joint >= 0; joint = clip->joints[joint].parent) {
        const double beside = sn_max(turn_into(clip, joint, pop->frame - 1),
                                     turn_into(clip, joint, pop->frame + pop->length));
        const double excess = turn_into(clip, joint, pop->frame) - beside;
        if (excess > most) {
            culprit = joint;
            most = PREFERENCE * sn_max(excess, 0);
        }
    }
    return culprit;
}

/* Redraws the frames between two that are kept. Returns the largest change, in degrees. */
static double draw_across(sn_capture *clip, int joint, int from, int to)
{
    const sn_quat start = sn_capture_rotation(clip, from, joint);
    const sn_quat end = sn_capture_rotation(clip, to, joint);
    double most = 0;
    for (int frame = from + 1; frame < to; frame++) {
        const sn_quat even = sn_quat_slerp(start, end, (double)(frame - from) / (to - from));
        const sn_quat old = sn_capture_rotation(clip, frame, joint);
        most = sn_max(most, sn_quat_angle(sn_quat_compose(sn_quat_invert(old), even)));
        sn_capture_set_rotation(clip, frame, joint, even);
    }
    return most;
}

/* Draws a joint across a pop and `wider` frames to either side, unless that is no better. */
static bool try_mending(sn_context *cx, const mender *self, const sn_pop *pop, int joint, int wider,
                        int to_beat)
{
    SN_SCRATCH(scratch, cx);
    sn_capture *clip = self->clip;
    const int from = (int)sn_max(pop->frame - 1 - wider, self->performer->skip);
    const int to = sn_clamp_index(pop->frame + pop->length - 1 + wider, clip->frame_count);
    const sn_capture *old = sn_capture_cut(&scratch, clip, from, to - from);
    if (!old) {
        return false;
    }
    const double degrees = draw_across(clip, joint, from, to);
    bool is_there = false;
    if (count_near(cx, self, pop, &is_there) >= to_beat) {
        memcpy(sn_capture_row(clip, from), old->values,
               (size_t)(to - from) * (size_t)clip->column_count * sizeof(double));
        return false;
    }
    sn_figure *change = sn_figure_group(self->changes, NULL);
    sn_figure_text(change, "joint", clip->joints[joint].name);
    sn_figure_number(change, "first", from + 1);
    sn_figure_number(change, "last", to - 1);
    sn_figure_number(change, "degrees", degrees);
    return true;
}

/* A spike out and back loses its one frame; a step is spread over the frames beside it. */
static bool mend(sn_context *cx, const mender *self, const sn_pop *pop)
{
    bool is_there = false;
    const int to_beat = count_near(cx, self, pop, &is_there);
    const int culprit = culprit_of(self->clip, pop);
    for (int wider = pop->length == 1; is_there && wider <= WIDEST; wider++) {
        if (try_mending(cx, self, pop, culprit, wider, to_beat) ||
            (culprit != pop->joint && try_mending(cx, self, pop, pop->joint, wider, to_beat))) {
            return true;
        }
    }
    return false;
}

bool sn_capture_despike(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                        const sn_readings *readings, double min_move, sn_figure *changes)
{
    SN_SCRATCH(scratch, cx);
    const bool has_points = readings && readings->point_count > 0;
    const mender self = {
        .clip = clip,
        .performer = performer,
        .reference =
            has_points ? sn_readings_paths(&scratch, readings, performer) : (sn_joint_paths){0},
        .min_move = isnan(min_move) ? SN_VIDEO_POP_MOVE * has_points : min_move,
        .changes = changes,
    };
    bool mended = true;
    for (int round = 0; round < ROUNDS && mended && !sn_failed(cx); round++) {
        const sn_pop_list pops =
            pops_in(&scratch, &self, performer->skip, performer->paths.frame_count);
        mended = false;
        for (int i = 0; i < pops.count && !sn_failed(cx); i++) {
            pops.items[i].frame += performer->skip;
            mended = mend(cx, &self, &pops.items[i]) || mended;
        }
    }
    return !sn_failed(cx);
}
