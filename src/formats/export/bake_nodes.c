#include "base/text.h"
#include "formats/export/baking.h"

static const double unnoticed = 1e-4; /* of the tolerance */
static const sn_affine flip = {1, 0, 0, -1, 0, 0};

static const char *unused_name(sn_context *cx, const sn_baked *baked, const char *name)
{
    const sn_rig *rig = baked->reel->rig;
    while (name && (SN_FIND(rig->bones, rig->bone_count, name) >= 0 ||
                    SN_FIND(baked->nodes.items, baked->nodes.count, name) >= 0)) {
        name = sn_format(cx, "%s_", name);
    }
    return name;
}

/* It rests where its parent is. Returns its index, or -1. */
static int add_node(sn_context *cx, sn_baked *baked, sn_baked_node node)
{
    const int frame_count = baked->reel->frame_count;
    for (sn_node_channel channel = 0; channel < SN_NODE_CHANNELS; channel++) {
        node.values[channel] = SN_NEW(cx, double, frame_count *sn_node_channel_width(channel));
    }
    if (sn_failed(cx) || !SN_PUSH(cx, &baked->nodes, node)) {
        return -1;
    }
    for (int i = 0; i < 2 * frame_count; i++) {
        node.values[SN_NODE_SCALE][i] = 1;
    }
    return baked->nodes.count - 1;
}

/* Each animation starts within half a turn of rest, and never jumps by more. */
static void unwrap(const sn_reel *reel, double *turns)
{
    for (int i = 0; i < reel->animation_count; i++) {
        const sn_animation *animation = &reel->animations[i];
        double before = turns[0];
        for (int frame = 0; frame < animation->frame_count; frame++) {
            double *turn = &turns[animation->first + frame];
            before = *turn = before + sn_wrap_degrees(*turn - before);
        }
    }
}

static bool add_bone(sn_context *cx, sn_baked *baked, const sn_bone *bone, int parent,
                     sn_bone_record *record)
{
    const sn_affine bind = sn_compose(baked->from_rig, sn_compose(bone->setup, flip));
    const sn_baked_node own = {bone->name, parent, bone->length, .bind = bind};
    record->node = record->art_node = add_node(cx, baked, own);
    if (record->node < 0) {
        return false;
    }
    double *const *values = baked->nodes.items[record->node].values;
    bool stretches = false;
    for (int frame = 0; frame < baked->reel->frame_count; frame++) {
        const sn_local_bone *local = &record->locals[frame];
        ((sn_vec2 *)values[SN_NODE_MOVE])[frame] =
            sn_apply(bone->parent < 0 ? baked->from_rig : flip, local->position);
        values[SN_NODE_TURN][frame] = -local->rotation;
        ((sn_vec2 *)values[SN_NODE_SCALE])[frame] = local->scale;
        stretches |= local->stretch.x != 1 || local->stretch.y != 1;
    }
    unwrap(baked->reel, values[SN_NODE_TURN]);
    if (!stretches) {
        return true;
    }
    const char *name = unused_name(cx, baked, sn_format(cx, "%s-stretch", bone->name));
    record->art_node =
        add_node(cx, baked, (sn_baked_node){name, record->node, bone->length, .bind = bind});
    for (int frame = 0; record->art_node >= 0 && frame < baked->reel->frame_count; frame++) {
        ((sn_vec2 *)baked->nodes.items[record->art_node].values[SN_NODE_SCALE])[frame] =
            record->locals[frame].stretch;
    }
    return record->art_node >= 0;
}

bool sn_bake_nodes(sn_context *cx, sn_baked *baked, sn_bone_record *bones)
{
    const sn_rig *rig = baked->reel->rig;
    int root_count = 0;
    for (int i = 0; i < rig->bone_count; i++) {
        root_count += rig->bones[i].parent < 0;
    }
    const sn_baked_node common = {unused_name(cx, baked, "root"), -1, .bind = SN_IDENTITY};
    const int root = root_count > 1 ? add_node(cx, baked, common) : -1;
    for (int i = 0; i < rig->bone_count && !sn_failed(cx); i++) {
        const int parent = rig->bones[i].parent;
        add_bone(cx, baked, &rig->bones[i], parent < 0 ? root : bones[parent].node, &bones[i]);
    }
    return !sn_failed(cx);
}

/* Bounds over all the frames. */
typedef struct leverage {
    double reach; /* in the node's space: how far off lies anything that it carries */
    double scale; /* its own */
    double gain;  /* of its ancestors together */
    int above;    /* moving channels from the root down to it, with its own */
    int below;    /* the most on any way down from it */
} leverage;

static double largest_magnitude(const double *values, int count)
{
    double largest = 0;
    for (int i = 0; i < count; i++) {
        largest = sn_max(largest, fabs(values[i]));
    }
    return largest;
}

static void reach_mesh(const sn_baked *baked, const sn_baked_mesh *mesh, leverage *levers)
{
    for (int point = 0; point < mesh->part->point_count; point++) {
        double play = 0;
        for (int i = 0; i < mesh->targets.count; i++) {
            play = sn_max(play, sn_length(mesh->targets.items[i].offsets[point]));
        }
        for (int i = mesh->rows.starts[point]; i < mesh->rows.starts[point + 1]; i++) {
            const int node = mesh->rows.influences[i].bone;
            const sn_affine to_node = sn_invert(baked->nodes.items[node].bind);
            const double reach = sn_length(sn_apply(to_node, mesh->points[point])) +
                                 2 * play * sn_principal_scales(to_node).x;
            levers[node].reach = sn_max(levers[node].reach, reach);
        }
    }
}

static void measure_reaches(const sn_baked *baked, leverage *levers)
{
    const int count = 2 * baked->reel->frame_count;
    for (int i = 0; i < baked->meshes.count; i++) {
        reach_mesh(baked, &baked->meshes.items[i], levers);
    }
    for (int i = baked->nodes.count - 1; i >= 0; i--) {
        const sn_baked_node *node = &baked->nodes.items[i];
        /* A bare bone may be given something to hold. */
        const double least =
            baked->reel->height / 10 * sn_principal_scales(sn_invert(node->bind)).x;
        levers[i].reach = sn_max(levers[i].reach, least);
        levers[i].scale = largest_magnitude(node->values[SN_NODE_SCALE], count);
        if (node->parent >= 0) {
            const double away = sqrt(2) * largest_magnitude(node->values[SN_NODE_MOVE], count);
            leverage *above = &levers[node->parent];
            above->reach = sn_max(above->reach, away + levers[i].scale * levers[i].reach);
        }
    }
}

/* Returns how many of the node's channels move. */
static int find_movement(const sn_baked *baked, sn_baked_node *node)
{
    int count = 0;
    for (sn_node_channel channel = 0; channel < SN_NODE_CHANNELS; channel++) {
        const int width = sn_node_channel_width(channel);
        const double *values = node->values[channel];
        for (int i = 0; i < baked->reel->frame_count * width && !node->moves[channel]; i++) {
            const double change = fabs(values[i] - values[i % width]) * node->costs[channel];
            node->moves[channel] = change > unnoticed * baked->tolerance;
        }
        count += node->moves[channel];
    }
    return count;
}

/* The errors of all the moving channels between the root and a vertex add up, so each gets an even
 * share on the longest such way that it lies on. */
bool sn_weigh_nodes(sn_context *cx, sn_baked *baked)
{
    SN_SCRATCH(scratch, cx);
    leverage *levers = SN_NEW(&scratch, leverage, baked->nodes.count);
    if (!levers) {
        return false;
    }
    measure_reaches(baked, levers);
    for (int i = 0; i < baked->nodes.count; i++) {
        sn_baked_node *node = &baked->nodes.items[i];
        const leverage outer =
            node->parent < 0 ? (leverage){.scale = 1, .gain = 1} : levers[node->parent];
        leverage *own = &levers[i];
        own->gain = outer.gain * outer.scale;
        node->costs[SN_NODE_MOVE] = own->gain;
        node->costs[SN_NODE_TURN] = sn_radians(own->gain * own->scale * own->reach);
        node->costs[SN_NODE_SCALE] = own->gain * own->reach;
        own->above = outer.above + find_movement(baked, node);
    }
    for (int i = baked->nodes.count - 1; i >= 0; i--) {
        sn_baked_node *node = &baked->nodes.items[i];
        const int chain = levers[i].above + levers[i].below;
        node->tolerance = SN_NODE_SHARE * baked->tolerance / sn_max(chain, 1);
        if (node->parent >= 0) {
            leverage *outer = &levers[node->parent];
            outer->below = (int)sn_max(outer->below, chain - outer->above);
        }
    }
    return true;
}
