/* Outlines are read from the picture, since artists draw them as strokes, as dark shapes behind the
 * fill, or with a brush. */
#include "build/puppet/body/covers_paint.h"

enum {
    COLOR_SAMPLES = 64,
    MOST_STEPS = 1 << 16
};

/* Summed over red, green and blue. */
static const double LIKE_COLOR = 0.12;

bool sn_pile_has(const sn_pile *pile, sn_vec2 place)
{
    double alpha = 0;
    for (int i = 0; i < pile->sections.count; i++) {
        alpha += sn_swatch_alpha(&pile->sections.items[i]->swatch, place);
    }
    return alpha >= 0.5;
}

static double pixel_of(const sn_pile *pile)
{
    double finest = INFINITY;
    for (int i = 0; i < pile->sections.count; i++) {
        finest = sn_min(finest, pile->sections.items[i]->swatch.pixel);
    }
    return finest;
}

double sn_pile_reach(const sn_pile *pile, sn_vec2 from, sn_vec2 way, double most)
{
    const int halvings = 5;
    const double step = pixel_of(pile);
    if (!sn_pile_has(pile, from)) {
        return 0;
    }
    double reach = 0;
    for (int i = 0; i < MOST_STEPS && reach < most; i++) {
        if (!sn_pile_has(pile, sn_add(from, sn_scale(way, reach + step)))) {
            break;
        }
        reach += step;
    }
    for (int i = 1; i <= halvings; i++) {
        const double farther = reach + ldexp(step, -i);
        reach = sn_pile_has(pile, sn_add(from, sn_scale(way, farther))) ? farther : reach;
    }
    return sn_min(reach, most);
}

static sn_color color_at(const sn_pile *pile, sn_vec2 place)
{
    sn_color sum = {0};
    for (int i = 0; i < pile->sections.count; i++) {
        const sn_color top = sn_swatch_color(&pile->sections.items[i]->swatch, place);
        const double alpha = sn_mix(sum.alpha, 1, top.alpha);
        const double share = alpha > 0 ? top.alpha / alpha : 0;
        sum = (sn_color){sn_mix(sum.red, top.red, share), sn_mix(sum.green, top.green, share),
                         sn_mix(sum.blue, top.blue, share), alpha};
    }
    return sum;
}

static double difference(sn_color a, sn_color b)
{
    return fabs(a.red - b.red) + fabs(a.green - b.green) + fabs(a.blue - b.blue);
}

/* The colour that is least unlike the others along a line: a stripe or a shadow does not tint it.
 */
static sn_color usual_color(const sn_pile *pile, sn_vec2 from, sn_vec2 to)
{
    sn_color colors[COLOR_SAMPLES];
    for (int i = 0; i < COLOR_SAMPLES; i++) {
        colors[i] = color_at(pile, sn_lerp(from, to, (i + 0.5) / COLOR_SAMPLES));
    }
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < COLOR_SAMPLES; i++) {
        double sum = 0;
        for (int k = 0; k < COLOR_SAMPLES; k++) {
            sum += sn_min(difference(colors[i], colors[k]), LIKE_COLOR);
        }
        best = sum < least ? i : best;
        least = sn_min(sum, least);
    }
    return colors[best];
}

/* How far in from an edge the paint keeps that edge's colour. */
static double rim_width(const sn_pile *pile, sn_vec2 edge, sn_vec2 centre, sn_color ink,
                        sn_color fill)
{
    const double radius = sn_distance(edge, centre);
    const double tolerance = sn_min(difference(ink, fill) / 2, 4 * LIKE_COLOR);
    for (int i = 0; i < COLOR_SAMPLES; i++) {
        const double share = (i + 0.5) / COLOR_SAMPLES;
        if (share * radius > pixel_of(pile) &&
            difference(color_at(pile, sn_lerp(edge, centre, share)), ink) > tolerance) {
            return radius * i / COLOR_SAMPLES;
        }
    }
    return radius;
}

/* An outline runs down both sides, where a shadow has only one. */
static void find_ink(const sn_pile *pile, const sn_vec2 edges[2], sn_girth *girth)
{
    const double inset = sn_min(0.75 * pixel_of(pile) / girth->radius, 1);
    const sn_color inks[2] = {color_at(pile, sn_lerp(edges[0], girth->centre, inset)),
                              color_at(pile, sn_lerp(edges[1], girth->centre, inset))};
    if (difference(inks[0], inks[1]) > 3 * LIKE_COLOR ||
        difference(inks[0], girth->fill) < 2 * LIKE_COLOR ||
        difference(inks[1], girth->fill) < 2 * LIKE_COLOR) {
        return;
    }
    girth->ink = inks[0];
    girth->ink.alpha = girth->fill.alpha;
    girth->ink_width = sn_min(rim_width(pile, edges[0], girth->centre, inks[0], girth->fill),
                              rim_width(pile, edges[1], girth->centre, inks[1], girth->fill));
}

sn_girth sn_pile_girth(const sn_pile *pile, sn_vec2 place, sn_vec2 way)
{
    const sn_vec2 across = sn_perpendicular(way);
    const double left = sn_pile_reach(pile, place, across, INFINITY);
    const double right = sn_pile_reach(pile, place, sn_scale(across, -1), INFINITY);
    const sn_vec2 edges[2] = {sn_add(place, sn_scale(across, left)),
                              sn_sub(place, sn_scale(across, right))};
    sn_girth girth = {.centre = sn_lerp(edges[0], edges[1], 0.5), .radius = (left + right) / 2};
    if (girth.radius > 0) {
        girth.fill =
            usual_color(pile, sn_lerp(edges[0], edges[1], 0.2), sn_lerp(edges[0], edges[1], 0.8));
        find_ink(pile, edges, &girth);
    }
    return girth;
}
