/* Tries every head with every pair of feet, and scores the best pair of arms on the spine between
 * them. Fingers, ears, hair and the corners of a skirt are branches too: they lose by being short,
 * unpaired, or in the wrong place. Lengths in scores are shares of the figure's height. */
#include "build/figure/casting.h"

#include "base/sorting.h"

static const double LEAST_ARM = 0.09;
static const double LEAST_LEG = 0.05;
static const double LOWEST_HAND = 0.08;      /* above the ground; what reaches it is a leg */
static const double FULL_LIMB = 0.3;         /* a longer one scores no more */
static const double MOST_STAGGER = 0.2;      /* between the shoulders, along the spine */
static const double MOST_HEAD = 0.25;        /* above the shoulders; a longer one scores no more */
static const double LEAST_SLENDERNESS = 2.2; /* of an arm, in radii */

typedef struct judge {
    sn_context *cx;
    const sn_figure_shape *shape;
    const sn_branches *tree;
    double unit; /* 1 / height */
} judge;

static sn_vec2 point_of(const judge *self, int twig)
{
    return self->tree->twigs.items[twig].point;
}

static bool is_low(const judge *self, int tip, double share)
{
    return point_of(self, tip).y > self->shape->box.max.y - share * self->shape->height;
}

static bool is_in_spine(const sn_centre_line *spine, sn_vec2 place)
{
    for (int i = 0; i < spine->points.count; i += 2) {
        const sn_line_point *disc = &spine->points.items[i];
        const sn_vec2 away = sn_sub(place, disc->point);
        if (sn_dot(away, away) < disc->radius * disc->radius) {
            return true;
        }
    }
    return false;
}

static sn_offshoot measure(const judge *self, const sn_centre_line *spine, int fork, int tip)
{
    enum {
        SAMPLES = 9
    };
    SN_SCRATCH(scratch, self->cx);
    const sn_centre_line way = sn_branches_way(&scratch, self->tree, fork, tip);
    sn_offshoot limb = {fork, tip, .root = point_of(self, fork)};
    for (int i = 0; i < way.points.count && is_in_spine(spine, way.points.items[i].point); i++) {
        limb.exit = way.points.items[i].along;
        limb.root = way.points.items[i].point;
    }
    limb.length = way.length - limb.exit;
    double radii[SAMPLES] = {0};
    for (int i = 0; i < SAMPLES && way.points.count > 0; i++) {
        const double share = sn_mix(0.2, 0.65, (double)i / (SAMPLES - 1));
        radii[i] = sn_centre_line_at(&way, limb.exit + share * limb.length).radius;
    }
    limb.radius = sn_quantile_of(radii, SAMPLES, 0.5);
    return limb;
}

/* Length counts a little past a full limb's, so that the longest finger or toe is the tip. */
static double length_score(const judge *self, const sn_offshoot pair[2])
{
    const double a = pair[0].length * self->unit;
    const double b = pair[1].length * self->unit;
    return sn_min(a, FULL_LIMB) + sn_min(b, FULL_LIMB) + 0.05 * (a + b) -
           0.3 * sn_max(fabs(a - b) - 0.08, 0);
}

static bool are_alike(const sn_offshoot pair[2])
{
    const double shorter = sn_min(pair[0].length, pair[1].length);
    const double longer = sn_max(pair[0].length, pair[1].length);
    return shorter >= 0.35 * longer && fabs(pair[0].radius - pair[1].radius) < 0.15 * longer;
}

static double score_legs(const judge *self, const sn_cast *cast)
{
    const double ground = self->shape->box.max.y;
    if (!cast->has_legs) {
        return -1.5 * (ground - point_of(self, cast->pelvis).y) * self->unit;
    }
    double lifts[2];
    for (int i = 0; i < 2; i++) {
        const sn_offshoot *leg = &cast->legs[i];
        if (leg->length * self->unit < LEAST_LEG || leg->length < 1.8 * leg->radius) {
            return -INFINITY;
        }
        lifts[i] = (ground - point_of(self, leg->tip).y) * self->unit;
    }
    if (!are_alike(cast->legs)) {
        return -INFINITY;
    }
    return length_score(self, cast->legs) - 1.5 * sn_min(lifts[0], lifts[1]) -
           0.6 * sn_max(lifts[0], lifts[1]);
}

/* The largest circle on the spine from a place along it to its top. */
static sn_line_point widest_above(const sn_centre_line *spine, double along)
{
    sn_line_point widest = spine->points.items[spine->points.count - 1];
    for (int i = 0; i < spine->points.count; i++) {
        const sn_line_point *each = &spine->points.items[i];
        widest = each->along >= along && each->radius > widest.radius ? *each : widest;
    }
    return widest;
}

/* They are high on the topmost mass of the figure, or no lower than its top. */
static bool are_ears(const judge *self, const sn_centre_line *spine, const sn_offshoot pair[2],
                     double level)
{
    const double roots = sn_max(pair[0].root.y, pair[1].root.y);
    const bool is_topmost = spine->length - level < 1.7 * sn_centre_line_at(spine, level).radius;
    const double below_top = roots - sn_centre_line_at(spine, spine->length).point.y;
    return (is_topmost && (roots - self->shape->box.min.y) * self->unit < 0.25) ||
           below_top * self->unit < 0.06;
}

static double score_arms(const judge *self, const sn_centre_line *spine, const sn_offshoot arms[2])
{
    double levels[2];
    for (int i = 0; i < 2; i++) {
        const sn_vec2 fork = point_of(self, arms[i].fork);
        const double outward = (point_of(self, arms[i].tip).x - fork.x) * (i == 0 ? -1 : 1);
        const double leaving = (arms[i].root.x - fork.x) * (i == 0 ? -1 : 1);
        if (arms[i].length * self->unit < LEAST_ARM || outward + 2 * leaving <= 0 ||
            arms[i].length < LEAST_SLENDERNESS * arms[i].radius ||
            is_low(self, arms[i].tip, LOWEST_HAND)) {
            return -INFINITY;
        }
        levels[i] = sn_centre_line_along(spine, fork);
    }
    const double stagger =
        sn_min(fabs(levels[0] - levels[1]), fabs(arms[0].root.y - arms[1].root.y)) * self->unit;
    const double level = sn_max(levels[0], levels[1]);
    const double tilt = fabs(arms[0].root.y - arms[1].root.y) * self->unit;
    if (stagger > MOST_STAGGER || tilt > 1.5 * MOST_STAGGER || !are_alike(arms) ||
        are_ears(self, spine, arms, level)) {
        return -INFINITY;
    }
    /* Arms have a head above them, which ears and pigtails lack; a skirt's corners are too low. */
    const double clear = level + sn_centre_line_at(spine, level).radius;
    const double bulk = widest_above(spine, clear).radius * self->unit;
    const double above = sn_min((spine->length - level) * self->unit, MOST_HEAD);
    const double below = sn_min(sn_min(levels[0], levels[1]) * self->unit, 0.1);
    return length_score(self, arms) - stagger + 0.4 * above + 2 * sn_min(bulk, 0.1) + 0.5 * below;
}

/* A head is high, and over the pelvis. */
static double score_head(const judge *self, const sn_cast *cast)
{
    const sn_vec2 head = point_of(self, cast->head);
    const sn_vec2 pelvis = point_of(self, cast->pelvis);
    if (head.y >= pelvis.y && cast->head != cast->pelvis) {
        return -INFINITY;
    }
    return (-0.6 * (head.y - self->shape->box.min.y) - 0.4 * fabs(head.x - pelvis.x)) * self->unit;
}

/* Fills in the best arms, and returns their score. */
static double choose_arms(const judge *self, const sn_centre_line *spine, sn_cast *cast)
{
    const sn_branches *tree = self->tree;
    sn_offshoot limbs[SN_MOST_TIPS];
    int count = 0;
    for (int i = 1; i < tree->tip_count; i++) {
        const int tip = tree->tips[i];
        const int fork = sn_branches_fork(tree, tip, cast->head, cast->pelvis);
        bool is_free = fork != tip;
        for (int k = 0; k < 2 && cast->has_legs && is_free; k++) {
            const int parting = sn_branches_fork(tree, tip, cast->head, cast->legs[k].tip);
            is_free = parting == fork || is_in_spine(spine, point_of(self, parting));
        }
        if (is_free) {
            limbs[count++] = measure(self, spine, fork, tip);
        }
    }
    double best = -INFINITY;
    for (int i = 0; i < count * count; i++) {
        const sn_offshoot arms[] = {limbs[i / count], limbs[i % count]};
        const double score = i / count == i % count ? -INFINITY : score_arms(self, spine, arms);
        if (score > best &&
            is_in_spine(spine, point_of(self, sn_branches_fork(tree, arms[0].tip, arms[1].tip,
                                                               cast->pelvis)))) {
            best = score;
            cast->arms[0] = arms[0];
            cast->arms[1] = arms[1];
        }
    }
    return best;
}

/* The feet may be the same tip. `floor` is the score to beat. */
static double try_cast(const judge *self, int head, const int feet[2], double floor, sn_cast *cast)
{
    const double best_arms = 2.3 * FULL_LIMB + 0.4;
    SN_SCRATCH(scratch, self->cx);
    *cast = (sn_cast){true, head, sn_branches_fork(self->tree, feet[0], feet[1], head),
                      .has_legs = feet[0] != feet[1]};
    double score = score_head(self, cast);
    const sn_centre_line spine = sn_branches_way(&scratch, self->tree, cast->pelvis, head);
    if (!isfinite(score) || sn_failed(self->cx)) {
        return -INFINITY;
    }
    for (int i = 0; i < 2 && cast->has_legs; i++) {
        cast->legs[i] = measure(self, &spine, cast->pelvis, feet[i]);
    }
    score += score_legs(self, cast);
    return score + best_arms > floor ? score + choose_arms(self, &spine, cast) : -INFINITY;
}

bool sn_cast_choose(sn_context *cx, const sn_figure_shape *shape, const sn_branches *branches,
                    sn_cast *cast)
{
    const judge self = {cx, shape, branches, 1 / shape->height};
    const int count = branches->tip_count;
    double best = -INFINITY;
    *cast = (sn_cast){0};
    for (int i = 0; i < count * count * count; i++) {
        const int head = branches->tips[i % count];
        const int feet[] = {branches->tips[i / count % count], branches->tips[i / count / count]};
        const bool stands = is_low(&self, feet[0], 0.25) || is_low(&self, feet[1], 0.25);
        if (feet[0] > feet[1] || !stands || !is_low(&self, feet[0], 0.6) ||
            !is_low(&self, feet[1], 0.6) || is_low(&self, head, 0.45) || head == feet[0] ||
            head == feet[1]) {
            continue;
        }
        sn_cast tried;
        const double score = try_cast(&self, head, feet, best, &tried);
        if (score > best) {
            best = score;
            *cast = tried;
        }
    }
    const sn_offshoot *legs = cast->legs;
    if (cast->has_legs && 2 * legs[0].root.x + point_of(&self, legs[0].tip).x >
                              2 * legs[1].root.x + point_of(&self, legs[1].tip).x) {
        const sn_offshoot first = legs[0];
        cast->legs[0] = legs[1];
        cast->legs[1] = first;
    }
    return !sn_failed(cx);
}
