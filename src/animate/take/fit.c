/* Gauss-Newton on all frames at once. The cost, with x a pose's values, is the sum of
 *
 *   cauchy(distance from a marker to a line of sight / noise)   for each sighting
 *   huber(acceleration of x / its usual acceleration)           for each value and frame
 *   ((x - usual) / spread)^2, and a stiff square past a limit   for each value and frame
 *
 * A frame is tied only to the two on either side, so the normal equations are a band. Long takes
 * are solved in overlapping windows, to bound its size. */
#include <string.h>

#include "animate/take/doll.h"
#include "base/error.h"
#include "geometry/band.h"
#include "geometry/turns.h"
#include "measure/capture/series.h"

static const double LEAST_NOISE = 0.002; /* metres */
/* The Cauchy scale narrows from the first, in metres, to the second, in noises. */
static const double WIDEST_DOUBT = 0.15;
static const double NARROWEST_DOUBT = 3.5;
static const double DOUBT_DECAY = 0.5;
/* Radians: the give of a limit, the usual length of a step and the longest. */
static const double LIMIT_GIVE = 0.005;
static const double USUAL_STEP = 0.25;
static const double LONGEST_STEP = 0.5;
/* The table's accelerations are those at this frame rate. Slower video misses their peaks. */
static const double TABLE_RATE = 120;
static const double CALMING = 0.7; /* the power of the rate by which they fall */
static const double LIVELINESS_GAIN = 1.5;
static const double LIVELINESS_SECONDS = 0.07;
static const double WINDOW_OVERLAP = 0.4; /* seconds */

enum {
    STEPS = 9,
    STEPS_PER_LEARNING = 2,
    WINDOW = 1024
};

/* How the body below a joint moves as one value grows: a point p at spin x p + drift. */
typedef struct screw {
    sn_vec3 spin, drift;
} screw;

/* The values that move a marker, in order. */
typedef struct lineage {
    int count;
    int values[SN_MOST_POSE_VALUES];
} lineage;

typedef struct fitter {
    const sn_take *take;
    const sn_doll *doll;
    const sn_poses *poses;
    double noise, doubt;
    double acceleration_weight;
    double bends[SN_MOST_POSE_VALUES]; /* the usual second difference of each value */
    lineage lineages[SN_KEY_COUNT];
    sn_stance stance;

    int first, count; /* the window's frames */
    sn_band_matrix band;
    double *step; /* first the downhill gradient */
} fitter;

static lineage lineage_of(const sn_doll *doll, const sn_marker *marker)
{
    bool moves[SN_HUMAN_BONE_COUNT] = {false};
    for (int joint = marker->joint; joint >= doll->hips; joint = doll->joints[joint].parent) {
        if (doll->joints[joint].bone >= 0) {
            moves[doll->joints[joint].bone] = true;
        }
    }
    lineage found = {0};
    for (int i = 0; i < doll->value_count; i++) {
        if (i < SN_PLACE_VALUES || moves[doll->freedoms[i].bone]) {
            found.values[found.count++] = i;
        }
    }
    return found;
}

static void find_screws(const fitter *self, int frame, screw *screws)
{
    const sn_doll *doll = self->doll;
    for (int i = 0; i < doll->value_count; i++) {
        screws[i] = (screw){.drift = i < SN_PLACE_VALUES ? sn_axis3(i) : (sn_vec3){0}};
    }
    for (int index = doll->hips; index < doll->end; index++) {
        const sn_doll_joint *joint = &doll->joints[index];
        for (int i = SN_PLACE_VALUES; i < doll->value_count && joint->bone >= 0; i++) {
            if (doll->freedoms[i].bone != joint->bone) {
                continue;
            }
            const sn_quat above = index == doll->hips ? self->poses->bearings[frame]
                                                      : self->stance.rotations[joint->parent];
            const sn_vec3 turn = sn_scale3(self->stance.turns[joint->bone], joint->share);
            const sn_vec3 change = sn_scale3(sn_axis3(doll->freedoms[i].axis), joint->share);
            const sn_vec3 spin = sn_quat_apply(above, sn_spin_of_change(turn, change));
            screws[i].spin = sn_add3(screws[i].spin, spin);
            screws[i].drift = sn_add3(screws[i].drift, sn_cross3(self->stance.points[index], spin));
        }
    }
}

/* What all views say of one point: a stiffness matrix, and the force on the point. */
typedef struct pull {
    sn_vec3 stiffness[3];
    sn_vec3 force;
} pull;

static pull pull_on(const fitter *self, int frame, int key, sn_vec3 point)
{
    pull sum = {0};
    for (int view = 0; view < self->take->view_count; view++) {
        const sn_film *film = &self->take->views[view];
        const sn_sighting sighting = film->frames[frame].keys[key];
        if (!sn_seen(sighting)) {
            continue;
        }
        const sn_sightline line = sn_camera_sightline(&film->camera, sighting.at);
        const sn_vec2 miss = {sn_sightline_miss(&line, 0, point),
                              sn_sightline_miss(&line, 1, point)};
        const double trust = 1 / (1 + sn_dot(miss, miss) / (self->doubt * self->doubt));
        for (int plane = 0; plane < 2; plane++) {
            const sn_vec3 normal = line.normals[plane];
            const double weight = trust * sn_sighting_weight(self->take, view, sighting, plane) /
                                  (self->noise * self->noise);
            for (int axis = 0; axis < 3; axis++) {
                sum.stiffness[axis] = sn_add3(
                    sum.stiffness[axis], sn_scale3(normal, weight * sn_component3(normal, axis)));
            }
            sum.force =
                sn_sub3(sum.force, sn_scale3(normal, weight * (plane == 0 ? miss.x : miss.y)));
        }
    }
    return sum;
}

static void add_marker(const fitter *self, int frame, int key, const screw *screws)
{
    const lineage *movers = &self->lineages[key];
    const int start = (frame - self->first) * self->doll->value_count;
    const sn_vec3 point = sn_stance_marker(&self->stance, &self->doll->markers[key]);
    const pull seen = pull_on(self, frame, key, point);
    sn_vec3 moves[SN_MOST_POSE_VALUES];
    for (int i = 0; i < movers->count; i++) {
        const int value = movers->values[i];
        const sn_vec3 move = moves[i] =
            sn_add3(sn_cross3(screws[value].spin, point), screws[value].drift);
        const sn_vec3 resisted = {sn_dot3(seen.stiffness[0], move),
                                  sn_dot3(seen.stiffness[1], move),
                                  sn_dot3(seen.stiffness[2], move)};
        double *row = sn_band_matrix_row(&self->band, start + value) + start;
        for (int j = 0; j <= i; j++) {
            row[movers->values[j]] += sn_dot3(resisted, moves[j]);
        }
        self->step[start + value] += sn_dot3(seen.force, move);
    }
}

static void add_priors(const fitter *self, int frame)
{
    const double *values = sn_poses_frame(self->doll, self->poses, frame);
    for (int i = 0; i < self->doll->value_count; i++) {
        const sn_freedom *freedom = &self->doll->freedoms[i];
        const int index = (frame - self->first) * self->doll->value_count + i;
        const double excess = values[i] - sn_clamp(values[i], freedom->min, freedom->max);
        const double limit = excess != 0 ? 1 / (LIMIT_GIVE * LIMIT_GIVE) : 0;
        const double rest = 1 / (freedom->spread * freedom->spread);
        sn_band_matrix_row(&self->band, index)[index] +=
            rest + limit + 1 / (USUAL_STEP * USUAL_STEP);
        self->step[index] -= rest * (values[i] - freedom->usual) + limit * excess;
    }
}

/* Of the three frames about `middle`, those outside the window stay as they are. */
static void add_acceleration(const fitter *self, int middle)
{
    static const double STENCIL[3] = {1, -2, 1};
    const int count = self->doll->value_count;
    const double *values = sn_poses_frame(self->doll, self->poses, middle);
    const int from = (int)sn_max(self->first - (middle - 1), 0);
    const int end = (int)sn_min(self->first + self->count - (middle - 1), 3);
    for (int i = 0; i < count; i++) {
        const double usual = self->bends[i];
        const double bend = values[i - count] - 2 * values[i] + values[i + count];
        const double weight =
            self->acceleration_weight / (usual * sqrt(usual * usual + bend * bend));
        const int start = (middle - 1 - self->first) * count + i;
        for (int a = from; a < end; a++) {
            double *row = sn_band_matrix_row(&self->band, start + a * count);
            for (int b = from; b <= a; b++) {
                row[start + b * count] += weight * STENCIL[a] * STENCIL[b];
            }
            self->step[start + a * count] -= weight * STENCIL[a] * bend;
        }
    }
}

static bool improve_window(fitter *self)
{
    const int end = self->first + self->count;
    self->band.size = self->count * self->doll->value_count;
    memset(self->band.values, 0,
           (size_t)self->band.size * (size_t)(self->band.width + 1) * sizeof(double));
    memset(self->step, 0, (size_t)self->band.size * sizeof(double));
    for (int frame = self->first; frame < end; frame++) {
        screw screws[SN_MOST_POSE_VALUES];
        sn_stance_take(&self->stance, self->doll, self->poses, frame);
        find_screws(self, frame, screws);
        for (int key = 0; key < SN_KEY_COUNT; key++) {
            if (self->doll->markers[key].joint >= 0) {
                add_marker(self, frame, key, screws);
            }
        }
        add_priors(self, frame);
    }
    for (int middle = (int)sn_max(self->first - 1, 1);
         middle <= end && middle + 1 < self->take->frame_count; middle++) {
        add_acceleration(self, middle);
    }
    if (!sn_band_matrix_solve(&self->band, self->step)) {
        return false;
    }
    double *values = sn_poses_frame(self->doll, self->poses, self->first);
    for (int i = 0; i < self->band.size; i++) {
        values[i] += sn_clamp(self->step[i], -LONGEST_STEP, LONGEST_STEP);
    }
    return true;
}

static bool improve(fitter *self)
{
    const int frames = self->take->frame_count;
    const int overlap = (int)sn_min(sn_frames_in(WINDOW_OVERLAP, self->take->rate), WINDOW / 2.0);
    for (self->first = 0;; self->first += WINDOW - overlap) {
        self->count = (int)sn_min(WINDOW, frames - self->first);
        if (!improve_window(self)) {
            return false;
        }
        if (self->first + self->count == frames) {
            return true;
        }
    }
}

/* A run is livelier than the table says, and would be smoothed too much. Acceleration is measured
 * over several frames, so that noise does not count. */
static void measure_bends(fitter *self)
{
    const int count = self->doll->value_count;
    const int frames = self->take->frame_count;
    const double rate = self->take->rate;
    const int lag = sn_frames_in(LIVELINESS_SECONDS, rate);
    const double calm = pow(sn_min(rate / TABLE_RATE, 1), CALMING);
    for (int i = 0; i < count; i++) {
        double squares = 0;
        for (int frame = lag; frame + lag < frames; frame++) {
            const double *value = sn_poses_frame(self->doll, self->poses, frame) + i;
            const double bend =
                (value[-lag * count] - 2 * *value + value[lag * count]) / (lag * lag);
            squares += bend * bend / (frames - 2 * lag);
        }
        const double usual = self->doll->freedoms[i].acceleration * calm / (rate * rate);
        self->bends[i] = sn_max(usual, LIVELINESS_GAIN * calm * sqrt(squares));
    }
}

static void hold_to_limits(const sn_doll *doll, const sn_poses *poses, int frame_count)
{
    for (int frame = 0; frame < frame_count; frame++) {
        double *values = sn_poses_frame(doll, poses, frame);
        for (int i = 0; i < doll->value_count; i++) {
            values[i] = sn_clamp(values[i], doll->freedoms[i].min, doll->freedoms[i].max);
        }
    }
}

bool sn_fit_poses(sn_context *cx, const sn_take *take, const sn_cloud *cloud,
                  double acceleration_weight, sn_doll *doll, const sn_poses *poses)
{
    SN_SCRATCH(scratch, cx);
    const int most = (int)sn_min(WINDOW, take->frame_count) * doll->value_count;
    fitter self = {
        .take = take,
        .doll = doll,
        .poses = poses,
        .noise = sn_max(cloud->noise, LEAST_NOISE),
        .doubt = WIDEST_DOUBT,
        .acceleration_weight = acceleration_weight,
        .band = {.width = 2 * doll->value_count,
                 .values = SN_NEW(&scratch, double, most *(2 * doll->value_count + 1))},
        .step = SN_NEW(&scratch, double, most),
    };
    if (sn_failed(cx) || !sn_stance_make(&scratch, doll, &self.stance)) {
        return false;
    }
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        self.lineages[key] = lineage_of(doll, &doll->markers[key]);
    }
    for (int step = 1; step <= STEPS; step++) {
        self.doubt = sn_max(self.doubt, NARROWEST_DOUBT * self.noise);
        measure_bends(&self);
        if (!improve(&self)) {
            return sn_fail(cx, NULL, NULL,
                           "the fit broke down; check the cameras, --fps and --acc-weight");
        }
        if (step % STEPS_PER_LEARNING == 0 && !sn_learn_markers(cx, cloud, poses, doll)) {
            return false;
        }
        self.doubt *= DOUBT_DECAY;
    }
    hold_to_limits(doll, poses, take->frame_count);
    return true;
}
