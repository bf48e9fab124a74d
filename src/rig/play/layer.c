#include "rig/play/layer.h"

#include "sinew/limits.h"

double sn_motion_time(const sn_motion *motion, double clip_time)
{
    if (!motion || clip_time <= motion->duration + SN_SAME_TIME) {
        return clip_time;
    }
    return motion->loop ? fmod(clip_time + SN_SAME_TIME, motion->duration) - SN_SAME_TIME
                        : motion->duration;
}

void sn_layer_update(sn_layer *layer, const sn_moment *now)
{
    sn_moment outer = *now;
    if (layer->outer) {
        outer.time = layer->outer->time;
    }
    const sn_time_span entry = {layer->window.from, INFINITY, layer->window.fade_in, 0};
    layer->outer_time = outer.time;
    layer->elapsed = (outer.time - layer->start) * layer->speed;
    layer->time = sn_motion_time(&layer->motion, sn_max(layer->elapsed, 0));
    layer->weight = sn_span_weight(&entry, outer.time) *
                    sn_blending_weight(&layer->motion.blending, layer->elapsed) *
                    (layer->outer ? layer->outer->weight : 1);
    if (layer->mix && layer->weight > 0) {
        layer->weight *= sn_clamp(sn_channel_number(&outer, layer->mix), 0, 1);
    }
}

bool sn_layer_fades(const sn_layer *layer)
{
    return layer->motion.blending.span_count > 0 || isfinite(layer->window.from) || layer->mix ||
           (layer->outer && sn_layer_fades(layer->outer));
}

typedef struct mapping {
    sn_context *cx;
    const sn_clip *clip;
    bool fully;
    sn_span_list *found;
} mapping;

static double clip_length(const sn_clip *clip)
{
    return (clip->frame_count - 1) / clip->rate;
}

/* False if that leaves nothing, or cuts it down to less than a frame. */
static bool narrow(const mapping *self, sn_time_span *span, sn_time_span to)
{
    const double from = self->fully ? to.from + to.fade_in : to.from;
    const double until = self->fully ? sn_span_release(to) : to.to;
    const bool is_cut = from > span->from || until < span->to;
    span->from = sn_max(span->from, from);
    span->to = sn_min(span->to, until);
    return !is_cut || span->to - span->from >= (self->fully ? 1 / self->clip->rate : 0);
}

static bool map_repeats(const mapping *self, const sn_layer *layer, sn_time_span span);

/* `span` is in the layer's elapsed seconds. */
static bool map_outward(const mapping *self, const sn_layer *layer, sn_time_span span)
{
    span.from = layer->start + span.from / layer->speed;
    span.to = layer->start + span.to / layer->speed;
    if (!narrow(self, &span, layer->window)) {
        return true;
    }
    if (layer->outer) {
        span.to = sn_min(span.to, layer->outer->motion.duration);
        return span.from > span.to || map_repeats(self, layer->outer, span);
    }
    const bool is_outside = span.to < 0 || span.from > clip_length(self->clip);
    return (self->fully && is_outside) || SN_PUSH(self->cx, self->found, span);
}

static bool map_active(const mapping *self, const sn_layer *layer, sn_time_span span)
{
    const sn_blending *blending = &layer->motion.blending;
    for (int i = 0; i < blending->span_count; i++) {
        sn_time_span active = span;
        if (narrow(self, &active, blending->spans[i]) && !map_outward(self, layer, active)) {
            return false;
        }
    }
    return blending->span_count > 0 || map_outward(self, layer, span);
}

/* A loop shorter than the clip repeats, and what it declares repeats with it. */
static bool map_repeats(const mapping *self, const sn_layer *layer, sn_time_span span)
{
    const double period = layer->motion.duration;
    if (!layer->motion.loop || !isfinite(span.to)) {
        return map_active(self, layer, span);
    }
    const double end = layer->outer ? layer->outer->motion.duration : clip_length(self->clip);
    const double length = (sn_min(end, layer->window.to) - layer->start) * layer->speed;
    if (span.from <= 0 && span.to >= period - SN_SAME_TIME) {
        span.to = length;
        return length < 0 || map_active(self, layer, span);
    }
    const int repeats = (int)sn_clamp(ceil(length / period - 1e-6), 1, SN_MAX_FRAMES);
    for (int i = 0; i < repeats && span.from <= length; i++) {
        if (!map_active(self, layer, span)) {
            return false;
        }
        span.from += period;
        span.to = sn_min(span.to + period, length);
    }
    return true;
}

bool sn_layer_map_span(sn_context *cx, const sn_layer *layer, const sn_clip *clip,
                       sn_time_span span, bool fully, sn_span_list *found)
{
    const mapping self = {cx, clip, fully, found};
    return (fully && layer->mix) || map_repeats(&self, layer, span);
}
