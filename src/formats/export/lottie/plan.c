/* The timeline and the spaces, which surveying, baking and verifying share. */
#include "formats/export/lottie/plan.h"

#include "base/text.h"

typedef struct showing {
    const sn_lottie *lottie;
    sn_lottie_frame_visitor *visit;
    void *user;
} showing;

static bool show_frame(void *user, const sn_reel_frame *frame)
{
    const showing *self = user;
    const sn_reel *reel = self->lottie->reel;
    if (frame->animation < 0) {
        return reel->animation_count > 0 ||
               self->visit(self->user, frame->pose, (sn_lottie_moment){0});
    }
    const sn_animation *animation = &reel->animations[frame->animation];
    const int number = frame->index - animation->first;
    const double time = number * (self->lottie->rate / animation->rate);
    /* Rounded down, so that a step has been taken when a player comes to its time. */
    const double rounded =
        floor(1e3 * (self->lottie->starts[frame->animation] + time) + 1e-6) / 1e3;
    return self->visit(self->user, frame->pose,
                       (sn_lottie_moment){frame->index, rounded, number == 0});
}

bool sn_lottie_play(const sn_lottie *lottie, sn_lottie_frame_visitor *visit, void *user)
{
    showing self = {lottie, visit, user};
    return sn_reel_play(lottie->cx, lottie->reel, show_frame, &self);
}

static sn_affine to_pixels(const sn_lottie *lottie, sn_vec2 corner)
{
    const double density = lottie->density;
    return (sn_affine){density, 0, 0, density, -density * corner.x, -density * corner.y};
}

sn_affine sn_lottie_camera(const sn_lottie *lottie)
{
    return to_pixels(lottie, lottie->view.min);
}

static sn_affine carry_of(const sn_lottie *lottie, int part, const sn_pose *pose)
{
    return lottie->parts[part].is_unhitched ? SN_IDENTITY
                                            : sn_pose_ink_carry(lottie->rig, part, pose);
}

sn_affine sn_lottie_placement(const sn_lottie *lottie, int part, const sn_pose *pose)
{
    const sn_lottie_part *plan = &lottie->parts[part];
    const sn_mesh *mesh = lottie->rig->parts[part].mesh;
    if (!mesh) {
        return sn_compose(carry_of(lottie, part, pose),
                          sn_invert(to_pixels(lottie, plan->bounds.min)));
    }
    sn_vec2 texels[3];
    sn_vec2 points[3];
    for (int i = 0; i < 3; i++) {
        texels[i] = mesh->texels[plan->anchors[i]];
        points[i] = pose->points[part][plan->anchors[i]];
    }
    return sn_affine_between(texels, points);
}

sn_vec2 sn_lottie_part_size(const sn_lottie *lottie, int part)
{
    const sn_mesh *mesh = lottie->rig->parts[part].mesh;
    if (mesh) {
        const sn_image *image = &lottie->rig->pictures[mesh->picture].image;
        return (sn_vec2){image->width, image->height};
    }
    const sn_vec2 size = sn_scale(sn_box_size(lottie->parts[part].bounds), lottie->density);
    return (sn_vec2){ceil(size.x), ceil(size.y)};
}

sn_posed_drawing sn_lottie_posed(const sn_lottie *lottie, int part, const sn_pose *pose)
{
    const sn_part *art = &lottie->rig->parts[part];
    sn_posed_drawing posed = {
        .cx = lottie->cx,
        .part = art,
        .points = art->points,
        .looks = pose->looks[part],
        .camera = to_pixels(lottie, lottie->parts[part].bounds.min),
        .carry = SN_IDENTITY,
        .ink_carry = SN_IDENTITY,
        .is_rigid = sn_part_is_rigid(art),
    };
    if (!posed.is_rigid || art->even_ink) {
        posed.points = pose->points[part];
        posed.camera = sn_compose(posed.camera, sn_invert(carry_of(lottie, part, pose)));
        posed.carry = sn_pose_carry(lottie->rig, part, pose);
        posed.ink_carry = sn_pose_ink_carry(lottie->rig, part, pose);
    }
    return posed;
}

static bool has_shapes(const sn_node *node)
{
    bool found = node->outline_count > 0;
    for (int i = 0; i < node->child_count && !found; i++) {
        found = has_shapes(&node->children[i]);
    }
    return found && (!node->clip || has_shapes(node->clip));
}

bool sn_lottie_node_shows(const sn_posed_drawing *posed, const sn_node *node,
                          const sn_lottie_node *plan)
{
    return (plan->is_clip || sn_posed_look(posed, node)->opacity > 0) && has_shapes(node);
}

bool sn_lottie_mark_shows(const sn_posed_drawing *posed, const sn_node *node,
                          const sn_lottie_node *plan, sn_mark_kind kind)
{
    if (!sn_lottie_node_shows(posed, node, plan)) {
        return false;
    }
    if (plan->is_clip) {
        return kind == SN_MARK_FILL && node->outline_count > 0;
    }
    sn_mark_kind kinds[2];
    const int count = sn_posed_mark_kinds(posed, node, kinds);
    return count == 2 || (count == 1 && kinds[0] == kind);
}

typedef struct walker {
    const sn_posed_drawing *posed;
    sn_lottie_node *plans;
    sn_lottie_node_visitor *visit;
    void *user;
} walker;

static bool walk_from(const walker *self, const sn_node *node, bool is_clip)
{
    sn_lottie_node *plan = &self->plans[node->index];
    plan->is_clip = is_clip;
    bool goes_on = self->visit(self->user, self->posed, node, plan);
    if (!sn_lottie_node_shows(self->posed, node, plan)) {
        return goes_on;
    }
    for (int i = 0; i < node->child_count && goes_on; i++) {
        goes_on = walk_from(self, &node->children[i], is_clip);
    }
    return goes_on && (!node->clip || walk_from(self, node->clip, true));
}

bool sn_lottie_walk(const sn_posed_drawing *posed, sn_lottie_node *plans,
                    sn_lottie_node_visitor *visit, void *user)
{
    const walker self = {posed, plans, visit, user};
    return walk_from(&self, &posed->part->drawing->root, false);
}

bool sn_lottie_refuse(const sn_lottie *lottie, const sn_part *part, const sn_node *node,
                      const char *fault)
{
    const sn_phrase place = node->name ? sn_phrase_of("part %s, %s", part->name, node->name)
                                       : sn_phrase_of("part %s", part->name);
    return sn_fail(lottie->cx, lottie->rig->file, place.text,
                   "Lottie cannot carry %s; redraw it, or export glTF, Spine or a sprite sheet",
                   fault);
}
