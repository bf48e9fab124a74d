/* Where layers are: by their keys, their parents, the ground that scrolls and the camera. */
#include "animate/scene/set.h"
#include "base/error.h"
#include "geometry/box.h"
#include "rig/play/envelope.h"

sn_affine sn_own_frame(const sn_set *set, int layer, double time)
{
    const sn_scene_layer *own = set->members[layer].layer;
    sn_vec2 scale = sn_scale(sn_set_point(set, &own->scale, time), own->size);
    if (sn_set_number(set, &own->mirror, time) >= 0.5) {
        scale.x = -scale.x;
    }
    return sn_affine_make(sn_set_point(set, &own->position, time),
                          sn_set_number(set, &own->rotation, time), scale);
}

/* On a socket, a child keeps the axes of the parent's rig at rest. */
static sn_affine parent_frame(sn_set *set, const sn_place *parent, double time)
{
    if (parent->layer < 0) {
        return SN_IDENTITY;
    }
    if (parent->spot.bone < 0) {
        return sn_final_placement(set, parent->layer, time);
    }
    const sn_step_result *posed = sn_set_posed_step(set, parent->layer, SN_STEP_HOLDING, time);
    const sn_bone *bone = &set->members[parent->layer].layer->rig->bones[parent->spot.bone];
    sn_socket at_rest = parent->spot;
    at_rest.bone = 0;
    sn_affine rest = sn_socket_frame(&at_rest, &bone->setup);
    rest.x = rest.y = 0;
    const sn_affine now = sn_socket_frame(&parent->spot, posed->pose.bones);
    return sn_compose(posed->placement, sn_compose(now, sn_invert(rest)));
}

/* In stage units. A walk that mirrors the rig's root also turns its ground round. */
static sn_vec2 ground_shift(sn_set *set, int walker, double time)
{
    const sn_member *member = &set->members[walker];
    const sn_rig *rig = member->layer->rig;
    const sn_pose *pose = &sn_set_posed_step(set, walker, SN_STEP_FREE, time)->pose;
    const bool is_turned = sn_determinant(pose->bones[0]) * sn_determinant(rig->bones[0].setup) < 0;
    const double forward = rig->anatomy ? rig->anatomy->leg_unit * rig->anatomy->facing : 1;
    const double back = pose->controls[member->ground] * (is_turned ? forward : -forward);
    return sn_apply_linear(sn_set_step(set, walker, SN_STEP_PLACED, time)->placement,
                           (sn_vec2){back, 0});
}

/* With `share` of each of its moves away from showing the canvas as it is. */
static sn_affine camera_at(sn_set *set, double time, double share)
{
    const sn_camera *camera = &set->shot->camera;
    const sn_vec2 middle = sn_box_middle(set->shot->canvas);
    sn_vec2 center = sn_set_point(set, &camera->center, time);
    if (camera->followed.layer >= 0) {
        const sn_vec2 travel =
            sn_sub(sn_place_position(set, &camera->followed, time), set->follow_start);
        center.x += camera->follow_amount.x * travel.x;
        center.y += camera->follow_amount.y * travel.y;
    }
    const double zoom = sn_set_number(set, &camera->zoom, time);
    if (!(zoom > 0)) {
        sn_fail(set->cx, set->shot->file, "camera.zoom", "it is %g at %g s; keep it above 0", zoom,
                time);
        return SN_IDENTITY;
    }
    const double scale = pow(zoom, share);
    const double turn = -share * sn_set_number(set, &camera->rotation, time);
    return sn_compose(sn_affine_make(middle, turn, (sn_vec2){scale, scale}),
                      sn_translation(sn_scale(sn_lerp(middle, center, share), -1)));
}

sn_affine sn_set_camera(sn_set *set, double time)
{
    return camera_at(set, time, 1);
}

sn_affine sn_surroundings(sn_set *set, int layer, double time)
{
    const sn_scene_layer *own = set->members[layer].layer;
    sn_affine frame = parent_frame(set, &own->parent, time);
    if (own->walker >= 0) {
        const sn_vec2 shift = sn_scale(ground_shift(set, own->walker, time), own->scroll_rate);
        frame = sn_compose(sn_translation(shift), frame);
    }
    return frame;
}

sn_affine sn_parallax(sn_set *set, int layer, double time)
{
    double share = 1;
    for (int at = layer; at >= 0; at = set->members[at].layer->parent.layer) {
        share *= set->members[at].layer->parallax;
    }
    return share == 1 ? SN_IDENTITY
                      : sn_compose(sn_invert(camera_at(set, time, 1)), camera_at(set, time, share));
}

sn_affine sn_base_placement(sn_set *set, int layer, double time)
{
    const sn_vec2 anchor = set->members[layer].layer->anchor;
    return sn_compose(sn_prop_frame(set, layer, time), sn_translation(sn_scale(anchor, -1)));
}

sn_affine sn_final_placement(sn_set *set, int layer, double time)
{
    const sn_scene_layer *own = set->members[layer].layer;
    bool sits = false;
    for (int i = 0; i < own->reach_count; i++) {
        sits = sits || sn_socket_is_seat(&own->rig->sockets[own->reaches[i].socket]);
    }
    return sn_set_step(set, layer, sits ? SN_STEP_REACHING : SN_STEP_PLACED, time)->placement;
}

sn_vec2 sn_place_position(sn_set *set, const sn_place *place, double time)
{
    const sn_vec2 offset = sn_set_point(set, &place->offset, time);
    if (place->layer < 0) {
        return offset;
    }
    if (place->spot.bone < 0) {
        return sn_add(sn_apply(sn_final_placement(set, place->layer, time), place->spot.point),
                      offset);
    }
    const sn_step_result *posed = sn_set_posed_step(set, place->layer, SN_STEP_HOLDING, time);
    const sn_vec2 point = sn_apply(posed->pose.bones[place->spot.bone], place->spot.point);
    return sn_add(sn_apply(posed->placement, point), offset);
}

double sn_layer_opacity(const sn_set *set, int layer, double time)
{
    double opacity = 1;
    for (int at = layer; at >= 0; at = set->members[at].layer->parent.layer) {
        const sn_scene_layer *own = set->members[at].layer;
        const double entry = own->span.fade_in > 0 ? own->span.from : -INFINITY;
        const double exit = own->span.fade_out > 0 ? own->span.to : INFINITY;
        const sn_time_span fades = {entry, exit, own->span.fade_in, own->span.fade_out};
        opacity *=
            sn_clamp(sn_set_number(set, &own->opacity, time), 0, 1) * sn_span_weight(&fades, time);
    }
    return opacity;
}
