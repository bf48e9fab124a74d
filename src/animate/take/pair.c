/* An orthographic front and side see the same heights, which ties their scales and their clocks. */
#include <stdint.h>

#include "animate/take/films.h"
#include "base/integers.h"
#include "measure/capture/series.h"

/* Views whose scales differ by less are taken to have the same one. */
static const double SAME_SCALE = 0.01;
static const double WIDEST_SCALE = 8;

static const double LONGEST_LAG = 0.2; /* seconds */
static const double LAG_SMOOTHING = 0.25;
static const double WARP_GAIN = 0.15;
/* In body sizes: the gap at which a point is simply wrong, and the cost of a second of new lag. */
static const double WORST_GAP = 0.05;
static const double LAG_COST = 0.02;

enum {
    MOST_LAG_FRAMES = 100
};

/* The median row of a keypoint in both films, over the frames in which both see it. */
static sn_vec2 median_rows(int frame_count, const sn_film *const films[2], int key, double *rows)
{
    double medians[2];
    for (int end = 0; end < 2; end++) {
        int count = 0;
        for (int frame = 0; frame < frame_count; frame++) {
            if (sn_seen(films[0]->frames[frame].keys[key]) &&
                sn_seen(films[1]->frames[frame].keys[key])) {
                rows[count++] = films[end]->frames[frame].keys[key].at.y;
            }
        }
        medians[end] = sn_series_quantile(rows, count, 0.5);
    }
    return (sn_vec2){medians[0], medians[1]};
}

/* The line from front rows to side rows is the median of the slopes between keypoints that are
 * well apart. */
bool sn_pair_align(sn_context *cx, int frame_count, const sn_film *front, sn_film *side)
{
    SN_SCRATCH(scratch, cx);
    const sn_film *const films[2] = {front, side};
    double *values = SN_NEW(&scratch, double, frame_count + SN_KEY_COUNT * SN_KEY_COUNT);
    if (!values) {
        return false;
    }
    sn_vec2 rows[SN_KEY_COUNT];
    int count = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        rows[count] = median_rows(frame_count, films, key, values);
        count += !isnan(rows[count].x);
    }
    int slopes = 0;
    for (int i = 0; i < count * count; i++) {
        const sn_vec2 span = sn_sub(rows[i / count], rows[i % count]);
        if (span.x > front->size / 3) {
            values[slopes++] = span.y / span.x;
        }
    }
    const double slope = sn_series_quantile(values, slopes, 0.5);
    const double scale =
        fabs(slope - 1) > SAME_SCALE ? sn_clamp(slope, 1 / WIDEST_SCALE, WIDEST_SCALE) : 1;
    for (int i = 0; i < count; i++) {
        values[i] = rows[i].y - scale * rows[i].x;
    }
    side->camera.focal = (sn_vec2){scale, scale};
    side->camera.centre.y = count > 0 ? sn_series_quantile(values, count, 0.5) : 0;
    return true;
}

/* The mean gap in height, in body sizes, between a frame of the side and the front's `lag` later.
 */
static double gap_at(const sn_take *take, int frame, int lag)
{
    const sn_film *side = &take->views[1];
    const sn_person *front = &take->views[0].frames[sn_clamp_index(frame + lag, take->frame_count)];
    double sum = 0;
    double weight = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        const sn_sighting seen = side->frames[frame].keys[key];
        const double confidence = seen.confidence * front->keys[key].confidence;
        const double row = (seen.at.y - side->camera.centre.y) / side->camera.focal.y;
        sum +=
            confidence * sn_min(fabs(row - front->keys[key].at.y) / take->views[0].size, WORST_GAP);
        weight += confidence;
    }
    return weight > 0 ? sum / weight : WORST_GAP / 2;
}

static int cheapest_near(const double *costs, int count, int index, double change_cost)
{
    int best = index;
    for (int other = index - 1; other <= index + 1; other += 2) {
        if (other >= 0 && other < count &&
            costs[other] + change_cost < costs[best] + (best != index) * change_cost) {
            best = other;
        }
    }
    return best;
}

/* Dynamic time warping in a band: the lag of each frame, which changes by at most 1 a frame. */
static bool find_lags(sn_context *cx, const sn_take *take, int reach, double *lags)
{
    SN_SCRATCH(scratch, cx);
    const int count = 2 * reach + 1;
    uint8_t *came_from = SN_NEW(&scratch, uint8_t, take->frame_count * count);
    double costs[2][2 * MOST_LAG_FRAMES + 1] = {{0}};
    if (!came_from) {
        return false;
    }
    for (int frame = 0; frame < take->frame_count; frame++) {
        const double *before = costs[frame % 2];
        for (int i = 0; i < count; i++) {
            const int from = cheapest_near(before, count, i, LAG_COST);
            came_from[frame * count + i] = (uint8_t)from;
            costs[1 - frame % 2][i] =
                before[from] + (from != i) * LAG_COST + gap_at(take, frame, i - reach);
        }
    }
    const double *last = costs[take->frame_count % 2];
    int index = reach;
    for (int i = 0; i < count; i++) {
        index = last[i] < last[index] ? i : index;
    }
    for (int frame = take->frame_count - 1; frame >= 0;
         index = came_from[frame-- * count + index]) {
        lags[frame] = index - reach;
    }
    return sn_series_blur(cx, lags, take->frame_count, sn_frames_in(LAG_SMOOTHING, take->rate));
}

static sn_person person_at(const sn_person *frames, int frame_count, double time)
{
    const int before = (int)floor(time);
    const double share = time - before;
    if (time < -0.5 || time > frame_count - 0.5) {
        return (sn_person){0};
    }
    const sn_person *from = &frames[sn_clamp_index(before, frame_count)];
    const sn_person *to = &frames[sn_clamp_index(before + 1, frame_count)];
    sn_person person = share < 0.5 ? *from : *to;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        if (sn_seen(from->keys[key]) && sn_seen(to->keys[key])) {
            person.keys[key].at = sn_lerp(from->keys[key].at, to->keys[key].at, share);
        }
    }
    return person;
}

bool sn_pair_warp(sn_context *cx, sn_take *take, sn_figure *figures)
{
    SN_SCRATCH(scratch, cx);
    const int reach = (int)sn_min(sn_frames_in(LONGEST_LAG, take->rate), MOST_LAG_FRAMES);
    double *lags = SN_NEW(&scratch, double, take->frame_count);
    const sn_person *front = SN_COPY(&scratch, sn_person, take->views[0].frames, take->frame_count);
    if (!lags || !front || !find_lags(cx, take, reach, lags)) {
        return false;
    }
    double before = 0;
    double after = 0;
    double longest = 0;
    for (int frame = 0; frame < take->frame_count; frame++) {
        before += gap_at(take, frame, 0);
        after += gap_at(take, frame, (int)lround(lags[frame]));
        longest = sn_max(longest, fabs(lags[frame]));
    }
    const bool helps = after < (1 - WARP_GAIN) * before;
    for (int frame = 0; helps && frame < take->frame_count; frame++) {
        take->views[0].frames[frame] = person_at(front, take->frame_count, frame + lags[frame]);
    }
    sn_figure_flag(figures, "applied", helps);
    sn_figure_number(figures, "longest_lag_s", longest / take->rate);
    sn_figure_number(figures, "mismatch_before_px",
                     before * take->views[0].size / take->frame_count);
    sn_figure_number(figures, "mismatch_after_px", after * take->views[0].size / take->frame_count);
    return true;
}
