/* Drawings that turn into one another. */
#ifndef SINEW_MORPH_H
#define SINEW_MORPH_H

#include "sinew/report.h"
#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_MORPH_DRAWINGS = 256,
    SN_MAX_MORPH_OUTLINES = 2000, /* in one drawing */
    SN_MAX_MORPH_VERTICES = 20000,
};

/* What becomes of shapes, holes and paints that have no twin. */
typedef enum sn_topology_change {
    SN_TOPOLOGY_DISSOLVE,
    SN_TOPOLOGY_SWAP /* halfway */
} sn_topology_change;

typedef struct sn_morph_options {
    double duration; /* seconds from one drawing to the next */
    double hold;     /* seconds of rest on each drawing */
    double rate;     /* frames a second */
    int frame_count; /* stretches the times to give this many frames, ends included; or 0 */
    sn_easing easing;
    double anticipation, overshoot; /* shares of the way, 0..1, before the start and past the end */
    bool loop;                      /* goes on from the last drawing to the first */

    bool fit; /* scales and centres each drawing's canvas on the first one's */
    sn_topology_change topology;
    double tolerance; /* how far keys may stray, as a share of a shape's diagonal */

    /* The gates' limits, as shares of a shape's area. */
    double max_loop, max_area_error;
} sn_morph_options;

sn_morph_options sn_morph_defaults(void);

/* A rig that plays the morph by itself. Each of `drawings` is a rig whose first part is a drawing,
 * as sn_rig_import() makes of an SVG file, and must outlive the result. The gates and an account
 * of what was paired go in `report`. */
sn_rig *sn_morph_drawings(sn_context *cx, const sn_rig *const *drawings, int count,
                          const sn_morph_options *options, sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
