/* Carrying gradients and pictures along with their shape. */
#ifndef SN_RENDER_POSED_PAINT_H
#define SN_RENDER_POSED_PAINT_H

#include "render/posed_drawing.h"

/* From the setup pose to this one, for the node's gradients and pictures. */
sn_affine sn_paint_motion(const sn_posed_drawing *posed, const sn_node *node);

/* Painters hold gradients in fixed point, so these come in a space of about a unit to the pixel,
 * with no translation. A linear gradient's space is the pixels' own. */
sn_posed_paint sn_pose_paint(const sn_posed_drawing *posed, const sn_node *node,
                             const sn_paint *paint, sn_color color);

#endif
