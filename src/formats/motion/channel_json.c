#include "formats/motion/channel_json.h"

#include <string.h>

#include "base/memory.h"
#include "rig/play/bind.h"
#include "rig/play/expression.h"
#include "sinew/limits.h"

static void read_numbers(sn_json json, double *value, int width)
{
    if (width == 1) {
        value[0] = sn_json_number(json, 0);
    } else {
        sn_json_numbers(json, value, width);
    }
}

static void write_numbers(sn_writer *writer, const char *key, const double *value, int width)
{
    if (width == 1) {
        sn_write_number(writer, key, value[0]);
    } else {
        sn_write_numbers(writer, key, value, width);
    }
}

const sn_value_syntax SN_NUMBER_VALUES = {read_numbers, write_numbers};

sn_easing sn_easing_read(sn_json json)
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

static bool read_keys(sn_json keys, const sn_value_syntax *syntax, int width, sn_curve *curve)
{
    enum {
        MOST_NUMBERS = 64 << 20
    };
    const int count = sn_json_array(keys, width < 32 ? SN_MAX_FRAMES + 1 : MOST_NUMBERS / width);
    if (count == 0) {
        return sn_json_fail(keys, "there are no keys; add one or remove the track");
    }
    if (!allocate_keys(sn_json_context(keys), curve, count, width)) {
        return false;
    }
    int i = 0;
    SN_JSON_EACH (key, keys) {
        sn_json_object(key, "t v curve time value easing at");
        curve->times[i] = sn_json_number(key_position(key), 0);
        syntax->read(sn_json_require(sn_json_either(key, "v", "value")),
                     curve->values + (ptrdiff_t)i * width, width);
        curve->easings[i] = sn_easing_read(sn_json_either(key, "curve", "easing"));
        if (i > 0 && curve->times[i] <= curve->times[i - 1]) {
            sn_json_fail(key_position(key), "%g does not come after %g; keys must rise strictly",
                         curve->times[i], curve->times[i - 1]);
        }
        i++;
    }
    return !sn_json_failed(keys);
}

static bool read_constant(sn_json json, const sn_value_syntax *syntax, int width,
                          const double *otherwise, sn_curve *curve)
{
    if (!allocate_keys(json.document->cx, curve, 1, width)) {
        return false;
    }
    if (otherwise) {
        memcpy(curve->values, otherwise, (size_t)width * sizeof(double));
    }
    if (sn_json_has(json)) {
        syntax->read(json, curve->values, width);
    }
    return !sn_json_failed(json);
}

static void read_factors(sn_json json, sn_channel *channel)
{
    const sn_json product = sn_json_get(json, "product");
    channel->factors =
        SN_NEW(sn_json_context(json), sn_factor, sn_json_array(product, SN_MAX_CONTROLS));
    SN_JSON_EACH (item, product) {
        channel->factors[channel->factor_count++] = (sn_factor){sn_json_name(item), -1};
    }
}

static void read_expression(sn_json json, sn_channel *channel)
{
    sn_context *cx = sn_json_context(json);
    const sn_expression expression = {
        .source = sn_json_text(json, ""),
        .file = sn_copy_text(cx, json.document->file),
        .place = sn_copy_text(cx, sn_json_place(json).text),
    };
    channel->expression = SN_COPY(cx, sn_expression, &expression, 1);
    if (!sn_failed(cx)) {
        sn_expression_check(cx, channel->expression);
    }
}

bool sn_channel_read_members(sn_json json, const sn_value_syntax *syntax, int width,
                             const double *otherwise, sn_channel *channel)
{
    const sn_json keys = sn_json_either(json, "keys", "keyframes");
    const sn_json value = sn_json_get(json, "value");
    const sn_json expression = sn_json_get(json, "expression");
    *channel = (sn_channel){.by_name = sn_json_text(sn_json_get(json, "by"), NULL), .by = -1};
    read_factors(json, channel);
    if (sn_json_has(expression)) {
        read_expression(expression, channel);
    }
    const bool computed = channel->factor_count > 0 || channel->expression || sn_json_has(value);
    if (sn_json_has(keys) || channel->by_name || !computed) {
        return read_keys(sn_json_require(keys), syntax, width, &channel->curve);
    }
    const double one = 1;
    const bool is_plain_product = channel->factor_count > 0 && width == 1;
    return read_constant(value, syntax, width, is_plain_product ? &one : otherwise,
                         &channel->curve);
}

bool sn_channel_read_as(sn_json json, const sn_value_syntax *syntax, int width,
                        const double *otherwise, sn_channel *channel)
{
    if (cJSON_IsObject(json.node)) {
        return sn_json_object(json, SN_CHANNEL_KEYS) &&
               sn_channel_read_members(json, syntax, width, otherwise, channel);
    }
    *channel = (sn_channel){.by = -1};
    return read_constant(json, syntax, width, otherwise, &channel->curve);
}

bool sn_channel_read(sn_json json, double otherwise, sn_channel *channel)
{
    return sn_channel_read_as(json, &SN_NUMBER_VALUES, 1, &otherwise, channel);
}

static bool names_known_controls(const sn_rig *rig, const sn_channel *channel)
{
    bool known =
        !channel->by_name || SN_FIND(rig->controls, rig->control_count, channel->by_name) >= 0;
    for (int i = 0; i < channel->factor_count && known; i++) {
        known = SN_FIND(rig->controls, rig->control_count, channel->factors[i].name) >= 0;
    }
    return known;
}

bool sn_channel_bind(sn_json json, const sn_rig *rig, sn_channel *channel)
{
    const bool names_controls = channel->by_name || channel->factor_count > 0;
    if (names_controls && !sn_json_failed(json)) {
        /* Finding the place searches the whole document, so it is left until there is an error. */
        sn_bind_channel(sn_json_context(json), rig, channel, json.document->file,
                        names_known_controls(rig, channel) ? NULL : sn_json_place(json).text);
    }
    return !sn_json_failed(json);
}

bool sn_rig_number_read(sn_json json, const sn_rig *rig, double otherwise, sn_channel *channel)
{
    return sn_channel_read(json, otherwise, channel) && sn_channel_bind(json, rig, channel);
}

bool sn_rig_point_read(sn_json json, const sn_rig *rig, sn_vec2 otherwise, sn_channel *channel)
{
    const double xy[] = {otherwise.x, otherwise.y};
    return sn_channel_read_as(json, &SN_NUMBER_VALUES, 2, xy, channel) &&
           sn_channel_bind(json, rig, channel);
}

static void write_keys(sn_writer *writer, const sn_value_syntax *syntax, const sn_channel *channel)
{
    const sn_curve *curve = &channel->curve;
    sn_write_text(writer, "by", channel->by_name);
    sn_write_array(writer, "keys", SN_INLINE);
    for (int i = 0; i < curve->key_count; i++) {
        const sn_easing *easing = &curve->easings[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_number(writer, channel->by_name ? "at" : "t", curve->times[i]);
        syntax->write(writer, "v", curve->values + (ptrdiff_t)i * curve->width, curve->width);
        if (!sn_easing_name(easing)) {
            sn_write_numbers(writer, "curve", easing->handles, 4);
        } else if (easing->shape != SN_EASE_LINEAR) {
            sn_write_text(writer, "curve", sn_easing_name(easing));
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_channel_write_members(sn_writer *writer, const sn_value_syntax *syntax,
                              const sn_channel *channel)
{
    if (channel->curve.key_count > 1) {
        write_keys(writer, syntax, channel);
    } else {
        syntax->write(writer, "value", channel->curve.values, channel->curve.width);
    }
    if (channel->factor_count > 0) {
        sn_write_array(writer, "product", SN_INLINE);
        for (int i = 0; i < channel->factor_count; i++) {
            sn_write_text(writer, NULL, channel->factors[i].name);
        }
        sn_write_array_end(writer);
    }
    sn_write_text(writer, "expression", channel->expression ? channel->expression->source : NULL);
}

void sn_channel_write_as(sn_writer *writer, const char *key, const sn_value_syntax *syntax,
                         const sn_channel *channel)
{
    if (sn_channel_is_constant(channel)) {
        syntax->write(writer, key, channel->curve.values, channel->curve.width);
        return;
    }
    sn_write_object(writer, key, SN_INLINE);
    sn_channel_write_members(writer, syntax, channel);
    sn_write_object_end(writer);
}

void sn_channel_write(sn_writer *writer, const char *key, const sn_channel *channel)
{
    sn_channel_write_as(writer, key, &SN_NUMBER_VALUES, channel);
}
