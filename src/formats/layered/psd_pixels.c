/* Unpacking a PSD's channels into cels and masks. */
#include <string.h>

#include "formats/layered/psd.h"

typedef enum compression {
    RAW,
    RUN_LENGTH,
    ZIP,
    ZIP_OF_DIFFERENCES
} compression;

static int row_length_size(const psd_file *file)
{
    return file->is_large ? 4 : 2;
}

/* PackBits: a count under 128 copies one more than that, and one over it repeats the next byte. */
static bool unpack_row(sn_cursor packed, uint8_t *row, size_t width)
{
    const uint8_t *at = packed.at;
    const uint8_t *end = at + packed.left;
    while (width > 0 && end - at >= 2) {
        const size_t code = *at++;
        const size_t count = code < 128 ? code + 1 : 257 - code;
        if (code == 128) {
            continue;
        }
        if (count > width || (code < 128 && count > (size_t)(end - at))) {
            return false;
        }
        if (code < 128) {
            memcpy(row, at, count);
            at += count;
        } else {
            memset(row, *at++, count);
        }
        row += count;
        width -= count;
    }
    return width == 0;
}

static void add_up_rows(sn_bytes levels, size_t width)
{
    for (uint8_t *row = levels.data; row < levels.data + levels.size; row += width) {
        for (size_t x = 1; x < width; x++) {
            row[x] += row[x - 1];
        }
    }
}

/* Fills `levels` from data that lists the lengths of `rows` rows, if it is run-length coded. */
static bool unpack(const psd_file *file, sn_cursor data, size_t width, size_t rows, sn_bytes levels)
{
    const uint64_t method = sn_take_big(&data, 2);
    if (method == RAW && data.left >= levels.size) {
        memcpy(levels.data, data.at, levels.size);
        return true;
    }
    if (method == RUN_LENGTH) {
        sn_cursor lengths = sn_take(&data, rows * (size_t)row_length_size(file));
        for (size_t at = 0; at < levels.size; at += width) {
            const sn_cursor row = sn_take(&data, sn_take_big(&lengths, row_length_size(file)));
            if (!unpack_row(row, levels.data + at, width)) {
                return false;
            }
        }
        return true;
    }
    if ((method != ZIP && method != ZIP_OF_DIFFERENCES) ||
        !sn_inflate_exactly(file->painting->cx, data, true, levels)) {
        return false;
    }
    if (method == ZIP_OF_DIFFERENCES) {
        add_up_rows(levels, width);
    }
    return true;
}

/* Into one level for each pixel of `area`. */
static bool unpack_plane(const psd_file *file, const psd_record *record, psd_plane plane,
                         sn_area area, sn_bytes levels)
{
    return levels.size == 0 ||
           unpack(file, record->planes[plane], (size_t)(area.right - area.left),
                  (size_t)(area.bottom - area.top), levels) ||
           sn_psd_refuse_damage(file, sn_layer_place(record->layer.name).text,
                                "a channel of the layer is missing or does not unpack");
}

static uint8_t thinned(uint8_t level, uint8_t density)
{
    return (uint8_t)(255 - ((255 - level) * density + 127) / 255);
}

static bool decode_mask(sn_context *cx, const psd_file *file, const psd_record *record,
                        psd_plane plane, sn_layer_mask *mask)
{
    const psd_mask *stored = &record->masks[plane];
    *mask = (sn_layer_mask){0};
    if (!stored->is_used) {
        return true;
    }
    const size_t size = sn_area_size(stored->area);
    uint8_t *levels = SN_NEW(cx, uint8_t, size);
    if (!levels || !unpack_plane(file, record, plane, stored->area, (sn_bytes){levels, size})) {
        return false;
    }
    for (size_t i = 0; stored->density < 255 && i < size; i++) {
        levels[i] = thinned(levels[i], stored->density);
    }
    *mask = (sn_layer_mask){stored->area, levels, 255 - thinned(stored->beyond, stored->density)};
    return true;
}

static void set_channel(const sn_cel *cel, int channel, const uint8_t *levels)
{
    const size_t size = sn_area_size(cel->area);
    for (size_t i = 0; i < size; i++) {
        cel->rgba[4 * i + (size_t)channel] = levels[i];
    }
}

static bool decode_cel(sn_context *cx, const psd_file *file, const psd_record *record, sn_cel *cel)
{
    const size_t size = sn_area_size(record->area);
    uint8_t *levels = SN_NEW(cx, uint8_t, size);
    if (!levels || !sn_cel_create(cx, record->area, cel)) {
        return false;
    }
    for (int channel = 0; channel < 3; channel++) {
        const bool is_stored = channel == 0 || file->mode == PSD_RGB;
        if (is_stored && !unpack_plane(file, record, (psd_plane)(PSD_RED + channel), record->area,
                                       (sn_bytes){levels, size})) {
            return false;
        }
        set_channel(cel, channel, levels);
    }
    if (record->planes[PSD_ALPHA].left == 0) {
        memset(levels, 255, size);
    } else if (!unpack_plane(file, record, PSD_ALPHA, record->area, (sn_bytes){levels, size})) {
        return false;
    }
    set_channel(cel, 3, levels);
    return true;
}

bool sn_psd_decode_record(const psd_file *file, const psd_record *record)
{
    sn_painting *painting = file->painting;
    if (record->layer.is_group) {
        return decode_mask(painting->cx, file, record, PSD_MASK,
                           &painting->layers.items[record->index].mask);
    }
    SN_SCRATCH(scratch, painting->cx);
    sn_cel cel;
    if (!decode_cel(&scratch, file, record, &cel)) {
        return false;
    }
    for (psd_plane plane = PSD_PIXEL_MASK; plane <= PSD_MASK; plane++) {
        sn_layer_mask mask;
        if (!decode_mask(&scratch, file, record, plane, &mask)) {
            return false;
        }
        sn_layer_mask_apply(&mask, &cel);
    }
    return sn_painting_set_cel(painting, record->index, &cel);
}

static size_t merged_rows(const psd_file *file)
{
    return (size_t)file->channel_count * (size_t)file->painting->canvas.bottom;
}

bool sn_psd_merged_is_whole(const psd_file *file, sn_cursor merged)
{
    const uint64_t method = sn_take_big(&merged, 2);
    if (method == RAW) {
        sn_take(&merged, merged_rows(file) * (size_t)file->painting->canvas.right);
    } else if (method == RUN_LENGTH) {
        sn_cursor lengths = sn_take(&merged, merged_rows(file) * (size_t)row_length_size(file));
        while (lengths.left > 0) {
            sn_take(&merged, sn_take_big(&lengths, row_length_size(file)));
        }
    }
    return !merged.is_short;
}

/* Of the channels after the colours, the first is taken for alpha. */
bool sn_psd_decode_merged(const psd_file *file, sn_cursor merged)
{
    sn_painting *painting = file->painting;
    SN_SCRATCH(scratch, painting->cx);
    const int colors = file->mode == PSD_RGB ? 3 : 1;
    const size_t size = sn_area_size(painting->canvas);
    const size_t stored = (size_t)(file->channel_count > colors ? colors + 1 : colors);
    uint8_t *levels = sn_alloc(&scratch, (size_t)colors + 1, size);
    if (!levels || !unpack(file, merged, (size_t)painting->canvas.right, merged_rows(file),
                           (sn_bytes){levels, stored * size})) {
        return levels != NULL;
    }
    memset(levels + stored * size, 255, ((size_t)colors + 1 - stored) * size);
    if (!sn_cel_create(painting->cx, painting->canvas, &painting->merged)) {
        return false;
    }
    for (int channel = 0; channel < 4; channel++) {
        const int plane = channel == 3 ? colors : channel % colors;
        set_channel(&painting->merged, channel, levels + (size_t)plane * size);
    }
    return true;
}
