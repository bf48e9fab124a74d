#include "formats/export/lottie/reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json/json.h"

typedef struct reader {
    sn_context *cx;
    sn_json assets;
    sn_lottie_layer *layer; /* in hand */
} reader;

static int width_of(sn_json value)
{
    if (cJSON_IsObject(value.node)) {
        return 6 * sn_json_array(sn_json_get(value, "v"), INT_MAX / 6);
    }
    return cJSON_IsArray(value.node) ? sn_json_array(value, INT_MAX) : 1;
}

static void read_path(sn_json path, sn_vertex *vertices)
{
    sn_json in = sn_json_first(sn_json_get(path, "i"));
    sn_json out = sn_json_first(sn_json_get(path, "o"));
    SN_JSON_EACH (place, sn_json_get(path, "v")) {
        const sn_vec2 point = sn_json_point(place, (sn_vec2){0});
        *vertices++ = (sn_vertex){sn_add(point, sn_json_point(sn_json_require(in), point)), point,
                                  sn_add(point, sn_json_point(sn_json_require(out), point))};
        in = in.node ? sn_json_next(in) : in;
        out = out.node ? sn_json_next(out) : out;
    }
}

static void read_value(sn_json value, int width, double *numbers)
{
    if (width_of(value) != width) {
        sn_json_fail(value, "keys of one property differ in length; export it again");
    } else if (cJSON_IsObject(value.node)) {
        read_path(value, (sn_vertex *)numbers);
    } else if (cJSON_IsArray(value.node)) {
        sn_json_numbers(value, numbers, width);
    } else {
        numbers[0] = sn_json_number(value, 0);
    }
}

/* A path's key holds it in a list of one. */
static sn_json value_of_key(sn_json key)
{
    const sn_json value = sn_json_require(sn_json_get(key, "s"));
    return cJSON_IsObject(sn_json_first(value).node) ? sn_json_first(value) : value;
}

/* An absent property is 0. `width` is 0 for a path, which may have any. */
static sn_lottie_property read_property(sn_context *cx, sn_json json, int width)
{
    const sn_json keys = sn_json_get(json, "k");
    const bool is_animated = sn_json_number(sn_json_get(json, "a"), 0) != 0;
    sn_lottie_property property = {
        .key_count = is_animated ? sn_json_array(keys, INT_MAX) : 1,
        .width =
            width > 0 ? width : width_of(is_animated ? value_of_key(sn_json_first(keys)) : keys),
    };
    property.times = SN_NEW(cx, double, property.key_count);
    property.holds = SN_NEW(cx, bool, property.key_count);
    property.values =
        sn_alloc(cx, (size_t)property.key_count * (size_t)property.width, sizeof(double));
    if (sn_failed(cx) || !sn_json_has(json)) {
        return property;
    }
    if (!is_animated) {
        read_value(keys, property.width, property.values);
        return property;
    }
    ptrdiff_t index = 0;
    SN_JSON_EACH (key, keys) {
        property.times[index] = sn_json_number(sn_json_get(key, "t"), 0);
        property.holds[index] = sn_json_number(sn_json_get(key, "h"), 0) != 0;
        read_value(value_of_key(key), property.width, property.values + index * property.width);
        index++;
    }
    return property;
}

static sn_lottie_frame read_frame(sn_context *cx, sn_json json, const sn_lottie_frame *parent)
{
    return (sn_lottie_frame){
        .anchor = read_property(cx, sn_json_get(json, "a"), 2),
        .position = read_property(cx, sn_json_get(json, "p"), 2),
        .scale = read_property(cx, sn_json_get(json, "s"), 2),
        .rotation = read_property(cx, sn_json_get(json, "r"), 1),
        .skew = read_property(cx, sn_json_get(json, "sk"), 1),
        .opacity = read_property(cx, sn_json_get(json, "o"), 1),
        .parent = parent,
    };
}

static const sn_lottie_frame *add_frame(sn_context *cx, sn_json json, const sn_lottie_frame *parent)
{
    const sn_lottie_frame frame = read_frame(cx, json, parent);
    return SN_COPY(cx, sn_lottie_frame, &frame, 1);
}

static void add_shape(const reader *self, sn_json json, const char *key,
                      const sn_lottie_frame *frame)
{
    const sn_lottie_shape shape = {sn_json_integer(sn_json_get(json, "ix"), -1, 0, INT_MAX),
                                   read_property(self->cx, sn_json_get(json, key), 0), frame};
    SN_PUSH(self->cx, &self->layer->shapes, shape);
}

static bool has_text(sn_json object, const char *key, const char *text)
{
    const char *found = cJSON_GetStringValue(sn_json_get(object, key).node);
    return found && text && strcmp(found, text) == 0;
}

static void read_items(const reader *self, sn_json items, const sn_lottie_frame *frame)
{
    SN_JSON_EACH (item, items) {
        frame = has_text(item, "ty", "tr") ? add_frame(self->cx, item, frame) : frame;
    }
    SN_JSON_EACH (item, items) {
        if (has_text(item, "ty", "gr")) {
            read_items(self, sn_json_get(item, "it"), frame);
        } else if (has_text(item, "ty", "sh")) {
            add_shape(self, item, "ks", frame);
        }
    }
}

static void read_contents(const reader *self, sn_json layer, const sn_lottie_frame *frame)
{
    SN_JSON_EACH (mask, sn_json_get(layer, "masksProperties")) {
        add_shape(self, mask, "pt", frame);
    }
    read_items(self, sn_json_get(layer, "shapes"), frame);
    const char *wanted = cJSON_GetStringValue(sn_json_get(layer, "refId").node);
    SN_JSON_EACH (asset, self->assets) {
        if (!has_text(asset, "id", wanted)) {
            continue;
        }
        SN_JSON_EACH (inner, sn_json_get(asset, "layers")) {
            read_contents(self, inner, add_frame(self->cx, sn_json_get(inner, "ks"), frame));
        }
    }
}

static int compare_shapes(const void *a, const void *b)
{
    const int first = ((const sn_lottie_shape *)a)->id;
    const int second = ((const sn_lottie_shape *)b)->id;
    return (first > second) - (first < second);
}

/* Our files list a parent before its children. */
static void read_layer(reader *self, sn_json json, sn_lottie_layer *layers, int index)
{
    const int parent = sn_json_integer(sn_json_get(json, "parent"), -1, 0, INT_MAX);
    sn_lottie_layer *layer = &layers[index];
    *layer = (sn_lottie_layer){
        .name = sn_json_text(sn_json_get(json, "nm"), ""),
        .number = sn_json_integer(sn_json_get(json, "ind"), 0, 0, INT_MAX),
        .is_null = sn_json_number(sn_json_get(json, "ty"), 0) == 3,
        .in = sn_json_number(sn_json_get(json, "ip"), 0),
        .out = sn_json_number(sn_json_get(json, "op"), 0),
        .frame = read_frame(self->cx, sn_json_get(json, "ks"), NULL),
    };
    for (int i = 0; i < index; i++) {
        layer->frame.parent = layers[i].number == parent ? &layers[i].frame : layer->frame.parent;
    }
    self->layer = layer;
    read_contents(self, json, &layer->frame);
    if (layer->shapes.count > 0) {
        qsort(layer->shapes.items, (size_t)layer->shapes.count, sizeof(sn_lottie_shape),
              compare_shapes);
    }
}

sn_lottie_layer *sn_lottie_read(sn_context *cx, const char *text, int *count)
{
    SN_SCRATCH(scratch, cx);
    const sn_json root = sn_json_parse(cx, &scratch, text, "the exported Lottie", 1);
    if (sn_failed(cx)) {
        return NULL;
    }
    reader self = {.cx = cx, .assets = sn_json_get(root, "assets")};
    const sn_json list = sn_json_get(root, "layers");
    sn_lottie_layer *layers = SN_NEW(cx, sn_lottie_layer, sn_json_array(list, INT_MAX));
    *count = 0;
    SN_JSON_EACH (json, list) {
        read_layer(&self, json, layers, (*count)++);
    }
    return sn_failed(cx) ? NULL : layers;
}

void sn_lottie_evaluate(const sn_lottie_property *property, double time, double *values)
{
    int key = 0;
    for (int high = property->key_count - 1; key < high;) {
        const int middle = (key + high + 1) / 2;
        const bool is_passed = property->times[middle] <= time;
        key = is_passed ? middle : key;
        high = is_passed ? high : middle - 1;
    }
    const double start = property->times[key];
    const bool blends = key + 1 < property->key_count && !property->holds[key] && time > start;
    const double share = blends ? (time - start) / (property->times[key + 1] - start) : 0;
    const double *from = property->values + (ptrdiff_t)key * property->width;
    for (int i = 0; i < property->width; i++) {
        values[i] = blends ? sn_mix(from[i], from[property->width + i], share) : from[i];
    }
}

static sn_vec2 pair_at(const sn_lottie_property *property, double time)
{
    double values[2] = {0};
    sn_lottie_evaluate(property, time, values);
    return (sn_vec2){values[0], values[1]};
}

sn_affine sn_lottie_frame_at(const sn_lottie_frame *frame, double time)
{
    sn_affine map = SN_IDENTITY;
    for (; frame; frame = frame->parent) {
        const sn_vec2 anchor = pair_at(&frame->anchor, time);
        const sn_vec2 scale = sn_scale(pair_at(&frame->scale, time), 0.01);
        const sn_affine scaled = {scale.x, 0, 0, scale.y, -scale.x * anchor.x, -scale.y * anchor.y};
        const sn_affine skewed = {1, -tan(sn_radians(pair_at(&frame->skew, time).x)), 0, 1, 0, 0};
        const sn_affine placed = sn_affine_make(pair_at(&frame->position, time),
                                                pair_at(&frame->rotation, time).x, (sn_vec2){1, 1});
        map = sn_compose(sn_compose(placed, sn_compose(skewed, scaled)), map);
    }
    return map;
}
