/* Writes pairs of words in the ARPA format, the only way to give PocketSphinx a new model. */
#include "media/speech/text_odds.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"

/* The chance that a word is followed by one that never follows it in the text. */
static const double STRAY_SHARE = 0.15;

typedef struct word_pair {
    const char *first, *second;
} word_pair;

static int by_first(const word_pair *a, const word_pair *b)
{
    return strcmp(a->first, b->first);
}

static int by_both(const word_pair *a, const word_pair *b)
{
    return by_first(a, b) ? by_first(a, b) : strcmp(a->second, b->second);
}

static int compare_pairs(const void *a, const void *b)
{
    return by_both(a, b);
}

typedef int pair_order(const word_pair *a, const word_pair *b);

/* How many of the sorted pairs from `at` on are alike. */
static int run_length(const word_pair *at, const word_pair *end, pair_order *order)
{
    const word_pair *next = at;
    while (next < end && order(at, next) == 0) {
        next++;
    }
    return (int)(next - at);
}

static int count_runs(const word_pair *at, const word_pair *end, pair_order *order)
{
    int count = 0;
    for (; at < end; at += run_length(at, end, order)) {
        count++;
    }
    return count;
}

static sn_phrase logarithm(double chance)
{
    sn_phrase text;
    sn_print_number(text.text, log10(chance), 4);
    return text;
}

static void write_arpa(FILE *stream, const word_pair *pairs, int count)
{
    const word_pair *end = pairs + count;
    fprintf(stream, "\\data\\\nngram 1=%d\nngram 2=%d\n\n\\1-grams:\n-1 </s> 0\n-99 <s> 0\n",
            count_runs(pairs, end, by_first) + 2, count_runs(pairs, end, by_both));
    for (const word_pair *at = pairs; at < end;) {
        const int uses = run_length(at, end, by_first);
        fprintf(stream, "%s %s %s\n", logarithm((double)uses / count).text, at->first,
                logarithm(STRAY_SHARE).text);
        at += uses;
    }
    fputs("\n\\2-grams:\n", stream);
    for (const word_pair *at = pairs; at < end;) {
        const int uses = run_length(at, end, by_first);
        for (const word_pair *stop = at + uses; at < stop;) {
            const int times = run_length(at, stop, by_both);
            fprintf(stream, "%s %s %s\n", logarithm((1 - STRAY_SHARE) * times / uses).text,
                    at->first, at->second);
            at += times;
        }
    }
    fputs("\n\\end\\\n", stream);
}

ngram_model_t *sn_text_odds(sn_context *cx, ps_decoder_t *decoder, const sn_word *words, int count)
{
    SN_SCRATCH(scratch, cx);
    word_pair *pairs = SN_NEW(&scratch, word_pair, count);
    FILE *stream = sn_open_temporary(&scratch);
    if (!pairs || !stream) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        pairs[i] = (word_pair){words[i].key, i + 1 < count ? words[i + 1].key : "</s>"};
    }
    qsort(pairs, (size_t)count, sizeof *pairs, compare_pairs);
    write_arpa(stream, pairs, count);
    if (fflush(stream) != 0) {
        sn_fail_system(cx, NULL, "write a temporary file", "set TMPDIR to a folder with space");
        return NULL;
    }
    return sn_decoder_read_odds(cx, decoder, sn_phrase_of("/dev/fd/%d", fileno(stream)).text);
}
