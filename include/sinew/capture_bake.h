/* Cleaning captured motion; docs/mocap.md gives the methods. */
#ifndef SINEW_CAPTURE_BAKE_H
#define SINEW_CAPTURE_BAKE_H

#include "sinew/capture_metrics.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Smooths the pops of a clip in place, after the performer's lead-in, and lists each change in
 * `changes`, which may be NULL. `clip` has the performer's skeleton and frames. Pops that
 * `readings` (or NULL) also show are kept; `min_move` is as in sn_capture_metrics_options. */
bool sn_capture_despike(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                        const sn_readings *readings, double min_move, sn_figure *changes);

/* Degrees by which each bone curls toward the palm, from straight. */
typedef struct sn_hand_pose {
    double curls[SN_FINGER_COUNT][SN_FINGER_BONES];
} sn_hand_pose;

/* A pose of data/capture/hands.txt. An unknown name is an error that lists the known ones. */
bool sn_hand_pose_find(sn_context *cx, const char *name, sn_hand_pose *pose);

/* Holds the fingers in one pose. Refuses a skeleton that has none. */
bool sn_capture_pose_hands(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                           const sn_hand_pose *pose);

/* Holds every joint under the hands as its namesake is in the last frame of `model`. */
bool sn_capture_copy_hands(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                           const sn_capture *model);

/* What to do when the hips travel farther, or less far, than the steps carry them. */
typedef enum sn_root_path {
    SN_ROOT_PATH_AUTO, /* keep it if the legs can make up the difference */
    SN_ROOT_PATH_KEEP,
    SN_ROOT_PATH_FIT,
} sn_root_path;

typedef struct sn_capture_bake_options {
    /* `loop` cuts the best cycle, `cycle` takes the whole clip for one, and both close the seam.
     * `in_place` takes the travel out. `source` is not used. */
    sn_capture_metrics_options gates;
    double blend;  /* seconds over which a foot is let go */
    int root_path; /* an sn_root_path */
    bool despike;
    bool root_motion; /* puts travel back, and on the root joint if that is not the hips */
    const sn_hand_pose *hand_pose; /* or NULL */
    const sn_capture *hand_model;  /* or NULL */
} sn_capture_bake_options;

sn_capture_bake_options sn_capture_bake_options_defaults(void);

/* The clip with its feet locked. It shares the source's skeleton, and has its frames unless it
 * loops. The report gets the gates, and the figures from before and after. */
sn_capture *sn_capture_bake(sn_context *cx, const sn_performer *source,
                            const sn_capture_bake_options *options, sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
