/* Bringing a hand to a place, stooping as far as that takes, to take or leave a prop there. */
#include <string.h>

#include "animate/act/turn.h"
#include "sinew/limits.h"

enum {
    STOOPS = 24,
    AIMINGS = 12
};

/* px by which the palm may miss. */
static const double MOST_MISS = 2;

/* What a full stoop is made of. The first two are for the legs, and the rest for the back. */
static const struct {
    const char *control;
    double turned, front;
} STOOP[] = {{"hipsY", 190, 190},
             {"hipsX", -75, 0},
             {"hipsLean", 1, 0.8},
             {"spineLean", 1, 1},
             {"spineSway", 0.45, 0}};

typedef struct reach {
    sn_turn *turn;
    sn_vec2 place;      /* of the palm, in the world at rest */
    double knees, back; /* shares of a full stoop */
    sn_vec2 target;     /* px */
    sn_vec2 shoulder;   /* in the stoop */
    double shorten;     /* of the arm */
    double miss;        /* px */
} reach;

static double stoop_value(const reach *self, int index)
{
    const sn_anatomy *anatomy = &self->turn->show->mannequin->anatomy;
    const double full = anatomy->view_angle > 0 ? STOOP[index].turned : STOOP[index].front;
    const bool is_on_screen = index == SN_COUNT(STOOP) - 1;
    /* Wide hips cannot tip far without lifting a foot. */
    const double share =
        strcmp(STOOP[index].control, "hipsLean") == 0 ? self->turn->show->mannequin->tilt : 1;
    return share * full * (index < 2 ? self->knees : self->back) *
           (is_on_screen ? anatomy->facing : 1);
}

/* Moves the hand's target until the palm is on the place. Returns whether the feet hold. */
static bool try_stoop(reach *self)
{
    const sn_show *show = self->turn->show;
    const sn_anatomy *anatomy = &show->mannequin->anatomy;
    const int grip = SN_FIND(show->rig->sockets, show->rig->socket_count,
                             sn_turn_name(self->turn, "*Grip").text);
    const int target =
        sn_mannequin_bone(show->mannequin, sn_turn_name(self->turn, "*HandTarget").text);
    SN_SCRATCH(scratch, show->cx);
    sn_turn trial = *self->turn;
    trial.samples = (sn_samples){.cx = &scratch, .rate = 1, .frame_count = 1};
    for (int i = 0; i < SN_COUNT(STOOP); i++) {
        *sn_samples_dial(&trial.samples, STOOP[i].control, true) = stoop_value(self, i);
    }
    double *ik = sn_turn_dial(&trial, "*HandIk");
    double *x = sn_turn_dial(&trial, "*HandX");
    double *y = sn_turn_dial(&trial, "*HandY");
    double *upper = sn_turn_dial(&trial, "*UpperArmShorten");
    double *lower = sn_turn_dial(&trial, "*LowerArmShorten");
    sn_player *player = sn_mannequin_player(&scratch, show->mannequin, &trial.samples);
    sn_pose *pose = sn_pose_create(&scratch, show->mannequin->rig);
    if (!ik || !x || !y || !player || !pose || grip < 0 || target < 0) {
        return false;
    }
    *ik = 1;
    const sn_vec2 home = sn_origin(show->mannequin->rest->bones[target]);
    const int hand = show->rig->sockets[grip].bone;
    const int shoulder = sn_mannequin_bone(show->mannequin, sn_turn_name(&trial, "*UpperArm").text);
    sn_vec2 wrist = self->place;
    sn_player_pose(&scratch, player, 0, pose);
    self->shoulder = sn_origin(pose->bones[shoulder]);
    for (int i = 0; i < AIMINGS; i++) {
        self->target = sn_scale(sn_sub(wrist, home), 1 / anatomy->arm_unit);
        self->target.x *= anatomy->facing;
        *x = self->target.x;
        *y = self->target.y;
        if (upper && lower) {
            self->shorten = sn_turn_foreshortening(&trial, self->shoulder, wrist);
            *upper = *lower = self->shorten;
        }
        sn_player_pose(&scratch, player, 0, pose);
        const sn_vec2 palm = sn_origin(sn_socket_frame(&show->rig->sockets[grip], pose->bones));
        self->miss = sn_distance(palm, self->place) / anatomy->arm_unit;
        wrist =
            sn_lerp(wrist, sn_sub(self->place, sn_sub(palm, sn_origin(pose->bones[hand]))), 0.7);
    }
    return sn_mannequin_stands(&scratch, show->mannequin, &trial.samples);
}

/* The least stoop that reaches, and a little more so that the elbow is not locked; else the one
 * that comes nearest. */
static reach solve(sn_turn *turn, sn_vec2 place)
{
    reach best = {.turn = turn, .place = place, .miss = INFINITY};
    reach trial = best;
    const sn_mannequin *mannequin = turn->show->mannequin;
    const double ground = mannequin->rest->bones[sn_mannequin_bone(mannequin, "root")].y;
    const double lowness =
        sn_clamp(1.2 - (ground - place.y) / mannequin->anatomy.leg_unit / 400, 0.06, 1);
    /* A big head would be on the ground before the hand. */
    const sn_box head = turn->show->head;
    const double head_share =
        sn_box_is_empty(head) ? 0 : (head.max.y - head.min.y) / (ground - head.min.y);
    const double most_back = sn_clamp(1.9 - 3 * head_share, 0.5, 1);
    /* Stubby legs squash where others bend, and would fold over. */
    const double most_knees = 1 - 0.15 * mannequin->stubbiness;
    for (int i = 0; i <= STOOPS && !sn_failed(turn->show->cx); i++) {
        const double knees = trial.knees;
        trial.back = most_back * i / STOOPS;
        trial.knees = sn_min(1.8 * i / STOOPS, most_knees) * lowness;
        if (!try_stoop(&trial)) {
            trial.knees = knees;
            if (!try_stoop(&trial) && i > 0) {
                break;
            }
        }
        const bool had_reached = best.miss < MOST_MISS / 4;
        best = trial.miss < sn_max(best.miss, MOST_MISS / 4) ? trial : best;
        if (had_reached) {
            break;
        }
    }
    return best;
}

static void gate_miss(const sn_turn *turn, const reach *solved)
{
    const double unit = turn->show->mannequin->anatomy.arm_unit;
    const sn_phrase hand = sn_turn_name(turn, "*Hand");
    sn_gate gate = sn_gate_at_most("socket_reach", solved->miss * unit, MOST_MISS * unit);
    gate.bone = hand.text;
    gate.frame = (int)round((turn->start + turn->contact) * turn->samples.rate);
    gate.detail = turn->preset->name;
    gate.fix =
        "walk nearer first, or give a place that is nearer the shoulder with ahead and height";
    sn_report_add(turn->show->report, &gate);
}

/* In the world at rest. A shoulder that is itself ahead of the pelvis takes the usual place along.
 */
static sn_vec2 ask_place(sn_turn *turn, bool *is_given)
{
    const sn_mannequin *mannequin = turn->show->mannequin;
    const sn_anatomy *anatomy = &mannequin->anatomy;
    const sn_affine *bones = mannequin->rest->bones;
    const sn_vec2 ground = sn_origin(bones[sn_mannequin_bone(mannequin, "root")]);
    const sn_vec2 shoulder =
        sn_origin(bones[sn_mannequin_bone(mannequin, sn_turn_name(turn, "*UpperArm").text)]);
    const int way = anatomy->view_angle > 0 ? anatomy->facing : sn_turn_outward(turn);
    const sn_vec2 usual = {turn->preset->place.x * anatomy->arm_unit +
                               sn_max(0, way * (shoulder.x - ground.x)),
                           turn->preset->place.y * (ground.y - shoulder.y)};
    *is_given = sn_ask_text(turn, "ahead", NULL) || sn_ask_text(turn, "height", NULL);
    const double ahead = sn_ask_number(turn, "ahead", usual.x, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE);
    const double height =
        sn_ask_number(turn, "height", usual.y, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE);
    return (sn_vec2){ground.x + way * ahead, ground.y - height};
}

static bool time_reach(sn_turn *turn, sn_envelope *body)
{
    const double lag = 0.13;
    const sn_preset *preset = turn->preset;
    const double dwell = sn_clamp(preset->dwell, -turn->duration / 12, turn->duration / 6);
    turn->contact =
        round(preset->contact * turn->duration * turn->samples.rate) / turn->samples.rate;
    const double leaves = turn->contact + (dwell > 0 ? dwell / 2 : -1.5 * dwell);
    *body = (sn_envelope){.delay = preset->wind_up * turn->duration, .end = turn->duration};
    body->rise = turn->contact - dwell - body->delay;
    body->fall = turn->duration - leaves - lag;
    return (body->rise > 0 && body->fall > 0) ||
           sn_turn_fail(turn, "%g s is too short to reach and come back; lengthen the duration",
                        turn->duration);
}

/* The target rides with the shoulder, and so comes to the place as the stoop ends. Left there all
 * along it would be out of reach, and the elbow would snap out of straight at the last moment. */
static bool aim_hand(sn_turn *turn, const sn_envelope *body, const reach *solved)
{
    const sn_mannequin *mannequin = turn->show->mannequin;
    const int shoulder = sn_mannequin_bone(mannequin, sn_turn_name(turn, "*UpperArm").text);
    SN_SCRATCH(scratch, turn->show->cx);
    sn_player *player = sn_mannequin_player(&scratch, mannequin, &turn->samples);
    sn_pose *pose = sn_pose_create(&scratch, mannequin->rig);
    double *x = sn_turn_dial(turn, "*HandX");
    double *y = sn_turn_dial(turn, "*HandY");
    for (int i = 0; player && pose && x && y && i < turn->samples.frame_count; i++) {
        const double time = i / turn->samples.rate;
        if (!sn_player_pose(&scratch, player, time, pose)) {
            return false;
        }
        const sn_vec2 to_go = sn_scale(sn_sub(solved->shoulder, sn_origin(pose->bones[shoulder])),
                                       1 / mannequin->anatomy.arm_unit);
        const double weight = sn_envelope_at(body, time);
        x[i] = weight * (solved->target.x - mannequin->anatomy.facing * to_go.x);
        y[i] = weight * (solved->target.y - to_go.y);
    }
    sn_turn_hold(turn, body, "*" SN_ARM_ON_TARGET, 1);
    return !sn_failed(&scratch);
}

/* The head stays nearer upright than the back, and the free forearm goes to the knee. */
static void balance(sn_turn *turn, const sn_envelope *body, const reach *solved)
{
    const sn_anatomy *anatomy = &turn->show->mannequin->anatomy;
    const bool is_turned = anatomy->view_angle > 0;
    const int way = is_turned ? anatomy->facing : sn_turn_outward(turn);
    const double depth = sn_max(solved->back, solved->knees);
    sn_turn_hold(turn, body, "headNod", -sn_min(1.1 * solved->back, 0.9));
    sn_turn_hold(turn, body, "headTilt", is_turned ? -0.7 * way * solved->back : 0);
    sn_turn_hold(turn, body, "lookDown", depth > 0.3 ? 0.6 : 0);
    sn_turn_hold(turn, body, way > 0 ? "lookLeft" : "lookRight", depth > 0.3 ? 0.3 : 0.6);
    const char *acting = turn->side;
    turn->side = sn_turn_outward(turn) > 0 ? "right" : "left";
    const double elbow = sn_mannequin_range(turn->show->cx, turn->show->mannequin,
                                            sn_turn_name(turn, "*LowerArmSwing").text,
                                            (is_turned ? 0.72 : 0.4) * depth);
    sn_turn_hold(turn, body, "*UpperArmSwing", is_turned ? 0.15 * solved->back : 0);
    sn_turn_hold(turn, body, "*LowerArmSwing", 0.85 * elbow);
    sn_turn_hold(turn, body, "*LowerArmShorten", is_turned ? 0 : 0.4 * depth);
    turn->side = acting;
}

bool sn_perform_reach(sn_turn *turn)
{
    sn_envelope body;
    if (!sn_turn_choose_arm(turn) || !sn_turn_require(turn, "heldBy hipsY") ||
        !sn_turn_begin(turn, turn->duration) || !time_reach(turn, &body)) {
        return false;
    }
    if (turn->show->is_rehearsal) {
        return true;
    }
    bool is_given = false;
    const reach solved = solve(turn, ask_place(turn, &is_given));
    for (int i = 0; i < SN_COUNT(STOOP); i++) {
        double *values = sn_turn_dial(turn, STOOP[i].control);
        for (int k = 0; values && k < turn->samples.frame_count; k++) {
            const double share = sn_envelope_at(&body, k / turn->samples.rate);
            values[k] = stoop_value(&solved, i) * share * sn_unlock_knees(share);
        }
    }
    if (!aim_hand(turn, &body, &solved)) {
        return false;
    }
    sn_turn_hold(turn, &body, "*UpperArmShorten", solved.shorten);
    sn_turn_hold(turn, &body, "*LowerArmShorten", solved.shorten);
    balance(turn, &body, &solved);
    if (is_given) {
        gate_miss(turn, &solved);
    }
    turn->show->carrier = turn->preset->takes > 0 ? turn->side : NULL;
    return sn_turn_strike_pose(turn, &body);
}
