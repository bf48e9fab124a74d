/* Hands each frame of a trace to every gate. */
#include "measure/character.h"
#include "measure/closure.h"
#include "measure/contacts.h"
#include "measure/movement.h"
#include "measure/placed.h"
#include "measure/skeleton.h"
#include "measure/surface.h"

enum {
    LEAST_FRAMES = 4
};

/* World units; covers the nine decimals that a trace keeps of a bone. */
static const double CONTACT_SLACK = 1e-7;

typedef struct actor_gates {
    sn_intents intents;
    sn_surfaces *surfaces;
    sn_skeleton_watch skeleton;
    sn_contact_watch contacts;
    sn_closure closure;
    sn_character_gates character;
    sn_placed_actor placed;
    sn_movement *movement; /* NULL for a layer that is on stage too briefly */
    double rounding;       /* how far storage may have moved a point */
    double time;           /* of the last frame at its stride */
} actor_gates;

struct sn_metrics {
    const sn_trace *trace;
    bool whole_clip;
    bool wraps; /* the frames held are one loop */
    double area_loss;
    SN_LIST(sn_loop) loops; /* those with both ends among the frames held */
    actor_gates *actors;
    int next_frame;
    double time; /* of the frame before it */
    sn_worst time_gap;
};

sn_metrics_options sn_metrics_options_defaults(void)
{
    return (sn_metrics_options){.seam = 3,
                                .pop = 6,
                                .jitter = 0.25,
                                .shake = 3e-4,
                                .still_tolerance = 1e-6,
                                .min_motion = 1e-6};
}

static double rounding_of(const sn_trace *trace, const sn_actor *actor)
{
    const sn_box box = actor->casting ? actor->casting->bounds : trace->bounds;
    if (sn_box_is_empty(box)) {
        return 0;
    }
    const sn_vec2 farthest = {sn_max(-box.min.x, box.max.x), sn_max(-box.min.y, box.max.y)};
    return trace->precision * sn_length(farthest);
}

static bool gather_loops(sn_context *cx, sn_metrics *metrics, bool forced)
{
    const sn_trace *trace = metrics->trace;
    if (forced && !metrics->whole_clip) {
        return sn_fail(cx, trace->file, NULL,
                       "frames %d to %d of %d cannot be judged as a loop; trace the whole clip",
                       trace->first, trace->last, trace->clip_frame_count);
    }
    for (int i = 0; i < trace->loop_count; i++) {
        const sn_loop loop = trace->loops[i];
        if (loop.first < trace->first || loop.last > trace->last) {
            sn_warn(cx, trace->file, NULL,
                    "the loop from frame %d to %d is not checked; trace the whole clip to check it",
                    loop.first, loop.last);
        } else if (!SN_PUSH(cx, &metrics->loops, loop)) {
            return false;
        }
        metrics->wraps = metrics->wraps || (loop.first == trace->first && loop.last == trace->last);
    }
    if (!forced || metrics->wraps) {
        return true;
    }
    metrics->wraps = true;
    return SN_PUSH(cx, &metrics->loops, (sn_loop){.first = trace->first, .last = trace->last});
}

static bool init_actor(sn_context *cx, sn_metrics *metrics, int index, sn_metrics_options options)
{
    const sn_trace *trace = metrics->trace;
    const sn_actor *actor = &trace->actors[index];
    actor_gates *gates = &metrics->actors[index];
    if (!sn_placed_actor_init(cx, &gates->placed, trace, index)) {
        return false;
    }
    const sn_trace *clip = &gates->placed.clip;
    const int stride = gates->placed.stride;
    options.loop = metrics->wraps && clip->first * stride == trace->first &&
                   clip->last * stride == trace->last;
    gates->skeleton.actor = actor;
    gates->rounding = rounding_of(trace, actor);
    gates->surfaces = sn_surfaces_create(cx, trace, actor->rig, gates->rounding);
    if (clip->last - clip->first + 1 >= LEAST_FRAMES) {
        gates->movement = sn_movement_create(cx, clip, actor, &options, gates->rounding);
    }
    const bool is_throughout =
        sn_actor_is_on_stage(actor, trace->first) && sn_actor_is_on_stage(actor, trace->last);
    return !sn_failed(cx) && sn_intents_init(cx, &gates->intents, actor, &options) &&
           sn_character_gates_init(cx, &gates->character, trace, actor, &options) &&
           sn_contact_watch_init(cx, &gates->contacts, actor->rig, &actor->constraints) &&
           sn_closure_init(cx, &gates->closure, actor->rig, metrics->loops.items,
                           is_throughout ? metrics->loops.count : 0);
}

sn_metrics *sn_metrics_begin(sn_context *cx, const sn_trace *trace,
                             const sn_metrics_options *options)
{
    const int frames = trace->last - trace->first + 1;
    if (frames < LEAST_FRAMES) {
        sn_fail(cx, trace->file, NULL,
                "%d frame%s too few to measure motion; trace a motion of at least %d frames",
                frames, frames == 1 ? " is" : "s are", LEAST_FRAMES);
        return NULL;
    }
    sn_metrics *metrics = SN_NEW(cx, sn_metrics, 1);
    if (!metrics || !sn_intents_check_names(cx, trace, options)) {
        return NULL;
    }
    *metrics = (sn_metrics){
        .trace = trace,
        .whole_clip = frames == trace->clip_frame_count,
        .area_loss = options->area_loss,
        .actors = SN_NEW(cx, actor_gates, trace->actor_count),
        .next_frame = trace->first,
    };
    bool ready = metrics->actors && gather_loops(cx, metrics, options->loop);
    for (int i = 0; i < trace->actor_count && ready; i++) {
        ready = init_actor(cx, metrics, i, *options);
    }
    return ready ? metrics : NULL;
}

static bool check_order(sn_context *cx, const sn_metrics *metrics, const sn_frame *frame)
{
    const sn_trace *trace = metrics->trace;
    if (frame->index != metrics->next_frame || frame->index > trace->last) {
        return sn_fail(cx, trace->file, sn_phrase_of("frame %d", frame->index).text,
                       "the frame is out of place; give frames %d to %d in order", trace->first,
                       trace->last);
    }
    if (frame->index > trace->first && !(frame->time > metrics->time)) {
        return sn_fail(cx, trace->file, sn_phrase_of("frame %d", frame->index).text,
                       "its time is not after that of the frame before; make the times rise");
    }
    return true;
}

static bool add_actor(sn_context *cx, sn_metrics *metrics, int index, const sn_frame *frame)
{
    actor_gates *gates = &metrics->actors[index];
    const sn_placed_actor *placed = &gates->placed;
    const sn_pose *pose = &frame->poses[index];
    const sn_pose *on_stage = sn_placed_actor_pose(placed, frame, index);
    const bool is_first = frame->index <= placed->clip.first * placed->stride;
    sn_intents_advance(&gates->intents, is_first ? frame->time : gates->time, frame->time);
    sn_skeleton_watch_add(&gates->skeleton, frame->index, pose->bones);
    sn_character_gates_add(&gates->character, frame, pose, &gates->intents);
    sn_contact_watch_add(&gates->contacts, frame->index, frame->time, pose->bones);
    sn_closure_add(&gates->closure, frame->index, on_stage, &gates->intents);
    if (!sn_surfaces_add(cx, gates->surfaces, frame->index, pose, &gates->intents)) {
        return false;
    }
    if (frame->index % placed->stride != 0) {
        return true;
    }
    gates->time = frame->time;
    return !gates->movement || sn_movement_add(cx, gates->movement, on_stage, &gates->intents);
}

bool sn_metrics_add(sn_context *cx, sn_metrics *metrics, const sn_frame *frame)
{
    if (!check_order(cx, metrics, frame)) {
        return false;
    }
    const bool is_first = frame->index == metrics->trace->first;
    const double before = is_first ? frame->time : metrics->time;
    sn_worst_note(&metrics->time_gap, frame->time - before, frame->index, 0);
    for (int i = 0; i < metrics->trace->actor_count; i++) {
        if (sn_actor_is_on_stage(&metrics->trace->actors[i], frame->index) &&
            !add_actor(cx, metrics, i, frame)) {
            return false;
        }
    }
    metrics->time = frame->time;
    metrics->next_frame++;
    return true;
}

static void report_clip(const sn_metrics *metrics, sn_report *report)
{
    const sn_trace *trace = metrics->trace;
    sn_figure_number(report->measured, "samples", trace->last - trace->first + 1);
    sn_figure_number(report->measured, "sampleRate", trace->rate);
    sn_figure_flag(report->measured, "loop", metrics->wraps);
    sn_figure_number(report->measured, "loopsChecked", metrics->loops.count);

    sn_gate gap = sn_worst_gate("time_gap", &metrics->time_gap, 1 / trace->rate + SN_TIME_SLACK);
    gap.fix = "export every frame, or declare the rate at which the frames were taken";
    sn_report_add(report, &gap);
    for (int i = 0; i < metrics->loops.count; i++) {
        if (metrics->loops.items[i].pictures_differ) {
            sn_gate pictures = sn_gate_at_most("loop_pictures", 1, 0);
            pictures.frame = metrics->loops.items[i].last;
            pictures.fix = "make the loop's firstImage and lastImage the same, pixel for pixel";
            sn_report_add(report, &pictures);
        }
    }
}

static bool report_actor(sn_context *cx, const sn_metrics *metrics, int index, sn_report *report)
{
    const sn_trace *trace = metrics->trace;
    const actor_gates *gates = &metrics->actors[index];
    sn_findings findings = {.report = report, .measured = report->measured, .actor = -1};
    if (trace->actor_count > 1) {
        findings.measured = sn_figure_group(sn_figure_list(report->measured, "actors"), NULL);
        findings.actor = index;
    }
    const sn_casting *casting = trace->actors[index].casting;
    if (casting) {
        findings.layer = casting->name;
        sn_figure_text(findings.measured, "layer", casting->name);
        sn_figure_flag(findings.measured, "movementJudged", gates->movement != NULL);
    }
    if (casting && (casting->last < trace->first || casting->first > trace->last)) {
        return true;
    }
    sn_findings strided = findings;
    strided.stride = gates->placed.stride;
    sn_skeleton_watch_finish(&gates->skeleton, &trace->tolerances, &findings);
    sn_character_gates_finish(&gates->character, &findings);
    sn_contact_watch_finish(&gates->contacts, CONTACT_SLACK, metrics->whole_clip, &findings);
    sn_closure_finish(&gates->closure, &trace->tolerances, gates->rounding, &findings);
    return sn_surfaces_finish(cx, gates->surfaces, metrics->area_loss, &findings) &&
           (!gates->movement || sn_movement_finish(cx, gates->movement, &strided));
}

bool sn_metrics_finish(sn_context *cx, sn_metrics *metrics, sn_report *report)
{
    const sn_trace *trace = metrics->trace;
    if (metrics->next_frame <= trace->last) {
        return sn_fail(cx, trace->file, NULL,
                       "frames %d to %d are missing; write the trace again, to its end",
                       metrics->next_frame, trace->last);
    }
    report_clip(metrics, report);
    for (int i = 0; i < trace->actor_count; i++) {
        if (!report_actor(cx, metrics, i, report)) {
            return false;
        }
    }
    return !sn_failed(cx);
}
