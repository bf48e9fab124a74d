/* Vertices are read as {point, inTangent, outTangent}, with the handles as offsets; or, as they
 * are written, as a flat list of each vertex's three positions. */
#include "base/integers.h"
#include "base/memory.h"
#include "formats/rig/drawing_json.h"
#include "sinew/limits.h"

enum {
    VERTEX_NUMBERS = 6
};

#define FIELD_WORDS "inTangent point outTangent"
static const char *const FIELD_NAMES[] = {"inTangent", "point", "outTangent"};

static bool is_flat(sn_json list)
{
    return cJSON_IsNumber(sn_json_first(list).node);
}

static int count_vertices(sn_json list)
{
    const int count = sn_json_array(sn_json_require(list), 2 * SN_MAX_POINTS);
    if (count == 0 || (is_flat(list) && count % VERTEX_NUMBERS != 0)) {
        sn_json_fail(list, "these are not whole vertices; give at least one, each as {\"point\": "
                           "[x, y]} or as six numbers");
    }
    return is_flat(list) ? count / VERTEX_NUMBERS : count;
}

static bool refuse_two_drivers(sn_json json)
{
    return sn_json_fail(
        json, "shape_path_driven_twice: the path has a track for its whole outline and one for a "
              "vertex; keep one kind, or make the vertex's move a morph target");
}

static sn_vec2 handle_from(sn_json vertex, sn_vec2 point, sn_vec2 tangent)
{
    const sn_vec2 handle = sn_add(point, tangent);
    if (sn_max(fabs(handle.x), fabs(handle.y)) > SN_MAX_MAGNITUDE) {
        sn_json_fail(vertex, "a tangent ends past the limit of %g; give smaller numbers",
                     SN_MAX_MAGNITUDE);
    }
    return handle;
}

static sn_vertex vertex_from(sn_json json, const sn_vec2 fields[3])
{
    const sn_vec2 point = fields[SN_VERTEX_POINT];
    return (sn_vertex){handle_from(json, point, fields[SN_VERTEX_IN]), point,
                       handle_from(json, point, fields[SN_VERTEX_OUT])};
}

static sn_json field_of(sn_json vertex, sn_vertex_field field)
{
    const sn_json json = sn_json_get(vertex, FIELD_NAMES[field]);
    return field == SN_VERTEX_POINT ? sn_json_require(json) : json;
}

static sn_vertex read_plain_vertex(sn_json json)
{
    sn_vec2 fields[3] = {{0, 0}};
    sn_json_object(json, FIELD_WORDS);
    for (sn_vertex_field field = SN_VERTEX_IN; field <= SN_VERTEX_OUT; field++) {
        if (cJSON_IsObject(field_of(json, field).node)) {
            refuse_two_drivers(field_of(json, field));
        }
        fields[field] = sn_json_point(field_of(json, field), fields[field]);
    }
    return vertex_from(json, fields);
}

/* An outline with fewer vertices than the channel holds repeats its last point. */
static void read_outline_value(sn_json list, double *value, int width)
{
    sn_vertex *vertices = (sn_vertex *)value;
    const int count = count_vertices(list);
    if (sn_json_failed(list)) {
        return;
    }
    if (is_flat(list)) {
        sn_json_numbers(list, value, count * VERTEX_NUMBERS);
    } else {
        int read = 0;
        SN_JSON_EACH (item, list) {
            vertices[read++] = read_plain_vertex(item);
        }
    }
    for (int i = count; i < width / VERTEX_NUMBERS; i++) {
        const sn_vec2 point = vertices[i - 1].point;
        vertices[i] = (sn_vertex){point, point, vertices[i - 1].out};
        vertices[i - 1].out = point;
    }
}

static const sn_value_syntax OUTLINE_VALUES = {read_outline_value, sn_write_numbers};

static sn_json value_of_key(sn_json key)
{
    return sn_json_either(key, "v", "value");
}

static void check_key_counts(sn_json keys, bool has_morphs, const sn_curve *curve)
{
    int index = 0;
    int previous = 0;
    SN_JSON_EACH (key, keys) {
        const int count = count_vertices(value_of_key(key));
        if (index > 0 && count != previous && curve->easings[index - 1].shape != SN_EASE_STEPPED) {
            sn_json_fail(value_of_key(key),
                         "shape_path_vertex_count_mismatch: %d vertices cannot ease into %d; match "
                         "the drawings with path-morph, or swap them with \"easing\": \"step\" on "
                         "the key before",
                         previous, count);
        } else if (index > 0 && count != previous && has_morphs) {
            sn_json_fail(value_of_key(key),
                         "shape_path_morph_vertex_count_mismatch: the path has morph targets, and "
                         "its keys have %d and %d vertices; give every key the same count",
                         previous, count);
        }
        previous = count;
        index++;
    }
}

static bool read_keyed(sn_json json, bool has_morphs, const sn_rig *rig, sn_outline *outline)
{
    const sn_json keys = sn_json_either(json, "keys", "keyframes");
    if (sn_json_array(keys, SN_MAX_FRAMES) == 0) {
        outline->vertex_count = count_vertices(sn_json_get(json, "value"));
    }
    SN_JSON_EACH (key, keys) {
        const int count = count_vertices(value_of_key(key));
        outline->vertex_count = sn_max_int(count, outline->vertex_count);
    }
    outline->keys = SN_NEW(sn_json_context(json), sn_channel, 1);
    const int width = outline->vertex_count * VERTEX_NUMBERS;
    if (sn_json_failed(json) ||
        !sn_channel_read_as(json, &OUTLINE_VALUES, width, NULL, outline->keys)) {
        return false;
    }
    check_key_counts(keys, has_morphs, &outline->keys->curve);
    outline->vertices = (sn_vertex *)outline->keys->curve.values;
    return sn_channel_bind(json, rig, outline->keys);
}

typedef SN_LIST(sn_vertex_track) track_list;

/* A field that is keyed rests at its first key. */
static sn_vertex read_tracked_vertex(sn_json json, int vertex, const sn_rig *rig,
                                     track_list *tracks)
{
    sn_vec2 fields[3] = {{0, 0}};
    sn_json_object(json, FIELD_WORDS);
    for (sn_vertex_field field = SN_VERTEX_IN; field <= SN_VERTEX_OUT; field++) {
        const sn_json value = field_of(json, field);
        sn_vertex_track track = {.vertex = vertex, .field = field};
        if (!cJSON_IsObject(value.node)) {
            fields[field] = sn_json_point(value, fields[field]);
        } else if (sn_rig_point_read(value, rig, fields[field], &track.value) &&
                   SN_PUSH(sn_json_context(json), tracks, track)) {
            fields[field] = (sn_vec2){track.value.curve.values[0], track.value.curve.values[1]};
        }
    }
    return vertex_from(json, fields);
}

static bool read_listed(sn_json list, const sn_rig *rig, track_list *tracks, sn_outline *outline)
{
    outline->vertex_count = count_vertices(list);
    outline->vertices = SN_NEW(sn_json_context(list), sn_vertex, outline->vertex_count);
    if (sn_json_failed(list)) {
        return false;
    }
    if (is_flat(list)) {
        return sn_json_numbers(list, (double *)outline->vertices,
                               outline->vertex_count * VERTEX_NUMBERS);
    }
    int vertex = 0;
    SN_JSON_EACH (item, list) {
        outline->vertices[vertex] = read_tracked_vertex(item, vertex, rig, tracks);
        vertex++;
    }
    return !sn_json_failed(list);
}

static void read_track_list(sn_json list, const sn_rig *rig, const sn_outline *outline,
                            track_list *tracks)
{
    if (sn_json_array(list, SN_MAX_POINTS) > 0 && outline->keys) {
        refuse_two_drivers(list);
    }
    SN_JSON_EACH (item, list) {
        sn_json_object(item, "vertex field " SN_CHANNEL_KEYS);
        sn_vertex_track track = {
            .vertex = sn_json_integer(sn_json_require(sn_json_get(item, "vertex")), 0, 0,
                                      outline->vertex_count - 1),
            .field = (sn_vertex_field)sn_json_word(sn_json_get(item, "field"), FIELD_WORDS,
                                                   SN_VERTEX_POINT),
        };
        if (sn_channel_read_members(item, &SN_NUMBER_VALUES, 2, NULL, &track.value) &&
            sn_channel_bind(item, rig, &track.value)) {
            (void)SN_PUSH(sn_json_context(list), tracks, track);
        }
    }
}

bool sn_outline_read(sn_json json, const sn_rig *rig, sn_outline *outline)
{
    const sn_json vertices = sn_json_require(sn_json_get(json, "vertices"));
    const sn_json morphs = sn_json_get(json, "morphs");
    track_list tracks = {0};
    *outline = (sn_outline){
        .closed = sn_json_flag(sn_json_get(json, "closed"), false),
        .keep_area = sn_json_flag(sn_json_get(json, "keepArea"), false),
    };
    if (outline->keep_area && !outline->closed) {
        sn_json_fail(sn_json_get(json, "keepArea"), "an open path has no area to keep; close it");
    }
    const bool read = cJSON_IsObject(vertices.node)
                          ? read_keyed(vertices, sn_json_first(morphs).node != NULL, rig, outline)
                          : read_listed(vertices, rig, &tracks, outline);
    if (!read) {
        return false;
    }
    read_track_list(sn_json_get(json, "vertexTracks"), rig, outline, &tracks);
    outline->tracks = tracks.items;
    outline->track_count = tracks.count;
    outline->morphs = sn_morphs_read(morphs, rig, outline->vertex_count, 3, &outline->morph_count);
    return !sn_json_failed(json);
}

void sn_outline_write(sn_writer *writer, const sn_outline *outline)
{
    const bool is_plain = outline->track_count == 0 && outline->morph_count == 0;
    sn_write_object(writer, NULL, is_plain ? SN_INLINE : SN_LINES);
    sn_write_text(writer, "type", "path");
    sn_write_flag(writer, "closed", outline->closed);
    if (outline->keep_area) {
        sn_write_flag(writer, "keepArea", true);
    }
    if (outline->keys) {
        sn_channel_write_as(writer, "vertices", &OUTLINE_VALUES, outline->keys);
    } else {
        sn_write_numbers(writer, "vertices", (const double *)outline->vertices,
                         outline->vertex_count * VERTEX_NUMBERS);
    }
    if (outline->track_count > 0) {
        sn_write_array(writer, "vertexTracks", SN_LINES);
        for (int i = 0; i < outline->track_count; i++) {
            sn_write_object(writer, NULL, SN_INLINE);
            sn_write_number(writer, "vertex", outline->tracks[i].vertex);
            sn_write_text(writer, "field", FIELD_NAMES[outline->tracks[i].field]);
            sn_channel_write_members(writer, &SN_NUMBER_VALUES, &outline->tracks[i].value);
            sn_write_object_end(writer);
        }
        sn_write_array_end(writer);
    }
    sn_morphs_write(writer, outline->morphs, outline->morph_count, 3 * outline->vertex_count);
    sn_write_object_end(writer);
}
