/* Pixels in memory, and the PNG files that they come from. */
#ifndef SINEW_IMAGE_H
#define SINEW_IMAGE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* 8-bit R, G, B, A with straight alpha, rows from the top and no padding. */
typedef struct sn_image {
    int width, height;
    uint8_t *rgba;
} sn_image;

/* sRGB with straight alpha, each 0..1. */
typedef struct sn_color {
    double red, green, blue, alpha;
} sn_color;

/* A picture that a rig carries. */
typedef struct sn_picture {
    const char *name; /* as the rig's author wrote it; unique in the rig */
    const char *path; /* where it was read, from the folder that the command ran in; or NULL */
    char sha256[65];
    const uint8_t *png;
    size_t png_size;
    sn_image image; /* always has its size; rgba is NULL until sn_rig_decode_pictures() */
} sn_picture;

#ifdef __cplusplus
}
#endif

#endif
