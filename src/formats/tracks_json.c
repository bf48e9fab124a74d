#include "formats/tracks_json.h"

#include "base/memory.h"
#include "sinew/limits.h"

enum {
    MOST_TRACKS = 65536
};

static const char PROPERTY_WORDS[] = "rotate x y scale scaleX scaleY";
static const char *const PROPERTY_NAMES[] = {"rotate", "x", "y", "scale", "scaleX", "scaleY"};

static sn_easing read_easing(sn_json json)
{
    sn_easing easing = {0};
    if (cJSON_IsObject(json.node)) {
        sn_json_object(json, "cubic_bezier");
        json = sn_json_require(sn_json_get(json, "cubic_bezier"));
    }
    if (cJSON_IsArray(json.node)) {
        easing.shape = SN_EASE_BEZIER;
        sn_json_numbers(json, easing.handles, 4);
        if (sn_min(easing.handles[0], easing.handles[2]) < 0 ||
            sn_max(easing.handles[0], easing.handles[2]) > 1) {
            sn_json_fail(json, "the Bezier runs backwards in time; in [x1, y1, x2, y2] keep x1 and "
                               "x2 within 0 to 1");
        }
    } else if (json.node) {
        const char *name = cJSON_GetStringValue(json.node);
        if (!name) {
            sn_json_fail(json, "expected an easing; give its name or [x1, y1, x2, y2]");
        } else if (!sn_easing_from_name(name, &easing)) {
            sn_json_fail(json, "unknown curve \"%s\"; did you mean \"%s\"?", name,
                         sn_nearest_easing_name(name));
        }
    }
    return easing;
}

static bool allocate_keys(sn_context *cx, sn_curve *curve, int count, int width)
{
    *curve = (sn_curve){
        .width = width,
        .key_count = count,
        .times = SN_NEW(cx, double, count),
        .values = SN_NEW(cx, double, (size_t)count *(size_t)width),
        .easings = SN_NEW(cx, sn_easing, count),
    };
    return !sn_failed(cx);
}

/* A key over a control stands "at" a value of it; one over time, at "t" or "time". */
static sn_json key_position(sn_json key)
{
    const sn_json at = sn_json_get(key, "at");
    return sn_json_has(at) ? at : sn_json_require(sn_json_either(key, "t", "time"));
}

static bool read_keyed(sn_json json, sn_channel *channel)
{
    const sn_json keys = sn_json_require(sn_json_either(json, "keys", "keyframes"));
    const int count = sn_json_array(keys, SN_MAX_FRAMES + 1);
    if (count == 0) {
        return sn_json_fail(keys, "there are no keys; add one or remove the track");
    }
    channel->by_name = sn_json_text(sn_json_get(json, "by"), NULL);
    channel->by = -1;
    sn_curve *curve = &channel->curve;
    if (!allocate_keys(sn_json_context(json), curve, count, 1)) {
        return false;
    }
    int i = 0;
    SN_JSON_EACH (key, keys) {
        sn_json_object(key, "t v curve time value easing at");
        curve->times[i] = sn_json_number(key_position(key), 0);
        curve->values[i] = sn_json_number(sn_json_require(sn_json_either(key, "v", "value")), 0);
        curve->easings[i] = read_easing(sn_json_either(key, "curve", "easing"));
        if (i > 0 && curve->times[i] <= curve->times[i - 1]) {
            sn_json_fail(key_position(key), "%g does not come after %g; keys must rise strictly",
                         curve->times[i], curve->times[i - 1]);
        }
        i++;
    }
    return !sn_json_failed(json);
}

bool sn_channel_read(sn_json json, double otherwise, sn_channel *channel)
{
    if (cJSON_IsObject(json.node)) {
        return sn_json_object(json, "keys keyframes by") && read_keyed(json, channel);
    }
    *channel = (sn_channel){.by = -1};
    if (allocate_keys(sn_json_context(json), &channel->curve, 1, 1)) {
        channel->curve.values[0] = sn_json_number(json, otherwise);
    }
    return !sn_json_failed(json);
}

sn_track *sn_tracks_read(sn_json list, int *count)
{
    *count = sn_json_array(list, MOST_TRACKS);
    sn_track *tracks = SN_NEW(sn_json_context(list), sn_track, *count);
    sn_track *track = tracks;
    SN_JSON_EACH (item, list) {
        sn_json_object(item, "bone property control keys keyframes by");
        const sn_json control = sn_json_get(item, "control");
        const sn_json bone = sn_json_get(item, "bone");
        if (sn_json_has(control) && sn_json_has(bone)) {
            sn_json_fail(item, "a track keys a bone or a control, not both; to drive the bone by "
                               "the control, name it in \"by\"");
        }
        track->name = sn_json_name(sn_json_has(control) ? control : bone);
        track->target = -1;
        track->property =
            sn_json_has(control)
                ? SN_PROPERTY_CONTROL
                : (sn_property)sn_json_word(sn_json_require(sn_json_get(item, "property")),
                                            PROPERTY_WORDS, 0);
        read_keyed(item, &track->value);
        track++;
    }
    return sn_json_failed(list) ? NULL : tracks;
}

static void write_keyed(sn_writer *writer, const sn_channel *channel)
{
    const sn_curve *curve = &channel->curve;
    sn_write_text(writer, "by", channel->by_name);
    sn_write_array(writer, "keys", SN_INLINE);
    for (int i = 0; i < curve->key_count; i++) {
        const sn_easing *easing = &curve->easings[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_number(writer, channel->by_name ? "at" : "t", curve->times[i]);
        sn_write_number(writer, "v", curve->values[i]);
        if (!sn_easing_name(easing)) {
            sn_write_numbers(writer, "curve", easing->handles, 4);
        } else if (easing->shape != SN_EASE_LINEAR) {
            sn_write_text(writer, "curve", sn_easing_name(easing));
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_channel_write(sn_writer *writer, const char *key, const sn_channel *channel)
{
    if (channel->curve.key_count == 1) {
        sn_write_number(writer, key, channel->curve.values[0]);
        return;
    }
    sn_write_object(writer, key, SN_INLINE);
    write_keyed(writer, channel);
    sn_write_object_end(writer);
}

void sn_tracks_write(sn_writer *writer, const char *key, const sn_track *tracks, int count)
{
    if (count == 0) {
        return;
    }
    sn_write_array(writer, key, SN_LINES);
    for (int i = 0; i < count; i++) {
        const bool is_control = tracks[i].property == SN_PROPERTY_CONTROL;
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, is_control ? "control" : "bone", tracks[i].name);
        sn_write_text(writer, "property", is_control ? NULL : PROPERTY_NAMES[tracks[i].property]);
        write_keyed(writer, &tracks[i].value);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}
