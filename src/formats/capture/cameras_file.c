/* `sinew.cameras/1`, and calibrations in TOML, whose cameras have the same keys. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "formats/capture/toml.h"
#include "formats/file_kind.h"
#include "formats/json/json.h"
#include "geometry/turns.h"
#include "sinew/take.h"

enum {
    MOST_CAMERAS = 256,
    MOST_DISTORTIONS = 14
};

static const double ROTATION_TOLERANCE = 0.01;

static sn_vec3 read_vector(sn_json json)
{
    double numbers[3] = {0};
    sn_json_numbers(json, numbers, 3);
    return (sn_vec3){numbers[0], numbers[1], numbers[2]};
}

static bool read_rows(sn_json json, sn_vec3 rows[3])
{
    if (sn_json_array(sn_json_require(json), 3) != 3) {
        return sn_json_fail(json, "expected a matrix; give three rows of three numbers");
    }
    SN_JSON_EACH (row, json) {
        *rows++ = read_vector(row);
    }
    return !sn_json_failed(json);
}

/* A Rodrigues vector in radians, or a matrix. */
static sn_quat read_rotation(sn_json json)
{
    if (!cJSON_IsArray(json.node) || !cJSON_IsArray(json.node->child)) {
        const sn_vec3 vector = read_vector(json);
        return sn_quat_from_vector(vector);
    }
    sn_vec3 rows[3] = {{0}};
    if (!read_rows(json, rows)) {
        return SN_NO_ROTATION;
    }
    const sn_quat inverse = sn_quat_from_axes(rows[1], rows[2]);
    for (int axis = 0; axis < 3; axis++) {
        if (sn_distance3(sn_quat_apply(inverse, sn_axis3(axis)), rows[axis]) > ROTATION_TOLERANCE) {
            sn_json_fail(json, "this matrix scales or mirrors; give a rotation");
        }
    }
    return sn_quat_invert(inverse);
}

static void read_lens(sn_json json, sn_take_camera *camera)
{
    sn_vec3 rows[3] = {{0}};
    const sn_json matrix = sn_json_get(json, "matrix");
    if (read_rows(matrix, rows) && !(rows[0].x > 0 && rows[1].y > 0 && rows[2].x == 0)) {
        sn_json_fail(matrix,
                     "expected [[fx, 0, cx], [0, fy, cy], [0, 0, 1]] with fx and fy over 0");
    }
    camera->focal = (sn_vec2){rows[0].x, rows[1].y};
    camera->centre = (sn_vec2){rows[0].z, rows[1].z};
    camera->skew = rows[0].y;
    camera->fisheye = sn_json_flag(sn_json_get(json, "fisheye"), false);
    const sn_json distortions = sn_json_get(json, "distortions");
    int index = 0;
    sn_json_array(distortions, MOST_DISTORTIONS);
    SN_JSON_EACH (item, distortions) {
        const double value = sn_json_number(item, 0);
        if (index < SN_DISTORTION_COUNT) {
            camera->distortions[index++] = value;
        } else if (value != 0) {
            sn_json_fail(item, "prism and tilt terms are not applied; calibrate without them");
        }
    }
}

static sn_take_camera read_camera(sn_json json, const char *default_name)
{
    sn_take_camera camera = {0};
    if (!sn_json_object(json, "name size matrix distortions rotation translation fisheye "
                              "world_orientation world_position")) {
        return camera;
    }
    const char *name = sn_json_text(sn_json_get(json, "name"), NULL);
    camera.name =
        name && name[0] != '\0' ? name : sn_copy_text(sn_json_context(json), default_name);
    const sn_json size = sn_json_require(sn_json_get(json, "size"));
    camera.size = sn_json_point(size, (sn_vec2){1, 1});
    if (!(camera.size.x > 0 && camera.size.y > 0)) {
        sn_json_fail(size, "the picture has no size; give its width and height in pixels");
    }
    read_lens(json, &camera);
    camera.rotation = read_rotation(sn_json_get(json, "rotation"));
    camera.translation = read_vector(sn_json_get(json, "translation"));
    return camera;
}

/* In TOML, tables such as [metadata] lie among the cameras. */
static void read_cameras(sn_json list, sn_calibration *calibration)
{
    const bool is_toml = cJSON_IsObject(list.node);
    const int most = is_toml ? sn_json_map(list, MOST_CAMERAS) : sn_json_array(list, MOST_CAMERAS);
    calibration->cameras = SN_NEW(sn_json_context(list), sn_take_camera, most);
    SN_JSON_EACH (item, list) {
        if (!is_toml || sn_json_has(sn_json_get(item, "matrix")) ||
            sn_json_has(sn_json_get(item, "rotation"))) {
            const sn_phrase number = sn_phrase_of("%d", calibration->count + 1);
            calibration->cameras[calibration->count++] =
                read_camera(item, is_toml ? item.node->string : number.text);
        }
    }
}

bool sn_calibration_read(sn_context *cx, const char *path, sn_calibration *calibration)
{
    SN_SCRATCH(scratch, cx);
    const char *file = sn_input_name(path);
    *calibration = (sn_calibration){.file = file};
    const sn_bytes bytes =
        sn_read_file_of_kind(&scratch, path, "a calibration", SN_FILE_ANY_JSON | SN_FILE_TEXT);
    const char *text = bytes.data ? sn_decode_text(&scratch, bytes, file) : NULL;
    const bool is_json = text && *sn_skip_spaces(text) == '{';
    text = text && !is_json ? sn_toml_as_json(&scratch, text, file) : text;
    const sn_json root = text ? sn_json_parse(cx, &scratch, text, file, 1) : (sn_json){0};
    if (!root.node) {
        return false;
    }
    if (!is_json) {
        read_cameras(root, calibration);
    } else if (sn_json_schema(root, "sinew.cameras/1") == 0 &&
               sn_json_object(root, "schema cameras")) {
        const sn_json list = sn_json_require(sn_json_get(root, "cameras"));
        if (sn_json_array(list, MOST_CAMERAS) > 0) {
            read_cameras(list, calibration);
        }
    }
    if (calibration->count < 2) {
        sn_fail(cx, file, NULL, "%d cameras are too few; calibrate two or more",
                calibration->count);
    }
    return !sn_failed(cx);
}

/* The first number of a name, or -1. */
static long first_number(const char *name)
{
    name += strcspn(name, "0123456789");
    return *name != '\0' ? strtol(name, NULL, 10) : -1;
}

static sn_phrase last_name_in(const char *path)
{
    sn_phrase name = sn_phrase_of(
        "%s", path + (strlen(path) >= sizeof name.text ? strlen(path) - sizeof name.text + 1 : 0));
    for (size_t end = strlen(name.text); end > 0 && name.text[end - 1] == '/'; end--) {
        name.text[end - 1] = '\0';
    }
    return sn_phrase_of("%s", sn_file_name(name.text));
}

/* The one camera that has the number in a view's name, or whose name starts it; or -1. */
static int camera_called(const sn_calibration *calibration, const char *name)
{
    int found = -1;
    for (int i = 0; i < calibration->count; i++) {
        const char *own = calibration->cameras[i].name;
        const long number = first_number(own);
        if (sn_same_word(own, name)) {
            return i;
        }
        if (number >= 0 ? number == first_number(name) : sn_starts_with_word(name, own)) {
            found = found == -1 ? i : -2;
        }
    }
    return found < 0 ? -1 : found;
}

const sn_take_camera *sn_calibration_match(sn_context *cx, const sn_calibration *calibration,
                                           const sn_footage *views, int view_count,
                                           const char *const *names, int name_count)
{
    if (name_count > 0 && name_count != view_count) {
        sn_fail(cx, NULL, NULL, "--use names %d cameras for %d views; name one for each",
                name_count, view_count);
        return NULL;
    }
    sn_take_camera *cameras = SN_NEW(cx, sn_take_camera, view_count);
    bool taken[MOST_CAMERAS] = {false};
    for (int i = 0; cameras && i < view_count; i++) {
        const sn_phrase name =
            name_count > 0 ? sn_phrase_of("%s", names[i]) : last_name_in(views[i].file);
        const int camera = camera_called(calibration, name.text);
        if (camera >= 0 && !taken[camera]) {
            taken[camera] = true;
            cameras[i] = calibration->cameras[camera];
        } else if (name_count == 0 && view_count == calibration->count) {
            return calibration->cameras;
        } else {
            sn_fail(cx, calibration->file, NULL,
                    "cannot tell which of %d cameras \"%s\" is; name each view's own, as in --use "
                    "%s,%s",
                    calibration->count, name.text, calibration->cameras[0].name,
                    calibration->cameras[1].name);
            return NULL;
        }
    }
    return cameras;
}
