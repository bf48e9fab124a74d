/* PocketSphinx reports the times of words only, and models a word of one phone without its right
 * neighbour. So the grammar cuts each word into links of two or three phones, named as in "L-OW-".
 * A word's first link is named after its arc too, as in "HH-AH-12". */
#include "media/speech/align.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "media/speech/decoder.h"

static const char ALIGN_SETTINGS[] = "-bestpath no -fsgusefiller no -fsgusealtpron no -pl_window 0 "
                                     "-beam 1e-80 -pbeam 1e-80 -wbeam 1e-80 -wip 1 -topn 2";

static const double LATER_READING_COST = 10;
static const float PAUSE_CHANCE = 1e-6F; /* between two words */

/* How far below the best a right sound scores, per tick, even in a poor recording. */
static const double TOLERATED_SCORE = 35;

int sn_graph_add_path(sn_context *cx, sn_word_graph *graph, int from, int to, const sn_word *words,
                      int count, double cost)
{
    if (count == 0 && to >= 0 && to != from) {
        (void)SN_PUSH(cx, &graph->arcs, (sn_word_arc){from, to, NULL, 0});
    }
    for (int i = 0; i < count; i++) {
        const int next = i == count - 1 && to >= 0 ? to : graph->node_count++;
        const double phones = (double)strlen(words[i].readings.items[0]);
        (void)SN_PUSH(cx, &graph->arcs, (sn_word_arc){from, next, &words[i], cost * phones});
        from = next;
    }
    return to >= 0 ? to : from;
}

static void free_grammar(void *grammar)
{
    fsg_model_free(grammar);
}

static int count_states(const sn_word_graph *graph)
{
    int count = graph->node_count;
    for (int i = 0; i < graph->arcs.count; i++) {
        const sn_word *word = graph->arcs.items[i].word;
        for (int reading = 0; word && reading < word->readings.count; reading++) {
            count += (int)strlen(word->readings.items[reading]) / 2;
        }
    }
    return count;
}

typedef struct grammar_builder {
    sn_context *cx;
    ps_decoder_t *decoder;
    fsg_model_t *grammar;
    int next_state;
} grammar_builder;

static int32 score_of(const grammar_builder *self, double cost)
{
    return logmath_ln_to_log(self->grammar->lmath, -cost);
}

/* An odd word needs one link of three. It comes first, unless a link could end on a release. */
static int link_length(const char *phones)
{
    const int left = (int)strlen(phones);
    const bool to_release = left >= 5 && left % 2 == 1 && !sn_phone_is_closure((sn_phone)phones[1]);
    return left <= 3 ? left : 2 + to_release;
}

static void add_reading(grammar_builder *self, const sn_word_arc *arc, int index,
                        const char *phones, double cost)
{
    int from = arc->from;
    for (const char *at = phones; *at;) {
        const bool is_first = at == phones;
        const sn_phrase link = sn_phrase_of("%.*s", link_length(at), at);
        sn_phrase name = {{0}};
        for (const char *phone = link.text; *phone; phone++, at++) {
            name = sn_phrase_of("%s%s-", name.text, sn_phone_name((sn_phone)*phone));
        }
        name = is_first ? sn_phrase_of("%s%d", name.text, index) : name;
        const int to = *at ? self->next_state++ : arc->to;
        sn_decoder_add_word(self->cx, self->decoder, name.text, link.text);
        fsg_model_trans_add(self->grammar, from, to, score_of(self, is_first ? cost : 0),
                            fsg_model_word_add(self->grammar, name.text));
        from = to;
    }
}

static fsg_model_t *make_grammar(sn_context *cx, ps_decoder_t *decoder, const sn_word_graph *graph)
{
    fsg_model_t *grammar =
        fsg_model_init(SN_SEARCH, ps_get_logmath(decoder), 1, count_states(graph));
    if (!sn_defer(cx, free_grammar, grammar)) {
        return NULL;
    }
    grammar->start_state = 0;
    grammar->final_state = graph->last;
    grammar_builder self = {cx, decoder, grammar, graph->node_count};
    for (int i = 0; i < graph->arcs.count; i++) {
        const sn_word_arc *arc = &graph->arcs.items[i];
        if (!arc->word) {
            fsg_model_null_trans_add(grammar, arc->from, arc->to, score_of(&self, arc->cost));
        }
        for (int reading = 0; arc->word && reading < arc->word->readings.count; reading++) {
            add_reading(&self, arc, i, arc->word->readings.items[reading],
                        arc->cost + (reading > 0 ? LATER_READING_COST : 0));
        }
    }
    for (int node = 0; node < graph->node_count; node++) {
        const bool is_outer = node == 0 || node == graph->last;
        fsg_model_add_silence(grammar, "<sil>", node, is_outer ? 1 : PAUSE_CHANCE);
    }
    glist_free(fsg_model_null_trans_closure(grammar, NULL));
    return sn_failed(cx) ? NULL : grammar;
}

/* Shares a link's time among its phones by their usual lengths. Returns the rest of its name. */
static const char *add_link_sounds(sn_context *cx, const sn_phone_facts *facts,
                                   const sn_segment *segment, sn_sound_list *sounds)
{
    const int first = sounds->count;
    const char *at = segment->name;
    double usual = 0;
    for (const char *dash = strchr(at, '-'); dash; dash = strchr(at, '-')) {
        const sn_phone phone = (sn_phone)sn_phone_named(at, (size_t)(dash - at));
        (void)SN_PUSH(cx, sounds, (sn_phone_span){usual, usual + facts[phone].length, phone, 0});
        usual += facts[phone].length;
        at = dash + 1;
    }
    const double start = sn_tick_time(segment->first);
    const double end = sn_tick_time(segment->end);
    for (int i = first; i < sounds->count; i++) {
        sounds->items[i].start = sn_mix(start, end, sounds->items[i].start / usual);
        sounds->items[i].end = sn_mix(start, end, sounds->items[i].end / usual);
    }
    return at;
}

static bool read_path(sn_context *cx, const sn_word_graph *graph, const sn_segment_list *segments,
                      sn_alignment *alignment)
{
    const sn_phone_facts *facts = sn_phone_facts_load(cx);
    for (int i = 0; i < segments->count && !sn_failed(cx); i++) {
        const sn_segment *segment = &segments->items[i];
        const char *arc = add_link_sounds(cx, facts, segment, &alignment->sounds);
        if (sn_is_digit(*arc)) {
            const sn_word *word = graph->arcs.items[strtol(arc, NULL, 10)].word;
            (void)SN_PUSH(cx, &alignment->words,
                          (sn_said_word){.word = word, .start = sn_tick_time(segment->first)});
        }
        const double misfit =
            sn_max(-segment->score - TOLERATED_SCORE * (segment->end - segment->first), 0);
        alignment->misfit += misfit;
        if (alignment->words.count > 0) {
            sn_said_word *said = &alignment->words.items[alignment->words.count - 1];
            said->misfit += misfit;
            said->end = arc != segment->name ? sn_tick_time(segment->end) : said->end;
        }
    }
    return !sn_failed(cx);
}

bool sn_align(sn_context *cx, const char *model, sn_pcm samples, const sn_word_graph *graph,
              sn_alignment *alignment)
{
    SN_SCRATCH(scratch, cx);
    *alignment = (sn_alignment){0};
    ps_decoder_t *decoder = sn_decoder_create(&scratch, model, samples, ALIGN_SETTINGS);
    fsg_model_t *grammar = decoder ? make_grammar(&scratch, decoder, graph) : NULL;
    sn_segment_list segments = {0};
    if (!grammar || !sn_decoder_run(&scratch, decoder, ps_set_fsg(decoder, SN_SEARCH, grammar),
                                    samples, &segments)) {
        return false;
    }
    alignment->found = segments.count > 0;
    return read_path(cx, graph, &segments, alignment);
}
