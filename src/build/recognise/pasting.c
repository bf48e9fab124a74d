#include "build/recognise/pasting.h"

#include "sinew/limits.h"

enum {
    CLEAR_BORDER = 2 /* pixels, so that the paint's edge is filtered like any other */
};

sn_mesh *sn_cel_mesh(sn_context *cx, const sn_cel *cel, sn_rig *rig)
{
    sn_mesh mesh = sn_mesh_defaults();
    mesh.picture = rig->picture_count;
    mesh.at = (sn_vec2){cel->area.left, cel->area.top};
    sn_picture *pictures =
        sn_resize(cx, rig->pictures, (size_t)(rig->picture_count + 1) * sizeof *pictures);
    if (!pictures) {
        return NULL;
    }
    pictures[rig->picture_count++] = (sn_picture){.name = "", .image = sn_cel_image(cel)};
    rig->pictures = pictures;
    return SN_COPY(cx, sn_mesh, &mesh, 1);
}

sn_cel sn_mesh_cel(const sn_rig *rig, const sn_mesh *mesh)
{
    const sn_image *image = &rig->pictures[mesh->picture].image;
    const int left = (int)mesh->at.x;
    const int top = (int)mesh->at.y;
    return (sn_cel){{left, top, left + image->width, top + image->height}, image->rgba};
}

/* Lays those of the leaves that are in a layer, which the first one is. Returns their number. */
static int lay_leaves(sn_context *cx, const sn_artwork *artwork, int index, const int *leaves,
                      int count, const sn_cel *backdrop)
{
    const sn_art_layer *layer = &artwork->layers.items[index];
    if (layer->mesh) {
        const sn_cel cel = sn_mesh_cel(artwork->rig, layer->mesh);
        sn_cel_lay(backdrop, &cel, SN_PLAIN_LAYING);
        return 1;
    }
    SN_SCRATCH(scratch, cx);
    const double opacity = layer->node ? layer->node->look.opacity : 1;
    sn_cel group = *backdrop;
    if (opacity < 1) {
        sn_cel_create(&scratch, backdrop->area, &group);
    }
    int laid = 0;
    SN_EACH_CHILD (child, artwork, index) {
        if (laid < count && leaves[laid] < artwork->layers.items[child].end) {
            laid += lay_leaves(cx, artwork, child, leaves + laid, count - laid, &group);
        }
    }
    if (opacity < 1) {
        sn_cel_lay(backdrop, &group, (sn_laying){.opacity = opacity});
    }
    return laid;
}

bool sn_paste_leaves(sn_context *cx, const sn_artwork *artwork, const int *leaves, int count,
                     sn_cel *cel)
{
    sn_area area = {0};
    for (int i = 0; i < count; i++) {
        const sn_mesh *mesh = artwork->layers.items[leaves[i]].mesh;
        area = sn_area_union(area, sn_mesh_cel(artwork->rig, mesh).area);
    }
    if (sn_cel_create(cx, area, cel)) {
        lay_leaves(cx, artwork, 0, leaves, count, cel);
    }
    return !sn_failed(cx);
}

static bool fits_a_picture(sn_area area)
{
    return area.right - area.left <= SN_MAX_PICTURE_SIDE &&
           area.bottom - area.top <= SN_MAX_PICTURE_SIDE &&
           sn_area_size(area) <= SN_MAX_PICTURE_PIXELS;
}

sn_mesh *sn_paste_mesh(sn_context *cx, const sn_artwork *artwork, const sn_cel *cel)
{
    const sn_area painted = sn_cel_painted_area(cel);
    const sn_area bordered = sn_area_grown(painted, CLEAR_BORDER);
    if (!fits_a_picture(painted)) {
        sn_fail(cx, artwork->rig->file, NULL,
                "a part is past the limits of a picture; crop its layers to the canvas");
        return NULL;
    }
    sn_cel copy;
    return sn_cel_copy(cx, cel, fits_a_picture(bordered) ? bordered : painted, &copy)
               ? sn_cel_mesh(cx, &copy, artwork->pasted)
               : NULL;
}
