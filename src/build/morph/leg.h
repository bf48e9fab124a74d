/* One leg of a chain: the nodes that turn one drawing into the next. */
#ifndef SN_BUILD_MORPH_LEG_H
#define SN_BUILD_MORPH_LEG_H

#include "build/morph/pieces.h"
#include "geometry/morph/tween.h"
#include "sinew/morph.h"

typedef struct sn_morphed_shape {
    const char *name;
    bool solid;
    sn_tween tween;
} sn_morphed_shape;

/* Something that could not morph, and dissolves or swaps. */
typedef struct sn_morph_change {
    const char *name, *reason;
} sn_morph_change;

typedef struct sn_leg {
    sn_context *cx;
    const sn_morph_options *options;
    const sn_rig *drawings[2];
    const char *control_name; /* its progress, 0 to 1 */
    int control;
    double start, end; /* seconds for which it moves */
    sn_curve timing;   /* progress by time */
    double before, beyond;

    SN_LIST(sn_morphed_shape) shapes;
    SN_LIST(sn_morph_change) changes;
    int copied_nodes;
} sn_leg;

/* A piece and its twin as one node, or as one that leaves and one that arrives. */
typedef struct sn_twin_nodes {
    sn_node nodes[2];
    const char *difference; /* why one node will not do, or NULL */
} sn_twin_nodes;

/* Gives `group` the children that morph `from` into `to`. Both lists may be reordered. */
bool sn_leg_build(sn_leg *leg, sn_pieces from, sn_pieces to, sn_node *group);

/* Whether two shapes have outlines that can be twins. */
bool sn_shapes_can_morph(const sn_piece *from, const sn_piece *to);
bool sn_morph_shapes(sn_leg *leg, sn_piece *from, sn_piece *to, sn_twin_nodes *twins);

/* Dashes run from an outline's first vertex. This renumbers an outline of `piece`, and its keys, so
 * that it starts and runs as it was drawn when the leg is at `progress`. */
bool sn_restore_dash_start(sn_context *cx, const sn_piece *piece, double progress,
                           sn_outline *outline);

/* A channel that goes straight from key to key of the leg's progress. Copies both arrays. */
sn_channel *sn_leg_channel(const sn_leg *leg, int width, int key_count, const double *progress,
                           const double *values);

/* Keys the fields in which two looks differ. */
bool sn_leg_key_look(const sn_leg *leg, sn_look from, sn_look to, sn_node *node);

const char *sn_piece_name(const sn_leg *leg, const sn_piece *piece);

/* Adds the leg's gates and figures. */
bool sn_leg_report(const sn_leg *leg, const sn_rig *rig, sn_report *report);

#endif
