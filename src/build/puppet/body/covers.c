/* Caps for joints that are cut flat, and the seat behind a pair of thighs.
 *
 * A cap is a disc as wide as the limb, less whatever the art does not hide as drawn. It stays with
 * the bone above the joint and lies behind the limb, so it shows only in the wedge that the limb
 * leaves as it turns, whether a control or IK turns it. */
#include "base/text.h"
#include "build/puppet/body/covers_cap.h"
#include "build/puppet/body/covers_round.h"
#include "build/puppet/order.h"

enum {
    RIM_POINTS = 24,
    STATIONS = 24
};

/* An end is round if it holds a disc of this share of the limb's width. Wrists and ankles turn
 * less, and need less. */
static const double ROUND_ENOUGH = 0.8;
static const double ROUND_ENOUGH_AT_END = 0.6;

typedef enum joint_kind {
    ROOT,   /* a shoulder or a hip: the limb lies on something much wider */
    MIDDLE, /* an elbow or a knee */
    END     /* a wrist, an ankle or the neck: what follows may widen at once */
} joint_kind;

typedef struct joint {
    const char *name;
    joint_kind kind;
    sn_role role;
    sn_side side;
    int bone;        /* that turns there */
    int carrier;     /* the bone that the cap stays with */
    sn_axis onward;  /* from the joint into the art that turns */
    sn_axis back;    /* and into the art that stays */
    sn_pile turning; /* sections on either side */
    sn_pile staying;
    sn_pile hiding; /* those that are drawn over the cap */
} joint;

/* The limb's girth at a joint, or as near to it as is clear of a slanted or inked cut. */
static sn_girth girth_near(const sn_pile *pile, sn_axis axis)
{
    const sn_vec2 way = sn_axis_way(axis);
    sn_girth girth = {0};
    for (int i = 0; i <= STATIONS / 2; i++) {
        const sn_vec2 station = sn_lerp(axis.from, axis.to, (double)i / STATIONS);
        const sn_girth here = sn_pile_girth(pile, station, way);
        const double clearance = sn_pile_reach(pile, station, sn_scale(way, -1), here.radius);
        girth = here.radius > 0 ? here : girth;
        if (here.radius > 0 && clearance >= 0.6 * here.radius) {
            break;
        }
    }
    return girth;
}

static bool holds_disc(const sn_pile *pile, sn_vec2 centre, double radius)
{
    for (int i = 0; i < RIM_POINTS; i++) {
        const sn_vec2 way = sn_direction(360.0 * i / RIM_POINTS);
        if (!sn_pile_has(pile, sn_add(centre, sn_scale(way, radius)))) {
            return false;
        }
    }
    return true;
}

static bool is_trunk(const sn_section *section)
{
    const sn_role role = section->role;
    return role == SN_ROLE_HIPS || role == SN_ROLE_TORSO || role == SN_ROLE_NECK ||
           role == SN_ROLE_FIGURE || role == SN_ROLE_COAT || role == SN_ROLE_SKIRT;
}

/* False if some section bends across the joint, which then cannot open. */
static bool sort_sections(sn_body *self, joint *own)
{
    const sn_rig *rig = self->assembly->rig;
    const bool is_on_trunk = own->kind == ROOT || own->role == SN_ROLE_HEAD;
    for (int i = 0; i < self->sections.count; i++) {
        const sn_section *section = &self->sections.items[i];
        const bool turns = sn_section_has_bone(section, own->bone);
        const bool stays = sn_section_has_bone(section, rig->bones[own->bone].parent) ||
                           (is_on_trunk && is_trunk(section));
        if (turns && stays && section->role != SN_ROLE_COAT && section->role != SN_ROLE_COAT_BACK &&
            sn_swatch_has(&section->swatch, own->onward.from)) {
            return false;
        }
        if (turns != stays && section->role <= SN_ROLE_HEAD) {
            (void)SN_PUSH(self->scratch, turns ? &own->turning.sections : &own->staying.sections,
                          section);
        }
    }
    return own->turning.sections.count > 0 && own->staying.sections.count > 0;
}

static const sn_section *rearmost(const sn_puppet *puppet, const sn_pile *pile,
                                  const sn_section *rear)
{
    for (int i = 0; i < pile->sections.count; i++) {
        const sn_section *section = pile->sections.items[i];
        if (!rear || sn_stacking_is_behind(puppet, section->stacking, rear->stacking)) {
            rear = section;
        }
    }
    return rear;
}

/* The art at a shoulder or a hip that was cut from the trunk's shape, or NULL. */
static const sn_section *cut_limb(const joint *own)
{
    for (int i = 0; own->kind == ROOT && i < own->turning.sections.count; i++) {
        if (own->turning.sections.items[i]->seam.radius > 0) {
            return own->turning.sections.items[i];
        }
    }
    return NULL;
}

/* The cap of a limb that was drawn on the body lies on it too, and any other behind both sides.
 * Returns where. */
static sn_stacking stack_cap(sn_body *self, joint *own)
{
    const sn_puppet *puppet = self->assembly->puppet;
    const sn_section *rear = rearmost(puppet, &own->turning, NULL);
    rear = own->kind == ROOT && !cut_limb(own) ? rear : rearmost(puppet, &own->staying, rear);
    const sn_pile *const piles[] = {&own->turning, &own->staying};
    for (int k = 0; k < SN_COUNT(piles); k++) {
        for (int i = 0; i < piles[k]->sections.count; i++) {
            const sn_section *section = piles[k]->sections.items[i];
            if (section->swatch.is_opaque &&
                !sn_stacking_is_behind(puppet, section->stacking, rear->stacking)) {
                (void)SN_PUSH(self->scratch, &own->hiding.sections, section);
            }
        }
    }
    return rear->stacking;
}

/* A limb that was cut off tapers into the trunk, and has its own width and ink past the cut. */
static sn_cap shape_seam_cap(const joint *own, sn_seam seam)
{
    const sn_vec2 centre = own->onward.from;
    const sn_vec2 way = sn_axis_way(own->onward);
    const double past = seam.depth + sn_axis_length(own->onward) / STATIONS;
    sn_girth girth = sn_pile_girth(&own->turning, sn_add(centre, sn_scale(way, past)), way);
    girth.radius = girth.radius > 0 ? seam.radius + girth.ink_width / 2 : 0;
    return (sn_cap){.middle = {centre, centre}, .anchor = centre, .girth = girth};
}

/* The cap takes after the narrower side, as a neck does inside a collar. */
static sn_cap shape_cap(const joint *own)
{
    const sn_section *cut = cut_limb(own);
    if (cut) {
        return shape_seam_cap(own, cut->seam);
    }
    const sn_girth onward = girth_near(&own->turning, own->onward);
    const sn_girth back = own->kind == ROOT ? (sn_girth){0} : girth_near(&own->staying, own->back);
    const bool takes_back =
        back.radius > 0 && (onward.radius == 0 || back.radius < 1.1 * onward.radius);
    const sn_girth girth = takes_back ? back : onward;
    const sn_vec2 way = sn_axis_way(takes_back ? own->back : own->onward);
    const sn_vec2 centre =
        sn_sub(girth.centre, sn_scale(way, sn_dot(sn_sub(girth.centre, own->onward.from), way)));
    const sn_vec2 inside = sn_add(centre, sn_scale(sn_axis_way(own->onward), girth.radius / 2));
    return (sn_cap){.middle = {centre, centre}, .anchor = inside, .girth = girth};
}

static bool is_cut_flat(const joint *own, const sn_cap *shape)
{
    const double least =
        shape->girth.radius * (own->kind == END ? ROUND_ENOUGH_AT_END : ROUND_ENOUGH);
    return !holds_disc(&own->turning, shape->middle.from, least) &&
           (own->kind == ROOT || !holds_disc(&own->staying, shape->middle.from, least));
}

static bool round_hidden_corners(sn_body *self, const joint *own, const sn_cap *shape)
{
    for (int i = 0; i < own->turning.sections.count; i++) {
        const sn_section *limb = own->turning.sections.items[i];
        sn_pile over = {0};
        for (int k = 0; k < own->staying.sections.count; k++) {
            const sn_section *trunk = own->staying.sections.items[k];
            if (trunk->swatch.is_opaque &&
                sn_stacking_is_behind(self->assembly->puppet, limb->stacking, trunk->stacking) &&
                !SN_PUSH(self->scratch, &over.sections, trunk)) {
                return false;
            }
        }
        const sn_rounding rounding = {shape->middle.from,
                                      shape->girth.radius - shape->girth.ink_width / 2,
                                      sn_axis_way(own->onward), &over};
        if (limb->art.drawing && sn_sticks_out(&limb->art.drawing->root, &rounding) &&
            !sn_round_off(self->assembly->cx, &limb->art.drawing->root, &rounding)) {
            return false;
        }
    }
    return true;
}

/* Whether a limb is still at its full width well past its joint. */
static bool ends_square(const sn_section *limb, const sn_cap *shape, sn_vec2 way)
{
    const sn_vec2 past = sn_sub(shape->middle.from, sn_scale(way, 0.6 * shape->girth.radius));
    const sn_vec2 aside = sn_scale(sn_perpendicular(way), 0.75 * shape->girth.radius);
    return sn_swatch_has(&limb->swatch, sn_add(past, aside)) &&
           sn_swatch_has(&limb->swatch, sn_sub(past, aside));
}

/* A corner that shows as drawn is cut off the limb and left on the body. True if any was. */
static bool leave_corners(sn_body *self, const joint *own, const sn_cap *shape)
{
    sn_assembly *assembly = self->assembly;
    const sn_vec2 way = sn_axis_way(own->onward);
    const sn_rounding whole = {shape->middle.from, shape->girth.radius, way, NULL};
    const sn_rounding inner = {whole.centre, whole.radius - shape->girth.ink_width, way, NULL};
    bool has_left = false;
    for (int i = 0; i < own->turning.sections.count; i++) {
        const sn_section *limb = own->turning.sections.items[i];
        if (!limb->art.drawing || !limb->swatch.is_opaque || !ends_square(limb, shape, way) ||
            !sn_sticks_out(&limb->art.drawing->root, &whole)) {
            continue;
        }
        const char *name = sn_format(assembly->cx, "%sStub", limb->name);
        sn_part *part = name ? sn_body_add_stub(self, name, limb, shape, way, own->carrier) : NULL;
        if (part) {
            sn_order_by_depth(assembly, part, own->role, own->side);
            has_left = sn_round_off(assembly->cx, &limb->art.drawing->root, &inner);
        }
    }
    return has_left;
}

static bool add_cover(sn_body *self, joint *own, sn_cap shape)
{
    const sn_stacking stacking = stack_cap(self, own);
    shape.hiding = &own->hiding;
    if (!sn_pile_has(&own->hiding, shape.anchor)) {
        shape.anchor = shape.girth.centre;
    }
    sn_assembly *assembly = self->assembly;
    const char *name = sn_sided_name(assembly->cx, own->name, own->side);
    if (!sn_pile_has(&own->hiding, shape.anchor)) {
        sn_assembly_note(assembly,
                         "left out \"%s\", which would show in the drawing; give that "
                         "joint a round end",
                         name);
        return !sn_failed(assembly->cx);
    }
    sn_part *part = sn_body_add_cap(self, name, &shape, own->carrier, stacking);
    if (part) {
        sn_order_by_depth(assembly, part, own->role, own->side);
        sn_assembly_note(assembly, "added \"%s\" behind a joint that is cut flat", name);
    }
    return !sn_failed(assembly->cx);
}

/* A round head with no neck rolls on the body, and would uncover a cap that is wider than its chin.
 */
static bool rolls(const joint *own, const sn_cap *shape)
{
    const sn_vec2 way = sn_axis_way(own->onward);
    const sn_vec2 station = sn_add(own->onward.from, sn_scale(way, 0.15 * shape->girth.radius));
    const double chin = sn_pile_girth(&own->turning, station, way).radius;
    return own->role == SN_ROLE_HEAD && chin > 0 && chin < 0.8 * shape->girth.radius;
}

/* A head that is drawn afloat over its body has no join to keep closed. */
static bool floats(const joint *own, const sn_cap *shape)
{
    const sn_vec2 step = sn_scale(sn_axis_way(own->onward), 0.05 * shape->girth.radius);
    bool is_afloat = own->role == SN_ROLE_HEAD;
    for (int i = -1; i <= 1 && is_afloat; i++) {
        const sn_vec2 place = sn_add(own->onward.from, sn_scale(step, i));
        is_afloat = !sn_pile_has(&own->turning, place) && !sn_pile_has(&own->staying, place);
    }
    return is_afloat;
}

static bool cover(sn_body *self, joint own)
{
    const sn_cap shape = sort_sections(self, &own) ? shape_cap(&own) : (sn_cap){0};
    if (shape.girth.radius == 0 || rolls(&own, &shape) || floats(&own, &shape)) {
        return !sn_failed(self->scratch);
    }
    const bool has_stub = own.kind == ROOT && round_hidden_corners(self, &own, &shape) &&
                          self->assembly->puppet->keeps_paint_order &&
                          leave_corners(self, &own, &shape);
    return has_stub || is_cut_flat(&own, &shape) ? add_cover(self, &own, shape)
                                                 : !sn_failed(self->scratch);
}

static sn_axis reversed(sn_axis axis)
{
    return (sn_axis){axis.to, axis.from};
}

/* The line that goes on from the end of `axis`, as far again. */
static sn_axis continued(sn_axis axis)
{
    return (sn_axis){axis.to, sn_lerp(axis.from, axis.to, 2)};
}

static bool cover_limb(sn_body *self, bool is_arm, sn_side side)
{
    static const char *const NAMES[2][SN_LIMB_BONES] = {
        {"*HipCover", "*KneeCover", "*AnkleCover"},
        {"*ShoulderCover", "*ElbowCover", "*WristCover"}};
    int bones[SN_LIMB_BONES];
    bool covered = true;
    if (!sn_body_limb(self, is_arm, side, bones)) {
        return true;
    }
    for (int i = 0; i < SN_LIMB_BONES && covered; i++) {
        const int parent = self->assembly->rig->bones[bones[i]].parent;
        const sn_axis above = sn_body_axis(self, parent);
        covered = cover(
            self, (joint){.name = NAMES[is_arm][i],
                          .kind = (joint_kind)i,
                          .role = is_arm ? SN_ROLE_ARM : SN_ROLE_LEG,
                          .side = side,
                          .bone = bones[i],
                          .carrier = parent,
                          .onward = i == END ? continued(above) : sn_body_axis(self, bones[i]),
                          .back = reversed(above)});
    }
    return covered;
}

static bool cover_neck(sn_body *self)
{
    const int head = sn_assembly_bone(self->assembly, "head", SN_SIDE_NONE);
    const int chest = sn_assembly_bone(self->assembly, "chest", SN_SIDE_NONE);
    if (head < 0 || chest < 0) {
        return true;
    }
    const sn_axis axis = sn_body_axis(self, head);
    return cover(self, (joint){.name = "neckCover",
                               .kind = END,
                               .role = SN_ROLE_HEAD,
                               .bone = head,
                               .carrier = chest,
                               .onward = axis,
                               .back = {axis.from, sn_body_spine(self).from}});
}

/* A sheet draws each leg of a pair of shorts in its thigh, and nothing between them. */
static bool add_seat(sn_body *self)
{
    const sn_puppet *puppet = self->assembly->puppet;
    int left[SN_LIMB_BONES];
    int right[SN_LIMB_BONES];
    if (puppet->keeps_paint_order || puppet->plan != SN_PLAN_BIPED ||
        !sn_body_limb(self, false, SN_SIDE_LEFT, left) ||
        !sn_body_limb(self, false, SN_SIDE_RIGHT, right)) {
        return true;
    }
    const sn_side near = sn_puppet_is_near(puppet, SN_SIDE_RIGHT) ? SN_SIDE_RIGHT : SN_SIDE_LEFT;
    sn_pile thighs = {0};
    sn_pile near_thigh = {0};
    for (int i = 0; i < self->sections.count; i++) {
        const sn_section *section = &self->sections.items[i];
        if (section->role == SN_ROLE_HIPS || section->role == SN_ROLE_SKIRT) {
            return true;
        }
        const bool is_thigh = section->role == SN_ROLE_UPPER_LEG || section->role == SN_ROLE_LEG;
        if ((is_thigh && !SN_PUSH(self->scratch, &thighs.sections, section)) ||
            (is_thigh && section->side == near &&
             !SN_PUSH(self->scratch, &near_thigh.sections, section))) {
            return false;
        }
    }
    const sn_axis thigh = sn_body_axis(self, near == SN_SIDE_RIGHT ? right[0] : left[0]);
    sn_cap shape = {.middle = {sn_body_axis(self, left[0]).from, sn_body_axis(self, right[0]).from},
                    .girth = girth_near(&near_thigh, thigh)};
    if (shape.girth.radius == 0) {
        return true;
    }
    shape.girth.radius *= 0.9;
    sn_assembly_note(self->assembly, "added \"seat\" behind the thighs");
    return sn_body_add_cap(self, "seat", &shape, self->assembly->rig->bones[left[0]].parent,
                           rearmost(puppet, &thighs, NULL)->stacking) != NULL;
}

bool sn_body_cover_joints(sn_body *self)
{
    bool covered = cover_neck(self) && add_seat(self);
    for (sn_side side = SN_SIDE_LEFT; side <= SN_SIDE_RIGHT && covered; side++) {
        covered = cover_limb(self, true, side) && cover_limb(self, false, side);
    }
    return covered;
}
