/* How much of its area a joint keeps. The joint is the middle half of its blend: the art that the
 * bones on either side each weigh at a quarter or more. What the bones' own scale takes is not
 * counted. A drawing has no triangles, so its area is taken to go with the square of its outlines'
 * distance from the pivot. */
#ifndef SN_RIG_JOINT_AREA_H
#define SN_RIG_JOINT_AREA_H

#include "base/memory.h"
#include "sinew/rig.h"

/* A joint that loses more than this share of its area has collapsed. */
#define SN_COLLAPSED_SHARE 0.5

typedef struct sn_joint_area {
    const sn_part *part;
    int bone;
    sn_vec2 pivot;
    sn_int_list members; /* triangles with ink, or a drawing's points; may be empty */
} sn_joint_area;

/* For a solved part and one of its bones. Until its picture is decoded, all of a mesh is ink. */
bool sn_joint_area_init(sn_context *cx, const sn_rig *rig, const sn_part *part, int bone,
                        sn_joint_area *joint);

/* The share lost; negative for a gain. `moves` take each bone from its setup to its pose. */
double sn_joint_area_loss(const sn_joint_area *joint, const sn_vec2 *points,
                          const sn_affine *moves);

#endif
