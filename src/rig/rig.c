#include "sinew/rig.h"

#include "base/memory.h"
#include "rig/skeleton.h"
#include "sinew/limits.h"

sn_bone sn_bone_defaults(void)
{
    return (sn_bone){
        .parent = -1,
        .scale = {1, 1},
        .inherit_rotation = true,
        .min = -INFINITY,
        .max = INFINITY,
        .setup = SN_IDENTITY,
    };
}

static const double DEFAULT_INSET = 0.2;

sn_core sn_core_defaults(int bone)
{
    return (sn_core){.bone = bone,
                     .head_inset = DEFAULT_INSET,
                     .tail_inset = DEFAULT_INSET,
                     .painted_map = -1,
                     .has_default_insets = true};
}

bool sn_core_lacks_insets(const sn_core *core)
{
    return core->has_default_insets && core->head_inset == DEFAULT_INSET &&
           core->tail_inset == DEFAULT_INSET;
}

bool sn_core_is_measured(const sn_core *core)
{
    return core->radius == 0 && sn_core_lacks_insets(core);
}

sn_mesh sn_mesh_defaults(void)
{
    return (sn_mesh){.density = 1, .spacing = 8, .margin = 2, .alpha_threshold = 32};
}

sn_part sn_part_defaults(void)
{
    return (sn_part){.max_influences = 4, .prune_below = 0.01};
}

sn_part *sn_rig_add_lone_part(sn_context *cx, sn_rig *rig)
{
    sn_bone root = sn_bone_defaults();
    root.name = "root";
    const sn_core core = sn_core_defaults(0);
    sn_part part = sn_part_defaults();
    part.name = "art";
    part.core_count = 1;
    part.cores = SN_COPY(cx, sn_core, &core, 1);
    rig->bone_count = rig->part_count = 1;
    rig->bones = SN_COPY(cx, sn_bone, &root, 1);
    rig->parts = SN_COPY(cx, sn_part, &part, 1);
    rig->draw_order = SN_NEW(cx, int, 1);
    return sn_failed(cx) ? NULL : rig->parts;
}

/* The shortest distance over which a deformer changes the drawing. */
static double finest_detail(const sn_deformer *deformer)
{
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        return sn_distance(deformer->bend.band.from, deformer->bend.band.to);
    case SN_DEFORMER_STRETCH:
        return sn_distance(deformer->stretch.band.from, deformer->stretch.band.to);
    case SN_DEFORMER_PUSH:
        return deformer->push.radius.curve.values[0] > 0 ? deformer->push.radius.curve.values[0]
                                                         : INFINITY;
    case SN_DEFORMER_WARP:
        return 2 * sn_min(deformer->warp.size.x / deformer->warp.columns,
                          deformer->warp.size.y / deformer->warp.rows);
    default:
        return INFINITY;
    }
}

static double choose_curve_spacing(const sn_part *part)
{
    const double pieces_across = 48;
    const double most_pieces_across = 384;
    const double pieces_in_detail = 8;
    const double diagonal = sn_length(sn_box_size(sn_box_of(part->points, part->point_count)));
    double spacing = diagonal / pieces_across;
    for (int i = 0; i < part->deformer_count; i++) {
        spacing = sn_min(spacing, finest_detail(&part->deformers[i]) / pieces_in_detail);
    }
    return sn_max(spacing, diagonal / most_pieces_across);
}

/* Painted rows belong to the vertices as they were drawn. */
bool sn_part_lay_out(sn_context *cx, const sn_rig *rig, sn_part *part)
{
    part->points = sn_drawing_lay_out(cx, part->drawing, 0, rig->file, &part->point_count);
    if (part->points && part->point_count > 0 && sn_part_bends(part) && !part->painted.starts) {
        const double spacing =
            part->curve_spacing > 0 ? part->curve_spacing : choose_curve_spacing(part);
        part->points =
            sn_drawing_lay_out(cx, part->drawing, spacing, rig->file, &part->point_count);
    }
    return part->points != NULL;
}

void sn_rig_update_setup(sn_rig *rig)
{
    double turns[SN_MAX_BONES];
    for (int i = 0; i < rig->bone_count; i++) {
        sn_bone *bone = &rig->bones[i];
        const bool is_root = bone->parent < 0;
        const sn_placement parent =
            is_root ? SN_WORLD_PLACEMENT
                    : (sn_placement){rig->bones[bone->parent].setup, turns[bone->parent]};
        const sn_placement placed = sn_place_bone(bone, SN_NO_OFFSET, parent);
        bone->setup = placed.transform;
        turns[i] = placed.turn;
    }
}

bool sn_bone_descends_from(const sn_rig *rig, int bone, int ancestor)
{
    while (bone > ancestor) {
        bone = rig->bones[bone].parent;
    }
    return bone >= 0 && bone == ancestor;
}

sn_affine sn_mesh_placement(const sn_mesh *mesh)
{
    const double pixel = 1 / mesh->density;
    const sn_vec2 corner = sn_sub(mesh->at, sn_scale(mesh->origin, pixel));
    return (sn_affine){pixel, 0, 0, pixel, corner.x, corner.y};
}

bool sn_part_is_rigid(const sn_part *part)
{
    const bool changes_shape = part->morph_count > 0 || (part->drawing && part->drawing->moves);
    return part->core_count == 1 && !part->skin && !changes_shape && part->deformer_count == 0;
}

bool sn_part_bends(const sn_part *part)
{
    for (int i = 0; i < part->deformer_count; i++) {
        const sn_deformer_kind kind = part->deformers[i].kind;
        if (kind != SN_DEFORMER_SQUASH && kind != SN_DEFORMER_SKIN) {
            return true;
        }
    }
    return part->core_count > 1;
}

const sn_skinning *sn_part_skinning(const sn_part *part)
{
    const sn_deformer *last =
        part->deformer_count > 0 ? &part->deformers[part->deformer_count - 1] : NULL;
    return last && last->kind == SN_DEFORMER_SKIN ? &last->skin : NULL;
}

int sn_part_home_bone(const sn_part *part)
{
    const sn_skinning *skinning = sn_part_skinning(part);
    return skinning ? skinning->home : part->cores[0].bone;
}

int sn_part_core_of(const sn_part *part, int bone)
{
    for (int i = 0; i < part->core_count; i++) {
        if (part->cores[i].bone == bone) {
            return i;
        }
    }
    return -1;
}

int sn_part_main_bone(const sn_part *part, int point)
{
    sn_influence heaviest = {part->cores[0].bone, 0};
    if (part->skin && part->skin->rows.starts) {
        const sn_weight_rows *rows = &part->skin->rows;
        for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
            if (rows->influences[i].weight > heaviest.weight) {
                heaviest = rows->influences[i];
            }
        }
    }
    return heaviest.bone;
}
