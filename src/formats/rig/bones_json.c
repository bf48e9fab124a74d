#include <string.h>

#include "base/memory.h"
#include "formats/rig/rig_json.h"
#include "rig/play/bind.h"
#include "sinew/limits.h"

int sn_bone_named(sn_json place, const sn_rig *rig, const char *name)
{
    const int index = SN_FIND(rig->bones, rig->bone_count, name);
    if (index < 0 && !sn_json_failed(place)) {
        sn_bind_bone(sn_json_context(place), rig, name, place.document->file,
                     sn_json_place(place).text);
    }
    return index;
}

int sn_bone_read(sn_json name, const sn_rig *rig)
{
    const char *text = cJSON_GetStringValue(name.node);
    return sn_bone_named(name, rig, text ? text : sn_json_name(name));
}

static void read_scale(sn_json json, sn_bone *bone)
{
    const sn_json scale = sn_json_get(json, "scale");
    if (cJSON_IsArray(scale.node)) {
        bone->scale = sn_json_point(scale, bone->scale);
    } else {
        bone->scale.x = bone->scale.y = sn_json_number(scale, 1);
    }
    bone->scale.x = sn_json_number(sn_json_get(json, "scaleX"), bone->scale.x);
    bone->scale.y = sn_json_number(sn_json_get(json, "scaleY"), bone->scale.y);
    if (sn_min(fabs(bone->scale.x), fabs(bone->scale.y)) < 1e-6) {
        sn_json_fail(scale,
                     "a bone cannot be bound at a scale of 0; shrink it in a motion instead");
    }
}

static sn_bone read_bone(sn_json json)
{
    sn_bone bone = sn_bone_defaults();
    sn_json_object(
        json,
        "name parent x y rotation length inheritRotation scale scaleX scaleY min max wantedRange");
    bone.name = sn_json_name(sn_json_get(json, "name"));
    bone.position.x = sn_json_number(sn_json_get(json, "x"), 0);
    bone.position.y = sn_json_number(sn_json_get(json, "y"), 0);
    bone.rotation = sn_json_number(sn_json_get(json, "rotation"), 0);
    bone.length = sn_json_within(sn_json_get(json, "length"), 0, 0, SN_MAX_MAGNITUDE);
    bone.inherit_rotation = sn_json_flag(sn_json_get(json, "inheritRotation"), true);
    read_scale(json, &bone);
    bone.min = sn_json_number(sn_json_get(json, "min"), bone.min);
    bone.max = sn_json_number(sn_json_get(json, "max"), bone.max);
    if (bone.min > 0 || bone.max < 0) {
        sn_json_fail(sn_json_get(json, bone.min > 0 ? "min" : "max"),
                     "the limits of \"%s\" leave out its setup pose; they are degrees from "
                     "\"rotation\", so keep min <= 0 <= max",
                     bone.name);
    }
    const sn_json wanted = sn_json_get(json, "wantedRange");
    const sn_vec2 range = sn_json_point(wanted, (sn_vec2){0, 0});
    bone.wanted_min = range.x;
    bone.wanted_max = range.y;
    if (range.x > 0 || range.y < 0) {
        sn_json_fail(wanted,
                     "the range leaves out the setup pose; give [min, max] with min <= 0 <= max");
    }
    return bone;
}

/* A cycle always has a bone that is listed no later than its parent, so this finds every one. */
static void refuse_late_parent(sn_json json, const sn_rig *rig, int index)
{
    const sn_bone *bone = &rig->bones[index];
    sn_phrase chain = sn_phrase_of("%s", bone->name);
    int ancestor = bone->parent;
    for (int steps = 0; ancestor >= 0 && steps < rig->bone_count; steps++) {
        chain = sn_phrase_of("%s -> %s", chain.text, rig->bones[ancestor].name);
        if (ancestor == index) {
            sn_json_fail(json,
                         "the bones form a cycle (%s); give one of them another parent, or none",
                         chain.text);
            return;
        }
        ancestor = rig->bones[ancestor].parent;
    }
    sn_json_fail(json, "\"%s\" is listed before its parent \"%s\"; list parents first", bone->name,
                 rig->bones[bone->parent].name);
}

static void link_parents(sn_json list, sn_rig *rig)
{
    int index = 0;
    SN_JSON_EACH (item, list) {
        const sn_json parent = sn_json_get(item, "parent");
        rig->bones[index++].parent = sn_json_has(parent) ? sn_bone_read(parent, rig) : -1;
    }
    index = 0;
    SN_JSON_EACH (item, list) {
        if (rig->bones[index].parent >= index) {
            refuse_late_parent(sn_json_get(item, "parent"), rig, index);
        }
        index++;
    }
}

bool sn_bones_read(sn_json list, sn_rig *rig)
{
    const int count = sn_json_array(sn_json_require(list), SN_MAX_BONES);
    if (count == 0) {
        return sn_json_fail(list, "there are no bones; add a root, as in {\"name\": \"root\"}");
    }
    rig->bones = SN_NEW(sn_json_context(list), sn_bone, count);
    SN_JSON_EACH (item, list) {
        const sn_bone bone = read_bone(item);
        if (SN_FIND(rig->bones, rig->bone_count, bone.name) >= 0) {
            sn_json_fail(sn_json_get(item, "name"), "two bones are named \"%s\"; rename one",
                         bone.name);
        }
        rig->bones[rig->bone_count++] = bone;
    }
    link_parents(list, rig);
    if (sn_json_failed(list)) {
        return false;
    }
    sn_rig_update_setup(rig);
    int index = 0;
    SN_JSON_EACH (item, list) {
        const sn_affine setup = rig->bones[index++].setup;
        const sn_vec2 scales = sn_principal_scales(setup);
        if (!(scales.x < SN_MAX_MAGNITUDE && scales.y > 1 / SN_MAX_MAGNITUDE &&
              sn_length(sn_origin(setup)) < SN_MAX_MAGNITUDE)) {
            sn_json_fail(item,
                         "with its ancestors, the bone's place or scale is past the limit of %g; "
                         "use smaller numbers",
                         SN_MAX_MAGNITUDE);
        }
    }
    return !sn_json_failed(list);
}

void sn_bones_write(sn_writer *writer, const sn_rig *rig)
{
    sn_write_array(writer, "bones", SN_LINES);
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_bone *bone = &rig->bones[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "name", bone->name);
        sn_write_text(writer, "parent", bone->parent < 0 ? NULL : rig->bones[bone->parent].name);
        sn_write_unless(writer, "x", bone->position.x, 0);
        sn_write_unless(writer, "y", bone->position.y, 0);
        sn_write_unless(writer, "rotation", bone->rotation, 0);
        sn_write_unless(writer, "length", bone->length, 0);
        if (bone->scale.x != 1 || bone->scale.y != 1) {
            sn_write_point(writer, "scale", bone->scale);
        }
        if (!bone->inherit_rotation) {
            sn_write_flag(writer, "inheritRotation", false);
        }
        sn_write_unless(writer, "min", bone->min, -INFINITY);
        sn_write_unless(writer, "max", bone->max, INFINITY);
        if (bone->wanted_min < bone->wanted_max) {
            sn_write_point(writer, "wantedRange", (sn_vec2){bone->wanted_min, bone->wanted_max});
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}
