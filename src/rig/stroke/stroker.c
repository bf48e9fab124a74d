/* Each subpath is flattened to stations. Each dash of it that is in view becomes a row of discs,
 * close enough to follow the taper, and those become a ribbon. */
#include "rig/stroke/stroker.h"

#include "rig/stroke/ribbon.h"

enum {
    STEPS_PER_RAMP = 32,
    STEPS_PER_WAVE = 24,
    LEAST_STEPS_PER_WAVE = 6,
    MOST_STEPS = 20000,      /* that the taper adds to one subpath */
    MOST_SEGMENTS = 2000000, /* in an outline, after which further subpaths are not dashed */
};

/* Along one subpath. Filling takes time for each pair of pieces that overlap. */
static const double most_overlaps = 1e6;

typedef struct station {
    sn_vec2 point;
    double distance; /* from the subpath's start; always rising */
    bool smooth;
    bool hidden; /* the way here from the last station */
} station;

typedef struct stroker {
    sn_context *cx, *scratch;
    sn_path *path;
    const sn_stroke_job *job;

    /* Of the subpath in hand. */
    sn_subpath subpath;
    SN_LIST(station) stations;
    double length, length_in_view;
    bool has_seam;     /* it is closed, and inked on both sides of its start */
    sn_taper taper;    /* zeroed, it changes nothing */
    double radius;     /* where the line is at its full width */
    double least_step; /* between the discs that the taper adds */
    SN_LIST(sn_disc) discs;
} stroker;

static double taper_length(const sn_taper *taper, double given, double length)
{
    return taper->absolute ? given : given * length;
}

static double wave_length(const sn_taper *taper, double length, bool closed)
{
    if (!(taper->wave_amount > 0 && taper->wave_length > 0 && length > 0)) {
        return INFINITY;
    }
    const double asked = taper_length(taper, taper->wave_length, length);
    return closed ? length / sn_max(1, round(length / asked)) : asked;
}

/* 1 - (1 - u)^(1 + 2 ease) is straight without ease, and with any it arrives level. */
static double ramp_share(double distance, double length, double tip, double ease)
{
    if (!(length > 0 && distance < length)) {
        return 1;
    }
    return sn_mix(1, tip, pow(1 - distance / length, 1 + 2 * sn_clamp(ease, 0, 1)));
}

double sn_taper_share(const sn_taper *taper, double distance, double length, bool closed)
{
    const double start = ramp_share(distance, taper_length(taper, taper->start_length, length),
                                    taper->start_width, taper->start_ease);
    const double end = ramp_share(length - distance, taper_length(taper, taper->end_length, length),
                                  taper->end_width, taper->end_ease);
    const double wave = wave_length(taper, length, closed);
    const double phase = 360 * distance / wave + taper->wave_phase;
    const double trough = isfinite(wave) ? (1 - sn_direction(phase).x) / 2 : 0;
    return sn_max(start * end * (1 - taper->wave_amount * trough), 0);
}

double sn_stroke_reach(const sn_stroke *stroke, double width)
{
    const sn_taper *taper = stroke->taper;
    const double cap = stroke->cap == SN_CAP_SQUARE ? sqrt(2) : 1;
    if (taper) {
        return width / 2 * sqrt(2) * sn_max(taper->start_width, 1) * sn_max(taper->end_width, 1);
    }
    return width / 2 * (stroke->join == SN_JOIN_MITER ? sn_max(stroke->miter_limit, cap) : cap);
}

double sn_dash_period(const sn_stroke *stroke)
{
    double sum = 0;
    for (int i = 0; i < stroke->dash_count; i++) {
        sum += stroke->dashes[i];
    }
    return stroke->dash_count % 2 == 0 ? sum : 2 * sum;
}

bool sn_dashes_are_affordable(const sn_stroke *stroke, double width, double length)
{
    const double most_dashes = 20000;
    const double density = stroke->dash_count / sn_dash_period(stroke);
    const double count = density * length;
    return count <= most_dashes && count * sn_min(count, density * width) <= most_overlaps;
}

static bool add_station(stroker *self, sn_vec2 point, double step, bool hidden)
{
    const double distance = self->length + step;
    if (!(distance > self->length + 1e-6 * self->job->tolerance && isfinite(distance))) {
        return true;
    }
    self->length = distance;
    self->length_in_view += hidden ? 0 : step;
    return SN_PUSH(self->scratch, &self->stations, (station){point, distance, true, hidden});
}

static bool flatten_piece(void *user, sn_cubic piece, bool hidden)
{
    stroker *self = user;
    const double tolerance = self->job->tolerance;
    if (hidden || sn_cubic_is_line(piece, tolerance)) {
        return add_station(self, piece.p[3], sn_cubic_arc_length(piece), hidden);
    }
    /* A short step at each end gives caps and joins the curve's own direction. */
    const double nudge = 1.0 / 32;
    const int steps = sn_cubic_steps(piece, tolerance);
    bool added = true;
    for (int i = 0; i <= steps + 1 && added; i++) {
        const double t = i > steps ? 1 : sn_clamp(i, nudge, steps - nudge) / steps;
        const sn_vec2 point = sn_cubic_point(piece, t);
        const sn_vec2 last = self->stations.items[self->stations.count - 1].point;
        added = add_station(self, point, sn_distance(last, point), false);
    }
    return added;
}

static bool flatten(stroker *self, const sn_cubic *segments)
{
    const sn_stroke_job *job = self->job;
    const sn_box view = sn_box_grow(job->view, sn_stroke_reach(job->stroke, job->width));
    self->stations.count = 0;
    self->length = self->length_in_view = 0;
    if (!SN_PUSH(self->scratch, &self->stations, (station){.point = segments[0].p[0]})) {
        return false;
    }
    for (int i = 0; i < self->subpath.count; i++) {
        if (!sn_cubic_split_by_view(segments[i], view, flatten_piece, self)) {
            return false;
        }
        self->stations.items[self->stations.count - 1].smooth = false;
    }
    return true;
}

/* The first station past a distance, or else the last. */
static const station *station_after(const stroker *self, double distance)
{
    int low = 1;
    int high = self->stations.count - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (self->stations.items[middle].distance > distance) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &self->stations.items[high];
}

/* A wave too fine to follow leaves its mean width. */
static void fit_taper(stroker *self)
{
    const sn_stroke_job *job = self->job;
    self->taper = job->stroke->taper ? *job->stroke->taper : (sn_taper){0};
    self->radius = job->width / 2;
    const double affordable = sn_max(self->length_in_view / MOST_STEPS,
                                     sqrt(self->length_in_view * self->radius / most_overlaps));
    self->least_step = sn_max(4 * job->tolerance, affordable);
    if (wave_length(&self->taper, self->length, self->subpath.closed) <
        LEAST_STEPS_PER_WAVE * self->least_step) {
        self->radius *= 1 - self->taper.wave_amount / 2;
        self->taper.wave_amount = 0;
    }
}

static double radius_at(const stroker *self, double distance)
{
    return self->radius *
           sn_taper_share(&self->taper, distance, self->length, self->subpath.closed);
}

/* The next distance at which the taper needs a disc. */
static double next_sample(const stroker *self, double distance)
{
    const sn_taper *taper = &self->taper;
    const double rise = taper_length(taper, taper->start_length, self->length);
    const double fall = taper_length(taper, taper->end_length, self->length);
    const double fall_start = self->length - fall;
    const double wave = wave_length(taper, self->length, self->subpath.closed);
    double next = distance + wave / STEPS_PER_WAVE;
    if (distance < rise) {
        next = sn_min(next, sn_min(distance + rise / STEPS_PER_RAMP, rise));
    }
    next = sn_min(next, distance < fall_start ? fall_start : distance + fall / STEPS_PER_RAMP);
    return sn_max(next, nextafter(distance + self->least_step, INFINITY));
}

/* The disc at a distance on the way to the station `ahead`. */
static bool add_disc(stroker *self, const station *ahead, double distance)
{
    const station *behind = ahead - 1;
    const double share = (distance - behind->distance) / (ahead->distance - behind->distance);
    const sn_disc disc = {
        .centre = share < 1 ? sn_lerp(behind->point, ahead->point, share) : ahead->point,
        .radius = radius_at(self, distance),
        .smooth = share < 1 || ahead->smooth,
    };
    if (self->discs.count > 0) {
        sn_disc *last = &self->discs.items[self->discs.count - 1];
        if (!(sn_distance(last->centre, disc.centre) > 1e-6 * self->job->tolerance)) {
            last->smooth = last->smooth && disc.smooth;
            return true;
        }
    }
    return SN_PUSH(self->scratch, &self->discs, disc);
}

static sn_ribbon ribbon_of(const stroker *self, const sn_disc *discs, int count, sn_line_cap cap)
{
    const sn_stroke *stroke = self->job->stroke;
    return (sn_ribbon){
        .discs = discs,
        .count = count,
        .heading = {1, 0},
        .start_cap = cap,
        .end_cap = cap,
        .join = stroke->taper ? SN_JOIN_ROUND : stroke->join,
        .miter_limit = stroke->miter_limit,
        .tolerance = self->job->tolerance,
    };
}

static bool add_dash(stroker *self, double from, double to)
{
    const station *ahead = station_after(self, from);
    const sn_vec2 heading = sn_normalize(sn_sub(ahead->point, ahead[-1].point));
    self->discs.count = 0;
    bool added = add_disc(self, ahead, from);
    for (double at = from; at < to && added;) {
        ahead += at >= ahead->distance ? 1 : 0;
        const double stop = sn_min(ahead->distance, to);
        const double sample = next_sample(self, at);
        at = sample + self->job->tolerance < stop ? sample : stop;
        added = add_disc(self, ahead, at);
    }
    const sn_stroke *stroke = self->job->stroke;
    sn_ribbon ribbon = ribbon_of(self, self->discs.items, self->discs.count, stroke->cap);
    ribbon.heading = heading;
    ribbon.start_cap = self->has_seam && from == 0 ? SN_CAP_BUTT : stroke->cap;
    ribbon.end_cap = self->has_seam && to == self->length ? SN_CAP_BUTT : stroke->cap;
    return added && sn_path_add_ribbon(self->cx, self->path, &ribbon);
}

/* The join between the two butt ends that meet where a closed subpath starts. */
static bool add_seam(stroker *self)
{
    const station *first = self->stations.items;
    if (self->job->stroke->taper) {
        const double wider = sn_max(radius_at(self, 0), radius_at(self, self->length));
        const sn_disc disc = {first->point, wider, false};
        const sn_ribbon ribbon = ribbon_of(self, &disc, 1, SN_CAP_ROUND);
        return sn_path_add_ribbon(self->cx, self->path, &ribbon);
    }
    const sn_vec2 neighbours[] = {first[self->stations.count - 2].point, first[1].point};
    const double radius = self->radius;
    sn_disc discs[3] = {[1] = {first->point, radius, false}};
    for (ptrdiff_t i = 0; i < 2; i++) {
        const double length = sn_distance(first->point, neighbours[i]);
        const double share = sn_min(4 * self->job->tolerance / length, 1);
        discs[2 * i] = (sn_disc){sn_lerp(first->point, neighbours[i], share), radius, false};
    }
    const sn_ribbon ribbon = ribbon_of(self, discs, 3, SN_CAP_BUTT);
    return sn_path_add_ribbon(self->cx, self->path, &ribbon);
}

/* How far into the dash pattern a distance is. */
static double dash_phase(const stroker *self, double distance, double period)
{
    const double phase =
        fmod(distance + self->subpath.start + self->job->stroke->dash_offset, period);
    return phase < 0 ? phase + period : phase;
}

static bool is_inked(const stroker *self, double distance, double period)
{
    const sn_stroke *stroke = self->job->stroke;
    double phase = dash_phase(self, distance, period);
    int index = 0;
    for (; phase >= stroke->dashes[index % stroke->dash_count]; index++) {
        phase -= stroke->dashes[index % stroke->dash_count];
    }
    return index % 2 == 0;
}

static bool add_dashes(stroker *self, double from, double to, double period)
{
    const sn_stroke *stroke = self->job->stroke;
    const double span = to - from;
    double start = -dash_phase(self, from, period); /* of a dash or gap, from `from` */
    bool added = true;
    for (int index = 0; start < span && added; index++) {
        const double end = start + stroke->dashes[index % stroke->dash_count];
        if (index % 2 == 0 && (end > 0 || start == 0)) {
            added = add_dash(self, from + sn_max(start, 0), end < span ? from + end : to);
        }
        start = end;
    }
    return added;
}

static bool add_dot(stroker *self)
{
    const sn_line_cap cap = self->job->stroke->cap;
    const sn_disc disc = {self->stations.items[0].point, radius_at(self, 0), false};
    const sn_ribbon ribbon = ribbon_of(self, &disc, 1, cap);
    return cap == SN_CAP_BUTT || sn_path_add_ribbon(self->cx, self->path, &ribbon);
}

static bool add_subpath(stroker *self)
{
    const sn_stroke *stroke = self->job->stroke;
    const double period = sn_dash_period(stroke);
    const bool is_dashed = period > 0 && self->path->segments.count < MOST_SEGMENTS &&
                           sn_dashes_are_affordable(stroke, self->job->width, self->length_in_view);
    const double just_before_end = self->length - self->job->tolerance;
    self->has_seam =
        self->subpath.closed &&
        (!is_dashed || (is_inked(self, 0, period) && is_inked(self, just_before_end, period)));

    const station *stations = self->stations.items;
    bool added = !self->has_seam || stations[1].hidden || add_seam(self);
    double from = 0;
    for (int i = 1; i < self->stations.count && added; i++) {
        const double to = stations[i].distance;
        if (stations[i].hidden) {
            from = to;
        } else if (i + 1 == self->stations.count || stations[i + 1].hidden) {
            added = is_dashed ? add_dashes(self, from, to, period) : add_dash(self, from, to);
        }
    }
    return added;
}

bool sn_path_add_stroke(sn_context *cx, sn_path *path, const sn_path *line,
                        const sn_stroke_job *job)
{
    SN_SCRATCH(scratch, cx);
    stroker self = {.cx = cx, .scratch = &scratch, .path = path, .job = job};
    bool added = true;
    for (int i = 0; i < line->subpaths.count && added; i++) {
        self.subpath = line->subpaths.items[i];
        if (!flatten(&self, line->segments.items + self.subpath.first)) {
            return false;
        }
        fit_taper(&self);
        added = self.stations.count == 1 ? add_dot(&self) : add_subpath(&self);
    }
    return added;
}
