/* Figures drawn as a child might, with known joints. */
#ifndef TESTS_SUPPORT_SKETCH_H
#define TESTS_SUPPORT_SKETCH_H

#include "build/figure/joints.h"
#include "support/support.h"

enum {
    SKETCH_SIDE = 360
};

#define SKETCH_INK ((sn_color){0.1, 0.1, 0.25, 1})
#define SKETCH_SHIRT ((sn_color){0.85, 0.2, 0.15, 1})
#define SKETCH_SKIN ((sn_color){0.2, 0.55, 0.85, 1})

/* Radii are pixels, and 0 draws a line. Angles are degrees out from hanging, the left first. */
typedef struct sketch_style {
    double head, trunk, limb;
    double arms[2], elbows[2], legs[2];
    bool is_hollow; /* lines round bare paper */
    bool has_fingers, has_ears;
} sketch_style;

typedef struct sketch {
    sn_image image; /* on a clear ground; bare paper within the lines is white */
    sn_figure_joints joints;
} sketch;

sketch_style plain_style(void);
sketch_style random_style(void);
sketch draw_sketch(sketch_style style);

/* A line with round ends. */
void draw_stroke(const sn_image *image, sn_vec2 from, sn_vec2 to, double radius, sn_color color);

/* The picture on grainy paper, under a light that fades and a soft shadow. */
sn_image photograph(const sn_image *image);

/* With an EXIF block that gives this orientation. */
void write_jpeg(const char *path, const sn_image *image, int orientation);

#endif
