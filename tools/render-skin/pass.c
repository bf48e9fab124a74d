#include "render-skin/pass.h"

#include "base/error.h"
#include "base/parallel.h"
#include "render/frame.h"

/* Large frames get fewer threads, so that no more than this are being drawn at once. */
static const double PIXELS_IN_FLIGHT = 256 << 20;

enum {
    FRAMES_AHEAD = 3 /* that a thread may have prepared and waiting for their turn */
};

typedef struct slot {
    sn_frame *frame;
    sn_render_target *target; /* its thread's; NULL if the sink draws for itself */
    drawing drawn;
} slot;

typedef struct pass {
    playback *source;
    const sink *receiver;
    const sn_renderer *renderer;
    slot *slots;
    int taken;    /* frames of the selection */
    int position; /* the index of the frame that the reader comes to next */
} pass;

static int selected_frame(const selection *frames, int ordinal)
{
    return frames->first + (int)((int64_t)ordinal * frames->distance / frames->steps);
}

static bool read_to_end(sn_context *cx, sn_trace_reader *reader)
{
    while (sn_trace_skip_frame(cx, reader)) {
    }
    return !sn_failed(cx);
}

static bool take_frame(sn_context *cx, void *user, int index)
{
    pass *self = user;
    const selection *frames = &self->receiver->frames;
    if (self->taken == frames->count) {
        return false;
    }
    sn_trace_reader *reader = self->source->reader;
    slot *mine = &self->slots[index];
    const int wanted = selected_frame(frames, self->taken);
    while (self->position < wanted && sn_trace_skip_frame(cx, reader)) {
        self->position++;
    }
    if (self->position < wanted || !sn_trace_read_frame(cx, reader, mine->frame)) {
        return sn_fail(cx, self->source->trace->file, NULL,
                       "the trace ends before frame %d; make it again", wanted);
    }
    self->position++;
    mine->drawn =
        (drawing){.ordinal = self->taken++, .renderer = self->renderer, .frame = mine->frame};
    return self->taken < frames->count || read_to_end(cx, reader);
}

static bool draw_frame(sn_context *cx, void *user, int index)
{
    const pass *self = user;
    slot *mine = &self->slots[index];
    const sink *receiver = self->receiver;
    if (!receiver->draws_for_itself) {
        mine->drawn.image = sn_render_frame(cx, mine->target, mine->frame);
        mine->drawn.painted = sn_painted_area(mine->target);
    }
    if (!sn_failed(cx) && receiver->prepare) {
        receiver->prepare(cx, &mine->drawn);
        mine->drawn.image = NULL;
    }
    return !sn_failed(cx);
}

static bool deliver_frame(sn_context *cx, void *user, int index)
{
    const pass *self = user;
    const sink *receiver = self->receiver;
    const drawing *drawn = &self->slots[index].drawn;
    if (!receiver->accept(cx, receiver->state, drawn)) {
        return false;
    }
    command_progress(self->source->command, drawn->ordinal + 1, receiver->frames.count);
    return true;
}

/* Without a renderer, they have no targets. */
static slot *set_up_slots(sn_context *cx, const sn_trace *trace, const sn_renderer *renderer,
                          int depth)
{
    slot *slots = SN_NEW(cx, slot, cx->threads * depth);
    for (int i = 0; i < cx->threads * depth && !sn_failed(cx); i++) {
        slots[i].frame = sn_frame_create(cx, trace);
        if (renderer) {
            slots[i].target = i < cx->threads ? sn_render_target_create(cx, renderer)
                                              : slots[i % cx->threads].target;
        }
    }
    return sn_failed(cx) ? NULL : slots;
}

bool run_pass(playback *source, const sn_render_options *render, const sink *receiver)
{
    sn_context *outer = source->command->cx;
    if (source->started && !sn_trace_rewind(outer, source->reader)) {
        return false;
    }
    source->started = true;

    SN_SCRATCH(cx, outer);
    const sn_renderer *renderer = sn_renderer_create(&cx, source->trace, render);
    if (!renderer) {
        return false;
    }
    const double affordable = PIXELS_IN_FLIGHT / render->width / render->height;
    cx.threads = (int)sn_clamp(sn_min(receiver->frames.count, affordable), 1, cx.threads);
    /* An image lasts only until its thread draws again. */
    const int depth = receiver->prepare && cx.threads > 1 ? FRAMES_AHEAD : 1;
    pass self = {.source = source,
                 .receiver = receiver,
                 .renderer = renderer,
                 .slots = set_up_slots(&cx, source->trace,
                                       receiver->draws_for_itself ? NULL : renderer, depth),
                 .position = source->trace->first};
    const sn_pipeline pipeline = {take_frame, draw_frame, deliver_frame, &self};
    return self.slots && sn_run_pipeline_ahead(&cx, &pipeline, depth);
}
