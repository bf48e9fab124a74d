/* The line down the middle of a limb. */
#ifndef SN_BUILD_RECOGNISE_CENTRE_LINE_H
#define SN_BUILD_RECOGNISE_CENTRE_LINE_H

#include "build/recognise/patch.h"

typedef struct sn_line_point {
    sn_vec2 point;
    double along;  /* from the line's start */
    double radius; /* of the largest circle there that stays inside the limb */
} sn_line_point;

/* It runs from edge to edge of the art, and has two points at least. */
typedef struct sn_centre_line {
    SN_LIST(sn_line_point) points;
    double length;
    double root_radius; /* of the first circle that spans the limb */
} sn_centre_line;

typedef struct sn_limb_lie {
    sn_vec2 anchor; /* the limb starts at the end that is nearer to this */
    sn_patch body;  /* and to this, which may be empty */
    bool has_goal;  /* and, if so, further from the next */
    sn_vec2 goal;
    sn_vec2 direction; /* of a limb that is too stubby to show one; a unit vector */
} sn_limb_lie;

/* The patch must not be empty. */
bool sn_centre_line_trace(sn_context *cx, const sn_patch_grid *grid, sn_patch patch,
                          sn_limb_lie lie, sn_centre_line *line);

sn_line_point sn_centre_line_at(const sn_centre_line *line, double along);

/* How far along the line its nearest point to a place is. */
double sn_centre_line_along(const sn_centre_line *line, sn_vec2 place);

/* The last place on a ray that is in the patch before the ray first leaves it. */
sn_vec2 sn_patch_exit(const sn_patch_grid *grid, sn_patch patch, sn_vec2 from, sn_vec2 direction);

#endif
