#include "formats/character/joints_file.h"

#include <string.h>

#include "base/file.h"
#include "build/recognise/names.h"
#include "formats/file_kind.h"
#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "formats/sources.h"

static const char SCHEMA[] = "sinew.joints/1";

static bool is_joint(int kind, sn_side side)
{
    return side == SN_SIDE_NONE ? kind <= SN_JOINT_CROWN : kind >= SN_JOINT_SHOULDER;
}

/* Whatever the case, and whatever stands between the words. */
static bool is_named(const char *text, const char *name)
{
    for (; *text; text++) {
        if (!strchr(" _-.", *text) && sn_lower(*text) != sn_lower(*name++)) {
            return false;
        }
    }
    return *name == '\0';
}

static void read_joint(sn_json item, sn_given_joints *given)
{
    sn_suggestion nearest = {.wanted = item.node->string};
    for (int i = 0; i < SN_JOINT_COUNT * SN_SIDE_COUNT; i++) {
        const int kind = i / SN_SIDE_COUNT;
        const sn_side side = (sn_side)(i % SN_SIDE_COUNT);
        const sn_phrase name = sn_sided_word(SN_JOINT_WORDS, kind, side);
        if (!is_joint(kind, side)) {
            continue;
        }
        if (is_named(nearest.wanted, name.text)) {
            if (given->names[kind][side]) {
                sn_json_fail(item, "%s is given twice; keep one", name.text);
            }
            given->names[kind][side] =
                sn_copy_text(sn_json_context(item), sn_json_place(item).text);
            given->joints.at[kind][side] =
                (sn_joint){SN_EVIDENCE_MAP, sn_json_point(sn_json_require(item), (sn_vec2){0, 0})};
            return;
        }
        sn_suggest(&nearest, name.text);
    }
    sn_json_fail(item, "\"%.80s\" is not a joint; %s", nearest.wanted,
                 sn_suggestion_hint(&nearest).text);
}

static void read_mouth(sn_json list, sn_figure_joints *joints)
{
    joints->has_mouth = sn_json_has(list);
    if (joints->has_mouth && sn_json_array(list, INT32_MAX) != SN_COUNT(joints->mouth)) {
        sn_json_fail(list, "a mouth is its two corners; write it as [[x, y], [x, y]]");
        return;
    }
    int count = 0;
    SN_JSON_EACH (item, list) {
        joints->mouth[count++] = sn_json_point(sn_json_require(item), (sn_vec2){0, 0});
    }
}

static bool read_json(sn_context *cx, sn_bytes bytes, sn_given_joints *given)
{
    SN_SCRATCH(scratch, cx);
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, given->file);
    if (!root.node ||
        (sn_json_has(sn_json_get(root, "schema")) && sn_json_schema(root, SCHEMA) < 0) ||
        !sn_json_object(root, "schema size joints mouth")) {
        return false;
    }
    given->size = sn_json_point(sn_json_get(root, "size"), (sn_vec2){0, 0});
    read_mouth(sn_json_get(root, "mouth"), &given->joints);
    const sn_json joints = sn_json_get(root, "joints");
    sn_json_map(given->joints.has_mouth ? joints : sn_json_require(joints),
                SN_JOINT_COUNT * SN_SIDE_COUNT);
    SN_JSON_EACH (item, joints) {
        read_joint(item, given);
    }
    return !sn_failed(cx);
}

bool sn_joints_read(sn_context *cx, const char *path, sn_sources *sources, sn_given_joints *given)
{
    SN_SCRATCH(scratch, cx);
    *given = (sn_given_joints){.file = sn_copy_text(cx, sn_input_name(path))};
    const sn_bytes bytes =
        sn_read_file_of_kind(&scratch, path, "a list of joints", SN_FILE_ANY_JSON | SN_FILE_TEXT);
    const char *text = bytes.data ? sn_decode_text(&scratch, bytes, given->file) : NULL;
    if (!text || !given->file) {
        return false;
    }
    /* YAML may be written as JSON is, so a skeleton decides. */
    const bool has_skeleton = strstr(text, "skeleton") && !strstr(text, "\"joints\"");
    const bool is_json = !has_skeleton && (*sn_skip_spaces(text) == '{' ||
                                           sn_same_word(sn_extension(given->file), "json"));
    return (is_json ? read_json(cx, bytes, given) : sn_joints_from_yaml(cx, text, given)) &&
           sn_sources_add(cx, sources, path, "joints", bytes, NULL);
}

void sn_joints_write(FILE *stream, const sn_figure_joints *joints, double scale, sn_vec2 size)
{
    sn_writer writer = {.stream = stream};
    sn_write_object(&writer, NULL, SN_LINES);
    sn_write_text(&writer, "schema", SCHEMA);
    sn_write_point(&writer, "size", size);
    sn_write_object(&writer, "joints", SN_LINES);
    for (sn_side side = SN_SIDE_NONE; side < SN_SIDE_COUNT; side++) {
        for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
            const sn_joint joint = joints->at[kind][side];
            const bool follows = kind == SN_JOINT_PELVIS || kind == SN_JOINT_FINGERTIP ||
                                 kind == SN_JOINT_HEEL || kind == SN_JOINT_TOE;
            const sn_vec2 point = sn_scale(joint.point, scale);
            /* What follows from other joints is left out, so that it follows an edit too. */
            if (sn_joint_is_known(joint) && !(follows && joint.evidence == SN_EVIDENCE_SHAPE)) {
                sn_write_points(&writer, sn_sided_word(SN_JOINT_WORDS, kind, side).text, &point, 1,
                                1);
            }
        }
    }
    sn_write_object_end(&writer);
    if (joints->has_mouth) {
        sn_write_array(&writer, "mouth", SN_INLINE);
        for (int i = 0; i < SN_COUNT(joints->mouth); i++) {
            const sn_vec2 corner = sn_scale(joints->mouth[i], scale);
            sn_write_points(&writer, NULL, &corner, 1, 1);
        }
        sn_write_array_end(&writer);
    }
    sn_write_object_end(&writer);
}
