/* Keying the travel, the hips and the legs. */
#include "animate/retarget/transfer.h"
#include "base/text.h"

static const sn_range ROLL = {-60, 30};  /* the degrees of *FootRoll */
static const double TRAVEL_CUTOFF = 0.4; /* Hz */
static const double LEAST_TRAVEL = 0.5;  /* legs; less is a sway of the hips */

/* How far the standard controls go, in px. */
static const double MOST_HIPS = 200;
static const double MOST_FOOT = 400;
static const double MOST_FRONT_LIFT = 190;

/* The steady part of the hips' path, which starts at 0. Moves the hips and feet to start there. */
static bool find_travel(sn_transfer *self)
{
    const sn_performance *take = self->take;
    double *travel = SN_COPY(self->cx, double, self->hips_x, self->count);
    if (!travel || !sn_fair(self->cx, travel, NULL, self->count, TRAVEL_CUTOFF / take->rate)) {
        return false;
    }
    const double start = travel[take->kept];
    const double cycle = self->hips_x[take->kept + take->period] - self->hips_x[take->kept];
    double farthest = 0;
    for (int i = 0; i < self->count; i++) {
        travel[i] = take->period > 0 ? cycle * (i - take->kept) / take->period : travel[i] - start;
        farthest = sn_max(farthest, fabs(travel[i]));
        self->hips_x[i] -= start;
        for (int k = 0; k < self->physique->leg_count; k++) {
            self->feet[k].along[i] -= start;
            self->feet[k].ankles[i].x -= start;
        }
    }
    const bool stays =
        take->period > 0 ? take->stays : farthest < LEAST_TRAVEL * self->physique->leg;
    self->travel = stays ? sn_transfer_series(self) : travel;
    return self->travel != NULL;
}

static bool key_hips(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    const sn_mannequin *mannequin = physique->mannequin;
    double *sway = sn_transfer_series(self);
    double *scroll = sn_transfer_series(self);
    if (!sway || !scroll) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        sway[i] = self->hips_x[i] - self->travel[i];
        scroll[i] = sn_mannequin_px(mannequin, (sn_vec2){self->travel[i], 0}).x;
    }
    const int root = sn_physique_root(physique);
    return (self->options->in_place
                ? sn_transfer_control(self, "groundScroll", scroll)
                : sn_transfer_slide(self, root, 0, "travelX", INFINITY, self->travel)) &&
           sn_transfer_slide(self, physique->carrier, 0, "hipsX", MOST_HIPS, sway) &&
           sn_transfer_slide(self, physique->carrier, 1, "hipsY", MOST_HIPS, self->hips_y);
}

static bool key_target(sn_transfer *self, const sn_physique_limb *leg, const sn_footwork *foot)
{
    const sn_phrase end = sn_phrase_of("%s%s", leg->side_name, leg->end_name);
    double *x = sn_transfer_series(self);
    double *y = sn_transfer_series(self);
    double *roll = sn_transfer_series(self);
    double *beyond = sn_transfer_series(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        /* Toward the end of its roll, the target and the goal make up the rest. */
        const double rocked = sn_ease_into(foot->pitch[i], ROLL);
        const sn_vec2 lacking =
            sn_sub(sn_rocked_ankle(self, leg, foot->pitch[i]), sn_rocked_ankle(self, leg, rocked));
        x[i] = foot->along[i] + lacking.x - self->travel[i];
        y[i] = lacking.y - foot->lift[i];
        roll[i] = rocked / (rocked > 0 ? ROLL.max : -ROLL.min);
        beyond[i] = foot->turns[i] + self->physique->facing * rocked;
    }
    const double most_lift = self->physique->view_angle == 0 ? MOST_FRONT_LIFT : MOST_FOOT;
    return sn_transfer_slide(self, leg->target, 0, sn_phrase_of("%sX", end.text).text, MOST_FOOT,
                             x) &&
           sn_transfer_slide(self, leg->target, 1, sn_phrase_of("%sY", end.text).text, most_lift,
                             y) &&
           sn_transfer_control(self, sn_phrase_of("%sRoll", end.text).text, roll) &&
           (!leg->rocks || sn_transfer_turn(self, leg->goal, beyond, false));
}

static bool key_leg(sn_transfer *self, const sn_physique_limb *leg, const sn_footwork *foot)
{
    if (!sn_transfer_shorten(self, leg->upper, leg->lengthwise, foot->lengths) ||
        !sn_transfer_shorten(self, leg->lower, leg->lengthwise, foot->lengths)) {
        return false;
    }
    if (leg->target >= 0) {
        return key_target(self, leg, foot);
    }
    return sn_transfer_turn(self, leg->upper, foot->thigh, false) &&
           sn_transfer_turn(self, leg->lower, foot->shin, false) &&
           sn_transfer_turn(self, leg->end, foot->turns, false);
}

bool sn_transfer_key_legs(sn_transfer *self)
{
    bool is_fine = find_travel(self) && key_hips(self);
    for (int i = 0; is_fine && i < self->physique->leg_count; i++) {
        is_fine = key_leg(self, &self->physique->legs[i], &self->feet[i]);
    }
    return is_fine;
}
