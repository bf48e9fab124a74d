/* The shape of a drawn elbow or knee, in closed form. The outside is an arc round the pivot. The
 * inside is a sharp corner, which at a hard bend becomes a crease. A drawing's halves are pressed
 * together there, since each of its lines would show through an overlap. A picture's overlap. */
#ifndef SN_WEIGHTS_CORRECT_HINGE_H
#define SN_WEIGHTS_CORRECT_HINGE_H

#include "weights/correct/joint.h"

typedef struct sn_hinge sn_hinge;

/* Whether the joint is one of two bones that lie end to end. */
bool sn_hinge_suits(const sn_bent_joint *joint);

/* All the rig's drawings on this joint are measured as one, so that a sleeve creases with its arm.
 */
sn_hinge *sn_hinge_create(sn_context *cx, const sn_bent_joint *joint);

/* Where each point of the part should be when the joint alone has turned. */
void sn_hinge_bend(const sn_hinge *hinge, double degrees, sn_vec2 *targets);

#endif
