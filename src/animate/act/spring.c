/* Follow-through: a damped spring that is dragged along by what it follows.
 *
 * With x the thing followed and y how far the spring is from it,
 *     y'' + 2 d w y' + w^2 y = -x'',
 * so y is 0 at rest and at any steady speed, and trails every change of speed. For a bone, x'' is
 * the angular acceleration that its parent gives it, by turning and by moving its pivot sideways.
 */
#include <string.h>

#include "animate/act/turn.h"
#include "base/number.h"
#include "geometry/algebra.h"

enum {
    MOST_FOLLOWED = 16,
    MOST_SEGMENTS = 256
};

/* Degrees that a bone without limits trails at most. */
static const double MOST_TRAIL = 70;
/* Steps of the integration in each cycle of the spring, at least. */
static const double STEPS_IN_CYCLE = 200;

typedef struct spring {
    double frequency, damping, amount;
} spring;

/* The performance so far over the motions beneath it, for one frame more at the end. */
typedef struct rehearsal {
    const sn_show *show;
    sn_samples *samples;
    bool loop;
    sn_player *player;
    sn_pose *pose;
} rehearsal;

static bool rehearse(sn_context *cx, rehearsal *self)
{
    const sn_show *show = self->show;
    const int count = show->options.motion_count;
    sn_motion *motions = SN_NEW(cx, sn_motion, count + 1);
    const sn_motion *own = sn_show_bake(cx, show, self->samples, self->loop);
    if (!motions || !own) {
        return false;
    }
    for (int i = 0; i <= count; i++) {
        motions[i] = i < count ? show->options.motions[i] : *own;
        motions[i].constraints.intent_count = 0; /* they may name parts, which a mannequin lacks */
    }
    const sn_play_options options = {.motion_count = count + 1,
                                     .motions = motions,
                                     .rate = self->samples->rate,
                                     .duration = self->samples->frame_count / self->samples->rate};
    /* The notes on what the rig lacks are for whoever plays the motions. */
    void (*warn)(void *, const char *) = cx->diagnostics->warn;
    cx->diagnostics->warn = NULL;
    self->player = sn_player_create(cx, show->mannequin->rig, &options);
    cx->diagnostics->warn = warn;
    self->pose = sn_pose_create(cx, show->mannequin->rig);
    return self->player && self->pose;
}

static bool pose_frame(sn_context *cx, const rehearsal *self, int frame)
{
    return sn_player_pose(cx, self->player, frame / self->samples->rate, self->pose);
}

/* The second difference at a frame of something known for frames 0 to `count`. In a loop the ends
 * are one frame. Otherwise the clip is taken to go on at the speed that it has there. */
static double second_difference(const rehearsal *self, const double *steps, int frame)
{
    const int last = self->samples->frame_count - 1;
    if (frame > 0 && frame < last) {
        return steps[frame] - steps[frame - 1];
    }
    return self->loop ? steps[0] - steps[last - 1] : 0;
}

/* Adds the lag under these kicks, which are second differences, to `lags`. A loop is run until the
 * start is forgotten, and what is left of it is spread evenly so that the ends meet exactly. */
static void trail(const rehearsal *self, const spring *feel, const double *kicks, double *lags)
{
    const double rate = self->samples->rate;
    const int last = self->samples->frame_count - 1;
    const double w = 2 * SN_PI * feel->frequency;
    const int substeps =
        (int)ceil(STEPS_IN_CYCLE * feel->frequency * sn_max(1, feel->damping) / rate);
    const double dt = 1 / (rate * substeps);
    const double forgetting =
        12 / (w * sn_min(feel->damping, 1 / (2 * feel->damping))); /* seconds */
    const int passes = self->loop ? 1 + (int)sn_min(ceil(forgetting * rate / last), 2000) : 1;
    double lag = 0;
    double speed = 0;
    for (int pass = 0; pass < passes; pass++) {
        for (int i = 0; i < last; i++) {
            lags[i] = lag;
            speed -= kicks[i] * rate;
            for (int k = 0; k < substeps; k++) {
                speed -= (2 * feel->damping * w * speed + w * w * lag) * dt;
                lag += speed * dt;
            }
        }
        lags[last] = lag;
    }
    const double gap = self->loop ? lags[last] - lags[0] : 0;
    for (int i = 0; i <= last; i++) {
        lags[i] = feel->amount * (lags[i] - gap * i / last);
    }
}

/* Eases toward a bound, rather than hitting it. */
static double soften(double value, double low, double high)
{
    const double bound = value > 0 ? high : low;
    if (isinf(bound)) {
        return value;
    }
    return bound == 0 ? 0 : bound * tanh(value / bound);
}

/* A jump that an intent declares is a cut, and drags nothing. */
static bool is_cut(const sn_affine *before, const sn_affine *after)
{
    return sn_determinant(*before) * sn_determinant(*after) <= 0;
}

static bool spring_bone(sn_turn *turn, sn_samples *samples, bool loop, const spring *feel,
                        int index)
{
    SN_SCRATCH(scratch, turn->show->cx);
    const sn_bone *bone = &turn->show->rig->bones[index];
    const int count = samples->frame_count;
    rehearsal self = {.show = turn->show, .samples = samples, .loop = loop};
    sn_affine *frames = SN_NEW(&scratch, sn_affine, count);
    double *turns = SN_NEW(&scratch, double, 5 * count);
    if (!frames || !turns || !rehearse(&scratch, &self)) {
        return false;
    }
    double *xs = turns + count;
    double *ys = xs + count;
    double *kicks = ys + count;
    double *lags = kicks + count;
    for (int i = 0; i < count && pose_frame(&scratch, &self, i); i++) {
        frames[i] = self.pose->bones[index];
    }
    for (int i = 0; i + 1 < count; i++) {
        const sn_affine *at = &frames[i];
        if (!is_cut(at, at + 1)) {
            turns[i] = sn_wrap_degrees(sn_affine_angle(at[1]) - sn_affine_angle(at[0]));
            xs[i] = at[1].x - at->x;
            ys[i] = at[1].y - at->y;
        }
    }
    for (int i = 0; i < count; i++) {
        const sn_vec2 along = sn_apply_linear(frames[i], (sn_vec2){bone->length, 0});
        const sn_vec2 push = {second_difference(&self, xs, i), second_difference(&self, ys, i)};
        const double sideways =
            sn_dot(along, along) > 0 ? sn_cross(along, push) / sn_dot(along, along) : 0;
        const double handedness =
            bone->parent >= 0 && sn_determinant(frames[i]) * bone->scale.x * bone->scale.y < 0 ? -1
                                                                                               : 1;
        kicks[i] =
            i < turn->start * samples->rate
                ? 0
                : handedness * (second_difference(&self, turns, i) + sn_degrees(sideways) / 2);
    }
    trail(&self, feel, kicks, lags);
    double *values = sn_samples_bone_dial(samples, bone->name, SN_PROPERTY_ROTATE);
    for (int i = 0; values && i < count; i++) {
        values[i] += soften(lags[i], sn_max(bone->min, -MOST_TRAIL), sn_min(bone->max, MOST_TRAIL));
    }
    if (feel->frequency > 3) {
        sn_turn_intend(
            turn, (sn_intent){.kind = SN_INTENT_OSCILLATION, .bone = bone->name, .to = INFINITY});
    }
    return !sn_failed(&scratch);
}

/* A control, or the x or y of a bone in hundreds of px, and its weight. */
typedef struct followed {
    sn_phrase name;
    double weight;
    int control, bone;
    bool is_y;
} followed;

static bool bind_followed(const sn_turn *turn, followed *item)
{
    const sn_rig *rig = turn->show->rig;
    const char *dot = strrchr(item->name.text, '.');
    const int axis = dot ? sn_word_index("x y", dot + 1) : -1;
    const sn_phrase bone =
        sn_phrase_of("%.*s", dot ? (int)(dot - item->name.text) : 0, item->name.text);
    item->control = SN_FIND(rig->controls, rig->control_count, item->name.text);
    item->bone = axis < 0 ? -1 : SN_FIND(rig->bones, rig->bone_count, bone.text);
    item->is_y = axis == 1;
    return item->control >= 0 || item->bone >= 0 ||
           sn_turn_fail(turn, "\"%s\" is no control, nor the .x or .y of a bone; %s",
                        item->name.text,
                        SN_HINT(rig->controls, rig->control_count, item->name.text).text);
}

/* "NAME[:WEIGHT],...". Returns their number, or -1. */
static int read_followed(const sn_turn *turn, const char *text, followed *items)
{
    int count = 0;
    for (; *text && count < MOST_FOLLOWED; count++) {
        const int length = (int)strcspn(text, ":,");
        items[count] = (followed){.name = sn_phrase_of("%.*s", length, text), .weight = 1};
        text += length;
        if (*text == ':' && (text++, !sn_scan_number(&text, &items[count].weight))) {
            break;
        }
        if (!bind_followed(turn, &items[count])) {
            return -1;
        }
        text += *text == ',';
    }
    if (*text || count == 0) {
        sn_turn_fail(turn,
                     "follow is not a list of 1 to %d names; write it as headTurn:1,head.x:0.5",
                     MOST_FOLLOWED);
        return -1;
    }
    return count;
}

static double followed_value(const rehearsal *self, const followed *items, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const followed *item = &items[i];
        const sn_vec2 place =
            item->bone < 0 ? (sn_vec2){0, 0} : sn_origin(self->pose->bones[item->bone]);
        const double hundreds =
            (item->is_y ? place.y : place.x) / (100 * self->show->mannequin->anatomy.leg_unit);
        sum += item->weight * (item->control >= 0 ? self->pose->controls[item->control] : hundreds);
    }
    return sum;
}

/* A control that trails what it follows. */
typedef struct trailer {
    const char *control, *follow;
    spring feel;
} trailer;

/* A trailer as the rehearsal sees it. */
typedef struct watch {
    const sn_control *control;
    followed items[MOST_FOLLOWED];
    int item_count;
    double before;
    double *steps; /* per frame, with room after them for its kicks and lags */
} watch;

static bool begin_watch(sn_context *cx, sn_turn *turn, const trailer *wanted, int frame_count,
                        watch *self)
{
    const sn_rig *rig = turn->show->rig;
    const int control = SN_FIND(rig->controls, rig->control_count, wanted->control);
    if (control < 0) {
        sn_turn_fail(turn, "%s has no control \"%s\"; %s", rig->file, wanted->control,
                     SN_HINT(rig->controls, rig->control_count, wanted->control).text);
        return false;
    }
    self->control = &rig->controls[control];
    self->item_count = read_followed(turn, wanted->follow, self->items);
    self->steps = SN_NEW(cx, double, 3 * frame_count);
    return self->item_count >= 0 && self->steps;
}

static void add_trail(sn_turn *turn, const rehearsal *self, const spring *feel, const watch *seen)
{
    const int count = self->samples->frame_count;
    const sn_control *range = seen->control;
    double *kicks = seen->steps + count;
    double *lags = kicks + count;
    for (int i = 0; i < count; i++) {
        kicks[i] =
            i < turn->start * self->samples->rate ? 0 : second_difference(self, seen->steps, i);
    }
    trail(self, feel, kicks, lags);
    double *values = sn_samples_dial(self->samples, range->name, true);
    for (int i = 0; values && i < count; i++) {
        values[i] += soften(lags[i], range->min - range->rest, range->max - range->rest);
    }
    if (feel->frequency > 3) {
        sn_turn_intend(
            turn,
            (sn_intent){.kind = SN_INTENT_OSCILLATION, .control = range->name, .to = INFINITY});
    }
}

/* One rehearsal serves them all, so they must not follow one another. */
static bool spring_controls(sn_turn *turn, sn_samples *samples, bool loop, const trailer *trailers,
                            int count)
{
    SN_SCRATCH(scratch, turn->show->cx);
    watch *watches = SN_NEW(&scratch, watch, count);
    for (int k = 0; watches && k < count; k++) {
        if (!begin_watch(&scratch, turn, &trailers[k], samples->frame_count, &watches[k])) {
            return false;
        }
    }
    rehearsal self = {.show = turn->show, .samples = samples, .loop = loop};
    if (!watches || !rehearse(&scratch, &self)) {
        return false;
    }
    sn_affine root = SN_IDENTITY;
    for (int i = 0; i < samples->frame_count && pose_frame(&scratch, &self, i); i++) {
        for (watch *seen = watches; seen < watches + count; seen++) {
            const double now = followed_value(&self, seen->items, seen->item_count);
            if (i > 0 && !is_cut(&root, &self.pose->bones[0])) {
                seen->steps[i - 1] = now - seen->before;
            }
            seen->before = now;
        }
        root = self.pose->bones[0];
    }
    for (int k = 0; k < count; k++) {
        add_trail(turn, &self, &trailers[k].feel, &watches[k]);
    }
    return !sn_failed(&scratch);
}

/* The next bone of a chain: "x2" after "x", "x3" after "x2"; or else an only child. */
static int next_segment(const sn_rig *rig, const char *first, int place, int bone)
{
    const int numbered =
        SN_FIND(rig->bones, rig->bone_count, sn_phrase_of("%s%d", first, place + 1).text);
    if (numbered >= 0) {
        return numbered;
    }
    int only = -1;
    int children = 0;
    for (int i = bone + 1; i < rig->bone_count; i++) {
        if (rig->bones[i].parent == bone && rig->bones[i].length > 0) {
            only = i;
            children++;
        }
    }
    return children == 1 ? only : -1;
}

static bool spring_chain(sn_turn *turn, sn_samples *samples, bool loop, const spring *feel,
                         const char *first, int segments)
{
    const sn_rig *rig = turn->show->rig;
    int bone = SN_FIND(rig->bones, rig->bone_count, first);
    if (bone < 0) {
        return sn_turn_fail(turn, "%s has no bone \"%s\"; %s", rig->file, first,
                            SN_HINT(rig->bones, rig->bone_count, first).text);
    }
    for (int place = 1; bone >= 0 && place <= segments; place++) {
        if (!spring_bone(turn, samples, loop, feel, bone)) {
            return false;
        }
        bone = next_segment(rig, first, place, bone);
    }
    return true;
}

/* Whichever of hair, ears and tail the rig has. */
bool sn_drive_hair(sn_turn *turn, sn_samples *samples, bool loop)
{
    static const trailer USUAL[] = {
        {"hairSway", "head.x:1.2,headTurn:1,headTilt:0.8", {1.4, 0.4, 1}},
        {"hairRaise", "head.y:-2,headNod:-0.5", {1.5, 0.4, 1}},
        {"earSway", "head.x:2,headTurn:1.5,headTilt:1", {2.6, 0.3, 1}}};
    const sn_mannequin *mannequin = turn->show->mannequin;
    trailer present[SN_COUNT(USUAL)];
    int count = 0;
    for (int i = 0; i < SN_COUNT(USUAL) && sn_mannequin_has(mannequin, "headTurn"); i++) {
        if (sn_mannequin_has(mannequin, USUAL[i].control)) {
            present[count++] = USUAL[i];
        }
    }
    if (count > 0 && !spring_controls(turn, samples, loop, present, count)) {
        return false;
    }
    return sn_mannequin_bone(mannequin, "tail") < 0 ||
           spring_chain(turn, samples, loop, &(spring){2, 0.45, 0.6}, "tail", MOST_SEGMENTS);
}

bool sn_drive_spring(sn_turn *turn, sn_samples *samples, bool loop)
{
    const char *bones = sn_ask_text(turn, "bone", NULL);
    const char *control = sn_ask_text(turn, "control", NULL);
    if (!bones && !control) {
        const int dials = samples->dials.count;
        return sn_drive_hair(turn, samples, loop) &&
               (samples->dials.count > dials ||
                sn_mannequin_has(turn->show->mannequin, "hairSway") ||
                sn_turn_fail(turn,
                             "%s has no hair, ears or tail; name a bone or a control to trail",
                             turn->show->rig->file));
    }
    if (bones && control) {
        return sn_turn_fail(turn, "a spring moves a bone or a control, not both; give one");
    }
    const spring feel = {sn_ask_number(turn, "frequency", 1.5, 0.05, 30),
                         sn_ask_number(turn, "damping", 0.4, 0.02, 4),
                         sn_ask_number(turn, "amount", 1, -100, 100)};
    if (control) {
        const char *follow = sn_ask_text(turn, "follow", NULL);
        return follow ? spring_controls(turn, samples, loop, &(trailer){control, follow, feel}, 1)
                      : sn_turn_fail(turn, "the spring on %s follows nothing; add follow=NAME",
                                     control);
    }
    const int segments = sn_ask_integer(turn, "segments", MOST_SEGMENTS, 1, MOST_SEGMENTS);
    while (*bones && !sn_failed(turn->show->cx)) {
        const int length = (int)strcspn(bones, ",");
        spring_chain(turn, samples, loop, &feel, sn_phrase_of("%.*s", length, bones).text,
                     segments);
        bones += length + (bones[length] == ',');
    }
    return !sn_failed(turn->show->cx);
}

/* Whether the spring of `from` follows the control `wanted`, at once or through other springs. */
static bool leads_to(sn_turn *turns, int count, int from, const char *wanted, bool *seen)
{
    followed items[MOST_FOLLOWED];
    seen[from] = true;
    const int item_count =
        read_followed(&turns[from], sn_ask_text(&turns[from], "follow", ""), items);
    for (int k = 0; k < item_count; k++) {
        if (strcmp(items[k].name.text, wanted) == 0) {
            return true;
        }
        for (int i = 0; i < count; i++) {
            const bool is_next =
                turns[i].preset->kind == SN_PRESET_FOLLOW_THROUGH && !seen[i] &&
                strcmp(sn_ask_text(&turns[i], "control", ""), items[k].name.text) == 0;
            if (is_next && leads_to(turns, count, i, wanted, seen)) {
                return true;
            }
        }
    }
    return false;
}

bool sn_springs_check(sn_turn *turns, int count)
{
    for (int i = 0; i < count; i++) {
        sn_turn *turn = &turns[i];
        if (turn->preset->kind != SN_PRESET_FOLLOW_THROUGH || !sn_ask_text(turn, "follow", NULL)) {
            continue;
        }
        SN_SCRATCH(scratch, turn->show->cx);
        const char *control = sn_ask_text(turn, "control", "");
        bool *seen = SN_NEW(&scratch, bool, count);
        if (!seen || leads_to(turns, count, i, control, seen)) {
            return sn_turn_fail(
                turn,
                "the spring on %s follows itself in a circle; have it follow what no spring moves",
                control);
        }
    }
    return true;
}
