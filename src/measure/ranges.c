#include "measure/ranges.h"

#include <string.h>

#include "base/memory.h"

typedef struct sn_watched_value {
    const sn_value_range *range;
    int control; /* or -1 for a place */
    sn_anchor place;
    bool is_y;
    sn_worst highest, lowest; /* the second negated */
} watched_value;

static bool find_value(const sn_rig *rig, const sn_value_range *range, watched_value *value)
{
    *value = (watched_value){.range = range,
                             .control = SN_FIND(rig->controls, rig->control_count, range->name)};
    const char *dot = strrchr(range->name, '.');
    const int axis = dot ? sn_word_index("x y", dot + 1) : -1;
    if (value->control >= 0 || axis < 0) {
        return value->control >= 0;
    }
    const sn_phrase name = sn_phrase_of("%.*s", (int)(dot - range->name), range->name);
    const int socket = SN_FIND(rig->sockets, rig->socket_count, name.text);
    value->is_y = axis == 1;
    value->place.bone =
        socket >= 0 ? rig->sockets[socket].bone : SN_FIND(rig->bones, rig->bone_count, name.text);
    value->place.point = socket >= 0 ? rig->sockets[socket].point : (sn_vec2){0, 0};
    return value->place.bone >= 0;
}

static bool check_name(sn_context *cx, const sn_trace *trace, const sn_value_range *range)
{
    sn_suggestion suggestion = {.wanted = range->name};
    for (int i = 0; i < trace->actor_count; i++) {
        const sn_rig *rig = trace->actors[i].rig;
        if (find_value(rig, range, &(watched_value){0})) {
            return true;
        }
        for (int k = 0; k < rig->control_count; k++) {
            sn_suggest(&suggestion, rig->controls[k].name);
        }
        for (int k = 0; k < rig->socket_count; k++) {
            sn_suggest(&suggestion, sn_phrase_of("%s.y", rig->sockets[k].name).text);
        }
    }
    return sn_fail(cx, trace->file, NULL,
                   "\"%s\" is no control, nor the .x or .y of a socket or bone; %s", range->name,
                   sn_suggestion_hint(&suggestion).text);
}

bool sn_ranges_check_names(sn_context *cx, const sn_trace *trace, const sn_metrics_options *options)
{
    for (int i = 0; i < options->range_count; i++) {
        if (!check_name(cx, trace, &options->ranges[i])) {
            return false;
        }
    }
    return true;
}

bool sn_range_watch_init(sn_context *cx, sn_range_watch *watch, const sn_rig *rig,
                         const sn_metrics_options *options)
{
    *watch =
        (sn_range_watch){.rig = rig, .values = SN_NEW(cx, watched_value, options->range_count)};
    for (int i = 0; watch->values && i < options->range_count; i++) {
        watch->count += find_value(rig, &options->ranges[i], &watch->values[watch->count]);
    }
    return watch->values != NULL;
}

void sn_range_watch_add(sn_range_watch *watch, int frame, const sn_pose *pose)
{
    for (int i = 0; i < watch->count; i++) {
        watched_value *value = &watch->values[i];
        const sn_vec2 point = sn_anchor_position(&value->place, pose->bones);
        const double coordinate = value->is_y ? point.y : point.x;
        const double number = value->control >= 0 ? pose->controls[value->control] : coordinate;
        sn_worst_note(&value->highest, number, frame, i);
        sn_worst_note(&value->lowest, -number, frame, i);
    }
}

static void report_bound(const watched_value *value, sn_gate gate, int frame,
                         const sn_findings *findings)
{
    const sn_value_range *range = value->range;
    const sn_phrase detail =
        sn_phrase_of("%s%s", range->of_amplitude ? "the amplitude of " : "", range->name);
    const sn_phrase fix =
        sn_phrase_of("%s the keys that move %s", gate.at_least ? "raise" : "lower", range->name);
    const sn_phrase resize =
        sn_phrase_of("move %s %s", range->name, gate.at_least ? "more" : "less");
    gate.frame = frame;
    gate.detail = detail.text;
    gate.fix = range->of_amplitude ? resize.text : fix.text;
    if (isfinite(gate.limit)) {
        sn_findings_add(findings, gate);
    }
}

void sn_range_watch_finish(const sn_range_watch *watch, const sn_findings *findings)
{
    for (int i = 0; i < watch->count; i++) {
        const watched_value *value = &watch->values[i];
        const sn_value_range *range = value->range;
        const double low = value->lowest.seen ? -value->lowest.value : NAN;
        const double high = value->highest.seen ? value->highest.value : NAN;
        const bool spans = range->of_amplitude;
        report_bound(value, sn_gate_at_least("value_range", spans ? high - low : low, range->low),
                     value->lowest.frame, findings);
        report_bound(value, sn_gate_at_most("value_range", spans ? high - low : high, range->high),
                     value->highest.frame, findings);
        sn_figure *figures = sn_findings_of(findings, "ranges", range->name);
        if (!sn_figure_find(figures, "min")) {
            sn_figure_number(figures, "min", low);
            sn_figure_number(figures, "max", high);
        }
    }
}
