/* Two lists of pieces merged into one list of nodes, which paints the first at progress 0 and the
 * second at 1. Twins that cannot share a node have one each, moving together. */
#include "build/morph/leg.h"

#include "base/error.h"

enum {
    LEAVING,
    ARRIVING
};

/* How much of the way a dissolving node takes. The two overlap, so little shows through. */
static const double FADE = 0.6;

typedef SN_LIST(sn_node) node_list;

typedef struct merger {
    sn_leg *leg;
    sn_pieces lists[2];
    int *twins[2];
    sn_twin_nodes *pairs; /* by piece of the first list */
    bool *in_order;       /* likewise: whether it keeps its place in the paint order */
    node_list nodes;
} merger;

static bool still_nodes(sn_context *cx, sn_pieces pieces, sn_node *group);

static sn_node *new_group(sn_context *cx)
{
    const sn_node group = sn_node_defaults();
    return SN_COPY(cx, sn_node, &group, 1);
}

static bool add_still_clip(sn_context *cx, const sn_piece *piece, sn_node *node)
{
    node->clip = piece->clip ? new_group(cx) : NULL;
    return !piece->clip || (node->clip && still_nodes(cx, *piece->clip, node->clip));
}

static bool still_node(sn_context *cx, const sn_piece *piece, sn_node *node)
{
    *node = piece->style;
    node->outline_count = piece->contour_count;
    node->outlines = SN_NEW(cx, sn_outline, piece->contour_count);
    for (int i = 0; node->outlines && i < piece->contour_count; i++) {
        const sn_contour contour = piece->contours[i];
        node->outlines[i] =
            (sn_outline){.closed = contour.closed,
                         .vertex_count = contour.count,
                         .vertices = SN_COPY(cx, sn_vertex, contour.vertices, contour.count)};
    }
    for (int i = 0; !sn_failed(cx) && i < piece->contour_count; i++) {
        (void)sn_restore_dash_start(cx, piece, 0, &node->outlines[i]);
    }
    return !sn_failed(cx) && add_still_clip(cx, piece, node) &&
           still_nodes(cx, piece->children, node);
}

static bool still_nodes(sn_context *cx, sn_pieces pieces, sn_node *group)
{
    group->child_count = pieces.count;
    group->children = SN_NEW(cx, sn_node, pieces.count);
    bool made = group->children != NULL;
    for (int i = 0; made && i < pieces.count; i++) {
        made = still_node(cx, &pieces.items[i], &group->children[i]);
    }
    return made;
}

/* Gives a copy of a node outlines, children and a clip of its own. Keys stay shared. */
static bool unshare(sn_leg *leg, sn_node *node)
{
    if (++leg->copied_nodes > SN_MAX_NODES) {
        return sn_fail(leg->cx, leg->drawings[0]->file, NULL,
                       "too many nested clips differ between the drawings; ungroup them");
    }
    if (node->outline_count > 0) {
        node->outlines = SN_COPY(leg->cx, sn_outline, node->outlines, node->outline_count);
    }
    if (node->child_count > 0) {
        node->children = SN_COPY(leg->cx, sn_node, node->children, node->child_count);
    }
    node->clip = node->clip ? SN_COPY(leg->cx, sn_node, node->clip, 1) : NULL;
    bool copied = !sn_failed(leg->cx) && (!node->clip || unshare(leg, node->clip));
    for (int i = 0; copied && i < node->child_count; i++) {
        copied = unshare(leg, &node->children[i]);
    }
    return copied;
}

/* A shape or a list as a plain group, to be the twin of a group. */
static sn_piece group_of(sn_pieces pieces)
{
    return (sn_piece){
        .style = sn_node_defaults(), .box = sn_pieces_box(pieces), .children = pieces};
}

static bool is_group(const sn_piece *piece)
{
    return piece->contour_count == 0;
}

/* A clip cannot fade, so it morphs only if it is one shape with a twin for every outline. */
static bool clips_can_morph(const sn_pieces *from, const sn_pieces *to)
{
    return from && to && from->count == 1 && to->count == 1 && from->items->solid &&
           to->items->solid && from->items->contour_count == to->items->contour_count;
}

static bool morph_groups(sn_leg *leg, const sn_piece *from, const sn_piece *to,
                         sn_twin_nodes *twins)
{
    sn_node *nodes = twins->nodes;
    nodes[0] = from->style;
    if (!sn_leg_key_look(leg, from->style.look, to->style.look, &nodes[0]) ||
        !sn_leg_build(leg, from->children, to->children, &nodes[0])) {
        return false;
    }
    if (clips_can_morph(from->clip, to->clip)) {
        sn_twin_nodes clips;
        if (!sn_morph_shapes(leg, from->clip->items, to->clip->items, &clips)) {
            return false;
        }
        nodes[0].clip = SN_COPY(leg->cx, sn_node, clips.nodes, 1);
    } else if (from->clip || to->clip) {
        twins->difference = "its clip changes";
    }
    nodes[1] = nodes[0];
    return !twins->difference ||
           (add_still_clip(leg->cx, from, &nodes[0]) && add_still_clip(leg->cx, to, &nodes[1]));
}

static bool morph_twins(sn_leg *leg, sn_piece *from, sn_piece *to, sn_twin_nodes *twins)
{
    if (is_group(from) || is_group(to)) {
        const sn_piece first = is_group(from) ? *from : group_of((sn_pieces){from, 1, 1});
        const sn_piece last = is_group(to) ? *to : group_of((sn_pieces){to, 1, 1});
        return morph_groups(leg, &first, &last, twins);
    }
    if (sn_shapes_can_morph(from, to)) {
        return sn_morph_shapes(leg, from, to, twins);
    }
    twins->difference = from->contours[0].closed != to->contours[0].closed
                            ? "an outline opens or closes"
                            : "its outlines cannot be paired";
    return still_node(leg->cx, from, &twins->nodes[0]) && still_node(leg->cx, to, &twins->nodes[1]);
}

static bool note_change(sn_leg *leg, const sn_piece *piece, const char *reason)
{
    return SN_PUSH(leg->cx, &leg->changes, (sn_morph_change){sn_piece_name(leg, piece), reason});
}

static bool add_fading(merger *self, sn_node node, const sn_piece *piece, int side)
{
    sn_leg *leg = self->leg;
    const bool swaps = leg->options->topology == SN_TOPOLOGY_SWAP;
    const double start = side == ARRIVING ? 0 : 1 - FADE;
    const double progress[] = {swaps ? 0 : start, swaps ? 0.5 : start + FADE};
    double opacities[] = {0, 0};
    opacities[side] = piece->style.look.opacity;
    sn_channel *fade = sn_leg_channel(leg, 1, 2, progress, opacities);
    if (!fade) {
        return false;
    }
    fade->curve.easings[0].shape = swaps ? SN_EASE_STEPPED : SN_EASE_SMOOTH;
    node.look.opacity = opacities[0];
    node.look_tracks[SN_LOOK_OPACITY] = fade;
    return (side == LEAVING || unshare(leg, &node)) && SN_PUSH(leg->cx, &self->nodes, node);
}

/* Adds a piece that has a node of its own. */
static bool add_alone(merger *self, int side, int index)
{
    const sn_piece *piece = &self->lists[side].items[index];
    const int twin = self->twins[side][index];
    if (twin < 0) {
        sn_node node;
        return note_change(self->leg, piece,
                           side == LEAVING ? "a shape disappears" : "a shape appears") &&
               still_node(self->leg->cx, piece, &node) && add_fading(self, node, piece, side);
    }
    const sn_twin_nodes *pair = &self->pairs[side == LEAVING ? index : twin];
    const char *reason = pair->difference ? pair->difference : "its paint order changes";
    return (side == ARRIVING || note_change(self->leg, piece, reason)) &&
           add_fading(self, pair->nodes[side], piece, side);
}

/* Marks the longest run of twins that are in the same order in both lists. */
static bool find_order(sn_context *cx, merger *self)
{
    const int count = self->lists[0].count;
    const int *twins = self->twins[0];
    int *lengths = SN_NEW(cx, int, count);
    int longest = 0;
    for (int i = 0; lengths && i < count; i++) {
        for (int j = 0; j < i; j++) {
            lengths[i] = twins[j] < twins[i] && lengths[j] > lengths[i] ? lengths[j] : lengths[i];
        }
        lengths[i] += twins[i] >= 0;
        longest = lengths[i] > longest ? lengths[i] : longest;
    }
    int above = self->lists[1].count;
    for (int i = count - 1; longest > 0 && i >= 0; i--) {
        self->in_order[i] = lengths[i] == longest && twins[i] < above;
        above = self->in_order[i] ? twins[i] : above;
        longest -= self->in_order[i];
    }
    return lengths != NULL;
}

static bool merge(merger *self)
{
    int next = 0; /* of the second list */
    bool added = true;
    for (int i = 0; added && i < self->lists[0].count; i++) {
        const int twin = self->twins[0][i];
        while (added && self->in_order[i] && next < twin) {
            added = add_alone(self, ARRIVING, next++);
        }
        if (self->in_order[i] && !self->pairs[i].difference) {
            added = added && SN_PUSH(self->leg->cx, &self->nodes, self->pairs[i].nodes[0]);
            next++;
        } else {
            added = added && add_alone(self, LEAVING, i);
        }
    }
    while (added && next < self->lists[1].count) {
        added = add_alone(self, ARRIVING, next++);
    }
    return added;
}

bool sn_leg_build(sn_leg *leg, sn_pieces from, sn_pieces to, sn_node *group)
{
    SN_SCRATCH(scratch, leg->cx);
    merger self = {.leg = leg, .lists = {from, to}};
    /* A lone group is the twin of the whole of the other list. */
    sn_piece whole;
    for (int side = 0; side < 2; side++) {
        const sn_pieces other = self.lists[!side];
        if (other.count == 1 && is_group(other.items) && self.lists[side].count > 1) {
            whole = group_of(self.lists[side]);
            self.lists[side] = (sn_pieces){&whole, 1, 1};
        }
    }
    const int count = self.lists[0].count;
    self.twins[0] = SN_NEW(&scratch, int, count);
    self.twins[1] = SN_NEW(&scratch, int, self.lists[1].count);
    self.pairs = SN_NEW(&scratch, sn_twin_nodes, count);
    self.in_order = SN_NEW(&scratch, bool, count);
    bool built =
        self.twins[0] && self.twins[1] && self.pairs && self.in_order &&
        sn_pair_pieces(leg->cx, self.lists[0], self.lists[1], self.twins[0], self.twins[1]);
    for (int i = 0; built && i < count; i++) {
        const int twin = self.twins[0][i];
        built = twin < 0 || morph_twins(leg, &self.lists[0].items[i], &self.lists[1].items[twin],
                                        &self.pairs[i]);
    }
    built = built && find_order(&scratch, &self) && merge(&self);
    group->child_count = self.nodes.count;
    group->children = self.nodes.items;
    return built && !sn_failed(leg->cx);
}
