/* A chain of drawings as a rig. Each leg is a group of nodes that shows for its share of the time,
 * keyed by a control of its own. The timing is all in the tracks that drive those controls. */
#include "sinew/morph.h"

#include <string.h>

#include "base/text.h"
#include "build/morph/leg.h"
#include "geometry/box.h"
#include "sinew/limits.h"

/* Shares of a leg's duration. */
static const double ANTICIPATION_TIME = 0.2;
static const double SETTLE_TIME = 0.25;

enum {
    MAX_TIMING_KEYS = 6
};

typedef struct chain {
    sn_context *cx;
    const sn_morph_options *options;
    const sn_rig *const *drawings;
    int drawing_count, leg_count;
    int first_pictures[SN_MAX_MORPH_DRAWINGS];
    double duration, hold; /* stretched to a whole number of frames in all */
    sn_rig *rig;
} chain;

sn_morph_options sn_morph_defaults(void)
{
    return (sn_morph_options){
        .duration = 1, .rate = 30, .tolerance = 0.0002, .max_loop = 1e-5, .max_area_error = 0.05};
}

static bool set_times(chain *self)
{
    const sn_morph_options *options = self->options;
    const double asked = self->leg_count * options->duration + self->drawing_count * options->hold;
    const double frames = options->frame_count > 0 ? options->frame_count - 1
                                                   : sn_max(round(asked * options->rate), 1);
    if (!(options->duration > 0 && options->hold >= 0 && options->rate > 0 && frames >= 1 &&
          frames < SN_MAX_FRAMES)) {
        return sn_fail(self->cx, NULL, NULL,
                       "a morph lasts from 2 to %d frames; change its duration, hold or rate",
                       SN_MAX_FRAMES);
    }
    self->rig->rate = options->rate;
    self->rig->loop = options->loop;
    self->rig->duration = frames / options->rate;
    self->duration = options->duration * self->rig->duration / asked;
    self->hold = options->hold * self->rig->duration / asked;
    return true;
}

static bool start_curve(sn_context *cx, sn_curve *curve)
{
    *curve = (sn_curve){.width = 1,
                        .times = SN_NEW(cx, double, MAX_TIMING_KEYS),
                        .values = SN_NEW(cx, double, MAX_TIMING_KEYS),
                        .easings = SN_NEW(cx, sn_easing, MAX_TIMING_KEYS)};
    return curve->times && curve->values && curve->easings;
}

static void add_key(sn_curve *curve, double time, double value, sn_easing easing)
{
    /* Without a hold, two keys of one value can fall together. */
    if (curve->key_count > 0 && time - curve->times[curve->key_count - 1] < 1e-9) {
        curve->key_count--;
    }
    curve->times[curve->key_count] = time;
    curve->values[curve->key_count] = value;
    curve->easings[curve->key_count++] = easing;
}

/* Easings can overshoot too, so the range of progress is found by sampling. */
static void find_range(sn_leg *leg)
{
    const int samples = 400;
    for (int i = 0; i <= samples; i++) {
        double progress = 0;
        sn_curve_sample(&leg->timing, sn_mix(leg->start, leg->end, 1.0 * i / samples), &progress);
        leg->before = sn_clamp(round(-progress * 1e6) / 1e6, leg->before, 1);
        leg->beyond = sn_clamp(round((progress - 1) * 1e6) / 1e6, leg->beyond, 1);
    }
}

/* In a loop, each leg winds back unseen while the next one moves, so that nothing ever jumps. */
static bool time_leg(const chain *self, int index, sn_leg *leg)
{
    const sn_morph_options *options = self->options;
    const sn_easing gentle = {.shape = SN_EASE_SINE, .side = SN_EASE_IN_OUT};
    const double period = self->hold + self->duration;
    /* A loop's seam lies in the middle of a hold. */
    const double lead = options->loop ? self->hold / 2 : self->hold;
    leg->start = lead + index * period;
    leg->end = leg->start + self->duration;
    if (!start_curve(self->cx, &leg->timing)) {
        return false;
    }
    const bool is_last = index + 1 == self->leg_count;
    if (options->loop && is_last) {
        add_key(&leg->timing, lead, 1, gentle);
        add_key(&leg->timing, lead + self->duration, 0, gentle);
    }
    add_key(&leg->timing, leg->start, 0, options->anticipation > 0 ? gentle : options->easing);
    if (options->anticipation > 0) {
        add_key(&leg->timing, leg->start + ANTICIPATION_TIME * self->duration,
                -options->anticipation, options->easing);
    }
    if (options->overshoot > 0) {
        add_key(&leg->timing, leg->end - SETTLE_TIME * self->duration, 1 + options->overshoot,
                gentle);
    }
    add_key(&leg->timing, leg->end, 1, gentle);
    if (options->loop && !is_last) {
        add_key(&leg->timing, leg->end + self->hold, 1, gentle);
        add_key(&leg->timing, leg->end + period, 0, gentle);
    }
    find_range(leg);
    return true;
}

/* One leg gives way to the next while both show the same drawing. */
static bool show_in_turn(const chain *self, const sn_leg *leg, sn_node *group)
{
    const sn_easing stepped = {.shape = SN_EASE_STEPPED};
    sn_channel *shown = SN_NEW(self->cx, sn_channel, 1);
    if (!shown || !start_curve(self->cx, &shown->curve)) {
        return false;
    }
    const double period = self->hold + self->duration;
    shown->by = -1;
    group->look.opacity = leg->control == 0;
    group->look_tracks[SN_LOOK_OPACITY] = shown;
    add_key(&shown->curve, 0, group->look.opacity, stepped);
    if (leg->control > 0) {
        add_key(&shown->curve, leg->control * period, 1, stepped);
    }
    if (leg->control + 1 < self->leg_count || self->options->loop) {
        add_key(&shown->curve, (leg->control + 1) * period, 0, stepped);
    }
    if (leg->control == 0 && self->options->loop) {
        add_key(&shown->curve, self->leg_count * period, 1, stepped);
    }
    return true;
}

static sn_affine placement_of(const chain *self, int drawing)
{
    const sn_box from = self->drawings[drawing]->canvas;
    const sn_box to = self->drawings[0]->canvas;
    const double scale =
        sn_min(sn_box_size(to).x / sn_box_size(from).x, sn_box_size(to).y / sn_box_size(from).y);
    if (!self->options->fit || !(scale > 0 && isfinite(scale))) {
        return SN_IDENTITY;
    }
    const sn_vec2 move = sn_sub(sn_box_middle(to), sn_scale(sn_box_middle(from), scale));
    return (sn_affine){scale, 0, 0, scale, move.x, move.y};
}

static bool add_leg(chain *self, int index, sn_report *report)
{
    sn_context *cx = self->cx;
    sn_leg leg = {.cx = cx, .options = self->options, .control = index};
    leg.control_name = self->leg_count > 1 ? sn_format(cx, "morph%d", index + 1) : "morph";
    sn_pieces pieces[2];
    for (int end = 0; end < 2; end++) {
        const int drawing = (index + end) % self->drawing_count;
        leg.drawings[end] = self->drawings[drawing];
        if (!sn_pieces_of(cx, leg.drawings[end], placement_of(self, drawing),
                          self->first_pictures[drawing], &pieces[end])) {
            return false;
        }
    }
    sn_node *group = &self->rig->parts[0].drawing->root.children[index];
    *group = sn_node_defaults();
    group->name = leg.control_name;
    if (!time_leg(self, index, &leg) || !sn_leg_build(&leg, pieces[0], pieces[1], group) ||
        (self->leg_count > 1 && !show_in_turn(self, &leg, group))) {
        return false;
    }
    self->rig->controls[index] =
        (sn_control){.name = leg.control_name, .min = 0 - leg.before, .max = 1 + leg.beyond};
    self->rig->drivers[index] = (sn_track){.name = leg.control_name,
                                           .target = index,
                                           .property = SN_PROPERTY_CONTROL,
                                           .value = {.curve = leg.timing, .by = -1}};
    return sn_leg_report(&leg, self->rig, report);
}

/* Carries on the drawings' canvases, pictures and sources. */
static bool gather(chain *self)
{
    SN_LIST(sn_picture) pictures = {0};
    SN_LIST(sn_source) sources = {0};
    sn_rig *rig = self->rig;
    rig->canvas = SN_EMPTY_BOX;
    for (int i = 0; i < self->drawing_count && !sn_failed(self->cx); i++) {
        const sn_rig *drawing = self->drawings[i];
        rig->canvas =
            sn_box_union(rig->canvas, sn_box_transformed(drawing->canvas, placement_of(self, i)));
        self->first_pictures[i] = pictures.count;
        for (int k = 0; k < drawing->picture_count; k++) {
            sn_picture picture = drawing->pictures[k];
            picture.name = sn_format(self->cx, "%d-%s", i + 1, picture.name);
            (void)SN_PUSH(self->cx, &pictures, picture);
        }
        for (int k = 0; k < drawing->sources.count; k++) {
            (void)SN_PUSH(self->cx, &sources, drawing->sources.items[k]);
        }
    }
    rig->picture_count = pictures.count;
    rig->pictures = pictures.items;
    rig->sources = (sn_sources){sources.count, sources.items};
    return !sn_failed(self->cx);
}

static bool start_rig(chain *self)
{
    sn_rig *rig = self->rig;
    rig->file = self->drawings[0]->file;
    rig->units = self->drawings[0]->units;
    rig->control_count = rig->driver_count = self->leg_count;
    rig->controls = SN_NEW(self->cx, sn_control, self->leg_count);
    rig->drivers = SN_NEW(self->cx, sn_track, self->leg_count);
    sn_part *part = sn_rig_add_lone_part(self->cx, rig);
    sn_drawing drawing = {.root = sn_node_defaults()};
    drawing.root.child_count = self->leg_count;
    drawing.root.children = SN_NEW(self->cx, sn_node, self->leg_count);
    if (!part) {
        return false;
    }
    part->drawing = SN_COPY(self->cx, sn_drawing, &drawing, 1);
    sn_rig_update_setup(rig);
    return !sn_failed(self->cx);
}

sn_rig *sn_morph_drawings(sn_context *cx, const sn_rig *const *drawings, int count,
                          const sn_morph_options *options, sn_report *report)
{
    if (count < 2 || count > SN_MAX_MORPH_DRAWINGS) {
        sn_fail(cx, NULL, NULL, "cannot morph %d drawings; give from 2 to %d", count,
                SN_MAX_MORPH_DRAWINGS);
        return NULL;
    }
    chain self = {.cx = cx,
                  .options = options,
                  .drawings = drawings,
                  .drawing_count = count,
                  .leg_count = options->loop ? count : count - 1,
                  .rig = SN_NEW(cx, sn_rig, 1)};
    bool made = self.rig && set_times(&self) && start_rig(&self) && gather(&self);
    for (int i = 0; made && i < self.leg_count; i++) {
        made = add_leg(&self, i, report);
    }
    return made && sn_part_lay_out(cx, self.rig, self.rig->parts) ? self.rig : NULL;
}
