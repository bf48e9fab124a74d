/* `sinew.rig/1` and `ogs.skin-rig/1`, which it extends. */
#include "formats/rig_json.h"

#include "base/memory.h"
#include "formats/constraints_json.h"
#include "formats/pictures.h"
#include "formats/sources.h"
#include "formats/tracks_json.h"
#include "rig/bind.h"
#include "sinew/limits.h"

static void read_controls(sn_json map, sn_rig *rig)
{
    rig->controls = SN_NEW(sn_json_context(map), sn_control, sn_json_map(map, SN_MAX_CONTROLS));
    SN_JSON_EACH (item, map) {
        sn_control *control = &rig->controls[rig->control_count++];
        sn_json_object(item, "default min max");
        control->name = sn_copy_text(sn_json_context(map), item.node->string);
        control->min = sn_json_number(sn_json_get(item, "min"), -INFINITY);
        control->max = sn_json_within(sn_json_get(item, "max"), INFINITY, control->min, INFINITY);
        control->rest =
            sn_json_within(sn_json_get(item, "default"), sn_clamp(0, control->min, control->max),
                           control->min, control->max);
    }
}

static void read_parts(sn_json root, bool is_ogs, sn_rig *rig)
{
    const sn_json list = sn_json_require(sn_json_get(root, "parts"));
    const sn_json carried = sn_json_get(root, "pictures");
    rig->parts = SN_NEW(sn_json_context(root), sn_part, sn_json_array(list, SN_MAX_PARTS));
    SN_JSON_EACH (item, list) {
        sn_part part = sn_part_defaults();
        sn_json_object(item, "name image origin at density bones mesh weights lint skin");
        part.name = sn_json_name(sn_json_get(item, "name"));
        if (SN_FIND(rig->parts, rig->part_count, part.name) >= 0) {
            sn_json_fail(sn_json_get(item, "name"), "two parts are named \"%s\"; rename one",
                         part.name);
        }
        if (is_ogs) {
            sn_json_require(sn_json_get(item, "origin"));
            sn_json_require(sn_json_get(item, "at"));
            sn_json_require(sn_json_get(item, "density"));
        }
        if (sn_cores_read(item, rig, &part) && sn_mesh_read(item, carried, rig, &part) &&
            sn_weights_read(item, carried, rig, &part)) {
            rig->parts[rig->part_count++] = part;
        }
    }
}

bool sn_draw_order_read(sn_json list, sn_rig *rig)
{
    sn_context *cx = sn_json_context(list);
    SN_SCRATCH(scratch, cx);
    bool *listed = SN_NEW(&scratch, bool, rig->part_count);
    rig->draw_order = SN_NEW(cx, int, rig->part_count);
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
        rig->draw_order[count++] = part;
    }
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        if (!sn_json_has(list)) {
            rig->draw_order[i] = i;
        } else if (!listed[i]) {
            sn_json_fail(list, "part \"%s\" is left out; list every part once, back to front",
                         rig->parts[i].name);
        }
    }
    return !sn_failed(cx);
}

/* The canvas of a rig that names none: every picture, whole. */
static sn_box cover_pictures(const sn_rig *rig)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_mesh *mesh = rig->parts[i].mesh;
        const sn_image *image = &rig->pictures[mesh->picture].image;
        const sn_affine placement = sn_mesh_placement(mesh);
        box = sn_box_with(box, sn_origin(placement));
        box = sn_box_with(box, sn_apply(placement, (sn_vec2){image->width, image->height}));
    }
    for (int i = 0; i < rig->bone_count && rig->part_count == 0; i++) {
        const sn_bone *bone = &rig->bones[i];
        box = sn_box_with(box, sn_origin(bone->setup));
        box = sn_box_with(box, sn_apply(bone->setup, (sn_vec2){bone->length, 0}));
    }
    return box;
}

bool sn_rig_from_json(sn_json root, sn_rig *rig)
{
    sn_context *cx = sn_json_context(root);
    const int schema = sn_json_schema(root, "sinew.rig/1 ogs.skin-rig/1");
    if (schema < 0 ||
        !sn_json_object(root, "schema units canvas bones controls drivers parts drawOrder pictures "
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
    read_controls(sn_json_get(root, "controls"), rig);
    read_parts(root, schema == 1, rig);
    if (sn_failed(cx) || !sn_draw_order_read(sn_json_get(root, "drawOrder"), rig)) {
        return false;
    }
    rig->canvas = sn_json_box(sn_json_get(root, "canvas"), cover_pictures(rig));
    rig->drivers = sn_tracks_read(sn_json_get(root, "drivers"), &rig->driver_count);
    return sn_constraints_read(root, sn_json_get(root, "fixedContacts"), (sn_frame_clock){0},
                               &rig->constraints) &&
           sn_bind_tracks(cx, rig, rig->drivers, rig->driver_count, rig->file, "drivers") &&
           sn_bind_constraints(cx, rig, &rig->constraints, rig->file);
}

static void write_controls(sn_writer *writer, const sn_rig *rig)
{
    if (rig->control_count == 0) {
        return;
    }
    sn_write_object(writer, "controls", SN_LINES);
    for (int i = 0; i < rig->control_count; i++) {
        const sn_control *control = &rig->controls[i];
        sn_write_object(writer, control->name, SN_INLINE);
        sn_write_number(writer, "default", control->rest);
        sn_write_unless(writer, "min", control->min, -INFINITY);
        sn_write_unless(writer, "max", control->max, INFINITY);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
}

static void write_draw_order(sn_writer *writer, const sn_rig *rig)
{
    sn_write_array(writer, "drawOrder", SN_INLINE);
    for (int i = 0; i < rig->part_count; i++) {
        sn_write_text(writer, NULL, rig->parts[rig->draw_order[i]].name);
    }
    sn_write_array_end(writer);
}

void sn_rig_to_json(sn_writer *writer, const char *key, const sn_rig *rig)
{
    sn_write_object(writer, key, SN_LINES);
    sn_write_text(writer, "schema", "sinew.rig/1");
    sn_write_text(writer, "units", rig->units);
    sn_write_box(writer, "canvas", rig->canvas);
    sn_sources_write(writer, &rig->sources);
    sn_bones_write(writer, rig);
    write_controls(writer, rig);
    sn_tracks_write(writer, "drivers", rig->drivers, rig->driver_count);
    sn_constraints_write(writer, &rig->constraints);
    write_draw_order(writer, rig);
    sn_write_array(writer, "parts", SN_LINES);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        sn_write_object(writer, NULL, SN_LINES);
        sn_write_text(writer, "name", part->name);
        sn_cores_write(writer, rig, part);
        sn_mesh_write(writer, rig, part);
        sn_weights_write(writer, rig, part);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_pictures_write(writer, rig);
    sn_write_object_end(writer);
}
