#ifndef SN_RENDER_FRAME_H
#define SN_RENDER_FRAME_H

#include "render/composition.h"

/* As sn_render_frame(), but one part alone, on nothing, without the fade or line overlays. */
const sn_image *sn_render_part(sn_context *cx, sn_render_target *target, const sn_showing *showing);

#endif
