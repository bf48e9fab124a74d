/* Addressing the pixels of an image. */
#ifndef SN_RIG_PIXELS_H
#define SN_RIG_PIXELS_H

#include "sinew/image.h"

static inline uint8_t *sn_image_pixel(const sn_image *image, int x, int y)
{
    return image->rgba + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

#endif
