#include "build/puppet/body/covers_cap.h"

enum {
    RIM_POINTS = 48
};

/* A cap stays this share of its radius inside the art, clear of the soft edge. */
static const double INSET = 0.02;

static sn_vec2 rim_point(const sn_cap *shape, double radius, int index)
{
    const sn_vec2 way = sn_direction(360.0 * (index + 0.5) / RIM_POINTS);
    const bool is_forward = sn_dot(way, sn_sub(shape->middle.to, shape->middle.from)) > 0;
    return sn_add(is_forward ? shape->middle.to : shape->middle.from, sn_scale(way, radius));
}

/* What shows of a ray toward the rim is left off, with `inset` more. */
static sn_vec2 hidden_point(const sn_cap *shape, sn_vec2 rim, double inset)
{
    if (!shape->hiding) {
        return rim;
    }
    const sn_vec2 way = sn_normalize(sn_sub(rim, shape->anchor));
    const double most = sn_distance(rim, shape->anchor) + inset;
    const double reach = sn_pile_reach(shape->hiding, shape->anchor, way, most);
    return sn_add(shape->anchor, sn_scale(way, sn_max(reach - inset, 0)));
}

static sn_node make_polygon(sn_context *cx, const sn_vec2 *points, int count, sn_color color)
{
    sn_vertex *vertices = SN_NEW(cx, sn_vertex, count);
    for (int i = 0; vertices && i < count; i++) {
        vertices[i] = (sn_vertex){points[i], points[i], points[i]};
    }
    const sn_outline outline = {.closed = true, .vertex_count = count, .vertices = vertices};
    sn_node node = sn_node_defaults();
    node.outline_count = 1;
    node.outlines = SN_COPY(cx, sn_outline, &outline, 1);
    node.fill.kind = SN_PAINT_COLOR;
    node.look.fill = color;
    return node;
}

static sn_node make_disc(sn_context *cx, const sn_cap *shape, double radius, double inset,
                         sn_color color)
{
    sn_vec2 points[RIM_POINTS];
    for (int i = 0; i < RIM_POINTS; i++) {
        points[i] = hidden_point(shape, rim_point(shape, radius, i), inset);
    }
    return make_polygon(cx, points, RIM_POINTS, color);
}

sn_part *sn_body_add_cap(sn_body *self, const char *name, const sn_cap *shape, int bone,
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
    behind.nudge -= 2; /* a stub goes between */
    return sn_assembly_add_part(self->assembly, name, &art, behind, &bone, 1);
}

sn_part *sn_body_add_stub(sn_body *self, const char *name, const sn_section *limb,
                          const sn_cap *shape, sn_vec2 way, int bone)
{
    sn_context *cx = self->assembly->cx;
    const double lap = 0.3 * shape->girth.radius;
    const double far = sn_length(sn_box_size(limb->swatch.bounds));
    const sn_affine to_world =
        sn_affine_make(shape->middle.from, sn_angle_of(way), (sn_vec2){1, 1});
    sn_vec2 corners[] = {{lap, -far}, {lap, far}, {-far, far}, {-far, -far}};
    for (int i = 0; i < SN_COUNT(corners); i++) {
        corners[i] = sn_apply(to_world, corners[i]);
    }
    sn_node clip = make_polygon(cx, corners, SN_COUNT(corners), shape->girth.fill);
    sn_node clipped = sn_node_defaults();
    clipped.clip = &clip;
    clipped.child_count = 1;
    clipped.children = &limb->art.drawing->root;
    sn_part art;
    if (sn_failed(cx) || !sn_body_make_art(cx, self->assembly->rig, &clipped, 1, &art)) {
        return NULL;
    }
    const sn_stacking behind = {limb->stacking.piece, limb->stacking.nudge - 1};
    return sn_assembly_add_part(self->assembly, name, &art, behind, &bone, 1);
}
