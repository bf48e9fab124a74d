/* A performer's plants, by each of the detector's rules. Frames are those of the paths. */
#ifndef SN_MEASURE_CAPTURE_FOOTING_H
#define SN_MEASURE_CAPTURE_FOOTING_H

#include "measure/capture/ground.h"
#include "sinew/readings.h"

typedef struct sn_foot_plants {
    sn_plant_list strict, bridged; /* of the middle of the foot */
    sn_plant_list points[2];       /* wide, by sn_foot_point */
    sn_plant_list stances;         /* all of these together */
    double coverage;               /* the share of frames planted, with speed over 1/30 s */
} sn_foot_plants;

/* One for each side. Contacts in `readings`, which may be NULL, decide the strict plants and the
 * stances. */
bool sn_find_foot_plants(sn_context *cx, const sn_performer *performer, const sn_readings *readings,
                         sn_foot_plants footing[2]);

/* For each frame, whether it lies in a plant. */
bool *sn_plants_mask(sn_context *cx, const sn_plant_list *plants, int frame_count);

#endif
