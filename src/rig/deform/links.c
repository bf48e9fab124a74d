/* Attaching a bone to a place, aiming it at one, and turning it with one. */
#include "base/memory.h"
#include "base/text.h"
#include "rig/deform/cage.h"
#include "rig/deform/constraints.h"
#include "rig/deform/vertices.h"
#include "rig/play/bind.h"
#include "rig/shape.h"
#include "rig/skinning.h"

/* World units over which the turn of a deformed surface is measured. */
static const double PROBE = 1e-3;

/* A target's "layer" may be a bone or a part. Attaching prefers the part, which bends. */
static void settle_layer(const sn_rig *rig, sn_link *link)
{
    if (!link->part_name || !link->target.bone_name) {
        return;
    }
    const bool has_part = SN_FIND(rig->parts, rig->part_count, link->part_name) >= 0;
    const bool has_bone = SN_FIND(rig->bones, rig->bone_count, link->part_name) >= 0;
    if (link->vertex > 0 || (has_part && (link->kind == SN_LINK_ATTACH || !has_bone))) {
        link->target.bone_name = NULL;
    } else {
        link->part_name = NULL;
    }
}

static bool bind_part(sn_context *cx, const sn_rig *rig, sn_link *link, const char *file,
                      const char *place)
{
    SN_SCRATCH(scratch, cx);
    link->part = sn_bind_part(cx, rig, link->part_name, file, place);
    if (link->part < 0) {
        return false;
    }
    const sn_part *part = &rig->parts[link->part];
    if (link->target.at_tip) {
        link->target.point = sn_origin(rig->bones[sn_part_home_bone(part)].setup);
        link->target.at_tip = false;
    }
    if (link->vertex == 0) {
        return true;
    }
    const sn_int_list vertices = sn_part_vertices(&scratch, part);
    if (part->mesh && part->mesh->mode != SN_MESH_EXPLICIT && part->mesh->mode != SN_MESH_GRID) {
        return sn_fail(cx, file, place,
                       "the vertices of part \"%s\" change whenever it is meshed; give a "
                       "\"position\" on it instead",
                       part->name);
    }
    return link->vertex <= vertices.count ||
           sn_fail(cx, file, place, "part \"%s\" has no vertex %d; count from 1 to %d", part->name,
                   link->vertex, vertices.count);
}

bool sn_link_bind(sn_context *cx, const sn_rig *rig, sn_link *link, const char *file)
{
    const sn_phrase place = sn_phrase_of("constraint \"%s\"", link->name);
    settle_layer(rig, link);
    link->bone = sn_bind_bone(cx, rig, link->bone_name, file, place.text);
    link->part = link->target.bone = -1;
    if (link->part_name) {
        bind_part(cx, rig, link, file, place.text);
    } else if (link->target.bone_name) {
        link->target.bone = sn_bind_bone(cx, rig, link->target.bone_name, file, place.text);
        link->target.at_tip = false;
    }
    return sn_bind_channel(cx, rig, &link->mix, file, place.text);
}

static void add_row(const sn_part *part, int point, double share, double *weights)
{
    const sn_weight_rows *rows = &part->skin->rows;
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        weights[sn_part_core_of(part, rows->influences[i].bone)] +=
            share * rows->influences[i].weight;
    }
}

/* A place inside a drawing takes the weights of the outlines round it, the nearest by far most. */
static void weigh_on_drawing(const sn_part *part, sn_vec2 place, double *weights)
{
    double total = 0;
    for (int point = 1; point < part->point_count; point += 3) {
        const double share = pow(sn_distance(part->points[point], place) + PROBE, -8);
        add_row(part, point, share, weights);
        total += share;
    }
    for (int core = 0; total > 0 && core < part->core_count; core++) {
        weights[core] /= total;
    }
}

static void weigh_on_mesh(const sn_part *part, sn_vec2 place, double *weights)
{
    const sn_cage cage = sn_mesh_cage(part);
    const sn_blend blend = sn_cage_locate(&cage, place);
    for (int i = 0; i < blend.count; i++) {
        add_row(part, blend.nodes[i], blend.weights[i], weights);
    }
}

bool sn_foothold_find(sn_context *cx, const sn_rig *rig, const sn_link *link, sn_foothold *found)
{
    if (link->part < 0) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    const sn_part *part = &rig->parts[link->part];
    const sn_int_list vertices = sn_part_vertices(&scratch, part);
    found->weights = SN_NEW(cx, double, part->core_count);
    if (sn_failed(cx)) {
        return false;
    }
    const int point = link->vertex > 0 ? vertices.items[link->vertex - 1] : -1;
    found->particle = sn_particle_at(point >= 0 ? part->points[point] : link->target.point);
    found->particle.point = point;
    if (!part->skin) {
        found->weights[0] = 1;
    } else if (point >= 0) {
        add_row(part, point, 1, found->weights);
    } else if (part->drawing) {
        weigh_on_drawing(part, link->target.point, found->weights);
    } else {
        weigh_on_mesh(part, link->target.point, found->weights);
    }
    return !sn_failed(cx);
}

/* Lets keys and morph targets move a vertex, and turn it as they turn its handles. */
static sn_vec2 shape_vertex(sn_posing *posing, const sn_part *part, sn_particle *particle)
{
    const int point = particle->point;
    sn_part_shape(posing->moment, part, posing->spare, posing->shaped, NULL);
    particle->at = particle->rest = posing->shaped[point];
    if (!part->drawing) {
        return (sn_vec2){1, 0};
    }
    const sn_vec2 before = sn_sub(part->points[point + 1], part->points[point - 1]);
    const sn_vec2 after = sn_sub(posing->shaped[point + 1], posing->shaped[point - 1]);
    return sn_turn_along((sn_vec2){sn_dot(before, after), sn_cross(before, after)});
}

static sn_vec2 slope_along(const sn_stack *stack, sn_particle particle, sn_vec2 step)
{
    sn_particle other = particle;
    particle.at = particle.rest = sn_add(particle.rest, step);
    other.at = other.rest = sn_sub(other.rest, step);
    return sn_sub(sn_stack_carry(stack, particle), sn_stack_carry(stack, other));
}

/* The origin is the foothold; the rest of the transform turns directions at rest with it. */
static sn_affine frame_on_part(sn_posing *posing, int index, const sn_foothold *foothold)
{
    sn_stack *stack = &posing->stacks[index];
    const sn_part *part = stack->part;
    sn_stack_sample(stack, posing->moment);
    sn_particle particle = foothold->particle;
    sn_vec2 turn = particle.point >= 0 ? shape_vertex(posing, part, &particle) : (sn_vec2){1, 0};
    const sn_vec2 across = slope_along(stack, particle, (sn_vec2){PROBE, 0});
    const sn_vec2 down = slope_along(stack, particle, (sn_vec2){0, PROBE});
    turn = sn_spin(turn, sn_turn_of((sn_affine){across.x, down.x, across.y, down.y, 0, 0}));
    const sn_vec2 place = sn_stack_carry(stack, particle);

    sn_skin_palette(posing->skeleton.rig, part, posing->skeleton.world, stack->skin_mix,
                    posing->palette);
    sn_affine skin = {0};
    for (int core = 0; core < part->core_count; core++) {
        skin =
            sn_affine_add(skin, posing->palette[part->cores[core].bone], foothold->weights[core]);
    }
    return sn_compose(skin, (sn_affine){turn.x, -turn.y, turn.y, turn.x, place.x, place.y});
}

static sn_affine frame_on_bone(const sn_skeleton *skeleton, const sn_anchor *anchor)
{
    sn_affine frame = SN_IDENTITY;
    if (anchor->bone >= 0) {
        frame = sn_compose(skeleton->world[anchor->bone],
                           sn_invert(skeleton->rig->bones[anchor->bone].setup));
    }
    const sn_vec2 place = sn_anchor_position(anchor, skeleton->world);
    frame.x = place.x;
    frame.y = place.y;
    return frame;
}

/* The degrees by which the bone must turn for one of its own axes to lie along a world vector. */
static double turn_toward(const sn_skeleton *skeleton, int bone, double axis, sn_vec2 way)
{
    const sn_affine from_world = sn_invert(sn_skeleton_parent(skeleton, bone).transform);
    const sn_vec2 now =
        sn_apply_linear(sn_compose(from_world, skeleton->world[bone]), sn_direction(axis));
    const sn_vec2 wanted = sn_apply_linear(from_world, way);
    return sn_angle_of(sn_turn_along((sn_vec2){sn_dot(now, wanted), sn_cross(now, wanted)}));
}

/* The target stands in for the bone's parent, so the bone's own rotation goes on top of it. */
static double rotation_with(const sn_skeleton *skeleton, int index, sn_affine frame, double mix)
{
    const sn_bone *bone = &skeleton->rig->bones[index];
    const sn_offset *offset = &skeleton->offsets[index];
    const sn_vec2 way = sn_apply_linear(frame, (sn_vec2){bone->setup.a, bone->setup.c});
    const double axis = offset->scale.x < 0 ? 180 : 0;
    const double turn = turn_toward(skeleton, index, axis, way) + offset->rotation;
    return offset->rotation + mix * sn_wrap_degrees(turn);
}

static void attach(sn_skeleton *skeleton, const sn_link *link, sn_affine frame, double mix)
{
    const sn_bone *bone = &skeleton->rig->bones[link->bone];
    sn_offset *offset = &skeleton->offsets[link->bone];
    const sn_affine from_world = sn_invert(sn_skeleton_parent(skeleton, link->bone).transform);
    const sn_vec2 shift = sn_sub(sn_apply(from_world, sn_origin(frame)), bone->position);
    offset->shift = sn_lerp(offset->shift, shift, mix);
    if (link->rotates) {
        offset->rotation = rotation_with(skeleton, link->bone, frame, mix);
    }
}

static void aim(sn_skeleton *skeleton, const sn_link *link, sn_vec2 target, double mix)
{
    const sn_bone *bone = &skeleton->rig->bones[link->bone];
    double *rotation = &skeleton->offsets[link->bone].rotation;
    const sn_vec2 way = sn_sub(target, sn_origin(skeleton->world[link->bone]));
    const double aimed = *rotation + turn_toward(skeleton, link->bone, link->axis, way);
    *rotation =
        sn_mix_rotation(bone, *rotation, sn_limit_rotation(bone, sn_wrap_degrees(aimed)), mix);
}

void sn_link_solve(sn_posing *posing, const sn_link *link, const sn_foothold *foothold, double mix)
{
    if (mix <= 0) {
        return;
    }
    const sn_affine frame = link->part >= 0 ? frame_on_part(posing, link->part, foothold)
                                            : frame_on_bone(&posing->skeleton, &link->target);
    if (link->kind == SN_LINK_ATTACH) {
        attach(&posing->skeleton, link, frame, mix);
    } else if (link->kind == SN_LINK_ORIENT) {
        posing->skeleton.offsets[link->bone].rotation =
            sn_limit_rotation(&posing->skeleton.rig->bones[link->bone],
                              rotation_with(&posing->skeleton, link->bone, frame, mix));
    } else {
        aim(&posing->skeleton, link, sn_origin(frame), mix);
    }
    sn_skeleton_update(&posing->skeleton, link->bone);
}
