/* A trace: rigs and their poses, frame by frame. Only the header is held in memory. */
#ifndef SINEW_TRACE_H
#define SINEW_TRACE_H

#include "sinew/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Two bones whose origins must keep their distance. */
typedef struct sn_segment {
    int from, to;
    double length;
} sn_segment;

/* How a scene uses one of its rigs. */
typedef struct sn_casting {
    const char *name; /* of the layer */
    int shot;         /* or -1 for what lies over every shot, on the canvas itself */
    int first, last;  /* the frames for which it is on stage */
    int stride;       /* it moves smoothly from one multiple of this many frames to the next */
    double repeat;    /* the distance between copies along its own x; 0 for none */
    double scale;     /* the largest of its placement */
    sn_box bounds;    /* of its whole clip, in the rig's own space */
} sn_casting;

/* One rig of a trace. In a trace from another runtime the rig is rebuilt from what it lists. */
typedef struct sn_actor {
    sn_rig *rig;
    sn_constraints constraints; /* bound to the rig; those of the motions included */
    int segment_count;
    sn_segment *segments;
    sn_vec2 *bone_scales; /* per bone: the lengths its two axes must keep; NaN where they vary */
    sn_casting *casting;  /* NULL outside a scene */
} sn_actor;

/* A sound file on the clip's timeline. Times are seconds. */
typedef struct sn_sound {
    const char *path; /* from the folder that the command ran in */
    double start;
    double skip;     /* of the file's beginning */
    double duration; /* 0 for the rest of it */
    double gain;
} sn_sound;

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
    bool spares_points; /* writing leaves out a drawing's points where the bones imply them */

    /* The trace of a scene has shots, and each of its actors a casting. */
    int shot_count;
    sn_color *backgrounds; /* per shot */
    int most_samples;      /* of motion blur in any frame */
    int sound_count;
    sn_sound *sounds;
} sn_trace;

/* Where an actor is in one frame of a scene. Its pose stays in the rig's own space. */
typedef struct sn_staging {
    sn_affine placement; /* from the rig's space to the stage */
    double opacity;
    double depth; /* added to its index in the draw order */
    int holder;   /* the actor among whose parts it is drawn, or -1 */
    int place;    /* how many of the holder's parts are behind it */
} sn_staging;

typedef struct sn_framing {
    int shot;
    sn_affine camera; /* from the shot's stage to the canvas */
} sn_framing;

typedef struct sn_frame {
    int index;      /* in the whole clip, from 0 */
    double time;    /* seconds */
    sn_pose *poses; /* per actor */

    /* In a scene. An actor that is off stage has neither a pose nor a staging to read. */
    sn_staging *stagings; /* per actor; NULL outside a scene */
    sn_framing framing;
    double dissolve; /* 0..1: the share of the picture that `incoming` has */
    sn_framing incoming;
    int sample_count; /* frames within the shutter, whose mean is the picture; or 0 */
    struct sn_frame *samples;
} sn_frame;

static inline bool sn_actor_is_on_stage(const sn_actor *actor, int frame)
{
    return !actor->casting || (frame >= actor->casting->first && frame <= actor->casting->last);
}

sn_tolerances sn_tolerances_defaults(void);

/* Fills in the segments and scales of one of our rigs, leaving out what the intents free. */
bool sn_actor_init(sn_context *cx, sn_actor *actor, sn_rig *rig, const sn_constraints *constraints);

/* The header for all of one rig's clip; both must outlive it. Its bounds start empty: add each
 * frame's sn_pose_bounds() before writing it. */
sn_trace *sn_trace_of_clip(sn_context *cx, sn_rig *rig, const sn_clip *clip);

sn_frame *sn_frame_create(sn_context *cx, const sn_trace *trace);

/* Poses frame `index` of the player's clip, in a frame of that clip's trace. */
bool sn_player_frame(sn_context *cx, sn_player *player, int index, sn_frame *frame);

/* Whether the whole clip is a loop, so that its last frame repeats its first. */
bool sn_trace_loops(const sn_trace *trace);

#ifdef __cplusplus
}
#endif

#endif
