/* The deformers that have a closed form, with their values at one moment. */
#ifndef SN_RIG_DEFORM_MAPS_H
#define SN_RIG_DEFORM_MAPS_H

#include "rig/deform/particle.h"
#include "sinew/deformer.h"

typedef struct sn_arc {
    sn_band band; /* as carried */
    double degrees;
    double falloff;
    sn_vec2 end, end_turn; /* of the band, once bent */
} sn_arc;

sn_arc sn_arc_make(sn_band carried, double degrees, double falloff);

/* How far across the band a place lies, 0..1. */
double sn_band_share(sn_band band, sn_vec2 place);

void sn_bend_particle(const sn_bend *bend, const sn_arc *arc, sn_particle *particle);
void sn_push_particle(sn_vec2 center, double radius, sn_vec2 offset, sn_particle *particle);
void sn_warp_particle(const sn_warp *warp, const sn_vec2 *offsets, sn_particle *particle);

/* `axis` is a unit vector and `factor` is above 0. The determinant is 1. */
sn_affine sn_squash_transform(sn_vec2 anchor, sn_vec2 axis, double factor);

#endif
