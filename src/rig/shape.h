/* A part's own changes of shape and look, which come before deformers and bones. */
#ifndef SN_RIG_SHAPE_H
#define SN_RIG_SHAPE_H

#include "rig/play/channel.h"

/* Sets the part's points, still in the setup pose's space, from its keys and morph targets; and
 * its looks, unless they are NULL. `scratch` has room for as many points. */
void sn_part_shape(const sn_moment *moment, const sn_part *part, sn_vec2 *scratch, sn_vec2 *points,
                   sn_look *looks);

typedef struct sn_shape_share {
    const sn_vec2 *offsets; /* NULL for the base */
    double share;
} sn_shape_share;

/* The two shapes that a target is between at a weight. */
void sn_morph_shares(const sn_morph *morph, double weight, sn_shape_share shares[2]);

#endif
