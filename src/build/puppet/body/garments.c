/* The bones of the trunk and of what it wears. All of it shares one field of weights along the
 * spine, so that a belt, a strap or a collar never slides on what it lies over. */
#include "build/puppet/body/body.h"

/* In lengths of the spine. */
static const double BLEND = 0.3;
static const double BOUNDLESS = 3; /* a radius at which distance from the axis hardly counts */

typedef struct binder {
    const sn_body *body;
    sn_section *section;
    double spine; /* its length */
} binder;

static int bone_named(const binder *self, const char *name)
{
    return sn_assembly_bone(self->body->assembly, name, SN_SIDE_NONE);
}

static sn_vec2 pivot_of(const binder *self, const char *name)
{
    return sn_body_axis(self->body, bone_named(self, name)).from;
}

/* The bone holds what lies between its pivot and `end`, and lets go over about `blend`. */
static void add(const binder *self, int bone, sn_vec2 end, double radius, double blend)
{
    sn_section *section = self->section;
    section->falloffs[section->bone_count] = (sn_falloff){true, end, radius, blend / radius};
    section->has_falloffs = true;
    sn_section_add_bone(section, bone);
}

static void add_level(const binder *self, const char *name, sn_vec2 end)
{
    add(self, bone_named(self, name), end, BOUNDLESS * self->spine, BLEND * self->spine);
}

static void add_spine(const binder *self)
{
    add_level(self, "hips", pivot_of(self, "spine"));
    add_level(self, "spine", pivot_of(self, "chest"));
    add_level(self, "chest", pivot_of(self, "neck"));
}

/* A shrug takes the top of the torso about half way with it. */
static void add_shoulders(const binder *self)
{
    const double radius = 0.3 * self->spine;
    for (sn_side side = SN_SIDE_LEFT; side <= SN_SIDE_RIGHT; side++) {
        const int bone = sn_assembly_bone(self->body->assembly, "*Shoulder", side);
        if (bone >= 0 && self->body->assembly->puppet->plan == SN_PLAN_BIPED) {
            add(self, bone, sn_body_axis(self->body, bone).to, radius, radius);
        }
    }
}

/* A neck bends all across, from the chest to the head. */
static void add_neck(const binder *self)
{
    const sn_axis head = sn_body_axis(self->body, bone_named(self, "head"));
    const double radius = BOUNDLESS * self->spine;
    const double blend = sn_max(sn_distance(pivot_of(self, "neck"), head.from), 0.1 * self->spine);
    add(self, bone_named(self, "chest"), pivot_of(self, "neck"), radius, blend);
    add(self, bone_named(self, "neck"), head.from, radius, blend);
    add(self, bone_named(self, "head"), head.to, radius, blend);
}

/* Below the waist a coat is drawn along by each thigh, less and less toward the other. */
static void add_thighs(const binder *self)
{
    for (sn_side side = SN_SIDE_LEFT; side <= SN_SIDE_RIGHT; side++) {
        int bones[SN_LIMB_BONES];
        if (sn_body_limb(self->body, false, side, bones)) {
            const sn_axis thigh = sn_body_axis(self->body, bones[0]);
            add(self, bones[0], thigh.to, self->spine, BLEND * self->spine);
        }
    }
}

static void add_tail(const binder *self)
{
    static const char *const NAMES[] = {"tail", "tail2", "tail3"};
    for (int i = 0; i < SN_COUNT(NAMES) && bone_named(self, NAMES[i]) >= 0; i++) {
        const sn_axis axis = sn_body_axis(self->body, bone_named(self, NAMES[i]));
        const double length = sn_max(sn_axis_length(axis), 1e-6);
        add(self, bone_named(self, NAMES[i]), axis.to, 10 * length, length);
    }
}

void sn_body_bind_trunk(const sn_body *self, sn_section *section)
{
    const binder own = {self, section, sn_axis_length(sn_body_spine(self))};
    if (bone_named(&own, "chest") < 0 || own.spine == 0) {
        sn_section_add_bone(section, section->role == SN_ROLE_NECK ? bone_named(&own, "neck") : 0);
    } else if (section->role == SN_ROLE_SKIRT) {
        sn_section_add_bone(section, bone_named(&own, "hips"));
    } else if (section->role == SN_ROLE_BACKPACK) {
        sn_section_add_bone(section, bone_named(&own, "chest"));
    } else if (section->role == SN_ROLE_NECK && bone_named(&own, "head") >= 0) {
        add_neck(&own);
    } else if (section->role == SN_ROLE_TAIL && bone_named(&own, "tail") >= 0) {
        add_tail(&own);
    } else {
        add_spine(&own);
        add_shoulders(&own);
        if (section->role == SN_ROLE_COAT || section->role == SN_ROLE_COAT_BACK) {
            add_thighs(&own);
        }
    }
    if (section->bone_count == 0) {
        sn_section_add_bone(section, 0);
    }
}
