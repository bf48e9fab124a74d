#include "build/figure/humanoid.h"

#include <string.h>

#include "base/text.h"
#include "build/figure/mouth.h"
#include "build/puppet/body/body.h"
#include "build/puppet/clearance.h"
#include "build/puppet/skeleton.h"
#include "sinew/build.h"

static const char TRUNK_NAME[] = "body";

typedef struct maker {
    sn_context *cx;
    const sn_parting *parting;
    const sn_figure_joints *joints;
    const sn_humanoid_options *options;
    sn_rig *rig;
    sn_puppet puppet;
    sn_image sheet; /* of the picture's size; clear between pieces */
} maker;

/* Takes what is on the sheet as the next piece, unless it is blank. */
static bool add_piece(maker *self, sn_role role, sn_side side, const char *name, double spacing)
{
    const int margin = 4;
    SN_SCRATCH(scratch, self->cx);
    const sn_image *sheet = &self->sheet;
    const sn_box ink = sn_image_ink_box(sheet, 0);
    if (sn_box_is_empty(ink) || sn_failed(self->cx)) {
        return !sn_failed(self->cx);
    }
    const sn_vec2 size = sn_box_size(ink);
    const sn_image image =
        sn_image_blank(&scratch, (int)size.x + 2 * margin, (int)size.y + 2 * margin);
    for (int y = 0; image.rgba && y < (int)size.y; y++) {
        uint8_t *row = sn_image_pixel(sheet, (int)ink.min.x, (int)ink.min.y + y);
        memcpy(sn_image_pixel(&image, margin, margin + y), row, 4 * (size_t)size.x);
        memset(row, 0, 4 * (size_t)size.x);
    }
    sn_mesh mesh = sn_mesh_defaults();
    mesh.origin = sn_sub((sn_vec2){margin, margin}, ink.min);
    mesh.density = self->options->density;
    mesh.spacing = sn_max(round(spacing), 2);
    mesh.picture = image.rgba ? self->options->add_picture(self->cx, self->rig, name, &image) : -1;
    sn_art_piece piece = {role, side, .source = name, .art = sn_part_defaults()};
    piece.art.mesh = SN_COPY(self->cx, sn_mesh, &mesh, 1);
    return mesh.picture >= 0 && piece.art.mesh && SN_PUSH(self->cx, &self->puppet.pieces, piece);
}

static bool add_limb(maker *self, int index)
{
    const sn_sleeve *sleeve = &self->parting->sleeves[index];
    const double length = sleeve->stations.count * sleeve->stride;
    const char *name = sn_sided_name(self->cx, sleeve->is_arm ? "*Arm" : "*Leg", sleeve->side);
    if (!sn_parting_paint(self->cx, self->parting, index, &self->sheet)) {
        return false;
    }
    if (!sleeve->is_arm) {
        sn_parting_paint_socket(self->parting, sleeve, &self->sheet);
    }
    return add_piece(self, sleeve->is_arm ? SN_ROLE_ARM : SN_ROLE_LEG, sleeve->side, name,
                     length / 26);
}

static bool add_trunk(maker *self, double spacing)
{
    sn_context *cx = self->cx;
    const sn_image *picture = self->parting->shape->picture;
    if (!sn_parting_paint(cx, self->parting, SN_TRUNK, &self->sheet)) {
        return false;
    }
    if (!self->joints->has_mouth) {
        return add_piece(self, SN_ROLE_TORSO, SN_SIDE_NONE, TRUNK_NAME, spacing);
    }
    SN_SCRATCH(scratch, cx);
    sn_mouth_chart traced;
    if (!sn_mouth_trace(&scratch, picture, self->joints->mouth, &traced) ||
        !sn_mouth_paint_out(cx, &traced, &self->sheet)) {
        return false;
    }
    const sn_vec2 middle = sn_lerp(self->joints->mouth[0], self->joints->mouth[1], 0.5);
    self->puppet.face_bone = sn_trunk_bone_at(cx, self->parting, self->joints, middle);
    const sn_node shape = sn_mouth_shape(cx, &traced, self->options->density);
    sn_art_piece mouth = {SN_ROLE_MOUTH, .source = "mouth"};
    return !sn_failed(cx) && add_piece(self, SN_ROLE_TORSO, SN_SIDE_NONE, TRUNK_NAME, spacing) &&
           sn_body_make_art(cx, self->rig, &shape, 1, &mouth.art) &&
           SN_PUSH(cx, &self->puppet.pieces, mouth);
}

static bool add_pieces(maker *self)
{
    const sn_parting *parting = self->parting;
    const double spacing = parting->shape->height / 45;
    for (int i = 0; i < parting->sleeve_count && !sn_failed(self->cx); i++) {
        const sn_sleeve *sleeve = &parting->sleeves[i];
        if (sleeve->is_arm) {
            sn_parting_paint_socket(parting, sleeve, &self->sheet);
            add_piece(self, SN_ROLE_UPPER_ARM, sleeve->side,
                      sn_sided_name(self->cx, "*ShoulderCap", sleeve->side), spacing);
        } else {
            add_limb(self, i);
        }
    }
    add_trunk(self, spacing);
    for (int i = 0; i < parting->sleeve_count && !sn_failed(self->cx); i++) {
        if (parting->sleeves[i].is_arm) {
            add_limb(self, i);
        }
    }
    return !sn_failed(self->cx);
}

static bool is_body(const sn_parting *parting, sn_vec2 place)
{
    const int owner = sn_parting_owner(parting, place);
    return sn_figure_shape_has(parting->shape, place) &&
           (owner == SN_TRUNK || !parting->sleeves[owner].is_arm);
}

static bool hangs_clear(const sn_parting *parting, const sn_sleeve *arm, int degrees)
{
    const int outward = arm->side == SN_SIDE_LEFT ? 1 : -1;
    const sn_vec2 way = sn_direction(90 - outward * degrees);
    const double room = sn_max(0.7 * arm->radius, 0.035 * parting->shape->height);
    for (int i = arm->stations.count / 2; i < arm->stations.count; i++) {
        const sn_vec2 axis = sn_add(arm->joints[0], sn_scale(way, arm->stations.items[i].along));
        for (int inward = 0; inward <= room; inward++) {
            if (is_body(parting, sn_add(axis, sn_scale(sn_perpendicular(way), outward * inward)))) {
                return false;
            }
        }
    }
    return true;
}

static void place_joints(maker *self)
{
    const sn_figure_joints *joints = self->joints;
    sn_puppet *puppet = &self->puppet;
    double ahead = 0;
    for (int kind = 0; kind < SN_JOINT_COUNT; kind++) {
        for (int side = 0; side < SN_SIDE_COUNT; side++) {
            puppet->joints[kind][side] = joints->at[kind][side];
            puppet->joints[kind][side].point =
                sn_scale(joints->at[kind][side].point, 1 / self->options->density);
        }
    }
    for (int i = 0; i < self->parting->sleeve_count; i++) {
        const sn_sleeve *limb = &self->parting->sleeves[i];
        int degrees = 0;
        while (limb->is_arm && puppet->view != SN_VIEW_SIDE && degrees < SN_WIDEST_ARM_REST &&
               !hangs_clear(self->parting, limb, degrees)) {
            degrees++;
        }
        puppet->arm_clearance[limb->side] = sn_max(puppet->arm_clearance[limb->side], degrees);
        ahead += limb->is_arm ? 0 : limb->joints[3].x - limb->joints[2].x;
    }
    puppet->facing = puppet->view != SN_VIEW_FRONT && ahead < 0 ? -1 : 1;
}

bool sn_humanoid_make(sn_context *cx, const sn_parting *parting, const sn_figure_joints *joints,
                      const sn_humanoid_options *options, sn_rig *rig, sn_figure *notes)
{
    SN_SCRATCH(scratch, cx);
    const sn_image *picture = parting->shape->picture;
    maker self = {cx,
                  parting,
                  joints,
                  options,
                  rig,
                  {.view = options->view, .keeps_paint_order = true, .is_cut_to_fit = true},
                  sn_image_blank(&scratch, picture->width, picture->height)};
    place_joints(&self);
    if (!self.sheet.rgba || !add_pieces(&self) ||
        !sn_puppet_assemble(cx, &self.puppet, options->standard, rig, notes) ||
        !sn_rig_build(cx, rig)) {
        return false;
    }
    const int trunk = SN_FIND(rig->parts, rig->part_count, TRUNK_NAME);
    return trunk < 0 ||
           sn_trunk_weigh(cx, parting, joints, rig, &rig->parts[trunk], options->density);
}
