/* The one camera of a run. It depends on the whole clip, so every shard has the same. */
#ifndef RENDER_SKIN_CAMERA_H
#define RENDER_SKIN_CAMERA_H

#include "common/command.h"
#include "sinew/render.h"

/* What the user asked for. Sizes and the scale are 0 when not given. */
typedef struct framing {
    const char *view; /* "canvas", "stage" or "x0,y0,x1,y1"; or NULL */
    double pad;       /* in the rig's units; negative when not given */
    int width, height;
    double scale;    /* pixels a unit */
    bool is_preview; /* a scene need not have its full size */
} framing;

/* Sets the view and the size in `render`. Sides are rounded up to a multiple of `multiple`. */
bool aim_camera(command *self, const framing *asked, const sn_trace *trace, int multiple,
                sn_render_options *render);

#endif
