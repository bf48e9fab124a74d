#include "weights/correct/flesh.h"

#include <string.h>

#include "base/memory.h"
#include "geometry/algebra.h"
#include "geometry/elastic.h"
#include "rig/joints.h"

/* In half-widths. */
static const double reach = 3;        /* from the pivot, of the art that may give way */
static const double bone_width = 0.3; /* of the strip that a bone grips */
static const double grip_from = 0.6;  /* from the pivot; a grip any nearer swirls the texture */
static const double grip_to = 1.6;
static const double tolerance = 0.004;
static const double rough_tolerance = 0.015; /* enough with a guide, and for a stand-in */

/* Against a resistance to shear of 1. */
static const double bulk = 4;
static const double grip = 12; /* per square half-width */
static const double guided_bulk = 2;
static const double guided_grip = 100;
static const double viscosity = 0.5;
static const double guided_viscosity = 6;
static const double joined_firmness = 6; /* joined parts must keep to their common guide */
static const double pin = 1e4;

/* Art on which another joint has more weight than this is left to that joint. */
static const double foreign_share = 0.02;
/* A share this near to 0 or 1 is no part of the blend. */
static const double least_share = 0.004;

/* The sheet at one angle. */
typedef struct state {
    double degrees;
    sn_vec2 *nodes, *anchors;
} state;

struct sn_flesh {
    const sn_bent_joint *joint;
    bool is_guided;
    bool *is_free;      /* per point */
    sn_int_list points; /* per node: the free points, and the ring of pinned ones round them */
    sn_elastic_mesh mesh;
    sn_elastic *sheet;
    sn_vec2 *expected, *guess;
    state earlier, kept, tried;
};

static bool is_blended(const sn_bent_joint *joint, int point)
{
    return fabs(joint->shares[point] - 0.5) < 0.5 - least_share;
}

/* Each bone is shared out between the joints on it, so that they can bend together. */
static bool may_give_way(const sn_bent_joint *joint, int point)
{
    const sn_vec2 place = joint->part->points[point];
    const double distance = sn_distance(place, joint->pivot);
    const int own = joint->shares[point] > 0.5 ? joint->bone : joint->base;
    if (distance > reach * joint->half_width || joint->is_roomy) {
        return distance <= reach * joint->half_width;
    }
    if (sn_bent_joint_weight(joint, point, own) < 1 - foreign_share) {
        return false;
    }
    for (int i = 0; i < joint->part->core_count; i++) {
        const int other = joint->part->cores[i].bone;
        const int base = sn_joint_base(joint->rig, joint->part, other);
        const bool is_on_own = base == own || (other == own && base >= 0);
        if (other != joint->bone && is_on_own &&
            sn_distance(place, sn_origin(joint->rig->bones[other].setup)) < distance) {
            return false;
        }
    }
    return true;
}

static int count_free(const sn_flesh *self, const sn_triangle *triangle)
{
    const int *corner = triangle->corner;
    return self->is_free[corner[0]] + self->is_free[corner[1]] + self->is_free[corner[2]];
}

/* The blend, and what can be reached from it through the mesh. */
static bool free_points(sn_context *cx, sn_flesh *self)
{
    const sn_bent_joint *joint = self->joint;
    const sn_mesh *mesh = joint->part->mesh;
    bool *may = SN_NEW(cx, bool, joint->part->point_count);
    for (int i = 0; may && i < joint->part->point_count; i++) {
        self->is_free[i] = is_blended(joint, i);
        may[i] = !self->is_free[i] && may_give_way(joint, i);
    }
    for (bool grew = may != NULL; grew;) {
        grew = false;
        for (int i = 0; i < mesh->triangle_count; i++) {
            const int *corner = mesh->triangles[i].corner;
            const double first = joint->shares[corner[0]];
            const bool is_torn = fabs(first - joint->shares[corner[1]]) > 0.5 ||
                                 fabs(first - joint->shares[corner[2]]) > 0.5;
            for (int k = 0; k < 3 && (is_torn || count_free(self, &mesh->triangles[i]) > 0); k++) {
                grew |= may[corner[k]];
                self->is_free[corner[k]] |= may[corner[k]];
                may[corner[k]] = false;
            }
        }
    }
    return may != NULL;
}

/* Per square half-width of art. */
static double grip_at(const sn_bent_joint *joint, int point)
{
    const sn_vec2 place = joint->part->points[point];
    const sn_bone *bone =
        &joint->rig->bones[joint->shares[point] > 0.5 ? joint->bone : joint->base];
    const sn_vec2 tip = sn_apply(bone->setup, (sn_vec2){bone->length, 0});
    const double aside =
        sn_segment_distance(place, sn_origin(bone->setup), tip) / joint->half_width;
    const double along = sn_distance(place, joint->pivot) / joint->half_width;
    return grip * exp(-pow(aside / bone_width, 2)) * sn_smooth_step(grip_from, grip_to, along);
}

static bool cut_out(sn_context *cx, sn_flesh *self)
{
    const sn_part *part = self->joint->part;
    int *node_of = SN_NEW(cx, int, part->point_count); /* plus one */
    SN_LIST(sn_triangle) triangles = {0};
    for (int i = 0; node_of && i < part->mesh->triangle_count; i++) {
        sn_triangle triangle = part->mesh->triangles[i];
        if (count_free(self, &triangle) == 0) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            const int point = triangle.corner[k];
            if (node_of[point] == 0 && SN_PUSH(cx, &self->points, point)) {
                node_of[point] = self->points.count;
            }
            triangle.corner[k] = node_of[point] - 1;
        }
        (void)SN_PUSH(cx, &triangles, triangle);
    }
    self->mesh = (sn_elastic_mesh){.node_count = self->points.count,
                                   .triangle_count = triangles.count,
                                   .triangles = triangles.items,
                                   .bulk = self->is_guided ? guided_bulk : bulk};
    return !sn_failed(cx);
}

static bool attach_springs(sn_context *cx, sn_flesh *self)
{
    const sn_bent_joint *joint = self->joint;
    sn_vec2 *rest = SN_NEW(cx, sn_vec2, self->points.count);
    double *stiffness = SN_NEW(cx, double, self->points.count);
    if (!rest || !stiffness) {
        return false;
    }
    for (int node = 0; node < self->points.count; node++) {
        rest[node] = joint->part->points[self->points.items[node]];
    }
    for (int i = 0; i < self->mesh.triangle_count; i++) {
        const int *corner = self->mesh.triangles[i].corner;
        const double doubled = sn_double_area(rest[corner[0]], rest[corner[1]], rest[corner[2]]);
        for (int k = 0; k < 3; k++) {
            stiffness[corner[k]] += fabs(doubled) / 6 / pow(joint->half_width, 2);
        }
    }
    for (int node = 0; node < self->points.count; node++) {
        const int point = self->points.items[node];
        stiffness[node] *= self->is_guided
                               ? guided_grip * (joint->part->join != 0 ? joined_firmness : 1)
                               : grip_at(joint, point);
        stiffness[node] = self->is_free[point] ? stiffness[node] : pin;
    }
    self->mesh.rest = rest;
    self->mesh.stiffness = stiffness;
    return true;
}

sn_flesh *sn_flesh_create(sn_context *cx, const sn_bent_joint *joint, bool is_guided)
{
    sn_flesh self = {.joint = joint,
                     .is_guided = is_guided,
                     .is_free = SN_NEW(cx, bool, joint->part->point_count)};
    if (!self.is_free || !free_points(cx, &self) || !cut_out(cx, &self) ||
        !attach_springs(cx, &self)) {
        return NULL;
    }
    sn_vec2 **const lists[] = {&self.expected,        &self.guess,        &self.earlier.nodes,
                               &self.earlier.anchors, &self.kept.nodes,   &self.kept.anchors,
                               &self.tried.nodes,     &self.tried.anchors};
    for (int i = 0; i < SN_COUNT(lists); i++) {
        *lists[i] = SN_NEW(cx, sn_vec2, self.points.count);
    }
    self.sheet = self.points.count > 0 ? sn_elastic_create(cx, &self.mesh) : NULL;
    if (sn_failed(cx)) {
        return NULL;
    }
    sn_flesh_reset(&self);
    return SN_COPY(cx, sn_flesh, &self, 1);
}

void sn_flesh_reset(sn_flesh *flesh)
{
    if (!flesh) {
        return;
    }
    flesh->earlier.degrees = flesh->kept.degrees = 0;
    for (int node = 0; node < flesh->points.count; node++) {
        flesh->kept.anchors[node] = flesh->kept.nodes[node] = flesh->mesh.rest[node];
    }
}

/* Turns a place on by a node's share of an angle. */
static sn_vec2 carried(const sn_flesh *self, int node, sn_vec2 place, double degrees)
{
    const sn_bent_joint *joint = self->joint;
    const double share = joint->shares[self->points.items[node]];
    return sn_apply(sn_joint_turn(joint->rig, joint->bone, share * degrees), place);
}

/* The kept shape, turned on; with a guide, it differs from the guide as it did before. */
static void expect(sn_flesh *self)
{
    const double step = self->tried.degrees - self->kept.degrees;
    for (int node = 0; node < self->points.count; node++) {
        self->expected[node] = carried(self, node, self->kept.nodes[node], step);
        if (self->is_guided) {
            const sn_vec2 turned = carried(self, node, self->kept.anchors[node], step);
            self->expected[node] =
                sn_add(self->expected[node], sn_sub(self->tried.anchors[node], turned));
        }
    }
}

/* Starts from the best of the kept shape, the expected one, and the last step taken again. */
static void choose_start(sn_flesh *self, const sn_elastic_load *load)
{
    const double step = self->tried.degrees - self->kept.degrees;
    const double last_step = self->kept.degrees - self->earlier.degrees;
    for (int node = 0; node < self->points.count; node++) {
        self->guess[node] = carried(self, node, self->kept.nodes[node], step);
        if (last_step != 0) {
            const sn_vec2 before = carried(self, node, self->earlier.nodes[node], last_step + step);
            self->guess[node] = sn_lerp(self->guess[node], before, -step / last_step);
        }
    }
    const sn_vec2 *const starts[] = {self->kept.nodes, self->expected, self->guess};
    double least = INFINITY;
    for (int i = 0; i < SN_COUNT(starts); i++) {
        const double energy = sn_elastic_energy(self->sheet, load, starts[i]);
        if (i == 0 || energy < least) {
            least = energy;
            memcpy(self->tried.nodes, starts[i], (size_t)self->points.count * sizeof(sn_vec2));
        }
    }
}

static void place_anchors(sn_flesh *self, double degrees, const sn_vec2 *guide)
{
    const sn_bent_joint *joint = self->joint;
    const sn_affine turn = sn_joint_turn(joint->rig, joint->bone, degrees);
    for (int node = 0; node < self->points.count; node++) {
        const int point = self->points.items[node];
        const sn_vec2 rest = self->mesh.rest[node];
        if (!self->is_free[point]) {
            self->tried.anchors[node] = sn_apply(sn_bent_joint_blend(joint, point, turn), rest);
        } else if (self->is_guided) {
            self->tried.anchors[node] = guide[point];
        } else {
            self->tried.anchors[node] = joint->shares[point] > 0.5 ? sn_apply(turn, rest) : rest;
        }
    }
}

bool sn_flesh_bend(sn_flesh *flesh, double degrees, double caution, sn_vec2 *targets)
{
    const sn_bent_joint *joint = flesh->joint;
    const sn_affine turn = sn_joint_turn(joint->rig, joint->bone, degrees);
    if (!flesh->sheet) {
        return false;
    }
    place_anchors(flesh, degrees, targets);
    for (int i = 0; i < joint->part->point_count; i++) {
        targets[i] = sn_apply(sn_bent_joint_blend(joint, i, turn), joint->part->points[i]);
    }
    const sn_elastic_load load = {flesh->tried.anchors, flesh->expected,
                                  (flesh->is_guided ? guided_viscosity : viscosity) * caution *
                                      caution};
    flesh->tried.degrees = degrees;
    expect(flesh);
    choose_start(flesh, &load);
    const double precision = flesh->is_guided || joint->is_stand_in ? rough_tolerance : tolerance;
    sn_elastic_relax(flesh->sheet, &load, precision * joint->half_width, flesh->tried.nodes);
    for (int node = 0; node < flesh->points.count; node++) {
        const int point = flesh->points.items[node];
        targets[point] = flesh->is_free[point] ? flesh->tried.nodes[node] : targets[point];
        flesh->guess[node] = targets[point];
    }
    return isfinite(sn_elastic_energy(flesh->sheet, &load, flesh->guess));
}

void sn_flesh_keep(sn_flesh *flesh)
{
    if (!flesh) {
        return;
    }
    const state spare = flesh->earlier;
    flesh->earlier = flesh->kept;
    flesh->kept = flesh->tried;
    flesh->tried = spare;
}
