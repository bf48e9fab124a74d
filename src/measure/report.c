#include "sinew/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

sn_report *sn_report_create(sn_context *cx)
{
    sn_report *report = SN_NEW(cx, sn_report, 1);
    sn_figure *measured = SN_NEW(cx, sn_figure, 1);
    if (!report || !measured) {
        return NULL;
    }
    *measured = (sn_figure){.name = "measured", .kind = SN_FIGURE_GROUP, .report = report};
    *report = (sn_report){.cx = cx, .measured = measured};
    return report;
}

sn_gate sn_gate_at_most(const char *name, double value, double limit)
{
    return (sn_gate){.name = name,
                     .passed = value <= limit,
                     .value = value,
                     .limit = limit,
                     .frame = SN_NO_FRAME};
}

sn_gate sn_gate_at_least(const char *name, double value, double limit)
{
    sn_gate gate = sn_gate_at_most(name, value, limit);
    gate.passed = value >= limit;
    gate.at_least = true;
    return gate;
}

/* Replaces an optional text by the report's own copy. */
static bool own_text(sn_report *report, const char **text)
{
    if (!*text) {
        return true;
    }
    *text = sn_copy_text(report->cx, *text);
    return *text != NULL;
}

/* The room that a pass has left, as a share of its limit where there is one. */
static double margin_of(const sn_gate *gate)
{
    const double room = gate->at_least ? gate->value - gate->limit : gate->limit - gate->value;
    return gate->limit != 0 ? room / fabs(gate->limit) : room;
}

/* The index that a gate takes in the list, or -1 when it is not listed. */
static int place_of(const sn_report *report, const sn_gate *gate)
{
    const int known = SN_FIND(report->gates, report->gate_count, gate->name);
    if (known < 0) {
        return report->gate_count;
    }
    const sn_gate *listed = &report->gates[known];
    if (listed->passed) {
        return !gate->passed || margin_of(gate) < margin_of(listed) ? known : -1;
    }
    const bool has_room = report->failure_count <= SN_MAX_LISTED_FAILURES;
    return !gate->passed && has_room ? report->gate_count : -1;
}

void sn_report_add(sn_report *report, const sn_gate *gate)
{
    if (!report) {
        return;
    }
    sn_gate copy = *gate;
    copy.passed = gate->passed && !isnan(gate->value);
    if (!copy.passed) {
        report->failure_count++;
    }
    const int place = place_of(report, &copy);
    if (place < 0 || !own_text(report, &copy.name) || !own_text(report, &copy.part) ||
        !own_text(report, &copy.bone) || !own_text(report, &copy.detail) ||
        !own_text(report, &copy.fix)) {
        return;
    }
    if (place == report->gate_count) {
        if (place == report->gate_capacity &&
            !sn_reserve(report->cx, &report->gates, &report->gate_capacity, place + 1,
                        sizeof(sn_gate))) {
            return;
        }
        report->gate_count++;
    }
    report->gates[place] = copy;
}

const sn_gate *sn_report_find(const sn_report *report, const char *name)
{
    const int index = SN_FIND(report->gates, report->gate_count, name);
    return index < 0 ? NULL : &report->gates[index];
}

static void append(char *text, size_t size, const char *separator, const char *label,
                   const char *value)
{
    const size_t used = strlen(text);
    if (value) {
        snprintf(text + used, size - used, "%s%s%s", used > 0 ? separator : "", label, value);
    }
}

void sn_gate_where(const sn_gate *gate, char *text, size_t size)
{
    if (size == 0) {
        return;
    }
    const sn_phrase frame = sn_phrase_of("%d", gate->frame);
    text[0] = '\0';
    append(text, size, ", ", "part ", gate->part);
    append(text, size, ", ", "bone ", gate->bone);
    append(text, size, ", ", "frame ", gate->frame == SN_NO_FRAME ? NULL : frame.text);
    append(text, size, ": ", "", gate->detail);
}

static sn_figure *find_child(const sn_figure *parent, const char *name)
{
    if (!parent || !name) {
        return NULL;
    }
    for (sn_figure *child = parent->first; child; child = child->next) {
        if (child->name && strcmp(child->name, name) == 0) {
            return child;
        }
    }
    return NULL;
}

static sn_figure *add_child(sn_figure *parent, const char *name, sn_figure figure)
{
    if (!parent) {
        return NULL;
    }
    figure.name = parent->kind == SN_FIGURE_LIST ? NULL : name;
    figure.report = parent->report;
    if (!own_text(figure.report, &figure.name) || !own_text(figure.report, &figure.text)) {
        return NULL;
    }
    sn_figure *child = SN_COPY(figure.report->cx, sn_figure, &figure, 1);
    if (!child) {
        return NULL;
    }
    if (parent->last) {
        parent->last->next = child;
    } else {
        parent->first = child;
    }
    parent->last = child;
    return child;
}

static sn_figure *find_or_add(sn_figure *parent, const char *name, sn_figure_kind kind)
{
    sn_figure *known = find_child(parent, name);
    return known ? known : add_child(parent, name, (sn_figure){.kind = kind});
}

sn_figure *sn_figure_group(sn_figure *parent, const char *name)
{
    return find_or_add(parent, name, SN_FIGURE_GROUP);
}

sn_figure *sn_figure_list(sn_figure *parent, const char *name)
{
    return find_or_add(parent, name, SN_FIGURE_LIST);
}

void sn_figure_number(sn_figure *parent, const char *name, double value)
{
    add_child(parent, name, (sn_figure){.kind = SN_FIGURE_NUMBER, .number = value});
}

void sn_figure_flag(sn_figure *parent, const char *name, bool value)
{
    add_child(parent, name, (sn_figure){.kind = SN_FIGURE_FLAG, .number = value});
}

void sn_figure_text(sn_figure *parent, const char *name, const char *text)
{
    add_child(parent, name, (sn_figure){.kind = SN_FIGURE_TEXT, .text = text});
}

const sn_figure *sn_figure_find(const sn_figure *parent, const char *name)
{
    return find_child(parent, name);
}
