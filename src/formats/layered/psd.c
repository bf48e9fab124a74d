/* Photoshop's PSD and PSB: a header, a palette, resources, the layers and a flattened picture. */
#include "formats/layered/psd.h"

#include <stdlib.h>

#include "formats/layered/readers.h"

enum {
    MOST_CHANNELS = 56
};

typedef SN_LIST(psd_record) record_list;

bool sn_is_psd(sn_bytes bytes)
{
    sn_cursor cursor = sn_cursor_over(bytes);
    return sn_take_mark(&cursor, "8BPS");
}

bool sn_psd_refuse_damage(const psd_file *file, const char *place, const char *what)
{
    return sn_fail(file->painting->cx, file->painting->file, place,
                   "the PSD is damaged (%s); copy or save it again", what);
}

static bool read_header(psd_file *file, sn_cursor *cursor)
{
    sn_take(cursor, 4);
    const uint64_t version = sn_take_big(cursor, 2);
    sn_take(cursor, 6);
    file->is_large = version == 2;
    file->channel_count = (int)sn_take_big(cursor, 2);
    const int64_t height = (int64_t)sn_take_big(cursor, 4);
    const int64_t width = (int64_t)sn_take_big(cursor, 4);
    file->depth = (int)sn_take_big(cursor, 2);
    file->mode = (int)sn_take_big(cursor, 2);
    if (cursor->is_short) {
        return sn_psd_refuse_damage(file, NULL, "it is cut off in its header");
    }
    if ((version != 1 && version != 2) || file->channel_count > MOST_CHANNELS ||
        file->channel_count < (file->mode == PSD_RGB ? 3 : 1)) {
        return sn_psd_refuse_damage(file, NULL, "its version or number of channels is impossible");
    }
    return sn_painting_set_canvas(file->painting, width, height);
}

/* Depth and mode are the whole file's. The message names its first layer. */
static bool check_colors(const psd_file *file, const record_list *records)
{
    static const char MODES[] =
        "bitmap grey indexed RGB CMYK unknown unknown multichannel duotone Lab";
    sn_phrase place = sn_phrase_of("the flattened picture");
    for (int i = records->count - 1; i >= 0; i--) {
        const psd_record *record = &records->items[i];
        place = record->section == PSD_LAYER ? sn_layer_place(record->layer.name) : place;
    }
    if (file->mode != PSD_GREY && file->mode != PSD_RGB) {
        return sn_fail(file->painting->cx, file->painting->file, place.text,
                       "the colour mode %s is not supported; convert the file to RGB",
                       file->mode <= 9 ? sn_nth_word(MODES, file->mode).text : "unknown");
    }
    return file->depth == 8 ||
           sn_fail(file->painting->cx, file->painting->file, place.text,
                   "a depth of %d bits a channel is not supported; convert the file to 8 bits",
                   file->depth);
}

/* Files of more than 8 bits keep their layers in a block after the usual place. */
static sn_cursor find_layers(const psd_file *file, sn_cursor *section)
{
    if (section->left == 0) {
        return *section;
    }
    const sn_cursor layers = sn_take(section, sn_psd_take_length(file, section));
    sn_cursor rest = *section;
    sn_take(&rest, sn_take_big(&rest, 4));
    psd_block block;
    while (layers.left == 0 && sn_psd_take_block(file, &rest, &block)) {
        if (sn_word_index("Layr Lr16 Lr32", block.key) >= 0) {
            return block.data;
        }
    }
    return layers;
}

static bool read_records(sn_context *cx, const psd_file *file, sn_cursor layers,
                         record_list *records)
{
    /* The sign says what the flattened picture's alpha is. */
    const int count = layers.left > 0 ? abs((int)sn_take_signed(&layers, 2)) : 0;
    for (int i = 0; i < count; i++) {
        psd_record record = {0};
        if (!sn_psd_take_record(file, &layers, &record) || !SN_PUSH(cx, records, record)) {
            return false;
        }
    }
    for (int i = 0; i < records->count; i++) {
        if (!sn_psd_take_planes(file, &layers, &records->items[i])) {
            return false;
        }
    }
    return true;
}

static bool add_record(sn_painting *painting, psd_record *record)
{
    if (record->section == PSD_LAYER || record->section == PSD_DIVIDER) {
        record->layer.is_group = record->section == PSD_DIVIDER;
        record->index = sn_painting_add(painting, record->layer);
        return record->index >= 0;
    }
    if (painting->depth == 0) { /* some programs give an empty group no divider */
        sn_painting_add(painting, (sn_painted_layer){.is_group = true});
    }
    record->index = painting->open_group;
    sn_painted_layer *group = &painting->layers.items[record->index];
    record->layer.parent = group->parent;
    record->layer.end = group->end;
    record->layer.is_group = true;
    *group = record->layer;
    sn_painting_close_group(painting);
    return !sn_failed(painting->cx);
}

static bool read_layers(const psd_file *file, const record_list *records)
{
    for (int i = 0; i < records->count; i++) {
        if (!add_record(file->painting, &records->items[i])) {
            return false;
        }
    }
    if (file->painting->depth > 0) {
        return sn_psd_refuse_damage(file, NULL, "a group has no end");
    }
    for (int i = 0; i < records->count; i++) {
        const psd_record *record = &records->items[i];
        if (record->section != PSD_DIVIDER && !sn_psd_decode_record(file, record)) {
            return false;
        }
    }
    return true;
}

static bool read_flat(const psd_file *file)
{
    sn_painting *painting = file->painting;
    if (!painting->merged.rgba) {
        return sn_psd_refuse_damage(file, NULL, "its flattened picture does not unpack");
    }
    const sn_painted_layer layer = {.laying = SN_PLAIN_LAYING, .cel = painting->merged};
    return sn_painting_add(painting, layer) >= 0;
}

bool sn_psd_read(sn_painting *painting, sn_bytes bytes)
{
    SN_SCRATCH(scratch, painting->cx);
    psd_file file = {.painting = painting};
    sn_cursor cursor = sn_cursor_over(bytes);
    if (!read_header(&file, &cursor)) {
        return false;
    }
    sn_take(&cursor, sn_take_big(&cursor, 4)); /* the palette */
    sn_take(&cursor, sn_take_big(&cursor, 4)); /* the resources */
    sn_cursor section = sn_take(&cursor, sn_psd_take_length(&file, &cursor));
    const sn_cursor layers = find_layers(&file, &section);
    if (layers.is_short) {
        return sn_psd_refuse_damage(&file, NULL, "it is cut off before the end of its layers");
    }
    record_list records = {0};
    if (!read_records(&scratch, &file, layers, &records) || !check_colors(&file, &records)) {
        return false;
    }
    if (!sn_psd_merged_is_whole(&file, cursor)) {
        return sn_psd_refuse_damage(&file, NULL, "it is cut off in its flattened picture");
    }
    return sn_psd_decode_merged(&file, cursor) &&
           (records.count > 0 ? read_layers(&file, &records) : read_flat(&file));
}
