/* Where a foot should be: still in each stance, and back on its own path in between. */
#ifndef SN_ANIMATE_CAPTURE_LOCKS_H
#define SN_ANIMATE_CAPTURE_LOCKS_H

#include "measure/capture/footing.h"

/* Changes to one foot, for each frame of the paths. */
typedef struct sn_foot_lock {
    double *shift[3]; /* of the ankle along x, y and z, in metres */
    double *turn;     /* about the upright through the ankle, in degrees */
    const bool *standing;
} sn_foot_lock;

static inline sn_vec3 sn_lock_shift(const sn_foot_lock *lock, int frame)
{
    return (sn_vec3){lock->shift[0][frame], lock->shift[1][frame], lock->shift[2][frame]};
}

/* `blend` is the time in seconds over which a shift fades outside a stance. */
bool sn_lock_foot(sn_context *cx, const sn_performer *performer, const sn_foot_plants *footing,
                  int side, double blend, sn_foot_lock *lock);

#endif
