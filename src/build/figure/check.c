#include "build/figure/check.h"

#include "build/puppet/skeleton.h"
#include "build/recognise/names.h"
#include "geometry/box.h"
#include "render/canvas.h"
#include "render/font.h"

enum {
    PANEL_WIDTH = 620,
    PANEL_HEIGHT = 680,
    TITLE_HEIGHT = 36,
    MARGIN = 30,
    SUBSAMPLES = 3
};

static const sn_color GUESSED = {0.93, 0.42, 0, 1};
static const sn_color GIVEN = {0.8, 0, 0.8, 1};
/* Paper left round the figure shows against it. */
static const sn_color BACKDROP = {0.36, 0.62, 0.66, 1};
static const sn_color GROUND = {0.95, 0.955, 0.965, 1};
static const sn_color TINTS[SN_TRUNK + 1] = {{0.1, 0.7, 0.3, 1},
                                             {0.2, 0.45, 1, 1},
                                             {0.95, 0.75, 0, 1},
                                             {0.95, 0.25, 0.35, 1},
                                             {0.7, 0.7, 0.72, 1}};

static sn_affine camera_for(sn_box ink, int panel)
{
    const sn_vec2 size = sn_box_size(ink);
    const double zoom =
        sn_min((PANEL_WIDTH - 2 * MARGIN) / size.x, (PANEL_HEIGHT - 2 * MARGIN) / size.y);
    const sn_vec2 middle = {(panel + 0.5) * PANEL_WIDTH, TITLE_HEIGHT + PANEL_HEIGHT / 2.0};
    const sn_vec2 shift = sn_sub(middle, sn_scale(sn_box_middle(ink), zoom));
    return (sn_affine){zoom, 0, 0, zoom, shift.x, shift.y};
}

static sn_color shade(const sn_figure_findings *findings, int panel, sn_vec2 place)
{
    const sn_color drawn = sn_image_color(findings->picture, place);
    sn_color color = sn_with_alpha(drawn, 1);
    if (panel == 0) {
        return sn_color_between(BACKDROP, color, drawn.alpha);
    }
    if (findings->parting) {
        color = sn_color_between(color, TINTS[sn_parting_owner(findings->parting, place)], 0.55);
    }
    return sn_color_between(GROUND, color, 0.7 * drawn.alpha);
}

static void paint_panel(const sn_figure_findings *findings, int panel, sn_affine camera,
                        const sn_canvas *canvas)
{
    const sn_affine back = sn_invert(camera);
    for (int y = TITLE_HEIGHT; y < canvas->height; y++) {
        for (int x = panel * PANEL_WIDTH; x < (panel + 1) * PANEL_WIDTH; x++) {
            sn_color mean = {0};
            for (int i = 0; i < SUBSAMPLES; i++) {
                const sn_vec2 at = {x + (i + 0.5) / SUBSAMPLES,
                                    y + (2 * i % SUBSAMPLES + 0.5) / SUBSAMPLES};
                const sn_color sample = shade(findings, panel, sn_apply(back, at));
                mean = sn_color_between(mean, sample, 1.0 / (i + 1));
            }
            sn_canvas_row(canvas, y)[x] = sn_pixel_of(mean);
        }
    }
}

static void draw_bone(const sn_pen *pen, sn_joint from, sn_joint to)
{
    if (sn_joint_is_known(from) && sn_joint_is_known(to)) {
        sn_pen_line(pen, sn_apply(pen->camera, from.point), sn_apply(pen->camera, to.point));
        sn_pen_stroke_with_halo(pen, SN_INK, 1.5);
    }
}

/* The name stands on the joint's outer side. */
static void draw_joint(const sn_pen *pen, sn_joint joint, int kind, sn_side side)
{
    const sn_vec2 at = sn_apply(pen->camera, joint.point);
    const sn_phrase name = sn_sided_word(SN_JOINT_WORDS, kind, side);
    const sn_vec2 size = sn_text_size(name.text, 1);
    const double x = side == SN_SIDE_RIGHT ? at.x - 8 - size.x : at.x + 8;
    const bool is_minor = kind == SN_JOINT_FINGERTIP || kind >= SN_JOINT_HEEL;
    sn_pen_circle(pen, at, is_minor ? 2.5 : 4.5);
    sn_pen_fill(pen, joint.evidence == SN_EVIDENCE_SHAPE ? GUESSED : GIVEN, SN_PAPER);
    if (!is_minor) {
        const sn_vec2 corner = {sn_clamp(x, PANEL_WIDTH, pen->size.x - size.x), at.y - size.y / 2};
        sn_draw_text(pen, name.text, corner, 1, SN_INK);
    }
}

static void draw_joints(const sn_pen *pen, const sn_figure_joints *joints)
{
    const sn_joint neck = joints->at[SN_JOINT_NECK][SN_SIDE_NONE];
    const sn_joint pelvis = joints->at[SN_JOINT_PELVIS][SN_SIDE_NONE];
    draw_bone(pen, pelvis, neck);
    draw_bone(pen, neck, joints->at[SN_JOINT_CROWN][SN_SIDE_NONE]);
    SN_EACH_SIDE (side) {
        draw_bone(pen, neck, joints->at[SN_JOINT_SHOULDER][side]);
        draw_bone(pen, pelvis, joints->at[SN_JOINT_HIP][side]);
        for (int kind = SN_JOINT_SHOULDER; kind < SN_JOINT_TOE; kind++) {
            if (kind != SN_JOINT_FINGERTIP) {
                draw_bone(pen, joints->at[kind][side], joints->at[kind + 1][side]);
            }
        }
    }
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        for (sn_side side = SN_SIDE_NONE; side < SN_SIDE_COUNT; side++) {
            if (sn_joint_is_known(joints->at[kind][side])) {
                draw_joint(pen, joints->at[kind][side], kind, side);
            }
        }
    }
}

static void draw_mouth(const sn_pen *pen, const sn_figure_joints *joints)
{
    for (int i = 0; joints->has_mouth && i < SN_COUNT(joints->mouth); i++) {
        sn_pen_circle(pen, sn_apply(pen->camera, joints->mouth[i]), 2.5);
        sn_pen_fill(pen, GIVEN, SN_PAPER);
    }
}

static void draw_row(const sn_pen *pen, const char *name, int row, bool is_given)
{
    const double y = sn_apply(pen->camera, (sn_vec2){0, row}).y;
    const sn_color color = is_given ? GIVEN : GUESSED;
    sn_pen_line(pen, (sn_vec2){PANEL_WIDTH, y}, (sn_vec2){pen->size.x, y});
    sn_pen_stroke_with_halo(pen, color, 1.5);
    sn_draw_text(pen, name, (sn_vec2){PANEL_WIDTH + 6, y - 14}, 1, color);
}

static void draw_proportions(const sn_pen *pen, const sn_proportions *shape)
{
    sn_pen_line(pen, sn_apply(pen->camera, (sn_vec2){shape->axis, shape->box.min.y}),
                sn_apply(pen->camera, (sn_vec2){shape->axis, shape->box.max.y}));
    sn_pen_stroke_with_halo(pen, SN_INK, 1.5);
    draw_row(pen, "neckRow", shape->neck_row, shape->is_neck_given);
    draw_row(pen, "hipRow", shape->hip_row, false);
    draw_row(pen, "footRow", shape->foot_row, false);
}

bool sn_figure_check_picture(sn_context *cx, const sn_figure_findings *findings, sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    sn_canvas canvas;
    *image = sn_image_blank(cx, 2 * PANEL_WIDTH, TITLE_HEIGHT + PANEL_HEIGHT);
    if (!image->rgba || !sn_canvas_init(&scratch, &canvas, image->width, image->height)) {
        return false;
    }
    const sn_box ink = sn_image_ink_box(findings->picture, SN_INK_ALPHA);
    sn_canvas_clear(&canvas, sn_canvas_area(&canvas), sn_pixel_of(SN_PAPER));
    for (int panel = 0; panel < 2; panel++) {
        paint_panel(findings, panel, camera_for(ink, panel), &canvas);
    }
    const sn_pen pen = {
        sn_canvas_begin_paths(&canvas), camera_for(ink, 1), {image->width, image->height}, 1};
    sn_draw_text(&pen, "cut-out", (sn_vec2){10, 10}, 2, SN_INK);
    sn_draw_text(&pen, findings->joints ? "humanoid: parts and joints" : "whole figure",
                 (sn_vec2){PANEL_WIDTH + 10, 10}, 2, SN_INK);
    if (findings->joints) {
        draw_joints(&pen, findings->joints);
        draw_mouth(&pen, findings->joints);
    } else {
        draw_proportions(&pen, findings->proportions);
    }
    const bool is_drawn = sn_canvas_end_paths(cx, pen.cairo);
    sn_canvas_export(&canvas, image);
    return is_drawn;
}
