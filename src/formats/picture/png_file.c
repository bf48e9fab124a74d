#include "formats/picture/png_file.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "sinew/limits.h"

/* What libpng's callbacks work on. */
typedef struct transfer {
    sn_context *cx;
    const char *file;
    const uint8_t *input;
    uint8_t *output;
    size_t size, position;
} transfer;

bool sn_is_png(const uint8_t *data, size_t size)
{
    return size >= 8 && png_sig_cmp(data, 0, 8) == 0;
}

bool sn_png_measure(sn_context *cx, const uint8_t *png, size_t size, const char *file,
                    sn_image *image)
{
    if (!sn_is_png(png, size)) {
        return sn_fail(cx, file, NULL, "not a PNG picture; export it as PNG");
    }
    if (size < 24 || memcmp(png + 12, "IHDR", 4) != 0) {
        return sn_fail(cx, file, NULL, "the PNG is damaged (no header); export it again");
    }
    const uint32_t width = png_get_uint_32(png + 16);
    const uint32_t height = png_get_uint_32(png + 20);
    if (width < 1 || height < 1 || width > SN_MAX_PICTURE_SIDE || height > SN_MAX_PICTURE_SIDE ||
        width * height > SN_MAX_PICTURE_PIXELS) {
        return sn_fail(cx, file, NULL,
                       "%u x %u pixels is outside the limits (1 to %d a side, %d megapixels); "
                       "resize the picture",
                       width, height, SN_MAX_PICTURE_SIDE, SN_MAX_PICTURE_PIXELS >> 20);
    }
    image->width = (int)width;
    image->height = (int)height;
    return true;
}

static void on_error(png_structp png, png_const_charp message)
{
    const transfer *io = png_get_error_ptr(png);
    sn_fail(io->cx, io->file, NULL, "the PNG is damaged (%s); export it again", message);
    png_longjmp(png, 1);
}

/* These are about colour profiles and other chunks that we do not use. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep data, size_t size)
{
    transfer *io = png_get_io_ptr(png);
    if (size > io->size - io->position) {
        png_error(png, "it is cut off");
    }
    memcpy(data, io->input + io->position, size);
    io->position += size;
}

/* Samples are taken as sRGB whatever gamma or profile the file names, as game engines take them. */
static void read_pixels(png_structp png, png_infop info, const sn_image *image)
{
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, image->rgba + (size_t)y * (size_t)image->width * 4, NULL);
        }
    }
    png_read_end(png, NULL);
}

static void read_or_recover(png_structp png, png_infop info, const sn_image *image)
{
    if (setjmp(png_jmpbuf(png)) == 0) {
        read_pixels(png, info, image);
    }
}

bool sn_png_decode(sn_context *cx, const uint8_t *png, size_t size, const char *file,
                   sn_image *image)
{
    if (!sn_png_measure(cx, png, size, file, image)) {
        return false;
    }
    transfer io = {.cx = cx, .file = file, .input = png, .size = size};
    image->rgba = SN_NEW(cx, uint8_t, image->width * image->height * 4);
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, &io, on_error, on_warning);
    png_infop info = reader ? png_create_info_struct(reader) : NULL;
    if (image->rgba && info) {
        png_set_read_fn(reader, &io, read_bytes);
        read_or_recover(reader, info, image);
    } else {
        sn_fail_memory(cx);
    }
    png_destroy_read_struct(&reader, &info, NULL);
    return !sn_failed(cx);
}

static void write_bytes(png_structp png, png_bytep data, size_t size)
{
    transfer *io = png_get_io_ptr(png);
    if (size > io->size - io->position) {
        io->size = 2 * (io->position + size);
        io->output = sn_resize(io->cx, io->output, io->size);
        if (!io->output) {
            png_error(png, "out of memory");
        }
    }
    memcpy(io->output + io->position, data, size);
    io->position += size;
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static bool is_opaque(const sn_image *image)
{
    const size_t bytes = (size_t)image->width * (size_t)image->height * 4;
    for (size_t i = 3; i < bytes; i += 4) {
        if (image->rgba[i] != 0xFF) {
            return false;
        }
    }
    return true;
}

/* One cheap filter and run-length matching: several times as fast as libpng's defaults, and on
 * flat-coloured art not much larger. */
static void write_pixels(png_structp png, png_infop info, const sn_image *image)
{
    const bool opaque = is_opaque(image);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    if (opaque) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int y = 0; y < image->height; y++) {
        png_write_row(png, image->rgba + (size_t)y * (size_t)image->width * 4);
    }
    png_write_end(png, NULL);
}

static void write_or_recover(png_structp png, png_infop info, const sn_image *image)
{
    if (setjmp(png_jmpbuf(png)) == 0) {
        write_pixels(png, info, image);
    }
}

const uint8_t *sn_png_encode(sn_context *cx, const sn_image *image, size_t *size)
{
    transfer io = {.cx = cx};
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, &io, on_error, on_warning);
    png_infop info = writer ? png_create_info_struct(writer) : NULL;
    if (info) {
        png_set_write_fn(writer, &io, write_bytes, flush_nothing);
        write_or_recover(writer, info, image);
    } else {
        sn_fail_memory(cx);
    }
    png_destroy_write_struct(&writer, &info);
    *size = io.position;
    return sn_failed(cx) ? NULL : io.output;
}
