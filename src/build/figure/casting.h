/* Which tips of a silhouette's skeleton are the head, the hands and the feet. */
#ifndef SN_BUILD_FIGURE_CASTING_H
#define SN_BUILD_FIGURE_CASTING_H

#include "build/figure/branches.h"

/* A limb from where it leaves the spine. */
typedef struct sn_offshoot {
    int fork, tip; /* twigs */
    double exit;   /* how far along it is clear of the circles on the spine */
    double length; /* from there to the tip */
    double radius; /* its usual one, near the body */
    sn_vec2 root;  /* the place of `exit` */
} sn_offshoot;

/* The pairs are in the order of the screen, left first. */
typedef struct sn_cast {
    bool is_found;
    int head, pelvis; /* twigs; without two legs the pelvis is the lowest tip */
    bool has_legs;
    sn_offshoot arms[2], legs[2];
} sn_cast;

bool sn_cast_choose(sn_context *cx, const sn_figure_shape *shape, const sn_branches *branches,
                    sn_cast *cast);

#endif
