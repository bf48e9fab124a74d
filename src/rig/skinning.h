/* Linear blend skinning. */
#ifndef SN_RIG_SKINNING_H
#define SN_RIG_SKINNING_H

#include "sinew/pose.h"

/* Refuses a part that is not built, not solved, stale, or whose weights are broken. */
bool sn_part_check_posable(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* Sets, for each of the part's bones, the transform from the setup pose to `bones`, faded toward
 * that of its home bone as `mix` falls to 0. `palette` has room for every bone of the rig. */
void sn_skin_palette(const sn_rig *rig, const sn_part *part, const sn_affine *bones, double mix,
                     sn_affine *palette);

/* Carries `points`, which start in the setup pose's space, with the part's palette. */
void sn_skin_points(const sn_part *part, const sn_affine *palette, sn_vec2 *points);

/* Whether its handles must be turned after bending, to keep smooth vertices smooth. */
bool sn_part_realigns(const sn_part *part);

typedef struct sn_skin_pose {
    const sn_affine *bones;
    double mix;
    const sn_affine *palette;
    const sn_vec2 *shaped; /* the points before any deformer; for a part that realigns */
} sn_skin_pose;

/* The last steps of posing a part: its correctives, its skin and its handles. */
void sn_skin_place(const sn_rig *rig, const sn_part *part, const sn_skin_pose *pose,
                   sn_vec2 *points);

/* sum + weight * m, entry by entry. */
sn_affine sn_affine_add(sn_affine sum, sn_affine m, double weight);

/* A skin with no rows, bound to the setup pose, in which no point is a handle. */
sn_skin *sn_skin_blank(sn_context *cx, const sn_rig *rig, const sn_part *part);

/* The index of a bone's influence on a point, or -1. */
int sn_find_influence(const sn_weight_rows *rows, int point, int bone);

#endif
