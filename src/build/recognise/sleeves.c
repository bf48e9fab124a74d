/* Sleeves that are one shape with their shirt. They are what a large disc cannot reach as it rolls
 * round inside the trunk. */
#include "build/recognise/centre_line.h"
#include "build/recognise/reading.h"

enum {
    MOST_LOBES = 8
};

/* The disc's radius, as a share of the largest that fits. */
static const double DISC = 0.6;
/* In that radius. The corners of a square trunk stand out by 0.4. */
static const double LEAST_LENGTH = 0.9;
/* In half the sleeve's width: how far the shoulder lies in from the armpit, and how far from it
 * the arm's own art must start. */
static const double SHOULDER_INSET = 0.5;
static const double LEAST_GAP = 0.5;

typedef struct shirt {
    sn_context *cx;
    const sn_patch_grid *grid;
    sn_patch whole;
    sn_patch body;    /* what the disc reaches */
    double radius;    /* of the disc, in cells */
    float *distances; /* of each cell from where the disc's centre can be */
} shirt;

/* The cells that lie deeper than `least` cells, or those that do not. */
static sn_patch sift(sn_context *cx, sn_patch patch, const float *depths, double least, bool deeper)
{
    sn_patch kept = {0};
    for (int i = 0; depths && i < patch.count; i++) {
        if ((depths[patch.items[i]] > least) == deeper && !SN_PUSH(cx, &kept, patch.items[i])) {
            break;
        }
    }
    return kept;
}

/* The lowest place at which a lobe meets the body. */
static sn_vec2 armpit_of(const shirt *self, sn_patch lobe)
{
    const sn_patch seam = sift(self->cx, lobe, self->distances, self->radius + 3, false);
    return sn_cell_centre(self->grid, seam.count > 0 ? seam.items[seam.count - 1] : lobe.items[0]);
}

static bool is_sleeve(const shirt *self, sn_patch lobe, sn_patch limb)
{
    const sn_patch_grid *grid = self->grid;
    const sn_vec2 cuff = sn_patch_nearest(grid, lobe, sn_patch_centre(grid, limb));
    return armpit_of(self, lobe).y <
               sn_patch_centre(grid, self->body).y + self->radius * grid->step &&
           sn_patch_gap(self->cx, grid, lobe, limb) <= 2 * grid->step &&
           sn_patch_distance(grid, self->body, cuff) >= LEAST_LENGTH * self->radius * grid->step;
}

/* The shoulder is half-way across the sleeve from the armpit. Which way is across depends on where
 * the shoulder is, so each is found from the other in turn. */
static sn_sleeve_in_trunk fit_sleeve(sn_context *cx, const shirt *self, sn_patch lobe,
                                     sn_patch limb)
{
    const int rounds = 3;
    const sn_patch_grid *grid = self->grid;
    const sn_vec2 armpit = armpit_of(self, lobe);
    const sn_vec2 centre = sn_patch_centre(grid, sn_patch_union(self->cx, lobe, limb));
    const double outward = centre.x < sn_patch_centre(grid, self->body).x ? -1 : 1;
    sn_vec2 shoulder = armpit;
    sn_vec2 way = {outward, 0};
    double half_width = 0;
    for (int i = 0; i < rounds; i++) {
        const sn_vec2 across = {outward * way.y, -outward * way.x};
        const sn_vec2 top = sn_patch_exit(grid, self->whole, armpit, across);
        half_width = sn_distance(armpit, top) / 2;
        shoulder = sn_sub(sn_lerp(armpit, top, 0.5), sn_scale(way, SHOULDER_INSET * half_width));
        way = sn_direction(sn_angle_of(sn_sub(centre, shoulder)));
    }
    if (sn_patch_distance(grid, limb, shoulder) < LEAST_GAP * half_width) {
        return (sn_sleeve_in_trunk){0};
    }
    return (sn_sleeve_in_trunk){sn_patch_beyond(cx, grid, lobe, armpit, way), shoulder};
}

sn_sleeve_in_trunk sn_find_sleeve(const sn_reading *self, sn_side side)
{
    const sn_patch_grid *grid = &self->grid;
    const sn_patch limb = sn_reading_patch(self, SN_ARM_ROLES, side);
    const sn_patch trunk = sn_reading_patch(self, SN_TRUNK_ROLES | SN_ROLE(COAT), SN_SIDE_NONE);
    /* Only a drawing's shapes can be cut. */
    if (limb.count == 0 || trunk.count == 0 || self->artwork->pasted ||
        !self->puppet.keeps_paint_order || self->puppet.plan != SN_PLAN_BIPED) {
        return (sn_sleeve_in_trunk){0};
    }
    SN_SCRATCH(scratch, self->cx);
    shirt worn = {&scratch, grid, .whole = sn_patch_without_holes(&scratch, grid, trunk)};
    const float *depths = sn_patch_depths(&scratch, grid, worn.whole);
    worn.radius = DISC * sn_patch_deepest(worn.whole, depths);
    worn.distances = sn_patch_distances(&scratch, grid, worn.whole,
                                        sift(&scratch, worn.whole, depths, worn.radius, true));
    worn.body = sift(&scratch, worn.whole, worn.distances, worn.radius + 1, false);
    const sn_patch rest = sift(&scratch, worn.whole, worn.distances, worn.radius + 1, true);
    sn_patch lobes[MOST_LOBES];
    const int count = sn_patch_islands(&scratch, grid, rest, lobes, MOST_LOBES);
    for (int i = 0; i < count && worn.body.count > 0; i++) {
        if (is_sleeve(&worn, lobes[i], limb)) {
            return fit_sleeve(self->cx, &worn, lobes[i], limb);
        }
    }
    return (sn_sleeve_in_trunk){0};
}
