/* One command's turn in a performance, and the calls that perform each kind. */
#ifndef SN_ANIMATE_ACT_TURN_H
#define SN_ANIMATE_ACT_TURN_H

#include "animate/act/repertoire.h"
#include "animate/mannequin.h"
#include "base/text.h"

typedef SN_LIST(sn_intent) sn_intent_list;
typedef SN_LIST(sn_cue) sn_cue_list;

/* What all the turns of a script share. */
typedef struct sn_show {
    sn_context *cx;
    const sn_rig *rig;
    const sn_mannequin *mannequin;
    const sn_repertoire *repertoire;
    const sn_script *script;
    sn_act_options options; /* with the rate settled */
    sn_report *report;
    sn_box head;    /* its art, in the setup pose; empty without one */
    sn_vec2 travel; /* px covered by the walks and jumps so far */
    bool is_mirrored;
    const char *carrier; /* the side whose hand has a prop by now, or NULL */
    bool is_rehearsal;   /* only the length of each turn is wanted */
    sn_intent_list intents;
    sn_cue_list cues;
} sn_show;

typedef struct sn_turn {
    sn_show *show;
    const sn_act_command *command;
    const sn_preset *preset;
    bool *asked;            /* per option */
    sn_phrase known;        /* the options that were asked for */
    double start, duration; /* seconds; the start is on a frame */
    double release;         /* seconds after its start at which another ends it; or infinite */
    bool is_open;           /* it has no length of its own */
    double length;          /* of a command for the legs: the seconds until they are free again */
    bool flips;             /* it turns the figure round */
    const char *side;       /* "left" or "right", once chosen */

    /* What it adds to the resting pose, from its start. The last values hold. */
    sn_samples samples;
    double contact; /* of a reach: the seconds after its start at which the prop changes hands */
} sn_turn;

/* Dials that steer the mixing and are not controls. Both follow a side's name. */
#define SN_ARM_TAKEN "Arm.taken"
#define SN_ARM_ON_TARGET "HandIk"

/* turn.c. A bad value records an error and gives `otherwise`. */
bool sn_turn_fail(const sn_turn *turn, const char *format, ...) SN_PRINTF(2, 3);
/* Puts the command's place before an error that is already recorded. Returns false. */
bool sn_turn_blame(const sn_turn *turn);
void sn_turn_warn(const sn_turn *turn, const char *format, ...) SN_PRINTF(2, 3);
const char *sn_ask_text(sn_turn *turn, const char *name, const char *otherwise);
double sn_ask_number(sn_turn *turn, const char *name, double otherwise, double min, double max);
int sn_ask_integer(sn_turn *turn, const char *name, int otherwise, int min, int max);
/* The index in a list separated by spaces. */
int sn_ask_word(sn_turn *turn, const char *name, const char *words, int otherwise);
/* "x,y". Returns whether it was given. */
bool sn_ask_point(sn_turn *turn, const char *name, sn_vec2 *point);
void sn_turn_warn_of_unasked(const sn_turn *turn);

/* Gives `samples` the frames for so many seconds, and no dials. */
bool sn_turn_begin(sn_turn *turn, double seconds);
/* The dial of a control, in whose name "*" is the turn's side. NULL when the rig lacks it. */
double *sn_turn_dial(sn_turn *turn, const char *pattern);
sn_phrase sn_turn_name(const sn_turn *turn, const char *pattern);
/* Refuses, naming all that are missing, unless the rig has these controls. */
bool sn_turn_require(const sn_turn *turn, const char *patterns);
/* Sets `side` to the one asked for, or else to the near arm if that suits. */
bool sn_turn_choose_arm(sn_turn *turn);
/* +1 for the left side, which is toward +x; -1 for the right. */
int sn_turn_outward(const sn_turn *turn);
bool sn_turn_is_near(const sn_turn *turn);
void sn_turn_intend(const sn_turn *turn, sn_intent intent);

/* gesture.c */
/* How far into its pose a turn is: 0 at both ends, 1 between. */
typedef struct sn_envelope {
    double rise, fall; /* seconds */
    double end;
    double delay; /* before the rise */
} sn_envelope;

sn_envelope sn_turn_envelope(sn_turn *turn);
double sn_envelope_at(const sn_envelope *envelope, double time);
/* Adds the preset's common pose and the row that suits, to samples that are begun. */
bool sn_turn_strike_pose(sn_turn *turn, const sn_envelope *envelope);
/* Adds `value` times the envelope to a dial, if the rig has it. */
void sn_turn_hold(sn_turn *turn, const sn_envelope *envelope, const char *pattern, double value);
/* How far the turn's hand is outside the oval of the head's art, in its radii. */
double sn_turn_head_clearance(const sn_turn *turn, const sn_pose *pose);
bool sn_perform_gesture(sn_turn *turn);
bool sn_perform_set(sn_turn *turn);
bool sn_perform_idle(sn_turn *turn);

/* aim.c */
bool sn_perform_point(sn_turn *turn);
bool sn_perform_look(sn_turn *turn);
/* From the front an elbow only folds toward the middle, so a bent arm that reaches outward would
 * have its elbow in the air. This is the *ArmShorten with which it is straight instead, as if it
 * also pointed at the camera. 0 in a turned view. */
double sn_turn_foreshortening(const sn_turn *turn, sn_vec2 shoulder, sn_vec2 wrist);

/* legs.c and reach.c */
/* A straight knee bends by the square root of the hips' fall, so a crouch that is this far along is
 * scaled by this much, or the knees would start with a jerk. */
static inline double sn_unlock_knees(double share)
{
    return sn_smoothstep(sqrt(share / 0.35));
}
bool sn_perform_gait(sn_turn *turn);
bool sn_perform_jump(sn_turn *turn);
bool sn_perform_sit(sn_turn *turn);
bool sn_perform_reach(sn_turn *turn);

/* mix.c. Adds up the turns into `samples`, which has its rate and length. */
bool sn_show_mix(sn_show *show, const sn_turn *turns, int count, sn_samples *samples);
/* The motion, with the blending that lets it ride on others. */
sn_motion *sn_show_bake(sn_context *cx, const sn_show *show, const sn_samples *samples, bool loop);

/* drivers.c and follow_through.c. These add to the whole performance, from the turn's start. */
bool sn_drive(sn_turn *turn, sn_samples *samples, bool loop);
bool sn_drive_spring(sn_turn *turn, sn_samples *samples, bool loop);
bool sn_drive_hair(sn_turn *turn, sn_samples *samples, bool loop);
/* spring_controls.c. Refuses springs on controls that follow one another in a circle. */
bool sn_springs_check(sn_turn *turns, int count);

#endif
