/* A scene's layers: their rigs, and where they are. */
#include <string.h>

#include "base/file.h"
#include "formats/character/puppet_file.h"
#include "formats/rig/blending_json.h"
#include "formats/scene/scene_json.h"
#include "formats/sources.h"
#include "geometry/box.h"
#include "rig/sizes.h"
#include "sinew/build.h"
#include "sinew/limits.h"

static const char LAYER_KEYS[] =
    "name rig motions set anchor position rotation scale height fit mirror opacity depth parent "
    "scroll repeat parallax reach holds hold blur " SN_SPAN_KEYS;

static sn_rig *load_rig(sn_context *cx, const char *path)
{
    sn_import_options options = sn_import_defaults();
    options.as_static = sn_word_index("svg svgz png", sn_extension(path)) >= 0;
    sn_rig *rig = sn_rig_import(cx, path, options);
    const bool is_ready =
        rig && (!options.as_static || (sn_rig_decode_pictures(cx, rig) && sn_rig_build(cx, rig)));
    return is_ready ? rig : NULL;
}

static sn_rig *read_rig(sn_scene_reader *reader, sn_json json)
{
    const char *written = sn_json_name(json);
    const char *path = sn_is_stock_path(written) ? written : sn_scene_path(json);
    if (sn_json_failed(json)) {
        return NULL;
    }
    const int known = SN_FIND(reader->rigs.items, reader->rigs.count, path);
    if (known >= 0) {
        return reader->rigs.items[known].rig;
    }
    sn_rig *rig = load_rig(reader->cx, path);
    if (!rig) {
        sn_fail_within(reader->cx, json.document->file, sn_json_place(json).text);
        return NULL;
    }
    const bool kept = SN_PUSH(reader->cx, &reader->rigs, (sn_loaded_rig){path, rig}) &&
                      sn_sources_merge(reader->cx, &reader->scene->sources, &rig->sources);
    return kept ? rig : NULL;
}

static const char *read_name(sn_json json)
{
    const sn_json name = sn_json_get(json, "name");
    const char *path = cJSON_GetStringValue(sn_json_get(json, "rig").node);
    if (sn_json_has(name) || !path) {
        return sn_json_name(name);
    }
    const char *stem = sn_is_stock_path(path) ? strchr(path, ':') + 1 : sn_file_name(path);
    const size_t extension = strlen(sn_extension(stem));
    return sn_copy_span(sn_json_context(json), stem,
                        strlen(stem) - (extension ? extension + 1 : 0));
}

static sn_box art_of(const sn_scene_layer *layer)
{
    const sn_box box = layer->rig ? sn_rig_art_bounds(layer->rig) : SN_EMPTY_BOX;
    return sn_box_is_empty(box) ? (sn_box){0} : box;
}

static sn_vec2 socket_at_rest(const sn_rig *rig, int socket)
{
    return sn_apply(rig->bones[rig->sockets[socket].bone].setup, rig->sockets[socket].point);
}

static sn_vec2 usual_anchor(const sn_scene_layer *layer, bool is_fitted, sn_vec2 center)
{
    const sn_rig *rig = layer->rig;
    const int grip = rig ? SN_FIND(rig->sockets, rig->socket_count, "grip") : -1;
    if (rig && is_fitted) {
        return sn_box_middle(rig->canvas);
    }
    if (grip >= 0) {
        return socket_at_rest(rig, grip);
    }
    return rig && rig->anatomy ? sn_origin(rig->bones[0].setup) : center;
}

static sn_vec2 read_anchor(sn_json json, const sn_scene_layer *layer)
{
    const sn_json anchor = sn_json_get(json, "anchor");
    const sn_box art = art_of(layer);
    const sn_vec2 center = sn_box_middle(art);
    const char *word = cJSON_GetStringValue(anchor.node);
    if (!word) {
        return sn_json_point(anchor,
                             usual_anchor(layer, sn_json_has(sn_json_get(json, "fit")), center));
    }
    const sn_vec2 named[] = {{0, 0}, center, center, {center.x, art.min.y}, {center.x, art.max.y}};
    const int index = sn_word_index("origin center centre top bottom", word);
    if (index >= 0) {
        return named[index];
    }
    const int socket = sn_socket_named(anchor, layer);
    return socket < 0 ? center : socket_at_rest(layer->rig, socket);
}

/* What other layers may refer to. */
static void read_identity(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer)
{
    const sn_shot *shot = reader->shot;
    if (!sn_json_object(json, LAYER_KEYS)) {
        return;
    }
    const sn_json rig = sn_json_get(json, "rig");
    const char *name = read_name(json);
    if (name && SN_FIND(shot->layers, shot->layer_count, name) >= 0) {
        sn_json_fail(json, "two layers are named \"%s\"; give each a \"name\" of its own", name);
    }
    layer->name = name;
    layer->rig = sn_json_has(rig) ? read_rig(reader, rig) : NULL;
    layer->anchor = sn_json_failed(json) ? layer->anchor : read_anchor(json, layer);
}

static double read_size(const sn_shot *shot, sn_json json, const sn_scene_layer *layer)
{
    const sn_json height = sn_json_get(json, "height");
    const sn_json fit = sn_json_get(json, "fit");
    if (sn_json_has(height) && sn_json_has(fit)) {
        sn_json_fail(json, "\"height\" and \"fit\" both size the layer; keep one");
    }
    const sn_box own = sn_json_has(fit) && layer->rig ? layer->rig->canvas : art_of(layer);
    if (!sn_json_has(height) && !sn_json_has(fit)) {
        return 1;
    }
    if (!sn_box_has_area(own)) {
        sn_json_fail(json, "the layer has no art to size; use \"scale\"");
        return 1;
    }
    if (sn_json_has(height)) {
        return sn_json_positive(height, 1) / sn_box_size(own).y;
    }
    const double across = sn_box_size(shot->canvas).x / sn_box_size(own).x;
    const double down = sn_box_size(shot->canvas).y / sn_box_size(own).y;
    return sn_json_word(fit, "cover contain", 0) == 0 ? sn_max(across, down) : sn_min(across, down);
}

static void read_scale(sn_json json, double *value, int width)
{
    if (cJSON_IsArray(json.node)) {
        sn_json_numbers(json, value, width);
    } else {
        value[0] = value[1] = sn_json_number(json, 1);
    }
}

static void read_switch(sn_json json, double *value, int width)
{
    (void)width;
    *value = cJSON_IsNumber(json.node) ? sn_json_number(json, 0) : sn_json_flag(json, false);
}

static void read_placement(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer)
{
    static const sn_value_syntax SCALES = {.read = read_scale};
    static const sn_value_syntax SWITCHES = {.read = read_switch};
    const sn_box canvas = reader->shot->canvas;
    const sn_json parent = sn_json_get(json, "parent");
    layer->parent = sn_place_read(reader, parent, "");
    if (sn_json_has(parent) && layer->parent.layer < 0) {
        sn_json_fail(parent, "a parent is a layer; give its name, or {\"layer\", \"socket\"}");
    }
    sn_vec2 position = layer->parent.spot.bone >= 0 ? (sn_vec2){0, 0} : layer->anchor;
    if (sn_json_has(sn_json_get(json, "fit"))) {
        position = sn_box_middle(canvas);
    }
    layer->size = read_size(reader->shot, json, layer);
    layer->position = sn_scene_point_read(reader, sn_json_get(json, "position"), position);
    layer->rotation = sn_scene_number_read(reader, sn_json_get(json, "rotation"), 0);
    layer->opacity = sn_scene_number_read(reader, sn_json_get(json, "opacity"), 1);
    layer->depth = sn_scene_number_read(reader, sn_json_get(json, "depth"), 0);
    sn_scene_channel_read(reader, sn_json_get(json, "scale"), &SCALES, 2, (const double[]){1, 1},
                          &layer->scale);
    sn_scene_channel_read(reader, sn_json_get(json, "mirror"), &SWITCHES, 1, NULL, &layer->mirror);
}

static void read_scroll(const sn_shot *shot, sn_json json, sn_scene_layer *layer)
{
    layer->walker = -1;
    layer->scroll_rate = 1;
    if (!sn_json_has(json)) {
        return;
    }
    if (!cJSON_IsString(json.node) && sn_json_object(json, "with rate")) {
        layer->scroll_rate = sn_json_number(sn_json_get(json, "rate"), 1);
        json = sn_json_get(json, "with");
    }
    layer->walker = sn_layer_named(json, shot);
    const sn_rig *rig = layer->walker < 0 ? NULL : shot->layers[layer->walker].rig;
    if (!rig || SN_FIND(rig->controls, rig->control_count, "groundScroll") < 0) {
        sn_json_fail(json, "that layer has no control \"groundScroll\"; name the character who "
                           "walks in place, or give this layer a motion of its own");
    }
}

static double read_repeat(sn_json json, const sn_scene_layer *layer)
{
    if (!cJSON_IsBool(json.node)) {
        return sn_json_positive(json, 0);
    }
    const bool has_width = layer->rig && sn_box_has_area(layer->rig->canvas);
    return sn_json_flag(json, false) && has_width ? sn_box_size(layer->rig->canvas).x : 0;
}

static void read_layer(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer)
{
    read_placement(reader, json, layer);
    read_scroll(reader->shot, sn_json_get(json, "scroll"), layer);
    layer->repeat = read_repeat(sn_json_get(json, "repeat"), layer);
    layer->parallax = sn_json_within(sn_json_get(json, "parallax"), 1, 0, 10);
    layer->span = sn_span_read_members(json, 0);
    layer->frames_held = sn_json_integer(sn_json_get(json, "hold"), 0, 1, SN_MAX_FRAMES_HELD);
    layer->blurs = sn_json_flag(sn_json_get(json, "blur"), true);
    sn_scene_note_time(reader, layer->span.from + layer->span.fade_in);
    sn_scene_note_time(reader, layer->span.to);
    sn_scene_acting_read(reader, json, layer);
}

static void check_ancestors(const sn_shot *shot, sn_json json, int index)
{
    int steps = 0;
    for (int at = index; at >= 0 && steps <= shot->layer_count; steps++) {
        at = shot->layers[at].parent.layer;
    }
    if (steps > shot->layer_count) {
        sn_json_fail(sn_json_get(json, "parent"),
                     "the parents go round in a circle; leave one of them without a parent");
    }
}

bool sn_scene_layers_read(sn_scene_reader *reader, sn_json list)
{
    sn_shot *shot = reader->shot;
    shot->layers =
        SN_NEW(reader->cx, sn_scene_layer, sn_json_array(sn_json_require(list), SN_MAX_LAYERS));
    SN_JSON_EACH (item, list) {
        sn_scene_layer *layer = &shot->layers[shot->layer_count];
        read_identity(reader, item, layer);
        shot->layer_count += !sn_json_failed(list);
        if (layer->rig && sn_box_is_empty(shot->canvas)) {
            shot->canvas = layer->rig->canvas;
        }
    }
    if (!sn_box_has_area(shot->canvas)) {
        return sn_json_fail(list, "the scene has no picture; give it a layer with a \"rig\", and a "
                                  "\"canvas\" with left < right and top < bottom");
    }
    int index = 0;
    SN_JSON_EACH (item, list) {
        read_layer(reader, item, &shot->layers[index++]);
    }
    index = 0;
    SN_JSON_EACH (item, list) {
        check_ancestors(shot, item, index++);
    }
    return !sn_json_failed(list);
}
