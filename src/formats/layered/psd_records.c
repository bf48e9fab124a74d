/* What a PSD says of each layer, short of its pixels. */
#include <string.h>

#include "formats/layered/psd.h"

enum {
    LAYER_IS_HIDDEN = 1 << 1,
    MASK_IS_OFF = 1 << 1,
    MASK_IS_RENDERED = 1 << 3, /* from a vector mask */
    MASK_HAS_PARAMETERS = 1 << 4,
    HAS_DENSITY = 1 << 0,
    HAS_FEATHER = 1 << 1,
    VECTOR_MASK_IS_OFF = 1 << 2,
    LONGEST_NAME = 256 /* UTF-16 units */
};

static const char *const BLEND_KEYS[SN_BLEND_COUNT] = {
    "norm", "mul ", "scrn", "over", "dark", "lite", "div ", "idiv", "hLit", "sLit",
    "diff", "smud", "lddg", "lbrn", "fsub", "hue ", "sat ", "colr", "lum "};

typedef struct keyed_name {
    const char *key, *name;
} keyed_name;

static const keyed_name OTHER_BLENDS[] = {{"diss", "dissolve"},       {"dkCl", "darker colour"},
                                          {"lgCl", "lighter colour"}, {"vLit", "vivid light"},
                                          {"lLit", "linear light"},   {"pLit", "pin light"},
                                          {"hMix", "hard mix"},       {"fdiv", "divide"}};

static const char ADJUSTMENT_KEYS[] =
    "brit levl curv expA vibA hue2 blnc blwh phfl mixr clrL nvrt post thrs grdm selc";
static const char FILL_KEYS[] = "SoCo GdFl PtFl vscg";
static const char LONG_KEYS[] = "LMsk Lr16 Lr32 Layr Mt16 Mt32 Mtrn Alph FMsk lnk2 FEid FXid PxSD";

/* A record as it is read. */
typedef struct record_reader {
    const psd_file *file;
    psd_record *record;
    char blend_key[5];
    bool is_fill, has_vector_mask, has_rendered_mask;
} record_reader;

typedef struct rectangle {
    int64_t top, left, bottom, right;
} rectangle;

uint64_t sn_psd_take_length(const psd_file *file, sn_cursor *cursor)
{
    return sn_take_big(cursor, file->is_large ? 8 : 4);
}

static void take_key(sn_cursor *cursor, char key[5])
{
    for (int i = 0; i < 4; i++) {
        const uint64_t letter = sn_take_big(cursor, 1);
        key[i] = (char)(letter >= ' ' && letter < 127 ? letter : '?');
    }
    key[4] = '\0';
}

/* Programs differ in how they pad blocks, and in whether the length counts that. */
bool sn_psd_take_block(const psd_file *file, sn_cursor *cursor, psd_block *block)
{
    while (cursor->left > 0 && *cursor->at == 0) {
        sn_take(cursor, 1);
    }
    if (!sn_take_mark(cursor, "8BIM") && !sn_take_mark(cursor, "8B64")) {
        return false;
    }
    take_key(cursor, block->key);
    const bool is_long = file->is_large && sn_word_index(LONG_KEYS, block->key) >= 0;
    block->data = sn_take(cursor, sn_take_big(cursor, is_long ? 8 : 4));
    return !block->data.is_short;
}

static rectangle take_rectangle(sn_cursor *cursor)
{
    rectangle taken;
    taken.top = sn_take_signed(cursor, 4);
    taken.left = sn_take_signed(cursor, 4);
    taken.bottom = sn_take_signed(cursor, 4);
    taken.right = sn_take_signed(cursor, 4);
    return taken;
}

static bool admit(const record_reader *self, rectangle bounds, sn_area *area)
{
    return sn_painting_admit(self->file->painting, self->record->layer.name, bounds.left,
                             bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top,
                             area);
}

static void note_lack(const record_reader *self, const char *lack)
{
    sn_painted_layer *layer = &self->record->layer;
    layer->lack = layer->lack ? layer->lack : lack;
}

static bool has_channel(const record_reader *self, psd_plane plane)
{
    for (sn_cursor list = self->record->channel_list; list.left > 0;) {
        if (sn_take_signed(&list, 2) + PSD_RED == plane) {
            return true;
        }
        sn_psd_take_length(self->file, &list);
    }
    return false;
}

static void read_mask_parameters(const record_reader *self, sn_cursor data, psd_mask *mask)
{
    const uint64_t present = sn_take_big(&data, 1);
    if (present & HAS_DENSITY) {
        mask->density = (uint8_t)sn_take_big(&data, 1);
    }
    if (present & HAS_FEATHER && sn_take_big(&data, 8) != 0 && mask->is_used) {
        note_lack(self, "a feathered mask is not supported; apply the mask");
    }
}

static bool read_masks(record_reader *self, sn_cursor data)
{
    if (data.left == 0 || !has_channel(self, PSD_MASK)) {
        return true;
    }
    psd_mask *mask = &self->record->masks[PSD_MASK];
    rectangle bounds = take_rectangle(&data);
    mask->beyond = (uint8_t)sn_take_big(&data, 1);
    const uint64_t flags = sn_take_big(&data, 1);
    mask->is_used = !(flags & MASK_IS_OFF);
    mask->density = 255;
    self->has_rendered_mask = flags & MASK_IS_RENDERED;
    if (!admit(self, bounds, &mask->area)) {
        return false;
    }
    if (has_channel(self, PSD_PIXEL_MASK)) {
        self->has_rendered_mask = true;
        mask = &self->record->masks[PSD_PIXEL_MASK];
        mask->is_used = !(sn_take_big(&data, 1) & MASK_IS_OFF);
        mask->beyond = (uint8_t)sn_take_big(&data, 1);
        mask->density = 255;
        bounds = take_rectangle(&data);
        if (!admit(self, bounds, &mask->area)) {
            return false;
        }
    }
    if (flags & MASK_HAS_PARAMETERS) {
        read_mask_parameters(self, data, mask);
    }
    return true;
}

/* Each range that limits nothing is black twice and white twice. */
static void read_blending_ranges(const record_reader *self, sn_cursor data)
{
    while (data.left >= 4) {
        const uint64_t range = sn_take_big(&data, 4);
        if (range != 0xFFFF && range != 0) {
            note_lack(self, "\"blend if\" is not supported; merge the layer down");
        }
    }
}

static void read_unicode_name(const record_reader *self, sn_cursor data)
{
    uint8_t text[2 + 2 * LONGEST_NAME] = {0xFE, 0xFF};
    const uint64_t count = sn_take_big(&data, 4);
    size_t size = 2;
    for (uint64_t i = 0; i < count && data.left >= 2 && size < sizeof text; i++) {
        const uint64_t unit = sn_take_big(&data, 2);
        if (unit == 0) {
            break;
        }
        text[size++] = (uint8_t)(unit >> 8);
        text[size++] = (uint8_t)unit;
    }
    /* If it is not valid, the plain name stands. */
    sn_diagnostics ignored = {0};
    SN_SCRATCH(scratch, self->file->painting->cx);
    scratch.diagnostics = &ignored;
    const char *name = size > 2 ? sn_decode_text(&scratch, (sn_bytes){text, size}, NULL) : NULL;
    if (name) {
        self->record->layer.name =
            sn_painting_name(self->file->painting->cx, (const uint8_t *)name, strlen(name));
    }
}

static void read_section(record_reader *self, sn_cursor data)
{
    const uint64_t section = sn_take_big(&data, 4);
    self->record->section = section <= PSD_DIVIDER ? (psd_section)section : PSD_LAYER;
    if (self->record->section != PSD_LAYER && sn_take_mark(&data, "8BIM")) {
        take_key(&data, self->blend_key);
    }
}

/* Effects are a tree of keyed values, in which it is enough to find the switches. */
static bool has_effects(sn_cursor data)
{
    static const char ALL_OFF[] = "masterFXSwitchbool\0";
    static const char ONE_ON[] = "enabbool\1";
    return !memmem(data.at, data.left, ALL_OFF, sizeof ALL_OFF - 1) &&
           memmem(data.at, data.left, ONE_ON, sizeof ONE_ON - 1);
}

static void read_block(record_reader *self, psd_block block)
{
    const char *key = block.key;
    if (strcmp(key, "luni") == 0) {
        read_unicode_name(self, block.data);
    } else if (sn_word_index("lsct lsdk", key) >= 0) {
        read_section(self, block.data);
    } else if (strcmp(key, "iOpa") == 0) {
        self->record->layer.laying.opacity *= (double)sn_take_big(&block.data, 1) / 255;
    } else if (sn_word_index("vmsk vsms", key) >= 0) {
        sn_take(&block.data, 4);
        self->has_vector_mask = !(sn_take_big(&block.data, 4) & VECTOR_MASK_IS_OFF);
    } else if (sn_word_index(FILL_KEYS, key) >= 0) {
        self->is_fill = true;
    } else if (sn_word_index(ADJUSTMENT_KEYS, key) >= 0) {
        note_lack(self, "an adjustment layer is not supported; merge it into the layers under it");
    } else if (sn_word_index("lfx2 lmfx lfxs", key) >= 0 && has_effects(block.data)) {
        note_lack(self, "layer effects are not supported; rasterise the layer's style");
    } else if (strcmp(key, "knko") == 0 && sn_take_big(&block.data, 1) != 0) {
        note_lack(self, "a knockout is not supported; merge the layer down");
    }
}

/* Some releases of ImageMagick write the key backwards. */
static void turn_key_round(char key[5])
{
    const char turned[5] = {key[3], key[2], key[1], key[0], '\0'};
    if (SN_FIND(BLEND_KEYS, SN_COUNT(BLEND_KEYS), turned) >= 0 ||
        SN_FIND(OTHER_BLENDS, SN_COUNT(OTHER_BLENDS), turned) >= 0) {
        memcpy(key, turned, sizeof turned);
    }
}

static void settle_blend(record_reader *self)
{
    turn_key_round(self->blend_key);
    sn_painted_layer *layer = &self->record->layer;
    const int blend = SN_FIND(BLEND_KEYS, SN_COUNT(BLEND_KEYS), self->blend_key);
    const int other = SN_FIND(OTHER_BLENDS, SN_COUNT(OTHER_BLENDS), self->blend_key);
    layer->passes_through = strcmp(self->blend_key, "pass") == 0;
    layer->laying.blend = blend < 0 ? SN_BLEND_NORMAL : (sn_blend)blend;
    if (blend < 0 && !layer->passes_through) {
        note_lack(self,
                  sn_format(self->file->painting->cx,
                            "the blend mode %s is not supported; choose another, or merge the "
                            "layer down",
                            other < 0 ? self->blend_key : OTHER_BLENDS[other].name));
    }
}

/* A shape layer's pixels are already cut to its vector mask. */
static void settle_vectors(const record_reader *self)
{
    if (self->is_fill && sn_area_is_empty(self->record->area)) {
        note_lack(self, "a fill layer with no pixels is not supported; rasterise the layer");
    } else if (self->has_vector_mask && !self->is_fill && !self->has_rendered_mask) {
        note_lack(self, "a vector mask is not supported; rasterise the mask");
    }
}

bool sn_psd_take_record(const psd_file *file, sn_cursor *cursor, psd_record *record)
{
    record_reader self = {.file = file, .record = record};
    sn_painted_layer *layer = &record->layer;
    const rectangle bounds = take_rectangle(cursor);
    record->channel_list = sn_take(cursor, sn_take_big(cursor, 2) * (file->is_large ? 10 : 6));
    const bool is_marked = sn_take_mark(cursor, "8BIM");
    take_key(cursor, self.blend_key);
    layer->laying.opacity = (double)sn_take_big(cursor, 1) / 255;
    layer->is_clipped = sn_take_big(cursor, 1) != 0;
    layer->is_hidden = sn_take_big(cursor, 1) & LAYER_IS_HIDDEN;
    sn_take(cursor, 1);
    sn_cursor extra = sn_take(cursor, sn_take_big(cursor, 4));
    const sn_cursor masks = sn_take(&extra, sn_take_big(&extra, 4));
    read_blending_ranges(&self, sn_take(&extra, sn_take_big(&extra, 4)));
    const sn_cursor name = sn_take(&extra, sn_take_big(&extra, 1));
    layer->name = sn_painting_name(file->painting->cx, name.at, name.left);
    const size_t padding = 3 - name.left % 4;
    if (extra.left >= padding && !(extra.left >= 4 && memcmp(extra.at, "8BIM", 4) == 0)) {
        sn_take(&extra, padding);
    }
    psd_block block;
    while (sn_psd_take_block(file, &extra, &block)) {
        read_block(&self, block);
    }
    if (!is_marked || extra.is_short) {
        return sn_psd_refuse_damage(file, NULL, "a layer's record cannot be read");
    }
    if (!admit(&self, bounds, &record->area) || !read_masks(&self, masks)) {
        return false;
    }
    settle_blend(&self);
    settle_vectors(&self);
    return !sn_failed(file->painting->cx);
}

bool sn_psd_take_planes(const psd_file *file, sn_cursor *cursor, psd_record *record)
{
    for (sn_cursor list = record->channel_list; list.left > 0;) {
        const int64_t plane = sn_take_signed(&list, 2) + PSD_RED;
        const sn_cursor data = sn_take(cursor, sn_psd_take_length(file, &list));
        if (plane >= 0 && plane < PSD_PLANE_COUNT) {
            record->planes[plane] = data;
        }
    }
    return !cursor->is_short || sn_psd_refuse_damage(file, sn_layer_place(record->layer.name).text,
                                                     "the layer's pixels are cut off");
}
