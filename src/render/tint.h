/* Colours that show a part's weights: one for each point, with alpha as the tint's strength. */
#ifndef SN_RENDER_TINT_H
#define SN_RENDER_TINT_H

#include "sinew/rig.h"

/* Opaque, and unlike those of the bones listed near it. */
sn_color sn_bone_color(int bone);

/* The bones' colours, mixed by weight. */
sn_color *sn_weight_tints(sn_context *cx, const sn_part *part);

/* From blue, where the bone has no weight, through green and yellow to red. `bone` may be -1. */
sn_color *sn_heat_tints(sn_context *cx, const sn_part *part, int bone);

#endif
