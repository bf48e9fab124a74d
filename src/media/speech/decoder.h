/* One run of PocketSphinx. A decoder remembers what it has heard, so each piece of audio gets a new
 * one: results then cannot depend on which thread heard what. */
#ifndef SN_MEDIA_SPEECH_DECODER_H
#define SN_MEDIA_SPEECH_DECODER_H

#include <pocketsphinx.h>

#include "media/speech/voice.h"

/* For these samples, with no words and no search yet. `settings` reads "-name value -name value".
 */
ps_decoder_t *sn_decoder_create(sn_context *cx, const char *model, sn_pcm samples,
                                const char *settings);

/* `phones` is a string of sn_phone values. A name that it already has is left as it is. */
bool sn_decoder_add_word(sn_context *cx, ps_decoder_t *decoder, const char *name,
                         const char *phones);

/* Reads a language model, which the context frees. */
ngram_model_t *sn_decoder_read_odds(sn_context *cx, ps_decoder_t *decoder, const char *path);

/* Has the context free a language model, or records that there is none. */
ngram_model_t *sn_decoder_own_odds(sn_context *cx, ngram_model_t *odds, const char *path);

typedef struct sn_segment {
    const char *name;
    int first, end; /* ticks */
    int score;      /* of the sound: 0 at best, and lower the worse it fits */
} sn_segment;

typedef SN_LIST(sn_segment) sn_segment_list;

/* The name under which a search must have been added. */
#define SN_SEARCH "sinew"

/* Leaves the list empty if no path fits. `status` is what adding the search returned. */
bool sn_decoder_run(sn_context *cx, ps_decoder_t *decoder, int status, sn_pcm samples,
                    sn_segment_list *segments);

/* The seconds from the start of a piece to the boundary before a tick. The recogniser's window
 * starts at its tick and is over twice as long, so what it hears lies later. */
static inline double sn_tick_time(int tick)
{
    return (tick + 1.5) / SN_TICK_RATE;
}

#endif
