/* A trace: rigs and their poses, frame by frame. Only the header is held in memory. */
#ifndef SINEW_TRACE_H
#define SINEW_TRACE_H

#include "sinew/pose.h"

/* Two bones whose origins must keep their distance. */
typedef struct sn_segment {
    int from, to;
    double length;
} sn_segment;

/* One rig of a trace. In a trace from another runtime the rig is rebuilt from what it lists. */
typedef struct sn_actor {
    sn_rig *rig;
    sn_constraints constraints; /* bound to the rig; those of the motions included */
    int segment_count;
    sn_segment *segments;
    sn_vec2 *bone_scales; /* per bone: the lengths its two axes must keep; NaN where they vary */
} sn_actor;

/* Two frames that must be alike. */
typedef struct sn_loop {
    int first, last;
    bool pictures_differ; /* the trace names a picture of each end, and they are not the same */
} sn_loop;

typedef struct sn_tolerances {
    double length;  /* of a segment */
    double scale;   /* of a bone's axes */
    double loop;    /* of a position, between a loop's ends */
    double weights; /* of their sum */
    double area;    /* a triangle with this doubled area or less has collapsed */
} sn_tolerances;

typedef struct sn_trace {
    const char *file; /* for messages */
    double rate;
    int clip_frame_count; /* of the whole clip */
    int first, last;      /* the frames that this trace holds */
    sn_box bounds;        /* of every point in the whole clip */
    sn_box canvas;
    int loop_count;
    sn_loop *loops;
    sn_tolerances tolerances;
    double precision; /* the relative rounding of points: float32's in our traces, else 0 */
    int actor_count;
    sn_actor *actors;
    sn_sources sources;
} sn_trace;

typedef struct sn_frame {
    int index;      /* in the whole clip, from 0 */
    double time;    /* seconds */
    sn_pose *poses; /* per actor */
} sn_frame;

sn_tolerances sn_tolerances_defaults(void);

/* Fills in the segments and scales of one of our rigs, leaving out what the intents free. */
bool sn_actor_init(sn_context *cx, sn_actor *actor, sn_rig *rig, const sn_constraints *constraints);

sn_frame *sn_frame_create(sn_context *cx, const sn_trace *trace);

/* Whether the whole clip is a loop, so that its last frame repeats its first. */
bool sn_trace_loops(const sn_trace *trace);

#endif
