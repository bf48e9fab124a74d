#include "build/figure/joints.h"

#include "build/puppet/skeleton.h"
#include "build/recognise/names.h"
#include "geometry/box.h"

/* Shares of the figure's height. */
static const double MOST_PULL = 0.08;
static const double LEAST_BONE = 0.01;

static const double NARROWEST_MOUTH = 3; /* pixels */
/* From the mouth down, as a share of the way from the crown to the mouth. */
static const double LONGEST_CHIN = 0.45;

static const sn_joint_kind ROOTS[] = {SN_JOINT_SHOULDER, SN_JOINT_HIP};
static const sn_vec2 DOWN = {0, 1};

bool sn_joints_have_limbs(const sn_figure_joints *joints)
{
    bool has_limb = false;
    SN_EACH_SIDE (side) {
        has_limb |= sn_joint_is_known(joints->at[SN_JOINT_SHOULDER][side]) ||
                    sn_joint_is_known(joints->at[SN_JOINT_HIP][side]);
    }
    return has_limb;
}

/* Past the nearest edge, as far as the middle of a thin limb. */
static sn_vec2 pulled_in(const sn_figure_shape *shape, sn_vec2 place)
{
    const sn_vec2 edge = sn_figure_shape_nearest(shape, place);
    const sn_vec2 way = sn_normalize(sn_sub(edge, place));
    return sn_add(edge,
                  sn_scale(way, sn_figure_shape_reach(shape, edge, way, 0.04 * shape->height) / 2));
}

static bool place_given(sn_context *cx, const sn_figure_shape *shape, const sn_given_joints *given,
                        const char *name, sn_joint *joint)
{
    const double gap = sn_distance(joint->point, sn_figure_shape_nearest(shape, joint->point));
    if (gap > MOST_PULL * shape->height) {
        return sn_fail(cx, given->file, name,
                       "this joint is off the figure by %.0f %% of its height; move it onto the "
                       "figure, in pixels from the picture's top left",
                       100 * gap / shape->height);
    }
    if (gap > 1) {
        sn_warn(cx, given->file, name,
                "this joint is just off the figure, so it is pulled in; move it onto the figure");
    }
    joint->point = gap > 0 ? pulled_in(shape, joint->point) : joint->point;
    return true;
}

/* People name the sides from their own view as often as from the character's. */
static bool is_mirrored(const sn_figure_joints *given, sn_joint_kind root)
{
    const sn_joint *pair = given->at[root];
    const sn_joint *next = given->at[root + 1];
    const bool has_next =
        sn_joint_is_known(next[SN_SIDE_LEFT]) && sn_joint_is_known(next[SN_SIDE_RIGHT]);
    const double roots = pair[SN_SIDE_LEFT].point.x - pair[SN_SIDE_RIGHT].point.x;
    const double middles = has_next ? next[SN_SIDE_LEFT].point.x - next[SN_SIDE_RIGHT].point.x : 0;
    return sn_joint_is_known(pair[SN_SIDE_LEFT]) && sn_joint_is_known(pair[SN_SIDE_RIGHT]) &&
           4 * roots + middles < 0;
}

static bool check_limb(sn_context *cx, const sn_figure_shape *shape, const char *file, int root,
                       sn_side side, sn_figure_joints *joints)
{
    sn_joint *chain[] = {&joints->at[root][side], &joints->at[root + 1][side],
                         &joints->at[root + 2][side]};
    if (!sn_joint_is_known(*chain[0]) && !sn_joint_is_known(*chain[1]) &&
        !sn_joint_is_known(*chain[2])) {
        return true;
    }
    if (!sn_joint_is_known(*chain[1])) {
        const sn_vec2 middle = sn_lerp(chain[0]->point, chain[2]->point, 0.5);
        *chain[1] = sn_guessed_joint(sn_figure_shape_nearest(shape, middle));
    }
    for (int i = 0; i < SN_COUNT(chain); i += 2) {
        const sn_phrase name = sn_sided_word(SN_JOINT_WORDS, root + i, side);
        if (!sn_joint_is_known(*chain[i])) {
            return sn_fail(cx, file, name.text,
                           "this joint is missing, and the silhouette does not show it; add it");
        }
    }
    for (int i = 0; i < SN_COUNT(chain); i += 2) {
        if (sn_distance(chain[i]->point, chain[1]->point) < LEAST_BONE * shape->height) {
            return sn_fail(cx, file, sn_sided_word(SN_JOINT_WORDS, root + i, side).text,
                           "this joint and %s are in one place; move them apart",
                           sn_sided_word(SN_JOINT_WORDS, root + 1, side).text);
        }
    }
    return true;
}

static bool place_mouth(sn_context *cx, const sn_figure_shape *shape, const sn_given_joints *given,
                        sn_figure_joints *joints)
{
    const sn_vec2 *corners = given->joints.mouth;
    for (int i = 0; i < SN_COUNT(joints->mouth); i++) {
        if (!sn_figure_shape_has(shape, corners[i]) ||
            !sn_box_contains(shape->box, (sn_box){corners[i], corners[i]})) {
            return sn_fail(cx, given->file, "mouth",
                           "a corner is off the figure; move it onto the mouth, in pixels from "
                           "the picture's top left");
        }
        joints->mouth[i] = corners[i];
    }
    joints->has_mouth = true;
    return fabs(corners[0].x - corners[1].x) >= NARROWEST_MOUTH ||
           sn_fail(
               cx, given->file, "mouth",
               "the corners are not side by side; give the left and the right end of the mouth");
}

bool sn_joints_override(sn_context *cx, const sn_figure_shape *shape, const sn_given_joints *given,
                        sn_figure_joints *joints)
{
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        const bool is_swapped =
            kind >= SN_JOINT_SHOULDER && is_mirrored(&given->joints, ROOTS[kind >= SN_JOINT_HIP]);
        for (int side = 0; side < SN_SIDE_COUNT; side++) {
            sn_joint joint = given->joints.at[kind][side];
            if (!sn_joint_is_known(joint)) {
                continue;
            }
            if (!place_given(cx, shape, given, given->names[kind][side], &joint)) {
                return false;
            }
            joints->at[kind][is_swapped ? SN_SIDE_COUNT - side : side] = joint;
        }
    }
    if (sn_joint_is_known(given->joints.head)) {
        joints->head = given->joints.head;
        joints->head.point = sn_figure_shape_nearest(shape, joints->head.point);
    }
    SN_EACH_SIDE (side) {
        for (int i = 0; i < SN_COUNT(ROOTS) && !sn_failed(cx); i++) {
            check_limb(cx, shape, given->file, (int)ROOTS[i], side, joints);
        }
    }
    return !sn_failed(cx) && (!given->joints.has_mouth || place_mouth(cx, shape, given, joints));
}

static void suggest(sn_figure_joints *joints, sn_joint_kind kind, sn_side side, sn_vec2 point)
{
    if (!sn_joint_is_known(joints->at[kind][side])) {
        joints->at[kind][side] = sn_guessed_joint(point);
    }
}

/* Between the two of a pair; else `otherwise`, level with the one that there is. */
static sn_vec2 middle_of(const sn_figure_joints *joints, sn_joint_kind kind, sn_vec2 otherwise)
{
    const sn_joint left = joints->at[kind][SN_SIDE_LEFT];
    const sn_joint right = joints->at[kind][SN_SIDE_RIGHT];
    if (sn_joint_is_known(left) && sn_joint_is_known(right)) {
        return sn_lerp(left.point, right.point, 0.5);
    }
    otherwise.y = sn_joint_is_known(left) ? left.point.y : otherwise.y;
    otherwise.y = sn_joint_is_known(right) ? right.point.y : otherwise.y;
    return otherwise;
}

/* The end of the longest ray within `spread` degrees of a way, which it favours. */
static sn_vec2 furthest_reach(const sn_figure_shape *shape, sn_vec2 from, sn_vec2 way, int spread,
                              double most)
{
    sn_vec2 best = sn_scale(way, LEAST_BONE * shape->height);
    double best_score = sn_length(best);
    for (int turn = -spread; turn <= spread; turn += 5) {
        const sn_vec2 ray = sn_direction(sn_angle_of(way) + turn);
        const double reach = sn_figure_shape_reach(shape, from, ray, most);
        const double score = reach * (1 - 0.002 * fabs((double)turn));
        if (score > best_score) {
            best = sn_scale(ray, reach);
            best_score = score;
        }
    }
    return sn_add(from, best);
}

static void complete_arm(const sn_figure_shape *shape, sn_side side, sn_figure_joints *joints)
{
    const sn_vec2 wrist = joints->at[SN_JOINT_WRIST][side].point;
    const sn_vec2 forearm = sn_sub(wrist, joints->at[SN_JOINT_ELBOW][side].point);
    const sn_vec2 tip = furthest_reach(shape, wrist, sn_normalize(forearm), 25, sn_length(forearm));
    const bool is_buried = sn_distance(tip, wrist) >= sn_length(forearm);
    suggest(joints, SN_JOINT_FINGERTIP, side,
            is_buried ? sn_add(wrist, sn_scale(forearm, 0.5)) : tip);
}

static void complete_leg(const sn_figure_shape *shape, sn_side side, sn_figure_joints *joints)
{
    const sn_vec2 ankle = joints->at[SN_JOINT_ANKLE][side].point;
    const sn_vec2 shin = sn_sub(ankle, joints->at[SN_JOINT_KNEE][side].point);
    const sn_vec2 way = sn_normalize(shin);
    const sn_vec2 down = way.y > 0.7 ? DOWN : way;
    const double height = sn_max(sn_figure_shape_reach(shape, ankle, down, sn_length(shin)), 1);
    const sn_vec2 tip = furthest_reach(shape, ankle, down, 85, 1.2 * sn_length(shin));
    const sn_vec2 ball = sn_lerp(ankle, tip, 0.85);
    const double sole = sn_figure_shape_reach(shape, ball, down, height);
    suggest(joints, SN_JOINT_HEEL, side, sn_add(ankle, sn_scale(down, height)));
    suggest(joints, SN_JOINT_TOE, side, sn_add(ball, sn_scale(down, sole)));
}

/* The narrowest place between the chest and the head; a figure with none bends half way. */
static sn_vec2 find_neck(const sn_figure_shape *shape, sn_vec2 chest, sn_vec2 head)
{
    const int steps = 40;
    sn_vec2 neck = sn_lerp(chest, head, 0.6);
    double least = 0.95 * sn_figure_shape_radius(shape, head);
    const double clear = sn_distance(chest, head) - 1.15 * sn_figure_shape_radius(shape, head);
    for (int i = steps; i > 0; i--) {
        const sn_vec2 place = sn_lerp(chest, head, (double)i / steps);
        const double radius = sn_figure_shape_radius(shape, place);
        if (radius < least && (i == steps || sn_distance(chest, place) >= clear)) {
            least = radius;
            neck = place;
        }
    }
    return neck;
}

static void complete_trunk(const sn_figure_shape *shape, sn_figure_joints *joints)
{
    const sn_vec2 centre = sn_patch_centre(&shape->grid, shape->patch);
    const double top = shape->box.min.y;
    const sn_vec2 chest =
        middle_of(joints, SN_JOINT_SHOULDER, (sn_vec2){centre.x, top + 0.3 * shape->height});
    const sn_vec2 low = {centre.x, sn_mix(chest.y, shape->box.max.y, 0.7)};
    suggest(joints, SN_JOINT_PELVIS, SN_SIDE_NONE, middle_of(joints, SN_JOINT_HIP, low));
    const sn_vec2 pelvis = joints->at[SN_JOINT_PELVIS][SN_SIDE_NONE].point;
    const bool has_spine = sn_distance(chest, pelvis) > 0.05 * shape->height;
    const sn_vec2 up = has_spine ? sn_normalize(sn_sub(chest, pelvis)) : sn_scale(DOWN, -1);
    const sn_joint crown = joints->at[SN_JOINT_CROWN][SN_SIDE_NONE];
    const sn_vec2 summit = sn_joint_is_known(crown)
                               ? crown.point
                               : furthest_reach(shape, chest, up, 20, shape->height);
    const bool has_head =
        sn_joint_is_known(joints->head) && sn_dot(sn_sub(joints->head.point, chest), up) > 1;
    const sn_vec2 head = has_head ? joints->head.point : sn_lerp(chest, summit, 0.6);
    suggest(joints, SN_JOINT_NECK, SN_SIDE_NONE, find_neck(shape, chest, head));
    const sn_vec2 onward = sn_normalize(sn_add(up, sn_normalize(sn_sub(head, chest))));
    suggest(joints, SN_JOINT_CROWN, SN_SIDE_NONE,
            furthest_reach(shape, head, onward, 10, shape->height));
}

/* A head, or a head and shoulders, nods below its mouth. */
static void frame_portrait(const sn_figure_shape *shape, sn_figure_joints *joints)
{
    const sn_vec2 mouth = sn_lerp(joints->mouth[0], joints->mouth[1], 0.5);
    const double width = sn_distance(joints->mouth[0], joints->mouth[1]);
    const double below = sn_max(sn_figure_shape_reach(shape, mouth, DOWN, shape->height), 2);
    const sn_vec2 foot = {mouth.x, mouth.y + below};
    const double to_neck = sn_min(1.5 * width, 0.7 * below);
    joints->is_head_alone = below < LONGEST_CHIN * (mouth.y - shape->box.min.y);
    suggest(joints, SN_JOINT_PELVIS, SN_SIDE_NONE, foot);
    suggest(joints, SN_JOINT_NECK, SN_SIDE_NONE, (sn_vec2){mouth.x, mouth.y + to_neck});
    suggest(joints, SN_JOINT_CROWN, SN_SIDE_NONE, (sn_vec2){mouth.x, shape->box.min.y});
}

void sn_joints_complete(const sn_figure_shape *shape, sn_figure_joints *joints)
{
    if (joints->has_mouth && !sn_joints_have_limbs(joints)) {
        frame_portrait(shape, joints);
    }
    SN_EACH_SIDE (side) {
        if (sn_joint_is_known(joints->at[SN_JOINT_SHOULDER][side])) {
            complete_arm(shape, side, joints);
        }
        if (sn_joint_is_known(joints->at[SN_JOINT_HIP][side])) {
            complete_leg(shape, side, joints);
        }
    }
    complete_trunk(shape, joints);
}

void sn_joints_sketch(const sn_figure_shape *shape, sn_figure_joints *joints)
{
    static const struct {
        sn_joint_kind kind;
        sn_vec2 place; /* from the top of the middle, in heights */
    } STANDING[] = {
        {SN_JOINT_SHOULDER, {0.1, 0.3}}, {SN_JOINT_ELBOW, {0.13, 0.43}},
        {SN_JOINT_WRIST, {0.15, 0.56}},  {SN_JOINT_HIP, {0.05, 0.56}},
        {SN_JOINT_KNEE, {0.05, 0.75}},   {SN_JOINT_ANKLE, {0.05, 0.93}},
    };
    const sn_vec2 top = {sn_patch_centre(&shape->grid, shape->patch).x, shape->box.min.y};
    SN_EACH_SIDE (side) {
        for (int i = 0; i < SN_COUNT(STANDING); i++) {
            sn_vec2 offset = sn_scale(STANDING[i].place, shape->height);
            offset.x *= side == SN_SIDE_LEFT ? 1 : -1;
            suggest(joints, STANDING[i].kind, side, pulled_in(shape, sn_add(top, offset)));
        }
    }
}

void sn_joints_describe(const sn_figure_joints *joints, double scale, sn_figure *figures)
{
    sn_figure *places = sn_figure_group(figures, "joints");
    sn_figure *guesses = sn_figure_list(figures, "guesses");
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        for (sn_side side = SN_SIDE_NONE; side < SN_SIDE_COUNT; side++) {
            const sn_joint joint = joints->at[kind][side];
            const sn_phrase name = sn_sided_word(SN_JOINT_WORDS, kind, side);
            if (sn_joint_is_known(joint)) {
                sn_figure *place = sn_figure_list(places, name.text);
                sn_figure_number(place, NULL, round(10 * scale * joint.point.x) / 10);
                sn_figure_number(place, NULL, round(10 * scale * joint.point.y) / 10);
            }
            if (joint.evidence == SN_EVIDENCE_SHAPE) {
                sn_figure_text(guesses, NULL, name.text);
            }
        }
    }
}
