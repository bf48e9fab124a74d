#include "measure/finding.h"

sn_gate sn_worst_gate(const char *name, const sn_worst *worst, double limit)
{
    sn_gate gate = sn_gate_at_most(name, worst->seen ? worst->value : NAN, limit);
    if (worst->seen) {
        gate.frame = worst->frame;
    }
    return gate;
}

void sn_findings_add(const sn_findings *findings, sn_gate gate)
{
    sn_phrase detail;
    if (findings->layer || findings->actor >= 0) {
        const sn_phrase who = findings->layer ? sn_phrase_of("layer \"%s\"", findings->layer)
                                              : sn_phrase_of("actor %d", findings->actor);
        detail = gate.detail ? sn_phrase_of("%s, %s", who.text, gate.detail) : who;
        gate.detail = detail.text;
    }
    if (findings->stride > 1 && gate.frame != SN_NO_FRAME) {
        gate.frame *= findings->stride;
    }
    sn_report_add(findings->report, &gate);
}

sn_figure *sn_findings_of(const sn_findings *findings, const char *group, const char *name)
{
    return sn_figure_group(sn_figure_group(findings->measured, group), name);
}
