/* A part's deformers, ready to be played. */
#ifndef SN_RIG_DEFORM_STACK_H
#define SN_RIG_DEFORM_STACK_H

#include "rig/deform/particle.h"
#include "rig/play/channel.h"

typedef struct sn_stack {
    const sn_part *part;
    struct sn_stack_stage *stages; /* per deformer */
    bool is_sampled;               /* clear it when the time changes */
    double skin_mix;
} sn_stack;

bool sn_stack_init(sn_context *cx, const sn_rig *rig, const sn_part *part, sn_stack *stack);

/* Takes the deformers' values at this moment, unless it has them. The calls below need them. */
void sn_stack_sample(sn_stack *stack, const sn_moment *moment);

/* A bend's angle, for IK to read and replace. */
double sn_stack_angle(const sn_stack *stack, int deformer);
void sn_stack_set_angle(sn_stack *stack, int deformer, double degrees);

sn_vec2 sn_stack_carry(const sn_stack *stack, sn_particle particle);

/* Deforms all of the part's points. */
void sn_stack_apply(const sn_stack *stack, sn_vec2 *points);

#endif
