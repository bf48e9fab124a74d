#include "render/shader.h"

#include "sinew/limits.h"

enum {
    LONGEST_RUN = 256 /* pixels; keeps the drift of 16.16 steps under 1/256 texel */
};

/* The texels that a pixel may span in its longest direction before a coarser level is needed. */
static const double anisotropy = 1.5;

void sn_posed_corners(const sn_posed_mesh *posed, int triangle, sn_vec2 corners[3])
{
    for (int i = 0; i < 3; i++) {
        corners[i] = posed->points[posed->mesh->triangles[triangle].corner[i]];
    }
}

static void picture_corners(const sn_mesh *mesh, int triangle, sn_vec2 corners[3])
{
    for (int i = 0; i < 3; i++) {
        corners[i] = mesh->texels[mesh->triangles[triangle].corner[i]];
    }
}

/* The widest footprint is twice the mean over the canvas. On a triangle with sides e1 and e2 along
 * which u grows by u1 and u2, |grad u| x doubled area = |u1 e2 - u2 e1|. */
sn_posed_mesh sn_posed_mesh_of(const sn_mesh *mesh, const sn_texture *texture,
                               const sn_vec2 *points, const sn_color *tints)
{
    sn_posed_mesh posed = {.mesh = mesh, .texture = texture, .points = points, .tints = tints};
    sn_vec2 gradients = {0, 0};
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        sn_vec2 p[3];
        sn_vec2 t[3];
        sn_posed_corners(&posed, i, p);
        picture_corners(mesh, i, t);
        const sn_vec2 e1 = sn_sub(p[1], p[0]);
        const sn_vec2 e2 = sn_sub(p[2], p[0]);
        gradients.x += sn_distance(sn_scale(e2, t[1].x - t[0].x), sn_scale(e1, t[2].x - t[0].x));
        gradients.y += sn_distance(sn_scale(e2, t[1].y - t[0].y), sn_scale(e1, t[2].y - t[0].y));
        area += fabs(sn_cross(e1, e2));
    }
    posed.widest_footprint = sn_scale(gradients, area > 0 ? 1 / area : 0);
    return posed;
}

/* Picks the two levels whose texels bracket a pixel in size. Their shares are linear in that size,
 * and go in steps of 1/32, so that rounding in the corners cannot blur a picture at 1:1. */
static void choose_levels(sn_shader *shader, sn_vec2 widest_footprint)
{
    const sn_vec2 scales = sn_principal_scales(shader->to_texels);
    double size = sn_max(sqrt(scales.x * scales.y), scales.x / anisotropy);
    size = sn_min(size, 2 * sn_max(widest_footprint.x, widest_footprint.y));
    const int last = shader->texture->level_count - 1;
    const int steps = 32;
    while (size >= 2 - 0.5 / steps && shader->level < last) {
        size /= 2;
        shader->level++;
    }
    if (shader->level < last) {
        const int step = (int)sn_clamp((size - 1) * steps + 0.5, 0, steps - 1);
        shader->coarse_share = step * (SN_WHOLE_SHARE / steps);
    }
}

sn_shader sn_shader_of(const sn_posed_mesh *posed, int triangle)
{
    const int *corner = posed->mesh->triangles[triangle].corner;
    sn_vec2 in_picture[3];
    picture_corners(posed->mesh, triangle, in_picture);
    sn_vec2 on_canvas[3];
    sn_posed_corners(posed, triangle, on_canvas);

    const sn_affine m = sn_affine_between(on_canvas, in_picture);
    const sn_texture_level *full = &posed->texture->levels[0];
    const double least = 1e-9; /* a triangle may take all its colour from one line or point */
    const sn_vec2 widest = posed->widest_footprint;
    const sn_vec2 footprint = {sn_max(sn_min(sn_length((sn_vec2){m.a, m.b}) / 2, widest.x), least),
                               sn_max(sn_min(sn_length((sn_vec2){m.c, m.d}) / 2, widest.y), least)};
    sn_shader shader = {
        .texture = posed->texture,
        .to_texels = m,
        .footprint = footprint,
        .interior = {footprint, sn_sub((sn_vec2){full->width, full->height}, footprint)},
        .tinted = posed->tints != NULL,
    };
    /* Steps too long for 16.16, and tints, are left to sn_shade_pixel(). */
    if (shader.tinted || !(fabs(m.a) + fabs(m.c) < SN_MAX_PICTURE_SIDE)) {
        shader.interior = SN_EMPTY_BOX;
    }
    choose_levels(&shader, widest);
    if (posed->tints) {
        const sn_vec2 unit[3] = {{0, 0}, {1, 0}, {0, 1}};
        shader.to_shares = sn_affine_between(on_canvas, unit);
        for (int i = 0; i < 3; i++) {
            shader.tints[i] = posed->tints[corner[i]];
        }
    }
    return shader;
}

static inline sn_vec2 texel_at(const sn_shader *shader, int x, int y)
{
    return sn_apply(shader->to_texels, (sn_vec2){x + 0.5, y + 0.5});
}

static inline uint32_t fixed_step(double step, double scale)
{
    return (uint32_t)(int32_t)(sn_clamp(step, -SN_MAX_PICTURE_SIDE, SN_MAX_PICTURE_SIDE) * scale);
}

/* `texel` must be on the picture. The frame adds one texel and the centres take half away; u has
 * half a step of its 7-bit weight more, to round it. */
static inline sn_cursor cursor_at(const sn_shader *shader, int number, sn_vec2 texel)
{
    const sn_texture_level *level = &shader->texture->levels[number];
    const double scale = 0x10000 >> number;
    return (sn_cursor){
        .texels = level->texels,
        .stride = level->stride,
        .u = (uint32_t)(texel.x * scale) + 0x8100,
        .v = (uint32_t)(texel.y * scale) + 0x8000,
        .step_u = fixed_step(shader->to_texels.a, scale),
        .step_v = fixed_step(shader->to_texels.c, scale),
    };
}

static inline void start_run(const sn_shader *shader, sn_vec2 texel, sn_run *run)
{
    run->fine = cursor_at(shader, shader->level, texel);
    run->coarse_share = shader->coarse_share;
    if (shader->coarse_share) {
        run->coarse = cursor_at(shader, shader->level + 1, texel);
    }
}

/* The share of centre +- reach that lies within 0..length. */
static double overlap(double centre, double reach, double length)
{
    return sn_clamp((sn_min(centre + reach, length) - sn_max(centre - reach, 0)) / (2 * reach), 0,
                    1);
}

static uint32_t apply_tint(const sn_shader *shader, uint32_t pixel, int x, int y)
{
    const sn_vec2 at = sn_apply(shader->to_shares, (sn_vec2){x + 0.5, y + 0.5});
    const double shares[3] = {1 - at.x - at.y, at.x, at.y};
    sn_color tint = {.alpha = (pixel >> 24) / 255.0};
    double strength = 0;
    for (int i = 0; i < 3; i++) {
        tint.red += shares[i] * shader->tints[i].red;
        tint.green += shares[i] * shader->tints[i].green;
        tint.blue += shares[i] * shader->tints[i].blue;
        strength += shares[i] * shader->tints[i].alpha;
    }
    return sn_pixel_mix(pixel, sn_pixel_of(tint), sn_byte_of(strength));
}

uint32_t sn_shade_pixel(const sn_shader *shader, int x, int y)
{
    const sn_texture_level *full = &shader->texture->levels[0];
    const sn_vec2 texel = texel_at(shader, x, y);
    const uint32_t coverage = sn_byte_of(overlap(texel.x, shader->footprint.x, full->width) *
                                         overlap(texel.y, shader->footprint.y, full->height));
    if (coverage == 0) {
        return 0;
    }
    const sn_vec2 nearest = {sn_clamp(texel.x, 0, full->width), sn_clamp(texel.y, 0, full->height)};
    sn_run run;
    start_run(shader, nearest, &run);
    const uint32_t pixel = sn_pixel_scale(sn_run_sample(&run), coverage);
    return shader->tinted && pixel ? apply_tint(shader, pixel, x, y) : pixel;
}

/* Whether a pixel needs nothing but filtering. */
static inline bool is_plain(const sn_shader *shader, int x, int y)
{
    const sn_vec2 texel = texel_at(shader, x, y);
    const sn_box *box = &shader->interior;
    return texel.x >= box->min.x && texel.x <= box->max.x && texel.y >= box->min.y &&
           texel.y <= box->max.y;
}

void sn_shade_span(const sn_shader *shader, sn_canvas *canvas, int row, sn_span span)
{
    uint32_t *pixels = sn_canvas_row(canvas, row);
    /* The interior is convex, so everything between two plain pixels is plain. */
    for (; span.first < span.end && !is_plain(shader, span.first, row); span.first++) {
        const int x = span.first;
        pixels[x] = sn_pixel_over(sn_shade_pixel(shader, x, row), pixels[x]);
    }
    for (; span.first < span.end && !is_plain(shader, span.end - 1, row); span.end--) {
        const int x = span.end - 1;
        pixels[x] = sn_pixel_over(sn_shade_pixel(shader, x, row), pixels[x]);
    }
    for (int x = span.first; x < span.end; x += LONGEST_RUN) {
        const int rest = span.end - x;
        sn_run run;
        start_run(shader, texel_at(shader, x, row), &run);
        canvas->kernels->blend(pixels + x, rest < LONGEST_RUN ? rest : LONGEST_RUN, &run);
    }
}
