#include "rig/deform/stack.h"

#include "base/memory.h"
#include "base/text.h"
#include "rig/deform/maps.h"
#include "rig/deform/pins.h"

/* An easing that overshoots must not turn a part inside out. */
static const double LEAST_FACTOR = 1e-3;

typedef struct sn_stack_stage {
    /* Sampled, with the mix in them. */
    double amount;    /* a bend's angle, a push's radius or a factor */
    sn_vec2 place;    /* a push's centre or a squash's anchor */
    sn_vec2 way;      /* a push's offset or a squash's axis */
    sn_vec2 *offsets; /* of a warp's corners, or of pins */
    sn_pin_solver *solver;

    /* As the earlier stages carry it. */
    sn_arc arc;
    sn_vec2 growth; /* of a stretched band */
    sn_affine squash;
} stage;

bool sn_stack_init(sn_context *cx, const sn_rig *rig, const sn_part *part, sn_stack *stack)
{
    *stack = (sn_stack){.part = part, .stages = SN_NEW(cx, stage, part->deformer_count)};
    for (int i = 0; i < part->deformer_count && !sn_failed(cx); i++) {
        const sn_deformer *deformer = &part->deformers[i];
        stage *self = &stack->stages[i];
        if (deformer->kind == SN_DEFORMER_WARP) {
            self->offsets = SN_NEW(cx, sn_vec2, sn_warp_corner_count(&deformer->warp));
        } else if (deformer->kind == SN_DEFORMER_PINS) {
            self->offsets = SN_NEW(cx, sn_vec2, deformer->pins.pin_count);
            self->solver = sn_pin_solver_create(cx, part, &deformer->pins);
        }
        if (sn_failed(cx)) {
            const int index = (int)(part - rig->parts);
            sn_fail_within(cx, rig->file, sn_phrase_of("parts[%d].deformers[%d]", index, i).text);
        }
    }
    return !sn_failed(cx);
}

static void apply_stage(const sn_deformer *deformer, const stage *self, sn_particle *particle)
{
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        sn_bend_particle(&deformer->bend, &self->arc, particle);
        break;
    case SN_DEFORMER_PUSH:
        sn_push_particle(self->place, self->amount, self->way, particle);
        break;
    case SN_DEFORMER_STRETCH: {
        const double share = sn_band_share(deformer->stretch.band, particle->rest);
        particle->at = sn_add(particle->at, sn_scale(self->growth, share));
        break;
    }
    case SN_DEFORMER_WARP:
        sn_warp_particle(&deformer->warp, self->offsets, particle);
        break;
    case SN_DEFORMER_SQUASH:
        particle->at = sn_apply(self->squash, particle->at);
        break;
    case SN_DEFORMER_PINS:
        sn_pin_particle(self->solver, particle);
        break;
    case SN_DEFORMER_SKIN:
        break;
    }
}

static sn_particle through_stages(const sn_stack *stack, int count, sn_particle particle)
{
    for (int i = 0; i < count; i++) {
        apply_stage(&stack->part->deformers[i], &stack->stages[i], &particle);
    }
    return particle;
}

static sn_band carried_band(const sn_stack *stack, int index, sn_band band)
{
    return (sn_band){through_stages(stack, index, sn_particle_at(band.from)).at,
                     through_stages(stack, index, sn_particle_at(band.to)).at};
}

static void carry_stages(sn_stack *stack, int first)
{
    for (int i = first; i < stack->part->deformer_count; i++) {
        const sn_deformer *deformer = &stack->part->deformers[i];
        stage *self = &stack->stages[i];
        if (deformer->kind == SN_DEFORMER_BEND) {
            self->arc = sn_arc_make(carried_band(stack, i, deformer->bend.band), self->amount,
                                    deformer->bend.falloff);
        } else if (deformer->kind == SN_DEFORMER_STRETCH) {
            const sn_band band = carried_band(stack, i, deformer->stretch.band);
            self->growth = sn_scale(sn_sub(band.to, band.from), self->amount - 1);
        } else if (deformer->kind == SN_DEFORMER_SQUASH) {
            const sn_particle anchor = through_stages(stack, i, sn_particle_at(self->place));
            self->squash =
                sn_squash_transform(anchor.at, sn_spin(self->way, anchor.turn), self->amount);
        }
    }
}

static void sample_warp(const sn_moment *moment, const sn_warp *warp, double mix, stage *self)
{
    for (int i = 0; i < warp->channel_count; i++) {
        sn_channel_sample(moment, &warp->offsets[i], (double *)&self->offsets[i]);
    }
    for (int i = 0; i < sn_warp_corner_count(warp); i++) {
        self->offsets[i] = sn_scale(self->offsets[i], mix);
    }
}

static void sample_pins(const sn_moment *moment, const sn_pins *pins, double mix, stage *self)
{
    for (int i = 0; i < pins->pin_count; i++) {
        const sn_pin *pin = &pins->pins[i];
        self->offsets[i] = sn_scale(sn_sub(sn_channel_point(moment, &pin->target), pin->rest), mix);
    }
    sn_pin_solver_solve(self->solver, self->offsets);
}

static double sample_factor(const sn_moment *moment, const sn_channel *factor, double mix)
{
    return sn_mix(1, sn_max(sn_channel_number(moment, factor), LEAST_FACTOR), mix);
}

/* The mix scales what a deformer is asked for rather than blending its result, so that half a
 * bend keeps its length and half a squash its area. */
static void sample_stage(sn_stack *stack, int index, const sn_moment *moment)
{
    const sn_deformer *deformer = &stack->part->deformers[index];
    stage *self = &stack->stages[index];
    const double mix = sn_clamp(sn_channel_number(moment, &deformer->mix), 0, 1);
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        self->amount = mix * sn_clamp(sn_channel_number(moment, &deformer->bend.angle),
                                      deformer->bend.min, deformer->bend.max);
        break;
    case SN_DEFORMER_PUSH:
        self->place = sn_channel_point(moment, &deformer->push.center);
        self->amount = sn_channel_number(moment, &deformer->push.radius);
        self->way = sn_scale(sn_channel_point(moment, &deformer->push.offset), mix);
        break;
    case SN_DEFORMER_STRETCH:
        self->amount = sample_factor(moment, &deformer->stretch.factor, mix);
        break;
    case SN_DEFORMER_WARP:
        sample_warp(moment, &deformer->warp, mix, self);
        break;
    case SN_DEFORMER_SQUASH:
        self->place = sn_channel_point(moment, &deformer->squash.anchor);
        self->way = sn_direction(sn_channel_number(moment, &deformer->squash.axis));
        self->amount = sample_factor(moment, &deformer->squash.factor, mix);
        break;
    case SN_DEFORMER_PINS:
        sample_pins(moment, &deformer->pins, mix, self);
        break;
    case SN_DEFORMER_SKIN:
        stack->skin_mix = mix;
        break;
    }
}

void sn_stack_sample(sn_stack *stack, const sn_moment *moment)
{
    if (stack->is_sampled) {
        return;
    }
    stack->is_sampled = true;
    stack->skin_mix = 1;
    for (int i = 0; i < stack->part->deformer_count; i++) {
        sample_stage(stack, i, moment);
    }
    carry_stages(stack, 0);
}

double sn_stack_angle(const sn_stack *stack, int deformer)
{
    return stack->stages[deformer].amount;
}

void sn_stack_set_angle(sn_stack *stack, int deformer, double degrees)
{
    stack->stages[deformer].amount = degrees;
    carry_stages(stack, deformer);
}

sn_vec2 sn_stack_carry(const sn_stack *stack, sn_particle particle)
{
    return through_stages(stack, stack->part->deformer_count, particle).at;
}

void sn_stack_apply(const sn_stack *stack, sn_vec2 *points)
{
    const sn_part *part = stack->part;
    const bool deforms = part->deformer_count > (sn_part_skinning(part) ? 1 : 0);
    for (int i = 0; deforms && i < part->point_count; i++) {
        const sn_particle particle = {i, part->points[i], points[i], points[i], {1, 0}};
        points[i] = sn_stack_carry(stack, particle);
    }
}
