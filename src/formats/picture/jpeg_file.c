#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

#include "base/memory.h"
#include "formats/picture/photo_file.h"
#include "sinew/limits.h"

static const char EXIF_TAG[] = "Exif\0"; /* with its terminator, six bytes */

typedef struct decoder {
    struct jpeg_decompress_struct jpeg; /* first, so that callbacks can find the rest */
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    sn_context *cx;
    const char *file;
} decoder;

bool sn_is_jpeg(sn_bytes bytes)
{
    return bytes.size >= 3 && memcmp(bytes.data, "\xff\xd8\xff", 3) == 0;
}

static void on_error(j_common_ptr jpeg)
{
    decoder *self = (decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    sn_fail(self->cx, self->file, NULL,
            "the JPEG is damaged or of a rare kind (%s); export it again", message);
    longjmp(self->escape, 1);
}

/* The library would fill what is missing with grey. Its other warnings are of harmless oddities. */
static void on_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER)) {
        on_error(jpeg);
    }
}

static sn_bytes copy_exif(const decoder *self)
{
    for (jpeg_saved_marker_ptr block = self->jpeg.marker_list; block; block = block->next) {
        if (block->data_length > sizeof EXIF_TAG &&
            memcmp(block->data, EXIF_TAG, sizeof EXIF_TAG) == 0) {
            const size_t size = block->data_length - sizeof EXIF_TAG;
            uint8_t *data = SN_COPY(self->cx, uint8_t, block->data + sizeof EXIF_TAG, size);
            return (sn_bytes){data, data ? size : 0};
        }
    }
    return (sn_bytes){0};
}

/* Adobe's files hold what is left of the light, and others the ink. */
static void light_from_inks(uint8_t *pixel, bool is_inverted)
{
    const int flip = is_inverted ? 0 : 255;
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] = (uint8_t)((pixel[channel] ^ flip) * (pixel[3] ^ flip) / 255);
    }
    pixel[3] = 255;
}

static void read_pixels(decoder *self, sn_bytes bytes, sn_image *image, sn_bytes *exif)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes.data, bytes.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    const size_t width = jpeg->image_width;
    const size_t height = jpeg->image_height;
    if (width > SN_MAX_PICTURE_SIDE || height > SN_MAX_PICTURE_SIDE ||
        width * height > SN_MAX_PICTURE_PIXELS) {
        sn_fail(self->cx, self->file, NULL,
                "%zu x %zu pixels is outside the limits (1 to %d a side, %d megapixels); resize "
                "the picture",
                width, height, SN_MAX_PICTURE_SIDE, SN_MAX_PICTURE_PIXELS >> 20);
        return;
    }
    *exif = copy_exif(self);
    *image = (sn_image){(int)width, (int)height, SN_NEW(self->cx, uint8_t, 4 * width * height)};
    const bool has_inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (image->rgba && jpeg->output_scanline < height) {
        uint8_t *row = image->rgba + 4 * width * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
        for (size_t x = 0; has_inks && x < width; x++) {
            light_from_inks(row + 4 * x, jpeg->saw_Adobe_marker);
        }
    }
}

static void read_or_recover(decoder *self, sn_bytes bytes, sn_image *image, sn_bytes *exif)
{
    if (setjmp(self->escape) == 0) {
        read_pixels(self, bytes, image, exif);
    }
}

bool sn_jpeg_decode(sn_context *cx, sn_bytes jpeg, const char *file, sn_image *image,
                    sn_bytes *exif)
{
    decoder self = {.cx = cx, .file = file};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    read_or_recover(&self, jpeg, image, exif);
    jpeg_destroy_decompress(&self.jpeg);
    return !sn_failed(cx);
}
