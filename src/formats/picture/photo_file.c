#include "formats/picture/photo_file.h"

#include <string.h>

#include "base/memory.h"
#include "formats/picture/png_file.h"

enum {
    ORIENTATION_TAG = 0x0112,
    TIFF_ENTRY_SIZE = 12,
    UPRIGHT = 1,
    LAST_ORIENTATION = 8
};

/* An unsigned number of `size` bytes, or 0 past the end. */
static size_t number_at(sn_bytes bytes, size_t at, size_t size, bool is_big_endian)
{
    size_t number = 0;
    for (size_t i = 0; i < size && at + size <= bytes.size; i++) {
        number = number << 8 | bytes.data[at + (is_big_endian ? i : size - 1 - i)];
    }
    return number;
}

static int orientation_of(sn_bytes tiff)
{
    const bool is_big_endian = tiff.size > 0 && tiff.data[0] == 'M';
    const size_t directory = number_at(tiff, 4, 4, is_big_endian);
    for (size_t i = 0; i < number_at(tiff, directory, 2, is_big_endian); i++) {
        const size_t entry = directory + 2 + i * TIFF_ENTRY_SIZE;
        if (number_at(tiff, entry, 2, is_big_endian) == ORIENTATION_TAG) {
            const size_t value = number_at(tiff, entry + 8, 2, is_big_endian);
            return value >= UPRIGHT && value <= LAST_ORIENTATION ? (int)value : UPRIGHT;
        }
    }
    return UPRIGHT;
}

static sn_bytes exif_of_png(sn_bytes png)
{
    const size_t framing = 12; /* a chunk's length, type and checksum */
    for (size_t at = 8; at + framing <= png.size; at += framing + number_at(png, at, 4, true)) {
        const size_t size = number_at(png, at, 4, true);
        if (memcmp(png.data + at + 4, "eXIf", 4) == 0 && at + framing + size <= png.size) {
            return (sn_bytes){png.data + at + 8, size};
        }
    }
    return (sn_bytes){0};
}

static bool turn_upright(sn_context *cx, const sn_image *stored, int orientation, sn_image *image)
{
    /* How the stored picture's own axes run. */
    const bool swaps = orientation >= 5;
    const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool flips_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const size_t width = (size_t)stored->width;
    const size_t height = (size_t)stored->height;
    *image =
        (sn_image){swaps ? stored->height : stored->width, swaps ? stored->width : stored->height,
                   SN_NEW(cx, uint8_t, 4 * width * height)};
    for (size_t y = 0; image->rgba && y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const size_t u = flips_x ? width - 1 - x : x;
            const size_t v = flips_y ? height - 1 - y : y;
            const size_t target = swaps ? u * height + v : v * width + u;
            memcpy(image->rgba + 4 * target, stored->rgba + 4 * (y * width + x), 4);
        }
    }
    return image->rgba != NULL;
}

bool sn_photo_decode(sn_context *cx, sn_bytes bytes, const char *file, sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    sn_image stored;
    sn_bytes exif = {0};
    if (sn_is_jpeg(bytes)) {
        sn_jpeg_decode(&scratch, bytes, file, &stored, &exif);
    } else if (sn_is_png(bytes.data, bytes.size)) {
        sn_png_decode(&scratch, bytes.data, bytes.size, file, &stored);
        exif = exif_of_png(bytes);
    } else {
        return sn_fail(cx, file, NULL, "not a PNG or JPEG picture; export it as one");
    }
    return !sn_failed(cx) && turn_upright(cx, &stored, orientation_of(exif), image);
}
