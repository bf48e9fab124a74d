#include "build/meshed/probes.h"

#include "geometry/bezier.h"
#include "rig/drawing.h"

enum {
    MOST_ON_A_SEGMENT = 32
};

static const double same_paint = 3.0 / 255;
static const double same_trim = 5e-4;

static sn_cubic segment_at(const sn_probe *probe, const sn_vec2 *points)
{
    const sn_outline filled = sn_outline_as_filled(probe->outline);
    return sn_segment_of(sn_outline_posed(&filled, points), filled.posed_count, probe->segment);
}

static bool add_segment(sn_context *cx, sn_probes *probes, sn_probe probe, double spacing)
{
    const sn_part *part = &probes->rig->parts[probes->part];
    const sn_outline *outline = probe.outline;
    const bool is_drawn = outline->closed || probe.segment < outline->posed_count - 1;
    const bool is_stroked = is_drawn && probe.node->stroke.paint.kind != SN_PAINT_NONE;
    /* Four places fix a cubic. One that was cut for bending is nearly straight. */
    const int fewest = outline->pieces ? 1 : 4;
    const double wanted = ceil(sn_cubic_reach(segment_at(&probe, part->points)) / spacing);
    const int count = (int)sn_clamp(wanted, fewest, MOST_ON_A_SEGMENT);
    for (int i = 0; i < count; i++) {
        probe.along = (i + 0.5) / count;
        for (probe.side = -is_stroked; probe.side <= is_stroked; probe.side += 2) {
            if (!SN_PUSH(cx, &probes->list, probe)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_node(sn_context *cx, sn_probes *probes, const sn_node *node, double spacing)
{
    const bool is_only_a_line =
        node->fill.kind == SN_PAINT_NONE && node->stroke.paint.kind != SN_PAINT_NONE;
    for (int i = 0; i < node->outline_count; i++) {
        const sn_outline *outline = &node->outlines[i];
        const int count = is_only_a_line ? outline->posed_count - !outline->closed
                                         : sn_outline_as_filled(outline).posed_count;
        for (int segment = 0; segment < count; segment++) {
            const sn_probe probe = {.node = node, .outline = outline, .segment = segment};
            if (!add_segment(cx, probes, probe, spacing)) {
                return false;
            }
        }
    }
    return true;
}

bool sn_probes_init(sn_context *cx, sn_probes *probes, const sn_rig *rig, int part, double spacing)
{
    const sn_drawing *drawing = rig->parts[part].drawing;
    *probes = (sn_probes){.rig = rig, .part = part};
    for (int i = 0; i < drawing->node_count; i++) {
        if (!add_node(cx, probes, drawing->nodes[i], spacing)) {
            return false;
        }
    }
    probes->places = SN_NEW(cx, sn_vec2, probes->list.count);
    probes->node_shows = SN_NEW(cx, bool, drawing->node_count);
    return probes->places && probes->node_shows;
}

static const sn_look *look_of(const sn_probes *probes, const sn_node *node)
{
    const sn_look *looks = probes->pose->looks[probes->part];
    return looks ? &looks[node->index] : &node->look;
}

/* A clip's shapes count whatever their paint. */
static void mark_shown(sn_probes *probes, const sn_node *node, bool shows, bool is_clip)
{
    shows = shows && (is_clip || look_of(probes, node)->opacity > 0);
    probes->node_shows[node->index] = shows;
    if (node->clip) {
        mark_shown(probes, node->clip, shows, true);
    }
    for (int i = 0; i < node->child_count; i++) {
        mark_shown(probes, &node->children[i], shows, is_clip);
    }
}

static sn_vec2 place_of(const sn_probes *probes, const sn_probe *probe, sn_affine ink_carry)
{
    const sn_cubic cubic = segment_at(probe, probes->pose->points[probes->part]);
    const sn_vec2 middle = sn_cubic_point(cubic, probe->along);
    if (probe->side == 0) {
        return middle;
    }
    const sn_affine pen = sn_compose(ink_carry, probe->node->stroke.pen);
    const sn_vec2 heading = sn_apply_linear(sn_invert(pen), sn_cubic_velocity(cubic, probe->along));
    const double reach = probe->side * look_of(probes, probe->node)->stroke_width / 2;
    const sn_vec2 across = sn_scale(sn_perpendicular(sn_normalize(heading)), reach);
    return sn_add(middle, sn_apply_linear(pen, across));
}

void sn_probes_pose(sn_probes *probes, const sn_pose *pose)
{
    const sn_affine ink_carry = sn_pose_ink_carry(probes->rig, probes->part, pose);
    probes->pose = pose;
    probes->carry = sn_pose_carry(probes->rig, probes->part, pose);
    mark_shown(probes, &probes->rig->parts[probes->part].drawing->root, true, false);
    for (int i = 0; i < probes->list.count; i++) {
        probes->places[i] = sn_probe_shows(probes, i)
                                ? place_of(probes, &probes->list.items[i], ink_carry)
                                : sn_origin(probes->carry);
    }
}

static bool same_color(sn_color a, sn_color b)
{
    return fabs(a.red - b.red) <= same_paint && fabs(a.green - b.green) <= same_paint &&
           fabs(a.blue - b.blue) <= same_paint && fabs(a.alpha - b.alpha) <= same_paint;
}

static bool same_look(const sn_look *a, const sn_look *b)
{
    return same_color(a->fill, b->fill) && same_color(a->stroke, b->stroke) &&
           (a->stroke_width > 0) == (b->stroke_width > 0) &&
           fabs(a->trim_start - b->trim_start) <= same_trim &&
           fabs(a->trim_end - b->trim_end) <= same_trim &&
           fabs(a->trim_offset - b->trim_offset) <= same_trim;
}

static bool node_looks_like(const sn_probes *probes, const sn_node *node, const sn_look *looks)
{
    const sn_look *now = look_of(probes, node);
    const sn_look *then = &looks[node->index];
    if (now->opacity <= 0 || then->opacity <= 0) {
        return now->opacity == then->opacity;
    }
    bool is_alike = fabs(now->opacity - then->opacity) <= same_paint && same_look(now, then);
    for (int i = 0; i < node->child_count && is_alike; i++) {
        is_alike = node_looks_like(probes, &node->children[i], looks);
    }
    return is_alike;
}

bool sn_probes_look_like(const sn_probes *probes, const sn_look *looks)
{
    return !looks ||
           node_looks_like(probes, &probes->rig->parts[probes->part].drawing->root, looks);
}
