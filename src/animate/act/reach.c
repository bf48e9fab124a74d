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
    sn_player *player = sn_mannequin_player(&scratch, show->mannequin, &trial.samples);
    sn_pose *pose = sn_pose_create(&scratch, show->mannequin->rig);
    if (!ik || !x || !y || !player || !pose || grip < 0 || target < 0) {
        return false;
    }
    *ik = 1;
    const sn_vec2 home = sn_origin(show->mannequin->rest->bones[target]);
    const int hand = show->rig->sockets[grip].bone;
    sn_vec2 wrist = self->place;
    for (int i = 0; i < AIMINGS; i++) {
        self->target = sn_scale(sn_sub(wrist, home), 1 / anatomy->arm_unit);
        self->target.x *= anatomy->facing;
        *x = self->target.x;
        *y = self->target.y;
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
    for (int i = 0; i <= STOOPS && !sn_failed(turn->show->cx); i++) {
        const double knees = trial.knees;
        trial.back = most_back * i / STOOPS;
        trial.knees = sn_min(1.5 * i / STOOPS, 1) * lowness;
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

bool sn_perform_reach(sn_turn *turn)
{
    const sn_preset *preset = turn->preset;
    const sn_mannequin *mannequin = turn->show->mannequin;
    const sn_anatomy *anatomy = &mannequin->anatomy;
    if (!sn_turn_choose_arm(turn) || !sn_turn_require(turn, "heldBy hipsY") ||
        !sn_turn_begin(turn, turn->duration)) {
        return false;
    }
    const int root = sn_mannequin_bone(mannequin, "root");
    const int shoulder = sn_mannequin_bone(mannequin, sn_turn_name(turn, "*UpperArm").text);
    const sn_vec2 ground = sn_origin(mannequin->rest->bones[root]);
    const double shoulder_height = ground.y - mannequin->rest->bones[shoulder].y;
    const double ahead = sn_ask_number(turn, "ahead", NAN, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE);
    const double height = sn_ask_number(turn, "height", NAN, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE);
    const int way = anatomy->view_angle > 0 ? anatomy->facing : sn_turn_outward(turn);
    const sn_vec2 place = {ground.x +
                               way * (isnan(ahead) ? preset->place.x * anatomy->arm_unit : ahead),
                           ground.y - (isnan(height) ? preset->place.y * shoulder_height : height)};
    const reach solved = solve(turn, place);

    turn->contact =
        round(preset->contact * turn->duration * turn->samples.rate) / turn->samples.rate;
    const double dwell = sn_min(preset->dwell, turn->duration / 6);
    const double lag = 0.13;
    const sn_envelope body = {turn->contact - dwell,
                              turn->duration - turn->contact - dwell / 2 - lag, turn->duration};
    if (body.rise <= 0 || body.fall <= 0) {
        return sn_turn_fail(turn, "%g s is too short to reach and come back; lengthen the duration",
                            turn->duration);
    }
    for (int i = 0; i < SN_COUNT(STOOP); i++) {
        double *values = sn_turn_dial(turn, STOOP[i].control);
        for (int k = 0; values && k < turn->samples.frame_count; k++) {
            const double share = sn_envelope_at(&body, k / turn->samples.rate);
            values[k] = stoop_value(&solved, i) * share * sn_unlock_knees(share);
        }
    }
    sn_turn_hold(turn, &body, "headNod", -0.9 * solved.back);
    sn_turn_hold(turn, &body, "*" SN_ARM_ON_TARGET, 1);
    sn_turn_hold(turn, &body, "*HandX", solved.target.x);
    sn_turn_hold(turn, &body, "*HandY", solved.target.y);
    sn_turn_hold(turn, &body, solved.back > 0.3 ? "lookDown" : "lookLeft",
                 way > 0 || solved.back > 0.3 ? 0.6 : 0);
    /* The free arm hangs as the back bends, and goes a little behind for balance. */
    const char *acting = turn->side;
    turn->side = sn_turn_outward(turn) > 0 ? "right" : "left";
    sn_turn_hold(turn, &body, "*UpperArmSwing", anatomy->view_angle > 0 ? 0.45 * solved.back : 0);
    sn_turn_hold(turn, &body, "*LowerArmSwing", 0.3 * solved.back);
    turn->side = acting;
    if (!isnan(ahead) || !isnan(height)) {
        gate_miss(turn, &solved);
    }
    return sn_turn_strike_pose(turn, &body);
}
