/* A small stroke font for labels, so that pictures do not depend on the fonts of a machine. */
#ifndef SN_RENDER_FONT_H
#define SN_RENDER_FONT_H

#include "render/pen.h"

/* `scale` is the stroke's width in pixels; a line is 9 of them high. */
sn_vec2 sn_text_size(const char *text, int scale);

/* An ASCII character's strokes, separated by spaces: each is a run of points written as two digits,
 * x then y. `advance` is in the same units. */
const char *sn_glyph_strokes(char character, int *advance);

/* Draws UTF-8 text from its top left corner, on whole pixels. What is not ASCII shows as a box. */
void sn_draw_text(const sn_pen *pen, const char *text, sn_vec2 corner, int scale, sn_color color);

#endif
