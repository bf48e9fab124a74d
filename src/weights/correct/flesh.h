/* The shape of a painted joint: its triangles are an elastic sheet, which the bones carry. The
 * outside stretches round, and the inside creases and then overlaps itself. */
#ifndef SN_WEIGHTS_CORRECT_FLESH_H
#define SN_WEIGHTS_CORRECT_FLESH_H

#include "weights/correct/joint.h"

typedef struct sn_flesh sn_flesh;

/* For a part with a mesh. It starts at 0 degrees. One that is guided keeps as near to a given shape
 * as it can without a flip; otherwise only the bones hold it. */
sn_flesh *sn_flesh_create(sn_context *cx, const sn_bent_joint *joint, bool is_guided);

/* Bends on from the last angle that was kept, which should be near. `targets` brings the guiding
 * shape, and leaves with where each point of the part should be. The more `caution`, from 1, the
 * less the shape may leap. False when the art cannot follow. */
bool sn_flesh_bend(sn_flesh *flesh, double degrees, double caution, sn_vec2 *targets);

/* Keeps the last bend; goes back to 0 degrees. Both pass over NULL. */
void sn_flesh_keep(sn_flesh *flesh);
void sn_flesh_reset(sn_flesh *flesh);

#endif
