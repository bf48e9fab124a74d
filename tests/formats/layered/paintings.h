/* Reading layered files in the test's own process. */
#ifndef TESTS_FORMATS_LAYERED_PAINTINGS_H
#define TESTS_FORMATS_LAYERED_PAINTINGS_H

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "sinew/formats.h"
#include "support/painter.h"

#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU
#define WHITE 0xFFFFFFFFU
#define PLAIN_PSD ((psd_style){.compression = 1})

static inline const sn_image *flattened_file(const char *path)
{
    const sn_rig *rig = sn_rig_import(cx, path, (sn_import_options){.as_static = true});
    return rig ? &rig->pictures[0].image : NULL;
}

static inline const sn_image *flattened(sn_bytes bytes)
{
    write_bytes("art", bytes);
    return flattened_file("art");
}

/* On 16 by 8 pixels. */
#define FLAT_PSD(...)                                                                              \
    flattened(psd_of(16, 8, (coat[]){__VA_ARGS__}, SN_COUNT(((coat[]){__VA_ARGS__})), PLAIN_PSD))
#define FLAT_ORA(...)                                                                              \
    flattened(openraster_of(16, 8, (coat[]){__VA_ARGS__}, SN_COUNT(((coat[]){__VA_ARGS__}))))

static inline sn_bytes text_bytes(const char *text)
{
    return (sn_bytes){(uint8_t *)sn_copy_text(cx, text), strlen(text)};
}

static inline sn_image png_file(const char *path)
{
    const sn_bytes png = sn_read_file(cx, path);
    sn_image image = {0};
    assert_true(png.data && sn_png_decode(cx, png.data, png.size, path, &image));
    return image;
}

/* Within a level in each channel. Any two colours with no alpha are alike. */
#define assert_pixel(image, x, y, color) check_pixel(image, x, y, color, __LINE__)

static inline void check_pixel(const sn_image *image, int x, int y, uint32_t wanted, int line)
{
    assert_no_error();
    const uint32_t found = pixel_at(image, x, y);
    for (int shift = 0; shift < ((wanted & 255) ? 32 : 8); shift += 8) {
        if (abs((int)(found >> shift & 255) - (int)(wanted >> shift & 255)) > 1) {
            fail_msg("line %d: %08X is not %08X", line, found, wanted);
        }
    }
}

#endif
