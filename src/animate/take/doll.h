/* The body that is fitted: any skeleton, brought to one T-pose and to the performer's size.
 *
 * In that pose the doll faces +x with y to its left and z up, and every joint has the world's axes.
 * So one table of ranges serves all skeletons. Lengths are metres and angles radians. */
#ifndef SN_ANIMATE_TAKE_DOLL_H
#define SN_ANIMATE_TAKE_DOLL_H

#include "animate/take/cloud.h"

enum {
    SN_PLACE_VALUES = 3, /* a pose starts with the place of the hips, then has each freedom */
    SN_MOST_POSE_VALUES = 64
};

typedef struct sn_doll_joint {
    int parent;
    sn_vec3 offset;     /* in the T-pose, at the performer's size */
    sn_vec3 own_offset; /* the same at the skeleton's */
    sn_quat neutral;    /* the rotation of the skeleton's joint in the T-pose */
    int bone;           /* the humanoid bone whose turn it takes a share of, or -1 */
    double share;
} sn_doll_joint;

/* One component of a bone's rotation vector. */
typedef struct sn_freedom {
    int bone, axis;
    double min, max;
    double usual, spread;
    double acceleration;
} sn_freedom;

/* Where a keypoint lies on the body. */
typedef struct sn_marker {
    int joint; /* -1 if it is not used */
    sn_vec3 offset;
    bool is_learned; /* the offset is measured again as the fit goes on */
} sn_marker;

typedef struct sn_doll {
    sn_capture *skeleton; /* with one frame, which holds the joints that the fit does not move */
    bool is_standard;
    sn_capture_space space;
    double unit;    /* the length in the take of one of the skeleton's units */
    sn_quat facing; /* from the doll's axes to those of the skeleton's world, about z */
    sn_humanoid humanoid;
    int hips, chest;
    int end; /* the joints from `hips` to before this one hang from the hips */
    sn_doll_joint *joints;

    int value_count; /* in a pose */
    sn_freedom freedoms[SN_MOST_POSE_VALUES];
    sn_marker markers[SN_KEY_COUNT];
} sn_doll;

/* The poses of a take. */
typedef struct sn_poses {
    double *values;    /* frame after frame */
    sn_quat *bearings; /* a smooth rotation for each frame, inside which the hips turn */
} sn_poses;

/* One pose worked out. */
typedef struct sn_stance {
    sn_vec3 turns[SN_HUMAN_BONE_COUNT];
    sn_vec3 *points; /* by joint */
    sn_quat *rotations;
} sn_stance;

/* A skeleton with VRM names, in centimetres with y up, and with no frames. */
sn_capture *sn_standard_skeleton(sn_context *cx);

/* The height of the person that the standard skeleton is drawn for, in metres. */
#define SN_STANDARD_HEIGHT 1.75

/* A doll at the skeleton's own size, with no freedoms or markers yet. */
bool sn_doll_make(sn_context *cx, const sn_take_options *options, sn_doll *doll);

static inline int sn_doll_joint_of(const sn_doll *doll, int left_bone, int side)
{
    return doll->humanoid.joints[sn_human_sided(left_bone, side)];
}

/* From a joint to one below it, in the T-pose. */
sn_vec3 sn_doll_span(const sn_doll *doll, int from, int to);

sn_build sn_doll_build(const sn_doll *doll);

/* Gives the doll the performer's lengths. The standard skeleton takes them too. */
void sn_doll_resize(sn_doll *doll, sn_build build);

/* How far the ankle of a flat foot is over the ground. */
double sn_doll_ankle_height(const sn_doll *doll);

/* Puts markers on the joints, and frees the bones that the cloud has keypoints for. */
bool sn_doll_articulate(sn_context *cx, sn_doll *doll, const sn_cloud *cloud);

static inline double *sn_poses_frame(const sn_doll *doll, const sn_poses *poses, int frame)
{
    return poses->values + (size_t)frame * (size_t)doll->value_count;
}

bool sn_stance_make(sn_context *cx, const sn_doll *doll, sn_stance *stance);
void sn_stance_take(sn_stance *stance, const sn_doll *doll, const sn_poses *poses, int frame);
sn_vec3 sn_stance_marker(const sn_stance *stance, const sn_marker *marker);

/* Poses each frame straight from the bridged points, and places the markers that are no joints. */
bool sn_guess_poses(sn_context *cx, const sn_take *take, const sn_cloud *cloud, sn_doll *doll,
                    sn_poses *poses);

/* Sets the offsets of the markers on feet and hands, from the cloud alone. */
bool sn_place_limb_markers(sn_context *cx, const sn_cloud *cloud, sn_doll *doll);

/* Sets each learned offset to the median of where its keypoint was read. */
bool sn_learn_markers(sn_context *cx, const sn_cloud *cloud, const sn_poses *poses, sn_doll *doll);

/* Refines poses and markers together. */
bool sn_fit_poses(sn_context *cx, const sn_take *take, const sn_cloud *cloud,
                  double acceleration_weight, sn_doll *doll, const sn_poses *poses);

/* The poses as a clip of the doll's skeleton, turned by `turn` about z. */
sn_capture *sn_doll_clip(sn_context *cx, const sn_doll *doll, const sn_take *take,
                         const sn_poses *poses, sn_quat turn);

#endif
