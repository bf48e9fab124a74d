/* Morph transitions. Each end is a layer as the camera sees it, frozen into a drawing on the
 * film's canvas. */
#include "animate/scene/stage.h"
#include "base/text.h"
#include "render/posed_paint.h"
#include "sinew/morph.h"

static sn_outline frozen_outline(const sn_posed_drawing *posed, const sn_outline *outline)
{
    const int count = outline->posed_count;
    sn_vertex *vertices =
        SN_COPY(posed->cx, sn_vertex, sn_outline_posed(outline, posed->points), count);
    sn_vec2 *points = (sn_vec2 *)vertices;
    for (int i = 0; points && i < 3 * count; i++) {
        points[i] = sn_apply(posed->camera, points[i]);
    }
    return (sn_outline){.closed = outline->closed, .vertex_count = count, .vertices = vertices};
}

static void freeze_paint(const sn_posed_drawing *posed, const sn_node *node, sn_paint *paint,
                         sn_color *color)
{
    const sn_posed_paint frozen = sn_pose_paint(posed, node, paint, *color);
    *paint = frozen.paint;
    *color = frozen.color;
}

static bool freeze_node(const sn_posed_drawing *posed, const sn_node *node, sn_node *frozen)
{
    sn_context *cx = posed->cx;
    *frozen = (sn_node){.name = node->name,
                        .look = *sn_posed_look(posed, node),
                        .clip = node->clip ? SN_NEW(cx, sn_node, 1) : NULL,
                        .children = SN_NEW(cx, sn_node, node->child_count),
                        .outline_count = node->outline_count,
                        .outlines = SN_NEW(cx, sn_outline, node->outline_count),
                        .even_odd = node->even_odd,
                        .stroke_behind = node->stroke_behind,
                        .fill = node->fill,
                        .stroke = node->stroke};
    freeze_paint(posed, node, &frozen->fill, &frozen->look.fill);
    freeze_paint(posed, node, &frozen->stroke.paint, &frozen->look.stroke);
    frozen->stroke.pen = sn_compose(sn_compose(posed->camera, posed->ink_carry), node->stroke.pen);
    frozen->stroke.pen.x = frozen->stroke.pen.y = 0;
    for (int i = 0; i < node->outline_count && !sn_failed(cx); i++) {
        frozen->outlines[i] = frozen_outline(posed, &node->outlines[i]);
    }
    for (int i = 0; i < node->child_count && !sn_failed(cx); i++) {
        if (sn_posed_look(posed, &node->children[i])->opacity > 0) {
            freeze_node(posed, &node->children[i], &frozen->children[frozen->child_count++]);
        }
    }
    return !sn_failed(cx) && (!node->clip || freeze_node(posed, node->clip, frozen->clip));
}

static bool freeze_parts(sn_context *cx, const sn_rig *rig, const sn_pose *pose, sn_affine camera,
                         sn_node *root)
{
    root->children = SN_NEW(cx, sn_node, rig->part_count);
    for (int place = 0; place < rig->part_count && !sn_failed(cx); place++) {
        const int part = sn_pose_part_at(rig, pose, place);
        sn_posed_drawing posed;
        if (sn_pose_shows(pose, part) &&
            sn_posed_drawing_init(cx, &posed, rig, part, pose, camera, (sn_vec2){1, 1})) {
            freeze_node(&posed, &rig->parts[part].drawing->root,
                        &root->children[root->child_count++]);
        }
    }
    return !sn_failed(cx);
}

static const sn_rig *freeze_layer(sn_context *cx, const sn_stage *stage, sn_take *take, int layer,
                                  int frame)
{
    const sn_scene_layer *source = &take->set.shot->layers[layer];
    const double time = sn_take_time(take, frame);
    const sn_rig blank = {.file = source->name,
                          .canvas = stage->scene->canvas,
                          .picture_count = source->rig->picture_count,
                          .pictures = source->rig->pictures};
    sn_rig *rig = SN_COPY(cx, sn_rig, &blank, 1);
    sn_part *part = rig ? sn_rig_add_lone_part(cx, rig) : NULL;
    sn_drawing *drawing = SN_NEW(cx, sn_drawing, 1);
    sn_pose *pose = sn_pose_create(cx, source->rig);
    if (!part || !drawing || !pose) {
        return NULL;
    }
    const sn_staging staging = sn_take_pose(take, layer, time, pose);
    const sn_affine camera = sn_compose(sn_take_camera(take, time), staging.placement);
    part->drawing = drawing;
    drawing->root = sn_node_defaults();
    drawing->root.look.opacity = staging.opacity;
    return freeze_parts(cx, source->rig, pose, camera, &drawing->root) &&
                   sn_part_lay_out(cx, rig, part)
               ? rig
               : NULL;
}

static bool build_bridge(sn_context *cx, sn_stage *stage, int shot, sn_layer_pair pair,
                         sn_report *report)
{
    sn_take *take = &stage->takes[shot];
    const sn_rig *ends[] = {freeze_layer(cx, stage, take - 1, pair.from, take->first),
                            freeze_layer(cx, stage, take, pair.to, take->first + take->overlap)};
    sn_report *own = sn_report_create(cx);
    if (!ends[0] || !ends[1] || !own) {
        return false;
    }
    const sn_casting casting = {.name = sn_format(cx, "%s to %s", ends[0]->file, ends[1]->file),
                                .shot = -1,
                                .first = take->first,
                                .last = take->first + take->overlap,
                                .stride = 1};
    sn_morph_options options = sn_morph_defaults();
    options.rate = take->set.rate;
    options.frame_count = take->overlap + 1;
    options.easing = take->set.shot->transition.easing;
    own->measured = sn_figure_group(sn_figure_list(report->measured, "morphs"), NULL);
    sn_rig *rig = casting.name ? sn_morph_drawings(cx, ends, 2, &options, own) : NULL;
    const sn_bridge bridge = {rig ? sn_player_create(cx, rig, &(sn_play_options){0}) : NULL,
                              stage->actors.count};
    if (!bridge.player) {
        return sn_fail_within(cx, stage->scene->file,
                              sn_phrase_of("shots[%d].transition", shot).text);
    }
    sn_adopt_gates(report, own, casting.name);
    sn_constraints constraints = sn_player_clip(bridge.player)->constraints;
    constraints.intents = SN_COPY(cx, sn_intent, constraints.intents, constraints.intent_count);
    for (int i = 0; constraints.intents && i < constraints.intent_count; i++) {
        constraints.intents[i].from += take->first / options.rate;
        constraints.intents[i].to += take->first / options.rate;
    }
    return constraints.intents && SN_PUSH(cx, &stage->bridges, bridge) &&
           sn_stage_add_actor(cx, stage, rig, &constraints, casting);
}

bool sn_build_bridges(sn_context *cx, sn_stage *stage, int shot, sn_report *report)
{
    const sn_transition *transition = &stage->scene->shots[shot].transition;
    for (int i = 0; shot > 0 && i < transition->pair_count; i++) {
        if (!build_bridge(cx, stage, shot, transition->pairs[i], report)) {
            return false;
        }
    }
    return true;
}
