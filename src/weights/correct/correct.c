/* A joint is turned step by step to each end of its range. At each step a hinge or an elastic sheet
 * says where the points should be, and the corrective's shape is what, added before skinning, takes
 * them there. */
#include "weights/correct/correct.h"

#include <string.h>

#include "base/memory.h"
#include "geometry/algebra.h"
#include "rig/deform/handles.h"
#include "rig/joints.h"
#include "weights/correct/flesh.h"
#include "weights/correct/hinge.h"
#include "weights/solver.h"

/* Degrees. */
static const double longest_step = 8;
static const double shortest_step = 0.7;
static const double mild_kink = 20; /* between two handles */
static const double crease_kink = 90;

/* The share of its length that a handle gives up at a crease. */
static const double drawn_in = 0.85;

/* The share of their area that triangles must keep between two shapes. */
static const double kept_between = 0.4;
/* In half-widths. */
static const double offset_precision = 1e-4;
static const double farthest_reach = 8; /* of any crease from its pivot */

typedef struct corrector {
    sn_context *cx; /* lasts for this joint */
    sn_bent_joint joint;
    /* A hinge or a lattice says where the points should be, and a mesh's flesh has the last word.
     */
    sn_hinge *hinge;
    sn_flesh *lattice, *flesh;
    const sn_stand_in *stand_in;
    sn_bent_joint stand_in_joint;
    sn_blend *blends; /* per point */
    sn_vec2 *node_targets;

    double grid;
    sn_vec2 *targets, *spare;
    SN_LIST(sn_target_shape) shapes; /* with an offset for every point */
} corrector;

static double kink_of(sn_vertex vertex)
{
    return fabs(sn_degrees(
        sn_turn_between(sn_sub(vertex.point, vertex.in), sn_sub(vertex.out, vertex.point))));
}

/* Smooth vertices stay smooth, since a mitred line would grow a spike at a corner. At the tip of a
 * crease their handles are drawn in, or the turn would open into an eyelet. */
static void smooth_outlines(const corrector *self)
{
    const sn_part *part = self->joint.part;
    memcpy(self->spare, self->targets, (size_t)part->point_count * sizeof(sn_vec2));
    sn_realign_handles(part->points, self->targets, part->point_count);
    for (int i = 0; i < part->point_count / 3; i++) {
        sn_vertex *vertex = (sn_vertex *)self->targets + i;
        const sn_vertex bent = ((const sn_vertex *)self->spare)[i];
        if (sn_distance(bent.in, vertex->in) == 0) {
            continue;
        }
        const double sharpness = sn_smooth_step(mild_kink, crease_kink, kink_of(bent));
        vertex->in = sn_lerp(vertex->in, vertex->point, drawn_in * sharpness);
        vertex->out = sn_lerp(vertex->out, vertex->point, drawn_in * sharpness);
    }
}

/* The stand-in's blend is not quite the drawing's, so only what the flesh adds is carried over. */
static void carry_from_stand_in(corrector *self, sn_affine turn)
{
    const sn_part *part = self->joint.part;
    const sn_part *lattice = &self->stand_in->part;
    for (int i = 0; i < lattice->point_count; i++) {
        const sn_affine blend = sn_bent_joint_blend(&self->stand_in_joint, i, turn);
        self->spare[i] = sn_sub(self->node_targets[i], sn_apply(blend, lattice->points[i]));
    }
    for (int i = 0; i < part->point_count; i++) {
        const sn_blend *blend = &self->blends[i];
        const bool is_moved = sn_length(sn_blend_of(blend, self->spare)) > 0;
        self->targets[i] =
            is_moved && blend->inside
                ? sn_blend_of(blend, self->node_targets)
                : sn_apply(sn_bent_joint_blend(&self->joint, i, turn), part->points[i]);
    }
}

/* False when the art cannot follow. */
static bool find_shape(corrector *self, double caution, sn_target_shape *shape)
{
    const sn_bent_joint *joint = &self->joint;
    const sn_affine turn = sn_joint_turn(joint->rig, joint->bone, shape->weight);
    if (self->hinge) {
        sn_hinge_bend(self->hinge, shape->weight, self->targets);
    }
    if (self->lattice) {
        if (!sn_flesh_bend(self->lattice, shape->weight, caution, self->node_targets)) {
            return false;
        }
        carry_from_stand_in(self, turn);
    }
    if (self->flesh && !sn_flesh_bend(self->flesh, shape->weight, caution, self->targets)) {
        return false;
    }
    if (joint->part->drawing) {
        smooth_outlines(self);
    }
    for (int i = 0; i < joint->part->point_count; i++) {
        const sn_affine back = sn_invert(sn_bent_joint_blend(joint, i, turn));
        const sn_vec2 offset = sn_sub(sn_apply(back, self->targets[i]), joint->part->points[i]);
        shape->offsets[i] = sn_snap_offset(offset, self->grid);
    }
    return true;
}

static void place_between(const corrector *self, sn_target_shape from, sn_target_shape to,
                          double share, sn_vec2 *points)
{
    const sn_bent_joint *joint = &self->joint;
    const sn_affine turn =
        sn_joint_turn(joint->rig, joint->bone, sn_mix(from.weight, to.weight, share));
    for (int i = 0; i < joint->part->point_count; i++) {
        const sn_vec2 offset = sn_lerp(from.offsets[i], to.offsets[i], share);
        points[i] =
            sn_apply(sn_bent_joint_blend(joint, i, turn), sn_add(joint->part->points[i], offset));
    }
}

/* Whether a mesh's triangles keep their area all the way from one shape to the next. */
static bool blends_cleanly(const corrector *self, sn_target_shape from, sn_target_shape to)
{
    const sn_part *part = self->joint.part;
    if (!part->mesh) {
        return true;
    }
    sn_vec2 *ends[] = {self->targets, self->spare};
    sn_vec2 *middle = self->spare + part->point_count;
    place_between(self, from, to, 0, ends[0]);
    place_between(self, from, to, 1, ends[1]);
    place_between(self, from, to, 0.5, middle);
    for (int i = 0; i < part->mesh->triangle_count; i++) {
        const sn_triangle triangle = part->mesh->triangles[i];
        const double sense = sn_triangle_double_area(part->points, triangle) < 0 ? -1 : 1;
        const double start = sense * sn_triangle_double_area(ends[0], triangle);
        const double end = sense * sn_triangle_double_area(ends[1], triangle);
        const double between = sense * sn_triangle_double_area(middle, triangle);
        if (start > 0 && end > 0 && between < kept_between * (start + end) / 2) {
            return false;
        }
    }
    return true;
}

/* Skinning shrinks the middle of a blend by cos(a / 2), and offsets grow to match. Steps shorten
 * so that a straight line between two shapes stays equally near that curve. */
static double step_from(double degrees)
{
    return sn_min(longest_step,
                  1.4 * longest_step / sqrt(1 + 2 * pow(tan(sn_radians(degrees) / 2), 2)));
}

static double next_angle(double from, double end, double step)
{
    const double left = fabs(end - from);
    return left <= 1.2 * step ? end : from + copysign(rint(8 * sn_min(step, left / 2)) / 8, end);
}

/* Stops early where the art can follow no farther. */
static bool march(corrector *self, double end)
{
    const int count = self->joint.part->point_count;
    sn_target_shape last = {0, SN_NEW(self->cx, sn_vec2, count)};
    sn_target_shape next = {0, SN_NEW(self->cx, sn_vec2, count)};
    sn_flesh_reset(self->lattice);
    sn_flesh_reset(self->flesh);
    double step = longest_step;
    while (!sn_failed(self->cx) && last.weight != end && step >= shortest_step) {
        next.weight = next_angle(last.weight, end, step);
        if (!find_shape(self, step_from(last.weight) / step, &next) ||
            !blends_cleanly(self, last, next)) {
            step /= 2;
            continue;
        }
        sn_flesh_keep(self->lattice);
        sn_flesh_keep(self->flesh);
        (void)SN_PUSH(self->cx, &self->shapes, next);
        last = next;
        next.offsets = SN_NEW(self->cx, sn_vec2, count);
        step = sn_min(2 * step, step_from(last.weight));
    }
    return !sn_failed(self->cx);
}

static bool use_stand_in(corrector *self)
{
    const sn_bent_joint *joint = &self->joint;
    sn_stand_in *stand_in = SN_NEW(self->cx, sn_stand_in, 1);
    if (!stand_in || !sn_stand_in_remake(self->cx, joint->rig, joint->part, stand_in) ||
        !sn_bent_joint_init(self->cx, joint->rig, &stand_in->part, joint->bone,
                            &self->stand_in_joint)) {
        return false;
    }
    self->stand_in = stand_in;
    self->stand_in_joint.is_stand_in = true;
    self->node_targets = SN_NEW(self->cx, sn_vec2, stand_in->part.point_count);
    self->blends = SN_NEW(self->cx, sn_blend, joint->part->point_count);
    for (int i = 0; self->blends && i < joint->part->point_count; i++) {
        self->blends[i] = sn_cage_locate(&stand_in->cage, joint->part->points[i]);
    }
    return self->node_targets && self->blends;
}

static bool prepare(corrector *self)
{
    const sn_bent_joint *joint = &self->joint;
    if (sn_hinge_suits(joint)) {
        self->hinge = sn_hinge_create(self->cx, joint);
    } else if (sn_needs_stand_in(joint->part) && use_stand_in(self)) {
        self->lattice = sn_flesh_create(self->cx, &self->stand_in_joint, false);
    }
    if (joint->part->mesh) {
        self->flesh = sn_flesh_create(self->cx, joint, self->hinge || self->lattice);
    }
    const int node_count = self->stand_in ? self->stand_in->part.point_count : 0;
    self->grid = sn_offset_grid(offset_precision * joint->half_width);
    self->targets = SN_NEW(self->cx, sn_vec2, joint->part->point_count);
    self->spare = SN_NEW(self->cx, sn_vec2, 2 * joint->part->point_count + node_count);
    return !sn_failed(self->cx);
}

static bool has_reached(const corrector *self, double end)
{
    return end == 0 ||
           (self->shapes.count > 0 && self->shapes.items[self->shapes.count - 1].weight == end);
}

/* Flesh that is hemmed in by the joints beside it starts again with their room too. */
static bool march_both_ways(corrector *self, sn_range range)
{
    bool has_reached_both = march(self, range.min) && has_reached(self, range.min);
    has_reached_both &= march(self, range.max) && has_reached(self, range.max);
    if (has_reached_both || !self->flesh || sn_failed(self->cx)) {
        return !sn_failed(self->cx);
    }
    self->joint.is_roomy = true;
    self->shapes.count = 0;
    self->flesh = sn_flesh_create(self->cx, &self->joint, self->hinge || self->lattice);
    return self->flesh && march(self, range.min) && march(self, range.max);
}

/* A joined part has joints that are far from it. */
static bool is_near_art(const sn_bent_joint *joint)
{
    for (int i = 0; i < joint->part->point_count; i++) {
        const double distance = sn_distance(joint->part->points[i], joint->pivot);
        if (distance < farthest_reach * joint->half_width || fabs(joint->shares[i] - 0.5) < 0.49) {
            return true;
        }
    }
    return false;
}

static bool correct_joint(sn_context *cx, const sn_rig *rig, const sn_part *part, int bone,
                          sn_corrective_list *made)
{
    SN_SCRATCH(scratch, cx);
    corrector self = {.cx = &scratch};
    if (!sn_bent_joint_init(&scratch, rig, part, bone, &self.joint)) {
        return false;
    }
    if (!(self.joint.half_width > 0) || !is_near_art(&self.joint)) {
        return true;
    }
    const sn_range range = sn_bent_joint_range(&self.joint);
    if (range.min < range.max && !(prepare(&self) && march_both_ways(&self, range))) {
        return false;
    }
    const sn_corrective whole = {.bone = bone,
                                 .base = self.joint.base,
                                 .point_count = part->point_count,
                                 .shape_count = self.shapes.count,
                                 .shapes = self.shapes.items};
    return sn_keep_corrective(cx, &whole, made);
}

bool sn_correct_part(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    sn_corrective_list made = {0};
    for (int bone = 0; bone < rig->bone_count; bone++) {
        const bool is_joint =
            sn_part_core_of(part, bone) >= 0 && sn_joint_base(rig, part, bone) >= 0;
        if (is_joint && !correct_joint(cx, rig, part, bone, &made)) {
            return false;
        }
    }
    if (part->mesh && !sn_correct_pairs(cx, rig, part, &made)) {
        return false;
    }
    part->skin->corrective_count = made.count;
    part->skin->correctives = made.items;
    return true;
}
