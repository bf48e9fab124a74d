#include "measure/capture/ground.h"

#include "base/integers.h"
#include "measure/capture/series.h"

/* A joint spends this share of the clip under its resting height. */
static const double RESTING_SHARE = 0.05;
/* Seconds. */
static const double FOOT_WINDOW = 1.0 / 30;
static const double BODY_WINDOW = 0.2;
/* Metres within which a joint counts as on the ground, when nothing is known of its speed. */
static const double TOUCHING = 0.03;
/* Metres a second. */
static const double SLOWEST_TRAVEL = 0.15;
static const double SLOWEST_STRIDE = 0.3;
/* A body that keeps within this many metres, or this share of its feet's way, stays in place. */
static const double IN_PLACE_RANGE = 0.3;
static const double IN_PLACE_SHARE = 0.25;
static const double LEAST_SLIP = 0.04;
static const double MOST_SLIP = 0.9;
static const double SLIP_AGREEMENT = 0.08;
/* Ground is uneven when this share of the time it bears the body this many metres over its lowest.
 */
static const double UNEVEN_SHARE = 0.2;
static const double UNEVEN_HEIGHT = 0.06;

static sn_vec3 foot_joint(const sn_performer *performer, int frame, int side, int point)
{
    return performer->supports[frame].feet[side][point];
}

double sn_performer_clearance(const sn_performer *performer, int frame, int side, int point)
{
    const double floor =
        performer->floors[side] ? performer->floors[side][frame] : performer->ground;
    return foot_joint(performer, frame, side, point).z - floor - performer->soles[point];
}

double sn_sole_height(const sn_performer *performer, int frame, int side)
{
    return sn_min(sn_performer_clearance(performer, frame, side, SN_HEEL),
                  sn_performer_clearance(performer, frame, side, SN_TOE));
}

sn_vec2 sn_foot_place(const sn_performer *performer, int frame, int side, int point)
{
    const sn_vec3 place = point == SN_MID_FOOT
                              ? sn_lerp3(foot_joint(performer, frame, side, SN_HEEL),
                                         foot_joint(performer, frame, side, SN_TOE), 0.5)
                              : foot_joint(performer, frame, side, point);
    return sn_add(sn_horizontal(place), sn_scale(performer->travel, frame / performer->paths.rate));
}

/* The frames of a window about `frame`, moved inward at the ends of the clip. */
static sn_plant window_at(const sn_joint_paths *paths, int frame, double seconds)
{
    const int lag = (int)sn_min(sn_frames_in(seconds, paths->rate), paths->frame_count - 1);
    const int last = (int)sn_clamp(frame + (lag >> 1), lag, paths->frame_count - 1);
    return (sn_plant){last - lag, last};
}

sn_vec2 sn_foot_velocity(const sn_performer *performer, int frame, int side, int point)
{
    const sn_plant window = window_at(&performer->paths, frame, FOOT_WINDOW);
    const sn_vec2 step = sn_sub(sn_foot_place(performer, window.last, side, point),
                                sn_foot_place(performer, window.first, side, point));
    return sn_scale(step, performer->paths.rate / (window.last - window.first));
}

static sn_vec2 hips_place(const sn_performer *performer, int frame)
{
    return performer->supports[frame].hips;
}

static sn_vec2 body_velocity(const sn_performer *performer, int frame)
{
    const sn_plant window = window_at(&performer->paths, frame, BODY_WINDOW);
    const sn_vec2 step =
        sn_sub(hips_place(performer, window.last), hips_place(performer, window.first));
    return sn_add(sn_scale(step, performer->paths.rate / (window.last - window.first)),
                  performer->travel);
}

sn_plant_sample *sn_foot_samples(sn_context *cx, const sn_performer *performer, int side, int point,
                                 bool less_slip)
{
    const double slip = less_slip ? performer->slip : 0;
    sn_plant_sample *samples = SN_NEW(cx, sn_plant_sample, performer->paths.frame_count);
    for (int frame = 0; samples && frame < performer->paths.frame_count; frame++) {
        samples[frame] = (sn_plant_sample){
            .at = sn_sub(sn_foot_place(performer, frame, side, point),
                         sn_scale(hips_place(performer, frame), slip)),
            .height = point == SN_MID_FOOT ? sn_sole_height(performer, frame, side)
                                           : sn_performer_clearance(performer, frame, side, point),
            .body_speed = sn_length(body_velocity(performer, frame)) * (1 - slip),
        };
    }
    return samples;
}

/* `heights` has room for both feet in every frame. */
static void estimate_levels(sn_performer *performer, const sn_performer_options *options,
                            double *heights)
{
    const int count = 2 * performer->paths.frame_count;
    double levels[2];
    double ground = INFINITY;
    for (int point = 0; point < 2; point++) {
        for (int i = 0; i < count; i++) {
            heights[i] = foot_joint(performer, i / 2, i % 2, point).z;
        }
        levels[point] = sn_series_quantile(heights, count, RESTING_SHARE);
        const double sole = options->soles[point];
        ground = sn_min(ground, levels[point] - (isnan(sole) ? 0 : sole));
    }
    performer->ground = isnan(options->ground) ? ground : options->ground;
    for (int point = 0; point < 2; point++) {
        const double sole = options->soles[point];
        performer->soles[point] = isnan(sole) ? sn_max(levels[point] - performer->ground, 0) : sole;
    }
}

/* What the joints that touch the ground do, one sample for each of them in each frame. */
typedef struct touches {
    int count, stride_count;
    double *x, *y;  /* velocities */
    double *shares; /* of the body's velocity, while it has one */
} touches;

static void gather_touches(const sn_performer *performer, touches *seen)
{
    enum {
        MOST_FRAMES = 8000
    };
    const int stride = performer->paths.frame_count / MOST_FRAMES + 1;
    for (int frame = 0; frame < performer->paths.frame_count; frame += stride) {
        const sn_vec2 body = body_velocity(performer, frame);
        for (int i = 0; i < 4; i++) {
            if (sn_performer_clearance(performer, frame, i / 2, i % 2) >= TOUCHING) {
                continue;
            }
            const sn_vec2 velocity = sn_foot_velocity(performer, frame, i / 2, i % 2);
            seen->x[seen->count] = velocity.x;
            seen->y[seen->count++] = velocity.y;
            if (sn_length(body) > SLOWEST_STRIDE) {
                seen->shares[seen->stride_count++] = sn_dot(velocity, body) / sn_dot(body, body);
            }
        }
    }
}

static bool stays_in_place(const sn_performer *performer, double speed)
{
    sn_box range = SN_EMPTY_BOX;
    for (int frame = 0; frame < performer->paths.frame_count; frame++) {
        range = sn_box_with(range, hips_place(performer, frame));
    }
    const double way = speed * performer->paths.frame_count / performer->paths.rate;
    return sn_length(sn_box_size(range)) < sn_max(IN_PLACE_RANGE, IN_PLACE_SHARE * way);
}

/* Feet that are carried along all slip by the same share; those that only wander do not. */
static double agreed_slip(double *shares, int count)
{
    const double slip = sn_series_mode(shares, count);
    int agreeing = 0;
    for (int i = 0; i < count; i++) {
        agreeing += fabs(shares[i] - slip) < SLIP_AGREEMENT;
    }
    return fabs(slip) >= LEAST_SLIP && slip < MOST_SLIP && 3 * agreeing >= count ? slip : 0;
}

bool sn_detect_drift(sn_context *cx, sn_performer *performer, double speed)
{
    SN_SCRATCH(scratch, cx);
    const int room = 4 * performer->paths.frame_count;
    touches seen = {.x = SN_NEW(&scratch, double, room),
                    .y = SN_NEW(&scratch, double, room),
                    .shares = SN_NEW(&scratch, double, room)};
    if (sn_failed(cx)) {
        return false;
    }
    performer->travel = (sn_vec2){0};
    performer->slip = 0;
    gather_touches(performer, &seen);
    const sn_vec2 travel = {-sn_series_mode(seen.x, seen.count),
                            -sn_series_mode(seen.y, seen.count)};
    const bool is_clear = sn_length(travel) > SLOWEST_TRAVEL;
    if (speed > 0) {
        const sn_vec2 way = is_clear ? travel : sn_direction(sn_performer_heading(performer, 0));
        performer->travel = sn_scale(sn_normalize(way), speed);
    } else if (isnan(speed) && is_clear && stays_in_place(performer, sn_length(travel))) {
        performer->travel = travel;
    } else if (seen.stride_count >= 2 * sn_frames_in(0.1, performer->paths.rate)) {
        performer->slip = agreed_slip(seen.shares, seen.stride_count);
    }
    return true;
}

/* The stretches in which a foot is still, at whatever height. */
static bool find_rests(sn_context *cx, const sn_performer *performer, int side, sn_plant_rule rule,
                       sn_plant_list *rests)
{
    rule.height = rule.release_height = INFINITY;
    SN_SCRATCH(scratch, cx);
    const sn_plant_sample *samples = sn_foot_samples(&scratch, performer, side, SN_MID_FOOT, true);
    return samples && sn_plants_find(cx, rule, performer->paths.rate, samples,
                                     performer->paths.frame_count, rests);
}

/* The level of the ground in a rest, or NaN if the foot is only held up while the other stands.
 * `other_rests` marks the frames in which that one is still. */
static double level_of(const sn_performer *performer, int side, sn_plant rest,
                       const bool *other_rests, double *heights)
{
    int bearing = 0;
    for (int frame = rest.first; frame <= rest.last; frame++) {
        const double sole = sn_sole_height(performer, frame, side);
        heights[frame - rest.first] = sole;
        bearing += !other_rests[frame] ||
                   sole < sn_sole_height(performer, frame, 1 - side) + UNEVEN_HEIGHT / 2;
    }
    const int count = rest.last - rest.first + 1;
    return 4 * bearing >= count ? performer->ground + sn_series_quantile(heights, count, 0.25)
                                : NAN;
}

/* Gives each frame the level of the nearest rest that bears the body. Adds the frames of those
 * rests to `borne`, and those well off the ground to `raised`. */
static double *trace_floor(sn_context *cx, const sn_performer *performer, int side,
                           const sn_plant_list rests[2], int *borne, int *raised)
{
    SN_SCRATCH(scratch, cx);
    const int count = performer->paths.frame_count;
    double *floors = SN_NEW(cx, double, count);
    double *heights = SN_NEW(&scratch, double, count);
    bool *other_rests = SN_NEW(&scratch, bool, count);
    if (sn_failed(cx)) {
        return NULL;
    }
    for (int i = 0; i < rests[1 - side].count; i++) {
        const sn_plant rest = rests[1 - side].items[i];
        for (int frame = rest.first; frame <= rest.last; frame++) {
            other_rests[frame] = true;
        }
    }
    int filled = 0;
    double level = performer->ground;
    for (int i = 0; i < rests[side].count; i++) {
        const sn_plant rest = rests[side].items[i];
        const double next = level_of(performer, side, rest, other_rests, heights);
        if (isnan(next)) {
            continue;
        }
        for (const int halfway = filled > 0 ? (filled + rest.first) / 2 : 0; filled <= rest.last;
             filled++) {
            floors[filled] = filled < halfway ? level : next;
        }
        level = next;
        *borne += rest.last - rest.first + 1;
        const bool is_off = level > performer->ground + UNEVEN_HEIGHT ||
                            level < performer->ground - UNEVEN_HEIGHT / 2;
        *raised += is_off ? rest.last - rest.first + 1 : 0;
    }
    while (filled < count) {
        floors[filled++] = level;
    }
    return floors;
}

/* A brief rest shows the ground too, if it lies under the floor so far or the clip cuts it short.
 */
static void add_brief_rests(sn_context *cx, const sn_performer *performer, int side)
{
    SN_SCRATCH(scratch, cx);
    sn_plant_list rests = {0};
    find_rests(&scratch, performer, side, sn_plant_rule_wide(), &rests);
    const int count = performer->paths.frame_count;
    const int margin = sn_frames_in(BODY_WINDOW / 2, performer->paths.rate);
    for (int i = 0; i < rests.count; i++) {
        const sn_plant rest = rests.items[i];
        const int middle = (rest.first + rest.last) / 2;
        const double off = sn_sole_height(performer, middle, side);
        const double level = performer->floors[side][middle] + off;
        const bool is_cut_short = rest.first == 0 || rest.last == count - 1;
        if (off < -TOUCHING || (off > TOUCHING && is_cut_short)) {
            for (int frame = rest.first - margin; frame <= rest.last + margin; frame++) {
                performer->floors[side][sn_clamp_index(frame, count)] = level;
            }
        }
    }
}

/* Returns whether the floors that the rests of a rule give are uneven. */
static bool trace_floors(sn_context *cx, const sn_performer *performer, sn_plant_rule rule,
                         double *floors[2])
{
    SN_SCRATCH(scratch, cx);
    sn_plant_list rests[2] = {{0}};
    int borne = 0;
    int raised = 0;
    for (int side = 0; side < 2; side++) {
        find_rests(&scratch, performer, side, rule, &rests[side]);
    }
    for (int side = 0; side < 2; side++) {
        floors[side] = trace_floor(cx, performer, side, rests, &borne, &raised);
    }
    return raised > UNEVEN_SHARE * borne;
}

/* Only a foot that is surely still shows that the ground is uneven. Once it is, any that bears the
 * body shows where. */
static bool detect_terrain(sn_context *cx, sn_performer *performer, sn_terrain terrain)
{
    SN_SCRATCH(scratch, cx);
    double *floors[2] = {0};
    if (terrain != SN_TERRAIN_UNEVEN &&
        !trace_floors(&scratch, performer, sn_plant_rule_shaky(), floors)) {
        return !sn_failed(cx);
    }
    trace_floors(cx, performer, sn_plant_rule_bearing(), floors);
    for (int side = 0; side < 2 && !sn_failed(cx); side++) {
        performer->floors[side] = floors[side];
        add_brief_rests(cx, performer, side);
    }
    return !sn_failed(cx);
}

bool sn_detect_ground(sn_context *cx, sn_performer *performer, const sn_performer_options *options)
{
    SN_SCRATCH(scratch, cx);
    double *heights = SN_NEW(&scratch, double, 2 * performer->paths.frame_count);
    if (!heights) {
        return false;
    }
    estimate_levels(performer, options, heights);
    const bool is_flat = options->terrain == SN_TERRAIN_FLAT ||
                         (options->terrain == SN_TERRAIN_DETECT && !isnan(options->ground));
    return sn_detect_drift(cx, performer, options->travel) &&
           (is_flat || detect_terrain(cx, performer, (sn_terrain)options->terrain)) &&
           (!performer->floors[0] || sn_detect_drift(cx, performer, options->travel));
}
