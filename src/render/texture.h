/* A picture made ready for filtering: premultiplied, and halved again and again. */
#ifndef SN_RENDER_TEXTURE_H
#define SN_RENDER_TEXTURE_H

#include "sinew/context.h"
#include "sinew/image.h"

enum {
    SN_MAX_TEXTURE_LEVELS = 15 /* from SN_MAX_PICTURE_SIDE down to 1 */
};

/* A texel of level n is the mean of a block of 2^n by 2^n pixels, cut off at the picture's edge.
 * The outermost texels are repeated in a frame one texel wide, so filters need no clamping. */
typedef struct sn_texture_level {
    int width, height; /* without the frame */
    size_t stride;
    uint32_t last_block; /* the highest index at which a block of 2 x 2 texels starts */
    uint32_t *texels;    /* from the frame's corner */
} sn_texture_level;

typedef struct sn_texture {
    int level_count;
    sn_texture_level levels[SN_MAX_TEXTURE_LEVELS];
} sn_texture;

bool sn_texture_init(sn_context *cx, sn_texture *texture, const sn_image *image);

/* Row `y` of a level, without the frame. */
static inline uint32_t *sn_texture_row(const sn_texture_level *level, int y)
{
    return level->texels + (size_t)(y + 1) * level->stride + 1;
}

#endif
