#include "render-skin/clip.h"

#include "base/file.h"
#include "render-skin/stick_figure.h"

clip_settings clip_settings_defaults(void)
{
    return (clip_settings){.input = clip_input_defaults(), .source.start = -1};
}

/* Returns the line's outline in `node`, whose outlines have room for it. */
static sn_outline *add_outline(sn_context *cx, sn_node *node, sketch_line line)
{
    sn_outline *outline = &node->outlines[node->outline_count++];
    outline->vertex_count = line.count;
    outline->vertices = SN_NEW(cx, sn_vertex, line.count);
    return outline;
}

/* A trace carries the points of a drawing only if it can change shape, which one track says. */
static bool mark_as_moving(sn_context *cx, sn_outline *outline)
{
    const sn_vertex_track track = {.field = SN_VERTEX_POINT,
                                   .value.curve = {2, 1, SN_NEW(cx, double, 1),
                                                   SN_NEW(cx, double, 2),
                                                   SN_NEW(cx, sn_easing, 1)}};
    outline->track_count = 1;
    outline->tracks = SN_COPY(cx, sn_vertex_track, &track, 1);
    return !sn_failed(cx);
}

/* A rig with a shape for each pen. Fills in the outline of each of the sketch's lines. */
static sn_rig *make_rig(sn_context *cx, const sketch *drawn, sn_box page, const char *file,
                        sn_outline **outlines)
{
    sn_rig *rig = SN_NEW(cx, sn_rig, 1);
    sn_part *part = rig ? sn_rig_add_lone_part(cx, rig) : NULL;
    sn_drawing *drawing = SN_NEW(cx, sn_drawing, 1);
    sn_node *pens = SN_NEW(cx, sn_node, PEN_COUNT);
    if (!part || sn_failed(cx)) {
        return NULL;
    }
    drawing->root = sn_node_defaults();
    drawing->root.children = pens;
    for (sketch_pen pen = 0; pen < PEN_COUNT; pen++) {
        sn_node *node = &pens[drawing->root.child_count];
        *node = sketch_pen_node(pen);
        node->outlines = SN_NEW(cx, sn_outline, drawn->lines.count);
        for (int i = 0; node->outlines && i < drawn->lines.count; i++) {
            if (drawn->lines.items[i].pen == pen) {
                outlines[i] = add_outline(cx, node, drawn->lines.items[i]);
            }
        }
        drawing->root.child_count += node->outline_count > 0;
    }
    rig->file = file;
    rig->canvas = page;
    part->drawing = drawing;
    sn_rig_update_setup(rig);
    return !sn_failed(cx) && mark_as_moving(cx, pens[0].outlines) && sn_part_lay_out(cx, rig, part)
               ? rig
               : NULL;
}

static void place_points(const sketch *drawn, sn_outline *const *outlines, sn_vec2 *points)
{
    for (int i = 0; i < drawn->lines.count; i++) {
        const sketch_line line = drawn->lines.items[i];
        for (int point = 0; point < 3 * line.count; point++) {
            points[outlines[i]->first_point + point] = drawn->points.items[line.first + point / 3];
        }
    }
}

/* Frames of the lead-in show the first frame after it. */
static bool write_trace(sn_context *cx, const stick_figure *figure, sn_trace trace, int skip,
                        FILE *stream)
{
    sketch drawn = {0};
    sn_actor actor = {0};
    sn_outline **outlines = stick_figure_sketch(cx, figure, 0, &drawn)
                                ? SN_NEW(cx, sn_outline *, drawn.lines.count)
                                : NULL;
    sn_rig *rig = outlines ? make_rig(cx, &drawn, trace.canvas, trace.file, outlines) : NULL;
    if (!rig || !sn_actor_init(cx, &actor, rig, &rig->constraints)) {
        return false;
    }
    trace.actor_count = 1;
    trace.actors = &actor;
    sn_frame *frame = sn_frame_create(cx, &trace);
    sn_trace_writer *writer =
        frame ? sn_trace_begin(cx, stream, NULL, &trace, SN_TRACE_SINEW) : NULL;
    if (!writer) {
        return false;
    }
    for (frame->index = trace.first; frame->index <= trace.last; frame->index++) {
        if (!stick_figure_sketch(cx, figure, frame->index > skip ? frame->index - skip : 0,
                                 &drawn)) {
            return false;
        }
        frame->time = frame->index / trace.rate;
        place_points(&drawn, outlines, frame->poses->points[0]);
        sn_trace_write_frame(writer, frame);
    }
    if (!sn_trace_end(cx, writer)) {
        return false;
    }
    return (fflush(stream) == 0 && !ferror(stream)) ||
           sn_fail_system(cx, trace.file, "write its sketch to a temporary file",
                          "set TMPDIR to a folder with room, or give --frames");
}

static bool choose_frames(sn_context *cx, sn_trace *trace, int frame, frame_range frames)
{
    const int final = trace->clip_frame_count - 1;
    trace->first = frame >= 0 ? frame : frames.given ? frames.first : 0;
    trace->last = frame >= 0 ? frame : frames.given && frames.last < final ? frames.last : final;
    return trace->first <= final ||
           sn_fail(cx, trace->file, NULL, "there is no frame %d; choose from 0 to %d", trace->first,
                   final);
}

static sn_trace_reader *open_clip(command *self, const clip_settings *given, int frame,
                                  frame_range frames, bool rewindable)
{
    SN_SCRATCH(scratch, self->cx);
    sn_performer *clip = NULL;
    sn_performer *source = NULL;
    if (!clip_input_load_pair(self, &given->input, &given->source, &clip, &source)) {
        return NULL;
    }
    const stick_figure *figure = stick_figure_create(&scratch, clip, source);
    FILE *stream = figure ? sn_open_temporary(self->cx) : NULL;
    if (!stream) {
        return NULL;
    }
    const double rate = clip->paths.rate;
    sn_trace trace = {.file = clip->capture->file,
                      .rate = fabs(rate / rint(rate) - 1) < 2e-4 ? rint(rate) : rate,
                      .clip_frame_count = clip->capture->frame_count,
                      .bounds = stick_figure_page(figure),
                      .canvas = stick_figure_page(figure)};
    if (!choose_frames(self->cx, &trace, frame, frames) ||
        !write_trace(&scratch, figure, trace, clip->skip, stream)) {
        return NULL;
    }
    return sn_trace_open(self->cx, sn_phrase_of("/dev/fd/%d", fileno(stream)).text, rewindable);
}

sn_trace_reader *open_trace_or_clip(command *self, const clip_settings *given, int frame,
                                    frame_range frames, bool rewindable)
{
    if (clip_input_is_bvh(self, 0)) {
        return open_clip(self, given, frame, frames, rewindable);
    }
    if (given->source.path) {
        command_refuse(self, "--source compares BVH clips, and the input is not one");
        return NULL;
    }
    return command_refuse_scope(self, "BVH", "a BVH clip, and the input is not one")
               ? sn_trace_open(self->cx, command_input(self, 0), rewindable)
               : NULL;
}
