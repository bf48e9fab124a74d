/* The controls of the eyes, replacement drawings for them, and what bones alone can do. */
#include "build/puppet/face/eyes.h"

#include "base/text.h"
#include "geometry/box.h"

/* The drawings that an eye may have. Of those that are called for, the last shows. */
typedef enum eye_state {
    EYE_OPEN,
    EYE_FIRST_MOOD,
    EYE_WIDE = EYE_FIRST_MOOD + SN_MOOD_COUNT,
    EYE_HALF,
    EYE_CLOSED,
    EYE_STATE_COUNT
} eye_state;

/* The share of their travel by which the pupils lead a turn. */
static double pupil_lead(const void *user, double angle)
{
    const sn_head *head = user;
    const double usual_travel = 0.12; /* in radii */
    return head->recipe->pupil_lead / usual_travel * angle /
           sn_radians(head->recipe->turns[SN_VIEW_FRONT].toward);
}

const char *sn_eye_gaze(sn_head *head, int axis)
{
    static const char *const NAMES[2][3] = {{"gazeX", "lookLeft", "lookRight"},
                                            {"gazeY", "lookDown", "lookUp"}};
    const sn_rig *rig = head->assembly->rig;
    if (SN_FIND(rig->controls, rig->control_count, NAMES[axis][0]) >= 0) {
        return NAMES[axis][0];
    }
    const sn_channel terms[] = {sn_head_dial(head, NAMES[axis][1], SN_SIDE_NONE, 1),
                                sn_head_dial(head, NAMES[axis][2], SN_SIDE_NONE, -1),
                                sn_head_turn_curve(head, pupil_lead, head)};
    return sn_assembly_formula(head->assembly, NAMES[axis][0], -1, 1, terms, axis == 0 ? 3 : 2);
}

static void slide_with_gaze(sn_head *head, int bone, sn_vec2 travel)
{
    sn_assembly *assembly = head->assembly;
    sn_assembly_slide(assembly, bone, (sn_vec2){travel.x, 0},
                      sn_assembly_scaled(assembly, sn_eye_gaze(head, 0), 1));
    sn_assembly_slide(assembly, bone, (sn_vec2){0, travel.y},
                      sn_assembly_scaled(assembly, sn_eye_gaze(head, 1), 1));
}

void sn_eye_slide_whole(sn_head *head, const sn_eye *eye)
{
    const double travel = 0.045 * head->radius;
    slide_with_gaze(head, eye->bone, (sn_vec2){travel, travel});
}

static const char *words_of(const sn_head *head, eye_state state)
{
    static const char *const WORDS[EYE_STATE_COUNT] = {[EYE_OPEN] = "open",
                                                       [EYE_WIDE] = "wide",
                                                       [EYE_HALF] = "half",
                                                       [EYE_CLOSED] = "closed shut blink"};
    return WORDS[state] ? WORDS[state] : head->recipe->moods[state - EYE_FIRST_MOOD].name;
}

static sn_piece_list pieces_in_state(const sn_head *head, sn_side side, eye_state state)
{
    sn_piece_list found = {0};
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        const bool is_eye = piece->role == SN_ROLE_EYE || piece->role == SN_ROLE_PUPIL;
        const char *variant = piece->variant ? piece->variant : words_of(head, EYE_OPEN);
        if (is_eye && piece->side == side && sn_word_index(words_of(head, state), variant) >= 0) {
            (void)SN_PUSH(head->cx, &found, piece);
        }
    }
    return found;
}

/* With no clip to hide it, a pupil goes only as far as stays within the eye. */
static int add_pupil_bone(sn_head *head, const sn_eye *eye)
{
    const sn_piece_list pupils = sn_head_pieces(head, SN_ROLE_PUPIL, SN_ROLE_PUPIL, eye->side);
    const sn_box box = sn_head_pieces_box(head, &pupils);
    if (sn_box_is_empty(box) || pupils.count == eye->pieces.count) {
        sn_eye_slide_whole(head, eye);
        return eye->bone;
    }
    const sn_vec2 middle = sn_box_middle(box);
    const sn_vec2 before = sn_sub(box.min, eye->box.min);
    const sn_vec2 after = sn_sub(eye->box.max, box.max);
    const char *name = sn_format(head->cx, "%sPupil", eye->name);
    const int bone = sn_assembly_add_bone(head->assembly, name, eye->bone, middle, middle);
    slide_with_gaze(head, bone,
                    (sn_vec2){0.6 * sn_min(before.x, after.x), 0.6 * sn_min(before.y, after.y)});
    return bone;
}

static void scale_height(sn_head *head, int bone, const char *control, double factor)
{
    const sn_vec2 keys[] = {{0, 1}, {1, factor}};
    sn_assembly_drive(head->assembly, bone, SN_PROPERTY_SCALE_Y,
                      sn_assembly_by(head->assembly, control, keys, SN_COUNT(keys)));
}

static double height_under(const sn_lid_shape *lids)
{
    return 1 - lids->upper - lids->lower;
}

/* The height under the moods, as a formula, since tracks that scale cannot be summed. */
static void scale_by_mood(sn_head *head, const sn_eye *eye)
{
    sn_channel terms[SN_MOOD_COUNT];
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const double change = height_under(&head->recipe->moods[i].lids) - 1;
        terms[i] = sn_head_amplified(head, sn_head_mood_weight(head, i, 0), 0.7 * change);
    }
    const char *name = sn_format(head->cx, "%sMood", eye->name);
    const char *change = sn_assembly_formula(head->assembly, name, -1, 1, terms, SN_MOOD_COUNT);
    const sn_vec2 keys[] = {{-1, 0}, {1, 2}};
    sn_assembly_drive(head->assembly, eye->bone, SN_PROPERTY_SCALE_Y,
                      sn_assembly_by(head->assembly, change, keys, SN_COUNT(keys)));
}

static void add_on_bones(sn_head *head, const sn_eye *eye, bool squashes)
{
    const int pupil = add_pupil_bone(head, eye);
    for (int i = 0; i < eye->pieces.count; i++) {
        const sn_art_piece *piece = eye->pieces.items[i];
        sn_head_add_piece(head, piece, piece->role == SN_ROLE_PUPIL ? pupil : eye->bone);
    }
    scale_by_mood(head, eye);
    if (eye->wide) {
        scale_height(head, eye->bone, eye->wide, height_under(&head->recipe->wide_lids));
    }
    if (squashes) {
        scale_height(head, eye->bone, eye->shut, 0.1);
    }
}

/* Adds the rule that calls for a state. An eye that has lids needs its closed drawing only at the
 * end of a blink. */
static void call_for(sn_head *head, const sn_eye *eye, eye_state state, bool closes_late,
                     sn_selector *selector)
{
    const sn_channel drawing = sn_head_constant(head, state);
    if (state == EYE_CLOSED) {
        sn_selector_add(head, selector, eye->shut, closes_late ? 0.75 : 0.5, drawing);
    } else if (state == EYE_HALF) {
        sn_selector_add(head, selector, eye->shut, 0.3, drawing);
    } else if (state != EYE_WIDE) {
        sn_selector_add(head, selector, words_of(head, state), 0.5, drawing);
    } else if (eye->wide) {
        sn_selector_add(head, selector, eye->wide, 0.5, drawing);
    }
}

static void add_states(sn_head *head, const sn_eye *eye)
{
    sn_rig *rig = head->assembly->rig;
    sn_piece_list states[EYE_STATE_COUNT];
    for (eye_state state = 0; state < EYE_STATE_COUNT; state++) {
        states[state] = pieces_in_state(head, eye->side, state);
    }
    const int first_part = rig->part_count;
    const bool has_closed = states[EYE_CLOSED].count > 0;
    const bool has_lids = sn_eye_add_with_lids(head, eye);
    if (!has_lids) {
        add_on_bones(head, eye, !has_closed);
    }
    sn_selector selector = {.name = sn_format(head->cx, "%sDrawing", eye->name),
                            .last = EYE_CLOSED};
    for (eye_state state = EYE_FIRST_MOOD; state < EYE_STATE_COUNT && !sn_failed(head->cx);
         state++) {
        if (states[state].count > 0) {
            call_for(head, eye, state, has_lids || states[EYE_HALF].count > 0, &selector);
        }
    }
    if (selector.rule_count == 0) {
        return;
    }
    if (!has_closed) { /* the open drawing is the one that can shut */
        const sn_channel open = sn_head_constant(head, EYE_OPEN);
        sn_selector_add(head, &selector, eye->shut, 0.6, open);
    }
    const char *drawing = sn_selector_finish(head, &selector);
    for (int i = first_part; i < rig->part_count; i++) {
        sn_head_show_at(head, &rig->parts[i], drawing, EYE_OPEN);
    }
    for (eye_state state = EYE_FIRST_MOOD; state < EYE_STATE_COUNT; state++) {
        for (int i = 0; i < states[state].count; i++) {
            sn_head_show_at(head, sn_head_add_piece(head, states[state].items[i], eye->bone),
                            drawing, (int)state);
        }
    }
}

static void add_eye(sn_head *head, sn_eye *eye)
{
    const bool has_side = eye->side != SN_SIDE_NONE;
    const sn_vec2 pivot = {(eye->box.min.x + eye->box.max.x) / 2,
                           sn_mix(eye->box.min.y, eye->box.max.y, head->recipe->shut_lids.upper)};
    eye->name = has_side ? sn_sided_name(head->cx, "*Eye", eye->side) : "eye";
    eye->bone = sn_head_add_feature(head, eye->name, pivot, eye->box, head->recipe->eye_depth);
    sn_channel blinks[2] = {sn_head_dial(head, "blink", SN_SIDE_NONE, 1)};
    if (has_side) {
        blinks[1] = sn_head_dial(head, "blink*", eye->side, 1);
        eye->wide = sn_assembly_control(head->assembly, "eyeWide*", eye->side);
    }
    const char *shut = sn_format(head->cx, "%sShut", eye->name);
    eye->shut = sn_assembly_formula(head->assembly, shut, 0, 1, blinks, has_side ? 2 : 1);
    if (!sn_failed(head->cx)) {
        add_states(head, eye);
    }
}

void sn_head_add_eyes(sn_head *head)
{
    bool has_any = false;
    for (sn_side side = 0; side < SN_SIDE_COUNT; side++) {
        sn_eye eye = {.side = side, .pieces = pieces_in_state(head, side, EYE_OPEN)};
        eye.box = sn_head_pieces_box(head, &eye.pieces);
        if (!sn_box_is_empty(eye.box) && !sn_head_hides(head, SN_ROLE_EYE, side)) {
            add_eye(head, &eye);
            has_any = true;
        }
    }
    if (!has_any) {
        sn_assembly_note(head->assembly, "No eyes are named, so there is no blink or gaze.");
    }
}
