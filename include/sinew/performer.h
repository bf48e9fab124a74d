/* What a BVH file does not say: which joint is which, the unit, the up axis and the ground.
 * docs/mocap.md gives the methods. Lengths are metres, and z is up. */
#ifndef SINEW_PERFORMER_H
#define SINEW_PERFORMER_H

#include "sinew/capture.h"
#include "sinew/report.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sn_body_side {
    SN_BODY_LEFT,
    SN_BODY_RIGHT
} sn_body_side;

enum {
    SN_FINGER_COUNT = 5, /* from the thumb to the little finger */
    SN_FINGER_BONES = 3  /* from the hand outward */
};

/* The bones of a VRM humanoid. From SN_HUMAN_EYE on they are the left ones. */
typedef enum sn_human_bone {
    SN_HUMAN_HIPS,
    SN_HUMAN_SPINE,
    SN_HUMAN_CHEST,
    SN_HUMAN_UPPER_CHEST,
    SN_HUMAN_NECK,
    SN_HUMAN_HEAD,
    SN_HUMAN_JAW,
    SN_HUMAN_EYE,
    SN_HUMAN_UPPER_LEG,
    SN_HUMAN_LOWER_LEG,
    SN_HUMAN_FOOT,
    SN_HUMAN_TOES,
    SN_HUMAN_SHOULDER,
    SN_HUMAN_UPPER_ARM,
    SN_HUMAN_LOWER_ARM,
    SN_HUMAN_HAND,
    SN_HUMAN_FINGERS,
    SN_HUMAN_SIDE_BONES = SN_HUMAN_FINGERS + SN_FINGER_COUNT * SN_FINGER_BONES - SN_HUMAN_EYE,
    SN_HUMAN_BONE_COUNT = SN_HUMAN_EYE + 2 * SN_HUMAN_SIDE_BONES,
} sn_human_bone;

/* The index of a paired bone on one side. */
static inline int sn_human_sided(int left_bone, int side)
{
    return left_bone + side * SN_HUMAN_SIDE_BONES;
}

static inline int sn_human_finger(int side, int finger, int bone)
{
    return sn_human_sided(SN_HUMAN_FINGERS + finger * SN_FINGER_BONES + bone, side);
}

/* As in "leftUpperLeg". */
const char *sn_human_name(int bone);
/* Ignores case; -1 for an unknown name. */
int sn_human_find(const char *name);

/* For each bone its joint, or -1. The hips and both legs down to the foot are always there. */
typedef struct sn_humanoid {
    int joints[SN_HUMAN_BONE_COUNT];
} sn_humanoid;

/* Maps a skeleton by its names, and by its shape where they say nothing; it needs no frames.
 * Each of `given` reads "BONE=JOINT" or "BONE=none", and wins over what is found. */
bool sn_humanoid_find(sn_context *cx, const sn_capture *capture, const char *const *given,
                      int given_count, sn_humanoid *humanoid);

typedef enum sn_foot_point {
    SN_HEEL, /* the ankle joint stands for it */
    SN_TOE
} sn_foot_point;

/* Joints. The toe is an End Site on a foot without toes, and the ankle if there is neither. */
typedef struct sn_performer_leg {
    int hip, knee;
    int foot[2]; /* by sn_foot_point */
} sn_performer_leg;

typedef enum sn_terrain {
    SN_TERRAIN_DETECT,
    SN_TERRAIN_FLAT,
    SN_TERRAIN_UNEVEN
} sn_terrain;

/* Each value is detected while it is NaN or -1, as the defaults are. */
typedef struct sn_performer_options {
    double unit;
    int up; /* an sn_up_axis */
    int skip;
    double ground;
    double soles[2];
    int terrain;   /* an sn_terrain */
    double travel; /* metres a second that a clip without travel stands for; 0 if it has its own */
    const char *const *joints; /* as for sn_humanoid_find() */
    int joint_count;
} sn_performer_options;

sn_performer_options sn_performer_options_defaults(void);

/* The points of a frame that finding plants reads again and again, kept close together. */
typedef struct sn_support {
    sn_vec3 feet[2][2]; /* by side and sn_foot_point */
    sn_vec2 hips;
} sn_support;

typedef struct sn_performer {
    const sn_capture *capture;
    sn_capture_space space;
    sn_humanoid humanoid;
    sn_performer_leg legs[2];
    double leg_length;

    int skip;             /* leading frames that are a T-pose, or blend out of one */
    sn_joint_paths paths; /* frame 0 of these, `supports` and `floors` is the clip's `skip` */
    sn_support *supports;

    double ground;
    double soles[2];   /* by sn_foot_point: the height over the ground of a joint at rest */
    double *floors[2]; /* on uneven ground, its height under each foot in each frame; else NULL */

    sn_vec2 travel; /* the velocity that a clip made in place leaves out; else zero */
    double slip;    /* the share of the hips' travel by which standing feet are carried along */
} sn_performer;

enum {
    SN_FEWEST_CAPTURE_FRAMES = 4
};

/* Poses the whole clip, which must outlive the result. Refuses a skeleton without two legs. */
sn_performer *sn_performer_detect(sn_context *cx, const sn_capture *capture,
                                  const sn_performer_options *options);

/* The same performer in an edited clip with the same skeleton and frames. The ground is kept. */
sn_performer *sn_performer_repose(sn_context *cx, const sn_performer *performer,
                                  const sn_capture *edited);

/* A mapped bone's place in a frame of the paths. */
static inline sn_vec3 sn_performer_point(const sn_performer *performer, int frame, int bone)
{
    return sn_paths_frame(&performer->paths, frame)[performer->humanoid.joints[bone]];
}

/* How far a heel or toe is over its resting height, in a frame of the paths. */
double sn_performer_clearance(const sn_performer *performer, int frame, int side, int point);

/* The way the hips and shoulders face, in degrees from +x to +y. */
double sn_performer_heading(const sn_performer *performer, int frame);

/* Adds what was detected to a report's figures. */
void sn_performer_describe(const sn_performer *performer, sn_figure *figures);

#ifdef __cplusplus
}
#endif

#endif
