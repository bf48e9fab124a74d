#include "measure/movement.h"

#include <string.h>

#include "measure/backlog.h"
#include "measure/blame.h"
#include "measure/mover.h"
#include "rig/sizes.h"

enum {
    SPREAD_PROBES = 128
};

/* Above the rounding of the seven decimals that ogs.skin-trace/1 keeps. */
static const double LEAST_NOISE = 1e-6;
static const double LEVER_SHARE_OF_DIAGONAL = 0.25;

typedef enum fault {
    FAULT_POP,
    FAULT_JITTER,
    FAULT_SHAKE,
    FAULT_SEAM,
    FAULT_DRIFT,
    FAULT_COUNT
} fault;

static const struct {
    const char *gate, *figure;
    const char *before_bone, *after_bone; /* the fix */
} FAULTS[FAULT_COUNT] = {
    [FAULT_POP] = {"pop", "pop", "spread the jump of bone",
                   "over more frames; if it is meant, declare a step intent or pass --allow-reset"},
    [FAULT_JITTER] = {"jitter", "jitter", "smooth or thin the keys of bone",
                      "so that it stops turning back; if that is meant, declare an oscillation "
                      "intent or pass --allow-jitter"},
    [FAULT_SHAKE] = {"jitter_shake", "shake", "take the fast shake out of the keys of bone",
                     "or, if it is meant, declare an oscillation intent or pass --allow-jitter"},
    [FAULT_SEAM] = {"loop_seam", "seam", "make bone",
                    "end at the place and the speed with which it starts"},
    [FAULT_DRIFT] = {"still", "drift", "stop bone",
                     "from moving it, or hang it from a bone that does not move"},
};

typedef enum pop_test {
    POP_OVER_WINDOW,
    POP_OVER_NEIGHBOURS,
    POP_OVER_CLIP,
    POP_TEST_COUNT
} pop_test;

/* What is judged: a part, or a bone's origin. */
typedef struct subject {
    const sn_part *part; /* or NULL */
    int bone;
    bool was_hidden; /* in the frame before */
    sn_mover mover;
    /* The bones that were jumping at the mover's `pop`, `leap` and `lone_step`. */
    int pop_causes[POP_TEST_COUNT];
} subject;

/* What goes with a pose of the backlog. */
typedef struct kept_frame {
    sn_intent_set *bone_intents;
    sn_intent_set **point_intents; /* per part */
    bool *jumping;                 /* per bone */
} kept_frame;

struct sn_movement {
    const sn_actor *actor;
    sn_metrics_options options;
    double limits[FAULT_COUNT];
    sn_mover_scales scales;
    int subject_count;
    subject *subjects;         /* the parts, then the bones */
    sn_mover *own_motions;     /* per bone; these only find causes */
    bool *guilty[FAULT_COUNT]; /* per bone; for pops, in the step last judged */
    sn_intent_set *unseen;     /* for the points of a part that is hidden at either end of a step */
    sn_backlog backlog;
    kept_frame frames[SN_LONGEST_BACKLOG];
};

static double figure_diagonal(const sn_rig *rig)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < rig->part_count; i++) {
        box = sn_box_union(box, sn_box_of(rig->parts[i].points, rig->parts[i].point_count));
    }
    const bool bones_only = sn_box_is_empty(box);
    for (int i = 0; bones_only && i < rig->bone_count; i++) {
        const sn_bone *bone = &rig->bones[i];
        box = sn_box_with(box, sn_origin(bone->setup));
        box = sn_box_with(box, sn_apply(bone->setup, (sn_vec2){bone->length, 0}));
    }
    const double diagonal = sn_box_is_empty(box) ? 0 : sn_length(sn_box_size(box));
    return diagonal > 0 ? diagonal : 1;
}

/* Adds the point that each bone carries farthest out, so that no small limb goes unwatched. */
static bool add_outermost(sn_context *cx, const sn_rig *rig, const sn_part *part,
                          sn_int_list *probes)
{
    sn_worst *outermost = SN_NEW(cx, sn_worst, rig->bone_count);
    if (!outermost) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        const int bone = sn_part_main_bone(part, i);
        const double reach = sn_distance(part->points[i], sn_origin(rig->bones[bone].setup));
        sn_worst_note(&outermost[bone], reach, SN_NO_FRAME, i);
    }
    for (int bone = 0; bone < rig->bone_count; bone++) {
        if (outermost[bone].seen && !SN_PUSH(cx, probes, outermost[bone].index)) {
            return false;
        }
    }
    return true;
}

static bool init_part(sn_context *cx, sn_movement *movement, int index)
{
    SN_SCRATCH(scratch, cx);
    const sn_rig *rig = movement->actor->rig;
    const sn_part *part = &rig->parts[index];
    const int spread = part->point_count < SPREAD_PROBES ? part->point_count : SPREAD_PROBES;
    sn_int_list probes = {0};
    for (int i = 0; i < spread; i++) {
        if (!SN_PUSH(&scratch, &probes, (int)((int64_t)i * part->point_count / spread))) {
            return false;
        }
    }
    if (spread < part->point_count && !add_outermost(&scratch, rig, part, &probes)) {
        return false;
    }
    movement->subjects[index].part = part;
    return sn_mover_init(cx, &movement->subjects[index].mover, &movement->scales, part->point_count,
                         probes.items, probes.count);
}

static bool init_bone(sn_context *cx, sn_movement *movement, int bone)
{
    static const int EVERY_POINT[SN_OWN_MOTION_POINTS] = {0, 1, 2};
    subject *origin = &movement->subjects[movement->actor->rig->part_count + bone];
    origin->bone = bone;
    return sn_mover_init(cx, &origin->mover, &movement->scales, 1, EVERY_POINT, 1) &&
           sn_mover_init(cx, &movement->own_motions[bone], &movement->scales, SN_OWN_MOTION_POINTS,
                         EVERY_POINT, SN_OWN_MOTION_POINTS);
}

static void init_frame(sn_context *cx, const sn_rig *rig, kept_frame *frame)
{
    frame->bone_intents = SN_NEW(cx, sn_intent_set, rig->bone_count);
    frame->point_intents = SN_NEW(cx, sn_intent_set *, rig->part_count);
    frame->jumping = SN_NEW(cx, bool, rig->bone_count);
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        frame->point_intents[i] = SN_NEW(cx, sn_intent_set, rig->parts[i].point_count);
    }
}

sn_movement *sn_movement_create(sn_context *cx, const sn_trace *trace, const sn_actor *actor,
                                const sn_metrics_options *options, double rounding)
{
    const sn_rig *rig = actor->rig;
    sn_movement *movement = SN_NEW(cx, sn_movement, 1);
    if (!movement) {
        return NULL;
    }
    *movement = (sn_movement){
        .actor = actor,
        .options = *options,
        .limits = {[FAULT_POP] = options->pop,
                   [FAULT_JITTER] = options->jitter,
                   [FAULT_SHAKE] = options->shake,
                   [FAULT_SEAM] = options->seam,
                   [FAULT_DRIFT] = options->still_tolerance + 2 * rounding},
        .scales = {.rate = trace->rate,
                   .first_frame = trace->first,
                   .last_frame = trace->last,
                   .diagonal = figure_diagonal(rig),
                   /* A second difference gathers the rounding of four points. */
                   .noise = LEAST_NOISE + 4 * rounding,
                   .pop_limit = options->pop},
        .subject_count = rig->part_count + rig->bone_count,
        .subjects = SN_NEW(cx, subject, rig->part_count + rig->bone_count),
        .own_motions = SN_NEW(cx, sn_mover, rig->bone_count),
    };
    for (int i = 0; i < FAULT_COUNT; i++) {
        movement->guilty[i] = SN_NEW(cx, bool, rig->bone_count);
    }
    sn_backlog_init(cx, rig, &movement->backlog);
    for (int i = 0; i < movement->backlog.room; i++) {
        init_frame(cx, rig, &movement->frames[i]);
    }
    const int most_points = sn_rig_most_points(rig);
    movement->unseen = SN_NEW(cx, sn_intent_set, most_points);
    for (int i = 0; movement->unseen && i < most_points; i++) {
        movement->unseen[i] = SN_MAY_STEP;
    }
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        init_part(cx, movement, i);
    }
    for (int i = 0; i < rig->bone_count && !sn_failed(cx); i++) {
        init_bone(cx, movement, i);
    }
    return sn_failed(cx) ? NULL : movement;
}

static int cause_of(const sn_movement *movement, const subject *judged, fault kind, int point)
{
    const bool *guilty = movement->guilty[kind];
    return judged->part ? sn_blame_for_point(movement->actor, guilty, judged->part, point)
                        : sn_blame_for_bone(movement->actor, guilty, judged->bone);
}

static bool move_subject(sn_context *cx, const sn_movement *movement, subject *judged,
                         const sn_vec2 *positions, const sn_intent_set *intents)
{
    sn_mover *mover = &judged->mover;
    if (!sn_mover_add(cx, mover, positions, intents)) {
        return false;
    }
    const sn_worst *pops[POP_TEST_COUNT] = {&mover->pop, &mover->leap, &mover->lone_step};
    for (int i = 0; i < POP_TEST_COUNT; i++) {
        if (pops[i]->seen && pops[i]->frame == mover->judged) {
            judged->pop_causes[i] = cause_of(movement, judged, FAULT_POP, pops[i]->index);
        }
    }
    return true;
}

static bool note_own_motion(sn_context *cx, sn_movement *movement, int bone, int place)
{
    const sn_pose *pose = movement->backlog.poses[place];
    const kept_frame *frame = &movement->frames[place];
    const double lever = LEVER_SHARE_OF_DIAGONAL * movement->scales.diagonal;
    const sn_intent_set allowed = frame->bone_intents[bone];
    const sn_intent_set each[SN_OWN_MOTION_POINTS] = {allowed, allowed, allowed};
    sn_vec2 points[SN_OWN_MOTION_POINTS];
    sn_own_motion(movement->actor->rig, pose->bones, bone, lever, points);
    const bool added = sn_mover_add(cx, &movement->own_motions[bone], points, each);
    frame->jumping[bone] = movement->own_motions[bone].jumps;
    return added;
}

static bool move_origin(sn_context *cx, sn_movement *movement, int index, int place)
{
    const sn_pose *pose = movement->backlog.poses[place];
    const kept_frame *frame = &movement->frames[place];
    subject *judged = &movement->subjects[index];
    const sn_vec2 origin = sn_origin(pose->bones[judged->bone]);
    return move_subject(cx, movement, judged, &origin, &frame->bone_intents[judged->bone]);
}

static bool move_part(sn_context *cx, sn_movement *movement, int index, int place)
{
    const sn_pose *pose = movement->backlog.poses[place];
    const kept_frame *frame = &movement->frames[place];
    subject *part = &movement->subjects[index];
    const bool is_seen = sn_pose_shows(pose, index) && !part->was_hidden;
    part->was_hidden = !sn_pose_shows(pose, index);
    return move_subject(cx, movement, part, pose->points[index],
                        is_seen ? frame->point_intents[index] : movement->unseen);
}

/* The bones' own motions go first, so that each pop finds its cause. */
static bool clear_backlog(sn_context *cx, sn_movement *movement)
{
    bool moved = true;
    for (int i = 0; i < movement->actor->rig->bone_count; i++) {
        for (int place = 0; place < movement->backlog.count && moved; place++) {
            moved = note_own_motion(cx, movement, i, place);
        }
    }
    for (int i = 0; i < movement->subject_count; i++) {
        for (int place = 0; place < movement->backlog.count && moved; place++) {
            movement->guilty[FAULT_POP] = movement->frames[place].jumping;
            moved = movement->subjects[i].part ? move_part(cx, movement, i, place)
                                               : move_origin(cx, movement, i, place);
        }
    }
    movement->backlog.count = 0;
    return moved;
}

bool sn_movement_add(sn_context *cx, sn_movement *movement, const sn_pose *pose,
                     const sn_intents *intents)
{
    const sn_rig *rig = movement->actor->rig;
    const kept_frame *frame = &movement->frames[movement->backlog.count];
    memcpy(frame->bone_intents, intents->bones, (size_t)rig->bone_count * sizeof(sn_intent_set));
    for (int i = 0; i < rig->part_count; i++) {
        memcpy(frame->point_intents[i], intents->points[i],
               (size_t)rig->parts[i].point_count * sizeof(sn_intent_set));
    }
    return !sn_backlog_add(&movement->backlog, pose) || clear_backlog(cx, movement);
}

static bool judge_last_steps(sn_context *cx, sn_movement *movement)
{
    for (int delay = 0; delay < SN_STEP_DELAY; delay++) {
        for (int i = 0; i < movement->actor->rig->bone_count; i++) {
            sn_mover_add(cx, &movement->own_motions[i], NULL, NULL);
            movement->guilty[FAULT_POP][i] = movement->own_motions[i].jumps;
        }
        for (int i = 0; i < movement->subject_count; i++) {
            move_subject(cx, movement, &movement->subjects[i], NULL, NULL);
        }
    }
    return !sn_failed(cx);
}

/* A mover's worst value for each fault; unseen where the gate does not apply. */
typedef struct verdict {
    sn_worst worst[FAULT_COUNT];
    bool is_static;
    pop_test pop_test;
    double shake_frequency;
} verdict;

static verdict judge(const sn_movement *movement, const sn_mover *mover)
{
    verdict found = {.is_static = mover->displacement.value <= movement->options.min_motion};
    found.worst[FAULT_JITTER] = sn_mover_jitter(mover);
    const sn_worst pops[POP_TEST_COUNT] = {mover->pop, mover->leap, sn_mover_lone_pop(mover)};
    if (found.worst[FAULT_JITTER].value > movement->limits[FAULT_JITTER]) {
        /* Jitter is made of spikes; they are not a second fault. */
        found.pop_test = POP_OVER_NEIGHBOURS;
    } else if (pops[POP_OVER_CLIP].value > pops[POP_OVER_WINDOW].value) {
        found.pop_test = POP_OVER_CLIP;
    }
    found.worst[FAULT_POP] = pops[found.pop_test];
    found.worst[FAULT_SHAKE] = sn_mover_shake(mover, &found.shake_frequency);
    if (movement->options.loop) {
        found.worst[FAULT_SEAM] = sn_mover_seam(mover);
    }
    for (int i = 0; found.is_static && i < FAULT_COUNT; i++) {
        found.worst[i].value = 0;
    }
    found.worst[FAULT_DRIFT] = mover->drift;
    return found;
}

static void find_guilty_bones(sn_movement *movement)
{
    for (int bone = 0; bone < movement->actor->rig->bone_count; bone++) {
        const verdict own = judge(movement, &movement->own_motions[bone]);
        for (int kind = 0; kind < FAULT_COUNT; kind++) {
            movement->guilty[kind][bone] = own.worst[kind].value > movement->limits[kind];
        }
        /* Stillness does not pass up to a parent, so any motion of its own is enough. */
        movement->guilty[FAULT_DRIFT][bone] = !own.is_static;
    }
}

static void add_gate(const sn_movement *movement, const subject *judged, const verdict *found,
                     fault kind, const sn_findings *findings)
{
    const sn_bone *bones = movement->actor->rig->bones;
    const sn_worst *worst = &found->worst[kind];
    const int pop_cause = judged->pop_causes[found->pop_test];
    const int cause =
        kind == FAULT_POP ? pop_cause : cause_of(movement, judged, kind, worst->index);
    const sn_phrase fix = sn_phrase_of("%s \"%s\" %s", FAULTS[kind].before_bone, bones[cause].name,
                                       FAULTS[kind].after_bone);
    sn_phrase detail = judged->part ? sn_phrase_of("vertex %d", worst->index)
                                    : sn_phrase_of("origin of %s", bones[judged->bone].name);
    if (kind == FAULT_SHAKE && worst->value > 0) {
        detail = sn_phrase_of("%s at about %.0f Hz", detail.text, found->shake_frequency);
    }
    sn_gate gate = sn_worst_gate(FAULTS[kind].gate, worst, movement->limits[kind]);
    gate.part = judged->part ? judged->part->name : NULL;
    gate.bone = bones[cause].name;
    gate.detail = detail.text;
    gate.fix = fix.text;
    sn_findings_add(findings, gate);
}

static void add_figures(const sn_movement *movement, const sn_mover *mover, const verdict *found,
                        sn_figure *figures)
{
    sn_figure_number(figures, "maxDisplacement", mover->displacement.value);
    sn_figure_flag(figures, "static", found->is_static);
    if (found->is_static) {
        return;
    }
    sn_figure_number(figures, "maxStep", mover->longest_step);
    sn_figure_number(figures, "medianStep", sn_mover_median_step(mover));
    for (int kind = 0; kind < FAULT_COUNT; kind++) {
        if (found->worst[kind].seen) {
            sn_figure_number(figures, FAULTS[kind].figure, found->worst[kind].value);
        }
    }
    if (!movement->options.loop) {
        sn_figure_number(figures, "openGap", sn_mover_open_gap(mover));
    }
    if (mover->allowed_jumps > 0) {
        sn_figure_number(figures, "allowedJumps", mover->allowed_jumps);
    }
}

static void report_subject(const sn_movement *movement, const subject *judged,
                           const sn_findings *findings)
{
    const verdict found = judge(movement, &judged->mover);
    for (fault kind = 0; kind < FAULT_COUNT; kind++) {
        /* A bone that shakes matters only through the parts that show it. */
        const bool applies = judged->part || (kind != FAULT_JITTER && kind != FAULT_SHAKE);
        if (applies && found.worst[kind].seen) {
            add_gate(movement, judged, &found, kind, findings);
        }
    }
    sn_figure *figures =
        judged->part
            ? sn_figure_group(sn_findings_of(findings, "parts", judged->part->name), "motion")
            : sn_findings_of(findings, "bones", movement->actor->rig->bones[judged->bone].name);
    add_figures(movement, &judged->mover, &found, figures);
}

bool sn_movement_finish(sn_context *cx, sn_movement *movement, const sn_findings *findings)
{
    if (!clear_backlog(cx, movement) || !judge_last_steps(cx, movement)) {
        return false;
    }
    find_guilty_bones(movement);
    sn_figure_number(findings->measured, "diagonal", movement->scales.diagonal);
    for (int i = 0; i < movement->subject_count; i++) {
        report_subject(movement, &movement->subjects[i], findings);
    }
    return !sn_failed(cx);
}
