/* Playing a reel, and choosing a plate for each drawing in each frame. */
#ifndef SN_BUILD_MESHED_FILMING_H
#define SN_BUILD_MESHED_FILMING_H

#include "build/meshed/plate.h"
#include "sinew/meshed.h"

/* Shares of the tolerance: for fitting a plate, and for making targets of its offsets. */
#define SN_FIT_SHARE 0.75
#define SN_TARGET_SHARE 0.25

typedef struct sn_filmed_part {
    sn_probes probes;
    SN_LIST(sn_plate) plates;
    int current;    /* the plate of the last frame, or -1 */
    double *places; /* per frame of the reel: its place in the draw order */
} sn_filmed_part;

typedef struct sn_filming {
    sn_context *cx;
    const sn_reel *reel;
    sn_plate_kit kit;
    double tolerance;      /* world units */
    sn_filmed_part *parts; /* of the rig, with or without a drawing */
    bool reorders;
    int plate_count;
    double pixel_count;
} sn_filming;

/* `film` has its first four members, but for the kit's textures. */
bool sn_filming_run(sn_filming *film);

#endif
