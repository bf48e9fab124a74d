/* Walks, jogs, runs and trots for rigs with the standard controls. */
#ifndef SINEW_GAIT_H
#define SINEW_GAIT_H

#include "sinew/report.h"
#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_LEGS = 4,
    SN_MAX_STEPS = 100000
};

typedef struct sn_gait_leg {
    const char *end; /* the bone of its foot or paw, as in "leftFoot" */
    double phase;    /* the steps, 0..2, after which it lands */
} sn_gait_leg;

/* The numbers that users tune. */
typedef struct sn_gait_numbers {
    double step_duration; /* seconds */
    double stride;        /* the length of one step */
    double lift;          /* how far a swinging foot clears the ground */
    double arm_swing;     /* of *UpperArmSwing, either way */
    double elbow;         /* of *LowerArmSwing, on average */
    double bob;           /* of hipsRaise, either way */
    double lean;          /* of spineLean */
} sn_gait_numbers;

/* A way of moving, from sn_gait_load(). Lengths are the standard controls' px, and times steps. */
typedef struct sn_gait {
    const char *name;
    sn_gait_numbers numbers; /* for a side view */
    int leg_count;
    sn_gait_leg legs[SN_MAX_LEGS];
    double stance;      /* how long a foot is down; under 1, the figure flies */
    double lead;        /* from a foot's landing until the body is over it */
    double heel_strike; /* degrees by which the toe is up as it lands */
    double toe_off;     /* degrees by which the heel is up as it leaves */
    double trail;       /* of *FootSwing, by which a swinging foot hangs */
    double peak;        /* the share of its swing at which a foot is highest */
    double dip;         /* from a landing until the hips are lowest */
    double crouch;      /* by which the hips are lower than they need be */
    double ramp;        /* from rest to full speed */
    double elbow_swing; /* of *LowerArmSwing, either way */
    double fist;        /* of *HandFist */
} sn_gait;

typedef enum sn_gait_direction {
    SN_GAIT_FORWARD,
    SN_GAIT_BACKWARD,
    SN_GAIT_LEFT, /* on the screen; these two mirror a rig that faces the other way */
    SN_GAIT_RIGHT
} sn_gait_direction;

typedef struct sn_gait_options {
    sn_gait_numbers numbers; /* lengths in the rig's own units; NaN for the gait's, fitted to it */
    int steps;               /* 0, with no distance, for a loop of two */
    double distance;         /* above 0: whole steps, with the stride adjusted to stop on it */
    bool from_walking;       /* starts in mid-stride, rather than from rest */
    bool in_place;           /* keys groundScroll, rather than travelX */
    sn_gait_direction direction;
    double rate; /* frames a second */
} sn_gait_options;

sn_gait_options sn_gait_defaults(void);

/* Refuses a number that the legs cannot meet, naming the largest that fits. The rig need not be
 * solved. `measured`, which may be NULL, takes the numbers that were used. */
sn_motion *sn_gait_bake(sn_context *cx, const sn_rig *rig, const sn_gait *gait,
                        const sn_gait_options *options, sn_figure *measured);

/* For a walk in place: the motion that slides a backdrop's bone "root" under it, when the walker
 * is drawn at `scale`. */
sn_motion *sn_gait_ground_scroll(sn_context *cx, const sn_rig *rig, const sn_motion *walk,
                                 double scale);

#ifdef __cplusplus
}
#endif

#endif
