/* Rounding off the top of a limb so that no corner swings into view. */
#ifndef SN_BUILD_PUPPET_BODY_COVERS_ROUND_H
#define SN_BUILD_PUPPET_BODY_COVERS_ROUND_H

#include "build/puppet/body/covers_paint.h"

typedef struct sn_rounding {
    sn_vec2 centre;
    double radius;
    sn_vec2 way; /* into the limb, which is left as it is on that side of the centre */
    /* Only what lies under this is moved. With NULL all is, and loses its stroke as if cut off. */
    const sn_pile *hiding;
} sn_rounding;

bool sn_sticks_out(const sn_node *node, const sn_rounding *self);

/* Draws the outlines in to the radius. The drawing must then be laid out again. */
bool sn_round_off(sn_context *cx, sn_node *node, const sn_rounding *self);

#endif
