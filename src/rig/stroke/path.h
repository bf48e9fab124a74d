/* Paths made ready for painting: measured, trimmed and kept near a view. */
#ifndef SN_RIG_STROKE_PATH_H
#define SN_RIG_STROKE_PATH_H

#include "base/memory.h"
#include "geometry/bezier.h"
#include "geometry/box.h"
#include "sinew/drawing.h"

/* A run of segments, each starting where the last one ends. A dot is one segment of no length. */
typedef struct sn_subpath {
    int first, count; /* the count is at least 1 */
    bool closed;
    double start; /* how far along its outline it begins; 0 unless trimmed */
} sn_subpath;

/* Start it zeroed, and always grow it in the same context. */
typedef struct sn_path {
    SN_LIST(sn_cubic) segments;
    SN_LIST(sn_subpath) subpaths;
} sn_path;

static inline sn_cubic sn_line_between(sn_vec2 from, sn_vec2 to)
{
    return (sn_cubic){{from, from, to, to}};
}

sn_cubic sn_cubic_transformed(sn_cubic cubic, sn_affine transform);

/* Whether the chord can stand for the curve, in place and in direction. */
bool sn_cubic_is_line(sn_cubic cubic, double tolerance);

double sn_cubic_arc_length(sn_cubic cubic);

/* Takes a piece of a curve. A hidden piece lies wholly beyond one side of the view. */
typedef bool sn_piece_visitor(void *user, sn_cubic piece, bool hidden);

/* Cuts a curve of any size into a few pieces, in order. Those that are not hidden lie within the
 * view's longer side of it. Stops when the visitor returns false. */
bool sn_cubic_split_by_view(sn_cubic cubic, sn_box view, sn_piece_visitor *visit, void *user);

/* Empties the path and keeps its memory. */
void sn_path_clear(sn_path *path);

/* Starts a subpath, to which at least one segment must be added. */
bool sn_path_begin(sn_context *cx, sn_path *path, bool closed);
bool sn_path_add(sn_context *cx, sn_path *path, sn_cubic segment);

/* Adds a posed outline without its segments of no length. An open lone vertex adds nothing. */
bool sn_path_add_outline(sn_context *cx, sn_path *path, const sn_outline *outline,
                         const sn_vec2 *points, sn_affine transform);

void sn_path_transform(sn_path *path, sn_affine transform);

/* The box of the points and handles. */
sn_box sn_path_hull(const sn_path *path);

/* Whether the look's trim leaves out any of the outline. */
bool sn_look_is_trimmed(const sn_look *look);

/* Adds the stretch of each subpath that the look's trim keeps. A stretch that wraps round is one
 * subpath if the original is closed, else two. */
bool sn_path_add_trimmed(sn_context *cx, sn_path *path, const sn_path *whole, const sn_look *look);

/* Adds a path that fills the same part of the view as `whole`, but never goes far outside it. */
bool sn_path_add_confined(sn_context *cx, sn_path *path, const sn_path *whole, sn_box view);

#endif
