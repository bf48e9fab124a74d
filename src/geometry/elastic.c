/* A triangle whose map from rest is F, with J = det F, holds a neo-Hookean energy that is stiffened
 * against squeezing:
 *
 *     area (|F|^2 / 2 - 1 + f(J)),      f(J) = -ln J + bulk min(J - 1, 0)^2 / (2 J),
 *
 * which is 0 for a rotation and has no bound as J falls to 0. Newton's method minimises the sum.
 * The Hessian in F is I + f'' cof(F) cof(F)' + f' H, where H, that of J, has the eigenvalues 1 and
 * -1. As f'' is positive, keeping f' within -1..1 makes every step go downhill. */
#include "geometry/elastic.h"

#include <string.h>

#include "base/memory.h"
#include "geometry/sparse.h"

enum {
    MOST_ITERATIONS = 40,
    MOST_HALVINGS = 24,
    ENTRIES_PER_FACE = 21 /* one triangle of a 6 x 6 matrix */
};

/* Keeps the matrix definite where a piece of the sheet is free to spin. */
static const double damping = 1e-6;
/* The share of the predicted fall in energy that a step must make. */
static const double sufficient_fall = 1e-4;

typedef struct face {
    int corner[3];
    sn_vec2 slopes[3]; /* of each corner's hat function, at rest */
    double area;
} face;

struct sn_elastic {
    sn_elastic_mesh mesh;
    SN_LIST(face) faces;
    int entry_count;
    sn_sparse_entry *entries; /* node i has rows 2 i and 2 i + 1 */
    sn_factorization *factor;
    sn_vec2 *gradient, *step, *trial;
};

/* The rows of F. */
typedef struct strain {
    sn_vec2 x, y;
} strain;

static strain strain_of(const face *own, const sn_vec2 *nodes)
{
    const sn_vec2 u = sn_sub(nodes[own->corner[1]], nodes[own->corner[0]]);
    const sn_vec2 v = sn_sub(nodes[own->corner[2]], nodes[own->corner[0]]);
    return (strain){sn_add(sn_scale(own->slopes[1], u.x), sn_scale(own->slopes[2], v.x)),
                    sn_add(sn_scale(own->slopes[1], u.y), sn_scale(own->slopes[2], v.y))};
}

static strain departure_of(const face *own, strain f, const sn_elastic_load *load)
{
    const strain expected = strain_of(own, load->expected);
    return (strain){sn_sub(f.x, expected.x), sn_sub(f.y, expected.y)};
}

static double half_square(strain f)
{
    return (sn_dot(f.x, f.x) + sn_dot(f.y, f.y)) / 2;
}

double sn_elastic_energy(const sn_elastic *sheet, const sn_elastic_load *load, const sn_vec2 *nodes)
{
    double energy = 0;
    for (int i = 0; i < sheet->faces.count; i++) {
        const strain f = strain_of(&sheet->faces.items[i], nodes);
        const double ratio = sn_cross(f.x, f.y);
        if (!(ratio > 0)) {
            return INFINITY;
        }
        const double lost = sn_max(1 - ratio, 0);
        const double shear =
            half_square(f) - 1 +
            load->viscosity * half_square(departure_of(&sheet->faces.items[i], f, load));
        energy += sheet->faces.items[i].area *
                  (shear - log(ratio) + sheet->mesh.bulk * lost * lost / (2 * ratio));
    }
    for (int i = 0; i < sheet->mesh.node_count; i++) {
        const sn_vec2 miss = sn_sub(nodes[i], load->anchors[i]);
        energy += sheet->mesh.stiffness[i] * sn_dot(miss, miss) / 2;
    }
    return energy;
}

static void add_entry(sn_elastic *self, int row, int column, double value)
{
    self->entries[self->entry_count++] = (sn_sparse_entry){row, column, value};
}

static void add_face(sn_elastic *self, const face *own, const sn_elastic_load *load,
                     const sn_vec2 *nodes)
{
    const strain f = strain_of(own, nodes);
    const strain departure = departure_of(own, f, load);
    const strain pull = {sn_add(f.x, sn_scale(departure.x, load->viscosity)),
                         sn_add(f.y, sn_scale(departure.y, load->viscosity))};
    const double firmness = 1 + load->viscosity;
    const double ratio = sn_cross(f.x, f.y);
    const double bulk = ratio < 1 ? self->mesh.bulk : 0;
    const double slope = bulk * (1 - 1 / (ratio * ratio)) / 2 - 1 / ratio;
    const double curve = own->area * (1 + bulk / ratio) / (ratio * ratio);
    const double twist = own->area * sn_clamp(slope, -firmness, firmness);
    sn_vec2 swell[3]; /* the gradient of J at each corner */
    for (int i = 0; i < 3; i++) {
        const sn_vec2 hat = own->slopes[i];
        swell[i] = (sn_vec2){sn_cross(hat, f.y), sn_cross(f.x, hat)};
        const sn_vec2 force =
            sn_add((sn_vec2){sn_dot(pull.x, hat), sn_dot(pull.y, hat)}, sn_scale(swell[i], slope));
        sn_vec2 *gradient = &self->gradient[own->corner[i]];
        *gradient = sn_add(*gradient, sn_scale(force, own->area));
    }
    for (int i = 0; i < 3; i++) {
        for (int k = i; k < 3; k++) {
            const int row = 2 * own->corner[i];
            const int column = 2 * own->corner[k];
            const double shear = own->area * firmness * sn_dot(own->slopes[i], own->slopes[k]);
            const double spin = twist * sn_cross(own->slopes[i], own->slopes[k]);
            add_entry(self, row, column, shear + curve * swell[i].x * swell[k].x);
            add_entry(self, row + 1, column + 1, shear + curve * swell[i].y * swell[k].y);
            add_entry(self, row, column + 1, spin + curve * swell[i].x * swell[k].y);
            if (k != i) {
                add_entry(self, row + 1, column, curve * swell[i].y * swell[k].x - spin);
            }
        }
    }
}

/* The entries fall in the same places every time. */
static void linearise(sn_elastic *self, const sn_elastic_load *load, const sn_vec2 *nodes)
{
    self->entry_count = 0;
    for (int i = 0; i < self->mesh.node_count; i++) {
        const double stiffness = self->mesh.stiffness[i];
        self->gradient[i] = sn_scale(sn_sub(nodes[i], load->anchors[i]), stiffness);
        add_entry(self, 2 * i, 2 * i, stiffness + damping);
        add_entry(self, 2 * i + 1, 2 * i + 1, stiffness + damping);
    }
    for (int i = 0; i < self->faces.count; i++) {
        add_face(self, &self->faces.items[i], load, nodes);
    }
}

static bool gather_faces(sn_context *cx, sn_elastic *self)
{
    for (int i = 0; i < self->mesh.triangle_count; i++) {
        const int *corner = self->mesh.triangles[i].corner;
        const sn_vec2 *rest = self->mesh.rest;
        const double doubled = sn_double_area(rest[corner[0]], rest[corner[1]], rest[corner[2]]);
        face made = {.corner = {corner[0], corner[1], corner[2]}, .area = fabs(doubled) / 2};
        bool is_sound = true;
        for (int k = 0; k < 3; k++) {
            const sn_vec2 facing = sn_sub(rest[corner[(k + 2) % 3]], rest[corner[(k + 1) % 3]]);
            is_sound &= fabs(doubled) > 1e-6 * sn_dot(facing, facing);
            made.slopes[k] = sn_scale(sn_perpendicular(facing), 1 / doubled);
        }
        if (is_sound && !SN_PUSH(cx, &self->faces, made)) {
            return false;
        }
    }
    return true;
}

sn_elastic *sn_elastic_create(sn_context *cx, const sn_elastic_mesh *mesh)
{
    const int count = mesh->node_count;
    const size_t entries = 2 * (size_t)count + ENTRIES_PER_FACE * (size_t)mesh->triangle_count;
    sn_elastic self = {.mesh = *mesh,
                       .entries = SN_NEW(cx, sn_sparse_entry, entries),
                       .gradient = SN_NEW(cx, sn_vec2, count),
                       .step = SN_NEW(cx, sn_vec2, count),
                       .trial = SN_NEW(cx, sn_vec2, count)};
    if (!self.entries || !self.gradient || !self.step || !self.trial || !gather_faces(cx, &self)) {
        return NULL;
    }
    linearise(&self, &(sn_elastic_load){mesh->rest, mesh->rest, 0}, mesh->rest);
    self.factor = sn_factorize_pattern(cx, 2 * count, self.entries, self.entry_count);
    return self.factor ? SN_COPY(cx, sn_elastic, &self, 1) : NULL;
}

/* Takes as much of the step as lowers the energy. Returns that share, or 0. */
static double descend(sn_elastic *self, const sn_elastic_load *load, sn_vec2 *nodes, double *energy)
{
    const int count = self->mesh.node_count;
    double fall = 0;
    for (int i = 0; i < count; i++) {
        fall += sn_dot(self->gradient[i], self->step[i]);
    }
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        const double share = ldexp(1, -halvings);
        for (int i = 0; i < count; i++) {
            self->trial[i] = sn_sub(nodes[i], sn_scale(self->step[i], share));
        }
        const double reached = sn_elastic_energy(self, load, self->trial);
        if (reached <= *energy - sufficient_fall * share * fall) {
            memcpy(nodes, self->trial, (size_t)count * sizeof *nodes);
            *energy = reached;
            return share;
        }
    }
    return 0;
}

void sn_elastic_relax(sn_elastic *sheet, const sn_elastic_load *load, double tolerance,
                      sn_vec2 *nodes)
{
    const int count = sheet->mesh.node_count;
    double energy = sn_elastic_energy(sheet, load, nodes);
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        linearise(sheet, load, nodes);
        if (!sn_refactorize(sheet->factor, sheet->entries)) {
            return;
        }
        memcpy(sheet->step, sheet->gradient, (size_t)count * sizeof *nodes);
        sn_sparse_solve(sheet->factor, (double *)sheet->step, 1);
        double longest = 0;
        for (int i = 0; i < count; i++) {
            longest = sn_max(longest, sn_length(sheet->step[i]));
        }
        if (descend(sheet, load, nodes, &energy) == 0 || longest <= tolerance) {
            return;
        }
    }
}
