/* The gates on one part that bends, apart from its triangles: a drawing's folds, and the area that
 * each joint keeps. */
#ifndef SN_MEASURE_BENDING_H
#define SN_MEASURE_BENDING_H

#include "measure/finding.h"
#include "rig/fold.h"
#include "sinew/pose.h"

typedef struct sn_bending sn_bending;

sn_bending *sn_bending_create(sn_context *cx, const sn_rig *rig, int part);

/* `moves` and `facings` are per bone; a move leads from the setup pose to this one. */
void sn_bending_add(sn_bending *bending, int frame, const sn_pose *pose, const sn_affine *moves,
                    const sn_facing *facings);

/* `most_loss` is the share of its area that a joint may lose; 0 for the usual one. A part whose
 * triangles have folded has failed already, and its area is only measured. */
void sn_bending_finish(const sn_bending *bending, double most_loss, bool has_folded,
                       const sn_findings *findings);

/* The bone whose joint a point lies in: of the two that move it most, the later. */
int sn_joint_near(const sn_part *part, int point);

/* The change most likely to mend a fold at a bone. */
sn_phrase sn_fold_fix(const sn_part *part, const char *bone);

#endif
