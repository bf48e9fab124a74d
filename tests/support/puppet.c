#include "support/puppet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/canvas.h"
#include "render/painter.h"
#include "sinew/formats.h"

sn_rig *build_puppet(const char *arguments, ...)
{
    char text[1024];
    va_list values;
    va_start(values, arguments);
    (void)vsnprintf(text, sizeof text, arguments, values);
    va_end(values);
    assert_exit(0, "rig-build %s | weights-solve -o rig.json", text);
    sn_rig *rig = sn_rig_read(cx, "rig.json");
    assert_no_error();
    return rig;
}

sn_pose *pose_puppet(const sn_rig *rig, const char *settings)
{
    SN_LIST(sn_setting) list = {0};
    char *rest = sn_copy_text(cx, settings);
    for (char *word = strsep(&rest, " "); word && word[0]; word = strsep(&rest, " ")) {
        const char *name = strsep(&word, "=");
        assert_true(SN_PUSH(cx, &list, (sn_setting){name, strtod(word, NULL)}));
    }
    const sn_play_options options = {.setting_count = list.count, .settings = list.items};
    sn_player *player = sn_player_create(cx, rig, &options);
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_no_error();
    assert_true(sn_player_pose(cx, player, 0, pose));
    return pose;
}

static int found(int index, const char *name)
{
    if (index < 0) {
        fail_msg("the rig has no \"%s\"", name);
    }
    return index;
}

int bone_named(const sn_rig *rig, const char *name)
{
    return found(SN_FIND(rig->bones, rig->bone_count, name), name);
}

int part_named(const sn_rig *rig, const char *name)
{
    return found(SN_FIND(rig->parts, rig->part_count, name), name);
}

int place_of_part(const sn_rig *rig, const sn_pose *pose, int part)
{
    int place = 0;
    while (sn_pose_part_at(rig, pose, place) != part) {
        place++;
    }
    return place;
}

sn_image paint_puppet(sn_context *in, const sn_rig *rig, const sn_pose *pose, const bool *chosen,
                      sn_box view, double pixel)
{
    SN_SCRATCH(scratch, in);
    const sn_vec2 size = {ceil(sn_box_size(view).x / pixel), ceil(sn_box_size(view).y / pixel)};
    sn_image image = {(int)size.x, (int)size.y, SN_NEW(in, uint8_t, 4 * size.x * size.y)};
    const sn_affine camera = sn_invert(sn_affine_make(view.min, 0, (sn_vec2){pixel, pixel}));
    sn_canvas canvas;
    assert_true(sn_canvas_init(&scratch, &canvas, image.width, image.height));
    cairo_t *cairo = sn_canvas_begin_paths(&canvas);
    for (int place = 0; place < rig->part_count; place++) {
        const int part = sn_pose_part_at(rig, pose, place);
        sn_posed_drawing posed;
        if (sn_pose_shows(pose, part) && (!chosen || chosen[part]) && rig->parts[part].drawing) {
            assert_true(sn_posed_drawing_init(&scratch, &posed, rig, part, pose, camera, size));
            assert_true(sn_paint_drawing(cairo, &posed, NULL));
        }
    }
    assert_true(sn_canvas_end_paths(in, cairo));
    sn_canvas_export(&canvas, &image);
    return image;
}

uint32_t color_of_puppet(const sn_rig *rig, const sn_pose *pose, sn_vec2 place)
{
    const double pixel = 0.125;
    const sn_box view = sn_box_grow((sn_box){place, place}, pixel / 2);
    const uint8_t *rgba = paint_puppet(cx, rig, pose, NULL, view, pixel).rgba;
    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}
