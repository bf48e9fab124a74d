/* Counts the ink under a mesh's triangles: the pixels whose alpha is over its threshold. */
#ifndef SN_RIG_INK_H
#define SN_RIG_INK_H

#include "sinew/rig.h"

typedef struct sn_ink {
    const sn_mesh *mesh;
    const sn_image *image;
    bool *counted; /* per pixel */
} sn_ink;

/* The mesh's picture must be decoded. */
bool sn_ink_init(sn_context *cx, sn_ink *ink, const sn_rig *rig, const sn_mesh *mesh);

/* Counts the ink, not counted before, whose centre lies within `reach` pixels of a triangle. */
int sn_ink_count(sn_ink *ink, int triangle, double reach);

/* Whether there is any such ink at all. */
bool sn_ink_is_near(const sn_rig *rig, const sn_mesh *mesh, int triangle, double reach);

#endif
