#include "build/recognise/artwork.h"

#include "geometry/bezier.h"
#include "geometry/box.h"
#include "rig/node_copy.h"

sn_phrase sn_artwork_path(const sn_artwork *artwork, int layer)
{
    const int parent = artwork->layers.items[layer].parent;
    if (parent < 0) {
        return sn_phrase_of("/");
    }
    int place = 0;
    SN_EACH_CHILD (child, artwork, parent) {
        place += child <= layer;
    }
    return sn_phrase_of("%s/%d", parent == 0 ? "" : sn_artwork_path(artwork, parent).text, place);
}

sn_phrase sn_artwork_label(const sn_artwork *artwork, int layer)
{
    const sn_art_layer *named = &artwork->layers.items[layer];
    const char *name = named->name ? named->name : named->id;
    return name ? sn_phrase_of("%s", name) : sn_artwork_path(artwork, layer);
}

sn_box sn_artwork_leaf_box(const sn_artwork *artwork, int leaf)
{
    const sn_art_layer *layer = &artwork->layers.items[leaf];
    if (layer->mesh) {
        const sn_image *image = &artwork->rig->pictures[layer->mesh->picture].image;
        return sn_box_transformed((sn_box){.max = {image->width, image->height}},
                                  sn_mesh_placement(layer->mesh));
    }
    const sn_node *shape = layer->node;
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < shape->outline_count; i++) {
        const sn_outline *outline = &shape->outlines[i];
        box = sn_box_union(
            box, sn_outline_bounds(outline->vertices, outline->vertex_count, outline->closed));
    }
    if (shape->stroke.paint.kind == SN_PAINT_NONE) {
        return box;
    }
    const double width = sn_principal_scales(shape->stroke.pen).x * shape->look.stroke_width;
    return sn_box_grow(box, width / 2);
}

static int child_holding(const sn_artwork *artwork, int group, int leaf)
{
    while (artwork->layers.items[leaf].parent != group) {
        leaf = artwork->layers.items[leaf].parent;
    }
    return leaf;
}

/* Editors clip all to the frame. A piece that is inside it is better off without. */
static bool is_idle_frame(const sn_artwork *artwork, const sn_node *clip, const int *leaves,
                          int count)
{
    while (clip->child_count == 1 && !clip->clip) {
        clip = clip->children;
    }
    if (clip->clip || clip->outline_count != 1) {
        return false;
    }
    const sn_outline *outline = clip->outlines;
    const sn_box frame = sn_outline_bounds(outline->vertices, outline->vertex_count, true);
    const double area = fabs(sn_outline_area(outline->vertices, outline->vertex_count));
    bool is_idle = fabs(area - sn_box_size(frame).x * sn_box_size(frame).y) <= 1e-6 * area;
    for (int i = 0; is_idle && i < count; i++) {
        is_idle = sn_box_contains(frame, sn_artwork_leaf_box(artwork, leaves[i]));
    }
    return is_idle;
}

/* A group that does nothing to its only child gives way to it. */
static bool extract_node(sn_context *cx, const sn_artwork *artwork, int index, const int *leaves,
                         int count, sn_node *node)
{
    const sn_art_layer *layer = &artwork->layers.items[index];
    sn_node own = layer->node ? *layer->node : sn_node_defaults();
    own.child_count = 0;
    own.clip = own.clip && is_idle_frame(artwork, own.clip, leaves, count) ? NULL : own.clip;
    if (!sn_node_copy(cx, &own, node) || sn_art_layer_is_leaf(layer)) {
        return !sn_failed(cx);
    }
    SN_LIST(sn_node) children = {0};
    for (int first = 0, next = 0; first < count; first = next) {
        const int child = child_holding(artwork, index, leaves[first]);
        while (next < count && leaves[next] < artwork->layers.items[child].end) {
            next++;
        }
        sn_node made;
        if (!extract_node(cx, artwork, child, leaves + first, next - first, &made) ||
            !SN_PUSH(cx, &children, made)) {
            return false;
        }
    }
    node->children = children.items;
    node->child_count = children.count;
    const bool is_idle = children.count == 1 && !node->clip && node->look.opacity == 1;
    if (is_idle && (index > 0 || children.items[0].outline_count == 0)) {
        *node = children.items[0];
    }
    return true;
}

bool sn_artwork_extract(sn_context *cx, const sn_artwork *artwork, const int *leaves, int count,
                        sn_part *part)
{
    *part = sn_part_defaults();
    part->drawing = SN_NEW(cx, sn_drawing, 1);
    if (!part->drawing || !extract_node(cx, artwork, 0, leaves, count, &part->drawing->root)) {
        return false;
    }
    part->points = sn_drawing_lay_out(cx, part->drawing, 0, artwork->rig->file, &part->point_count);
    return part->points != NULL;
}
