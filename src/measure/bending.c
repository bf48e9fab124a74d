#include "measure/bending.h"

#include "base/integers.h"
#include "rig/drawing_folds.h"
#include "rig/joint_area.h"
#include "rig/joints.h"

struct sn_bending {
    const sn_rig *rig;
    int index;
    const sn_part *part;
    sn_fold_finder *finder;
    sn_worst first_fold, largest_fold; /* their indices are points */
    SN_LIST(sn_joint_area) joints;
    sn_worst loss; /* its index is a bone */
};

sn_bending *sn_bending_create(sn_context *cx, const sn_rig *rig, int part)
{
    const sn_part *own = &rig->parts[part];
    sn_bending self = {
        .rig = rig, .index = part, .part = own, .finder = sn_fold_finder_create(cx, own)};
    const bool is_weighted = (own->mesh || own->drawing) && own->skin && own->skin->rows.starts;
    for (int i = 0; is_weighted && i < own->core_count; i++) {
        const int bone = own->cores[i].bone;
        sn_joint_area joint;
        if (sn_joint_base(rig, own, bone) >= 0 &&
            !(sn_joint_area_init(cx, rig, own, bone, &joint) && SN_PUSH(cx, &self.joints, joint))) {
            return NULL;
        }
    }
    return self.finder ? SN_COPY(cx, sn_bending, &self, 1) : NULL;
}

static bool faces_one_way(const sn_part *part, const sn_facing *facings)
{
    for (int i = 0; i < part->core_count; i++) {
        const sn_facing facing = facings[part->cores[i].bone];
        if (facing == SN_FACING_ANY || facing != facings[part->cores[0].bone]) {
            return false;
        }
    }
    return true;
}

void sn_bending_add(sn_bending *bending, int frame, const sn_pose *pose, const sn_affine *moves,
                    const sn_facing *facings)
{
    const sn_vec2 *points = pose->points[bending->index];
    const sn_drawing_fold fold =
        sn_find_drawing_fold(bending->finder, points, pose->looks[bending->index], facings);
    sn_worst_note(&bending->largest_fold, fold.area, frame, fold.point);
    if (fold.area > 0 && !bending->first_fold.seen) {
        sn_worst_note(&bending->first_fold, fold.area, frame, fold.point);
    }
    const int joint_count = faces_one_way(bending->part, facings) ? bending->joints.count : 0;
    for (int i = 0; i < joint_count; i++) {
        const sn_joint_area *joint = &bending->joints.items[i];
        sn_worst_note(&bending->loss, sn_joint_area_loss(joint, points, moves), frame, joint->bone);
    }
}

int sn_joint_near(const sn_part *part, int point)
{
    const int main = sn_part_main_bone(part, point);
    if (!part->skin || !part->skin->rows.starts) {
        return main;
    }
    const sn_weight_rows *rows = &part->skin->rows;
    const int second = rows->starts[point] + 1;
    const int other = second < rows->starts[point + 1] ? rows->influences[second].bone : main;
    return sn_max_int(other, main);
}

sn_phrase sn_fold_fix(const sn_part *part, const char *bone)
{
    const bool is_deformed =
        part->deformer_count > 0 && part->deformers[0].kind != SN_DEFORMER_SKIN;
    if (is_deformed || part->morph_count > 0) {
        return sn_phrase_of("ease the part's deformers or targets: lengthen a bend's band, widen a "
                            "push, or move pins and corners less");
    }
    if (part->core_count == 1) {
        return sn_phrase_of("stop bone \"%s\" from mirroring or flattening the part, or key its "
                            "scale so that this is declared",
                            bone);
    }
    const sn_weight_method method = part->skin ? part->skin->method : SN_WEIGHTS_HARMONIC;
    if (method == SN_WEIGHTS_NEAREST) {
        return sn_phrase_of(
            "solve with --method harmonic; nearest weights do not blend at a joint");
    }
    if (part->skin && part->skin->is_corrected) {
        return sn_phrase_of("bend bone \"%s\" less; weights-lint gives the range in which its "
                            "correctives keep it clean",
                            bone);
    }
    return sn_phrase_of("run weights-solve --correct, widen the blend at the joint of bone \"%s\" "
                        "(%s), or bend it less",
                        bone,
                        method == SN_WEIGHTS_PAINTED ? "paint a longer ramp of weights"
                                                     : "raise coreInset on both sides of it");
}

static void add_fold_gate(const sn_bending *self, const sn_findings *findings)
{
    sn_gate gate = sn_gate_at_most("folds", self->largest_fold.value, 0);
    sn_figure_number(sn_findings_of(findings, "parts", self->part->name), "foldedArea", gate.value);
    if (gate.passed) {
        sn_findings_add(findings, gate);
        return;
    }
    const sn_vec2 place = self->part->points[self->first_fold.index];
    const sn_phrase detail =
        sn_phrase_of("an outline loops or turns inside out, first at (%.4g, %.4g) of the drawing",
                     place.x, place.y);
    gate.part = self->part->name;
    gate.bone = self->rig->bones[sn_joint_near(self->part, self->first_fold.index)].name;
    gate.frame = self->first_fold.frame;
    gate.detail = detail.text;
    const sn_phrase fix = sn_fold_fix(self->part, gate.bone);
    gate.fix = fix.text;
    sn_findings_add(findings, gate);
}

static void add_collapse_gate(const sn_bending *self, double most_loss, const sn_findings *findings)
{
    sn_gate gate =
        sn_worst_gate("area_collapse", &self->loss, most_loss > 0 ? most_loss : SN_COLLAPSED_SHARE);
    gate.part = self->part->name;
    gate.bone = self->rig->bones[self->loss.index].name;
    const sn_phrase fix =
        self->part->skin->is_corrected
            ? sn_fold_fix(self->part, gate.bone)
            : sn_phrase_of("run weights-solve --correct, or bend bone \"%s\" less", gate.bone);
    gate.fix = fix.text;
    sn_findings_add(findings, gate);
}

void sn_bending_finish(const sn_bending *bending, double most_loss, bool has_folded,
                       const sn_findings *findings)
{
    if (bending->part->drawing && sn_part_bends(bending->part)) {
        add_fold_gate(bending, findings);
    }
    if (!bending->loss.seen) {
        return;
    }
    sn_figure_number(sn_findings_of(findings, "parts", bending->part->name), "jointAreaLoss",
                     bending->loss.value);
    if (!has_folded && !bending->first_fold.seen) {
        add_collapse_gate(bending, most_loss, findings);
    }
}
