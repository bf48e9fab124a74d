/* A scene drawn by Mesa's software rasteriser: bilinear, premultiplied, OVER. One per process. */
#ifndef TESTS_BENCH_LLVMPIPE_H
#define TESTS_BENCH_LLVMPIPE_H

#include "render/scene.h"

typedef struct llvmpipe llvmpipe;

/* Takes the size and the opaque background from the options, and the threads from the context. */
llvmpipe *llvmpipe_create(sn_context *cx, const scene *s, const sn_render_options *options);

/* Clears, draws the posed mesh and waits for the pixels. */
const sn_image *llvmpipe_draw(llvmpipe *mesa);

/* Mesa's name for itself, with its version. */
const char *llvmpipe_name(sn_context *cx);

#endif
