/* Pointing and looking. */
#include "animate/act/turn.h"
#include "rig/face_region.h"

/* Degrees from straight ahead at which the eyes are turned all the way. */
static const double WIDEST_GAZE = 50;

static bool find_anchor(const sn_turn *turn, const char *pattern, sn_vec2 *point)
{
    const sn_anatomy *anatomy = &turn->show->mannequin->anatomy;
    const int index =
        SN_FIND(anatomy->anchors, anatomy->anchor_count, sn_turn_name(turn, pattern).text);
    *point = index < 0 ? *point : anatomy->anchors[index].point;
    return index >= 0;
}

/* A point of the drawing's world as the figure sees it from where it has walked to. */
static sn_vec2 from_here(const sn_show *show, sn_vec2 point)
{
    const sn_anatomy *anatomy = &show->mannequin->anatomy;
    const int root = sn_mannequin_bone(show->mannequin, "root");
    const double home = root < 0 ? 0 : show->rig->bones[root].setup.x;
    const double ahead = point.x - home - show->travel.x * anatomy->facing * anatomy->leg_unit;
    return (sn_vec2){home + (show->is_mirrored ? -ahead : ahead),
                     point.y - show->travel.y * anatomy->leg_unit};
}

/* `gaze` is -1..1 along the screen's axes. The eyes jump there, and the head follows part way. */
static void look_toward(sn_turn *turn, const sn_envelope *envelope, sn_vec2 gaze)
{
    const sn_anatomy *anatomy = &turn->show->mannequin->anatomy;
    sn_envelope quick = *envelope;
    quick.rise = sn_min(envelope->rise, 0.16);
    quick.fall = sn_min(envelope->fall, 0.2);
    quick.end -= envelope->fall - quick.fall;
    sn_turn_hold(turn, &quick, gaze.x > 0 ? "lookLeft" : "lookRight", 0.8 * fabs(gaze.x));
    sn_turn_hold(turn, &quick, gaze.y > 0 ? "lookDown" : "lookUp", 0.8 * fabs(gaze.y));
    sn_turn_hold(turn, envelope, "headTurn",
                 gaze.x * anatomy->facing * (anatomy->view_angle > 0 ? 0.4 : 0.6));
    sn_turn_hold(turn, envelope, "headNod", 0.7 * gaze.y);
}

/* Turns eyes and head toward a point of the world. */
static void look_at(sn_turn *turn, const sn_envelope *envelope, sn_vec2 point)
{
    sn_vec2 eye = point;
    if (find_anchor(turn, turn->side ? "*AnchorEye" : "rightAnchorEye", &eye)) {
        const sn_vec2 way = sn_normalize(sn_sub(point, eye));
        const double pitch = sn_degrees(asin(sn_clamp(way.y, -1, 1))) / WIDEST_GAZE;
        look_toward(turn, envelope, (sn_vec2){way.x, sn_clamp(pitch, -1, 1)});
    }
}

bool sn_perform_look(sn_turn *turn)
{
    const sn_anatomy *anatomy = &turn->show->mannequin->anatomy;
    const double mirror = turn->show->is_mirrored ? -1 : 1;
    const sn_vec2 ways[] = {
        {-mirror, 0}, {mirror, 0},          {0, -1},
        {0, 1},       {anatomy->facing, 0}, {-anatomy->facing * anatomy->view_angle / 90, 0}};
    const int way = sn_ask_word(turn, "to", "left right up down forward camera",
                                sn_same_term(turn->preset->name, "look_up") ? 2 : 4);
    const double amount = sn_ask_number(turn, "amount", 1, 0, 1);
    const sn_envelope envelope = sn_turn_envelope(turn);
    sn_vec2 point;
    if (!sn_turn_require(turn, "headNod") || !sn_turn_begin(turn, envelope.end)) {
        return false;
    }
    if (sn_ask_point(turn, "at", &point)) {
        look_at(turn, &envelope, from_here(turn->show, point));
    } else {
        look_toward(turn, &envelope, sn_scale(ways[way], amount));
    }
    return !sn_failed(turn->show->cx);
}

typedef struct arm {
    sn_vec2 shoulder, wrist; /* at rest */
    double length, hand;
} arm;

static arm measure_arm(const sn_turn *turn, sn_vec2 shoulder)
{
    const sn_mannequin *mannequin = turn->show->mannequin;
    const sn_bone *bones = mannequin->rig->bones;
    const int hand = sn_mannequin_bone(mannequin, sn_turn_name(turn, "*Hand").text);
    const int target = sn_mannequin_bone(mannequin, sn_turn_name(turn, "*HandTarget").text);
    const sn_bone *lower = &bones[bones[hand].parent];
    return (arm){shoulder, sn_origin(mannequin->rest->bones[target]),
                 lower->length + bones[lower->parent].length, bones[hand].length};
}

double sn_turn_foreshortening(const sn_turn *turn, sn_vec2 shoulder, sn_vec2 wrist)
{
    const double straight = 0.997; /* of its length */
    const double most = 0.45;
    const bool goes_out = (wrist.x - shoulder.x) * sn_turn_outward(turn) > 0;
    if (turn->show->mannequin->anatomy.view_angle > 0 || !goes_out) {
        return 0;
    }
    const double length = straight * measure_arm(turn, shoulder).length;
    return sn_clamp(1 - sn_distance(shoulder, wrist) / length, 0, most);
}

/* Ahead, or from the front out to the side, and as far up as leaves the face clear. */
static sn_vec2 usual_way(const sn_turn *turn, const arm *limb)
{
    const sn_show *show = turn->show;
    const sn_anatomy *anatomy = &show->mannequin->anatomy;
    const sn_face_region face = sn_face_region_of(show->rig);
    const int ahead = anatomy->view_angle > 0 ? anatomy->facing : sn_turn_outward(turn);
    sn_vec2 way = {ahead, 0};
    for (int degrees = -14; degrees <= 34; degrees += 4) {
        way = (sn_vec2){ahead * sn_direction(degrees).x, sn_direction(degrees).y};
        const sn_vec2 tip = sn_add(limb->shoulder, sn_scale(way, limb->length + limb->hand));
        if (face.bone < 0 ||
            sn_segment_distance(sn_apply(show->mannequin->rest->bones[face.bone], face.center),
                                limb->shoulder, tip) > 1.5 * face.radius) {
            break;
        }
    }
    return way;
}

bool sn_perform_point(sn_turn *turn)
{
    const sn_anatomy *anatomy = &turn->show->mannequin->anatomy;
    const sn_envelope envelope = sn_turn_envelope(turn);
    sn_vec2 shoulder = {0, 0};
    if (!sn_turn_choose_arm(turn) || !sn_turn_begin(turn, envelope.end)) {
        return false;
    }
    if (!find_anchor(turn, "*AnchorShoulder", &shoulder) ||
        sn_mannequin_bone(turn->show->mannequin, sn_turn_name(turn, "*HandTarget").text) < 0) {
        return sn_turn_fail(turn,
                            "point needs the anchor %sAnchorShoulder, which %s lacks; build the "
                            "rig again from its drawing",
                            turn->side, turn->show->rig->file);
    }
    const arm limb = measure_arm(turn, shoulder);
    const sn_vec2 px = {anatomy->arm_unit * anatomy->facing, anatomy->arm_unit};
    const double reach = limb.length * sn_mix(0.6, 1.4, sn_ask_number(turn, "amount", 0.5, 0, 1));
    sn_vec2 target = sn_add(shoulder, sn_scale(usual_way(turn, &limb), 0.985 * reach));
    sn_vec2 seen = sn_lerp(shoulder, target, 4);
    if (sn_ask_point(turn, "at", &seen)) {
        seen = from_here(turn->show, seen);
        const sn_vec2 way = sn_sub(seen, shoulder);
        target = sn_add(shoulder, sn_scale(sn_normalize(way), sn_clamp(sn_length(way) - limb.hand,
                                                                       reach / 2, 0.985 * reach)));
    }
    const sn_vec2 usual = {(target.x - limb.wrist.x) / px.x, (target.y - limb.wrist.y) / px.y};
    const sn_vec2 offset = {sn_ask_number(turn, "targetX", usual.x, -400, 400),
                            sn_ask_number(turn, "targetY", usual.y, -400, 400)};
    if (offset.x != usual.x || offset.y != usual.y) {
        seen =
            sn_lerp(shoulder, sn_add(limb.wrist, (sn_vec2){offset.x * px.x, offset.y * px.y}), 4);
    }
    sn_turn_hold(turn, &envelope, "*" SN_ARM_ON_TARGET, 1);
    sn_turn_hold(turn, &envelope, "*HandX", offset.x);
    sn_turn_hold(turn, &envelope, "*HandY", offset.y);
    const double shorten = sn_turn_foreshortening(
        turn, shoulder, sn_add(limb.wrist, (sn_vec2){offset.x * px.x, offset.y * px.y}));
    sn_turn_hold(turn, &envelope, "*UpperArmShorten", shorten);
    sn_turn_hold(turn, &envelope, "*LowerArmShorten", shorten);
    look_at(turn, &envelope, seen);
    return sn_turn_strike_pose(turn, &envelope);
}
