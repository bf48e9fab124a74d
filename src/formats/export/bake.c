#include <string.h>

#include "base/error.h"
#include "formats/export/baking.h"
#include "rig/play/player.h"

typedef struct recording {
    sn_context *cx;
    sn_baked *baked;
    sn_bone_record *bones;
    sn_mesh_record *parts;
    sn_affine *palette;
    SN_LIST(int *) orders; /* of the rig's parts */
} recording;

sn_export_options sn_export_options_defaults(void)
{
    return (sn_export_options){
        .name = "rig", .tolerance = 1e-4, .unit = 0.01, .page_size = 2048, .spine_version = "4.2"};
}

static bool record_order(recording *self, const sn_reel_frame *frame)
{
    const int count = self->baked->reel->rig->part_count;
    int index = 0;
    while (index < self->orders.count && memcmp(self->orders.items[index], frame->pose->order,
                                                (size_t)count * sizeof(int)) != 0) {
        index++;
    }
    self->baked->order[frame->index] = index;
    if (index < self->orders.count) {
        return true;
    }
    int *order = SN_COPY(self->cx, int, frame->pose->order, count);
    return order && SN_PUSH(self->cx, &self->orders, order);
}

static bool record_frame(void *user, const sn_reel_frame *frame)
{
    recording *self = user;
    const sn_rig *rig = self->baked->reel->rig;
    for (int i = 0; i < rig->bone_count; i++) {
        self->bones[i].locals[frame->index] =
            sn_skeleton_local(sn_player_skeleton(frame->player), i);
        self->palette[i] = sn_compose(frame->pose->bones[i], sn_invert(rig->bones[i].setup));
    }
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].mesh && sn_pose_shows(frame->pose, i) &&
            !sn_mesh_record_frame(self->cx, self->baked, frame, self->palette, &self->parts[i])) {
            return false;
        }
    }
    return record_order(self, frame);
}

static bool stay_neighbours(const recording *self, int behind, int ahead)
{
    const int count = self->baked->reel->rig->part_count;
    for (int i = 0; i < self->orders.count; i++) {
        int last = -1;
        for (int place = 0; place < count && self->orders.items[i][place] != ahead; place++) {
            const int part = self->orders.items[i][place];
            last = self->parts[part].ever_shows ? part : last;
        }
        if (last != behind) {
            return false;
        }
    }
    return true;
}

/* Neighbours on one bone that never show together are swaps of one another. */
static bool fits_last_slot(const recording *self, int part)
{
    const sn_baked *baked = self->baked;
    const sn_part *parts = baked->reel->rig->parts;
    if (baked->slots.count == 0) {
        return false;
    }
    const sn_baked_slot *slot = &baked->slots.items[baked->slots.count - 1];
    bool fits = slot->node == self->bones[parts[part].cores[0].bone].node;
    for (int frame = 0; frame < baked->reel->frame_count && fits; frame++) {
        fits = slot->shown[frame] < 0 || !self->parts[part].shows[frame];
    }
    const sn_part *behind = baked->meshes.items[baked->meshes.count - 1].part;
    return fits && stay_neighbours(self, (int)(behind - parts), part);
}

static bool open_slot(const recording *self, const sn_part *part)
{
    sn_baked *baked = self->baked;
    const sn_baked_slot slot = {.name = part->name,
                                .node = self->bones[part->cores[0].bone].node,
                                .first_mesh = baked->meshes.count,
                                .shown = SN_NEW(self->cx, int, baked->reel->frame_count)};
    for (int frame = 0; slot.shown && frame < baked->reel->frame_count; frame++) {
        slot.shown[frame] = -1;
    }
    return slot.shown && SN_PUSH(self->cx, &baked->slots, slot);
}

static bool add_mesh(const recording *self, int part)
{
    sn_baked *baked = self->baked;
    sn_mesh_record *record = &self->parts[part];
    if (!sn_mesh_record_end(self->cx, baked, self->bones, record) ||
        !(fits_last_slot(self, part) || open_slot(self, record->mesh.part))) {
        return false;
    }
    record->mesh.slot = baked->slots.count - 1;
    sn_baked_slot *slot = &baked->slots.items[record->mesh.slot];
    slot->mesh_count++;
    for (int frame = 0; frame < baked->reel->frame_count; frame++) {
        slot->shown[frame] = record->shows[frame] ? baked->meshes.count : slot->shown[frame];
    }
    return SN_PUSH(self->cx, &baked->meshes, record->mesh);
}

static bool add_order(const recording *self, const int *parts)
{
    sn_baked *baked = self->baked;
    int *slots = SN_NEW(self->cx, int, baked->slots.count);
    int count = 0;
    for (int place = 0; slots && place < baked->reel->rig->part_count; place++) {
        const sn_mesh_record *record = &self->parts[parts[place]];
        if (record->ever_shows && (count == 0 || slots[count - 1] != record->mesh.slot)) {
            slots[count++] = record->mesh.slot;
        }
    }
    return slots && SN_PUSH(self->cx, &baked->orders, slots);
}

static bool finish(const recording *self)
{
    const sn_rig *rig = self->baked->reel->rig;
    if (!sn_bake_nodes(self->cx, self->baked, self->bones)) {
        return false;
    }
    for (int place = 0; place < rig->part_count; place++) {
        const int part = self->orders.items[0][place];
        if (self->parts[part].ever_shows && !add_mesh(self, part)) {
            return false;
        }
    }
    if (self->baked->meshes.count == 0) {
        return sn_fail(self->cx, rig->file, NULL,
                       "no part draws anything in any frame; check what hides them");
    }
    for (int i = 0; i < self->orders.count; i++) {
        if (!add_order(self, self->orders.items[i])) {
            return false;
        }
    }
    return sn_weigh_nodes(self->cx, self->baked);
}

sn_baked *sn_bake(sn_context *cx, const sn_reel *reel, const sn_export_options *options,
                  int most_influences)
{
    const sn_rig *rig = reel->rig;
    recording self = {.cx = cx,
                      .baked = SN_NEW(cx, sn_baked, 1),
                      .bones = SN_NEW(cx, sn_bone_record, rig->bone_count),
                      .parts = SN_NEW(cx, sn_mesh_record, rig->part_count),
                      .palette = SN_NEW(cx, sn_affine, rig->bone_count)};
    if (!self.baked || !self.bones || !self.parts || !self.palette) {
        return NULL;
    }
    *self.baked = (sn_baked){.reel = reel,
                             .from_rig = {1, 0, 0, -1, -options->origin.x, options->origin.y},
                             .tolerance = options->tolerance * reel->height,
                             .order = SN_NEW(cx, int, reel->frame_count)};
    for (int i = 0; i < rig->bone_count; i++) {
        self.bones[i].locals = SN_NEW(cx, sn_local_bone, reel->frame_count);
    }
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        if (rig->parts[i].mesh) {
            sn_mesh_record_begin(cx, self.baked, &rig->parts[i], most_influences, &self.parts[i]);
        }
    }
    const bool is_whole = !sn_failed(cx) && sn_reel_play(cx, reel, record_frame, &self);
    return is_whole && finish(&self) ? self.baked : NULL;
}
