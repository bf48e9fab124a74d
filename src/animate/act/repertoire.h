/* The presets of data/acting.json. */
#ifndef SN_ANIMATE_ACT_REPERTOIRE_H
#define SN_ANIMATE_ACT_REPERTOIRE_H

#include "sinew/act.h"
#include "sinew/gait.h"

typedef enum sn_preset_kind {
    SN_PRESET_GESTURE, /* a pose that is taken, kept alive and left */
    SN_PRESET_POINT,
    SN_PRESET_LOOK,
    SN_PRESET_SET,
    SN_PRESET_IDLE,
    SN_PRESET_GAIT,
    SN_PRESET_JUMP,
    SN_PRESET_SIT,
    SN_PRESET_REACH,
    SN_PRESET_ACTION,
    /* Drivers come last. */
    SN_PRESET_RANDOM_PULSE,
    SN_PRESET_RANDOM_HOLD,
    SN_PRESET_CYCLE,
    SN_PRESET_FOLLOW_THROUGH,
    SN_PRESET_ALIVE,
} sn_preset_kind;

/* A command ends the one before it in its lane. */
typedef enum sn_lane {
    SN_LANE_NONE,
    SN_LANE_BODY,
    SN_LANE_LEGS,
    SN_LANE_MOOD,
    SN_LANE_GAZE
} sn_lane;

typedef enum sn_rhythm {
    SN_RHYTHM_SWING, /* to and fro */
    SN_RHYTHM_BEAT,  /* a quick stroke and a slow return */
    SN_RHYTHM_SPEECH /* beats of seeded timing and strength */
} sn_rhythm;

/* What a pose asks of one control, in whose name "*" is the acting side. */
typedef struct sn_pose_term {
    const char *name;
    double hold;   /* while the pose is held */
    double swing;  /* with the rhythm */
    double via;    /* half-way in and half-way out, which bends the path into an arc */
    double sided;  /* as `hold`, with the sign of the acting side: + for the left */
    double before; /* in the wind-up */
} sn_pose_term;

typedef struct sn_pose_row {
    unsigned views; /* a bit for front, three-quarter and side; 0 for all */
    int nearness;   /* +1 for the near arm only, -1 for the far one; else 0 */
    int term_count;
    sn_pose_term *terms;
} sn_pose_row;

typedef struct sn_preset {
    const char *name;
    sn_preset_kind kind;
    sn_lane lane;
    double duration;   /* seconds */
    bool lasts;        /* in a script it goes on until something ends it */
    double rise, fall; /* seconds */
    int arms;          /* that it takes over: 0, 1 or 2 */
    double wind_up;    /* the share of the duration before it sets off for its pose */
    int count;         /* of swings or beats */
    bool carries;      /* it is for the hand that has a prop, where others take the free one */
    sn_rhythm rhythm;
    sn_pose_row common; /* in every view */
    int row_count;
    sn_pose_row *rows; /* the first that suits the view and keeps the hand clear is added */

    /* Of a reach. */
    sn_vec2 place;  /* px ahead of the figure and above the ground */
    double contact; /* the share of the duration after which the hand is there */
    double dwell;   /* seconds for which it is there before that; below 0, it lets go on the way */
    int takes;      /* +1 when it then holds the prop, -1 when it lets go */
} sn_preset;

struct sn_repertoire {
    int preset_count;
    sn_preset *presets;
    const char *names;
    int gait_count;
    sn_gait *gaits; /* those that suit the rig */
};

/* NULL when there is none. */
const sn_preset *sn_repertoire_find(const sn_repertoire *repertoire, const char *name);

/* Equal but for case, "_" and "-". */
bool sn_same_term(const char *a, const char *b);

#endif
