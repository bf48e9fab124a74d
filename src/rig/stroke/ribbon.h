/* The outline of a line whose width varies. */
#ifndef SN_RIG_STROKE_RIBBON_H
#define SN_RIG_STROKE_RIBBON_H

#include "rig/stroke/path.h"

typedef struct sn_disc {
    sn_vec2 centre;
    double radius;
    bool smooth; /* within a curve, where the join is round whatever the style */
} sn_disc;

typedef struct sn_ribbon {
    const sn_disc *discs; /* neighbours have different centres */
    int count;            /* at least 1 */
    sn_vec2 heading;      /* of a lone disc, for its caps; a unit vector */
    sn_line_cap start_cap, end_cap;
    sn_line_join join;
    double miter_limit;
    double tolerance;
} sn_ribbon;

/* Adds one closed subpath round a line that is as wide as each disc at its centre. It may overlap
 * itself, but all ribbons wind the same way, so the non-zero rule fills their union. */
bool sn_path_add_ribbon(sn_context *cx, sn_path *path, const sn_ribbon *ribbon);

#endif
