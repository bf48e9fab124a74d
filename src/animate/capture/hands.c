/* Fixed hand poses. Skeletons share no finger axes, so the curl is worked out in the world, from
 * where the knuckles are in the clip's first frame. */
#include <string.h>

#include "base/builtin.h"
#include "base/memory.h"
#include "base/number.h"
#include "geometry/turns.h"
#include "sinew/capture_bake.h"

bool sn_hand_pose_find(sn_context *cx, const char *name, sn_hand_pose *pose)
{
    SN_SCRATCH(scratch, cx);
    char *text = sn_copy_text(&scratch, (const char *)sn_builtin_bytes("capture/hands.txt").data);
    sn_phrase known = {{0}};
    for (char *line; (line = strsep(&text, "\n"));) {
        const char *row = strsep(&line, " ");
        if (*row == '#' || !line) {
            continue;
        }
        if (!sn_same_word(row, name)) {
            known = sn_phrase_of("%s%s, ", known.text, row);
            continue;
        }
        const char *at = line;
        for (int i = 0; i < SN_FINGER_COUNT * SN_FINGER_BONES; i++) {
            at = sn_skip_spaces(at);
            sn_scan_number(&at, &pose->curls[i / SN_FINGER_BONES][i % SN_FINGER_BONES]);
        }
        return true;
    }
    return sn_fail(cx, NULL, "--hands", "there is no pose \"%s\"; give %sor a .bvh file", name,
                   known.text);
}

static bool is_under_a_hand(const sn_performer *performer, int joint)
{
    const int parent = performer->capture->joints[joint].parent;
    for (int side = 0; side < 2; side++) {
        const int hand = performer->humanoid.joints[sn_human_sided(SN_HUMAN_HAND, side)];
        if (hand >= 0 && sn_capture_descends_from(performer->capture, parent, hand)) {
            return !performer->capture->joints[joint].is_end;
        }
    }
    return false;
}

/* Gives a joint in every later frame the angles that it has in the first after the lead-in. */
static void hold(sn_capture *clip, int joint, int first)
{
    for (int i = 0; i < 3; i++) {
        const int column = clip->joints[joint].rotation_columns[i];
        for (int frame = first + 1; column >= 0 && frame < clip->frame_count; frame++) {
            sn_capture_row(clip, frame)[column] = sn_capture_row(clip, first)[column];
        }
    }
}

typedef struct hand {
    sn_capture *clip;
    const sn_performer *performer;
    int side;
    sn_vec3 *points;
    sn_quat *rotations;
    sn_vec3 along, thumbward, palm; /* of unit length; the palm faces along the last */
} hand;

static int finger_joint(const hand *self, int finger, int bone)
{
    return self->performer->humanoid.joints[sn_human_finger(self->side, finger, bone)];
}

static void repose(const hand *self)
{
    sn_capture_pose(self->clip, self->performer->space, self->performer->skip, self->points,
                    self->rotations);
}

/* From a joint to its first child; zero if it has none. */
static sn_vec3 bone_of(const hand *self, int joint)
{
    const bool has_child =
        joint + 1 < self->clip->joint_count && self->clip->joints[joint + 1].parent == joint;
    return has_child ? sn_sub3(self->points[joint + 1], self->points[joint]) : (sn_vec3){0};
}

static sn_vec3 square_to(sn_vec3 v, sn_vec3 unit)
{
    return sn_normalize3(sn_reject3(v, unit));
}

/* Across the knuckles, or with one finger toward the thumb. False if the hand has neither. */
static bool find_palm(hand *self)
{
    const int wrist = self->performer->humanoid.joints[sn_human_sided(SN_HUMAN_HAND, self->side)];
    const int thumb = finger_joint(self, 0, 0);
    int first = -1;
    int last = -1;
    for (int finger = 1; finger < SN_FINGER_COUNT; finger++) {
        last = finger_joint(self, finger, 0) >= 0 ? finger_joint(self, finger, 0) : last;
        first = first < 0 ? last : first;
    }
    if (wrist < 0 || first < 0 || (first == last && thumb < 0)) {
        return false;
    }
    const sn_vec3 *points = self->points;
    self->along = sn_normalize3(sn_sub3(sn_lerp3(points[first], points[last], 0.5), points[wrist]));
    const sn_vec3 across =
        first != last ? sn_sub3(points[first], points[last])
                      : sn_sub3(sn_add3(points[thumb], bone_of(self, thumb)), points[wrist]);
    self->thumbward = square_to(across, self->along);
    self->palm =
        sn_scale3(sn_cross3(self->along, self->thumbward), self->side == SN_BODY_LEFT ? 1 : -1);
    return sn_length3(self->palm) > 0.5;
}

/* The thumb starts out to the side, and curls across the palm as well as toward it. */
static void curl_finger(const hand *self, int finger, const double *curls)
{
    const sn_vec3 straight =
        finger > 0 ? self->along
                   : sn_normalize3(sn_add3(sn_add3(self->along, sn_scale3(self->thumbward, 0.8)),
                                           sn_scale3(self->palm, 0.3)));
    const sn_vec3 toward =
        finger > 0 ? self->palm : sn_sub3(sn_scale3(self->palm, 0.7), self->thumbward);
    const sn_vec3 axis = sn_normalize3(sn_cross3(straight, toward));
    double curl = 0;
    for (int bone = 0; bone < SN_FINGER_BONES && finger_joint(self, finger, bone) >= 0; bone++) {
        const int joint = finger_joint(self, finger, bone);
        curl += curls[bone];
        const sn_vec3 wanted = sn_quat_apply(sn_quat_about(axis, curl), straight);
        const sn_quat world =
            sn_quat_compose(sn_quat_between(bone_of(self, joint), wanted), self->rotations[joint]);
        const sn_quat parent = self->rotations[self->clip->joints[joint].parent];
        sn_capture_set_rotation(self->clip, self->performer->skip, joint,
                                sn_quat_compose(sn_quat_invert(parent), world));
        repose(self);
    }
}

bool sn_capture_pose_hands(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                           const sn_hand_pose *pose)
{
    SN_SCRATCH(scratch, cx);
    hand self = {.clip = clip,
                 .performer = performer,
                 .points = SN_NEW(&scratch, sn_vec3, clip->joint_count),
                 .rotations = SN_NEW(&scratch, sn_quat, clip->joint_count)};
    bool posed = false;
    for (self.side = 0; self.side < 2 && !sn_failed(cx); self.side++) {
        repose(&self);
        const bool has_palm = find_palm(&self);
        for (int finger = 0; has_palm && finger < SN_FINGER_COUNT; finger++) {
            curl_finger(&self, finger, pose->curls[finger]);
        }
        posed = posed || has_palm;
    }
    for (int joint = 0; posed && joint < clip->joint_count; joint++) {
        if (is_under_a_hand(performer, joint)) {
            hold(clip, joint, performer->skip);
        }
    }
    return posed || sn_fail(cx, clip->file, NULL,
                            "the skeleton has no fingers to pose; drop --hands, or name them with "
                            "--joint leftIndexProximal=JOINT and so on");
}

bool sn_capture_copy_hands(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                           const sn_capture *model)
{
    bool copied = false;
    for (int joint = 0; joint < clip->joint_count; joint++) {
        const int namesake = SN_FIND(model->joints, model->joint_count, clip->joints[joint].name);
        if (namesake >= 0 && is_under_a_hand(performer, joint)) {
            const int frame = model->frame_count > 0 ? model->frame_count - 1 : SN_REST_FRAME;
            sn_capture_set_rotation(clip, performer->skip, joint,
                                    sn_capture_rotation(model, frame, namesake));
            hold(clip, joint, performer->skip);
            copied = true;
        }
    }
    return copied ||
           sn_fail(
               cx, model->file, NULL,
               "no joint is named like one under the hands of %s; pose the hands on that skeleton",
               clip->file);
}
