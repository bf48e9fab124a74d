#include "base/memory.h"
#include "base/text.h"
#include "sinew/weights.h"
#include "weights/sweep.h"

typedef struct swept_joint {
    const sn_part *part;
    const sn_bone *bone;
    double ends[2]; /* the lower and the upper */
    sn_sweep sweeps[2];
} swept_joint;

static void add_figures(const swept_joint *joint, sn_figure *figures)
{
    for (int i = 0; i < 2; i++) {
        sn_figure_number(sn_figure_list(figures, "range"), NULL, joint->ends[i]);
        sn_figure_number(sn_figure_list(figures, "cleanRange"), NULL, joint->sweeps[i].clean);
        sn_figure_number(sn_figure_list(figures, "firstFold"), NULL, joint->sweeps[i].first_fold);
        sn_figure_number(sn_figure_list(figures, "areaLoss"), NULL, joint->sweeps[i].area_loss);
    }
}

static sn_phrase fix_for(const swept_joint *joint, int end)
{
    const sn_skin *skin = joint->part->skin;
    const sn_phrase limit = sn_phrase_of("set \"%s\" of bone \"%s\" to %g", end ? "max" : "min",
                                         joint->bone->name, joint->sweeps[end].clean);
    if (skin->is_corrected) {
        return sn_phrase_of("%s; or, if its limits have been widened, run weights-solve again",
                            limit.text);
    }
    if (skin->method == SN_WEIGHTS_FALLOFF) {
        return sn_phrase_of("%s, or raise the radius of its skin", limit.text);
    }
    return sn_phrase_of("run weights-solve --correct, or %s", limit.text);
}

static void add_gate(const swept_joint *joint, int end, sn_report *report)
{
    const sn_sweep *sweep = &joint->sweeps[end];
    const bool folds_first = fabs(sweep->first_fold) <= fabs(sweep->clean) + 1;
    const sn_phrase detail = sn_phrase_of(
        "it %s past %g degrees", folds_first ? "folds" : "loses half its area", sweep->clean);
    const sn_phrase fix = fix_for(joint, end);
    sn_gate gate = sn_gate_at_least("joint_range", fabs(sweep->clean), fabs(joint->ends[end]));
    gate.part = joint->part->name;
    gate.bone = joint->bone->name;
    gate.detail = gate.passed ? NULL : detail.text;
    gate.fix = fix.text;
    sn_report_add(report, &gate);
}

static bool sweep_part(sn_context *cx, const sn_rig *rig, const sn_part *part, double range,
                       sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_rehearsal *rehearsal = sn_rehearsal_create(&scratch, rig, part);
    sn_figure *figures = sn_figure_group(sn_figure_group(report->measured, "parts"), part->name);
    for (int index = 0; rehearsal && index < rig->bone_count; index++) {
        const sn_bone *bone = &rig->bones[index];
        if (!sn_is_swept(rig, part, index)) {
            continue;
        }
        const sn_range swept = sn_sweep_range(bone, range);
        swept_joint joint = {.part = part, .bone = bone, .ends = {swept.min, swept.max}};
        for (int end = 0; end < 2; end++) {
            joint.sweeps[end] = sn_sweep_joint(rehearsal, index, joint.ends[end]);
            if (joint.ends[end] != 0 && (range > 0 || isfinite(end ? bone->max : bone->min))) {
                add_gate(&joint, end, report);
            }
        }
        add_figures(&joint, sn_figure_group(sn_figure_group(figures, "joints"), bone->name));
    }
    return rehearsal != NULL;
}

bool sn_weights_sweep(sn_context *cx, const sn_rig *rig, double range, sn_report *report)
{
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (sn_can_sweep(rig, part) && !sweep_part(cx, rig, part, range, report)) {
            return false;
        }
    }
    return !sn_failed(cx);
}
