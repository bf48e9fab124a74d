#include "base/memory.h"
#include "formats/rig/rig_json.h"

enum {
    MOST_SHAPES = 1024,
    MOST_CORRECTIVES = 1 << 20
};

static void read_points(sn_json list, const sn_part *part, sn_corrective *corrective)
{
    const int count = sn_json_array(sn_json_require(list), part->point_count);
    corrective->points = SN_NEW(sn_json_context(list), int, count);
    int least = 0;
    SN_JSON_EACH (item, list) {
        const int point = sn_json_integer(item, 0, least, part->point_count - 1);
        corrective->points[corrective->point_count++] = point;
        least = point + 1;
    }
}

static void read_shape(sn_json json, sn_corrective *corrective)
{
    sn_target_shape *shape = &corrective->shapes[corrective->shape_count++];
    int count = 0;
    sn_json_object(json, "at offsets");
    const sn_json at = sn_json_require(sn_json_get(json, "at"));
    shape->weight = sn_json_within(at, 0, -180, 180);
    shape->offsets = sn_json_points(sn_json_get(json, "offsets"), &count);
    if (shape->weight == 0 || (shape > corrective->shapes && shape->weight <= shape[-1].weight)) {
        sn_json_fail(at, "the angles must rise and leave out 0; run weights-solve again without "
                         "the part's \"skin\"");
    }
    if (count != corrective->point_count) {
        sn_json_fail(
            json, "%d offsets for %d points; run weights-solve again without the part's \"skin\"",
            count, corrective->point_count);
    }
}

static sn_corrective_partner *read_partner(sn_json json, const sn_rig *rig)
{
    double angles[3] = {0};
    if (!sn_json_has(json) || !sn_json_object(json, "bone base angles") ||
        !sn_json_numbers(sn_json_get(json, "angles"), angles, 3)) {
        return NULL;
    }
    if (angles[0] > angles[1] || angles[1] > angles[2]) {
        sn_json_fail(sn_json_get(json, "angles"), "the angles fall; list them from least to most");
    }
    const int bone = sn_bone_read(sn_json_get(json, "bone"), rig);
    const sn_corrective_partner partner = {bone, sn_bone_read(sn_json_get(json, "base"), rig),
                                           angles[0], angles[1], angles[2]};
    return SN_COPY(sn_json_context(json), sn_corrective_partner, &partner, 1);
}

static void read_corrective(sn_json json, const sn_rig *rig, const sn_part *part,
                            sn_corrective *corrective)
{
    sn_json_object(json, "bone base partner points shapes");
    corrective->bone = sn_bone_read(sn_json_get(json, "bone"), rig);
    corrective->base = sn_bone_read(sn_json_get(json, "base"), rig);
    corrective->partner = read_partner(sn_json_get(json, "partner"), rig);
    read_points(sn_json_get(json, "points"), part, corrective);
    const sn_json shapes = sn_json_require(sn_json_get(json, "shapes"));
    const int count = sn_json_array(shapes, MOST_SHAPES);
    if (count == 0) {
        sn_json_fail(shapes, "the corrective has no shapes; remove it");
    }
    corrective->shapes = SN_NEW(sn_json_context(json), sn_target_shape, count);
    SN_JSON_EACH (item, shapes) {
        read_shape(item, corrective);
    }
}

void sn_correctives_read(sn_json list, const sn_rig *rig, const sn_part *part)
{
    sn_skin *skin = part->skin;
    skin->correctives =
        SN_NEW(sn_json_context(list), sn_corrective, sn_json_array(list, MOST_CORRECTIVES));
    SN_JSON_EACH (item, list) {
        read_corrective(item, rig, part, &skin->correctives[skin->corrective_count++]);
    }
}

static void write_corrective(sn_writer *writer, const sn_rig *rig, const sn_corrective *corrective)
{
    sn_write_object(writer, NULL, SN_LINES);
    sn_write_text(writer, "bone", rig->bones[corrective->bone].name);
    sn_write_text(writer, "base", rig->bones[corrective->base].name);
    const sn_corrective_partner *partner = corrective->partner;
    if (partner) {
        const double angles[] = {partner->from, partner->peak, partner->to};
        sn_write_object(writer, "partner", SN_INLINE);
        sn_write_text(writer, "bone", rig->bones[partner->bone].name);
        sn_write_text(writer, "base", rig->bones[partner->base].name);
        sn_write_numbers(writer, "angles", angles, SN_COUNT(angles));
        sn_write_object_end(writer);
    }
    sn_write_integers(writer, "points", corrective->points, corrective->point_count);
    sn_write_array(writer, "shapes", SN_LINES);
    for (int i = 0; i < corrective->shape_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_number(writer, "at", corrective->shapes[i].weight);
        sn_write_points(writer, "offsets", corrective->shapes[i].offsets, corrective->point_count,
                        SN_EXACT);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_write_object_end(writer);
}

void sn_correctives_write(sn_writer *writer, const sn_rig *rig, const sn_skin *skin)
{
    if (!skin->is_corrected) {
        return;
    }
    sn_write_array(writer, "correctives", SN_LINES);
    for (int i = 0; i < skin->corrective_count; i++) {
        write_corrective(writer, rig, &skin->correctives[i]);
    }
    sn_write_array_end(writer);
}
