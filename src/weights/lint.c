#include "weights/lint.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "sinew/weights.h"
#include "weights/solver.h"

void sn_lint_gate(const sn_lint *lint, const char *name, sn_lint_worst worst, double limit,
                  const char *fix)
{
    sn_gate gate = sn_gate_at_most(name, worst.value, limit);
    sn_phrase detail;
    if (worst.point >= 0) {
        const sn_vec2 pixel = sn_point_pixel(lint->part, worst.point);
        detail = sn_phrase_of("vertex %d at pixel %d,%d", worst.point, (int)pixel.x, (int)pixel.y);
        gate.detail = detail.text;
    }
    gate.part = lint->part->name;
    gate.bone = worst.bone >= 0 ? lint->rig->bones[worst.bone].name : NULL;
    gate.fix = fix;
    sn_report_add(lint->report, &gate);
}

static void add_staleness(sn_report *report, const char *name, const sn_part *part,
                          const char *complaint, const char *fix)
{
    sn_gate gate = sn_gate_at_most(name, complaint ? 1 : 0, 0);
    gate.part = part->name;
    gate.detail = complaint;
    gate.fix = fix;
    sn_report_add(report, &gate);
}

static void lint_hashes(const sn_rig *rig, const sn_part *part, sn_report *report)
{
    char inputs[SN_HASH_TEXT_SIZE];
    if (part->mesh && part->mesh->inputs[0]) {
        sn_mesh_inputs(rig, part, inputs);
        const bool stale = strcmp(inputs, part->mesh->inputs) != 0;
        add_staleness(report, "stale_mesh", part,
                      stale ? "its picture, placement or mesh settings changed" : NULL,
                      "run rig-build and weights-solve again");
    }
    if (part->skin) {
        sn_skin_inputs(rig, part, inputs);
        const bool stale = strcmp(inputs, part->skin->inputs) != 0;
        add_staleness(report, "stale_weights", part,
                      stale ? "its mesh, bones or weight settings changed" : NULL,
                      "run weights-solve again");
    }
}

/* Outlines have no inside, so a drawing's seams and leaks are sought on the mesh that its weights
 * were solved on, as are those of joined parts. Weights that were not solved have no such mesh. */
static bool lint_interior(const sn_lint *lint)
{
    const sn_part *part = lint->part;
    if (part->mesh && (part->join == 0 || part->skin->method != SN_WEIGHTS_HARMONIC)) {
        return sn_lint_seams(lint) && sn_lint_leaks(lint);
    }
    char inputs[SN_HASH_TEXT_SIZE];
    sn_skin_inputs(lint->rig, part, inputs);
    if (part->skin->method != SN_WEIGHTS_HARMONIC || strcmp(inputs, part->skin->inputs) != 0) {
        return true;
    }
    sn_stand_in stand_in;
    sn_lint inner = *lint;
    inner.part = &stand_in.part;
    return sn_stand_in_remake(lint->cx, lint->rig, part, &stand_in) &&
           sn_graph_make(lint->cx, inner.part, &inner.graph) && sn_lint_seams(&inner) &&
           sn_lint_leaks(&inner);
}

static bool lint_skin(sn_lint *lint)
{
    const sn_part *part = lint->part;
    lint->core_of = SN_NEW(lint->cx, int, lint->rig->bone_count);
    if (!lint->core_of || !sn_graph_make(lint->cx, part, &lint->graph)) {
        return false;
    }
    for (int bone = 0; bone < lint->rig->bone_count; bone++) {
        lint->core_of[bone] = sn_part_core_of(part, bone);
    }
    if (!sn_lint_rows(lint) || !lint_interior(lint) || !sn_lint_reach(lint)) {
        return false;
    }
    sn_lint_gradient(lint);
    sn_figure_flag(lint->figures, "boundsDeclared",
                   part->lint.max_reach > 0 || part->lint.max_gradient > 0);
    return true;
}

static bool lint_part(sn_context *cx, const sn_rig *rig, const sn_part *part, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    if (!sn_require_built(cx, rig, part)) {
        return false;
    }
    if (part->core_count > 1 && !part->skin) {
        return sn_fail(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text,
                       "it has %d bones and no weights; run weights-solve first", part->core_count);
    }
    sn_figure *figures = sn_figure_group(sn_figure_group(report->measured, "parts"), part->name);
    sn_lint lint = {.cx = &scratch, .rig = rig, .part = part, .report = report, .figures = figures};
    sn_figure_number(figures, "vertices", part->point_count);
    lint_hashes(rig, part, report);
    if (part->skin) {
        return lint_skin(&lint);
    }
    sn_figure_number(figures, "maxInfluences", 1);
    return sn_lint_reach(&lint);
}

bool sn_weights_lint(sn_context *cx, const sn_rig *rig, sn_report *report)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (!lint_part(cx, rig, &rig->parts[i], report) ||
            !sn_lint_targets(cx, &rig->parts[i], report)) {
            return false;
        }
    }
    return !sn_failed(cx);
}

static const char *change_in_source(const sn_rig *rig, const sn_part *part, const sn_rig *source)
{
    const int index = SN_FIND(source->parts, source->part_count, part->name);
    if (index < 0) {
        return "the source no longer has it";
    }
    char built[SN_HASH_TEXT_SIZE];
    char authored[SN_HASH_TEXT_SIZE];
    sn_part_recipe(rig, part, built);
    sn_part_recipe(source, &source->parts[index], authored);
    return strcmp(built, authored) != 0 ? "its picture, bones or settings differ from the source's"
                                        : NULL;
}

void sn_weights_lint_source(const sn_rig *rig, const sn_rig *source, sn_report *report)
{
    const char *name = "stale_source";
    const sn_phrase fix = sn_phrase_of("run rig-build on %s and weights-solve again", source->file);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        add_staleness(report, name, part, change_in_source(rig, part, source), fix.text);
    }
    for (int i = 0; i < source->part_count; i++) {
        if (SN_FIND(rig->parts, rig->part_count, source->parts[i].name) < 0) {
            add_staleness(report, name, &source->parts[i], "only the source has it", fix.text);
        }
    }
}
