/* A period is the first lag at which the sound differs little from itself, as in the YIN method. */
#include "media/speech/pitch.h"

#include "sinew/speech.h"

/* Samples. */
enum {
    WINDOW = 256,
    STRIDE = 1200,
    SHORTEST_PERIOD = SN_VOICE_RATE / 500,
    HIGH_PERIOD = SN_VOICE_RATE / 160,
    LONGEST_PERIOD = SN_VOICE_RATE / 65
};

static const double PERIODIC = 0.2; /* of the mean difference at shorter lags */

/* 0 if the sound has none. */
static int period_at(const int16_t *samples)
{
    double sum = 0;
    for (int lag = 1; lag <= LONGEST_PERIOD; lag++) {
        int64_t difference = 0;
        for (int i = 0; i < WINDOW; i++) {
            const int64_t step = samples[i] - samples[i + lag];
            difference += step * step;
        }
        sum += (double)difference;
        if (lag >= SHORTEST_PERIOD && (double)difference * lag < PERIODIC * sum) {
            return lag;
        }
    }
    return 0;
}

bool sn_pitch_is_high(const int16_t *samples, int count)
{
    int lead = 0; /* of the high windows over the low */
    for (int at = 0; at + WINDOW + LONGEST_PERIOD < count; at += STRIDE) {
        const int period = period_at(samples + at);
        if (period > 0) {
            lead += period < HIGH_PERIOD ? 1 : -1;
        }
    }
    return lead > 0;
}
