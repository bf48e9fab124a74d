/* A player for the glTF files that we write, by the specification's rules. It trusts their layout,
 * so it is no reader for other files. */
#ifndef SN_FORMATS_EXPORT_GLTF_REPLAY_H
#define SN_FORMATS_EXPORT_GLTF_REPLAY_H

#include "sinew/export.h"

/* The images of the three axes and of the origin. */
typedef struct sn_frame3 {
    sn_vec3 axes[3], origin;
} sn_frame3;

typedef struct sn_gltf_player sn_gltf_player;

sn_gltf_player *sn_gltf_player_open(sn_context *cx, sn_export_file file);

/* Returns each node's place in the world, until the next call. Animation -1 is the file's pose. */
const sn_frame3 *sn_gltf_player_seek(sn_gltf_player *player, int animation, double time);

#endif
