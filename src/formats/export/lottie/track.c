#include "formats/export/lottie/track.h"

#include "sinew/drawing.h"

static const double steepest_skew = 85; /* degrees; players go no further */

sn_lottie_track sn_lottie_track_make(int width, double tolerance)
{
    const int decimals = (int)sn_clamp(ceil(-log10(tolerance)), 0, 12);
    return (sn_lottie_track){.width = width, .tolerance = tolerance, .decimals = decimals};
}

static const double *key_values(const sn_lottie_track *track, int key)
{
    return track->values.items + (ptrdiff_t)key * track->width;
}

static bool is_newest_kept(const sn_lottie_track *track)
{
    return track->keys.items[track->keys.count - 1].index == track->newest.index;
}

static bool keep_newest(sn_context *cx, sn_lottie_track *track)
{
    if (!SN_PUSH(cx, &track->keys, track->newest) ||
        !SN_RESERVE(cx, &track->values, track->values.count + track->width)) {
        return false;
    }
    for (int i = 0; i < track->width; i++) {
        track->values.items[track->values.count++] = track->sample[i];
        track->least_slopes[i] = -INFINITY;
        track->most_slopes[i] = INFINITY;
    }
    return true;
}

/* Whether a line from the last key to these values passes near every sample between. */
static bool is_in_line(const sn_lottie_track *track, double time, const double *values)
{
    const double *from = key_values(track, track->keys.count - 1);
    const double span = time - track->keys.items[track->keys.count - 1].time;
    for (int i = 0; i < track->width; i++) {
        const double slope = (values[i] - from[i]) / span;
        if (slope < track->least_slopes[i] || slope > track->most_slopes[i]) {
            return false;
        }
    }
    return true;
}

static double thinning_slack(const sn_lottie_track *track)
{
    return sn_max(track->tolerance - pow(10, -track->decimals) / 2, 0);
}

static void narrow_slopes(sn_lottie_track *track)
{
    const double *from = key_values(track, track->keys.count - 1);
    const double span = track->newest.time - track->keys.items[track->keys.count - 1].time;
    const double slack = thinning_slack(track);
    for (int i = 0; i < track->width; i++) {
        const double rise = track->sample[i] - from[i];
        track->least_slopes[i] = sn_max(track->least_slopes[i], (rise - slack) / span);
        track->most_slopes[i] = sn_min(track->most_slopes[i], (rise + slack) / span);
    }
}

static void take_sample(sn_lottie_track *track, sn_lottie_moment moment, const double *values)
{
    const double slack = thinning_slack(track);
    for (int i = 0; i < track->width; i++) {
        track->sample[i] = values[i];
        track->varies |= track->keys.count > 0 && fabs(values[i] - track->values.items[i]) > slack;
    }
    track->newest = (sn_lottie_key){moment.index, moment.time, false};
}

static bool add_first(sn_context *cx, sn_lottie_track *track, sn_lottie_moment moment,
                      const double *values)
{
    track->sample = SN_NEW(cx, double, track->width);
    track->least_slopes = SN_NEW(cx, double, track->width);
    track->most_slopes = SN_NEW(cx, double, track->width);
    if (!track->sample || !track->least_slopes || !track->most_slopes) {
        return false;
    }
    take_sample(track, moment, values);
    return keep_newest(cx, track);
}

bool sn_lottie_track_add(sn_context *cx, sn_lottie_track *track, sn_lottie_moment moment,
                         const double *values)
{
    if (track->keys.count == 0) {
        return add_first(cx, track, moment, values);
    }
    if (moment.index == track->newest.index) {
        return true;
    }
    const bool is_cut = moment.is_cut || moment.index != track->newest.index + 1;
    if ((is_cut || !is_in_line(track, moment.time, values)) && !is_newest_kept(track) &&
        !keep_newest(cx, track)) {
        return false;
    }
    take_sample(track, moment, values);
    if (is_cut) {
        track->keys.items[track->keys.count - 1].holds = true;
        return keep_newest(cx, track);
    }
    narrow_slopes(track);
    return true;
}

bool sn_lottie_track_add_opacity(sn_context *cx, sn_lottie_track *track, sn_lottie_moment moment,
                                 double opacity)
{
    const double percent = 100 * sn_clamp(opacity, 0, 1);
    moment.is_cut |= track->sample && (track->sample[0] > 0) != (percent > 0);
    return sn_lottie_track_add(cx, track, moment, &percent);
}

/* The newest sample is the last key. */
static int final_key_count(const sn_lottie_track *track)
{
    return track->keys.count + (is_newest_kept(track) ? 0 : 1);
}

static sn_lottie_key final_key(const sn_lottie_track *track, int key)
{
    return key < track->keys.count ? track->keys.items[key] : track->newest;
}

static const double *final_values(const sn_lottie_track *track, int key)
{
    return key < track->keys.count ? key_values(track, key) : track->sample;
}

static bool are_alike(const sn_lottie_track *track, int a, int b)
{
    const double unit = pow(10, track->decimals);
    const double *first = final_values(track, a);
    const double *second = final_values(track, b);
    for (int i = 0; i < track->width; i++) {
        if (round(first[i] * unit) != round(second[i] * unit)) {
            return false;
        }
    }
    return true;
}

/* Whether nothing moves from a key to the next. So it is before the first and after the last. */
static bool rests_after(const sn_lottie_track *track, int key)
{
    return key < 0 || key + 1 >= final_key_count(track) || final_key(track, key).holds ||
           are_alike(track, key, key + 1);
}

/* A change within one frame, between two rests, is a swap. Players that draw between frames must
 * not blend it. */
static bool holds_after(const sn_lottie_track *track, int key)
{
    return rests_after(track, key) ||
           (final_key(track, key + 1).index == final_key(track, key).index + 1 &&
            rests_after(track, key - 1) && rests_after(track, key + 1));
}

static void write_numbers(sn_writer *writer, const char *key, const sn_lottie_track *track,
                          const double *values)
{
    const double unit = pow(10, track->decimals);
    sn_write_array(writer, key, SN_INLINE);
    for (int i = 0; i < track->width; i++) {
        sn_write_rounded(writer, NULL, round(values[i] * unit) / unit, track->decimals);
    }
    sn_write_array_end(writer);
}

/* Handles are offsets from the rounded point, so that the two roundings do not add up. Vertices are
 * most of a file, so they go without spaces. */
static void write_vertices(sn_writer *writer, const char *key, const sn_lottie_track *track,
                           const double *values, sn_vertex_field field)
{
    const double unit = pow(10, track->decimals);
    char text[SN_NUMBER_SIZE];
    sn_write_array(writer, key, SN_INLINE);
    for (const double *vertex = values; vertex < values + track->width; vertex += 6) {
        fputs(vertex == values ? "[" : ",[", writer->stream);
        for (int axis = 0; axis < 2; axis++) {
            const double origin = field == SN_VERTEX_POINT ? 0 : round(vertex[2 + axis] * unit);
            const double steps = round(vertex[2 * field + (unsigned)axis] * unit) - origin;
            sn_print_number(text, steps / unit, track->decimals);
            fputs(text, writer->stream);
            fputc(axis == 0 ? ',' : ']', writer->stream);
        }
    }
    sn_write_array_end(writer);
}

static void write_path(sn_writer *writer, const char *key, const sn_lottie_track *track,
                       const double *values, sn_lottie_form form)
{
    sn_write_object(writer, key, SN_INLINE);
    sn_write_flag(writer, "c", form == SN_LOTTIE_CLOSED_PATH);
    write_vertices(writer, "v", track, values, SN_VERTEX_POINT);
    write_vertices(writer, "i", track, values, SN_VERTEX_IN);
    write_vertices(writer, "o", track, values, SN_VERTEX_OUT);
    sn_write_object_end(writer);
}

static void write_easing_handle(sn_writer *writer, const char *key, double place)
{
    sn_write_object(writer, key, SN_INLINE);
    sn_write_number(writer, "x", place);
    sn_write_number(writer, "y", place);
    sn_write_object_end(writer);
}

static void write_key(sn_writer *writer, const sn_lottie_track *track, int key, sn_lottie_form form)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_number(writer, "t", final_key(track, key).time);
    if (holds_after(track, key)) {
        sn_write_number(writer, "h", 1);
    } else {
        /* Without these, players disagree on how to blend. */
        write_easing_handle(writer, "o", 0);
        write_easing_handle(writer, "i", 1);
    }
    if (form == SN_LOTTIE_NUMBERS) {
        write_numbers(writer, "s", track, final_values(track, key));
    } else {
        sn_write_array(writer, "s", SN_INLINE);
        write_path(writer, NULL, track, final_values(track, key), form);
        sn_write_array_end(writer);
    }
    sn_write_object_end(writer);
}

static int write_keys(sn_writer *writer, const sn_lottie_track *track, sn_lottie_form form)
{
    const int count = final_key_count(track);
    int written = 0;
    sn_write_array(writer, "k", SN_INLINE);
    for (int key = 0; key < count; key++) {
        const bool repeats = key > 0 && are_alike(track, key - 1, key) && holds_after(track, key);
        if (!repeats || (key == count - 1 && written == 1)) {
            write_key(writer, track, key, form);
            written++;
        }
    }
    sn_write_array_end(writer);
    return written;
}

int sn_lottie_track_write(sn_writer *writer, const char *key, const sn_lottie_track *track,
                          sn_lottie_form form)
{
    int written = 0;
    sn_write_object(writer, key, SN_INLINE);
    sn_write_number(writer, "a", track->varies ? 1 : 0);
    if (track->varies) {
        written = write_keys(writer, track, form);
    } else if (form != SN_LOTTIE_NUMBERS) {
        write_path(writer, "k", track, track->values.items, form);
    } else if (track->width > 1) {
        write_numbers(writer, "k", track, track->values.items);
    } else {
        sn_write_rounded(writer, "k", track->values.items[0], track->decimals);
    }
    sn_write_object_end(writer);
    return written;
}

void sn_lottie_write_constant(sn_writer *writer, const char *key, double value)
{
    sn_write_object(writer, key, SN_INLINE);
    sn_write_number(writer, "a", 0);
    sn_write_rounded(writer, "k", value, 6);
    sn_write_object_end(writer);
}

static void write_constant_pair(sn_writer *writer, const char *key, double value)
{
    sn_write_object(writer, key, SN_INLINE);
    sn_write_number(writer, "a", 0);
    sn_write_point(writer, "k", (sn_vec2){value, value});
    sn_write_object_end(writer);
}

sn_lottie_transform sn_lottie_transform_make(double tolerance, double radius)
{
    const double each = tolerance / 4;
    const double share = each / sn_max(radius, 1);
    return (sn_lottie_transform){
        .position = sn_lottie_track_make(2, each),
        .rotation = sn_lottie_track_make(1, sn_degrees(share)),
        .skew = sn_lottie_track_make(1, sn_degrees(share) / 4),
        .scale = sn_lottie_track_make(2, 100 * share),
    };
}

/* The direction of the x axis. A map that has just been mirrored keeps its direction and takes a
 * negative scale, so that it does not spin on the way. */
static double rotation_of(const sn_lottie_transform *transform, sn_affine map)
{
    const sn_vec2 x_axis = {map.a, map.c};
    const sn_vec2 y_axis = {map.b, map.d};
    const double *scale = transform->scale.sample;
    const double before = scale ? transform->rotation.sample[0] : 0;
    const bool has_x_axis = sn_length(x_axis) > 1e-9 * sn_length(y_axis);
    if (!has_x_axis && !(sn_length(y_axis) > 0)) {
        return before;
    }
    const double angle = has_x_axis ? sn_angle_of(x_axis) : sn_angle_of(y_axis) - 90;
    const double turn = sn_wrap_degrees(angle - before + (scale && scale[0] < 0 ? 180 : 0));
    const bool keeps_its_side = (scale ? scale[0] * scale[1] : 1) * sn_determinant(map) > 0;
    return before + (keeps_its_side || fabs(turn) <= 90 ? turn : sn_wrap_degrees(turn + 180));
}

bool sn_lottie_transform_add(sn_context *cx, sn_lottie_transform *transform,
                             sn_lottie_moment moment, sn_affine map)
{
    const double rotation = rotation_of(transform, map);
    const sn_affine unturned =
        sn_compose(sn_affine_make((sn_vec2){0}, -rotation, (sn_vec2){1, 1}), map);
    const double lean = fabs(unturned.d) > 1e-12 ? sn_degrees(atan(-unturned.b / unturned.d)) : 0;
    const double skew = sn_clamp(lean, -steepest_skew, steepest_skew);
    const double position[] = {map.x, map.y};
    const double scale[] = {100 * unturned.a, 100 * unturned.d};
    return sn_lottie_track_add(cx, &transform->position, moment, position) &&
           sn_lottie_track_add(cx, &transform->rotation, moment, &rotation) &&
           sn_lottie_track_add(cx, &transform->skew, moment, &skew) &&
           sn_lottie_track_add(cx, &transform->scale, moment, scale);
}

void sn_lottie_transform_write(sn_writer *writer, const sn_lottie_transform *transform,
                               const sn_lottie_track *opacity)
{
    write_constant_pair(writer, "a", 0);
    if (transform) {
        sn_lottie_track_write(writer, "p", &transform->position, SN_LOTTIE_NUMBERS);
        sn_lottie_track_write(writer, "s", &transform->scale, SN_LOTTIE_NUMBERS);
        sn_lottie_track_write(writer, "r", &transform->rotation, SN_LOTTIE_NUMBERS);
    } else {
        write_constant_pair(writer, "p", 0);
        write_constant_pair(writer, "s", 100);
        sn_lottie_write_constant(writer, "r", 0);
    }
    const sn_lottie_track *skew = transform ? &transform->skew : NULL;
    if (skew && (skew->varies || fabs(skew->values.items[0]) > thinning_slack(skew) / 100)) {
        sn_lottie_track_write(writer, "sk", skew, SN_LOTTIE_NUMBERS);
        sn_lottie_write_constant(writer, "sa", 0);
    }
    if (opacity) {
        sn_lottie_track_write(writer, "o", opacity, SN_LOTTIE_NUMBERS);
    } else {
        sn_lottie_write_constant(writer, "o", 100);
    }
}
