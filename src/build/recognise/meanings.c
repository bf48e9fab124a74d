/* What each layer's name says, and what the map says instead. */
#include <stdlib.h>
#include <string.h>

#include "build/recognise/reading.h"
#include "geometry/box.h"

/* An id counts where the name that the editor shows means less. */
static bool read_names(sn_reading *self, bool is_quadruped)
{
    const sn_vocabulary *vocabulary = self->options->vocabulary;
    bool has_four_legs = false;
    self->layers[0].meaning = sn_name_read(vocabulary, NULL, false);
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_art_layer *layer = sn_reading_layer(self, i);
        sn_meaning meaning = sn_name_read(vocabulary, layer->name, is_quadruped);
        if (meaning.kind <= SN_MEANS_UNKNOWN && meaning.joint < 0 && layer->id) {
            const sn_meaning other = sn_name_read(vocabulary, layer->id, is_quadruped);
            meaning = !layer->name || other.kind > meaning.kind ? other : meaning;
        }
        self->layers[i].meaning = meaning;
        has_four_legs |= meaning.kind == SN_MEANS_PART && sn_term_says_fore_or_hind(meaning.term);
    }
    return has_four_legs;
}

/* On two legs "front" means the near one. Here there are no arms, and the legs that are named for
 * the front and the back lie at the two ends of a long body. */
static bool stands_on_four_legs(sn_reading *self)
{
    sn_box torso = SN_EMPTY_BOX;
    sn_box legs[2] = {SN_EMPTY_BOX, SN_EMPTY_BOX}; /* hind, and fore */
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_layer_reading *layer = &self->layers[i];
        const sn_role role = (sn_role)layer->meaning.value;
        if (layer->meaning.kind != SN_MEANS_PART) {
            continue;
        }
        if (sn_roles_have(SN_ARM_ROLES, role)) {
            return false;
        }
        if (sn_roles_have(SN_LEG_ROLES, role)) {
            const sn_meaning other = sn_name_read(self->options->vocabulary,
                                                  sn_artwork_label(self->artwork, i).text, true);
            sn_box *end = &legs[sn_roles_have(SN_ARM_ROLES, (sn_role)other.value)];
            *end = sn_box_union(*end, layer->box);
        }
        torso = role == SN_ROLE_TORSO ? layer->box : torso;
    }
    if (sn_box_is_empty(torso) || sn_box_is_empty(legs[0]) || sn_box_is_empty(legs[1])) {
        return false;
    }
    const sn_vec2 size = sn_box_size(torso);
    const double apart = fabs(sn_box_middle(legs[0]).x - sn_box_middle(legs[1]).x);
    if (size.x < 1.3 * size.y || apart < 0.45 * size.x) {
        return false;
    }
    sn_reading_guess(self, "it has four legs: they are at the two ends of a long body");
    return true;
}

static int layer_at_path(const sn_artwork *artwork, const char *path)
{
    int layer = 0;
    while (path[0] == '/' && sn_is_digit(path[1])) {
        char *rest;
        long place = strtol(path + 1, &rest, 10);
        int found = -1;
        SN_EACH_CHILD (child, artwork, layer) {
            found = --place == 0 ? child : found;
        }
        if (found < 0) {
            return -1;
        }
        layer = found;
        path = rest;
    }
    return layer > 0 && !*path ? layer : -1;
}

/* Loosely, the case and an editor's escapes and suffixes do not matter. */
static bool is_called(const char *name, const char *wanted, bool is_loose)
{
    return name &&
           (is_loose ? sn_same_word(sn_name_clean(name).text, wanted) : strcmp(name, wanted) == 0);
}

static bool apply_by_name(sn_reading *self, const sn_map_entry *entry, bool is_loose)
{
    const char *element = entry->element;
    bool is_found = false;
    for (int i = 1; i < self->artwork->layers.count; i++) {
        const sn_art_layer *layer = sn_reading_layer(self, i);
        if (is_called(layer->name, element, is_loose) ||
            is_called(layer->id, element + (element[0] == '#'), is_loose)) {
            self->layers[i].meaning = entry->meaning;
            self->layers[i].is_mapped = is_found = true;
        }
    }
    return is_found;
}

static bool refuse_entry(const sn_reading *self, const char *element)
{
    sn_suggestion nearest = {.wanted = element + (element[0] == '#')};
    for (int i = 1; i < self->artwork->layers.count && element[0] != '/'; i++) {
        const sn_art_layer *layer = sn_reading_layer(self, i);
        if (layer->name || layer->id) {
            sn_suggest(&nearest, sn_artwork_label(self->artwork, i).text);
        }
    }
    return sn_fail(self->cx, self->options->map->file, sn_phrase_of("parts.%s", element).text,
                   "%s has no such element; %s (rig-build --starter-map lists the elements)",
                   self->artwork->rig->file, sn_suggestion_hint(&nearest).text);
}

static bool apply_map(sn_reading *self, const sn_art_map *map)
{
    for (int i = 0; i < map->entries.count; i++) {
        const sn_map_entry *entry = &map->entries.items[i];
        const int layer = layer_at_path(self->artwork, entry->element);
        if (layer >= 0) {
            self->layers[layer].meaning = entry->meaning;
            self->layers[layer].is_mapped = true;
        } else if (!apply_by_name(self, entry, false) && !apply_by_name(self, entry, true)) {
            return refuse_entry(self, entry->element);
        }
    }
    return true;
}

static bool read_plan(sn_reading *self)
{
    const sn_art_map *map = self->options->map;
    const char *plan = self->artwork->plan;
    self->declared_plan = plan ? sn_word_index(SN_PLAN_WORDS, plan) : -1;
    if (plan && self->declared_plan < 0) {
        return sn_fail(self->cx, self->artwork->rig->file, NULL,
                       "\"%.80s\" is not a body plan; choose biped, face or quadruped", plan);
    }
    if (map && map->plan >= 0) {
        self->declared_plan = map->plan;
    }
    return true;
}

bool sn_read_meanings(sn_reading *self)
{
    if (!read_plan(self)) {
        return false;
    }
    const bool names_four_legs = read_names(self, self->declared_plan == SN_PLAN_QUADRUPED);
    if (self->declared_plan < 0 && (names_four_legs || stands_on_four_legs(self))) {
        self->declared_plan = SN_PLAN_QUADRUPED;
        read_names(self, true);
    }
    return !self->options->map || apply_map(self, self->options->map);
}
