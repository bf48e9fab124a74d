#include "build/puppet/puppet.h"

const char *sn_side_name(sn_side side)
{
    static const char *const NAMES[SN_SIDE_COUNT] = {"", "left", "right"};
    return NAMES[side];
}

bool sn_puppet_is_near(const sn_puppet *puppet, sn_side side)
{
    const sn_side far = puppet->facing > 0 ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
    return puppet->view == SN_VIEW_FRONT || side != far;
}

bool sn_puppet_has_joint(const sn_puppet *puppet, sn_joint_kind kind, sn_side side)
{
    return puppet->joints[kind][side].evidence != SN_EVIDENCE_NONE;
}

const sn_art_piece *sn_puppet_piece(const sn_puppet *puppet, sn_role role, sn_side side)
{
    for (int i = 0; i < puppet->pieces.count; i++) {
        const sn_art_piece *piece = &puppet->pieces.items[i];
        if (piece->role == role && piece->side == side && !piece->variant) {
            return piece;
        }
    }
    return NULL;
}

sn_box sn_art_piece_bounds(const sn_rig *rig, const sn_art_piece *piece)
{
    const sn_part *art = &piece->art;
    if (art->drawing) {
        return sn_drawing_bounds(art->drawing, art->points, NULL, SN_IDENTITY);
    }
    const sn_image *image = &rig->pictures[art->mesh->picture].image;
    const sn_affine placement = sn_mesh_placement(art->mesh);
    sn_box box = SN_EMPTY_BOX;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image->rgba + (size_t)y * (size_t)image->width * 4;
        for (int x = 0; x < image->width; x++) {
            if (row[4 * x + 3] > art->mesh->alpha_threshold) {
                box = sn_box_with(box, sn_apply(placement, (sn_vec2){x + 0.5, y + 0.5}));
            }
        }
    }
    return box;
}
