/* `sinew.readings/1`. */
#include "base/file.h"
#include "base/memory.h"
#include "formats/capture/contact_table.h"
#include "formats/file_kind.h"
#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/limits.h"
#include "sinew/readings.h"

enum {
    DECIMALS = 6
};

static const char *const SIDES[] = {"left", "right"};

/* The first track sets the number of frames, and the others must agree. */
static bool check_length(sn_json track, sn_readings *readings)
{
    const int count = sn_json_array(sn_json_require(track), SN_MAX_FRAMES);
    readings->frame_count = readings->frame_count == 0 ? count : readings->frame_count;
    return (count > 0 && count == readings->frame_count) ||
           sn_json_fail(track, "%d frames; give one entry for each frame of the clip", count);
}

static void read_track(sn_json track, sn_readings *readings, int point)
{
    sn_vec3 *place = readings->points + point;
    for (sn_json item = sn_json_first(track); item.node && !sn_json_failed(track);
         item = sn_json_next(item)) {
        double numbers[3] = {NAN, 0, 0};
        if (!cJSON_IsNull(item.node)) {
            sn_json_numbers(item, numbers, 3);
        }
        *place = (sn_vec3){numbers[0], numbers[1], numbers[2]};
        place += readings->point_count;
    }
}

static void read_points(sn_json points, sn_readings *readings)
{
    sn_context *cx = sn_json_context(points);
    readings->point_count = sn_json_map(points, SN_MAX_BONES);
    SN_JSON_EACH (track, points) {
        check_length(track, readings);
    }
    if (sn_failed(cx)) {
        return;
    }
    readings->names = SN_NEW(cx, const char *, readings->point_count);
    readings->points =
        SN_NEW(cx, sn_vec3, (size_t)readings->point_count * (size_t)readings->frame_count);
    int point = 0;
    SN_JSON_EACH (track, points) {
        readings->names[point] = sn_copy_text(cx, track.node->string);
        read_track(track, readings, point++);
    }
}

static void read_contacts(sn_json contacts, sn_readings *readings)
{
    if (!sn_json_has(contacts) || !sn_json_object(contacts, "left right")) {
        return;
    }
    for (int side = 0; side < 2 && check_length(sn_json_get(contacts, SIDES[side]), readings);
         side++) {
        double *next = SN_NEW(sn_json_context(contacts), double, readings->frame_count);
        readings->contacts[side] = next;
        SN_JSON_EACH (item, sn_json_get(contacts, SIDES[side])) {
            *next++ =
                cJSON_IsBool(item.node) ? cJSON_IsTrue(item.node) : sn_json_within(item, 0, 0, 1);
        }
    }
}

static void read_limits(sn_json limits, sn_readings *readings)
{
    sn_context *cx = sn_json_context(limits);
    readings->limits = SN_NEW(cx, sn_bend_limit, sn_json_map(limits, SN_MAX_BONES));
    SN_JSON_EACH (item, limits) {
        double range[2] = {0};
        if (sn_json_numbers(item, range, 2) && range[0] > range[1]) {
            sn_json_fail(item, "the range runs backward; give the smaller bend first");
        }
        readings->limits[readings->limit_count++] =
            (sn_bend_limit){sn_copy_text(cx, item.node->string), range[0], range[1]};
    }
}

static void read_document(sn_json root, sn_readings *readings)
{
    if (root.node && sn_json_schema(root, "sinew.readings/1") == 0 &&
        sn_json_object(root, "schema points contacts limits")) {
        read_points(sn_json_get(root, "points"), readings);
        read_contacts(sn_json_get(root, "contacts"), readings);
        read_limits(sn_json_get(root, "limits"), readings);
    }
}

sn_readings *sn_readings_read(sn_context *cx, const char *path)
{
    SN_SCRATCH(scratch, cx);
    sn_readings *readings = SN_NEW(cx, sn_readings, 1);
    const char *file = sn_copy_text(cx, sn_input_name(path));
    const sn_bytes bytes = sn_read_file_of_kind(&scratch, path, "readings or a table of contacts",
                                                SN_FILE_ANY_JSON | SN_FILE_TEXT);
    char *text = sn_failed(cx) ? NULL : sn_decode_text(&scratch, bytes, file);
    if (!text) {
        return NULL;
    }
    readings->file = file;
    if (*sn_skip_spaces(text) == '{') {
        read_document(sn_json_parse_file(cx, &scratch, bytes, file), readings);
    } else {
        sn_contact_table_read(cx, text, readings);
    }
    return sn_failed(cx) ? NULL : readings;
}

static void write_track(sn_writer *writer, const sn_readings *readings, int point)
{
    sn_write_array(writer, readings->names[point], SN_INLINE);
    const sn_vec3 *place = readings->points + point;
    for (int frame = 0; frame < readings->frame_count; frame++, place += readings->point_count) {
        if (isnan(place->x)) {
            sn_write_null(writer, NULL);
            continue;
        }
        sn_write_array(writer, NULL, SN_INLINE);
        sn_write_rounded(writer, NULL, place->x, DECIMALS);
        sn_write_rounded(writer, NULL, place->y, DECIMALS);
        sn_write_rounded(writer, NULL, place->z, DECIMALS);
        sn_write_array_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_readings_write(FILE *stream, const sn_readings *readings)
{
    sn_writer writer = {.stream = stream};
    sn_write_object(&writer, NULL, SN_LINES);
    sn_write_text(&writer, "schema", "sinew.readings/1");
    sn_write_object(&writer, "limits", SN_LINES);
    for (int i = 0; i < readings->limit_count; i++) {
        const double range[] = {readings->limits[i].min, readings->limits[i].max};
        sn_write_numbers(&writer, readings->limits[i].name, range, 2);
    }
    sn_write_object_end(&writer);
    if (readings->contacts[0]) {
        sn_write_object(&writer, "contacts", SN_LINES);
        for (int side = 0; side < 2; side++) {
            sn_write_numbers(&writer, SIDES[side], readings->contacts[side], readings->frame_count);
        }
        sn_write_object_end(&writer);
    }
    sn_write_object(&writer, "points", SN_LINES);
    for (int point = 0; point < readings->point_count; point++) {
        write_track(&writer, readings, point);
    }
    sn_write_object_end(&writer);
    sn_write_object_end(&writer);
}
