/* What the gates share: the worst value seen, and where their results go. */
#ifndef SN_MEASURE_FINDING_H
#define SN_MEASURE_FINDING_H

#include <math.h>

#include "base/text.h"
#include "sinew/report.h"

/* Seconds by which a frame may miss a span and still be in it; times are stored rounded. */
#define SN_TIME_SLACK 1e-7

/* The largest of a run of values, and the first place where it was seen. Start it zeroed. */
typedef struct sn_worst {
    bool seen;
    double value; /* a NaN stays, so that it cannot pass */
    int frame;
    int index; /* of a point, a bone or whatever else the values belong to */
} sn_worst;

static inline void sn_worst_note(sn_worst *worst, double value, int frame, int index)
{
    if (!worst->seen || (!(value <= worst->value) && !isnan(worst->value))) {
        *worst = (sn_worst){.seen = true, .value = value, .frame = frame, .index = index};
    }
}

/* A gate on the worst value, at its frame. It fails if no value was seen. */
sn_gate sn_worst_gate(const char *name, const sn_worst *worst, double limit);

/* Where the results for one actor go. */
typedef struct sn_findings {
    sn_report *report;
    sn_figure *measured;
    int actor;         /* named in each gate; -1 when there is only one */
    const char *layer; /* or NULL; named in place of the actor */
    int stride;        /* or 0; the gates' frames count in steps of this many */
} sn_findings;

void sn_findings_add(const sn_findings *findings, sn_gate gate);

/* The figures of one member of a group, such as "parts". */
sn_figure *sn_findings_of(const sn_findings *findings, const char *group, const char *name);

#endif
