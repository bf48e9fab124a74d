/* The strip of a picture that one limb's bones run along. Where the limb lies against the body or
 * over it, the strip's edge follows the lines that were drawn there. All in pixels. */
#ifndef SN_BUILD_FIGURE_SLEEVE_H
#define SN_BUILD_FIGURE_SLEEVE_H

#include "build/figure/joints.h"

/* A cross-section. Its side 1 is the one that the normal points to. */
typedef struct sn_station {
    sn_vec2 point, normal;
    double along;
    bool is_on_art;
    double clearances[2]; /* to the silhouette's edge; infinite if another bone comes first */
    bool is_free[2];      /* the limb's edge is the silhouette's */
    double widths[2];
    double to_free[2]; /* how much further on each side comes free */
    bool is_over_body; /* set when the figure is parted */
} sn_station;

typedef struct sn_sleeve {
    bool is_arm;
    sn_side side;
    sn_vec2 joints[4]; /* from the root to the tip */
    double radius;     /* its usual half-width */
    double stride;     /* between stations */
    SN_LIST(sn_station) stations;
    int start; /* the station at which it is cut from the body */
} sn_sleeve;

/* The joints are complete, and have this limb. */
bool sn_sleeve_measure(sn_context *cx, const sn_figure_shape *shape, const sn_figure_joints *joints,
                       sn_joint_kind root, sn_side side, sn_sleeve *sleeve);

typedef struct sn_sleeve_place {
    sn_station *station; /* the nearest */
    double along;        /* negative behind the root */
    int side;
    double distance; /* from the bones, or from the first one's line behind the root */
} sn_sleeve_place;

sn_sleeve_place sn_sleeve_locate(const sn_sleeve *sleeve, sn_vec2 point);

/* At a distance from a station, on one of its sides. */
static inline sn_vec2 sn_station_aside(const sn_station *station, int side, double distance)
{
    return sn_add(station->point, sn_scale(station->normal, side ? distance : -distance));
}

#endif
