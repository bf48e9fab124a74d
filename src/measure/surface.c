#include "measure/surface.h"

#include <stdlib.h>

#include "measure/backlog.h"
#include "measure/bending.h"
#include "measure/quantiles.h"
#include "rig/fold.h"
#include "rig/ink.h"

/* World units; covers the decimals kept of bones and vertices. */
static const double RIGID_SLACK = 1e-6;

typedef struct face {
    int triangle;
    int first_bad_frame;  /* or SN_NO_FRAME */
    int bones[3];         /* the main bone of each corner */
    sn_affine from_setup; /* to the space spanned by its two edges */
    double setup_area;    /* doubled and signed */
    double ink_share;     /* of the part's */
} face;

typedef struct surface {
    const sn_part *part;
    sn_bending *bending;
    face *faces; /* NULL for as long as the part has only moved as one piece */
    /* Over the triangles with ink. The histograms give each frame a weight of 1. */
    double least_scale, greatest_scale, least_area, greatest_area;
    sn_quantiles compression, stretch;
} surface;

/* The bones in one frame. */
typedef struct carriage {
    int frame;
    sn_affine *moves; /* from the setup to the present place */
    sn_facing *facings;
} carriage;

struct sn_surfaces {
    const sn_rig *rig;
    double collapsed_area;
    double rigid_slack;
    surface *items; /* per part */
    sn_backlog backlog;
    carriage carriages[SN_LONGEST_BACKLOG]; /* for its poses */
};

sn_surfaces *sn_surfaces_create(sn_context *cx, const sn_trace *trace, const sn_rig *rig,
                                double rounding)
{
    sn_surfaces surfaces = {
        .rig = rig,
        .collapsed_area = trace->tolerances.area,
        .rigid_slack = RIGID_SLACK + 2 * rounding,
        .items = SN_NEW(cx, surface, rig->part_count),
    };
    sn_backlog_init(cx, rig, &surfaces.backlog);
    for (int i = 0; i < surfaces.backlog.room; i++) {
        surfaces.carriages[i] = (carriage){.moves = SN_NEW(cx, sn_affine, rig->bone_count),
                                           .facings = SN_NEW(cx, sn_facing, rig->bone_count)};
    }
    if (sn_failed(cx)) {
        return NULL;
    }
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (part->mesh && !rig->pictures[part->mesh->picture].image.rgba) {
            sn_fail(cx, trace->file, part->name,
                    "the picture has no pixels; call sn_rig_decode_pictures() first");
            return NULL;
        }
        surfaces.items[i].part = part;
        surfaces.items[i].bending = sn_bending_create(cx, rig, i);
        if (!surfaces.items[i].bending) {
            return NULL;
        }
        surfaces.items[i].least_scale = INFINITY;
        surfaces.items[i].least_area = INFINITY;
        surfaces.items[i].greatest_area = -INFINITY;
    }
    return SN_COPY(cx, sn_surfaces, &surfaces, 1);
}

static sn_affine edges_of(const sn_vec2 *points, sn_triangle triangle)
{
    const sn_vec2 u = sn_sub(points[triangle.corner[1]], points[triangle.corner[0]]);
    const sn_vec2 v = sn_sub(points[triangle.corner[2]], points[triangle.corner[0]]);
    return (sn_affine){.a = u.x, .b = v.x, .c = u.y, .d = v.y};
}

static bool make_faces(sn_context *cx, const sn_rig *rig, surface *self)
{
    SN_SCRATCH(scratch, cx);
    const sn_mesh *mesh = self->part->mesh;
    sn_ink ink;
    self->faces = SN_NEW(cx, face, mesh->triangle_count);
    if (!self->faces || !sn_ink_init(&scratch, &ink, rig, mesh)) {
        return false;
    }
    double total = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const sn_affine edges = edges_of(self->part->points, mesh->triangles[i]);
        self->faces[i] = (face){.triangle = i,
                                .first_bad_frame = SN_NO_FRAME,
                                .from_setup = sn_invert(edges),
                                .setup_area = sn_determinant(edges),
                                .ink_share = sn_ink_count(&ink, i, 0)};
        for (int k = 0; k < 3; k++) {
            self->faces[i].bones[k] = sn_part_main_bone(self->part, mesh->triangles[i].corner[k]);
        }
        total += self->faces[i].ink_share;
    }
    for (int i = 0; total > 0 && i < mesh->triangle_count; i++) {
        self->faces[i].ink_share /= total;
    }
    return true;
}

static bool note_deformation(sn_context *cx, surface *self, sn_affine map, sn_facing expected,
                             double share)
{
    const sn_vec2 scales = sn_principal_scales(map);
    const double area = expected == SN_FACING_MIRRORED ? -sn_determinant(map) : sn_determinant(map);
    self->least_scale = sn_min(self->least_scale, scales.y);
    self->greatest_scale = sn_max(self->greatest_scale, scales.x);
    self->least_area = sn_min(self->least_area, area);
    self->greatest_area = sn_max(self->greatest_area, area);
    return sn_quantiles_add(cx, &self->compression, scales.y, share) &&
           sn_quantiles_add(cx, &self->stretch, scales.x, share);
}

static bool add_faces(sn_context *cx, const sn_surfaces *all, surface *self, int frame,
                      const sn_vec2 *points, const sn_facing *facings)
{
    const sn_mesh *mesh = self->part->mesh;
    if (!self->faces && !make_faces(cx, all->rig, self)) {
        return false;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        face *triangle = &self->faces[i];
        const int *bones = triangle->bones;
        const sn_facing expected =
            sn_triangle_facing(facings[bones[0]], facings[bones[1]], facings[bones[2]]);
        if (expected == SN_FACING_ANY) {
            continue;
        }
        const sn_affine edges = edges_of(points, mesh->triangles[i]);
        if (triangle->first_bad_frame == SN_NO_FRAME &&
            sn_is_folded(triangle->setup_area, sn_determinant(edges), expected,
                         all->collapsed_area)) {
            triangle->first_bad_frame = frame;
        }
        if (triangle->ink_share > 0 &&
            !note_deformation(cx, self, sn_compose(edges, triangle->from_setup), expected,
                              triangle->ink_share)) {
            return false;
        }
    }
    return true;
}

/* Whether one transform that cannot fold moves the whole part. The points are checked, because
 * another runtime may deform a part that has one bone. */
static bool moves_as_one(const sn_surfaces *all, const carriage *now, const sn_part *part,
                         const sn_vec2 *points)
{
    const int bone = part->cores[0].bone;
    const sn_affine move = now->moves[bone];
    const bool flips = (sn_determinant(move) < 0) != (now->facings[bone] == SN_FACING_MIRRORED);
    if (part->core_count > 1 || flips || !(sn_principal_scales(move).y >= SN_HIDING_SCALE)) {
        return false;
    }
    for (int i = 0; i < part->point_count; i++) {
        const sn_vec2 miss = sn_sub(points[i], sn_apply(move, part->points[i]));
        if (!(sn_dot(miss, miss) <= all->rigid_slack * all->rigid_slack)) {
            return false;
        }
    }
    return true;
}

static bool add_part(sn_context *cx, sn_surfaces *all, int index, int place)
{
    const sn_pose *pose = all->backlog.poses[place];
    const carriage *now = &all->carriages[place];
    surface *self = &all->items[index];
    if (!sn_pose_shows(pose, index)) {
        return true;
    }
    sn_bending_add(self->bending, now->frame, pose, now->moves, now->facings);
    if (!self->part->mesh) {
        return true;
    }
    const sn_vec2 *points = pose->points[index];
    const int bone = self->part->cores[0].bone;
    return moves_as_one(all, now, self->part, points)
               ? note_deformation(cx, self, now->moves[bone], now->facings[bone], 1)
               : add_faces(cx, all, self, now->frame, points, now->facings);
}

static bool clear_backlog(sn_context *cx, sn_surfaces *surfaces)
{
    bool added = true;
    for (int i = 0; i < surfaces->rig->part_count; i++) {
        for (int place = 0; place < surfaces->backlog.count && added; place++) {
            added = add_part(cx, surfaces, i, place);
        }
    }
    surfaces->backlog.count = 0;
    return added;
}

bool sn_surfaces_add(sn_context *cx, sn_surfaces *surfaces, int frame, const sn_pose *pose,
                     const sn_intents *intents)
{
    const sn_rig *rig = surfaces->rig;
    carriage *now = &surfaces->carriages[surfaces->backlog.count];
    now->frame = frame;
    for (int i = 0; i < rig->bone_count; i++) {
        now->moves[i] = sn_compose(pose->bones[i], sn_invert(rig->bones[i].setup));
        const bool may_scale =
            (intents->bones[i] & SN_MAY_SCALE) || isnan(intents->actor->bone_scales[i].x);
        now->facings[i] = sn_bone_facing(now->moves[i], may_scale);
    }
    return !sn_backlog_add(&surfaces->backlog, pose) || clear_backlog(cx, surfaces);
}

typedef struct folds {
    int triangles, pixels;
    face first; /* the earliest with ink, when there are pixels */
} folds;

static int by_first_bad_frame(const void *left, const void *right)
{
    const face *a = left;
    const face *b = right;
    const int frames = a->first_bad_frame - b->first_bad_frame;
    return frames != 0 ? frames : a->triangle - b->triangle;
}

static bool count_folds(sn_context *cx, const sn_rig *rig, const surface *self, folds *found)
{
    SN_SCRATCH(scratch, cx);
    SN_LIST(face) bad = {0};
    for (int i = 0; self->faces && i < self->part->mesh->triangle_count; i++) {
        if (self->faces[i].first_bad_frame != SN_NO_FRAME &&
            !SN_PUSH(&scratch, &bad, self->faces[i])) {
            return false;
        }
    }
    *found = (folds){.triangles = bad.count};
    if (!bad.items) {
        return true;
    }
    sn_ink ink;
    if (!sn_ink_init(&scratch, &ink, rig, self->part->mesh)) {
        return false;
    }
    qsort(bad.items, (size_t)bad.count, sizeof(face), by_first_bad_frame);
    for (int i = 0; i < bad.count; i++) {
        if (found->pixels == 0) {
            found->first = bad.items[i];
        }
        found->pixels += sn_ink_count(&ink, bad.items[i].triangle, SN_FOLD_REACH);
    }
    return true;
}

/* The bone whose joint a triangle lies in: of the two that move it most, the later. */
static int joint_of(const sn_part *part, const face *triangle)
{
    int joint = 0;
    for (int k = 0; k < 3; k++) {
        joint = triangle->bones[k] > joint ? triangle->bones[k] : joint;
    }
    const bool one_bone =
        triangle->bones[0] == triangle->bones[1] && triangle->bones[1] == triangle->bones[2];
    for (int k = 0; one_bone && k < 3; k++) {
        const int near = sn_joint_near(part, part->mesh->triangles[triangle->triangle].corner[k]);
        joint = near > joint ? near : joint;
    }
    return joint;
}

static void add_fold_gate(const sn_rig *rig, const sn_part *part, const folds *found,
                          const sn_findings *findings)
{
    sn_gate gate = sn_gate_at_most("folds", found->pixels, 0);
    if (gate.passed) {
        sn_findings_add(findings, gate);
        return;
    }
    const sn_vec2 texel =
        part->mesh->texels[part->mesh->triangles[found->first.triangle].corner[0]];
    const sn_phrase detail =
        sn_phrase_of("first at pixel (%.0f, %.0f) of the picture; %d folded triangle%s in all",
                     texel.x, texel.y, found->triangles, found->triangles == 1 ? "" : "s");
    gate.part = part->name;
    gate.bone = rig->bones[joint_of(part, &found->first)].name;
    gate.frame = found->first.first_bad_frame;
    gate.detail = detail.text;
    const sn_phrase fix = sn_fold_fix(part, gate.bone);
    gate.fix = fix.text;
    sn_findings_add(findings, gate);
}

static void add_figures(const surface *self, const folds *found, sn_figure *figures)
{
    sn_figure_number(figures, "vertices", self->part->point_count);
    sn_figure_number(figures, "triangles", self->part->mesh->triangle_count);
    sn_figure_number(figures, "badTriangles", found->triangles);
    sn_figure_number(figures, "visibleBadUVPixels", found->pixels);
    if (self->stretch.weight == 0) {
        return;
    }
    sn_figure *group = sn_figure_group(figures, "surface");
    sn_figure_number(group, "minimumPrincipalScale", self->least_scale);
    sn_figure_number(group, "maximumPrincipalScale", self->greatest_scale);
    sn_figure_number(group, "minimumSignedAreaRatio", self->least_area);
    sn_figure_number(group, "maximumSignedAreaRatio", self->greatest_area);
    sn_figure_number(group, "visiblePixelWeightedP05Compression",
                     sn_quantiles_at_share(&self->compression, 0.05));
    sn_figure_number(group, "visiblePixelWeightedP95Stretch",
                     sn_quantiles_at_share(&self->stretch, 0.95));
}

bool sn_surfaces_finish(sn_context *cx, sn_surfaces *surfaces, double most_loss,
                        const sn_findings *findings)
{
    if (!clear_backlog(cx, surfaces)) {
        return false;
    }
    for (int i = 0; i < surfaces->rig->part_count; i++) {
        const surface *self = &surfaces->items[i];
        if (!self->part->mesh) {
            sn_bending_finish(self->bending, most_loss, false, findings);
            continue;
        }
        folds found;
        if (!count_folds(cx, surfaces->rig, self, &found)) {
            return false;
        }
        if (found.triangles > 0 && self->stretch.weight == 0) {
            sn_warn(
                cx, surfaces->rig->file, self->part->name,
                "the part folds, but is too faint for the gate to count; lower its alphaThreshold");
        }
        add_fold_gate(surfaces->rig, self->part, &found, findings);
        add_figures(self, &found, sn_findings_of(findings, "parts", self->part->name));
        sn_bending_finish(self->bending, most_loss, found.pixels > 0, findings);
    }
    return true;
}
