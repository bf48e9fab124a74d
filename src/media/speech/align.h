/* Forced alignment: when each sound of some known words is made. */
#ifndef SN_MEDIA_SPEECH_ALIGN_H
#define SN_MEDIA_SPEECH_ALIGN_H

#include "animate/speech/words.h"
#include "media/speech/voice.h"

/* The audio says the words along one path from node 0 to `last`, with pauses at any node. */
typedef struct sn_word_arc {
    int from, to;
    const sn_word *word; /* NULL to say nothing */
    double cost;         /* natural logarithm of the odds against taking it */
} sn_word_arc;

typedef struct sn_word_graph {
    int node_count, last;
    SN_LIST(sn_word_arc) arcs;
} sn_word_graph;

/* Adds a path of words, or an empty one, at a cost for each phone. Returns the node where it ends,
 * which is `to` unless that is -1. The graph starts as {.node_count = 1}. */
int sn_graph_add_path(sn_context *cx, sn_word_graph *graph, int from, int to, const sn_word *words,
                      int count, double cost);

typedef struct sn_said_word {
    const sn_word *word;
    double start, end;
    double misfit; /* its share of the whole, with the pause after it */
} sn_said_word;

/* Times are from the start of the samples. */
typedef struct sn_alignment {
    bool found; /* a path fits */
    /* The sum of what its sounds score below right ones; about 700 for each wrong word. */
    double misfit;
    sn_sound_list sounds;
    SN_LIST(sn_said_word) words;
} sn_alignment;

bool sn_align(sn_context *cx, const char *model, sn_pcm samples, const sn_word_graph *graph,
              sn_alignment *alignment);

#endif
