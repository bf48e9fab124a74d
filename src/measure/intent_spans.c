#include "measure/intent_spans.h"

#include <stdlib.h>

#include "measure/finding.h"

static int by_start(const void *left, const void *right)
{
    const double a = ((const sn_intent *)left)->from;
    const double b = ((const sn_intent *)right)->from;
    return (a > b) - (a < b);
}

bool sn_intent_spans_init(sn_context *cx, sn_intent_spans *self, const sn_actor *actor,
                          sn_intent_kind kind, int bone)
{
    const sn_rig *rig = actor->rig;
    *self = (sn_intent_spans){0};
    for (int i = 0; i < actor->constraints.intent_count; i++) {
        const sn_intent *intent = &actor->constraints.intents[i];
        const bool applies =
            intent->kind == kind && intent->bone &&
            sn_bone_descends_from(rig, bone, SN_FIND(rig->bones, rig->bone_count, intent->bone));
        if (applies && !SN_PUSH(cx, &self->spans, *intent)) {
            return false;
        }
    }
    if (self->spans.count > 1) {
        qsort(self->spans.items, (size_t)self->spans.count, sizeof(sn_intent), by_start);
    }
    return true;
}

const sn_intent *sn_intent_spans_at(sn_intent_spans *self, double time)
{
    while (self->next < self->spans.count &&
           self->spans.items[self->next].to < time - SN_TIME_SLACK) {
        self->next++;
    }
    const bool has_begun = self->next < self->spans.count &&
                           self->spans.items[self->next].from <= time + SN_TIME_SLACK;
    return has_begun ? &self->spans.items[self->next] : NULL;
}
