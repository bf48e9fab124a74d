/* Two looks at every frame: the first at the bones, the second at the art that they carry. */
#include "base/text.h"
#include "formats/export/lottie/plan.h"
#include "geometry/box.h"
#include "rig/drawing.h"

static const double margin = 2; /* pixels round the art, for its soft edge */

static bool is_flat(sn_affine map)
{
    const sn_vec2 scales = sn_principal_scales(map);
    return !(scales.y > 1e-3 && scales.y > 0.02 * scales.x);
}

static bool survey_bones(void *user, const sn_pose *pose, sn_lottie_moment moment)
{
    (void)moment;
    sn_lottie *self = user;
    for (int i = 0; i < self->rig->bone_count; i++) {
        sn_lottie_bone *bone = &self->bones[i];
        bone->goes_flat |= is_flat(pose->bones[i]);
        bone->stretch = sn_max(bone->stretch, sn_principal_scales(pose->bones[i]).x);
    }
    return true;
}

static int nearest_sound_bone(const sn_lottie *self, int bone)
{
    while (bone >= 0 && self->bones[bone].goes_flat) {
        bone = self->rig->bones[bone].parent;
    }
    return bone;
}

/* The vertex that spans the most with the first `count` anchors. */
static int farthest_texel(const sn_part *art, const int *anchors, int count)
{
    const sn_vec2 *texels = art->mesh->texels;
    int best = 0;
    double most = 0;
    for (int i = 0; i < art->point_count; i++) {
        const double span =
            count < 2 ? sn_distance(texels[anchors[0]], texels[i])
                      : fabs(sn_double_area(texels[anchors[0]], texels[anchors[1]], texels[i]));
        best = span > most ? i : best;
        most = sn_max(most, span);
    }
    return best;
}

static bool begin_part(sn_lottie *self, int part)
{
    const sn_part *art = &self->rig->parts[part];
    const int bone = art->cores[0].bone;
    const bool keeps_its_shape = sn_part_is_rigid(art) && !art->even_ink;
    sn_lottie_part *plan = &self->parts[part];
    plan->bone = nearest_sound_bone(self, bone);
    plan->bounds = SN_EMPTY_BOX;
    if (art->mesh) {
        for (int i = 0; i < 3; i++) {
            plan->anchors[i] = farthest_texel(art, plan->anchors, i);
        }
        return true;
    }
    plan->is_unhitched = !keeps_its_shape && self->bones[bone].goes_flat;
    plan->bone = plan->is_unhitched ? -1 : plan->bone;
    plan->vertex_flags = SN_NEW(self->cx, uint8_t, art->point_count / 3);
    plan->nodes = SN_NEW(self->cx, sn_lottie_node, art->drawing->node_count);
    return plan->vertex_flags && plan->nodes;
}

typedef struct drawing_survey {
    sn_lottie_part *plan;
    double tolerance; /* in the rig's units */
} drawing_survey;

static bool survey_node(void *user, const sn_posed_drawing *posed, const sn_node *node,
                        sn_lottie_node *plan)
{
    const drawing_survey *self = user;
    if (!sn_lottie_node_shows(posed, node, plan)) {
        return true;
    }
    const bool is_new = !plan->shows;
    const sn_look *look = sn_posed_look(posed, node);
    sn_lottie_mark *stroke = &plan->marks[SN_MARK_STROKE];
    plan->shows = true;
    plan->marks[SN_MARK_FILL].shows |= sn_lottie_mark_shows(posed, node, plan, SN_MARK_FILL);
    stroke->shows |= sn_lottie_mark_shows(posed, node, plan, SN_MARK_STROKE);
    stroke->is_trimmed |= sn_look_is_trimmed(look);
    stroke->wraps |= sn_lottie_trim(look).y > 1;
    for (int i = 0; i < node->outline_count && (is_new || !posed->is_rigid); i++) {
        const sn_outline filled = sn_outline_as_filled(&node->outlines[i]);
        sn_lottie_survey_outline(&filled, posed->points, self->tolerance, self->plan->vertex_flags);
    }
    return true;
}

/* Returns the box of the drawing in the world. */
static sn_box survey_drawing(sn_lottie *self, int part, const sn_pose *pose)
{
    sn_lottie_part *plan = &self->parts[part];
    const sn_posed_drawing posed = sn_lottie_posed(self, part, pose);
    const sn_drawing *drawing = posed.part->drawing;
    const sn_affine carry = sn_pose_ink_carry(self->rig, part, pose);
    const sn_box in_world = sn_drawing_bounds(drawing, pose->points[part], posed.looks, carry);
    sn_box carried = in_world;
    if (posed.points == posed.part->points) {
        carried = sn_drawing_bounds(drawing, posed.points, posed.looks, SN_IDENTITY);
    } else if (!plan->is_unhitched) {
        carried = sn_box_transformed(in_world, sn_invert(carry));
    }
    plan->bounds = sn_box_union(plan->bounds, carried);
    plan->stretch = sn_max(plan->stretch, plan->is_unhitched ? 1 : sn_principal_scales(carry).x);
    drawing_survey survey = {plan, SN_LOTTIE_MERGING_SHARE * self->tolerance / self->density};
    sn_lottie_walk(&posed, plan->nodes, survey_node, &survey);
    return in_world;
}

static bool survey_picture(sn_lottie *self, int part, const sn_pose *pose, sn_lottie_moment moment)
{
    const sn_part *art = &self->rig->parts[part];
    const sn_affine placement = sn_lottie_placement(self, part, pose);
    const double limit = (1 - SN_LOTTIE_TRANSFORM_SHARE) * self->tolerance / self->density;
    double *stretch = &self->parts[part].stretch;
    *stretch = sn_max(*stretch, self->density * sn_principal_scales(placement).x);
    for (int i = 0; i < art->point_count; i++) {
        if (sn_distance(sn_apply(placement, art->mesh->texels[i]), pose->points[part][i]) > limit) {
            return sn_fail(self->cx, self->rig->file, sn_phrase_of("part %s", art->name).text,
                           "this picture bends in frame %g, and Lottie has no meshes; draw it as "
                           "vectors, or export glTF, Spine or a sprite sheet",
                           moment.time);
        }
    }
    return true;
}

static void load_bones(sn_lottie *self, int first, const sn_pose *pose, sn_box in_world)
{
    for (int index = first; index >= 0; index = self->bones[index].parent) {
        const sn_box box = sn_box_transformed(in_world, sn_invert(pose->bones[index]));
        const sn_vec2 reach = {sn_max(-box.min.x, box.max.x), sn_max(-box.min.y, box.max.y)};
        sn_lottie_bone *bone = &self->bones[index];
        bone->is_used = true;
        bone->radius = sn_max(bone->radius, self->density * sn_length(reach));
    }
}

static bool survey_art(void *user, const sn_pose *pose, sn_lottie_moment moment)
{
    sn_lottie *self = user;
    for (int part = 0; part < self->rig->part_count; part++) {
        const sn_part *art = &self->rig->parts[part];
        if (!sn_pose_shows(pose, part)) {
            continue;
        }
        if (art->mesh && !survey_picture(self, part, pose, moment)) {
            return false;
        }
        const sn_box in_world = art->mesh ? sn_box_of(pose->points[part], art->point_count)
                                          : survey_drawing(self, part, pose);
        if (!sn_box_is_empty(in_world) && (art->mesh || self->parts[part].nodes[0].shows)) {
            self->parts[part].shows = true;
            self->view = sn_box_union(self->view, in_world);
            load_bones(self, self->parts[part].bone, pose, in_world);
        }
    }
    return sn_lottie_make_room(self, pose);
}

/* Outward to whole pixels. */
static sn_box with_margin(const sn_lottie *self, sn_box box)
{
    const double density = self->density;
    return (sn_box){
        {floor(box.min.x * density - margin) / density,
         floor(box.min.y * density - margin) / density},
        {ceil(box.max.x * density + margin) / density,
         ceil(box.max.y * density + margin) / density},
    };
}

bool sn_lottie_survey(sn_lottie *lottie)
{
    const sn_rig *rig = lottie->rig;
    lottie->view = SN_EMPTY_BOX;
    lottie->bones = SN_NEW(lottie->cx, sn_lottie_bone, rig->bone_count);
    lottie->parts = SN_NEW(lottie->cx, sn_lottie_part, rig->part_count);
    bool surveyed = lottie->bones && lottie->parts && sn_lottie_play(lottie, survey_bones, lottie);
    for (int i = 0; i < rig->bone_count && surveyed; i++) {
        lottie->bones[i].parent = nearest_sound_bone(lottie, rig->bones[i].parent);
    }
    for (int i = 0; i < rig->part_count && surveyed; i++) {
        surveyed = begin_part(lottie, i);
    }
    if (!surveyed || !sn_lottie_play(lottie, survey_art, lottie)) {
        return false;
    }
    const bool is_blank = sn_box_is_empty(lottie->view);
    lottie->view = with_margin(lottie, is_blank ? lottie->reel->bounds : lottie->view);
    for (int i = 0; i < rig->part_count; i++) {
        lottie->parts[i].bounds = with_margin(lottie, lottie->parts[i].bounds);
    }
    return true;
}
