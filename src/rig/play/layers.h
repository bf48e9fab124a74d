/* Motions laid over one another and bound to a rig. */
#ifndef SN_RIG_PLAY_LAYERS_H
#define SN_RIG_PLAY_LAYERS_H

#include "rig/play/layer.h"

/* Whose a track or a constraint is, and when that layer lets go of it. */
typedef struct sn_tenure {
    const sn_layer *layer; /* NULL for the rig's own */
    sn_time_span span;     /* on the layer's outer clock; only its end counts */
} sn_tenure;

/* A value that motions key: a control, or one property of a bone. */
typedef struct sn_slot {
    int target;
    sn_property property;
} sn_slot;

typedef struct sn_layered_track {
    const sn_track *track;
    sn_tenure tenure;
    int slot;
    bool adds;   /* to the slot; else it takes the slot over */
    bool stands; /* on a choice, which cannot be blended */
} sn_layered_track;

typedef struct sn_layers {
    sn_clip clip;
    const sn_motion *own_clock; /* that of the rig's own keys if they loop; else NULL */
    SN_LIST(sn_layer *) layers; /* each before those that it cues */
    bool mixes_by_controls;     /* some cue's weight depends on controls */
    SN_LIST(sn_slot) slots;
    SN_LIST(sn_layered_track) tracks; /* the motions', lowest first */
    SN_LIST(sn_tenure) ik_tenures;    /* per IK chain of the clip */
    SN_LIST(sn_tenure) link_tenures;  /* per link */
} sn_layers;

/* `held` has, for each control, the value that it is set to or NaN. */
bool sn_layers_build(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                     const double *held, sn_layers *layers);

/* timing.c: the rate, the frame count and the loop. */
bool sn_clip_set_times(sn_context *cx, const sn_rig *rig, const sn_play_options *options,
                       sn_clip *clip);

/* blending.c. These read the layers as they were last updated. */
double sn_tenure_weight(const sn_tenure *tenure);
/* What the track makes of the value beneath it. */
double sn_layered_track_blend(const sn_layered_track *layered, const sn_moment *now,
                              double beneath);

static inline bool sn_property_multiplies(sn_property property)
{
    return property >= SN_PROPERTY_SCALE && property != SN_PROPERTY_CONTROL;
}

#endif
