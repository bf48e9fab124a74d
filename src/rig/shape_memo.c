#include "rig/shape_memo.h"

#include <string.h>

#include "rig/play/swaps.h"
#include "rig/shape.h"

typedef struct survey {
    sn_context *cx;
    sn_shape_memo *memo;
} survey;

static void note_control(const survey *self, int control)
{
    sn_int_list *controls = &self->memo->controls;
    for (int i = 0; i < controls->count; i++) {
        if (controls->items[i] == control) {
            return;
        }
    }
    (void)SN_PUSH(self->cx, controls, control);
}

static void note_channel(void *user, const sn_channel *channel)
{
    const survey *self = user;
    if (!channel) {
        return;
    }
    if (channel->expression || (channel->by < 0 && channel->curve.key_count > 1)) {
        self->memo->is_usable = false;
    }
    if (channel->by >= 0) {
        note_control(self, channel->by);
    }
    for (int i = 0; i < channel->factor_count; i++) {
        note_control(self, channel->factors[i].control);
    }
}

bool sn_shape_memo_init(sn_context *cx, const sn_part *part, sn_shape_memo *memo)
{
    const sn_drawing *drawing = part->drawing;
    survey self = {cx, memo};
    *memo = (sn_shape_memo){.is_usable = drawing && drawing->moves};
    sn_visit_shape_channels(part, note_channel, &self);
    for (int i = 0; drawing && i < drawing->node_count; i++) {
        note_channel(&self, drawing->nodes[i]->pucker);
        for (int field = 0; field < SN_LOOK_FIELD_COUNT; field++) {
            note_channel(&self, drawing->nodes[i]->look_tracks[field]);
        }
    }
    if (drawing && memo->is_usable) {
        memo->values = SN_NEW(cx, double, memo->controls.count);
        memo->points = SN_NEW(cx, sn_vec2, part->point_count);
        memo->looks = SN_NEW(cx, sn_look, drawing->node_count);
    }
    return !sn_failed(cx);
}

void sn_shape_memo_apply(sn_shape_memo *memo, const sn_moment *moment, const sn_part *part,
                         sn_vec2 *scratch, sn_vec2 *points, sn_look *looks)
{
    if (!memo->is_usable) {
        sn_part_shape(moment, part, scratch, points, looks);
        return;
    }
    bool is_current = memo->is_filled;
    for (int i = 0; i < memo->controls.count; i++) {
        const double value = moment->pose->controls[memo->controls.items[i]];
        is_current = is_current && memo->values[i] == value;
        memo->values[i] = value;
    }
    const int node_count = part->drawing->node_count;
    for (int i = 0; !memo->is_filled && i < node_count; i++) {
        memo->looks[i] = part->drawing->nodes[i]->look;
    }
    if (!is_current) {
        sn_part_shape(moment, part, scratch, memo->points, memo->looks);
        memo->is_filled = true;
    }
    memcpy(points, memo->points, (size_t)part->point_count * sizeof *points);
    if (looks) {
        memcpy(looks, memo->looks, (size_t)node_count * sizeof *looks);
    }
}
