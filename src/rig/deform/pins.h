/* As-rigid-as-possible deformation of a part by pins. */
#ifndef SN_RIG_DEFORM_PINS_H
#define SN_RIG_DEFORM_PINS_H

#include "rig/deform/particle.h"
#include "sinew/rig.h"

typedef struct sn_pin_solver sn_pin_solver;

/* Factorises the part's system. Refuses a pin off the art and a region that stiffens nothing;
 * errors name no file or part. */
sn_pin_solver *sn_pin_solver_create(sn_context *cx, const sn_part *part, const sn_pins *pins);

/* `moves` takes each pin from its rest point to its target. Nothing of an earlier solution is
 * used, and nothing is allocated. */
void sn_pin_solver_solve(sn_pin_solver *solver, const sn_vec2 *moves);

void sn_pin_particle(const sn_pin_solver *solver, sn_particle *particle);

#endif
