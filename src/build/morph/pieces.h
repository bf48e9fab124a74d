/* A drawing taken apart into the pieces that morph one by one. */
#ifndef SN_BUILD_MORPH_PIECES_H
#define SN_BUILD_MORPH_PIECES_H

#include "base/memory.h"
#include "geometry/contour.h"
#include "sinew/rig.h"

typedef SN_LIST(struct sn_piece) sn_pieces; /* back to front */

/* A shape if it has contours. Groups remain only where they have a clip or an opacity. */
typedef struct sn_piece {
    sn_node style; /* the name, look and paints, with no outlines, children or clip */
    sn_box box;    /* strokes included */

    int contour_count;
    sn_contour *contours; /* tidy */
    bool solid;           /* an outline and the holes in it, as in sn_tween_request */
    /* For a dashed stroke, the first vertex of each outline as it was drawn. */
    int dash_start_count;
    sn_vertex *dash_starts;

    sn_pieces children;
    sn_pieces *clip; /* or NULL */
} sn_piece;

/* `placement` scales evenly and moves. `first_picture` is added to the paints' pictures. */
bool sn_pieces_of(sn_context *cx, const sn_rig *drawing, sn_affine placement, int first_picture,
                  sn_pieces *pieces);

sn_box sn_pieces_box(sn_pieces pieces);

/* Sets each piece's twin in the other list, or -1, by name, place, size and colour. Then reorders
 * `to`, where that does not change its picture, to follow `from`. */
bool sn_pair_pieces(sn_context *cx, sn_pieces from, sn_pieces to, int *from_twins, int *to_twins);

/* Reorders the holes of two solid pieces so that twins have the same index. Holes with no twin
 * come last. */
bool sn_pair_holes(sn_context *cx, sn_piece *from, sn_piece *to);

#endif
