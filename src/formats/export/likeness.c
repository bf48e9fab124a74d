/* Whether a meshed rig renders like the drawings that it was made from. */
#include "base/memory.h"
#include "base/text.h"
#include "geometry/box.h"
#include "sinew/export.h"
#include "sinew/render.h"

enum {
    MOST_FRAMES = 40,
    SAMPLES = 2,  /* along a pixel; each is about one of the pictures' own */
    NOTICED = 48, /* of 255, in any channel */
};
static const double most_pixels = 512; /* along the figure */
static const double room = 1.4;        /* the view's side, as a multiple of the figure's */
static const double limit = 0.1;       /* per cent */

typedef struct camera {
    sn_trace trace;
    sn_actor actor;
    sn_render_target *target;
    sn_pose *pose;
} camera;

typedef struct viewing {
    sn_context *cx;
    const sn_reel *meshed;
    camera cameras[2];
    sn_player *player; /* of the meshed rig */
    int animation;     /* that it plays */
    int stride;
    double worst;
    int worst_animation, worst_frame;
} viewing;

static bool set_up(sn_context *cx, const sn_rig *rig, const sn_render_options *options,
                   camera *made)
{
    made->actor = (sn_actor){.rig = (sn_rig *)rig};
    made->trace = (sn_trace){.file = rig->file, .actor_count = 1, .actors = &made->actor};
    const sn_renderer *renderer = sn_renderer_create(cx, &made->trace, options);
    made->target = renderer ? sn_render_target_create(cx, renderer) : NULL;
    made->pose = sn_pose_create(cx, rig);
    return made->target && made->pose;
}

/* The view is fixed, so the pose is brought to it. */
static const sn_image *shoot(sn_context *cx, camera *own, sn_vec2 centre)
{
    const sn_rig *rig = own->actor.rig;
    for (int i = 0; i < rig->bone_count; i++) {
        own->pose->bones[i].x -= centre.x;
        own->pose->bones[i].y -= centre.y;
    }
    for (int part = 0; part < rig->part_count; part++) {
        sn_vec2 *points = own->pose->points[part];
        for (int i = 0; sn_pose_shows(own->pose, part) && i < rig->parts[part].point_count; i++) {
            points[i] = sn_sub(points[i], centre);
        }
    }
    return sn_render_frame(cx, own->target, &(sn_frame){.poses = own->pose});
}

static int premultiplied(const sn_image *image, int pixel, int channel)
{
    const uint8_t *rgba = image->rgba + 4 * pixel;
    return channel == 3 ? rgba[3] : rgba[channel] * rgba[3] / 255;
}

/* An edge may move by a pixel or be softer, so anything between the neighbours' colours will do. */
static bool stands_out(const sn_image *image, const sn_image *other, int pixel)
{
    for (int channel = 0; channel < 4; channel++) {
        const int value = premultiplied(image, pixel, channel);
        bool has_lower = value >= premultiplied(other, pixel, channel) - NOTICED;
        bool has_higher = value <= premultiplied(other, pixel, channel) + NOTICED;
        for (int i = 0; i < 9 && !(has_lower && has_higher); i++) {
            const int near =
                premultiplied(other, pixel + (i / 3 - 1) * other->width + i % 3 - 1, channel);
            has_lower |= value >= near - NOTICED;
            has_higher |= value <= near + NOTICED;
        }
        if (!has_lower || !has_higher) {
            return true;
        }
    }
    return false;
}

static double percent_unlike(const sn_image *a, const sn_image *b)
{
    int painted = 0;
    int unlike = 0;
    for (int pixel = a->width + 1; pixel < a->width * (a->height - 1) - 1; pixel++) {
        if (a->rgba[4 * pixel + 3] > 0 || b->rgba[4 * pixel + 3] > 0) {
            painted++;
            unlike += stands_out(a, b, pixel) || stands_out(b, a, pixel);
        }
    }
    return painted > 0 ? 100.0 * unlike / painted : 0;
}

static bool view_frame(void *user, const sn_reel_frame *frame)
{
    viewing *self = user;
    const sn_rig *source = self->cameras[0].actor.rig;
    const sn_box bounds =
        frame->index % self->stride == 0 ? sn_pose_bounds(source, frame->pose) : SN_EMPTY_BOX;
    if (sn_box_is_empty(bounds)) {
        return true;
    }
    const sn_animation *animation =
        frame->animation < 0 ? NULL : &self->meshed->animations[frame->animation];
    if (!self->player || self->animation != frame->animation) {
        self->animation = frame->animation;
        self->player = sn_player_create(self->cx, self->meshed->rig,
                                        animation ? &animation->play : &self->meshed->rest);
    }
    if (!self->player ||
        !sn_player_pose(self->cx, self->player, frame->time, self->cameras[1].pose)) {
        return false;
    }
    sn_pose_copy(source, frame->pose, self->cameras[0].pose);
    const sn_vec2 centre = sn_box_middle(bounds);
    const sn_image *drawn = shoot(self->cx, &self->cameras[0], centre);
    const sn_image *meshed = drawn ? shoot(self->cx, &self->cameras[1], centre) : NULL;
    const double unlike = meshed ? percent_unlike(drawn, meshed) : 0;
    if (unlike > self->worst) {
        self->worst = unlike;
        self->worst_animation = frame->animation;
        self->worst_frame = animation ? frame->index - animation->first : 0;
    }
    return meshed != NULL;
}

bool sn_verify_meshing(sn_context *cx, const sn_reel *source, const sn_meshed *meshed,
                       sn_report *report)
{
    if (meshed->reel.rig == source->rig) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    const sn_vec2 size = sn_box_size(source->bounds);
    const double longer = sn_max(size.x, size.y);
    sn_render_options options = sn_render_options_defaults();
    options.view = sn_box_grow((sn_box){{0, 0}, {0, 0}}, room * longer / 2);
    options.width = options.height =
        (int)(room * sn_clamp(longer * meshed->density / SAMPLES, 16, most_pixels));
    options.supersample = SAMPLES;
    viewing self = {.cx = &scratch,
                    .meshed = &meshed->reel,
                    .stride = 1 + source->frame_count / MOST_FRAMES,
                    .worst_animation = -1};
    if (!set_up(&scratch, source->rig, &options, &self.cameras[0]) ||
        !set_up(&scratch, meshed->reel.rig, &options, &self.cameras[1]) ||
        !sn_reel_play(&scratch, source, view_frame, &self)) {
        return false;
    }
    const sn_phrase detail =
        self.worst_animation < 0
            ? sn_phrase_of("at rest")
            : sn_phrase_of("animation \"%s\"", source->animations[self.worst_animation].name);
    sn_gate gate = sn_gate_at_most("picture_error", self.worst, limit);
    gate.frame = self.worst_frame;
    gate.detail = detail.text;
    gate.fix = "lower --redraw, or raise --density; -f json gives the meshed rig to look at";
    sn_report_add(report, &gate);
    return !sn_failed(cx);
}
