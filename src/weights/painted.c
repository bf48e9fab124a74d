/* Weights that the author gave, as rows of numbers or as a picture for each bone. */
#include "base/error.h"
#include "base/memory.h"
#include "weights/solver.h"

bool sn_has_painted_weights(const sn_part *part)
{
    for (int i = 0; i < part->core_count; i++) {
        if (part->cores[i].painted_map >= 0) {
            return true;
        }
    }
    return part->painted.starts != NULL;
}

/* Offers a point's weights, one for each core, as shares of their sum. False if that is 0. */
static bool offer_shares(const sn_solver *solver, int point, const double *weights)
{
    const sn_part *part = solver->part;
    double sum = 0;
    for (int core = 0; core < part->core_count; core++) {
        sum += weights[core];
    }
    for (int core = 0; sum > 0 && core < part->core_count; core++) {
        sn_solver_offer(solver, point, part->cores[core].bone, weights[core] / sum);
    }
    return sum > 0;
}

static bool take_row(const sn_solver *solver, int point, double *weights)
{
    const sn_part *part = solver->part;
    for (int core = 0; core < part->core_count; core++) {
        weights[core] = 0;
    }
    for (int i = part->painted.starts[point]; i < part->painted.starts[point + 1]; i++) {
        const sn_influence *influence = &part->painted.influences[i];
        const char *name = solver->rig->bones[influence->bone].name;
        const int core = sn_part_core_of(part, influence->bone);
        if (core < 0) {
            return sn_fail(solver->cx, NULL, NULL,
                           "painted row %d names bone \"%s\", which is not one of the part's; add "
                           "it to the part's bones",
                           point, name);
        }
        if (influence->weight < 0) {
            return sn_fail(solver->cx, NULL, NULL,
                           "painted row %d gives bone \"%s\" a negative weight; use 0 or more",
                           point, name);
        }
        weights[core] += influence->weight;
    }
    return offer_shares(solver, point, weights) ||
           sn_fail(solver->cx, NULL, NULL, "painted row %d is empty; give it a bone with a weight",
                   point);
}

static bool check_map(const sn_solver *solver, const sn_core *core)
{
    if (core->painted_map < 0) {
        return sn_fail(solver->cx, NULL, NULL,
                       "bone \"%s\" has no weight map; give one to every bone of the part",
                       solver->rig->bones[core->bone].name);
    }
    const sn_picture *map = &solver->rig->pictures[core->painted_map];
    const sn_image *art = &solver->rig->pictures[solver->part->mesh->picture].image;
    if (map->image.width != art->width || map->image.height != art->height) {
        return sn_fail(solver->cx, NULL, NULL,
                       "weight map %s is %d x %d; make it %d x %d, like the part's picture",
                       map->name, map->image.width, map->image.height, art->width, art->height);
    }
    return map->image.rgba ||
           sn_fail(solver->cx, NULL, NULL,
                   "weight map %s is not decoded; call sn_rig_decode_pictures() first", map->name);
}

/* Brightness times alpha, 0..1. Beyond the picture its border goes on. */
static double paint_at(const sn_image *map, double x, double y)
{
    const size_t column = (size_t)sn_clamp(x, 0, map->width - 1);
    const size_t row = (size_t)sn_clamp(y, 0, map->height - 1);
    const uint8_t *pixel = map->rgba + 4 * (row * (size_t)map->width + column);
    return (pixel[0] + pixel[1] + pixel[2]) * pixel[3] / (3.0 * 255 * 255);
}

static double sample(const sn_image *map, sn_vec2 texel)
{
    const sn_vec2 place = {texel.x - 0.5, texel.y - 0.5};
    const double x = floor(place.x);
    const double y = floor(place.y);
    const double upper = sn_mix(paint_at(map, x, y), paint_at(map, x + 1, y), place.x - x);
    const double lower = sn_mix(paint_at(map, x, y + 1), paint_at(map, x + 1, y + 1), place.x - x);
    return sn_mix(upper, lower, place.y - y);
}

static bool take_sample(const sn_solver *solver, int point, sn_vec2 texel, double *weights)
{
    const sn_part *part = solver->part;
    for (int core = 0; core < part->core_count; core++) {
        weights[core] = sample(&solver->rig->pictures[part->cores[core].painted_map].image, texel);
    }
    return offer_shares(solver, point, weights);
}

/* A point may lie in the margin, where a map painted over the art has nothing; it then takes the
 * nearest paint, searching ring by ring. */
static bool take_maps(const sn_solver *solver, int point, double *weights)
{
    enum {
        SPARE_RINGS = 4,
        DIRECTIONS = 32
    };
    const sn_mesh *mesh = solver->part->mesh;
    const sn_vec2 texel = mesh->texels[point];
    for (int ring = 0; ring <= mesh->margin + SPARE_RINGS; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const sn_vec2 offset = sn_scale(sn_direction(360.0 * i / DIRECTIONS), ring);
            if (take_sample(solver, point, sn_add(texel, offset), weights)) {
                return true;
            }
        }
    }
    return sn_fail(solver->cx, NULL, NULL,
                   "no weight map has paint near pixel %d,%d; paint one of them there",
                   (int)texel.x, (int)texel.y);
}

bool sn_take_painted(const sn_solver *solver)
{
    const sn_part *part = solver->part;
    const bool has_rows = part->painted.starts != NULL;
    double *weights = SN_NEW(solver->cx, double, part->core_count);
    if (!weights) {
        return false;
    }
    for (int core = 0; !has_rows && core < part->core_count; core++) {
        if (!check_map(solver, &part->cores[core])) {
            return false;
        }
    }
    for (int point = 0; point < part->point_count; point++) {
        if (!(has_rows ? take_row(solver, point, weights) : take_maps(solver, point, weights))) {
            return false;
        }
    }
    return true;
}
