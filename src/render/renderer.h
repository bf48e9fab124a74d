/* What a renderer holds, for the files that draw with it. */
#ifndef SN_RENDER_RENDERER_H
#define SN_RENDER_RENDERER_H

#include "render/rim.h"
#include "render/tint.h"
#include "sinew/render.h"

typedef struct sn_prepared_part {
    const sn_texture *texture;
    sn_rim rim;
    sn_tint tint; /* zeroed when the part is not tinted */
    bool *inked;  /* per triangle; NULL unless folds are shown */
} sn_prepared_part;

typedef struct sn_prepared_actor {
    sn_texture *textures; /* per picture; without levels if no part shows it */
    sn_prepared_part *parts;
    bool *labelled; /* per bone */
} sn_prepared_actor;

struct sn_renderer {
    const sn_trace *trace;
    sn_render_options options; /* with the supersampling chosen, and without the bones' names */
    sn_affine camera;          /* from the world to the image's pixels */
    sn_prepared_actor *actors;
    int most_points; /* of any part */
};

#endif
