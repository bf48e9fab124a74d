/* What the rows of a silhouette say of a figure that is kept whole, and its rig for idling. */
#ifndef SN_BUILD_FIGURE_PROPORTIONS_H
#define SN_BUILD_FIGURE_PROPORTIONS_H

#include "build/figure/raster.h"
#include "sinew/report.h"
#include "sinew/rig.h"

enum {
    SN_LEAST_FIGURE_HEIGHT = 24
};

/* Rows in which ink reaches well past the torso on one side. */
typedef struct sn_appendage {
    int first_row, end_row; /* without the last */
    bool is_left;           /* on the screen */
    double reach;           /* from the axis */
} sn_appendage;

/* In pixels. */
typedef struct sn_proportions {
    sn_box box;
    double axis;
    double *half_widths; /* per row of the box, of the ink at the axis */
    int foot_row;
    int feet_from, feet_to;

    int neck_row; /* or -1, when what follows is not measured */
    bool is_neck_given;
    int hip_row;
    double torso_half_width;
    double head_centre, head_half_width;
    SN_LIST(sn_appendage) appendages;
} sn_proportions;

/* The picture's ink is at least SN_LEAST_FIGURE_HEIGHT high. `neck_row` is -1 to look for the neck,
 * or else within sn_neck_rows(). */
bool sn_proportions_measure(sn_context *cx, const sn_image *picture, int neck_row,
                            sn_proportions *proportions);

/* The first (x) and last (y) row that a neck may be in. */
sn_vec2 sn_neck_rows(sn_box ink);

/* `scale` is the size of a pixel in the figures. */
void sn_proportions_describe(const sn_proportions *proportions, double scale, sn_figure *figures);

/* Gives an empty rig the bones root, ground, spine, chest and head, controls for them, and a part.
 * `mesh` places the picture that was measured, in which a neck was found. */
bool sn_idle_rig_make(sn_context *cx, const sn_proportions *proportions, sn_mesh mesh, sn_rig *rig);

#endif
