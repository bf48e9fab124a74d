/* The JSON of pose detectors. They all nest points in people and people in frames, and differ in
 * the names and the depth of that nesting. Keys that are not needed are passed over. */
#include <string.h>

#include "base/file.h"
#include "formats/capture/keypoints.h"
#include "sinew/limits.h"

enum {
    MOST_POINTS = 1024,
    HAND_POINTS = 21,
    INDEX_KNUCKLE = 5,
    PINKY_KNUCKLE = 17,
    LARGEST_FRAME_NUMBER = 1000000000
};

/* In order of preference. */
static const char HOLDERS[] = "people bodies persons instances predictions annotations poses "
                              "pose_keypoints_2d pose_keypoints "
                              "keypoints joints pose_landmarks poseLandmarks landmarks landmark";
static const char CONFIDENCES[] = "visibility score confidence presence c";
static const char FRAME_NUMBERS[] = "frame_id frame_index frame_idx frame_number frame";

/* The member under the first of some keys that is there, be it null. */
static sn_json first_of(sn_json object, const char *keys)
{
    sn_json best = {.document = object.document};
    int rank = -1;
    if (!cJSON_IsObject(object.node)) {
        return best;
    }
    SN_JSON_EACH (member, object) {
        const int index = sn_word_index(keys, member.node->string);
        if (index >= 0 && (rank < 0 || index < rank)) {
            best = member;
            rank = index;
        }
    }
    return best;
}

static double number_or(sn_json json, double otherwise)
{
    return cJSON_IsNumber(json.node) ? sn_json_number(json, otherwise) : otherwise;
}

/* NaN for null. */
static double coordinate(sn_json json)
{
    return !json.node || cJSON_IsNull(json.node) ? NAN : sn_json_number(json, NAN);
}

/* Detectors mark a point that they missed with zeros, -1 or NaN. */
static sn_sighting sighting_of(double x, double y, double confidence)
{
    const bool missed = isnan(x + y + confidence) || (x == y && (x == 0 || x == -1));
    return missed ? (sn_sighting){0} : (sn_sighting){{x, y}, sn_clamp(confidence, 0, 1)};
}

/* {x, y, ...}, [x, y], [x, y, confidence] or [x, y, z, visibility, ...]. */
static sn_sighting read_point(sn_json point)
{
    if (cJSON_IsObject(point.node)) {
        return sighting_of(coordinate(first_of(point, "x")), coordinate(first_of(point, "y")),
                           number_or(first_of(point, CONFIDENCES), 1));
    }
    double numbers[4] = {NAN, NAN, 1, NAN};
    int count = 0;
    if (!cJSON_IsNull(point.node) && sn_json_array(point, MOST_POINTS) > 0) {
        for (sn_json item = sn_json_first(point); item.node && count < 4;
             item = sn_json_next(item)) {
            numbers[count++] = coordinate(item);
        }
    }
    return sighting_of(numbers[0], numbers[1], numbers[count == 4 ? 3 : 2]);
}

static bool is_point(sn_json json)
{
    enum {
        MOST_NUMBERS = 5
    };
    if (cJSON_IsArray(json.node)) {
        return json.node->child && cJSON_IsNumber(json.node->child) &&
               cJSON_GetArraySize(json.node) <= MOST_NUMBERS;
    }
    return first_of(json, "x").node != NULL;
}

/* The first item that is not null. */
static sn_json first_value(sn_json json)
{
    sn_json item = sn_json_first(json);
    while (cJSON_IsNull(item.node)) {
        item = sn_json_next(item);
    }
    return item;
}

static bool read_triples(sn_listing *listing, sn_json list)
{
    const int count = sn_json_array(list, 3 * MOST_POINTS);
    if (count % 3 != 0) {
        return sn_json_fail(list, "%d numbers; give x, y and a confidence for each keypoint",
                            count);
    }
    double triple[3] = {0};
    int index = 0;
    SN_JSON_EACH (item, list) {
        triple[index++ % 3] = coordinate(item);
        if (index % 3 == 0 &&
            !SN_PUSH(listing->cx, &listing->points, sighting_of(triple[0], triple[1], triple[2]))) {
            return false;
        }
    }
    return !sn_json_failed(list);
}

static const char *name_of_point(sn_json point)
{
    const sn_json name = first_of(point, "name part");
    return cJSON_IsString(name.node) ? name.node->valuestring : point.node->string;
}

/* Named points may come in any order, so each is put in the place of its keypoint. */
static bool read_named_points(sn_listing *listing, sn_json list)
{
    const int first = listing->points.count;
    listing->keys.count = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        if (!SN_PUSH(listing->cx, &listing->keys, key) ||
            !SN_PUSH(listing->cx, &listing->points, (sn_sighting){0})) {
            return false;
        }
    }
    SN_JSON_EACH (point, list) {
        const char *name = name_of_point(point);
        const int key = name ? sn_keypoint_find(name) : -1;
        if (key >= 0) {
            listing->points.items[first + key] = read_point(point);
        }
    }
    return !sn_json_failed(list);
}

static bool read_points(sn_listing *listing, sn_json list, sn_json scores)
{
    const sn_json first = first_value(list);
    if (cJSON_IsArray(list.node) && cJSON_IsNumber(first.node)) {
        return read_triples(listing, list);
    }
    const char *name = name_of_point(first);
    if (name && !sn_is_digit(name[0])) {
        return read_named_points(listing, list);
    }
    sn_json score = cJSON_IsArray(scores.node) ? sn_json_first(scores) : (sn_json){0};
    SN_JSON_EACH (item, list) {
        sn_sighting point = read_point(item);
        if (score.node) {
            point = sighting_of(point.at.x, point.at.y, coordinate(score));
            score = sn_json_next(score);
        }
        if (!SN_PUSH(listing->cx, &listing->points, point)) {
            return false;
        }
    }
    return !sn_json_failed(list);
}

static void read_knuckles(sn_listing *listing, sn_json hand, sn_sighting knuckles[2])
{
    const int first = listing->points.count;
    if (cJSON_IsArray(hand.node) && cJSON_GetArraySize(hand.node) == 3 * HAND_POINTS &&
        read_triples(listing, hand)) {
        knuckles[0] = listing->points.items[first + INDEX_KNUCKLE];
        knuckles[1] = listing->points.items[first + PINKY_KNUCKLE];
    }
    listing->points.count = first;
}

static bool add_person(sn_listing *listing, sn_json points, sn_json owner, int frame)
{
    sn_listed_person person = {.frame = frame, .first_point = listing->points.count};
    if (!read_points(listing, points, first_of(owner, "keypoint_scores scores"))) {
        return false;
    }
    person.point_count = listing->points.count - person.first_point;
    const int usual = listing->people.count > 0 ? listing->people.items[0].point_count : 0;
    if (usual > 0 && person.point_count != usual) {
        return sn_json_fail(points, "%d keypoints after people with %d; use one model for a video",
                            person.point_count, usual);
    }
    read_knuckles(listing, first_of(owner, "hand_left_keypoints_2d"), person.knuckles[0]);
    read_knuckles(listing, first_of(owner, "hand_right_keypoints_2d"), person.knuckles[1]);
    return SN_PUSH(listing->cx, &listing->people, person);
}

/* `owner` is the object that holds `json`. */
static bool add_people(sn_listing *listing, sn_json json, sn_json owner, int frame)
{
    if (!json.node || cJSON_IsNull(json.node)) {
        return true;
    }
    const sn_json held = first_of(json, HOLDERS);
    if (held.node) {
        return add_people(listing, held, json, frame);
    }
    const bool is_list = cJSON_IsArray(json.node);
    const sn_json first = first_value(json);
    if (first.node && (is_point(first) || (is_list && cJSON_IsNumber(first.node)))) {
        return add_person(listing, json, owner, frame);
    }
    if (cJSON_IsString(json.node)) {
        return sn_json_fail(json, "text where keypoints belong; write numbers without quotes");
    }
    if (!is_list) {
        return (cJSON_IsObject(json.node) && (!first.node || first_of(json, FRAME_NUMBERS).node)) ||
               sn_json_fail(json, "no keypoints here; give OpenPose, COCO or MediaPipe JSON");
    }
    if (first.node && sn_json_array(json, SN_MAX_PEOPLE) > 0) {
        SN_JSON_EACH (item, json) {
            add_people(listing, item, json, frame);
        }
    }
    return !sn_json_failed(json);
}

static void read_video_facts(sn_listing *listing, sn_json json)
{
    const sn_vec2 size = {
        number_or(first_of(json, "width image_width imageWidth canvas_width"), 0),
        number_or(first_of(json, "height image_height imageHeight canvas_height"), 0)};
    if (size.x > 0 && size.y > 0) {
        listing->size = size;
    }
    const sn_json rate = first_of(json, "fps frame_rate frameRate");
    if (cJSON_IsNumber(rate.node)) {
        listing->rate = sn_json_within(rate, 0, 1, SN_MAX_FRAME_RATE);
    }
}

bool sn_listing_add_frame(sn_listing *listing, sn_json json, int frame)
{
    read_video_facts(listing, json);
    return SN_PUSH(listing->cx, &listing->frames, frame) && add_people(listing, json, json, frame);
}

int sn_number_in_name(const char *name)
{
    name = sn_file_name(name);
    const char *extension = sn_extension(name);
    const char *end =
        sn_is_digit(extension[0]) ? strchr(name, '\0') : strchr(name, '\0') - strlen(extension);
    while (end > name && !sn_is_digit(end[-1])) {
        end--;
    }
    int number = -1;
    for (int place = 1; end > name && sn_is_digit(end[-1]) && place < LARGEST_FRAME_NUMBER;
         place *= 10) {
        number = (number < 0 ? 0 : number) + (*--end - '0') * place;
    }
    return number;
}

/* A number, or the name of a numbered picture. */
static int read_frame_number(sn_json json, int otherwise)
{
    if (!cJSON_IsString(json.node)) {
        return cJSON_IsNumber(json.node) ? sn_json_integer(json, 0, 0, LARGEST_FRAME_NUMBER)
                                         : otherwise;
    }
    const int number = sn_number_in_name(json.node->valuestring);
    if (number < 0) {
        sn_json_fail(json, "this name has no frame number; number the pictures");
    }
    return number;
}

/* Frames, or COCO's list of people who each name their picture. */
static bool add_frames(sn_listing *listing, sn_json list)
{
    int index = 0;
    SN_JSON_EACH (item, list) {
        const sn_json picture = first_of(item, "image_id");
        const int frame =
            read_frame_number(picture.node ? picture : first_of(item, FRAME_NUMBERS), index++);
        sn_listing_add_frame(listing, item, frame);
    }
    return !sn_json_failed(list);
}

/* COCO's annotation files list their pictures, and name their keypoints. */
static bool read_coco_header(sn_listing *listing, sn_json root)
{
    SN_JSON_EACH (image, first_of(root, "images")) {
        read_video_facts(listing, image);
        const int frame = read_frame_number(first_of(image, "id"), -1);
        if (frame >= 0 && !SN_PUSH(listing->cx, &listing->frames, frame)) {
            return false;
        }
    }
    SN_JSON_EACH (category, first_of(root, "categories")) {
        const bool is_first = listing->keys.count == 0;
        SN_JSON_EACH (name, first_of(category, "keypoints")) {
            if (is_first &&
                !SN_PUSH(listing->cx, &listing->keys, sn_keypoint_find(sn_json_name(name)))) {
                return false;
            }
        }
    }
    return !sn_json_failed(root);
}

bool sn_listing_add_document(sn_listing *listing, sn_json root)
{
    if (cJSON_IsArray(root.node)) {
        return add_frames(listing, root);
    }
    const sn_json frames = first_of(root, "frames instance_info annotations");
    if (!cJSON_IsArray(frames.node)) {
        return sn_listing_add_frame(listing, root, 0);
    }
    read_video_facts(listing, root);
    return read_coco_header(listing, root) && add_frames(listing, frames);
}
