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
    if (findings->actor >= 0) {
        detail = gate.detail ? sn_phrase_of("actor %d, %s", findings->actor, gate.detail)
                             : sn_phrase_of("actor %d", findings->actor);
        gate.detail = detail.text;
    }
    sn_report_add(findings->report, &gate);
}

sn_figure *sn_findings_of(const sn_findings *findings, const char *group, const char *name)
{
    return sn_figure_group(sn_figure_group(findings->measured, group), name);
}
