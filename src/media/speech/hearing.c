/* One piece of audio. Its text is aligned first. If that fits badly, that stretch is recognised,
 * and wherever the words heard differ from those written a second alignment chooses between the
 * two. */
#include "media/speech/listener.h"

#include "animate/speech/match.h"
#include "media/speech/align.h"
#include "media/speech/recognise.h"

/* Recognition takes five times as long as alignment, so one odd word does not set it off. */
static const double MOST_MISFIT = 850, MISFIT_A_SECOND = 45;
static const double HEARD_PHONE_COST = 9; /* in a dispute, the text has the benefit of the doubt */
static const double SPARE_PHONE_COST = 2; /* a neighbour's word must not settle on a breath */
static const double ODD_WORD_MISFIT = 150;
/* Where a text is wrong, recognition leaves a twentieth of its misfit. Where the voice is strange
 * to the model, as a synthesiser's can be, it leaves over half, and its guesses are worthless. */
static const double MOST_MISFIT_LEFT = 1.0 / 3;

enum {
    SOUND_WORDS = 2 /* on each side of a stretch, whose times its wrong words may have moved */
};

typedef struct piece_job {
    sn_context *cx;
    const sn_listener *listener;
    const char *model;
    sn_pcm samples;
    double start, end; /* in the recording */
    const sn_word *written;
    sn_word_range range; /* counted from `written` */
    sn_hearing *hearing;
} piece_job;

/* Words that differ between the text and what was heard, and lie between two that agree. */
typedef struct dispute {
    int written_first, written_end, heard_first, heard_end;
} dispute;

typedef SN_LIST(dispute) dispute_list;

static void keep_alignment(const piece_job *job, const sn_alignment *alignment)
{
    for (int i = 0; i < alignment->sounds.count; i++) {
        sn_phone_span sound = alignment->sounds.items[i];
        sound.start += job->start;
        sound.end += job->start;
        (void)SN_PUSH(job->cx, &job->hearing->sounds, sound);
    }
    for (int i = 0; i < alignment->words.count; i++) {
        const sn_said_word *said = &alignment->words.items[i];
        const sn_passage word = {said->word->text, job->start + said->start, job->start + said->end,
                                 .tight = true};
        (void)SN_PUSH(job->cx, &job->hearing->words, word);
    }
}

static bool hear_sounds(const piece_job *job)
{
    sn_alignment sounds_only = {0};
    sn_recognise_sounds(job->cx, job->model, job->samples, &sounds_only.sounds);
    keep_alignment(job, &sounds_only);
    return !sn_failed(job->cx);
}

/* Keeps what falls inside the piece of the sounds that the transcript's own times give. */
static bool follow_times(const piece_job *job)
{
    sn_hearing timed = {0};
    sn_words_time(job->cx, job->listener->text, job->written, job->range.end, &timed.sounds,
                  &timed.words);
    for (int i = 0; i < timed.sounds.count; i++) {
        sn_phone_span sound = timed.sounds.items[i];
        sound.start = sn_max(sound.start, job->start);
        sound.end = sn_min(sound.end, job->end);
        if (sound.end > sound.start) {
            (void)SN_PUSH(job->cx, &job->hearing->sounds, sound);
        }
    }
    for (int i = 0; i < timed.words.count; i++) {
        const sn_passage word = timed.words.items[i];
        if (word.start >= job->start && word.start < job->end) {
            (void)SN_PUSH(job->cx, &job->hearing->words, word);
        }
    }
    return !sn_failed(job->cx);
}

static bool has_word_times(const piece_job *job)
{
    const sn_transcript *text = job->listener->text;
    return job->range.end > 0 && text->timed &&
           job->written[job->range.end - 1].passage - job->written[0].passage >= job->range.end / 2;
}

/* Adds written words from `first` to `end`, of which those at the piece's ends may be missing. */
static int add_written(const piece_job *job, sn_word_graph *graph, int from, int first, int end,
                       int finish)
{
    const int entry = from;
    if (first == 0 && job->range.latest_first > 0) {
        from = sn_graph_add_path(job->cx, graph, from, graph->node_count++, NULL, 0, 0);
    }
    for (int i = first; i <= end; i++) {
        if (first == 0 && i > 0 && i <= job->range.latest_first) {
            sn_graph_add_path(job->cx, graph, entry, from, NULL, 0, 0);
        }
        if (i == end || (end == job->range.end && i >= job->range.earliest_end)) {
            sn_graph_add_path(job->cx, graph, from, finish, NULL, 0, 0);
        }
        const bool is_spare = i < job->range.latest_first || i >= job->range.earliest_end;
        from = sn_graph_add_path(job->cx, graph, from, -1, job->written + i, i < end,
                                 is_spare ? SPARE_PHONE_COST : 0);
    }
    return finish;
}

static bool align_written(const piece_job *job, sn_alignment *alignment)
{
    sn_word_graph graph = {.node_count = 2, .last = 1};
    add_written(job, &graph, 0, 0, job->range.end, graph.last);
    return !sn_failed(job->cx) && sn_align(job->cx, job->model, job->samples, &graph, alignment);
}

/* Both versions of each dispute side by side, and the words agreed on once. */
static sn_word_graph merge_versions(const piece_job *job, const sn_word_list *heard,
                                    const sn_word_match *match, dispute_list *disputes)
{
    sn_word_graph graph = {.node_count = 1};
    dispute open = {0};
    for (int i = 0; i <= heard->count; i++) {
        const int partner = i < heard->count ? match->partners[i] : job->range.end;
        if (partner < 0) {
            continue;
        }
        open.heard_end = i;
        open.written_end = partner;
        const int heard_count = open.heard_end - open.heard_first;
        if (heard_count > 0 || open.written_end > open.written_first) {
            const int joint = graph.node_count++;
            sn_graph_add_path(job->cx, &graph, graph.last, joint, heard->items + open.heard_first,
                              heard_count, job->range.end > 0 ? HEARD_PHONE_COST : 0);
            if (job->range.end > 0) {
                add_written(job, &graph, graph.last, open.written_first, open.written_end, joint);
            }
            graph.last = joint;
            (void)SN_PUSH(job->cx, disputes, open);
        }
        if (i < heard->count) {
            graph.last =
                sn_graph_add_path(job->cx, &graph, graph.last, -1, job->written + partner, 1, 0);
        }
        open = (dispute){.written_first = partner + 1, .heard_first = i + 1};
    }
    return graph;
}

static bool is_among_words(const sn_word *word, const sn_word *words, int first, int end)
{
    return (uintptr_t)word >= (uintptr_t)(words + first) &&
           (uintptr_t)word < (uintptr_t)(words + end);
}

/* Lists a dispute if the alignment took what was heard. */
static void note_dispute(const piece_job *job, const sn_word_list *heard, dispute about,
                         const sn_alignment *alignment)
{
    sn_mismatch mismatch = {.start = INFINITY};
    double before = 0;
    for (int i = 0; i < alignment->words.count; i++) {
        const sn_said_word *said = &alignment->words.items[i];
        if (is_among_words(said->word, job->written, about.written_first, about.written_end)) {
            return;
        }
        if (is_among_words(said->word, heard->items, about.heard_first, about.heard_end)) {
            mismatch.start = sn_min(mismatch.start, said->start);
            mismatch.end = said->end;
        }
        before =
            is_among_words(said->word, job->written, 0, about.written_first) ? said->end : before;
    }
    const int first = (int)sn_max(about.written_first, job->range.latest_first);
    const int count = (int)sn_max(sn_min(about.written_end, job->range.earliest_end) - first, 0);
    const bool was_heard = isfinite(mismatch.start);
    if (was_heard || count > 0) {
        mismatch.start = job->start + (was_heard ? mismatch.start : before);
        mismatch.end = job->start + (was_heard ? mismatch.end : before);
        mismatch.written = sn_words_join(job->cx, job->written + first, count);
        mismatch.heard = sn_words_join(job->cx, heard->items + about.heard_first,
                                       about.heard_end - about.heard_first);
        (void)SN_PUSH(job->cx, &job->hearing->mismatches, mismatch);
    }
}

/* The recogniser's own word times are as good as an alignment of its guesses would be. */
static bool keep_heard(const piece_job *job, const sn_word_list *heard, sn_passage_list *times)
{
    for (int i = 0; i < times->count; i++) {
        times->items[i].start += job->start;
        times->items[i].end += job->start;
    }
    const sn_transcript text = {.passage_count = times->count, .passages = times->items};
    return sn_words_time(job->cx, &text, heard->items, heard->count, &job->hearing->sounds,
                         &job->hearing->words);
}

static bool recognise_piece(const piece_job *job)
{
    sn_word_list heard = {0};
    sn_passage_list times = {0};
    if (!SN_RESERVE(job->cx, &heard, 1) ||
        !sn_recognise_words(job->cx, job->model, job->listener->lexicon, job->samples, job->written,
                            job->range.end, &heard, &times)) {
        return false;
    }
    if (job->listener->words.count == 0) {
        return keep_heard(job, &heard, &times);
    }
    const sn_word_match match =
        sn_words_match(job->cx, heard.items, heard.count, job->written, job->range.end, false);
    if (!match.partners) {
        return false;
    }
    /* Song and shouting defeat the recogniser, but not the transcript's own word times. */
    if (has_word_times(job) &&
        3 * match.pair_count < job->range.earliest_end - job->range.latest_first) {
        return follow_times(job);
    }
    dispute_list disputes = {0};
    const sn_word_graph graph = merge_versions(job, &heard, &match, &disputes);
    sn_alignment alignment = {0};
    if (sn_failed(job->cx) || (graph.arcs.count > 0 &&
                               !sn_align(job->cx, job->model, job->samples, &graph, &alignment))) {
        return false;
    }
    if (!alignment.found) {
        return graph.arcs.count == 0 || hear_sounds(job);
    }
    keep_alignment(job, &alignment);
    job->hearing->disputed_misfit = alignment.misfit;
    for (int i = 0; i < disputes.count; i++) {
        note_dispute(job, &heard, disputes.items[i], &alignment);
    }
    return !sn_failed(job->cx);
}

/* The part of an alignment that starts within a span of time. */
static sn_alignment part_of(sn_alignment whole, double from, double to)
{
    while (whole.sounds.count > 0 && whole.sounds.items[whole.sounds.count - 1].start >= to) {
        whole.sounds.count--;
    }
    for (; whole.sounds.count > 0 && whole.sounds.items->start < from; whole.sounds.count--) {
        whole.sounds.items++;
    }
    while (whole.words.count > 0 && whole.words.items[whole.words.count - 1].start >= to) {
        whole.words.count--;
    }
    for (; whole.words.count > 0 && whole.words.items->start < from; whole.words.count--) {
        whole.words.items++;
    }
    return whole;
}

static double misfit_of(const sn_said_word *said, int first, int end)
{
    double misfit = 0;
    for (int i = first; i < end; i++) {
        misfit += said[i].misfit;
    }
    return misfit;
}

/* Recognises from just before the first word that fits badly to just after the last, and keeps the
 * text after all if that fits little better. */
static bool mend_stretch(const piece_job *job, const sn_alignment *written)
{
    const sn_said_word *said = written->words.items;
    const int count = written->words.count;
    int first = count;
    int end = 0;
    for (int i = 0; i < count; i++) {
        if (said[i].misfit > ODD_WORD_MISFIT) {
            first = (int)sn_min(first, i - SOUND_WORDS);
            end = i + 1 + SOUND_WORDS;
        }
    }
    if (end == 0) {
        keep_alignment(job, written);
        return !sn_failed(job->cx);
    }
    /* The words that the piece may or may not say stay with its ends. */
    const bool from_start = first <= 0 || said[first].word - job->written < job->range.latest_first;
    const bool to_end = end >= count || said[end].word - job->written > job->range.earliest_end;
    const int first_word = from_start ? 0 : (int)(said[first].word - job->written);
    const int end_word = to_end ? job->range.end : (int)(said[end].word - job->written);
    const int first_tick = from_start ? 0 : (int)(said[first].start * SN_TICK_RATE) - 1;
    const int end_tick =
        to_end ? job->samples.tick_count : (int)(said[end].start * SN_TICK_RATE) - 1;

    piece_job stretch = *job;
    stretch.samples.items += first_tick * SN_TICK_SAMPLES;
    stretch.samples.tick_count = end_tick - first_tick;
    stretch.start = job->start + (double)first_tick / SN_TICK_RATE;
    stretch.end = job->start + (double)end_tick / SN_TICK_RATE;
    stretch.written += first_word;
    stretch.range = (sn_word_range){0, from_start ? job->range.latest_first : 0,
                                    (to_end ? job->range.earliest_end : end_word) - first_word,
                                    end_word - first_word};
    const sn_alignment before = part_of(*written, 0, from_start ? 0 : said[first].start);
    const sn_alignment after = part_of(*written, to_end ? INFINITY : said[end].start, INFINITY);
    keep_alignment(job, &before);
    recognise_piece(&stretch);
    keep_alignment(job, &after);
    const double misfit = misfit_of(said, from_start ? 0 : first, to_end ? count : end);
    if (job->hearing->disputed_misfit > MOST_MISFIT_LEFT * misfit) {
        *job->hearing = (sn_hearing){0};
        keep_alignment(job, written);
    }
    return !sn_failed(job->cx);
}

bool sn_listener_hear(sn_context *cx, const sn_listener *listener, int piece, sn_hearing *hearing)
{
    const sn_piece ticks = listener->pieces.items[piece];
    const sn_word_range range = listener->ranges[piece];
    const piece_job job = {
        .cx = cx,
        .listener = listener,
        .model = listener->options->model,
        .samples = sn_voice_samples(cx, listener->voice, ticks),
        .start = (double)ticks.first / SN_TICK_RATE,
        .end = (double)ticks.end / SN_TICK_RATE,
        .written = listener->words.items + range.first,
        .range = {0, range.latest_first - range.first, range.earliest_end - range.first,
                  range.end - range.first},
        .hearing = hearing,
    };
    *hearing = (sn_hearing){0};
    if (!job.samples.items) {
        return false;
    }
    const bool may_recognise = listener->lexicon && !listener->lexicon->language &&
                               !(listener->options->trust_text && listener->words.count > 0);
    sn_alignment written = {0};
    if (job.range.end > 0 && !align_written(&job, &written)) {
        return false;
    }
    const bool covers =
        written.found &&
        !sn_voice_has_more(listener->voice, ticks, written.sounds.items, written.sounds.count);
    const bool fits = written.misfit <= MOST_MISFIT + MISFIT_A_SECOND * (job.end - job.start);
    if (may_recognise ? covers && fits : written.found) {
        keep_alignment(&job, &written);
        return !sn_failed(cx);
    }
    if (may_recognise) {
        return covers ? mend_stretch(&job, &written) : recognise_piece(&job);
    }
    return job.range.end > 0 && listener->text->timed ? follow_times(&job) : hear_sounds(&job);
}
