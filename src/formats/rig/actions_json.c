/* The motions that a rig stores by name. */
#include <string.h>

#include "base/memory.h"
#include "formats/motion/motion_json.h"
#include "formats/sources.h"
#include "rig/play/bind.h"
#include "rig/play/needs.h"
#include "sinew/formats.h"

enum {
    MOST_ACTIONS = 1024
};

/* The rig carries the motion's sources from then on. */
static bool store(sn_context *cx, sn_rig *rig, const char *name, sn_motion motion)
{
    SN_SCRATCH(scratch, cx);
    sn_motion bound;
    sn_note_list notes = {0};
    if (motion.cue_count > 0) {
        return sn_fail(cx, motion.file, "actions",
                       "an action cannot play other actions; store each of them, and keep this "
                       "motion as a file");
    }
    if (!sn_motion_bind(&scratch, rig, &motion, &bound, &notes) ||
        !sn_sources_merge(cx, &rig->sources, &motion.sources)) {
        return false;
    }
    int index = SN_FIND(rig->actions, rig->action_count, name);
    if (index < 0 && rig->action_count == MOST_ACTIONS) {
        return sn_fail(cx, rig->file, "actions", "more actions than the limit of %d; store fewer",
                       MOST_ACTIONS);
    }
    if (index < 0) {
        const size_t bytes = (size_t)(rig->action_count + 1) * sizeof(sn_action);
        sn_action *actions = sn_resize(cx, rig->actions, bytes);
        if (!actions) {
            return false;
        }
        rig->actions = actions;
        index = rig->action_count++;
    }
    motion.sources = (sn_sources){0};
    rig->actions[index] = (sn_action){sn_copy_text(cx, name), motion};
    return !sn_failed(cx);
}

bool sn_rig_store_action(sn_context *cx, sn_rig *rig, const char *name, const char *path)
{
    const sn_motion *motion = sn_motion_read(cx, path);
    return motion && store(cx, rig, name, *motion);
}

sn_motion *sn_motion_open(sn_context *cx, const sn_rig *rig, const char *path)
{
    if (!path || !sn_starts_with_word(path, SN_ACTION_PREFIX)) {
        return sn_motion_read(cx, path);
    }
    const int index = sn_bind_action(cx, rig, path + strlen(SN_ACTION_PREFIX), rig->file, NULL);
    sn_motion *motion = index < 0 ? NULL : SN_COPY(cx, sn_motion, &rig->actions[index].motion, 1);
    if (motion) {
        motion->file = sn_copy_text(cx, path);
    }
    return sn_failed(cx) ? NULL : motion;
}

bool sn_actions_read(sn_json map, sn_rig *rig)
{
    sn_context *cx = sn_json_context(map);
    sn_json_map(map, MOST_ACTIONS);
    SN_JSON_EACH (item, map) {
        const char *name = item.node->string;
        const char *place = sn_format(cx, "%s:actions.%s", rig->file, name);
        sn_motion motion;
        if (place && sn_motion_from_json(item, place, &motion)) {
            store(cx, rig, name, motion);
        }
    }
    return !sn_failed(cx);
}

void sn_actions_write(sn_writer *writer, const sn_rig *rig)
{
    if (rig->action_count == 0) {
        return;
    }
    sn_write_object(writer, "actions", SN_LINES);
    for (int i = 0; i < rig->action_count; i++) {
        sn_motion_to_json(writer, rig->actions[i].name, &rig->actions[i].motion);
    }
    sn_write_object_end(writer);
}
