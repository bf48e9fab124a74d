#include "rig/implied.h"

#include <string.h>

#include "rig/play/channel.h"
#include "rig/skinning.h"

bool sn_part_is_implied(const sn_part *part)
{
    const bool is_skinned_whole = part->deformer_count == 1 && sn_part_skinning(part) &&
                                  sn_channel_is_constant(&part->deformers[0].mix) &&
                                  part->deformers[0].mix.curve.values[0] >= 1;
    return part->drawing && !part->drawing->moves && part->morph_count == 0 && part->skin &&
           part->skin->rows.starts && (part->deformer_count == 0 || is_skinned_whole);
}

void sn_pose_place_implied(const sn_rig *rig, int part, sn_affine *palette, sn_pose *pose)
{
    const sn_part *art = &rig->parts[part];
    if (!sn_part_is_implied(art)) {
        sn_pose_place_rigid(rig, part, pose);
        return;
    }
    const sn_skin_pose skin = {
        .bones = pose->bones, .palette = palette, .mix = 1, .shaped = art->points};
    memcpy(pose->points[part], art->points, (size_t)art->point_count * sizeof *art->points);
    sn_skin_palette(rig, art, pose->bones, 1, palette);
    sn_skin_place(rig, art, &skin, pose->points[part]);
}
