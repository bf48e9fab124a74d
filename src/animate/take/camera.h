/* Between pixels and the world. Pixels are those of an ideal lens, except where it says so. */
#ifndef SN_ANIMATE_TAKE_CAMERA_H
#define SN_ANIMATE_TAKE_CAMERA_H

#include "sinew/take.h"

/* A line of sight, as the two planes normal . point = offset that meet in it: first the upright
 * one, which fixes the place across the picture, then the one that fixes the height. */
typedef struct sn_sightline {
    sn_vec3 normals[2];
    double offsets[2];
} sn_sightline;

/* Where an ideal lens would have put a pixel of the real one. */
sn_vec2 sn_camera_undistort(const sn_take_camera *camera, sn_vec2 pixel);

sn_vec2 sn_camera_project(const sn_take_camera *camera, sn_vec3 point);
sn_sightline sn_camera_sightline(const sn_take_camera *camera, sn_vec2 pixel);

/* How far a point lies from one of the two planes, with a sign. */
static inline double sn_sightline_miss(const sn_sightline *line, int plane, sn_vec3 point)
{
    return sn_dot3(line->normals[plane], point) - line->offsets[plane];
}

/* One that looks level, with `right` as the direction of its rows and a pixel as its unit. */
sn_take_camera sn_camera_orthographic(sn_vec3 right);

/* Keeps the picture the same when every point p becomes turn(p) * scale + shift. */
void sn_camera_follow(sn_take_camera *camera, sn_quat turn, double scale, sn_vec3 shift);

/* Two cameras measure one thing in common, a point's level: its height if they are orthographic,
 * and else its angle about the line that joins them. */
typedef struct sn_baseline {
    const sn_take_camera *cameras[2];
    sn_vec3 ahead, above; /* at right angles to that line */
} sn_baseline;

sn_baseline sn_baseline_between(const sn_take_camera *first, const sn_take_camera *second);

/* The level of a pixel of camera 0 or 1, in about the pixels of camera 0. */
double sn_baseline_level(const sn_baseline *baseline, int end, sn_vec2 pixel);

#endif
