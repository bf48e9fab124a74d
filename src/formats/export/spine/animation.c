/* Spine nests a timeline under the names of what it moves; rig-c lists tracks that name them. The
 * keys are the same but for their spelling. */
#include "formats/export/document.h"
#include "formats/export/spine/spine.h"

static const char *const CHANNEL_NAMES[] = {"translate", "rotate", "scale"};
static const double deform_rounding = 0.02; /* of the tolerance */

typedef struct timelines {
    sn_writer *json;
    const sn_spine *spine;
    const sn_animation *animation;
    int depth; /* of the writer, inside the animation */
} timelines;

/* Spine's nested objects are opened only when there is something to put in them. */
static void open_path(const timelines *self, const char *const *names, int count)
{
    while (self->json->depth - self->depth < count) {
        sn_write_object(self->json, names[self->json->depth - self->depth], SN_LINES);
    }
}

static void close_path(const timelines *self, int count)
{
    while (!self->spine->is_rigc && self->json->depth - self->depth > count) {
        sn_write_object_end(self->json);
    }
}

/* `path` is Spine's group, the name of a bone or slot, and the property. */
static void begin_track(const timelines *self, const char *kind, const char *const path[3])
{
    if (!self->spine->is_rigc) {
        open_path(self, path, 2);
        sn_write_array(self->json, path[2], SN_INLINE);
        return;
    }
    sn_write_object(self->json, NULL, SN_INLINE);
    sn_write_text(self->json, kind, path[1]);
    sn_write_text(self->json, "property", path[2]);
    sn_write_array(self->json, "keys", SN_INLINE);
}

static void end_track(const timelines *self)
{
    sn_write_array_end(self->json);
    if (self->spine->is_rigc) {
        sn_write_object_end(self->json);
    }
}

static void begin_key(const timelines *self, int frame, bool is_step)
{
    sn_write_object(self->json, NULL, SN_INLINE);
    sn_write_float(self->json, self->spine->is_rigc ? "t" : "time",
                   sn_key_time(self->animation, frame, is_step));
}

/* Keys add to the setup pose, or multiply its scale. */
static void write_bone_key(const timelines *self, const sn_baked_node *node,
                           sn_node_channel channel, int frame)
{
    const double *now = sn_node_value(node, channel, self->animation->first + frame);
    const double *rest = sn_node_value(node, channel, 0);
    const sn_vec2 scale = sn_spine_setup_scale(self->spine, node);
    const bool is_listed = self->spine->is_rigc;
    begin_key(self, frame, false);
    if (is_listed) {
        sn_write_array(self->json, "v", SN_INLINE);
    }
    for (int i = 0; i < sn_node_channel_width(channel); i++) {
        const char *key = channel == SN_NODE_TURN ? "value" : i == 0 ? "x" : "y";
        sn_write_float(self->json, is_listed ? NULL : key,
                       channel == SN_NODE_SCALE ? now[i] / (i == 0 ? scale.x : scale.y)
                                                : now[i] - rest[i]);
    }
    if (is_listed) {
        sn_write_array_end(self->json);
    }
    sn_write_object_end(self->json);
}

static void write_bone(const timelines *self, int index)
{
    SN_SCRATCH(scratch, self->spine->cx);
    const sn_baked *baked = self->spine->baked;
    const sn_baked_node *node = &baked->nodes.items[index];
    for (sn_node_channel channel = 0; channel < SN_NODE_CHANNELS; channel++) {
        const sn_keys keys = sn_node_keys(&scratch, baked, index, channel, self->animation);
        if (keys.count == 0) {
            continue;
        }
        begin_track(self, "bone", (const char *[]){"bones", node->name, CHANNEL_NAMES[channel]});
        for (int i = 0; i < keys.count; i++) {
            write_bone_key(self, node, channel, keys.frames[i]);
        }
        end_track(self);
    }
    close_path(self, 1);
}

static void write_swaps(const timelines *self, const sn_spine_slot *slot)
{
    SN_SCRATCH(scratch, self->spine->cx);
    const sn_baked *baked = self->spine->baked;
    const sn_keys keys =
        sn_step_keys(&scratch, baked, baked->slots.items[slot->source].shown, self->animation);
    const char *key = self->spine->is_rigc ? "v" : "name";
    const char *before = NULL;
    if (keys.count == 0) {
        return;
    }
    begin_track(self, "slot", (const char *[]){"slots", slot->name, "attachment"});
    for (int i = 0; i < keys.count; i++) {
        const char *name =
            sn_spine_shown(self->spine, slot, self->animation->first + keys.frames[i]);
        if (i > 0 && name == before) {
            continue;
        }
        begin_key(self, keys.frames[i], true);
        sn_write_text(self->json, key, name);
        if (!name) {
            sn_write_null(self->json, key);
        }
        sn_write_object_end(self->json);
        before = name;
    }
    end_track(self);
    close_path(self, 1);
}

/* An x and a y for each influence, in the space of its bone. Returns how many numbers. */
static int list_deform(const timelines *self, const sn_spine_attachment *attachment, int frame,
                       double *numbers)
{
    const sn_baked *baked = self->spine->baked;
    const sn_baked_mesh *mesh = &baked->meshes.items[attachment->mesh];
    int count = 0;
    for (int vertex = 0; vertex < attachment->island.points.count; vertex++) {
        const int point = attachment->island.points.items[vertex];
        sn_vec2 offset = {0, 0};
        for (int i = 0; i < mesh->targets.count; i++) {
            const sn_baked_target *target = &mesh->targets.items[i];
            const double weight =
                target->weights[self->animation->first + frame] - target->weights[0];
            offset = sn_add(offset, sn_scale(target->offsets[point], weight));
        }
        for (int i = mesh->rows.starts[point]; i < mesh->rows.starts[point + 1]; i++) {
            const sn_affine bind = baked->nodes.items[mesh->rows.influences[i].bone].bind;
            const sn_vec2 local = sn_apply_linear(sn_invert(bind), offset);
            numbers[count++] = local.x;
            numbers[count++] = local.y;
        }
    }
    return count;
}

static int deform_decimals(const sn_baked *baked, const sn_baked_mesh *mesh)
{
    double gain = 0;
    for (int i = 0; i < mesh->rows.starts[mesh->part->point_count]; i++) {
        const sn_affine bind = baked->nodes.items[mesh->rows.influences[i].bone].bind;
        gain = sn_max(gain, mesh->gain * sn_principal_scales(bind).x);
    }
    return (int)sn_clamp(ceil(log10(gain / (2 * deform_rounding * baked->tolerance))), 0, 15);
}

/* Zeros at either end are left out. */
static void write_deform_key(const timelines *self, const double *numbers, int count, int decimals)
{
    const double least = 0.5 * pow(10, -decimals);
    int first = 0;
    while (count > 0 && fabs(numbers[count - 1]) < least && fabs(numbers[count - 2]) < least) {
        count -= 2;
    }
    while (first < count && fabs(numbers[first]) < least && fabs(numbers[first + 1]) < least) {
        first += 2;
    }
    if (first == count) {
        return;
    }
    sn_write_unless(self->json, "offset", first, 0);
    sn_write_array(self->json, "vertices", SN_INLINE);
    for (int i = first; i < count; i++) {
        sn_write_rounded(self->json, NULL, fabs(numbers[i]) < least ? 0 : numbers[i], decimals);
    }
    sn_write_array_end(self->json);
}

static bool ever_shows(const timelines *self, const sn_spine_slot *slot, int mesh)
{
    const int *shown = self->spine->baked->slots.items[slot->source].shown + self->animation->first;
    bool shows = false;
    for (int frame = 0; frame < self->animation->frame_count && !shows; frame++) {
        shows = shown[frame] == mesh;
    }
    return shows;
}

static void write_deform(const timelines *self, const sn_spine_slot *slot,
                         const sn_spine_attachment *attachment)
{
    SN_SCRATCH(scratch, self->spine->cx);
    const sn_baked *baked = self->spine->baked;
    const sn_baked_mesh *mesh = &baked->meshes.items[attachment->mesh];
    const sn_keys keys = sn_weight_keys(&scratch, baked, mesh, self->animation);
    const int most = 2 * mesh->part->core_count * attachment->island.points.count;
    double *numbers = SN_NEW(&scratch, double, most);
    if (keys.count == 0 || !numbers || !ever_shows(self, slot, attachment->mesh)) {
        return;
    }
    if (self->spine->is_rigc) {
        if (self->json->depth == self->depth) {
            sn_write_array(self->json, "deform", SN_LINES);
        }
        sn_write_object(self->json, NULL, SN_LINES);
        sn_write_text(self->json, "slot", slot->name);
        sn_write_text(self->json, "attachment", mesh->part->name);
    } else {
        open_path(self, (const char *[]){"attachments", "default", slot->name, mesh->part->name},
                  4);
    }
    const int decimals = deform_decimals(baked, mesh);
    sn_write_array(self->json, self->spine->is_rigc ? "keys" : "deform", SN_LINES);
    for (int i = 0; i < keys.count; i++) {
        begin_key(self, keys.frames[i], false);
        write_deform_key(self, numbers, list_deform(self, attachment, keys.frames[i], numbers),
                         decimals);
        sn_write_object_end(self->json);
    }
    end_track(self);
    close_path(self, 3);
}

static void write_deforms(const timelines *self)
{
    for (int i = 0; i < self->spine->slots.count; i++) {
        const sn_spine_slot *slot = &self->spine->slots.items[i];
        for (int k = 0; k < slot->attachments.count; k++) {
            write_deform(self, slot, &slot->attachments.items[k]);
        }
        close_path(self, 2);
    }
    close_path(self, 0);
    if (self->json->depth > self->depth) {
        sn_write_array_end(self->json);
    }
}

/* Offsets must be listed in the setup order. Slots that keep their place are left out. */
static void write_offsets(const timelines *self, const int *order, int *places)
{
    const sn_spine *spine = self->spine;
    int place = 0;
    for (int i = 0; i < spine->baked->slots.count; i++) {
        for (int slot = 0; slot < spine->slots.count; slot++) {
            places[slot] = spine->slots.items[slot].source == order[i] ? place++ : places[slot];
        }
    }
    bool is_open = false;
    for (int slot = 0; slot < spine->slots.count; slot++) {
        if (places[slot] == slot) {
            continue;
        }
        if (!is_open) {
            sn_write_array(self->json, "offsets", SN_INLINE);
        }
        is_open = true;
        sn_write_object(self->json, NULL, SN_INLINE);
        sn_write_text(self->json, "slot", spine->slots.items[slot].name);
        sn_write_number(self->json, "offset", places[slot] - slot);
        sn_write_object_end(self->json);
    }
    if (is_open) {
        sn_write_array_end(self->json);
    }
}

static void write_draw_order(const timelines *self)
{
    SN_SCRATCH(scratch, self->spine->cx);
    const sn_baked *baked = self->spine->baked;
    const sn_keys keys = sn_step_keys(&scratch, baked, baked->order, self->animation);
    int *places = SN_NEW(&scratch, int, self->spine->slots.count);
    if (keys.count == 0 || !places) {
        return;
    }
    sn_write_array(self->json, "drawOrder", SN_LINES);
    for (int i = 0; i < keys.count; i++) {
        begin_key(self, keys.frames[i], true);
        write_offsets(self,
                      baked->orders.items[baked->order[self->animation->first + keys.frames[i]]],
                      places);
        sn_write_object_end(self->json);
    }
    sn_write_array_end(self->json);
}

void sn_spine_write_animation(sn_writer *json, const sn_spine *spine, const sn_animation *animation)
{
    sn_write_object(json, animation->name, SN_LINES);
    const timelines self = {json, spine, animation, json->depth};
    if (spine->is_rigc) {
        sn_write_float(json, "duration", sn_key_time(animation, animation->frame_count - 1, false));
        sn_write_flag(json, "loop", animation->loop);
        sn_write_array(json, "tracks", SN_LINES);
    }
    for (int i = 0; i < spine->slots.count; i++) {
        write_swaps(&self, &spine->slots.items[i]);
    }
    close_path(&self, 0);
    for (int i = 0; i < spine->baked->nodes.count; i++) {
        write_bone(&self, i);
    }
    close_path(&self, 0);
    if (spine->is_rigc) {
        sn_write_array_end(json);
    }
    write_deforms(&self);
    write_draw_order(&self);
    sn_write_object_end(json);
}
