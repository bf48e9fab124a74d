/* Deformers bend a part's points after its keys and morph targets, and before its bones.
 *
 * Every coordinate is in world space at rest. A deformer chooses what it moves by where that was at
 * rest, and the deformers before it carry its geometry along. */
#ifndef SINEW_DEFORMER_H
#define SINEW_DEFORMER_H

#include "sinew/motion.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_DEFORMERS = 256, /* on one part */
    SN_MAX_PINS = 1024,     /* also of stiffness regions */
    SN_MAX_WARP_CELLS = 64  /* along one side */
};

typedef enum sn_deformer_kind {
    SN_DEFORMER_BEND,
    SN_DEFORMER_PUSH,
    SN_DEFORMER_STRETCH,
    SN_DEFORMER_WARP,
    SN_DEFORMER_SQUASH,
    SN_DEFORMER_PINS,
    SN_DEFORMER_SKIN,
} sn_deformer_kind;

/* What lies between the two lines that cross from -> to at right angles at its ends. */
typedef struct sn_band {
    sn_vec2 from, to;
} sn_band;

/* Fixed before the band, an arc across it, and rigid after it. */
typedef struct sn_bend {
    sn_band band;
    sn_channel angle;
    double falloff;  /* 0 curves evenly, 1 eases in and out */
    double min, max; /* of the angle; infinite when free */
} sn_bend;

/* Moves the centre by the offset, fading to nothing at the radius. */
typedef struct sn_push {
    sn_channel center, radius, offset;
} sn_push;

/* Scales the band lengthwise and shifts what follows it. */
typedef struct sn_stretch {
    sn_band band;
    sn_channel factor;
} sn_stretch;

/* A lattice of cells whose corners are offset, row by row. */
typedef struct sn_warp {
    int columns, rows;
    sn_vec2 corner, size; /* of the region that it spans */
    int channel_count;    /* one for each corner, or one for them all */
    sn_channel *offsets;
} sn_warp;

/* Scales by the factor along the axis, and by its inverse across. */
typedef struct sn_squash {
    sn_channel anchor;
    sn_channel axis; /* degrees */
    sn_channel factor;
} sn_squash;

typedef struct sn_pin {
    const char *name;
    sn_vec2 rest;
    sn_channel target;
} sn_pin;

typedef struct sn_stiffness_region {
    const char *name;
    sn_vec2 center;
    double radius;
    double stiffness; /* 0..1 */
    double falloff;   /* the share of the radius over which it fades */
} sn_stiffness_region;

/* Puts each pin on its target and keeps the rest as rigid as possible. */
typedef struct sn_pins {
    int pin_count;
    sn_pin *pins;
    int region_count;
    sn_stiffness_region *regions;
    double spacing; /* of the mesh that a drawing is solved on; 0 to choose it */
} sn_pins;

/* How one bone's weight falls off with distance. */
typedef struct sn_falloff {
    bool has_end;
    sn_vec2 end;
    double radius; /* 0 to take it from the bone's length */
    double width;  /* of a blend, as a share of the radius */
} sn_falloff;

/* Stands for the part's own cores and skin, and fades them toward one bone. */
typedef struct sn_skinning {
    int home;             /* the bone that carries the part at a mix of 0 */
    sn_falloff *falloffs; /* per core; NULL when the weights are painted or harmonic */
} sn_skinning;

typedef struct sn_deformer {
    const char *name; /* empty when it has none */
    sn_deformer_kind kind;
    sn_channel mix; /* 0..1 */
    union {
        sn_bend bend;
        sn_push push;
        sn_stretch stretch;
        sn_warp warp;
        sn_squash squash;
        sn_pins pins;
        sn_skinning skin; /* always the last */
    };
} sn_deformer;

static inline int sn_warp_corner_count(const sn_warp *warp)
{
    return (warp->columns + 1) * (warp->rows + 1);
}

#ifdef __cplusplus
}
#endif

#endif
