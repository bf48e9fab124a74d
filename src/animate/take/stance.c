/* The doll's freedoms, and posing it. */
#include <string.h>

#include "animate/take/doll.h"
#include "base/text.h"
#include "base/word_table.h"
#include "geometry/turns.h"

static const double HIPS_ACCELERATION = 3; /* metres a second squared */

/* The bone that carries each keypoint. The spine stands for its last joint. */
static const int CARRIERS[SN_KEY_EYE + SN_KEY_SIDE_COUNT] = {
    [SN_KEY_NOSE] = SN_HUMAN_HEAD,          [SN_KEY_CROWN] = SN_HUMAN_HEAD,
    [SN_KEY_NECK] = SN_HUMAN_SPINE,         [SN_KEY_PELVIS] = SN_HUMAN_HIPS,
    [SN_KEY_EYE] = SN_HUMAN_HEAD,           [SN_KEY_EAR] = SN_HUMAN_HEAD,
    [SN_KEY_SHOULDER] = SN_HUMAN_UPPER_ARM, [SN_KEY_ELBOW] = SN_HUMAN_LOWER_ARM,
    [SN_KEY_WRIST] = SN_HUMAN_HAND,         [SN_KEY_INDEX] = SN_HUMAN_HAND,
    [SN_KEY_PINKY] = SN_HUMAN_HAND,         [SN_KEY_HIP] = SN_HUMAN_UPPER_LEG,
    [SN_KEY_KNEE] = SN_HUMAN_LOWER_LEG,     [SN_KEY_ANKLE] = SN_HUMAN_FOOT,
    [SN_KEY_HEEL] = SN_HUMAN_FOOT,          [SN_KEY_BIG_TOE] = SN_HUMAN_FOOT,
    [SN_KEY_SMALL_TOE] = SN_HUMAN_FOOT,
};

static bool is_on_joint(int left_key)
{
    return (left_key >= SN_KEY_SHOULDER && left_key <= SN_KEY_WRIST) ||
           (left_key >= SN_KEY_HIP && left_key <= SN_KEY_ANKLE);
}

/* Hands, feet and the head turn only if they carry a keypoint that shows it. */
static void place_markers(sn_doll *doll, const sn_cloud *cloud, bool shown[SN_HUMAN_BONE_COUNT])
{
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        const int side = key >= SN_COUNT(CARRIERS);
        const int left_key = side ? sn_key_mirrored(key) : key;
        const int carrier = CARRIERS[left_key];
        const int bone = carrier < SN_HUMAN_EYE ? carrier : sn_human_sided(carrier, side);
        const int joint = bone == SN_HUMAN_SPINE ? doll->chest : doll->humanoid.joints[bone];
        const bool used = joint >= doll->hips && joint < doll->end &&
                          (is_on_joint(left_key) || sn_cloud_has(cloud, key));
        doll->markers[key] =
            (sn_marker){.joint = used ? joint : -1, .is_learned = used && carrier < SN_HUMAN_EYE};
        shown[bone] = shown[bone] || (used && !is_on_joint(left_key) && left_key != SN_KEY_HEEL);
    }
    shown[SN_HUMAN_NECK] = shown[SN_HUMAN_HEAD];
}

static bool can_turn(const sn_doll *doll, int joint)
{
    return doll->skeleton->joints[joint].rotation_columns[0] >= 0 && doll->joints[joint].bone < 0;
}

/* Shares a bone's turn among the joints after `from`, up to `to`, that do not carry the legs. */
static bool share_turn(sn_doll *doll, int bone, int from, int to)
{
    const int thigh = sn_doll_joint_of(doll, SN_HUMAN_UPPER_LEG, SN_BODY_LEFT);
    int count = 0;
    for (int joint = to; joint > from; joint = doll->joints[joint].parent) {
        if (can_turn(doll, joint) &&
            (bone != SN_HUMAN_SPINE || !sn_capture_descends_from(doll->skeleton, thigh, joint))) {
            doll->joints[joint].bone = bone;
            count++;
        }
    }
    for (int joint = to; joint > from; joint = doll->joints[joint].parent) {
        if (doll->joints[joint].bone == bone) {
            doll->joints[joint].share = 1.0 / count;
        }
    }
    return count > 0;
}

static bool attach(sn_doll *doll, int bone)
{
    const int joint = bone == SN_HUMAN_HIPS ? doll->hips : doll->humanoid.joints[bone];
    if (bone == SN_HUMAN_SPINE) {
        return share_turn(doll, bone, doll->hips, doll->chest);
    }
    if (bone == SN_HUMAN_NECK) {
        return share_turn(doll, bone, doll->chest,
                          doll->joints[doll->humanoid.joints[SN_HUMAN_HEAD]].parent);
    }
    return joint >= doll->hips && joint < doll->end && share_turn(doll, bone, joint - 1, joint);
}

/* A mirror image turns the other way about x and z. */
static sn_freedom freedom_of(sn_word_row row, int bone, int side)
{
    const int axis = row.items[1][0] - 'x';
    const double sign = side == SN_BODY_RIGHT && axis != 1 ? -1 : 1;
    const double ends[] = {sign * sn_radians(sn_word_number(row, 2)),
                           sign * sn_radians(sn_word_number(row, 3))};
    return (sn_freedom){
        .bone = bone,
        .axis = axis,
        .min = sn_min(ends[0], ends[1]),
        .max = sn_max(ends[0], ends[1]),
        .usual = sign * sn_radians(sn_word_number(row, 4)),
        .spread = sn_radians(sn_word_number(row, 5)),
        .acceleration = sn_radians(sn_word_number(row, 6)),
    };
}

static bool needs_showing(int left_bone)
{
    return left_bone == SN_HUMAN_NECK || left_bone == SN_HUMAN_HEAD || left_bone == SN_HUMAN_HAND ||
           left_bone == SN_HUMAN_FOOT;
}

bool sn_doll_articulate(sn_context *cx, sn_doll *doll, const sn_cloud *cloud)
{
    SN_SCRATCH(scratch, cx);
    const sn_word_table table = sn_word_table_load(&scratch, "take/ranges.txt");
    bool shown[SN_HUMAN_BONE_COUNT] = {false};
    bool attached[SN_HUMAN_BONE_COUNT] = {false};
    place_markers(doll, cloud, shown);
    for (int axis = 0; axis < SN_PLACE_VALUES; axis++) {
        doll->freedoms[doll->value_count++] =
            (sn_freedom){-1, axis, -INFINITY, INFINITY, 0, INFINITY, HIPS_ACCELERATION};
    }
    for (int i = 0; i < 2 * table.count && doll->value_count < SN_MOST_POSE_VALUES; i++) {
        const sn_word_row row = table.items[i % table.count];
        const int side = i / table.count;
        const int middle = sn_human_find(row.items[0]);
        const int left =
            middle >= 0 ? middle : sn_human_find(sn_phrase_of("left%s", row.items[0]).text);
        const int bone = middle >= 0 ? middle : sn_human_sided(left, side);
        if ((middle >= 0 && side == SN_BODY_RIGHT) || (needs_showing(left) && !shown[bone])) {
            continue;
        }
        attached[bone] = attached[bone] || attach(doll, bone);
        if (attached[bone]) {
            doll->freedoms[doll->value_count++] = freedom_of(row, bone, side);
        }
    }
    if (!attached[SN_HUMAN_HIPS]) {
        sn_fail(cx, doll->skeleton->file, NULL,
                "the hips cannot turn; give \"%s\" rotation channels",
                doll->skeleton->joints[doll->hips].name);
    }
    return !sn_failed(cx);
}

bool sn_stance_make(sn_context *cx, const sn_doll *doll, sn_stance *stance)
{
    *stance = (sn_stance){.points = SN_NEW(cx, sn_vec3, doll->end),
                          .rotations = SN_NEW(cx, sn_quat, doll->end)};
    return stance->points && stance->rotations;
}

void sn_stance_take(sn_stance *stance, const sn_doll *doll, const sn_poses *poses, int frame)
{
    const double *values = sn_poses_frame(doll, poses, frame);
    memset(stance->turns, 0, sizeof stance->turns);
    for (int i = SN_PLACE_VALUES; i < doll->value_count; i++) {
        sn_vec3 *turn = &stance->turns[doll->freedoms[i].bone];
        *turn = sn_add3(*turn, sn_scale3(sn_axis3(doll->freedoms[i].axis), values[i]));
    }
    for (int i = doll->hips; i < doll->end; i++) {
        const sn_doll_joint *joint = &doll->joints[i];
        const bool is_hips = i == doll->hips;
        const sn_quat above = is_hips ? poses->bearings[frame] : stance->rotations[joint->parent];
        stance->points[i] =
            is_hips ? (sn_vec3){values[0], values[1], values[2]}
                    : sn_add3(stance->points[joint->parent], sn_quat_apply(above, joint->offset));
        stance->rotations[i] =
            joint->bone < 0
                ? above
                : sn_quat_compose(above, sn_quat_from_vector(
                                             sn_scale3(stance->turns[joint->bone], joint->share)));
    }
}

sn_vec3 sn_stance_marker(const sn_stance *stance, const sn_marker *marker)
{
    return sn_add3(stance->points[marker->joint],
                   sn_quat_apply(stance->rotations[marker->joint], marker->offset));
}
