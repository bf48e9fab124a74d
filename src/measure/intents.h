/* Which intents hold for each bone and point as a clip plays. */
#ifndef SN_MEASURE_INTENTS_H
#define SN_MEASURE_INTENTS_H

#include "base/memory.h"
#include "sinew/measure.h"

/* A set of sn_intent_kind. */
typedef uint8_t sn_intent_set;

enum {
    SN_MAY_STEP = 1 << SN_INTENT_STEP,
    SN_MAY_OSCILLATE = 1 << SN_INTENT_OSCILLATION,
    SN_MAY_RESET = 1 << SN_INTENT_RESET,
    SN_MUST_STAY = 1 << SN_INTENT_STILL,
    SN_MAY_SCALE = 1 << SN_INTENT_SCALE,
    SN_MAY_JUMP = SN_MAY_STEP | SN_MAY_RESET,
};

typedef struct sn_intents {
    /* For the step last given to sn_intents_advance(). */
    sn_intent_set *bones;
    sn_intent_set **points; /* per part */

    /* Private. */
    const sn_actor *actor;
    SN_LIST(struct sn_bound_intent) spans; /* those that are over, those in force, those to come */
    int over, started;
    sn_intent_set *parts;
    sn_intent_set *controls;
} sn_intents;

/* Refuses a name in the options that no actor of the trace has. */
bool sn_intents_check_names(sn_context *cx, const sn_trace *trace,
                            const sn_metrics_options *options);

/* Gathers the actor's own intents and those of the options. */
bool sn_intents_init(sn_context *cx, sn_intents *intents, const sn_actor *actor,
                     const sn_metrics_options *options);

/* Moves on to the step between two times. A permission holds if its span touches the step, and
 * stillness if its span holds all of it. */
void sn_intents_advance(sn_intents *intents, double from, double to);

#endif
