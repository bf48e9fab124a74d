/* What a recording's loudness tells: where to cut it, and which sounds are strong. */
#include "media/speech/voice.h"

#include <stdlib.h>

#include "animate/speech/phones.h"

/* Ticks. */
enum {
    WHOLE_PIECE = 2500, /* a recording up to this long is not cut */
    SHORTEST_CUT = 700, /* a longer one is cut into pieces between these two lengths */
    LONGEST_CUT = 1600,
    PAUSE_WINDOW = 24,  /* over which the quietest place is sought */
    LONG_SILENCE = 150, /* that is left out */
    MARGIN = 30,        /* kept on each side of the sound */
    PASSAGE_MARGIN = 15,
    SHORTEST_PIECE = 10,
    TAPER = 2000, /* the end of a recording, whose pieces are cut again */
    LONGEST_TAPERED = 500
};

/* Decibels. */
static const double SILENT_LEVEL = -72;
static const double QUIET_BELOW_LOUD = 45;
static const double LEAST_SWING = 4;   /* a steadier sound is hum, hiss or a tone */
static const double SPEECH_RANGE = 16; /* from the loudest word to a quiet one */
static const double LOUDNESS_RANGE = 30;

static int by_level(const void *left, const void *right)
{
    const float a = *(const float *)left;
    const float b = *(const float *)right;
    return (a > b) - (a < b);
}

/* The level that this share of the audible ones stay under. Sorts them. */
static double level_quantile(float *levels, int count, double share)
{
    qsort(levels, (size_t)count, sizeof *levels, by_level);
    int first = 0;
    while (first < count && levels[first] < SILENT_LEVEL) {
        first++;
    }
    return first < count ? levels[first + (int)(share * (count - 1 - first))] : SILENT_LEVEL;
}

static double window_level(const sn_voice *voice, int first)
{
    double sum = 0;
    for (int i = 0; i < PAUSE_WINDOW; i++) {
        sum += voice->levels.items[first + i];
    }
    return sum / PAUSE_WINDOW;
}

static bool is_steady(const sn_voice *voice, sn_piece piece)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (int tick = piece.first; tick + PAUSE_WINDOW <= piece.end; tick++) {
        const double level = window_level(voice, tick);
        least = sn_min(least, level);
        most = sn_max(most, level);
    }
    return piece.end - piece.first > SN_TICK_RATE && most - least < LEAST_SWING;
}

static int quietest_tick(const sn_voice *voice, int first, int end)
{
    int best = first;
    double least = INFINITY;
    for (int tick = first; tick < end; tick++) {
        const double level = window_level(voice, tick - PAUSE_WINDOW / 2);
        best = level < least ? tick : best;
        least = sn_min(least, level);
    }
    return best;
}

static bool add_cut(sn_context *cx, const sn_voice *voice, sn_piece run, sn_piece_list *pieces)
{
    const bool is_whole = run.end - run.first <= WHOLE_PIECE;
    while (run.end - run.first >= SHORTEST_PIECE) {
        sn_piece piece = run;
        if (!is_whole && run.end - run.first > LONGEST_CUT + SHORTEST_CUT / 2) {
            piece.end = quietest_tick(voice, run.first + SHORTEST_CUT, run.first + LONGEST_CUT);
        }
        if (!is_steady(voice, piece) && !SN_PUSH(cx, pieces, piece)) {
            return false;
        }
        run.first = piece.end;
    }
    return true;
}

/* Adds the runs of sound within a span that no silence this long divides. */
static bool add_runs(sn_context *cx, const sn_voice *voice, sn_piece span, double quiet,
                     sn_piece_list *pieces)
{
    const int long_silence = span.end - span.first > WHOLE_PIECE ? LONG_SILENCE : WHOLE_PIECE;
    for (int tick = span.first; tick < span.end; tick++) {
        if (voice->levels.items[tick] < quiet) {
            continue;
        }
        const int first = tick;
        int last = tick;
        for (; tick < span.end && tick - last < long_silence; tick++) {
            last = voice->levels.items[tick] < quiet ? last : tick;
        }
        tick = last;
        const sn_piece run = {(int)sn_max(first - MARGIN, span.first),
                              (int)sn_min(last + 1 + MARGIN, span.end)};
        if (!add_cut(cx, voice, run, pieces)) {
            return false;
        }
    }
    return true;
}

static int tick_at(const sn_voice *voice, double time, int margin)
{
    return (int)sn_clamp(round(time * SN_TICK_RATE) + margin, 0, voice->levels.count);
}

bool sn_voice_split(sn_context *cx, const sn_voice *voice, const sn_transcript *only,
                    sn_piece_list *pieces)
{
    if (voice->levels.count == 0) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    float *sorted = SN_COPY(&scratch, float, voice->levels.items, voice->levels.count);
    if (!sorted) {
        return false;
    }
    const double loud = level_quantile(sorted, voice->levels.count, 0.9);
    const double quiet = sn_max(loud - QUIET_BELOW_LOUD, SILENT_LEVEL);
    if (!only) {
        return add_runs(cx, voice, (sn_piece){0, voice->levels.count}, quiet, pieces);
    }
    for (int i = 0; i < only->passage_count;) {
        const int first = tick_at(voice, only->passages[i].start, -PASSAGE_MARGIN);
        sn_piece span = {first, first};
        for (; i < only->passage_count &&
               tick_at(voice, only->passages[i].start, -PASSAGE_MARGIN) <= span.end;
             i++) {
            span.end = (int)sn_max(span.end, tick_at(voice, only->passages[i].end, PASSAGE_MARGIN));
        }
        if (!add_runs(cx, voice, span, quiet, pieces)) {
            return false;
        }
    }
    return true;
}

bool sn_voice_has_more(const sn_voice *voice, sn_piece piece, const sn_phone_span *sounds,
                       int count)
{
    double quietest = INFINITY;
    double loudest = -INFINITY;
    double loudest_gap = -INFINITY;
    int next = 0;
    for (int tick = piece.first; tick + PAUSE_WINDOW <= piece.end; tick++) {
        const double level = window_level(voice, tick);
        const double start = (double)(tick - piece.first) / SN_TICK_RATE;
        while (next < count && sounds[next].end <= start) {
            next++;
        }
        const bool in_gap =
            next == count || sounds[next].start >= start + (double)PAUSE_WINDOW / SN_TICK_RATE;
        loudest_gap = in_gap ? sn_max(loudest_gap, level) : loudest_gap;
        quietest = sn_min(quietest, level);
        loudest = sn_max(loudest, level);
    }
    return loudest_gap > sn_max(loudest - SPEECH_RANGE, (loudest + quietest) / 2);
}

static float peak_level(const sn_voice *voice, const sn_phone_span *sound)
{
    double peak = SILENT_LEVEL - LOUDNESS_RANGE;
    const int end = tick_at(voice, sound->end, 0);
    for (int tick = tick_at(voice, sound->start, 0); tick < end; tick++) {
        peak = sn_max(peak, voice->levels.items[tick]);
    }
    return (float)peak;
}

bool sn_voice_weigh(sn_context *cx, const sn_voice *voice, sn_phone_span *sounds, int count)
{
    SN_SCRATCH(scratch, cx);
    float *vowels = SN_NEW(&scratch, float, count);
    if (!vowels) {
        return false;
    }
    int vowel_count = 0;
    for (int i = 0; i < count; i++) {
        if (sn_phone_is_vowel(sounds[i].phone)) {
            vowels[vowel_count++] = peak_level(voice, &sounds[i]);
        }
    }
    const double strong = level_quantile(vowels, vowel_count, 0.8);
    for (int i = 0; i < count; i++) {
        const double below = strong - peak_level(voice, &sounds[i]);
        sounds[i].loudness = sn_clamp(1 - below / LOUDNESS_RANGE, 0.01, 1.2);
    }
    return true;
}

static bool add_in_halves(sn_context *cx, const sn_voice *voice, sn_piece piece,
                          sn_piece_list *pieces)
{
    const int length = piece.end - piece.first;
    if (length <= LONGEST_TAPERED || piece.end <= voice->levels.count - TAPER) {
        return SN_PUSH(cx, pieces, piece);
    }
    const int cut = quietest_tick(voice, piece.first + length / 3, piece.end - length / 3);
    return add_in_halves(cx, voice, (sn_piece){piece.first, cut}, pieces) &&
           add_in_halves(cx, voice, (sn_piece){cut, piece.end}, pieces);
}

bool sn_voice_taper(sn_context *cx, const sn_voice *voice, sn_piece_list *pieces)
{
    if (voice->levels.count <= WHOLE_PIECE) {
        return true;
    }
    const sn_piece_list whole = *pieces;
    *pieces = (sn_piece_list){0};
    bool added = true;
    for (int i = 0; i < whole.count && added; i++) {
        added = add_in_halves(cx, voice, whole.items[i], pieces);
    }
    return added;
}
