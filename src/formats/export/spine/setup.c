#include <string.h>

#include "base/text.h"
#include "formats/export/document.h"
#include "formats/export/spine/spine.h"
#include "sinew/limits.h"

enum {
    LONGEST_REGION_NAME = 100
};
static const double least_scale = 1e-6;

static bool has_region(const sn_spine *spine, const char *name)
{
    bool has = false;
    for (int i = 0; i < spine->regions.count && !has; i++) {
        has = sn_same_word(spine->regions.items[i].name, name);
    }
    return has;
}

static const char *name_region(const sn_spine *spine, const char *part_name)
{
    char *stem = sn_format(spine->cx, "%.*s", LONGEST_REGION_NAME, part_name);
    for (char *c = stem; c && *c; c++) {
        const bool is_letter = sn_lower(*c) >= 'a' && sn_lower(*c) <= 'z';
        if (!is_letter && !sn_is_digit(*c) && *c != '-') {
            *c = '_';
        }
    }
    const char *name = stem;
    for (int number = 2; name && has_region(spine, name); number++) {
        name = sn_format(spine->cx, "%s-%d", stem, number);
    }
    return name;
}

static int find_region(sn_spine *spine, const sn_part *part, sn_image image)
{
    for (int i = 0; i < spine->regions.count; i++) {
        if (spine->regions.items[i].image.rgba == image.rgba) {
            return i;
        }
    }
    const sn_spine_region region = {name_region(spine, part->name), image};
    return region.name && SN_PUSH(spine->cx, &spine->regions, region) ? spine->regions.count - 1
                                                                      : -1;
}

static bool add_slot(sn_spine *spine, int source, int island)
{
    const sn_baked *baked = spine->baked;
    const char *name = baked->slots.items[source].name;
    if (island > 0) {
        name = sn_format(spine->cx, "%s-island%d", name, island + 1);
    }
    while (island > 0 && name && SN_FIND(baked->slots.items, baked->slots.count, name) >= 0) {
        name = sn_format(spine->cx, "%s_", name);
    }
    return name && SN_PUSH(spine->cx, &spine->slots, (sn_spine_slot){name, .source = source});
}

static bool add_mesh(sn_spine *spine, int index, int first_slot)
{
    sn_context *cx = spine->cx;
    const sn_rig *rig = spine->baked->reel->rig;
    const sn_baked_mesh *mesh = &spine->baked->meshes.items[index];
    const sn_part *part = mesh->part;
    sn_islands islands = {0};
    if (!sn_split_islands(cx, part, &islands)) {
        return sn_fail_within(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text);
    }
    for (int i = 0; i < islands.count; i++) {
        const sn_image picture = rig->pictures[part->mesh->picture].image;
        const sn_image image = sn_island_picture(cx, part, &islands.items[i], picture);
        const sn_spine_attachment made = {index, islands.items[i], find_region(spine, part, image)};
        if (sn_failed(cx) ||
            (first_slot + i == spine->slots.count && !add_slot(spine, mesh->slot, i)) ||
            !SN_PUSH(cx, &spine->slots.items[first_slot + i].attachments, made)) {
            return false;
        }
    }
    return true;
}

bool sn_spine_make(sn_context *cx, const sn_reel *reel, const sn_export_options *options,
                   sn_spine *spine)
{
    *spine = (sn_spine){.cx = cx, .baked = sn_bake(cx, reel, options, SN_MAX_INFLUENCES)};
    for (int i = 0; spine->baked && i < spine->baked->slots.count; i++) {
        const sn_baked_slot *slot = &spine->baked->slots.items[i];
        const int first_slot = spine->slots.count;
        for (int k = 0; k < slot->mesh_count; k++) {
            if (!add_mesh(spine, slot->first_mesh + k, first_slot)) {
                return false;
            }
        }
    }
    if (spine->baked) {
        sn_baked_describe(spine->baked, options->figures);
    }
    return spine->baked && !sn_failed(cx);
}

const char *sn_spine_shown(const sn_spine *spine, const sn_spine_slot *slot, int frame)
{
    const int mesh = spine->baked->slots.items[slot->source].shown[frame];
    for (int i = 0; i < slot->attachments.count; i++) {
        if (slot->attachments.items[i].mesh == mesh) {
            return spine->baked->meshes.items[mesh].part->name;
        }
    }
    return NULL;
}

sn_vec2 sn_spine_setup_scale(const sn_spine *spine, const sn_baked_node *node)
{
    const double *rest = sn_node_value(node, SN_NODE_SCALE, 0);
    const bool is_keyed = node->moves[SN_NODE_SCALE] && spine->baked->reel->animation_count > 0;
    return (sn_vec2){is_keyed && fabs(rest[0]) < least_scale ? 1 : rest[0],
                     is_keyed && fabs(rest[1]) < least_scale ? 1 : rest[1]};
}

void sn_spine_write_bounds(sn_writer *json, const sn_spine *spine)
{
    const sn_box box = spine->baked->reel->bounds;
    const sn_vec2 corner = sn_apply(spine->baked->from_rig, (sn_vec2){box.min.x, box.max.y});
    sn_write_float(json, "x", corner.x);
    sn_write_float(json, "y", corner.y);
    sn_write_float(json, "width", sn_box_size(box).x);
    sn_write_float(json, "height", sn_box_size(box).y);
}

static void write_unless(sn_writer *json, const char *key, double number, double usual)
{
    if (fabs(number - usual) > 1e-12) {
        sn_write_float(json, key, number);
    }
}

static void write_bone(sn_writer *json, const sn_spine *spine, const sn_baked_node *node)
{
    const sn_vec2 scale = sn_spine_setup_scale(spine, node);
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", node->name);
    sn_write_text(json, "parent",
                  node->parent < 0 ? NULL : spine->baked->nodes.items[node->parent].name);
    write_unless(json, "length", node->length, 0);
    write_unless(json, "rotation", *sn_node_value(node, SN_NODE_TURN, 0), 0);
    write_unless(json, "x", sn_node_value(node, SN_NODE_MOVE, 0)[0], 0);
    write_unless(json, "y", sn_node_value(node, SN_NODE_MOVE, 0)[1], 0);
    write_unless(json, "scaleX", scale.x, 1);
    write_unless(json, "scaleY", scale.y, 1);
    sn_write_object_end(json);
}

void sn_spine_write_setup(sn_writer *json, const sn_spine *spine)
{
    const sn_baked *baked = spine->baked;
    sn_write_array(json, "bones", SN_LINES);
    for (int i = 0; i < baked->nodes.count; i++) {
        write_bone(json, spine, &baked->nodes.items[i]);
    }
    sn_write_array_end(json);
    sn_write_array(json, "slots", SN_LINES);
    for (int i = 0; i < spine->slots.count; i++) {
        const sn_spine_slot *slot = &spine->slots.items[i];
        const char *shown = sn_spine_shown(spine, slot, 0);
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_text(json, "name", slot->name);
        sn_write_text(json, "bone", baked->nodes.items[baked->slots.items[slot->source].node].name);
        sn_write_text(json, "attachment", shown);
        if (!shown && spine->is_rigc) {
            sn_write_null(json, "attachment");
        }
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
}

static void write_influence(sn_writer *json, const sn_spine *spine, sn_influence influence,
                            sn_vec2 place)
{
    const sn_baked_node *node = &spine->baked->nodes.items[influence.bone];
    const sn_vec2 local = sn_apply(sn_invert(node->bind), place);
    const bool is_named = spine->is_rigc;
    if (is_named) {
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_text(json, "bone", node->name);
    } else {
        sn_write_number(json, NULL, influence.bone);
    }
    sn_write_float(json, is_named ? "x" : NULL, local.x);
    sn_write_float(json, is_named ? "y" : NULL, local.y);
    sn_write_float(json, is_named ? "weight" : NULL, influence.weight);
    if (is_named) {
        sn_write_object_end(json);
    }
}

/* With the targets as they are at rest. */
static void write_vertex(sn_writer *json, const sn_spine *spine, const sn_baked_mesh *mesh,
                         int point)
{
    const int *starts = mesh->rows.starts;
    sn_vec2 place = mesh->points[point];
    for (int i = 0; i < mesh->targets.count; i++) {
        const sn_baked_target *target = &mesh->targets.items[i];
        place = sn_add(place, sn_scale(target->offsets[point], target->weights[0]));
    }
    if (spine->is_rigc) {
        sn_write_array(json, NULL, SN_INLINE);
    } else {
        sn_write_number(json, NULL, starts[point + 1] - starts[point]);
    }
    for (int i = starts[point]; i < starts[point + 1]; i++) {
        write_influence(json, spine, mesh->rows.influences[i], place);
    }
    if (spine->is_rigc) {
        sn_write_array_end(json);
    }
}

static void write_attachment(sn_writer *json, const sn_spine *spine,
                             const sn_spine_attachment *attachment)
{
    const sn_baked_mesh *mesh = &spine->baked->meshes.items[attachment->mesh];
    const sn_spine_region *region = &spine->regions.items[attachment->region];
    const sn_island *island = &attachment->island;
    sn_write_object(json, mesh->part->name, SN_LINES);
    sn_write_text(json, "type", "mesh");
    if (spine->is_rigc) {
        sn_write_text(json, "image", sn_phrase_of("%s.png", region->name).text);
    } else {
        sn_write_text(json, "path", region->name);
        sn_write_number(json, "width", region->image.width);
        sn_write_number(json, "height", region->image.height);
    }
    sn_write_number(json, "hull", island->hull);
    sn_write_array(json, "uvs", SN_INLINE);
    for (int i = 0; i < island->points.count; i++) {
        const sn_vec2 texel = mesh->part->mesh->texels[island->points.items[i]];
        sn_write_rounded(json, NULL, texel.x / region->image.width, 7);
        sn_write_rounded(json, NULL, texel.y / region->image.height, 7);
    }
    sn_write_array_end(json);
    sn_write_integers(json, "triangles", (const int *)island->triangles.items,
                      3 * island->triangles.count);
    sn_write_array(json, spine->is_rigc ? "weights" : "vertices", SN_INLINE);
    for (int i = 0; i < island->points.count; i++) {
        write_vertex(json, spine, mesh, island->points.items[i]);
    }
    sn_write_array_end(json);
    sn_write_object_end(json);
}

void sn_spine_write_skin(sn_writer *json, const sn_spine *spine)
{
    for (int i = 0; i < spine->slots.count; i++) {
        const sn_spine_slot *slot = &spine->slots.items[i];
        sn_write_object(json, slot->name, SN_LINES);
        for (int k = 0; k < slot->attachments.count; k++) {
            write_attachment(json, spine, &slot->attachments.items[k]);
        }
        sn_write_object_end(json);
    }
}
