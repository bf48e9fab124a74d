#include "animate/scene/stage.h"

#include "base/text.h"
#include "geometry/box.h"
#include "rig/play/envelope.h"
#include "sinew/limits.h"

static sn_affine cover(sn_box from, sn_box to)
{
    const double scale =
        sn_max(sn_box_size(to).x / sn_box_size(from).x, sn_box_size(to).y / sn_box_size(from).y);
    return sn_compose(sn_affine_make(sn_box_middle(to), 0, (sn_vec2){scale, scale}),
                      sn_translation(sn_scale(sn_add(from.min, from.max), -0.5)));
}

static bool refuse_shot(sn_context *cx, const sn_scene *scene, int shot, const char *text)
{
    return sn_fail(cx, scene->file, sn_phrase_of("shots[%d]", shot).text, "%s", text);
}

/* A shot's last frame is the next one's first, so only the final shot shows its own. */
static bool time_take(sn_context *cx, sn_stage *stage, int index, double duration, double rate)
{
    const sn_scene *scene = stage->scene;
    const sn_shot *shot = &scene->shots[index];
    const sn_take before = index > 0 ? stage->takes[index - 1] : (sn_take){.last = -1};
    const double length = ceil(duration * rate - 1e-6);
    const double skipped = round(shot->skip * rate);
    const bool overlaps = index > 0 && shot->transition.kind != SN_TRANSITION_CUT;
    const double overlap = overlaps ? sn_max(round(shot->transition.duration * rate), 1) : 0;
    const double first = before.last + 1 - overlap;
    if (sn_max(first, skipped) + length > SN_MAX_FRAMES) {
        return sn_fail(cx, scene->file, "duration",
                       "the clip would have %.0f frames, past the limit of %d; lower the frame "
                       "rate or split the scene",
                       sn_max(first, skipped) + length, SN_MAX_FRAMES);
    }
    if (scene->shot_count > 1 && length < 1) {
        return refuse_shot(cx, scene, index, "the shot takes no time; give it a \"duration\"");
    }
    if (overlap > length || first < before.first + before.overlap) {
        return refuse_shot(cx, scene, index,
                           "the transition is longer than the shots that it joins; shorten it");
    }
    stage->takes[index] = (sn_take){
        .set = {.cx = cx,
                .shot = shot,
                .rate = rate,
                .offset = (int)(first - skipped),
                .last_frame = (int)(skipped + length)},
        .first = (int)first,
        .last = (int)(first + length) - (index + 1 < scene->shot_count),
        .overlap = (int)overlap,
        .fit = cover(shot->canvas, scene->canvas),
    };
    return true;
}

static bool check_options(sn_context *cx, const sn_scene *scene, const sn_stage_options *options)
{
    if (options->duration > 0 && scene->shot_count > 1) {
        return sn_fail(cx, scene->file, NULL,
                       "a film is as long as its shots; change theirs, or trace only some frames");
    }
    for (int i = 0; i < options->setting_count; i++) {
        bool is_taken = false;
        for (int shot = 0; shot < scene->shot_count; shot++) {
            is_taken =
                is_taken || sn_shot_takes_setting(&scene->shots[shot], &options->settings[i]);
        }
        if (!is_taken) {
            return sn_fail(cx, scene->file, NULL,
                           "no layer has a control \"%s\"; name one as CONTROL or LAYER.CONTROL",
                           options->settings[i].name);
        }
    }
    return true;
}

/* False if none of the sound falls within the shot. */
static bool cut_sound(const sn_take *take, sn_sound *sound)
{
    const double from = sn_take_time(take, take->first);
    const double length = sound->duration > 0 ? sound->duration : INFINITY;
    const double start = sn_max(sound->start, from);
    const double end = sn_min(sound->start + length, sn_take_time(take, take->last + 1));
    sound->skip += start - sound->start;
    sound->start = start + take->set.offset / take->set.rate;
    sound->duration = end - start;
    return sound->duration > SN_SAME_TIME;
}

static bool gather_sounds(sn_context *cx, sn_stage *stage)
{
    const sn_scene *scene = stage->scene;
    SN_LIST(sn_sound) sounds = {0};
    for (int i = 0; i < scene->sound_count; i++) {
        (void)SN_PUSH(cx, &sounds, scene->sounds[i]);
    }
    for (int shot = 0; shot < scene->shot_count; shot++) {
        for (int i = 0; i < scene->shots[shot].sound_count; i++) {
            sn_sound sound = scene->shots[shot].sounds[i];
            (void)(cut_sound(&stage->takes[shot], &sound) && SN_PUSH(cx, &sounds, sound));
        }
    }
    stage->trace.sounds = sounds.items;
    stage->trace.sound_count = sounds.count;
    return sounds.count <= SN_MAX_LAYERS ||
           sn_fail(cx, scene->file, "audio", "more sounds than the limit of %d; mix some of them",
                   SN_MAX_LAYERS);
}

static bool make_header(sn_context *cx, sn_stage *stage, double rate)
{
    const sn_scene *scene = stage->scene;
    const sn_loop whole = {.last = stage->takes[scene->shot_count - 1].last};
    sn_trace *trace = &stage->trace;
    if (stage->actors.count == 0 || stage->actors.count > SN_MAX_LAYERS) {
        return sn_fail(cx, scene->file, NULL,
                       "%d layers with a rig come on stage; a scene needs from 1 to %d",
                       stage->actors.count, SN_MAX_LAYERS);
    }
    *trace = (sn_trace){
        .file = scene->file,
        .rate = rate,
        .clip_frame_count = whole.last + 1,
        .last = whole.last,
        .bounds = SN_EMPTY_BOX,
        .canvas = scene->canvas,
        .loop_count = scene->loop,
        .loops = SN_COPY(cx, sn_loop, &whole, 1),
        .tolerances = sn_tolerances_defaults(),
        .actor_count = stage->actors.count,
        .actors = stage->actors.items,
        .sources = scene->sources,
        .shot_count = scene->shot_count,
        .backgrounds = SN_NEW(cx, sn_color, scene->shot_count),
    };
    for (int i = 0; trace->backgrounds && i < scene->shot_count; i++) {
        trace->backgrounds[i] = scene->shots[i].background;
        trace->most_samples = (int)sn_max(trace->most_samples, scene->shots[i].blur.samples);
    }
    return !sn_failed(cx) && gather_sounds(cx, stage);
}

sn_stage *sn_stage_create(sn_context *cx, const sn_scene *scene, const sn_stage_options *options,
                          sn_report *report)
{
    const double rate = options->rate > 0 ? options->rate : scene->rate;
    const sn_stage blank = {.scene = scene, .takes = SN_NEW(cx, sn_take, scene->shot_count)};
    sn_stage *stage = SN_COPY(cx, sn_stage, &blank, 1);
    bool made = stage && stage->takes && check_options(cx, scene, options);
    for (int i = 0; i < scene->shot_count && made; i++) {
        const double duration =
            options->duration > 0 ? options->duration : scene->shots[i].duration;
        made = time_take(cx, stage, i, duration, rate);
    }
    for (int i = 0; i < scene->shot_count && made; i++) {
        made = sn_set_init(&stage->takes[i].set, options) && sn_cast_take(cx, stage, i) &&
               sn_build_bridges(cx, stage, i, report);
    }
    return made && make_header(cx, stage, rate) && sn_stage_survey(cx, stage, report) ? stage
                                                                                      : NULL;
}

const sn_trace *sn_stage_trace(const sn_stage *stage)
{
    return &stage->trace;
}

void sn_stage_skip_implied(sn_stage *stage)
{
    for (int shot = 0; shot < stage->scene->shot_count; shot++) {
        const sn_set *set = &stage->takes[shot].set;
        for (int layer = 0; layer < set->shot->layer_count; layer++) {
            if (set->members[layer].player) {
                sn_player_skip_implied(set->members[layer].player);
            }
        }
    }
}

static bool is_usable(sn_affine m)
{
    return fabs(m.a) + fabs(m.b) + fabs(m.c) + fabs(m.d) + fabs(m.x) + fabs(m.y) <=
           SN_MAX_MAGNITUDE;
}

static sn_affine checked(const sn_set *set, sn_affine transform, const char *name, double time)
{
    if (!is_usable(transform)) {
        sn_fail(set->cx, set->shot->file, name,
                "at %g s it lies beyond %g; look for a runaway scale or position", time,
                SN_MAX_MAGNITUDE);
    }
    return transform;
}

sn_staging sn_take_pose(sn_take *take, int layer, double time, sn_pose *pose)
{
    sn_set *set = &take->set;
    const sn_member *member = &set->members[layer];
    const sn_affine parallax = sn_parallax(set, layer, time);
    const sn_step_result *result = sn_set_step(set, layer, SN_STEP_HOLDING, time);
    if (!sn_failed(set->cx)) {
        sn_player_pose_handled(set->cx, member->player, result->time, result->handling, pose);
    }
    return (sn_staging){
        .placement =
            checked(set, sn_compose(parallax, result->placement), member->layer->name, time),
        .opacity = sn_layer_opacity(set, layer, time),
        .depth = sn_set_number(set, &member->layer->depth, time),
        .holder = -1,
    };
}

sn_affine sn_take_camera(sn_take *take, double time)
{
    return checked(&take->set, sn_compose(take->fit, sn_set_camera(&take->set, time)), "camera",
                   time);
}

static bool is_seen(const sn_stage *stage, int actor, int index)
{
    return actor >= 0 && sn_actor_is_on_stage(&stage->trace.actors[actor], index);
}

/* The leg on which a layer, or the nearest of its parents, is being carried; or NULL. */
static const sn_prop_leg *carriage_of(const sn_set *set, int layer, double time)
{
    for (int at = layer; at >= 0; at = set->shot->layers[at].parent.layer) {
        const sn_prop_leg *leg = sn_prop_leg_at(set, at, sn_set_shown_time(set, at, time));
        if (leg && leg->kind == SN_LEG_CARRIED) {
            return leg;
        }
    }
    return NULL;
}

static void pose_take(const sn_stage *stage, sn_take *take, double time, sn_frame *frame)
{
    sn_set *set = &take->set;
    for (int layer = 0; layer < set->shot->layer_count && !sn_failed(set->cx); layer++) {
        const int actor = take->actors[layer];
        if (is_seen(stage, actor, frame->index)) {
            frame->stagings[actor] = sn_take_pose(take, layer, time, &frame->poses[actor]);
        }
    }
    for (int layer = 0; layer < set->shot->layer_count && !sn_failed(set->cx); layer++) {
        const int actor = take->actors[layer];
        const sn_prop_leg *leg = carriage_of(set, layer, time);
        const int holder = leg && !leg->hold->is_behind ? take->actors[leg->holder] : -1;
        if (is_seen(stage, actor, frame->index) && is_seen(stage, holder, frame->index)) {
            frame->stagings[actor].holder = holder;
            frame->stagings[actor].place = sn_prop_place(set, leg, &frame->poses[holder]);
        }
    }
}

/* The shutter stops at a shot's ends, and in a loop goes round them. */
static double time_within(const sn_stage *stage, const sn_take *take, double frame)
{
    const double end = take->set.offset + take->set.last_frame;
    if (stage->scene->loop && stage->scene->shot_count == 1 && (frame < 0 || frame > end)) {
        frame += frame < 0 ? end : -end;
    }
    return sn_take_time(take, sn_clamp(frame, take->first, end));
}

static int first_shot_at(const sn_stage *stage, int index)
{
    int shot = 0;
    while (shot + 1 < stage->scene->shot_count && stage->takes[shot].last < index) {
        shot++;
    }
    return shot;
}

static sn_framing film_shot(sn_stage *stage, int shot, double shift, sn_frame *frame)
{
    sn_take *take = &stage->takes[shot];
    const double time = time_within(stage, take, frame->index + shift);
    const sn_framing framing = {shot, sn_take_camera(take, time)};
    pose_take(stage, take, time, frame);
    return framing;
}

bool sn_stage_moment(sn_context *cx, sn_stage *stage, int index, double shift, sn_frame *frame)
{
    const int shot = first_shot_at(stage, index);
    const sn_take *next = shot + 1 < stage->scene->shot_count ? &stage->takes[shot + 1] : NULL;
    frame->index = index;
    frame->time = (index + shift) / stage->trace.rate;
    frame->sample_count = 0;
    frame->framing = film_shot(stage, shot, shift, frame);
    frame->dissolve = 0;
    if (next && index >= next->first) {
        const double share = (double)(index - next->first) / next->overlap;
        frame->incoming = film_shot(stage, shot + 1, shift, frame);
        frame->dissolve = sn_clamp(sn_ease(&next->set.shot->transition.easing, share), 0, 1);
    }
    for (int i = 0; i < stage->bridges.count; i++) {
        const sn_bridge *bridge = &stage->bridges.items[i];
        if (is_seen(stage, bridge->actor, index)) {
            const int first = stage->trace.actors[bridge->actor].casting->first;
            sn_player_pose(cx, bridge->player, (index + shift - first) / stage->trace.rate,
                           &frame->poses[bridge->actor]);
            frame->stagings[bridge->actor] =
                (sn_staging){.placement = SN_IDENTITY, .opacity = 1, .holder = -1};
        }
    }
    return !sn_failed(cx);
}

/* That of the first shot on stage that is blurred just then, or NULL. */
static const sn_blur *blur_at(const sn_stage *stage, int index)
{
    for (int shot = first_shot_at(stage, index);
         shot < stage->scene->shot_count && stage->takes[shot].first <= index; shot++) {
        const sn_blur *blur = &stage->scene->shots[shot].blur;
        const double time = sn_take_time(&stage->takes[shot], index);
        if (blur->samples > 0 && time >= blur->from - SN_SAME_TIME &&
            time <= blur->to + SN_SAME_TIME) {
            return blur;
        }
    }
    return NULL;
}

bool sn_stage_frame(sn_context *cx, sn_stage *stage, int index, sn_frame *frame)
{
    const sn_blur *blur = blur_at(stage, index);
    for (int i = 0; i < stage->scene->shot_count; i++) {
        stage->takes[i].set.cx = cx;
    }
    bool posed = sn_stage_moment(cx, stage, index, 0, frame);
    for (int i = 0; blur && i < blur->samples && posed; i++) {
        const double shift = ((i + 0.5) / blur->samples - 0.5) * blur->shutter / 360;
        posed = sn_stage_moment(cx, stage, index, shift, &frame->samples[frame->sample_count++]);
    }
    return posed;
}
