/* What the body does above the legs: it bobs and leans, the arms swing against the legs, and what
 * hangs from each part trails it. */
#include "animate/gait/walker.h"

#include "base/text.h"

/* Beats by which each trails what it hangs from. */
static const double FOREARM_LAG = 0.16;
static const double HAND_LAG = 0.42;
static const double CHEST_LAG = 0.1;
static const double HEAD_LAG = 0.22;
static const double HAIR_LAG = 0.3;
/* Seconds by which the arms stop after the feet. */
static const double ARM_DELAY = 0.15;

/* A control that goes to and fro while the figure moves. */
typedef struct wave {
    const char *control;
    double middle, swing;
    double period; /* beats: 1 for each step, 2 for each pair */
    double peak;   /* the beat at which it is highest */
    double delay;  /* beats by which it comes to rest after the body */
} wave;

typedef struct carriage {
    const sn_walker *walker;
    const sn_pace *pace;
    sn_samples *samples;
} carriage;

/* The wave is narrowed to the joint's limits, where being cut off would jolt it. */
static void add_wave(const carriage *self, wave wanted)
{
    const sn_mannequin *mannequin = self->walker->mannequin;
    if (!sn_mannequin_has(mannequin, wanted.control) || (wanted.middle == 0 && wanted.swing == 0)) {
        return;
    }
    sn_context *cx = self->samples->cx;
    const double low =
        sn_mannequin_range(cx, mannequin, wanted.control, wanted.middle - wanted.swing);
    const double high =
        sn_mannequin_range(cx, mannequin, wanted.control, wanted.middle + wanted.swing);
    double *values = sn_samples_dial(self->samples, wanted.control, true);
    for (int i = 0; values && i < self->samples->frame_count; i++) {
        const double beat = sn_pace_beat(self->walker, self->pace, i);
        const double rise = (1 + cos(2 * SN_PI * (beat - wanted.peak) / wanted.period)) / 2;
        values[i] += sn_mix(low, high, rise) * sn_pace_vigour(self->pace, beat, wanted.delay);
    }
}

static void add_arm_wave(const carriage *self, const char *side, const char *control, wave wanted)
{
    const sn_phrase name = sn_phrase_of("%s%s", side, control);
    wanted.control = name.text;
    wanted.period = 2;
    wanted.delay = ARM_DELAY / self->walker->numbers.step_duration;
    add_wave(self, wanted);
}

/* The swing that brings an arm from where it rests to hanging straight down. */
static double hanging_swing(const sn_mannequin *mannequin, const char *side)
{
    const double full_swing = 80; /* degrees */
    const int shoulder = sn_mannequin_bone(mannequin, sn_phrase_of("%sUpperArm", side).text);
    const int wrist = sn_mannequin_bone(mannequin, sn_phrase_of("%sHand", side).text);
    if (shoulder < 0 || wrist < 0) {
        return 0;
    }
    const sn_affine *bones = mannequin->rest->bones;
    const sn_vec2 arm =
        sn_mannequin_px(mannequin, sn_sub(sn_origin(bones[wrist]), sn_origin(bones[shoulder])));
    return (sn_angle_of(arm) - 90) / full_swing;
}

/* From the front, a runner's forearms point at the camera and pump up and down. A walker's hang. */
static void pump_arm(const carriage *self, const char *side, double peak)
{
    const sn_gait_numbers *numbers = &self->walker->numbers;
    const bool walks = self->walker->gait->stance > 1;
    const double swing = numbers->arm_swing;
    const double fold = (walks ? 0.6 : 1.45) * numbers->elbow;
    const double fold_swing = (walks ? 0.2 : 0.35) * swing;
    const sn_phrase elbow = sn_phrase_of("%sLowerArmSwing", side);
    /* An elbow that stops short is at the limit of its art, which a shorter forearm would pass. */
    const bool is_stiff = sn_mannequin_range(self->samples->cx, self->walker->mannequin, elbow.text,
                                             fold + fold_swing) < fold + fold_swing;
    const double depth = walks || is_stiff ? 0.3 : 1;
    add_arm_wave(self, side, "UpperArmOpen",
                 (wave){.middle = 0.06, .swing = -0.05 * swing, .peak = peak});
    add_arm_wave(self, side, "UpperArmShorten",
                 (wave){.middle = 0.12 * depth, .swing = -0.2 * swing * depth, .peak = peak});
    add_arm_wave(self, side, "LowerArmShorten",
                 (wave){.middle = 0.3 * depth, .swing = -0.25 * swing * depth, .peak = peak});
    add_arm_wave(self, side, "LowerArmSwing",
                 (wave){.middle = fold, .swing = fold_swing, .peak = peak + FOREARM_LAG});
}

/* In a side step both arms open as the feet part, and sink as they close. */
static void balance_arm(const carriage *self, const char *side)
{
    const sn_walker *walker = self->walker;
    const char *leading = sn_walker_way(walker) > 0 ? "left" : "right";
    const int leg = sn_starts_with_word(walker->gait->legs[0].end, leading) ? 0 : 1;
    const double apart = walker->legs[leg].phase;
    const double swing = walker->numbers.arm_swing;
    add_arm_wave(self, side, "UpperArmOpen",
                 (wave){.middle = 0.03 + 0.13 * swing, .swing = 0.13 * swing, .peak = apart});
    add_arm_wave(self, side, "LowerArmSwing",
                 (wave){.middle = 0.7 * walker->numbers.elbow,
                        .swing = 0.2 * swing,
                        .peak = apart - 2 * FOREARM_LAG});
}

/* An arm is farthest forward when the other side's leg is: as it lands, or earlier in a run. */
static void swing_arm(const carriage *self, const char *side, double landing)
{
    const sn_gait *gait = self->walker->gait;
    const sn_gait_numbers *numbers = &self->walker->numbers;
    const double swing = numbers->arm_swing;
    const double peak = landing + 1 - sn_max(0, 1 - gait->stance) * 0.6;
    add_arm_wave(self, side, "HandFist", (wave){.middle = gait->fist});
    if (self->walker->mannequin->anatomy.view_angle == 0) {
        if (numbers->stride != 0 && gait->stance > 1 && gait->leg_count == 2) {
            balance_arm(self, side);
        } else {
            pump_arm(self, side, peak);
        }
        return;
    }
    /* Bent arms swing more behind the body than before it. */
    const double closing = swing > 0 ? 0.7 * hanging_swing(self->walker->mannequin, side) : 0;
    const double middle = closing - numbers->elbow * (0.2 + 0.25 * swing);
    add_arm_wave(self, side, "UpperArmSwing",
                 (wave){.middle = middle, .swing = swing, .peak = peak});
    const double fold = gait->elbow_swing * sn_min(swing / gait->numbers.arm_swing, 1.2);
    add_arm_wave(self, side, "LowerArmSwing",
                 (wave){.middle = numbers->elbow, .swing = fold, .peak = peak + FOREARM_LAG});
    add_arm_wave(self, side, "HandSwing",
                 (wave){.swing = sn_min(swing, 0.3), .peak = peak + HAND_LAG});
}

static void carry_upright(const carriage *self)
{
    const sn_gait *gait = self->walker->gait;
    const sn_gait_numbers *numbers = &self->walker->numbers;
    const double jolt = numbers->bob;
    const double facing_camera = cos(sn_radians(self->walker->mannequin->anatomy.view_angle));
    /* A runner leans from the hips as well. */
    const double from_hips = gait->stance < 1 ? 0.45 : 0;
    add_wave(self, (wave){"hipsLean", from_hips * numbers->lean * 20 / 45, 0, 1, 0, 0});
    add_wave(self, (wave){"spineLean", (1 - from_hips) * numbers->lean, 0.3 * jolt, 1,
                          gait->dip + CHEST_LAG, 0});
    add_wave(self, (wave){"headNod", -0.7 * numbers->lean, 0.5 * jolt, 1, gait->dip + HEAD_LAG, 0});
    /* The hip of the swinging leg drops, and the weight goes over the other. */
    const double over_right = self->walker->legs[0].phase + gait->lead;
    const int way = self->walker->mannequin->anatomy.facing;
    if (facing_camera > 0.1) {
        add_wave(self,
                 (wave){"hipsTilt", 0, 0.25 * facing_camera * way * self->walker->mannequin->tilt,
                        2, over_right, 0});
    }
    /* Short legs waddle. */
    add_wave(self, (wave){"spineSway", 0, -0.12 * self->walker->mannequin->stubbiness * way, 2,
                          over_right + CHEST_LAG, 0});
    if (self->walker->numbers.stride == 0) {
        add_wave(self, (wave){"hipsX", 0, -6, 2, over_right, 0});
    }
    for (int i = 0; i < gait->leg_count; i++) {
        swing_arm(self, sn_starts_with_word(gait->legs[i].end, "left") ? "left" : "right",
                  self->walker->legs[i].phase);
    }
}

static void carry_on_all_fours(const carriage *self)
{
    const double jolt = self->walker->numbers.bob;
    const double dip = self->walker->gait->dip;
    add_wave(self, (wave){"spineLean", self->walker->numbers.lean, 0, 1, 0, 0});
    add_wave(self, (wave){"hipsLean", 0, 0.015, 1, dip + 0.25, 0});
    add_wave(self, (wave){"headNod", 0.1, 0.15 + 0.4 * jolt, 1, dip + HEAD_LAG, 0});
    add_wave(self, (wave){"earSway", -0.2 * self->walker->mannequin->anatomy.facing, 0.3 + jolt, 1,
                          dip + HEAD_LAG + HAIR_LAG, 0});
}

bool sn_walker_carry_body(const sn_walker *walker, const sn_pace *pace, sn_samples *samples)
{
    const carriage self = {walker, pace, samples};
    const sn_gait *gait = walker->gait;
    const double bob = walker->numbers.bob;
    double *travel = sn_samples_dial(samples, "travelX", false);
    for (int i = 0; travel && i < samples->frame_count; i++) {
        travel[i] = sn_pace_progress(pace, sn_pace_beat(walker, pace, i)) * walker->numbers.stride *
                    sn_walker_way(walker);
    }
    sn_samples_dial(samples, "hipsRaise", false);
    add_wave(&self, (wave){"hipsRaise", gait->stance < 1 ? 0 : -bob, -bob, 1, gait->dip, 0});
    if (gait->leg_count == 2) {
        carry_upright(&self);
    } else {
        carry_on_all_fours(&self);
    }
    const double breeze =
        sn_min(walker->numbers.stride / walker->numbers.step_duration / 4000, 0.6);
    const int ahead = walker->mannequin->anatomy.facing * sn_walker_way(walker);
    add_wave(&self, (wave){"hairSway", -breeze * ahead, 0, 1, 0, 0});
    add_wave(&self, (wave){"hairRaise", 0, sn_min(2 * bob, 0.6), 1, gait->dip + HAIR_LAG + 0.5, 0});
    add_wave(&self, (wave){"tailSway", 0, 0.3, 2, gait->dip + HAIR_LAG, 0});
    add_wave(&self, (wave){"tailRaise", 0.1, bob, 1, gait->dip + HAIR_LAG + 0.5, 0});
    return !sn_failed(samples->cx);
}
