/* What a fold is, for the gate that counts folds and the overlay that shows them: a triangle that
 * has collapsed, or faces the other way from its bones, within SN_FOLD_REACH of ink. */
#ifndef SN_RIG_FOLD_H
#define SN_RIG_FOLD_H

#include "sinew/vector.h"

/* Half a pixel's diagonal, so that every pixel that a folded triangle touches is counted. */
#define SN_FOLD_REACH 0.71
/* A bone scaled below this on purpose hides what it carries. */
#define SN_HIDING_SCALE 1e-3

/* Which way round a triangle is meant to be. */
typedef enum sn_facing {
    SN_FACING_FRONT,
    SN_FACING_MIRRORED,
    SN_FACING_ANY, /* hidden, or between bones that face differently */
} sn_facing;

/* `move` takes the bone from its setup to its present place. */
static inline sn_facing sn_bone_facing(sn_affine move, bool may_scale)
{
    if (!may_scale) {
        return SN_FACING_FRONT;
    }
    if (sn_principal_scales(move).y < SN_HIDING_SCALE) {
        return SN_FACING_ANY;
    }
    return sn_determinant(move) < 0 ? SN_FACING_MIRRORED : SN_FACING_FRONT;
}

/* From the facings of its corners' main bones. */
static inline sn_facing sn_triangle_facing(sn_facing a, sn_facing b, sn_facing c)
{
    return a == b && a == c ? a : SN_FACING_ANY;
}

/* Areas are doubled and signed. */
static inline bool sn_is_folded(double setup_area, double posed_area, sn_facing facing,
                                double collapsed_area)
{
    const bool clockwise = (setup_area > 0) == (facing == SN_FACING_FRONT);
    return facing != SN_FACING_ANY && !((clockwise ? posed_area : -posed_area) > collapsed_area);
}

#endif
