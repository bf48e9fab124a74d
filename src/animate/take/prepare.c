/* Brings the footage of all views to the same frames and to ideal pixels. */
#include "animate/take/films.h"
#include "base/text.h"
#include "measure/capture/series.h"
#include "rig/sides.h"

static const double USUAL_RATE = 30;
static const double LEAST_CONFIDENCE = 0.1;
static const double FARTHEST_PIXEL = 1e6;
static const double USUAL_HEIGHTS[] = {768, 1080, 1440, 1920, 2160, 3840};

static double find_rate(sn_context *cx, const sn_footage *views, int count, double given)
{
    for (int i = 0; i < count && !(given > 0); i++) {
        given = views[i].rate;
    }
    if (!(given > 0)) {
        sn_warn(cx, NULL, NULL, "the keypoints have no frame rate, so %g is used; give --fps",
                USUAL_RATE);
    }
    return given > 0 ? given : USUAL_RATE;
}

/* Views of different lengths are matched by their frame numbers, if those overlap for the most
 * part; otherwise they start together. */
static int find_frames(sn_context *cx, const sn_footage *views, int count, int starts[SN_MAX_VIEWS])
{
    int first = views[0].first_frame;
    int end = first + views[0].frame_count;
    int shortest = views[0].frame_count;
    int longest = shortest;
    for (int i = 1; i < count; i++) {
        first = (int)sn_max(first, views[i].first_frame);
        end = (int)sn_min(end, views[i].first_frame + views[i].frame_count);
        shortest = (int)sn_min(shortest, views[i].frame_count);
        longest = (int)sn_max(longest, views[i].frame_count);
    }
    const bool by_number =
        shortest < longest && end - first >= sn_max(shortest / 2.0, SN_FEWEST_CAPTURE_FRAMES);
    const int frames = by_number ? end - first : shortest;
    for (int i = 0; i < count; i++) {
        starts[i] = by_number ? first - views[i].first_frame : 0;
        if (views[i].frame_count > frames) {
            sn_warn(cx, views[i].file, NULL,
                    "only %d of its %d frames are in every view, and are solved", frames,
                    views[i].frame_count);
        }
    }
    return frames;
}

/* The first usual height of a video that holds what was seen. */
static double guess_height(const sn_footage *views, int count)
{
    double lowest = 0;
    for (int view = 0; view < count; view++) {
        for (int i = 0; i < views[view].person_count; i++) {
            for (int key = 0; key < SN_KEY_COUNT; key++) {
                lowest = sn_max(lowest, views[view].people[i].keys[key].at.y);
            }
        }
    }
    for (int i = 0; i < SN_COUNT(USUAL_HEIGHTS); i++) {
        if (lowest <= USUAL_HEIGHTS[i]) {
            return USUAL_HEIGHTS[i];
        }
    }
    return lowest;
}

static void straighten(sn_person *person, const sn_take_camera *camera, sn_vec2 scale)
{
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        sn_sighting *sighting = &person->keys[key];
        if (sighting->confidence >= LEAST_CONFIDENCE) {
            const sn_vec2 pixel = {sighting->at.x * scale.x, sighting->at.y * scale.y};
            sighting->at = camera->orthographic ? pixel : sn_camera_undistort(camera, pixel);
        }
        if (sighting->confidence < LEAST_CONFIDENCE ||
            !(sn_length(sighting->at) < FARTHEST_PIXEL)) {
            *sighting = (sn_sighting){0};
        }
    }
}

static bool copy_view(sn_context *cx, const sn_footage *given, const sn_take_camera *camera,
                      int start, sn_footage *view)
{
    if (given->normalised && !(camera->size.y > 0)) {
        return sn_fail(cx, given->file, NULL,
                       "the keypoints are shares of a picture whose size is not known; give it, as "
                       "in --size 1280x720");
    }
    view->people = SN_NEW(cx, sn_person, given->person_count);
    view->person_count = 0;
    for (int i = 0; view->people && i < given->person_count; i++) {
        sn_person person = given->people[i];
        person.frame -= start;
        straighten(&person, camera, given->normalised ? camera->size : (sn_vec2){1, 1});
        if (person.frame >= 0 && person.frame < view->frame_count && sn_person_size(&person) > 0) {
            view->people[view->person_count++] = person;
        }
    }
    return view->people != NULL;
}

/* The column that best parts the two largest people of each frame; NaN if there are never two. */
static double find_divide(sn_context *cx, const sn_footage *both)
{
    SN_SCRATCH(scratch, cx);
    sn_number_list sides[2] = {{0}};
    for (int first = 0, end = 0; first < both->person_count; first = end) {
        double sizes[2] = {0};
        double places[2] = {0};
        for (; end < both->person_count && both->people[end].frame == both->people[first].frame;
             end++) {
            const int smaller = sizes[1] < sizes[0];
            if (sn_person_size(&both->people[end]) > sizes[smaller]) {
                sizes[smaller] = sn_person_size(&both->people[end]);
                places[smaller] = sn_person_centre(&both->people[end]).x;
            }
        }
        if (sizes[1] > 0 && !(SN_PUSH(&scratch, &sides[0], sn_min(places[0], places[1])) &&
                              SN_PUSH(&scratch, &sides[1], sn_max(places[0], places[1])))) {
            return NAN;
        }
    }
    return (sn_series_quantile(sides[0].items, sides[0].count, 0.98) +
            sn_series_quantile(sides[1].items, sides[1].count, 0.02)) /
           2;
}

/* The front is on the left. */
static bool split_picture(sn_context *cx, sn_vec2 size, sn_footage views[2])
{
    const sn_footage both = views[0];
    const double found = find_divide(cx, &both);
    if (isnan(found)) {
        return sn_fail(cx, both.file, NULL,
                       "one view cannot be solved; give a front and a side view, as two inputs or "
                       "side by side in one picture");
    }
    const double divide = size.x > 0 ? size.x / 2 : found;
    for (int half = 0; half < 2; half++) {
        sn_footage *view = &views[half];
        *view = both;
        view->file = sn_format(cx, "%s (%s half)", both.file, sn_side_word(half));
        view->people = SN_NEW(cx, sn_person, both.person_count);
        view->person_count = 0;
        for (int i = 0; view->people && i < both.person_count; i++) {
            if ((sn_person_centre(&both.people[i]).x > divide) == half) {
                view->people[view->person_count++] = both.people[i];
            }
        }
    }
    return !sn_failed(cx);
}

/* A performer who faces the front camera faces +x, with +y to their left. */
static sn_take_camera camera_of_pair(int index, const sn_footage *view, sn_vec2 size)
{
    sn_take_camera camera = sn_camera_orthographic(sn_axis3(1 - index));
    camera.name = index == 0 ? "front" : "side";
    camera.size = size.y > 0 ? size : view->size;
    return camera;
}

static bool check_view_count(sn_context *cx, int count, bool is_pair)
{
    if (count > (is_pair ? 2 : SN_MAX_VIEWS) || count < (is_pair ? 1 : 2)) {
        return sn_fail(cx, NULL, NULL,
                       "%d view%s; give a front and a side, or 2 to %d views with --cameras", count,
                       count == 1 ? "" : "s", SN_MAX_VIEWS);
    }
    return true;
}

bool sn_take_prepare(sn_context *cx, const sn_footage *given, int given_count,
                     const sn_take_options *options, sn_take *take, sn_footage views[SN_MAX_VIEWS])
{
    int starts[SN_MAX_VIEWS] = {0};
    *take = (sn_take){.is_pair = !options->cameras};
    if (!check_view_count(cx, given_count, take->is_pair)) {
        return false;
    }
    take->view_count = take->is_pair ? 2 : given_count;
    take->frame_count = find_frames(cx, given, given_count, starts);
    for (int i = 0; i < take->view_count; i++) {
        const sn_footage *view = &given[i % given_count];
        take->views[i].camera =
            options->cameras ? options->cameras[i] : camera_of_pair(i, view, options->size);
        views[i] = *view;
        views[i].frame_count = take->frame_count;
        if (i < given_count && !copy_view(cx, view, &take->views[i].camera, starts[i], &views[i])) {
            return false;
        }
    }
    if (given_count == 1 && !split_picture(cx, take->views[0].camera.size, views)) {
        return false;
    }
    for (int i = 0; i < take->view_count; i++) {
        take->views[i].name = views[i].file;
        if (!(take->views[i].camera.size.y > 0)) {
            take->views[i].camera.size.y = guess_height(views, take->view_count);
        }
    }
    take->rate = find_rate(cx, given, given_count, options->rate);
    return true;
}
