#include "render/skeleton.h"

#include "render/font.h"
#include "render/tint.h"

enum {
    LABEL_DIRECTIONS = 8,
    LABEL_RINGS = 5,
    LABELS_AVOIDED = 1024, /* the latest boxes; more than this cannot be read anyway */
};

static const sn_color chain_color = {0.80, 0.10, 0.75, 1};
static const sn_color held_color = {0.00, 0.62, 0.25, 1};

static sn_vec2 head_of(const sn_pen *pen, const sn_pose *pose, int bone)
{
    return sn_apply(pen->camera, sn_origin(pose->bones[bone]));
}

static sn_vec2 tip_of(const sn_pen *pen, const sn_rig *rig, const sn_pose *pose, int bone)
{
    const sn_vec2 tip = {rig->bones[bone].length, 0};
    return sn_apply(pen->camera, sn_apply(pose->bones[bone], tip));
}

/* A faint line to a bone from its parent's tip. */
static void draw_link(const sn_pen *pen, const sn_rig *rig, const sn_pose *pose, int bone)
{
    const int parent = rig->bones[bone].parent;
    if (parent >= 0) {
        const double dashes[] = {1.5 * pen->unit, 3 * pen->unit};
        cairo_set_dash(pen->cairo, dashes, 2, 0);
        sn_pen_line(pen, tip_of(pen, rig, pose, parent), head_of(pen, pose, bone));
        sn_pen_stroke(pen, (sn_color){0.4, 0.42, 0.48, 0.8}, 1);
        cairo_set_dash(pen->cairo, NULL, 0, 0);
    }
}

static void draw_blade(const sn_pen *pen, sn_vec2 head, sn_vec2 tip, sn_color color)
{
    const double length = sn_distance(head, tip);
    if (length < 2 * pen->unit) {
        return;
    }
    const double half_width = sn_clamp(length * 0.08, 2 * pen->unit, 4.5 * pen->unit);
    const sn_vec2 side = sn_scale(sn_perpendicular(sn_sub(tip, head)), half_width / length);
    const sn_vec2 shoulder = sn_lerp(head, tip, sn_min(2 * half_width / length, 0.3));
    const sn_vec2 corners[] = {head, sn_add(shoulder, side), tip, sn_sub(shoulder, side)};
    sn_pen_polygon(pen, corners, 4);
    sn_pen_stroke(pen, sn_with_alpha(SN_PAPER, 0.7), 2.4);
    sn_pen_polygon(pen, corners, 4);
    sn_pen_fill(pen, sn_with_alpha(color, 0.9), SN_INK);
}

void sn_draw_bones(const sn_pen *pen, const sn_rig *rig, const sn_pose *pose)
{
    for (int i = 0; i < rig->bone_count; i++) {
        draw_link(pen, rig, pose, i);
    }
    for (int i = 0; i < rig->bone_count; i++) {
        draw_blade(pen, head_of(pen, pose, i), tip_of(pen, rig, pose, i), sn_bone_color(i));
    }
    for (int i = 0; i < rig->bone_count; i++) {
        const bool is_point = rig->bones[i].length == 0;
        sn_pen_circle(pen, head_of(pen, pose, i), (is_point ? 3.5 : 2.5) * pen->unit);
        sn_pen_fill(pen, is_point ? sn_bone_color(i) : SN_PAPER, SN_INK);
    }
}

static double overlap_area(sn_box a, sn_box b)
{
    return sn_max(sn_min(a.max.x, b.max.x) - sn_max(a.min.x, b.min.x), 0) *
           sn_max(sn_min(a.max.y, b.max.y) - sn_max(a.min.y, b.min.y), 0);
}

/* The area of a box that is off the image or on what is taken. */
static double hidden_area(const sn_pen *pen, sn_box box, const sn_label_boxes *taken)
{
    double area = overlap_area(box, box) - overlap_area(box, (sn_box){{0, 0}, pen->size});
    const int first = taken->count > LABELS_AVOIDED ? taken->count - LABELS_AVOIDED : 0;
    for (int i = first; i < taken->count; i++) {
        area += overlap_area(sn_box_grow(box, 1), taken->items[i]);
    }
    return area;
}

/* Tries places round the anchor, nearest first, and takes the least hidden. */
static sn_box place_label(const sn_pen *pen, sn_vec2 anchor, sn_vec2 size,
                          const sn_label_boxes *taken)
{
    static const sn_vec2 directions[LABEL_DIRECTIONS] = {
        {1, 0}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {0, -1}, {0, 1},
    };
    sn_box best = {anchor, anchor};
    double least = INFINITY;
    for (int i = 0; i < LABEL_DIRECTIONS * LABEL_RINGS && least > 0; i++) {
        const int ring = i / LABEL_DIRECTIONS;
        const sn_vec2 way = directions[i % LABEL_DIRECTIONS];
        const double gap = 8 * pen->unit + ring * size.y;
        const sn_vec2 corner = {floor(anchor.x + way.x * gap + (way.x - 1) * size.x / 2),
                                floor(anchor.y + way.y * gap + (way.y - 1) * size.y / 2)};
        const sn_box box = {corner, sn_add(corner, size)};
        const double hidden = hidden_area(pen, box, taken);
        if (hidden < least) {
            least = hidden;
            best = box;
        }
    }
    return best;
}

static sn_box draw_label(const sn_pen *pen, const char *text, sn_vec2 anchor, sn_color color,
                         const sn_label_boxes *taken)
{
    const int scale = (int)sn_max(pen->unit + 0.5, 1);
    const sn_vec2 padding = {2 * scale, scale};
    const sn_vec2 size = sn_add(sn_text_size(text, scale), sn_scale(padding, 2));
    const sn_box box = place_label(pen, anchor, size, taken);
    sn_pen_line(pen, anchor,
                (sn_vec2){sn_clamp(anchor.x, box.min.x, box.max.x),
                          sn_clamp(anchor.y, box.min.y, box.max.y)});
    sn_pen_stroke(pen, color, 1.2);
    cairo_rectangle(pen->cairo, box.min.x, box.min.y, size.x, size.y);
    sn_pen_color(pen, sn_with_alpha(SN_INK, 0.82));
    cairo_fill(pen->cairo);
    sn_draw_text(pen, text, sn_add(box.min, padding), scale, SN_PAPER);
    return box;
}

/* Takes each joint, with room for a target's mark, and a few places along each bone. */
static bool take_bones(sn_context *cx, const sn_pen *pen, const sn_rig *rig, const sn_pose *pose,
                       sn_label_boxes *taken)
{
    const int places = 4;
    for (int i = 0; i < rig->bone_count; i++) {
        for (int k = 0; k < places; k++) {
            const sn_vec2 p =
                sn_lerp(head_of(pen, pose, i), tip_of(pen, rig, pose, i), (double)k / places);
            if (!SN_PUSH(cx, taken, sn_box_grow((sn_box){p, p}, (k == 0 ? 6 : 2) * pen->unit))) {
                return false;
            }
        }
    }
    return true;
}

bool sn_draw_bone_names(sn_context *cx, const sn_pen *pen, const sn_rig *rig, const sn_pose *pose,
                        const bool *labelled, sn_label_boxes *taken)
{
    if (!take_bones(cx, pen, rig, pose, taken)) {
        return false;
    }
    for (int i = 0; i < rig->bone_count; i++) {
        const sn_vec2 p = sn_lerp(head_of(pen, pose, i), tip_of(pen, rig, pose, i), 0.5);
        if (labelled[i] && p.x >= 0 && p.y >= 0 && p.x <= pen->size.x && p.y <= pen->size.y) {
            const sn_box box = draw_label(pen, rig->bones[i].name, p, sn_bone_color(i), taken);
            if (!SN_PUSH(cx, taken, box)) {
                return false;
            }
        }
    }
    return true;
}

void sn_draw_chains(const sn_pen *pen, const sn_actor *actor, const sn_pose *pose)
{
    for (int i = 0; i < actor->constraints.ik_count; i++) {
        const sn_ik *ik = &actor->constraints.iks[i];
        const sn_vec2 joint = head_of(pen, pose, ik->lower);
        for (int pass = 0; pass < 2; pass++) {
            sn_pen_line(pen, head_of(pen, pose, ik->upper), joint);
            sn_pen_line(pen, joint, tip_of(pen, actor->rig, pose, ik->lower));
            sn_pen_stroke(pen, sn_with_alpha(chain_color, pass ? 1 : 0.45), pass ? 1.5 : 13);
        }
    }
}

static void draw_crosshair(const sn_pen *pen, sn_vec2 centre)
{
    sn_pen_circle(pen, centre, 8 * pen->unit);
    for (int i = 0; i < 4; i++) {
        const sn_vec2 way = sn_scale(sn_direction(90 * i), pen->unit);
        sn_pen_line(pen, sn_add(centre, sn_scale(way, 8)), sn_add(centre, sn_scale(way, 12)));
    }
    sn_pen_stroke_with_halo(pen, chain_color, 1.5);
}

static void draw_contact(const sn_pen *pen, const sn_contact *contact, const sn_pose *pose)
{
    const sn_vec2 effector = sn_anchor_position(&contact->effector, pose->bones);
    const sn_vec2 target = sn_anchor_position(&contact->target, pose->bones);
    const sn_color color =
        sn_distance(effector, target) <= contact->tolerance ? held_color : SN_ALARM;
    const sn_vec2 centre = sn_apply(pen->camera, target);
    sn_vec2 diamond[4];
    for (int i = 0; i < 4; i++) {
        diamond[i] = sn_add(centre, sn_scale(sn_direction(90 * i), 4.5 * pen->unit));
    }
    sn_pen_line(pen, sn_apply(pen->camera, effector), centre);
    sn_pen_stroke_with_halo(pen, color, 2);
    sn_pen_polygon(pen, diamond, 4);
    sn_pen_fill(pen, color, SN_PAPER);
}

void sn_draw_targets(const sn_pen *pen, const sn_actor *actor, const sn_pose *pose, double time)
{
    const sn_constraints *constraints = &actor->constraints;
    for (int i = 0; i < constraints->ik_count; i++) {
        const sn_ik *ik = &constraints->iks[i];
        const sn_vec2 target = sn_apply(pen->camera, sn_anchor_position(&ik->target, pose->bones));
        const sn_vec2 tip = tip_of(pen, actor->rig, pose, ik->lower);
        /* A bend's end is a place on the art, not the tip of a bone. */
        if (!ik->joint && sn_distance(tip, target) > pen->unit) {
            sn_pen_line(pen, tip, target);
            sn_pen_stroke_with_halo(pen, ik->must_reach ? SN_ALARM : chain_color, 1.2);
        }
        draw_crosshair(pen, target);
    }
    const double slack = 1e-6; /* seconds, for times that were rounded as text */
    for (int i = 0; i < constraints->contact_count; i++) {
        const sn_contact *contact = &constraints->contacts[i];
        if (time >= contact->from - slack && time <= contact->to + slack) {
            draw_contact(pen, contact, pose);
        }
    }
}
