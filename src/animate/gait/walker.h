/* One performance of a gait. Lengths are px, with x forward and y down; a "beat" is time counted in
 * steps, with the first leg landing at 0. */
#ifndef SN_ANIMATE_GAIT_WALKER_H
#define SN_ANIMATE_GAIT_WALKER_H

#include "animate/mannequin.h"
#include "sinew/gait.h"

typedef struct sn_walker_leg {
    const char *end;
    double phase;
    int upper, foot, goal, toe_pivot; /* bones */
    double length;                    /* from hip to ankle, along the bones */

    sn_vec2 heel, toe; /* from the ankle, at rest */
    double centring;   /* how far forward the ankle must go to be under the hip */
} sn_walker_leg;

typedef struct sn_walker {
    const sn_mannequin *mannequin;
    const sn_gait *gait;
    sn_walker_leg legs[SN_MAX_LEGS];
    sn_gait_numbers numbers;
    double suppleness; /* 0..1: the share of the gait's rolling that the ankles allow */
    int steps;         /* 0 for a loop */
    int sideways;      /* the way along x, 1 or -1, that a front view side-steps; else 0 */
    bool from_walking;
    double rate;
} sn_walker;

/* Whether a walk to the left or right is a side-step, which never mirrors the figure. */
static inline bool sn_gait_side_steps(const sn_anatomy *anatomy, const sn_gait *gait)
{
    return anatomy->view_angle == 0 && gait->stance > 1 && gait->leg_count == 2;
}

/* The sign of "travelX" as the walker goes on. */
static inline int sn_walker_way(const sn_walker *walker)
{
    return walker->sideways < 0 ? -1 : 1;
}

/* pace.c: how the body gets going and stops. */
typedef struct sn_pace {
    double first, last; /* the beats at which the motion starts and ends */
    double start, stop; /* those at which the body starts and stops; infinite if it never does */
    double ramp;        /* the beats that each takes */
    double total;       /* the strides that it covers */
} sn_pace;

sn_pace sn_pace_of(const sn_walker *walker);
/* Strides covered by a beat. */
double sn_pace_progress(const sn_pace *pace, double beat);
/* Strides a beat. */
double sn_pace_speed(const sn_pace *pace, double beat);
/* A step shorter than this many strides is left to the next one. */
#define SN_LEAST_STEP 0.3
/* The strides from the start at which a foot that lands on this beat is put down. */
double sn_pace_place(const sn_pace *pace, const sn_gait *gait, double beat);
/* 0 at rest and 1 at full speed. It rises a little before the body starts, and falls `lag` beats
 * later than it otherwise would. */
double sn_pace_vigour(const sn_pace *pace, double beat, double lag);
int sn_pace_frame_count(const sn_walker *walker, const sn_pace *pace);
double sn_pace_beat(const sn_walker *walker, const sn_pace *pace, int frame);

/* feet.c. Writes a leg's targets, and for each frame whether its foot is down. */
bool sn_walker_move_foot(const sn_walker *walker, const sn_pace *pace, const sn_walker_leg *leg,
                         sn_samples *samples, bool *is_down);

/* carriage.c. Writes everything above the legs, with the hips as high as they would like to be. */
bool sn_walker_carry_body(const sn_walker *walker, const sn_pace *pace, sn_samples *samples);

/* stride.c. Adds all the dials to empty `samples`, with the hips lowered for the feet to reach;
 * "travelX" goes forward. `fits` says whether the legs can do what is asked. */
bool sn_walker_perform(const sn_walker *walker, sn_samples *samples, bool *fits);

/* fit.c. Measures the legs and settles the numbers. */
bool sn_walker_init(sn_context *cx, sn_walker *walker, const sn_mannequin *mannequin,
                    const sn_gait *gait, const sn_gait_options *options);

/* gait.c. Fits the walker and fills empty `samples`, going the way that the options ask. */
bool sn_gait_sample(const sn_mannequin *mannequin, const sn_gait *gait,
                    const sn_gait_options *options, sn_walker *walker, sn_samples *samples);

/* The seconds that so many `steps` take, whoever walks them. */
double sn_gait_duration(const sn_gait *gait, const sn_gait_options *options);

enum {
    SN_GAIT_INTENTS = 1 + SN_MAX_LEGS
};

/* What the gates must know of a gait that lasts until `end`. Returns their number. */
int sn_gait_intents(const sn_walker *walker, double end, sn_intent intents[SN_GAIT_INTENTS]);

#endif
