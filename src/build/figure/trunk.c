/* The trunk and the head are one piece, so a figure needs no neck. A weight there passes from one
 * bone to the next by the difference between two distances through the paint, one from each side of
 * the joint. That is the same all along a side branch, so a pigtail or a wing stays rigid, and it
 * changes most slowly at the edges of a wide body, which would otherwise fold first. */
#include "build/figure/humanoid.h"

#include "base/text.h"
#include "build/puppet/skeleton.h"
#include "weights/graph.h"

enum {
    HIPS,
    SPINE,
    CHEST,
    HEAD,
    SHOULDERS, /* left, then right */
    BONE_COUNT = SHOULDERS + 2
};

static const char *const NAMES[BONE_COUNT] = {"hips", "spine",        "chest",
                                              "head", "leftShoulder", "rightShoulder"};

/* A step outside the paint costs this much more, so that the margin and islands are reached. */
static const float LEAP_TOLL = 4;

static const double LEAST_WEIGHT = 0.005;

typedef struct field {
    const float *before, *beyond; /* per cell: distances from either side of a joint */
    double span;                  /* between the two, in cells */
} field;

typedef struct weigher {
    sn_context *cx;
    const sn_parting *parting;
    const sn_patch_grid *grid;
    float *tolls;
    field waist, neck;
    bool is_head_alone;
} weigher;

static const float *distances_from(const weigher *self, sn_vec2 from, sn_vec2 to)
{
    const int steps = 1 + (int)(sn_distance(from, to) / self->grid->step);
    sn_int_list cells = {0};
    for (int i = 0; i <= steps; i++) {
        const sn_vec2 place = sn_lerp(from, to, (double)i / steps);
        (void)SN_PUSH(self->cx, &cells, sn_cell_at(self->grid, place));
    }
    return sn_ways_from(self->cx, self->grid, self->tolls, cells).costs;
}

/* From the line between a pair of joints, or from a point if there is no pair. */
static const float *distances_from_pair(const weigher *self, const sn_joint *pair,
                                        sn_vec2 otherwise)
{
    return sn_joint_is_known(pair[SN_SIDE_LEFT]) && sn_joint_is_known(pair[SN_SIDE_RIGHT])
               ? distances_from(self, pair[SN_SIDE_LEFT].point, pair[SN_SIDE_RIGHT].point)
               : distances_from(self, otherwise, otherwise);
}

static bool measure_fields(weigher *self, const sn_figure_joints *joints)
{
    const sn_figure_shape *shape = self->parting->shape;
    const sn_patch_grid *grid = self->grid;
    self->is_head_alone = joints->is_head_alone;
    self->tolls = SN_NEW(self->cx, float, sn_patch_grid_size(grid));
    if (!self->tolls) {
        return false;
    }
    for (int cell = 0; cell < sn_patch_grid_size(grid); cell++) {
        const sn_vec2 place = sn_cell_centre(grid, cell);
        const bool is_paint = shape->depths[cell] > 0 || sn_figure_shape_has(shape, place);
        self->tolls[cell] = sn_cell_at(grid, place) != cell ? 0 : is_paint ? 1 : LEAP_TOLL;
    }
    const sn_vec2 pelvis = joints->at[SN_JOINT_PELVIS][SN_SIDE_NONE].point;
    const sn_vec2 neck = joints->at[SN_JOINT_NECK][SN_SIDE_NONE].point;
    const sn_vec2 crown = joints->at[SN_JOINT_CROWN][SN_SIDE_NONE].point;
    const double reach = sn_max(1.1 * sn_figure_shape_radius(shape, neck), 0.05 * shape->height);
    const sn_vec2 below = sn_lerp(neck, pelvis, sn_min(reach / sn_distance(neck, pelvis), 1));
    const sn_vec2 above = sn_lerp(neck, crown, sn_min(reach / sn_distance(neck, crown), 0.9));
    self->neck = (field){distances_from(self, below, below), distances_from(self, above, above),
                         sn_distance(below, above) / grid->step};
    self->waist.before = distances_from_pair(self, joints->at[SN_JOINT_HIP], pelvis);
    self->waist.beyond = distances_from_pair(self, joints->at[SN_JOINT_SHOULDER], below);
    if (sn_failed(self->cx)) {
        return false;
    }
    self->waist.span = sn_max(self->waist.beyond[sn_cell_at(grid, pelvis)],
                              0.3 * sn_distance(neck, pelvis) / grid->step);
    return true;
}

/* From -1 on one side of the joint to 1 on the other. */
static double level_at(const weigher *self, field across, sn_vec2 place)
{
    const sn_patch_grid *grid = self->grid;
    const sn_vec2 corner = sn_sub(place, (sn_vec2){grid->step / 2, grid->step / 2});
    const sn_vec2 first = sn_cell_centre(grid, sn_cell_at(grid, corner));
    const sn_vec2 share = {sn_clamp((place.x - first.x) / grid->step, 0, 1),
                           sn_clamp((place.y - first.y) / grid->step, 0, 1)};
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        const sn_vec2 offset = {i & 1, i >> 1};
        const int cell = sn_cell_at(grid, sn_add(first, sn_scale(offset, grid->step)));
        sum += (i & 1 ? share.x : 1 - share.x) * (i >> 1 ? share.y : 1 - share.y) *
               (across.before[cell] - across.beyond[cell]);
    }
    return sum / sn_max(across.span, 1);
}

static void give(double weights[BONE_COUNT], int bone, double share)
{
    for (int i = 0; i < BONE_COUNT; i++) {
        weights[i] = sn_mix(weights[i], i == bone, share);
    }
}

/* Round a shoulder the trunk moves as the arm's root does, so the two never part. */
static void weigh(const weigher *self, sn_vec2 place, double weights[BONE_COUNT])
{
    const double most_shrug = 0.85;
    const double level = level_at(self, self->waist, place);
    const double head = sn_smoothstep(0.5 + level_at(self, self->neck, place) / 1.3);
    weights[HIPS] = 1;
    give(weights, SPINE, sn_smoothstep((level + 0.95) / 1.1));
    give(weights, CHEST, sn_smoothstep((level + 0.35) / 1.2));
    for (int i = 0; i < self->parting->sleeve_count; i++) {
        const sn_sleeve *arm = &self->parting->sleeves[i];
        const double length = arm->stations.count * arm->stride;
        const double beyond = sn_distance(place, arm->joints[0]) - arm->radius;
        if (arm->is_arm) {
            give(weights, SHOULDERS + (arm->side == SN_SIDE_RIGHT),
                 most_shrug * (1 - sn_smoothstep(beyond / sn_max(0.3 * length, arm->radius))));
        }
    }
    give(weights, HEAD, self->is_head_alone ? 1 : head * sn_smoothstep(2 * level + 0.4));
}

/* Where a bone's weight fades out along a ragged edge it leaves crumbs, which would count as leaks.
 * Of its pieces on an island, only the heaviest stays. */
static bool drop_strays(sn_context *cx, sn_part *trunk)
{
    const sn_weight_rows rows = trunk->painted;
    sn_graph graph;
    const int *pieces = sn_graph_make(cx, trunk, &graph)
                            ? sn_support_pieces(cx, &graph, &rows, trunk->point_count)
                            : NULL;
    double *masses = SN_NEW(cx, double, rows.starts[trunk->point_count]);
    double *heaviest = SN_NEW(cx, double, BONE_COUNT * trunk->point_count); /* by island and core */
    if (!pieces || !masses || !heaviest) {
        return false;
    }
    for (int point = 0; point < trunk->point_count; point++) {
        for (int i = rows.starts[point]; i < rows.starts[point + 1]; i++) {
            double *most = &heaviest[BONE_COUNT * graph.islands[point] +
                                     sn_part_core_of(trunk, rows.influences[i].bone)];
            masses[pieces[i]] += rows.influences[i].weight;
            *most = sn_max(*most, masses[pieces[i]]);
        }
    }
    for (int point = 0, from = 0, kept = 0; point < trunk->point_count; point++) {
        for (; from < rows.starts[point + 1]; from++) {
            const sn_influence each = rows.influences[from];
            const int slot = BONE_COUNT * graph.islands[point] + sn_part_core_of(trunk, each.bone);
            if (each.weight * BONE_COUNT > 0.99 || masses[pieces[from]] == heaviest[slot]) {
                rows.influences[kept++] = each;
            }
        }
        rows.starts[point + 1] = kept;
    }
    return true;
}

const char *sn_trunk_bone_at(sn_context *cx, const sn_parting *parting,
                             const sn_figure_joints *joints, sn_vec2 place)
{
    SN_SCRATCH(scratch, cx);
    weigher self = {&scratch, parting, .grid = &parting->shape->grid};
    if (!measure_fields(&self, joints)) {
        return NULL;
    }
    double weights[BONE_COUNT] = {0};
    weigh(&self, place, weights);
    int heaviest = HIPS;
    for (int i = SPINE; i <= HEAD; i++) {
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    return NAMES[heaviest];
}

bool sn_trunk_weigh(sn_context *cx, const sn_parting *parting, const sn_figure_joints *joints,
                    const sn_rig *rig, sn_part *trunk, double density)
{
    SN_SCRATCH(scratch, cx);
    weigher self = {&scratch, parting, .grid = &parting->shape->grid};
    const sn_weight_rows rows = {SN_NEW(cx, int, trunk->point_count + 1),
                                 SN_NEW(cx, sn_influence, BONE_COUNT * trunk->point_count)};
    sn_core *cores = SN_NEW(cx, sn_core, BONE_COUNT);
    if (sn_failed(cx) || !measure_fields(&self, joints)) {
        return false;
    }
    int bones[BONE_COUNT];
    trunk->cores = cores;
    trunk->core_count = trunk->deformer_count = 0;
    for (int i = 0; i < BONE_COUNT; i++) {
        bones[i] = SN_FIND(rig->bones, rig->bone_count, NAMES[i]);
        if (bones[i] >= 0) {
            cores[trunk->core_count++] = sn_core_defaults(bones[i]);
        }
    }
    for (int point = 0, count = 0; point < trunk->point_count; rows.starts[++point] = count) {
        double weights[BONE_COUNT] = {0};
        weigh(&self, sn_scale(trunk->points[point], density), weights);
        for (int i = 0; i < BONE_COUNT; i++) {
            const double weight = round(1000 * weights[i]) / 1000;
            if (weight >= LEAST_WEIGHT) {
                rows.influences[count++] = (sn_influence){bones[i], weight};
            }
        }
    }
    trunk->painted = rows;
    trunk->max_influences = BONE_COUNT;
    trunk->prune_below = 0;
    return drop_strays(&scratch, trunk);
}
