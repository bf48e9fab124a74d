/* Where legs and hips cannot hold a whole stance, the least harmful remedy comes first: the foot
 * lands a little later and leaves a little sooner. Only then is the body's path changed. */
#include "animate/capture/planting.h"

#include "animate/capture/travel.h"
#include "measure/capture/series.h"

static const double STRAINED = 0.85 * SN_REACH_LIMIT;
static const double TRIM = 1.0 / 30; /* seconds off each end of a strained stance, in each round */
/* Shares of the travel. Trimming would only hide a slip over the first, and legs that make up one
 * over the second change the gait. */
static const double SLIGHT_SLIP = 0.1;
static const double PLAIN_SLIP = 0.25;

enum {
    TRIMS = 3
};

static bool is_strained(const double *gaps, sn_plant stance)
{
    for (int frame = stance.first; frame <= stance.last; frame++) {
        if (gaps[frame] > STRAINED) {
            return true;
        }
    }
    return false;
}

/* What the slide gates judge stays locked. Returns whether any stance became shorter. */
static bool trim_strained(sn_context *cx, const sn_performer *performer, const double *gaps,
                          sn_foot_plants *footing)
{
    SN_SCRATCH(scratch, cx);
    const bool *judged = sn_plants_mask(&scratch, &footing->bridged, performer->paths.frame_count);
    const int before = sn_plants_frame_count(&footing->stances);
    for (int i = 0; judged && i < footing->stances.count; i++) {
        sn_plant *stance = &footing->stances.items[i];
        const int frames =
            is_strained(gaps, *stance) ? sn_frames_in(TRIM, performer->paths.rate) : 0;
        for (int cut = 0; cut < frames && stance->last - stance->first > 2 * frames; cut++) {
            stance->first += !judged[stance->first];
            stance->last -= !judged[stance->last];
        }
    }
    return sn_plants_frame_count(&footing->stances) < before;
}

static sn_capture *lock_once(sn_context *cx, const sn_performer *performer, double blend,
                             sn_planting *planting)
{
    SN_SCRATCH(scratch, cx);
    sn_foot_lock locks[2];
    for (int side = 0; side < 2; side++) {
        if (!sn_lock_foot(&scratch, performer, &planting->footing[side], side, blend,
                          &locks[side])) {
            return NULL;
        }
    }
    return sn_solve_legs(cx, performer, locks, &planting->legs);
}

/* Each try is made in `attempt`, which is released first. */
static sn_capture *lock_trimming(sn_context *attempt, const sn_performer *performer, double blend,
                                 int trims, sn_planting *planting)
{
    for (;; trims--) {
        sn_context_release(attempt);
        sn_capture *clip = lock_once(attempt, performer, blend, planting);
        bool trimmed = false;
        for (int side = 0; clip && trims > 0 && side < 2; side++) {
            trimmed = trim_strained(attempt, performer, planting->legs.gaps[side],
                                    &planting->footing[side]) ||
                      trimmed;
        }
        if (!trimmed) {
            return clip;
        }
    }
}

static sn_performer *with_fitted_path(sn_context *cx, const sn_performer *performer)
{
    sn_capture *clip = sn_capture_cut(cx, performer->capture, 0, performer->capture->frame_count);
    if (!clip) {
        return NULL;
    }
    sn_fit_path(clip, performer);
    sn_performer *fitted = sn_performer_repose(cx, performer, clip);
    if (fitted) {
        fitted->slip = 0;
    }
    return fitted;
}

static void release_attempt(void *attempt)
{
    sn_context_release(attempt);
}

sn_capture *sn_plant_feet(sn_context *cx, const sn_performer *performer,
                          const sn_readings *readings, const sn_capture_bake_options *options,
                          sn_planting *planting)
{
    const sn_context empty = sn_context_child(cx);
    sn_context *attempt = SN_COPY(cx, sn_context, &empty, 1);
    *planting = (sn_planting){.path_scale = 1};
    if (!attempt || !sn_defer(cx, release_attempt, attempt) ||
        !sn_find_foot_plants(cx, performer, readings, planting->footing)) {
        return NULL;
    }
    const double slip = fabs(performer->slip);
    const bool may_fit =
        slip > 0 && options->root_path != SN_ROOT_PATH_KEEP && sn_traveller_of(performer) >= 0;
    if (!may_fit || (options->root_path == SN_ROOT_PATH_AUTO && slip < PLAIN_SLIP)) {
        const int trims = !may_fit || slip < SLIGHT_SLIP ? TRIMS : 0;
        sn_capture *clip = lock_trimming(attempt, performer, options->blend, trims, planting);
        if (!clip || !may_fit || planting->legs.reach.value <= SN_REACH_LIMIT) {
            return clip;
        }
    }
    const sn_performer *fitted = with_fitted_path(cx, performer);
    planting->path_scale = 1 - performer->slip;
    if (!fitted || !sn_find_foot_plants(cx, performer, readings, planting->footing)) {
        return NULL;
    }
    return lock_trimming(attempt, fitted, options->blend, TRIMS, planting);
}
