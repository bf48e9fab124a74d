#include "build/puppet/body/swatch.h"

#include "geometry/box.h"
#include "render/canvas.h"
#include "render/still.h"
#include "rig/pixels.h"

enum {
    FAINTEST_ALPHA = 16,
    OPAQUE_ALPHA = 250,
    MOST_SAMPLES = 1000
};

static const uint8_t *pixel_at(const sn_image *image, double x, double y)
{
    static const uint8_t CLEAR[4] = {0};
    if (!(x >= 0 && y >= 0 && x < image->width && y < image->height)) {
        return CLEAR;
    }
    return sn_image_pixel(image, (int)x, (int)y);
}

static sn_vec2 in_pixels(const sn_swatch *swatch, sn_vec2 place)
{
    return sn_scale(sn_sub(place, swatch->corner), 1 / swatch->pixel);
}

/* Only those that the drawing paints with. */
static const sn_texture *make_textures(sn_context *cx, const sn_rig *rig, const sn_drawing *drawing)
{
    sn_texture *textures = SN_NEW(cx, sn_texture, rig->picture_count);
    for (int i = 0; textures && i < 2 * drawing->node_count; i++) {
        const sn_node *node = drawing->nodes[i / 2];
        const sn_paint *paint = i % 2 ? &node->stroke.paint : &node->fill;
        if (paint->kind != SN_PAINT_PICTURE || textures[paint->picture].level_count > 0) {
            continue;
        }
        static uint8_t grey[4] = {128, 128, 128, 255};
        const sn_image stand_in = {1, 1, grey};
        const sn_image *image = &rig->pictures[paint->picture].image;
        if (!sn_texture_init(cx, &textures[paint->picture], image->rgba ? image : &stand_in)) {
            return NULL;
        }
    }
    return textures;
}

static bool paint_at_rest(sn_context *cx, const sn_rig *rig, const sn_part *art, sn_affine camera,
                          sn_canvas *canvas)
{
    const sn_texture *textures = make_textures(cx, rig, art->drawing);
    if (!textures) {
        return false;
    }
    const sn_pen pen = {.cairo = sn_canvas_begin_paths(canvas),
                        .camera = camera,
                        .size = {canvas->width, canvas->height}};
    const bool painted = sn_paint_still(cx, art, textures, &pen);
    return sn_canvas_end_paths(cx, pen.cairo) && painted;
}

static bool paint_drawing(sn_context *cx, const sn_rig *rig, const sn_part *art, int side,
                          sn_swatch *swatch)
{
    SN_SCRATCH(scratch, cx);
    const sn_box box = sn_drawing_bounds(art->drawing, art->points, NULL, SN_IDENTITY);
    const sn_vec2 size = sn_box_size(box);
    if (sn_box_is_empty(box) || sn_max(size.x, size.y) < 1e-9) {
        return true;
    }
    swatch->pixel = sn_max(size.x, size.y) / side;
    swatch->corner = sn_box_grow(box, swatch->pixel).min;
    const int width = (int)(size.x / swatch->pixel) + 3;
    const int height = (int)(size.y / swatch->pixel) + 3;
    swatch->image = (sn_image){width, height, SN_NEW(cx, uint8_t, 4 * width * height)};
    const sn_affine placement =
        sn_affine_make(swatch->corner, 0, (sn_vec2){swatch->pixel, swatch->pixel});
    sn_canvas canvas;
    if (!swatch->image.rgba || !sn_canvas_init(&scratch, &canvas, width, height) ||
        !paint_at_rest(&scratch, rig, art, sn_invert(placement), &canvas)) {
        return false;
    }
    sn_canvas_export(&canvas, &swatch->image);
    return true;
}

static bool survey(sn_context *cx, sn_swatch *swatch)
{
    const sn_image *image = &swatch->image;
    double painted = 0;
    double opaque = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            painted += pixel_at(image, x, y)[3] >= FAINTEST_ALPHA;
            opaque += pixel_at(image, x, y)[3] >= OPAQUE_ALPHA;
        }
    }
    swatch->is_opaque = 2 * opaque > painted;
    swatch->area = painted * swatch->pixel * swatch->pixel;
    const int stride = 1 + (int)sqrt(painted / MOST_SAMPLES);
    for (int y = 0; y < image->height; y += stride) {
        for (int x = 0; x < image->width; x += stride) {
            if (pixel_at(image, x, y)[3] < FAINTEST_ALPHA) {
                continue;
            }
            const sn_vec2 centre = {x + 0.5, y + 0.5};
            const sn_vec2 place = sn_add(swatch->corner, sn_scale(centre, swatch->pixel));
            swatch->bounds = sn_box_with(swatch->bounds, place);
            if (!SN_PUSH(cx, &swatch->samples, place)) {
                return false;
            }
        }
    }
    swatch->bounds = sn_box_grow(swatch->bounds, stride * swatch->pixel);
    return true;
}

bool sn_swatch_make(sn_context *cx, const sn_rig *rig, const sn_part *art, int side,
                    sn_swatch *swatch)
{
    *swatch = (sn_swatch){.pixel = 1, .bounds = SN_EMPTY_BOX};
    if (art->mesh) {
        swatch->image = rig->pictures[art->mesh->picture].image;
        swatch->corner = sn_origin(sn_mesh_placement(art->mesh));
        swatch->pixel = 1 / art->mesh->density;
    }
    return (art->mesh || paint_drawing(cx, rig, art, side, swatch)) && survey(cx, swatch);
}

double sn_swatch_alpha(const sn_swatch *swatch, sn_vec2 place)
{
    const sn_image *image = &swatch->image;
    const sn_vec2 at = sn_sub(in_pixels(swatch, place), (sn_vec2){0.5, 0.5});
    const double x = floor(at.x);
    const double y = floor(at.y);
    const double upper = sn_mix(pixel_at(image, x, y)[3], pixel_at(image, x + 1, y)[3], at.x - x);
    const double lower =
        sn_mix(pixel_at(image, x, y + 1)[3], pixel_at(image, x + 1, y + 1)[3], at.x - x);
    return sn_mix(upper, lower, at.y - y) / 255;
}

sn_color sn_swatch_color(const sn_swatch *swatch, sn_vec2 place)
{
    const sn_vec2 at = in_pixels(swatch, place);
    const uint8_t *pixel = pixel_at(&swatch->image, at.x, at.y);
    return (sn_color){pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
}

bool sn_swatch_has(const sn_swatch *swatch, sn_vec2 place)
{
    const sn_vec2 at = in_pixels(swatch, place);
    return pixel_at(&swatch->image, at.x, at.y)[3] >= FAINTEST_ALPHA;
}

double sn_swatch_share(const sn_swatch *swatch, sn_vec2 from, sn_vec2 to)
{
    const int stations = 20;
    double painted = 0;
    for (int i = 0; i < stations; i++) {
        painted += sn_swatch_has(swatch, sn_lerp(from, to, (i + 0.5) / stations));
    }
    return painted / stations;
}

double sn_swatch_reach(const sn_swatch *swatch, sn_vec2 from, sn_vec2 way)
{
    const int most_steps = swatch->image.width + swatch->image.height;
    int steps = 0;
    while (steps < most_steps &&
           sn_swatch_has(swatch, sn_add(from, sn_scale(way, steps * swatch->pixel)))) {
        steps++;
    }
    return steps * swatch->pixel;
}

static bool lies_on(const sn_swatch *upper, const sn_swatch *lower)
{
    for (int i = 0; i < upper->samples.count; i++) {
        if (sn_swatch_has(lower, upper->samples.items[i])) {
            return true;
        }
    }
    return false;
}

bool sn_swatches_overlap(const sn_swatch *a, const sn_swatch *b)
{
    return !sn_box_is_empty(sn_box_intersection(a->bounds, b->bounds)) &&
           (lies_on(a, b) || lies_on(b, a));
}
