#include "measure/contacts.h"

#include "base/memory.h"

bool sn_contact_watch_init(sn_context *cx, sn_contact_watch *watch, const sn_rig *rig,
                           const sn_constraints *constraints)
{
    *watch = (sn_contact_watch){rig, constraints, SN_NEW(cx, sn_worst, constraints->contact_count)};
    return watch->gaps != NULL;
}

void sn_contact_watch_add(sn_contact_watch *watch, int frame, double time, const sn_affine *bones)
{
    for (int i = 0; i < watch->constraints->contact_count; i++) {
        const sn_contact *contact = &watch->constraints->contacts[i];
        if (time >= contact->from - SN_TIME_SLACK && time <= contact->to + SN_TIME_SLACK) {
            const double gap = sn_distance(sn_anchor_position(&contact->effector, bones),
                                           sn_anchor_position(&contact->target, bones));
            sn_worst_note(&watch->gaps[i], gap, frame, i);
        }
    }
}

static void report_contact(const sn_contact_watch *watch, int index, double slack,
                           const sn_findings *findings)
{
    const sn_contact *contact = &watch->constraints->contacts[index];
    const sn_phrase detail = contact->name ? sn_phrase_of("contact \"%s\"", contact->name)
                                           : sn_phrase_of("contact %d", index);
    sn_gate gate = sn_worst_gate("contact_gap", &watch->gaps[index], contact->tolerance + slack);
    if (contact->effector.bone >= 0) {
        gate.bone = watch->rig->bones[contact->effector.bone].name;
    }
    gate.detail = detail.text;
    gate.fix = watch->gaps[index].seen
                   ? "hold the bone on its target with an IK chain that can reach it, or end the "
                     "contact before the two part"
                   : "no frame falls within the contact; lengthen it, or keep its frame rate";
    sn_findings_add(findings, gate);

    sn_figure *figures = sn_figure_group(sn_figure_list(findings->measured, "contacts"), NULL);
    sn_figure_text(figures, "name", contact->name ? contact->name : detail.text);
    sn_figure_number(figures, "maxGap", gate.value);
    sn_figure_number(figures, "tolerance", contact->tolerance);
    sn_figure_flag(figures, "passed", gate.passed);
}

void sn_contact_watch_finish(const sn_contact_watch *watch, double slack, bool whole_clip,
                             const sn_findings *findings)
{
    sn_figure_list(findings->measured, "contacts");
    for (int i = 0; i < watch->constraints->contact_count; i++) {
        if (whole_clip || watch->gaps[i].seen) {
            report_contact(watch, i, slack, findings);
        }
    }
}
