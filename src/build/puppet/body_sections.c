/* Sorts a puppet's pieces into sections. Drawings that bend together are joined where that leaves
 * the picture as it was, so that a sleeve and the arm in it have the same weights. */
#include "build/puppet/body.h"

enum {
    SWATCH_SIDE = 384,
    FEATURE_SWATCH_SIDE = 48 /* of what only has to be kept in order */
};

static bool copy_node(sn_context *cx, sn_node *node)
{
    node->outlines = SN_COPY(cx, sn_outline, node->outlines, node->outline_count);
    node->children = SN_COPY(cx, sn_node, node->children, node->child_count);
    node->clip = node->clip ? SN_COPY(cx, sn_node, node->clip, 1) : NULL;
    for (int i = 0; node->outlines && i < node->outline_count; i++) {
        sn_outline *outline = &node->outlines[i];
        outline->vertices = SN_COPY(cx, sn_vertex, outline->vertices, outline->vertex_count);
    }
    bool copied = !sn_failed(cx) && (!node->clip || copy_node(cx, node->clip));
    for (int i = 0; i < node->child_count && copied; i++) {
        copied = copy_node(cx, &node->children[i]);
    }
    return copied;
}

bool sn_body_make_art(sn_context *cx, const sn_rig *rig, const sn_node *nodes, int count,
                      sn_part *art)
{
    *art = sn_part_defaults();
    art->drawing = SN_NEW(cx, sn_drawing, 1);
    if (!art->drawing) {
        return false;
    }
    sn_node *root = &art->drawing->root;
    *root = sn_node_defaults();
    root->child_count = count;
    root->children = (sn_node *)nodes;
    return copy_node(cx, root) && sn_part_lay_out(cx, rig, art);
}

static bool list_pieces(sn_body *self, sn_sections *list)
{
    const sn_puppet *puppet = self->assembly->puppet;
    for (int i = 0; i < puppet->pieces.count; i++) {
        const sn_art_piece *piece = &puppet->pieces.items[i];
        if (piece->variant) {
            continue;
        }
        sn_section section = {.name = piece->source,
                              .role = piece->role,
                              .side = piece->side,
                              .art = piece->art,
                              .stacking = {piece, 0},
                              .part = -1};
        const int side = piece->role > SN_ROLE_HEAD ? FEATURE_SWATCH_SIDE : SWATCH_SIDE;
        if (!sn_swatch_make(self->scratch, self->assembly->rig, &piece->art, side,
                            &section.swatch) ||
            !(piece->role == SN_ROLE_FIGURE ? sn_body_split_figure(self, &section, list)
                                            : SN_PUSH(self->scratch, list, section))) {
            return false;
        }
    }
    return true;
}

static bool bend_together(const sn_section *a, const sn_section *b)
{
    const bool bends = a->regions != 0 || a->role == SN_ROLE_ARM || a->role == SN_ROLE_LEG;
    return bends && a->role == b->role && a->side == b->side && a->regions == b->regions &&
           a->art.drawing && b->art.drawing;
}

/* The first of the earlier sections that this one can be painted with, or itself. */
static int find_leader(const sn_sections *list, const int *leaders, int index)
{
    const sn_section *own = &list->items[index];
    int leader = index - 1;
    while (leader >= 0 &&
           !(leaders[leader] == leader && bend_together(own, &list->items[leader]))) {
        leader--;
    }
    for (int i = leader + 1; leader >= 0 && i < index; i++) {
        if (leaders[i] > leader && sn_swatches_overlap(&own->swatch, &list->items[i].swatch)) {
            return index;
        }
    }
    return leader >= 0 ? leader : index;
}

static bool join(sn_body *self, const sn_sections *list, const int *leaders, int leader)
{
    SN_LIST(sn_node) nodes = {0};
    sn_section joined = list->items[leader];
    for (int i = leader; joined.art.drawing && i < list->count; i++) {
        if (leaders[i] == leader &&
            !SN_PUSH(self->scratch, &nodes, list->items[i].art.drawing->root)) {
            return false;
        }
    }
    const sn_rig *rig = self->assembly->rig;
    if (nodes.count > 1 || (nodes.count == 1 && joined.regions != 0)) {
        if (!sn_body_make_art(self->assembly->cx, rig, nodes.items, nodes.count, &joined.art) ||
            !sn_swatch_make(self->scratch, rig, &joined.art, SWATCH_SIDE, &joined.swatch)) {
            return false;
        }
    }
    return SN_PUSH(self->scratch, &self->sections, joined);
}

bool sn_body_gather(sn_body *self)
{
    sn_sections list = {0};
    int *leaders = list_pieces(self, &list) ? SN_NEW(self->scratch, int, list.count) : NULL;
    if (!leaders) {
        return false;
    }
    for (int i = 0; i < list.count; i++) {
        leaders[i] = find_leader(&list, leaders, i);
    }
    for (int i = 0; i < list.count; i++) {
        if (leaders[i] == i && !join(self, &list, leaders, i)) {
            return false;
        }
    }
    return true;
}
