/* Turning the joints of one solved part, with no motion, to see how far it stays clean. Only its
 * skin and correctives act; keys, targets and deformers rest. */
#ifndef SN_WEIGHTS_SWEEP_H
#define SN_WEIGHTS_SWEEP_H

#include "rig/joints.h"

typedef struct sn_turn {
    int bone;
    double degrees;
} sn_turn;

typedef struct sn_rehearsal sn_rehearsal;

/* Until its picture is decoded, all of a mesh counts as ink. */
sn_rehearsal *sn_rehearsal_create(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* From now on a pose also counts as folded if it folds with this share of their length left to the
 * part's bones that the rig can shorten. */
void sn_rehearse_shortened(sn_rehearsal *rehearsal, double share);

/* What a pose does to the part. The arrays last until the next pose. */
typedef struct sn_verdict {
    bool is_folded;
    double area_loss; /* the most at any of the joints turned, and at least 0 */
    const sn_affine *bones;
    const sn_vec2 *points;
} sn_verdict;

sn_verdict sn_rehearse(sn_rehearsal *rehearsal, const sn_turn *turns, int turn_count);

bool sn_verdict_is_clean(sn_verdict verdict);

/* One joint turned from 0 toward an angle. Angles are good to a degree. */
typedef struct sn_sweep {
    double clean;      /* the farthest angle up to which it neither folds nor collapses */
    double first_fold; /* NaN if there is none */
    double area_loss;  /* the most on the way */
} sn_sweep;

sn_sweep sn_sweep_joint(sn_rehearsal *rehearsal, int bone, double end);

/* The range that the lint sweeps: the bone's limits, and `range` or 150 degrees where it has none.
 */
sn_range sn_sweep_range(const sn_bone *bone, double range);

/* Whether the part has weights, and they are neither stale nor broken. */
bool sn_can_sweep(const sn_rig *rig, const sn_part *part);

/* Whether turning the bone bends the part: it moves some of the part's bones, and not all. */
bool sn_joint_bends(const sn_rig *rig, const sn_part *part, int bone);

/* Whether the lint sweeps the bone: it is a joint of the part, or bends it and has limits. */
bool sn_is_swept(const sn_rig *rig, const sn_part *part, int bone);

#endif
