/* One rig's pose in a frame of `sinew.trace/1`. */
#include <endian.h>
#include <string.h>

#include "base/memory.h"
#include "formats/picture/pictures.h"
#include "formats/rig/rig_json.h"
#include "formats/trace/trace_json.h"
#include "rig/implied.h"
#include "sinew/limits.h"

enum {
    POINT_BYTES = 8
};

/* A rigid part is placed from its bone, so the bone's axes need more places than its origin. */
enum {
    AXIS_DECIMALS = 12,
    PLACE_DECIMALS = 9,
    LOOK_DECIMALS = 6,
    SOCKET_DECIMALS = 6
};

/* World units; less than the last place of a bone. */
static const double UNMOVED = 1e-10;

sn_json sn_frame_member(sn_json object, sn_json *expected, const char *name)
{
    const bool in_order =
        expected->node && expected->node->string && strcmp(expected->node->string, name) == 0;
    const sn_json found = in_order ? *expected : sn_json_require(sn_json_named(object, name));
    *expected = sn_json_next(found);
    return found;
}

static double unpack_float(const uint8_t *bytes)
{
    uint32_t bits = 0;
    float value = 0;
    memcpy(&bits, bytes, sizeof bits);
    bits = le32toh(bits);
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void pack_float(uint8_t *bytes, double number)
{
    const float value = (float)number;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = htole32(bits);
    memcpy(bytes, &bits, sizeof bits);
}

static void read_points(sn_json json, int count, sn_vec2 *points)
{
    SN_SCRATCH(scratch, sn_json_context(json));
    const sn_bytes bytes = sn_json_bytes(json, &scratch);
    if (!bytes.data || bytes.size != (size_t)count * POINT_BYTES) {
        sn_json_fail(json, "%zu bytes are not the part's %d points; make the trace again",
                     bytes.size, count);
        return;
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *packed = bytes.data + (size_t)i * POINT_BYTES;
        points[i] = (sn_vec2){unpack_float(packed), unpack_float(packed + 4)};
        if (!(fabs(points[i].x) <= SN_MAX_MAGNITUDE && fabs(points[i].y) <= SN_MAX_MAGNITUDE)) {
            sn_json_fail(json,
                         "point %d is not finite, or past the limit of %g; make the trace again", i,
                         SN_MAX_MAGNITUDE);
            return;
        }
    }
}

/* A part's looks are the numbers of its tracked fields, node after node. */
static void read_looks(sn_json list, const sn_drawing *drawing, sn_look *looks)
{
    sn_json item = sn_json_first(list);
    for (int node = 0; node < drawing->node_count; node++) {
        for (sn_look_field field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
            int count = 0;
            double *numbers = sn_look_numbers(&looks[node], field, &count);
            for (int i = 0; drawing->nodes[node]->look_tracks[field] && i < count; i++) {
                numbers[i] = sn_json_number(sn_json_require(item), 0);
                item = sn_json_next(item);
            }
        }
    }
}

static void write_looks(sn_writer *writer, const sn_part *part, const sn_look *looks)
{
    sn_write_array(writer, part->name, SN_INLINE);
    for (int node = 0; node < part->drawing->node_count; node++) {
        sn_look look = looks[node];
        for (sn_look_field field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
            int count = 0;
            const double *numbers = sn_look_numbers(&look, field, &count);
            for (int i = 0; part->drawing->nodes[node]->look_tracks[field] && i < count; i++) {
                sn_write_rounded(writer, NULL, numbers[i], LOOK_DECIMALS);
            }
        }
    }
    sn_write_array_end(writer);
}

static void read_hidden(sn_json list, const sn_rig *rig, sn_pose *pose)
{
    sn_json_array(list, SN_MAX_PARTS);
    sn_json item = sn_json_first(list);
    for (int i = 0; i < rig->part_count; i++) {
        const char *name = cJSON_GetStringValue(item.node);
        const bool hidden = name && strcmp(name, rig->parts[i].name) == 0;
        sn_pose_set_hidden(rig, i, hidden, pose);
        item = hidden ? sn_json_next(item) : item;
    }
    if (sn_json_has(item)) {
        sn_json_fail(item, "expected the name of a part, in the rig's order; make the trace again");
    }
}

static void read_order(sn_json list, const sn_rig *rig, sn_pose *pose)
{
    if (sn_json_has(list)) {
        sn_part_order_read(list, rig, pose->order);
    } else {
        memcpy(pose->order, rig->draw_order, (size_t)rig->part_count * sizeof(int));
    }
}

static void read_parts(sn_json json, const sn_rig *rig, sn_pose *pose)
{
    SN_SCRATCH(scratch, sn_json_context(json));
    sn_affine *palette = SN_NEW(&scratch, sn_affine, rig->bone_count);
    const sn_json parts = sn_json_get(json, "parts");
    sn_json expected = sn_json_first(parts);
    for (int i = 0; i < rig->part_count && !sn_json_failed(json); i++) {
        const sn_part *part = &rig->parts[i];
        if (pose->hidden[i]) {
            continue;
        }
        if (pose->looks[i]) {
            read_looks(sn_json_require(sn_json_named(sn_json_get(json, "looks"), part->name)),
                       part->drawing, pose->looks[i]);
        }
        const bool is_rigid = sn_part_is_rigid(part);
        const sn_json points = is_rigid ? parts : sn_frame_member(parts, &expected, part->name);
        if (is_rigid || cJSON_IsFalse(points.node)) {
            sn_pose_place_implied(rig, i, palette, pose);
        } else {
            read_points(points, part->point_count, pose->points[i]);
        }
    }
}

void sn_pose_read(sn_json json, const sn_rig *rig, sn_pose *pose)
{
    const sn_json bones = sn_json_get(json, "bones");
    sn_json expected = sn_json_first(bones);
    for (int i = 0; i < rig->bone_count; i++) {
        pose->bones[i] = sn_json_affine(sn_frame_member(bones, &expected, rig->bones[i].name));
    }
    const sn_json controls = sn_json_get(json, "controls");
    expected = sn_json_first(controls);
    for (int i = 0; i < rig->control_count; i++) {
        pose->controls[i] =
            sn_json_number(sn_frame_member(controls, &expected, rig->controls[i].name), 0);
    }
    read_hidden(sn_json_get(json, "hidden"), rig, pose);
    read_order(sn_json_get(json, "order"), rig, pose);
    read_parts(json, rig, pose);
}

void sn_write_transform(sn_writer *writer, const char *key, sn_affine transform)
{
    const sn_affine m = transform;
    const double numbers[] = {m.a, m.b, m.c, m.d, m.x, m.y};
    sn_write_array(writer, key, SN_INLINE);
    for (int k = 0; k < SN_COUNT(numbers); k++) {
        sn_write_rounded(writer, NULL, numbers[k], k < 4 ? AXIS_DECIMALS : PLACE_DECIMALS);
    }
    sn_write_array_end(writer);
}

static void write_skeleton(sn_writer *writer, const sn_rig *rig, const sn_pose *pose)
{
    sn_write_object(writer, "bones", SN_INLINE);
    for (int i = 0; i < rig->bone_count; i++) {
        sn_write_transform(writer, rig->bones[i].name, pose->bones[i]);
    }
    sn_write_object_end(writer);
    if (rig->control_count > 0) {
        sn_write_object(writer, "controls", SN_INLINE);
        for (int i = 0; i < rig->control_count; i++) {
            sn_write_rounded(writer, rig->controls[i].name, pose->controls[i], PLACE_DECIMALS);
        }
        sn_write_object_end(writer);
    }
}

static void write_sockets(sn_writer *writer, const sn_rig *rig, const sn_pose *pose,
                          sn_affine placement)
{
    if (rig->socket_count == 0) {
        return;
    }
    sn_write_object(writer, "sockets", SN_INLINE);
    for (int i = 0; i < rig->socket_count; i++) {
        const sn_affine m = sn_compose(placement, sn_socket_frame(&rig->sockets[i], pose->bones));
        const sn_vec2 pair[] = {sn_origin(m), sn_normalize((sn_vec2){m.a, m.c})};
        sn_write_points(writer, rig->sockets[i].name, pair, 2, SOCKET_DECIMALS);
    }
    sn_write_object_end(writer);
}

/* Opens a container at its first item, so that an empty one is left out. */
static void open_once(sn_writer *writer, const char *key, bool is_array, bool *is_open)
{
    if (!*is_open) {
        (is_array ? sn_write_array : sn_write_object)(writer, key, SN_INLINE);
    }
    *is_open = true;
}

static void write_showing(sn_writer *writer, const sn_rig *rig, const sn_pose *pose)
{
    bool any_hidden = false;
    bool reordered = false;
    for (int i = 0; i < rig->part_count; i++) {
        reordered = reordered || sn_pose_part_at(rig, pose, i) != rig->draw_order[i];
        if (!sn_pose_shows(pose, i)) {
            open_once(writer, "hidden", true, &any_hidden);
            sn_write_text(writer, NULL, rig->parts[i].name);
        }
    }
    if (any_hidden) {
        sn_write_array_end(writer);
    }
    if (reordered) {
        sn_part_order_write(writer, "order", rig, pose->order);
    }
}

static void write_all_looks(sn_writer *writer, const sn_rig *rig, const sn_pose *pose)
{
    bool has_looks = false;
    for (int i = 0; i < rig->part_count; i++) {
        if (pose->looks[i] && sn_pose_shows(pose, i)) {
            open_once(writer, "looks", false, &has_looks);
            write_looks(writer, &rig->parts[i], pose->looks[i]);
        }
    }
    if (has_looks) {
        sn_write_object_end(writer);
    }
}

static bool follows_from_bones(const sn_rig *rig, int index, const sn_pose *pose)
{
    const sn_part *part = &rig->parts[index];
    if (sn_part_is_implied(part) || !part->drawing) {
        return part->drawing != NULL;
    }
    const sn_affine carry = sn_pose_carry(rig, index, pose);
    for (int i = 0; i < part->point_count; i++) {
        const sn_vec2 miss = sn_sub(pose->points[index][i], sn_apply(carry, part->points[i]));
        if (!(fabs(miss.x) <= UNMOVED && fabs(miss.y) <= UNMOVED)) {
            return false;
        }
    }
    return true;
}

static void write_parts(sn_writer *writer, const sn_rig *rig, const sn_pose *pose,
                        sn_packing packing)
{
    sn_write_object(writer, "parts", SN_INLINE);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (sn_part_is_rigid(part) || !sn_pose_shows(pose, i)) {
            continue;
        }
        if (packing.spares_points && follows_from_bones(rig, i, pose)) {
            sn_write_flag(writer, part->name, false);
            continue;
        }
        for (int point = 0; point < part->point_count; point++) {
            uint8_t *packed = packing.bytes + (size_t)point * POINT_BYTES;
            pack_float(packed, pose->points[i][point].x);
            pack_float(packed + 4, pose->points[i][point].y);
        }
        sn_write_base64(writer, part->name, packing.bytes, (size_t)part->point_count * POINT_BYTES);
    }
    sn_write_object_end(writer);
}

void sn_pose_write(sn_writer *writer, const sn_rig *rig, const sn_pose *pose, sn_affine placement,
                   sn_packing packing)
{
    write_skeleton(writer, rig, pose);
    write_sockets(writer, rig, pose, placement);
    write_showing(writer, rig, pose);
    write_all_looks(writer, rig, pose);
    write_parts(writer, rig, pose, packing);
}
