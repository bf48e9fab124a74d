/* The first guess: each frame is posed in closed form from the bridged points. */
#include "animate/take/doll.h"
#include "animate/take/filter.h"
#include "geometry/algebra.h"
#include "geometry/turns.h"

static const double BEARING_SMOOTHING = 0.15; /* seconds */
/* Degrees of bend between which a limb starts to show its twist. */
static const double STRAIGHT = 10;
static const double BENT = 30;
/* Degrees by which the nose lies under the ears, seen from between them. */
static const double NOSE_DIP = 8;
static const double NARROWEST_HEAD = 0.05; /* metres */

typedef struct guesser {
    const sn_doll *doll;
    const sn_cloud *cloud;
    int frame;
    double *values;
} guesser;

static sn_vec3 span_of(const guesser *self, int from, int to)
{
    return sn_sub3(self->cloud->bridged[to][self->frame], self->cloud->bridged[from][self->frame]);
}

static sn_vec3 seen_from(sn_quat space, sn_vec3 v)
{
    return sn_quat_apply(sn_quat_invert(space), v);
}

/* Sets what the bone's freedoms allow of a turn, and returns that. */
static sn_quat set_turn(const guesser *self, int bone, sn_quat turn)
{
    const sn_vec3 wanted = sn_quat_to_vector(turn);
    sn_vec3 allowed = {0};
    for (int i = SN_PLACE_VALUES; i < self->doll->value_count; i++) {
        const sn_freedom *freedom = &self->doll->freedoms[i];
        if (freedom->bone == bone) {
            self->values[i] =
                sn_clamp(sn_component3(wanted, freedom->axis), freedom->min, freedom->max);
            allowed = sn_add3(allowed, sn_scale3(sn_axis3(freedom->axis), self->values[i]));
        }
    }
    return sn_quat_from_vector(allowed);
}

/* `along` is the limb's direction in the T-pose, and `fold` where its lower half goes as it bends.
 * Returns the rotation of that half. */
static sn_quat guess_limb(const guesser *self, int bone, int key, sn_quat above, sn_vec3 along,
                          sn_vec3 fold)
{
    const sn_vec3 upper = seen_from(above, span_of(self, key, key + 1));
    const sn_vec3 lower = seen_from(above, span_of(self, key + 1, key + 2));
    const sn_quat swing = sn_quat_between(along, upper);
    const sn_vec3 folded = seen_from(swing, lower);
    const double bend = sn_angle_between3(upper, lower);
    const double twist = atan2(sn_dot3(sn_cross3(fold, folded), along), sn_dot3(fold, folded));
    const sn_quat twisting =
        sn_quat_from_vector(sn_scale3(along, twist * sn_smooth_step(STRAIGHT, BENT, bend)));
    const sn_quat turn = set_turn(self, bone, sn_quat_compose(swing, twisting));
    const sn_quat hinge = set_turn(self, bone + 1, sn_quat_about(sn_cross3(along, fold), bend));
    return sn_quat_compose(above, sn_quat_compose(turn, hinge));
}

static void guess_foot(const guesser *self, int side, sn_quat shin)
{
    const int toe = sn_key_sided(SN_KEY_BIG_TOE, side);
    const sn_marker *marker = &self->doll->markers[toe];
    if (marker->joint >= 0) {
        const sn_vec3 span = seen_from(shin, span_of(self, sn_key_sided(SN_KEY_ANKLE, side), toe));
        set_turn(self, sn_human_sided(SN_HUMAN_FOOT, side), sn_quat_between(marker->offset, span));
    }
}

/* Without ears and a nose, the head's mean pose is taken to be upright. */
static void guess_head(const guesser *self, sn_quat chest)
{
    const int right_ear = sn_key_mirrored(SN_KEY_EAR);
    const sn_vec3 left = span_of(self, right_ear, SN_KEY_EAR);
    const sn_vec3 ahead = sn_lerp3(span_of(self, right_ear, SN_KEY_NOSE),
                                   span_of(self, SN_KEY_EAR, SN_KEY_NOSE), 0.5);
    if (sn_cloud_has(self->cloud, SN_KEY_EAR) && sn_cloud_has(self->cloud, right_ear) &&
        sn_cloud_has(self->cloud, SN_KEY_NOSE) &&
        sn_min(sn_length3(left), sn_length3(ahead)) > NARROWEST_HEAD) {
        const sn_quat head = sn_quat_compose(sn_quat_from_axes(left, sn_cross3(ahead, left)),
                                             sn_quat_about(sn_axis3(1), -NOSE_DIP));
        set_turn(self, SN_HUMAN_HEAD, sn_quat_compose(sn_quat_invert(chest), head));
    }
}

static void guess_frame(const guesser *self, sn_quat bearing)
{
    const sn_doll *doll = self->doll;
    const sn_vec3 thighs = sn_lerp3(
        sn_doll_span(doll, doll->hips, doll->markers[SN_KEY_HIP].joint),
        sn_doll_span(doll, doll->hips, doll->markers[sn_key_mirrored(SN_KEY_HIP)].joint), 0.5);
    const sn_vec3 hips = sn_sub3(sn_cloud_middle(self->cloud, SN_KEY_HIP, self->frame),
                                 sn_quat_apply(bearing, thighs));
    for (int axis = 0; axis < SN_PLACE_VALUES; axis++) {
        self->values[axis] = sn_component3(hips, axis);
    }
    const sn_vec3 shoulders =
        seen_from(bearing, span_of(self, sn_key_mirrored(SN_KEY_SHOULDER), SN_KEY_SHOULDER));
    const sn_quat chest = sn_quat_compose(
        bearing, set_turn(self, SN_HUMAN_SPINE, sn_quat_from_axes(shoulders, sn_axis3(2))));
    guess_head(self, chest);
    for (int side = 0; side < 2; side++) {
        const sn_vec3 outward = {0, side == SN_BODY_LEFT ? 1 : -1, 0};
        guess_limb(self, sn_human_sided(SN_HUMAN_UPPER_ARM, side),
                   sn_key_sided(SN_KEY_SHOULDER, side), chest, outward, sn_axis3(0));
        const sn_quat shin = guess_limb(self, sn_human_sided(SN_HUMAN_UPPER_LEG, side),
                                        sn_key_sided(SN_KEY_HIP, side), bearing,
                                        (sn_vec3){0, 0, -1}, (sn_vec3){-1, 0, 0});
        guess_foot(self, side, shin);
    }
}

/* Upright along the trunk, and facing as the hips do, with a little of the shoulders. */
static bool find_bearings(sn_context *cx, const sn_take *take, const sn_cloud *cloud,
                          sn_quat *bearings)
{
    static const double SHOULDERS_SHARE = 0.2;
    SN_SCRATCH(scratch, cx);
    const int count = take->frame_count;
    sn_vec3 *lefts = SN_NEW(&scratch, sn_vec3, count);
    sn_vec3 *ups = SN_NEW(&scratch, sn_vec3, count);
    if (!lefts || !ups) {
        return false;
    }
    for (int frame = 0; frame < count; frame++) {
        const sn_vec3 hips = sn_cloud_middle(cloud, SN_KEY_HIP, frame);
        const sn_vec3 shoulders = sn_cloud_middle(cloud, SN_KEY_SHOULDER, frame);
        lefts[frame] =
            sn_lerp3(sn_sub3(cloud->bridged[SN_KEY_HIP][frame], hips),
                     sn_sub3(cloud->bridged[SN_KEY_SHOULDER][frame], shoulders), SHOULDERS_SHARE);
        ups[frame] = sn_sub3(shoulders, hips);
    }
    if (!sn_smooth_path(cx, lefts, count, take->rate, BEARING_SMOOTHING) ||
        !sn_smooth_path(cx, ups, count, take->rate, BEARING_SMOOTHING)) {
        return false;
    }
    for (int frame = 0; frame < count; frame++) {
        bearings[frame] = sn_quat_from_axes(lefts[frame], ups[frame]);
    }
    return true;
}

bool sn_guess_poses(sn_context *cx, const sn_take *take, const sn_cloud *cloud, sn_doll *doll,
                    sn_poses *poses)
{
    poses->values = SN_NEW(cx, double, take->frame_count * doll->value_count);
    poses->bearings = SN_NEW(cx, sn_quat, take->frame_count);
    if (sn_failed(cx) || !find_bearings(cx, take, cloud, poses->bearings) ||
        !sn_place_limb_markers(cx, cloud, doll)) {
        return false;
    }
    for (int frame = 0; frame < take->frame_count; frame++) {
        const guesser self = {doll, cloud, frame, sn_poses_frame(doll, poses, frame)};
        guess_frame(&self, poses->bearings[frame]);
    }
    return sn_learn_markers(cx, cloud, poses, doll);
}
