/* Building outlines from SVG's drawing commands. */
#ifndef SN_FORMATS_SVG_PATH_H
#define SN_FORMATS_SVG_PATH_H

#include "base/memory.h"
#include "sinew/drawing.h"

/* Start it as {.cx, .room}. Failures are recorded in the context, to be checked at the end. */
typedef struct svg_path {
    sn_context *cx;
    int room; /* for how many more vertices; below 0 once some had to be left out */
    SN_LIST(sn_outline) outlines;
    SN_LIST(sn_vertex) open; /* the outline being drawn */
    sn_vec2 start, at;
} svg_path;

void sn_svg_move_to(svg_path *path, sn_vec2 to);
void sn_svg_line_to(svg_path *path, sn_vec2 to);

typedef struct svg_arc {
    sn_vec2 radii;
    double rotation;
    bool large, clockwise;
} svg_arc;

/* One cubic for each quarter turn or less, which is within 0.03 % of the radius. */
void sn_svg_arc_to(svg_path *path, svg_arc arc, sn_vec2 to);

/* Ends the outline being drawn. A lone move leaves nothing. */
void sn_svg_end_outline(svg_path *path, bool closed);

/* Draws path data as far as it is valid. Returns where the fault is, or NULL. */
const char *sn_svg_draw_data(svg_path *path, const char *data);

/* Adds a closed rectangle, with round corners if both radii are positive. */
void sn_svg_draw_box(svg_path *path, sn_box box, sn_vec2 radii);

#endif
