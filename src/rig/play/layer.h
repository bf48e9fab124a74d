/* One motion as it plays in a clip: its clock and its weight. */
#ifndef SN_RIG_PLAY_LAYER_H
#define SN_RIG_PLAY_LAYER_H

#include "base/memory.h"
#include "rig/play/channel.h"
#include "rig/play/envelope.h"

typedef struct sn_layer {
    sn_motion motion;       /* bound to the rig; its `file` names the layer */
    struct sn_layer *outer; /* the layer that cued this action, or NULL */
    /* These three are on the outer layer's clock, or else the clip's. */
    double start, speed;
    sn_time_span window;
    const sn_channel *mix; /* or NULL for 1 */

    /* The pose being made, from sn_layer_update(). */
    double outer_time;
    double elapsed; /* own seconds since its start */
    double time;    /* of its keys */
    double weight;  /* without the window's fade out, which each of its tracks has for itself */
} sn_layer;

/* A motion's own time. Past its end a loop repeats, and any other motion holds. */
double sn_motion_time(const sn_motion *motion, double clip_time);

/* An outer layer must be updated before those that it cues. */
void sn_layer_update(sn_layer *layer, const sn_moment *now);

/* Whether it is ever weaker than 1 before it starts to fade out. */
bool sn_layer_fades(const sn_layer *layer);

/* The time by which a span has started to fade out. */
static inline double sn_span_release(sn_time_span span)
{
    return span.to - span.fade_out;
}

typedef SN_LIST(sn_time_span) sn_span_list;

/* Adds the stretches of a clip in which the layer plays a stretch of its own time. With `fully`,
 * only those in which it has all its weight. */
bool sn_layer_map_span(sn_context *cx, const sn_layer *layer, const sn_clip *clip,
                       sn_time_span span, bool fully, sn_span_list *found);

#endif
