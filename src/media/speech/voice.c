#include "media/speech/voice.h"

#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "media/audio_reader.h"
#include "media/speech/pitch.h"

enum {
    BLOCK = SN_VOICE_RATE, /* samples; a whole number of ticks */
    EVEN_LEVEL = 3000,     /* root mean square */
    HISS = 6 /* peak; the recogniser has never heard a synthesiser's perfect silence */
};

static sn_voice *begin_voice(sn_context *cx)
{
    sn_voice *voice = SN_NEW(cx, sn_voice, 1);
    if (voice) {
        voice->samples = sn_open_temporary(cx);
    }
    return voice && voice->samples ? voice : NULL;
}

/* About the tick's own mean, which leaves out any offset and most rumble. */
static float level_of(const int16_t *tick)
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < SN_TICK_SAMPLES; i++) {
        sum += tick[i];
        squares += (double)tick[i] * tick[i];
    }
    const double power = (squares - sum * sum / SN_TICK_SAMPLES) / SN_TICK_SAMPLES;
    return (float)(10 * log10(sn_max(power, 0.1) / (32768.0 * 32768)));
}

static bool check_length(sn_context *cx, const sn_voice *voice, double seconds)
{
    return seconds <= SN_MAX_SPEECH_SECONDS ||
           sn_fail(cx, voice->file, NULL, "longer than the limit of %d hours; split it",
                   SN_MAX_SPEECH_SECONDS / 3600);
}

static bool add_samples(sn_context *cx, sn_voice *voice, const int16_t *samples, size_t count)
{
    voice->sample_count += (int64_t)count;
    if (!check_length(cx, voice, (double)voice->sample_count / SN_VOICE_RATE)) {
        return false;
    }
    for (size_t at = 0; at + SN_TICK_SAMPLES <= count; at += SN_TICK_SAMPLES) {
        if (!SN_PUSH(cx, &voice->levels, level_of(samples + at))) {
            return false;
        }
    }
    return (fwrite(samples, sizeof *samples, count, voice->samples) == count &&
            fflush(voice->samples) == 0) ||
           sn_fail_system(cx, voice->file, "keep the sound", "set TMPDIR to a folder with space");
}

sn_voice *sn_voice_make(sn_context *cx, const int16_t *samples, size_t count)
{
    sn_voice *voice = begin_voice(cx);
    return voice && add_samples(cx, voice, samples, count) ? voice : NULL;
}

/* The mean of left and right, or their difference if a miswired channel would cancel the other. */
static void fold_to_mono(const float *pairs, int count, int16_t *mono)
{
    double alike = 0;
    double opposed = 0;
    for (int i = 0; i < count; i++) {
        alike += fabsf(pairs[2 * i] + pairs[2 * i + 1]);
        opposed += fabsf(pairs[2 * i] - pairs[2 * i + 1]);
    }
    const double right = opposed > 3 * alike ? -1 : 1;
    for (int i = 0; i < count; i++) {
        const double sample = 16384 * (pairs[2 * i] + right * pairs[2 * i + 1]);
        mono[i] = (int16_t)lrint(sn_clamp(sample, INT16_MIN, INT16_MAX));
    }
}

static void hash_stream(FILE *stream, char hex[SN_HASH_TEXT_SIZE])
{
    sn_hasher hasher = sn_hash_begin();
    uint8_t buffer[1 << 16];
    size_t size = 0;
    rewind(stream);
    while ((size = fread(buffer, 1, sizeof buffer, stream)) > 0) {
        sn_hash_bytes(&hasher, buffer, size);
    }
    sn_hash_end(&hasher, hex);
}

sn_voice *sn_voice_decode(sn_context *cx, FILE *stream, const char *file)
{
    SN_SCRATCH(scratch, cx);
    sn_voice *voice = begin_voice(cx);
    float *pairs = SN_NEW(&scratch, float, 2 * BLOCK);
    int16_t *mono = SN_NEW(&scratch, int16_t, BLOCK);
    sn_audio_reader *reader = sn_audio_open(&scratch, stream, file, SN_VOICE_RATE);
    if (!voice || !pairs || !mono || !reader) {
        return NULL;
    }
    voice->file = sn_copy_text(cx, file);
    if (!check_length(cx, voice, sn_audio_stated_seconds(reader))) {
        return NULL;
    }
    for (int count = BLOCK; count == BLOCK && !sn_failed(cx);) {
        count = sn_audio_read(cx, reader, pairs, BLOCK);
        if (count > 0) {
            fold_to_mono(pairs, count, mono);
            add_samples(cx, voice, mono, (size_t)count);
        }
    }
    voice->source = (sn_source){.path = voice->file, .role = "audio"};
    hash_stream(stream, voice->source.sha256);
    return sn_failed(cx) ? NULL : voice;
}

sn_voice *sn_voice_read(sn_context *cx, const char *path)
{
    SN_SCRATCH(scratch, cx);
    FILE *stream = sn_open_seekable(&scratch, path);
    return stream ? sn_voice_decode(cx, stream, sn_input_name(path)) : NULL;
}

static void condition(int16_t *samples, int count)
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < count; i++) {
        sum += samples[i];
        squares += (double)samples[i] * samples[i];
    }
    const double offset = sum / count;
    const double gain = EVEN_LEVEL / sqrt(sn_max(squares / count - offset * offset, 1));
    uint32_t noise = 1;
    for (int i = 0; i < count; i++) {
        noise = noise * 1664525 + 1013904223;
        const double hiss = HISS * (noise / (double)INT32_MAX - 1);
        samples[i] =
            (int16_t)lrint(sn_clamp(gain * (samples[i] - offset) + hiss, INT16_MIN, INT16_MAX));
    }
}

sn_pcm sn_voice_samples(sn_context *cx, const sn_voice *voice, sn_piece piece)
{
    const int count = (piece.end - piece.first) * SN_TICK_SAMPLES;
    int16_t *samples = SN_NEW(cx, int16_t, count);
    if (!samples) {
        return (sn_pcm){0};
    }
    const size_t size = (size_t)count * sizeof *samples;
    const off_t offset = (off_t)piece.first * SN_TICK_SAMPLES * (off_t)sizeof *samples;
    if (pread(fileno(voice->samples), samples, size, offset) != (ssize_t)size) {
        sn_fail_system(cx, voice->file, "read the sound back", "check the folder in TMPDIR");
        return (sn_pcm){0};
    }
    condition(samples, count);
    return (sn_pcm){samples, piece.end - piece.first, sn_pitch_is_high(samples, count)};
}
