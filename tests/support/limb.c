#include "support/limb.h"

#include <string.h>

#include "sinew/build.h"
#include "sinew/weights.h"
#include "support/support.h"

enum {
    MAX_PICTURES = 8
};

int add_limb_picture(sn_rig *rig, int width, int height)
{
    assert_true(rig->picture_count < MAX_PICTURES);
    rig->pictures[rig->picture_count] =
        (sn_picture){.name = sn_format(cx, "picture%d.png", rig->picture_count),
                     .image = {width, height, SN_NEW(cx, uint8_t, 4 * width * height)}};
    return rig->picture_count++;
}

sn_rig *make_limb(int width, int height, int bone_count)
{
    sn_rig *rig = SN_NEW(cx, sn_rig, 1);
    *rig = (sn_rig){.file = "limb.json",
                    .bone_count = bone_count,
                    .bones = SN_NEW(cx, sn_bone, bone_count),
                    .part_count = 1,
                    .parts = SN_NEW(cx, sn_part, 1),
                    .draw_order = SN_NEW(cx, int, 1),
                    .pictures = SN_NEW(cx, sn_picture, MAX_PICTURES)};
    sn_part *part = rig->parts;
    *part = sn_part_defaults();
    part->name = "limb";
    part->mesh = SN_NEW(cx, sn_mesh, 1);
    *part->mesh = sn_mesh_defaults();
    part->mesh->picture = add_limb_picture(rig, width, height);
    part->mesh->density = 1;
    part->core_count = bone_count;
    part->cores = SN_NEW(cx, sn_core, bone_count);
    for (int i = 0; i < bone_count; i++) {
        sn_bone *bone = &rig->bones[i];
        *bone = sn_bone_defaults();
        bone->name = sn_format(cx, "bone%d", i);
        bone->parent = i - 1;
        bone->length = (double)width / bone_count;
        bone->position = i == 0 ? (sn_vec2){0, height / 2.0} : (sn_vec2){bone->length, 0};
        part->cores[i] = sn_core_defaults(i);
        part->cores[i].has_default_insets = false;
    }
    sn_rig_update_setup(rig);
    return rig;
}

void paint_box(const sn_image *image, int left, int top, int right, int bottom, int alpha)
{
    const uint8_t pixel[4] = {255, 255, 255, (uint8_t)alpha};
    for (int y = top > 0 ? top : 0; y < bottom && y < image->height; y++) {
        for (int x = left > 0 ? left : 0; x < right && x < image->width; x++) {
            memcpy(image->rgba + 4 * (y * image->width + x), pixel, sizeof pixel);
        }
    }
}

sn_rig *make_painted_limb(int bone_count)
{
    sn_rig *rig = make_limb(60 * bone_count, 60, bone_count);
    paint_box(&rig->pictures[0].image, 0, 18, 60 * bone_count, 42, 255);
    return rig;
}

bool solve_limb(sn_rig *rig)
{
    const sn_solve_options options = sn_solve_defaults();
    return sn_rig_build(cx, rig) && sn_weights_solve(cx, rig, &options);
}
