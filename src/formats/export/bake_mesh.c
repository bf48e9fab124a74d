/* A mesh keeps its own morph targets and correctives, with their true weights. What they and the
 * skin leave over in each frame, from deformers for instance, is taken back through the skin and
 * becomes a few more targets. */
#include "base/text.h"
#include "formats/export/baking.h"
#include "geometry/basis.h"
#include "rig/correctives.h"
#include "rig/play/layer.h"
#include "rig/shape.h"
#include "rig/unskinning.h"

static const double unnoticed = 0.02; /* of the tolerance */

/* Rows are heaviest first. */
static bool prune_rows(sn_context *cx, const sn_part *part, int most, sn_weight_rows *rows)
{
    const sn_influence whole = {part->cores[0].bone, 1};
    const int *starts = part->skin ? part->skin->rows.starts : NULL;
    rows->starts = SN_NEW(cx, int, part->point_count + 1);
    rows->influences =
        SN_NEW(cx, sn_influence, starts ? starts[part->point_count] : part->point_count);
    if (!rows->starts || !rows->influences) {
        return false;
    }
    for (int point = 0; point < part->point_count; point++) {
        const sn_influence *row = starts ? &part->skin->rows.influences[starts[point]] : &whole;
        const int length = starts ? starts[point + 1] - starts[point] : 1;
        sn_influence *kept = &rows->influences[rows->starts[point]];
        int count = 0;
        double sum = 0;
        for (int i = 0; i < length && count < most; i++) {
            if (row[i].weight > 1e-6) {
                kept[count++] = row[i];
                sum += row[i].weight;
            }
        }
        for (int i = 0; i < count; i++) {
            kept[i].weight /= sum;
        }
        rows->starts[point + 1] = rows->starts[point] + count;
    }
    return true;
}

/* Returns its offsets, zeroed; or NULL. */
static sn_vec2 *add_target(sn_context *cx, const sn_baked *baked, sn_baked_mesh *mesh,
                           const char *name)
{
    while (name && SN_FIND(mesh->targets.items, mesh->targets.count, name) >= 0) {
        name = sn_format(cx, "%s_", name);
    }
    const sn_baked_target target = {name, SN_NEW(cx, sn_vec2, mesh->part->point_count),
                                    SN_NEW(cx, double, baked->reel->frame_count)};
    return !sn_failed(cx) && SN_PUSH(cx, &mesh->targets, target) ? target.offsets : NULL;
}

static void add_morph(sn_context *cx, const sn_baked *baked, sn_baked_mesh *mesh,
                      const sn_morph *morph)
{
    for (int i = 0; i < morph->shape_count; i++) {
        const sn_target_shape *shape = &morph->shapes[i];
        const char *name =
            shape->weight == 1 ? morph->name : sn_format(cx, "%s@%g", morph->name, shape->weight);
        sn_vec2 *offsets = add_target(cx, baked, mesh, name);
        for (int point = 0; offsets && point < mesh->part->point_count; point++) {
            offsets[point] = shape->offsets[point];
        }
    }
}

static void add_corrective(sn_context *cx, const sn_baked *baked, sn_baked_mesh *mesh,
                           const sn_corrective *corrective)
{
    const sn_bone *bones = baked->reel->rig->bones;
    const sn_corrective_partner *partner = corrective->partner;
    const sn_phrase with = partner
                               ? sn_phrase_of("*%s@%.4g", bones[partner->bone].name, partner->peak)
                               : (sn_phrase){{0}};
    for (int i = 0; i < corrective->shape_count; i++) {
        const sn_target_shape *shape = &corrective->shapes[i];
        const char *name =
            sn_format(cx, "%s@%.4g%s", bones[corrective->bone].name, shape->weight, with.text);
        sn_vec2 *offsets = add_target(cx, baked, mesh, name);
        for (int k = 0; offsets && k < corrective->point_count; k++) {
            offsets[corrective->points[k]] = shape->offsets[k];
        }
    }
}

bool sn_mesh_record_begin(sn_context *cx, const sn_baked *baked, const sn_part *part,
                          int most_influences, sn_mesh_record *record)
{
    sn_baked_mesh *mesh = &record->mesh;
    mesh->part = part;
    mesh->points = SN_COPY(cx, sn_vec2, part->points, part->point_count);
    record->shows = SN_NEW(cx, bool, baked->reel->frame_count);
    prune_rows(cx, part, most_influences, &mesh->rows);
    for (int i = 0; i < part->morph_count; i++) {
        add_morph(cx, baked, mesh, &part->morphs[i]);
    }
    for (int i = 0; part->skin && i < part->skin->corrective_count; i++) {
        add_corrective(cx, baked, mesh, &part->skin->correctives[i]);
    }
    return !sn_failed(cx);
}

/* Sets the weights of the targets that stand for a morph's shapes, and returns the next target. */
static sn_baked_target *weigh_shapes(const sn_morph *morph, double at, double scale, int frame,
                                     sn_baked_target *targets)
{
    sn_shape_share shares[2];
    sn_morph_shares(morph, at, shares);
    for (int i = 0; i < morph->shape_count; i++) {
        for (int end = 0; end < 2; end++) {
            if (shares[end].offsets == morph->shapes[i].offsets) {
                targets[i].weights[frame] = scale * shares[end].share;
            }
        }
    }
    return targets + morph->shape_count;
}

/* Only the player can run an expression, so what one does is left to the misses. */
static void weigh_targets(const sn_rig *rig, const sn_reel_frame *frame, sn_baked_mesh *mesh)
{
    const sn_part *part = mesh->part;
    const sn_motion loop = {.duration = rig->duration, .loop = true};
    const sn_moment now = {.rig = rig,
                           .time = sn_motion_time(rig->loop ? &loop : NULL, frame->time),
                           .pose = frame->pose};
    sn_baked_target *next = mesh->targets.items;
    for (int i = 0; i < part->morph_count; i++) {
        const sn_morph *morph = &part->morphs[i];
        const double weight =
            morph->weight.expression ? 0 : sn_channel_number(&now, &morph->weight);
        next = weigh_shapes(morph, weight, 1, frame->index, next);
    }
    for (int i = 0; part->skin && i < part->skin->corrective_count; i++) {
        const sn_corrective *corrective = &part->skin->correctives[i];
        const sn_affine *bones = frame->pose->bones;
        const sn_morph shapes = {.shape_count = corrective->shape_count,
                                 .shapes = corrective->shapes};
        const sn_range range = sn_corrective_range(corrective);
        const double angle = sn_joint_angle(rig, bones, corrective->bone, corrective->base);
        next = weigh_shapes(&shapes, sn_clamp(angle, range.min, range.max),
                            sn_corrective_scale(rig, corrective, bones, 1), frame->index, next);
    }
}

static void shape_points(const sn_baked_mesh *mesh, int frame, sn_vec2 *points)
{
    for (int point = 0; point < mesh->part->point_count; point++) {
        points[point] = mesh->points[point];
    }
    for (int i = 0; i < mesh->targets.count; i++) {
        const sn_baked_target *target = &mesh->targets.items[i];
        const double weight = target->weights[frame];
        for (int point = 0; weight != 0 && point < mesh->part->point_count; point++) {
            points[point] = sn_add(points[point], sn_scale(target->offsets[point], weight));
        }
    }
}

bool sn_mesh_record_frame(sn_context *cx, const sn_baked *baked, const sn_reel_frame *frame,
                          const sn_affine *palette, sn_mesh_record *record)
{
    const sn_rig *rig = baked->reel->rig;
    sn_baked_mesh *mesh = &record->mesh;
    const sn_part *part = mesh->part;
    if (!SN_RESERVE(cx, &record->misses, record->misses.count + part->point_count)) {
        return false;
    }
    record->shows[frame->index] = record->ever_shows = true;
    for (int i = 0; i < part->core_count; i++) {
        mesh->gain = sn_max(mesh->gain, sn_principal_scales(palette[part->cores[i].bone]).x);
    }
    weigh_targets(rig, frame, mesh);
    const sn_vec2 *posed = frame->pose->points[part - rig->parts];
    const int *starts = mesh->rows.starts;
    sn_vec2 *points = record->misses.items + record->misses.count;
    shape_points(mesh, frame->index, points);
    double largest = 0;
    for (int i = 0; i < part->point_count; i++) {
        const sn_affine blend = sn_blend_influences(&mesh->rows.influences[starts[i]],
                                                    starts[i + 1] - starts[i], palette);
        const sn_vec2 miss = sn_sub(posed[i], sn_apply(blend, points[i]));
        largest = sn_max(largest, sn_length(miss));
        points[i] = sn_unskin_move(blend, miss);
    }
    if (largest <= unnoticed * baked->tolerance) {
        return true;
    }
    record->misses.count += part->point_count;
    return SN_PUSH(cx, &record->missed_frames, frame->index);
}

static bool absorb_misses(sn_context *cx, const sn_baked *baked, sn_mesh_record *record)
{
    SN_SCRATCH(scratch, cx);
    sn_baked_mesh *mesh = &record->mesh;
    const int point_count = mesh->part->point_count;
    const sn_int_list frames = record->missed_frames;
    sn_basis basis = {0};
    if (!sn_basis_fit(&scratch, record->misses.items, frames.count, point_count,
                      SN_SHAPE_SHARE * baked->tolerance / sn_max(mesh->gain, 1e-6), &basis)) {
        return false;
    }
    for (int i = 0; i < basis.count; i++) {
        sn_vec2 *offsets = add_target(cx, baked, mesh, sn_format(cx, "baked%d", i + 1));
        if (!offsets) {
            return false;
        }
        for (int point = 0; point < point_count; point++) {
            offsets[point] = basis.items[i].offsets[point];
        }
        double *weights = mesh->targets.items[mesh->targets.count - 1].weights;
        for (int k = 0; k < frames.count; k++) {
            weights[frames.items[k]] = basis.items[i].weights[k];
        }
    }
    return true;
}

/* While the mesh is hidden, a weight stays as it was last seen, or will first be. */
static void hold_while_hidden(const sn_mesh_record *record, int frame_count, double *weights)
{
    int seen = 0;
    while (!record->shows[seen]) {
        seen++;
    }
    for (int frame = 0; frame < frame_count; frame++) {
        seen = record->shows[frame] ? frame : seen;
        weights[frame] = weights[seen];
    }
}

bool sn_mesh_record_end(sn_context *cx, const sn_baked *baked, const sn_bone_record *bones,
                        sn_mesh_record *record)
{
    sn_baked_mesh *mesh = &record->mesh;
    const int point_count = mesh->part->point_count;
    if (!absorb_misses(cx, baked, record)) {
        return false;
    }
    for (int i = 0; i < mesh->targets.count; i++) {
        sn_baked_target *target = &mesh->targets.items[i];
        hold_while_hidden(record, baked->reel->frame_count, target->weights);
        for (int point = 0; point < point_count; point++) {
            target->offsets[point] = sn_apply_linear(baked->from_rig, target->offsets[point]);
        }
    }
    for (int point = 0; point < point_count; point++) {
        mesh->points[point] = sn_apply(baked->from_rig, mesh->points[point]);
    }
    for (int i = 0; i < mesh->rows.starts[point_count]; i++) {
        mesh->rows.influences[i].bone = bones[mesh->rows.influences[i].bone].art_node;
    }
    return true;
}
