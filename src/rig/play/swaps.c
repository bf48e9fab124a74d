#include "rig/play/swaps.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "geometry/box.h"

void sn_visit_shape_channels(const sn_part *part, sn_channel_visitor *visit, void *user)
{
    for (int i = 0; i < part->morph_count; i++) {
        visit(user, &part->morphs[i].weight);
    }
    for (int node = 0; part->drawing && node < part->drawing->node_count; node++) {
        const sn_node *shape = part->drawing->nodes[node];
        for (int k = 0; k < shape->outline_count; k++) {
            const sn_outline *outline = &shape->outlines[k];
            if (outline->keys) {
                visit(user, outline->keys);
            }
            for (int i = 0; i < outline->track_count; i++) {
                visit(user, &outline->tracks[i].value);
            }
            for (int i = 0; i < outline->morph_count; i++) {
                visit(user, &outline->morphs[i].weight);
            }
        }
    }
}

typedef struct swap_finder {
    sn_context *cx;
    const char *part;
    SN_LIST(sn_intent) intents;
} swap_finder;

static bool jumps_after(const sn_curve *curve, int key)
{
    const double *value = curve->values + (ptrdiff_t)key * curve->width;
    for (int i = 0; curve->easings[key].shape == SN_EASE_STEPPED && i < curve->width; i++) {
        if (value[i] != value[curve->width + i]) {
            return true;
        }
    }
    return false;
}

/* A control or an expression can bring a swap about at any time. */
static void find_swaps(void *user, const sn_channel *channel)
{
    swap_finder *finder = user;
    const bool is_timed = channel->by < 0 && !channel->expression;
    for (int key = 0; key + 1 < channel->curve.key_count; key++) {
        if (!jumps_after(&channel->curve, key)) {
            continue;
        }
        const double time = channel->curve.times[key + 1];
        const sn_intent swap = {.kind = SN_INTENT_STEP,
                                .part = finder->part,
                                .from = is_timed ? time : 0,
                                .to = is_timed ? time : INFINITY};
        if (!SN_PUSH(finder->cx, &finder->intents, swap) || !is_timed) {
            return;
        }
    }
}

bool sn_rig_constraints_with_swaps(sn_context *cx, const sn_rig *rig, sn_constraints *constraints)
{
    swap_finder finder = {.cx = cx};
    *constraints = rig->constraints;
    for (int i = 0; i < constraints->intent_count; i++) {
        (void)SN_PUSH(cx, &finder.intents, constraints->intents[i]);
    }
    for (int i = 0; i < rig->part_count; i++) {
        finder.part = rig->parts[i].name;
        sn_visit_shape_channels(&rig->parts[i], find_swaps, &finder);
    }
    constraints->intents = finder.intents.items;
    constraints->intent_count = finder.intents.count;
    return !sn_failed(cx);
}

static bool holds_points_by_setup(const sn_part *part)
{
    for (int i = 0; i < part->deformer_count; i++) {
        if (part->deformers[i].kind == SN_DEFORMER_PINS) {
            return true;
        }
    }
    return part->core_count > 1 && !part->painted.starts;
}

static bool swaps_farther_than(const sn_outline *outline, double distance)
{
    for (int key = 1; outline->keys && key < outline->keys->curve.key_count; key++) {
        const sn_curve *curve = &outline->keys->curve;
        const sn_vertex *keyed =
            (const sn_vertex *)curve->values + (ptrdiff_t)key * outline->vertex_count;
        const bool is_swap = jumps_after(curve, key - 1);
        for (int i = 0; is_swap && i < outline->vertex_count; i++) {
            if (sn_distance(keyed[i].point, outline->vertices[i].point) > distance) {
                return true;
            }
        }
    }
    return false;
}

void sn_part_warn_of_far_swaps(sn_context *cx, const sn_rig *rig, const sn_part *part)
{
    if (!part->drawing || !holds_points_by_setup(part)) {
        return;
    }
    const double distance = sn_length(sn_box_size(sn_box_of(part->points, part->point_count))) / 4;
    for (int node = 0; node < part->drawing->node_count; node++) {
        const sn_node *shape = part->drawing->nodes[node];
        for (int k = 0; k < shape->outline_count; k++) {
            if (swaps_farther_than(&shape->outlines[k], distance)) {
                sn_warn(cx, rig->file, sn_phrase_of("part \"%s\"", part->name).text,
                        "a swapped outline keeps the weights and pins of its first key, far "
                        "from where it lies; put each drawing in a group, and step their opacity");
                return;
            }
        }
    }
}

static void note_last_key(void *user, const sn_channel *channel)
{
    double *latest = user;
    if (channel->by < 0) {
        *latest = sn_max(*latest, channel->curve.times[channel->curve.key_count - 1]);
    }
}

double sn_part_last_key(const sn_part *part)
{
    double latest = 0;
    sn_visit_shape_channels(part, note_last_key, &latest);
    return latest;
}
