/* Art as its author organised it: a tree of named layers, whatever kind of file it came from. */
#ifndef SN_BUILD_RECOGNISE_ARTWORK_H
#define SN_BUILD_RECOGNISE_ARTWORK_H

#include "base/memory.h"
#include "base/text.h"
#include "sinew/rig.h"

enum {
    SN_MAX_ART_LAYERS = 20000
};

typedef enum sn_pivot_kind {
    SN_PIVOT_NONE,
    SN_PIVOT_ORIGIN, /* of the layer's own space, which the artist may never have placed */
    SN_PIVOT_PLACED
} sn_pivot_kind;

/* A group, or a leaf that holds one shape or one picture. All is in world space. */
typedef struct sn_art_layer {
    const char *name; /* as the editor shows it, or NULL */
    const char *id;   /* as the file has it, or NULL */
    int parent;       /* -1 for the root */
    int end;          /* one past its last descendant */
    bool is_hidden;   /* itself, whatever the groups round it are */
    sn_pivot_kind pivot_kind;
    sn_vec2 pivot;
    const char *view, *facing; /* as the file declares them, or NULL */
    const sn_node *node;       /* the shape, or the opacity and clip of a group; or NULL */
    const sn_mesh *mesh;       /* or NULL; its picture is decoded */
} sn_art_layer;

typedef struct sn_artwork {
    const sn_rig *rig;            /* has the file's name, its canvas and its pictures */
    const char *plan;             /* as the file declares it, or NULL */
    SN_LIST(sn_art_layer) layers; /* the root first, parents before children, back to front */
    sn_rig *pasted;    /* receives the pieces' pictures; set just when the leaves are pictures */
    bool is_unordered; /* its author gave the layers no order */
} sn_artwork;

static inline bool sn_art_layer_is_leaf(const sn_art_layer *layer)
{
    return layer->mesh || (layer->node && layer->node->outline_count > 0);
}

#define SN_EACH_CHILD(child, artwork, layer)                                                       \
    for (int(child) = (layer) + 1; (child) < (artwork)->layers.items[layer].end;                   \
         (child) = (artwork)->layers.items[child].end)

/* Its place in the tree, counting from 1 at the back: "/2/5". */
sn_phrase sn_artwork_path(const sn_artwork *artwork, int layer);

/* Its name, else its id, else its path. */
sn_phrase sn_artwork_label(const sn_artwork *artwork, int layer);

/* A box round a leaf, whether it has paint or not, and whatever clips it. */
sn_box sn_artwork_leaf_box(const sn_artwork *artwork, int leaf);

/* A part with no bones from shapes in rising order with the clips and opacity
 * of the groups round them. It shares only paints with the artwork. */
bool sn_artwork_extract(sn_context *cx, const sn_artwork *artwork, const int *leaves, int count,
                        sn_part *part);

#endif
