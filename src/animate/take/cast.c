/* The performer is the most prominent person whom all views can be showing at once. */
#include <string.h>

#include "animate/take/films.h"
#include "base/error.h"
#include "measure/capture/series.h"

/* In body sizes. A mismatch far under the first is as good as none. */
static const double FAIR_MISMATCH = 0.03;
static const double WORST_MISMATCH = 10;

typedef struct lineup {
    int count;
    sn_film films[SN_MOST_CANDIDATES];
} lineup;

/* The median gap between the levels that two films give the same keypoint, in body sizes. */
static double mismatch_of(sn_context *cx, int frame_count, const sn_film *first,
                          const sn_film *second)
{
    SN_SCRATCH(scratch, cx);
    const sn_baseline baseline = sn_baseline_between(&first->camera, &second->camera);
    sn_number_list gaps = {0};
    for (int frame = 0; frame < frame_count; frame++) {
        for (int key = 0; key < SN_KEY_COUNT; key++) {
            const sn_sighting a = first->frames[frame].keys[key];
            const sn_sighting b = second->frames[frame].keys[key];
            if (sn_seen(a) && sn_seen(b) &&
                !SN_PUSH(&scratch, &gaps,
                         fabs(sn_baseline_level(&baseline, 0, a.at) -
                              sn_baseline_level(&baseline, 1, b.at)))) {
                return WORST_MISMATCH;
            }
        }
    }
    return gaps.count > 0 ? sn_series_quantile(gaps.items, gaps.count, 0.5) / first->size
                          : WORST_MISMATCH;
}

/* The film of another view that goes best with `anchor`. Returns the logarithm of its merit. */
static double best_partner(sn_context *cx, const sn_take *take, const sn_film *anchor,
                           const lineup *others, sn_film *partner)
{
    double best = -INFINITY;
    for (int i = 0; i < others->count; i++) {
        sn_film other = others->films[i];
        if (take->is_pair) {
            sn_pair_align(cx, take->frame_count, anchor, &other);
        }
        const double mismatch = FAIR_MISMATCH + mismatch_of(cx, take->frame_count, anchor, &other);
        /* A pair is aligned to whoever is tried, so that its mismatch says less. */
        const double merit = log(other.prominence) - (take->is_pair ? 1 : 3) * log(mismatch);
        if (i == 0 || merit > best) {
            best = merit;
            *partner = other;
        }
    }
    return best;
}

static void choose(sn_context *cx, sn_take *take, const lineup *lineups, int first, int end)
{
    double best = -INFINITY;
    for (int i = first; i < end; i++) {
        sn_film films[SN_MAX_VIEWS] = {lineups[0].films[i]};
        double merit = log(films[0].prominence);
        for (int view = 1; view < take->view_count; view++) {
            merit += best_partner(cx, take, &films[0], &lineups[view], &films[view]);
        }
        if (i == first || merit > best) {
            best = merit;
            memcpy(take->views, films, sizeof films);
        }
    }
}

bool sn_take_cast(sn_context *cx, sn_take *take, const sn_footage *views, int person)
{
    SN_SCRATCH(scratch, cx);
    lineup *lineups = SN_NEW(&scratch, lineup, take->view_count);
    for (int view = 0; view < take->view_count && !sn_failed(cx); view++) {
        lineups[view].count =
            sn_track_people(&scratch, take, &views[view], &take->views[view], lineups[view].films);
    }
    if (sn_failed(cx)) {
        return false;
    }
    if (person > lineups[0].count) {
        return sn_fail(cx, views[0].file, NULL, "there is no person %d; give --person 1 to %d",
                       person, lineups[0].count);
    }
    choose(cx, take, lineups, person > 0 ? person - 1 : 0, person > 0 ? person : lineups[0].count);
    for (int view = 0; view < take->view_count; view++) {
        take->views[view].frames =
            SN_COPY(cx, sn_person, take->views[view].frames, take->frame_count);
    }
    return !sn_failed(cx);
}
