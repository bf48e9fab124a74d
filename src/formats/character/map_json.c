#include "formats/character/map_json.h"

#include "base/file.h"
#include "formats/file_kind.h"
#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "formats/sources.h"

static const char SCHEMA[] = "sinew.map/1";
static const char FACING_WORDS[] = "left right";

/* The nearest of some words, each with and without a side. */
static sn_phrase sided_hint(const char *words, int count, const char *wanted)
{
    sn_suggestion nearest = {.wanted = wanted};
    for (int i = 0; i < count; i++) {
        for (sn_side side = SN_SIDE_NONE; side < SN_SIDE_COUNT; side++) {
            sn_suggest(&nearest, sn_sided_word(words, i, side).text);
        }
    }
    return sn_suggestion_hint(&nearest);
}

/* A role is written as a layer would be named, but every word of it must be known. */
static void read_entry(sn_json item, const sn_vocabulary *vocabulary, sn_art_map *map)
{
    sn_context *cx = sn_json_context(item);
    const bool is_object = cJSON_IsObject(item.node) && sn_json_object(item, "role looks");
    const sn_json json = is_object ? sn_json_get(item, "role") : item;
    const char *role = sn_json_text(json, "");
    if (!role || !*role) {
        return;
    }
    sn_map_entry entry = {sn_copy_text(cx, item.node->string),
                          sn_name_read(vocabulary, role, map->plan == SN_PLAN_QUADRUPED)};
    if (sn_same_word(role, "figure")) {
        entry.meaning = sn_name_read(vocabulary, "by position", false);
    }
    const bool is_group = sn_same_word(role, "group");
    if (!is_group && (entry.meaning.kind <= SN_MEANS_UNKNOWN ||
                      !(entry.meaning.is_exact || entry.meaning.variant[0]))) {
        sn_json_fail(json, "\"%.80s\" is not a role; %s", role,
                     sided_hint(SN_ROLE_WORDS, SN_ROLE_COUNT, role).text);
    }
    (void)(!sn_failed(cx) && SN_PUSH(cx, &map->entries, entry));
}

static void read_joint(sn_json item, const sn_vocabulary *vocabulary, sn_art_map *map)
{
    const char *name = item.node->string;
    const sn_meaning meaning = sn_name_read(vocabulary, name, false);
    if (meaning.joint < 0 || !meaning.is_exact) {
        sn_json_fail(item, "\"%.80s\" is not a joint; %s", name,
                     sided_hint(SN_JOINT_WORDS, SN_JOINT_COUNT, name).text);
        return;
    }
    const sn_map_joint joint = {(sn_joint_kind)meaning.joint, meaning.label,
                                sn_json_point(sn_json_require(item), (sn_vec2){0, 0})};
    (void)SN_PUSH(sn_json_context(item), &map->joints, joint);
}

const sn_art_map *sn_map_read(sn_context *cx, const char *path, const sn_vocabulary *vocabulary,
                              sn_sources *sources)
{
    SN_SCRATCH(scratch, cx);
    sn_art_map *map = SN_NEW(cx, sn_art_map, 1);
    const char *file = sn_copy_text(cx, sn_input_name(path));
    const sn_bytes bytes = sn_read_file_of_kind(&scratch, path, "a map of parts", SN_FILE_ANY_JSON);
    if (!map || !file || !bytes.data) {
        return NULL;
    }
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, file);
    if (!root.node ||
        (sn_json_has(sn_json_get(root, "schema")) && sn_json_schema(root, SCHEMA) < 0) ||
        !sn_json_object(root, "schema plan view facing parts joints")) {
        return NULL;
    }
    const int facing = sn_json_word(sn_json_get(root, "facing"), FACING_WORDS, -1);
    map->file = file;
    map->plan = sn_json_word(sn_json_get(root, "plan"), SN_PLAN_WORDS, -1);
    map->view = sn_json_word(sn_json_get(root, "view"), SN_VIEW_WORDS, -1);
    map->facing = facing < 0 ? 0 : 2 * facing - 1;
    sn_json_map(sn_json_get(root, "parts"), SN_MAX_ART_LAYERS);
    SN_JSON_EACH (item, sn_json_get(root, "parts")) {
        read_entry(item, vocabulary, map);
    }
    sn_json_map(sn_json_get(root, "joints"), SN_JOINT_COUNT * SN_SIDE_COUNT);
    SN_JSON_EACH (item, sn_json_get(root, "joints")) {
        read_joint(item, vocabulary, map);
    }
    return !sn_failed(cx) && sn_sources_add(cx, sources, path, "map", bytes, NULL) ? map : NULL;
}

static void write_choice(sn_writer *writer, const char *key, const char *words, int index)
{
    if (index < 0) {
        sn_write_null(writer, key);
    } else {
        sn_write_text(writer, key, sn_nth_word(words, index).text);
    }
}

bool sn_starter_map_write(FILE *stream, const sn_reading *reading)
{
    sn_art_outline outline;
    if (!sn_reading_outline(reading, &outline)) {
        return false;
    }
    sn_writer writer = {.stream = stream};
    sn_write_object(&writer, NULL, SN_LINES);
    sn_write_text(&writer, "schema", SCHEMA);
    write_choice(&writer, "view", SN_VIEW_WORDS, outline.view);
    write_choice(&writer, "facing", FACING_WORDS, outline.facing == 0 ? -1 : outline.facing > 0);
    sn_write_object(&writer, "parts", SN_LINES);
    for (int i = 0; i < outline.rows.count; i++) {
        const sn_outline_row *row = &outline.rows.items[i];
        sn_write_object(&writer, row->element, SN_INLINE);
        sn_write_text(&writer, "role", row->role);
        sn_write_text(&writer, "looks", row->looks);
        sn_write_object_end(&writer);
    }
    sn_write_object_end(&writer);
    sn_write_object(&writer, "joints", SN_INLINE);
    sn_write_object_end(&writer);
    sn_write_object_end(&writer);
    return true;
}
