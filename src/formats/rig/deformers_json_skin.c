/* The skin deformer. Its bones become the part's cores and its rows the part's painted rows, in
 * weights_json.c; what is left is read here. */
#include "base/memory.h"
#include "formats/rig/deformers_json.h"
#include "formats/rig/rig_json.h"

sn_json sn_skin_member(sn_json json, const char *key)
{
    const sn_json list = sn_json_get(json, "deformers");
    sn_json_array(list, SN_MAX_DEFORMERS);
    SN_JSON_EACH (item, list) {
        const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(item.node, "type"));
        if (type && sn_same_word(type, "skin")) {
            return sn_json_get(item, key);
        }
    }
    return (sn_json){.document = json.document, .parent = json.node, .key = key};
}

/* Returns whether the author said anything about it. */
static bool read_falloff(sn_json json, bool is_allowed, sn_falloff *falloff)
{
    *falloff = (sn_falloff){.width = 1};
    if (!cJSON_IsObject(json.node)) {
        return false;
    }
    sn_json_object(json, "bone layer end radius falloff");
    const sn_json radius = sn_json_get(json, "radius");
    const sn_json width = sn_json_get(json, "falloff");
    if (!is_allowed && (sn_json_has(radius) || sn_json_has(width))) {
        sn_json_fail(sn_json_has(radius) ? radius : width,
                     "the skin's weights do not come from a falloff, so this would do nothing; "
                     "remove either it or \"weights\"");
    }
    falloff->has_end = sn_json_has(sn_json_get(json, "end"));
    falloff->end = sn_json_point(sn_json_get(json, "end"), falloff->end);
    falloff->radius = sn_json_positive(radius, 0);
    falloff->width = sn_json_within(width, 1, 0, 16);
    return falloff->has_end || sn_json_has(radius) || sn_json_has(width);
}

/* Bones that are only pivots have no cores for the harmonic solver to hold. */
static bool are_pivots(const sn_rig *rig, const sn_part *part)
{
    for (int i = 0; i < part->core_count; i++) {
        if (rig->bones[part->cores[i].bone].length > 0) {
            return false;
        }
    }
    return true;
}

void sn_skinning_read(sn_json json, const sn_rig *rig, const sn_part *part, sn_skinning *skin)
{
    const sn_json own = sn_json_get(json, "bones");
    const sn_json weights = sn_skin_member(json, "weights");
    const bool wants_falloff =
        !cJSON_IsArray(weights.node) && sn_json_word(weights, "solved falloff", 0) == 1;
    const bool is_allowed = wants_falloff || !sn_json_has(weights);
    *skin = (sn_skinning){.home = sn_json_has(own) ? sn_bone_read(sn_json_first(own), rig)
                                                   : part->cores[0].bone,
                          .falloffs = SN_NEW(sn_json_context(json), sn_falloff, part->core_count)};
    if (!skin->falloffs) {
        return;
    }
    for (int i = 0; i < part->core_count; i++) {
        skin->falloffs[i].width = 1;
    }
    bool is_described = are_pivots(rig, part);
    int core = 0;
    SN_JSON_EACH (item, sn_skin_member(json, "bones")) {
        is_described |= read_falloff(item, is_allowed, &skin->falloffs[core++]);
    }
    if (!wants_falloff && !(is_allowed && is_described)) {
        skin->falloffs = NULL;
    }
}

void sn_skinning_write(sn_writer *writer, const sn_rig *rig, const sn_part *part,
                       const sn_skinning *skin)
{
    sn_write_text(writer, "weights", skin->falloffs ? "falloff" : "solved");
    sn_write_array(writer, "bones", SN_LINES);
    for (int i = 0; i < part->core_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "bone", rig->bones[part->cores[i].bone].name);
        if (skin->falloffs) {
            const sn_falloff *falloff = &skin->falloffs[i];
            if (falloff->has_end) {
                sn_write_point(writer, "end", falloff->end);
            }
            sn_write_unless(writer, "radius", falloff->radius, 0);
            sn_write_unless(writer, "falloff", falloff->width, 1);
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}
