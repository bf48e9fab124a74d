#include "media/pixels.h"

#include <string.h>

#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "base/error.h"
#include "base/memory.h"
#include "media/palette.h"

enum {
    SCALER_OVERREAD = 64 /* bytes past the last pixel that its vector code may touch */
};

struct sn_converter {
    bool alpha;
    sn_palette *palette; /* for a GIF, which needs nothing below */
    struct SwsContext *scaler;
    uint8_t *staged; /* the image as the scaler reads it */
    bool bleeds;
};

static void release_scaler(void *scaler)
{
    sws_freeContext(scaler);
}

sn_converter *sn_converter_create(sn_context *cx, const sn_video_options *options,
                                  enum AVPixelFormat pixels)
{
    sn_converter *converter = SN_NEW(cx, sn_converter, 1);
    if (!converter) {
        return NULL;
    }
    converter->alpha = options->alpha;
    if (pixels == AV_PIX_FMT_PAL8) {
        converter->palette = sn_palette_choose(cx, options->colors, options->max_colors);
        return converter->palette ? converter : NULL;
    }
    const int width = options->width;
    const int height = options->height;
    const int flags = SWS_AREA | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INP;
    converter->scaler = sws_getContext(width, height, AV_PIX_FMT_RGBA, width, height, pixels, flags,
                                       NULL, NULL, NULL);
    if (!converter->scaler) {
        sn_fail_memory(cx);
        return NULL;
    }
    if (!(av_pix_fmt_desc_get(pixels)->flags & AV_PIX_FMT_FLAG_RGB)) {
        const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
        const int unchanged = 1 << 16;
        sws_setColorspaceDetails(converter->scaler, matrix, 1, matrix, 0, 0, unchanged, unchanged);
        converter->bleeds = options->alpha;
    }
    converter->staged = SN_NEW(cx, uint8_t, width * height * 4 + SCALER_OVERREAD);
    return sn_defer(cx, release_scaler, converter->scaler) && converter->staged ? converter : NULL;
}

static const uint8_t *pixel_at(const sn_image *image, int x, int y)
{
    return image->rgba + (y * image->width + x) * 4;
}

static const uint8_t *most_opaque_around(const sn_image *image, int x, int y)
{
    const uint8_t *best = pixel_at(image, x, y);
    for (int row = FFMAX(y - 1, 0); row <= FFMIN(y + 1, image->height - 1); row++) {
        for (int column = FFMAX(x - 1, 0); column <= FFMIN(x + 1, image->width - 1); column++) {
            const uint8_t *pixel = pixel_at(image, column, row);
            best = pixel[3] > best[3] ? pixel : best;
        }
    }
    return best;
}

/* Video blurs colour across an edge whatever the alpha. Giving clear pixels the colour of the
 * paint beside them keeps their black from showing as a fringe. */
static void bleed_colors(const sn_image *image, uint8_t *rgba)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, rgba += 4) {
            if (rgba[3] == 0) {
                memcpy(rgba, most_opaque_around(image, x, y), 3);
            }
        }
    }
}

static void index_colors(sn_converter *converter, const sn_image *image, AVFrame *frame)
{
    bool any_clear = false;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = frame->data[0] + y * frame->linesize[0];
        sn_palette_map(converter->palette, pixel_at(image, 0, y), image->width, row);
        any_clear = any_clear || memchr(row, SN_PALETTE_CLEAR, (size_t)image->width);
    }
    /* FFmpeg wipes a frame only if it has a clear pixel; any other would show through the next. */
    if (converter->alpha && !any_clear) {
        frame->data[0][0] = SN_PALETTE_CLEAR;
    }
    uint32_t argb[SN_PALETTE_SIZE];
    for (int entry = 0; entry < SN_PALETTE_SIZE; entry++) {
        const uint8_t *rgb = converter->palette->rgb[entry];
        const uint32_t alpha = entry == SN_PALETTE_CLEAR ? 0 : 255;
        argb[entry] = alpha << 24 | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    memcpy(frame->data[1], argb, sizeof argb);
}

int sn_convert(sn_converter *converter, const sn_image *image, AVFrame *frame)
{
    if (converter->palette) {
        index_colors(converter, image, frame);
        return 0;
    }
    memcpy(converter->staged, image->rgba, (size_t)image->width * (size_t)image->height * 4);
    if (converter->bleeds) {
        bleed_colors(image, converter->staged);
    }
    const uint8_t *planes[4] = {converter->staged};
    const int strides[4] = {image->width * 4};
    return sws_scale(converter->scaler, planes, strides, 0, image->height, frame->data,
                     frame->linesize);
}
