/* Times for sounds when only their words or subtitles have times. */
#include "animate/speech/words.h"

/* Paces are factors on the sounds' usual lengths. */
static const double FASTEST_PACE = 0.3;      /* a passage any shorter shares its neighbour's time */
static const double SLOWEST_SUBTITLE = 1.7;  /* beyond this, the time goes to pauses */
static const double LONGEST_DRAWL = 0.3;     /* seconds that even one short word may gain */
static const double SLOWEST_CONSONANT = 1.6; /* beyond this, it goes to the vowels */
static const double LONGEST_PAUSE = 1.2;     /* seconds, at punctuation inside a subtitle */
static const double LAST_SYLLABLE_FACTOR = 1.4; /* speakers slow down before a pause */
static const double LEAST_PAUSE = 0.1;
static const double LONGEST_CUE_CLOSURE = 0.25; /* a longer A is a rest */

typedef struct timer {
    sn_context *cx;
    const sn_phone_facts *facts;
    const sn_transcript *text;
    sn_sound_list *sounds;
    sn_passage_list *timed;
} timer;

/* Words that share a span of time. */
typedef struct run {
    const sn_word *words;
    int count;
    double start, end;
    bool tight, before_pause;
} run;

static bool has_vowel(const char *phones)
{
    for (; *phones; phones++) {
        if (sn_phone_is_vowel((sn_phone)*phones)) {
            return true;
        }
    }
    return false;
}

/* The usual length of the first of these phones, which run to the end of their word. */
static double length_of(const timer *self, const char *phones, bool before_pause)
{
    const bool drawn_out = before_pause && !has_vowel(phones + 1);
    return self->facts[(int)*phones].length * (drawn_out ? LAST_SYLLABLE_FACTOR : 1);
}

static double usual_length(const timer *self, const run *words, bool vowels_only)
{
    double sum = 0;
    for (int i = 0; i < words->count; i++) {
        const bool before_pause = words->before_pause && i == words->count - 1;
        for (const char *at = words->words[i].readings.items[0]; *at; at++) {
            const bool counts = !vowels_only || sn_phone_is_vowel((sn_phone)*at);
            sum += counts ? length_of(self, at, before_pause) : 0;
        }
    }
    return sum;
}

static bool time_run(const timer *self, const run *words)
{
    const double all = usual_length(self, words, false);
    const double vowels = usual_length(self, words, true);
    int clauses = 0;
    for (int i = 0; i < words->count - 1; i++) {
        clauses += words->words[i].ends_clause;
    }
    const double available = words->end - words->start;
    const double spare = sn_max(available - 1.1 * all, 0);
    const double pause = clauses > 0 ? sn_min(0.6 * spare / clauses, LONGEST_PAUSE) : 0;
    const double spoken =
        sn_min(available - clauses * pause,
               words->tight ? available : sn_max(SLOWEST_SUBTITLE * all, all + LONGEST_DRAWL));
    const double consonant_pace =
        vowels > 0 ? sn_min(spoken / all, SLOWEST_CONSONANT) : spoken / all;
    const double vowel_pace = vowels > 0 ? (spoken - consonant_pace * (all - vowels)) / vowels : 0;

    double time = words->start;
    for (int i = 0; i < words->count && spoken > 0; i++) {
        const sn_word *word = &words->words[i];
        const double start = time;
        for (const char *at = word->readings.items[0]; *at; at++) {
            sn_phone_span sound = {.start = time, .phone = (sn_phone)*at};
            time += length_of(self, at, words->before_pause && i == words->count - 1) *
                    (sn_phone_is_vowel(sound.phone) ? vowel_pace : consonant_pace);
            sound.end = time;
            (void)SN_PUSH(self->cx, self->sounds, sound);
        }
        (void)SN_PUSH(self->cx, self->timed, (sn_passage){word->text, start, time, .tight = true});
        time += word->ends_clause ? pause : 0;
    }
    return !sn_failed(self->cx);
}

/* The words of the next passage, with those of any that it overlaps or is too short to do without.
 * `free_from` is when the run before it ended. */
static run next_run(const timer *self, const sn_word *words, int count, double free_from)
{
    const sn_passage *passages = self->text->passages;
    run next = {.words = words, .start = sn_max(passages[words->passage].start, free_from)};
    double needed = 0;
    for (;;) {
        const int index = words[next.count].passage;
        run added = {.words = words + next.count};
        while (next.count < count && words[next.count].passage == index) {
            next.count++;
            added.count++;
        }
        needed += FASTEST_PACE * usual_length(self, &added, false);
        const double following =
            next.count < count ? passages[words[next.count].passage].start : INFINITY;
        next.tight = passages[index].tight;
        next.end = sn_min(sn_max(passages[index].end, next.start + needed), following);
        next.start = sn_max(sn_min(next.start, next.end - needed), free_from);
        next.before_pause = following - next.end >= LEAST_PAUSE;
        if (next.end - next.start >= needed - 1e-9 || next.count == count) {
            return next;
        }
    }
}

bool sn_words_time(sn_context *cx, const sn_transcript *text, const sn_word *words, int count,
                   sn_sound_list *sounds, sn_passage_list *timed)
{
    SN_SCRATCH(scratch, cx);
    const timer self = {cx, sn_phone_facts_load(&scratch), text, sounds, timed};
    for (int done = 0; self.facts && done < count;) {
        const double free_from = sounds->count > 0 ? sounds->items[sounds->count - 1].end : 0;
        const run next = next_run(&self, words + done, count - done, free_from);
        if (!time_run(&self, &next)) {
            return false;
        }
        done += next.count;
    }
    return !sn_failed(cx);
}

bool sn_sounds_from_cues(sn_context *cx, const sn_mouth_cues *cues, sn_sound_list *sounds)
{
    for (int i = 0; i < cues->count; i++) {
        const sn_mouth_cue *cue = &cues->items[i];
        const bool is_last = i == cues->count - 1;
        const sn_phone_span sound = {cue->start, is_last ? cues->duration : cue[1].start,
                                     sn_mouth_phone(cue->mouth), 0};
        const bool rests = cue->mouth == SN_MOUTH_X ||
                           (cue->mouth == SN_MOUTH_A &&
                            (i == 0 || is_last || sound.end - sound.start > LONGEST_CUE_CLOSURE));
        if (!rests && sound.end > sound.start && !SN_PUSH(cx, sounds, sound)) {
            return false;
        }
    }
    return true;
}
