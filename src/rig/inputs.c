/* Hashes of what a part is made from. They cover authored numbers, not computed transforms, so
 * they are the same on every machine; and names, not indices, so adding a bone changes none.
 * Stored rigs hold these hashes: what goes into them may only grow for features they lack. */
#include "base/hash.h"
#include "rig/joins.h"
#include "rig/joints.h"

static void hash_point(sn_hasher *hasher, sn_vec2 point)
{
    sn_hash_number(hasher, point.x);
    sn_hash_number(hasher, point.y);
}

static void hash_bone_chain(sn_hasher *hasher, const sn_rig *rig, int index)
{
    sn_hash_text(hasher, rig->bones[index].name);
    sn_hash_number(hasher, rig->bones[index].length);
    for (; index >= 0; index = rig->bones[index].parent) {
        const sn_bone *bone = &rig->bones[index];
        hash_point(hasher, bone->position);
        hash_point(hasher, bone->scale);
        sn_hash_number(hasher, bone->rotation);
        sn_hash_number(hasher, bone->inherit_rotation);
    }
}

static void hash_mesh_settings(sn_hasher *hasher, const sn_rig *rig, const sn_part *part)
{
    const sn_mesh *mesh = part->mesh;
    if (!mesh) {
        return;
    }
    sn_hash_text(hasher, rig->pictures[mesh->picture].sha256);
    hash_point(hasher, mesh->origin);
    hash_point(hasher, mesh->at);
    sn_hash_number(hasher, mesh->density);
    sn_hash_number(hasher, mesh->mode);
    sn_hash_number(hasher, mesh->spacing);
    sn_hash_number(hasher, mesh->margin);
    sn_hash_number(hasher, sn_part_bends(part));
}

static void hash_geometry(sn_hasher *hasher, const sn_part *part)
{
    for (int i = 0; i < part->point_count; i++) {
        hash_point(hasher, part->points[i]);
    }
    if (part->mesh) {
        sn_hash_bytes(hasher, part->mesh->triangles,
                      (size_t)part->mesh->triangle_count * sizeof(sn_triangle));
    }
}

static void hash_weight_settings(sn_hasher *hasher, const sn_rig *rig, const sn_part *part)
{
    for (int i = 0; i < part->core_count; i++) {
        const sn_core *core = &part->cores[i];
        hash_bone_chain(hasher, rig, core->bone);
        sn_hash_number(hasher, core->radius);
        sn_hash_number(hasher, core->head_inset);
        sn_hash_number(hasher, core->tail_inset);
        sn_hash_text(hasher, core->painted_map < 0 ? "" : rig->pictures[core->painted_map].sha256);
    }
    const sn_skinning *skinning = sn_part_skinning(part);
    for (int i = 0; skinning && skinning->falloffs && i < part->core_count; i++) {
        const sn_falloff *falloff = &skinning->falloffs[i];
        hash_point(hasher, falloff->has_end ? falloff->end : (sn_vec2){NAN, NAN});
        hash_point(hasher, (sn_vec2){falloff->radius, falloff->width});
    }
    sn_hash_number(hasher, part->max_influences);
    sn_hash_number(hasher, part->prune_below);
}

static void hash_painted_rows(sn_hasher *hasher, const sn_rig *rig, const sn_part *part)
{
    const sn_weight_rows *rows = &part->painted;
    for (int point = 0; rows->starts && point < part->point_count; point++) {
        /* By core, so that the order of a row's keys does not matter. */
        for (int core = 0; core < part->core_count; core++) {
            for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
                if (rows->influences[i].bone == part->cores[core].bone) {
                    sn_hash_text(hasher, rig->bones[rows->influences[i].bone].name);
                    sn_hash_number(hasher, rows->influences[i].weight);
                }
            }
        }
    }
}

void sn_mesh_inputs(const sn_rig *rig, const sn_part *part, char hex[65])
{
    sn_hasher hasher = sn_hash_begin();
    hash_mesh_settings(&hasher, rig, part);
    sn_hash_end(&hasher, hex);
}

void sn_skin_inputs(const sn_rig *rig, const sn_part *part, char hex[65])
{
    sn_hasher hasher = sn_hash_begin();
    hash_geometry(&hasher, part);
    hash_weight_settings(&hasher, rig, part);
    hash_painted_rows(&hasher, rig, part);
    for (int i = 0; part->join != 0 && i < rig->part_count; i++) {
        if (sn_parts_are_joined(part, &rig->parts[i])) {
            hash_geometry(&hasher, &rig->parts[i]);
            hash_weight_settings(&hasher, rig, &rig->parts[i]);
        }
    }
    sn_hash_end(&hasher, hex);
}

/* What the gates hold the part to. It shapes neither mesh nor weights. */
static void hash_bounds(sn_hasher *hasher, const sn_rig *rig, const sn_part *part)
{
    sn_hash_number(hasher, part->mesh ? part->mesh->alpha_threshold : 0);
    sn_hash_number(hasher, part->lint.min_transition);
    sn_hash_number(hasher, part->lint.max_reach);
    sn_hash_number(hasher, part->lint.max_gradient);
    for (int i = 0; i < part->core_count; i++) {
        const sn_bone *bone = &rig->bones[part->cores[i].bone];
        sn_hash_number(hasher, sn_bone_wants_range(bone) ? bone->wanted_min : bone->min);
        sn_hash_number(hasher, sn_bone_wants_range(bone) ? bone->wanted_max : bone->max);
    }
}

void sn_part_recipe(const sn_rig *rig, const sn_part *part, char hex[65])
{
    sn_hasher hasher = sn_hash_begin();
    hash_mesh_settings(&hasher, rig, part);
    hash_weight_settings(&hasher, rig, part);
    hash_bounds(&hasher, rig, part);
    if (part->join != 0) {
        sn_hash_text(&hasher, sn_join_leader(rig, part)->name);
    }
    if (!part->mesh || part->mesh->mode == SN_MESH_EXPLICIT || part->mesh->mode == SN_MESH_GRID) {
        hash_geometry(&hasher, part);
        hash_painted_rows(&hasher, rig, part);
    }
    sn_hash_end(&hasher, hex);
}
