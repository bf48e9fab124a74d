/* Lottie's gradients pad, and its radial ones start from a point. Others are brought to that form
 * by writing a longer stretch of their offsets, with the stops repeated along it. */
#include "formats/export/lottie/plan.h"
#include "geometry/box.h"
#include "rig/stroke/stroker.h"

enum {
    MOST_STOPS = 1024
};

static const double farthest_focus = 0.99; /* of the radius */
static const double stop_gap = 1e-5;       /* players drop a stop that shares its offset */

/* The box of the mark in its paint's own space, in the setup pose. */
static sn_box painted_box(const sn_part *part, const sn_node *node, const sn_lottie_mark *mark)
{
    const sn_affine to_paint = sn_invert(mark->paint->space);
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline *outline = &node->outlines[i];
        const sn_vertex *posed = sn_outline_posed(outline, part->points);
        for (int k = 0; k < outline->posed_count - (outline->closed ? 0 : 1); k++) {
            const sn_cubic segment = sn_segment_of(posed, outline->posed_count, k);
            box = sn_box_union(box, sn_cubic_bounds(sn_cubic_transformed(segment, to_paint)));
        }
    }
    const double reach = sn_stroke_reach(&node->stroke, node->look.stroke_width) *
                         sn_principal_scales(sn_compose(to_paint, node->stroke.pen)).x;
    return mark->kind == SN_MARK_STROKE ? sn_box_grow(box, reach) : box;
}

/* Widens the ramp to whole repeats, with one to spare for a shape that bends. */
static void cover_box(sn_lottie_mark *mark, sn_box box)
{
    const sn_paint *paint = mark->paint;
    const sn_vec2 axis = sn_sub(paint->end, paint->start);
    const sn_vec2 corners[] = {box.min, {box.max.x, box.min.y}, {box.min.x, box.max.y}, box.max};
    const double growth = paint->end_radius - paint->start_radius - sn_length(axis);
    for (int i = 0; i < SN_COUNT(corners); i++) {
        const sn_vec2 way = sn_sub(corners[i], paint->start);
        const double offset = paint->kind == SN_PAINT_LINEAR
                                  ? sn_dot(way, axis) / sn_dot(axis, axis)
                                  : sn_length(way) / sn_max(growth, 1e-9);
        mark->ramp_end = sn_max(mark->ramp_end, ceil(offset) + 1);
        if (paint->kind == SN_PAINT_LINEAR) {
            mark->ramp_start = sn_min(mark->ramp_start, floor(offset) - 1);
        }
    }
}

bool sn_lottie_plan_paint(const sn_lottie *lottie, const sn_part *part, const sn_node *node,
                          sn_lottie_mark *mark)
{
    const sn_paint *paint = mark->paint;
    if (paint->kind == SN_PAINT_PICTURE) {
        const sn_image *image = &lottie->rig->pictures[paint->picture].image;
        const sn_box picture = {{-1, -1}, {image->width + 1, image->height + 1}};
        return sn_box_contains(picture, painted_box(part, node, mark)) ||
               sn_lottie_refuse(lottie, part, node, "a picture that is painted past its own edge");
    }
    mark->ramp_end = 1;
    if (paint->kind == SN_PAINT_RADIAL) {
        const double growth = paint->end_radius - paint->start_radius;
        if (!(sn_distance(paint->start, paint->end) <= 1.001 * growth && growth > 0)) {
            return sn_lottie_refuse(lottie, part, node,
                                    "a radial gradient whose focus is outside its circle");
        }
        mark->ramp_start = -paint->start_radius / growth;
    }
    if (paint->kind == SN_PAINT_COLOR || paint->spread == SN_SPREAD_PAD) {
        return true;
    }
    cover_box(mark, painted_box(part, node, mark));
    return (mark->ramp_end - mark->ramp_start) * paint->stop_count <= MOST_STOPS ||
           sn_lottie_refuse(lottie, part, node, "a gradient that repeats so many times");
}

/* The offset at x is dot(slope, x - start), and Lottie's level lines are square to its axis. */
static sn_vec2 squared_axis(sn_affine space, sn_vec2 axis)
{
    const sn_affine inverse = sn_invert(space);
    const sn_vec2 slope = {inverse.a * axis.x + inverse.c * axis.y,
                           inverse.b * axis.x + inverse.d * axis.y};
    const double steepness = sn_dot(slope, slope);
    return steepness > 0 ? sn_scale(slope, sn_dot(axis, axis) / steepness) : (sn_vec2){0};
}

static double outer_radius(const sn_lottie_mark *mark)
{
    return sn_mix(mark->paint->start_radius, mark->paint->end_radius, mark->ramp_end);
}

/* A radial gradient's end is put in the direction of its focus, so the focus needs no angle. */
bool sn_lottie_key_gradient(sn_context *cx, sn_lottie_mark *mark, sn_affine space,
                            sn_lottie_moment moment)
{
    const sn_paint *paint = mark->paint;
    const sn_vec2 first = sn_lerp(paint->start, paint->end, mark->ramp_start);
    const sn_vec2 last = sn_lerp(paint->start, paint->end, mark->ramp_end);
    sn_vec2 start = sn_apply(space, first);
    sn_vec2 axis = squared_axis(space, sn_sub(last, first));
    if (paint->kind == SN_PAINT_RADIAL) {
        const bool is_centred = !(sn_distance(first, last) > 0);
        const sn_vec2 way = is_centred ? (sn_vec2){1, 0} : sn_normalize(sn_sub(first, last));
        start = sn_apply(space, last);
        axis = sn_apply_linear(space, sn_scale(way, outer_radius(mark)));
    }
    const double ends[] = {start.x, start.y, start.x + axis.x, start.y + axis.y};
    return sn_lottie_track_add(cx, &mark->start, moment, ends) &&
           sn_lottie_track_add(cx, &mark->end, moment, ends + 2);
}

/* Writes each stop's offset with its colour or its alpha, and returns how many. */
static int write_stops(sn_writer *writer, const sn_lottie_mark *mark, bool as_alpha)
{
    const sn_paint *paint = mark->paint;
    const bool pads = paint->spread == SN_SPREAD_PAD;
    const int first_lap = pads ? 0 : (int)floor(mark->ramp_start);
    const int count = paint->stop_count + 2; /* a lap has its ends as well */
    const int total = count * ((int)mark->ramp_end - first_lap);
    double before = -1;
    for (int i = 0; i < total; i++) {
        const int lap = first_lap + i / count;
        const bool is_reversed = paint->spread == SN_SPREAD_REFLECT && lap % 2 != 0;
        const int index = (is_reversed ? count - 1 - i % count : i % count) - 1;
        const sn_stop stop = paint->stops[(int)sn_clamp(index, 0, paint->stop_count - 1)];
        const double own = index < 0 ? 0 : index == paint->stop_count ? 1 : stop.offset;
        const double offset = lap + (is_reversed ? 1 - own : own);
        const double share = (offset - mark->ramp_start) / (mark->ramp_end - mark->ramp_start);
        before = sn_clamp(share, sn_max(before + stop_gap, 0), 1 - stop_gap * (total - 1 - i));
        sn_write_rounded(writer, NULL, before, 6);
        const double channels[] = {stop.color.red, stop.color.green, stop.color.blue,
                                   stop.color.alpha};
        for (int k = as_alpha ? 3 : 0; k < (as_alpha ? 4 : 3); k++) {
            sn_write_rounded(writer, NULL, channels[k], 4);
        }
    }
    return total;
}

static bool has_clear_stops(const sn_paint *paint)
{
    for (int i = 0; i < paint->stop_count; i++) {
        if (paint->stops[i].color.alpha < 1) {
            return true;
        }
    }
    return false;
}

void sn_lottie_write_gradient(sn_writer *writer, const sn_lottie_mark *mark)
{
    const sn_paint *paint = mark->paint;
    sn_write_number(writer, "t", paint->kind == SN_PAINT_LINEAR ? 1 : 2);
    sn_lottie_track_write(writer, "s", &mark->start, SN_LOTTIE_NUMBERS);
    sn_lottie_track_write(writer, "e", &mark->end, SN_LOTTIE_NUMBERS);
    if (paint->kind == SN_PAINT_RADIAL) {
        const double focus = sn_distance(paint->start, paint->end) *
                             (mark->ramp_end - mark->ramp_start) / outer_radius(mark);
        sn_lottie_write_constant(writer, "h", 100 * sn_min(focus, farthest_focus));
        sn_lottie_write_constant(writer, "a", 0);
    }
    sn_write_object(writer, "g", SN_INLINE);
    sn_write_object(writer, "k", SN_INLINE);
    sn_write_number(writer, "a", 0);
    sn_write_array(writer, "k", SN_INLINE);
    const int count = write_stops(writer, mark, false);
    if (has_clear_stops(paint)) {
        write_stops(writer, mark, true);
    }
    sn_write_array_end(writer);
    sn_write_object_end(writer);
    sn_write_number(writer, "p", count);
    sn_write_object_end(writer);
}
