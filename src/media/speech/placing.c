/* Which words of the text belong to which piece of the audio. */
#include "media/speech/listener.h"

#include "animate/speech/match.h"
#include "base/parallel.h"
#include "media/speech/recognise.h"

static const double TIME_SLACK = 0.6;     /* seconds by which a transcript's times may be off */
static const double LONGEST_PASSAGE = 40; /* seconds; longer ones say too little about time */
static const double MOST_WORDS_A_SECOND = 8;

/* Words. */
enum {
    SPARE_WORDS = 2,  /* offered beyond each end of a match */
    SEAM_WORDS = 8,   /* as few as this between two matches are offered to both */
    NEAR_WORDS = 200, /* searched first, past the last match */
    SEARCHED_WORDS = 12000
};

static bool has_useful_times(const sn_transcript *text)
{
    for (int i = 0; i < text->passage_count; i++) {
        if (text->passages[i].end - text->passages[i].start > LONGEST_PASSAGE) {
            return false;
        }
    }
    return text->timed;
}

static int most_words(sn_piece piece)
{
    return (int)(MOST_WORDS_A_SECOND * ((double)(piece.end - piece.first) / SN_TICK_RATE + 1));
}

static void place_by_times(const sn_listener *listener)
{
    const sn_word_list *words = &listener->words;
    const sn_passage *passages = listener->text->passages;
    int first = 0;
    for (int i = 0; i < listener->pieces.count; i++) {
        const double start = (double)listener->pieces.items[i].first / SN_TICK_RATE;
        const double end = (double)listener->pieces.items[i].end / SN_TICK_RATE;
        while (first < words->count &&
               passages[words->items[first].passage].end < start - TIME_SLACK) {
            first++;
        }
        sn_word_range range = {first, first, first, first};
        const int most = first + most_words((sn_piece){0, (int)(LONGEST_PASSAGE * SN_TICK_RATE)});
        for (; range.end < words->count && range.end < most; range.end++) {
            const sn_passage *passage = &passages[words->items[range.end].passage];
            if (passage->start > end + TIME_SLACK) {
                break;
            }
            const bool may_be_earlier = i > 0 && passage->start < start + TIME_SLACK;
            const bool may_be_later =
                i < listener->pieces.count - 1 && passage->end > end - TIME_SLACK;
            range.latest_first = may_be_earlier ? range.end + 1 : range.latest_first;
            range.earliest_end = may_be_later ? range.earliest_end : range.end + 1;
        }
        listener->ranges[i] = range;
    }
}

typedef struct placing {
    const sn_listener *listener;
    int taken;
    int next_word; /* after the last match */
    struct {
        int piece;
        sn_word_list heard;
    } slots[SN_MAX_THREADS];
} placing;

/* The part of the text in which a piece is sought: all of it, unless it is hours long. */
static sn_word_range searched_words(const sn_listener *listener, int piece)
{
    const int count = listener->words.count;
    const double middle = count * (piece + 0.5) / listener->pieces.count;
    const int first = (int)sn_max(sn_min(middle - SEARCHED_WORDS / 2.0, count - SEARCHED_WORDS), 0);
    return (sn_word_range){.first = first, .end = (int)sn_min(first + SEARCHED_WORDS, count)};
}

static bool take_piece(sn_context *cx, void *user, int slot)
{
    (void)cx;
    placing *self = user;
    self->slots[slot].piece = self->taken;
    self->slots[slot].heard = (sn_word_list){0};
    return self->taken++ < self->listener->pieces.count;
}

static bool hear_roughly(sn_context *cx, void *user, int slot)
{
    placing *self = user;
    const sn_listener *listener = self->listener;
    const int piece = self->slots[slot].piece;
    const sn_pcm samples = sn_voice_samples(cx, listener->voice, listener->pieces.items[piece]);
    const sn_word_range searched = searched_words(listener, piece);
    return samples.items &&
           sn_recognise_roughly(cx, listener->options->model, samples,
                                listener->words.items + searched.first,
                                searched.end - searched.first, &self->slots[slot].heard);
}

/* The best place for the heard words among some of the text's; empty if it scores under `least`. */
static sn_word_range find_among(sn_context *cx, const sn_word_list *text, const sn_word_list *heard,
                                int from, int to, double least)
{
    const sn_word_match match =
        sn_words_match(cx, heard->items, heard->count, text->items + from, to - from, true);
    if (match.pair_count == 0 || match.score < least) {
        return (sn_word_range){0};
    }
    const int first = from + match.partners[match.first];
    const int end = from + match.partners[match.last] + 1;
    const int unmatched_after = heard->count - 1 - match.last;
    return (sn_word_range){
        .first = (int)sn_max(first - 2 * match.first - SPARE_WORDS, 0),
        .latest_first = (int)sn_min(first + SPARE_WORDS, end),
        .earliest_end = (int)sn_max(end - SPARE_WORDS, first),
        .end = (int)sn_min(end + 2 * unmatched_after + SPARE_WORDS, text->count),
    };
}

static bool find_place(sn_context *cx, void *user, int slot)
{
    placing *self = user;
    const sn_listener *listener = self->listener;
    const sn_word_list *text = &listener->words;
    const sn_word_list *heard = &self->slots[slot].heard;
    const int piece = self->slots[slot].piece;
    const int near_end = (int)sn_min(self->next_word + NEAR_WORDS, text->count);
    sn_word_range range = find_among(cx, text, heard, self->next_word, near_end, heard->count);
    if (range.end == 0) {
        const sn_word_range searched = searched_words(listener, piece);
        range = find_among(cx, text, heard, searched.first, searched.end,
                           sn_max(heard->count, 3 * SPARE_WORDS));
    }
    if (range.end == 0) {
        range = find_among(cx, text, heard, self->next_word, near_end, 0.3 * heard->count);
    }
    listener->ranges[piece] = range;
    self->next_word = range.end > 0 ? range.earliest_end : self->next_word;
    sn_listener_progress(listener, piece, 0, SN_PLACING_SHARE);
    return !sn_failed(cx);
}

/* A piece that was not found is offered what its neighbours left between them. */
static void fill_gaps(const sn_listener *listener)
{
    sn_word_range *ranges = listener->ranges;
    int first = 0;
    for (int i = 0; i < listener->pieces.count; i++) {
        if (ranges[i].end > 0) {
            first = ranges[i].earliest_end;
            continue;
        }
        int next = i + 1;
        while (next < listener->pieces.count && ranges[next].end == 0) {
            next++;
        }
        const int end =
            next < listener->pieces.count ? ranges[next].latest_first : listener->words.count;
        if (end > first && end - first <= 2 * most_words(listener->pieces.items[i])) {
            ranges[i] = (sn_word_range){first, end, first, end};
        }
    }
}

/* Rough hearing is least sure at a piece's ends, so either side of a cut may say the words there.
 */
static void loosen_seams(const sn_listener *listener)
{
    const int count = listener->words.count;
    sn_word_range outer[] = {{0}, {count, count, count, count}};
    for (int i = 0; i <= listener->pieces.count; i++) {
        sn_word_range *before = i > 0 ? &listener->ranges[i - 1] : &outer[0];
        sn_word_range *after = i < listener->pieces.count ? &listener->ranges[i] : &outer[1];
        const int first = (int)sn_min(before->end, after->first);
        const int end = (int)sn_max(before->end, after->first);
        if (end - first <= SEAM_WORDS && after->end >= end && before->first <= first &&
            (i == 0 || before->end > 0)) {
            before->earliest_end = (int)sn_min(before->earliest_end, first);
            before->end = end;
            after->first = first;
            after->latest_first = (int)sn_max(after->latest_first, end);
        }
    }
}

bool sn_listener_place_words(sn_context *cx, sn_listener *listener)
{
    const int count = listener->words.count;
    listener->ranges = SN_NEW(cx, sn_word_range, listener->pieces.count);
    if (!listener->ranges || count == 0 || listener->pieces.count == 0) {
        return listener->ranges != NULL;
    }
    if (has_useful_times(listener->text)) {
        place_by_times(listener);
        return true;
    }
    if (listener->pieces.count == 1 && count <= most_words(listener->pieces.items[0])) {
        listener->ranges[0] = (sn_word_range){0, 0, count, count};
        return true;
    }
    placing self = {.listener = listener};
    if (!sn_run_pipeline_ahead(cx, &(sn_pipeline){take_piece, hear_roughly, find_place, &self},
                               SN_PIECES_AHEAD)) {
        return false;
    }
    fill_gaps(listener);
    loosen_seams(listener);
    return true;
}
