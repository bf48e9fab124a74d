/* `sinew.scene/1`: one shot, or a film of them. */
#include "base/file.h"
#include "formats/character/puppet_file.h"
#include "formats/css_color.h"
#include "formats/file_kind.h"
#include "formats/picture/png_file.h"
#include "formats/rig/rig_json.h"
#include "formats/scene/scene_json.h"
#include "formats/sources.h"
#include "formats/svg/import.h"
#include "formats/trace/trace_json.h"
#include "geometry/box.h"
#include "sinew/limits.h"

#define SCHEMA "sinew.scene/1"
#define SHARED_KEYS                                                                                \
    "schema canvas sampleRate loop background hold motionBlur audio licence license provenance"

static sn_color read_background(sn_json json, sn_color otherwise)
{
    const char *text = sn_json_text(json, NULL);
    if (text && !sn_css_color(text, &otherwise)) {
        sn_json_fail(json, "\"%s\" is not a colour; give a CSS name or #rrggbb", text);
    }
    return otherwise;
}

static sn_blur read_blur(sn_json json, sn_blur otherwise)
{
    sn_blur blur = {.samples = 8, .shutter = 180, .from = -INFINITY, .to = INFINITY};
    if (!cJSON_IsObject(json.node)) {
        blur.samples = sn_json_flag(json, false) ? blur.samples : 0;
        return sn_json_has(json) ? blur : otherwise;
    }
    sn_json_object(json, "samples shutter from to");
    blur.samples =
        sn_json_integer(sn_json_get(json, "samples"), blur.samples, 2, SN_MAX_BLUR_SAMPLES);
    blur.shutter = sn_json_within(sn_json_get(json, "shutter"), blur.shutter, 1, 360);
    blur.from = sn_json_number(sn_json_get(json, "from"), blur.from);
    blur.to = sn_json_within(sn_json_get(json, "to"), blur.to, blur.from, INFINITY);
    return blur;
}

/* What a film can give to its shots. `shot` has the values for absent keys. */
static void read_look(sn_json root, sn_shot *shot)
{
    shot->background = read_background(sn_json_get(root, "background"), shot->background);
    shot->frames_held =
        sn_json_integer(sn_json_get(root, "hold"), shot->frames_held, 1, SN_MAX_FRAMES_HELD);
    shot->blur = read_blur(sn_json_get(root, "motionBlur"), shot->blur);
}

static void add_sound(sn_scene_reader *reader, sn_json json, sn_sound *sound)
{
    SN_SCRATCH(scratch, reader->cx);
    *sound = sn_sound_read(json);
    sound->path = sn_scene_path(cJSON_IsString(json.node) ? json : sn_json_get(json, "file"));
    if (!sound->path) {
        return;
    }
    const sn_bytes bytes = sn_read_file(&scratch, sound->path);
    if (bytes.data) {
        sn_sources_add(reader->cx, &reader->scene->sources, sound->path, "audio", bytes, NULL);
    } else {
        sn_fail_within(reader->cx, json.document->file, sn_json_place(json).text);
    }
}

static sn_sound *read_sounds(sn_scene_reader *reader, sn_json json, int *count)
{
    const bool is_list = cJSON_IsArray(json.node);
    sn_sound *sounds =
        SN_NEW(reader->cx, sn_sound, is_list ? sn_json_array(json, SN_MAX_LAYERS) : 1);
    if (is_list) {
        SN_JSON_EACH (item, json) {
            add_sound(reader, item, &sounds[(*count)++]);
        }
    } else if (sn_json_has(json) && sounds) {
        add_sound(reader, json, &sounds[(*count)++]);
    }
    return sounds;
}

static void read_camera(sn_scene_reader *reader, sn_json json, sn_camera *camera)
{
    const sn_box canvas = reader->shot->canvas;
    if (sn_json_has(json) && !sn_json_object(json, "center centre zoom rotation follow")) {
        return;
    }
    const sn_json follow = sn_json_get(json, "follow");
    camera->center = sn_scene_point_read(reader, sn_json_either(json, "center", "centre"),
                                         sn_box_middle(canvas));
    camera->zoom = sn_scene_number_read(reader, sn_json_get(json, "zoom"), 1);
    camera->rotation = sn_scene_number_read(reader, sn_json_get(json, "rotation"), 0);
    camera->followed = sn_place_read(reader, follow, "amount");
    camera->follow_amount = (sn_vec2){1, 0};
    if (!sn_json_has(follow) || sn_json_failed(json)) {
        return;
    }
    if (camera->followed.layer < 0) {
        sn_json_fail(follow, "the camera follows a layer; name one, or key \"center\"");
        return;
    }
    if (cJSON_IsObject(follow.node)) {
        camera->follow_amount = sn_json_point(sn_json_get(follow, "amount"), camera->follow_amount);
    }
    /* A walk moves the root, and not the layer. */
    const sn_rig *rig = reader->shot->layers[camera->followed.layer].rig;
    sn_socket *spot = &camera->followed.spot;
    if (rig && spot->bone < 0) {
        *spot = (sn_socket){.point = sn_apply(sn_invert(rig->bones[0].setup), spot->point)};
    }
}

static double read_rate(sn_json root, double otherwise)
{
    return sn_json_within(sn_json_get(root, "sampleRate"), otherwise, 1e-3, SN_MAX_FRAME_RATE);
}

static bool read_shot(sn_scene_reader *reader, sn_json root, sn_shot *shot)
{
    if (sn_json_has(sn_json_get(root, "shots"))) {
        return sn_json_fail(root, "a shot cannot be a film; list its shots in the outer film");
    }
    reader->shot = shot;
    reader->last_key = 0;
    shot->file = sn_copy_text(reader->cx, root.document->file);
    sn_json_object(root, SHARED_KEYS " layers camera duration");
    shot->canvas = sn_json_box(sn_json_get(root, "canvas"), shot->canvas);
    read_look(root, shot);
    if (!sn_scene_layers_read(reader, sn_json_get(root, "layers"))) {
        return false;
    }
    read_camera(reader, sn_json_get(root, "camera"), &shot->camera);
    shot->sounds = read_sounds(reader, sn_json_get(root, "audio"), &shot->sound_count);
    shot->duration = sn_json_positive(sn_json_get(root, "duration"), reader->last_key);
    reader->declared_rate = sn_max(reader->declared_rate, read_rate(root, 0));
    return !sn_failed(reader->cx);
}

static bool read_shot_file(sn_scene_reader *reader, sn_json name, sn_shot *shot)
{
    sn_context *cx = reader->cx;
    SN_SCRATCH(scratch, cx);
    const char *path = sn_scene_path(name);
    if (!path) {
        return false;
    }
    const sn_bytes bytes = sn_read_file_of_kind(&scratch, path, "a scene", SN_FILE_ANY_JSON);
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, path);
    if (!root.node || sn_json_schema(root, SCHEMA) < 0) {
        return sn_fail_within(cx, name.document->file, sn_json_place(name).text);
    }
    return sn_sources_add(cx, &reader->scene->sources, path, "scene", bytes,
                          sn_licence_read(root)) &&
           read_shot(reader, root, shot);
}

static bool is_vector_art(const sn_scene_layer *layer)
{
    bool is_vector = layer->rig && layer->rig->part_count > 0;
    for (int i = 0; is_vector && i < layer->rig->part_count; i++) {
        is_vector = layer->rig->parts[i].drawing != NULL;
    }
    return is_vector;
}

static int read_morph_end(sn_json name, const sn_shot *shot)
{
    const int layer = sn_layer_named(name, shot);
    if (layer >= 0 && !is_vector_art(&shot->layers[layer])) {
        sn_json_fail(name, "only outlines can morph; name a layer of vector art, or dissolve");
    }
    return layer;
}

static void read_pairs(sn_json json, const sn_shot *before, sn_shot *shot)
{
    const sn_json list = sn_json_get(json, "pairs");
    sn_transition *transition = &shot->transition;
    transition->pairs = SN_NEW(sn_json_context(json), sn_layer_pair,
                               sn_json_array(list, SN_MAX_LAYERS) + shot->layer_count);
    SN_JSON_EACH (item, list) {
        sn_json_object(item, "from to");
        const int from = read_morph_end(sn_json_get(item, "from"), before);
        transition->pairs[transition->pair_count++] =
            (sn_layer_pair){from, read_morph_end(sn_json_get(item, "to"), shot)};
    }
    for (int i = 0; !sn_json_has(list) && transition->pairs && i < shot->layer_count; i++) {
        const int from = SN_FIND(before->layers, before->layer_count, shot->layers[i].name);
        if (from >= 0 && is_vector_art(&before->layers[from]) && is_vector_art(&shot->layers[i])) {
            transition->pairs[transition->pair_count++] = (sn_layer_pair){from, i};
        }
    }
}

/* `before` is NULL for the first shot. */
static void read_transition(sn_json entry, const sn_shot *before, sn_shot *shot)
{
    sn_transition *transition = &shot->transition;
    const bool is_word = cJSON_IsString(entry.node);
    const sn_json json = is_word ? (sn_json){.document = entry.document} : entry;
    if (!sn_json_has(entry) ||
        (!is_word && !sn_json_object(json, "type duration curve easing pairs"))) {
        return;
    }
    const sn_json type = is_word ? entry : sn_json_require(sn_json_get(json, "type"));
    const sn_json curve = sn_json_either(json, "curve", "easing");
    transition->kind = (sn_transition_kind)sn_json_word(type, "cut dissolve morph", 0);
    const bool morphs = transition->kind == SN_TRANSITION_MORPH;
    transition->duration = sn_json_positive(sn_json_get(json, "duration"), morphs ? 1 : 0.5);
    transition->easing =
        sn_json_has(curve) ? sn_easing_read(curve) : (sn_easing){.shape = SN_EASE_SMOOTH};
    if (!before && transition->kind != SN_TRANSITION_CUT) {
        sn_json_fail(entry, "a transition leads into its shot from the one before; move it to the "
                            "second shot");
    } else if (before && morphs) {
        read_pairs(json, before, shot);
    }
    if (morphs && transition->pair_count == 0) {
        sn_json_fail(entry, "nothing pairs up to morph; give \"pairs\", or give a layer of vector "
                            "art the same name in both shots");
    }
}

static void read_take(sn_scene_reader *reader, sn_json json, const sn_shot *before, sn_shot *shot)
{
    if (cJSON_IsString(json.node)) {
        read_shot_file(reader, json, shot);
        return;
    }
    sn_json_object(json, "scene skip duration transition");
    const sn_json source = sn_json_require(sn_json_get(json, "scene"));
    if (sn_json_failed(json) ||
        !(cJSON_IsString(source.node) ? read_shot_file : read_shot)(reader, source, shot)) {
        return;
    }
    shot->skip = sn_json_within(sn_json_get(json, "skip"), 0, 0, SN_MAX_MAGNITUDE);
    shot->duration =
        sn_json_positive(sn_json_get(json, "duration"), sn_max(shot->duration - shot->skip, 0));
    read_transition(sn_json_get(json, "transition"), before, shot);
}

static void read_film(sn_scene_reader *reader, sn_json root, sn_shot usual)
{
    sn_scene *scene = reader->scene;
    const sn_json shots = sn_json_get(root, "shots");
    const int count = sn_json_array(shots, SN_MAX_LAYERS);
    if (count == 0 || sn_json_has(sn_json_get(root, "layers"))) {
        sn_json_fail(shots, "a film has one or more shots, and no \"layers\" of its own; put every "
                            "layer in a shot");
    }
    sn_json_object(root, SHARED_KEYS " shots");
    read_look(root, &usual);
    usual.canvas = sn_json_box(sn_json_get(root, "canvas"), usual.canvas);
    if (!sn_box_is_empty(usual.canvas) && !sn_box_has_area(usual.canvas)) {
        sn_json_fail(sn_json_get(root, "canvas"),
                     "it is empty; keep left < right and top < bottom");
    }
    scene->canvas = usual.canvas;
    scene->sounds = read_sounds(reader, sn_json_get(root, "audio"), &scene->sound_count);
    scene->shots = SN_NEW(reader->cx, sn_shot, count);
    SN_JSON_EACH (item, shots) {
        sn_shot *shot = &scene->shots[scene->shot_count++];
        *shot = usual;
        read_take(reader, item, scene->shot_count > 1 ? shot - 1 : NULL, shot);
    }
}

static bool read_scene(sn_context *cx, sn_json root, sn_scene *scene)
{
    sn_scene_reader reader = {.cx = cx, .scene = scene};
    const sn_shot usual = {.canvas = SN_EMPTY_BOX, .frames_held = 1};
    scene->canvas = SN_EMPTY_BOX;
    if (sn_json_has(sn_json_get(root, "shots"))) {
        read_film(&reader, root, usual);
    } else {
        scene->shot_count = 1;
        scene->shots = SN_COPY(cx, sn_shot, &usual, 1);
        (void)(scene->shots && read_shot(&reader, root, scene->shots));
    }
    if (!scene->shots || sn_failed(cx)) {
        return false;
    }
    scene->canvas = sn_box_is_empty(scene->canvas) ? scene->shots[0].canvas : scene->canvas;
    const double usual_rate = reader.highest_rate > 0 ? reader.highest_rate : 30;
    scene->rate = read_rate(root, reader.declared_rate > 0 ? reader.declared_rate : usual_rate);
    scene->loop = sn_json_flag(sn_json_get(root, "loop"), false);
    return !sn_failed(cx);
}

static sn_playable read_document(sn_context *cx, const char *path, sn_bytes bytes, sn_json root)
{
    const char *schema = cJSON_GetStringValue(sn_json_get(root, "schema").node);
    const char *file = root.document->file;
    if (schema && sn_starts_with_word(schema, "sinew.scene/")) {
        sn_scene *scene = SN_COPY(cx, sn_scene, &(sn_scene){.file = file}, 1);
        const bool read =
            scene && sn_json_schema(root, SCHEMA) >= 0 &&
            sn_sources_add(cx, &scene->sources, path, "scene", bytes, sn_licence_read(root)) &&
            read_scene(cx, root, scene);
        return (sn_playable){.scene = read ? scene : NULL};
    }
    sn_rig *rig = SN_COPY(cx, sn_rig, &(sn_rig){.file = file}, 1);
    const bool is_built = sn_json_has(sn_json_get(root, "sources"));
    const bool read = rig &&
                      (is_built || sn_sources_add(cx, &rig->sources, path, "rig", bytes,
                                                  sn_licence_read(root))) &&
                      sn_rig_from_json(root, sn_import_defaults(), rig);
    return (sn_playable){.rig = read ? rig : NULL};
}

sn_playable sn_playable_read(sn_context *cx, const char *path)
{
    SN_SCRATCH(scratch, cx);
    if (sn_is_stock_path(path)) {
        return (sn_playable){.rig = sn_rig_read(cx, path)};
    }
    path = sn_is_standard_stream(path) ? NULL : path;
    const char *file = sn_copy_text(cx, sn_input_name(path));
    const sn_bytes bytes = sn_read_file_of_kind(
        &scratch, path, "a rig or a scene", SN_FILE_ANY_JSON | SN_FILE_PICTURE | SN_FILE_DRAWING);
    if (!file || !bytes.data) {
        return (sn_playable){0};
    }
    const bool is_picture = sn_is_png(bytes.data, bytes.size);
    if (is_picture || sn_svg_is_likely(bytes)) {
        sn_fail(cx, file, NULL,
                "a %s is not a rig; rig a character with rig-build, make it one rigid part with "
                "rig-build --static, or name it in a scene",
                is_picture ? "picture" : "drawing");
        return (sn_playable){0};
    }
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, file);
    return root.node ? read_document(cx, path, bytes, root) : (sn_playable){0};
}
