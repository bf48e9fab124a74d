/* The keypoints of a take in three dimensions, and the world that they are in. */
#ifndef SN_ANIMATE_TAKE_CLOUD_H
#define SN_ANIMATE_TAKE_CLOUD_H

#include "animate/take/films.h"

/* Each path has a point for every frame. */
typedef struct sn_cloud {
    int frame_count;
    sn_vec3 *read[SN_KEY_COUNT];    /* x is NaN where fewer than two views saw it */
    sn_vec3 *bridged[SN_KEY_COUNT]; /* smooth and without gaps; a first guess only */
    int read_counts[SN_KEY_COUNT];
    double noise; /* the standard deviation of a reading */
} sn_cloud;

/* How much one plane of a sighting counts, up to 1. */
double sn_sighting_weight(const sn_take *take, int view, sn_sighting sighting, int plane);

/* Refuses a take in which the trunk or the legs are never seen twice at once. */
bool sn_cloud_triangulate(sn_context *cx, const sn_take *take, sn_cloud *cloud);

/* Whether a keypoint was read often enough to learn where it lies on the body. */
bool sn_cloud_has(const sn_cloud *cloud, int key);

/* Halfway between a paired keypoint's two bridged paths. */
sn_vec3 sn_cloud_middle(const sn_cloud *cloud, int left_key, int frame);

/* Median lengths; NaN for what was not read. */
typedef struct sn_build {
    double thigh, shin, upper_arm, forearm;
    double hip_width, shoulder_width;
    double trunk;      /* from between the hips to between the shoulders */
    double bent_trunk; /* the same at its shortest */
} sn_build;

sn_build sn_cloud_build(sn_context *cx, const sn_cloud *cloud);

/* Moves cameras and points so that each point p becomes turn(p) * scale + shift. */
void sn_world_move(sn_take *take, sn_cloud *cloud, sn_quat turn, double scale, sn_vec3 shift);

/* Whether the body is a mirror image, as it is when a pair's side was filmed from the left. */
bool sn_world_is_mirrored(const sn_cloud *cloud);

/* The turn that stands a calibrated world upright; exactly none if its z is up already. */
sn_quat sn_world_righting(const sn_take *take, const sn_cloud *cloud);

/* The height of the lower ankle when it stands. NaN on failure. */
double sn_world_ankle_level(sn_context *cx, const sn_cloud *cloud);

#endif
