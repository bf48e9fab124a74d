/* A rig's controls, sockets and anatomy. */
#include <string.h>

#include "base/memory.h"
#include "formats/motion/channel_json.h"
#include "formats/rig/rig_json.h"
#include "rig/play/bind.h"
#include "rig/sides.h"
#include "sinew/limits.h"

enum {
    MOST_CHOICES = 256,
    MOST_TERMS = 256
};

static const char *read_choices(sn_json list)
{
    const char *words = NULL;
    sn_json_array(list, MOST_CHOICES);
    SN_JSON_EACH (item, list) {
        const char *word = sn_json_name(item);
        if (strchr(word, ' ') || (words && sn_word_index(words, word) >= 0)) {
            sn_json_fail(item, "\"%s\" is repeated or has a space; name each choice by one word",
                         word);
        }
        words = words ? sn_format(sn_json_context(list), "%s %s", words, word) : word;
    }
    return words;
}

void sn_control_read_members(sn_json json, sn_control *control)
{
    control->min = sn_json_number(sn_json_get(json, "min"), -INFINITY);
    control->max = sn_json_within(sn_json_get(json, "max"), INFINITY, control->min, INFINITY);
    control->rest =
        sn_json_within(sn_json_get(json, "default"), sn_clamp(0, control->min, control->max),
                       control->min, control->max);
    control->meaning = sn_json_text(sn_json_get(json, "meaning"), NULL);
    control->choices = read_choices(sn_json_get(json, "choices"));
}

/* The rig does not list the formula yet, so its terms can read only what comes before it. */
static void read_formula(sn_json json, const sn_rig *rig, sn_control *formula)
{
    sn_json_object(json, "sum min max default meaning");
    sn_control_read_members(json, formula);
    const sn_json sum = sn_json_require(sn_json_get(json, "sum"));
    formula->terms = SN_NEW(sn_json_context(json), sn_channel, sn_json_array(sum, MOST_TERMS));
    SN_JSON_EACH (item, sum) {
        sn_rig_number_read(item, rig, 0, &formula->terms[formula->term_count++]);
    }
    if (formula->term_count == 0) {
        sn_json_fail(sum, "the formula adds nothing up; list one channel or more");
    }
    if (!sn_json_failed(json) && SN_FIND(rig->controls, rig->control_count, formula->name) >= 0) {
        sn_json_fail(json, "a control is also named \"%s\"; rename one", formula->name);
    }
}

bool sn_controls_read(sn_json root, sn_rig *rig)
{
    sn_context *cx = sn_json_context(root);
    const sn_json controls = sn_json_either(root, "controls", "parameters");
    const sn_json formulas = sn_json_get(root, "formulas");
    const int count = sn_json_map(controls, SN_MAX_CONTROLS);
    rig->controls = SN_NEW(cx, sn_control, count + sn_json_map(formulas, SN_MAX_CONTROLS - count));
    SN_JSON_EACH (item, controls) {
        sn_control *control = &rig->controls[rig->control_count++];
        sn_json_object(item, "default min max meaning choices type animatable");
        sn_json_word(sn_json_get(item, "type"), "number", 0);
        control->name = sn_copy_text(cx, item.node->string);
        sn_control_read_members(item, control);
    }
    SN_JSON_EACH (item, formulas) {
        sn_control formula = {.name = sn_copy_text(cx, item.node->string)};
        read_formula(item, rig, &formula);
        rig->controls[rig->control_count++] = formula;
    }
    return !sn_failed(cx);
}

static void read_via(sn_json json, const sn_rig *rig, sn_socket *socket)
{
    sn_json_object(json, "target control");
    const int target = sn_bone_read(sn_json_get(json, "target"), rig);
    socket->via_target = target < 0 ? NULL : rig->bones[target].name;
    socket->via_control = sn_json_name(sn_json_get(json, "control"));
    if (!sn_json_failed(json) &&
        SN_FIND(rig->controls, rig->control_count, socket->via_control) < 0) {
        sn_bind_control(sn_json_context(json), rig, socket->via_control, rig->file,
                        sn_json_place(json).text);
    }
}

bool sn_sockets_read(sn_json map, sn_rig *rig)
{
    rig->sockets = SN_NEW(sn_json_context(map), sn_socket, sn_json_map(map, SN_MAX_BONES));
    SN_JSON_EACH (item, map) {
        sn_socket *socket = &rig->sockets[rig->socket_count++];
        sn_json_object(item, "bone point rotation via");
        socket->name = sn_copy_text(sn_json_context(map), item.node->string);
        socket->bone = sn_bone_read(sn_json_get(item, "bone"), rig);
        socket->point = sn_json_point(sn_json_get(item, "point"), socket->point);
        socket->rotation = sn_json_number(sn_json_get(item, "rotation"), 0);
        if (sn_json_has(sn_json_get(item, "via"))) {
            read_via(sn_json_get(item, "via"), rig, socket);
        }
    }
    return !sn_json_failed(map);
}

static void write_choices(sn_writer *writer, const char *words)
{
    sn_write_array(writer, "choices", SN_INLINE);
    while (*words) {
        const size_t length = strcspn(words, " ");
        sn_write_text(writer, NULL, sn_phrase_of("%.*s", (int)length, words).text);
        words = sn_skip_spaces(words + length);
    }
    sn_write_array_end(writer);
}

static void write_control(sn_writer *writer, const sn_control *control)
{
    sn_write_object(writer, control->name, SN_INLINE);
    sn_write_unless(writer, "default", control->rest, control->term_count > 0 ? 0 : NAN);
    sn_write_unless(writer, "min", control->min, -INFINITY);
    sn_write_unless(writer, "max", control->max, INFINITY);
    if (control->choices) {
        write_choices(writer, control->choices);
    }
    sn_write_text(writer, "meaning", control->meaning);
    if (control->term_count > 0) {
        sn_write_array(writer, "sum", SN_INLINE);
        for (int i = 0; i < control->term_count; i++) {
            sn_channel_write(writer, NULL, &control->terms[i]);
        }
        sn_write_array_end(writer);
    }
    sn_write_object_end(writer);
}

static void write_controls(sn_writer *writer, const char *key, const sn_rig *rig, bool formulas)
{
    bool is_open = false;
    for (int i = 0; i < rig->control_count; i++) {
        if ((rig->controls[i].term_count > 0) != formulas) {
            continue;
        }
        if (!is_open) {
            sn_write_object(writer, key, SN_LINES);
        }
        is_open = true;
        write_control(writer, &rig->controls[i]);
    }
    if (is_open) {
        sn_write_object_end(writer);
    }
}

void sn_controls_write(sn_writer *writer, const sn_rig *rig)
{
    write_controls(writer, "controls", rig, false);
    write_controls(writer, "formulas", rig, true);
}

void sn_sockets_write(sn_writer *writer, const sn_rig *rig)
{
    if (rig->socket_count == 0) {
        return;
    }
    sn_write_object(writer, "sockets", SN_LINES);
    for (int i = 0; i < rig->socket_count; i++) {
        const sn_socket *socket = &rig->sockets[i];
        sn_write_object(writer, socket->name, SN_INLINE);
        sn_write_text(writer, "bone", rig->bones[socket->bone].name);
        sn_write_point(writer, "point", socket->point);
        sn_write_unless(writer, "rotation", socket->rotation, 0);
        if (socket->via_target) {
            sn_write_object(writer, "via", SN_INLINE);
            sn_write_text(writer, "target", socket->via_target);
            sn_write_text(writer, "control", socket->via_control);
            sn_write_object_end(writer);
        }
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
}

bool sn_anatomy_read(sn_json json, sn_rig *rig)
{
    if (!sn_json_has(json)) {
        return true;
    }
    sn_context *cx = sn_json_context(json);
    sn_json_object(json, "viewAngle facing legUnit armUnit anchors");
    const sn_json anchors = sn_json_get(json, "anchors");
    sn_anatomy anatomy = {0};
    anatomy.view_angle = sn_json_within(sn_json_require(sn_json_get(json, "viewAngle")), 0, 0, 90);
    anatomy.facing = sn_json_word(sn_json_get(json, "facing"), "right left", 0) == 0 ? 1 : -1;
    anatomy.leg_unit = sn_json_positive(sn_json_get(json, "legUnit"), 1);
    anatomy.arm_unit = sn_json_positive(sn_json_get(json, "armUnit"), anatomy.leg_unit);
    anatomy.anchors = SN_NEW(cx, sn_landmark, sn_json_map(anchors, SN_MAX_BONES));
    SN_JSON_EACH (item, anchors) {
        anatomy.anchors[anatomy.anchor_count++] = (sn_landmark){
            sn_copy_text(cx, item.node->string), sn_json_point(item, (sn_vec2){0, 0})};
    }
    rig->anatomy = SN_COPY(cx, sn_anatomy, &anatomy, 1);
    return !sn_failed(cx);
}

void sn_anatomy_write(sn_writer *writer, const sn_rig *rig)
{
    const sn_anatomy *anatomy = rig->anatomy;
    if (!anatomy) {
        return;
    }
    sn_write_object(writer, "anatomy", SN_LINES);
    sn_write_number(writer, "viewAngle", anatomy->view_angle);
    sn_write_text(writer, "facing", sn_facing_word(anatomy->facing));
    sn_write_number(writer, "legUnit", anatomy->leg_unit);
    sn_write_number(writer, "armUnit", anatomy->arm_unit);
    sn_write_object(writer, "anchors", SN_LINES);
    for (int i = 0; i < anatomy->anchor_count; i++) {
        sn_write_point(writer, anatomy->anchors[i].name, anatomy->anchors[i].point);
    }
    sn_write_object_end(writer);
    sn_write_object_end(writer);
}
