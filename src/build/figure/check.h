/* The picture of --check for a figure that came as one picture. */
#ifndef SN_BUILD_FIGURE_CHECK_H
#define SN_BUILD_FIGURE_CHECK_H

#include "build/figure/parting.h"
#include "build/figure/proportions.h"

/* Either the proportions, or else both the joints and the parting. */
typedef struct sn_figure_findings {
    const sn_image *picture; /* cut out */
    const sn_proportions *proportions;
    const sn_figure_joints *joints;
    const sn_parting *parting;
} sn_figure_findings;

/* The cut-out beside what was found in it. What was guessed is orange. */
bool sn_figure_check_picture(sn_context *cx, const sn_figure_findings *findings, sn_image *image);

#endif
