/* Reports: gates that pass or fail, and figures that are only measured. A failed gate is a
 * result, not an error. If memory runs out, the error is in the context that made the report and
 * later calls do nothing. */
#ifndef SINEW_REPORT_H
#define SINEW_REPORT_H

#include "sinew/context.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_NO_FRAME = -1,
    SN_MAX_LISTED_FAILURES = 200
};

typedef struct sn_gate {
    const char *name;
    bool passed;
    double value; /* NaN when it could not be measured, which never passes */
    double limit;
    bool at_least;           /* the limit is a floor, not a ceiling */
    const char *part, *bone; /* or NULL */
    int frame;               /* or SN_NO_FRAME */
    const char *detail;      /* more about the place, or NULL */
    const char *fix;         /* the change most likely to mend a failure */
} sn_gate;

typedef enum sn_figure_kind {
    SN_FIGURE_GROUP,
    SN_FIGURE_LIST,
    SN_FIGURE_NUMBER,
    SN_FIGURE_FLAG,
    SN_FIGURE_TEXT
} sn_figure_kind;

/* A tree of measurements, in the order in which they were added. */
typedef struct sn_figure {
    const char *name; /* NULL in a list */
    sn_figure_kind kind;
    double number;
    const char *text;
    struct sn_figure *first, *last, *next;
    struct sn_report *report;
} sn_figure;

typedef struct sn_report {
    sn_context *cx;
    int gate_count, gate_capacity;
    sn_gate *gates;
    int failure_count; /* also those past SN_MAX_LISTED_FAILURES */
    sn_figure *measured;
} sn_report;

sn_report *sn_report_create(sn_context *cx);

/* A gate on `value <= limit`, with no place yet. */
sn_gate sn_gate_at_most(const char *name, double value, double limit);
sn_gate sn_gate_at_least(const char *name, double value, double limit);

/* Copies the gate and its texts. Each failure is listed; of the passes under one name only the
 * narrowest is, and none once that name has failed. */
void sn_report_add(sn_report *report, const sn_gate *gate);

/* The first gate listed under a name, or NULL. */
const sn_gate *sn_report_find(const sn_report *report, const char *name);

/* As in "part leg, bone shin, frame 12: 3 triangles". Cut to fit. */
void sn_gate_where(const sn_gate *gate, char *text, size_t size);

/* These copy their texts. The first two find the child of that name, or add it. */
sn_figure *sn_figure_group(sn_figure *parent, const char *name);
sn_figure *sn_figure_list(sn_figure *parent, const char *name);
void sn_figure_number(sn_figure *parent, const char *name, double value);
void sn_figure_flag(sn_figure *parent, const char *name, bool value);
void sn_figure_text(sn_figure *parent, const char *name, const char *text);

/* The child of that name, or NULL; also NULL for a NULL parent. */
const sn_figure *sn_figure_find(const sn_figure *parent, const char *name);

#ifdef __cplusplus
}
#endif

#endif
