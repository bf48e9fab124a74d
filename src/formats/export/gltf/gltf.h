/* The part of glTF 2.0 that exports use: one scene whose nodes are joints of one skin, or meshes
 * on it. Indices are -1 for none. */
#ifndef SN_FORMATS_EXPORT_GLTF_GLTF_H
#define SN_FORMATS_EXPORT_GLTF_GLTF_H

#include "base/memory.h"
#include "formats/export/atlas.h"
#include "sinew/export.h"

typedef enum sn_gltf_use {
    SN_GLTF_TIMES,
    SN_GLTF_SCALARS,
    SN_GLTF_VECTORS,
    SN_GLTF_ROTATIONS,
    SN_GLTF_MATRICES,
    SN_GLTF_POSITIONS,
    SN_GLTF_UVS,
    SN_GLTF_WEIGHTS,
    SN_GLTF_JOINTS,
    SN_GLTF_INDICES,
} sn_gltf_use;

typedef struct sn_gltf_accessor {
    sn_gltf_use use;
    int count;
    float *values; /* whole numbers too, which stay below 2^24 */
} sn_gltf_accessor;

typedef struct sn_gltf_joint {
    const char *name;
    int parent;
    sn_vec3 translation;
    sn_quat rotation;
    sn_vec3 scale;
    double unbind[16];  /* column-major */
    const char *source; /* or NULL; the name that it had */
} sn_gltf_joint;

typedef struct sn_gltf_target {
    const char *name;
    int positions;
    double weight;
} sn_gltf_target;

typedef struct sn_gltf_mesh {
    const char *name;
    const char *part; /* or NULL */
    int positions, uvs, joints, weights, indices;
    int page;
    int target_count;
    sn_gltf_target *targets;
} sn_gltf_mesh;

typedef enum sn_gltf_path {
    SN_GLTF_TRANSLATION,
    SN_GLTF_ROTATION,
    SN_GLTF_SCALE,
    SN_GLTF_MORPH, /* of a mesh; the others are of a joint */
} sn_gltf_path;

#define SN_GLTF_PATH_WORDS "translation rotation scale weights"

typedef struct sn_gltf_channel {
    int target;
    sn_gltf_path path;
    int times, values;
    bool is_stepped;
} sn_gltf_channel;

typedef struct sn_gltf_animation {
    const char *name;
    double rate;
    bool loop;
    SN_LIST(sn_gltf_channel) channels;
} sn_gltf_animation;

/* Start it zeroed, with a context and a name. A failure stays in that context. */
typedef struct sn_gltf {
    sn_context *cx;
    const char *name;
    const char *copyright; /* or NULL */
    double unit;           /* metres in one of the source's units */
    sn_vec2 origin;
    SN_LIST(sn_gltf_accessor) accessors;
    SN_LIST(sn_gltf_joint) joints; /* parents first, with one root */
    SN_LIST(sn_gltf_mesh) meshes;
    SN_LIST(sn_gltf_animation) animations;
    sn_atlas atlas;
} sn_gltf;

int sn_gltf_width(sn_gltf_use use);

/* Copies `count` items and returns their accessor, which may be an earlier one that is equal. */
int sn_gltf_store(sn_gltf *gltf, sn_gltf_use use, const float *values, int count);

/* A joint where its parent is. */
sn_gltf_joint sn_gltf_joint_at(const char *name, int parent);

/* `name`, or the like of it that no joint or mesh has. */
const char *sn_gltf_unused_name(const sn_gltf *gltf, const char *name, const char *suffix);

/* As a binary file. */
sn_export sn_gltf_encode(sn_gltf *gltf);

#endif
