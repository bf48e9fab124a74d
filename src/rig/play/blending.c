/* What one track adds to a pose, by its layer's weight and its own. */
#include "rig/play/layers.h"

double sn_tenure_weight(const sn_tenure *tenure)
{
    const sn_layer *layer = tenure->layer;
    return layer ? layer->weight * sn_span_weight(&tenure->span, layer->outer_time) : 1;
}

/* What a track has gained in the repeats of its loop so far. */
static double gain_of(const sn_layer *layer, const sn_curve *curve)
{
    const double period = layer->motion.duration;
    double ends[2];
    sn_curve_sample(curve, 0, &ends[0]);
    sn_curve_sample(curve, period, &ends[1]);
    return rint((layer->elapsed - layer->time) / period) * (ends[1] - ends[0]);
}

double sn_layered_track_blend(const sn_layered_track *layered, const sn_moment *now, double beneath)
{
    const sn_track *track = layered->track;
    const sn_layer *layer = layered->tenure.layer;
    const bool repeats = layer->motion.loop && layer->elapsed > 0;
    double weight = sn_tenure_weight(&layered->tenure);
    if (weight > 0) {
        weight *= sn_blending_weight(&track->blending, repeats ? layer->time : layer->elapsed);
    }
    weight = layered->stands ? weight >= 0.5 : weight;
    if (weight == 0) {
        return beneath;
    }
    sn_moment own = *now;
    own.time = layer->time;
    double value = sn_channel_number(&own, &track->value);
    if (track->accumulates && repeats && track->value.by < 0) {
        value += gain_of(layer, &track->value.curve);
    }
    if (layered->adds && !sn_property_multiplies(track->property)) {
        return beneath + weight * value;
    }
    const double full = layered->adds ? beneath * value : value;
    return weight == 1 ? full : beneath + weight * (full - beneath);
}
