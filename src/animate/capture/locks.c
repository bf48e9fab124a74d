/* A foot rolls from heel to toe, so no one point of it is still for a whole stance. Each frame's
 * shift undoes the step of the point that bears the foot then. Summed over a stance and centred,
 * those steps are the smallest shift that holds it. */
#include "animate/capture/locks.h"

#include "measure/capture/series.h"

/* Seconds. */
static const double HANDOVER = 0.035; /* to either side of the change from heel to toe */
static const double MOMENTUM = 0.08;  /* for which a shift keeps some of its velocity */
static const double SETTLING = 0.05;
static const double LIFTING = 0.1;
/* Metres. */
static const double LEASH = 0.0125; /* that the middle of a planted foot may roll */
static const double MOST_SETTLING = 0.008;
static const double SINKING = 0.002;      /* left alone, as the floor is an estimate */
static const double SHORTEST_FOOT = 0.05; /* seen from above; a shorter one has no heading */
/* Degrees. A foot that turns farther on the ground means to. */
static const double MOST_TURN = 5;

typedef struct foot {
    const sn_performer *performer;
    const sn_foot_plants *footing;
    int side, count;
    const bool *planted[2]; /* by sn_foot_point */
    bool *leashed;
    double *on_toe; /* from 0, borne by the heel, to 1 */
    double *room;   /* for a value in each frame */
    sn_foot_lock *lock;
} foot;

static sn_vec2 heel_to_toe(const foot *self, int frame)
{
    return sn_sub(sn_foot_place(self->performer, frame, self->side, SN_TOE),
                  sn_foot_place(self->performer, frame, self->side, SN_HEEL));
}

static sn_vec2 turned_foot(const foot *self, int frame)
{
    const sn_vec3 along = sn_at_height(heel_to_toe(self, frame), 0);
    return sn_horizontal(sn_quat_apply(sn_quat_yaw(self->lock->turn[frame]), along));
}

/* A point from the heel (0) to the toe (1) of the turned foot, before it is shifted. */
static sn_vec2 point_at(const foot *self, int frame, double share)
{
    return sn_add(sn_foot_place(self->performer, frame, self->side, SN_HEEL),
                  sn_scale(turned_foot(self, frame), share));
}

/* The toe bears the foot whenever it is down. Where neither point is, the lower one does. */
static bool choose_pivots(sn_context *cx, foot *self)
{
    for (int frame = 0; frame < self->count; frame++) {
        const bool toe_is_lower =
            sn_performer_clearance(self->performer, frame, self->side, SN_TOE) <
            sn_performer_clearance(self->performer, frame, self->side, SN_HEEL);
        self->on_toe[frame] =
            self->planted[SN_TOE][frame] || (!self->planted[SN_HEEL][frame] && toe_is_lower);
    }
    return sn_series_blur(cx, self->on_toe, self->count,
                          sn_frames_in(HANDOVER, self->performer->paths.rate));
}

static void centre(double *values, sn_plant stance)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (int frame = stance.first; frame <= stance.last; frame++) {
        low = sn_min(low, values[frame]);
        high = sn_max(high, values[frame]);
    }
    for (int frame = stance.first; frame <= stance.last; frame++) {
        values[frame] -= (low + high) / 2;
    }
}

static void hold_heading(const foot *self, sn_plant stance)
{
    double *turn = self->lock->turn;
    for (int frame = stance.first + 1; frame <= stance.last; frame++) {
        const sn_vec2 from = heel_to_toe(self, frame - 1);
        const sn_vec2 to = heel_to_toe(self, frame);
        const bool is_flat = self->planted[SN_HEEL][frame] && self->planted[SN_TOE][frame] &&
                             sn_min(sn_length(from), sn_length(to)) > SHORTEST_FOOT;
        const double step = is_flat ? sn_wrap_degrees(sn_angle_of(to) - sn_angle_of(from)) : 0;
        turn[frame] = sn_clamp(turn[frame - 1] - step, -MOST_TURN, MOST_TURN);
    }
    centre(turn, stance);
}

static void hold_place(const foot *self, sn_plant stance)
{
    sn_vec2 shift = {0};
    sn_vec2 anchor = point_at(self, stance.first, 0.5);
    for (int frame = stance.first; frame <= stance.last; frame++) {
        const int before = frame > stance.first ? frame - 1 : frame;
        const double share = (self->on_toe[before] + self->on_toe[frame]) / 2;
        shift = sn_sub(shift, sn_sub(point_at(self, frame, share), point_at(self, before, share)));

        const sn_vec2 middle = sn_add(point_at(self, frame, 0.5), shift);
        anchor = self->leashed[before] && self->leashed[frame] ? anchor : middle;
        const sn_vec2 rolled = sn_sub(middle, anchor);
        shift = sn_sub(shift, sn_scale(sn_normalize(rolled), sn_max(sn_length(rolled) - LEASH, 0)));
        self->lock->shift[0][frame] = shift.x;
        self->lock->shift[1][frame] = shift.y;
    }
    centre(self->lock->shift[0], stance);
    centre(self->lock->shift[1], stance);
}

/* Draws the sole toward the stance's own height; a foot that is leaving it is let go. */
static void hold_height(const foot *self, sn_plant stance)
{
    const int count = stance.last - stance.first + 1;
    for (int i = 0; i < count; i++) {
        self->room[i] = sn_sole_height(self->performer, stance.first + i, self->side);
    }
    const double height = sn_max(sn_series_quantile(self->room, count, 0.5), 0);
    for (int frame = stance.first; frame <= stance.last; frame++) {
        const double off =
            (height - sn_sole_height(self->performer, frame, self->side)) / MOST_SETTLING;
        self->lock->shift[2][frame] = MOST_SETTLING * off / (1 + off * off / 4);
    }
}

/* Carries a value from the end of a stance into the `gap` free frames that way, with the velocity
 * that it had, and lets it die out. What two stances carry into one gap adds up. */
static void let_go(double *values, int edge, int way, int gap, const int frames[2])
{
    const double value = values[edge];
    const double velocity = value - values[edge - way];
    const double fading = sn_min(frames[0], gap + 1);
    const double coasting = sn_min(frames[1], gap + 1);
    for (int i = 1; i <= gap && i < sn_max(fading, coasting); i++) {
        const double faded = sn_min(i / fading, 1);
        const double left = sn_max(1 - i / coasting, 0);
        values[edge + way * i] += value * (1 - sn_smoothstep(faded)) + velocity * i * left * left;
    }
}

static void blend_out(const foot *self, double *values, double blend)
{
    const sn_plant_list *stances = &self->footing->stances;
    const double rate = self->performer->paths.rate;
    const int frames[2] = {sn_frames_in(blend, rate), sn_frames_in(sn_min(MOMENTUM, blend), rate)};
    for (int i = 0; i < stances->count; i++) {
        const sn_plant stance = stances->items[i];
        const int before = i > 0 ? stance.first - stances->items[i - 1].last - 1 : frames[0];
        const int after =
            i + 1 < stances->count ? stances->items[i + 1].first - stance.last - 1 : frames[0];
        let_go(values, stance.first, -1, before, frames);
        let_go(values, stance.last, 1, after, frames);
    }
}

static bool lift_out_of_floor(sn_context *cx, const foot *self)
{
    double *rise = self->lock->shift[2];
    for (int frame = 0; frame < self->count; frame++) {
        const bool floor_is_known =
            !self->performer->floors[self->side] || self->lock->standing[frame];
        const double depth = -sn_sole_height(self->performer, frame, self->side) - rise[frame];
        self->room[frame] = floor_is_known ? sn_max(depth - SINKING, 0) : 0;
    }
    const bool covered = sn_series_cover(cx, self->room, self->count,
                                         sn_frames_in(LIFTING, self->performer->paths.rate));
    for (int frame = 0; covered && frame < self->count; frame++) {
        rise[frame] += self->room[frame];
    }
    return covered;
}

/* Leashes the frames in which the foot, as locked so far, counts as planted. */
static bool leash_new_plants(sn_context *cx, const foot *self)
{
    sn_plant_sample *samples = SN_NEW(cx, sn_plant_sample, self->count);
    for (int frame = 0; samples && frame < self->count; frame++) {
        const sn_vec3 shift = sn_lock_shift(self->lock, frame);
        samples[frame].at = sn_add(point_at(self, frame, 0.5), sn_horizontal(shift));
        samples[frame].height = self->lock->standing[frame] ? 0 : INFINITY;
    }
    sn_plant_list plants = {0};
    if (!samples || !sn_plants_find(cx, sn_plant_rule_strict(), self->performer->paths.rate,
                                    samples, self->count, &plants)) {
        return false;
    }
    for (int i = 0; i < plants.count; i++) {
        for (int frame = plants.items[i].first; frame <= plants.items[i].last; frame++) {
            self->leashed[frame] = true;
        }
    }
    return true;
}

static void for_each_stance(const foot *self, void (*hold)(const foot *self, sn_plant stance))
{
    for (int i = 0; i < self->footing->stances.count; i++) {
        hold(self, self->footing->stances.items[i]);
    }
}

/* With a margin at both ends, for blends to run into. */
static double *new_track(sn_context *cx, int count, int margin)
{
    double *values = SN_NEW(cx, double, count + 2 * margin);
    return values ? values + margin : NULL;
}

bool sn_lock_foot(sn_context *cx, const sn_performer *performer, const sn_foot_plants *footing,
                  int side, double blend, sn_foot_lock *lock)
{
    SN_SCRATCH(scratch, cx);
    const int count = performer->paths.frame_count;
    const int margin = sn_frames_in(blend, performer->paths.rate);
    *lock = (sn_foot_lock){
        .shift = {new_track(cx, count, margin), new_track(cx, count, margin),
                  new_track(cx, count, margin)},
        .turn = new_track(cx, count, margin),
        .standing = sn_plants_mask(cx, &footing->stances, count),
    };
    foot self = {.performer = performer,
                 .footing = footing,
                 .side = side,
                 .count = count,
                 .planted = {sn_plants_mask(&scratch, &footing->points[SN_HEEL], count),
                             sn_plants_mask(&scratch, &footing->points[SN_TOE], count)},
                 .leashed = sn_plants_mask(&scratch, &footing->bridged, count),
                 .on_toe = SN_NEW(&scratch, double, count),
                 .room = SN_NEW(&scratch, double, count),
                 .lock = lock};
    if (sn_failed(cx) || !choose_pivots(&scratch, &self)) {
        return false;
    }
    for_each_stance(&self, hold_heading);
    for_each_stance(&self, hold_place);
    if (!leash_new_plants(&scratch, &self)) {
        return false;
    }
    for_each_stance(&self, hold_place);
    for_each_stance(&self, hold_height);
    blend_out(&self, lock->turn, blend);
    blend_out(&self, lock->shift[0], blend);
    blend_out(&self, lock->shift[1], blend);
    return sn_series_blur(cx, lock->shift[2], count,
                          sn_frames_in(SETTLING, performer->paths.rate)) &&
           lift_out_of_floor(cx, &self);
}
