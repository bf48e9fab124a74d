#include "base/memory.h"
#include "base/text.h"
#include "rig/joins.h"
#include "rig/skinning.h"
#include "sinew/weights.h"
#include "weights/correct/correct.h"
#include "weights/limits.h"
#include "weights/solver.h"

sn_solve_options sn_solve_defaults(void)
{
    return (sn_solve_options){.method = SN_WEIGHTS_HARMONIC};
}

static sn_skin *create_skin(sn_context *cx, const sn_rig *rig, const sn_part *part,
                            sn_solve_options options)
{
    sn_skin *skin = sn_skin_blank(cx, rig, part);
    if (skin) {
        skin->method = options.method;
        skin->is_corrected = options.correct;
    }
    return skin;
}

static void take_nearest(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    for (int point = 0; point < part->point_count; point++) {
        int nearest = part->cores[0].bone;
        double least = INFINITY;
        for (int core = 0; core < part->core_count; core++) {
            const int bone = part->cores[core].bone;
            const double distance =
                sn_bone_distance(&solver->rig->bones[bone], part->points[point]);
            if (distance < least) {
                least = distance;
                nearest = bone;
            }
        }
        sn_solver_offer(solver, point, nearest, 1);
    }
}

static bool fill_slots(const sn_solver *solver)
{
    if (solver->skin->method == SN_WEIGHTS_FALLOFF) {
        return sn_take_falloff(solver);
    }
    if (sn_needs_stand_in(solver->part) && solver->skin->method == SN_WEIGHTS_HARMONIC) {
        return sn_take_from_stand_in(solver);
    }
    if (solver->part->mesh && !sn_find_handles(solver)) {
        return false;
    }
    if (solver->skin->method == SN_WEIGHTS_HARMONIC) {
        return sn_rescue_cores(solver) && sn_solve_harmonic(solver) && sn_attach_islands(solver);
    }
    if (solver->skin->method == SN_WEIGHTS_NEAREST) {
        take_nearest(solver);
        return true;
    }
    /* Painted weights keep the radii, which the pose report uses, but are pinned nowhere. */
    for (int point = 0; point < solver->part->point_count; point++) {
        solver->skin->handles[point] = -1;
    }
    return sn_take_painted(solver);
}

bool sn_solve_part(sn_context *cx, const sn_rig *rig, sn_part *part, sn_solve_options options)
{
    SN_SCRATCH(scratch, cx);
    const int width =
        part->max_influences < part->core_count ? part->max_influences : part->core_count;
    sn_solver solver = {.cx = &scratch,
                        .rig = rig,
                        .part = part,
                        .options = options,
                        .skin = create_skin(cx, rig, part, options),
                        .width = width,
                        .slots = SN_NEW(&scratch, sn_influence, part->point_count * width)};
    if (!solver.skin || !solver.slots || !sn_graph_make(&scratch, part, &solver.graph) ||
        !fill_slots(&solver) || !sn_solver_finish(cx, &solver)) {
        return false;
    }
    part->skin = solver.skin;
    return true;
}

bool sn_solve_again(sn_context *cx, const sn_rig *rig, sn_part *part, sn_solve_options options)
{
    void (*const warn)(void *, const char *) = cx->diagnostics->warn;
    cx->diagnostics->warn = NULL;
    const bool solved = sn_solve_part(cx, rig, part, options);
    cx->diagnostics->warn = warn;
    return solved;
}

static bool check_bones(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    for (int core = 0; core < part->core_count; core++) {
        const sn_bone *bone = &rig->bones[part->cores[core].bone];
        if (!isnormal(sn_determinant(bone->setup))) {
            return sn_fail(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text,
                           "bone \"%s\" has no size in the setup pose; give it and its parents a "
                           "scale other than 0",
                           bone->name);
        }
    }
    return true;
}

static sn_weight_method method_for(const sn_part *part, const sn_solve_options *options)
{
    const sn_skinning *skinning = sn_part_skinning(part);
    if (sn_has_painted_weights(part)) {
        return SN_WEIGHTS_PAINTED;
    }
    return skinning && skinning->falloffs ? SN_WEIGHTS_FALLOFF : options->method;
}

/* Falloffs are a field of place alone, which several parts share so as to move as one. Nearest
 * weights are there to fail, and a drawing with painted rows is not cut finely enough. */
static bool can_be_corrected(const sn_part *part, sn_weight_method method)
{
    return method == SN_WEIGHTS_HARMONIC || (method == SN_WEIGHTS_PAINTED && part->mesh);
}

static bool keeps_correctives(const sn_rig *rig, const sn_part *part)
{
    bool keeps = part->skin && part->skin->is_corrected;
    for (int i = 0; part->join != 0 && i < rig->part_count; i++) {
        const sn_part *other = &rig->parts[i];
        keeps |= sn_parts_are_joined(part, other) && other->skin && other->skin->is_corrected;
    }
    return keeps;
}

static bool weigh(sn_context *cx, const sn_rig *rig, sn_part *part, sn_solve_options options)
{
    options.method = method_for(part, &options);
    options.correct =
        (options.correct || keeps_correctives(rig, part)) && can_be_corrected(part, options.method);
    if (!sn_solve_part(cx, rig, part, options)) {
        return false;
    }
    /* The order of the triangles decides the last digit of each weight. */
    if (options.correct && sn_draw_children_last(cx, rig, part)) {
        return sn_solve_again(cx, rig, part, options);
    }
    return !sn_failed(cx);
}

static bool blame(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    return sn_fail_within(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text);
}

bool sn_weights_solve(sn_context *cx, sn_rig *rig, const sn_solve_options *options)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (!sn_require_built(cx, rig, &rig->parts[i])) {
            return false;
        }
    }
    for (int i = 0; i < rig->part_count; i++) {
        sn_part *part = &rig->parts[i];
        if (part->core_count == 1) {
            part->skin = NULL;
        } else if (!check_bones(cx, rig, part)) {
            return false;
        } else if (!weigh(cx, rig, part, *options)) {
            return blame(cx, rig, part);
        }
    }
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (!part->skin) {
            continue;
        }
        sn_skin_inputs(rig, part, part->skin->inputs);
        if (part->skin->is_corrected && !sn_correct_part(cx, rig, part)) {
            return blame(cx, rig, part);
        }
    }
    return sn_fit_limits(cx, rig);
}
