/* From the doll's poses to the channels of its skeleton. */
#include <string.h>

#include "animate/take/doll.h"
#include "base/error.h"
#include "geometry/algebra.h"
#include "geometry/turns.h"
#include "measure/capture/series.h"

static const double STANDING_SHARE = 0.15;
/* Shares of a leg's length: a foot to its ball, and the lift by which it hangs free. */
static const double FOOT_LENGTH = 0.16;
static const double FREE_LIFT = 0.15;
static const double PITCH_SOFTNESS = 0.05; /* radians */

typedef struct writer {
    const sn_doll *doll;
    sn_capture *clip;
    sn_quat to_file;
    int carrier; /* the joint whose position channels move the hips */
    sn_vec3
        shift; /* of the hips in their own space, so that the skeleton's thighs are the doll's */
    double leg;
    double ankle_level;
} writer;

static double soft_min(double a, double b)
{
    return (a + b - hypot(a - b, PITCH_SOFTNESS)) / 2;
}

/* A foot without keypoints follows its shin in the air. Near the floor it lies level, and pitches
 * down only as far as keeps its toes out of it. */
static sn_quat unseen_foot(const writer *self, sn_quat shin, double ankle_height)
{
    const double lift = sn_max(ankle_height - self->ankle_level, 0) / self->leg;
    const sn_vec3 left = sn_at_height(sn_horizontal(sn_quat_apply(shin, sn_axis3(1))), 0);
    const sn_quat level = sn_quat_from_axes(left, sn_axis3(2));
    const sn_vec3 ahead = sn_quat_apply(sn_quat_compose(sn_quat_invert(level), shin), sn_axis3(0));
    const double pitch = soft_min(atan2(-ahead.z, ahead.x), lift / FOOT_LENGTH);
    const sn_quat standing = sn_quat_compose(level, sn_quat_from_vector((sn_vec3){0, pitch, 0}));
    const double upright = sn_smooth_step(0, 0.5, sn_quat_apply(shin, sn_axis3(2)).z);
    return sn_quat_slerp(shin, standing,
                         upright * (1 - sn_smooth_step(FREE_LIFT, 2 * FREE_LIFT, lift)));
}

static bool is_foot(const sn_doll *doll, int joint)
{
    return joint == sn_doll_joint_of(doll, SN_HUMAN_FOOT, 0) ||
           joint == sn_doll_joint_of(doll, SN_HUMAN_FOOT, 1);
}

static void write_rotations(const writer *self, const sn_stance *stance, int frame)
{
    const sn_doll *doll = self->doll;
    for (int i = doll->hips + 1; i < doll->end; i++) {
        const sn_doll_joint *joint = &doll->joints[i];
        const bool is_unseen_foot = joint->bone < 0 && is_foot(doll, i);
        if (joint->bone < 0 && !is_unseen_foot && frame > 0) {
            continue;
        }
        const sn_quat own = is_unseen_foot
                                ? unseen_foot(self, stance->rotations[i], stance->points[i].z)
                                : stance->rotations[i];
        const sn_quat above =
            sn_quat_compose(stance->rotations[joint->parent], doll->joints[joint->parent].neutral);
        sn_capture_set_rotation(
            self->clip, frame, i,
            sn_quat_compose(sn_quat_invert(above), sn_quat_compose(own, joint->neutral)));
    }
}

/* These two work in the file's unit and axes. */
static sn_quat rotation_above(const sn_capture *clip, int frame, int joint)
{
    return sn_capture_world_rotation(clip, (sn_capture_space){1, SN_UP_Z}, frame,
                                     clip->joints[joint].parent);
}

static sn_vec3 place_in_file(const sn_capture *clip, int frame, int joint)
{
    sn_vec3 place = {0};
    for (; joint >= 0; joint = clip->joints[joint].parent) {
        place = sn_add3(sn_capture_position(clip, frame, joint),
                        sn_quat_apply(sn_capture_rotation(clip, frame, joint), place));
    }
    return place;
}

static void write_hips(const writer *self, const sn_stance *stance, int frame)
{
    const sn_doll *doll = self->doll;
    sn_capture *clip = self->clip;
    const sn_quat hips = stance->rotations[doll->hips];
    const sn_quat wanted =
        sn_quat_compose(self->to_file, sn_quat_compose(hips, doll->joints[doll->hips].neutral));
    sn_capture_set_rotation(
        clip, frame, doll->hips,
        sn_quat_compose(sn_quat_invert(rotation_above(clip, frame, doll->hips)), wanted));

    const sn_vec3 in_take = sn_add3(stance->points[doll->hips], sn_quat_apply(hips, self->shift));
    const sn_vec3 place = sn_scale3(sn_quat_apply(self->to_file, in_take), 1 / doll->unit);
    const sn_vec3 move = sn_quat_apply(sn_quat_invert(rotation_above(clip, frame, self->carrier)),
                                       sn_sub3(place, place_in_file(clip, frame, doll->hips)));
    sn_capture_set_position(clip, frame, self->carrier,
                            sn_add3(sn_capture_position(clip, frame, self->carrier), move));
}

static int find_carrier(const sn_doll *doll)
{
    int joint = doll->hips;
    for (; joint >= 0; joint = doll->skeleton->joints[joint].parent) {
        const int *columns = doll->skeleton->joints[joint].position_columns;
        if (columns[0] >= 0 && columns[1] >= 0 && columns[2] >= 0) {
            break;
        }
    }
    return joint;
}

static sn_vec3 find_shift(const sn_doll *doll)
{
    sn_vec3 shift = {0};
    for (int side = 0; side < 2; side++) {
        for (int i = sn_doll_joint_of(doll, SN_HUMAN_UPPER_LEG, side); i > doll->hips;
             i = doll->joints[i].parent) {
            shift = sn_add3(
                shift, sn_scale3(sn_sub3(doll->joints[i].offset, doll->joints[i].own_offset), 0.5));
        }
    }
    return shift;
}

static double find_ankle_level(const sn_doll *doll, const sn_poses *poses, int frame_count,
                               sn_stance *stance, double *heights)
{
    for (int frame = 0; frame < frame_count; frame++) {
        sn_stance_take(stance, doll, poses, frame);
        heights[frame] = sn_min(stance->points[sn_doll_joint_of(doll, SN_HUMAN_FOOT, 0)].z,
                                stance->points[sn_doll_joint_of(doll, SN_HUMAN_FOOT, 1)].z);
    }
    return sn_series_quantile(heights, frame_count, STANDING_SHARE);
}

sn_capture *sn_doll_clip(sn_context *cx, const sn_doll *doll, const sn_take *take,
                         const sn_poses *poses, sn_quat turn)
{
    SN_SCRATCH(scratch, cx);
    sn_capture clip = *doll->skeleton;
    const size_t row_bytes = (size_t)clip.column_count * sizeof(double);
    clip.frame_count = take->frame_count;
    clip.frame_time = 1 / take->rate;
    clip.values = sn_alloc(cx, (size_t)clip.frame_count, row_bytes);
    double *heights = SN_NEW(&scratch, double, take->frame_count);
    sn_stance stance;
    if (!clip.values || !heights || !sn_stance_make(&scratch, doll, &stance)) {
        return NULL;
    }
    const sn_build build = sn_doll_build(doll);
    const writer self = {
        .doll = doll,
        .clip = &clip,
        .to_file = sn_quat_compose(sn_quat_invert(sn_up_rotation(doll->space.up)), turn),
        .carrier = find_carrier(doll),
        .shift = find_shift(doll),
        .leg = build.thigh + build.shin,
        .ankle_level = find_ankle_level(doll, poses, take->frame_count, &stance, heights),
    };
    if (self.carrier < 0) {
        sn_fail(cx, clip.file, NULL,
                "the skeleton cannot travel; give its root three position channels");
        return NULL;
    }
    /* Each frame starts as the one before, so that its angles are chosen near to those. */
    for (int frame = 0; frame < clip.frame_count; frame++) {
        memcpy(sn_capture_row(&clip, frame),
               frame > 0 ? sn_capture_row(&clip, frame - 1) : doll->skeleton->values, row_bytes);
        sn_stance_take(&stance, doll, poses, frame);
        write_hips(&self, &stance, frame);
        write_rotations(&self, &stance, frame);
    }
    return SN_COPY(cx, sn_capture, &clip, 1);
}
