#ifndef SN_BUILD_GRID_MESH_H
#define SN_BUILD_GRID_MESH_H

#include "sinew/rig.h"

enum {
    SN_MAX_GRID_CELLS = 1024 /* along one side */
};

/* Covers the whole picture with the mesh's columns and rows. The points go row by row. */
bool sn_grid_mesh(sn_context *cx, const sn_image *image, sn_part *part);

#endif
