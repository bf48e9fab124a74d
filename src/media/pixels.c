#include "media/pixels.h"

#include <string.h>

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "base/error.h"
#include "base/memory.h"
#include "media/palette.h"

enum {
    STRIP_WIDTH = 128,   /* pixels; a whole number of the scaler's vectors and of chroma samples */
    SCALER_OVERREAD = 64 /* bytes past the last pixel that its vector code may touch */
};

/* Columns of the picture that are converted together, and only when they have changed. */
typedef struct strip {
    int left, width;
    struct SwsContext *scaler;
    bool stale;
} strip;

struct sn_converter {
    bool alpha;
    sn_palette *palette; /* for a GIF, which needs nothing below */
    bool bleeds;
    int strip_count;
    strip *strips;
    uint8_t *previous; /* the last image converted */
    uint8_t *staged;   /* one strip, as the scaler reads it */
};

static bool is_rgb(enum AVPixelFormat pixels)
{
    return av_pix_fmt_desc_get(pixels)->flags & AV_PIX_FMT_FLAG_RGB;
}

static void release_scaler(void *scaler)
{
    sws_freeContext(scaler);
}

static struct SwsContext *create_scaler(sn_context *cx, int width, int height,
                                        enum AVPixelFormat pixels)
{
    const int flags = SWS_AREA | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INP;
    struct SwsContext *scaler = sws_getContext(width, height, AV_PIX_FMT_RGBA, width, height,
                                               pixels, flags, NULL, NULL, NULL);
    if (!scaler) {
        sn_fail_memory(cx);
        return NULL;
    }
    if (!is_rgb(pixels)) {
        const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
        const int unchanged = 1 << 16;
        sws_setColorspaceDetails(scaler, matrix, 1, matrix, 0, 0, unchanged, unchanged);
    }
    return sn_defer(cx, release_scaler, scaler) ? scaler : NULL;
}

/* The last strip takes the remainder too, so that none is too narrow to scale. */
static bool cut_strips(sn_context *cx, sn_converter *converter, int width, int height,
                       enum AVPixelFormat pixels)
{
    const int count = FFMAX(width / STRIP_WIDTH, 1);
    const int last_left = (count - 1) * STRIP_WIDTH;
    const int last_width = width - last_left;
    converter->strip_count = count;
    converter->strips = SN_NEW(cx, strip, count);
    converter->previous = SN_NEW(cx, uint8_t, width * height * 4);
    converter->staged = SN_NEW(cx, uint8_t, last_width * height * 4 + SCALER_OVERREAD);
    struct SwsContext *shared = create_scaler(cx, STRIP_WIDTH, height, pixels);
    struct SwsContext *last = create_scaler(cx, last_width, height, pixels);
    if (sn_failed(cx)) {
        return false;
    }
    for (int i = 0; i < count - 1; i++) {
        converter->strips[i] = (strip){i * STRIP_WIDTH, STRIP_WIDTH, shared, .stale = true};
    }
    converter->strips[count - 1] = (strip){last_left, last_width, last, .stale = true};
    return true;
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
    converter->bleeds = options->alpha && !is_rgb(pixels);
    return cut_strips(cx, converter, options->width, options->height, pixels) ? converter : NULL;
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
static void bleed_colors(const sn_image *image, const strip *columns, uint8_t *rgba)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = columns->left; x < columns->left + columns->width; x++, rgba += 4) {
            if (rgba[3] == 0) {
                memcpy(rgba, most_opaque_around(image, x, y), 3);
            }
        }
    }
}

/* Goes row by row, as memory does. A strip depends on the column to either side, which may bleed
 * into it. */
static void note_changes(sn_converter *converter, const sn_image *image)
{
    const size_t row_size = (size_t)image->width * 4;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *now = pixel_at(image, 0, y);
        uint8_t *before = converter->previous + (size_t)y * row_size;
        if (memcmp(before, now, row_size) == 0) {
            continue;
        }
        for (int i = 0; i < converter->strip_count; i++) {
            strip *columns = &converter->strips[i];
            const int from = 4 * FFMAX(columns->left - 1, 0);
            const int to = 4 * FFMIN(columns->left + columns->width + 1, image->width);
            if (!columns->stale) {
                columns->stale = memcmp(before + from, now + from, (size_t)(to - from)) != 0;
            }
        }
        memcpy(before, now, row_size);
    }
}

static int convert_strip(const sn_converter *converter, const strip *columns, const sn_image *image,
                         AVFrame *frame)
{
    const int strides[4] = {columns->width * 4};
    av_image_copy_plane(converter->staged, strides[0], pixel_at(image, columns->left, 0),
                        image->width * 4, strides[0], image->height);
    if (converter->bleeds) {
        bleed_colors(image, columns, converter->staged);
    }
    const uint8_t *source[4] = {converter->staged};
    uint8_t *planes[4] = {NULL};
    for (int plane = 0; plane < 4 && frame->data[plane]; plane++) {
        const int skipped = av_image_get_linesize(frame->format, columns->left, plane);
        planes[plane] = frame->data[plane] + skipped;
    }
    return sws_scale(columns->scaler, source, strides, 0, image->height, planes, frame->linesize);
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
    note_changes(converter, image);
    int status = 0;
    for (int i = 0; i < converter->strip_count && status >= 0; i++) {
        strip *columns = &converter->strips[i];
        if (columns->stale) {
            status = convert_strip(converter, columns, image, frame);
            columns->stale = status < 0;
        }
    }
    return status;
}
