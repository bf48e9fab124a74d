/* An ogs trace lists no setup pose, but each weight has its vertex's place p in the bone's space
 * and the mesh has that vertex's setup place q. By least squares, about the means,
 *     M = (sum q p') (sum p p')^-1. */
#include "base/memory.h"
#include "formats/trace/trace_json.h"
#include "geometry/algebra.h"

/* Below this ratio of determinant to squared trace, the points are too near a line. */
static const double LEAST_SPREAD = 1e-9;

typedef struct bone_fit {
    int count;
    sn_vec2 local_mean, setup_mean;
    sn_affine local_moments, cross_moments; /* only their linear parts are used */
} bone_fit;

/* Welford's update, which keeps its precision far from the origin. */
static void add_pair(bone_fit *fit, sn_vec2 local, sn_vec2 setup)
{
    const sn_vec2 offset = sn_sub(local, fit->local_mean);
    fit->count++;
    fit->local_mean = sn_lerp(fit->local_mean, local, 1.0 / fit->count);
    fit->setup_mean = sn_lerp(fit->setup_mean, setup, 1.0 / fit->count);
    sn_add_outer_product(&fit->local_moments, sn_sub(local, fit->local_mean), offset);
    sn_add_outer_product(&fit->cross_moments, sn_sub(setup, fit->setup_mean), offset);
}

static void add_row(sn_json row, const sn_rig *rig, sn_vec2 setup, bone_fit *fits)
{
    if (!cJSON_IsArray(row.node)) {
        return;
    }
    SN_JSON_EACH (item, row) {
        const sn_json x = sn_json_get(item, "x");
        const sn_json y = sn_json_get(item, "y");
        const char *name = sn_json_name(sn_json_get(item, "bone"));
        const int bone = SN_FIND(rig->bones, rig->bone_count, name);
        if (bone >= 0 && sn_json_has(x) && sn_json_has(y)) {
            add_pair(&fits[bone], (sn_vec2){sn_json_number(x, 0), sn_json_number(y, 0)}, setup);
        }
    }
}

static void apply_fit(const bone_fit *fit, sn_bone *bone)
{
    const sn_affine moments = fit->local_moments;
    const double size = moments.a + moments.d;
    if (sn_determinant(moments) > LEAST_SPREAD * size * size) {
        bone->setup = sn_compose(fit->cross_moments, sn_invert(moments));
        const sn_vec2 origin = sn_sub(fit->setup_mean, sn_apply(bone->setup, fit->local_mean));
        bone->setup.x = origin.x;
        bone->setup.y = origin.y;
    }
}

bool sn_ogs_recover_setup(sn_json meshes, const sn_actor *actor)
{
    SN_SCRATCH(scratch, sn_json_context(meshes));
    sn_rig *rig = actor->rig;
    bool any_scales = false;
    for (int i = 0; i < rig->bone_count; i++) {
        any_scales = any_scales || isnan(actor->bone_scales[i].x);
    }
    if (!any_scales) {
        return true;
    }
    bone_fit *fits = SN_NEW(&scratch, bone_fit, rig->bone_count);
    if (!fits) {
        return false;
    }
    const sn_part *part = rig->parts;
    SN_JSON_EACH (mesh, meshes) {
        const sn_vec2 *setup = part++->points;
        SN_JSON_EACH (row, sn_json_get(mesh, "weights")) {
            add_row(row, rig, *setup++, fits);
        }
    }
    for (int i = 0; i < rig->bone_count; i++) {
        if (isnan(actor->bone_scales[i].x)) {
            apply_fit(&fits[i], &rig->bones[i]);
        }
    }
    return !sn_json_failed(meshes);
}
