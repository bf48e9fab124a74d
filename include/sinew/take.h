/* A take: keypoints from two or more views, and the clip that is solved from them.
 * docs/take-solve.md gives the methods. Pixels run right and down; the world has z up. */
#ifndef SINEW_TAKE_H
#define SINEW_TAKE_H

#include "sinew/readings.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_VIEWS = 32,
    SN_MAX_TAKE_FRAMES = 200000,
    SN_MAX_PEOPLE = 256 /* in one frame of one view */
};

/* From SN_KEY_EYE on they are the left ones. */
typedef enum sn_keypoint {
    SN_KEY_NOSE,
    SN_KEY_CROWN,
    SN_KEY_NECK,
    SN_KEY_PELVIS,
    SN_KEY_EYE,
    SN_KEY_EAR,
    SN_KEY_SHOULDER,
    SN_KEY_ELBOW,
    SN_KEY_WRIST,
    SN_KEY_INDEX, /* knuckles */
    SN_KEY_PINKY,
    SN_KEY_HIP,
    SN_KEY_KNEE,
    SN_KEY_ANKLE,
    SN_KEY_HEEL,
    SN_KEY_BIG_TOE,
    SN_KEY_SMALL_TOE,
    SN_KEY_SIDE_COUNT = SN_KEY_SMALL_TOE + 1 - SN_KEY_EYE,
    SN_KEY_COUNT = SN_KEY_EYE + 2 * SN_KEY_SIDE_COUNT,
} sn_keypoint;

/* The index of a paired keypoint on one side. */
static inline int sn_key_sided(int left_key, int side)
{
    return left_key + side * SN_KEY_SIDE_COUNT;
}

typedef struct sn_sighting {
    sn_vec2 at;
    double confidence; /* up to 1; 0 where unseen */
} sn_sighting;

typedef struct sn_person {
    int frame;
    sn_sighting keys[SN_KEY_COUNT];
} sn_person;

/* Everyone that a detector found in one video. */
typedef struct sn_footage {
    const char *file;
    const char *layout; /* the order that the keypoints came in */
    int first_frame;    /* the detector's number for frame 0 */
    int frame_count;
    int person_count;
    sn_person *people; /* by frame */
    sn_vec2 size;      /* of the picture; zero if the file does not say */
    double rate;       /* frames a second; likewise */
    bool normalised;   /* places are shares of the picture, and not pixels */
} sn_footage;

/* Reads a file, or a folder with a file for each frame. A NULL `layout` is detected. */
bool sn_footage_read(sn_context *cx, const char *path, const char *layout, sn_footage *footage);

enum {
    SN_DISTORTION_COUNT = 8
};

/* In the camera's space x runs right, y down and z away from it. */
typedef struct sn_take_camera {
    const char *name;
    sn_vec2 size;
    sn_vec2 focal, centre; /* pixels */
    double skew;
    /* OpenCV's k1 k2 p1 p2 k3 k4 k5 k6, or k1 to k4 for a fisheye. */
    double distortions[SN_DISTORTION_COUNT];
    bool fisheye;
    bool orthographic; /* `focal` is then pixels in a unit of length */
    sn_quat rotation;  /* from the world to the camera, before the translation */
    sn_vec3 translation;
} sn_take_camera;

typedef struct sn_calibration {
    const char *file;
    int count;
    sn_take_camera *cameras;
} sn_calibration;

/* Reads `sinew.cameras/1`, or the TOML of Pose2Sim and Anipose. */
bool sn_calibration_read(sn_context *cx, const char *path, sn_calibration *calibration);

/* Finds the camera of each view: by `names` if there are any, else by the names of the files, else
 * in order. */
const sn_take_camera *sn_calibration_match(sn_context *cx, const sn_calibration *calibration,
                                           const sn_footage *views, int view_count,
                                           const char *const *names, int name_count);

typedef struct sn_take_options {
    /* One for each view. NULL for an orthographic front and side, or one view that holds both. */
    const sn_take_camera *cameras;
    const sn_capture *skeleton;     /* NULL for the standard one */
    sn_performer_options detection; /* the skeleton's unit, up axis and joints */
    double rate;                    /* frames a second; 0 takes the footage's, or else 30 */
    sn_vec2 size;                   /* of the pictures, or zero */
    double height;                  /* of a performer seen without cameras, in metres */
    double metres_per_pixel;        /* of the front view, in place of `height`; or 0 */
    int person;                     /* counted by prominence in the first view from 1; 0 picks */
    double acceleration_weight;     /* 1 suits the noise that is measured */
    bool warp, despike;
} sn_take_options;

sn_take_options sn_take_options_defaults(void);

typedef struct sn_solved_take {
    sn_capture *clip;
    sn_capture_space space;
    sn_readings readings; /* in the clip's space */
} sn_solved_take;

/* Views that disagree fail the report's gates, and are solved all the same. */
bool sn_take_solve(sn_context *cx, const sn_footage *views, int view_count,
                   const sn_take_options *options, sn_solved_take *solved, sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
