/* Parts for the pieces that do not follow the head. */
#include "build/puppet/body/body.h"

#include "base/error.h"
#include "build/puppet/order.h"

sn_axis sn_body_axis(const sn_body *self, int bone)
{
    const sn_bone *own = &self->assembly->rig->bones[bone];
    return (sn_axis){sn_origin(own->setup), sn_apply(own->setup, (sn_vec2){own->length, 0})};
}

sn_axis sn_body_spine(const sn_body *self)
{
    const sn_puppet *puppet = self->assembly->puppet;
    return (sn_axis){puppet->joints[SN_JOINT_PELVIS][SN_SIDE_NONE].point,
                     puppet->joints[SN_JOINT_NECK][SN_SIDE_NONE].point};
}

bool sn_body_limb(const sn_body *self, bool is_arm, sn_side side, int bones[SN_LIMB_BONES])
{
    static const char *const ARM[SN_LIMB_BONES] = {"*UpperArm", "*LowerArm", "*Hand"};
    static const char *const LEG[SN_LIMB_BONES] = {"*UpperLeg", "*LowerLeg", "*Foot"};
    bool is_whole = side != SN_SIDE_NONE;
    for (int i = 0; i < SN_LIMB_BONES && is_whole; i++) {
        bones[i] = sn_assembly_bone(self->assembly, is_arm ? ARM[i] : LEG[i], side);
        is_whole = bones[i] >= 0;
    }
    return is_whole;
}

bool sn_section_has_bone(const sn_section *section, int bone)
{
    for (int i = 0; i < section->bone_count; i++) {
        if (section->bones[i] == bone) {
            return true;
        }
    }
    return false;
}

void sn_section_add_bone(sn_section *section, int bone)
{
    if (bone >= 0 && !sn_section_has_bone(section, bone)) {
        section->bones[section->bone_count++] = bone;
    }
}

static void choose_bones(const sn_body *self, sn_section *section)
{
    if (section->role == SN_ROLE_FIGURE) {
        sn_body_bind_regions(self, section);
    } else if (sn_role_is_arm(section->role) || sn_role_is_leg(section->role)) {
        sn_body_bind_limb(self, section);
    } else if (sn_role_follows_head(section->role)) {
        sn_section_add_bone(section, sn_assembly_bone(self->assembly, "head", SN_SIDE_NONE));
    } else if (section->role == SN_ROLE_GROUND) {
        sn_section_add_bone(section, 0);
    }
    if (section->bone_count == 0) {
        sn_body_bind_trunk(self, section);
    }
}

/* A smooth field needs few curves, and every one of them is in each frame of a trace. */
static double spacing_for(const sn_section *section)
{
    const double pieces_in_blend = 3;
    double blend = INFINITY;
    for (int i = 0; i < section->bone_count; i++) {
        blend = sn_min(blend, section->falloffs[i].radius * section->falloffs[i].width);
    }
    return blend / pieces_in_blend;
}

static void add_falloffs(sn_assembly *assembly, const sn_section *section, sn_part *part)
{
    sn_context *cx = assembly->cx;
    const sn_deformer skin = {.name = "",
                              .kind = SN_DEFORMER_SKIN,
                              .mix = sn_assembly_by(assembly, NULL, &(sn_vec2){0, 1}, 1),
                              .skin = {section->bones[0], SN_COPY(cx, sn_falloff, section->falloffs,
                                                                  section->bone_count)}};
    part->deformers = SN_COPY(cx, sn_deformer, &skin, 1);
    part->deformer_count = part->deformers != NULL;
    part->curve_spacing = part->drawing ? spacing_for(section) : 0;
}

/* Shoulders keep their range, since an arm drawn straight out must be able to come down. So do
 * hips, unless a coat hangs over them. */
static void want_clean_joints(const sn_body *self, const sn_section *section)
{
    const bool is_coat = section->role == SN_ROLE_COAT || section->role == SN_ROLE_COAT_BACK;
    for (int limb = 0; limb < 4; limb++) {
        int bones[SN_LIMB_BONES];
        if (!sn_body_limb(self, limb < 2, limb % 2 ? SN_SIDE_RIGHT : SN_SIDE_LEFT, bones)) {
            continue;
        }
        for (int i = is_coat ? 0 : 1; i < SN_LIMB_BONES; i++) {
            sn_bone *bone = &self->assembly->rig->bones[bones[i]];
            if ((i == 0 || sn_section_has_bone(section, bones[i - 1])) &&
                sn_section_has_bone(section, bones[i]) && isfinite(bone->max - bone->min)) {
                bone->wanted_min = bone->min;
                bone->wanted_max = bone->max;
            }
        }
    }
}

static bool add_part(sn_body *self, sn_section *section)
{
    sn_assembly *assembly = self->assembly;
    section->part = assembly->rig->part_count;
    sn_part *part = sn_assembly_add_part(assembly, section->name, &section->art, section->stacking,
                                         section->bones, section->bone_count);
    if (!part) {
        return false;
    }
    if (section->has_falloffs && section->bone_count > 1) {
        add_falloffs(assembly, section, part);
    }
    part->even_ink =
        part->drawing && section->role != SN_ROLE_GROUND && !sn_role_follows_head(section->role);
    sn_order_by_depth(assembly, part, section->role, section->side);
    want_clean_joints(self, section);
    return !sn_failed(assembly->cx);
}

static bool refuse_stray_variants(const sn_assembly *assembly)
{
    for (int i = 0; i < assembly->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &assembly->puppet->pieces.items[i];
        if (piece->variant && piece->role != SN_ROLE_HAND && !sn_role_follows_head(piece->role)) {
            return sn_fail(assembly->cx, assembly->rig->file, piece->source,
                           "only hands and parts of the head have other drawings to change to; "
                           "remove \"%s\" from its name, or hide it",
                           piece->variant);
        }
    }
    return true;
}

bool sn_assemble_body(sn_assembly *self)
{
    SN_SCRATCH(scratch, self->cx);
    sn_body body = {.assembly = self, .scratch = &scratch};
    if (!refuse_stray_variants(self) || !sn_body_gather(&body)) {
        return false;
    }
    for (int i = 0; i < body.sections.count; i++) {
        sn_section *section = &body.sections.items[i];
        choose_bones(&body, section);
        if (!sn_role_follows_head(section->stacking.piece->role) && !add_part(&body, section)) {
            return false;
        }
    }
    return sn_body_pose_hand(&body, SN_SIDE_LEFT) && sn_body_pose_hand(&body, SN_SIDE_RIGHT) &&
           (self->puppet->is_cut_to_fit || sn_body_cover_joints(&body));
}
