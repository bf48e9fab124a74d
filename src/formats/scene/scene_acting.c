/* What a scene's layer does: its motions, its controls, what it reaches for and what it holds. */
#include "formats/motion/motion_json.h"
#include "formats/rig/blending_json.h"
#include "formats/scene/scene_json.h"
#include "formats/sources.h"
#include "rig/play/bind.h"
#include "rig/play/controls.h"
#include "rig/play/envelope.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

enum {
    MOST_ENTRIES = 4096
};

/* These lists may be written as their only item. */
static int count_entries(sn_json json)
{
    return cJSON_IsArray(json.node) ? sn_json_array(json, MOST_ENTRIES) : sn_json_has(json);
}

static sn_json entry_after(sn_json json, sn_json entry, int index)
{
    if (index > 0) {
        return sn_json_next(entry);
    }
    return cJSON_IsArray(json.node) ? sn_json_first(json) : json;
}

static bool read_source(sn_json json, const sn_scene_layer *layer, sn_motion *motion)
{
    sn_context *cx = sn_json_context(json);
    const char *text = cJSON_GetStringValue(json.node);
    const sn_phrase place = sn_json_place(json);
    if (!text || !sn_starts_with_word(text, SN_ACTION_PREFIX)) {
        const char *name = sn_copy_text(cx, place.text);
        return name && sn_motion_from_json(json, name, motion);
    }
    const sn_motion *action = sn_motion_open(cx, layer->rig, text);
    if (action) {
        *motion = *action;
    }
    return action || sn_fail_within(cx, json.document->file, place.text);
}

/* The entry's spans are in the scene's seconds, and a motion's count from its start. */
static void read_timing(sn_scene_reader *reader, sn_json json, sn_motion *motion)
{
    sn_json_object(json, "motion start " SN_BLENDING_KEYS);
    motion->start += sn_json_number(sn_json_get(json, "start"), 0);
    sn_blending_read(json, &motion->blending);
    const bool has_own_spans = sn_json_has(sn_json_get(json, "active"));
    for (int i = 0; has_own_spans && i < motion->blending.span_count; i++) {
        sn_time_span *span = &motion->blending.spans[i];
        sn_scene_note_time(reader, span->to);
        span->from -= motion->start;
        span->to -= motion->start;
    }
}

static void read_motion(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer)
{
    const sn_json source = cJSON_IsObject(json.node) ? sn_json_get(json, "motion") : json;
    const bool is_entry = cJSON_IsObject(json.node) && sn_json_has(source);
    sn_motion *motion = &layer->motions[layer->motion_count];
    if (!read_source(is_entry ? source : json, layer, motion)) {
        return;
    }
    if (is_entry) {
        read_timing(reader, json, motion);
    }
    layer->motion_count++;
    reader->highest_rate = sn_max(reader->highest_rate, motion->rate);
    sn_scene_note_time(reader, motion->start + motion->duration);
    sn_sources_merge(reader->cx, &reader->scene->sources, &motion->sources);
}

/* Keyed controls make one more motion, which lies on top and never ends. */
static void read_settings(sn_scene_reader *reader, sn_json map, sn_scene_layer *layer)
{
    const int count = sn_json_map(map, SN_MAX_CONTROLS);
    sn_motion keyed = {.file = "\"set\"",
                       .duration = SN_MAX_MAGNITUDE,
                       .tracks = SN_NEW(reader->cx, sn_track, count)};
    layer->settings = SN_NEW(reader->cx, sn_setting, count);
    SN_JSON_EACH (item, map) {
        const char *name = sn_copy_text(reader->cx, item.node->string);
        if (!name || sn_bind_keyable_control(reader->cx, layer->rig, name, map.document->file,
                                             sn_json_place(item).text) < 0) {
            return;
        }
        if (cJSON_IsObject(item.node)) {
            keyed.tracks[keyed.track_count++] =
                (sn_track){.name = name,
                           .property = SN_PROPERTY_CONTROL,
                           .value = sn_scene_number_read(reader, item, 0)};
        } else if (cJSON_IsString(item.node)) {
            layer->settings[layer->setting_count++] = (sn_setting){name, 0, sn_json_name(item)};
        } else {
            layer->settings[layer->setting_count++] =
                (sn_setting){.name = name, .value = sn_json_number(item, 0)};
        }
    }
    if (keyed.track_count > 0) {
        layer->motions[layer->motion_count++] = keyed;
    }
}

static void read_reach(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer)
{
    if (!sn_json_object(json, "socket target mix mustReach tolerance " SN_SPAN_KEYS)) {
        return;
    }
    const sn_json target = sn_json_require(sn_json_get(json, "target"));
    sn_reach *reach = &layer->reaches[layer->reach_count++];
    reach->socket = sn_socket_named(sn_json_get(json, "socket"), layer);
    reach->target = sn_place_read(reader, target, "offset");
    reach->mix = sn_scene_number_read(reader, sn_json_get(json, "mix"), 1);
    reach->span = sn_span_read_members(json, SN_USUAL_FADE);
    reach->tolerance = sn_json_flag(sn_json_get(json, "mustReach"), true)
                           ? sn_json_positive(sn_json_get(json, "tolerance"), 0.5)
                           : INFINITY;
    if (reach->target.layer >= 0 && &reader->shot->layers[reach->target.layer] == layer) {
        sn_json_fail(target, "a layer cannot reach for itself; use a constraint in a motion");
    }
    sn_scene_note_time(reader, reach->span.from + reach->span.fade_in);
    sn_scene_note_time(reader, reach->span.to);
}

static void read_carrier(sn_json json, sn_json place, const sn_scene_layer *layer, sn_hold *hold)
{
    const sn_rig *rig = layer->rig;
    const sn_json socket = sn_json_get(json, "socket");
    const sn_json by = sn_json_get(json, "by");
    hold->socket = sn_json_has(socket) ? sn_socket_named(socket, layer)
                                       : SN_FIND(rig->sockets, rig->socket_count, "held");
    hold->control = sn_json_has(socket) ? -1 : SN_FIND(rig->controls, rig->control_count, "heldBy");
    const char *choices = hold->control < 0 ? NULL : rig->controls[hold->control].choices;
    if (hold->socket < 0) {
        sn_json_fail(place, "the rig has no socket \"held\"; give the \"socket\" that carries it");
    } else if (sn_json_has(by) && !choices) {
        sn_json_fail(by, "only a control \"heldBy\" has carriers to choose from; give only "
                         "\"socket\"");
    } else if (sn_json_has(by)) {
        hold->carrier = sn_json_word(by, choices, 0);
        if (hold->carrier == 0) {
            sn_json_fail(by, "nothing would ever carry the prop; name a carrier or remove this");
        }
    }
}

static void read_toss(sn_json json, sn_hold *hold)
{
    const bool is_object = cJSON_IsObject(json.node);
    hold->is_tossed = is_object || sn_json_flag(json, false);
    hold->toss_height = NAN;
    if (is_object && sn_json_object(json, "height spin")) {
        hold->toss_height = sn_json_number(sn_json_get(json, "height"), NAN);
        hold->toss_spin = sn_json_number(sn_json_get(json, "spin"), 0);
    }
}

static void read_hold(sn_scene_reader *reader, sn_json entry, sn_scene_layer *layer)
{
    const bool is_name = cJSON_IsString(entry.node);
    const sn_json json = is_name ? (sn_json){.document = entry.document} : entry;
    if (!is_name && !sn_json_object(json, "prop from to by socket rotate settle toss behind")) {
        return;
    }
    const sn_time_span span = sn_span_read_members(json, 0);
    sn_hold *hold = &layer->holds[layer->hold_count++];
    *hold = (sn_hold){
        .prop = sn_layer_named(is_name ? entry : sn_json_get(json, "prop"), reader->shot),
        .from = span.from,
        .to = span.to,
        .turn = (sn_grip_turn)sn_json_word(sn_json_get(json, "rotate"), "keep align never", 0),
        .settle = sn_json_within(sn_json_get(json, "settle"), SN_USUAL_FADE, 0, SN_MAX_MAGNITUDE),
        .is_behind = sn_json_flag(sn_json_get(json, "behind"), false),
    };
    read_carrier(json, entry, layer, hold);
    read_toss(sn_json_get(json, "toss"), hold);
    if (hold->prop >= 0 && &reader->shot->layers[hold->prop] == layer) {
        sn_json_fail(entry, "a layer cannot hold itself; name the prop's layer");
    }
    sn_scene_note_time(reader, span.from + hold->settle);
    sn_scene_note_time(reader, span.to);
}

static void read_entries(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer,
                         void (*read)(sn_scene_reader *, sn_json, sn_scene_layer *))
{
    const int count = count_entries(json);
    sn_json entry = json;
    for (int i = 0; i < count && !sn_json_failed(json); i++) {
        entry = entry_after(json, entry, i);
        read(reader, sn_json_require(entry), layer);
    }
}

void sn_scene_acting_read(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer)
{
    const sn_json members[] = {sn_json_get(json, "motions"), sn_json_get(json, "set"),
                               sn_json_get(json, "reach"), sn_json_get(json, "holds")};
    for (int i = 0; i < SN_COUNT(members) && !layer->rig; i++) {
        if (sn_json_has(members[i])) {
            sn_json_fail(members[i],
                         "a layer without a rig only carries others; give it a \"rig\"");
        }
    }
    layer->motions = SN_NEW(reader->cx, sn_motion, count_entries(members[0]) + 1);
    layer->reaches = SN_NEW(reader->cx, sn_reach, count_entries(members[2]));
    layer->holds = SN_NEW(reader->cx, sn_hold, count_entries(members[3]));
    if (!layer->rig || sn_json_failed(json)) {
        return;
    }
    read_entries(reader, members[0], layer, read_motion);
    if (layer->motion_count == 0 && layer->rig->duration > 0) {
        reader->highest_rate = sn_max(reader->highest_rate, layer->rig->rate);
        sn_scene_note_time(reader, layer->rig->duration);
    }
    read_settings(reader, members[1], layer);
    read_entries(reader, members[2], layer, read_reach);
    read_entries(reader, members[3], layer, read_hold);
}
