/* The five poses of a hand: morph targets if they are drawn with the same points, else swaps. */
#include <string.h>

#include "base/text.h"
#include "build/puppet/body/body.h"
#include "build/puppet/order.h"

enum {
    POSE_COUNT = 5,
    SHARE_KEYS_PER_UNIT = 16
};

static const struct pose {
    const char *variant;
    const char *control;
} POSES[POSE_COUNT] = {{"spread", "*HandSpread"},
                       {"point", "*HandPoint"},
                       {"fist", "*HandFist"},
                       {"grip", "*HandGrip"},
                       {"thumbsup", "*HandThumbsUp"}};

typedef struct hand {
    sn_body *body;
    sn_assembly *assembly;
    sn_side side;
    sn_channel weights[POSE_COUNT];
} hand;

static bool is_hand(const hand *self, const sn_art_piece *piece)
{
    return piece->role == SN_ROLE_HAND && piece->side == self->side;
}

/* The nth piece of a pose, or NULL. */
static const sn_art_piece *piece_of(const hand *self, int pose, int nth)
{
    const sn_puppet *puppet = self->assembly->puppet;
    for (int i = 0; i < puppet->pieces.count; i++) {
        const sn_art_piece *piece = &puppet->pieces.items[i];
        if (is_hand(self, piece) && piece->variant &&
            strcmp(piece->variant, POSES[pose].variant) == 0 && nth-- == 0) {
            return piece;
        }
    }
    return NULL;
}

/* The nth section of the relaxed hand, or NULL. */
static const sn_section *relaxed(const hand *self, int nth)
{
    for (int i = 0; i < self->body->sections.count; i++) {
        const sn_section *section = &self->body->sections.items[i];
        if (is_hand(self, section->stacking.piece) && nth-- == 0) {
            return section;
        }
    }
    return NULL;
}

/* A sheet is held to its rules; other art only loses the controls. */
static bool has_every_pose(const hand *self)
{
    const sn_art_piece *drawn = NULL;
    const char *missing = relaxed(self, 0) ? "" : ", relaxed";
    for (int pose = 0; pose < POSE_COUNT && missing; pose++) {
        const sn_art_piece *piece = piece_of(self, pose, 0);
        drawn = drawn ? drawn : piece;
        missing = piece ? missing
                        : sn_format(self->body->scratch, "%s, %s", missing, POSES[pose].variant);
    }
    if (!drawn || !missing || !missing[0]) {
        return drawn && missing;
    }
    if (self->assembly->puppet->keeps_paint_order) {
        sn_assembly_note(self->assembly, "the %s hand has no poses, since these are not drawn: %s",
                         sn_side_name(self->side), missing + 2);
        return false;
    }
    return sn_fail(self->assembly->cx, self->assembly->rig->file, drawn->source,
                   "the %s hand lacks some poses (%s); draw the relaxed hand and all five, or "
                   "remove the others",
                   sn_side_name(self->side), missing + 2);
}

/* How two trees differ, or NULL if one can be blended into the other. */
static const char *difference(const sn_node *a, const sn_node *b)
{
    if (a->child_count != b->child_count || a->outline_count != b->outline_count ||
        !a->clip != !b->clip) {
        return "paths or groups";
    }
    for (int i = 0; i < a->outline_count; i++) {
        if (a->outlines[i].vertex_count != b->outlines[i].vertex_count ||
            a->outlines[i].closed != b->outlines[i].closed) {
            return "vertex counts";
        }
    }
    const sn_color colors[2][2] = {{a->look.fill, a->look.stroke}, {b->look.fill, b->look.stroke}};
    for (int i = 0; i < 2 && a->outline_count > 0; i++) {
        const sn_color x = colors[0][i];
        const sn_color y = colors[1][i];
        if (a->fill.kind != b->fill.kind || a->stroke.paint.kind != b->stroke.paint.kind ||
            x.red != y.red || x.green != y.green || x.blue != y.blue || x.alpha != y.alpha) {
            return "paints";
        }
    }
    const char *found = a->clip ? difference(a->clip, b->clip) : NULL;
    for (int i = 0; i < a->child_count && !found; i++) {
        found = difference(&a->children[i], &b->children[i]);
    }
    return found;
}

static bool can_blend(const hand *self, int pose)
{
    for (int nth = 0; relaxed(self, nth) || piece_of(self, pose, nth); nth++) {
        const sn_section *base = relaxed(self, nth);
        const sn_art_piece *piece = piece_of(self, pose, nth);
        if ((base && base->art.mesh) || (piece && piece->art.mesh)) {
            return false;
        }
        const char *found = base && piece
                                ? difference(&base->art.drawing->root, &piece->art.drawing->root)
                                : "numbers of pieces";
        if (found) {
            sn_assembly_note(self->assembly,
                             "the %s hand swaps between its poses and does not blend, since \"%s\" "
                             "and the relaxed hand have different %s",
                             sn_side_name(self->side), piece_of(self, pose, 0)->source, found);
            return false;
        }
    }
    return true;
}

static const char *add_formula(const hand *self, const char *pattern, double max,
                               const sn_channel *terms, int count)
{
    const char *name = sn_sided_name(self->assembly->cx, pattern, self->side);
    return sn_assembly_formula(self->assembly, name, 0, max, terms, count);
}

/* Each weight is its control divided by the sum of them all, if that is over 1. */
static void share_hand(hand *self)
{
    sn_assembly *assembly = self->assembly;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        const char *control = sn_assembly_control(assembly, POSES[pose].control, self->side);
        self->weights[pose] = sn_assembly_scaled(assembly, control, 1);
    }
    sn_vec2 keys[(POSE_COUNT - 1) * SHARE_KEYS_PER_UNIT + 1];
    for (int i = 0; i < SN_COUNT(keys); i++) {
        const double sum = 1 + (double)i / SHARE_KEYS_PER_UNIT;
        keys[i] = (sn_vec2){sum, 1 / sum};
    }
    const char *sum = add_formula(self, "*HandPoseSum", POSE_COUNT, self->weights, POSE_COUNT);
    const sn_channel reciprocal = sn_assembly_by(assembly, sum, keys, SN_COUNT(keys));
    const char *share = add_formula(self, "*HandPoseShare", 1, &reciprocal, 1);
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        self->weights[pose] = sn_assembly_times(assembly, self->weights[pose], share);
    }
}

static bool add_target(const hand *self, int pose, sn_outline *outline, const sn_outline *posed)
{
    sn_context *cx = self->assembly->cx;
    sn_vec2 *offsets = SN_NEW(cx, sn_vec2, 3 * outline->vertex_count);
    outline->morphs = outline->morph_count ? outline->morphs : SN_NEW(cx, sn_morph, POSE_COUNT);
    if (!offsets || !outline->morphs) {
        return false;
    }
    for (int i = 0; i < outline->vertex_count; i++) {
        offsets[3 * i] = sn_sub(posed->vertices[i].in, outline->vertices[i].in);
        offsets[3 * i + 1] = sn_sub(posed->vertices[i].point, outline->vertices[i].point);
        offsets[3 * i + 2] = sn_sub(posed->vertices[i].out, outline->vertices[i].out);
    }
    const sn_target_shape shape = {1, offsets};
    outline->morphs[outline->morph_count++] = (sn_morph){
        POSES[pose].variant, self->weights[pose], 1, SN_COPY(cx, sn_target_shape, &shape, 1)};
    return !sn_failed(cx);
}

static bool add_targets(const hand *self, int pose, sn_node *node, const sn_node *posed)
{
    bool added = !node->clip || add_targets(self, pose, node->clip, posed->clip);
    for (int i = 0; i < node->outline_count && added; i++) {
        added = add_target(self, pose, &node->outlines[i], &posed->outlines[i]);
    }
    for (int i = 0; i < node->child_count && added; i++) {
        added = add_targets(self, pose, &node->children[i], &posed->children[i]);
    }
    return added;
}

static bool blend_poses(const hand *self)
{
    for (int nth = 0; relaxed(self, nth); nth++) {
        sn_node *root = &self->assembly->rig->parts[relaxed(self, nth)->part].drawing->root;
        for (int pose = 0; pose < POSE_COUNT; pose++) {
            if (!add_targets(self, pose, root, &piece_of(self, pose, nth)->art.drawing->root)) {
                return false;
            }
        }
    }
    return true;
}

/* 1 while `control` is within a half of `value`, else 0. */
static sn_channel *while_at(const hand *self, const char *control, int value)
{
    const sn_vec2 keys[] = {{value - 1, 0}, {value, 1}, {value + 1, 0}};
    const sn_channel channel = sn_assembly_by(self->assembly, control, keys, SN_COUNT(keys));
    return SN_COPY(self->assembly->cx, sn_channel, &channel, 1);
}

/* A formula that is 0 for the relaxed hand, else the number from 1 of the first pose that has half
 * of the hand or more. */
static const char *choose_pose(const hand *self)
{
    sn_assembly *assembly = self->assembly;
    const sn_vec2 step[] = {{0.5 - 1e-12, 0}, {0.5, 1}};
    const sn_vec2 unless[] = {{0, 1}, {1, 0}};
    const char *choice = NULL;
    for (int pose = POSE_COUNT - 1; pose >= 0; pose--) {
        const char *control = POSES[pose].control;
        const char *weight =
            add_formula(self, sn_phrase_of("%sWeight", control).text, 1, &self->weights[pose], 1);
        const sn_channel stepped = sn_assembly_by(assembly, weight, step, SN_COUNT(step));
        const char *wins = add_formula(self, sn_phrase_of("%sWins", control).text, 1, &stepped, 1);
        sn_channel terms[2] = {sn_assembly_scaled(assembly, wins, pose + 1)};
        if (choice) {
            terms[1] =
                sn_assembly_times(assembly, sn_assembly_by(assembly, wins, unless, 2), choice);
        }
        choice = add_formula(self, sn_phrase_of("%sChoice", control).text, POSE_COUNT, terms,
                             choice ? 2 : 1);
    }
    return choice;
}

static bool swap_poses(const hand *self)
{
    sn_assembly *assembly = self->assembly;
    const char *choice = choose_pose(self);
    for (int nth = 0; relaxed(self, nth); nth++) {
        assembly->rig->parts[relaxed(self, nth)->part].shown = while_at(self, choice, 0);
    }
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        for (int nth = 0; piece_of(self, pose, nth); nth++) {
            const sn_art_piece *piece = piece_of(self, pose, nth);
            sn_part *part =
                sn_assembly_add_part(assembly, piece->source, &piece->art, (sn_stacking){piece, 0},
                                     relaxed(self, 0)->bones, 1);
            if (!part) {
                return false;
            }
            part->shown = while_at(self, choice, pose + 1);
            part->even_ink = part->drawing != NULL;
            sn_order_by_depth(assembly, part, SN_ROLE_HAND, self->side);
        }
    }
    return !sn_failed(assembly->cx);
}

bool sn_body_pose_hand(sn_body *self, sn_side side)
{
    hand own = {.body = self, .assembly = self->assembly, .side = side};
    if (!has_every_pose(&own)) {
        return !sn_failed(self->assembly->cx);
    }
    bool blends = true;
    for (int pose = 0; pose < POSE_COUNT && blends; pose++) {
        blends = can_blend(&own, pose);
    }
    share_hand(&own);
    return !sn_failed(self->assembly->cx) && (blends ? blend_poses(&own) : swap_poses(&own));
}
