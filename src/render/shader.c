#include "render/shader.h"

#include "sinew/limits.h"

enum {
    RUNS_PER_BATCH = 64,
    LONGEST_RUN = 256, /* pixels; keeps the drift of 16.16 steps under 1/256 texel */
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

/* The steepest gradient is twice the mean over the canvas. On a triangle with sides e1 and e2 along
 * which u grows by u1 and u2, |grad u| x doubled area = |u1 e2 - u2 e1|. */
sn_posed_mesh sn_posed_mesh_of(const sn_mesh *mesh, const sn_texture *texture,
                               const sn_vec2 *points, const sn_tint *tint)
{
    sn_posed_mesh posed = {.mesh = mesh, .texture = texture, .points = points, .tint = tint};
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
    posed.steepest = sn_scale(gradients, area > 0 ? 2 / area : 0);
    return posed;
}

/* Picks the two levels whose texels bracket a pixel in size. Their shares are linear in that size,
 * and go in steps of 1/32, so that rounding in the corners cannot blur a picture at 1:1. */
static void choose_levels(sn_sampler *sampler, sn_affine to_texels, sn_vec2 steepest)
{
    const sn_vec2 scales = sn_principal_scales(to_texels);
    double size = sn_max(sqrt(scales.x * scales.y), scales.x / anisotropy);
    size = sn_min(size, sn_max(steepest.x, steepest.y));
    const int last = sampler->texture->level_count - 1;
    const int steps = 32;
    while (size >= 2 - 0.5 / steps && sampler->level < last) {
        size /= 2;
        sampler->level++;
    }
    if (sampler->level < last) {
        const int step = (int)sn_clamp((size - 1) * steps + 0.5, 0, steps - 1);
        sampler->coarse_share = step * (SN_WHOLE_SHARE / steps);
    }
}

static inline int32_t to_fixed(double texels)
{
    return (int32_t)(sn_clamp(texels, -SN_MAX_PICTURE_SIDE, SN_MAX_PICTURE_SIDE) * 0x10000);
}

static sn_vec2 no_longer_than(sn_vec2 v, double limit)
{
    return sn_dot(v, v) > limit * limit ? sn_scale(v, limit / sn_length(v)) : v;
}

static inline bool holds(const sn_box *box, sn_vec2 p)
{
    return p.x >= box->min.x && p.x <= box->max.x && p.y >= box->min.y && p.y <= box->max.y;
}

/* Where a pixel can have its centre and lie wholly on the picture. */
static sn_box interior_of(const sn_shader *shader)
{
    const sn_texture_level *full = &shader->sampler.texture->levels[0];
    const sn_vec2 reach = {(fabs(shader->gradient_u.x) + fabs(shader->gradient_u.y)) / 2,
                           (fabs(shader->gradient_v.x) + fabs(shader->gradient_v.y)) / 2};
    return (sn_box){reach, sn_sub((sn_vec2){full->width, full->height}, reach)};
}

sn_shader sn_shader_of(const sn_posed_mesh *posed, int triangle)
{
    sn_vec2 in_picture[3];
    sn_vec2 on_canvas[3];
    picture_corners(posed->mesh, triangle, in_picture);
    sn_posed_corners(posed, triangle, on_canvas);

    const sn_affine m = sn_affine_between(on_canvas, in_picture);
    sn_shader shader = {
        .sampler = {.texture = posed->texture, .step_u = to_fixed(m.a), .step_v = to_fixed(m.c)},
        .to_texels = m,
        .gradient_u = no_longer_than((sn_vec2){m.a, m.b}, posed->steepest.x),
        .gradient_v = no_longer_than((sn_vec2){m.c, m.d}, posed->steepest.y),
        .interior = SN_EMPTY_BOX,
        .tint = posed->tint,
        .triangle = posed->mesh->triangles[triangle],
    };
    choose_levels(&shader.sampler, m, posed->steepest);
    if (shader.tint) {
        const sn_vec2 unit[3] = {{0, 0}, {1, 0}, {0, 1}};
        shader.to_shares = sn_affine_between(on_canvas, unit);
    } else {
        shader.interior = interior_of(&shader);
        shader.all_interior = holds(&shader.interior, in_picture[0]) &&
                              holds(&shader.interior, in_picture[1]) &&
                              holds(&shader.interior, in_picture[2]);
    }
    return shader;
}

static inline sn_vec2 texel_at(const sn_shader *shader, int x, int y)
{
    return sn_apply(shader->to_texels, (sn_vec2){x + 0.5, y + 0.5});
}

/* The share of a pixel in which a coordinate of the picture is within 0..length. */
static double area_within(double centre, sn_vec2 gradient, double length)
{
    return sn_pixel_area_under(gradient, centre) + sn_pixel_area_under(gradient, length - centre) -
           1;
}

uint32_t sn_shade_pixel(const sn_shader *shader, int x, int y)
{
    const sn_texture_level *full = &shader->sampler.texture->levels[0];
    const sn_vec2 texel = texel_at(shader, x, y);
    const uint32_t coverage = sn_byte_of(area_within(texel.x, shader->gradient_u, full->width) *
                                         area_within(texel.y, shader->gradient_v, full->height));
    const uint32_t sample = sn_sample(&shader->sampler, to_fixed(sn_clamp(texel.x, 0, full->width)),
                                      to_fixed(sn_clamp(texel.y, 0, full->height)));
    const uint32_t pixel = sn_pixel_scale(sample, coverage);
    if (!shader->tint || pixel == 0) {
        return pixel;
    }
    const sn_vec2 shares = sn_apply(shader->to_shares, (sn_vec2){x + 0.5, y + 0.5});
    return sn_tint_pixel(shader->tint, shader->triangle, shares, pixel);
}

/* Draws the ends of a span that are not in the interior. That is convex, so the rest is. */
static sn_span shade_ends(const sn_shader *shader, uint32_t *pixels, int row, sn_span span)
{
    while (span.first < span.end && !holds(&shader->interior, texel_at(shader, span.first, row))) {
        const int x = span.first++;
        pixels[x] = sn_pixel_over(sn_shade_pixel(shader, x, row), pixels[x]);
    }
    while (span.first < span.end &&
           !holds(&shader->interior, texel_at(shader, span.end - 1, row))) {
        const int x = --span.end;
        pixels[x] = sn_pixel_over(sn_shade_pixel(shader, x, row), pixels[x]);
    }
    return span;
}

void sn_shade_scan(const sn_shader *shader, const sn_scan *scan, sn_canvas *canvas)
{
    sn_run runs[RUNS_PER_BATCH];
    int count = 0;
    for (int row = scan->rows.first; row < scan->rows.end; row++) {
        sn_span span = sn_scan_row(scan, row);
        if (!shader->all_interior) {
            span = shade_ends(shader, sn_canvas_row(canvas, row), row, span);
        }
        /* An empty run costs less than a branch that cannot be predicted. */
        do {
            const int rest = span.end - span.first;
            const sn_vec2 texel = texel_at(shader, span.first, row);
            runs[count++] =
                (sn_run){to_fixed(texel.x), to_fixed(texel.y), row * canvas->width + span.first,
                         rest < LONGEST_RUN ? rest : LONGEST_RUN};
            if (count == RUNS_PER_BATCH) {
                canvas->kernels->blend(canvas->pixels, &shader->sampler, runs, count);
                count = 0;
            }
            span.first += LONGEST_RUN;
        } while (span.first < span.end);
    }
    canvas->kernels->blend(canvas->pixels, &shader->sampler, runs, count);
}
