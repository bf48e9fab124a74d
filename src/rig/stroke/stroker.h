/* Strokes as outlines to fill, for those that taper or that a plain pen cannot be trusted with. */
#ifndef SN_RIG_STROKE_STROKER_H
#define SN_RIG_STROKE_STROKER_H

#include "rig/stroke/path.h"

/* All in the pen's space. */
typedef struct sn_stroke_job {
    const sn_stroke *stroke;
    double width;
    sn_box view;      /* outside it the outline need not be right */
    double tolerance; /* well under a pixel */
} sn_stroke_job;

/* The width at a distance along a line, as a share of the stroke's. On a closed line the wave is
 * stretched to a whole number of crests. */
double sn_taper_share(const sn_taper *taper, double distance, double length, bool closed);

/* The farthest that paint can lie from the path. */
double sn_stroke_reach(const sn_stroke *stroke, double width);

/* The length after which dashes and gaps repeat; an odd list runs twice. 0 for a solid line. */
double sn_dash_period(const sn_stroke *stroke);

/* Whether the dashes along this much of one line are few enough, and overlap little enough, to be
 * painted in good time. Others are drawn as a solid line. */
bool sn_dashes_are_affordable(const sn_stroke *stroke, double width, double length);

/* Adds outlines that the non-zero rule fills as the stroke of `line`. A tapered stroke has round
 * joins. Dashes keep their place on a trimmed line. */
bool sn_path_add_stroke(sn_context *cx, sn_path *path, const sn_path *line,
                        const sn_stroke_job *job);

#endif
