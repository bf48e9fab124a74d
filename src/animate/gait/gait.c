/* From a walker's samples to a motion that goes the way that was asked. */
#include "sinew/gait.h"

#include <string.h>

#include "animate/gait/walker.h"
#include "base/text.h"

/* Hz from which the gates would take a gait's own beat for a shake. */
static const double QUICK_BEAT = 3;

sn_gait_options sn_gait_defaults(void)
{
    return (sn_gait_options){.numbers = {NAN, NAN, NAN, NAN, NAN, NAN, NAN}, .rate = 30};
}

static bool is_mirrored(const sn_walker *walker, sn_gait_direction direction)
{
    const bool faces_right = walker->mannequin->anatomy.facing > 0;
    return !walker->sideways && direction == (faces_right ? SN_GAIT_LEFT : SN_GAIT_RIGHT);
}

/* Walking backward is walking forward with time reversed: toes land first. */
static void reverse(sn_samples *samples)
{
    for (int i = 0; i < samples->dials.count; i++) {
        double *values = samples->dials.items[i].values;
        for (int early = 0, late = samples->frame_count - 1; early < late; early++, late--) {
            const double kept = values[early];
            values[early] = values[late];
            values[late] = kept;
        }
    }
}

static void aim_travel(sn_samples *samples, const sn_walker *walker, const sn_gait_options *options)
{
    if (options->direction == SN_GAIT_BACKWARD) {
        reverse(samples);
    }
    sn_dial *travel =
        &samples->dials.items[SN_FIND(samples->dials.items, samples->dials.count, "travelX")];
    const double start = travel->values[0];
    const double way = is_mirrored(walker, options->direction) ? -1 : 1;
    for (int i = 0; i < samples->frame_count; i++) {
        travel->values[i] = way * (travel->values[i] - start);
    }
    travel->name = options->in_place ? "groundScroll" : travel->name;
}

static sn_track *track_named(const sn_motion *motion, const char *name)
{
    const int index = SN_FIND(motion->tracks, motion->track_count, name);
    return index < 0 ? NULL : &motion->tracks[index];
}

static void mirror(sn_samples *samples)
{
    double *facing = sn_samples_bone_dial(samples, "root", SN_PROPERTY_SCALE_X);
    for (int i = 0; facing && i < samples->frame_count; i++) {
        facing[i] = -1;
    }
}

/* A loop that travels is back at its start each time that it is shown again. */
static sn_intent wrap_intent(const sn_motion *motion)
{
    return (sn_intent){
        .kind = SN_INTENT_RESET, .bone = "root", .from = motion->duration, .to = motion->duration};
}

int sn_gait_intents(const sn_walker *walker, double end, sn_intent intents[SN_GAIT_INTENTS])
{
    intents[0] = (sn_intent){
        .kind = SN_INTENT_GAIT, .bone = "hips", .to = end, .lift = walker->numbers.lift};
    if (1 / walker->numbers.step_duration > QUICK_BEAT) {
        intents[1] = (sn_intent){.kind = SN_INTENT_OSCILLATION, .bone = "root", .to = end};
        return 2;
    }
    /* Even in a slow walk a knee bends twice a stride, with a jolt as the heel lands. */
    for (int i = 0; i < walker->gait->leg_count; i++) {
        const char *thigh = walker->mannequin->rig->bones[walker->legs[i].upper].name;
        intents[1 + i] = (sn_intent){.kind = SN_INTENT_OSCILLATION, .bone = thigh, .to = end};
    }
    return 1 + walker->gait->leg_count;
}

static bool declare_intents(sn_context *cx, const sn_walker *walker, bool travels,
                            sn_motion *motion)
{
    sn_intent *intents = SN_NEW(cx, sn_intent, SN_GAIT_INTENTS + 1);
    if (!intents) {
        return false;
    }
    int count = sn_gait_intents(walker, motion->loop ? INFINITY : motion->duration, intents);
    if (motion->loop && travels) {
        intents[count++] = wrap_intent(motion);
    }
    motion->constraints = (sn_constraints){.intent_count = count, .intents = intents};
    return true;
}

bool sn_gait_sample(const sn_mannequin *mannequin, const sn_gait *gait,
                    const sn_gait_options *options, sn_walker *walker, sn_samples *samples)
{
    bool fits = false;
    if (!sn_walker_init(samples->cx, walker, mannequin, gait, options) ||
        !sn_walker_perform(walker, samples, &fits)) {
        return false;
    }
    aim_travel(samples, walker, options);
    return true;
}

double sn_gait_duration(const sn_gait *gait, const sn_gait_options *options)
{
    const double asked = options->numbers.step_duration;
    const sn_walker walker = {.gait = gait,
                              .numbers.step_duration =
                                  isnan(asked) ? gait->numbers.step_duration : asked,
                              .steps = options->steps,
                              .from_walking = options->from_walking,
                              .rate = options->rate};
    const sn_pace pace = sn_pace_of(&walker);
    return (sn_pace_frame_count(&walker, &pace) - 1) / options->rate;
}

static void describe(const sn_walker *walker, const sn_motion *motion, sn_figure *measured)
{
    const sn_gait_numbers *numbers = &walker->numbers;
    const double unit = walker->mannequin->anatomy.leg_unit;
    const double strides = walker->steps > 0 ? sn_pace_of(walker).total : 2;
    sn_figure_text(measured, "gait", walker->gait->name);
    sn_figure_number(measured, "steps", walker->steps > 0 ? walker->steps : 2);
    sn_figure_number(measured, "duration", motion->duration);
    sn_figure_number(measured, "stepDuration", numbers->step_duration);
    sn_figure_number(measured, "stride", numbers->stride * unit);
    sn_figure_number(measured, "distance", strides * numbers->stride * unit);
    sn_figure_number(measured, "speed", numbers->stride * unit / numbers->step_duration);
    sn_figure_number(measured, "lift", numbers->lift * unit);
    sn_figure_number(measured, "armSwing", numbers->arm_swing);
    sn_figure_number(measured, "elbow", numbers->elbow);
    sn_figure_number(measured, "bob", numbers->bob);
    sn_figure_number(measured, "lean", numbers->lean);
}

sn_motion *sn_gait_bake(sn_context *cx, const sn_rig *rig, const sn_gait *gait,
                        const sn_gait_options *options, sn_figure *measured)
{
    SN_SCRATCH(scratch, cx);
    const sn_mannequin *mannequin = sn_mannequin_create(&scratch, rig);
    sn_samples samples = {.cx = &scratch};
    sn_walker walker;
    if (!mannequin || !sn_gait_sample(mannequin, gait, options, &walker, &samples)) {
        return NULL;
    }
    if (is_mirrored(&walker, options->direction)) {
        mirror(&samples);
    }
    sn_motion *motion = sn_samples_bake(cx, &samples);
    if (!motion) {
        return NULL;
    }
    motion->file = gait->name;
    motion->loop = walker.steps == 0;
    /* Walks that follow one another add up. */
    sn_track *travel = track_named(motion, options->in_place ? "groundScroll" : "travelX");
    travel->accumulates = motion->loop;
    travel->blending.additive = true;
    if (!declare_intents(cx, &walker, !options->in_place && walker.numbers.stride > 0, motion)) {
        return NULL;
    }
    if (measured) {
        describe(&walker, motion, measured);
    }
    return motion;
}

sn_motion *sn_gait_ground_scroll(sn_context *cx, const sn_rig *rig, const sn_motion *walk,
                                 double scale)
{
    const sn_track *scroll = track_named(walk, "groundScroll");
    if (!scroll || !rig->anatomy) {
        sn_fail(cx, rig->file, NULL, "the ground only scrolls under a walk in place; bake one");
        return NULL;
    }
    sn_track track = *scroll;
    sn_curve *curve = &track.value.curve;
    track.name = "root";
    track.property = SN_PROPERTY_X;
    track.blending = (sn_blending){0};
    curve->values = SN_COPY(cx, double, curve->values, curve->key_count);
    for (int i = 0; curve->values && i < curve->key_count; i++) {
        curve->values[i] *= -rig->anatomy->facing * rig->anatomy->leg_unit * scale;
    }
    const sn_intent wrap = wrap_intent(walk);
    const sn_motion motion = {
        .file = walk->file,
        .rate = walk->rate,
        .duration = walk->duration,
        .loop = walk->loop,
        .track_count = 1,
        .tracks = SN_COPY(cx, sn_track, &track, 1),
        .constraints = {.intent_count = walk->loop ? 1 : 0,
                        .intents = SN_COPY(cx, sn_intent, &wrap, 1)},
    };
    return sn_failed(cx) ? NULL : SN_COPY(cx, sn_motion, &motion, 1);
}
