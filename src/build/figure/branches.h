/* The skeleton of a silhouette: a tree of ways along its middle, from its deepest place to the tip
 * of everything that sticks out. */
#ifndef SN_BUILD_FIGURE_BRANCHES_H
#define SN_BUILD_FIGURE_BRANCHES_H

#include "build/figure/shape.h"
#include "build/recognise/centre_line.h"

enum {
    SN_MOST_TIPS = 14
};

typedef struct sn_twig {
    sn_vec2 point;
    double radius;
    int parent; /* -1 at the root, which is the first */
    int level;  /* steps from the root */
} sn_twig;

typedef struct sn_branches {
    SN_LIST(sn_twig) twigs;
    int tip_count;
    int tips[SN_MOST_TIPS]; /* the root, and then by how far they stick out */
} sn_branches;

bool sn_branches_grow(sn_context *cx, const sn_figure_shape *shape, sn_branches *branches);

/* The twig at which the ways between three others meet. */
int sn_branches_fork(const sn_branches *branches, int a, int b, int c);

/* The way from one twig to another, smoothed. */
sn_centre_line sn_branches_way(sn_context *cx, const sn_branches *branches, int from, int to);

#endif
