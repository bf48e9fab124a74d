#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "formats/rig/drawing_json.h"
#include "sinew/limits.h"

enum {
    MOST_MORPHS = 1024,
    MOST_INBETWEENS = 256
};

/* Handles go with their point, and are then moved by their own offsets. */
static void read_vertex_offset(sn_json json, int points_per_vertex, sn_vec2 *offsets)
{
    const sn_vec2 none = {0, 0};
    sn_json_object(json, points_per_vertex == 1 ? "point" : "point inTangent outTangent");
    const sn_vec2 move = sn_json_point(sn_json_get(json, "point"), none);
    offsets[points_per_vertex / 2] = move;
    if (points_per_vertex == 3) {
        offsets[SN_VERTEX_IN] = sn_add(move, sn_json_point(sn_json_get(json, "inTangent"), none));
        offsets[SN_VERTEX_OUT] = sn_add(move, sn_json_point(sn_json_get(json, "outTangent"), none));
    }
}

static sn_vec2 *read_offsets(sn_json list, int vertex_count, int points_per_vertex)
{
    const int count = sn_json_array(sn_json_require(list), 2 * SN_MAX_POINTS);
    const bool is_flat = cJSON_IsNumber(sn_json_first(list).node);
    const int per_vertex = is_flat ? 2 * points_per_vertex : 1;
    if (count != vertex_count * per_vertex) {
        sn_json_fail(list,
                     "shape_path_morph_vertex_count_mismatch: %g offsets for %d vertices; give one "
                     "for each vertex, with {} for those that stay",
                     (double)count / per_vertex, vertex_count);
        return NULL;
    }
    if (is_flat) {
        return sn_json_points(list, &vertex_count);
    }
    sn_vec2 *offsets = SN_NEW(sn_json_context(list), sn_vec2, vertex_count * points_per_vertex);
    ptrdiff_t vertex = 0;
    SN_JSON_EACH (item, list) {
        read_vertex_offset(item, points_per_vertex, offsets + points_per_vertex * vertex++);
    }
    return offsets;
}

static int by_weight(const void *a, const void *b)
{
    const double first = ((const sn_target_shape *)a)->weight;
    const double second = ((const sn_target_shape *)b)->weight;
    return (first > second) - (first < second);
}

static void read_shapes(sn_json json, int vertex_count, int points_per_vertex, sn_morph *morph)
{
    const sn_json inbetweens = sn_json_get(json, "inbetweens");
    morph->shapes = SN_NEW(sn_json_context(json), sn_target_shape,
                           1 + sn_json_array(inbetweens, MOST_INBETWEENS));
    if (!morph->shapes) {
        return;
    }
    morph->shapes[morph->shape_count++] = (sn_target_shape){
        1, read_offsets(sn_json_get(json, "offsets"), vertex_count, points_per_vertex)};
    SN_JSON_EACH (item, inbetweens) {
        sn_json_object(item, "at offsets");
        const sn_json at = sn_json_require(sn_json_get(item, "at"));
        const double weight = sn_json_number(at, 0);
        bool taken = weight == 0;
        for (int i = 0; i < morph->shape_count; i++) {
            taken = taken || morph->shapes[i].weight == weight;
        }
        if (taken) {
            sn_json_fail(
                at, "weight %g already has a shape (0 is the base and 1 the target); give another",
                weight);
        }
        morph->shapes[morph->shape_count++] = (sn_target_shape){
            weight, read_offsets(sn_json_get(item, "offsets"), vertex_count, points_per_vertex)};
    }
    qsort(morph->shapes, (size_t)morph->shape_count, sizeof *morph->shapes, by_weight);
}

/* With no weight of its own, a target follows the control of its name. */
static void read_weight(sn_json json, const sn_rig *rig, sn_morph *morph)
{
    const sn_json weight = sn_json_get(json, "weight");
    const sn_factor namesake = {morph->name,
                                SN_FIND(rig->controls, rig->control_count, morph->name)};
    if (!sn_json_has(weight) && namesake.control < 0) {
        sn_json_fail(
            weight,
            "nothing drives the target; give it a \"weight\", or add a control named \"%s\"",
            morph->name);
    }
    if (sn_rig_number_read(weight, rig, 1, &morph->weight) && !sn_json_has(weight)) {
        morph->weight.factors = SN_COPY(sn_json_context(json), sn_factor, &namesake, 1);
        morph->weight.factor_count = 1;
    }
}

sn_morph *sn_morphs_read(sn_json map, const sn_rig *rig, int vertex_count, int points_per_vertex,
                         int *count)
{
    *count = sn_json_map(map, MOST_MORPHS);
    if (*count == 0) {
        return NULL;
    }
    sn_morph *morphs = SN_NEW(sn_json_context(map), sn_morph, *count);
    sn_morph *morph = morphs;
    SN_JSON_EACH (item, map) {
        morph->name = sn_copy_text(sn_json_context(map), item.node->string);
        if (morph->name && sn_json_object(item, "offsets inbetweens weight")) {
            read_shapes(item, vertex_count, points_per_vertex, morph);
            read_weight(item, rig, morph);
        }
        morph++;
    }
    return morphs;
}

static void write_morph(sn_writer *writer, const sn_morph *morph, int point_count)
{
    sn_write_object(writer, morph->name, SN_INLINE);
    sn_channel_write(writer, "weight", &morph->weight);
    for (int i = 0; i < morph->shape_count; i++) {
        if (morph->shapes[i].weight == 1) {
            sn_write_points(writer, "offsets", morph->shapes[i].offsets, point_count, SN_EXACT);
        }
    }
    if (morph->shape_count > 1) {
        sn_write_array(writer, "inbetweens", SN_INLINE);
        for (int i = 0; i < morph->shape_count; i++) {
            if (morph->shapes[i].weight != 1) {
                sn_write_object(writer, NULL, SN_INLINE);
                sn_write_number(writer, "at", morph->shapes[i].weight);
                sn_write_points(writer, "offsets", morph->shapes[i].offsets, point_count, SN_EXACT);
                sn_write_object_end(writer);
            }
        }
        sn_write_array_end(writer);
    }
    sn_write_object_end(writer);
}

void sn_morphs_write(sn_writer *writer, const sn_morph *morphs, int count, int point_count)
{
    if (count == 0) {
        return;
    }
    sn_write_object(writer, "morphs", SN_LINES);
    for (int i = 0; i < count; i++) {
        write_morph(writer, &morphs[i], point_count);
    }
    sn_write_object_end(writer);
}
