#include "rig/deform/maps.h"

#include "base/memory.h"

double sn_band_share(sn_band band, sn_vec2 place)
{
    const sn_vec2 axis = sn_sub(band.to, band.from);
    return sn_clamp(sn_dot(sn_sub(place, band.from), axis) / sn_dot(axis, axis), 0, 1);
}

static sn_vec2 heading(const sn_arc *arc, double share)
{
    const double eased = share * share * (3 - 2 * share);
    return sn_direction(arc->degrees * sn_mix(share, eased, arc->falloff));
}

/* The integral of the heading from 0 to `share`, by Gauss's rule on each quarter turn. */
static sn_vec2 eased_travel(const sn_arc *arc, double share)
{
    static const double PLACES[] = {0.04691007703066800, 0.23076534494715845, 0.5,
                                    0.76923465505284155, 0.95308992296933200};
    static const double WEIGHTS[] = {0.11846344252809454, 0.23931433524968324, 0.28444444444444444,
                                     0.23931433524968324, 0.11846344252809454};
    const int panels = (int)sn_clamp(2 + fabs(arc->degrees) / 90, 2, 64);
    const double width = share / panels;
    sn_vec2 sum = {0, 0};
    for (int panel = 0; panel < panels; panel++) {
        for (int i = 0; i < SN_COUNT(PLACES); i++) {
            sum = sn_add(sum, sn_scale(heading(arc, (panel + PLACES[i]) * width), WEIGHTS[i]));
        }
    }
    return sn_scale(sum, width);
}

static sn_vec2 even_travel(const sn_arc *arc, double share)
{
    const double half = sn_radians(arc->degrees * share / 2);
    const double chord = half == 0 ? share : share * sin(half) / half;
    return sn_scale(heading(arc, share / 2), chord);
}

/* The band's middle line keeps its length as it curves. */
static sn_vec2 spine_at(const sn_arc *arc, double share)
{
    const sn_vec2 travel = arc->falloff > 0 ? eased_travel(arc, share) : even_travel(arc, share);
    return sn_add(arc->band.from, sn_spin(sn_sub(arc->band.to, arc->band.from), travel));
}

sn_arc sn_arc_make(sn_band carried, double degrees, double falloff)
{
    sn_arc arc = {.band = carried, .degrees = degrees, .falloff = falloff};
    arc.end = spine_at(&arc, 1);
    arc.end_turn = heading(&arc, 1);
    return arc;
}

/* Each cross-section moves rigidly, from the straight line onto the arc. */
void sn_bend_particle(const sn_bend *bend, const sn_arc *arc, sn_particle *particle)
{
    const double share = sn_band_share(bend->band, particle->rest);
    if (share == 0 || arc->degrees == 0) {
        return;
    }
    const sn_vec2 spine = share == 1 ? arc->end : spine_at(arc, share);
    const sn_vec2 turn = share == 1 ? arc->end_turn : heading(arc, share);
    const sn_vec2 aside = sn_sub(particle->at, sn_lerp(arc->band.from, arc->band.to, share));
    particle->at = sn_add(spine, sn_spin(aside, turn));
    particle->turn = sn_spin(particle->turn, turn);
}

/* The weight (1 - (d / r)^2)^2 is steepest at 1.54 / r, so an offset over 0.65 r folds. */
void sn_push_particle(sn_vec2 center, double radius, sn_vec2 offset, sn_particle *particle)
{
    const double distance = sn_distance(particle->rest, center);
    if (distance < radius) {
        const double room = 1 - distance * distance / (radius * radius);
        sn_particle_shift(particle, sn_scale(offset, room * room));
    }
}

/* The weights of four corners in a row, from `first` on. */
typedef struct span {
    int first;
    double weights[4];
} span;

/* Catmull-Rom. A corner beyond the lattice continues the line of the last two. */
static span span_at(double share, int cells)
{
    const double place = sn_clamp(share, 0, 1) * cells;
    const int cell = (int)sn_min(place, cells - 1);
    const double t = place - cell;
    const double s = 1 - t;
    const double before = -t * s * s / 2;
    const double after = -s * t * t / 2;
    span found = {cell - 1,
                  {before, s * s * (1 + 2 * t) - after, t * t * (1 + 2 * s) - before, after}};
    if (cell == 0) {
        found.weights[0] = 0;
        found.weights[1] += 2 * before;
        found.weights[2] -= before;
    }
    if (cell == cells - 1) {
        found.weights[1] -= after;
        found.weights[2] += 2 * after;
        found.weights[3] = 0;
    }
    return found;
}

void sn_warp_particle(const sn_warp *warp, const sn_vec2 *offsets, sn_particle *particle)
{
    const sn_vec2 place = sn_sub(particle->rest, warp->corner);
    const span across = span_at(place.x / warp->size.x, warp->columns);
    const span down = span_at(place.y / warp->size.y, warp->rows);
    sn_vec2 offset = {0, 0};
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            const double weight = down.weights[row] * across.weights[column];
            const int corner = (down.first + row) * (warp->columns + 1) + across.first + column;
            if (weight != 0) {
                offset = sn_add(offset, sn_scale(offsets[corner], weight));
            }
        }
    }
    sn_particle_shift(particle, offset);
}

sn_affine sn_squash_transform(sn_vec2 anchor, sn_vec2 axis, double factor)
{
    const sn_affine frame = {axis.x, -axis.y, axis.y, axis.x, anchor.x, anchor.y};
    const sn_affine scale = {.a = factor, .d = 1 / factor};
    return sn_compose(sn_compose(frame, scale), sn_invert(frame));
}
