/* Painting a drawing as it was drawn, with no rig round it. */
#ifndef SN_RENDER_STILL_H
#define SN_RENDER_STILL_H

#include "render/pen.h"
#include "render/texture.h"
#include "sinew/rig.h"

/* `art` must be laid out. `textures` has one for each picture that it paints with. */
bool sn_paint_still(sn_context *cx, const sn_part *art, const sn_texture *textures,
                    const sn_pen *pen);

#endif
