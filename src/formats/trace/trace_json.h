/* The two trace formats, header and frames, apart from how they are streamed. */
#ifndef SN_FORMATS_TRACE_JSON_H
#define SN_FORMATS_TRACE_JSON_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/trace.h"

/* trace_sinew.c. Headers are written as members of an object that the caller opens. */
bool sn_trace_header_read(sn_json root, sn_trace *trace);
void sn_trace_header_write(sn_writer *writer, const sn_trace *trace);
/* frame->index holds the index that the frame must have. */
bool sn_frame_read(sn_json json, const sn_trace *trace, sn_frame *frame);
/* `packing` has room for 8 bytes a point of the largest part. */
void sn_frame_write(sn_writer *writer, const sn_trace *trace, const sn_frame *frame,
                    uint8_t *packing);

typedef struct sn_packing {
    uint8_t *bytes; /* scratch */
    bool spares_points;
} sn_packing;

/* trace_pose.c: the members that hold one rig's pose. Sockets are written where `placement` puts
 * them, and are not read back. */
void sn_pose_read(sn_json json, const sn_rig *rig, sn_pose *pose);
void sn_pose_write(sn_writer *writer, const sn_rig *rig, const sn_pose *pose, sn_affine placement,
                   sn_packing packing);
/* With the places that a bone has. */
void sn_write_transform(sn_writer *writer, const char *key, sn_affine transform);

/* trace_scene.c: what the trace of a scene adds to the clip, an actor, a frame and a pose. */
#define SN_SCENE_CLIP_KEYS "shots blurSamples audio"
void sn_scene_clip_read(sn_json clip, sn_trace *trace);
void sn_scene_clip_write(sn_writer *writer, const sn_trace *trace);
sn_casting *sn_casting_read(sn_json actor, const sn_trace *trace);
void sn_casting_write(sn_writer *writer, const sn_casting *casting);
void sn_cameras_read(sn_json json, const sn_trace *trace, sn_frame *frame);
void sn_cameras_write(sn_writer *writer, const sn_frame *frame);
sn_staging sn_staging_read(sn_json json, const sn_trace *trace);
void sn_staging_write(sn_writer *writer, const sn_staging *staging);
/* An object with "file", or a path alone. The path is left as it was written. */
sn_sound sn_sound_read(sn_json json);

/* The member for one of a list of names. `expected` is where it is if the object keeps their
 * order, and moves on; so a frame is read in linear time. */
sn_json sn_frame_member(sn_json object, sn_json *expected, const char *name);

/* trace_ogs_read.c. The trace's bounds are left for the caller to gather from the frames. */
bool sn_ogs_header_read(sn_json root, sn_json first_frame, int frame_count, sn_trace *trace);
/* The first frame may find a bone mirrored or scaled to nothing. This works out the real setup of
 * each bone whose scale is free, from `meshes` once they have been read without error. */
bool sn_ogs_recover_setup(sn_json meshes, const sn_actor *actor);
bool sn_ogs_frame_read(sn_json json, const sn_trace *trace, sn_frame *frame);

/* trace_ogs_write.c */
bool sn_ogs_header_write(sn_context *cx, sn_writer *writer, const char *path,
                         const sn_trace *trace);
void sn_ogs_frame_write(sn_writer *writer, const sn_trace *trace, const sn_frame *frame);

#endif
