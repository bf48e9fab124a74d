#include "measure/posture.h"

#include "measure/intent_spans.h"
#include "rig/face_region.h"
#include "rig/joints.h"

static const double LIMIT_SLACK = 2;     /* degrees */
static const double LONGEST_COVER = 0.4; /* seconds */

typedef struct hand {
    int bone, to_chin; /* or -1; the second is a control */
    sn_intent_spans touches;
    bool covers;
    double since;
} hand;

struct sn_posture {
    const sn_rig *rig;
    sn_int_list joints; /* bones with limits */
    int strained_frames;
    sn_worst strain;
    sn_face_region face;
    hand hands[2];
    sn_worst cover;
};

/* An attached bone takes its angle from its target. */
static bool is_attached(const sn_constraints *constraints, int bone)
{
    for (int i = 0; i < constraints->link_count; i++) {
        if (constraints->links[i].bone == bone && constraints->links[i].kind == SN_LINK_ATTACH) {
            return true;
        }
    }
    return false;
}

sn_posture *sn_posture_create(sn_context *cx, const sn_actor *actor)
{
    const sn_rig *rig = actor->rig;
    sn_posture *posture = SN_NEW(cx, sn_posture, 1);
    if (!posture) {
        return NULL;
    }
    posture->rig = rig;
    posture->face = sn_face_region_of(rig);
    for (int i = 0; rig->anatomy && i < rig->bone_count; i++) {
        const sn_bone *bone = &rig->bones[i];
        if (isfinite(bone->min) && isfinite(bone->max) && bone->parent >= 0 &&
            bone->inherit_rotation && !is_attached(&actor->constraints, i)) {
            (void)SN_PUSH(cx, &posture->joints, i);
        }
    }
    for (int i = 0; i < SN_COUNT(posture->hands); i++) {
        hand *self = &posture->hands[i];
        const int grip = SN_FIND(rig->sockets, rig->socket_count, i ? "rightGrip" : "leftGrip");
        self->bone = rig->anatomy && grip >= 0 ? rig->sockets[grip].bone : -1;
        self->to_chin =
            SN_FIND(rig->controls, rig->control_count, i ? "rightHandToChin" : "leftHandToChin");
        sn_intent_spans_init(cx, &self->touches, actor, SN_INTENT_TOUCH, self->bone);
    }
    return sn_failed(cx) ? NULL : posture;
}

static void check_joints(sn_posture *posture, int frame, const sn_pose *pose)
{
    bool is_strained = false;
    for (int i = 0; i < posture->joints.count; i++) {
        const int index = posture->joints.items[i];
        const sn_bone *bone = &posture->rig->bones[index];
        const double angle = sn_joint_angle(posture->rig, pose->bones, index, bone->parent);
        const double off_middle = fabs(sn_wrap_degrees(angle - (bone->min + bone->max) / 2));
        const double excess = off_middle - (bone->max - bone->min) / 2;
        sn_worst_note(&posture->strain, excess, frame, index);
        is_strained = is_strained || excess > LIMIT_SLACK;
    }
    posture->strained_frames += is_strained;
}

static bool moves_with(const sn_rig *rig, const sn_part *part, int bone)
{
    for (int i = 0; i < part->core_count; i++) {
        if (sn_bone_descends_from(rig, part->cores[i].bone, bone)) {
            return true;
        }
    }
    return false;
}

/* Whether the hand is painted after most of the head's parts, of which hair may lie anywhere. */
static bool is_before_head(const sn_posture *posture, const sn_pose *pose, int bone)
{
    const sn_rig *rig = posture->rig;
    const int *order = pose->order ? pose->order : rig->draw_order;
    int head_parts = 0;
    int behind = -1;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[order[i]];
        if (sn_pose_shows(pose, order[i])) {
            head_parts += moves_with(rig, part, posture->face.bone);
            behind = moves_with(rig, part, bone) ? head_parts : behind;
        }
    }
    return 2 * behind > head_parts;
}

static void check_hand(sn_posture *posture, hand *self, const sn_frame *frame, const sn_pose *pose)
{
    const bool is_meant = sn_intent_spans_at(&self->touches, frame->time) ||
                          (self->to_chin >= 0 && pose->controls[self->to_chin] > 0);
    const bool covers =
        !is_meant && sn_face_clearance(posture->rig, &posture->face, pose->bones, self->bone) < 0 &&
        is_before_head(posture, pose, self->bone);
    self->since = covers && self->covers ? self->since : frame->time;
    self->covers = covers;
    sn_worst_note(&posture->cover, frame->time - self->since, frame->index, self->bone);
}

void sn_posture_add(sn_posture *posture, const sn_frame *frame, const sn_pose *pose)
{
    check_joints(posture, frame->index, pose);
    for (int i = 0; i < SN_COUNT(posture->hands); i++) {
        if (posture->hands[i].bone >= 0 && posture->face.bone >= 0) {
            check_hand(posture, &posture->hands[i], frame, pose);
        }
    }
}

void sn_posture_finish(const sn_posture *posture, const sn_findings *findings)
{
    if (posture->strain.seen) {
        const sn_phrase detail = sn_phrase_of("%.1f degrees past its limit", posture->strain.value);
        sn_gate gate = sn_gate_at_most("joint_limit_frames", posture->strained_frames, 0);
        if (!gate.passed) {
            gate.bone = posture->rig->bones[posture->strain.index].name;
            gate.frame = posture->strain.frame;
            gate.detail = detail.text;
        }
        gate.fix = "bend the joint less, or widen the bone's min and max";
        sn_findings_add(findings, gate);
    }
    if (posture->cover.seen) {
        sn_gate gate =
            sn_worst_gate("hand_over_face", &posture->cover, LONGEST_COVER - SN_TIME_SLACK);
        gate.bone = posture->rig->bones[posture->cover.index].name;
        gate.fix = "fold the elbow less or lower the arm, so that the hand stands beside the face; "
                   "or declare a \"touch\" intent";
        sn_findings_add(findings, gate);
    }
}
