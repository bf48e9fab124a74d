/* The paths, keyed values and places of a scene. */
#include <string.h>

#include "formats/picture/pictures.h"
#include "formats/scene/scene_json.h"
#include "rig/play/bind.h"

const char *sn_scene_path(sn_json name)
{
    const char *written = sn_json_name(name);
    if (sn_json_failed(name)) {
        return NULL;
    }
    const char *path = sn_picture_locate(sn_json_context(name), name.document->file, written);
    return path && strcmp(path, "-") == 0 ? "./-" : path;
}

void sn_scene_note_time(sn_scene_reader *reader, double time)
{
    if (isfinite(time)) {
        reader->last_key = sn_max(reader->last_key, time);
    }
}

void sn_scene_channel_read(sn_scene_reader *reader, sn_json json, const sn_value_syntax *syntax,
                           int width, const double *otherwise, sn_channel *channel)
{
    if (!sn_channel_read_as(json, syntax, width, otherwise, channel)) {
        return;
    }
    if (channel->by_name || channel->factor_count > 0) {
        sn_json_fail(json, "a scene has no controls of its own; key this by time");
    }
    sn_scene_note_time(reader, channel->curve.times[channel->curve.key_count - 1]);
}

sn_channel sn_scene_number_read(sn_scene_reader *reader, sn_json json, double otherwise)
{
    sn_channel channel = {.by = -1};
    sn_scene_channel_read(reader, json, &SN_NUMBER_VALUES, 1, &otherwise, &channel);
    return channel;
}

sn_channel sn_scene_point_read(sn_scene_reader *reader, sn_json json, sn_vec2 otherwise)
{
    const double xy[] = {otherwise.x, otherwise.y};
    sn_channel channel = {.by = -1};
    sn_scene_channel_read(reader, json, &SN_NUMBER_VALUES, 2, xy, &channel);
    return channel;
}

int sn_layer_named(sn_json name, const sn_shot *shot)
{
    const char *text = sn_json_name(name);
    const int index = SN_FIND(shot->layers, shot->layer_count, text);
    if (index < 0) {
        sn_json_fail(name, "there is no layer \"%s\"; %s", text,
                     SN_HINT(shot->layers, shot->layer_count, text).text);
    }
    return sn_json_failed(name) ? -1 : index;
}

static bool has_rig(sn_json place, const sn_scene_layer *layer)
{
    return layer->rig ||
           sn_json_fail(place, "layer \"%s\" has no rig, and so no sockets or bones; give it one",
                        layer->name);
}

int sn_socket_named(sn_json name, const sn_scene_layer *layer)
{
    const char *text = sn_json_name(name);
    return sn_json_failed(name) || !has_rig(name, layer)
               ? -1
               : sn_bind_socket(sn_json_context(name), layer->rig, text, name.document->file,
                                sn_json_place(name).text);
}

static sn_socket read_spot(sn_json json, const sn_scene_layer *layer)
{
    const sn_json socket = sn_json_get(json, "socket");
    const sn_json bone = sn_json_get(json, "bone");
    const sn_json point = sn_json_get(json, "point");
    sn_socket spot = {.bone = -1, .point = sn_json_point(point, layer->anchor)};
    if (sn_json_has(socket) && (sn_json_has(bone) || sn_json_has(point))) {
        sn_json_fail(json, "a socket is a place already; remove \"bone\" and \"point\"");
    } else if (sn_json_has(socket)) {
        const int index = sn_socket_named(socket, layer);
        spot = index < 0 ? spot : layer->rig->sockets[index];
    } else if (sn_json_has(bone) && has_rig(bone, layer)) {
        spot.point = sn_json_point(point, (sn_vec2){0, 0});
        spot.bone = sn_bind_bone(sn_json_context(json), layer->rig, sn_json_name(bone),
                                 json.document->file, sn_json_place(bone).text);
    }
    return spot;
}

sn_place sn_place_read(sn_scene_reader *reader, sn_json json, const char *more_keys)
{
    const sn_json absent = {.document = json.document};
    const sn_json name = cJSON_IsObject(json.node) ? sn_json_get(json, "layer") : json;
    sn_place place = {.layer = -1, .spot.bone = -1};
    if (!cJSON_IsString(name.node)) {
        place.offset = sn_scene_point_read(reader, json, (sn_vec2){0, 0});
        return place;
    }
    const sn_json members = cJSON_IsObject(json.node) ? json : absent;
    if (sn_json_has(members)) {
        sn_json_object(members, sn_phrase_of("layer socket bone point %s", more_keys).text);
    }
    place.layer = sn_layer_named(name, reader->shot);
    place.offset = sn_scene_point_read(reader, sn_json_get(members, "offset"), (sn_vec2){0, 0});
    if (place.layer >= 0) {
        place.spot = read_spot(members, &reader->shot->layers[place.layer]);
    }
    return place;
}
