#include "render/fringe.h"

#include <stdlib.h>

/* How far from the rim, in pixels, each kind of fringe goes. */
static const double border_radius = 0.75; /* past half a pixel's diagonal */
static const double cut_radius = 1;       /* past its coverage, to keep other fringes off */
static const double minified_radius = 2;  /* where the trilinear filter has died away */

/* A piece of the rim, on the canvas. */
typedef struct placed_piece {
    int index;
    sn_vec2 from, to;
    sn_vec2 corner; /* of its triangle: unlike `from`, exactly on the edge */
    sn_vec2 inward; /* a normal as long as the edge, so also exact */
    double radius;
} placed_piece;

static uint8_t *layers_at(const sn_fringe *fringe, const sn_fringe_pixel *pixel)
{
    return &fringe->layers[pixel->y * fringe->canvas->width + pixel->x];
}

static uint32_t *color_at(const sn_fringe *fringe, const sn_fringe_pixel *pixel)
{
    return sn_canvas_row(fringe->canvas, pixel->y) + pixel->x;
}

static int zone_of(double position, int length)
{
    return (int)sn_clamp(position * SN_FRINGE_ZONES / length, 0, SN_FRINGE_ZONES - 1);
}

bool sn_fringe_is_near(const sn_fringe *fringe, sn_box box)
{
    const sn_canvas *canvas = fringe->canvas;
    const int last = zone_of(box.max.y, canvas->height);
    uint64_t columns = 0;
    for (int row = zone_of(box.min.y, canvas->height); row <= last; row++) {
        columns |= fringe->zones[row];
    }
    return (columns & UINT64_MAX << zone_of(box.min.x, canvas->width) &
            UINT64_MAX >> (SN_FRINGE_ZONES - 1 - zone_of(box.max.x, canvas->width))) != 0;
}

static double radius_of(const sn_rim_piece *piece, const sn_shader *shader)
{
    if (piece->kind == SN_RIM_CUT) {
        return cut_radius;
    }
    if (piece->kind == SN_RIM_BORDER) {
        return border_radius;
    }
    if (piece->kind == SN_RIM_CLEAR && !sn_shader_minifies(shader)) {
        return 0;
    }
    const sn_affine m = shader->to_texels;
    const sn_vec2 n = piece->outward;
    const double texel = 1 / sn_length((sn_vec2){m.a * n.x + m.c * n.y, m.b * n.x + m.d * n.y});
    const double spread = sn_shader_minifies(shader) ? minified_radius : 0.75 * texel;
    return sn_clamp(sn_min(spread, piece->room * texel), 0, SN_FRINGE_REACH);
}

/* Breaks ties as the scan does. */
static bool is_inside(const placed_piece *piece, sn_vec2 centre)
{
    const double depth = sn_dot(piece->inward, sn_sub(centre, piece->corner));
    if (depth != 0) {
        return depth > 0;
    }
    return piece->inward.x != 0 ? piece->inward.x > 0 : piece->inward.y > 0;
}

/* The columns of a row that may lie within the radius. */
static sn_span columns_near(const placed_piece *piece, int row, int width)
{
    const double height = piece->to.y - piece->from.y;
    double a = piece->from.x;
    double b = piece->to.x;
    if (height != 0) {
        const double descent = row + 0.5 - piece->from.y;
        a = sn_mix(piece->from.x, piece->to.x, sn_clamp((descent - piece->radius) / height, 0, 1));
        b = sn_mix(piece->from.x, piece->to.x, sn_clamp((descent + piece->radius) / height, 0, 1));
    }
    return sn_span_between(sn_min(a, b) - piece->radius, sn_max(a, b) + piece->radius, width);
}

static bool note_pixel(sn_context *cx, sn_fringe *fringe, const placed_piece *piece, int x, int y)
{
    const sn_vec2 centre = {x + 0.5, y + 0.5};
    const bool is_cut = fringe->rim->items[piece->index].kind == SN_RIM_CUT;
    sn_fringe_pixel pixel = {.x = x, .y = y, .piece = piece->index};
    pixel.inside = is_inside(piece, centre);
    if (pixel.inside && !is_cut) {
        return true;
    }
    pixel.distance = sn_segment_distance(centre, piece->from, piece->to);
    if (!(pixel.distance < piece->radius)) {
        return true;
    }
    *layers_at(fringe, &pixel) = 0;
    const int column = zone_of(centre.x, fringe->canvas->width);
    fringe->zones[zone_of(centre.y, fringe->canvas->height)] |= (uint64_t)1 << column;
    if (!is_cut) {
        return SN_PUSH(cx, &fringe->spread, pixel);
    }
    pixel.inward = sn_normalize(piece->inward);
    pixel.below = *color_at(fringe, &pixel);
    return SN_PUSH(cx, &fringe->cut, pixel);
}

static bool gather_piece(sn_context *cx, sn_fringe *fringe, int index, double radius)
{
    const sn_rim_piece *piece = &fringe->rim->items[index];
    const sn_vec2 from = fringe->posed->points[piece->from];
    const sn_vec2 to = fringe->posed->points[piece->to];
    const double area = sn_double_area(from, to, fringe->posed->points[piece->apex]);
    if (area == 0 || radius == 0) {
        return true;
    }
    const placed_piece placed = {
        .index = index,
        .from = sn_lerp(from, to, piece->start),
        .to = sn_lerp(from, to, piece->stop),
        .corner = from,
        .inward = sn_scale(sn_perpendicular(sn_sub(to, from)), area > 0 ? 1 : -1),
        .radius = radius,
    };
    const sn_span rows =
        sn_span_between(sn_min(placed.from.y, placed.to.y) - radius,
                        sn_max(placed.from.y, placed.to.y) + radius, fringe->canvas->height);
    for (int y = rows.first; y < rows.end; y++) {
        const sn_span columns = columns_near(&placed, y, fringe->canvas->width);
        for (int x = columns.first; x < columns.end; x++) {
            if (!note_pixel(cx, fringe, &placed, x, y)) {
                return false;
            }
        }
    }
    return true;
}

/* The shader of the triangle last asked for; neighbours on the rim mostly share one. */
typedef struct shader_cache {
    int triangle;
    sn_shader shader;
} shader_cache;

static const sn_shader *shader_for(const sn_fringe *fringe, int piece, shader_cache *cache)
{
    const int triangle = fringe->rim->items[piece].triangle;
    if (cache->triangle != triangle) {
        *cache = (shader_cache){triangle, sn_shader_of(fringe->posed, triangle)};
    }
    return &cache->shader;
}

bool sn_fringe_gather(sn_context *cx, sn_fringe *fringe)
{
    shader_cache cache = {.triangle = -1};
    for (int i = 0; i < fringe->rim->count; i++) {
        const double radius = radius_of(&fringe->rim->items[i], shader_for(fringe, i, &cache));
        if (!gather_piece(cx, fringe, i, radius)) {
            return false;
        }
    }
    return true;
}

/* By pixel, and the nearest piece first. */
static int compare_pixels(const void *left, const void *right)
{
    const sn_fringe_pixel *a = left;
    const sn_fringe_pixel *b = right;
    if (a->y != b->y) {
        return a->y - b->y;
    }
    if (a->x != b->x) {
        return a->x - b->x;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->piece - b->piece;
}

/* The part of a pixel that lies across a cut from its centre: lost if the centre is inside. */
static double area_gained(const sn_fringe_pixel *pixel)
{
    const double area = sn_pixel_area_under(pixel->inward, -pixel->distance);
    return pixel->inside ? -area : area;
}

/* The layers at the centre, corrected by the nearest cut and by the nearest that faces it, which
 * is the other side of a sliver or of a crack. */
static double cut_coverage(const sn_fringe_pixel *notes, int count, int layers)
{
    const double coverage = layers + area_gained(&notes[0]);
    for (int i = 1; i < count; i++) {
        if (sn_dot(notes[i].inward, notes[0].inward) < -0.5) {
            return coverage + area_gained(&notes[i]);
        }
    }
    return coverage;
}

static void draw_cuts(sn_fringe *fringe, shader_cache *cache)
{
    sn_fringe_pixel *notes = fringe->cut.items;
    qsort(notes, (size_t)fringe->cut.count, sizeof *notes, compare_pixels);
    for (int first = 0, end = 0; first < fringe->cut.count; first = end) {
        const sn_fringe_pixel *pixel = &notes[first];
        while (end < fringe->cut.count && notes[end].x == pixel->x && notes[end].y == pixel->y) {
            end++;
        }
        uint8_t *layers = layers_at(fringe, pixel);
        uint32_t *color = color_at(fringe, pixel);
        const uint32_t coverage = sn_byte_of(cut_coverage(pixel, end - first, *layers));
        if (*layers == 0) {
            const sn_shader *shader = shader_for(fringe, pixel->piece, cache);
            *color = sn_pixel_over(sn_shade_pixel(shader, pixel->x, pixel->y), *color);
            *layers = 1;
        }
        *color = sn_pixel_mix(pixel->below, *color, coverage);
    }
}

void sn_fringe_draw(sn_fringe *fringe)
{
    shader_cache cache = {.triangle = -1};
    if (fringe->cut.count > 0) {
        draw_cuts(fringe, &cache);
    }
    for (int i = 0; i < fringe->spread.count; i++) {
        const sn_fringe_pixel *pixel = &fringe->spread.items[i];
        uint8_t *layers = layers_at(fringe, pixel);
        if (*layers == 0) {
            const sn_shader *shader = shader_for(fringe, pixel->piece, &cache);
            uint32_t *color = color_at(fringe, pixel);
            *color = sn_pixel_over(sn_shade_pixel(shader, pixel->x, pixel->y), *color);
            *layers = 1;
        }
    }
}
