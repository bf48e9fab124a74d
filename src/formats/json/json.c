#include "formats/json/json.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "formats/file_kind.h"
#include "sinew/limits.h"

static sn_json member(sn_json object, const cJSON *node, const char *key)
{
    if (object.node && !cJSON_IsObject(object.node)) {
        sn_json_fail(object, "expected an object; write it as {\"%s\": ...}", key);
    }
    return (sn_json){
        .document = object.document,
        .node = cJSON_IsNull(node) ? NULL : node,
        .parent = object.node ? object.node : object.parent,
        .key = key,
        .is_null = cJSON_IsNull(node),
    };
}

sn_json sn_json_get(sn_json object, const char *key)
{
    const cJSON *node = cJSON_IsObject(object.node) ? object.node->child : NULL;
    while (node && !sn_same_word(node->string, key)) {
        node = node->next;
    }
    return member(object, node, key);
}

sn_json sn_json_named(sn_json object, const char *name)
{
    return member(object,
                  cJSON_IsObject(object.node) ? cJSON_GetObjectItemCaseSensitive(object.node, name)
                                              : NULL,
                  name);
}

sn_json sn_json_either(sn_json object, const char *key, const char *other_key)
{
    const sn_json first = sn_json_get(object, key);
    const sn_json second = sn_json_get(object, other_key);
    if (first.node && second.node) {
        sn_json_fail(second, "\"%s\" and \"%s\" mean the same; keep one", key, other_key);
    }
    return second.node ? second : first;
}

sn_json sn_json_first(sn_json json)
{
    return (sn_json){.document = json.document,
                     .node = json.node ? json.node->child : NULL,
                     .parent = json.node};
}

sn_json sn_json_next(sn_json json)
{
    return (sn_json){.document = json.document,
                     .node = json.node ? json.node->next : NULL,
                     .parent = json.parent};
}

static void warn_of_key(sn_json item, const char *known_keys)
{
    enum {
        MOST_WARNINGS = 20
    };
    const char *key = item.node->string;
    const bool is_note = key[0] == '$' || key[0] == '_' || sn_same_word(key, "comment");
    if (!is_note && item.document->warnings++ < MOST_WARNINGS) {
        sn_warn(item.document->cx, item.document->file, sn_json_place(item).text,
                "unknown key \"%s\" is ignored; %s", key, sn_word_hint(known_keys, key).text);
    }
}

bool sn_json_object(sn_json json, const char *known_keys)
{
    if (json.node && !cJSON_IsObject(json.node)) {
        return sn_json_fail(json, "expected an object; its keys can be: %s", known_keys);
    }
    uint64_t seen = 0;
    SN_JSON_EACH (item, json) {
        const int index = sn_word_index(known_keys, item.node->string);
        if (index < 0) {
            warn_of_key(item, known_keys);
        } else if (seen >> index & 1) {
            sn_json_fail(item, "the key is given twice; keep one");
        } else {
            seen |= (uint64_t)1 << index;
        }
    }
    return !sn_json_failed(json);
}

static int count_items(sn_json json, int limit)
{
    const int count = cJSON_GetArraySize(json.node);
    if (count > limit) {
        sn_json_fail(json, "%d entries are past the limit of %d; use fewer", count, limit);
    }
    return sn_json_failed(json) ? 0 : count;
}

int sn_json_array(sn_json json, int limit)
{
    if (json.node && !cJSON_IsArray(json.node)) {
        sn_json_fail(json, "expected a list; write it as [...]");
    }
    return count_items(json, limit);
}

int sn_json_map(sn_json json, int limit)
{
    if (json.node && !cJSON_IsObject(json.node)) {
        sn_json_fail(json, "expected an object; write it as {\"name\": ...}");
    }
    const int count = count_items(json, limit);
    SN_JSON_EACH (item, json) {
        if (cJSON_GetObjectItemCaseSensitive(json.node, item.node->string) != item.node) {
            sn_json_fail(item, "the name is given twice; keep one");
        }
    }
    return sn_json_failed(json) ? 0 : count;
}

sn_json sn_json_require(sn_json json)
{
    if (!json.node) {
        sn_json_fail(json, "a required value is missing; add \"%s\"", json.key ? json.key : "it");
    }
    return json;
}

double sn_json_number(sn_json json, double otherwise)
{
    /* Scripts write NaN and infinity as null, so it stands only for a limit or value left unset. */
    if (json.is_null && isfinite(otherwise)) {
        sn_json_fail(json, "null is not a finite number; give a real one, or remove the key");
    }
    if (!json.node) {
        return otherwise;
    }
    const double value = json.node->valuedouble;
    if (!cJSON_IsNumber(json.node)) {
        sn_json_fail(json, "expected a number; write it without quotes, with a decimal point");
    } else if (!isfinite(value)) {
        sn_json_fail(json, "the number is not finite; give a real one");
    } else if (fabs(value) > SN_MAX_MAGNITUDE) {
        sn_json_fail(json, "%.10g is past the limit of %g; give a smaller number", value,
                     SN_MAX_MAGNITUDE);
    } else {
        return value;
    }
    return otherwise;
}

double sn_json_within(sn_json json, double otherwise, double min, double max)
{
    const double value = sn_json_number(json, otherwise);
    if (json.node && (value < min || value > max)) {
        const sn_phrase range = max >= SN_MAX_MAGNITUDE
                                    ? sn_phrase_of("of at least %.10g", min)
                                    : sn_phrase_of("from %.10g to %.10g", min, max);
        sn_json_fail(json, "%.10g is out of range; give a number %s", value, range.text);
        return otherwise;
    }
    return value;
}

double sn_json_positive(sn_json json, double otherwise)
{
    json.is_null = json.is_null && otherwise != 0; /* 0 is out of range, so there it means unset */
    const double value = sn_json_number(json, otherwise);
    if (json.node && value < 1 / SN_MAX_MAGNITUDE) {
        sn_json_fail(json, "%g is out of range; give a number above 0 (at least %g)", value,
                     1 / SN_MAX_MAGNITUDE);
        return otherwise;
    }
    return value;
}

int sn_json_integer(sn_json json, int otherwise, int min, int max)
{
    const double value = sn_json_within(json, otherwise, min, max);
    if (value != floor(value)) {
        sn_json_fail(json, "%g has a fraction; give a whole number", value);
    }
    return (int)value;
}

bool sn_json_flag(sn_json json, bool otherwise)
{
    if (json.node && !cJSON_IsBool(json.node)) {
        sn_json_fail(json, "expected true or false; write it without quotes");
    }
    return json.node ? cJSON_IsTrue(json.node) : otherwise;
}

static const char *borrow_text(sn_json json)
{
    if (json.node && !cJSON_IsString(json.node)) {
        sn_json_fail(json, "expected text; write it in quotes");
    }
    return cJSON_GetStringValue(json.node);
}

const char *sn_json_text(sn_json json, const char *otherwise)
{
    const char *text = borrow_text(json);
    const char *copy = text ? sn_copy_text(json.document->cx, text) : NULL;
    return copy ? copy : otherwise;
}

const char *sn_json_name(sn_json json)
{
    const char *name = sn_json_text(sn_json_require(json), "");
    if (!*name) {
        sn_json_fail(json, "the name is empty; give one");
    }
    return name;
}

int sn_json_word(sn_json json, const char *words, int otherwise)
{
    const char *word = borrow_text(json);
    const int index = word ? sn_word_index(words, word) : otherwise;
    if (word && index < 0) {
        sn_json_fail(json, "\"%s\" is not one of: %s; %s", word, words,
                     sn_word_hint(words, word).text);
        return otherwise;
    }
    return index;
}

bool sn_json_numbers(sn_json json, double *numbers, int count)
{
    if (!cJSON_IsArray(sn_json_require(json).node) || cJSON_GetArraySize(json.node) != count) {
        return sn_json_fail(json, "expected a list of %d numbers; give exactly that many", count);
    }
    SN_JSON_EACH (item, json) {
        *numbers++ = sn_json_number(item, 0);
    }
    return !sn_json_failed(json);
}

sn_vec2 sn_json_point(sn_json json, sn_vec2 otherwise)
{
    double xy[2] = {0};
    return json.node && sn_json_numbers(json, xy, 2) ? (sn_vec2){xy[0], xy[1]} : otherwise;
}

sn_box sn_json_box(sn_json json, sn_box otherwise)
{
    double edges[4] = {0};
    if (!json.node || !sn_json_numbers(json, edges, 4)) {
        return otherwise;
    }
    const sn_box box = {{edges[0], edges[1]}, {edges[2], edges[3]}};
    if (sn_box_is_empty(box)) {
        sn_json_fail(json, "the box is inside out; give left, top, right, bottom");
    }
    return box;
}

sn_affine sn_json_affine(sn_json json)
{
    double m[6] = {0};
    return sn_json_numbers(json, m, 6) ? (sn_affine){m[0], m[1], m[2], m[3], m[4], m[5]}
                                       : SN_IDENTITY;
}

sn_vec2 *sn_json_points(sn_json json, int *count)
{
    const int numbers = sn_json_array(sn_json_require(json), 2 * SN_MAX_POINTS);
    if (numbers % 2 != 0) {
        sn_json_fail(json, "%d numbers do not make pairs; give x and y for each point", numbers);
    }
    *count = numbers / 2;
    sn_vec2 *points = SN_NEW(json.document->cx, sn_vec2, *count);
    sn_json item = sn_json_first(json);
    for (int i = 0; i < *count && !sn_json_failed(json); i++) {
        points[i].x = sn_json_number(item, 0);
        item = sn_json_next(item);
        points[i].y = sn_json_number(item, 0);
        item = sn_json_next(item);
    }
    return sn_json_failed(json) ? NULL : points;
}

/* The version in a schema such as "sinew.rig/1", or 0. */
static double version_of(const char *schema)
{
    const char *slash = strchr(schema, '/');
    const char *digits = slash ? slash + 1 : "";
    double version = 0;
    return sn_scan_number(&digits, &version) ? version : 0;
}

static void refuse_schema(sn_json json, const char *schema, const char *schemas)
{
    const sn_file_kind *given = sn_file_kind_of_schema(schema);
    const sn_file_kind *wanted = sn_file_kind_of_schema(schemas);
    const char *known = given ? strstr(schemas, given->mark) : NULL;
    if (known && version_of(schema) > version_of(known)) {
        sn_json_fail(json,
                     "\"%s\" is a newer version than this Sinew (%s) reads, which is \"%.*s\"; "
                     "update Sinew",
                     schema, SN_VERSION, (int)strcspn(known, " "), known);
    } else if (given && wanted && !known) {
        sn_json_fail(json, "this is \"%s\", %s, not %s; %s", schema, given->name, wanted->name,
                     given->remedy);
    } else {
        sn_json_fail(json, "this is \"%s\"; here the command needs one of: %s", schema, schemas);
    }
}

int sn_json_schema(sn_json root, const char *schemas)
{
    const sn_json json = sn_json_get(root, "schema");
    const char *schema = borrow_text(json);
    const int index = schema ? sn_word_index(schemas, schema) : -1;
    if (!schema) {
        sn_json_fail(json, "the document does not say what it is; add \"schema\" with one of: %s",
                     schemas);
    } else if (index < 0) {
        refuse_schema(json, schema, schemas);
    }
    return index;
}
