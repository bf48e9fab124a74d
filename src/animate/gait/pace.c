#include "animate/gait/walker.h"

/* Beats by which the body gathers itself before it moves, and settles after. */
static const double GATHER = 0.2;
static const double SETTLE = 0.25;
/* Seconds that the arms take longer than the feet to come to rest. */
static const double ARM_DELAY = 0.15;

/* Speed rises by smoothstep, which loses half the ramp's length. At full speed the body has covered
 * beat + 0.5 strides from rest, so that the first leg lands half a stride ahead of it. */
sn_pace sn_pace_of(const sn_walker *walker)
{
    if (walker->steps == 0) {
        return (sn_pace){
            .last = 2, .start = -INFINITY, .stop = INFINITY, .ramp = 1, .total = INFINITY};
    }
    sn_pace pace = {.start = -INFINITY, .ramp = sn_min(walker->gait->ramp, walker->steps)};
    pace.total = walker->from_walking ? walker->steps + 0.5 : walker->steps;
    pace.stop =
        walker->from_walking ? pace.total + pace.ramp / 2 : pace.total - 0.5 + pace.ramp / 2;
    if (!walker->from_walking) {
        pace.start = -0.5 - pace.ramp / 2;
        pace.first = sn_min(pace.start, -1) - GATHER;
    }
    pace.last = pace.stop + SETTLE + ARM_DELAY / walker->numbers.step_duration;
    for (int i = 0; i < walker->gait->leg_count; i++) {
        double landing = walker->gait->legs[i].phase + 2 * floor((pace.stop - pace.ramp) / 2 - 2);
        while (sn_pace_place(&pace, walker->gait, landing) < pace.total) {
            landing += 2;
        }
        pace.last = sn_max(pace.last, landing + 2 * SETTLE);
    }
    return pace;
}

/* The integral of smoothstep from 0, carried on past 1. */
static double ramped(double u)
{
    return u >= 1 ? u - 0.5 : pow(sn_max(u, 0), 3) * (1 - u / 2);
}

double sn_pace_progress(const sn_pace *pace, double beat)
{
    if (beat > pace->stop - pace->ramp) {
        return pace->total - pace->ramp * ramped((pace->stop - beat) / pace->ramp);
    }
    return isinf(pace->start) ? beat : pace->ramp * ramped((beat - pace->start) / pace->ramp);
}

double sn_pace_speed(const sn_pace *pace, double beat)
{
    const double moment = 0.01;
    return (sn_pace_progress(pace, beat + moment) - sn_pace_progress(pace, beat)) / moment;
}

double sn_pace_place(const sn_pace *pace, const sn_gait *gait, double beat)
{
    const double lead = sn_mix(0.5, gait->lead, sn_pace_speed(pace, beat));
    const double place = sn_pace_progress(pace, beat + lead);
    return place > pace->total - SN_LEAST_STEP ? pace->total : place;
}

double sn_pace_vigour(const sn_pace *pace, double beat, double lag)
{
    const double rise = sn_smoothstep((beat - pace->first) / (pace->ramp + GATHER));
    const double fall = sn_smoothstep((pace->stop + SETTLE + lag - beat) / (pace->ramp + SETTLE));
    return isinf(pace->start) ? fall : rise * fall;
}

int sn_pace_frame_count(const sn_walker *walker, const sn_pace *pace)
{
    const double frames = (pace->last - pace->first) * walker->numbers.step_duration * walker->rate;
    return (int)ceil(frames - 1e-6) + 1;
}

double sn_pace_beat(const sn_walker *walker, const sn_pace *pace, int frame)
{
    return pace->first + frame / (walker->rate * walker->numbers.step_duration);
}
