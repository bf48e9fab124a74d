/* Vector art as pictures on meshes, for programs that can only draw those. */
#ifndef SINEW_MESHED_H
#define SINEW_MESHED_H

#include "sinew/reel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sn_meshing_options {
    double density; /* pixels to a unit; 0 gives the figure's longer side 1024 */
    /* The share of the figure's height by which a bent picture may miss a line of the drawing,
     * before the part is drawn again for that frame. */
    double redraw;
} sn_meshing_options;

typedef struct sn_meshed {
    /* Its rig has the bones, controls and constraints of the source. Each drawing has become one or
     * more parts, whose targets and swaps are keyed for these animations. A drawing that never
     * shows, or that a constraint reads, stays as a hidden part. New pictures have no PNG yet. */
    sn_reel reel;
    int *origins;   /* per part, the source's part that it shows */
    double density; /* that was used */
} sn_meshed;

sn_meshing_options sn_meshing_options_defaults(void);

/* The result borrows from the source, whose pictures must be decoded. If no drawing shows, it has
 * the source's own rig. */
bool sn_reel_mesh(sn_context *cx, const sn_reel *source, sn_meshing_options options,
                  sn_meshed *meshed);

#ifdef __cplusplus
}
#endif

#endif
