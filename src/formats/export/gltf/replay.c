#include "formats/export/gltf/replay.h"

#include <limits.h>
#include <string.h>

#include "formats/export/gltf/gltf.h"
#include "formats/export/replay.h"
#include "formats/json/json.h"

typedef struct numbers {
    int count; /* of items */
    float *values;
} numbers;

typedef struct node {
    int parent;
    int widths[SN_GLTF_MORPH + 1]; /* by path */
    double *rest[SN_GLTF_MORPH + 1], *now[SN_GLTF_MORPH + 1];
} node;

typedef struct mesh {
    int node;
    const char *part; /* or NULL */
    numbers positions, joints, weights;
    SN_LIST(numbers) targets;
} mesh;

typedef struct channel {
    int node;
    sn_gltf_path path;
    numbers times, values;
    bool is_stepped;
} channel;

typedef SN_LIST(channel) channel_list;

struct sn_gltf_player {
    SN_LIST(numbers) accessors;
    SN_LIST(node) nodes;
    SN_LIST(mesh) meshes;
    SN_LIST(channel_list) animations;
    numbers unbinds;
    sn_frame3 *world;
    double unit;
    sn_vec2 origin;
    const sn_rig *rig;
};

static uint32_t bytes_at(const uint8_t *data, int count)
{
    uint32_t value = 0;
    for (int i = count - 1; i >= 0; i--) {
        value = value << 8 | data[i];
    }
    return value;
}

static int index_in(sn_json object, const char *key)
{
    return sn_json_integer(sn_json_get(object, key), 0, 0, INT_MAX);
}

static numbers accessor_in(const sn_gltf_player *player, sn_json object, const char *key)
{
    return player->accessors.items[index_in(object, key)];
}

/* Each accessor has a view of its own, with the same index. */
static bool read_accessors(sn_context *cx, sn_json root, const uint8_t *binary,
                           sn_gltf_player *player)
{
    sn_json view = sn_json_first(sn_json_get(root, "bufferViews"));
    SN_JSON_EACH (item, sn_json_get(root, "accessors")) {
        const int component = index_in(item, "componentType");
        const int size = component == 5123 ? 2 : 4;
        const int length = index_in(view, "byteLength") / size;
        const uint8_t *data = binary + index_in(view, "byteOffset");
        const numbers read = {index_in(item, "count"), SN_NEW(cx, float, length)};
        for (int i = 0; read.values && i < length; i++) {
            const uint32_t bits = bytes_at(data + i * size, size);
            read.values[i] = (float)bits;
            if (component == 5126) {
                memcpy(&read.values[i], &bits, sizeof bits);
            }
        }
        (void)SN_PUSH(cx, &player->accessors, read);
        view = sn_json_next(view);
    }
    return !sn_failed(cx);
}

static void read_rest(sn_context *cx, sn_json list, sn_gltf_path path, node *made)
{
    made->widths[path] = sn_json_array(list, INT_MAX);
    made->rest[path] = SN_NEW(cx, double, made->widths[path]);
    made->now[path] = SN_NEW(cx, double, made->widths[path]);
    if (made->rest[path] && made->widths[path] > 0) {
        sn_json_numbers(list, made->rest[path], made->widths[path]);
    }
}

static void read_mesh(sn_context *cx, sn_json json, sn_json holder, sn_gltf_player *player)
{
    const sn_json primitive = sn_json_first(sn_json_get(json, "primitives"));
    const sn_json attributes = sn_json_get(primitive, "attributes");
    mesh made = {.node = player->nodes.count,
                 .part = sn_json_text(sn_json_get(sn_json_get(holder, "extras"), "part"), NULL),
                 .positions = accessor_in(player, attributes, "POSITION"),
                 .joints = accessor_in(player, attributes, "JOINTS_0"),
                 .weights = accessor_in(player, attributes, "WEIGHTS_0")};
    SN_JSON_EACH (target, sn_json_get(primitive, "targets")) {
        (void)SN_PUSH(cx, &made.targets, accessor_in(player, target, "POSITION"));
    }
    (void)SN_PUSH(cx, &player->meshes, made);
}

/* Meshes are listed in the order of their nodes. */
static bool read_nodes(sn_context *cx, sn_json root, sn_gltf_player *player)
{
    sn_json next_mesh = sn_json_first(sn_json_get(root, "meshes"));
    SN_JSON_EACH (item, sn_json_get(root, "nodes")) {
        node made = {.parent = -1};
        read_rest(cx, sn_json_get(item, "translation"), SN_GLTF_TRANSLATION, &made);
        read_rest(cx, sn_json_get(item, "rotation"), SN_GLTF_ROTATION, &made);
        read_rest(cx, sn_json_get(item, "scale"), SN_GLTF_SCALE, &made);
        if (sn_json_has(sn_json_get(item, "mesh"))) {
            read_rest(cx, sn_json_get(next_mesh, "weights"), SN_GLTF_MORPH, &made);
            read_mesh(cx, next_mesh, item, player);
            next_mesh = sn_json_next(next_mesh);
        }
        (void)SN_PUSH(cx, &player->nodes, made);
    }
    int index = 0;
    SN_JSON_EACH (item, sn_json_get(root, "nodes")) {
        SN_JSON_EACH (child, sn_json_get(item, "children")) {
            player->nodes.items[sn_json_integer(child, 0, 0, player->nodes.count - 1)].parent =
                index;
        }
        index++;
    }
    player->world = SN_NEW(cx, sn_frame3, player->nodes.count);
    return !sn_failed(cx);
}

/* Each channel has a sampler of its own, with the same index. */
static void read_animation(sn_context *cx, sn_json json, sn_gltf_player *player)
{
    channel_list channels = {0};
    sn_json sampler = sn_json_first(sn_json_get(json, "samplers"));
    SN_JSON_EACH (item, sn_json_get(json, "channels")) {
        const sn_json target = sn_json_get(item, "target");
        const channel made = {
            .node = index_in(target, "node"),
            .path = (sn_gltf_path)sn_json_word(sn_json_get(target, "path"), SN_GLTF_PATH_WORDS, 0),
            .times = accessor_in(player, sampler, "input"),
            .values = accessor_in(player, sampler, "output"),
            .is_stepped =
                sn_json_word(sn_json_get(sampler, "interpolation"), "LINEAR STEP", 0) == 1,
        };
        (void)SN_PUSH(cx, &channels, made);
        sampler = sn_json_next(sampler);
    }
    (void)SN_PUSH(cx, &player->animations, channels);
}

sn_gltf_player *sn_gltf_player_open(sn_context *cx, sn_export_file file)
{
    enum {
        TEXT_START = 20,
        CHUNK_HEADER = 8
    };
    SN_SCRATCH(scratch, cx);
    const size_t length = bytes_at(file.data + TEXT_START - CHUNK_HEADER, 4);
    const char *text = sn_copy_span(&scratch, (const char *)file.data + TEXT_START, length);
    sn_gltf_player *player = SN_NEW(cx, sn_gltf_player, 1);
    if (!text || !player) {
        return NULL;
    }
    const sn_json root = sn_json_parse(cx, &scratch, text, file.name, 1);
    if (sn_failed(cx) ||
        !read_accessors(cx, root, file.data + TEXT_START + length + CHUNK_HEADER, player) ||
        !read_nodes(cx, root, player)) {
        return NULL;
    }
    SN_JSON_EACH (item, sn_json_get(root, "animations")) {
        read_animation(cx, item, player);
    }
    const sn_json extras = sn_json_get(sn_json_get(root, "asset"), "extras");
    player->unit = sn_json_number(sn_json_get(extras, "metresPerUnit"), 1);
    player->origin = sn_json_point(sn_json_get(extras, "origin"), (sn_vec2){0, 0});
    player->unbinds =
        accessor_in(player, sn_json_first(sn_json_get(root, "skins")), "inverseBindMatrices");
    return sn_failed(cx) ? NULL : player;
}

static sn_vec3 vector_at(const float *values)
{
    return (sn_vec3){values[0], values[1], values[2]};
}

static void sample(const channel *keys, double time, node *target)
{
    const int width = target->widths[keys->path];
    double *out = target->now[keys->path];
    double progress = 0;
    const int key = sn_replay_locate(keys->times.values, keys->times.count, time, &progress);
    const float *from = keys->values.values + (ptrdiff_t)key * width;
    const float *to = progress > 0 && !keys->is_stepped ? from + width : from;
    for (int i = 0; i < width; i++) {
        out[i] = sn_mix(from[i], to[i], progress);
    }
    if (keys->path == SN_GLTF_ROTATION) {
        const sn_quat turn = sn_quat_slerp((sn_quat){from[0], from[1], from[2], from[3]},
                                           (sn_quat){to[0], to[1], to[2], to[3]}, progress);
        memcpy(out, &turn, sizeof turn);
    }
}

static sn_vec3 carry_way(const sn_frame3 *frame, sn_vec3 way)
{
    return sn_add3(sn_add3(sn_scale3(frame->axes[0], way.x), sn_scale3(frame->axes[1], way.y)),
                   sn_scale3(frame->axes[2], way.z));
}

static sn_vec3 carry(const sn_frame3 *frame, sn_vec3 point)
{
    return sn_add3(frame->origin, carry_way(frame, point));
}

static sn_frame3 place_node(const node *own, const sn_frame3 *parent)
{
    const double *t = own->now[SN_GLTF_TRANSLATION];
    const double *r = own->now[SN_GLTF_ROTATION];
    sn_frame3 placed = {.origin = carry(parent, (sn_vec3){t[0], t[1], t[2]})};
    for (int axis = 0; axis < 3; axis++) {
        const sn_vec3 scaled = sn_scale3(sn_axis3(axis), own->now[SN_GLTF_SCALE][axis]);
        placed.axes[axis] =
            carry_way(parent, sn_quat_apply((sn_quat){r[0], r[1], r[2], r[3]}, scaled));
    }
    return placed;
}

const sn_frame3 *sn_gltf_player_seek(sn_gltf_player *player, int animation, double time)
{
    static const sn_frame3 scene = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < player->nodes.count; i++) {
        node *own = &player->nodes.items[i];
        for (int path = 0; path <= SN_GLTF_MORPH; path++) {
            for (int k = 0; k < own->widths[path]; k++) {
                own->now[path][k] = own->rest[path][k];
            }
        }
    }
    for (int i = 0; animation >= 0 && i < player->animations.items[animation].count; i++) {
        const channel *keys = &player->animations.items[animation].items[i];
        sample(keys, time, &player->nodes.items[keys->node]);
    }
    for (int i = 0; i < player->unbinds.count; i++) {
        const node *own = &player->nodes.items[i];
        player->world[i] = place_node(own, own->parent < 0 ? &scene : &player->world[own->parent]);
    }
    return player->world;
}

static sn_vec3 pose_vertex(const sn_gltf_player *player, const mesh *own, int vertex)
{
    const double *amounts = player->nodes.items[own->node].now[SN_GLTF_MORPH];
    sn_vec3 point = vector_at(own->positions.values + 3 * vertex);
    for (int i = 0; i < own->targets.count; i++) {
        point = sn_add3(
            point, sn_scale3(vector_at(own->targets.items[i].values + 3 * vertex), amounts[i]));
    }
    sn_vec3 sum = {0, 0, 0};
    for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
        const int joint = (int)own->joints.values[i];
        const float *m = player->unbinds.values + 16 * joint;
        const sn_frame3 unbind = {{vector_at(m), vector_at(m + 4), vector_at(m + 8)},
                                  vector_at(m + 12)};
        const sn_vec3 posed = carry(&player->world[joint], carry(&unbind, point));
        sum = sn_add3(sum, sn_scale3(posed, own->weights.values[i]));
    }
    return sum;
}

static bool has_vanished(const sn_gltf_player *player, const mesh *own)
{
    for (int i = 0; i < 4 * own->joints.count; i++) {
        const sn_frame3 *joint = &player->world[(int)own->joints.values[i]];
        if (own->weights.values[i] > 0 &&
            sn_length3(joint->axes[0]) + sn_length3(joint->axes[1]) > 0) {
            return false;
        }
    }
    return true;
}

/* Meshes are listed by rising depth; one that is not would show as a wrong order. */
static bool replay(sn_context *cx, void *user, int animation, double time, sn_drawn_pieces *pieces)
{
    sn_gltf_player *player = user;
    double depth = -INFINITY;
    sn_gltf_player_seek(player, animation, time);
    for (int i = 0; i < player->meshes.count; i++) {
        const mesh *own = &player->meshes.items[i];
        if (has_vanished(player, own)) {
            continue;
        }
        const sn_drawn_piece piece = {
            .part = SN_FIND(player->rig->parts, player->rig->part_count, own->part),
            .count = own->positions.count,
            .places = SN_NEW(cx, sn_vec2, own->positions.count)};
        if (piece.part < 0) {
            return sn_fail(cx, player->rig->file, own->part,
                           "the part's name does not read back; give it one in valid UTF-8");
        }
        if (!piece.places || !SN_PUSH(cx, pieces, piece)) {
            return false;
        }
        for (int vertex = 0; vertex < piece.count; vertex++) {
            const sn_vec3 place = sn_scale3(pose_vertex(player, own, vertex), 1 / player->unit);
            piece.places[vertex] = sn_add(player->origin, (sn_vec2){place.x, -place.y});
        }
        const double own_depth = pose_vertex(player, own, 0).z;
        if (own_depth <= depth && pieces->count > 1) {
            pieces->items[pieces->count - 1] = pieces->items[pieces->count - 2];
            pieces->items[pieces->count - 2] = piece;
        }
        depth = own_depth;
    }
    return true;
}

bool sn_gltf_verify(sn_context *cx, const sn_reel *reel, sn_export_file file,
                    const sn_export_options *options)
{
    SN_SCRATCH(scratch, cx);
    sn_gltf_player *player = sn_gltf_player_open(&scratch, file);
    if (player) {
        player->rig = reel->rig;
    }
    return player && sn_replay_compare(&scratch, reel, replay, player, options);
}
