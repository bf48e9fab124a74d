/* A player for the Spine JSON that we write, from the format's documentation. Like the runtimes, it
 * holds keys and vertices as 32-bit floats. It is no reader for other files. */
#include <limits.h>

#include "formats/export/replay.h"
#include "formats/export/spine/spine.h"
#include "formats/json/json.h"

typedef struct timeline {
    int count;
    float *times;
    sn_json *keys;
} timeline;

typedef struct bone {
    const char *name;
    int parent;
    sn_vec2 position, scale;
    double rotation;
    timeline moves, turns, scales;
} bone;

typedef struct attachment {
    const char *name;
    const sn_spine_attachment *source;
    int length;
    float *vertices;
    timeline deforms;
} attachment;

typedef struct slot {
    const char *name;
    sn_json setup;
    SN_LIST(attachment) attachments;
    timeline swaps;
} slot;

typedef struct player {
    const sn_spine *spine;
    sn_context *cx;
    sn_json root;
    SN_LIST(bone) bones;
    SN_LIST(slot) slots;
    int animation; /* whose timelines are loaded */
    timeline orders;
    sn_affine *world;
    int broken_hulls;
    const char *broken_part;
} player;

static double number_in(sn_json object, const char *key, double otherwise)
{
    return (float)sn_json_number(sn_json_get(object, key), otherwise);
}

static const char *text_in(sn_json object, const char *key)
{
    return cJSON_GetStringValue(sn_json_get(object, key).node);
}

static int find_named(const void *items, int count, size_t size, const char *name)
{
    return name ? sn_find_name(items, count, size, name) : -1;
}
#define FIND_IN(list, name) find_named((list).items, (list).count, sizeof *(list).items, name)

static void read_bones(player *self)
{
    SN_JSON_EACH (item, sn_json_get(self->root, "bones")) {
        const bone read = {.name = text_in(item, "name"),
                           .parent = FIND_IN(self->bones, text_in(item, "parent")),
                           .position = {number_in(item, "x", 0), number_in(item, "y", 0)},
                           .scale = {number_in(item, "scaleX", 1), number_in(item, "scaleY", 1)},
                           .rotation = number_in(item, "rotation", 0)};
        (void)SN_PUSH(self->cx, &self->bones, read);
    }
    self->world = SN_NEW(self->cx, sn_affine, self->bones.count);
}

/* The count of triangles is right, and each edge of the hull is in exactly one of them. */
static bool obeys_hull_rule(sn_json mesh)
{
    const int hull = (int)number_in(mesh, "hull", 0);
    const int count = sn_json_array(sn_json_get(mesh, "uvs"), INT_MAX) / 2;
    int corners[3] = {0};
    int read = 0;
    int rim_edges = 0;
    SN_JSON_EACH (item, sn_json_get(mesh, "triangles")) {
        corners[read++ % 3] = sn_json_integer(item, 0, 0, count - 1);
        for (int k = 0; k < 3 && read % 3 == 0; k++) {
            rim_edges += corners[k] < hull && corners[(k + 1) % 3] == (corners[k] + 1) % hull;
        }
    }
    return read == 3 * (2 * count - hull - 2) && rim_edges == hull;
}

static void read_attachment(player *self, sn_json json, const sn_spine_attachment *source,
                            slot *owner)
{
    const sn_json vertices = sn_json_get(json, "vertices");
    attachment read = {.name = json.node->string,
                       .source = source,
                       .vertices = SN_NEW(self->cx, float, sn_json_array(vertices, INT_MAX))};
    SN_JSON_EACH (item, vertices) {
        read.vertices[read.length++] = (float)sn_json_number(item, 0);
    }
    if (!obeys_hull_rule(json)) {
        self->broken_hulls++;
        self->broken_part = json.node->string;
    }
    (void)SN_PUSH(self->cx, &owner->attachments, read);
}

static void read_slots(player *self)
{
    const sn_json skin =
        sn_json_get(sn_json_first(sn_json_get(self->root, "skins")), "attachments");
    SN_JSON_EACH (item, sn_json_get(self->root, "slots")) {
        const sn_spine_slot *source = &self->spine->slots.items[self->slots.count];
        slot read = {.name = text_in(item, "name"), .setup = sn_json_get(item, "attachment")};
        SN_JSON_EACH (mesh, sn_json_named(skin, read.name)) {
            read_attachment(self, mesh, &source->attachments.items[read.attachments.count], &read);
        }
        (void)SN_PUSH(self->cx, &self->slots, read);
    }
}

static timeline read_timeline(sn_context *cx, sn_json list)
{
    const int count = sn_json_array(list, INT_MAX);
    timeline read = {0, SN_NEW(cx, float, count), SN_NEW(cx, sn_json, count)};
    SN_JSON_EACH (item, list) {
        read.times[read.count] = (float)number_in(item, "time", 0);
        read.keys[read.count++] = item;
    }
    return read;
}

static bool load_animation(player *self, int index)
{
    sn_json animation = sn_json_first(sn_json_get(self->root, "animations"));
    for (int i = 0; i < index; i++) {
        animation = sn_json_next(animation);
    }
    for (int i = 0; i < self->bones.count; i++) {
        bone *own = &self->bones.items[i];
        const sn_json keyed = sn_json_named(sn_json_get(animation, "bones"), own->name);
        own->moves = read_timeline(self->cx, sn_json_get(keyed, "translate"));
        own->turns = read_timeline(self->cx, sn_json_get(keyed, "rotate"));
        own->scales = read_timeline(self->cx, sn_json_get(keyed, "scale"));
    }
    const sn_json skin = sn_json_get(sn_json_get(animation, "attachments"), "default");
    for (int i = 0; i < self->slots.count; i++) {
        slot *own = &self->slots.items[i];
        const sn_json keyed = sn_json_named(sn_json_get(animation, "slots"), own->name);
        own->swaps = read_timeline(self->cx, sn_json_get(keyed, "attachment"));
        for (int k = 0; k < own->attachments.count; k++) {
            attachment *mesh = &own->attachments.items[k];
            const sn_json its = sn_json_named(sn_json_named(skin, own->name), mesh->name);
            mesh->deforms = read_timeline(self->cx, sn_json_get(its, "deform"));
        }
    }
    self->orders = read_timeline(self->cx, sn_json_get(animation, "drawOrder"));
    self->animation = index;
    return !sn_failed(self->cx);
}

static double sample(timeline line, double time, const char *member, double otherwise)
{
    if (line.count == 0) {
        return otherwise;
    }
    double progress = 0;
    const int key = sn_replay_locate(line.times, line.count, time, &progress);
    return sn_mix(number_in(line.keys[key], member, otherwise),
                  number_in(line.keys[key + (progress > 0)], member, otherwise), progress);
}

static sn_json key_in_force(timeline line, double time)
{
    double progress = 0;
    return line.keys[sn_replay_locate(line.times, line.count, time, &progress)];
}

static void pose_bones(player *self, double time)
{
    for (int i = 0; i < self->bones.count; i++) {
        const bone *own = &self->bones.items[i];
        const sn_vec2 shift = {sample(own->moves, time, "x", 0), sample(own->moves, time, "y", 0)};
        const sn_vec2 scale = {own->scale.x * sample(own->scales, time, "x", 1),
                               own->scale.y * sample(own->scales, time, "y", 1)};
        const sn_affine local =
            sn_affine_make(sn_add(own->position, shift),
                           own->rotation + sample(own->turns, time, "value", 0), scale);
        self->world[i] = own->parent < 0 ? local : sn_compose(self->world[own->parent], local);
    }
}

static void add_deform(sn_json key, double share, double *deform)
{
    int index = (int)number_in(key, "offset", 0);
    SN_JSON_EACH (item, sn_json_get(key, "vertices")) {
        deform[index++] += share * (float)sn_json_number(item, 0);
    }
}

static bool draw(sn_context *cx, const player *self, const attachment *mesh, double time,
                 sn_drawn_pieces *pieces)
{
    const sn_baked *baked = self->spine->baked;
    const sn_int_list points = mesh->source->island.points;
    const sn_drawn_piece piece = {
        (int)(baked->meshes.items[mesh->source->mesh].part - baked->reel->rig->parts), points.count,
        points.items, SN_NEW(cx, sn_vec2, points.count)};
    double *deform = SN_NEW(cx, double, mesh->length);
    if (!piece.places || !deform) {
        return false;
    }
    if (mesh->deforms.count > 0) {
        double progress = 0;
        const int key = sn_replay_locate(mesh->deforms.times, mesh->deforms.count, time, &progress);
        add_deform(mesh->deforms.keys[key], 1 - progress, deform);
        add_deform(mesh->deforms.keys[key + (progress > 0)], progress, deform);
    }
    const float *next = mesh->vertices;
    for (int vertex = 0; vertex < piece.count; vertex++) {
        sn_vec2 sum = {0, 0};
        for (int left = (int)*next++; left > 0; left--, next += 4, deform += 2) {
            const sn_vec2 local = {next[1] + deform[0], next[2] + deform[1]};
            sum = sn_add(sum, sn_scale(sn_apply(self->world[(int)next[0]], local), next[3]));
        }
        piece.places[vertex] = sn_apply(sn_invert(baked->from_rig), sum);
    }
    return SN_PUSH(cx, pieces, piece);
}

/* Our keys move every slot that is out of its place. */
static void order_slots(const player *self, double time, int *order)
{
    for (int i = 0; i < self->slots.count; i++) {
        order[i] = i;
    }
    if (self->orders.count == 0) {
        return;
    }
    SN_JSON_EACH (item, sn_json_get(key_in_force(self->orders, time), "offsets")) {
        const int moved = FIND_IN(self->slots, text_in(item, "slot"));
        order[moved + (int)number_in(item, "offset", 0)] = moved;
    }
}

static bool replay(sn_context *cx, void *user, int animation, double time, sn_drawn_pieces *pieces)
{
    player *self = user;
    int *order = SN_NEW(cx, int, self->slots.count);
    if (!order || (animation != self->animation && !load_animation(self, animation))) {
        return false;
    }
    pose_bones(self, time);
    order_slots(self, time, order);
    for (int place = 0; place < self->slots.count; place++) {
        const slot *own = &self->slots.items[order[place]];
        const sn_json name =
            own->swaps.count > 0 ? sn_json_get(key_in_force(own->swaps, time), "name") : own->setup;
        const int shown = FIND_IN(own->attachments, cJSON_GetStringValue(name.node));
        if (shown >= 0 && !draw(cx, self, &own->attachments.items[shown], time, pieces)) {
            return false;
        }
    }
    return true;
}

bool sn_spine_verify(const sn_spine *spine, sn_export_file file, const sn_export_options *options)
{
    SN_SCRATCH(scratch, spine->cx);
    player self = {.spine = spine, .cx = &scratch, .animation = -1};
    self.root = sn_json_parse(&scratch, &scratch, (const char *)file.data, file.name, 1);
    if (sn_failed(&scratch)) {
        return false;
    }
    read_bones(&self);
    read_slots(&self);
    if (sn_failed(&scratch) ||
        !sn_replay_compare(&scratch, spine->baked->reel, replay, &self, options)) {
        return false;
    }
    sn_gate gate = sn_gate_at_most("broken_hulls", self.broken_hulls, 0);
    gate.part = self.broken_part;
    gate.fix = "give the part a mesh whose triangles do not overlap";
    sn_report_add(options->verify, &gate);
    return true;
}
