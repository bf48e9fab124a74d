/* Which limbs are drawn out of their usual order. Lengths are in legs. */
#include "animate/retarget/transfer.h"
#include "base/text.h"

/* A limb changes places only if it comes `inside` across the screen of what it passes, and `clear`
 * of it on the unusual side. The change is then made where they are still `apart`, so that it does
 * not show and cannot flicker. */
typedef struct crossing_rule {
    double inside, apart, clear;
} crossing_rule;

static const crossing_rule ARM_AND_BODY = {0.15, 0.3, 0.1};
static const crossing_rule LEG_AND_LEG = {0.12, 0.22, 0.06};

typedef struct crossing {
    double gap;
    double beyond; /* depth on the unusual side */
} crossing;

/* 1 for a limb that is usually drawn over the body or over its mate, and -1 for a far one. */
static int usual_side(const sn_transfer *self, const sn_physique_limb *limb)
{
    const bool is_near = (limb->side == SN_BODY_RIGHT) == (self->physique->facing > 0);
    return self->physique->view_angle == 0 || is_near ? 1 : -1;
}

static crossing crossing_at(const sn_transfer *self, const sn_physique_limb *limb, bool is_arm,
                            int frame)
{
    const sn_performance *take = self->take;
    const sn_vec3 *own = is_arm ? sn_performed_arm(take, frame, limb->side)
                                : sn_performed_leg(take, frame, limb->side);
    const sn_vec3 *mate = sn_performed_leg(take, frame, 1 - limb->side);
    const sn_vec3 collar = take->frames[frame].marks[SN_MARK_COLLAR];
    const sn_vec3 point = sn_lerp3(own[SN_LIMB_MIDDLE], own[SN_LIMB_END], is_arm ? 1 : 0.6);
    const double up_the_spine = sn_dot3(point, collar) / sn_max(sn_dot3(collar, collar), 1e-9);
    const sn_vec3 passed = is_arm ? sn_scale3(collar, sn_clamp(up_the_spine, 0, 1))
                                  : sn_lerp3(mate[SN_LIMB_MIDDLE], mate[SN_LIMB_END], 0.6);
    const sn_vec3 seen = sn_transfer_see(self, sn_sub3(point, passed));
    return (crossing){fabs(seen.x), -usual_side(self, limb) * seen.z};
}

static bool key_depth(sn_transfer *self, const sn_physique_limb *limb, bool is_arm)
{
    const crossing_rule rule = is_arm ? ARM_AND_BODY : LEG_AND_LEG;
    double *depths = sn_transfer_series(self);
    if (!depths) {
        return false;
    }
    int first = 0;
    bool crosses = false;
    for (int i = 0; i <= self->count; i++) {
        const crossing now = i < self->count ? crossing_at(self, limb, is_arm, i) : (crossing){0};
        if (now.gap < rule.apart && now.beyond > 0) {
            crosses = crosses || (now.gap < rule.inside && now.beyond > rule.clear);
            continue;
        }
        for (int k = first; crosses && k < i; k++) {
            depths[k] = -usual_side(self, limb);
        }
        first = i + 1;
        crosses = false;
    }
    const sn_phrase control = sn_phrase_of("%s%sDepth", limb->side_name, limb->kind);
    return sn_transfer_control(self, control.text, depths);
}

bool sn_transfer_depths(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    for (int i = 0; i < physique->arm_count; i++) {
        if (self->take->has_arm[physique->arms[i].side]) {
            key_depth(self, &physique->arms[i], true);
        }
    }
    /* A leg only ever goes behind: in front of everything, it would cover its own hips. */
    for (int i = 0; i < physique->leg_count && !physique->on_all_fours; i++) {
        if (usual_side(self, &physique->legs[i]) > 0) {
            key_depth(self, &physique->legs[i], false);
        }
    }
    return !sn_failed(self->cx);
}
