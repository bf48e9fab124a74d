/* A baked reel as glTF. The format cannot hide a mesh, so one that comes and goes hangs from a
 * switch: a joint that scales it to a point. Below the switch are copies of its own bones. */
#include "formats/export/gltf/gltf.h"
#include "formats/export/layers.h"
#include "formats/export/notes.h"
#include "formats/export/replay.h"

enum {
    INFLUENCES = 4
};
static const double layer_gap = 1e-4; /* of the figure's height */

/* What a joint's keys come from. */
typedef struct driver {
    int node;   /* of the baked reel; or -1 for a switch */
    int *shows; /* of a switch: per frame, 1 or 0 */
} driver;

typedef struct builder {
    sn_gltf gltf;
    const sn_baked *baked;
    SN_LIST(driver) drivers; /* per joint */
    sn_int_list sources;     /* per mesh, the baked one */
    int *joints;             /* per node: its joint for the mesh being added, or -1 */
} builder;

/* Writes a node's value in glTF's terms. */
static void convert(const sn_gltf *gltf, sn_node_channel channel, const double *value, double *out)
{
    if (channel == SN_NODE_TURN) {
        const sn_vec2 half = sn_direction(*value / 2);
        out[0] = out[1] = 0;
        out[2] = half.y;
        out[3] = half.x;
        return;
    }
    const double factor = channel == SN_NODE_MOVE ? gltf->unit : 1;
    out[0] = value[0] * factor;
    out[1] = value[1] * factor;
    out[2] = channel == SN_NODE_SCALE;
}

static void bind_joint(const builder *self, int node, sn_gltf_joint *joint)
{
    const sn_affine unbind = sn_invert(self->baked->nodes.items[node].bind);
    joint->unbind[0] = unbind.a;
    joint->unbind[1] = unbind.c;
    joint->unbind[4] = unbind.b;
    joint->unbind[5] = unbind.d;
    joint->unbind[12] = unbind.x * self->gltf.unit;
    joint->unbind[13] = unbind.y * self->gltf.unit;
}

static int add_joint(builder *self, sn_gltf_joint joint, driver keys)
{
    sn_context *cx = self->gltf.cx;
    const bool added = SN_PUSH(cx, &self->gltf.joints, joint) && SN_PUSH(cx, &self->drivers, keys);
    return added ? self->drivers.count - 1 : 0;
}

static int add_node(builder *self, int index, const char *name, int parent)
{
    const sn_baked_node *node = &self->baked->nodes.items[index];
    double rest[SN_NODE_CHANNELS][4];
    for (sn_node_channel channel = 0; channel < SN_NODE_CHANNELS; channel++) {
        convert(&self->gltf, channel, sn_node_value(node, channel, 0), rest[channel]);
    }
    sn_gltf_joint joint = sn_gltf_joint_at(name, parent);
    joint.translation = (sn_vec3){rest[SN_NODE_MOVE][0], rest[SN_NODE_MOVE][1], 0};
    joint.rotation = (sn_quat){0, 0, rest[SN_NODE_TURN][2], rest[SN_NODE_TURN][3]};
    joint.scale = (sn_vec3){rest[SN_NODE_SCALE][0], rest[SN_NODE_SCALE][1], 1};
    bind_joint(self, index, &joint);
    return add_joint(self, joint, (driver){.node = index});
}

static int common_ancestor(const sn_baked *baked, const sn_baked_mesh *mesh)
{
    int common = mesh->rows.influences[0].bone;
    for (int i = 1; i < mesh->rows.starts[mesh->part->point_count]; i++) {
        for (int other = mesh->rows.influences[i].bone; other != common;) {
            int *later = other > common ? &other : &common;
            *later = baked->nodes.items[*later].parent;
        }
    }
    return common;
}

/* Depth is not scaled, so a hidden mesh still sorts in its layer. */
static void add_switch(builder *self, const sn_baked_mesh *mesh, const char *name, int *shows)
{
    const int node = common_ancestor(self->baked, mesh);
    const char *own = sn_format(self->gltf.cx, "%s-shown", name);
    sn_gltf_joint joint = sn_gltf_joint_at(sn_gltf_unused_name(&self->gltf, own, "joint"), node);
    joint.scale = (sn_vec3){shows[0], shows[0], 1};
    bind_joint(self, node, &joint);
    self->joints[node] = add_joint(self, joint, (driver){-1, shows});
}

static int joint_of(builder *self, int node, const char *mesh_name)
{
    if (self->joints[node] < 0) {
        const sn_baked_node *own = &self->baked->nodes.items[node];
        const int parent = joint_of(self, own->parent, mesh_name);
        const char *name = sn_format(self->gltf.cx, "%s-%s", mesh_name, own->name);
        self->joints[node] =
            add_node(self, node, sn_gltf_unused_name(&self->gltf, name, "joint"), parent);
    }
    return self->joints[node];
}

static int store_points(builder *self, const sn_vec2 *points, int count, double depth, float *room)
{
    for (int i = 0; i < count; i++) {
        room[3 * i] = (float)(points[i].x * self->gltf.unit);
        room[3 * i + 1] = (float)(points[i].y * self->gltf.unit);
        room[3 * i + 2] = (float)(depth * self->gltf.unit);
    }
    return sn_gltf_store(&self->gltf, SN_GLTF_POSITIONS, room, count);
}

/* Weights are whole steps of 2^-23, so that they add up to exactly 1 in any order. */
static void store_skin(builder *self, const sn_baked_mesh *mesh, sn_gltf_mesh *made, float *room)
{
    const double steps = 1 << 23;
    const int count = mesh->part->point_count;
    float *joints = room;
    float *weights = room + INFLUENCES * count;
    for (int point = 0; point < count; point++) {
        const sn_influence *row = &mesh->rows.influences[mesh->rows.starts[point]];
        const int length = mesh->rows.starts[point + 1] - mesh->rows.starts[point];
        double left = 1;
        for (int i = INFLUENCES - 1; i >= 0; i--) {
            const double weight = i >= length ? 0
                                  : i == 0    ? left
                                              : rint(row[i].weight * steps) / steps;
            joints[INFLUENCES * point + i] =
                weight > 0 ? (float)joint_of(self, row[i].bone, made->name) : 0;
            weights[INFLUENCES * point + i] = (float)weight;
            left -= weight;
        }
    }
    made->joints = sn_gltf_store(&self->gltf, SN_GLTF_JOINTS, joints, count);
    made->weights = sn_gltf_store(&self->gltf, SN_GLTF_WEIGHTS, weights, count);
}

/* Triangles are turned to face +z. */
static void store_surface(builder *self, int index, sn_gltf_mesh *made, float *room)
{
    const sn_part *part = self->baked->meshes.items[index].part;
    const sn_packed region = self->gltf.atlas.regions[index];
    const sn_page_size page = self->gltf.atlas.packing.pages[region.page];
    for (int i = 0; i < part->point_count; i++) {
        room[2 * i] = (float)((region.x + part->mesh->texels[i].x) / page.width);
        room[2 * i + 1] = (float)((region.y + part->mesh->texels[i].y) / page.height);
    }
    made->page = region.page;
    made->uvs = sn_gltf_store(&self->gltf, SN_GLTF_UVS, room, part->point_count);
    for (int i = 0; i < part->mesh->triangle_count; i++) {
        const int *c = part->mesh->triangles[i].corner;
        const bool turns =
            sn_double_area(part->points[c[0]], part->points[c[1]], part->points[c[2]]) > 0;
        for (int k = 0; k < 3; k++) {
            room[3 * i + k] = (float)c[turns ? 2 - k : k];
        }
    }
    made->indices =
        sn_gltf_store(&self->gltf, SN_GLTF_INDICES, room, 3 * part->mesh->triangle_count);
}

/* `shows` is NULL for always. */
static bool add_mesh(builder *self, int index, double depth, int *shows)
{
    sn_context *cx = self->gltf.cx;
    SN_SCRATCH(scratch, cx);
    const sn_baked_mesh *mesh = &self->baked->meshes.items[index];
    const int count = mesh->part->point_count;
    float *room =
        SN_NEW(&scratch, float, 2 * INFLUENCES * count + 3 * mesh->part->mesh->triangle_count);
    sn_gltf_mesh made = {.name = sn_gltf_unused_name(&self->gltf, mesh->part->name, "mesh"),
                         .part = mesh->part->name,
                         .target_count = mesh->targets.count,
                         .targets = SN_NEW(cx, sn_gltf_target, mesh->targets.count)};
    if (!room || !made.targets) {
        return false;
    }
    for (int node = 0; node < self->baked->nodes.count; node++) {
        self->joints[node] = shows ? -1 : node;
    }
    if (shows) {
        add_switch(self, mesh, made.name, shows);
    }
    made.positions = store_points(self, mesh->points, count, depth, room);
    store_skin(self, mesh, &made, room);
    store_surface(self, index, &made, room);
    for (int i = 0; i < made.target_count; i++) {
        const sn_baked_target *target = &mesh->targets.items[i];
        made.targets[i] = (sn_gltf_target){
            target->name, store_points(self, target->offsets, count, 0, room), target->weights[0]};
    }
    return SN_PUSH(cx, &self->gltf.meshes, made) && SN_PUSH(cx, &self->sources, index) &&
           !sn_failed(cx);
}

static bool add_layer(builder *self, sn_depth_layer layer, double depth)
{
    const sn_baked *baked = self->baked;
    const sn_baked_slot *slot = &baked->slots.items[layer.slot];
    const int frame_count = baked->reel->frame_count;
    for (int mesh = slot->first_mesh; mesh < slot->first_mesh + slot->mesh_count; mesh++) {
        int *shows = SN_NEW(self->gltf.cx, int, frame_count);
        int count = 0;
        for (int frame = 0; shows && frame < frame_count; frame++) {
            shows[frame] = slot->shown[frame] == mesh && layer.is_used[baked->order[frame]];
            count += shows[frame];
        }
        if (!shows ||
            (count > 0 && !add_mesh(self, mesh, depth, count < frame_count ? shows : NULL))) {
            return false;
        }
    }
    return true;
}

static void add_channel(builder *self, const sn_animation *animation, sn_keys keys,
                        sn_gltf_channel channel)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    float *times = SN_NEW(&scratch, float, keys.count);
    for (int i = 0; times && i < keys.count; i++) {
        times[i] = (float)sn_key_time(animation, keys.frames[i], channel.is_stepped);
    }
    if (times) {
        sn_gltf_animation *last = &self->gltf.animations.items[self->gltf.animations.count - 1];
        channel.times = sn_gltf_store(&self->gltf, SN_GLTF_TIMES, times, keys.count);
        (void)SN_PUSH(self->gltf.cx, &last->channels, channel);
    }
}

static void key_node(builder *self, const sn_animation *animation, int joint,
                     sn_node_channel channel)
{
    static const sn_gltf_path paths[] = {SN_GLTF_TRANSLATION, SN_GLTF_ROTATION, SN_GLTF_SCALE};
    SN_SCRATCH(scratch, self->gltf.cx);
    const int index = self->drivers.items[joint].node;
    const sn_baked_node *node = &self->baked->nodes.items[index];
    const sn_keys keys = sn_node_keys(&scratch, self->baked, index, channel, animation);
    const sn_gltf_use use = channel == SN_NODE_TURN ? SN_GLTF_ROTATIONS : SN_GLTF_VECTORS;
    const int width = sn_gltf_width(use);
    float *values = keys.count > 0 ? SN_NEW(&scratch, float, width *keys.count) : NULL;
    if (!values) {
        return;
    }
    for (int i = 0; i < keys.count; i++) {
        double value[4] = {0};
        convert(&self->gltf, channel,
                sn_node_value(node, channel, animation->first + keys.frames[i]), value);
        for (int k = 0; k < width; k++) {
            values[i * width + k] = (float)value[k];
        }
    }
    const int stored = sn_gltf_store(&self->gltf, use, values, keys.count);
    add_channel(self, animation, keys, (sn_gltf_channel){joint, paths[channel], .values = stored});
}

static void key_switch(builder *self, const sn_animation *animation, int joint)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    const int *shows = self->drivers.items[joint].shows;
    const sn_keys keys = sn_step_keys(&scratch, self->baked, shows, animation);
    float *values = keys.count > 0 ? SN_NEW(&scratch, float, 3 * keys.count) : NULL;
    if (!values) {
        return;
    }
    for (int i = 0; i < keys.count; i++) {
        values[3 * i] = values[3 * i + 1] = (float)shows[animation->first + keys.frames[i]];
        values[3 * i + 2] = 1;
    }
    const int stored = sn_gltf_store(&self->gltf, SN_GLTF_VECTORS, values, keys.count);
    add_channel(self, animation, keys,
                (sn_gltf_channel){joint, SN_GLTF_SCALE, .values = stored, .is_stepped = true});
}

static void key_weights(builder *self, const sn_animation *animation, int index)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    const sn_baked_mesh *mesh = &self->baked->meshes.items[self->sources.items[index]];
    const sn_keys keys = sn_weight_keys(&scratch, self->baked, mesh, animation);
    const int width = mesh->targets.count;
    float *values = keys.count > 0 ? SN_NEW(&scratch, float, width *keys.count) : NULL;
    if (!values) {
        return;
    }
    for (int i = 0; i < width * keys.count; i++) {
        const int frame = animation->first + keys.frames[i / width];
        values[i] = (float)mesh->targets.items[i % width].weights[frame];
    }
    const int stored = sn_gltf_store(&self->gltf, SN_GLTF_SCALARS, values, width * keys.count);
    add_channel(self, animation, keys, (sn_gltf_channel){index, SN_GLTF_MORPH, .values = stored});
}

static void add_animation(builder *self, const sn_animation *animation)
{
    const sn_gltf_animation made = {animation->name, animation->rate, .loop = animation->loop};
    if (!SN_PUSH(self->gltf.cx, &self->gltf.animations, made)) {
        return;
    }
    for (int joint = 0; joint < self->drivers.count; joint++) {
        if (self->drivers.items[joint].shows) {
            key_switch(self, animation, joint);
            continue;
        }
        for (sn_node_channel channel = 0; channel < SN_NODE_CHANNELS; channel++) {
            key_node(self, animation, joint, channel);
        }
    }
    for (int i = 0; i < self->sources.count; i++) {
        key_weights(self, animation, i);
    }
}

static bool pack_pictures(builder *self, int page_size)
{
    const sn_baked *baked = self->baked;
    sn_image *images = SN_NEW(self->gltf.cx, sn_image, baked->meshes.count);
    for (int i = 0; images && i < baked->meshes.count; i++) {
        images[i] = baked->reel->rig->pictures[baked->meshes.items[i].part->mesh->picture].image;
    }
    return images &&
           sn_atlas_make(self->gltf.cx, images, baked->meshes.count, page_size, &self->gltf.atlas);
}

static bool build(builder *self, int page_size)
{
    sn_context *cx = self->gltf.cx;
    const sn_baked *baked = self->baked;
    sn_depth_layers layers;
    self->joints = SN_NEW(cx, int, baked->nodes.count);
    if (!self->joints || !pack_pictures(self, page_size) || !sn_stack_layers(cx, baked, &layers)) {
        return false;
    }
    for (int i = 0; i < baked->nodes.count; i++) {
        add_node(self, i, baked->nodes.items[i].name, baked->nodes.items[i].parent);
    }
    for (int i = 0; i < layers.count && !sn_failed(cx); i++) {
        add_layer(self, layers.items[i], i * layer_gap * baked->reel->height);
    }
    for (int i = 0; i < baked->reel->animation_count && !sn_failed(cx); i++) {
        add_animation(self, &baked->reel->animations[i]);
    }
    return !sn_failed(cx);
}

sn_export sn_export_gltf(sn_context *cx, const sn_reel *reel, const sn_export_options *options)
{
    builder self = {.gltf = {.cx = cx,
                             .name = options->name,
                             .copyright = sn_licence_notes(cx, &reel->sources),
                             .unit = options->unit,
                             .origin = options->origin},
                    .baked = sn_bake(cx, reel, options, INFLUENCES)};
    if (!self.baked || !build(&self, options->page_size)) {
        return (sn_export){0};
    }
    sn_baked_describe(self.baked, options->figures);
    const sn_export made = sn_gltf_encode(&self.gltf);
    const bool is_sound = made.file_count > 0 &&
                          (!options->verify || sn_gltf_verify(cx, reel, made.files[0], options));
    return is_sound ? made : (sn_export){0};
}
