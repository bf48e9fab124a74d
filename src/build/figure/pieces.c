#include "base/sorting.h"
#include "build/figure/parting.h"

/* Pixels by which a piece goes on under its neighbour, so that no hairline shows between them. */
static const double LAP = 1.5;
/* In the limb's radius: over how far the piece in front fades out across the cut, and how much of a
 * line between an arm and the body both may keep. */
static const double FEATHER = 0.3;
static const double WIDEST_LINE = 0.35;

typedef struct cutter {
    const sn_parting *parting;
    int owner;
    const float *distances; /* per pixel's cell, from what it owns */
    double lines[SN_MOST_SLEEVES];
} cutter;

static int depth_of(const sn_parting *parting, int owner)
{
    if (owner == SN_TRUNK) {
        return SN_TRUNK;
    }
    return parting->sleeves[owner].is_arm ? SN_TRUNK + 1 + owner : owner;
}

/* The thickness of a limb's outline, or 0 if it has none. */
static double line_width(sn_context *cx, const sn_parting *parting, const sn_sleeve *sleeve)
{
    SN_SCRATCH(scratch, cx);
    const sn_image *picture = parting->shape->picture;
    double *widths = SN_NEW(&scratch, double, 2 * sleeve->stations.count);
    int count = 0;
    for (int i = 0; widths && i < 2 * sleeve->stations.count; i++) {
        const sn_station *station = &sleeve->stations.items[i / 2];
        const int side = i % 2;
        if (!station->is_free[side]) {
            continue;
        }
        const sn_color fill = sn_image_color(picture, station->point);
        int width = (int)(WIDEST_LINE * sleeve->radius);
        for (; width > 0; width--) {
            const sn_vec2 place = sn_station_aside(station, side, station->widths[side] - width);
            if (sn_color_gap(sn_image_color(picture, place), fill) > 0.15) {
                break;
            }
        }
        widths[count++] = width;
    }
    return sn_quantile_of(widths, count, 0.5);
}

/* How much of a pixel beyond a limb's cut the piece in front keeps. It stays within the joint's
 * circle, so that no corner swings out. */
static double feather(const sn_sleeve *sleeve, sn_vec2 point)
{
    const sn_station *cut = &sleeve->stations.items[sleeve->start];
    const sn_vec2 away = sn_sub(point, cut->point);
    const double past = fabs(sn_cross(cut->normal, away));
    const double width = cut->widths[sn_dot(away, cut->normal) > 0];
    const double fade = 1 - sn_smoothstep(past / sn_max(FEATHER * sleeve->radius, LAP));
    return fade * sn_clamp(width + 0.5 - sn_length(away), 0, 1);
}

/* The body under an arm is filled in from what shows on either side. */
static sn_color filled_in(const cutter *self, sn_sleeve_place place)
{
    const sn_station *station = place.station;
    const double beyond = 2 + 0.15 * (station->widths[0] + station->widths[1]);
    sn_color ends[2];
    bool is_own[2];
    for (int side = 0; side < 2; side++) {
        const sn_vec2 end = sn_station_aside(station, side, station->widths[side] + beyond);
        ends[side] = sn_image_color(self->parting->shape->picture, end);
        is_own[side] = sn_parting_owner(self->parting, end) == self->owner && ends[side].alpha > 0;
    }
    if (!is_own[0] || !is_own[1]) {
        return is_own[0] || is_own[1] ? ends[is_own[1]] : (sn_color){0};
    }
    const double across = station->widths[0] + (place.side ? place.distance : -place.distance);
    return sn_color_between(ends[0], ends[1],
                            sn_smoothstep(across / (station->widths[0] + station->widths[1])));
}

static sn_color hidden_paint(const cutter *self, int cell, sn_vec2 point, sn_color drawn)
{
    const int hider = self->parting->owners[cell];
    double lap = LAP;
    if (hider != SN_TRUNK && self->parting->sleeves[hider].is_arm) {
        const sn_sleeve *arm = &self->parting->sleeves[hider];
        const sn_sleeve_place place = sn_sleeve_locate(arm, point);
        if (place.station->is_over_body && place.distance < 2 * arm->radius) {
            return filled_in(self, place);
        }
        const double inset = place.station->widths[place.side] - place.distance;
        const bool is_on_line = !place.station->is_free[place.side] && inset <= self->lines[hider];
        const double taper = 0.5 * place.station->to_free[place.side];
        lap = is_on_line ? sn_max(sn_min(self->lines[hider] + 0.5, taper), LAP) : LAP;
    }
    drawn.alpha *= drawn.alpha > 0.9 ? sn_clamp(lap + 0.5 - self->distances[cell], 0, 1) : 0;
    return drawn;
}

static sn_color paint_at(const cutter *self, int cell, sn_vec2 point)
{
    const sn_parting *parting = self->parting;
    const int owner = parting->owners[cell];
    sn_color color = sn_image_color(parting->shape->picture, point);
    if (owner == self->owner) {
        /* The faintest alpha has the mesh span a hollow outline. */
        color.alpha = sn_max(color.alpha, parting->shape->is_solid[cell] ? 1.0 / 255 : 0);
        return color;
    }
    if (color.alpha == 0) {
        return color;
    }
    if (depth_of(parting, owner) > depth_of(parting, self->owner)) {
        return hidden_paint(self, cell, point, color);
    }
    const bool meets_trunk = owner == SN_TRUNK || self->owner == SN_TRUNK;
    const int limb = owner == SN_TRUNK ? self->owner : owner;
    color.alpha *= meets_trunk && color.alpha > 0.9 ? feather(&parting->sleeves[limb], point) : 0;
    return color;
}

bool sn_parting_paint(sn_context *cx, const sn_parting *parting, int owner, const sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    const sn_figure_shape *shape = parting->shape;
    const int size = sn_patch_grid_size(&shape->pixels);
    bool *is_own = SN_NEW(&scratch, bool, size);
    for (int cell = 0; is_own && cell < size; cell++) {
        is_own[cell] = shape->is_solid[cell] && parting->owners[cell] == owner;
    }
    cutter self = {parting, owner,
                   .distances = sn_flag_depths(&scratch, &shape->pixels, is_own, false)};
    for (int i = 0; i < parting->sleeve_count; i++) {
        self.lines[i] = line_width(&scratch, parting, &parting->sleeves[i]);
    }
    for (int y = 0; self.distances && y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const int cell = sn_pixel_cell(&shape->pixels, x, y);
            if (is_own[cell] || sn_image_pixel(shape->picture, x, y)[3] > 0) {
                sn_image_put(image, x, y, paint_at(&self, cell, (sn_vec2){x + 0.5, y + 0.5}));
            }
        }
    }
    return !sn_failed(cx);
}
