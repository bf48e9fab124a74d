/* Two joints that are each clean can still flip the triangles that both deform. Their angles span a
 * grid, and each node of it gets the offsets that unfold the pose there; between nodes these are
 * mixed bilinearly. They are 0 where either angle is, so a joint on its own is as it was.
 *
 * Poses are tried at the nodes and halfway between them, outward from the rest pose. What unfolding
 * adds to a pose is shared among the nodes round it, and this repeats until nothing is left. */
#include <string.h>

#include "geometry/algebra.h"
#include "geometry/unfold.h"
#include "rig/correctives.h"
#include "rig/joints.h"
#include "rig/skinning.h"
#include "weights/correct/correct.h"
#include "weights/correct/patch.h"

enum {
    MOST_PASSES = 12,
    CARRIERS = 4 /* a bone goes with neither joint, the first, the second or both */
};

static const double node_step = 15; /* degrees, at the most */

/* The share of its area that a triangle should keep, and of what either joint alone leaves it. */
static const double least_share = 0.3;
static const double least_of_single = 0.9;

/* A blend that shrinks area more than this is too near singular to be steered. */
static const double least_blend_area = 1e-3;
static const double offset_precision = 1e-3; /* of an edge */

/* One joint, from 0 to one end of its range, in half steps. */
typedef struct axis {
    const sn_corrective *corrective;
    int steps;
    double end;
    sn_vec2 **offsets; /* per half step, per point of the patch */
    double **shares;   /* per half step, per triangle: the area kept with this joint alone */
} axis;

/* One of the four ways in which the two joints can turn. */
typedef struct quadrant {
    sn_context *cx;
    const sn_rig *rig;
    const sn_part *part;
    const sn_shared_patch *patch;
    axis axes[2];
    double (*carried)[CARRIERS]; /* per point: its weights */
    double *rest_areas;
    sn_unfolder *unfolder;
    sn_vec2 **nodes;  /* row by row of the first axis; NULL where there are no offsets */
    bool *is_settled; /* per pose: clean, and its nodes have not changed since */

    /* For the pose in hand. */
    sn_affine *blends;
    sn_vec2 *posed, *unfolded;
    double *least;
} quadrant;

static double angle_at(const axis *own, int half_step)
{
    return half_step == 2 * own->steps ? own->end : own->end * half_step / (2 * own->steps);
}

static sn_vec2 **node_at(const quadrant *self, int first, int second)
{
    return &self->nodes[first * (self->axes[1].steps + 1) + second];
}

static bool *settled_at(const quadrant *self, int first, int second)
{
    return &self->is_settled[first * (2 * self->axes[1].steps + 1) + second];
}

/* Sets `blends` and `posed`. The first joint is never below the second. */
static void strike_pose(const quadrant *self, int first, int second)
{
    const axis *axes = self->axes;
    const sn_affine upper =
        sn_joint_turn(self->rig, axes[0].corrective->bone, angle_at(&axes[0], first));
    const sn_affine lower =
        sn_joint_turn(self->rig, axes[1].corrective->bone, angle_at(&axes[1], second));
    const sn_affine moves[CARRIERS] = {SN_IDENTITY, upper, lower, sn_compose(upper, lower)};
    const int count = self->patch->points.count;
    for (int i = 0; i < count; i++) {
        const sn_vec2 offset = sn_add(axes[0].offsets[first][i], axes[1].offsets[second][i]);
        self->posed[i] = sn_add(self->part->points[self->patch->points.items[i]], offset);
    }
    for (int corner = 0; corner < 4; corner++) {
        const sn_vec2 *node = *node_at(self, (first + corner % 2) / 2, (second + corner / 2) / 2);
        for (int i = 0; node && i < self->patch->movable_count; i++) {
            self->posed[i] = sn_add(self->posed[i], sn_scale(node[i], 0.25));
        }
    }
    for (int i = 0; i < count; i++) {
        sn_affine blend = {0};
        for (int k = 0; k < CARRIERS; k++) {
            blend = self->carried[i][k] > 0 ? sn_affine_add(blend, moves[k], self->carried[i][k])
                                            : blend;
        }
        self->blends[i] = blend;
        self->posed[i] = sn_apply(blend, self->posed[i]);
    }
}

static void unsettle_round(const quadrant *self, int first, int second)
{
    for (int i = 2 * first - 1; i <= 2 * first + 1 && i <= 2 * self->axes[0].steps; i++) {
        for (int k = 2 * second - 1; k <= 2 * second + 1 && k <= 2 * self->axes[1].steps; k++) {
            *settled_at(self, i, k) = false;
        }
    }
}

static bool add_to_node(const quadrant *self, int first, int second, const sn_vec2 *offsets,
                        double share)
{
    sn_vec2 **node = node_at(self, first, second);
    *node = *node ? *node : SN_NEW(self->cx, sn_vec2, self->patch->movable_count);
    for (int i = 0; *node && i < self->patch->movable_count; i++) {
        (*node)[i] = sn_add((*node)[i], sn_scale(offsets[i], share));
    }
    unsettle_round(self, first, second);
    return *node != NULL;
}

/* Returns whether the pose needed mending. */
static bool mend_pose(const quadrant *self, int first, int second)
{
    const sn_shared_patch *patch = self->patch;
    strike_pose(self, first, second);
    for (int i = 0; i < patch->triangles.count; i++) {
        const double single =
            sn_min(self->axes[0].shares[first][i], self->axes[1].shares[second][i]);
        self->least[i] = self->rest_areas[i] * sn_min(least_share, least_of_single * single);
    }
    memcpy(self->unfolded, self->posed, (size_t)patch->points.count * sizeof(sn_vec2));
    if (!sn_unfold(self->unfolder, self->least, self->unfolded)) {
        *settled_at(self, first, second) = true;
        return false;
    }
    for (int i = 0; i < patch->movable_count; i++) {
        const sn_vec2 move = sn_sub(self->unfolded[i], self->posed[i]);
        const bool is_steered =
            sn_length(move) > 0 && sn_determinant(self->blends[i]) > least_blend_area;
        self->unfolded[i] =
            is_steered ? sn_apply_linear(sn_invert(self->blends[i]), move) : (sn_vec2){0, 0};
    }
    /* A node at an angle of 0 takes nothing, so the one beyond it takes twice as much. */
    const double share = (first == 1 ? 2 : 1) * (second == 1 ? 2 : 1);
    for (int i = first == 1 ? 1 : first / 2; i <= (first + 1) / 2; i++) {
        for (int k = second == 1 ? 1 : second / 2; k <= (second + 1) / 2; k++) {
            add_to_node(self, i, k, self->unfolded, share);
        }
    }
    return true;
}

/* A node starts from those before it, so that neighbours unfold the same way. */
static void seed_node(const quadrant *self, int first, int second)
{
    const sn_vec2 *before[] = {*node_at(self, first - 1, second),
                               *node_at(self, first, second - 1)};
    for (int i = 0; i < 2; i++) {
        if (before[i]) {
            add_to_node(self, first, second, before[i], 0.5);
        }
    }
}

static void mend_quadrant(const quadrant *self)
{
    for (int first = 1; first <= self->axes[0].steps; first++) {
        for (int second = 1; second <= self->axes[1].steps; second++) {
            seed_node(self, first, second);
            mend_pose(self, 2 * first, 2 * second);
        }
    }
    bool mended = true;
    for (int pass = 0; mended && pass < MOST_PASSES; pass++) {
        mended = false;
        for (int first = 1; first <= 2 * self->axes[0].steps; first++) {
            for (int second = 1; second <= 2 * self->axes[1].steps; second++) {
                mended |= !*settled_at(self, first, second) && mend_pose(self, first, second);
            }
        }
    }
}

static bool sample_offsets(const quadrant *self, axis *own)
{
    SN_SCRATCH(scratch, self->cx);
    const int count = self->patch->points.count;
    sn_vec2 *whole = SN_NEW(&scratch, sn_vec2, self->part->point_count);
    own->offsets = SN_NEW(self->cx, sn_vec2 *, 2 * own->steps + 1);
    own->shares = SN_NEW(self->cx, double *, 2 * own->steps + 1);
    for (int step = 0; !sn_failed(self->cx) && step <= 2 * own->steps; step++) {
        own->offsets[step] = SN_NEW(self->cx, sn_vec2, count);
        own->shares[step] = SN_NEW(self->cx, double, self->patch->triangles.count);
        memset(whole, 0, (size_t)self->part->point_count * sizeof *whole);
        sn_corrective_apply(own->corrective, angle_at(own, step), 1, whole);
        for (int i = 0; own->offsets[step] && i < count; i++) {
            own->offsets[step][i] = whole[self->patch->points.items[i]];
        }
    }
    return !sn_failed(self->cx);
}

static void measure_alone(const quadrant *self, int which)
{
    const axis *own = &self->axes[which];
    for (int step = 0; step <= 2 * own->steps; step++) {
        strike_pose(self, which == 0 ? step : 0, which == 0 ? 0 : step);
        for (int i = 0; i < self->patch->triangles.count; i++) {
            const double area =
                sn_triangle_double_area(self->posed, self->patch->triangles.items[i]);
            own->shares[step][i] = sn_max(area / self->rest_areas[i], 0);
        }
    }
}

static void weigh_points(const quadrant *self)
{
    const sn_weight_rows *rows = &self->part->skin->rows;
    for (int i = 0; i < self->patch->points.count; i++) {
        const int point = self->patch->points.items[i];
        for (int k = rows->starts[point]; k < rows->starts[point + 1]; k++) {
            const int bone = rows->influences[k].bone;
            const int carrier =
                sn_bone_descends_from(self->rig, bone, self->axes[0].corrective->bone) +
                2 * sn_bone_descends_from(self->rig, bone, self->axes[1].corrective->bone);
            self->carried[i][carrier] += rows->influences[k].weight;
        }
        self->posed[i] = self->part->points[point];
    }
    for (int i = 0; i < self->patch->triangles.count; i++) {
        self->rest_areas[i] = sn_triangle_double_area(self->posed, self->patch->triangles.items[i]);
    }
}

static bool prepare(quadrant *self)
{
    sn_context *cx = self->cx;
    const sn_shared_patch *patch = self->patch;
    const int count = patch->points.count;
    const int poses = (2 * self->axes[0].steps + 1) * (2 * self->axes[1].steps + 1);
    self->carried = sn_alloc(cx, (size_t)count, sizeof *self->carried);
    self->rest_areas = SN_NEW(cx, double, patch->triangles.count);
    self->unfolder = sn_unfolder_create(cx, patch->triangles.items, patch->triangles.count, count,
                                        patch->movable_count);
    self->nodes = SN_NEW(cx, sn_vec2 *, poses);
    self->is_settled = SN_NEW(cx, bool, poses);
    self->blends = SN_NEW(cx, sn_affine, count);
    self->posed = SN_NEW(cx, sn_vec2, count);
    self->unfolded = SN_NEW(cx, sn_vec2, count);
    self->least = SN_NEW(cx, double, patch->triangles.count);
    if (sn_failed(cx) || !sample_offsets(self, &self->axes[0]) ||
        !sample_offsets(self, &self->axes[1])) {
        return false;
    }
    weigh_points(self);
    measure_alone(self, 0);
    measure_alone(self, 1);
    return true;
}

/* The nodes at one angle of the first joint, as shapes over the second. */
static bool keep_row(sn_context *cx, const quadrant *self, int first, sn_corrective_list *made)
{
    SN_SCRATCH(scratch, cx);
    const axis *axes = self->axes;
    const double grid = sn_offset_grid(offset_precision * sqrt(self->rest_areas[0]));
    sn_target_shape *shapes = SN_NEW(&scratch, sn_target_shape, axes[1].steps);
    for (int second = 1; shapes && second <= axes[1].steps; second++) {
        const sn_vec2 *node = *node_at(self, first, second);
        sn_vec2 *offsets = SN_NEW(&scratch, sn_vec2, self->part->point_count);
        for (int i = 0; node && offsets && i < self->patch->movable_count; i++) {
            offsets[self->patch->points.items[i]] = sn_snap_offset(node[i], grid);
        }
        shapes[second - 1] = (sn_target_shape){angle_at(&axes[1], 2 * second), offsets};
    }
    const double inner = angle_at(&axes[0], 2 * first - 2);
    const double outer = angle_at(&axes[0], 2 * (first < axes[0].steps ? first + 1 : first));
    const sn_corrective_partner partner = {
        axes[0].corrective->bone, axes[0].corrective->base, sn_min(inner, outer) + 0.0,
        angle_at(&axes[0], 2 * first), sn_max(inner, outer) + 0.0};
    const sn_corrective whole = {.bone = axes[1].corrective->bone,
                                 .base = axes[1].corrective->base,
                                 .point_count = self->part->point_count,
                                 .shape_count = axes[1].steps,
                                 .shapes = shapes,
                                 .partner = SN_COPY(cx, sn_corrective_partner, &partner, 1)};
    return !sn_failed(cx) && sn_keep_corrective(cx, &whole, made);
}

static axis axis_toward(const sn_corrective *corrective, bool is_rising)
{
    const sn_range range = sn_corrective_range(corrective);
    const double end = is_rising ? range.max : range.min;
    return (axis){.corrective = corrective, .steps = (int)ceil(fabs(end) / node_step), .end = end};
}

static bool correct_pair(sn_context *cx, const sn_rig *rig, const sn_part *part,
                         const sn_shared_patch *patch, const sn_corrective pair[2],
                         sn_corrective_list *made)
{
    for (int way = 0; way < 4 && !sn_failed(cx); way++) {
        SN_SCRATCH(scratch, cx);
        quadrant self = {.cx = &scratch,
                         .rig = rig,
                         .part = part,
                         .patch = patch,
                         .axes = {axis_toward(&pair[0], way % 2), axis_toward(&pair[1], way / 2)}};
        if (self.axes[0].steps == 0 || self.axes[1].steps == 0 || !prepare(&self)) {
            continue;
        }
        mend_quadrant(&self);
        for (int first = 1; first <= self.axes[0].steps; first++) {
            keep_row(cx, &self, first, made);
        }
    }
    return !sn_failed(cx);
}

bool sn_correct_pairs(sn_context *cx, const sn_rig *rig, const sn_part *part,
                      sn_corrective_list *made)
{
    SN_SCRATCH(lasting, cx);
    const int count = made->count;
    const bool **deformed = SN_NEW(&lasting, const bool *, count);
    for (int second = 0; deformed && second < count && !sn_failed(cx); second++) {
        deformed[second] = sn_deformed_triangles(&lasting, rig, part, &made->items[second]);
        for (int first = 0; first < second && !sn_failed(cx); first++) {
            SN_SCRATCH(scratch, cx);
            const sn_corrective pair[] = {made->items[first], made->items[second]};
            sn_shared_patch patch;
            if (sn_find_shared_patch(&scratch, part, deformed[first], deformed[second], &patch) &&
                patch.triangles.count > 0) {
                correct_pair(cx, rig, part, &patch, pair, made);
            }
        }
    }
    return !sn_failed(cx);
}
