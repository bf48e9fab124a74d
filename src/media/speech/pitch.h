#ifndef SN_MEDIA_SPEECH_PITCH_H
#define SN_MEDIA_SPEECH_PITCH_H

#include <stdbool.h>
#include <stdint.h>

/* Whether most of the voiced sound, at SN_VOICE_RATE, is above 160 Hz. */
bool sn_pitch_is_high(const int16_t *samples, int count);

#endif
