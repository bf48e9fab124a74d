/* `sinew.rig/1` and `ogs.skin-rig/1`, which it extends. */
#include "formats/rig/rig_json.h"

#include "base/memory.h"
#include "formats/motion/channel_json.h"
#include "formats/motion/motion_json.h"
#include "formats/motion/tracks_json.h"
#include "formats/picture/pictures.h"
#include "formats/rig/constraints_json.h"
#include "formats/rig/deformers_json.h"
#include "formats/rig/drawing_json.h"
#include "formats/rig/svg_part.h"
#include "formats/sources.h"
#include "rig/play/bind.h"
#include "rig/play/swaps.h"
#include "sinew/limits.h"

/* A part's picture or drawing. */
static bool read_art(sn_json json, sn_json carried, sn_svg_shelf *shelf, sn_rig *rig, sn_part *part)
{
    const sn_json morphs = sn_json_get(json, "morphs");
    if (sn_json_has(sn_json_get(json, "items")) == sn_json_has(sn_json_get(json, "image"))) {
        return sn_json_fail(
            json, "a part is one picture or one drawing; give either \"image\" or \"items\"");
    }
    if (sn_json_has(sn_json_get(json, "items")) || sn_part_names_svg(json)) {
        if (sn_json_has(morphs)) {
            return sn_json_fail(morphs,
                                "a drawing's targets belong to its paths; move this into a path");
        }
        part->curve_spacing = sn_json_positive(sn_json_get(json, "curveSpacing"), 0);
        part->drawing = sn_part_names_svg(json)
                            ? sn_svg_part_read(json, shelf, rig)
                            : sn_drawing_read(json, &(sn_drawing_reader){rig, carried});
        return part->drawing && sn_part_lay_out(sn_json_context(json), rig, part);
    }
    if (!sn_mesh_read(json, carried, rig, part)) {
        return false;
    }
    if (sn_json_has(morphs) && part->mesh->mode != SN_MESH_EXPLICIT) {
        return sn_json_fail(morphs, "a target has an offset for each vertex; give the mesh its "
                                    "\"vertices\" and \"triangles\"");
    }
    part->morphs = sn_morphs_read(morphs, rig, part->point_count, 1, &part->morph_count);
    return !sn_json_failed(json);
}

/* NULL when absent. */
static sn_channel *read_optional_number(sn_json json, const sn_rig *rig)
{
    sn_channel *channel = sn_json_has(json) ? SN_NEW(sn_json_context(json), sn_channel, 1) : NULL;
    return channel && sn_rig_number_read(json, rig, 0, channel) ? channel : NULL;
}

static void read_parts(sn_json root, bool is_ogs, sn_import_options options, sn_rig *rig)
{
    const sn_json list = sn_json_require(sn_json_get(root, "parts"));
    const sn_json carried = sn_json_get(root, "pictures");
    SN_SCRATCH(scratch, sn_json_context(root));
    sn_svg_shelf shelf = {&scratch, .options = options};
    rig->parts = SN_NEW(sn_json_context(root), sn_part, sn_json_array(list, SN_MAX_PARTS));
    SN_JSON_EACH (item, list) {
        sn_part part = sn_part_defaults();
        sn_json_object(item,
                       "name image origin at density mesh morphs items opacity clip curveSpacing "
                       "element deformers bones weights lint skin shown depth evenInk joined");
        part.name = sn_json_name(sn_json_get(item, "name"));
        if (SN_FIND(rig->parts, rig->part_count, part.name) >= 0) {
            sn_json_fail(sn_json_get(item, "name"), "two parts are named \"%s\"; rename one",
                         part.name);
        }
        part.shown = read_optional_number(sn_json_get(item, "shown"), rig);
        part.depth = read_optional_number(sn_json_get(item, "depth"), rig);
        part.even_ink = sn_json_flag(sn_json_get(item, "evenInk"), false);
        if (is_ogs) {
            sn_json_require(sn_json_get(item, "origin"));
            sn_json_require(sn_json_get(item, "at"));
            sn_json_require(sn_json_get(item, "density"));
        }
        if (sn_cores_read(item, rig, &part) && read_art(item, carried, &shelf, rig, &part) &&
            sn_deformers_read(item, rig, &part) && sn_weights_read(item, carried, rig, &part)) {
            rig->parts[rig->part_count++] = part;
        }
    }
    sn_joins_read(list, rig);
}

bool sn_part_order_read(sn_json list, const sn_rig *rig, int *order)
{
    sn_context *cx = sn_json_context(list);
    SN_SCRATCH(scratch, cx);
    bool *listed = SN_NEW(&scratch, bool, rig->part_count);
    sn_json_array(list, SN_MAX_PARTS);
    int count = 0;
    SN_JSON_EACH (item, list) {
        const char *name = sn_json_name(item);
        const int part = SN_FIND(rig->parts, rig->part_count, name);
        if (part < 0) {
            return sn_json_fail(item, "the rig has no part \"%s\"; %s", name,
                                SN_HINT(rig->parts, rig->part_count, name).text);
        }
        if (listed[part]) {
            return sn_json_fail(item, "part \"%s\" is listed twice; keep one", name);
        }
        listed[part] = true;
        order[count++] = part;
    }
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        if (!sn_json_has(list)) {
            order[i] = i;
        } else if (!listed[i]) {
            sn_json_fail(list, "part \"%s\" is left out; list every part once, back to front",
                         rig->parts[i].name);
        }
    }
    return !sn_failed(cx);
}

bool sn_draw_order_read(sn_json list, sn_rig *rig)
{
    rig->draw_order = SN_NEW(sn_json_context(list), int, rig->part_count);
    return rig->draw_order && sn_part_order_read(list, rig, rig->draw_order);
}

/* The canvas of a rig that names none: all its art, pictures whole. */
static sn_box cover_art(const sn_rig *rig)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (part->drawing) {
            box = sn_box_union(box,
                               sn_drawing_bounds(part->drawing, part->points, NULL, SN_IDENTITY));
            continue;
        }
        const sn_mesh *mesh = part->mesh;
        const sn_image *image = &rig->pictures[mesh->picture].image;
        const sn_affine placement = sn_mesh_placement(mesh);
        box = sn_box_with(box, sn_origin(placement));
        box = sn_box_with(box, sn_apply(placement, (sn_vec2){image->width, image->height}));
    }
    const bool has_art = !sn_box_is_empty(box);
    for (int i = 0; i < rig->bone_count && !has_art; i++) {
        const sn_bone *bone = &rig->bones[i];
        box = sn_box_with(box, sn_origin(bone->setup));
        box = sn_box_with(box, sn_apply(bone->setup, (sn_vec2){bone->length, 0}));
    }
    return box;
}

static sn_vec2 within_limit(sn_vec2 point)
{
    return (sn_vec2){sn_clamp(point.x, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE),
                     sn_clamp(point.y, -SN_MAX_MAGNITUDE, SN_MAX_MAGNITUDE)};
}

/* Numbers that are each within the limit may add up to a canvas that could not be read back. */
static sn_box read_canvas(sn_json root, const sn_rig *rig)
{
    sn_box art = cover_art(rig);
    if (!sn_box_is_empty(art)) {
        art = (sn_box){within_limit(art.min), within_limit(art.max)};
    }
    return sn_json_box(sn_json_get(root, "canvas"), art);
}

static void read_timing(sn_json root, double usual_duration, sn_rig *rig)
{
    rig->duration = sn_json_positive(sn_json_get(root, "duration"), usual_duration);
    rig->rate = sn_json_within(sn_json_get(root, "sampleRate"), 30, 1e-3, SN_MAX_FRAME_RATE);
    rig->loop = sn_json_flag(sn_json_get(root, "loop"), false);
    if (rig->loop && rig->duration == 0) {
        sn_json_fail(sn_json_get(root, "loop"), "a loop needs a length; add \"duration\"");
    }
}

/* A document that is one path is a rig of one part, which lasts as long as its keys. */
static bool read_lone_path(sn_json root, sn_rig *rig)
{
    sn_context *cx = sn_json_context(root);
    sn_part *part = sn_rig_add_lone_part(cx, rig);
    sn_drawing *drawing = SN_NEW(cx, sn_drawing, 1);
    sn_outline *outline = SN_NEW(cx, sn_outline, 1);
    sn_json_object(root, SN_PATH_KEYS " controls parameters duration sampleRate loop");
    if (!part || !drawing || !outline || !sn_controls_read(root, rig) ||
        !sn_outline_read(root, rig, outline)) {
        return false;
    }
    drawing->root = sn_node_defaults();
    drawing->root.fill.kind = SN_PAINT_COLOR;
    drawing->root.outlines = outline;
    drawing->root.outline_count = 1;
    part->drawing = drawing;
    if (!sn_part_lay_out(cx, rig, part)) {
        return false;
    }
    rig->canvas = read_canvas(root, rig);
    read_timing(root, sn_part_last_key(part), rig);
    return !sn_failed(cx);
}

static bool drivers_are_plain(sn_json root, const sn_rig *rig)
{
    const sn_track *driver = rig->drivers;
    SN_JSON_EACH (item, sn_json_get(root, "drivers")) {
        if (driver->blending.span_count > 0 || driver->blending.additive) {
            return sn_json_fail(item, "only a motion's tracks are layered; remove \"active\" and "
                                      "\"additive\" from the driver, or make it an action");
        }
        driver++;
    }
    return !sn_json_failed(root);
}

bool sn_rig_from_json(sn_json root, sn_import_options options, sn_rig *rig)
{
    sn_context *cx = sn_json_context(root);
    const char *type = cJSON_GetStringValue(sn_json_get(root, "type").node);
    if (type && sn_same_word(type, "path")) {
        return read_lone_path(root, rig);
    }
    const int schema = sn_json_schema(root, "sinew.rig/1 ogs.skin-rig/1");
    if (schema < 0 ||
        !sn_json_object(root,
                        "schema units canvas duration sampleRate loop parameters sockets "
                        "actions bones controls formulas anatomy drivers parts drawOrder pictures "
                        "sources licence license provenance " SN_CONSTRAINT_KEYS)) {
        return false;
    }
    rig->units = sn_json_text(sn_json_get(root, "units"), NULL);
    if (rig->sources.count == 0) {
        sn_sources_read(sn_json_get(root, "sources"), &rig->sources);
    }
    if (!sn_bones_read(sn_json_get(root, "bones"), rig)) {
        return false;
    }
    read_timing(root, 0, rig);
    sn_controls_read(root, rig);
    sn_sockets_read(sn_json_get(root, "sockets"), rig);
    sn_anatomy_read(sn_json_get(root, "anatomy"), rig);
    read_parts(root, schema == 1, options, rig);
    if (sn_failed(cx) || !sn_draw_order_read(sn_json_get(root, "drawOrder"), rig)) {
        return false;
    }
    rig->canvas = read_canvas(root, rig);
    rig->drivers = sn_tracks_read(sn_json_get(root, "drivers"), &rig->driver_count);
    return drivers_are_plain(root, rig) &&
           sn_constraints_read(root, sn_json_get(root, "fixedContacts"), (sn_frame_clock){0},
                               &rig->constraints) &&
           sn_bind_tracks(cx, rig, rig->drivers, rig->driver_count, rig->file, "drivers") &&
           sn_bind_constraints(cx, rig, &rig->constraints, rig->file) &&
           sn_actions_read(sn_json_get(root, "actions"), rig);
}

static void write_art(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    if (part->drawing) {
        sn_write_unless(writer, "curveSpacing", part->curve_spacing, 0);
        sn_drawing_write(writer, rig, part->drawing);
    } else {
        sn_mesh_write(writer, rig, part);
        sn_morphs_write(writer, part->morphs, part->morph_count, part->point_count);
    }
}

static void write_showing(sn_writer *writer, const sn_part *part)
{
    if (part->shown) {
        sn_channel_write(writer, "shown", part->shown);
    }
    if (part->depth) {
        sn_channel_write(writer, "depth", part->depth);
    }
    if (part->even_ink) {
        sn_write_flag(writer, "evenInk", true);
    }
}

void sn_part_order_write(sn_writer *writer, const char *key, const sn_rig *rig, const int *order)
{
    sn_write_array(writer, key, SN_INLINE);
    for (int i = 0; i < rig->part_count; i++) {
        sn_write_text(writer, NULL, rig->parts[order[i]].name);
    }
    sn_write_array_end(writer);
}

void sn_rig_to_json(sn_writer *writer, const char *key, const sn_rig *rig)
{
    sn_write_object(writer, key, SN_LINES);
    sn_write_text(writer, "schema", "sinew.rig/1");
    sn_write_text(writer, "units", rig->units);
    sn_write_box(writer, "canvas", rig->canvas);
    if (rig->duration > 0) {
        sn_write_number(writer, "duration", rig->duration);
        sn_write_number(writer, "sampleRate", rig->rate);
        sn_write_flag(writer, "loop", rig->loop);
    }
    sn_sources_write(writer, &rig->sources);
    sn_anatomy_write(writer, rig);
    sn_bones_write(writer, rig);
    sn_controls_write(writer, rig);
    sn_sockets_write(writer, rig);
    sn_tracks_write(writer, "drivers", rig->drivers, rig->driver_count);
    sn_constraints_write(writer, &rig->constraints);
    sn_part_order_write(writer, "drawOrder", rig, rig->draw_order);
    sn_write_array(writer, "parts", SN_LINES);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        sn_write_object(writer, NULL, SN_LINES);
        sn_write_text(writer, "name", part->name);
        sn_cores_write(writer, rig, part);
        write_showing(writer, part);
        write_art(writer, rig, part);
        sn_deformers_write(writer, rig, part);
        sn_weights_write(writer, rig, part);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_actions_write(writer, rig);
    sn_pictures_write(writer, rig);
    sn_write_object_end(writer);
}
