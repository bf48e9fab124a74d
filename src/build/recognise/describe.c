/* What was read, in words: for the report, for a refusal, and for a starter map. */
#include <string.h>

#include "base/number.h"
#include "build/recognise/reading.h"
#include "geometry/box.h"
#include "rig/sides.h"

enum {
    ROOM_FOR_NAMES = 900,
    MOST_OUTLINE_ROWS = 200,
    MOST_FACE_ROWS = 80
};

static sn_phrase brief(double number)
{
    sn_phrase text;
    sn_print_number(text.text, sn_round_significant(number, fabs(number) < 10 ? 2 : 3), 6);
    return text;
}

static void describe_parts(const sn_reading *self, sn_figure *parts)
{
    for (int i = 0; i < self->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(self, i);
        const sn_phrase role = sn_sided_word(SN_ROLE_WORDS, (int)leaf->role,
                                             leaf->is_shared ? SN_SIDE_NONE : leaf->side);
        const sn_phrase name = sn_phrase_of("%s%s%s", role.text, leaf->variant ? "_" : "",
                                            leaf->variant ? leaf->variant : "");
        sn_figure *list = sn_figure_list(parts, name.text);
        const sn_phrase label = sn_artwork_label(self->artwork, leaf->owner);
        if (list && (!list->last || strcmp(list->last->text, label.text) != 0)) {
            sn_figure_text(list, NULL, label.text);
        }
    }
}

static void describe_joints(const sn_reading *self, sn_figure *joints, sn_figure *guesses)
{
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        for (sn_side side = SN_SIDE_NONE; side < SN_SIDE_COUNT; side++) {
            const sn_joint *joint = &self->puppet.joints[kind][side];
            if (joint->evidence == SN_EVIDENCE_NONE) {
                continue;
            }
            const sn_phrase name = sn_sided_word(SN_JOINT_WORDS, kind, side);
            const sn_phrase from = sn_nth_word("none shape pivot marker map", (int)joint->evidence);
            sn_figure *figures = sn_figure_group(joints, name.text);
            sn_figure_number(figures, "x", joint->point.x);
            sn_figure_number(figures, "y", joint->point.y);
            sn_figure_text(figures, "from", from.text);
            if (joint->evidence < SN_EVIDENCE_MARKER) {
                sn_figure_text(guesses, NULL,
                               sn_phrase_of("the joint %s is put at %s, %s, going by the art's %s",
                                            name.text, brief(joint->point.x).text,
                                            brief(joint->point.y).text, from.text)
                                   .text);
            }
        }
    }
}

void sn_reading_describe(const sn_reading *reading, sn_figure *figures)
{
    const sn_puppet *puppet = &reading->puppet;
    sn_figure_text(figures, "plan", sn_nth_word(SN_PLAN_WORDS, (int)puppet->plan).text);
    sn_figure_text(figures, "view", sn_nth_word(SN_VIEW_WORDS, (int)puppet->view).text);
    sn_figure_text(figures, "facing", sn_facing_word(puppet->facing));
    sn_figure_flag(figures, "sheet", reading->is_sheet);
    describe_parts(reading, sn_figure_group(figures, "roles"));
    sn_figure *joints = sn_figure_group(figures, "joints");
    sn_figure *guesses = sn_figure_list(figures, "guesses");
    for (int i = 0; i < reading->guesses.count; i++) {
        sn_figure_text(guesses, NULL, reading->guesses.items[i]);
    }
    describe_joints(reading, joints, guesses);
}

static const char *list_names(const sn_reading *self)
{
    const char *list = "";
    int unlisted = 0;
    for (int i = 1; list && i < self->artwork->layers.count; i++) {
        const sn_layer_reading *layer = &self->layers[i];
        const bool is_named =
            sn_reading_layer(self, i)->name || layer->meaning.kind != SN_MEANS_NOTHING;
        if (!is_named || layer->is_left_out) {
            continue;
        }
        const sn_phrase name = sn_phrase_of("\"%.60s\"", sn_artwork_label(self->artwork, i).text);
        if (strlen(list) > ROOM_FOR_NAMES) {
            unlisted++;
        } else if (!strstr(list, name.text)) {
            list = sn_format(self->cx, "%s%s%s", list, *list ? ", " : "", name.text);
        }
    }
    return list && unlisted > 0 ? sn_format(self->cx, "%s and %d more", list, unlisted) : list;
}

static sn_phrase list_missing(const sn_reading *self)
{
    const sn_roles wanted[] = {SN_ROLE(HEAD), SN_TRUNK_ROLES, SN_ARM_ROLES, SN_LEG_ROLES};
    sn_phrase list = {{0}};
    for (int i = 0; i < SN_COUNT(wanted); i++) {
        if (!sn_reading_has(self, wanted[i], SN_SIDE_NONE)) {
            list = sn_phrase_of("%s%s%s", list.text, list.text[0] ? ", " : "",
                                sn_nth_word("head torso arms legs", i).text);
        }
    }
    return list;
}

bool sn_reading_has_figure(const sn_reading *reading)
{
    return reading->has_figure;
}

bool sn_reading_refuse(const sn_reading *reading)
{
    const char *file = reading->artwork->rig->file;
    if (reading->leaves.count == 0) {
        return sn_fail(reading->cx, file, NULL,
                       "the drawing is empty; check that its layers are not hidden");
    }
    if (reading->has_crowd) {
        return sn_fail(reading->cx, file, NULL,
                       "it shows several figures; hide all but one, give the others the role "
                       "\"ignore\" in a --map, or name the views view_front, view_threeQuarter and "
                       "view_side");
    }
    const char *names = list_names(reading);
    const sn_phrase place = sn_artwork_label(reading->artwork, reading->top);
    return sn_fail(reading->cx, file, reading->top > 0 ? place.text : NULL,
                   "no character is recognised (names found: %s; missing: %s); name the parts in "
                   "the drawing, or give them roles in a map and pass it with --map, or make the "
                   "drawing one rigid part with rig-build --static",
                   names && *names ? names : "none", list_missing(reading).text);
}

/* The shortest way to address a layer that means no other. */
static const char *address_of(const sn_reading *self, int index)
{
    const sn_art_layer *layer = sn_reading_layer(self, index);
    const char *own[] = {layer->name, layer->id};
    for (int i = 0; i < SN_COUNT(own); i++) {
        int uses = 0;
        for (int k = 1; own[i] && k < self->artwork->layers.count; k++) {
            const sn_art_layer *other = sn_reading_layer(self, k);
            uses += (i == 0 && other->name && strcmp(other->name, own[i]) == 0) ||
                    (other->id && strcmp(other->id, own[i]) == 0);
        }
        if (uses == 1 && !strchr("/#", own[i][0])) {
            return sn_format(self->cx, "%s%s", i == 0 ? "" : "#", own[i]);
        }
    }
    return sn_copy_text(self->cx, sn_artwork_path(self->artwork, index).text);
}

static const char *looks_of(const sn_reading *self, int index)
{
    const sn_int_list leaves = sn_reading_leaves_in(self, index);
    const sn_layer_reading *largest = &self->layers[leaves.items[0]];
    for (int i = 1; i < leaves.count; i++) {
        const sn_layer_reading *leaf = &self->layers[leaves.items[i]];
        largest = leaf->patch.count > largest->patch.count ? leaf : largest;
    }
    const sn_box box = self->layers[index].box;
    const sn_vec2 middle = sn_box_middle(box);
    const sn_vec2 from_corner = sn_sub(middle, self->box.min);
    const sn_vec2 size = sn_box_size(self->box);
    const sn_color color = largest->color;
    return sn_format(
        self->cx, "#%02x%02x%02x, %s %s, %s by %s at %s, %s%s", (int)round(255 * color.red),
        (int)round(255 * color.green), (int)round(255 * color.blue),
        sn_nth_word("top middle bottom", (int)sn_clamp(3 * from_corner.y / size.y, 0, 2)).text,
        sn_nth_word("left centre right", (int)sn_clamp(3 * from_corner.x / size.x, 0, 2)).text,
        brief(sn_box_size(box).x).text, brief(sn_box_size(box).y).text, brief(middle.x).text,
        brief(middle.y).text,
        leaves.count > 1 ? sn_phrase_of(", %d shapes", leaves.count).text : "");
}

/* The name's own words, so that a map which repeats them changes nothing. */
static const char *role_named(const sn_reading *self, int index)
{
    const sn_layer_reading *layer = &self->layers[index];
    const sn_meaning *meaning = &layer->meaning;
    if (layer->owner != index || meaning->kind != SN_MEANS_PART || layer->is_guessed) {
        return "";
    }
    const bool is_paired = sn_roles_have(SN_PAIRED_ROLES, (sn_role)meaning->value);
    sn_phrase role = {{0}};
    if (is_paired && meaning->label != SN_LABEL_NONE) {
        role = sn_nth_word(SN_LABEL_WORDS, (int)meaning->label);
    }
    for (int i = 0; i < meaning->term->word_count; i++) {
        role = sn_phrase_of("%s%s%s", role.text, role.text[0] ? " " : "", meaning->term->words[i]);
    }
    const bool adds_ending =
        meaning->is_plural && role.text[strlen(role.text) - 1] != 's' && !strstr(role.text, "feet");
    return sn_format(self->cx, "%s%s%s%s", role.text, adds_ending ? "s" : "",
                     meaning->variant[0] ? " " : "", meaning->variant);
}

/* A group is opened if it holds named parts, or if it is a large share of the figure. */
static bool is_worth_opening(const sn_reading *self, int group)
{
    const int end = sn_reading_layer(self, group)->end;
    for (int i = group + 1; i < end; i++) {
        if (self->layers[i].owner == i && !self->layers[i].is_left_out) {
            return true;
        }
    }
    return self->layers[group].owner < 0 && sn_reading_leaves_in(self, group).count > 1 &&
           sn_box_extent(self->layers[group].box) > 0.6 * sn_box_extent(self->box);
}

/* The head of a figure that has no mouth yet, or a group that stands where a head would. */
static bool may_hold_mouth(const sn_reading *self, int group)
{
    const sn_layer_reading *layer = &self->layers[group];
    if (sn_reading_leaves_in(self, group).count < 2 ||
        sn_reading_has(self, SN_ROLE(MOUTH), SN_SIDE_NONE)) {
        return false;
    }
    if (layer->owner >= 0) {
        return self->layers[layer->owner].meaning.value == SN_ROLE_HEAD;
    }
    const sn_vec2 size = sn_box_size(self->box);
    const sn_vec2 middle = sn_sub(sn_box_middle(layer->box), self->box.min);
    return middle.y < size.y / 3 && fabs(middle.x - size.x / 2) < size.x / 4;
}

/* Within a face, every shape is listed. */
static void outline_children(const sn_reading *self, int group, bool is_face,
                             sn_art_outline *outline)
{
    SN_EACH_CHILD (child, self->artwork, group) {
        if (sn_reading_leaves_in(self, child).count == 0 ||
            outline->rows.count >= MOST_OUTLINE_ROWS) {
            continue;
        }
        const char *role = role_named(self, child);
        const bool opens = is_worth_opening(self, child);
        const bool opens_face = may_hold_mouth(self, child) &&
                                sn_reading_leaves_in(self, child).count <= MOST_FACE_ROWS;
        const int owner = self->layers[child].owner;
        const bool is_covered = owner >= 0 && owner < child;
        const bool is_figure = self->has_crowd && opens && !is_covered;
        if (role && (*role || is_figure || is_face || (!opens && !is_covered))) {
            const sn_outline_row row = {address_of(self, child), role, looks_of(self, child)};
            (void)SN_PUSH(self->cx, &outline->rows, row);
        }
        if (opens || opens_face) {
            outline_children(self, child, opens_face, outline);
        }
    }
}

bool sn_reading_outline(const sn_reading *reading, sn_art_outline *outline)
{
    *outline = (sn_art_outline){
        .view = reading->has_figure ? (int)reading->puppet.view : reading->declared_view,
        .facing = reading->has_figure ? reading->puppet.facing : reading->declared_facing,
    };
    outline_children(reading, reading->top, false, outline);
    return !sn_failed(reading->cx);
}
