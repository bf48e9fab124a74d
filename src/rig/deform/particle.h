/* A speck of a part on its way through the deformers. */
#ifndef SN_RIG_DEFORM_PARTICLE_H
#define SN_RIG_DEFORM_PARTICLE_H

#include "geometry/algebra.h"
#include "sinew/vector.h"

typedef struct sn_particle {
    int point;     /* of the part, or -1 for any other place */
    sn_vec2 setup; /* in the setup pose */
    sn_vec2 rest;  /* after keys and morph targets */
    sn_vec2 at;    /* after the deformers so far */
    sn_vec2 turn;  /* the unit vector that they have turned +x into */
} sn_particle;

static inline sn_particle sn_particle_at(sn_vec2 place)
{
    return (sn_particle){-1, place, place, place, {1, 0}};
}

/* Moves a particle by an offset that was given at rest. */
static inline void sn_particle_shift(sn_particle *particle, sn_vec2 offset)
{
    particle->at = sn_add(particle->at, sn_spin(offset, particle->turn));
}

/* The direction of `v` as a turn; none if it has no length. */
static inline sn_vec2 sn_turn_along(sn_vec2 v)
{
    const double length = sn_length(v);
    return length > 0 ? sn_scale(v, 1 / length) : (sn_vec2){1, 0};
}

/* The rotation nearest to a linear map. */
static inline sn_vec2 sn_turn_of(sn_affine m)
{
    return sn_turn_along((sn_vec2){m.a + m.d, m.c - m.b});
}

#endif
