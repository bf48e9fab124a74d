/* Motions: tracks, constraints and what they are meant to do. A motion names bones and controls;
 * the index beside each name is -1 until the motion is bound to a rig. */
#ifndef SINEW_MOTION_H
#define SINEW_MOTION_H

#include "sinew/curve.h"
#include "sinew/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A file that a document was made from. Every later document carries these on. */
typedef struct sn_source {
    const char *path; /* from the folder that the command ran in */
    const char *role; /* "rig", "picture" or "motion" */
    char sha256[65];
    const char *licence; /* or NULL */
} sn_source;

typedef struct sn_sources {
    int count;
    sn_source *items;
} sn_sources;

/* Lua that computes a channel's value, and where it was written. */
typedef struct sn_expression {
    const char *source;
    const char *file, *place;
} sn_expression;

typedef struct sn_factor {
    const char *name;
    int control;
} sn_factor;

/* A value that may change: a curve over time or over a control, times any factors, and then
 * whatever an expression makes of that. */
typedef struct sn_channel {
    sn_curve curve;
    const char *by_name; /* the control, or NULL for time */
    int by;
    int factor_count;
    sn_factor *factors;
    const sn_expression *expression; /* or NULL */
} sn_channel;

typedef enum sn_property {
    SN_PROPERTY_ROTATE, /* degrees added to the setup rotation */
    SN_PROPERTY_X,      /* added to the setup position, along the parent's axes */
    SN_PROPERTY_Y,
    SN_PROPERTY_SCALE, /* factors on the setup scale */
    SN_PROPERTY_SCALE_X,
    SN_PROPERTY_SCALE_Y,
    SN_PROPERTY_CONTROL, /* the value of a control */
    SN_PROPERTY_STRETCH, /* a factor on the length; children move with it, and keep their shape */
    SN_PROPERTY_WIDEN,   /* the same across the bone */
} sn_property;

/* A stretch of time in which something is in force. Its weight eases from 0 at `from` to 1, and
 * back to 0 at `to`; without a fade it is 1 up to and at that end. */
typedef struct sn_time_span {
    double from, to;          /* seconds; either may be infinite */
    double fade_in, fade_out; /* seconds, inside the span */
} sn_time_span;

/* How a track, or all of a motion, lies on what earlier motions made of the same value. */
typedef struct sn_blending {
    int span_count;      /* 0 for always; outside its spans, what lies beneath shows */
    sn_time_span *spans; /* by rising `from` */
    bool additive;       /* adds to what lies beneath, or multiplies a scale; else it takes over */
    bool optional;       /* dropped with a note if the rig lacks a name that it needs */
} sn_blending;

typedef struct sn_track {
    const char *name; /* of the bone or control */
    int target;
    sn_property property;
    sn_channel value;
    sn_blending blending; /* its spans run on the clock of the keys, so they repeat in a loop */
    bool accumulates;     /* each repeat of a loop starts from where the last one ended */
} sn_track;

/* A point that moves with a bone, or a fixed one. */
typedef struct sn_anchor {
    const char *bone_name; /* NULL: `point` is in world space */
    int bone;
    sn_vec2 point;
    bool at_tip; /* binding sets `point` to the bone's tip */
} sn_anchor;

/* Two bones that reach for a target; or, with a `joint`, one bone and a bend of the part on it, in
 * which case binding makes that bone both `upper` and `lower`. */
typedef struct sn_ik {
    const char *name;
    const char *upper_name, *lower_name;
    int upper, lower;
    sn_anchor target;
    int bend;        /* +1 puts the knee on +x when the target is straight below; or -1 */
    sn_channel mix;  /* 0 keeps the tracks' angles, 1 replaces them */
    double softness; /* distance short of full reach at which the limb starts to ease */
    bool must_reach; /* false for a limb that only points */

    const char *joint; /* the id of the bend, or NULL */
    sn_vec2 end;       /* the place on the limb at rest that is put on the target */
    bool has_pole;     /* binding then sets `bend` so that the joint points to the pole's side */
    sn_vec2 pole;

    double depth; /* 0..1: the share of the bend that points at the camera and shortens the bones */
    bool reach_if_keyed; /* `must_reach` holds only when a motion keys what moves the target */
    bool optional;       /* as in sn_blending */
} sn_ik;

typedef enum sn_link_kind {
    SN_LINK_ATTACH, /* puts the bone's origin on the target */
    SN_LINK_AIM,    /* points one of the bone's axes at it */
    SN_LINK_ORIENT, /* turns the bone as the target has turned, and leaves it in place */
} sn_link_kind;

/* Makes a bone follow a place. */
typedef struct sn_link {
    const char *name;
    sn_link_kind kind;
    const char *bone_name;
    int bone;
    /* With a part, `target.point` is a place on it at rest, which its deformers and bones carry;
     * `target.at_tip` then stands for the origin of the part's bone. */
    sn_anchor target;
    const char *part_name;
    int part;
    int vertex; /* of the part, from 1, in place of the point; or 0 */
    sn_channel mix;
    bool rotates;  /* an attached bone turns as its target does */
    double axis;   /* degrees, in the aimed bone's space */
    bool optional; /* as in sn_blending */
} sn_link;

/* Two points that must stay together. Measured, never enforced. */
typedef struct sn_contact {
    const char *name;
    sn_anchor effector, target;
    double from, to; /* seconds, both included */
    double tolerance;
    bool fixed;    /* listed under "fixedContacts": a bone's origin on a world point */
    bool optional; /* as in sn_blending */
} sn_contact;

typedef enum sn_intent_kind {
    SN_INTENT_STEP,        /* may jump between two frames */
    SN_INTENT_OSCILLATION, /* may shake */
    SN_INTENT_RESET,       /* may snap back, like a scrolling backdrop */
    SN_INTENT_STILL,       /* must not move */
    SN_INTENT_SCALE,       /* the bone changes scale; follows from its tracks */
    SN_INTENT_SHIFT,       /* the bone moves within its parent; follows from its tracks */
    SN_INTENT_STRETCH,     /* the bone alone changes length; follows from its tracks and IK */
    SN_INTENT_SLIDE,       /* the foot may slide on the ground */
    SN_INTENT_TOUCH,       /* the hand may stay over the face */
    SN_INTENT_GAIT,        /* the feet below the bone step in turn, and clear the ground */
} sn_intent_kind;

/* Tells the gates what is meant. Exactly one of `bone`, `part` and `control` is set. */
typedef struct sn_intent {
    sn_intent_kind kind;
    const char *bone;
    const char *part;
    double from, to;     /* seconds, both included; `to` may be infinite */
    const char *control; /* stands for whatever it moves; a rig need not have it */
    bool optional;       /* as in sn_blending */
    double lift;         /* of a gait: the px by which its feet rise; or 0 */
} sn_intent;

typedef struct sn_constraints {
    int ik_count;
    sn_ik *iks; /* solved in order, after the tracks and the links that they depend on */
    int link_count;
    sn_link *links;
    int contact_count;
    sn_contact *contacts;
    int intent_count;
    sn_intent *intents;
} sn_constraints;

/* Plays one of the rig's named actions, until a cue that starts later has faded in over it. Cues
 * with the same start play together. */
typedef struct sn_cue {
    const char *action;
    double start;   /* seconds */
    double fade;    /* seconds from `start` until it has taken over; and before `end` */
    double end;     /* infinite, or when it has faded out with nothing to follow it */
    double speed;   /* 1 plays it as it was made */
    sn_channel mix; /* 0..1: its weight over what lies beneath */
    bool optional;
} sn_cue;

typedef struct sn_motion {
    const char *file; /* for messages */
    double rate;      /* frames a second */
    double duration;  /* seconds; a whole number N of frames, which gives N + 1 samples */
    bool loop;        /* claims that sample N equals sample 0 */
    int track_count;
    sn_track *tracks;
    sn_constraints constraints;
    sn_sources sources;

    /* Without spans, a motion that starts late fades in before its start, and one that ends early
     * gives back what it took over from earlier motions; whatever else it keys holds. */
    sn_blending blending; /* its spans count from `start`, and do not repeat */
    double start;         /* the second of the clip at which its own time is 0 */
    int cue_count;
    sn_cue *cues; /* by rising start; they lie beneath the motion's own tracks */

    int closure_count;
    sn_vec2 *closures; /* of speech: from x to y seconds the lips are shut. Only a record */
} sn_motion;

/* A motion stored in a rig. It has no cues. */
typedef struct sn_action {
    const char *name;
    sn_motion motion;
} sn_action;

#ifdef __cplusplus
}
#endif

#endif
