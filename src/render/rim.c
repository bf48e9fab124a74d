#include "render/rim.h"

#include <stdlib.h>

enum {
    PIECE_LENGTH = 16,     /* texels */
    MOST_PIECES = 1 << 11, /* of one edge; only one that leaves the picture far behind has more */
};

typedef struct triangle_side {
    int low, high; /* its points, in order of index */
    int triangle, apex;
} triangle_side;

static int compare_sides(const void *left, const void *right)
{
    const triangle_side *a = left;
    const triangle_side *b = right;
    return a->low != b->low ? a->low - b->low : a->high - b->high;
}

static bool is_on_picture(const sn_texture_level *picture, sn_vec2 p)
{
    return p.x >= 0 && p.y >= 0 && p.x < picture->width && p.y < picture->height;
}

static bool is_painted(const sn_texture_level *picture, sn_vec2 p)
{
    return is_on_picture(picture, p) && sn_texture_row(picture, (int)p.y)[(int)p.x] != 0;
}

/* Steps grow with the distance, as far paint matters only to filters that are as wide. */
static double distance_to_paint(const sn_texture_level *picture, sn_vec2 from, sn_vec2 direction)
{
    double distance = 1;
    while (true) {
        const sn_vec2 p = sn_add(from, sn_scale(direction, distance));
        if (!is_on_picture(picture, p)) {
            return INFINITY;
        }
        if (is_painted(picture, p)) {
            return distance;
        }
        distance += sn_max(1, distance / 8);
    }
}

static void survey(const sn_texture_level *picture, sn_vec2 from, sn_vec2 to, sn_rim_piece *piece)
{
    const int samples = (int)sn_clamp(sn_distance(from, to), 0, PIECE_LENGTH) + 1;
    const sn_vec2 nudge = sn_scale(piece->outward, 0.25);
    bool on_border = true;
    bool paint_inside = false;
    bool paint_outside = false;
    piece->room = INFINITY;
    for (int i = 0; i < samples; i++) {
        const sn_vec2 p = sn_lerp(from, to, (i + 0.5) / samples);
        on_border = on_border && !is_on_picture(picture, sn_add(p, nudge));
        paint_inside = paint_inside || is_painted(picture, sn_sub(p, sn_scale(nudge, 2)));
        paint_outside = paint_outside || is_painted(picture, sn_add(p, nudge));
        if (i % 4 == 0) {
            piece->room = sn_min(piece->room, distance_to_paint(picture, p, piece->outward) / 2);
        }
    }
    if (on_border) {
        piece->kind = SN_RIM_BORDER;
    } else if (paint_outside) {
        piece->kind = SN_RIM_CUT;
    } else {
        piece->kind = paint_inside ? SN_RIM_TIGHT : SN_RIM_CLEAR;
    }
}

static bool add_edge(sn_context *cx, const sn_mesh *mesh, const sn_texture *texture,
                     const triangle_side *side, sn_rim *rim)
{
    const sn_vec2 from = mesh->texels[side->low];
    const sn_vec2 to = mesh->texels[side->high];
    const sn_vec2 normal = sn_normalize(sn_perpendicular(sn_sub(to, from)));
    const bool points_in = sn_dot(normal, sn_sub(mesh->texels[side->apex], from)) > 0;
    const int count = (int)sn_clamp(ceil(sn_distance(from, to) / PIECE_LENGTH), 1, MOST_PIECES);
    for (int i = 0; i < count; i++) {
        sn_rim_piece piece = {
            .triangle = side->triangle,
            .from = side->low,
            .to = side->high,
            .apex = side->apex,
            .start = (double)i / count,
            .stop = (double)(i + 1) / count,
            .outward = sn_scale(normal, points_in ? -1 : 1),
        };
        /* An edge that takes its colour from a single point has no outside to look at. */
        if (sn_length(normal) > 0) {
            survey(&texture->levels[0], sn_lerp(from, to, piece.start),
                   sn_lerp(from, to, piece.stop), &piece);
        } else {
            piece.kind = SN_RIM_CUT;
        }
        if (!SN_PUSH(cx, rim, piece)) {
            return false;
        }
    }
    return true;
}

bool sn_rim_trace(sn_context *cx, const sn_mesh *mesh, const sn_texture *texture, sn_rim *rim)
{
    SN_SCRATCH(scratch, cx);
    const int count = 3 * mesh->triangle_count;
    triangle_side *sides = SN_NEW(&scratch, triangle_side, count);
    if (!sides) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int *corner = mesh->triangles[i / 3].corner;
        const int a = corner[i % 3];
        const int b = corner[(i + 1) % 3];
        sides[i] = (triangle_side){a < b ? a : b, a < b ? b : a, i / 3, corner[(i + 2) % 3]};
    }
    qsort(sides, (size_t)count, sizeof *sides, compare_sides);
    for (int i = 0; i < count; i++) {
        const bool shared = (i > 0 && compare_sides(&sides[i - 1], &sides[i]) == 0) ||
                            (i + 1 < count && compare_sides(&sides[i], &sides[i + 1]) == 0);
        if (!shared && !add_edge(cx, mesh, texture, &sides[i], rim)) {
            return false;
        }
    }
    return true;
}
