/* From a picture's alpha to outlines that keep half a pixel clear of everything visible, except
 * along the picture's border, which they never leave. All lengths are pixels. */
#ifndef SN_BUILD_SILHOUETTE_H
#define SN_BUILD_SILHOUETTE_H

#include "geometry/mesh/triangulate.h"
#include "sinew/image.h"

/* Flags of a cell: whether the grown paint covers it, and whether a contour has a point in the
 * middle of its left or top side. */
enum {
    SN_CELL_COVERED = 1,
    SN_CELL_LEFT_POINT = 2,
    SN_CELL_TOP_POINT = 4
};

typedef struct sn_silhouette {
    int width, height;
    uint16_t *cells;      /* one for each pixel, inside a ring of empty ones */
    double area;          /* of the covered cells */
    double clearance;     /* the contours keep at least this far from visible pixels */
    sn_outlines contours; /* a point for each pixel's side; they neither cross nor touch */
} sn_silhouette;

/* For x in -1..width and y in -1..height. */
static inline uint16_t *sn_silhouette_cell(const sn_silhouette *silhouette, int x, int y)
{
    return &silhouette->cells[(size_t)(y + 1) * (size_t)(silhouette->width + 2) + (size_t)(x + 1)];
}

/* Grows the visible pixels by `margin`, at least 1.5, and traces the result. */
bool sn_silhouette_trace(sn_context *cx, const sn_image *image, double margin,
                         sn_silhouette *silhouette);

typedef struct sn_simplify_options {
    double slack; /* how far the outline may stray outside the contour */
    bool blunt;   /* leave no inner corner too sharp for refinement */
    double (*spacing)(const void *user, sn_vec2 place); /* the edge length wanted, or NULL */
    const void *user;
} sn_simplify_options;

/* Keeps few of the contours' points. The cells are used as working space and left as they were. */
bool sn_silhouette_simplify(sn_context *cx, sn_silhouette *silhouette,
                            const sn_simplify_options *options, sn_outlines *outlines);

#endif
