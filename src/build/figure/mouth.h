/* The mouth of a figure in one picture: traced between its corners, painted out, and drawn again as
 * a shape that a face can open. */
#ifndef SN_BUILD_FIGURE_MOUTH_H
#define SN_BUILD_FIGURE_MOUTH_H

#include "build/figure/raster.h"
#include "sinew/drawing.h"

enum {
    SN_MOUTH_WIDTH = 96, /* in cells of its chart */
    SN_MOUTH_STRIDE = 4, /* cells between the stations at which it is measured */
    SN_MOUTH_STATIONS = SN_MOUTH_WIDTH / SN_MOUTH_STRIDE + 1
};

/* The picture round a mouth, resampled so that its corners are at (0, 0) and (SN_MOUTH_WIDTH, 0).
 */
typedef struct sn_mouth_chart {
    sn_affine to_picture;
    sn_patch_grid grid;
    sn_color *colors; /* per cell */
    sn_color skin;
    double *gaps;     /* per cell: how much it differs from the skin */
    double least_gap; /* of ink */
    sn_patch ink;     /* the mouth's, with whatever it encloses; empty if none is drawn */
    double tops[SN_MOUTH_STATIONS], bottoms[SN_MOUTH_STATIONS]; /* of that ink */
} sn_mouth_chart;

/* A face in line art may be clear, so alpha counts too. */
double sn_paint_gap(sn_color a, sn_color b);

/* The colour that most of these cells are near. The patch must not be empty. */
sn_color sn_mouth_commonest(const sn_mouth_chart *chart, sn_patch cells);

/* The corners are in pixels, and apart. */
bool sn_mouth_trace(sn_context *cx, const sn_image *picture, const sn_vec2 corners[2],
                    sn_mouth_chart *chart);

/* mouth_paint.c. Paints the ink over with the skin round it. `sheet` is of the picture's size. */
bool sn_mouth_paint_out(sn_context *cx, const sn_mouth_chart *chart, const sn_image *sheet);

/* A line, or a closed shape if it was drawn open; a dark line if nothing was drawn. A unit of the
 * result is `density` pixels. */
sn_node sn_mouth_shape(sn_context *cx, const sn_mouth_chart *chart, double density);

#endif
