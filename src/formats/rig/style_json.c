#include <string.h>

#include "base/memory.h"
#include "formats/css_color.h"
#include "formats/picture/pictures.h"
#include "formats/rig/drawing_json.h"
#include "rig/play/channel.h"
#include "sinew/limits.h"

#define PAINT_KEYS "color gradient image space"

enum {
    MOST_STOPS = 65536,
    MOST_DASHES = 65536
};

static const char *const SPREAD_NAMES[] = {"pad", "reflect", "repeat"};
static const char *const CAP_NAMES[] = {"butt", "round", "square"};
static const char *const JOIN_NAMES[] = {"miter", "round", "bevel"};

static void read_color(sn_json json, double *rgba, int width)
{
    sn_color color = {.alpha = 1};
    const char *text = cJSON_GetStringValue(json.node);
    if (text && !sn_css_color(text, &color)) {
        sn_json_fail(json, "\"%s\" is not a colour; give one as in CSS, such as \"#e8743b\"", text);
    }
    memcpy(rgba, &color, sizeof color);
    if (!text && sn_json_numbers(json, rgba, cJSON_GetArraySize(json.node) == 3 ? 3 : width)) {
        SN_JSON_EACH (item, json) {
            sn_json_within(item, 0, 0, 1);
        }
    }
}

static void write_color(sn_writer *writer, const char *key, const double *rgba, int width)
{
    int bytes[4] = {0};
    bool exact = true;
    for (int i = 0; i < 4; i++) {
        bytes[i] = (int)rint(sn_clamp(rgba[i], 0, 1) * 255);
        exact = exact && bytes[i] / 255.0 == rgba[i];
    }
    if (!exact) {
        sn_write_numbers(writer, key, rgba, width);
        return;
    }
    sn_phrase hex = sn_phrase_of("#%02x%02x%02x%02x", bytes[0], bytes[1], bytes[2], bytes[3]);
    hex.text[bytes[3] == 255 ? 7 : 9] = '\0';
    sn_write_text(writer, key, hex.text);
}

static const sn_value_syntax COLOR_VALUES = {read_color, write_color};

bool sn_look_read(sn_json json, const sn_rig *rig, sn_look_field field, sn_node *node)
{
    int width = 0;
    double *numbers = sn_look_numbers(&node->look, field, &width);
    sn_channel channel;
    if (!sn_json_has(json)) {
        return true;
    }
    if (cJSON_IsNumber(json.node) && field != SN_LOOK_TRIM_OFFSET) {
        sn_json_within(json, 0, 0, field == SN_LOOK_STROKE_WIDTH ? SN_MAX_MAGNITUDE : 1);
    }
    if (!sn_channel_read_as(json, width == 1 ? &SN_NUMBER_VALUES : &COLOR_VALUES, width, numbers,
                            &channel) ||
        !sn_channel_bind(json, rig, &channel)) {
        return false;
    }
    memcpy(numbers, channel.curve.values, (size_t)width * sizeof(double));
    if (!sn_channel_is_constant(&channel)) {
        node->look_tracks[field] = SN_COPY(sn_json_context(json), sn_channel, &channel, 1);
    }
    return !sn_json_failed(json);
}

void sn_look_write(sn_writer *writer, const char *key, sn_look_field field, const sn_node *node)
{
    int width = 0;
    sn_look look = node->look;
    const double *numbers = sn_look_numbers(&look, field, &width);
    const sn_value_syntax *syntax = width == 1 ? &SN_NUMBER_VALUES : &COLOR_VALUES;
    if (node->look_tracks[field]) {
        sn_channel_write_as(writer, key, syntax, node->look_tracks[field]);
    } else {
        syntax->write(writer, key, numbers, width);
    }
}

static void read_gradient(sn_json json, sn_paint *paint)
{
    sn_json_object(json, "type start end startRadius endRadius spread stops");
    const bool is_radial = sn_json_word(sn_json_get(json, "type"), "linear radial", 0) == 1;
    paint->kind = is_radial ? SN_PAINT_RADIAL : SN_PAINT_LINEAR;
    paint->start = sn_json_point(sn_json_require(sn_json_get(json, "start")), paint->start);
    paint->end = sn_json_point(is_radial ? sn_json_get(json, "end")
                                         : sn_json_require(sn_json_get(json, "end")),
                               paint->start);
    paint->start_radius = sn_json_within(sn_json_get(json, "startRadius"), 0, 0, SN_MAX_MAGNITUDE);
    const sn_json radius = sn_json_get(json, "endRadius");
    paint->end_radius =
        sn_json_within(is_radial ? sn_json_require(radius) : radius, 0, 0, SN_MAX_MAGNITUDE);
    paint->spread =
        (sn_spread)sn_json_word(sn_json_get(json, "spread"), "pad reflect repeat", SN_SPREAD_PAD);
    const sn_json stops = sn_json_require(sn_json_get(json, "stops"));
    paint->stops = SN_NEW(sn_json_context(json), sn_stop, sn_json_array(stops, MOST_STOPS));
    double previous = 0;
    SN_JSON_EACH (item, stops) {
        sn_stop *stop = &paint->stops[paint->stop_count++];
        sn_json_object(item, "offset color");
        stop->offset = previous =
            sn_json_within(sn_json_require(sn_json_get(item, "offset")), 0, previous, 1);
        read_color(sn_json_require(sn_json_get(item, "color")), (double *)&stop->color, 4);
    }
    if (paint->stop_count == 0) {
        sn_json_fail(stops, "the gradient has no stops; add one");
    }
}

static void read_paint(sn_json json, const sn_drawing_reader *reader, sn_look_field field,
                       sn_node *node, sn_paint *paint)
{
    const sn_json color = sn_json_get(json, "color");
    const sn_json gradient = sn_json_get(json, "gradient");
    const sn_json image = sn_json_get(json, "image");
    if (cJSON_IsString(color.node) && sn_same_word(color.node->valuestring, "none")) {
        return;
    }
    paint->kind = SN_PAINT_COLOR;
    sn_look_read(color, reader->rig, field, node);
    if (sn_json_has(gradient)) {
        read_gradient(gradient, paint);
    } else if (sn_json_has(image)) {
        paint->kind = SN_PAINT_PICTURE;
        paint->picture = sn_picture_read(image, reader->pictures, reader->rig);
    }
    if (sn_json_has(sn_json_get(json, "space"))) {
        paint->space = sn_json_affine(sn_json_get(json, "space"));
    }
}

bool sn_fill_read(sn_json json, const sn_drawing_reader *reader, sn_node *node)
{
    sn_json_object(json, "type fillRule " PAINT_KEYS);
    node->even_odd = sn_json_word(sn_json_get(json, "fillRule"), "nonzero evenodd", 0) == 1;
    read_paint(json, reader, SN_LOOK_FILL, node, &node->fill);
    return !sn_json_failed(json);
}

static double read_taper_length(sn_json json, bool absolute)
{
    const double length = sn_json_within(json, 0, 0, SN_MAX_MAGNITUDE);
    if (length > 1 && !absolute) {
        sn_json_fail(json,
                     "%g is more than the whole outline; give a share up to 1, or set "
                     "\"lengthUnits\": \"pixels\"",
                     length);
    }
    return length;
}

static sn_taper *read_taper(sn_json json)
{
    sn_json_object(json,
                   "lengthUnits startLength endLength startWidth endWidth startEase endEase wave");
    const sn_json wave = sn_json_get(json, "wave");
    sn_json_object(wave, "amount length wavelength phase");
    const bool absolute = sn_json_word(sn_json_get(json, "lengthUnits"), "share pixels", 0) == 1;

    const sn_json wave_length = sn_json_either(wave, "length", "wavelength");
    const sn_taper taper = {
        .absolute = absolute,
        .start_length = read_taper_length(sn_json_get(json, "startLength"), absolute),
        .end_length = read_taper_length(sn_json_get(json, "endLength"), absolute),
        .start_width = sn_json_within(sn_json_get(json, "startWidth"), 0, 0, 1),
        .end_width = sn_json_within(sn_json_get(json, "endWidth"), 0, 0, 1),
        .start_ease = sn_json_within(sn_json_get(json, "startEase"), 0, 0, 1),
        .end_ease = sn_json_within(sn_json_get(json, "endEase"), 0, 0, 1),
        .wave_amount = sn_json_within(sn_json_get(wave, "amount"), 0, 0, 1),
        .wave_length = read_taper_length(wave_length, absolute),
        .wave_phase = sn_json_number(sn_json_get(wave, "phase"), 0),
    };
    if (sn_json_has(wave) && taper.wave_length == 0) {
        sn_json_fail(wave_length, "the wave has no length; give one above 0");
    }
    return SN_COPY(sn_json_context(json), sn_taper, &taper, 1);
}

static void read_dashes(sn_json json, sn_stroke *stroke)
{
    const sn_json list = sn_json_get(json, "dashes");
    const int count = sn_json_array(list, MOST_DASHES);
    if (count == 0) {
        return;
    }
    stroke->dashes = SN_NEW(sn_json_context(json), double, count);
    double total = 0;
    SN_JSON_EACH (item, list) {
        stroke->dashes[stroke->dash_count] = sn_json_within(item, 0, 0, SN_MAX_MAGNITUDE);
        total += stroke->dashes[stroke->dash_count++];
    }
    if (total == 0) {
        sn_json_fail(list, "the dashes have no length; give one above 0, or remove them");
    }
    stroke->dash_offset = sn_json_number(sn_json_get(json, "dashOffset"), 0);
}

bool sn_stroke_read(sn_json json, const sn_drawing_reader *reader, sn_node *node)
{
    sn_stroke *stroke = &node->stroke;
    sn_json_object(
        json, "type width lineCap lineJoin miterLimit dashes dashOffset taper pen " PAINT_KEYS);
    read_paint(json, reader, SN_LOOK_STROKE, node, &stroke->paint);
    sn_look_read(sn_json_get(json, "width"), reader->rig, SN_LOOK_STROKE_WIDTH, node);
    stroke->cap =
        (sn_line_cap)sn_json_word(sn_json_get(json, "lineCap"), "butt round square", SN_CAP_BUTT);
    stroke->join = (sn_line_join)sn_json_word(sn_json_get(json, "lineJoin"), "miter round bevel",
                                              SN_JOIN_MITER);
    stroke->miter_limit =
        sn_json_within(sn_json_get(json, "miterLimit"), stroke->miter_limit, 0, SN_MAX_MAGNITUDE);
    read_dashes(json, stroke);
    if (sn_json_has(sn_json_get(json, "pen"))) {
        stroke->pen = sn_json_affine(sn_json_get(json, "pen"));
        stroke->pen.x = stroke->pen.y = 0;
    }
    if (sn_json_has(sn_json_get(json, "taper"))) {
        stroke->taper = read_taper(sn_json_get(json, "taper"));
    }
    return !sn_json_failed(json);
}

bool sn_trim_read(sn_json json, const sn_drawing_reader *reader, sn_node *node)
{
    return sn_json_object(json, "type start end offset") &&
           sn_look_read(sn_json_get(json, "start"), reader->rig, SN_LOOK_TRIM_START, node) &&
           sn_look_read(sn_json_get(json, "end"), reader->rig, SN_LOOK_TRIM_END, node) &&
           sn_look_read(sn_json_get(json, "offset"), reader->rig, SN_LOOK_TRIM_OFFSET, node);
}

bool sn_pucker_read(sn_json json, const sn_drawing_reader *reader, sn_node *node)
{
    node->pucker = SN_NEW(sn_json_context(json), sn_channel, 1);
    return node->pucker && sn_json_object(json, "type amount") &&
           sn_rig_number_read(sn_json_require(sn_json_get(json, "amount")), reader->rig, 0,
                              node->pucker);
}

static void write_unless_identity(sn_writer *writer, const char *key, sn_affine m)
{
    if (m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1 || m.x != 0 || m.y != 0) {
        sn_write_affine(writer, key, m);
    }
}

static void write_gradient(sn_writer *writer, const sn_paint *paint)
{
    sn_write_object(writer, "gradient", SN_INLINE);
    sn_write_text(writer, "type", paint->kind == SN_PAINT_RADIAL ? "radial" : "linear");
    sn_write_point(writer, "start", paint->start);
    sn_write_point(writer, "end", paint->end);
    if (paint->kind == SN_PAINT_RADIAL) {
        sn_write_number(writer, "startRadius", paint->start_radius);
        sn_write_number(writer, "endRadius", paint->end_radius);
    }
    sn_write_text(writer, "spread", SPREAD_NAMES[paint->spread]);
    sn_write_array(writer, "stops", SN_INLINE);
    for (int i = 0; i < paint->stop_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_number(writer, "offset", paint->stops[i].offset);
        write_color(writer, "color", (const double *)&paint->stops[i].color, 4);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_write_object_end(writer);
}

static void write_paint(sn_writer *writer, const sn_rig *rig, const sn_node *node,
                        sn_look_field field, const sn_paint *paint)
{
    if (paint->kind == SN_PAINT_NONE) {
        sn_write_text(writer, "color", "none");
        return;
    }
    sn_look_write(writer, "color", field, node);
    if (paint->kind == SN_PAINT_PICTURE) {
        sn_write_text(writer, "image", rig->pictures[paint->picture].name);
    } else if (paint->kind != SN_PAINT_COLOR) {
        write_gradient(writer, paint);
    }
    if (paint->kind != SN_PAINT_COLOR) {
        write_unless_identity(writer, "space", paint->space);
    }
}

static void begin_item(sn_writer *writer, const char *type)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "type", type);
}

/* Written even with no paint, since a shape with no style at all reads back as black. */
static void write_fill(sn_writer *writer, const sn_rig *rig, const sn_node *node)
{
    begin_item(writer, "fill");
    write_paint(writer, rig, node, SN_LOOK_FILL, &node->fill);
    sn_write_text(writer, "fillRule", node->even_odd ? "evenodd" : NULL);
    sn_write_object_end(writer);
}

static void write_taper(sn_writer *writer, const sn_taper *taper)
{
    sn_write_object(writer, "taper", SN_INLINE);
    sn_write_text(writer, "lengthUnits", taper->absolute ? "pixels" : NULL);
    sn_write_unless(writer, "startLength", taper->start_length, 0);
    sn_write_unless(writer, "endLength", taper->end_length, 0);
    sn_write_unless(writer, "startWidth", taper->start_width, 0);
    sn_write_unless(writer, "endWidth", taper->end_width, 0);
    sn_write_unless(writer, "startEase", taper->start_ease, 0);
    sn_write_unless(writer, "endEase", taper->end_ease, 0);
    if (taper->wave_length > 0) {
        sn_write_object(writer, "wave", SN_INLINE);
        sn_write_number(writer, "amount", taper->wave_amount);
        sn_write_number(writer, "length", taper->wave_length);
        sn_write_unless(writer, "phase", taper->wave_phase, 0);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
}

static void write_stroke(sn_writer *writer, const sn_rig *rig, const sn_node *node)
{
    const sn_stroke *stroke = &node->stroke;
    begin_item(writer, "stroke");
    write_paint(writer, rig, node, SN_LOOK_STROKE, &stroke->paint);
    sn_look_write(writer, "width", SN_LOOK_STROKE_WIDTH, node);
    sn_write_text(writer, "lineCap", CAP_NAMES[stroke->cap]);
    sn_write_text(writer, "lineJoin", JOIN_NAMES[stroke->join]);
    sn_write_unless(writer, "miterLimit", stroke->miter_limit,
                    sn_node_defaults().stroke.miter_limit);
    if (stroke->dash_count > 0) {
        sn_write_numbers(writer, "dashes", stroke->dashes, stroke->dash_count);
        sn_write_unless(writer, "dashOffset", stroke->dash_offset, 0);
    }
    write_unless_identity(writer, "pen", stroke->pen);
    if (stroke->taper) {
        write_taper(writer, stroke->taper);
    }
    sn_write_object_end(writer);
}

static bool is_trimmed(const sn_node *node)
{
    sn_channel *const *tracks = node->look_tracks;
    return node->look.trim_start != 0 || node->look.trim_end != 1 || node->look.trim_offset != 0 ||
           tracks[SN_LOOK_TRIM_START] || tracks[SN_LOOK_TRIM_END] || tracks[SN_LOOK_TRIM_OFFSET];
}

void sn_styles_write(sn_writer *writer, const sn_rig *rig, const sn_node *node)
{
    if (node->pucker) {
        begin_item(writer, "puckerBloat");
        sn_channel_write(writer, "amount", node->pucker);
        sn_write_object_end(writer);
    }
    if (is_trimmed(node)) {
        begin_item(writer, "trim");
        sn_look_write(writer, "start", SN_LOOK_TRIM_START, node);
        sn_look_write(writer, "end", SN_LOOK_TRIM_END, node);
        sn_look_write(writer, "offset", SN_LOOK_TRIM_OFFSET, node);
        sn_write_object_end(writer);
    }
    if (node->stroke_behind) {
        write_fill(writer, rig, node);
    }
    if (node->stroke.paint.kind != SN_PAINT_NONE) {
        write_stroke(writer, rig, node);
    }
    if (!node->stroke_behind) {
        write_fill(writer, rig, node);
    }
}
