/* The ground that a performer stands on, and how it seems to move under the feet. */
#ifndef SN_MEASURE_CAPTURE_GROUND_H
#define SN_MEASURE_CAPTURE_GROUND_H

#include "measure/plants.h"
#include "sinew/performer.h"

/* Sets `ground`, `soles`, `floors`, `travel` and `slip` from the paths. */
bool sn_detect_ground(sn_context *cx, sn_performer *performer, const sn_performer_options *options);

/* Sets `travel` and `slip` alone. `speed` is as in sn_performer_options. */
bool sn_detect_drift(sn_context *cx, sn_performer *performer, double speed);

/* The lower of a foot's heel and toe, over its resting height. */
double sn_sole_height(const sn_performer *performer, int frame, int side);

enum {
    SN_MID_FOOT = SN_TOE + 1 /* as a point of a foot: halfway from heel to toe */
};

/* Where a point of a foot is on the ground, with the travel of a clip made in place put back. */
sn_vec2 sn_foot_place(const sn_performer *performer, int frame, int side, int point);

/* The velocity of that place, over 1/30 s. */
sn_vec2 sn_foot_velocity(const sn_performer *performer, int frame, int side, int point);

/* A point of a foot in every frame, for the plant detector. With `less_slip`, the foot is seen as
 * it would be if the hips travelled as far as the steps carry them. */
sn_plant_sample *sn_foot_samples(sn_context *cx, const sn_performer *performer, int side, int point,
                                 bool less_slip);

#endif
