/* The nodes' displacements u minimise
 *     sum over triangles of stiffness * area * |I + grad u - R|^2  +  W * sum over pins of miss^2,
 * where R is the triangle's rotation. With the rotations fixed this is linear in u, with a matrix
 * that never changes; with u fixed, R is the rotation nearest to I + grad u. The two steps
 * alternate, with momentum.
 *
 * Left to itself a squeezed triangle flips over and the sheet snaps into a crease there. So the
 * rotations are fitted to a blurred gradient G, from (mass + radius^2 * Laplacian) G = mass * F,
 * which spreads a bend along the sheet and never across a gap in it.
 *
 * The start is a function of the pins and the number of steps is fixed, so the result is a smooth
 * function of the pins alone. Stopping at a tolerance would make it jitter. */
#include "rig/deform/pins.h"

#include <string.h>

#include "base/error.h"
#include "base/forest.h"
#include "base/memory.h"
#include "geometry/sparse.h"
#include "rig/deform/cage.h"

enum {
    STEPS = 32,
    LATTICE_CELLS = 900
};

static const double PIN_WEIGHT = 1e8;
static const double MOST_MOMENTUM = 0.85;

/* How many times stiffer than the rest a region of stiffness 1 is. */
static const double FULL_STIFFNESS = 1000;

/* A bare point would pull a spike out of the sheet, so the sheet is stiffer round each pin: by
 * this stiffness, within this share of the square root of its area. */
static const double GRIP_STIFFNESS = 0.5;
static const double GRIP_SHARE = 0.2;

/* The radius of the blur, as a share of the square root of the area. */
static const double BLUR_SHARE = 0.15;

typedef struct element {
    sn_vec2 gradients[3]; /* of each corner's hat function */
    double weight;        /* area times stiffness */
    sn_vec2 turn;
} element;

struct sn_pin_solver {
    const sn_pins *pins;
    sn_cage cage;
    element *elements; /* per triangle */
    int *islands;      /* per node: the lowest node that it is joined to */
    sn_blend *grips;   /* per pin */
    sn_blend *points;  /* per point of the part */
    double size;       /* the square root of the area */
    sn_factorization *system, *blur;
    /* Per node. */
    sn_vec2 *shifts, *earlier, *ahead, *turns;
};

static void find_islands(const sn_cage *cage, int *islands)
{
    for (int node = 0; node < cage->node_count; node++) {
        islands[node] = node;
    }
    for (int i = 0; i < cage->triangle_count; i++) {
        for (int k = 1; k < 3; k++) {
            sn_forest_join(islands, cage->triangles[i].corner[0], cage->triangles[i].corner[k]);
        }
    }
    for (int node = 0; node < cage->node_count; node++) {
        islands[node] = sn_forest_root(islands, node);
    }
}

static sn_vec2 corner_of(const sn_cage *cage, int triangle, int corner)
{
    return cage->nodes[cage->triangles[triangle].corner[corner % 3]];
}

static double stiffness_at(const sn_stiffness_region *region, sn_vec2 place)
{
    const double depth = 1 - sn_distance(place, region->center) / region->radius;
    if (depth <= 0) {
        return 0;
    }
    const double share = depth >= region->falloff ? 1 : depth / region->falloff;
    return region->stiffness * share * share * (3 - 2 * share);
}

static sn_vec2 edge_middle(const sn_cage *cage, int triangle, int side)
{
    return sn_lerp(corner_of(cage, triangle, side), corner_of(cage, triangle, side + 1), 0.5);
}

static bool check_region(sn_context *cx, const sn_cage *cage, const sn_stiffness_region *region)
{
    for (int i = 0; i < 3 * cage->triangle_count; i++) {
        if (sn_distance(edge_middle(cage, i / 3, i % 3), region->center) < region->radius) {
            return true;
        }
    }
    return sn_fail(cx, NULL, NULL,
                   "stiffness region \"%s\" reaches the middle of no edge of the mesh; move it "
                   "onto the art, widen it or lower the spacing",
                   region->name);
}

static double greatest_stiffness(const sn_pins *pins, double grip_radius, sn_vec2 place)
{
    double most = 0;
    for (int i = 0; i < pins->region_count; i++) {
        most = sn_max(most, stiffness_at(&pins->regions[i], place));
    }
    for (int i = 0; i < pins->pin_count; i++) {
        const sn_stiffness_region grip = {NULL, pins->pins[i].rest, grip_radius, GRIP_STIFFNESS, 1};
        most = sn_max(most, stiffness_at(&grip, place));
    }
    return most;
}

static void make_elements(sn_pin_solver *self)
{
    const sn_cage *cage = &self->cage;
    double area = 0;
    for (int i = 0; i < cage->triangle_count; i++) {
        const double doubled =
            sn_double_area(corner_of(cage, i, 0), corner_of(cage, i, 1), corner_of(cage, i, 2));
        for (int k = 0; k < 3; k++) {
            const sn_vec2 facing = sn_sub(corner_of(cage, i, k + 2), corner_of(cage, i, k + 1));
            self->elements[i].gradients[k] = sn_scale(sn_perpendicular(facing), 1 / doubled);
        }
        self->elements[i].weight = fabs(doubled) / 2;
        area += self->elements[i].weight;
    }
    self->size = sqrt(area);
    const double grip_radius = GRIP_SHARE * self->size;
    for (int i = 0; i < cage->triangle_count; i++) {
        double stiffness = 0;
        for (int k = 0; k < 3; k++) {
            stiffness += greatest_stiffness(self->pins, grip_radius, edge_middle(cage, i, k)) / 3;
        }
        self->elements[i].weight *= pow(FULL_STIFFNESS, stiffness);
    }
}

typedef SN_LIST(sn_sparse_entry) entry_list;

static void add_entry(sn_context *cx, entry_list *entries, int row, int column, double value)
{
    (void)SN_PUSH(cx, entries, (sn_sparse_entry){row, column, value});
}

static void add_triangle(sn_context *cx, entry_list *entries, const sn_pin_solver *self,
                         int triangle, double stiffness, double mass)
{
    const sn_vec2 *gradients = self->elements[triangle].gradients;
    const int *corner = self->cage.triangles[triangle].corner;
    for (int j = 0; j < 3; j++) {
        for (int k = 0; k <= j; k++) {
            add_entry(cx, entries, corner[j], corner[k],
                      stiffness * sn_dot(gradients[j], gradients[k]) + (j == k ? mass / 3 : 0));
        }
    }
}

/* The small diagonal is for a vertex that no triangle uses. */
static bool factorise_blur(sn_context *cx, sn_pin_solver *self)
{
    SN_SCRATCH(scratch, cx);
    entry_list entries = {0};
    const double radius = BLUR_SHARE * self->size;
    for (int i = 0; i < self->cage.triangle_count; i++) {
        const double weight = self->elements[i].weight;
        add_triangle(&scratch, &entries, self, i, radius * radius * weight, weight);
    }
    for (int node = 0; node < self->cage.node_count; node++) {
        add_entry(&scratch, &entries, node, node, radius * radius / (PIN_WEIGHT * PIN_WEIGHT));
    }
    self->blur = sn_failed(cx)
                     ? NULL
                     : sn_factorize(cx, self->cage.node_count, entries.items, entries.count);
    return self->blur != NULL;
}

/* An island with no pin is held by one node, and so stays where it is. */
static bool factorise(sn_context *cx, sn_pin_solver *self)
{
    SN_SCRATCH(scratch, cx);
    const sn_cage *cage = &self->cage;
    entry_list entries = {0};
    bool *is_pinned = SN_NEW(&scratch, bool, cage->node_count);
    if (!is_pinned) {
        return false;
    }
    for (int i = 0; i < cage->triangle_count; i++) {
        add_triangle(&scratch, &entries, self, i, self->elements[i].weight, 0);
    }
    for (int i = 0; i < self->pins->pin_count; i++) {
        const sn_blend *grip = &self->grips[i];
        is_pinned[self->islands[grip->nodes[0]]] = true;
        for (int j = 0; j < grip->count; j++) {
            for (int k = 0; k <= j; k++) {
                add_entry(&scratch, &entries, grip->nodes[j], grip->nodes[k],
                          PIN_WEIGHT * grip->weights[j] * grip->weights[k]);
            }
        }
    }
    for (int node = 0; node < cage->node_count; node++) {
        if (self->islands[node] == node && !is_pinned[node]) {
            add_entry(&scratch, &entries, node, node, 1);
        }
    }
    self->system =
        sn_failed(cx) ? NULL : sn_factorize(cx, cage->node_count, entries.items, entries.count);
    return self->system != NULL;
}

static bool locate_all(sn_context *cx, const sn_part *part, sn_pin_solver *self)
{
    for (int i = 0; i < self->pins->pin_count; i++) {
        const sn_pin *pin = &self->pins->pins[i];
        self->grips[i] = sn_cage_locate(&self->cage, pin->rest);
        if (!self->grips[i].inside) {
            return sn_fail(cx, NULL, NULL,
                           "pin \"%s\" rests at %g,%g, off the art; move it onto the paint",
                           pin->name, pin->rest.x, pin->rest.y);
        }
    }
    for (int i = 0; i < self->pins->region_count; i++) {
        if (!check_region(cx, &self->cage, &self->pins->regions[i])) {
            return false;
        }
    }
    for (int i = 0; i < part->point_count; i++) {
        self->points[i] = part->mesh ? (sn_blend){true, 1, {i}, {1}}
                                     : sn_cage_locate(&self->cage, part->points[i]);
    }
    return true;
}

sn_pin_solver *sn_pin_solver_create(sn_context *cx, const sn_part *part, const sn_pins *pins)
{
    sn_pin_solver *self = SN_NEW(cx, sn_pin_solver, 1);
    if (!self || !sn_cage_make(cx, part, pins->spacing, LATTICE_CELLS, &self->cage)) {
        return NULL;
    }
    const int nodes = self->cage.node_count;
    self->pins = pins;
    self->elements = SN_NEW(cx, element, self->cage.triangle_count);
    self->islands = SN_NEW(cx, int, nodes);
    self->grips = SN_NEW(cx, sn_blend, pins->pin_count);
    self->points = SN_NEW(cx, sn_blend, part->point_count);
    self->shifts = SN_NEW(cx, sn_vec2, nodes);
    self->earlier = SN_NEW(cx, sn_vec2, nodes);
    self->ahead = SN_NEW(cx, sn_vec2, nodes);
    self->turns = SN_NEW(cx, sn_vec2, nodes);
    if (sn_failed(cx) || !locate_all(cx, part, self)) {
        return NULL;
    }
    find_islands(&self->cage, self->islands);
    make_elements(self);
    return factorise(cx, self) && factorise_blur(cx, self) ? self : NULL;
}

/* The rotation that best fits the island's pins, those near the triangle counting most. */
static sn_vec2 guess_turn(const sn_pin_solver *self, int triangle, const sn_vec2 *moves)
{
    const int island = self->islands[self->cage.triangles[triangle].corner[0]];
    const sn_vec2 place = edge_middle(&self->cage, triangle, 0);
    const double blur = sn_distance(place, corner_of(&self->cage, triangle, 2));
    double total = 0;
    sn_vec2 rests = {0, 0};
    sn_vec2 targets = {0, 0};
    sn_vec2 fit = {0, 0};
    int count = 0;
    for (int i = 0; i < self->pins->pin_count; i++) {
        if (self->islands[self->grips[i].nodes[0]] != island) {
            continue;
        }
        const sn_vec2 rest = sn_sub(self->pins->pins[i].rest, place);
        const sn_vec2 target = sn_add(rest, moves[i]);
        const double weight = 1 / (sn_dot(rest, rest) + blur * blur);
        total += weight;
        rests = sn_add(rests, sn_scale(rest, weight));
        targets = sn_add(targets, sn_scale(target, weight));
        fit =
            sn_add(fit, sn_scale((sn_vec2){sn_dot(rest, target), sn_cross(rest, target)}, weight));
        count++;
    }
    if (count < 2) {
        return (sn_vec2){1, 0};
    }
    const sn_vec2 of_means = {sn_dot(rests, targets), sn_cross(rests, targets)};
    return sn_turn_along(sn_sub(fit, sn_scale(of_means, 1 / total)));
}

/* Of a gradient only the part that turns and scales is kept, which is one vector. */
static void fit_turns(sn_pin_solver *self, const sn_vec2 *shifts)
{
    sn_vec2 *turns = self->turns;
    memset(turns, 0, (size_t)self->cage.node_count * sizeof *turns);
    for (int i = 0; i < self->cage.triangle_count; i++) {
        const element *e = &self->elements[i];
        const int *corner = self->cage.triangles[i].corner;
        sn_vec2 fit = {2, 0};
        for (int k = 0; k < 3; k++) {
            fit.x += sn_dot(e->gradients[k], shifts[corner[k]]);
            fit.y += sn_cross(e->gradients[k], shifts[corner[k]]);
        }
        for (int k = 0; k < 3; k++) {
            turns[corner[k]] = sn_add(turns[corner[k]], sn_scale(fit, e->weight));
        }
    }
    sn_sparse_solve(self->blur, (double *)turns, 2);
    for (int i = 0; i < self->cage.triangle_count; i++) {
        const int *corner = self->cage.triangles[i].corner;
        self->elements[i].turn =
            sn_turn_along(sn_add(sn_add(turns[corner[0]], turns[corner[1]]), turns[corner[2]]));
    }
}

static void fit_shifts(sn_pin_solver *self, const sn_vec2 *moves)
{
    sn_vec2 *loads = self->shifts;
    memset(loads, 0, (size_t)self->cage.node_count * sizeof *loads);
    for (int i = 0; i < self->cage.triangle_count; i++) {
        const element *e = &self->elements[i];
        const sn_vec2 strain = sn_scale(sn_sub(e->turn, (sn_vec2){1, 0}), e->weight);
        for (int k = 0; k < 3; k++) {
            sn_vec2 *load = &loads[self->cage.triangles[i].corner[k]];
            *load = sn_add(*load, sn_spin(e->gradients[k], strain));
        }
    }
    for (int i = 0; i < self->pins->pin_count; i++) {
        const sn_blend *grip = &self->grips[i];
        for (int k = 0; k < grip->count; k++) {
            sn_vec2 *load = &loads[grip->nodes[k]];
            *load = sn_add(*load, sn_scale(moves[i], PIN_WEIGHT * grip->weights[k]));
        }
    }
    sn_sparse_solve(self->system, (double *)loads, 2);
}

void sn_pin_solver_solve(sn_pin_solver *solver, const sn_vec2 *moves)
{
    for (int i = 0; i < solver->cage.triangle_count; i++) {
        solver->elements[i].turn = guess_turn(solver, i, moves);
    }
    fit_shifts(solver, moves);
    for (int step = 0; step < STEPS; step++) {
        const double momentum = sn_min(step / (step + 3.0), MOST_MOMENTUM);
        for (int node = 0; node < solver->cage.node_count; node++) {
            const sn_vec2 shift = solver->shifts[node];
            solver->ahead[node] = step ? sn_lerp(shift, solver->earlier[node], -momentum) : shift;
            solver->earlier[node] = shift;
        }
        fit_turns(solver, solver->ahead);
        fit_shifts(solver, moves);
    }
}

/* What lies off its place on the cage, as a morphed point does, turns with that place. */
void sn_pin_particle(const sn_pin_solver *solver, sn_particle *particle)
{
    const sn_blend blend = particle->point >= 0 ? solver->points[particle->point]
                                                : sn_cage_locate(&solver->cage, particle->setup);
    const sn_vec2 turn = sn_turn_along(sn_blend_of(&blend, solver->turns));
    const sn_vec2 aside = sn_sub(particle->rest, sn_blend_of(&blend, solver->cage.nodes));
    const sn_vec2 swing = sn_sub(sn_spin(aside, turn), aside);
    sn_particle_shift(particle, sn_add(sn_blend_of(&blend, solver->shifts), swing));
    particle->turn = sn_spin(particle->turn, turn);
}
