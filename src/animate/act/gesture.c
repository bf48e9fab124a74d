/* Poses that are taken, kept alive and left. Each joint sets off a little after the one that it
 * hangs from, overshoots, and settles. */
#include <string.h>

#include "animate/act/turn.h"
#include "base/random.h"
#include "rig/face_region.h"

/* The share by which a joint passes its pose on the way in. */
static const double OVERSHOOT = 0.06;
/* Seconds by which the last joint trails the first. */
static const double MOST_LAG = 0.13;
/* By how much a hand should miss the face, in the radii of its disc. */
static const double FACE_MARGIN = 0.1;

typedef struct gesture {
    sn_turn *turn;
    const sn_envelope *envelope;
    double amount;
    int count;
    uint64_t seed;
} gesture;

sn_envelope sn_turn_envelope(sn_turn *turn)
{
    const sn_preset *preset = turn->preset;
    const double fade = sn_ask_number(turn, "fade", NAN, 0.05, 60);
    sn_envelope envelope = {isnan(fade) ? preset->rise : fade, isnan(fade) ? preset->fall : fade, 0,
                            0};
    const double room =
        turn->is_open ? 1 : turn->duration / (envelope.rise + envelope.fall + MOST_LAG);
    envelope.rise *= sn_min(room, 1);
    envelope.fall *= sn_min(room, 1);
    const double released = turn->release + envelope.fall + MOST_LAG;
    envelope.end = turn->is_open ? released : sn_min(turn->duration, released);
    return envelope;
}

static double rising(const sn_envelope *envelope, double time)
{
    return sn_smoothstep((time - envelope->delay) / envelope->rise);
}

static double falling(const sn_envelope *envelope, double time)
{
    return sn_smoothstep((envelope->end - MOST_LAG - time) / envelope->fall);
}

double sn_envelope_at(const sn_envelope *envelope, double time)
{
    return rising(envelope, time) * falling(envelope, time);
}

static double lag_of(const char *control)
{
    static const struct {
        const char *part;
        double seconds;
    } LAGS[] = {{"HandIk", 0},  {"LowerArm", 0.07}, {"HandSwing", 0.13}, {"Hand", 0.04},
                {"head", 0.09}, {"spine", 0.03},    {"hair", 0.13}};
    for (int i = 0; i < SN_COUNT(LAGS); i++) {
        if (strstr(control, LAGS[i].part)) {
            return LAGS[i].seconds;
        }
    }
    return 0;
}

static bool has_inertia(const char *control)
{
    return strstr(control, "Swing") || strstr(control, "ArmRaise") || strstr(control, "ArmOpen") ||
           strstr(control, "head");
}

static double hump(double u)
{
    return u <= 0 || u >= 1 ? 0 : pow(sin(SN_PI * u), 2);
}

/* Up in the first third, and down in the rest. */
static double stroke(double u)
{
    return hump(u < 1.0 / 3 ? 1.5 * u : 0.25 + 0.75 * u);
}

/* A stroke in most of the slots of a steady grid, each with a place and strength of its own. */
static double speech_beat(const gesture *self, const char *control, double time)
{
    const double slot = 0.85; /* seconds */
    const uint64_t index = (uint64_t)sn_max(0, floor(time / slot));
    sn_random timing = {self->seed * 7919 + index};
    const double start = sn_random_between(&timing, 0, 0.25);
    sn_random strength = {timing.state + (uint64_t)(control[0] * 31) + strlen(control)};
    return sn_max(0, sn_random_between(&strength, -0.35, 1)) *
           stroke((time / slot - (double)index - start) / 0.75);
}

static double rhythm(const gesture *self, const char *control, double time)
{
    const sn_envelope *envelope = self->envelope;
    const sn_turn *turn = self->turn;
    if (turn->preset->rhythm == SN_RHYTHM_SPEECH) {
        return speech_beat(self, control, time) * sn_envelope_at(envelope, time);
    }
    const double first = 0.7 * envelope->rise;
    const double last = turn->duration - MOST_LAG - 0.7 * envelope->fall;
    const double cycles = self->count * (time - first) / (last - first);
    if (cycles <= 0 || cycles >= self->count) {
        return 0;
    }
    const double cut = turn->duration > envelope->end ? falling(envelope, time) : 1;
    if (turn->preset->rhythm == SN_RHYTHM_BEAT) {
        return cut * stroke(cycles - floor(cycles));
    }
    return cut * sin(2 * SN_PI * cycles) * sn_smoothstep(4 * sn_min(cycles, self->count - cycles));
}

/* Scales a term down to what the joint allows, where being cut off would jolt it. */
static double share_allowed(const gesture *self, const char *control, double extreme)
{
    const sn_show *show = self->turn->show;
    if (extreme == 0 || !strstr(control, "Swing")) {
        return 1;
    }
    /* The last degrees before a limit that the art sets are the least clean. */
    const double wanted = extreme / 0.88;
    return sn_mannequin_range(show->cx, show->mannequin, control, wanted) / wanted;
}

/* On four legs, leaning back would lift the forefeet. */
static bool rears(const sn_turn *turn, sn_pose_term term)
{
    return term.hold < 0 && strcmp(term.name, "spineLean") == 0 &&
           sn_mannequin_has(turn->show->mannequin, "rightHandRoll");
}

static void add_term(const gesture *self, sn_pose_term term)
{
    sn_turn *turn = self->turn;
    double *values = rears(turn, term) ? NULL : sn_turn_dial(turn, term.name);
    if (!values) {
        return;
    }
    const sn_phrase name = sn_turn_name(turn, term.name);
    const sn_envelope *envelope = self->envelope;
    const double hold = term.hold + term.sided * sn_turn_outward(turn);
    const double held = fabs(hold) * (1 + OVERSHOOT) + fabs(term.swing);
    const double passing = 0.7 * fabs(hold) + fabs(term.via);
    const double most = copysign(sn_max(held, passing), hold != 0 ? hold : term.via);
    const bool is_switch =
        strstr(term.name, "HandIk") || strstr(term.name, "ToChin") || strstr(term.name, "Depth");
    const double scale =
        is_switch ? 1 : self->amount * share_allowed(self, name.text, self->amount * most);
    const double overshoot = has_inertia(term.name) ? OVERSHOOT : 0;
    const double lag = strstr(term.name, "ToChin") ? 0 : lag_of(term.name);
    for (int i = 0; i < turn->samples.frame_count; i++) {
        const double time = i / turn->samples.rate - lag;
        const double weight = sn_envelope_at(envelope, time);
        const double past = overshoot *
                            hump(((time - envelope->delay) / envelope->rise - 0.55) / 1.1) *
                            falling(envelope, time);
        const double early = sn_envelope_at(envelope, time + lag);
        values[i] += scale * (hold * (weight + past) + term.via * hump(early));
        values[i] += scale * term.before * hump(time / (envelope->delay + 0.7 * envelope->rise));
        values[i] += term.swing == 0 ? 0 : scale * term.swing * rhythm(self, name.text, time);
    }
}

static void add_row(const gesture *self, const sn_pose_row *row, bool arm_only)
{
    for (int i = 0; i < row->term_count; i++) {
        if (!arm_only || row->terms[i].name[0] == '*') {
            add_term(self, row->terms[i]);
        }
    }
}

void sn_turn_hold(sn_turn *turn, const sn_envelope *envelope, const char *pattern, double value)
{
    double *values = sn_turn_dial(turn, pattern);
    const double lag = pattern[0] == '*' ? 0 : lag_of(pattern);
    for (int i = 0; values && i < turn->samples.frame_count; i++) {
        values[i] += value * sn_envelope_at(envelope, i / turn->samples.rate - lag);
    }
}

static bool row_suits(const sn_turn *turn, const sn_pose_row *row)
{
    const double angle = turn->show->mannequin->anatomy.view_angle;
    const unsigned view = 1U << (int)round(angle / 45);
    return (row->views == 0 || (row->views & view)) &&
           row->nearness != (sn_turn_is_near(turn) ? -1 : 1);
}

double sn_turn_head_clearance(const sn_turn *turn, const sn_pose *pose)
{
    const sn_show *show = turn->show;
    const int head = sn_mannequin_bone(show->mannequin, "head");
    const int hand = sn_mannequin_bone(show->mannequin, sn_turn_name(turn, "*Hand").text);
    if (head < 0 || hand < 0 || sn_box_is_empty(show->head)) {
        return INFINITY;
    }
    const sn_bone *bones = show->rig->bones;
    const sn_vec2 radii = sn_scale(sn_box_size(show->head), 0.5);
    const sn_affine oval = sn_affine_make(sn_add(show->head.min, radii), 0, radii);
    const sn_affine to_setup = sn_compose(bones[head].setup, sn_invert(pose->bones[head]));
    const sn_affine to_oval = sn_compose(sn_invert(oval), sn_compose(to_setup, pose->bones[hand]));
    return sn_length(sn_apply(to_oval, (sn_vec2){bones[hand].length / 2, 0})) - 1;
}

/* The least room that a row leaves between hand and head while it is held. Above 0 it is clear;
 * covering the face counts for much more than covering hair. */
static double room_left(const gesture *self, const sn_pose_row *row)
{
    const sn_show *show = self->turn->show;
    const sn_face_region face = sn_face_region_of(show->rig);
    const int hand = sn_mannequin_bone(show->mannequin, sn_turn_name(self->turn, "*Hand").text);
    if (face.bone < 0 || hand < 0 || sn_box_is_empty(show->head)) {
        return INFINITY;
    }
    SN_SCRATCH(scratch, show->cx);
    sn_turn trial = *self->turn;
    trial.samples = (sn_samples){.cx = &scratch, .rate = 10, .frame_count = 25};
    gesture rehearsal = *self;
    rehearsal.turn = &trial;
    add_row(&rehearsal, &trial.preset->common, false);
    add_row(&rehearsal, row, false);
    sn_player *player = sn_mannequin_player(&scratch, show->mannequin, &trial.samples);
    sn_pose *pose = sn_pose_create(&scratch, show->mannequin->rig);
    double least = INFINITY;
    for (int i = 0; player && pose && i < trial.samples.frame_count; i++) {
        const double time = i / trial.samples.rate;
        if (sn_envelope_at(self->envelope, time) > 0.9 &&
            sn_player_pose(&scratch, player, time, pose)) {
            const double off_face =
                sn_face_clearance(show->rig, &face, pose->bones, hand) - FACE_MARGIN;
            least =
                sn_min(least, sn_turn_head_clearance(self->turn, pose) + 10 * sn_min(off_face, 0));
        }
    }
    return least;
}

static const sn_pose_row *choose_row(const gesture *self)
{
    const sn_preset *preset = self->turn->preset;
    const sn_pose_row *best = NULL;
    double most_room = -INFINITY;
    for (int i = 0; i < preset->row_count && most_room < 0; i++) {
        const sn_pose_row *row = &preset->rows[i];
        const double room = row_suits(self->turn, row) ? room_left(self, row) : -INFINITY;
        if (room > most_room) {
            best = row;
            most_room = room;
        }
    }
    return best;
}

static void pose_side(const gesture *self, bool arm_only)
{
    const sn_pose_row *row = choose_row(self);
    add_row(self, &self->turn->preset->common, arm_only);
    if (row) {
        add_row(self, row, arm_only);
    }
    if (self->turn->preset->arms > 0 &&
        sn_mannequin_has(self->turn->show->mannequin, sn_turn_name(self->turn, "*HandIk").text)) {
        sn_turn_hold(self->turn, self->envelope, "*" SN_ARM_TAKEN, 1);
    }
}

bool sn_turn_strike_pose(sn_turn *turn, const sn_envelope *envelope)
{
    const sn_preset *preset = turn->preset;
    const sn_mannequin *mannequin = turn->show->mannequin;
    gesture self = {.turn = turn, .envelope = envelope, .amount = 1, .count = preset->count};
    self.amount = preset->kind == SN_PRESET_GESTURE ? sn_ask_number(turn, "amount", 1, 0, 1) : 1;
    if (preset->count > 0) {
        /* A longer gesture swings more often, rather than more slowly. */
        const double usual =
            sn_clamp(round(preset->count * turn->duration / preset->duration), 1, 1000);
        self.count = sn_ask_integer(turn, "count", (int)usual, 1, 1000);
    }
    if (preset->rhythm == SN_RHYTHM_SPEECH) {
        self.seed = (uint64_t)sn_ask_integer(turn, "seed", 1, 0, INT32_MAX);
    }
    const bool has_arms = sn_mannequin_bone(mannequin, "leftGrip") >= 0 ||
                          sn_mannequin_bone(mannequin, "rightGrip") >= 0;
    if (preset->arms == 1) {
        pose_side(&self, false);
    } else if (has_arms) {
        turn->side = "right";
        pose_side(&self, false);
        turn->side = "left";
        self.seed += 1000;
        pose_side(&self, true);
    } else {
        turn->side = NULL;
        add_row(&self, &preset->common, false);
    }
    return !sn_failed(turn->show->cx);
}

static bool has_any_dial(const sn_turn *turn)
{
    return turn->samples.dials.count > 0 ||
           sn_turn_fail(
               turn, "%s moves no control that %s has; see its controls with rig-build --describe",
               turn->preset->name, turn->show->rig->file);
}

bool sn_perform_gesture(sn_turn *turn)
{
    const sn_envelope envelope = sn_turn_envelope(turn);
    return (turn->preset->arms != 1 || sn_turn_choose_arm(turn)) &&
           sn_turn_begin(turn, envelope.end) && sn_turn_strike_pose(turn, &envelope) &&
           has_any_dial(turn);
}

/* Every option but those of its timing names a control. */
bool sn_perform_set(sn_turn *turn)
{
    const sn_envelope envelope = sn_turn_envelope(turn);
    const sn_rig *rig = turn->show->rig;
    if (!sn_turn_begin(turn, envelope.end)) {
        return false;
    }
    for (int i = 0; i < turn->command->option_count; i++) {
        const char *name = turn->command->options[i].name;
        const int index = SN_FIND(rig->controls, rig->control_count, name);
        if (turn->asked[i]) {
            continue;
        }
        if (index < 0 || rig->controls[index].term_count > 0) {
            return sn_turn_fail(turn, "%s has no control \"%s\"; %s", rig->file, name,
                                SN_HINT(rig->controls, rig->control_count, name).text);
        }
        const sn_control *control = &rig->controls[index];
        const double value = sn_ask_number(turn, name, 0, control->min, control->max);
        sn_turn_hold(turn, &envelope, name, value - control->rest);
    }
    return !sn_failed(turn->show->cx) && has_any_dial(turn);
}

/* In fast, held shut, and out more slowly. `time` is in seconds from its start. */
static double blink(double time)
{
    return sn_smoothstep(time / 0.08) * sn_smoothstep((0.26 - time) / 0.12);
}

/* Each term of the preset is a wave over the period: `hold` its middle, `swing` its size, and `via`
 * the share of the period by which it trails. */
bool sn_perform_idle(sn_turn *turn)
{
    const bool loops = turn->show->script->is_preset;
    const double amount = sn_ask_number(turn, "amount", 1, 0, 2);
    double period = sn_ask_number(turn, "period", turn->preset->duration, 0.5, 600);
    if (loops) {
        turn->duration = sn_ask_number(turn, "duration", period, 0, INFINITY);
        turn->duration =
            round(turn->duration * turn->show->options.rate) / turn->show->options.rate;
        period = turn->duration / sn_max(1, round(turn->duration / period));
    }
    const sn_envelope envelope = sn_turn_envelope(turn);
    if (!sn_turn_begin(turn, loops ? turn->duration : envelope.end)) {
        return false;
    }
    const sn_pose_row *row = &turn->preset->common;
    for (int k = 0; k < 2 * row->term_count; k++) {
        const sn_pose_term *term = &row->terms[k / 2];
        turn->side = k % 2 ? "left" : "right";
        const double size =
            amount * (strcmp(term->name, "hipsTilt") == 0 ? turn->show->mannequin->tilt : 1);
        double *values = k % 2 == 0 || term->name[0] == '*' ? sn_turn_dial(turn, term->name) : NULL;
        for (int i = 0; values && i < turn->samples.frame_count; i++) {
            const double time = i / turn->samples.rate;
            const double wave =
                term->hold - term->swing * cos(2 * SN_PI * (time / period - term->via));
            values[i] = size * wave * (loops ? 1 : sn_envelope_at(&envelope, time));
        }
    }
    double *lids = sn_turn_dial(turn, "blink");
    for (int k = 0; lids && (k + 0.6) * period + 0.26 <= envelope.end; k++) {
        const double at = (k + 0.6) * period;
        for (int i = (int)(at * turn->samples.rate);
             i < turn->samples.frame_count && i / turn->samples.rate < at + 0.26; i++) {
            lids[i] = blink(i / turn->samples.rate - at);
        }
        sn_turn_intend(
            turn,
            (sn_intent){.kind = SN_INTENT_STEP, .control = "blink", .from = at, .to = at + 0.26});
    }
    return has_any_dial(turn);
}
