#ifndef SN_ANIMATE_CAPTURE_PLANTING_H
#define SN_ANIMATE_CAPTURE_PLANTING_H

#include "animate/capture/legs.h"
#include "sinew/capture_bake.h"

/* Metres by which a standing ankle may miss its lock. */
#define SN_REACH_LIMIT 0.01

typedef struct sn_planting {
    sn_foot_plants footing[2]; /* with the stances that were locked */
    sn_leg_outcome legs;
    double path_scale; /* of the hips' travel */
} sn_planting;

/* A copy of the clip with its feet locked, or NULL. `readings` may be NULL. */
sn_capture *sn_plant_feet(sn_context *cx, const sn_performer *performer,
                          const sn_readings *readings, const sn_capture_bake_options *options,
                          sn_planting *planting);

#endif
