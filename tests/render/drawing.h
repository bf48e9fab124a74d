/* Rendering a scene inside a test, and reading the result. */
#ifndef TESTS_RENDER_DRAWING_H
#define TESTS_RENDER_DRAWING_H

#include "scene.h"
#include "support/support.h"

static inline const sn_image *draw(const scene *s, sn_render_options options)
{
    sn_render_target *target = scene_target(cx, s, options);
    const sn_image *image = target ? sn_render_frame(cx, target, &s->frame) : NULL;
    assert_no_error();
    if (!image) {
        abort();
    }
    return image;
}

/* As 0xRRGGBBAA. */
static inline uint32_t color_at(const sn_image *image, int x, int y)
{
    const uint8_t *p = pixel_at(image, x, y);
    return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}

static inline int count_color(const sn_image *image, uint32_t color)
{
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        count += color_at(image, i, 0) == color;
    }
    return count;
}

/* The sum of alpha, in opaque pixels. */
static inline double alpha_mass(const sn_image *image)
{
    double mass = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        mass += image->rgba[4 * i + 3] / 255.0;
    }
    return mass;
}

static inline bool same_image(const sn_image *a, const sn_image *b)
{
    return memcmp(a->rgba, b->rgba, 4 * (size_t)a->width * (size_t)a->height) == 0;
}

static inline void paint_noise(scene *s, bool opaque)
{
    const sn_image *image = &s->picture.image;
    for (int i = 0; i < 4 * image->width * image->height; i++) {
        image->rgba[i] = opaque && i % 4 == 3 ? 255 : (uint8_t)random_below(256);
    }
}

/* Turns and scales the picture about its middle, which goes to `centre`. */
static inline void place(scene *s, sn_vec2 centre, double degrees, double scale)
{
    const sn_image *image = &s->picture.image;
    const sn_affine to_middle = {1, 0, 0, 1, -image->width / 2.0, -image->height / 2.0};
    scene_move(s, sn_compose(sn_affine_make(centre, degrees, (sn_vec2){scale, scale}), to_middle));
}

static inline sn_vec2 random_offset(double reach)
{
    const double x = random_between(-reach, reach);
    return (sn_vec2){x, random_between(-reach, reach)};
}

#endif
