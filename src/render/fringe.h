/* Antialiasing along the rim of a mesh.
 *
 * Triangles cover whole pixels, which is enough while the paint fades out inside the mesh. Where it
 * does not, the pixels near the rim are noted first, the triangles count their layers on each, and
 * the fringe then finishes the job. A pixel that another layer of the same mesh covers is left
 * alone, so a limb that overlaps itself shows neither holes nor lines. */
#ifndef SN_RENDER_FRINGE_H
#define SN_RENDER_FRINGE_H

#include "render/rim.h"
#include "render/shader.h"

enum {
    SN_FRINGE_ZONES = 64, /* along each side of the canvas */
    SN_FRINGE_REACH = 32, /* pixels from the mesh, at most */
};

typedef struct sn_fringe_pixel {
    int x, y;
    int piece;
    /* For cuts only. */
    bool inside;     /* on the mesh's side of the piece */
    double distance; /* pixels */
    sn_vec2 inward;  /* the piece's unit normal on the canvas */
    uint32_t below;  /* what the pixel held before the mesh */
} sn_fringe_pixel;

typedef struct sn_fringe {
    sn_canvas *canvas;
    uint8_t *layers; /* a count for each pixel; it means something only at the noted ones */
    const sn_posed_mesh *posed;
    const sn_rim *rim;
    SN_LIST(sn_fringe_pixel) cut, spread;
    uint64_t zones[SN_FRINGE_ZONES]; /* a bit for each zone that has a noted pixel */
} sn_fringe;

/* Notes the pixels, given the first four members. Call it before drawing the triangles. */
bool sn_fringe_gather(sn_context *cx, sn_fringe *fringe);

/* Whether a triangle within this box may cover a noted pixel, and so must count its layer. */
bool sn_fringe_is_near(const sn_fringe *fringe, sn_box box);

/* Call it after drawing the triangles. */
void sn_fringe_draw(sn_fringe *fringe);

#endif
