/* Spine's hull rule: a mesh is one piece without holes, and its outline's vertices come first. */
#ifndef SN_FORMATS_EXPORT_ISLANDS_H
#define SN_FORMATS_EXPORT_ISLANDS_H

#include "base/memory.h"
#include "sinew/rig.h"

typedef struct sn_island {
    int hull;           /* vertices on the outline, which runs clockwise on the picture */
    sn_int_list points; /* per vertex, the part's point; one that is a pinch appears twice */
    SN_LIST(sn_triangle) triangles;
    int own_triangle_count; /* those after it fill holes */
} sn_island;

typedef SN_LIST(sn_island) sn_islands;

/* Cuts a mesh into islands and fills their holes, without new points. Errors name no file. */
bool sn_split_islands(sn_context *cx, const sn_part *part, sn_islands *islands);

/* The picture itself; or, if paint lies in a hole that was filled, a copy without that paint. */
sn_image sn_island_picture(sn_context *cx, const sn_part *part, const sn_island *island,
                           sn_image picture);

#endif
