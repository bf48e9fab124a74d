#include "animate/samples.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "sinew/limits.h"

/* Keys are rounded to the first, and dropped where that changes no frame by more than the second.
 */
static const double RESOLUTION = 1e5;
static const double TOLERANCE = 1e-9;

static double *find(const sn_samples *samples, const char *name, sn_property property)
{
    for (int i = 0; i < samples->dials.count; i++) {
        const sn_dial *dial = &samples->dials.items[i];
        if (dial->property == property && strcmp(dial->name, name) == 0) {
            return dial->values;
        }
    }
    return NULL;
}

static double *find_or_add(sn_samples *samples, const char *name, sn_property property,
                           bool optional)
{
    double *known = find(samples, name, property);
    if (known) {
        return known;
    }
    const sn_dial dial = {sn_copy_text(samples->cx, name),
                          SN_NEW(samples->cx, double, samples->frame_count), optional, property};
    const bool scales = property >= SN_PROPERTY_SCALE && property != SN_PROPERTY_CONTROL;
    for (int i = 0; scales && dial.values && i < samples->frame_count; i++) {
        dial.values[i] = 1;
    }
    return dial.name && dial.values && SN_PUSH(samples->cx, &samples->dials, dial) ? dial.values
                                                                                   : NULL;
}

double *sn_samples_find(const sn_samples *samples, const char *name)
{
    return find(samples, name, SN_PROPERTY_CONTROL);
}

double *sn_samples_dial(sn_samples *samples, const char *name, bool optional)
{
    return find_or_add(samples, name, SN_PROPERTY_CONTROL, optional);
}

double *sn_samples_bone_dial(sn_samples *samples, const char *bone, sn_property property)
{
    return find_or_add(samples, bone, property, false);
}

sn_channel sn_constant_channel(sn_context *cx, double value)
{
    const sn_curve curve = {1, 1, SN_NEW(cx, double, 1), SN_COPY(cx, double, &value, 1),
                            SN_NEW(cx, sn_easing, 1)};
    return (sn_channel){.curve = curve, .by = -1};
}

sn_motion *sn_samples_view(sn_context *cx, const sn_samples *samples)
{
    sn_motion *motion = SN_NEW(cx, sn_motion, 1);
    sn_track *tracks = SN_NEW(cx, sn_track, samples->dials.count);
    double *times = SN_NEW(cx, double, samples->frame_count);
    sn_easing *easings = SN_NEW(cx, sn_easing, samples->frame_count);
    if (sn_failed(cx)) {
        return NULL;
    }
    for (int i = 0; i < samples->frame_count; i++) {
        times[i] = i / samples->rate;
    }
    for (int i = 0; i < samples->dials.count; i++) {
        const sn_dial *dial = &samples->dials.items[i];
        tracks[i] = (sn_track){
            .name = dial->name,
            .target = -1,
            .property = dial->property,
            .value = {.curve = {1, samples->frame_count, times, dial->values, easings}, .by = -1},
            .blending = {.optional = dial->optional},
        };
    }
    *motion = (sn_motion){.rate = samples->rate,
                          .duration = (samples->frame_count - 1) / samples->rate,
                          .track_count = samples->dials.count,
                          .tracks = tracks};
    return motion;
}

static bool thin(sn_context *cx, sn_curve *curve)
{
    const sn_curve every = *curve;
    curve->times = SN_NEW(cx, double, every.key_count);
    curve->values = SN_NEW(cx, double, every.key_count);
    curve->key_count = 0;
    if (sn_failed(cx)) {
        return false;
    }
    const double *values = every.values;
    const int last = every.key_count - 1;
    for (int i = 0; i <= last; i++) {
        const bool is_on_line =
            i > 0 && i < last && fabs(values[i - 1] - 2 * values[i] + values[i + 1]) <= TOLERANCE;
        if (!is_on_line) {
            curve->times[curve->key_count] = every.times[i];
            curve->values[curve->key_count++] = round(values[i] * RESOLUTION) / RESOLUTION + 0.0;
        }
    }
    if (curve->key_count == 2 && curve->values[0] == curve->values[1]) {
        curve->key_count = 1;
    }
    return true;
}

/* A motion with larger numbers could not be read back. */
static bool check_magnitudes(sn_context *cx, const sn_track *track)
{
    const sn_curve *curve = &track->value.curve;
    for (int i = 0; i < curve->key_count; i++) {
        if (!(fabs(curve->values[i]) <= SN_MAX_MAGNITUDE)) {
            return sn_fail(
                cx, NULL, NULL,
                "at %g s, %s would be %.10g, past the limit of %g; ask for a smaller move",
                curve->times[i], track->name, curve->values[i], SN_MAX_MAGNITUDE);
        }
    }
    return true;
}

sn_motion *sn_samples_bake(sn_context *cx, const sn_samples *samples)
{
    sn_motion *motion = sn_samples_view(cx, samples);
    for (int i = 0; motion && i < motion->track_count; i++) {
        sn_track *track = &motion->tracks[i];
        track->name = sn_copy_text(cx, track->name);
        if (!thin(cx, &track->value.curve) || !check_magnitudes(cx, track)) {
            return NULL;
        }
    }
    return motion;
}
