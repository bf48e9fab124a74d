#ifndef SN_RENDER_FRAME_H
#define SN_RENDER_FRAME_H

#include "geometry/area.h"
#include "render/composition.h"

/* As sn_render_frame(), but one part alone, on nothing, without the fade or line overlays. */
const sn_image *sn_render_part(sn_context *cx, sn_render_target *target, const sn_showing *showing);

/* Outside this area, the pixels of the target's latest image are all alike. */
sn_area sn_painted_area(const sn_render_target *target);

#endif
