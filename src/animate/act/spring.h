/* Follow-through: a damped spring that is dragged along by what it follows.
 *
 * With x the thing followed and y how far the spring is from it,
 *     y'' + 2 d w y' + w^2 y = -x'',
 * so y is 0 at rest and at any steady speed, and trails every change of speed. For a bone, x'' is
 * the angular acceleration that its parent gives it, by turning and by moving its pivot sideways.
 */
#ifndef SN_ANIMATE_ACT_SPRING_H
#define SN_ANIMATE_ACT_SPRING_H

#include "animate/act/turn.h"

enum {
    SN_MOST_SEGMENTS = 256
};

typedef struct sn_spring {
    double frequency, damping, amount;
} sn_spring;

/* The performance so far over the motions beneath it, for one frame more at the end. */
typedef struct sn_rehearsal {
    const sn_show *show;
    sn_samples *samples;
    bool loop;
    sn_player *player;
    sn_pose *pose;
} sn_rehearsal;

/* Makes the player and the pose, from the other members. */
bool sn_rehearsal_begin(sn_context *cx, sn_rehearsal *self);
bool sn_rehearsal_pose(sn_context *cx, const sn_rehearsal *self, int frame);

/* The second difference at a frame, from the steps between frames. In a loop the ends are one
 * frame. Otherwise the clip is taken to go on at the speed that it has there. */
double sn_rehearsal_kick(const sn_rehearsal *self, const double *steps, int frame);

/* Fills `lags` with the lag under these kicks. A loop is run until the start is forgotten, and what
 * is left of it is spread evenly so that the ends meet exactly. */
void sn_spring_trail(const sn_rehearsal *self, const sn_spring *feel, const double *kicks,
                     double *lags);

/* Eases toward a bound, rather than hitting it. */
double sn_spring_soften(double value, double low, double high);

/* Turning round is a cut, and drags nothing. */
bool sn_is_cut(const sn_affine *before, const sn_affine *after);

/* spring_bones.c. Trails the bone `first` and those that follow it, `segments` in all at most. */
bool sn_spring_chain(sn_turn *turn, sn_samples *samples, bool loop, const sn_spring *feel,
                     const char *first, int segments);

/* A control that trails what it follows. */
typedef struct sn_trailer {
    const char *control, *follow;
    sn_spring feel;
} sn_trailer;

/* spring_controls.c. One rehearsal serves them all, so they must not follow one another. */
bool sn_spring_controls(sn_turn *turn, sn_samples *samples, bool loop, const sn_trailer *trailers,
                        int count);

#endif
