/* Noses, heels and toes are no joints, and each detector puts them elsewhere. Their places on the
 * body are measured from the take. */
#include "animate/take/doll.h"
#include "measure/capture/series.h"

/* The frames in which a foot is lowest are those in which it is flat. */
static const double FLAT_SHARE = 0.3;
/* Metres. A marker this near to a joint of a given skeleton, and as far out, is that joint. */
static const double SAME_PLACE = 0.03;
static const double SAME_HEAD = 0.1;
static const double SAME_REACH = 0.008;
static const double SAME_TOE = 0.9; /* of its distance from the ankle */
/* Degrees from the middle of the hand to the index and the pinky knuckle. */
static const double KNUCKLE_ANGLE = 17;

typedef struct samples {
    int count;
    double *axes[3];
} samples;

static bool make_samples(sn_context *cx, int capacity, samples *made)
{
    *made = (samples){
        0,
        {SN_NEW(cx, double, capacity), SN_NEW(cx, double, capacity), SN_NEW(cx, double, capacity)}};
    return made->axes[0] && made->axes[1] && made->axes[2];
}

static void add_sample(samples *self, sn_vec3 point)
{
    if (!isnan(point.x)) {
        self->axes[0][self->count] = point.x;
        self->axes[1][self->count] = point.y;
        self->axes[2][self->count++] = point.z;
    }
}

/* Empties the samples. */
static sn_vec3 take_median(samples *self)
{
    const int count = self->count;
    self->count = 0;
    return (sn_vec3){sn_series_quantile(self->axes[0], count, 0.5),
                     sn_series_quantile(self->axes[1], count, 0.5),
                     sn_series_quantile(self->axes[2], count, 0.5)};
}

/* Keypoints that were drawn from a given skeleton lie exactly on its joints. Of the marker's joint
 * and those below, this finds the nearest that is as far from `pivot` as the marker is, and returns
 * its offset; else the marker's own. */
static sn_vec3 joint_under(const sn_doll *doll, const sn_marker *marker, int pivot, double within)
{
    const sn_vec3 lever = sn_doll_span(doll, pivot, marker->joint);
    const double reach = sn_length3(sn_add3(lever, marker->offset));
    sn_vec3 found = marker->offset;
    for (int i = marker->joint; i < doll->end && !doll->is_standard &&
                                sn_capture_descends_from(doll->skeleton, i, marker->joint);
         i++) {
        const sn_vec3 place = sn_doll_span(doll, marker->joint, i);
        const bool as_far =
            i == pivot || fabs(sn_length3(sn_add3(lever, place)) - reach) < SAME_REACH;
        if (as_far && sn_distance3(place, marker->offset) < within) {
            within = sn_distance3(place, marker->offset);
            found = place;
        }
    }
    return found;
}

/* A toe that is a joint turns the foot's other markers with it. */
static void snap_foot(sn_doll *doll, int side)
{
    sn_marker *toe = &doll->markers[sn_key_sided(SN_KEY_BIG_TOE, side)];
    if (toe->joint < 0) {
        return;
    }
    const sn_vec3 place = joint_under(doll, toe, toe->joint, SAME_TOE * sn_length3(toe->offset));
    const sn_quat turn = sn_quat_between(toe->offset, place);
    for (int key = SN_KEY_HEEL; key <= SN_KEY_SMALL_TOE; key++) {
        sn_marker *marker = &doll->markers[sn_key_sided(key, side)];
        marker->offset = marker == toe ? place : sn_quat_apply(turn, marker->offset);
    }
}

/* A head with one keypoint shows nothing of how the neck is held, so it may lie farther off. */
static sn_vec3 snap_learned(const sn_doll *doll, const sn_marker *marker)
{
    const int neck = doll->humanoid.joints[SN_HUMAN_NECK];
    int companions = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        companions += doll->markers[key].joint == marker->joint;
    }
    if (companions == 1 && neck >= 0 && marker->joint == doll->humanoid.joints[SN_HUMAN_HEAD]) {
        return joint_under(doll, marker, neck, SAME_HEAD);
    }
    return joint_under(doll, marker, marker->joint, SAME_PLACE);
}

/* The way that a foot points, level. */
static sn_quat foot_heading(const sn_cloud *cloud, int side, int frame)
{
    const int heel = sn_key_sided(SN_KEY_HEEL, side);
    const sn_vec3 back = cloud->bridged[sn_cloud_has(cloud, heel) ? heel : heel - 1][frame];
    sn_vec3 ahead = {0};
    for (int toe = heel + 1; toe <= heel + 2; toe++) {
        ahead = sn_cloud_has(cloud, toe) ? sn_add3(ahead, sn_sub3(cloud->bridged[toe][frame], back))
                                         : ahead;
    }
    return sn_quat_yaw(sn_angle_of(sn_horizontal(ahead)));
}

static double foot_height(const sn_cloud *cloud, int side, int frame)
{
    double sum = 0;
    for (int key = sn_key_sided(SN_KEY_ANKLE, side); key <= sn_key_sided(SN_KEY_SMALL_TOE, side);
         key++) {
        sum += sn_cloud_has(cloud, key) ? cloud->bridged[key][frame].z : 0;
    }
    return sum;
}

static void place_foot(const sn_cloud *cloud, sn_doll *doll, int side, samples *spare)
{
    const int ankle = sn_key_sided(SN_KEY_ANKLE, side);
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        spare->axes[0][frame] = foot_height(cloud, side, frame);
    }
    const double flat = sn_series_quantile(spare->axes[0], cloud->frame_count, FLAT_SHARE);
    const bool has_toes =
        doll->markers[ankle + 2].joint >= 0 || doll->markers[ankle + 3].joint >= 0;
    for (int key = ankle + 1; key <= sn_key_sided(SN_KEY_SMALL_TOE, side); key++) {
        sn_marker *marker = &doll->markers[key];
        marker->joint = has_toes ? marker->joint : -1;
        for (int frame = 0; marker->joint >= 0 && frame < cloud->frame_count; frame++) {
            if (foot_height(cloud, side, frame) <= flat) {
                const sn_vec3 span =
                    sn_sub3(cloud->bridged[key][frame], cloud->bridged[ankle][frame]);
                add_sample(spare,
                           sn_quat_apply(sn_quat_invert(foot_heading(cloud, side, frame)), span));
            }
        }
        if (marker->joint >= 0) {
            marker->offset = take_median(spare);
        }
    }
    snap_foot(doll, side);
}

/* In the T-pose the palm is down, with the index in front. */
static void place_hand(const sn_cloud *cloud, sn_doll *doll, int side, double *spare)
{
    const int wrist = sn_key_sided(SN_KEY_WRIST, side);
    for (int key = wrist + 1; key <= wrist + 2; key++) {
        for (int frame = 0; frame < cloud->frame_count; frame++) {
            spare[frame] = sn_distance3(cloud->bridged[key][frame], cloud->bridged[wrist][frame]);
        }
        const double angle = sn_radians(key == wrist + 1 ? KNUCKLE_ANGLE : -KNUCKLE_ANGLE);
        const sn_vec3 direction = {sin(angle), side == SN_BODY_LEFT ? cos(angle) : -cos(angle), 0};
        doll->markers[key].offset =
            sn_scale3(direction, sn_series_quantile(spare, cloud->frame_count, 0.5));
    }
}

bool sn_place_limb_markers(sn_context *cx, const sn_cloud *cloud, sn_doll *doll)
{
    SN_SCRATCH(scratch, cx);
    samples spare;
    if (!make_samples(&scratch, cloud->frame_count, &spare)) {
        return false;
    }
    for (int side = 0; side < 2; side++) {
        place_foot(cloud, doll, side, &spare);
        place_hand(cloud, doll, side, spare.axes[0]);
    }
    return true;
}

bool sn_learn_markers(sn_context *cx, const sn_cloud *cloud, const sn_poses *poses, sn_doll *doll)
{
    SN_SCRATCH(scratch, cx);
    samples places[SN_KEY_COUNT];
    sn_stance stance;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        make_samples(&scratch, doll->markers[key].is_learned ? cloud->frame_count : 0,
                     &places[key]);
    }
    if (sn_failed(cx) || !sn_stance_make(&scratch, doll, &stance)) {
        return false;
    }
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        sn_stance_take(&stance, doll, poses, frame);
        for (int key = 0; key < SN_KEY_COUNT; key++) {
            const int joint = doll->markers[key].joint;
            if (doll->markers[key].is_learned) {
                const sn_vec3 span = sn_sub3(cloud->read[key][frame], stance.points[joint]);
                add_sample(&places[key],
                           sn_quat_apply(sn_quat_invert(stance.rotations[joint]), span));
            }
        }
    }
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        if (doll->markers[key].is_learned) {
            doll->markers[key].offset = take_median(&places[key]);
            doll->markers[key].offset = snap_learned(doll, &doll->markers[key]);
        }
    }
    return true;
}
