/* Controls with a value for every frame: what a motion is while it is being made. */
#ifndef SN_ANIMATE_SAMPLES_H
#define SN_ANIMATE_SAMPLES_H

#include "base/memory.h"
#include "sinew/motion.h"

typedef struct sn_dial {
    const char *name; /* of a control, or of a bone */
    double *values;   /* per frame */
    bool optional;    /* the motion still plays on a rig without it */
    sn_property property;
} sn_dial;

typedef struct sn_samples {
    sn_context *cx; /* owns the dials */
    double rate;
    int frame_count; /* N + 1 for N frames' worth of time */
    SN_LIST(sn_dial) dials;
} sn_samples;

/* The values of a dial, or NULL. */
double *sn_samples_find(const sn_samples *samples, const char *name);

/* The same, adding it with zeros if need be. NULL only on failure. */
double *sn_samples_dial(sn_samples *samples, const char *name, bool optional);

/* The same for a property of a bone. A new dial for a scale holds ones. */
double *sn_samples_bone_dial(sn_samples *samples, const char *bone, sn_property property);

/* A channel that always has one value. */
sn_channel sn_constant_channel(sn_context *cx, double value);

/* A motion with a key on every frame, which shares the dials' values and follows changes to them.
 */
sn_motion *sn_samples_view(sn_context *cx, const sn_samples *samples);

/* A motion of its own, rounded, and without the keys that lie on a line between their neighbours.
 */
sn_motion *sn_samples_bake(sn_context *cx, const sn_samples *samples);

#endif
