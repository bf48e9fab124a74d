/* From a reel to tracks: the timeline, the share of the tolerance that each track has, and keys. */
#include "base/error.h"
#include "base/integers.h"
#include "formats/export/lottie/plan.h"

/* A figure whose longer side is out of this range, in its own units, is scaled to the usual one. */
static const double least_side = 64, most_side = 4096, usual_side = 512;
static const double most_path_numbers = 1e8;

/* The animations follow one another, each starting on a whole frame. */
static bool lay_out_timeline(sn_lottie *self)
{
    const sn_reel *reel = self->reel;
    self->starts = SN_NEW(self->cx, double, reel->animation_count + 1);
    self->rate = reel->animation_count > 0 ? 0 : 30;
    for (int i = 0; i < reel->animation_count; i++) {
        self->rate = sn_max(self->rate, reel->animations[i].rate);
    }
    for (int i = 0; self->starts && i < reel->animation_count; i++) {
        const sn_animation *animation = &reel->animations[i];
        const double last = (animation->frame_count - 1) * (self->rate / animation->rate);
        self->starts[i + 1] = self->starts[i] + ceil(last - 1e-6) + 1;
    }
    return self->starts != NULL;
}

static double choose_density(const sn_reel *reel)
{
    const sn_vec2 size = sn_box_size(reel->bounds);
    const double side = sn_max(size.x, size.y);
    return side >= least_side && side <= most_side ? 1 : sn_round_significant(usual_side / side, 1);
}

/* The most transforms above any part, its own included. */
static int longest_chain(const sn_lottie *self)
{
    int longest = 1;
    for (int part = 0; part < self->rig->part_count; part++) {
        int length = 1;
        for (int bone = self->parts[part].bone; bone >= 0; bone = self->bones[bone].parent) {
            length++;
        }
        longest = sn_max_int(length, longest);
    }
    return longest;
}

static double stretch_of(const sn_lottie *self, int bone)
{
    return bone < 0 ? 1 : self->bones[bone].stretch;
}

static void make_transforms(sn_lottie *self)
{
    const double share = SN_LOTTIE_TRANSFORM_SHARE * self->tolerance / longest_chain(self);
    for (int i = 0; i < self->rig->bone_count; i++) {
        sn_lottie_bone *bone = &self->bones[i];
        const double stretch = sn_max(bone->stretch, stretch_of(self, bone->parent));
        bone->transform = sn_lottie_transform_make(share / stretch, bone->radius);
    }
    for (int i = 0; i < self->rig->part_count; i++) {
        sn_lottie_part *part = &self->parts[i];
        part->stretch = sn_max(part->stretch, 1);
        if (part->shows) {
            const double stretch = sn_max(part->stretch, stretch_of(self, part->bone));
            part->transform =
                sn_lottie_transform_make(share / stretch, sn_length(sn_lottie_part_size(self, i)));
        }
    }
}

static int shown_node_count(const sn_lottie *self, int part)
{
    const sn_drawing *drawing = self->rig->parts[part].drawing;
    return drawing && self->parts[part].shows ? drawing->node_count : 0;
}

static bool plan_nodes(sn_lottie *self)
{
    for (int part = 0; part < self->rig->part_count; part++) {
        for (int i = 0; i < shown_node_count(self, part); i++) {
            if (!sn_lottie_plan_node(self, part, self->rig->parts[part].drawing->nodes[i])) {
                return false;
            }
        }
    }
    return true;
}

/* One part in one frame. */
typedef struct baking {
    sn_lottie *lottie;
    const sn_lottie_part *part;
    sn_lottie_moment moment;
    double path_numbers; /* held so far */
} baking;

static bool walk_part(baking *self, int part, const sn_pose *pose, sn_lottie_node_visitor *visit)
{
    if (!sn_pose_shows(pose, part) || shown_node_count(self->lottie, part) == 0) {
        return true;
    }
    const sn_posed_drawing posed = sn_lottie_posed(self->lottie, part, pose);
    self->part = &self->lottie->parts[part];
    return sn_lottie_walk(&posed, self->part->nodes, visit, self);
}

static bool fit_node(void *user, const sn_posed_drawing *posed, const sn_node *node,
                     sn_lottie_node *plan)
{
    const baking *self = user;
    const sn_lottie_mark *mark = &plan->marks[SN_MARK_STROKE];
    const double tolerance = self->lottie->tolerance / self->part->stretch;
    const bool shows = mark->is_ribbon && sn_lottie_mark_shows(posed, node, plan, SN_MARK_STROKE);
    for (int i = 0; shows && i < mark->path_count; i++) {
        if (!sn_lottie_fit_ribbon(posed, node, &mark->paths[i], tolerance)) {
            return false;
        }
    }
    return true;
}

static bool fit_ribbons(void *user, const sn_pose *pose, sn_lottie_moment moment)
{
    (void)moment;
    baking *self = user;
    bool fitted = true;
    for (int part = 0; part < self->lottie->rig->part_count && fitted; part++) {
        fitted = walk_part(self, part, pose, fit_node);
    }
    return fitted;
}

static void make_path_tracks(const sn_lottie *self, const sn_lottie_part *part,
                             const sn_lottie_mark *mark)
{
    const double each_axis = SN_LOTTIE_KEY_SHARE * self->tolerance / part->stretch / sqrt(2);
    for (int i = 0; i < mark->path_count; i++) {
        sn_lottie_path *path = &mark->paths[i];
        path->track = sn_lottie_track_make(6 * sn_lottie_vertex_count(path), each_axis);
    }
}

static double path_numbers_of(const sn_lottie_node *plan)
{
    double count = 0;
    for (int kind = 0; kind < SN_COUNT(plan->marks); kind++) {
        for (int i = 0; i < plan->marks[kind].path_count; i++) {
            count += plan->marks[kind].paths[i].track.values.count;
        }
    }
    return count;
}

static bool key_node(void *user, const sn_posed_drawing *posed, const sn_node *node,
                     sn_lottie_node *plan)
{
    baking *self = user;
    const sn_lottie *lottie = self->lottie;
    const double before = path_numbers_of(plan);
    if (!sn_lottie_key_node(lottie->cx, posed, node, plan, self->moment)) {
        return false;
    }
    self->path_numbers += path_numbers_of(plan) - before;
    return self->path_numbers <= most_path_numbers ||
           sn_fail(lottie->cx, lottie->rig->file, NULL,
                   "by frame %g the paths' keys hold more than %.0f numbers; export less at a "
                   "time, lower --fps or raise --tolerance",
                   self->moment.time, most_path_numbers);
}

/* From the space of a bone's layer to the file's pixels. */
static sn_affine layer_of(const sn_lottie *self, int bone, const sn_pose *pose)
{
    const sn_affine to_units = {.a = 1 / self->density, .d = 1 / self->density};
    return bone < 0 ? SN_IDENTITY
                    : sn_compose(sn_lottie_camera(self), sn_compose(pose->bones[bone], to_units));
}

static bool key_frame(void *user, const sn_pose *pose, sn_lottie_moment moment)
{
    baking *self = user;
    sn_lottie *lottie = self->lottie;
    bool keyed = sn_lottie_key_slots(lottie, pose, moment);
    self->moment = moment;
    for (int i = 0; i < lottie->rig->bone_count && keyed; i++) {
        sn_lottie_bone *bone = &lottie->bones[i];
        const sn_affine local =
            sn_compose(sn_invert(layer_of(lottie, bone->parent, pose)), layer_of(lottie, i, pose));
        keyed =
            !bone->is_used || sn_lottie_transform_add(lottie->cx, &bone->transform, moment, local);
    }
    for (int i = 0; i < lottie->rig->part_count && keyed; i++) {
        sn_lottie_part *part = &lottie->parts[i];
        if (!part->shows || !sn_pose_shows(pose, i)) {
            continue;
        }
        const sn_affine placed =
            sn_compose(sn_lottie_camera(lottie), sn_lottie_placement(lottie, i, pose));
        const sn_affine local = sn_compose(sn_invert(layer_of(lottie, part->bone, pose)), placed);
        keyed = sn_lottie_transform_add(lottie->cx, &part->transform, moment, local) &&
                walk_part(self, i, pose, key_node);
    }
    return keyed;
}

sn_lottie *sn_lottie_bake(sn_context *cx, const sn_reel *reel, double tolerance, double density)
{
    sn_lottie *self = SN_NEW(cx, sn_lottie, 1);
    if (!self) {
        return NULL;
    }
    *self = (sn_lottie){.cx = cx, .reel = reel, .rig = reel->rig};
    self->density = density > 0 ? density : choose_density(reel);
    self->tolerance = tolerance * self->density;
    if (!lay_out_timeline(self) || !sn_lottie_survey(self)) {
        return NULL;
    }
    make_transforms(self);
    baking oven = {.lottie = self};
    if (!plan_nodes(self) || !sn_lottie_play(self, fit_ribbons, &oven)) {
        return NULL;
    }
    for (int part = 0; part < self->rig->part_count; part++) {
        const sn_lottie_part *plan = &self->parts[part];
        for (int i = 0; i < shown_node_count(self, part); i++) {
            make_path_tracks(self, plan, &plan->nodes[i].marks[SN_MARK_FILL]);
            make_path_tracks(self, plan, &plan->nodes[i].marks[SN_MARK_STROKE]);
        }
    }
    return sn_lottie_play(self, key_frame, &oven) ? self : NULL;
}
