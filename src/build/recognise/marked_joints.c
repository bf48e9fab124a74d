/* Joints and sockets from markers. As with parts, a marker's label yields to where it lies. */
#include <string.h>

#include "build/recognise/reading.h"

sn_roles sn_roles_at(sn_joint_kind joint)
{
    static const sn_roles ROLES[SN_JOINT_COUNT] = {
        [SN_JOINT_PELVIS] = SN_TRUNK_ROLES,
        [SN_JOINT_NECK] = SN_ROLE(HEAD) | SN_ROLE(NECK) | SN_ROLE(TORSO),
        [SN_JOINT_CROWN] = SN_HEAD_ROLES,
        [SN_JOINT_TAIL] = SN_ROLE(TAIL) | SN_TRUNK_ROLES,
        [SN_JOINT_TAIL_TIP] = SN_ROLE(TAIL),
        [SN_JOINT_SHOULDER] = SN_ROLE(ARM) | SN_ROLE(UPPER_ARM) | SN_ROLE(TORSO),
        [SN_JOINT_ELBOW] = SN_ROLE(ARM) | SN_ROLE(UPPER_ARM) | SN_ROLE(LOWER_ARM),
        [SN_JOINT_WRIST] = SN_ROLE(ARM) | SN_ROLE(LOWER_ARM) | SN_ROLE(HAND),
        [SN_JOINT_FINGERTIP] = SN_ROLE(ARM) | SN_ROLE(LOWER_ARM) | SN_ROLE(HAND),
        [SN_JOINT_HIP] = SN_ROLE(LEG) | SN_ROLE(UPPER_LEG) | SN_TRUNK_ROLES,
        [SN_JOINT_KNEE] = SN_ROLE(LEG) | SN_ROLE(UPPER_LEG) | SN_ROLE(LOWER_LEG),
        [SN_JOINT_ANKLE] = SN_ROLE(LEG) | SN_ROLE(LOWER_LEG) | SN_ROLE(FOOT),
        [SN_JOINT_HEEL] = SN_ROLE(LEG) | SN_ROLE(LOWER_LEG) | SN_ROLE(FOOT),
        [SN_JOINT_TOE] = SN_ROLE(LEG) | SN_ROLE(LOWER_LEG) | SN_ROLE(FOOT),
    };
    return ROLES[joint];
}

/* The joint of a limb that a marker is at or beside, or -1 if it has no side. */
static int limb_joint_of(const sn_marker *marker)
{
    if (!marker->is_socket) {
        return marker->value >= SN_JOINT_SHOULDER ? marker->value : -1;
    }
    const sn_phrase name = sn_nth_word(SN_SOCKET_WORDS, marker->value);
    return sn_word_index("hand grip foreFoot", name.text) >= 0 ? SN_JOINT_WRIST
           : sn_word_index("foot hindFoot", name.text) >= 0    ? SN_JOINT_ANKLE
                                                               : -1;
}

static sn_pair pair_of(int joint)
{
    return joint >= SN_JOINT_HIP ? SN_PAIR_LEGS : SN_PAIR_ARMS;
}

/* A label that the art does not use means the character's own side. */
static sn_side side_labelled(sn_reading *self, sn_pair pair, sn_side_label label)
{
    sn_side *labelled = self->labelled[pair];
    if (label == SN_LABEL_NONE) {
        return SN_SIDE_NONE;
    }
    if (labelled[label] != SN_SIDE_NONE) {
        return labelled[label];
    }
    const sn_side_label opposite = label % 2 == 1 ? label + 1 : label - 1;
    const sn_side near = self->puppet.facing < 0 ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
    const sn_side usual[SN_LABEL_COUNT] = {SN_SIDE_NONE, SN_SIDE_LEFT, SN_SIDE_RIGHT, near,
                                           sn_other_side(near)};
    const sn_side side = labelled[opposite] ? sn_other_side(labelled[opposite]) : usual[label];
    if (!sn_reading_has(self, sn_pair_roles(pair), SN_SIDE_NONE)) {
        labelled[label] = side;
    }
    return side;
}

/* How much nearer a marker is to the art of the left side than to that of the right. */
static double leaning(const sn_reading *self, const sn_marker *marker, int joint)
{
    const sn_roles limb = sn_pair_roles(pair_of(joint));
    double distances[SN_SIDE_COUNT];
    SN_EACH_SIDE (side) {
        sn_int_list leaves =
            sn_reading_leaves(self, limb & sn_roles_at((sn_joint_kind)joint), side);
        leaves = leaves.count > 0 ? leaves : sn_reading_leaves(self, limb, side);
        distances[side] = leaves.count > 0 ? INFINITY : sn_box_extent(self->box) / 20;
        for (int i = 0; i < leaves.count; i++) {
            const sn_int_list one = {.items = &leaves.items[i], .count = 1};
            const sn_patch patch = sn_reading_union(self, one, side);
            distances[side] =
                sn_min(distances[side], sn_patch_distance(&self->grid, patch, marker->point));
        }
        distances[side] = sn_min(distances[side], sn_box_extent(self->box));
    }
    return distances[SN_SIDE_RIGHT] - distances[SN_SIDE_LEFT];
}

/* The other marker of the same joint, from the same file; or NULL. */
static const sn_marker *twin_of(const sn_reading *self, const sn_marker *marker)
{
    for (int i = 0; i < self->markers.count; i++) {
        const sn_marker *other = &self->markers.items[i];
        if (other != marker && other->is_socket == marker->is_socket &&
            other->value == marker->value && (other->layer < 0) == (marker->layer < 0)) {
            return other;
        }
    }
    return NULL;
}

static sn_side side_of(sn_reading *self, const sn_marker *marker, int joint)
{
    const sn_marker *twin = twin_of(self, marker);
    const double lean = leaning(self, marker, joint) - (twin ? leaning(self, twin, joint) : 0);
    const sn_side labelled = side_labelled(self, pair_of(joint), marker->label);
    if (labelled != SN_SIDE_NONE && fabs(lean) <= 4 * self->grid.step) {
        return labelled;
    }
    const bool is_left = lean != 0 ? lean > 0 : !twin || marker->point.x > twin->point.x;
    return is_left ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
}

void sn_place_markers(sn_reading *self)
{
    memset(self->puppet.joints, 0, sizeof self->puppet.joints);
    for (int i = 0; i < self->markers.count; i++) {
        sn_marker *marker = &self->markers.items[i];
        const int joint = limb_joint_of(marker);
        marker->side = joint < 0 ? SN_SIDE_NONE : side_of(self, marker, joint);
        if (!marker->is_socket) {
            self->puppet.joints[marker->value][marker->side] =
                (sn_joint){marker->layer < 0 ? SN_EVIDENCE_MAP : SN_EVIDENCE_MARKER, marker->point};
        }
    }
}

static double link_length(const sn_puppet *puppet, sn_joint_kind start, sn_side side)
{
    return sn_distance(puppet->joints[start][side].point, puppet->joints[start + 1][side].point);
}

/* 0 unless all four ends are marked. */
static double link_mismatch(const sn_puppet *puppet, sn_joint_kind start)
{
    SN_EACH_SIDE (side) {
        if (puppet->joints[start][side].evidence != SN_EVIDENCE_MARKER ||
            puppet->joints[start + 1][side].evidence != SN_EVIDENCE_MARKER) {
            return 0;
        }
    }
    const double left = link_length(puppet, start, SN_SIDE_LEFT);
    const double right = link_length(puppet, start, SN_SIDE_RIGHT);
    return left == right ? 0 : fabs(left - right) / sn_max(left, right);
}

/* The joint at the link's end slides along it. */
static void even_link(sn_reading *self, sn_joint_kind start, double length)
{
    SN_EACH_SIDE (side) {
        const sn_vec2 from = self->puppet.joints[start][side].point;
        sn_vec2 *to = &self->puppet.joints[start + 1][side].point;
        *to = sn_add(from, sn_scale(sn_normalize(sn_sub(*to, from)), length));
    }
}

void sn_even_links(sn_reading *self)
{
    static const sn_joint_kind STARTS[] = {SN_JOINT_SHOULDER, SN_JOINT_ELBOW, SN_JOINT_HIP,
                                           SN_JOINT_KNEE};
    const sn_puppet drawn = self->puppet;
    for (int i = 0; i < SN_COUNT(STARTS); i++) {
        const double mismatch = link_mismatch(&drawn, STARTS[i]);
        const double now = link_mismatch(&self->puppet, STARTS[i]);
        self->link_mismatches[STARTS[i]] = mismatch;
        if (mismatch > SN_MOST_LINK_MISMATCH || now < 1e-9) {
            continue;
        }
        const double length = (link_length(&drawn, STARTS[i], SN_SIDE_LEFT) +
                               link_length(&drawn, STARTS[i], SN_SIDE_RIGHT)) /
                              2;
        even_link(self, STARTS[i], length);
        if (mismatch >= 0.005) {
            sn_reading_guess(
                self, "both links from %s to %s are made %.4g long: they differed by %.1f %%",
                sn_nth_word(SN_JOINT_WORDS, (int)STARTS[i]).text,
                sn_nth_word(SN_JOINT_WORDS, (int)STARTS[i] + 1).text, length, 100 * mismatch);
        }
    }
}
