/* A reel as a game runtime can play it: a tree of nodes that are only moved, turned and scaled;
 * skinned meshes with morph targets; and slots that show one mesh at a time. Whatever else moved a
 * vertex has become a further target.
 *
 * Y points up and angles run counter-clockwise. Arrays "per frame" span the whole reel. */
#ifndef SN_FORMATS_EXPORT_BAKED_H
#define SN_FORMATS_EXPORT_BAKED_H

#include "base/memory.h"
#include "sinew/export.h"

typedef enum sn_node_channel {
    SN_NODE_MOVE,
    SN_NODE_TURN, /* degrees, unwrapped */
    SN_NODE_SCALE,
    SN_NODE_CHANNELS
} sn_node_channel;

static inline int sn_node_channel_width(sn_node_channel channel)
{
    return channel == SN_NODE_TURN ? 1 : 2;
}

typedef struct sn_baked_node {
    const char *name;
    int parent; /* an earlier node, or -1 for the one root */
    double length;
    sn_affine bind;                   /* to the world, in the setup pose */
    double *values[SN_NODE_CHANNELS]; /* per frame */
    bool moves[SN_NODE_CHANNELS];     /* in some frame it is not as at rest */
    double costs[SN_NODE_CHANNELS];   /* the most that a change of 1 moves any vertex */
    double tolerance;                 /* of that, for each channel */
} sn_baked_node;

typedef struct sn_baked_target {
    const char *name;
    sn_vec2 *offsets;
    double *weights; /* per frame */
} sn_baked_target;

typedef struct sn_baked_mesh {
    const sn_part *part;
    sn_vec2 *points;
    sn_weight_rows rows; /* their bones are nodes */
    SN_LIST(sn_baked_target) targets;
    double gain; /* the most by which its bones enlarge it */
    int slot;
} sn_baked_mesh;

typedef struct sn_baked_slot {
    const char *name;
    int node;
    int first_mesh, mesh_count;
    int *shown; /* per frame: one of its meshes, or -1 */
} sn_baked_slot;

typedef struct sn_baked {
    const sn_reel *reel;
    sn_affine from_rig;
    double tolerance; /* of a vertex, in the rig's units */
    SN_LIST(sn_baked_node) nodes;
    SN_LIST(sn_baked_mesh) meshes; /* those that ever show, back to front at rest */
    SN_LIST(sn_baked_slot) slots;  /* likewise */
    SN_LIST(int *) orders;         /* the slots back to front; the first is that at rest */
    int *order;                    /* per frame, one of those */
} sn_baked;

/* Shares of the tolerance. The rest is left for rounding to 32 bits. */
#define SN_NODE_SHARE 0.45
#define SN_SHAPE_SHARE 0.15
#define SN_WEIGHT_SHARE 0.2

/* A vertex keeps its heaviest `most_influences`; targets make up for the others. */
sn_baked *sn_bake(sn_context *cx, const sn_reel *reel, const sn_export_options *options,
                  int most_influences);

static inline const double *sn_node_value(const sn_baked_node *node, sn_node_channel channel,
                                          int frame)
{
    return node->values[channel] + frame * sn_node_channel_width(channel);
}

/* The frames of an animation that get a key, counted from its first. */
typedef struct sn_keys {
    int count; /* 0 if no animation needs any */
    int *frames;
} sn_keys;

/* The root's turn always has a key on the last frame, from which players take the duration. */
sn_keys sn_node_keys(sn_context *cx, const sn_baked *baked, int node, sn_node_channel channel,
                     const sn_animation *animation);
sn_keys sn_weight_keys(sn_context *cx, const sn_baked *baked, const sn_baked_mesh *mesh,
                       const sn_animation *animation);
/* For a value per frame that holds until it changes. */
sn_keys sn_step_keys(sn_context *cx, const sn_baked *baked, const int *values,
                     const sn_animation *animation);

/* A step comes a hair early, or rounding its time could leave it a frame late. */
double sn_key_time(const sn_animation *animation, int frame, bool is_step);

void sn_baked_describe(const sn_baked *baked, sn_figure *figures);

#endif
