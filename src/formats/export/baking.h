/* The two halves of sn_bake(), which watch the same frames go by. */
#ifndef SN_FORMATS_EXPORT_BAKING_H
#define SN_FORMATS_EXPORT_BAKING_H

#include "formats/export/baked.h"
#include "rig/skeleton.h"

typedef struct sn_bone_record {
    sn_local_bone *locals; /* per frame */
    int node;              /* that carries its children */
    int art_node;          /* that carries its art: the same, or a leaf that stretches */
} sn_bone_record;

/* Makes the nodes, and sets those of each bone. */
bool sn_bake_nodes(sn_context *cx, sn_baked *baked, sn_bone_record *bones);

/* Shares out the tolerance, once the meshes are there. */
bool sn_weigh_nodes(sn_context *cx, sn_baked *baked);

/* A mesh being baked, in the rig's space and on its bones. */
typedef struct sn_mesh_record {
    sn_baked_mesh mesh;
    bool *shows; /* per frame */
    bool ever_shows;
    sn_int_list missed_frames;
    SN_LIST(sn_vec2) misses; /* for each of those, what skin and targets leave of each point */
} sn_mesh_record;

bool sn_mesh_record_begin(sn_context *cx, const sn_baked *baked, const sn_part *part,
                          int most_influences, sn_mesh_record *record);

/* `palette` leads from the setup pose to the frame's, for every bone. */
bool sn_mesh_record_frame(sn_context *cx, const sn_baked *baked, const sn_reel_frame *frame,
                          const sn_affine *palette, sn_mesh_record *record);

/* Makes targets of the misses, and takes the mesh to the baked space and nodes. */
bool sn_mesh_record_end(sn_context *cx, const sn_baked *baked, const sn_bone_record *bones,
                        sn_mesh_record *record);

#endif
