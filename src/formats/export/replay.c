#include "formats/export/replay.h"

#include "base/text.h"

typedef struct finding {
    double value;
    int part, animation, frame;
} finding;

typedef struct comparison {
    sn_context *cx;
    const sn_reel *reel;
    sn_replay *replay;
    void *user;
    double speck; /* a part no larger than this may be drawn or not */
    finding error, parts, order;
} comparison;

int sn_replay_locate(const float *times, int count, double time, double *progress)
{
    int low = 0;
    for (int high = count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    const bool is_between = low + 1 < count && time > times[low];
    *progress = is_between ? (time - times[low]) / (times[low + 1] - times[low]) : 0;
    return low;
}

static finding found_at(const comparison *self, const sn_reel_frame *frame, int part, double value)
{
    const int first = frame->animation < 0 ? 0 : self->reel->animations[frame->animation].first;
    return (finding){value, part, frame->animation, frame->index - first};
}

static void count_fault(const comparison *self, const sn_reel_frame *frame, int part,
                        finding *faults)
{
    if (faults->value++ == 0) {
        *faults = found_at(self, frame, part, 1);
    }
}

static double extent_of(const sn_vec2 *points, int count)
{
    return sn_length(sn_box_size(sn_box_of(points, count)));
}

static void measure_piece(comparison *self, const sn_reel_frame *frame, const sn_drawn_piece *piece)
{
    const sn_vec2 *posed = frame->pose->points[piece->part];
    for (int i = 0; i < piece->count; i++) {
        const double miss =
            sn_distance(piece->places[i], posed[piece->points ? piece->points[i] : i]);
        if (isnan(miss) || miss > self->error.value) {
            self->error = found_at(self, frame, piece->part, miss);
        }
    }
}

static bool compare_frame(void *user, const sn_reel_frame *frame)
{
    comparison *self = user;
    const sn_rig *rig = self->reel->rig;
    SN_SCRATCH(scratch, self->cx);
    if (frame->animation < 0 && self->reel->animation_count > 0) {
        return true;
    }
    sn_drawn_pieces pieces = {0};
    int *places = SN_NEW(&scratch, int, rig->part_count);
    bool *is_drawn = SN_NEW(&scratch, bool, rig->part_count);
    if (!places || !is_drawn ||
        !self->replay(&scratch, self->user, frame->animation, frame->time, &pieces)) {
        return false;
    }
    for (int place = 0; place < rig->part_count; place++) {
        places[sn_pose_part_at(rig, frame->pose, place)] = place;
    }
    int nearest = -1;
    for (int i = 0; i < pieces.count; i++) {
        const sn_drawn_piece *piece = &pieces.items[i];
        if (extent_of(piece->places, piece->count) == 0) {
            continue;
        }
        if (!sn_pose_shows(frame->pose, piece->part) || (is_drawn[piece->part] && !piece->points)) {
            count_fault(self, frame, piece->part, &self->parts);
            continue;
        }
        if (places[piece->part] < nearest) {
            count_fault(self, frame, piece->part, &self->order);
        }
        nearest = places[piece->part];
        is_drawn[piece->part] = true;
        measure_piece(self, frame, piece);
    }
    for (int part = 0; part < rig->part_count; part++) {
        if (sn_pose_shows(frame->pose, part) && !is_drawn[part] &&
            extent_of(frame->pose->points[part], rig->parts[part].point_count) > self->speck) {
            count_fault(self, frame, part, &self->parts);
        }
    }
    return true;
}

static void add_gate(const comparison *self, sn_report *report, sn_gate gate, finding found)
{
    sn_phrase detail = {{0}};
    if (found.value != 0) {
        gate.part = self->reel->rig->parts[found.part].name;
        gate.frame = found.frame;
    }
    if (found.value != 0 && found.animation >= 0) {
        detail = sn_phrase_of("animation \"%s\"", self->reel->animations[found.animation].name);
        gate.detail = detail.text;
    }
    sn_report_add(report, &gate);
}

bool sn_replay_compare(sn_context *cx, const sn_reel *reel, sn_replay *replay, void *user,
                       const sn_export_options *options)
{
    comparison self = {cx, reel, replay, user, .speck = options->tolerance * reel->height};
    if (!sn_reel_play(cx, reel, compare_frame, &self)) {
        return false;
    }
    sn_gate error = sn_gate_at_most("vertex_error", 100 * self.error.value / reel->height,
                                    100 * options->tolerance);
    sn_gate parts = sn_gate_at_most("wrong_parts", self.parts.value, 0);
    sn_gate order = sn_gate_at_most("wrong_order", self.order.value, 0);
    error.fix =
        "the format holds 32-bit numbers; bring the figure nearer the origin with --origin, "
        "shorten the animation, or raise --tolerance";
    parts.fix = order.fix = "32-bit times cannot tell the frames apart; shorten the animation";
    add_gate(&self, options->verify, error, self.error);
    add_gate(&self, options->verify, parts, self.parts);
    add_gate(&self, options->verify, order, self.order);
    return !sn_failed(cx);
}
