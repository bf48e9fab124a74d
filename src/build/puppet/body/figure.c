/* Takes apart art that has joints and no part names. */
#include "build/puppet/body/cut.h"
#include "build/puppet/body/regions.h"
#include "geometry/bezier.h"
#include "geometry/box.h"

enum {
    MOST_SHAPES = 2000, /* past it the figure is bound whole */
    MOST_CLUSTERED_OUTLINES = 32,
    SHAPE_SWATCH_SIDE = 128
};

typedef struct splitter {
    sn_body *body;
    const sn_section *figure;
    sn_regions bones;
    sn_sections *shapes;
    sn_sections uncut;
} splitter;

typedef SN_LIST(sn_node) node_list;

static sn_box bounds_of(const sn_node *shape, int index)
{
    const sn_outline *outline = &shape->outlines[index];
    return sn_outline_bounds(outline->vertices, outline->vertex_count, outline->closed);
}

/* Numbers each outline by the first of its cluster: those whose boxes touch. */
static void find_clusters(const sn_node *shape, int *clusters)
{
    for (int i = 0; i < shape->outline_count; i++) {
        clusters[i] = i;
        for (int k = 0; k < i; k++) {
            if (sn_box_is_empty(sn_box_intersection(bounds_of(shape, i), bounds_of(shape, k)))) {
                continue;
            }
            const int first = clusters[i] < clusters[k] ? clusters[i] : clusters[k];
            const int merged = clusters[i] + clusters[k] - first;
            for (int each = 0; each <= i; each++) {
                clusters[each] = clusters[each] == merged ? first : clusters[each];
            }
        }
    }
}

/* Outlines that lie apart, as two hands in one path do, may be on different limbs. */
static bool list_clusters(sn_context *cx, const sn_node *shape, node_list *shapes)
{
    int clusters[MOST_CLUSTERED_OUTLINES];
    if (shape->outline_count > MOST_CLUSTERED_OUTLINES) {
        return SN_PUSH(cx, shapes, *shape);
    }
    find_clusters(shape, clusters);
    for (int first = 0; first < shape->outline_count; first++) {
        sn_outline_list own = {0};
        for (int i = first; i < shape->outline_count; i++) {
            (void)(clusters[i] == first && SN_PUSH(cx, &own, shape->outlines[i]));
        }
        sn_node cluster = *shape;
        cluster.outlines = own.items;
        cluster.outline_count = own.count;
        (void)(own.count > 0 && SN_PUSH(cx, shapes, cluster));
    }
    return !sn_failed(cx);
}

/* Each shape comes wrapped in the clips and opacities of the groups that it was in. */
static bool list_shapes(sn_context *cx, const sn_node *node, node_list *shapes)
{
    if (node->outline_count > 0) {
        return list_clusters(cx, node, shapes);
    }
    const int first = shapes->count;
    for (int i = 0; i < node->child_count && shapes->count <= MOST_SHAPES; i++) {
        if (!list_shapes(cx, &node->children[i], shapes)) {
            return false;
        }
    }
    for (int i = first; (node->clip || node->look.opacity < 1) && i < shapes->count; i++) {
        sn_node wrapper = *node;
        wrapper.child_count = 1;
        wrapper.children = SN_COPY(cx, sn_node, &shapes->items[i], 1);
        shapes->items[i] = wrapper;
    }
    return !sn_failed(cx);
}

static bool make_shape(const splitter *self, const sn_node *node, sn_section *shape)
{
    sn_context *cx = self->body->scratch;
    const sn_rig *rig = self->body->assembly->rig;
    *shape = *self->figure;
    return sn_body_make_art(cx, rig, node, 1, &shape->art) &&
           sn_swatch_make(cx, rig, &shape->art, SHAPE_SWATCH_SIDE, &shape->swatch);
}

static bool add_cut(const splitter *self, const sn_node *node, unsigned regions, sn_seam seam)
{
    sn_section shape;
    if (!make_shape(self, node, &shape)) {
        return false;
    }
    shape.regions = regions;
    shape.seam = seam;
    if ((regions & (regions - 1)) == 0) {
        sn_section_put_on(&shape, __builtin_ctz(regions));
    }
    return SN_PUSH(self->body->scratch, self->shapes, shape);
}

/* A sleeve passes on the same side of the trunk as the arm in it. */
static bool stays_behind(const splitter *self, unsigned regions)
{
    const int region = __builtin_ctz(regions);
    const sn_puppet *puppet = self->body->assembly->puppet;
    const sn_side side = region == SN_REGION_LEFT_ARM ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
    if (region > SN_REGION_RIGHT_ARM) {
        return false;
    }
    const sn_art_piece *arm = sn_puppet_piece(puppet, SN_ROLE_ARM, side);
    arm = arm ? arm : sn_puppet_piece(puppet, SN_ROLE_UPPER_ARM, side);
    return arm ? arm < self->figure->stacking.piece : !sn_puppet_is_near(puppet, side);
}

/* A limb of its own can pass in front of the trunk, and pulls at nothing else. */
static bool add_in_pieces(splitter *self, const sn_node *node, const sn_section *shape)
{
    sn_context *cx = self->body->scratch;
    sn_limb_cut cuts[SN_MOST_CUTS];
    unsigned limbs[SN_MOST_CUTS];
    unsigned left = shape->regions;
    int count = 0;
    if (shape->role == SN_ROLE_ARM &&
        sn_reaches_past_shoulder(self->body, shape,
                                 self->bones.chains[__builtin_ctz(left)].bones[0])) {
        left |= 1U << SN_REGION_TRUNK;
    }
    for (int limb = 0; limb < SN_REGION_TRUNK && (left & 1U << SN_REGION_TRUNK); limb++) {
        if ((left & 1U << limb) &&
            sn_free_stations(&self->bones, &shape->swatch, limb, 0, &cuts[count].station) > 0) {
            cuts[count].bone = self->bones.chains[limb].axes[0];
            limbs[count++] = 1U << limb;
            left &= ~(1U << limb);
        }
    }
    sn_node trunk;
    if (count == 0 || !sn_cut_limbs(cx, node, cuts, count, &trunk)) {
        return !sn_failed(cx) && SN_PUSH(cx, self->shapes, *shape);
    }
    bool added = SN_PUSH(cx, &self->uncut, *shape);
    for (int i = 0; i < count && added; i++) {
        added =
            !stays_behind(self, limbs[i]) || add_cut(self, &cuts[i].limb, limbs[i], cuts[i].seam);
    }
    added = added && add_cut(self, &trunk, left, (sn_seam){0});
    for (int i = 0; i < count && added; i++) {
        added =
            stays_behind(self, limbs[i]) || add_cut(self, &cuts[i].limb, limbs[i], cuts[i].seam);
    }
    return added;
}

static bool add_shape(splitter *self, const sn_node *node)
{
    sn_section shape;
    if (!make_shape(self, node, &shape) || shape.swatch.area == 0) {
        return !sn_failed(self->body->scratch);
    }
    sn_section_place(&shape, &self->bones, self->shapes, &self->uncut);
    return add_in_pieces(self, node, &shape);
}

/* A near arm that was drawn clear of the body is to pass in front of it, so its shapes move up for
 * as long as that changes nothing in the drawing. */
static void raise_arms(const splitter *self, int first)
{
    sn_section *shapes = self->shapes->items;
    for (int i = self->shapes->count - 1; i >= first; i--) {
        const sn_section arm = shapes[i];
        if (arm.role != SN_ROLE_ARM || !sn_puppet_is_near(self->body->assembly->puppet, arm.side)) {
            continue;
        }
        int at = i;
        for (; at + 1 < self->shapes->count && shapes[at + 1].regions != arm.regions &&
               !sn_swatches_overlap(&arm.swatch, &shapes[at + 1].swatch);
             at++) {
            shapes[at] = shapes[at + 1];
        }
        shapes[at] = arm;
    }
}

bool sn_body_split_figure(sn_body *self, const sn_section *figure, sn_sections *shapes)
{
    splitter own = {
        .body = self, .figure = figure, .bones = sn_body_regions(self), .shapes = shapes};
    node_list nodes = {0};
    if (figure->art.drawing && !list_shapes(self->scratch, &figure->art.drawing->root, &nodes)) {
        return false;
    }
    if (nodes.count > MOST_SHAPES) {
        sn_assembly_note(self->assembly, "\"%s\" has over %d shapes, so it bends as one sheet",
                         figure->name, MOST_SHAPES);
    }
    if (!figure->art.drawing || nodes.count > MOST_SHAPES) {
        sn_section whole = *figure;
        sn_section_place(&whole, &own.bones, shapes, &own.uncut);
        return SN_PUSH(self->scratch, shapes, whole);
    }
    const int first = shapes->count;
    for (int i = 0; i < nodes.count; i++) {
        if (!add_shape(&own, &nodes.items[i])) {
            return false;
        }
    }
    raise_arms(&own, first);
    for (int i = first; i < shapes->count; i++) {
        shapes->items[i].stacking.nudge = SN_NUDGES_PER_SECTION * i;
    }
    return true;
}
