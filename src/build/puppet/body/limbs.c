/* The bones of art on an arm or a leg. */
#include "base/integers.h"
#include "build/puppet/body/body.h"
#include "rig/joints.h"

/* Art bends with a bone if it lies beside this share of it. Less is only the overlap at a joint. */
static const double LEAST_SPAN = 0.35;

/* A hand or a foot is short, so the round end of a limb can cover much of it. */
static const double LEAST_END_SPAN = 0.7;

/* Degrees, of a shoe that is drawn into its leg. */
static const double MOST_TOE_DROP = 55;

typedef struct span {
    int count;       /* of the samples that are nearest to the bone */
    double from, to; /* along it, as shares of its length */
} span;

static void measure_spans(const sn_body *self, const sn_swatch *swatch,
                          const int bones[SN_LIMB_BONES], span spans[SN_LIMB_BONES])
{
    sn_axis axes[SN_LIMB_BONES];
    for (int k = 0; k < SN_LIMB_BONES; k++) {
        axes[k] = sn_body_axis(self, bones[k]);
        spans[k] = (span){0, 1, 0};
    }
    for (int i = 0; i < swatch->samples.count; i++) {
        const sn_vec2 place = swatch->samples.items[i];
        int nearest = 0;
        for (int k = 1; k < SN_LIMB_BONES; k++) {
            if (sn_segment_distance(place, axes[k].from, axes[k].to) <
                sn_segment_distance(place, axes[nearest].from, axes[nearest].to)) {
                nearest = k;
            }
        }
        const sn_axis axis = axes[nearest];
        const double along = sn_dot(sn_sub(place, axis.from), sn_axis_way(axis));
        const double share = sn_clamp(along / sn_axis_length(axis), 0, 1);
        span *own = &spans[nearest];
        *own = (span){own->count + 1, sn_min(own->from, share), sn_max(own->to, share)};
    }
}

/* A hand or foot that has a piece of its own is not drawn in. */
static bool may_hold_end(const sn_body *self, const sn_section *section)
{
    const sn_role end = section->role == SN_ROLE_ARM ? SN_ROLE_HAND : SN_ROLE_FOOT;
    return !sn_puppet_piece(self->assembly->puppet, end, section->side);
}

void sn_body_span_limb(const sn_body *self, sn_section *section)
{
    int bones[SN_LIMB_BONES];
    if (!sn_body_limb(self, section->role == SN_ROLE_ARM, section->side, bones)) {
        return;
    }
    span spans[SN_LIMB_BONES];
    measure_spans(self, &section->swatch, bones, spans);
    const int count = may_hold_end(self, section) ? SN_LIMB_BONES : SN_LIMB_BONES - 1;
    int first = count;
    int last = -1;
    int busiest = 0;
    for (int k = 0; k < count; k++) {
        if (spans[k].to - spans[k].from >= (k == SN_LIMB_BONES - 1 ? LEAST_END_SPAN : LEAST_SPAN)) {
            first = sn_min_int(k, first);
            last = k;
        }
        busiest = spans[k].count > spans[busiest].count ? k : busiest;
    }
    for (int k = first; k <= last; k++) {
        sn_section_add_bone(section, bones[k]);
    }
    if (section->bone_count == 0) {
        sn_section_add_bone(section, bones[busiest]);
    }
}

bool sn_reaches_past_shoulder(const sn_body *self, const sn_section *section, int upper_arm)
{
    const sn_axis axis = sn_body_axis(self, upper_arm);
    const sn_vec2 way = sn_axis_way(axis);
    const sn_vec2 station = sn_lerp(axis.from, axis.to, 0.5);
    const sn_vec2 across = sn_perpendicular(way);
    const double width = sn_swatch_reach(&section->swatch, station, across) +
                         sn_swatch_reach(&section->swatch, station, sn_scale(across, -1));
    const bool is_held_out = sn_dot(way, sn_axis_way(sn_body_spine(self))) > -0.5;
    return is_held_out &&
           sn_swatch_reach(&section->swatch, axis.from, sn_scale(way, -1)) > 0.7 * width;
}

/* A foot's bone runs from the ankle to the toe, and would leave the heel to bend with the shin.
 * Another, fixed to it along the sole, keeps the shoe stiff. */
static void stiffen_sole(const sn_body *self, sn_section *section, int foot)
{
    const double lift = 0.2;   /* of the ankle's height */
    const double length = 0.6; /* of the sole's */
    sn_assembly *assembly = self->assembly;
    const sn_axis axis = sn_body_axis(self, foot);
    const sn_vec2 heel = assembly->puppet->joints[SN_JOINT_HEEL][section->side].point;
    const sn_vec2 up = sn_perpendicular(sn_normalize(sn_sub(axis.to, heel)));
    const sn_vec2 rise = sn_scale(up, lift * sn_dot(sn_sub(axis.from, heel), up));
    const sn_axis sole = {sn_add(heel, rise), sn_add(sn_lerp(heel, axis.to, length), rise)};
    const double least = 0.2 * sn_axis_length(axis); /* a leg that just ends has no shoe */
    if (sn_axis_length(sole) <= least ||
        sn_swatch_share(&section->swatch, sole.from, sole.to) < 0.5) {
        return;
    }
    int bone = sn_assembly_bone(assembly, "*Sole", section->side);
    if (bone < 0) {
        const char *name = sn_sided_name(assembly->cx, "*Sole", section->side);
        bone = sn_assembly_add_bone(assembly, name, foot, sole.from, sole.to);
    }
    if (bone >= 0) {
        assembly->rig->bones[bone].min = assembly->rig->bones[bone].max = 0;
        sn_section_add_bone(section, bone);
    }
}

/* A stiff heel would come out through the back of its own shin. */
static void limit_toe_drop(const sn_body *self, int foot)
{
    const sn_puppet *puppet = self->assembly->puppet;
    sn_bone *bone = &self->assembly->rig->bones[foot];
    if (puppet->view == SN_VIEW_FRONT || puppet->plan != SN_PLAN_BIPED || puppet->is_stock ||
        sn_bone_wants_range(bone)) {
        return;
    }
    const double level = (bone->min + bone->max) / 2;
    if (puppet->facing > 0) {
        bone->max = sn_clamp(level + MOST_TOE_DROP, 0, bone->max);
    } else {
        bone->min = sn_clamp(level - MOST_TOE_DROP, bone->min, 0);
    }
}

/* Weights spread through the art from each bone, so a bone that misses it needs another rule. */
static void fall_off_if_missed(const sn_body *self, sn_section *section)
{
    for (int i = 0; i < section->bone_count; i++) {
        const sn_axis axis = sn_body_axis(self, section->bones[i]);
        section->has_falloffs |= sn_swatch_share(&section->swatch, axis.from, axis.to) == 0;
        section->falloffs[i] = (sn_falloff){.width = 1};
    }
}

void sn_body_bind_limb(const sn_body *self, sn_section *section)
{
    const bool is_arm = sn_role_is_arm(section->role);
    const sn_role whole = is_arm ? SN_ROLE_ARM : SN_ROLE_LEG;
    int bones[SN_LIMB_BONES];
    if (!sn_body_limb(self, is_arm, section->side, bones)) {
        sn_assembly_note(self->assembly, "\"%s\" is on no %s with joints, so it follows the body",
                         section->name, is_arm ? "arm" : "leg");
        return;
    }
    if (section->role == whole) {
        sn_body_span_limb(self, section);
    } else {
        sn_section_add_bone(section, bones[section->role - whole - 1]);
    }
    const bool is_as_drawn = !self->assembly->puppet->is_cut_to_fit;
    if (is_as_drawn && is_arm && section->bones[0] == bones[0] &&
        sn_reaches_past_shoulder(self, section, bones[0])) {
        sn_section_add_bone(section, self->assembly->rig->bones[bones[0]].parent);
    }
    if (is_as_drawn && !is_arm && section->bone_count > 1 &&
        sn_section_has_bone(section, bones[2])) {
        stiffen_sole(self, section, bones[2]);
        limit_toe_drop(self, bones[2]);
    }
    fall_off_if_missed(self, section);
}
