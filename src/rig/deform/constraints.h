/* Solving IK chains and links, each after those that it depends on. */
#ifndef SN_RIG_DEFORM_CONSTRAINTS_H
#define SN_RIG_DEFORM_CONSTRAINTS_H

#include "rig/deform/stack.h"
#include "rig/skeleton.h"

/* What a constraint reads and changes. */
typedef struct sn_posing {
    sn_skeleton skeleton;
    sn_stack *stacks;        /* per part */
    const sn_moment *moment; /* on the rig's own clock */
    sn_affine *palette;      /* scratch: one transform per bone */
    sn_vec2 *shaped, *spare; /* scratch: room for the points of any part */
} sn_posing;

/* order.c. Chains are numbered from 0 and links after them. Refuses a cycle, naming its members. */
int *sn_constraints_order(sn_context *cx, const sn_rig *rig, const sn_constraints *constraints,
                          const char *file);

/* limb.c: IK on a bend. */
bool sn_limb_bind(sn_context *cx, const sn_rig *rig, sn_ik *ik, const char *file);
/* As sn_skeleton_solve_ik(). */
double sn_limb_solve(sn_posing *posing, const sn_ik *ik, double mix);

/* links.c */
bool sn_link_bind(sn_context *cx, const sn_rig *rig, sn_link *link, const char *file);

/* Where on a part a link's target is. */
typedef struct sn_foothold {
    sn_particle particle;
    double *weights; /* per core of the part */
} sn_foothold;

/* Does nothing for a target that is not on a part. The part must be built and solved. */
bool sn_foothold_find(sn_context *cx, const sn_rig *rig, const sn_link *link, sn_foothold *found);
void sn_link_solve(sn_posing *posing, const sn_link *link, const sn_foothold *foothold, double mix);

#endif
