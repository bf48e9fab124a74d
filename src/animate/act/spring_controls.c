/* Springs on controls, which follow other controls or the places of bones. */
#include <string.h>

#include "animate/act/spring.h"
#include "base/number.h"
#include "geometry/algebra.h"

enum {
    MOST_FOLLOWED = 16
};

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

static double followed_value(const sn_rehearsal *self, const followed *items, int count)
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

/* A trailer as the rehearsal sees it. */
typedef struct watch {
    const sn_control *control;
    followed items[MOST_FOLLOWED];
    int item_count;
    double before;
    double *steps; /* per frame, with room after them for its kicks and lags */
} watch;

static bool begin_watch(sn_context *cx, sn_turn *turn, const sn_trailer *wanted, int frame_count,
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

static void add_trail(sn_turn *turn, const sn_rehearsal *self, const sn_spring *feel,
                      const watch *seen)
{
    const int count = self->samples->frame_count;
    const sn_control *range = seen->control;
    double *kicks = seen->steps + count;
    double *lags = kicks + count;
    for (int i = 0; i < count; i++) {
        kicks[i] =
            i < turn->start * self->samples->rate ? 0 : sn_rehearsal_kick(self, seen->steps, i);
    }
    sn_spring_trail(self, feel, kicks, lags);
    double *values = sn_samples_dial(self->samples, range->name, true);
    for (int i = 0; values && i < count; i++) {
        values[i] += sn_spring_soften(lags[i], range->min - range->rest, range->max - range->rest);
    }
    if (feel->frequency > 3) {
        sn_turn_intend(
            turn,
            (sn_intent){.kind = SN_INTENT_OSCILLATION, .control = range->name, .to = INFINITY});
    }
}

bool sn_spring_controls(sn_turn *turn, sn_samples *samples, bool loop, const sn_trailer *trailers,
                        int count)
{
    SN_SCRATCH(scratch, turn->show->cx);
    watch *watches = SN_NEW(&scratch, watch, count);
    for (int k = 0; watches && k < count; k++) {
        if (!begin_watch(&scratch, turn, &trailers[k], samples->frame_count, &watches[k])) {
            return false;
        }
    }
    sn_rehearsal self = {.show = turn->show, .samples = samples, .loop = loop};
    if (!watches || !sn_rehearsal_begin(&scratch, &self)) {
        return false;
    }
    sn_affine root = SN_IDENTITY;
    for (int i = 0; i < samples->frame_count && sn_rehearsal_pose(&scratch, &self, i); i++) {
        for (watch *seen = watches; seen < watches + count; seen++) {
            const double now = followed_value(&self, seen->items, seen->item_count);
            if (i > 0 && !sn_is_cut(&root, &self.pose->bones[0])) {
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
