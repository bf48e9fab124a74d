#include "support/sketch.h"

#include <stdio.h>

#include <jpeglib.h>

static const double LINE = 2.5;
static const sn_color WHITE = {1, 1, 1, 1};

sketch_style plain_style(void)
{
    return (sketch_style){30, 30, 8, .arms = {70, 70}, .legs = {12, 12}};
}

sketch_style random_style(void)
{
    const bool is_stick = random_below(4) == 0;
    sketch_style style = {.head = random_between(20, 38)};
    style.trunk = is_stick ? 0 : random_between(24, 40);
    style.limb = is_stick || random_below(3) == 0 ? 0 : random_between(4, 9);
    style.is_hollow = random_below(2);
    style.has_fingers = random_below(2);
    style.has_ears = random_below(2);
    for (int i = 0; i < 2; i++) {
        style.arms[i] = random_between(40, 115);
        style.elbows[i] = random_between(-20, 25);
        style.legs[i] = random_between(12, 28);
    }
    return style;
}

void draw_stroke(const sn_image *image, sn_vec2 from, sn_vec2 to, double radius, sn_color color)
{
    const sn_box box = sn_box_grow(sn_box_of((sn_vec2[]){from, to}, 2), radius + 1);
    for (int y = (int)sn_max(box.min.y, 0); y < sn_min(box.max.y, image->height); y++) {
        for (int x = (int)sn_max(box.min.x, 0); x < sn_min(box.max.x, image->width); x++) {
            const sn_vec2 at = {x + 0.5, y + 0.5};
            const double cover = sn_clamp(radius + 0.5 - sn_segment_distance(at, from, to), 0, 1);
            sn_image_put(image, x, y, sn_color_between(sn_image_color(image, at), color, cover));
        }
    }
}

static void draw_outlined(const sn_image *image, const sn_vec2 *points, int count, double radius,
                          sn_color fill)
{
    for (int pass = 0; pass < (radius > 0 ? 2 : 1); pass++) {
        for (int i = 0; i + 1 < count; i++) {
            draw_stroke(image, points[i], points[i + 1], pass ? radius : radius + LINE,
                        pass ? fill : SKETCH_INK);
        }
    }
}

static sn_vec2 step(sn_vec2 from, int outward, double degrees, double length)
{
    return sn_add(from, sn_scale(sn_direction(90 - outward * degrees), length));
}

static void draw_side(sketch *made, const sketch_style *style, int index)
{
    const int outward = index == 0 ? 1 : -1;
    const sn_color fill = style->is_hollow ? WHITE : SKETCH_SKIN;
    const double forearm = style->arms[index] + style->elbows[index];
    sn_vec2 leg[4] = {{180 + outward * 0.55 * style->trunk, 220}};
    leg[1] = step(leg[0], outward, style->legs[index], 55);
    leg[2] = step(leg[1], outward, style->legs[index], 55);
    leg[3] = step(leg[2], outward, 85, 18);
    sn_vec2 arm[4] = {{180 + outward * style->trunk, 140}};
    arm[1] = step(arm[0], outward, style->arms[index], 50);
    arm[2] = step(arm[1], outward, forearm, 45);
    arm[3] = step(arm[2], outward, forearm, 10);
    for (int finger = -1; finger <= 1 && style->has_fingers; finger++) {
        const sn_vec2 tip = step(arm[3], outward, forearm + 40 * finger, style->limb + 12);
        draw_stroke(&made->image, arm[3], tip, 1.5, SKETCH_INK);
    }
    draw_outlined(&made->image, leg, 4, style->limb, fill);
    draw_outlined(&made->image, arm, 4, style->limb, fill);
    for (int i = 0; i < 3; i++) {
        made->joints.at[SN_JOINT_SHOULDER + i][SN_SIDE_LEFT + index] =
            (sn_joint){SN_EVIDENCE_MAP, arm[i]};
        made->joints.at[SN_JOINT_HIP + i][SN_SIDE_LEFT + index] =
            (sn_joint){SN_EVIDENCE_MAP, leg[i]};
    }
}

sketch draw_sketch(sketch_style style)
{
    sketch made = {sn_image_blank(cx, SKETCH_SIDE, SKETCH_SIDE)};
    const sn_color skin = style.is_hollow ? WHITE : SKETCH_SKIN;
    const sn_vec2 head = {180, 108 - style.head};
    for (int i = 0; i < 2 && style.has_ears; i++) {
        const sn_vec2 tip = step(head, 2 * i - 1, 150, style.head + 28);
        draw_outlined(&made.image, (sn_vec2[]){head, tip}, 2, 4, skin);
    }
    draw_outlined(&made.image, (sn_vec2[]){head, {180, 150}}, 2, sn_min(style.trunk, 5), skin);
    draw_outlined(&made.image, (sn_vec2[]){head, head}, 2, style.head, skin);
    draw_side(&made, &style, 0);
    draw_side(&made, &style, 1);
    const sn_vec2 spine[] = {{180, 116 + style.trunk}, {180, 220 - 0.7 * style.trunk}};
    draw_outlined(&made.image, spine, 2, style.trunk, style.is_hollow ? WHITE : SKETCH_SHIRT);
    return made;
}

sn_image photograph(const sn_image *image)
{
    const sn_image photo = sn_image_blank(cx, image->width, image->height);
    for (int y = 0; y < photo.height; y++) {
        for (int x = 0; x < photo.width; x++) {
            const sn_color drawn = sn_image_color(image, (sn_vec2){x, y});
            const sn_color solid = {drawn.red, drawn.green, drawn.blue, 1};
            const sn_color color = sn_color_between(WHITE, solid, drawn.alpha);
            const double shadow = 0.3 * sn_smoothstep((x + y - 250) / 140.0);
            const double light =
                (0.9 - 0.2 * x / photo.width) * (1 - shadow) + random_between(-0.012, 0.012);
            sn_image_put(&photo, x, y,
                         (sn_color){light * color.red, 0.97 * light * color.green,
                                    0.9 * light * color.blue, 1});
        }
    }
    return photo;
}

void write_jpeg(const char *path, const sn_image *image, int orientation)
{
    uint8_t exif[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0";
    exif[25] = (uint8_t)orientation;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, stream);
    jpeg.image_width = (JDIMENSION)image->width;
    jpeg.image_height = (JDIMENSION)image->height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 90, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = sn_image_pixel(image, 0, y);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_int_equal(fclose(stream), 0);
}
