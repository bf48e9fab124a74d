#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "formats/picture/pictures.h"
#include "formats/rig/deformers_json.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"
#include "rig/skinning.h"
#include "sinew/limits.h"

static const char METHOD_WORDS[] = "harmonic nearest painted falloff";
static const char *const METHOD_NAMES[] = {"harmonic", "nearest", "painted", "falloff"};

/* A skin deformer's bones take the place of the part's own. */
static sn_json list_of_cores(sn_json json)
{
    const sn_json own = sn_json_get(json, "bones");
    const sn_json skinned = sn_skin_member(json, "bones");
    if (!sn_json_has(skinned)) {
        return sn_json_require(own);
    }
    if (sn_json_has(own) && sn_json_array(own, SN_MAX_BONES) != 1) {
        sn_json_fail(own, "the skin deformer lists the part's bones; leave here only the one that "
                          "carries the part when the skin's mix is 0");
    }
    return skinned;
}

bool sn_cores_read(sn_json json, const sn_rig *rig, sn_part *part)
{
    const sn_json list = list_of_cores(json);
    const int count = sn_json_array(list, SN_MAX_BONES);
    if (count == 0) {
        return sn_json_fail(list, "the part has no bones; list at least one");
    }
    part->cores = SN_NEW(sn_json_context(json), sn_core, count);
    SN_JSON_EACH (item, list) {
        const int bone = sn_bone_read(
            cJSON_IsObject(item.node) ? sn_json_either(item, "bone", "layer") : item, rig);
        if (bone >= 0 && sn_part_core_of(part, bone) >= 0) {
            sn_json_fail(item, "bone \"%s\" is listed twice; keep one", rig->bones[bone].name);
        }
        part->cores[part->core_count++] = sn_core_defaults(bone);
    }
    return !sn_json_failed(json);
}

/* Checks that a setting given per bone names only the part's bones. */
static void check_own_bones(sn_json setting, const sn_rig *rig, const sn_part *part)
{
    if (!cJSON_IsObject(setting.node) || sn_json_map(setting, SN_MAX_BONES) == 0) {
        return;
    }
    SN_JSON_EACH (item, setting) {
        const int bone = sn_bone_named(item, rig, item.node->string);
        if (bone >= 0 && sn_part_core_of(part, bone) < 0) {
            sn_json_fail(
                item,
                "\"%s\" is not one of the part's bones; add it to \"bones\" or remove it here",
                item.node->string);
        }
    }
}

/* A setting is one value for all the part's bones, or an object with one for some of them. */
static sn_json setting_for(sn_json setting, const char *bone)
{
    return cJSON_IsObject(setting.node) ? sn_json_named(setting, bone) : setting;
}

static void read_inset(sn_json json, sn_core *core)
{
    sn_vec2 inset = {core->head_inset, core->tail_inset};
    if (cJSON_IsArray(json.node)) {
        inset = sn_json_point(json, inset);
    } else {
        inset.x = inset.y = sn_json_number(json, inset.x);
    }
    if (inset.x < 0 || inset.y < 0 || inset.x + inset.y >= 1) {
        sn_json_fail(
            json, "insets of %g and %g leave no core; keep each at 0 or more and their sum under 1",
            inset.x, inset.y);
    }
    core->has_default_insets = !sn_json_has(json);
    core->head_inset = inset.x;
    core->tail_inset = inset.y;
}

static void read_settings(sn_json json, sn_json carried, sn_rig *rig, sn_part *part)
{
    sn_json_object(json, "handleRadius coreInset maxInfluences pruneBelow painted");
    const sn_json radius = sn_json_get(json, "handleRadius");
    const sn_json inset = sn_json_get(json, "coreInset");
    const sn_json painted = sn_json_get(json, "painted");
    check_own_bones(radius, rig, part);
    check_own_bones(inset, rig, part);
    check_own_bones(painted, rig, part);
    for (int i = 0; i < part->core_count; i++) {
        sn_core *core = &part->cores[i];
        const char *bone = rig->bones[core->bone].name;
        core->radius = sn_json_positive(setting_for(radius, bone), 0);
        read_inset(setting_for(inset, bone), core);
        if (cJSON_IsObject(painted.node) && sn_json_has(sn_json_named(painted, bone))) {
            core->painted_map = sn_picture_read(sn_json_named(painted, bone), carried, rig);
        }
    }
    if (sn_json_has(painted) && !cJSON_IsObject(painted.node)) {
        sn_painted_rows_read(painted, false, rig, part);
    } else if (sn_json_has(painted) && part->drawing) {
        sn_json_fail(painted, "weight maps lie over a picture, and this part is a drawing; give "
                              "it rows of weights instead");
    }
    part->max_influences = sn_json_integer(sn_json_get(json, "maxInfluences"), part->max_influences,
                                           1, SN_MAX_INFLUENCES);
    part->prune_below = sn_json_within(sn_json_get(json, "pruneBelow"), part->prune_below, 0, 1);
}

/* Editing a drawing changes how many points it is cut into, so its old rows no longer fit. */
static bool is_outgrown(sn_json rows, const sn_rig *rig, const sn_part *part)
{
    if (!part->drawing || sn_json_array(rows, SN_MAX_POINTS) == part->point_count) {
        return false;
    }
    char inputs[SN_HASH_TEXT_SIZE];
    sn_skin_inputs(rig, part, inputs);
    return strcmp(inputs, part->skin->inputs) != 0;
}

/* Stands in for outgrown rows until they are solved again; the skin's hash says that it is stale.
 */
static void follow_first_bone(sn_context *cx, const sn_part *part, sn_weight_rows *rows)
{
    rows->starts = SN_NEW(cx, int, part->point_count + 1);
    rows->influences = SN_NEW(cx, sn_influence, part->point_count);
    for (int point = 0; rows->starts && rows->influences && point < part->point_count; point++) {
        rows->influences[point] = (sn_influence){part->cores[0].bone, 1};
        rows->starts[point + 1] = point + 1;
    }
}

/* A core that the skin does not list was added after solving, which its hash shows. */
static void read_skin(sn_json json, const sn_rig *rig, sn_part *part)
{
    sn_skin *skin = sn_skin_blank(sn_json_context(json), rig, part);
    if (!skin || !sn_json_object(json, "method inputs cores rows correctives")) {
        return;
    }
    part->skin = skin;
    skin->method = (sn_weight_method)sn_json_word(sn_json_get(json, "method"), METHOD_WORDS,
                                                  SN_WEIGHTS_HARMONIC);
    sn_hash_read(sn_json_get(json, "inputs"), skin->inputs);
    skin->is_corrected = sn_json_has(sn_json_get(json, "correctives"));
    if (is_outgrown(sn_json_get(json, "rows"), rig, part)) {
        follow_first_bone(sn_json_context(json), part, &skin->rows);
        return;
    }
    sn_rows_read(sn_json_get(json, "rows"), rig, part, &skin->rows);
    sn_correctives_read(sn_json_get(json, "correctives"), rig, part);
    for (int i = 0; i < part->core_count; i++) {
        const sn_json core =
            sn_json_named(sn_json_get(json, "cores"), rig->bones[part->cores[i].bone].name);
        if (!sn_json_has(core) || !sn_json_object(core, "bind radius inset handles")) {
            continue;
        }
        skin->bind[i] = sn_json_affine(sn_json_get(core, "bind"));
        skin->radii[i] = sn_json_number(sn_json_get(core, "radius"), 0);
        const sn_vec2 inset = sn_json_point(sn_json_get(core, "inset"),
                                            (sn_vec2){skin->insets[i].head, skin->insets[i].tail});
        skin->insets[i] = (sn_insets){inset.x, inset.y};
        sn_json_array(sn_json_get(core, "handles"), SN_MAX_POINTS);
        SN_JSON_EACH (item, sn_json_get(core, "handles")) {
            skin->handles[sn_json_integer(item, 0, 0, part->point_count - 1)] = i;
        }
    }
}

bool sn_weights_read(sn_json json, sn_json carried, sn_rig *rig, sn_part *part)
{
    const sn_json rows = sn_skin_member(json, "weights");
    if (cJSON_IsArray(rows.node)) {
        part->max_influences = SN_MAX_INFLUENCES;
        sn_painted_rows_read(rows, true, rig, part);
    }
    /* Pruning leaves small steps in the weights, which an outline would show. */
    if (part->drawing || sn_part_skinning(part)) {
        part->prune_below = 0;
    }
    read_settings(sn_json_get(json, "weights"), carried, rig, part);
    const sn_json lint = sn_json_get(json, "lint");
    sn_json_object(lint, "minTransition maxReach maxGradient");
    /* A declared 0 turns the seam check off, so it must not read as "not given". */
    const sn_json transition = sn_json_get(lint, "minTransition");
    if (sn_json_has(transition)) {
        part->lint.min_transition =
            sn_max(sn_json_within(transition, 0, 0, SN_MAX_MAGNITUDE), 1 / SN_MAX_MAGNITUDE);
    }
    part->lint.max_reach = sn_json_positive(sn_json_get(lint, "maxReach"), 0);
    part->lint.max_gradient = sn_json_positive(sn_json_get(lint, "maxGradient"), 0);
    if (sn_json_has(sn_json_get(json, "skin"))) {
        read_skin(sn_json_get(json, "skin"), rig, part);
    }
    return !sn_json_failed(json);
}

void sn_cores_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    sn_write_array(writer, "bones", SN_INLINE);
    sn_write_text(writer, NULL, rig->bones[sn_part_home_bone(part)].name);
    for (int i = 1; i < part->core_count && !sn_part_skinning(part); i++) {
        sn_write_text(writer, NULL, rig->bones[part->cores[i].bone].name);
    }
    sn_write_array_end(writer);
}

static void write_painted_maps(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    bool opened = false;
    for (int i = 0; i < part->core_count; i++) {
        const sn_core *core = &part->cores[i];
        if (core->painted_map < 0) {
            continue;
        }
        if (!opened) {
            sn_write_object(writer, "painted", SN_INLINE);
        }
        opened = true;
        sn_write_text(writer, rig->bones[core->bone].name, rig->pictures[core->painted_map].name);
    }
    if (opened) {
        sn_write_object_end(writer);
    }
}

static void write_settings(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    sn_write_object(writer, "weights", part->core_count > 1 ? SN_LINES : SN_INLINE);
    sn_write_object(writer, "handleRadius", SN_INLINE);
    for (int i = 0; i < part->core_count; i++) {
        sn_write_unless(writer, rig->bones[part->cores[i].bone].name, part->cores[i].radius, 0);
    }
    sn_write_object_end(writer);
    sn_write_object(writer, "coreInset", SN_INLINE);
    for (int i = 0; i < part->core_count; i++) {
        const sn_core *core = &part->cores[i];
        if (!sn_core_lacks_insets(core)) {
            sn_write_point(writer, rig->bones[core->bone].name,
                           (sn_vec2){core->head_inset, core->tail_inset});
        }
    }
    sn_write_object_end(writer);
    sn_write_number(writer, "maxInfluences", part->max_influences);
    sn_write_number(writer, "pruneBelow", part->prune_below);
    if (part->painted.starts) {
        sn_painted_rows_write(writer, rig, part);
    } else {
        write_painted_maps(writer, rig, part);
    }
    sn_write_object_end(writer);
}

static void write_skin(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    const sn_skin *skin = part->skin;
    sn_write_object(writer, "skin", SN_LINES);
    sn_write_text(writer, "method", METHOD_NAMES[skin->method]);
    sn_write_text(writer, "inputs", skin->inputs[0] ? skin->inputs : NULL);
    sn_write_object(writer, "cores", SN_LINES);
    for (int i = 0; i < part->core_count; i++) {
        sn_write_object(writer, rig->bones[part->cores[i].bone].name, SN_INLINE);
        sn_write_number(writer, "radius", skin->radii[i]);
        if (sn_core_is_measured(&part->cores[i])) {
            sn_write_point(writer, "inset", (sn_vec2){skin->insets[i].head, skin->insets[i].tail});
        }
        sn_write_affine(writer, "bind", skin->bind[i]);
        sn_write_array(writer, "handles", SN_INLINE);
        for (int point = 0; point < part->point_count; point++) {
            if (skin->handles[point] == i) {
                sn_write_number(writer, NULL, point);
            }
        }
        sn_write_array_end(writer);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
    sn_skin_rows_write(writer, rig, part);
    sn_correctives_write(writer, rig, skin);
    sn_write_object_end(writer);
}

void sn_weights_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    sn_joins_write(writer, rig, part);
    write_settings(writer, rig, part);
    const sn_lint_bounds *lint = &part->lint;
    if (lint->min_transition > 0 || lint->max_reach > 0 || lint->max_gradient > 0) {
        sn_write_object(writer, "lint", SN_INLINE);
        sn_write_unless(writer, "minTransition", lint->min_transition, 0);
        sn_write_unless(writer, "maxReach", lint->max_reach, 0);
        sn_write_unless(writer, "maxGradient", lint->max_gradient, 0);
        sn_write_object_end(writer);
    }
    if (part->skin) {
        write_skin(writer, rig, part);
    }
}
