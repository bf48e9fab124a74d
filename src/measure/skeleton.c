#include "measure/skeleton.h"

static double scale_error(sn_affine bone, sn_vec2 wanted)
{
    const sn_vec2 x_axis = {bone.a, bone.c};
    const sn_vec2 y_axis = {bone.b, bone.d};
    const double stretch =
        sn_max(fabs(sn_length(x_axis) - fabs(wanted.x)), fabs(sn_length(y_axis) - fabs(wanted.y)));
    return sn_max(stretch, fabs(sn_dot(x_axis, y_axis)));
}

void sn_skeleton_watch_add(sn_skeleton_watch *watch, int frame, const sn_affine *bones)
{
    const sn_actor *actor = watch->actor;
    for (int i = 0; i < actor->segment_count; i++) {
        const sn_segment *segment = &actor->segments[i];
        const double length =
            sn_distance(sn_origin(bones[segment->from]), sn_origin(bones[segment->to]));
        sn_worst_note(&watch->length, fabs(length - segment->length), frame, i);
    }
    for (int i = 0; i < actor->rig->bone_count; i++) {
        const sn_vec2 wanted = actor->bone_scales[i];
        if (!isnan(wanted.x) && !isnan(wanted.y)) {
            sn_worst_note(&watch->scale, scale_error(bones[i], wanted), frame, i);
        }
    }
}

static void report_lengths(const sn_skeleton_watch *watch, double limit,
                           const sn_findings *findings)
{
    const sn_bone *bones = watch->actor->rig->bones;
    const sn_segment *segment = &watch->actor->segments[watch->length.index];
    const sn_phrase detail = sn_phrase_of("its distance from %s", bones[segment->from].name);
    sn_gate gate = sn_worst_gate("bone_length", &watch->length, limit);
    gate.bone = bones[segment->to].name;
    gate.detail = detail.text;
    gate.fix = "turn the bone's parent instead of moving the bone, and switch off stretching IK";
    sn_findings_add(findings, gate);
    sn_figure_number(findings->measured, "maxLengthError", gate.value);
}

static void report_scales(const sn_skeleton_watch *watch, double limit, const sn_findings *findings)
{
    sn_gate gate = sn_worst_gate("bone_scale", &watch->scale, limit);
    gate.bone = watch->actor->rig->bones[watch->scale.index].name;
    gate.fix = "remove the scale or shear from the bone and its parents, or declare its scale";
    sn_findings_add(findings, gate);
    sn_figure_number(findings->measured, "maxScaleOrShearError", gate.value);
}

static void report_weights(const sn_part *part, double limit, const sn_findings *findings)
{
    const sn_weight_rows *rows = &part->skin->rows;
    sn_worst error = {0};
    for (int point = 0; point < part->point_count; point++) {
        double sum = 0;
        for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
            sum += rows->influences[i].weight;
        }
        sn_worst_note(&error, fabs(sum - 1), SN_NO_FRAME, point);
    }
    const sn_phrase detail = sn_phrase_of("vertex %d", error.index);
    sn_gate gate = sn_worst_gate("weight_sum", &error, limit);
    gate.part = part->name;
    gate.detail = detail.text;
    gate.fix = "scale each vertex's weights to sum to 1, or solve them again";
    sn_findings_add(findings, gate);
}

void sn_skeleton_watch_finish(const sn_skeleton_watch *watch, const sn_tolerances *tolerances,
                              const sn_findings *findings)
{
    const sn_rig *rig = watch->actor->rig;
    if (watch->length.seen) {
        report_lengths(watch, tolerances->length, findings);
    }
    if (watch->scale.seen) {
        report_scales(watch, tolerances->scale, findings);
    }
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].skin && rig->parts[i].skin->rows.starts) {
            report_weights(&rig->parts[i], tolerances->weights, findings);
        }
    }
}
