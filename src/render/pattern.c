#include "render/pattern.h"

static cairo_pattern_t *gradient_pattern(const sn_paint *paint, double alpha)
{
    const sn_vec2 start = paint->start;
    const sn_vec2 end = paint->end;
    cairo_pattern_t *pattern =
        paint->kind == SN_PAINT_LINEAR
            ? cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
            : cairo_pattern_create_radial(start.x, start.y, paint->start_radius, end.x, end.y,
                                          paint->end_radius);
    for (int i = 0; i < paint->stop_count; i++) {
        const sn_color color = paint->stops[i].color;
        cairo_pattern_add_color_stop_rgba(pattern, paint->stops[i].offset, color.red, color.green,
                                          color.blue, color.alpha * alpha);
    }
    const cairo_matrix_t matrix = sn_cairo_matrix(sn_invert(paint->space));
    cairo_pattern_set_matrix(pattern, &matrix);
    return pattern;
}

/* From pixels to the texels of a level. A level that tiles must span the picture exactly. */
static sn_affine to_texels(const sn_paint *paint, const sn_texture *texture, int number)
{
    const sn_texture_level *full = &texture->levels[0];
    const sn_texture_level *level = &texture->levels[number];
    sn_affine shrink = {.a = ldexp(1, -number), .d = ldexp(1, -number)};
    if (paint->spread != SN_SPREAD_PAD) {
        shrink.a = (double)level->width / full->width;
        shrink.d = (double)level->height / full->height;
    }
    return sn_compose(shrink, sn_invert(paint->space));
}

/* Cairo averages the texels under each pixel, from the last level that has at least one to it.
 * It takes in 16 at most, so a picture that is squashed further goes to a coarser level. */
static cairo_pattern_t *picture_pattern(const sn_paint *paint, const sn_texture *texture,
                                        sn_box extent)
{
    const int last = texture->level_count - 1;
    const sn_vec2 scales = sn_principal_scales(paint->space);
    int number = (int)sn_clamp(floor(-log2(sn_min(scales.x, 8 * scales.y))), 0, last);
    sn_affine transform = to_texels(paint, texture, number);

    /* Past the range and precision of cairo's 16.16 numbers, the picture's mean colour stands in
     * for it. */
    const sn_box range = {{-30000, -30000}, {30000, 30000}};
    const double most_stretch = 4096;
    if (scales.x > most_stretch * scales.y ||
        !sn_box_contains(range, sn_box_transformed(sn_box_grow(extent, 1), transform))) {
        number = last;
        transform = SN_IDENTITY;
    }
    const sn_texture_level *level = &texture->levels[number];
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)sn_texture_row(level, 0), CAIRO_FORMAT_ARGB32, level->width, level->height,
        (int)(level->stride * sizeof *level->texels));
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
    const cairo_matrix_t matrix = sn_cairo_matrix(transform);
    cairo_pattern_set_matrix(pattern, &matrix);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_GOOD);
    return pattern;
}

cairo_pattern_t *sn_pattern_create(const sn_posed_paint *posed, const sn_texture *textures,
                                   sn_box extent)
{
    static const cairo_extend_t extends[] = {
        [SN_SPREAD_PAD] = CAIRO_EXTEND_PAD,
        [SN_SPREAD_REFLECT] = CAIRO_EXTEND_REFLECT,
        [SN_SPREAD_REPEAT] = CAIRO_EXTEND_REPEAT,
    };
    const sn_paint *paint = &posed->paint;
    const sn_color color = posed->color;
    if (paint->kind == SN_PAINT_COLOR) {
        return cairo_pattern_create_rgba(color.red, color.green, color.blue, color.alpha);
    }
    cairo_pattern_t *pattern = paint->kind == SN_PAINT_PICTURE
                                   ? picture_pattern(paint, &textures[paint->picture], extent)
                                   : gradient_pattern(paint, color.alpha);
    cairo_pattern_set_extend(pattern, extends[paint->spread]);
    return pattern;
}
