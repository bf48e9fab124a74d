/* A pass reads the trace from start to end, draws some of its frames and hands them to a sink. */
#ifndef RENDER_SKIN_PASS_H
#define RENDER_SKIN_PASS_H

#include "common/command.h"
#include "geometry/area.h"
#include "sinew/formats.h"
#include "sinew/render.h"

/* `count` frames, of which the nth is first + floor(n * distance / steps). They are distinct. */
typedef struct selection {
    int first, count;
    int distance, steps;
} selection;

/* One frame on its way to a sink. */
typedef struct drawing {
    int ordinal; /* within the selection */
    const sn_renderer *renderer;
    const sn_frame *frame;
    const sn_image *image; /* NULL if the sink draws for itself, and after `prepare` */
    sn_area painted;       /* outside it, the image's pixels are all alike */
    const void *prepared;  /* for `prepare` to fill, from the context that it is given */
    size_t size;
} drawing;

typedef struct sink {
    selection frames;
    bool draws_for_itself;
    /* Optional; runs on many frames at once. */
    bool (*prepare)(sn_context *cx, drawing *drawn);
    /* Runs on one frame at a time, in order. */
    bool (*accept)(sn_context *cx, void *state, const drawing *drawn);
    void *state;
} sink;

typedef struct playback {
    command *command;
    sn_trace_reader *reader;
    const sn_trace *trace;
    bool started; /* a pass has run, so the next one rewinds */
} playback;

/* The last frame reaches the sink only if the whole trace was sound. */
bool run_pass(playback *source, const sn_render_options *render, const sink *receiver);

#endif
