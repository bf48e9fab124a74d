/* Poses the file that was written, and compares it with the rig in every frame. */
#include <string.h>

#include "formats/export/lottie/plan.h"
#include "formats/export/lottie/reader.h"

typedef struct verifier {
    const sn_lottie *lottie;
    sn_lottie_layer *layers;
    int layer_count;
    sn_gate error, order;

    /* The part in hand. */
    int part;
    const sn_lottie_layer *layer;
    const sn_pose *pose;
    double time;
} verifier;

static void blame(const verifier *self, sn_gate *gate)
{
    gate->part = self->lottie->rig->parts[self->part].name;
    gate->frame = (int)self->time;
}

/* NaN, for a path that is missing, is the worst of all. */
static void note_miss(verifier *self, double miss)
{
    const double percent = 100 * miss / self->lottie->reel->height;
    if (!isnan(self->error.value) && !(percent <= self->error.value)) {
        self->error.value = percent;
        blame(self, &self->error);
    }
}

/* To the rig's world. */
static sn_affine map_of(const verifier *self, const sn_lottie_frame *frame)
{
    return sn_compose(sn_invert(sn_lottie_camera(self->lottie)),
                      sn_lottie_frame_at(frame, self->time));
}

static const sn_lottie_shape *find_shape(const sn_lottie_layer *layer, int id)
{
    int low = 0;
    for (int high = layer->shapes.count; low < high;) {
        const int middle = (low + high) / 2;
        const bool is_before = layer->shapes.items[middle].id < id;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    const bool is_found = low < layer->shapes.count && layer->shapes.items[low].id == id;
    return is_found ? &layer->shapes.items[low] : NULL;
}

static bool check_path(verifier *self, const sn_posed_drawing *posed, const sn_node *node,
                       const sn_lottie_path *path)
{
    const int count = sn_lottie_vertex_count(path);
    const sn_lottie_shape *shape = find_shape(self->layer, path->id);
    if (!shape || shape->path.width != 6 * count) {
        note_miss(self, NAN);
        return true;
    }
    SN_SCRATCH(scratch, self->lottie->cx);
    sn_vec2 *found = SN_NEW(&scratch, sn_vec2, 3 * count);
    sn_vec2 *ribbon = SN_NEW(&scratch, sn_vec2, 3 * count);
    if (!found || !ribbon) {
        return false;
    }
    const sn_affine map = map_of(self, shape->frame);
    sn_lottie_evaluate(&shape->path, self->time, (double *)found);
    for (int i = 0; i < 3 * count; i++) {
        found[i] = sn_apply(map, found[i]);
    }
    if (path->steps == 0) {
        const sn_vec2 *points = self->pose->points[self->part];
        note_miss(self, sn_lottie_outline_miss(path, (const sn_vertex *)found, points));
        return true;
    }
    if (!sn_lottie_trace_ribbon(posed, node, path, (sn_vertex *)ribbon)) {
        return false;
    }
    const sn_affine placement = sn_lottie_placement(self->lottie, self->part, self->pose);
    for (int i = 0; i < 3 * count; i++) {
        note_miss(self, sn_distance(found[i], sn_apply(placement, ribbon[i])));
    }
    return true;
}

static bool check_node(void *user, const sn_posed_drawing *posed, const sn_node *node,
                       sn_lottie_node *plan)
{
    for (int kind = 0; kind < SN_COUNT(plan->marks); kind++) {
        const sn_lottie_mark *mark = &plan->marks[kind];
        const bool shows = sn_lottie_mark_shows(posed, node, plan, (sn_mark_kind)kind);
        for (int i = 0; shows && i < mark->path_count; i++) {
            if (!check_path(user, posed, node, &mark->paths[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool check_part(verifier *self)
{
    const sn_part *art = &self->lottie->rig->parts[self->part];
    if (art->drawing) {
        const sn_posed_drawing posed = sn_lottie_posed(self->lottie, self->part, self->pose);
        return sn_lottie_walk(&posed, self->lottie->parts[self->part].nodes, check_node, self);
    }
    const sn_affine map = map_of(self, &self->layer->frame);
    for (int i = 0; i < art->point_count; i++) {
        note_miss(self, sn_distance(sn_apply(map, art->mesh->texels[i]),
                                    self->pose->points[self->part][i]));
    }
    return true;
}

/* The nearest layer above `index` that shows, or -1. */
static int shown_above(const verifier *self, int index)
{
    while (--index >= 0) {
        const sn_lottie_layer *layer = &self->layers[index];
        double opacity = 0;
        sn_lottie_evaluate(&layer->frame.opacity, self->time, &opacity);
        if (!layer->is_null && self->time >= layer->in && self->time < layer->out && opacity > 0) {
            break;
        }
    }
    return index;
}

static void note_disorder(verifier *self)
{
    if (self->order.value == 0) {
        blame(self, &self->order);
    }
    self->order.value++;
}

static bool check_frame(void *user, const sn_pose *pose, sn_lottie_moment moment)
{
    verifier *self = user;
    const sn_rig *rig = self->lottie->rig;
    self->pose = pose;
    self->time = moment.time;
    int index = self->layer_count;
    for (int place = 0; place < rig->part_count; place++) {
        self->part = sn_pose_part_at(rig, pose, place);
        if (!sn_pose_shows(pose, self->part) || !self->lottie->parts[self->part].shows) {
            continue;
        }
        index = shown_above(self, index);
        if (index < 0 || strcmp(self->layers[index].name, rig->parts[self->part].name) != 0) {
            note_disorder(self);
            return true;
        }
        self->layer = &self->layers[index];
        if (!check_part(self)) {
            return false;
        }
    }
    if (shown_above(self, index) >= 0) {
        note_disorder(self);
    }
    return true;
}

bool sn_lottie_verify(const sn_lottie *lottie, const char *text, sn_report *report)
{
    SN_SCRATCH(scratch, lottie->cx);
    const double limit = 100 * lottie->tolerance / lottie->density / lottie->reel->height;
    verifier self = {
        .lottie = lottie,
        .error = sn_gate_at_most("vertex_error", 0, limit),
        .order = sn_gate_at_most("wrong_order", 0, 0),
    };
    self.layers = sn_lottie_read(&scratch, text, &self.layer_count);
    if (!self.layers || !sn_lottie_play(lottie, check_frame, &self)) {
        return false;
    }
    self.error.passed = self.error.value <= limit;
    self.error.detail = "per cent of the figure's height";
    self.error.fix = "ease any shear past 85 degrees in the part's bones, or raise --tolerance";
    self.order.passed = self.order.value == 0;
    self.order.detail = "frames that show other parts, or in another order";
    self.order.fix = "export another format";
    sn_report_add(report, &self.error);
    sn_report_add(report, &self.order);
    return true;
}
