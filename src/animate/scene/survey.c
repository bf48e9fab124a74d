/* Plays the whole film, whatever frames are wanted, so that every shard has the same bounds and the
 * same report. */
#include "animate/scene/stage.h"
#include "geometry/box.h"
#include "measure/finding.h"
#include "sinew/measure.h"

typedef struct watch {
    sn_take *take; /* NULL for a morph */
    int layer;
    sn_clip clip; /* with its spans on the film's clock */
    sn_pose_audit *audit;
    /* The errand that missed by the greatest share of its tolerance. */
    sn_worst miss;
    double distance, tolerance;
} watch;

void sn_adopt_gates(sn_report *report, const sn_report *from, const char *layer)
{
    const sn_findings findings = {.report = report, .actor = -1, .layer = layer};
    for (int i = 0; i < from->gate_count; i++) {
        sn_findings_add(&findings, from->gates[i]);
    }
}

static watch *begin_watches(sn_context *cx, sn_stage *stage)
{
    watch *watches = SN_NEW(cx, watch, stage->trace.actor_count);
    for (int shot = 0; watches && shot < stage->scene->shot_count; shot++) {
        sn_take *take = &stage->takes[shot];
        for (int layer = 0; layer < take->set.shot->layer_count; layer++) {
            if (take->actors[layer] < 0) {
                continue;
            }
            const sn_actor *actor = &stage->trace.actors[take->actors[layer]];
            watch *self = &watches[take->actors[layer]];
            *self = (watch){take, layer, *sn_player_clip(take->set.members[layer].player),
                            .audit = NULL};
            self->clip.constraints = actor->constraints;
            self->audit = sn_pose_audit_begin(cx, actor->rig, &self->clip);
        }
    }
    return sn_failed(cx) ? NULL : watches;
}

/* The layer is posed once more, since others may have asked about it since. */
static void watch_layer(watch *self, int frame, const sn_pose *pose)
{
    sn_set *set = &self->take->set;
    sn_member *member = &set->members[self->layer];
    const sn_step_result *result =
        sn_set_step(set, self->layer, SN_STEP_HOLDING, sn_take_time(self->take, frame));
    sn_player_pose_bones(set->cx, member->player, result->time, result->handling, &member->spare);
    sn_pose_audit_add(self->audit, frame, pose, sn_player_strain(member->player));
    for (int i = 0; i < result->errand_count; i++) {
        const sn_errand *errand = &result->errands[i];
        const sn_affine socket =
            sn_socket_frame(&member->layer->rig->sockets[errand->socket], pose->bones);
        const double distance =
            sn_distance(sn_apply(result->placement, sn_origin(socket)), errand->goal);
        const double share = distance / errand->tolerance;
        if (errand->mix >= 1 && isfinite(errand->tolerance) &&
            (!self->miss.seen || share > self->miss.value)) {
            sn_worst_note(&self->miss, share, frame, errand->socket);
            self->distance = distance;
            self->tolerance = errand->tolerance;
        }
    }
}

static void note_extent(sn_trace *trace, int index, const sn_frame *frame)
{
    sn_casting *casting = trace->actors[index].casting;
    const sn_affine placement = frame->stagings[index].placement;
    const sn_box box = sn_pose_bounds(trace->actors[index].rig, &frame->poses[index]);
    casting->scale = sn_max(casting->scale, sn_principal_scales(placement).x);
    casting->bounds = sn_box_union(casting->bounds, box);
    trace->bounds = sn_box_union(trace->bounds, sn_box_transformed(box, placement));
}

static void report_reach(const watch *self, const sn_rig *rig, sn_report *report)
{
    const sn_socket *socket = &rig->sockets[self->miss.index];
    const sn_phrase detail = sn_phrase_of("socket \"%s\"", socket->name);
    sn_gate gate = sn_gate_at_most("socket_reach", self->distance, self->tolerance);
    gate.frame = self->miss.frame;
    gate.bone = rig->bones[socket->bone].name;
    gate.detail = detail.text;
    gate.fix = "bring the layer or its target within reach, or set \"mustReach\": false on a reach "
               "that only points";
    sn_report_add(report, &gate);
}

static void describe_journey(const watch *self, sn_figure *measured)
{
    static const char *const KINDS[] = {"lying", "carried", "flying"};
    const sn_set *set = &self->take->set;
    for (int i = 0; i < set->members[self->layer].legs.count; i++) {
        const sn_prop_leg *leg = &set->members[self->layer].legs.items[i];
        sn_figure *figures = sn_figure_group(sn_figure_list(measured, "journey"), NULL);
        sn_figure_number(figures, "frame", round(leg->start * set->rate) + set->offset);
        sn_figure_text(figures, "state", KINDS[leg->kind]);
        if (leg->kind == SN_LEG_CARRIED) {
            sn_figure_text(figures, "by", set->members[leg->holder].layer->name);
        }
    }
}

static bool finish_watch(sn_context *cx, const watch *self, const sn_actor *actor,
                         sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_report *own = sn_report_create(&scratch);
    if (!own) {
        return false;
    }
    own->measured = sn_figure_group(sn_figure_list(report->measured, "layers"), NULL);
    sn_figure_text(own->measured, "layer", actor->casting->name);
    describe_journey(self, own->measured);
    sn_pose_audit_finish(&scratch, self->audit, own);
    if (self->miss.seen) {
        report_reach(self, actor->rig, own);
    }
    sn_adopt_gates(report, own, actor->casting->name);
    return !sn_failed(cx);
}

bool sn_stage_survey(sn_context *cx, sn_stage *stage, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_trace *trace = &stage->trace;
    sn_trace unblurred = *trace;
    unblurred.most_samples = 0;
    sn_frame *frame = sn_frame_create(&scratch, &unblurred);
    watch *watches = frame ? begin_watches(&scratch, stage) : NULL;
    for (int index = 0; index < trace->clip_frame_count; index++) {
        if (!watches || !sn_stage_moment(cx, stage, index, 0, frame)) {
            return false;
        }
        for (int i = 0; i < trace->actor_count; i++) {
            if (!sn_actor_is_on_stage(&trace->actors[i], index)) {
                continue;
            }
            note_extent(trace, i, frame);
            if (watches[i].take) {
                watch_layer(&watches[i], index, &frame->poses[i]);
            }
        }
    }
    sn_figure_number(report->measured, "samples", trace->clip_frame_count);
    sn_figure_number(report->measured, "sampleRate", trace->rate);
    for (int i = 0; watches && i < trace->actor_count && !sn_failed(cx); i++) {
        if (watches[i].take) {
            finish_watch(cx, &watches[i], &trace->actors[i], report);
        }
    }
    return !sn_failed(cx);
}
