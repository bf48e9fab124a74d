/* Folds in a drawing that bends: an outline that has turned inside out, or has thrown a loop that
 * it did not have at rest, where its paint shows.
 *
 * A crease, in which two stretches of an outline lie together, is no fold. Nor is one stretch of a
 * shape passing over another, as a hand over a shoulder. Outlines with keys or targets of their own
 * are not judged, since their rest shape says nothing of what is meant. */
#ifndef SN_RIG_DRAWING_FOLDS_H
#define SN_RIG_DRAWING_FOLDS_H

#include "rig/fold.h"
#include "sinew/rig.h"

typedef struct sn_drawing_fold {
    double area; /* of the largest fold, in world units; 0 when there is none */
    int point;   /* of the part, in that fold */
} sn_drawing_fold;

/* Room to test one part in many poses, by one thread. */
typedef struct sn_fold_finder sn_fold_finder;

sn_fold_finder *sn_fold_finder_create(sn_context *cx, const sn_part *part);

/* `points` and `looks` are the part's in a pose; `looks` may be NULL. `facings` has an entry for
 * each bone of the rig, or is NULL when no bone mirrors. Allocates nothing. */
sn_drawing_fold sn_find_drawing_fold(sn_fold_finder *finder, const sn_vec2 *points,
                                     const sn_look *looks, const sn_facing *facings);

#endif
