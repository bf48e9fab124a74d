#include "formats/picture/png_file.h"

#include <png.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/file_kind.h"
#include "sinew/limits.h"

/* What libpng's callbacks work on. */
typedef struct transfer {
    sn_context *cx;
    const char *file;
    const uint8_t *input;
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
        const sn_bytes start = {(uint8_t *)png, size};
        return sn_check_file_kind(cx, start, file, "a PNG picture",
                                  SN_FILE_ART | SN_FILE_TEXT | SN_FILE_ANY_JSON) &&
               sn_fail(cx, file, NULL, "not a PNG picture; export it as PNG");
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
