#include "geometry/thinning.h"

#include <stddef.h>

#include "sinew/vector.h"

static const double *sample_at(const sn_thinning *job, int index)
{
    return job->values + (size_t)index * (size_t)job->width;
}

static bool is_near_line(const sn_thinning *job, int index, int from, int to)
{
    const double share = from == to ? 0 : (double)(index - from) / (to - from);
    double cost = 0;
    for (int k = 0; k < job->width; k++) {
        const double on_line = sn_mix(sample_at(job, from)[k], sample_at(job, to)[k], share);
        cost += fabs(on_line - sample_at(job, index)[k]) * (job->costs ? job->costs[k] : 1);
    }
    return cost <= job->tolerance;
}

static bool can_span(const sn_thinning *job, int from, int to)
{
    bool holds =
        job->longest == 0 || fabs(*sample_at(job, to) - *sample_at(job, from)) <= job->longest;
    for (int i = from + 1; i < to && holds; i++) {
        holds = is_near_line(job, i, from, to);
    }
    return holds;
}

/* Doubles the span until it fails and then bisects, so that long holds cost n log n. */
static int next_key(const sn_thinning *job, int from)
{
    int good = from + 1;
    int bad = job->count;
    for (int span = 2; from + span < bad; span *= 2) {
        if (can_span(job, from, from + span)) {
            good = from + span;
        } else {
            bad = from + span;
        }
    }
    while (bad - good > 1) {
        const int middle = (good + bad) / 2;
        if (can_span(job, from, middle)) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    return good;
}

int sn_thin(const sn_thinning *job, int *kept)
{
    bool is_level = true;
    for (int i = 1; i < job->count && is_level; i++) {
        is_level = is_near_line(job, i, 0, 0);
    }
    int count = 1;
    kept[0] = 0;
    for (; !is_level && kept[count - 1] < job->count - 1; count++) {
        kept[count] = next_key(job, kept[count - 1]);
    }
    return count;
}
