#include "render/still.h"

#include "render/painter.h"

bool sn_paint_still(sn_context *cx, const sn_part *art, const sn_texture *textures,
                    const sn_pen *pen)
{
    sn_bone bone = sn_bone_defaults();
    sn_core core = sn_core_defaults(0);
    sn_part part = *art;
    part.core_count = 1;
    part.cores = &core;
    const sn_rig lone = {.bone_count = 1, .bones = &bone, .part_count = 1, .parts = &part};
    sn_look *looks = NULL;
    const sn_pose pose = {.bones = &bone.setup, .points = &part.points, .looks = &looks};
    sn_posed_drawing posed;
    return sn_posed_drawing_init(cx, &posed, &lone, 0, &pose, pen->camera, pen->size) &&
           sn_paint_drawing(pen->cairo, &posed, textures);
}
