/* Lengths here are metres, with a leg taken as 0.85. Heights are over where each point of a sole
 * rests, in the space of the root bone, so feet that were drawn on different lines each have their
 * own ground. */
#include "measure/footing.h"

#include "measure/intent_spans.h"
#include "measure/plants.h"
#include "rig/sides.h"

enum {
    MOST_FEET = 4,
    SOLE_POINTS = 2
};

static const double LEG = 0.85;

/* A baked foot is exactly on the ground, so height alone tells a plant, however fast it skates. */
static const double GROUNDED = 0.002;
static const double MOST_SLIP = 0.001 * LEG; /* in a frame */
static const double MOST_SLIDE = 0.03;       /* in a plant */
static const double MOST_PENETRATION = 0.01;
static const double LEAST_CLEARANCE = 0.008;
static const double LEAST_LIFT = 0.8; /* of the declared one */
/* A foot that moves farther than this in a declared jump has been put somewhere else. */
static const double CUT = 0.25 * LEG;

typedef struct sole_point {
    const sn_socket *socket;
    double rest_y; /* in the root's space */
    sn_vec2 at;    /* over the ground, in the last frame */
    double height;
} sole_point;

/* Two feet that step in turn. */
typedef struct pair {
    const struct foot *last_down; /* in the gait that is going on, or NULL */
    const sn_intent *gait;
} pair;

typedef struct foot {
    struct sn_footing *footing;
    pair *pair;
    int bone;
    sole_point points[SOLE_POINTS];
    sn_vec2 path; /* the sum of the moves of whichever point bore the weight */
    sn_plant_detector *detector;
    sn_intent_spans slides, gaits, judged_gaits;

    int plants, planted_frames, steps;
    double peak; /* of the swing that is going on */
    bool has_lift;
    double lift; /* the highest rise of the sole's middle, over the declared one */
} foot;

struct sn_footing {
    const sn_trace *trace;
    const sn_rig *rig;
    int root, scroll; /* a bone, and a control or -1 */
    double metre;     /* in the root's space */
    bool walks;
    sn_intent whole_gait;
    int first_frame, frames;
    sn_vec2 root_at;
    int foot_count;
    foot feet[MOST_FEET];
    pair pairs[MOST_FEET / 2];
    sn_worst slip, slide, penetration, lowest_step, repeat;
    int repeats;
};

static const sn_intent *gait_at(const sn_footing *footing, sn_intent_spans *spans, double time)
{
    const sn_intent *declared = sn_intent_spans_at(spans, time);
    return footing->walks && !declared ? &footing->whole_gait : declared;
}

static void land(foot *self, int frame, const sn_intent *gait)
{
    sn_footing *footing = self->footing;
    if (self->pair->gait != gait) {
        *self->pair = (pair){.gait = gait};
    }
    if (gait && self->plants > 0) {
        self->steps++;
        sn_worst_note(&footing->lowest_step, -self->peak, frame, self->bone);
        footing->repeats += self->pair->last_down == self;
        sn_worst_note(&footing->repeat, self->pair->last_down == self, frame, self->bone);
        self->pair->last_down = self;
    }
    self->plants++;
    self->peak = 0;
}

static void judge(void *user, const sn_plant_verdict *verdict)
{
    foot *self = user;
    sn_footing *footing = self->footing;
    const int frame = footing->first_frame + verdict->frame;
    const sn_intent *gait = gait_at(footing, &self->judged_gaits, frame / footing->trace->rate);
    if (!verdict->planted) {
        self->peak = sn_max(self->peak, verdict->sample.height);
        return;
    }
    self->planted_frames++;
    if (verdict->begins) {
        land(self, frame, gait);
    } else {
        sn_worst_note(&footing->slip, verdict->speed / footing->trace->rate, frame, self->bone);
        sn_worst_note(&footing->slide, verdict->slide, frame, self->bone);
    }
}

static bool find_point(const sn_footing *footing, const char *socket, const char *pivot,
                       sole_point *point)
{
    const sn_rig *rig = footing->rig;
    const int marked = SN_FIND(rig->sockets, rig->socket_count, socket);
    const int bone = SN_FIND(rig->bones, rig->bone_count, pivot);
    if (marked < 0 || bone < 0) {
        return false;
    }
    /* The bones that a foot rocks on are where its sole rests. */
    point->socket = &rig->sockets[marked];
    point->rest_y =
        sn_apply(sn_invert(rig->bones[footing->root].setup), sn_origin(rig->bones[bone].setup)).y;
    return true;
}

static bool find_sole(const sn_footing *footing, const char *side, bool is_fore, foot *self)
{
    if (is_fore) {
        const sn_phrase paw = sn_phrase_of("%sForeToe", side);
        const sn_phrase pivot = sn_phrase_of("%sHandToe", side);
        return find_point(footing, paw.text, pivot.text, &self->points[0]) &&
               find_point(footing, paw.text, pivot.text, &self->points[1]);
    }
    return find_point(footing, sn_phrase_of("%sHeel", side).text,
                      sn_phrase_of("%sFootHeel", side).text, &self->points[0]) &&
           find_point(footing, sn_phrase_of("%sToe", side).text,
                      sn_phrase_of("%sFootToe", side).text, &self->points[1]);
}

static void add_foot(sn_context *cx, sn_footing *footing, const sn_actor *actor, const char *side,
                     bool is_fore)
{
    const sn_plant_rule rule = {.height = GROUNDED,
                                .speed = INFINITY,
                                .release_height = GROUNDED,
                                .release_speed = INFINITY,
                                .shortest_frames = 1};
    foot *self = &footing->feet[footing->foot_count];
    if (!find_sole(footing, side, is_fore, self)) {
        return;
    }
    footing->foot_count++;
    self->footing = footing;
    self->pair = &footing->pairs[is_fore];
    self->bone = self->points[0].socket->bone;
    self->detector = sn_plants_begin(cx, rule, footing->trace->rate, judge, self);
    sn_intent_spans_init(cx, &self->slides, actor, SN_INTENT_SLIDE, self->bone);
    sn_intent_spans_init(cx, &self->gaits, actor, SN_INTENT_GAIT, self->bone);
    /* Both feet of a pair share the spans, so that they know when they are in the same gait. */
    const bool has_mate = footing->foot_count > 1 && self[-1].pair == self->pair;
    self->judged_gaits = has_mate ? self[-1].gaits : self->gaits;

    const sn_bone *bones = footing->rig->bones;
    const int lower = bones[self->bone].parent;
    if (footing->metre == 0 && lower >= 0 && bones[lower].parent >= 0) {
        footing->metre = (bones[lower].length + bones[bones[lower].parent].length) / LEG;
    }
}

sn_footing *sn_footing_create(sn_context *cx, const sn_trace *trace, const sn_actor *actor,
                              bool walks)
{
    const sn_rig *rig = actor->rig;
    sn_footing *footing = SN_NEW(cx, sn_footing, 1);
    if (!footing) {
        return NULL;
    }
    *footing = (sn_footing){.trace = trace,
                            .rig = rig,
                            .root = SN_FIND(rig->bones, rig->bone_count, "root"),
                            .scroll = SN_FIND(rig->controls, rig->control_count, "groundScroll"),
                            .walks = walks};
    for (int i = 0; rig->anatomy && footing->root >= 0 && i < MOST_FEET; i++) {
        add_foot(cx, footing, actor, sn_side_word(i % 2), i >= 2);
    }
    footing->foot_count = footing->metre > 0 ? footing->foot_count : 0;
    return sn_failed(cx) ? NULL : footing;
}

/* How a pose lies on the ground. */
typedef struct stance {
    sn_affine to_root;
    double metre;  /* in the world */
    double scroll; /* by which the ground has moved to -x */
    double hover;  /* by which the root, and so its ground, rose or fell since the last frame */
} stance;

static stance stance_of(sn_footing *footing, const sn_pose *pose)
{
    const sn_anatomy *anatomy = footing->rig->anatomy;
    const sn_affine root = pose->bones[footing->root];
    const double scrolled = footing->scroll < 0 ? 0 : pose->controls[footing->scroll];
    stance found = {.to_root = sn_invert(root),
                    .metre = footing->metre * sqrt(fabs(sn_determinant(root)))};
    found.scroll = scrolled * anatomy->leg_unit * anatomy->facing / footing->metre;
    found.hover = footing->frames > 0 ? fabs(root.y - footing->root_at.y) / found.metre : 0;
    footing->root_at = sn_origin(root);
    return found;
}

/* Moves the foot's points, and returns the least move of those that stayed on the ground. */
static sn_plant_sample follow_sole(foot *self, const sn_pose *pose, const stance *on,
                                   sn_vec2 *least)
{
    sn_plant_sample sample = {.height = INFINITY};
    double best = INFINITY;
    for (int i = 0; i < SOLE_POINTS; i++) {
        sole_point *point = &self->points[i];
        const sn_vec2 world = sn_apply(pose->bones[self->bone], point->socket->point);
        const sn_vec2 at = {world.x / on->metre + on->scroll, 0};
        const double height =
            (point->rest_y - sn_apply(on->to_root, world).y) / self->footing->metre;
        const sn_vec2 move = self->footing->frames > 0 ? sn_sub(at, point->at) : (sn_vec2){0, 0};
        const double rank = sn_length(move) + (sn_max(height, point->height) < GROUNDED ? 0 : LEG);
        if (rank < best) {
            best = rank;
            *least = move;
        }
        point->at = at;
        point->height = height;
        sample.height = sn_min(sample.height, height);
    }
    return sample;
}

static void add_frame(foot *self, const sn_frame *frame, const sn_pose *pose, const stance *on,
                      sn_intent_set may)
{
    sn_footing *footing = self->footing;
    sn_vec2 move = {0, 0};
    sn_plant_sample sample = follow_sole(self, pose, on, &move);
    sn_worst_note(&footing->penetration, sn_max(0, -sample.height), frame->index, self->bone);

    const bool is_cut = (may & SN_MAY_JUMP) && sn_length(move) > CUT;
    if (!is_cut && !sn_intent_spans_at(&self->slides, frame->time)) {
        self->path = sn_add(self->path, move);
    }
    sample.at = self->path;
    sample.height += on->hover > 1e-6 ? GROUNDED + on->hover : 0;
    sn_plants_add(self->detector, sample);

    const sn_intent *gait = gait_at(footing, &self->gaits, frame->time);

    if (gait && gait->lift > 0) {
        const double rise = (self->points[0].height + self->points[1].height) / 2 * footing->metre;
        self->has_lift = true;
        self->lift = sn_max(self->lift, rise / (gait->lift * footing->rig->anatomy->leg_unit));
    }
}

void sn_footing_add(sn_footing *footing, const sn_frame *frame, const sn_pose *pose,
                    const sn_intents *intents)
{
    if (footing->foot_count == 0 || sn_determinant(pose->bones[footing->root]) == 0) {
        return;
    }
    footing->first_frame = footing->frames == 0 ? frame->index : footing->first_frame;
    const stance on = stance_of(footing, pose);
    for (int i = 0; i < footing->foot_count; i++) {
        foot *self = &footing->feet[i];
        add_frame(self, frame, pose, &on, intents->bones[self->bone]);
    }
    footing->frames++;
}

static void report(const sn_footing *footing, const sn_findings *findings, sn_gate gate,
                   const sn_worst *worst, const char *fix)
{
    gate.frame = worst->seen ? worst->frame : SN_NO_FRAME;
    gate.bone = worst->seen ? footing->rig->bones[worst->index].name : NULL;
    gate.fix = fix;
    sn_findings_add(findings, gate);
}

static void report_gait(const sn_footing *footing, const sn_findings *findings)
{
    static const char NO_STEPS[] = "no foot leaves the ground and lands again; make the steps with "
                                   "walk-bake, on a rig with the standard controls";
    const sn_worst *lowest = &footing->lowest_step;
    report(footing, findings,
           sn_gate_at_least("foot_clearance", lowest->seen ? -lowest->value : NAN, LEAST_CLEARANCE),
           lowest,
           lowest->seen ? "lift the foot higher as it swings, as with walk-bake --lift" : NO_STEPS);
    report(
        footing, findings,
        sn_gate_at_most("alternating_contacts", lowest->seen ? (double)footing->repeats : NAN, 0),
        &footing->repeat,
        lowest->seen ? "this foot lands twice running; lift and plant the other in between"
                     : NO_STEPS);
    for (int i = 0; i < footing->foot_count; i++) {
        const foot *self = &footing->feet[i];
        if (self->has_lift) {
            sn_gate gate = sn_gate_at_least("foot_lift", self->lift, LEAST_LIFT);
            gate.bone = footing->rig->bones[self->bone].name;
            gate.fix = "the foot rises less than its gait says; keep later motions off its target, "
                       "or bake the gait for this rig";
            sn_findings_add(findings, gate);
        }
    }
}

void sn_footing_finish(sn_footing *footing, const sn_findings *findings)
{
    static const char SLIDE_FIX[] =
        "make the body's travel match the steps, as walk-bake does, and keep the "
        "foot on IK within reach; or declare a \"slide\" intent";
    for (int i = 0; i < footing->foot_count; i++) {
        foot *self = &footing->feet[i];
        sn_plants_finish(self->detector);
        sn_figure *figures = sn_findings_of(findings, "feet", footing->rig->bones[self->bone].name);
        sn_figure_number(figures, "plants", self->plants);
        sn_figure_number(figures, "steps", self->steps);
        sn_figure_number(figures, "plantedShare", (double)self->planted_frames / footing->frames);
    }
    if (footing->slip.seen) {
        report(footing, findings, sn_worst_gate("foot_slide", &footing->slip, MOST_SLIP),
               &footing->slip, SLIDE_FIX);
        report(footing, findings, sn_worst_gate("foot_slide_max_m", &footing->slide, MOST_SLIDE),
               &footing->slide, SLIDE_FIX);
    }
    if (footing->penetration.seen) {
        report(footing, findings,
               sn_worst_gate("penetration_max_m", &footing->penetration, MOST_PENETRATION),
               &footing->penetration,
               "raise the foot's target, or rock the foot with its FootRoll, which keeps heel and "
               "toe out of the ground");
    }
    /* A shard, or a shot that cuts a walk short, may hold no whole step. */
    if (footing->walks || footing->lowest_step.seen) {
        report_gait(footing, findings);
    }
}
