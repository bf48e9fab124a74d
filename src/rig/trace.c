#include "sinew/trace.h"

#include "base/memory.h"
#include "base/text.h"

sn_tolerances sn_tolerances_defaults(void)
{
    return (sn_tolerances){
        .length = 1e-5, .scale = 1e-6, .loop = 1e-5, .weights = 1e-6, .area = 1e-10};
}

typedef struct bone_freedom {
    bool shifts;    /* within its parent */
    bool scales;    /* by a track, its own or an ancestor's */
    bool sheared;   /* turns under an uneven scale, so its lengths depend on the pose */
    bool uneven;    /* scales its own two axes differently */
    bool stretches; /* changes its own lengths, and not its children's */
} bone_freedom;

static void find_freedoms(const sn_rig *rig, const sn_constraints *constraints,
                          bone_freedom *freedoms)
{
    for (int i = 0; i < constraints->intent_count; i++) {
        const sn_intent *intent = &constraints->intents[i];
        const int bone = intent->bone ? SN_FIND(rig->bones, rig->bone_count, intent->bone) : -1;
        if (bone >= 0) {
            freedoms[bone].shifts |= intent->kind == SN_INTENT_SHIFT;
            freedoms[bone].scales |= intent->kind == SN_INTENT_SCALE;
            freedoms[bone].stretches |= intent->kind == SN_INTENT_STRETCH;
        }
    }
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_bone *bone = &rig->bones[i];
        freedoms[i].uneven = fabs(bone->scale.x) != fabs(bone->scale.y);
        if (bone->parent >= 0) {
            const bone_freedom parent = freedoms[bone->parent];
            freedoms[i].scales |= parent.scales;
            freedoms[i].sheared = parent.sheared || parent.uneven;
        }
    }
}

bool sn_actor_init(sn_context *cx, sn_actor *actor, sn_rig *rig, const sn_constraints *constraints)
{
    SN_SCRATCH(scratch, cx);
    bone_freedom *freedoms = SN_NEW(&scratch, bone_freedom, rig->bone_count);
    *actor = (sn_actor){
        .rig = rig,
        .constraints = *constraints,
        .segments = SN_NEW(cx, sn_segment, rig->bone_count),
        .bone_scales = SN_NEW(cx, sn_vec2, rig->bone_count),
    };
    if (!freedoms || !actor->segments || !actor->bone_scales) {
        return false;
    }
    find_freedoms(rig, constraints, freedoms);
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_affine setup = rig->bones[i].setup;
        const sn_vec2 scales = {sn_length((sn_vec2){setup.a, setup.c}),
                                sn_length((sn_vec2){setup.b, setup.d})};
        const bool varies = freedoms[i].scales || freedoms[i].sheared || freedoms[i].stretches;
        actor->bone_scales[i] = varies ? (sn_vec2){NAN, NAN} : scales;

        const int parent = rig->bones[i].parent;
        if (parent < 0 || freedoms[i].shifts || isnan(actor->bone_scales[parent].x)) {
            continue;
        }
        const double length = sn_distance(sn_origin(setup), sn_origin(rig->bones[parent].setup));
        if (length > 1e-9) {
            actor->segments[actor->segment_count++] = (sn_segment){parent, i, length};
        }
    }
    return true;
}

sn_trace *sn_trace_of_clip(sn_context *cx, sn_rig *rig, const sn_clip *clip)
{
    const sn_loop whole = {.first = 0, .last = clip->frame_count - 1};
    const sn_trace trace = {
        .file = rig->file,
        .rate = clip->rate,
        .clip_frame_count = clip->frame_count,
        .last = whole.last,
        .bounds = SN_EMPTY_BOX,
        .canvas = rig->canvas,
        .loop_count = clip->loop ? 1 : 0,
        .loops = SN_COPY(cx, sn_loop, &whole, 1),
        .tolerances = sn_tolerances_defaults(),
        .actor_count = 1,
        .actors = SN_NEW(cx, sn_actor, 1),
        .sources = rig->sources,
    };
    const bool made =
        trace.loops && trace.actors && sn_actor_init(cx, trace.actors, rig, &clip->constraints);
    return made ? SN_COPY(cx, sn_trace, &trace, 1) : NULL;
}

static bool init_frame(sn_context *cx, const sn_trace *trace, sn_frame *frame)
{
    frame->poses = SN_NEW(cx, sn_pose, trace->actor_count);
    frame->stagings = trace->shot_count > 0 ? SN_NEW(cx, sn_staging, trace->actor_count) : NULL;
    for (int i = 0; i < trace->actor_count && frame->poses; i++) {
        const sn_pose *pose = sn_pose_create(cx, trace->actors[i].rig);
        if (!pose) {
            return false;
        }
        frame->poses[i] = *pose;
    }
    return frame->poses && (frame->stagings || trace->shot_count == 0);
}

sn_frame *sn_frame_create(sn_context *cx, const sn_trace *trace)
{
    sn_frame *frames = SN_NEW(cx, sn_frame, 1 + trace->most_samples);
    for (int i = 0; frames && i <= trace->most_samples; i++) {
        if (!init_frame(cx, trace, &frames[i])) {
            return NULL;
        }
    }
    if (frames) {
        frames->samples = frames + 1;
    }
    return frames;
}

bool sn_player_frame(sn_context *cx, sn_player *player, int index, sn_frame *frame)
{
    frame->index = index;
    frame->time = index / sn_player_clip(player)->rate;
    return sn_player_pose(cx, player, frame->time, frame->poses);
}

bool sn_trace_loops(const sn_trace *trace)
{
    for (int i = 0; i < trace->loop_count; i++) {
        if (trace->loops[i].first == 0 && trace->loops[i].last == trace->clip_frame_count - 1) {
            return true;
        }
    }
    return false;
}
