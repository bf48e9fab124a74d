/* Measuring the silhouette that the features must stay in. */
#include "build/puppet/head/head.h"
#include "geometry/bezier.h"
#include "geometry/box.h"

static double row_height(const sn_skull *skull, int row)
{
    return sn_mix(skull->box.min.y, skull->box.max.y, (row + 0.5) / SN_SKULL_ROWS);
}

static sn_skull box_skull(sn_box box)
{
    sn_skull skull = {.box = box};
    for (int row = 0; row < SN_SKULL_ROWS; row++) {
        skull.spans[row][0] = box.min.x;
        skull.spans[row][1] = box.max.x;
    }
    return skull;
}

static sn_skull outline_skull(const sn_outline *outline)
{
    sn_skull skull = box_skull(sn_outline_bounds(outline->vertices, outline->vertex_count, true));
    skull.outline = outline;
    for (int row = 0; row < SN_SKULL_ROWS; row++) {
        double span[2];
        if (sn_face_outline_span(outline, true, row_height(&skull, row), span)) {
            skull.spans[row][0] = span[0];
            skull.spans[row][1] = span[1];
        }
    }
    return skull;
}

static sn_skull picture_skull(const sn_rig *rig, const sn_art_piece *piece)
{
    const sn_mesh *mesh = piece->art.mesh;
    const sn_image *image = &rig->pictures[mesh->picture].image;
    const sn_affine placement = sn_mesh_placement(mesh);
    sn_skull skull = box_skull(sn_art_piece_bounds(rig, piece));
    for (int row = 0; row < SN_SKULL_ROWS; row++) {
        const double y = sn_apply(sn_invert(placement), (sn_vec2){0, row_height(&skull, row)}).y;
        const size_t line = (size_t)sn_clamp(y, 0, image->height - 1) * (size_t)image->width;
        sn_box ink = SN_EMPTY_BOX;
        for (int x = 0; x < image->width; x++) {
            if (image->rgba[4 * (line + (size_t)x) + 3] > mesh->alpha_threshold) {
                ink = sn_box_with(ink, sn_apply(placement, (sn_vec2){x + 0.5, y}));
            }
        }
        if (!sn_box_is_empty(ink)) {
            skull.spans[row][0] = ink.min.x;
            skull.spans[row][1] = ink.max.x;
        }
    }
    return skull;
}

/* A box round the middles of the eyes and the mouth. */
static sn_box feature_box(const sn_head *head)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (piece->role == SN_ROLE_EYE || piece->role == SN_ROLE_MOUTH) {
            const sn_box own = sn_art_piece_bounds(head->assembly->rig, piece);
            box = sn_box_is_empty(own) ? box : sn_box_with(box, sn_box_middle(own));
        }
    }
    return box;
}

static double box_area(sn_box box)
{
    return sn_box_has_area(box) ? sn_box_size(box).x * sn_box_size(box).y : 0;
}

/* The skin is the last large shape under all of the features; failing that, the largest. */
static const sn_outline *find_skin(const sn_face_shapes *shapes, sn_box features)
{
    const sn_face_shape *largest = NULL;
    for (int i = 0; i < shapes->count; i++) {
        largest =
            shapes->items[i].area > (largest ? largest->area : 0) ? &shapes->items[i] : largest;
    }
    for (int i = shapes->count - 1; largest && !sn_box_is_empty(features) && i >= 0; i--) {
        const sn_face_shape *shape = &shapes->items[i];
        const sn_outline *outline = sn_face_main_outline(&shape->node);
        const double area = fabs(sn_outline_area(outline->vertices, outline->vertex_count));
        if (shape->area > 0.4 * largest->area && area > 0.55 * shape->area &&
            sn_box_contains(shape->box, features)) {
            return outline;
        }
    }
    return largest ? sn_face_main_outline(&largest->node) : NULL;
}

/* Stands in for a skull that has no piece of its own, or is only lines. */
static sn_box box_round_head(const sn_head *head)
{
    const sn_vec2 neck = head->puppet->joints[SN_JOINT_NECK][SN_SIDE_NONE].point;
    const sn_vec2 crown = head->puppet->joints[SN_JOINT_CROWN][SN_SIDE_NONE].point;
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (sn_role_follows_head(piece->role)) {
            box = sn_box_union(box, sn_art_piece_bounds(head->assembly->rig, piece));
        }
    }
    box = sn_box_with(sn_box_with(box, neck), crown);
    return sn_box_grow(box, sn_max(0.05 * sn_length(sn_box_size(box)), 1e-6));
}

/* Where no features are named, the largest shape of a head may be its hair, which stops short. */
static bool has_chin(const sn_outline *outline, sn_box head)
{
    const sn_skull skull = outline_skull(outline);
    const double middle = (skull.box.min.x + skull.box.max.x) / 2;
    const double margin = 0.04 * sn_box_size(skull.box).x;
    return sn_skull_lowest(&skull, middle - margin, middle + margin).y >
           sn_mix(head.min.y, head.max.y, 0.6);
}

sn_skull sn_skull_measure(const sn_head *head, int style)
{
    SN_SCRATCH(scratch, head->cx);
    const sn_rig *rig = head->assembly->rig;
    sn_piece_list drawings = {0};
    const sn_art_piece *picture = NULL;
    double picture_area = 0;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (piece->role != SN_ROLE_HEAD || sn_head_style_of(piece) != style) {
            continue;
        }
        const double area = box_area(sn_art_piece_bounds(rig, piece));
        if (piece->art.drawing) {
            (void)SN_PUSH(&scratch, &drawings, piece);
        } else if (area > picture_area) {
            picture = piece;
            picture_area = area;
        }
    }
    if (picture) {
        return picture_skull(rig, picture);
    }
    const sn_face_shapes shapes = sn_face_shapes_of(&scratch, &drawings, SN_ROLE_HEAD);
    const sn_outline *skin = find_skin(&shapes, feature_box(head));
    if (skin && drawings.count > 0 &&
        !has_chin(skin, sn_art_piece_bounds(rig, drawings.items[0]))) {
        skin = NULL;
    }
    sn_skull skull = skin ? outline_skull(skin) : box_skull(box_round_head(head));
    skull.bends = skin != NULL;
    for (int i = 0; i < drawings.count; i++) {
        skull.bends &= sn_head_can_bend(drawings.items[i]);
    }
    return skull;
}

sn_vec2 sn_skull_span(const sn_skull *skull, double y)
{
    const double share = (y - skull->box.min.y) / sn_box_size(skull->box).y;
    const double place = sn_clamp(share * SN_SKULL_ROWS - 0.5, 0, SN_SKULL_ROWS - 1);
    const int row = (int)sn_min(place, SN_SKULL_ROWS - 2);
    return (sn_vec2){sn_mix(skull->spans[row][0], skull->spans[row + 1][0], place - row),
                     sn_mix(skull->spans[row][1], skull->spans[row + 1][1], place - row)};
}

sn_vec2 sn_skull_lowest(const sn_skull *skull, double from, double to)
{
    int row = SN_SKULL_ROWS - 1;
    while (row > 0 && (skull->spans[row][1] < from || skull->spans[row][0] > to)) {
        row--;
    }
    const double middle = (skull->spans[row][0] + skull->spans[row][1]) / 2;
    return (sn_vec2){sn_clamp(middle, from, to),
                     sn_mix(skull->box.min.y, skull->box.max.y, (row + 1.0) / SN_SKULL_ROWS)};
}
