/* The boundary of a mesh, in short pieces, and what the picture holds along each. */
#ifndef SN_RENDER_RIM_H
#define SN_RENDER_RIM_H

#include "base/memory.h"
#include "render/texture.h"
#include "sinew/rig.h"

typedef enum sn_rim_kind {
    SN_RIM_CLEAR,  /* no paint within a texel: only a minified picture spreads this far */
    SN_RIM_TIGHT,  /* the paint ends here, and any filter spreads it past the mesh */
    SN_RIM_BORDER, /* on the picture's border */
    SN_RIM_CUT,    /* the paint goes on, so the mesh itself is the outline */
} sn_rim_kind;

typedef struct sn_rim_piece {
    sn_rim_kind kind;
    int triangle;
    int from, to, apex; /* the triangle's points: the ends of the edge, and the third */
    double start, stop; /* shares of the edge */
    sn_vec2 outward;    /* unit normal in the picture */
    double room;        /* texels outward that are nearer to this piece than to other paint */
} sn_rim_piece;

typedef SN_LIST(sn_rim_piece) sn_rim;

/* Traces the edges that only one triangle has. */
bool sn_rim_trace(sn_context *cx, const sn_mesh *mesh, const sn_texture *texture, sn_rim *rim);

#endif
