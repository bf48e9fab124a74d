/* What the parts of the BVH reader and writer share. */
#ifndef SN_FORMATS_BVH_H
#define SN_FORMATS_BVH_H

#include "base/text.h"
#include "sinew/capture.h"

/* As files spell them, by sn_joint_channel. */
extern const char *const SN_BVH_CHANNEL_NAMES[SN_JOINT_CHANNEL_COUNT];

/* A place in a file's text, which has a zero at `end`. */
typedef struct sn_bvh_cursor {
    sn_context *cx;
    const char *file;
    const char *start, *at, *end;
    bool may_lack_motion;
} sn_bvh_cursor;

/* Records an error at the cursor's line. */
bool sn_bvh_fail(const sn_bvh_cursor *cursor, const char *format, ...) SN_PRINTF(2, 3);

/* Reads the next number in any spelling, a decimal comma included. */
bool sn_bvh_number(sn_bvh_cursor *cursor, double *value);

/* Reads up to the first frame. `frame_count` is what the header promises. */
bool sn_bvh_read_header(sn_bvh_cursor *cursor, sn_capture *capture);

/* As sn_bvh_read(), but a file that ends before MOTION is a clip of no frames. */
sn_capture *sn_bvh_read_skeleton(sn_context *cx, const char *path);

#endif
