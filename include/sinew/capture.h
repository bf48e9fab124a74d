/* Captured motion as a BVH file holds it: a skeleton, and a row of channels for each frame.
 *
 * Offsets and values stay in the file's own unit and axes, so that what is not edited is written
 * back as it was. Posing gives world space: metres, right-handed, z up. */
#ifndef SINEW_CAPTURE_H
#define SINEW_CAPTURE_H

#include <stdio.h>

#include "sinew/context.h"
#include "sinew/vector3.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sn_joint_channel {
    SN_X_POSITION,
    SN_Y_POSITION,
    SN_Z_POSITION,
    SN_X_ROTATION,
    SN_Y_ROTATION,
    SN_Z_ROTATION,
    SN_X_SCALE, /* scales are kept, and not applied */
    SN_Y_SCALE,
    SN_Z_SCALE,
    SN_JOINT_CHANNEL_COUNT,
} sn_joint_channel;

typedef struct sn_capture_joint {
    const char *name; /* an End Site is "PARENT/end" */
    int parent;       /* or -1 */
    bool is_end;
    sn_vec3 offset;
    int channel_count;
    sn_joint_channel channels[SN_JOINT_CHANNEL_COUNT]; /* each at most once */

    /* From sn_capture_lay_out(). A column is -1 where the joint lacks the channel. */
    int position_columns[3]; /* x, y, z */
    int rotation_columns[3]; /* outermost first */
    int rotation_axes[3];
} sn_capture_joint;

typedef struct sn_capture {
    const char *file; /* for messages */
    int joint_count;
    sn_capture_joint *joints; /* depth first, as in the file */
    int column_count;
    int frame_count;
    double frame_time; /* seconds */
    double *values;    /* frame after frame */
    bool adds_offsets; /* position channels add to the offset, and do not replace it */
} sn_capture;

typedef enum sn_up_axis {
    SN_UP_Y, /* the file's z, x, y are the world's x, y, z */
    SN_UP_Z, /* the file's axes are the world's */
    SN_UP_X,
    SN_UP_MINUS_Y,
    SN_UP_MINUS_Z,
    SN_UP_MINUS_X,
    SN_UP_AXIS_COUNT,
} sn_up_axis;

/* How a file's numbers lie in the world. */
typedef struct sn_capture_space {
    double unit; /* metres in one of the file's units */
    sn_up_axis up;
} sn_capture_space;

/* A NULL or "-" path is standard input. */
sn_capture *sn_bvh_read(sn_context *cx, const char *path);
/* Every number reads back as the same double. */
void sn_bvh_write(FILE *stream, const sn_capture *capture);

/* Numbers the columns of a skeleton that was made by hand, and sets `column_count`. */
void sn_capture_lay_out(sn_capture *capture);

/* A copy of some frames that shares the skeleton. */
sn_capture *sn_capture_cut(sn_context *cx, const sn_capture *capture, int first, int count);

static inline double *sn_capture_row(const sn_capture *capture, int frame)
{
    return capture->values + (size_t)frame * (size_t)capture->column_count;
}

/* Whether `joint` is `ancestor` or lies below it. */
bool sn_capture_descends_from(const sn_capture *capture, int joint, int ancestor);

/* From the file's axes to the world's. */
sn_quat sn_up_rotation(sn_up_axis up);
/* "y", "-z" and so on. */
const char *sn_up_name(sn_up_axis up);

/* A joint in its parent's space, in the file's unit and axes. */
sn_vec3 sn_capture_position(const sn_capture *capture, int frame, int joint);
sn_quat sn_capture_rotation(const sn_capture *capture, int frame, int joint);

/* These write the channels that the joint has, rounded far below what can be seen. The angles
 * chosen are those nearest to what the frame held. */
void sn_capture_set_position(sn_capture *capture, int frame, int joint, sn_vec3 position);
void sn_capture_set_rotation(sn_capture *capture, int frame, int joint, sn_quat rotation);

/* Takes the jumps out of a joint's angles after frame `first`; its rotations stay the same. */
void sn_capture_unwrap(sn_capture *capture, int joint, int first);

enum {
    SN_REST_FRAME = -1 /* as a frame: the offsets alone */
};

/* Every joint's place and rotation in the world. Allocates nothing. */
void sn_capture_pose(const sn_capture *capture, sn_capture_space space, int frame, sn_vec3 *points,
                     sn_quat *rotations);

/* One joint's rotation in the world. Joint -1 gives that of the file's own axes. */
sn_quat sn_capture_world_rotation(const sn_capture *capture, sn_capture_space space, int frame,
                                  int joint);

/* The world positions of a run of frames. */
typedef struct sn_joint_paths {
    int frame_count, joint_count;
    double rate;     /* frames a second */
    sn_vec3 *points; /* frame after frame */
} sn_joint_paths;

static inline sn_vec3 *sn_paths_frame(const sn_joint_paths *paths, int frame)
{
    return paths->points + (size_t)frame * (size_t)paths->joint_count;
}

/* From frame `first` to the end. The points are NULL on failure. */
sn_joint_paths sn_capture_paths(sn_context *cx, const sn_capture *capture, sn_capture_space space,
                                int first);

#ifdef __cplusplus
}
#endif

#endif
