/* A captured clip as lines: front beside side, with its plants and the trails of its feet. */
#ifndef RENDER_SKIN_STICK_FIGURE_H
#define RENDER_SKIN_STICK_FIGURE_H

#include "base/memory.h"
#include "sinew/drawing.h"
#include "sinew/performer.h"

/* Back to front. */
typedef enum sketch_pen {
    PEN_FLOOR,
    PEN_LABEL,
    PEN_LEFT_TRAIL,
    PEN_RIGHT_TRAIL,
    PEN_LEFT_LIMB,
    PEN_TRUNK,
    PEN_RIGHT_LIMB,
    PEN_PLANT,
    PEN_SLIDE,
    PEN_COUNT
} sketch_pen;

typedef struct sketch_line {
    sketch_pen pen;
    int first, count; /* of the sketch's points */
} sketch_line;

/* Every frame has the same lines. One that is not to be seen has all its points in one place. */
typedef struct sketch {
    SN_LIST(sketch_line) lines;
    SN_LIST(sn_vec2) points;
} sketch;

typedef struct stick_figure stick_figure;

/* `source` may be NULL; if not, it is drawn above the clip, and its plants mark both. */
stick_figure *stick_figure_create(sn_context *cx, const sn_performer *clip,
                                  const sn_performer *source);
sn_box stick_figure_page(const stick_figure *figure);

/* Replaces the sketch by that of a frame of the paths. Always pass the same context. */
bool stick_figure_sketch(sn_context *cx, const stick_figure *figure, int frame, sketch *drawn);

/* A shape with the look of a pen, and no outlines yet. */
sn_node sketch_pen_node(sketch_pen pen);

#endif
