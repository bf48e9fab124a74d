/* Triangulation: the point nearest to all lines of sight, each weighted by its confidence. */
#include "animate/take/cloud.h"

#include "animate/take/filter.h"
#include "base/error.h"
#include "measure/capture/series.h"

static const double FULL_CONFIDENCE = 0.6;
/* A front view sees heights less well, since it cannot tell them from depth. */
static const double FRONT_HEIGHT_WEIGHT = 0.25;
/* In body sizes: the miss at which one view of several counts half. */
static const double DOUBTFUL_MISS = 0.015;
/* Lines of sight that meet at under about 3 degrees fix no point. */
static const double LEAST_DETERMINANT = 1e-4;
static const double GUESS_SMOOTHING = 0.03; /* seconds */
static const double LEAST_SHARE_READ = 0.1;
/* The standard deviation of white noise over the median size of its second differences in three
 * dimensions, and over the median distance from a point to its lines of sight. */
static const double NOISE_PER_BEND = 0.265;
static const double NOISE_PER_MISS = 2;

enum {
    REWEIGHTINGS = 4
};

typedef struct sighted {
    int count;
    int views[SN_MAX_VIEWS];
    sn_sighting sightings[SN_MAX_VIEWS];
    sn_sightline lines[SN_MAX_VIEWS];
    double trusts[SN_MAX_VIEWS];
} sighted;

double sn_sighting_weight(const sn_take *take, int view, sn_sighting sighting, int plane)
{
    const double confidence = sn_min(sighting.confidence / FULL_CONFIDENCE, 1);
    return confidence * confidence *
           (take->is_pair && view == 0 && plane == 1 ? FRONT_HEIGHT_WEIGHT : 1);
}

static void gather(const sn_take *take, int frame, int key, sighted *seen)
{
    seen->count = 0;
    for (int view = 0; view < take->view_count; view++) {
        const sn_sighting sighting = take->views[view].frames[frame].keys[key];
        if (sn_seen(sighting)) {
            seen->views[seen->count] = view;
            seen->sightings[seen->count] = sighting;
            seen->trusts[seen->count] = 1;
            seen->lines[seen->count++] =
                sn_camera_sightline(&take->views[view].camera, sighting.at);
        }
    }
}

/* Solves the normal equations by Cramer's rule. */
static sn_vec3 meet(const sn_take *take, const sighted *seen)
{
    sn_vec3 rows[3] = {{0}};
    sn_vec3 right = {0};
    double total = 0;
    for (int i = 0; i < 2 * seen->count; i++) {
        const sn_sightline *line = &seen->lines[i / 2];
        const sn_vec3 normal = line->normals[i % 2];
        const double weight =
            seen->trusts[i / 2] *
            sn_sighting_weight(take, seen->views[i / 2], seen->sightings[i / 2], i % 2);
        rows[0] = sn_add3(rows[0], sn_scale3(normal, weight * normal.x));
        rows[1] = sn_add3(rows[1], sn_scale3(normal, weight * normal.y));
        rows[2] = sn_add3(rows[2], sn_scale3(normal, weight * normal.z));
        right = sn_add3(right, sn_scale3(normal, weight * line->offsets[i % 2]));
        total += weight;
    }
    const sn_vec3 minors[3] = {sn_cross3(rows[1], rows[2]), sn_cross3(rows[2], rows[0]),
                               sn_cross3(rows[0], rows[1])};
    const double determinant = sn_dot3(rows[0], minors[0]);
    if (!(determinant > LEAST_DETERMINANT * total * total * total)) {
        return (sn_vec3){NAN, 0, 0};
    }
    const sn_vec3 products = {sn_dot3(minors[0], right), sn_dot3(minors[1], right),
                              sn_dot3(minors[2], right)};
    return sn_scale3(products, 1 / determinant);
}

/* With three views or more, those that the others contradict are trusted less. */
static sn_vec3 triangulate(const sn_take *take, sighted *seen)
{
    sn_vec3 point = seen->count >= 2 ? meet(take, seen) : (sn_vec3){NAN, 0, 0};
    for (int round = 0; round < REWEIGHTINGS && seen->count > 2 && !isnan(point.x); round++) {
        for (int i = 0; i < seen->count; i++) {
            const sn_film *film = &take->views[seen->views[i]];
            const double pixels =
                sn_distance(sn_camera_project(&film->camera, point), seen->sightings[i].at);
            const double miss = pixels / (DOUBTFUL_MISS * film->size);
            seen->trusts[i] = 1 / (1 + miss * miss);
        }
        const sn_vec3 better = meet(take, seen);
        point = isnan(better.x) ? point : better;
    }
    return point;
}

/* Straight across each gap, and level before the first reading and after the last. */
static void fill_gaps(const sn_vec3 *read, int count, sn_vec3 *filled)
{
    int before = -1;
    for (int frame = 0; frame <= count; frame++) {
        if (frame < count && isnan(read[frame].x)) {
            continue;
        }
        const sn_vec3 from = read[before < 0 ? frame : before];
        const sn_vec3 to = read[frame < count ? frame : before];
        for (int i = before + 1; i <= frame && i < count; i++) {
            filled[i] = sn_lerp3(from, to, (double)(i - before) / (frame - before));
        }
        before = frame;
    }
}

/* The keypoint from which an unseen one hangs, or -1. */
static int key_above(int key)
{
    const int side = key >= sn_key_sided(SN_KEY_EYE, SN_BODY_RIGHT);
    switch (side ? sn_key_mirrored(key) : key) {
    case SN_KEY_ELBOW:
    case SN_KEY_WRIST:
    case SN_KEY_KNEE:
    case SN_KEY_ANKLE:
        return key - 1;
    case SN_KEY_INDEX:
    case SN_KEY_PINKY:
        return sn_key_sided(SN_KEY_WRIST, side);
    case SN_KEY_HEEL:
    case SN_KEY_BIG_TOE:
    case SN_KEY_SMALL_TOE:
        return sn_key_sided(SN_KEY_ANKLE, side);
    default:
        return -1;
    }
}

/* A limb's gaps are bridged as seen from the joint above, so that it travels with the body. */
static void bridge_gaps(const sn_cloud *cloud, int key, sn_vec3 *spare)
{
    const int above = key_above(key);
    const int source = above < 0 && cloud->read_counts[key] == 0 ? sn_key_mirrored(key) : key;
    sn_vec3 *path = cloud->bridged[key];
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        spare[frame] = sn_sub3(cloud->read[source][frame],
                               above < 0 ? (sn_vec3){0} : cloud->bridged[above][frame]);
    }
    if (cloud->read_counts[source] > 0) {
        fill_gaps(spare, cloud->frame_count, path);
    }
    for (int frame = 0; above >= 0 && frame < cloud->frame_count; frame++) {
        path[frame] = sn_add3(path[frame], cloud->bridged[above][frame]);
    }
}

/* In a gap, a view that still sees the point pulls it onto its line of sight. */
static bool bridge(sn_context *cx, const sn_take *take, const sn_cloud *cloud, int key,
                   sn_vec3 *spare)
{
    sn_vec3 *path = cloud->bridged[key];
    bridge_gaps(cloud, key, spare);
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        if (isnan(cloud->read[key][frame].x)) {
            sighted seen;
            gather(take, frame, key, &seen);
            for (int plane = 0; plane < 2 && seen.count > 0; plane++) {
                const double miss = sn_sightline_miss(&seen.lines[0], plane, path[frame]);
                path[frame] = sn_sub3(path[frame], sn_scale3(seen.lines[0].normals[plane], miss));
            }
        }
    }
    return sn_smooth_path(cx, path, cloud->frame_count, take->rate, GUESS_SMOOTHING);
}

static bool read_key(sn_context *cx, const sn_take *take, sn_cloud *cloud, int key,
                     sn_number_list *misses)
{
    for (int frame = 0; frame < cloud->frame_count; frame++) {
        sighted seen;
        gather(take, frame, key, &seen);
        const sn_vec3 point = cloud->read[key][frame] = triangulate(take, &seen);
        if (isnan(point.x) || seen.count == 0) {
            continue;
        }
        cloud->read_counts[key]++;
        const sn_sightline *line = &seen.lines[frame % seen.count];
        if (!SN_PUSH(cx, misses,
                     hypot(sn_sightline_miss(line, 0, point), sn_sightline_miss(line, 1, point)))) {
            return false;
        }
    }
    return true;
}

/* The larger of what shakes from frame to frame and what the views disagree by. */
static double measure_noise(sn_context *cx, const sn_cloud *cloud, sn_number_list *values)
{
    const double miss = sn_series_quantile(values->items, values->count, 0.5);
    values->count = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        const sn_vec3 *path = cloud->read[key];
        for (int i = 2; i < cloud->frame_count; i++) {
            const double bend = sn_distance3(sn_lerp3(path[i - 2], path[i - 1], 2), path[i]);
            if (!isnan(bend) && !SN_PUSH(cx, values, bend)) {
                return NAN;
            }
        }
    }
    const double bend =
        values->count > 0 ? sn_series_quantile(values->items, values->count, 0.5) : 0;
    return sn_max(NOISE_PER_MISS * miss, NOISE_PER_BEND * bend);
}

static bool check_body(sn_context *cx, const sn_cloud *cloud)
{
    static const struct {
        int key;
        const char *name;
    } NEEDED[] = {{SN_KEY_HIP, "hip"},
                  {SN_KEY_SHOULDER, "shoulder"},
                  {SN_KEY_KNEE, "knee"},
                  {SN_KEY_ANKLE, "ankle"}};
    for (int i = 0; i < SN_COUNT(NEEDED); i++) {
        const int key = NEEDED[i].key;
        if (cloud->read_counts[key] + cloud->read_counts[sn_key_mirrored(key)] == 0) {
            return sn_fail(cx, NULL, NULL,
                           "no %s is ever seen from two directions at once; film the whole body, "
                           "with cameras well apart",
                           NEEDED[i].name);
        }
    }
    return true;
}

bool sn_cloud_triangulate(sn_context *cx, const sn_take *take, sn_cloud *cloud)
{
    SN_SCRATCH(scratch, cx);
    sn_number_list misses = {0};
    sn_vec3 *spare = SN_NEW(&scratch, sn_vec3, take->frame_count);
    *cloud = (sn_cloud){.frame_count = take->frame_count};
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        cloud->read[key] = SN_NEW(cx, sn_vec3, take->frame_count);
        cloud->bridged[key] = SN_NEW(cx, sn_vec3, take->frame_count);
        if (sn_failed(cx) || !read_key(&scratch, take, cloud, key, &misses)) {
            return false;
        }
    }
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        if (!bridge(cx, take, cloud, key, spare)) {
            return false;
        }
    }
    cloud->noise = measure_noise(&scratch, cloud, &misses);
    return !sn_failed(cx) && check_body(cx, cloud);
}

bool sn_cloud_has(const sn_cloud *cloud, int key)
{
    return cloud->read_counts[key] > LEAST_SHARE_READ * cloud->frame_count;
}

sn_vec3 sn_cloud_middle(const sn_cloud *cloud, int left_key, int frame)
{
    return sn_lerp3(cloud->bridged[left_key][frame],
                    cloud->bridged[sn_key_mirrored(left_key)][frame], 0.5);
}
