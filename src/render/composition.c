#include "render/composition.h"

#include "geometry/box.h"

enum {
    MOST_COPIES = 1024
};

typedef struct composing {
    const sn_renderer *renderer;
    const sn_frame *frame;
    sn_framing framing;
    const sn_compositor *compositor;
    int count;
    int *order; /* the shot's actors, back to front */
} composing;

sn_color sn_shot_background(const sn_renderer *renderer, const sn_frame *frame, sn_framing framing)
{
    const sn_color under = renderer->options.background;
    if (!frame->stagings || renderer->options.ignores_backgrounds) {
        return under;
    }
    const sn_color over = renderer->trace->backgrounds[framing.shot];
    const double alpha = over.alpha + under.alpha * (1 - over.alpha);
    const double share = alpha > 0 ? over.alpha / alpha : 0;
    return (sn_color){sn_mix(under.red, over.red, share), sn_mix(under.green, over.green, share),
                      sn_mix(under.blue, over.blue, share), alpha};
}

bool sn_shot_shows(const sn_renderer *renderer, const sn_frame *frame, sn_framing framing,
                   int actor)
{
    const sn_actor *cast = &renderer->trace->actors[actor];
    return !frame->stagings ||
           (cast->casting->shot == framing.shot && sn_actor_is_on_stage(cast, frame->index));
}

sn_affine sn_actor_camera(const sn_renderer *renderer, const sn_frame *frame, sn_framing framing,
                          int actor)
{
    if (!frame->stagings) {
        return renderer->camera;
    }
    const sn_affine camera = renderer->options.ignores_camera ? SN_IDENTITY : framing.camera;
    return sn_compose(renderer->camera, sn_compose(camera, frame->stagings[actor].placement));
}

/* Each copy is widened by a pixel, since two edges that merely meet would leave a faint seam. */
static bool draw_copies(const composing *self, sn_showing showing, const sn_casting *casting)
{
    const sn_render_options *options = &self->renderer->options;
    const sn_affine camera = showing.camera;
    const sn_box image = {.max = {options->width, options->height}};
    const sn_box seen = sn_box_transformed(image, sn_invert(camera));
    const double first = ceil((seen.min.x - casting->bounds.max.x) / casting->repeat);
    const double count = floor((seen.max.x - casting->bounds.min.x) / casting->repeat) - first + 1;
    if (!(count <= MOST_COPIES && count >= 0)) {
        return self->compositor->draw(self->compositor->user, &showing);
    }
    const double overlap = 1 / (casting->repeat * sn_length((sn_vec2){camera.a, camera.c}));
    const double middle = (casting->bounds.min.x + casting->bounds.max.x) / 2;
    for (int i = 0; i < (int)count; i++) {
        const double shift = (first + i) * casting->repeat - overlap * middle;
        showing.camera = sn_compose(camera, (sn_affine){.a = 1 + overlap, .d = 1, .x = shift});
        if (!self->compositor->draw(self->compositor->user, &showing)) {
            return false;
        }
    }
    return true;
}

static int holder_of(const composing *self, int actor)
{
    const int holder = self->frame->stagings ? self->frame->stagings[actor].holder : -1;
    return holder >= 0 && sn_shot_shows(self->renderer, self->frame, self->framing, holder) ? holder
                                                                                            : -1;
}

static bool draw_actor(const composing *self, int actor);

static bool draw_props(const composing *self, int holder, int place)
{
    const int part_count = self->renderer->trace->actors[holder].rig->part_count;
    for (int i = 0; self->frame->stagings && i < self->count; i++) {
        const int prop = self->order[i];
        const int wanted = self->frame->stagings[prop].place;
        if ((wanted < part_count ? wanted : part_count) == place &&
            holder_of(self, prop) == holder && !draw_actor(self, prop)) {
            return false;
        }
    }
    return true;
}

static bool draw_parts(const composing *self, int index)
{
    const sn_actor *actor = &self->renderer->trace->actors[index];
    const bool repeats = actor->casting && actor->casting->repeat > 0;
    sn_showing showing = {.actor = index,
                          .pose = &self->frame->poses[index],
                          .camera =
                              sn_actor_camera(self->renderer, self->frame, self->framing, index)};
    const bool has_area = isnormal(sn_determinant(showing.camera));
    bool drawn = true;
    for (int place = 0; place < actor->rig->part_count && drawn; place++) {
        showing.part = sn_pose_part_at(actor->rig, showing.pose, place);
        drawn = draw_props(self, index, place);
        if (drawn && has_area && sn_pose_shows(showing.pose, showing.part)) {
            drawn = repeats ? draw_copies(self, showing, actor->casting)
                            : self->compositor->draw(self->compositor->user, &showing);
        }
    }
    return drawn && draw_props(self, index, actor->rig->part_count);
}

static bool draw_actor(const composing *self, int actor)
{
    const sn_compositor *compositor = self->compositor;
    const double opacity = self->frame->stagings ? self->frame->stagings[actor].opacity : 1;
    if (opacity <= 0 || opacity >= 1) {
        return opacity <= 0 || draw_parts(self, actor);
    }
    return compositor->begin_group(compositor->user, opacity) && draw_parts(self, actor) &&
           compositor->end_group(compositor->user, opacity);
}

static double depth_of(const sn_frame *frame, int actor)
{
    return actor + (frame->stagings ? frame->stagings[actor].depth : 0);
}

bool sn_compose_shot(sn_context *cx, const sn_renderer *renderer, const sn_frame *frame,
                     sn_framing framing, const sn_compositor *compositor)
{
    SN_SCRATCH(scratch, cx);
    composing self = {renderer, frame, framing, compositor,
                      .order = SN_NEW(&scratch, int, renderer->trace->actor_count)};
    for (int i = 0; self.order && i < renderer->trace->actor_count; i++) {
        if (!sn_shot_shows(renderer, frame, framing, i)) {
            continue;
        }
        int place = self.count++;
        for (; place > 0 && depth_of(frame, self.order[place - 1]) > depth_of(frame, i); place--) {
            self.order[place] = self.order[place - 1];
        }
        self.order[place] = i;
    }
    for (int i = 0; i < self.count; i++) {
        if (holder_of(&self, self.order[i]) < 0 && !draw_actor(&self, self.order[i])) {
            return false;
        }
    }
    return self.order != NULL;
}
