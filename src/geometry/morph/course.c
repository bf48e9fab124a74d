#include "geometry/morph/course.h"

enum {
    DENSITY = 64, /* stations to a whole length, not counting corners */
    MAX_CORNERS = (SN_MAX_STATIONS - DENSITY) / 2 - 2,
};

static const double LEAST_CORNER = 0.3;     /* radians */
static const double MIRROR_ERROR = 0.04;    /* radii */
static const double ON_MIRROR_LINE = 0.003; /* a share of the length */

static double sharpness_at(sn_contour contour, int vertex)
{
    return fabs(sn_contour_turn(contour, vertex));
}

/* The least turn that counts as a corner, raised until there are few enough. */
static double corner_threshold(sn_contour contour)
{
    double threshold = LEAST_CORNER;
    while (true) {
        int corners = 0;
        for (int i = 0; i < contour.count; i++) {
            corners += sharpness_at(contour, i) > threshold;
        }
        if (corners <= MAX_CORNERS) {
            return threshold;
        }
        threshold *= 1.25;
    }
}

static sn_vec2 place_at(const sn_ruler *ruler, double share)
{
    return sn_scale(sn_sub(sn_ruler_point(ruler, share), ruler->centre), 1 / ruler->radius);
}

/* Adds stations from `start` up to, and without, the share `end`. */
static void add_stretch(sn_course *course, sn_station start, double end, int density)
{
    const int pieces = (int)sn_max(1, round((end - start.share) * density));
    course->stations[course->lap++] = start;
    for (int piece = 1; piece < pieces; piece++) {
        course->stations[course->lap++] =
            (sn_station){.share = sn_mix(start.share, end, 1.0 * piece / pieces)};
    }
}

/* Repeats the lap, which is `span` long, and measures every station. */
static void measure(const sn_ruler *ruler, double span, sn_course *course)
{
    for (int i = 0; i <= 2 * course->lap; i++) {
        sn_station *here = &course->stations[i];
        if (i >= course->lap) {
            *here = course->stations[i - course->lap];
            here->share += span;
        }
        here->place = place_at(ruler, here->share);
        for (int stride = 1; stride <= SN_MAX_STRIDE && stride <= i; stride++) {
            const sn_station *back = here - stride;
            here->length[stride] = (here->share - back->share) * ruler->length / ruler->radius;
            here->velocity[stride] =
                sn_scale(sn_sub(here->place, back->place), 1 / sqrt(here->length[stride]));
        }
    }
}

void sn_course_evenly(const sn_ruler *ruler, int count, sn_course *course)
{
    course->lap = 0;
    add_stretch(course, (sn_station){0}, 1, count);
    measure(ruler, 1, course);
}

/* Corners within `margin` of either end of the span get no station of their own. */
static void lay_span(const sn_ruler *ruler, sn_station start, double span, double margin,
                     double threshold, sn_course *course)
{
    const sn_contour contour = ruler->contour;
    const double from = start.share;
    course->lap = 0;
    for (int lap = 0; lap <= contour.closed; lap++) {
        for (int i = 0; i < contour.count; i++) {
            const double share = lap + sn_ruler_share_of(ruler, i);
            if (share > from + margin && share < from + span - margin &&
                sharpness_at(contour, i) > threshold) {
                add_stretch(course, start, share, DENSITY);
                start = (sn_station){.share = share, .corner = sn_contour_turn(contour, i)};
            }
        }
    }
    add_stretch(course, start, from + span, DENSITY);
    measure(ruler, span, course);
}

void sn_course_round_corners(const sn_ruler *ruler, sn_course *course)
{
    const sn_contour contour = ruler->contour;
    const double threshold = corner_threshold(contour);
    int first = 0;
    while (contour.closed && first + 1 < contour.count &&
           sharpness_at(contour, first) <= threshold) {
        first++;
    }
    const sn_station start = {.share = sn_ruler_share_of(ruler, first),
                              .corner = sn_contour_turn(contour, first)};
    lay_span(ruler, start, 1, 1e-12, threshold, course);
}

static bool is_right_of(const sn_ruler *ruler, sn_vec2 axis, double share)
{
    return sn_cross(axis, place_at(ruler, share)) > 0;
}

/* The first share at which the contour crosses to the right of the axis. */
static double find_crossing(const sn_ruler *ruler, sn_vec2 axis)
{
    double step = 1.0 / DENSITY;
    double share = 0;
    while (share < 1 &&
           (is_right_of(ruler, axis, share) || !is_right_of(ruler, axis, share + step))) {
        share += step;
    }
    while (step > 1e-12) {
        step /= 2;
        share += is_right_of(ruler, axis, share + step) ? 0 : step;
    }
    return share;
}

bool sn_course_of_half(const sn_ruler *ruler, sn_vec2 axis, sn_course *course)
{
    const bool closed = ruler->contour.closed;
    const double start = closed ? find_crossing(ruler, axis) : 0.5;
    for (int i = 0; i <= DENSITY / 2; i++) {
        const sn_vec2 a = place_at(ruler, start + 1.0 * i / DENSITY);
        const sn_vec2 b = place_at(ruler, start - 1.0 * i / DENSITY);
        const sn_vec2 image = sn_sub(sn_scale(axis, 2 * sn_dot(axis, b)), b);
        if (!(sn_distance(a, image) <= MIRROR_ERROR)) {
            return false;
        }
    }
    lay_span(ruler, (sn_station){.share = closed ? start - floor(start) : 0}, 0.5, ON_MIRROR_LINE,
             corner_threshold(ruler->contour), course);
    return true;
}

int sn_nearest_station(const sn_course *course, double share)
{
    int best = 0;
    for (int i = 1; i < course->lap; i++) {
        if (fabs(remainder(course->stations[i].share - share, 1)) <
            fabs(remainder(course->stations[best].share - share, 1))) {
            best = i;
        }
    }
    return best;
}
