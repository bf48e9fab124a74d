/* What some sections look like together, and how wide they are. */
#ifndef SN_BUILD_PUPPET_BODY_COVERS_PAINT_H
#define SN_BUILD_PUPPET_BODY_COVERS_PAINT_H

#include "build/puppet/body/body.h"

/* Start it zeroed. */
typedef struct sn_pile {
    SN_LIST(const sn_section *) sections; /* as painted */
} sn_pile;

/* A cut across a limb. */
typedef struct sn_girth {
    sn_vec2 centre;
    double radius; /* 0 where there is no paint */
    sn_color fill;
    sn_color ink;
    double ink_width; /* 0 for art with no outline */
} sn_girth;

/* Two edges that meet count as paint, with no crack between them. */
bool sn_pile_has(const sn_pile *pile, sn_vec2 place);

/* How far the paint goes on, unbroken, along a unit vector; `most` at most. */
double sn_pile_reach(const sn_pile *pile, sn_vec2 from, sn_vec2 way, double most);

/* Across `way`, at a place. */
sn_girth sn_pile_girth(const sn_pile *pile, sn_vec2 place, sn_vec2 way);

#endif
