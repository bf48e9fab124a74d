#include "measure/closure.h"

bool sn_closure_init(sn_context *cx, sn_closure *closure, const sn_rig *rig, const sn_loop *loops,
                     int loop_count)
{
    *closure = (sn_closure){
        .rig = rig,
        .loop_count = loop_count,
        .loops = loops,
        .starts = SN_NEW(cx, sn_pose *, loop_count),
        .points = SN_NEW(cx, sn_worst, rig->part_count),
    };
    for (int i = 0; closure->starts && i < loop_count; i++) {
        closure->starts[i] = sn_pose_create(cx, rig);
    }
    return !sn_failed(cx);
}

static double residual(sn_vec2 a, sn_vec2 b)
{
    return sn_max(fabs(a.x - b.x), fabs(a.y - b.y));
}

static double axes_residual(sn_affine m, sn_affine n)
{
    return sn_max(residual((sn_vec2){m.a, m.c}, (sn_vec2){n.a, n.c}),
                  residual((sn_vec2){m.b, m.d}, (sn_vec2){n.b, n.d}));
}

/* What may reset may do so at the wrap, as a backdrop that scrolls one period does. */
static void compare(sn_closure *closure, int frame, const sn_pose *start, const sn_pose *end,
                    const sn_intents *intents)
{
    for (int i = 0; i < closure->rig->bone_count; i++) {
        if (!(intents->bones[i] & SN_MAY_RESET)) {
            const double moved = residual(sn_origin(start->bones[i]), sn_origin(end->bones[i]));
            sn_worst_note(&closure->origins, moved, frame, i);
            sn_worst_note(&closure->axes, axes_residual(start->bones[i], end->bones[i]), frame, i);
        }
    }
    for (int part = 0; part < closure->rig->part_count; part++) {
        const bool shows = sn_pose_shows(start, part) || sn_pose_shows(end, part);
        for (int i = 0; shows && i < closure->rig->parts[part].point_count; i++) {
            if (!(intents->points[part][i] & SN_MAY_RESET)) {
                const double moved = residual(start->points[part][i], end->points[part][i]);
                sn_worst_note(&closure->points[part], moved, frame, i);
            }
        }
    }
}

void sn_closure_add(sn_closure *closure, int frame, const sn_pose *pose, const sn_intents *intents)
{
    for (int i = 0; i < closure->loop_count; i++) {
        if (frame == closure->loops[i].first) {
            sn_pose_copy(closure->rig, pose, closure->starts[i]);
        }
        if (frame == closure->loops[i].last) {
            compare(closure, frame, closure->starts[i], pose, intents);
        }
    }
}

static void add_gate(const sn_worst *worst, double limit, const char *part, const char *bone,
                     const char *detail, const sn_findings *findings)
{
    const sn_phrase fix =
        sn_phrase_of("give the tracks of bone \"%s\" and its parents the same value at both ends "
                     "of the loop, or do not mark the motion as a loop",
                     bone);
    sn_gate gate = sn_worst_gate("loop_closure", worst, limit);
    gate.part = part;
    gate.bone = bone;
    gate.detail = detail;
    gate.fix = fix.text;
    sn_findings_add(findings, gate);
}

void sn_closure_finish(const sn_closure *closure, const sn_tolerances *tolerances, double rounding,
                       const sn_findings *findings)
{
    const sn_rig *rig = closure->rig;
    sn_worst points = {0};
    for (int i = 0; i < rig->part_count; i++) {
        const sn_worst *worst = &closure->points[i];
        if (worst->seen) {
            const int bone = sn_part_main_bone(&rig->parts[i], worst->index);
            add_gate(worst, tolerances->loop + 2 * rounding, rig->parts[i].name,
                     rig->bones[bone].name, sn_phrase_of("vertex %d", worst->index).text, findings);
            sn_worst_note(&points, worst->value, worst->frame, i);
        }
    }
    if (points.seen) {
        sn_figure_number(findings->measured, "maxLoopVertexResidual", points.value);
    }
    if (closure->origins.seen) {
        add_gate(&closure->origins, tolerances->loop, NULL, rig->bones[closure->origins.index].name,
                 "its origin", findings);
        add_gate(&closure->axes, tolerances->scale, NULL, rig->bones[closure->axes.index].name,
                 "its axes", findings);
        sn_figure_number(findings->measured, "maxLoopBonePositionResidual", closure->origins.value);
        sn_figure_number(findings->measured, "maxLoopBoneMatrixResidual", closure->axes.value);
    }
}
