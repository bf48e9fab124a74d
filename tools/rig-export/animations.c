#include "animations.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "common/held_controls.h"
#include "formats/sources.h"
#include "settings.h"
#include "sinew/formats.h"

static const char ACTION_PREFIX[] = "action:";
static const char DEFAULT_NAME[] = "animation";

typedef SN_LIST(sn_animation) animation_list;

/* The motions of one animation, lowest layer first. */
typedef struct recipe {
    const char *name; /* or NULL to take those of the motions */
    text_list paths;
} recipe;

const char *name_of_input(sn_context *cx, const char *path)
{
    if (sn_is_standard_stream(path)) {
        return DEFAULT_NAME;
    }
    if (strncmp(path, ACTION_PREFIX, strlen(ACTION_PREFIX)) == 0) {
        return path + strlen(ACTION_PREFIX);
    }
    const char *name = sn_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? sn_copy_span(cx, name, (size_t)(dot - name)) : name;
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* Reads "[NAME=]MOTION[+MOTION...]". A file whose own name has these signs is taken whole. */
static bool parse_recipe(command *self, const char *argument, recipe *made)
{
    const char *text = argument;
    const char *equals = exists(text) ? NULL : strchr(text, '=');
    if (equals) {
        made->name = sn_copy_span(self->cx, text, (size_t)(equals - text));
        text = equals + 1;
    }
    for (bool has_more = true; has_more;) {
        const size_t length = exists(text) ? strlen(text) : strcspn(text, "+");
        if (length == 0 || equals == argument) {
            return command_refuse(self, "an animation is [NAME=]MOTION[+MOTION...], not \"%s\"",
                                  argument);
        }
        const char *path = sn_copy_span(self->cx, text, length);
        if (!path || !SN_PUSH(self->cx, &made->paths, path)) {
            return false;
        }
        has_more = text[length] == '+';
        text += length + 1;
    }
    return true;
}

static const char *name_of_recipe(sn_context *cx, const recipe *made)
{
    const char *name = made->name;
    for (int i = 0; !made->name && i < made->paths.count && !sn_failed(cx); i++) {
        const char *next = name_of_input(cx, made->paths.items[i]);
        name = name && next ? sn_format(cx, "%s+%s", name, next) : next;
    }
    return name;
}

static bool add_animation(command *self, const sn_reel *reel, const recipe *made,
                          animation_list *list)
{
    const settings *given = self->settings;
    sn_motion *motions = SN_NEW(self->cx, sn_motion, made->paths.count);
    sn_animation animation = {.name = name_of_recipe(self->cx, made), .play = reel->rest};
    if (sn_failed(self->cx)) {
        return false;
    }
    if (SN_FIND(list->items, list->count, animation.name) >= 0) {
        return command_refuse(self, "two animations are called \"%s\"; write one as NAME=MOTION",
                              animation.name);
    }
    if (list->count == SN_MAX_ANIMATIONS) {
        return command_refuse(self, "there are more than %d animations", SN_MAX_ANIMATIONS);
    }
    for (int i = 0; i < made->paths.count; i++) {
        const sn_motion *motion = sn_motion_open(self->cx, reel->rig, made->paths.items[i]);
        if (!motion || !sn_sources_merge(self->cx, &self->sources, &motion->sources)) {
            return false;
        }
        motions[i] = *motion;
    }
    animation.play.motions = motions;
    animation.play.motion_count = made->paths.count;
    animation.play.rate = given->rate;
    animation.play.duration = given->duration;
    return SN_PUSH(self->cx, list, animation);
}

/* With no motion named, the rig gives its own keys and each of its actions. */
static bool add_own_animations(command *self, const sn_reel *reel, animation_list *list)
{
    const settings *given = self->settings;
    const sn_rig *rig = reel->rig;
    if ((rig->duration > 0 || (given->duration > 0 && rig->action_count == 0)) &&
        !add_animation(self, reel, &(recipe){.name = DEFAULT_NAME}, list)) {
        return false;
    }
    for (int i = 0; i < rig->action_count; i++) {
        const char *path = sn_format(self->cx, "%s%s", ACTION_PREFIX, rig->actions[i].name);
        const recipe action = {.paths = {.items = &path, .count = 1}};
        if (!path || !add_animation(self, reel, &action, list)) {
            return false;
        }
    }
    return true;
}

static bool add_named_animations(command *self, const sn_reel *reel, animation_list *list)
{
    const settings *given = self->settings;
    recipe made = {0};
    for (int i = 1; i < self->inputs.count; i++) {
        if (!parse_recipe(self, self->inputs.items[i], &made)) {
            return false;
        }
        if (given->layer && i + 1 < self->inputs.count) {
            continue;
        }
        if (!add_animation(self, reel, &made, list)) {
            return false;
        }
        made = (recipe){0};
    }
    return true;
}

bool read_reel(command *self, sn_reel *reel)
{
    const settings *given = self->settings;
    *reel = (sn_reel){0};
    if (!parse_held_controls(self, given->controls, &reel->rest)) {
        return false;
    }
    const sn_playable input = sn_playable_read(self->cx, command_input(self, 0));
    if (input.scene) {
        return sn_fail(self->cx, sn_input_name(command_input(self, 0)), NULL,
                       "a scene cannot be exported; export each of its rigs with its motions");
    }
    if (!input.rig || !sn_rig_decode_pictures(self->cx, input.rig) ||
        !sn_sources_merge(self->cx, &self->sources, &input.rig->sources)) {
        return false;
    }
    reel->rig = input.rig;
    animation_list list = {0};
    if (!(self->inputs.count > 1 ? add_named_animations(self, reel, &list)
                                 : add_own_animations(self, reel, &list))) {
        return false;
    }
    reel->animations = list.items;
    reel->animation_count = list.count;
    reel->sources = self->sources;
    return sn_reel_lay_out(self->cx, reel);
}
