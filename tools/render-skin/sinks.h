/* The kinds of output. Each runs the passes that it needs. */
#ifndef RENDER_SKIN_SINKS_H
#define RENDER_SKIN_SINKS_H

#include "render-skin/destination.h"
#include "render-skin/pass.h"

/* One output to make. */
typedef struct order {
    destination target;
    sn_render_options render;
    int first, last; /* the frames to choose from */
    int every;
    int clip_count; /* a video's sound, on the whole clip's timeline */
    const sn_audio_clip *clips;
} order;

/* How many of the order's frames take up time: all but the one that repeats a loop's first. */
static inline int timed_frame_count(const order *wanted, const sn_trace *trace)
{
    const bool repeats = sn_trace_loops(trace) && wanted->last == trace->clip_frame_count - 1;
    return wanted->last - wanted->first + (repeats && wanted->last > wanted->first ? 0 : 1);
}

/* A still or a sequence. */
bool write_stills(playback *source, const order *wanted);

bool write_sheet(playback *source, const order *wanted, int cell_count, int columns);

/* A GIF takes two passes, and has at most `max_colors`. */
bool write_video(playback *source, const order *wanted, int max_colors);

#endif
