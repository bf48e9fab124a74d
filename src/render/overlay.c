#include "render/overlay.h"

#include "render/composition.h"
#include "render/folds.h"
#include "render/skeleton.h"
#include "rig/stroke/path.h"

enum {
    TRIANGLES_PER_STROKE = 32 /* cairo slows down on paths that cross themselves often */
};

/* Mid-blue shows on both light and dark paint. */
static const sn_color wire_color = {0.05, 0.42, 0.85, 0.85};

/* Lines thin out with the triangles, so that a dense mesh does not black out its art. */
static double wire_width(const sn_pen *pen, const sn_mesh *mesh, const sn_vec2 *points)
{
    double length = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i].corner;
        const sn_vec2 edge = sn_sub(points[corner[1]], points[corner[0]]);
        length += sn_length(sn_apply_linear(pen->camera, edge)) / mesh->triangle_count;
    }
    return sn_clamp(length / (12 * pen->unit), 0.2, 0.7);
}

/* Inner edges get both their triangles' strokes. */
static void draw_wire(const sn_pen *pen, const sn_mesh *mesh, const sn_vec2 *points)
{
    const double width = wire_width(pen, mesh, points);
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i].corner;
        for (int k = 0; k < 3; k++) {
            sn_pen_line(pen, sn_apply(pen->camera, points[corner[k]]),
                        sn_apply(pen->camera, points[corner[(k + 1) % 3]]));
        }
        if ((i + 1) % TRIANGLES_PER_STROKE == 0 || i + 1 == mesh->triangle_count) {
            sn_pen_stroke(pen, wire_color, width);
        }
    }
}

static bool add_curve(void *cairo, sn_cubic piece, bool hidden)
{
    const sn_vec2 *p = piece.p;
    if (!hidden) {
        cairo_move_to(cairo, p[0].x, p[0].y);
        cairo_curve_to(cairo, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    }
    return true;
}

/* The author's vertices are rings, and those added for bending are dots. */
static void draw_outline(const sn_pen *pen, const sn_outline *outline, const sn_vec2 *points)
{
    const sn_vertex *vertices = sn_outline_posed(outline, points);
    const int count = outline->posed_count;
    const int segments = sn_outline_segment_count(outline);
    const sn_box view = sn_box_grow((sn_box){.max = pen->size}, 2 * pen->unit);
    for (int i = 0; i < (outline->closed ? count : count - 1); i++) {
        const sn_cubic segment =
            sn_cubic_transformed(sn_segment_of(vertices, count, i), pen->camera);
        sn_cubic_split_by_view(segment, view, add_curve, pen->cairo);
        sn_pen_stroke(pen, wire_color, 0.9);
    }
    int authored = 0;
    int next_authored = 0;
    for (int i = 0; i < count; i++) {
        const bool is_authored = i == next_authored;
        if (is_authored) {
            next_authored +=
                outline->pieces && authored < segments ? outline->pieces[authored++] : 1;
        }
        sn_pen_circle(pen, sn_apply(pen->camera, vertices[i].point),
                      (is_authored ? 2.8 : 0.8) * pen->unit);
        sn_pen_fill(pen, is_authored ? SN_PAPER : wire_color, wire_color);
    }
}

static void draw_outlines(const sn_pen *pen, const sn_drawing *drawing, const sn_vec2 *points)
{
    for (int i = 0; i < drawing->node_count; i++) {
        for (int k = 0; k < drawing->nodes[i]->outline_count; k++) {
            draw_outline(pen, &drawing->nodes[i]->outlines[k], points);
        }
    }
}

static void draw_marks(const sn_pen *pen, const sn_renderer *renderer, const sn_frame *frame,
                       int index)
{
    const sn_overlays *overlays = &renderer->options.overlays;
    const sn_actor *actor = &renderer->trace->actors[index];
    const sn_rig *rig = actor->rig;
    const sn_pose *pose = &frame->poses[index];
    for (int part = 0; overlays->wire && part < rig->part_count; part++) {
        if (!sn_pose_shows(pose, part)) {
            continue;
        }
        if (rig->parts[part].mesh) {
            draw_wire(pen, rig->parts[part].mesh, pose->points[part]);
        } else if (rig->parts[part].drawing) {
            draw_outlines(pen, rig->parts[part].drawing, pose->points[part]);
        }
    }
    if (overlays->constraints) {
        sn_draw_chains(pen, actor, pose);
    }
    if (overlays->bones || overlays->bone_names) {
        sn_draw_bones(pen, rig, pose);
    }
    if (overlays->constraints) {
        sn_draw_targets(pen, actor, pose, frame->time);
    }
    for (int part = 0; part < rig->part_count; part++) {
        const bool *inked = renderer->actors[index].parts[part].inked;
        if (inked && sn_pose_shows(pose, part)) {
            sn_draw_folds(pen, actor, part, inked, pose, renderer->trace->tolerances.area,
                          overlays->rings);
        }
    }
}

bool sn_has_line_overlays(const sn_overlays *overlays)
{
    return overlays->wire || overlays->bones || overlays->bone_names || overlays->constraints ||
           overlays->folds || overlays->rings;
}

bool sn_draw_overlays(sn_context *cx, const sn_renderer *renderer, const sn_frame *frame,
                      sn_canvas *canvas)
{
    const sn_overlays *overlays = &renderer->options.overlays;
    if (!sn_has_line_overlays(overlays)) {
        return true;
    }
    const sn_trace *trace = renderer->trace;
    const sn_vec2 size = {canvas->width, canvas->height};
    const sn_framing framing = frame->dissolve > 0.5 ? frame->incoming : frame->framing;
    sn_pen pen = {
        .cairo = sn_canvas_begin_paths(canvas),
        .size = size,
        .unit = sn_clamp(sqrt(size.x * size.y) / 560, 0.6, 4),
    };
    for (int i = 0; i < trace->actor_count; i++) {
        if (sn_shot_shows(renderer, frame, framing, i)) {
            pen.camera = sn_actor_camera(renderer, frame, framing, i);
            draw_marks(&pen, renderer, frame, i);
        }
    }
    SN_SCRATCH(scratch, cx);
    sn_label_boxes taken = {0};
    bool ok = true;
    for (int i = 0; ok && overlays->bone_names && i < trace->actor_count; i++) {
        if (!sn_shot_shows(renderer, frame, framing, i)) {
            continue;
        }
        pen.camera = sn_actor_camera(renderer, frame, framing, i);
        ok = sn_draw_bone_names(&scratch, &pen, trace->actors[i].rig, &frame->poses[i],
                                renderer->actors[i].labelled, &taken);
    }
    return sn_canvas_end_paths(cx, pen.cairo) && ok;
}
