/* The spans of one kind of intent over one bone, for gates that watch a single limb. */
#ifndef SN_MEASURE_INTENT_SPANS_H
#define SN_MEASURE_INTENT_SPANS_H

#include "base/memory.h"
#include "sinew/trace.h"

typedef struct sn_intent_spans {
    SN_LIST(sn_intent) spans; /* by rising start */
    int next;                 /* the first that is not over */
} sn_intent_spans;

/* Gathers the intents on the bone and its ancestors. */
bool sn_intent_spans_init(sn_context *cx, sn_intent_spans *self, const sn_actor *actor,
                          sn_intent_kind kind, int bone);

/* The intent in force, or NULL. Times must not fall from one call to the next. */
const sn_intent *sn_intent_spans_at(sn_intent_spans *self, double time);

#endif
