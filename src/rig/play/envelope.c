#include "rig/play/envelope.h"

/* `depth` is the time since the span's edge. */
static double ramp(double depth, double fade)
{
    if (depth >= fade - SN_SAME_TIME) {
        return 1;
    }
    return depth <= 0 ? 0 : sn_ease(&(sn_easing){.shape = SN_EASE_SMOOTH}, depth / fade);
}

double sn_span_weight(const sn_time_span *span, double time)
{
    return ramp(time - span->from, span->fade_in) * ramp(span->to - time, span->fade_out);
}

double sn_blending_weight(const sn_blending *blending, double time)
{
    double sum = blending->span_count == 0 ? 1 : 0;
    for (int i = 0; i < blending->span_count && blending->spans[i].from <= time + SN_SAME_TIME;
         i++) {
        sum += sn_span_weight(&blending->spans[i], time);
    }
    return sn_min(sum, 1);
}
