/* Where a piece of art has paint, and in what colour, whether it is a drawing or a picture. */
#ifndef SN_BUILD_PUPPET_BODY_SWATCH_H
#define SN_BUILD_PUPPET_BODY_SWATCH_H

#include "base/memory.h"
#include "sinew/rig.h"

typedef struct sn_swatch {
    sn_image image; /* a picture's own, or the drawing painted */
    sn_vec2 corner; /* of the image, in the world */
    double pixel;   /* world units */
    sn_box bounds;  /* of the paint; empty if there is none */
    double area;
    bool is_opaque;           /* over most of its paint */
    SN_LIST(sn_vec2) samples; /* painted places, evenly spread, about a thousand at most */
} sn_swatch;

/* A drawing, which must be laid out, is painted `side` pixels long. `rig` holds the pictures. */
bool sn_swatch_make(sn_context *cx, const sn_rig *rig, const sn_part *art, int side,
                    sn_swatch *swatch);

/* 0..1, blended between pixels so that an edge is found to a fraction of one. */
double sn_swatch_alpha(const sn_swatch *swatch, sn_vec2 place);

/* Of the nearest pixel. */
sn_color sn_swatch_color(const sn_swatch *swatch, sn_vec2 place);

/* Even a shadow's faint paint counts. */
bool sn_swatch_has(const sn_swatch *swatch, sn_vec2 place);

/* The share of a line that is painted. */
double sn_swatch_share(const sn_swatch *swatch, sn_vec2 from, sn_vec2 to);

/* How far the paint goes on, unbroken, along a unit vector. */
double sn_swatch_reach(const sn_swatch *swatch, sn_vec2 from, sn_vec2 way);

bool sn_swatches_overlap(const sn_swatch *a, const sn_swatch *b);

#endif
