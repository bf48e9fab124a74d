/* Commands that move the feet or the whole weight: gaits, the jump and sitting down. */
#include <string.h>

#include "animate/act/turn.h"
#include "animate/gait/walker.h"
#include "sinew/limits.h"

enum {
    SHRINKINGS = 20
};

static const char LEG_CONTROLS[] = "leftFootIk leftFootY rightFootIk rightFootY hipsY";

static sn_gait_options ask_gait(sn_turn *turn)
{
    sn_gait_options options = sn_gait_defaults();
    sn_gait_numbers *numbers = &options.numbers;
    options.rate = turn->show->options.rate;
    options.steps = sn_ask_integer(turn, "steps", 0, 1, SN_MAX_STEPS);
    options.distance = sn_ask_number(turn, "distance", 0, 1e-9, SN_MAX_MAGNITUDE);
    options.from_walking = sn_ask_word(turn, "from", "rest walking", 0) == 1;
    options.in_place = sn_ask_word(turn, "travel", "forward in_place", 0) == 1;
    options.direction =
        (sn_gait_direction)sn_ask_word(turn, "direction", "forward backward left right", 0);
    numbers->step_duration = sn_ask_number(turn, "stepDuration", NAN, 0.05, 10);
    numbers->stride = sn_ask_number(turn, "stride", NAN, 0, SN_MAX_MAGNITUDE);
    numbers->lift = sn_ask_number(turn, "lift", NAN, 1e-9, SN_MAX_MAGNITUDE);
    numbers->arm_swing = sn_ask_number(turn, "armSwing", NAN, 0, 1);
    numbers->elbow = sn_ask_number(turn, "elbow", NAN, 0, 1);
    numbers->bob = sn_ask_number(turn, "bob", NAN, 0, 1);
    numbers->lean = sn_ask_number(turn, "lean", NAN, -1, 1);
    return options;
}

/* Mirroring is a cut to the other side, so it is for a figure that stands. */
static bool face_direction(sn_turn *turn, const sn_gait *gait, sn_gait_options *options)
{
    sn_show *show = turn->show;
    const bool crosses = options->direction == SN_GAIT_LEFT || options->direction == SN_GAIT_RIGHT;
    if (crosses && sn_gait_side_steps(&show->mannequin->anatomy, gait)) {
        const bool goes_right = (options->direction == SN_GAIT_RIGHT) != show->is_mirrored;
        options->direction = goes_right ? SN_GAIT_RIGHT : SN_GAIT_LEFT;
    } else if (crosses) {
        const bool mirrors =
            (options->direction == SN_GAIT_RIGHT) != (show->mannequin->anatomy.facing > 0);
        turn->flips = mirrors != show->is_mirrored;
        show->is_mirrored = mirrors;
        options->direction = SN_GAIT_FORWARD;
    }
    return !options->from_walking || turn->start == 0 ||
           sn_turn_fail(
               turn,
               "a figure that stands cannot be in mid-stride; keep from=walking for a walk at 0 s");
}

static void add_travel(sn_turn *turn)
{
    sn_show *show = turn->show;
    const int last = turn->samples.frame_count - 1;
    static const char *const ALONG_GROUND[] = {"travelX", "groundScroll"};
    for (int k = 0; k < SN_COUNT(ALONG_GROUND); k++) {
        double *values = sn_samples_find(&turn->samples, ALONG_GROUND[k]);
        for (int i = 0; values && show->is_mirrored && i <= last; i++) {
            values[i] = -values[i];
        }
    }
    const double *x = sn_samples_find(&turn->samples, "travelX");
    const double *y = sn_samples_find(&turn->samples, "travelY");
    show->travel = sn_add(show->travel, (sn_vec2){x ? x[last] : 0, y ? y[last] : 0});
    turn->duration = last / turn->samples.rate;
}

bool sn_perform_gait(sn_turn *turn)
{
    sn_show *show = turn->show;
    const sn_repertoire *repertoire = show->repertoire;
    const int index = SN_FIND(repertoire->gaits, repertoire->gait_count, turn->preset->name);
    if (index < 0) {
        return sn_turn_fail(turn, "%s has the wrong number of legs to %s; use walk",
                            show->rig->file, turn->preset->name);
    }
    const sn_gait *gait = &repertoire->gaits[index];
    sn_gait_options options = ask_gait(turn);
    if (options.steps == 0 && options.distance == 0) {
        /* Whole steps, with the closing one begun by the time that the next command starts. */
        const double step = isnan(options.numbers.step_duration) ? gait->numbers.step_duration
                                                                 : options.numbers.step_duration;
        const double seconds = sn_min(turn->is_open ? INFINITY : turn->duration, turn->release);
        options.steps = (int)sn_clamp(round(seconds / step - gait->ramp - 0.2), 1, SN_MAX_STEPS);
    }
    sn_walker walker;
    if (!sn_turn_require(turn, "") || !face_direction(turn, gait, &options) ||
        !sn_turn_begin(turn, 0)) {
        return false;
    }
    if (show->is_rehearsal && options.distance == 0) {
        turn->duration = sn_gait_duration(gait, &options);
        return true;
    }
    if (!sn_gait_sample(show->mannequin, gait, &options, &walker, &turn->samples)) {
        return sn_turn_blame(turn);
    }
    for (int i = 0; i < gait->leg_count; i++) {
        double *ik = sn_samples_find(&turn->samples, sn_phrase_of("%sIk", gait->legs[i].end).text);
        memset(ik, 0, (size_t)turn->samples.frame_count * sizeof *ik); /* as it rests */
    }
    add_travel(turn);
    sn_intent intents[SN_GAIT_INTENTS];
    const int count = sn_gait_intents(&walker, turn->duration, intents);
    for (int i = 0; i < count; i++) {
        sn_turn_intend(turn, intents[i]);
    }
    return true;
}

typedef struct knot {
    double at, value, slope;
} knot;

/* A cubic through each pair of knots. The end values hold. */
static double through(const knot *knots, int count, double at)
{
    int next = 1;
    while (next < count - 1 && at > knots[next].at) {
        next++;
    }
    const knot from = knots[next - 1];
    const knot to = knots[next];
    const double span = to.at - from.at;
    const double u = sn_clamp((at - from.at) / span, 0, 1);
    return sn_mix(from.value, to.value, sn_smoothstep(u)) +
           span * u * (1 - u) * (from.slope * (1 - u) - to.slope * u);
}

#define THROUGH(at, ...)                                                                           \
    through((const knot[]){__VA_ARGS__}, SN_COUNT(((const knot[]){__VA_ARGS__})), at)

static void put(sn_turn *turn, const char *pattern, int frame, double value)
{
    static const char *const SIDES[] = {"left", "right"};
    for (int i = 0; i < (pattern[0] == '*' ? SN_COUNT(SIDES) : 1); i++) {
        turn->side = SIDES[i];
        double *values = sn_turn_dial(turn, pattern);
        if (values) {
            values[frame] = value;
        }
    }
}

/* px, and shares of the duration. */
typedef struct jump {
    double height, crouch, tuck;
    sn_vec2 travel;
    double roll;    /* of *FootRoll as it leaves */
    double leaving; /* the hips' height then */
    double elbow;   /* the share of the arms' bend that the elbows allow */
    double fling;   /* the share of their rise that keeps the hands in sight beside the head */
} jump;

static const double CROUCHED = 0.27;
static const double TAKE_OFF = 0.39;
static const double TOUCH_DOWN = 0.67;
static const double SQUASHED = 0.78;

/* The jump is through its landing this much sooner, which leaves it longer to settle. */
static const double HASTE = 1.13;

static double progress_at(double share)
{
    const double landed = SQUASHED / HASTE;
    const double left = (1 - share) / (1 - landed);
    return share < landed ? share * HASTE : 1 - (1 - SQUASHED) * pow(left, 1.6);
}

static double hips_height(const jump *self, double at)
{
    const double flight = TOUCH_DOWN - TAKE_OFF;
    const double speed = 4 * (self->height - self->leaving) / flight;
    const double push = sn_min(speed, 3 * (self->leaving + self->crouch) / (TAKE_OFF - CROUCHED));
    const double ease = sn_unlock_knees(sn_smoothstep(at / CROUCHED));
    return ease * THROUGH(at, {0, 0, 0}, {CROUCHED, -self->crouch, 0},
                          {TAKE_OFF, self->leaving, push}, {TAKE_OFF + flight / 2, self->height, 0},
                          {TOUCH_DOWN, self->leaving, -push}, {SQUASHED, -0.75 * self->crouch, 0},
                          {1, 0, 0});
}

static void swing_arms(sn_turn *turn, const jump *self, int frame, double at)
{
    /* Back in the crouch, thrown up with the spring, and down for the landing. */
    const double back = THROUGH(at, {0, 0, 0}, {CROUCHED - 0.03, 1, 0}, {TAKE_OFF, 0, 0});
    const double up = self->fling * THROUGH(at, {CROUCHED - 0.02, 0, 0}, {0.5, 1, 0},
                                            {SQUASHED, 0.22, -2}, {1, 0, 0});
    const double fold = THROUGH(at, {0, 0, 0}, {CROUCHED, 0.12, 0}, {0.42, 0.4, 0}, {0.58, 0.2, 0},
                                {0.82, 0.28, 0}, {1, 0, 0});
    if (turn->show->mannequin->anatomy.view_angle == 0) {
        put(turn, "*UpperArmOpen", frame, 0.06 * back + 0.6 * up);
        put(turn, "*LowerArmSwing", frame, self->elbow * (0.25 * back - 0.8 * fold * up));
    } else if (turn->show->mannequin->anatomy.view_angle < 90) {
        put(turn, "*UpperArmSwing", frame, -0.6 * back);
        put(turn, "*UpperArmOpen", frame, 0.68 * up);
        put(turn, "*LowerArmSwing", frame, self->elbow * fold * 0.5 * (1 - up));
    } else {
        put(turn, "*UpperArmSwing", frame, -0.6 * back);
        put(turn, "*UpperArmRaise", frame, 0.62 * up);
        put(turn, "*LowerArmSwing", frame, self->elbow * fold * 0.8);
    }
    put(turn, "*HandSwing", frame,
        THROUGH(at, {CROUCHED, 0, 0}, {0.42, -0.5, 0}, {0.7, 0.5, 0}, {1, 0, 0}));
    put(turn, "*HandSpread", frame, 0.7 * up);
}

static void sample_jump(sn_turn *turn, const jump *self)
{
    const int last = turn->samples.frame_count - 1;
    const bool is_turned = turn->show->mannequin->anatomy.view_angle > 0;
    for (int i = 0; i <= last; i++) {
        const double at = progress_at((double)i / last);
        const double flown = sn_clamp((at - TAKE_OFF) / (TOUCH_DOWN - TAKE_OFF), 0, 1);
        const double hips = hips_height(self, at);
        const double tuck = self->tuck * pow(sin(SN_PI * flown), 2);
        const double low = sn_max(0, -hips) / 60;
        const double squash =
            THROUGH(at, {0, 0, 0}, {CROUCHED + 0.01, 1, 0}, {TAKE_OFF + 0.04, -0.15, 0},
                    {0.6, 0.1, 0}, {SQUASHED + 0.03, 0.8, 0}, {1, 0, 0});
        put(turn, "hipsY", i, -hips);
        put(turn, "hipsX", i, is_turned ? -30 * low * low / (0.3 + low) : 0);
        put(turn, "*FootY", i, flown > 0 && flown < 1 ? -(hips - self->leaving) - tuck : 0);
        put(turn, "*FootRoll", i,
            THROUGH(at, {CROUCHED + 0.03, 0, 0}, {TAKE_OFF, self->roll, 0},
                    {TOUCH_DOWN, self->roll, 0}, {SQUASHED - 0.03, 0, 0}));
        put(turn, "travelX", i, self->travel.x * sn_smoothstep(sn_smoothstep(flown)));
        put(turn, "travelY", i,
            self->travel.y * (self->travel.y < 0 ? sn_smoothstep(1.5 * flown)
                                                 : sn_smoothstep(1.5 * flown - 0.5)));
        put(turn, "hipsLean", i, 0.3 * squash * self->crouch / 60 * turn->show->mannequin->tilt);
        put(turn, "spineLean", i, 0.55 * squash);
        put(turn, "spineStretch", i,
            THROUGH(at, {0, 0, 0}, {CROUCHED, -0.4, 0}, {TAKE_OFF + 0.03, 0.5, 0}, {0.54, 0, 0},
                    {TOUCH_DOWN, 0.25, 0}, {SQUASHED + 0.02, -0.5, 0}, {1, 0, 0}));
        put(turn, "headNod", i,
            THROUGH(at, {0, 0, 0}, {CROUCHED, -0.35, 0}, {0.42, 0.15, 0}, {0.62, -0.3, 0},
                    {0.86, 0.2, 0}, {1, 0, 0}));
        put(turn, "hairRaise", i,
            THROUGH(at, {0, 0, 0}, {0.2, 0.3, 0}, {0.43, -0.9, 0}, {0.68, 1, 0}, {0.86, -0.5, 0},
                    {1, 0, 0}));
        swing_arms(turn, self, i, at);
    }
}

/* px that the hips can rise with the feet rolled onto their toes, less a little for the knees. */
static double tiptoe_height(sn_turn *turn, double roll)
{
    const double slack = 3;
    const sn_mannequin *mannequin = turn->show->mannequin;
    SN_SCRATCH(scratch, turn->show->cx);
    sn_turn trial = *turn;
    trial.samples = (sn_samples){.cx = &scratch, .rate = 1, .frame_count = 2};
    put(&trial, "*FootRoll", 0, roll);
    const sn_pose *pose = sn_mannequin_pose(&scratch, mannequin, &trial.samples, 0);
    return pose ? -sn_mannequin_sinking(mannequin, pose, 1) - slack : 0;
}

static double clear_fling(const sn_turn *turn, jump self)
{
    const int least = 5;    /* tenths */
    const double top = 0.5; /* the share of the jump at which the arms are highest */
    SN_SCRATCH(scratch, turn->show->cx);
    sn_turn trial = *turn;
    trial.samples = (sn_samples){.cx = &scratch, .rate = 1, .frame_count = 2};
    for (int tenths = 10; tenths >= least; tenths--) {
        self.fling = tenths / 10.0;
        swing_arms(&trial, &self, 0, top);
        const sn_pose *pose = sn_mannequin_pose(&scratch, turn->show->mannequin, &trial.samples, 0);
        if (!pose) {
            break;
        }
        trial.side = "left";
        const double left = sn_turn_head_clearance(&trial, pose);
        trial.side = "right";
        if (sn_min(left, sn_turn_head_clearance(&trial, pose)) > 0.25) {
            break;
        }
    }
    return self.fling;
}

bool sn_perform_jump(sn_turn *turn)
{
    const sn_show *show = turn->show;
    const double unit = show->mannequin->anatomy.leg_unit;
    jump self = {.height = sn_ask_number(turn, "height", 60, 10, 200),
                 .crouch = 60 * sn_ask_number(turn, "crouch", 1, 0.2, 2),
                 .tuck = 75 * sn_ask_number(turn, "tuck", 1, 0, 2),
                 .roll = -0.45};
    self.travel.x = sn_ask_number(turn, "distance", 0, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE) / unit;
    self.travel.y = -sn_ask_number(turn, "onto", 0, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE) / unit;
    if (!sn_turn_require(turn, LEG_CONTROLS) || !sn_turn_require(turn, "leftUpperLegShorten")) {
        return false;
    }
    self.elbow = sn_mannequin_range(show->cx, show->mannequin, "rightLowerArmSwing", 0.35) / 0.35;
    self.fling = clear_fling(turn, self);
    for (int i = 0; i < SHRINKINGS && sn_turn_begin(turn, turn->duration); i++) {
        self.leaving = sn_min(tiptoe_height(turn, self.roll), 0.6 * self.height);
        sample_jump(turn, &self);
        if (sn_mannequin_stands(show->cx, show->mannequin, &turn->samples)) {
            break;
        }
        self.crouch *= 0.88;
        self.tuck *= 0.8;
        self.roll *= 0.88;
    }
    add_travel(turn);
    /* The knees fold and straighten three times in quick succession. */
    sn_turn_intend(turn, (sn_intent){.kind = SN_INTENT_OSCILLATION,
                                     .bone = "hips",
                                     .from = CROUCHED / HASTE * turn->duration,
                                     .to = SQUASHED / HASTE * turn->duration});
    return !sn_failed(show->cx);
}

bool sn_perform_sit(sn_turn *turn)
{
    const sn_show *show = turn->show;
    const sn_mannequin *mannequin = show->mannequin;
    const sn_envelope envelope = sn_turn_envelope(turn);
    const int seat = SN_FIND(show->rig->sockets, show->rig->socket_count, "seat");
    if (!sn_turn_require(turn, LEG_CONTROLS) || !sn_turn_require(turn, "leftUpperLegShorten") ||
        seat < 0) {
        return sn_turn_fail(turn,
                            "sit needs the socket \"seat\"; build the rig again from its drawing");
    }
    const double unit = mannequin->anatomy.leg_unit;
    const double ground = mannequin->rest->bones[sn_mannequin_bone(mannequin, "root")].y;
    const double standing =
        (ground - sn_socket_frame(&show->rig->sockets[seat], mannequin->rest->bones).y) / unit;
    const double asked =
        sn_ask_number(turn, "height", NAN, (standing - 200) * unit, standing * unit);
    double drop = isnan(asked) ? 165 : standing - asked / unit;
    for (int i = 0; i < SHRINKINGS && sn_turn_begin(turn, envelope.end); i++, drop *= 0.93) {
        /* The thighs swing about the knees, which stay over the feet. */
        const double thigh = 185;
        const double back = mannequin->anatomy.view_angle > 0
                                ? sqrt(sn_min(drop, thigh) * (2 * thigh - sn_min(drop, thigh)))
                                : 0;
        for (int k = 0; k < turn->samples.frame_count; k++) {
            double seated = sn_envelope_at(&envelope, k / turn->samples.rate);
            seated *= sn_unlock_knees(seated);
            put(turn, "hipsY", k, drop * seated);
            put(turn, "hipsX", k, -0.85 * back * seated * (1.6 - 0.6 * seated));
        }
        if (sn_mannequin_stands(show->cx, mannequin, &turn->samples)) {
            break;
        }
        if (!isnan(asked)) {
            return sn_turn_fail(
                turn, "the knees cannot bend enough to sit at a height of %g; raise the seat",
                asked);
        }
    }
    turn->duration = envelope.end;
    return !sn_failed(show->cx) && sn_turn_strike_pose(turn, &envelope);
}
