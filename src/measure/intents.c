#include "measure/intents.h"

#include <stdlib.h>
#include <string.h>

#include "measure/control_intents.h"
#include "measure/finding.h"

typedef struct sn_bound_intent {
    sn_intent_set kind;
    int bone, part, control; /* all but one are -1 */
    double from, to;
    bool holds;
} bound_intent;

static bool check_name(sn_context *cx, const sn_trace *trace, const char *name, const char *use)
{
    sn_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < trace->actor_count; i++) {
        const sn_rig *rig = trace->actors[i].rig;
        if (SN_FIND(rig->parts, rig->part_count, name) >= 0 ||
            SN_FIND(rig->bones, rig->bone_count, name) >= 0) {
            return true;
        }
        for (int part = 0; part < rig->part_count; part++) {
            sn_suggest(&suggestion, rig->parts[part].name);
        }
        for (int bone = 0; bone < rig->bone_count; bone++) {
            sn_suggest(&suggestion, rig->bones[bone].name);
        }
    }
    return sn_fail(cx, trace->file, NULL, "there is no part or bone \"%s\" %s; %s", name, use,
                   sn_suggestion_hint(&suggestion).text);
}

static bool check_names(sn_context *cx, const sn_trace *trace, sn_names names, const char *use)
{
    for (int i = 0; i < names.count; i++) {
        if (!check_name(cx, trace, names.items[i], use)) {
            return false;
        }
    }
    return true;
}

bool sn_intents_check_names(sn_context *cx, const sn_trace *trace,
                            const sn_metrics_options *options)
{
    return check_names(cx, trace, options->still, "to keep still") &&
           check_names(cx, trace, options->allow_reset, "to allow resets on") &&
           check_names(cx, trace, options->allow_jitter, "to allow jitter on");
}

/* A name of another actor's is passed over. */
static bool add_intent(sn_context *cx, sn_intents *intents, sn_intent intent)
{
    if (intent.kind >= SN_INTENT_SLIDE) {
        return true; /* see intent_spans.h */
    }
    const sn_rig *rig = intents->actor->rig;
    const bound_intent bound = {
        .kind = (sn_intent_set)(1 << intent.kind),
        .bone = intent.bone ? SN_FIND(rig->bones, rig->bone_count, intent.bone) : -1,
        .part = intent.part ? SN_FIND(rig->parts, rig->part_count, intent.part) : -1,
        .control = intent.control ? SN_FIND(rig->controls, rig->control_count, intent.control) : -1,
        .from = intent.from - SN_TIME_SLACK,
        .to = intent.to + SN_TIME_SLACK,
    };
    return (bound.bone < 0 && bound.part < 0 && bound.control < 0) ||
           SN_PUSH(cx, &intents->spans, bound);
}

/* Parts are often named after their bone. Such a name means both, except that a still part does
 * not ask the same of everything that hangs from its bone. */
static bool add_names(sn_context *cx, sn_intents *intents, sn_names names, sn_intent_kind kind)
{
    const sn_rig *rig = intents->actor->rig;
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const sn_intent on_part = {.kind = kind, .part = name, .from = -INFINITY, .to = INFINITY};
        const sn_intent on_bone = {.kind = kind, .bone = name, .from = -INFINITY, .to = INFINITY};
        const bool part_only =
            kind == SN_INTENT_STILL && SN_FIND(rig->parts, rig->part_count, name) >= 0;
        if (!add_intent(cx, intents, on_part) ||
            (!part_only && !add_intent(cx, intents, on_bone))) {
            return false;
        }
    }
    return true;
}

static int by_start(const void *left, const void *right)
{
    const double a = ((const bound_intent *)left)->from;
    const double b = ((const bound_intent *)right)->from;
    return (a > b) - (a < b);
}

bool sn_intents_init(sn_context *cx, sn_intents *intents, const sn_actor *actor,
                     const sn_metrics_options *options)
{
    const sn_rig *rig = actor->rig;
    *intents = (sn_intents){
        .actor = actor,
        .bones = SN_NEW(cx, sn_intent_set, rig->bone_count),
        .parts = SN_NEW(cx, sn_intent_set, rig->part_count),
        .controls = SN_NEW(cx, sn_intent_set, rig->control_count),
        .points = SN_NEW(cx, sn_intent_set *, rig->part_count),
    };
    for (int i = 0; intents->points && i < rig->part_count; i++) {
        intents->points[i] = SN_NEW(cx, sn_intent_set, rig->parts[i].point_count);
    }
    for (int i = 0; i < actor->constraints.intent_count; i++) {
        add_intent(cx, intents, actor->constraints.intents[i]);
    }
    add_names(cx, intents, options->still, SN_INTENT_STILL);
    add_names(cx, intents, options->allow_reset, SN_INTENT_RESET);
    add_names(cx, intents, options->allow_jitter, SN_INTENT_OSCILLATION);
    if (intents->spans.count > 1) {
        qsort(intents->spans.items, (size_t)intents->spans.count, sizeof(bound_intent), by_start);
    }
    return !sn_failed(cx);
}

static void pass_to_children(const sn_rig *rig, sn_intent_set *bones)
{
    for (int i = 0; i < rig->bone_count; i++) {
        if (rig->bones[i].parent >= 0) {
            bones[i] |= bones[rig->bones[i].parent];
        }
    }
}

static void follow(sn_intents *intents, int bone, sn_intent_set of_target)
{
    intents->bones[bone] |= of_target & (SN_MAY_JUMP | SN_MAY_OSCILLATE);
    pass_to_children(intents->actor->rig, intents->bones);
}

/* A constrained bone follows its target, so it may do what the target may. */
static void spread_over_bones(sn_intents *intents)
{
    const sn_rig *rig = intents->actor->rig;
    const sn_constraints *constraints = &intents->actor->constraints;
    pass_to_children(rig, intents->bones);
    for (int i = 0; i < constraints->ik_count; i++) {
        const sn_ik *ik = &constraints->iks[i];
        if (ik->target.bone >= 0) {
            follow(intents, ik->upper, intents->bones[ik->target.bone]);
        }
    }
    for (int i = 0; i < constraints->link_count; i++) {
        const sn_link *link = &constraints->links[i];
        if (link->part >= 0) {
            const sn_intent_set of_bone = intents->bones[rig->parts[link->part].cores[0].bone];
            follow(intents, link->bone, intents->parts[link->part] | of_bone);
        } else if (link->target.bone >= 0) {
            follow(intents, link->bone, intents->bones[link->target.bone]);
        }
    }
}

/* A point may do what any of its bones may, and must stay only if all of them must. */
static sn_intent_set of_point(const sn_part *part, int point, const sn_intent_set *bones)
{
    const sn_weight_rows *rows = part->skin ? &part->skin->rows : NULL;
    if (!rows || !rows->starts) {
        return bones[part->cores[0].bone];
    }
    sn_intent_set any = 0;
    sn_intent_set all = SN_MUST_STAY;
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        if (rows->influences[i].weight != 0) {
            any |= bones[rows->influences[i].bone];
            all &= bones[rows->influences[i].bone];
        }
    }
    return any & (sn_intent_set)(all | ~SN_MUST_STAY);
}

static void spread(sn_intents *intents)
{
    const sn_rig *rig = intents->actor->rig;
    memset(intents->bones, 0, (size_t)rig->bone_count);
    memset(intents->parts, 0, (size_t)rig->part_count);
    memset(intents->controls, 0, (size_t)rig->control_count);
    for (int i = intents->over; i < intents->started; i++) {
        const bound_intent *span = &intents->spans.items[i];
        if (span->holds && span->bone >= 0) {
            intents->bones[span->bone] |= span->kind;
        } else if (span->holds && span->part >= 0) {
            intents->parts[span->part] |= span->kind;
        } else if (span->holds) {
            intents->controls[span->control] |= span->kind;
        }
    }
    sn_control_intents_to_bones(intents->actor, intents->controls, intents->bones);
    spread_over_bones(intents);
    for (int i = 0; i < rig->part_count; i++) {
        for (int point = 0; point < rig->parts[i].point_count; point++) {
            intents->points[i][point] =
                intents->parts[i] | of_point(&rig->parts[i], point, intents->bones);
        }
        sn_control_intents_to_points(rig, intents->controls, &rig->parts[i], intents->points[i]);
    }
    /* Last, so that one part's intent does not reach the others on its bones. */
    for (int i = 0; i < rig->part_count; i++) {
        for (int core = 0; core < rig->parts[i].core_count; core++) {
            intents->bones[rig->parts[i].cores[core].bone] |= intents->parts[i];
        }
    }
}

void sn_intents_advance(sn_intents *intents, double from, double to)
{
    bound_intent *spans = intents->spans.items;
    while (intents->started < intents->spans.count && spans[intents->started].from <= to) {
        intents->started++;
    }
    bool changed = false;
    for (int i = intents->over; i < intents->started; i++) {
        const bound_intent span = spans[i];
        const bool is_over = span.to < from;
        const bool holds =
            span.kind == SN_MUST_STAY ? span.from <= from && to <= span.to : !is_over;
        changed = changed || holds != span.holds;
        spans[i].holds = holds;
        if (is_over) {
            spans[i] = spans[intents->over];
            spans[intents->over++] = span;
        }
    }
    if (changed) {
        spread(intents);
    }
}
