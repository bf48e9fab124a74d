/* A command's options and dials. */
#include "animate/act/turn.h"

#include <string.h>

#include "base/number.h"
#include "rig/sides.h"
#include "sinew/limits.h"

static sn_phrase place_of(const sn_turn *turn)
{
    const sn_act_command *command = turn->command;
    return command->line > 0 ? sn_phrase_of("%d", command->line) : sn_phrase_of("options");
}

bool sn_turn_fail(const sn_turn *turn, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sn_fail_v(turn->show->cx, turn->show->script->file, place_of(turn).text, format, arguments);
    va_end(arguments);
    return false;
}

bool sn_turn_blame(const sn_turn *turn)
{
    return turn->command->line > 0 &&
           sn_fail_within(turn->show->cx, turn->show->script->file, place_of(turn).text);
}

void sn_turn_warn(const sn_turn *turn, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sn_warn_v(turn->show->cx, turn->show->script->file, place_of(turn).text, format, arguments);
    va_end(arguments);
}

const char *sn_ask_text(sn_turn *turn, const char *name, const char *otherwise)
{
    if (sn_word_index(turn->known.text, name) < 0) {
        turn->known =
            sn_phrase_of("%s%s%s", turn->known.text, turn->known.text[0] ? " " : "", name);
    }
    const char *found = NULL;
    for (int i = 0; i < turn->command->option_count; i++) {
        if (sn_same_term(turn->command->options[i].name, name)) {
            if (found) {
                sn_turn_fail(turn, "\"%s\" is given twice; keep one", name);
            }
            found = turn->command->options[i].value;
            turn->asked[i] = true;
        }
    }
    return found ? found : otherwise;
}

double sn_ask_number(sn_turn *turn, const char *name, double otherwise, double min, double max)
{
    const char *text = sn_ask_text(turn, name, NULL);
    double number = otherwise;
    if (text && !(sn_parse_number(text, &number) && number >= min && number <= max)) {
        sn_turn_fail(turn,
                     "%s cannot be \"%s\"; give a number from %g to %g, with a point for decimals",
                     name, text, min, max);
        return otherwise;
    }
    return number;
}

int sn_ask_integer(sn_turn *turn, const char *name, int otherwise, int min, int max)
{
    const double number = sn_ask_number(turn, name, otherwise, min, max);
    if (number != floor(number)) {
        sn_turn_fail(turn, "%s cannot be %g; give a whole number", name, number);
    }
    return (int)number;
}

int sn_ask_word(sn_turn *turn, const char *name, const char *words, int otherwise)
{
    const char *text = sn_ask_text(turn, name, NULL);
    if (!text) {
        return otherwise;
    }
    int index = 0;
    for (const char *word = words; *word; index++) {
        const int length = (int)strcspn(word, " ");
        if (sn_same_term(sn_phrase_of("%.*s", length, word).text, text)) {
            return index;
        }
        word = sn_skip_spaces(word + length);
    }
    sn_turn_fail(turn, "%s cannot be \"%s\"; give one of: %s", name, text, words);
    return otherwise;
}

bool sn_ask_point(sn_turn *turn, const char *name, sn_vec2 *point)
{
    const char *text = sn_ask_text(turn, name, NULL);
    const char *cursor = text;
    if (!text) {
        return false;
    }
    const bool is_point = sn_scan_number(&cursor, &point->x) && *cursor++ == ',' &&
                          sn_parse_number(cursor, &point->y) &&
                          sn_length(*point) <= SN_MAX_MAGNITUDE;
    return is_point || sn_turn_fail(turn, "%s cannot be \"%s\"; give a point as X,Y", name, text);
}

void sn_turn_warn_of_unasked(const sn_turn *turn)
{
    for (int i = 0; i < turn->command->option_count; i++) {
        const char *name = turn->command->options[i].name;
        if (!turn->asked[i]) {
            sn_turn_warn(turn, "%s has no option \"%s\"; %s", turn->preset->name, name,
                         sn_word_hint(turn->known.text, name).text);
        }
    }
}

bool sn_turn_begin(sn_turn *turn, double seconds)
{
    const double rate = turn->show->options.rate;
    if ((turn->start + seconds) * rate > SN_MAX_FRAMES) {
        return sn_turn_fail(turn, "it would end past the limit of %d frames; split the script",
                            SN_MAX_FRAMES);
    }
    turn->samples = (sn_samples){
        .cx = turn->show->cx, .rate = rate, .frame_count = (int)ceil(seconds * rate - 1e-6) + 1};
    return !sn_failed(turn->show->cx);
}

sn_phrase sn_turn_name(const sn_turn *turn, const char *pattern)
{
    return pattern[0] == '*' ? sn_phrase_of("%s%s", turn->side ? turn->side : "", pattern + 1)
                             : sn_phrase_of("%s", pattern);
}

double *sn_turn_dial(sn_turn *turn, const char *pattern)
{
    const sn_phrase name = sn_turn_name(turn, pattern);
    const bool exists = strchr(pattern, '.') || sn_mannequin_has(turn->show->mannequin, name.text);
    return exists ? sn_samples_dial(&turn->samples, name.text, true) : NULL;
}

bool sn_turn_require(const sn_turn *turn, const char *patterns)
{
    sn_phrase missing = {0};
    while (*patterns) {
        const int length = (int)strcspn(patterns, " ");
        const sn_phrase name = sn_turn_name(turn, sn_phrase_of("%.*s", length, patterns).text);
        if (!sn_mannequin_has(turn->show->mannequin, name.text)) {
            missing = sn_phrase_of("%s%s%s", missing.text, missing.text[0] ? ", " : "", name.text);
        }
        patterns = sn_skip_spaces(patterns + length);
    }
    if (missing.text[0]) {
        return sn_turn_fail(
            turn, "%s needs the controls %s, which %s lacks; use a rig that has those parts",
            turn->preset->name, missing.text, turn->show->rig->file);
    }
    return turn->show->rig->anatomy ||
           sn_turn_fail(turn,
                        "%s needs the viewAngle and anchors that %s lacks; build the rig from a "
                        "drawing with named parts",
                        turn->preset->name, turn->show->rig->file);
}

/* The near arm of a broad figure in a turned view may end before it is clear of the body. */
static bool reaches_past_head(const sn_show *show, const char *side)
{
    const sn_anatomy *anatomy = &show->mannequin->anatomy;
    const sn_bone *bones = show->rig->bones;
    const int hand = sn_mannequin_bone(show->mannequin, sn_phrase_of("%sHand", side).text);
    const int lower = bones[hand].parent;
    if (anatomy->view_angle == 0 || sn_box_is_empty(show->head) || lower < 0 ||
        bones[lower].parent < 0) {
        return true;
    }
    const sn_bone *upper = &bones[bones[lower].parent];
    const double front = anatomy->facing > 0 ? show->head.max.x : show->head.min.x;
    return upper->length + bones[lower].length > anatomy->facing * (front - upper->setup.x);
}

static bool prefers_far_arm(const sn_turn *turn, const char *near)
{
    const double low = 0.3; /* of the shoulder's height */
    const sn_preset *preset = turn->preset;
    if (turn->show->carrier) {
        const bool is_far_full = strcmp(turn->show->carrier, near) != 0;
        return is_far_full == (preset->takes < 0 || preset->carries);
    }
    /* As a three-quarter figure stoops, its far shoulder comes down and its near one stays up. */
    const double angle = turn->show->mannequin->anatomy.view_angle;
    if (preset->kind == SN_PRESET_REACH && preset->place.y < low && angle > 0 && angle < 90) {
        return true;
    }
    const bool goes_ahead = preset->kind == SN_PRESET_POINT || preset->kind == SN_PRESET_REACH;
    return goes_ahead && !reaches_past_head(turn->show, near);
}

bool sn_turn_choose_arm(sn_turn *turn)
{
    const sn_mannequin *mannequin = turn->show->mannequin;
    const int near = mannequin->anatomy.facing > 0;
    const bool has_near = sn_mannequin_bone(mannequin, near ? "rightHand" : "leftHand") >= 0;
    const bool has_far = sn_mannequin_bone(mannequin, near ? "leftHand" : "rightHand") >= 0;
    const bool takes_far = has_far && (!has_near || prefers_far_arm(turn, sn_side_word(near)));
    const int chosen = sn_ask_word(turn, "side", "left right near far", takes_far ? 3 : 2);
    turn->side = sn_side_word(chosen < 2 ? chosen : near == (chosen == 2));
    return sn_turn_require(turn, "*UpperArmRaise *LowerArmSwing *HandIk");
}

int sn_turn_outward(const sn_turn *turn)
{
    return turn->side && strcmp(turn->side, "right") == 0 ? -1 : 1;
}

bool sn_turn_is_near(const sn_turn *turn)
{
    const sn_anatomy *anatomy = &turn->show->mannequin->anatomy;
    return anatomy->view_angle == 0 || sn_turn_outward(turn) != anatomy->facing;
}

void sn_turn_intend(const sn_turn *turn, sn_intent intent)
{
    intent.from += turn->start;
    intent.to += turn->start;
    intent.optional = true;
    (void)SN_PUSH(turn->show->cx, &turn->show->intents, intent);
}
