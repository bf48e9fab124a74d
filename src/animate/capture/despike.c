/* Each pop is traced to the joint whose own rotation jumps, which may lie well above the bone that
 * shows it, and that rotation is drawn evenly across the jump. */
#include "measure/capture/pops.h"
#include "measure/capture/series.h"
#include "sinew/capture_bake.h"

enum {
    ROUNDS = 6,
    WIDEST = 3 /* frames added to either side of a pop that will not go */
};

typedef struct mender {
    sn_capture *clip;
    int first; /* the first frame after the lead-in */
    int round;
    int *mended_to; /* for each joint, the last frame that this round has changed */
    sn_figure *changes;
} mender;

static double turn_into(const sn_capture *clip, int joint, int frame)
{
    return sn_quat_angle(
        sn_quat_compose(sn_quat_invert(sn_capture_rotation(clip, frame - 1, joint)),
                        sn_capture_rotation(clip, frame, joint)));
}

static int culprit_of(const sn_capture *clip, int joint, int frame, int length)
{
    int culprit = joint;
    double most = -INFINITY;
    for (; joint >= 0; joint = clip->joints[joint].parent) {
        const double beside =
            sn_max(turn_into(clip, joint, frame - 1), turn_into(clip, joint, frame + length));
        const double excess = turn_into(clip, joint, frame) - beside;
        culprit = excess > most ? joint : culprit;
        most = sn_max(most, excess);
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

/* A spike out and back loses its one frame; a step is spread over the frames beside it. */
static void mend(const mender *self, const sn_pop *pop)
{
    sn_capture *clip = self->clip;
    const int frame = self->first + pop->frame;
    const int joint = culprit_of(clip, pop->joint, frame, pop->length);
    if (self->mended_to[joint] >= frame - 1) {
        return;
    }
    const int wider = (int)sn_min(self->round + (pop->length == 1), WIDEST);
    const int from = (int)sn_max(frame - 1 - wider, self->first);
    const int to = sn_series_clamp(frame + pop->length - 1 + wider, clip->frame_count);
    self->mended_to[joint] = to;
    const double degrees = draw_across(clip, joint, from, to);
    if (degrees < 1e-3) {
        return;
    }
    sn_figure *change = sn_figure_group(self->changes, NULL);
    sn_figure_text(change, "joint", clip->joints[joint].name);
    sn_figure_number(change, "first", from + 1);
    sn_figure_number(change, "last", to - 1);
    sn_figure_number(change, "degrees", degrees);
}

/* Returns whether there was anything to mend. */
static bool mend_all(sn_context *cx, mender *self, const sn_performer *performer,
                     const sn_joint_paths *reference, double min_move)
{
    SN_SCRATCH(scratch, cx);
    const sn_joint_paths paths =
        sn_capture_paths(&scratch, self->clip, performer->space, self->first);
    self->mended_to = SN_NEW(&scratch, int, self->clip->joint_count);
    sn_pop_list pops = {0};
    if (sn_failed(cx) || !sn_pops_find(&scratch, self->clip, &paths, reference, min_move, &pops)) {
        return false;
    }
    bool found = false;
    for (int i = 0; i < pops.count; i++) {
        if (!pops.items[i].in_source) {
            mend(self, &pops.items[i]);
            found = true;
        }
    }
    return found;
}

bool sn_capture_despike(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                        const sn_readings *readings, double min_move, sn_figure *changes)
{
    SN_SCRATCH(scratch, cx);
    const bool has_points = readings && readings->point_count > 0;
    const sn_joint_paths reference =
        has_points ? sn_readings_paths(&scratch, readings, performer) : (sn_joint_paths){0};
    min_move = isnan(min_move) ? SN_VIDEO_POP_MOVE * has_points : min_move;
    mender self = {.clip = clip, .first = performer->skip, .changes = changes};
    while (self.round < ROUNDS && !sn_failed(cx) &&
           mend_all(cx, &self, performer, has_points ? &reference : NULL, min_move)) {
        self.round++;
    }
    return !sn_failed(cx);
}
