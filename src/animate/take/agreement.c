/* Two views of one move see its feet rise and fall together. */
#include "animate/take/films.h"
#include "animate/take/filter.h"
#include "base/text.h"
#include "measure/capture/series.h"

static const double AGREEMENT_LIMIT = 0.8;
static const double LEAST_CONFIDENCE = 0.3;
static const double SMOOTHING_SECONDS = 0.05;
/* A point moves if its level varies by this many pixels, body sizes and times its noise. */
static const double STILL_PIXELS = 0.5;
static const double STILL_SIZES = 0.006;
static const double STILL_NOISES = 1.5;
/* The standard deviation of white noise over the median size of its second differences. */
static const double NOISE_PER_MEDIAN = 0.605;

enum {
    FEWEST_FRAMES = 8
};

typedef struct tally {
    int seen;   /* keypoints that both views saw for long enough */
    int moving; /* those of them that move */
    double sum; /* of their correlations */
} tally;

typedef struct comparison {
    const sn_take *take;
    const sn_film *films[2];
    double *levels[2], *spare; /* room for every frame */
} comparison;

static int gather_levels(const comparison *self, int key)
{
    const sn_baseline baseline =
        sn_baseline_between(&self->films[0]->camera, &self->films[1]->camera);
    int count = 0;
    for (int frame = 0; frame < self->take->frame_count; frame++) {
        const sn_sighting a = self->films[0]->frames[frame].keys[key];
        const sn_sighting b = self->films[1]->frames[frame].keys[key];
        if (sn_min(a.confidence, b.confidence) >= LEAST_CONFIDENCE) {
            self->levels[0][count] = sn_baseline_level(&baseline, 0, a.at);
            self->levels[1][count++] = sn_baseline_level(&baseline, 1, b.at);
        }
    }
    return count;
}

static double noise_of(const double *levels, int count, double *spare)
{
    for (int i = 2; i < count; i++) {
        spare[i - 2] = fabs(levels[i] - 2 * levels[i - 1] + levels[i - 2]);
    }
    return NOISE_PER_MEDIAN * sn_series_quantile(spare, count - 2, 0.5);
}

/* Takes out stray points, some noise and the mean. Returns the standard deviation. */
static double clean(sn_context *cx, const comparison *self, double *levels, int count)
{
    double mean = 0;
    double squares = 0;
    sn_median_filter(levels, count, self->take->rate);
    sn_series_blur(cx, levels, count, sn_frames_in(SMOOTHING_SECONDS, self->take->rate));
    for (int i = 0; i < count; i++) {
        mean += levels[i] / count;
    }
    for (int i = 0; i < count; i++) {
        levels[i] -= mean;
        squares += levels[i] * levels[i];
    }
    return sqrt(squares / count);
}

static void compare_key(sn_context *cx, const comparison *self, int key, tally *total)
{
    const int count = gather_levels(self, key);
    if (count < FEWEST_FRAMES || 4 * count < self->take->frame_count) {
        return;
    }
    total->seen++;
    double still = sn_max(STILL_PIXELS, STILL_SIZES * self->films[0]->size);
    double deviations[2];
    for (int end = 0; end < 2; end++) {
        still = sn_max(still, STILL_NOISES * noise_of(self->levels[end], count, self->spare));
        deviations[end] = clean(cx, self, self->levels[end], count);
    }
    if (sn_max(deviations[0], deviations[1]) < still) {
        return;
    }
    double products = 0;
    for (int i = 0; i < count; i++) {
        products += self->levels[0][i] * self->levels[1][i];
    }
    const double spread = count * deviations[0] * deviations[1];
    total->moving++;
    total->sum += spread > 0 ? products / spread : 0;
}

/* Where the feet stand still, the arms are judged in their place. */
static tally compare_views(sn_context *cx, const comparison *self)
{
    const int keys[][2] = {{SN_KEY_ANKLE, SN_KEY_BIG_TOE}, {SN_KEY_ELBOW, SN_KEY_WRIST}};
    tally total = {0};
    for (int group = 0;
         group < SN_COUNT(keys) && total.moving == 0 && (group == 0 || total.seen > 0); group++) {
        for (int i = 0; i < 4; i++) {
            compare_key(cx, self, sn_key_sided(keys[group][i / 2], i % 2), &total);
        }
    }
    return total;
}

/* The upper quartile over a view's partners, so that one bad view does not fail the rest. NaN if
 * its feet were never seen, and infinite if nothing moves. */
static double agreement_of(sn_context *cx, comparison *self, int view)
{
    double values[SN_MAX_VIEWS];
    int count = 0;
    bool seen = false;
    for (int other = 0; other < self->take->view_count; other++) {
        if (other != view) {
            self->films[0] = &self->take->views[view < other ? view : other];
            self->films[1] = &self->take->views[view < other ? other : view];
            const tally total = compare_views(cx, self);
            seen = seen || total.seen > 0;
            if (total.moving > 0) {
                values[count++] = total.sum / total.moving;
            }
        }
    }
    if (count == 0) {
        return seen ? INFINITY : NAN;
    }
    return sn_series_quantile(values, count, 0.75);
}

bool sn_take_judge_agreement(sn_context *cx, const sn_take *take, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    const int count = take->frame_count;
    comparison self = {.take = take,
                       .levels = {SN_NEW(&scratch, double, count), SN_NEW(&scratch, double, count)},
                       .spare = SN_NEW(&scratch, double, count)};
    bool judged = false;
    for (int view = take->view_count == 2; view < take->view_count && !sn_failed(cx); view++) {
        const double value = agreement_of(cx, &self, view);
        if (isinf(value)) {
            continue;
        }
        const sn_phrase detail =
            sn_phrase_of("%s against %s", take->views[view].name,
                         take->view_count == 2 ? take->views[0].name : "the other views");
        sn_gate gate = sn_gate_at_least("two_view_agreement", value, AGREEMENT_LIMIT);
        gate.detail = detail.text;
        gate.fix =
            isnan(value)
                ? "no foot is seen in two views for a quarter of the take; film the whole body"
                : "the views show different moves or are out of step; trim them to the same "
                  "moment, or film again";
        sn_report_add(report, &gate);
        judged = true;
    }
    if (!judged && !sn_failed(cx)) {
        sn_warn(cx, NULL, NULL, "neither feet nor arms move, so two_view_agreement is left out");
    }
    return !sn_failed(cx);
}
