/* Caps for joints that are cut flat, and the seat behind a pair of thighs.
 *
 * A cap is a disc as wide as the limb, less whatever the art does not hide as drawn. It stays with
 * the bone above the joint and lies behind the limb, so it shows only in the wedge that the limb
 * leaves as it turns, whether a control or IK turns it. */
#include "base/text.h"
#include "build/puppet/covers_paint.h"
#include "build/puppet/order.h"

enum {
    RIM_POINTS = 48,
    STATIONS = 24
};

/* An end is round if it holds a disc of this share of the limb's width. */
static const double ROUND_ENOUGH = 0.8;

/* A cap stays this share of its radius inside the art, clear of the soft edge. */
static const double INSET = 0.02;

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

/* A disc, or two with the band between them. */
typedef struct cap {
    sn_axis middle;
    sn_vec2 anchor; /* a painted place inside it */
    sn_girth girth;
    const sn_pile *hiding; /* or NULL for a cap that may show as drawn */
} cap;

static sn_vec2 rim_point(const cap *shape, double radius, int index)
{
    const sn_vec2 way = sn_direction(360.0 * (index + 0.5) / RIM_POINTS);
    const bool is_forward = sn_dot(way, sn_sub(shape->middle.to, shape->middle.from)) > 0;
    return sn_add(is_forward ? shape->middle.to : shape->middle.from, sn_scale(way, radius));
}

/* What shows of a ray toward the rim is left off, with `inset` more. */
static sn_vec2 hidden_point(const cap *shape, sn_vec2 rim, double inset)
{
    if (!shape->hiding) {
        return rim;
    }
    const sn_vec2 way = sn_normalize(sn_sub(rim, shape->anchor));
    const double most = sn_distance(rim, shape->anchor) + inset;
    const double reach = sn_pile_reach(shape->hiding, shape->anchor, way, most);
    return sn_add(shape->anchor, sn_scale(way, sn_max(reach - inset, 0)));
}

static sn_node make_disc(sn_context *cx, const cap *shape, double radius, double inset,
                         sn_color color)
{
    sn_vertex vertices[RIM_POINTS];
    for (int i = 0; i < RIM_POINTS; i++) {
        const sn_vec2 point = hidden_point(shape, rim_point(shape, radius, i), inset);
        vertices[i] = (sn_vertex){point, point, point};
    }
    const sn_outline outline = {.closed = true,
                                .vertex_count = RIM_POINTS,
                                .vertices = SN_COPY(cx, sn_vertex, vertices, RIM_POINTS)};
    sn_node node = sn_node_defaults();
    node.outline_count = 1;
    node.outlines = SN_COPY(cx, sn_outline, &outline, 1);
    node.fill.kind = SN_PAINT_COLOR;
    node.look.fill = color;
    return node;
}

static sn_part *add_cap(sn_body *self, const char *name, const cap *shape, int bone,
                        sn_stacking behind)
{
    sn_context *cx = self->assembly->cx;
    const sn_girth *girth = &shape->girth;
    const double inset = INSET * girth->radius;
    sn_node discs[2];
    int count = 0;
    if (girth->ink_width > 0) {
        discs[count++] = make_disc(cx, shape, girth->radius, 2 * inset, girth->ink);
    }
    discs[count++] = make_disc(cx, shape, girth->radius - girth->ink_width, inset, girth->fill);
    sn_part art;
    if (sn_failed(cx) || !sn_body_make_art(cx, self->assembly->rig, discs, count, &art)) {
        return NULL;
    }
    behind.nudge--;
    return sn_assembly_add_part(self->assembly, name, &art, behind, &bone, 1);
}

/* The limb's girth a little way from a joint, clear of a slanted or inked cut. */
static sn_girth girth_near(const sn_pile *pile, sn_axis axis)
{
    const sn_vec2 way = sn_axis_way(axis);
    sn_girth girth = {0};
    for (int i = 1; i <= STATIONS / 2; i++) {
        const double distance = sn_axis_length(axis) * i / STATIONS;
        const sn_girth here = sn_pile_girth(pile, sn_add(axis.from, sn_scale(way, distance)), way);
        girth = here.radius > 0 ? here : girth;
        if (here.radius > 0 && distance >= 0.6 * here.radius) {
            break;
        }
    }
    return girth;
}

static bool holds_disc(const sn_pile *pile, sn_vec2 centre, double radius)
{
    for (int i = 0; i < RIM_POINTS; i++) {
        const sn_vec2 way = sn_direction(360.0 * i / RIM_POINTS);
        if (!sn_pile_has(pile, sn_add(centre, sn_scale(way, ROUND_ENOUGH * radius)))) {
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

/* A shoulder's cap lies on the body, and any other behind both sides. Returns where. */
static sn_stacking stack_cap(sn_body *self, joint *own)
{
    const sn_puppet *puppet = self->assembly->puppet;
    const sn_section *rear = rearmost(puppet, &own->turning, NULL);
    rear = own->kind == ROOT ? rear : rearmost(puppet, &own->staying, rear);
    const sn_pile *const piles[] = {&own->turning, &own->staying};
    for (int k = 0; k < SN_COUNT(piles); k++) {
        for (int i = 0; i < piles[k]->sections.count; i++) {
            const sn_section *section = piles[k]->sections.items[i];
            if (!sn_stacking_is_behind(puppet, section->stacking, rear->stacking)) {
                (void)SN_PUSH(self->scratch, &own->hiding.sections, section);
            }
        }
    }
    return rear->stacking;
}

/* The cap takes after the narrower side, as a neck does inside a collar. */
static bool shape_cap(const joint *own, cap *shape)
{
    const sn_girth onward = girth_near(&own->turning, own->onward);
    const sn_girth back = own->kind == ROOT ? onward : girth_near(&own->staying, own->back);
    const bool takes_back =
        back.radius > 0 && (onward.radius == 0 || back.radius < 1.1 * onward.radius);
    const sn_girth girth = takes_back ? back : onward;
    const sn_vec2 way = sn_axis_way(takes_back && own->kind != ROOT ? own->back : own->onward);
    const sn_vec2 centre =
        sn_sub(girth.centre, sn_scale(way, sn_dot(sn_sub(girth.centre, own->onward.from), way)));
    const sn_vec2 inside = sn_add(centre, sn_scale(sn_axis_way(own->onward), girth.radius / 2));
    *shape = (cap){.middle = {centre, centre}, .anchor = inside, .girth = girth};
    return girth.radius > 0 && !holds_disc(&own->turning, centre, girth.radius) &&
           (own->kind == ROOT || !holds_disc(&own->staying, centre, girth.radius));
}

static bool cover(sn_body *self, joint own)
{
    cap shape;
    if (!sort_sections(self, &own) || !shape_cap(&own, &shape)) {
        return !sn_failed(self->scratch);
    }
    const sn_stacking stacking = stack_cap(self, &own);
    shape.hiding = &own.hiding;
    if (!sn_pile_has(&own.hiding, shape.anchor)) {
        shape.anchor = shape.girth.centre;
    }
    sn_assembly *assembly = self->assembly;
    const char *name = sn_sided_name(assembly->cx, own.name, own.side);
    sn_part *part = name ? add_cap(self, name, &shape, own.carrier, stacking) : NULL;
    if (part) {
        sn_order_by_depth(assembly, part, own.role, own.side);
        sn_assembly_note(assembly, "added \"%s\" behind a joint that is cut flat", name);
    }
    return !sn_failed(assembly->cx);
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
    cap shape = {.middle = {sn_body_axis(self, left[0]).from, sn_body_axis(self, right[0]).from},
                 .girth = girth_near(&near_thigh, thigh)};
    if (shape.girth.radius == 0) {
        return true;
    }
    shape.girth.radius *= 0.9;
    sn_assembly_note(self->assembly, "added \"seat\" behind the thighs");
    return add_cap(self, "seat", &shape, self->assembly->rig->bones[left[0]].parent,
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
