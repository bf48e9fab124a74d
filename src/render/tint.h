/* Colours that show a part's weights. */
#ifndef SN_RENDER_TINT_H
#define SN_RENDER_TINT_H

#include "sinew/rig.h"

/* A value at each point, blended across the triangles. At most one of the two is set. */
typedef struct sn_tint {
    sn_color *colors;
    double *heat; /* 0..1; blended before it is given a colour, so the scale stays true */
} sn_tint;

static inline bool sn_tint_is_set(const sn_tint *tint)
{
    return tint->colors || tint->heat;
}

/* Opaque, and unlike those of the bones listed near it. */
sn_color sn_bone_color(int bone);

/* The bones' colours, mixed by weight. */
bool sn_tint_by_bones(sn_context *cx, const sn_part *part, sn_tint *tint);

/* From blue, where the bone has no weight, through green and yellow to red. `bone` may be -1. */
bool sn_tint_by_heat(sn_context *cx, const sn_part *part, int bone, sn_tint *tint);

/* The colour for a mix of points, whose shares add up to 1. Its alpha is the tint's strength. */
sn_color sn_tint_color(const sn_tint *tint, const int *points, const double *shares, int count);

/* Tints a premultiplied pixel at (s, t) of a triangle: the shares of its second and third corner.
 */
uint32_t sn_tint_pixel(const sn_tint *tint, sn_triangle triangle, sn_vec2 shares, uint32_t pixel);

#endif
