/* Writing PNG. Paeth's filter turns whatever repeats the row above, or runs level, into zeros, and
 * those cost next to nothing to find and to compress. So the time goes with a drawing's edges and
 * hardly with its size. */
#include "formats/picture/png_encode.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "formats/picture/deflater.h"
#include "rig/pixels.h"

enum {
    PIXEL = 4,          /* bytes in memory */
    GROUP = 16,         /* bytes filtered at once */
    STRIDE = 4 * GROUP, /* bytes compared at once */
    FILTER_UP = 2,
    FILTER_PAETH = 4,
    COLOR_RGB = 2,
    COLOR_RGBA = 6,
    CHUNK_FRAMING = 12,   /* bytes of length, type and checksum */
    CHUNK_DATA = 1 << 20, /* libpng refuses a chunk that is both huge and larger than its pixels */
};

typedef uint8_t group __attribute__((vector_size(GROUP)));

typedef struct encoder {
    sn_deflater *deflater;
    size_t channels; /* in the file */
    /* Bytes in memory: of the stretch of a row that is looked at, and on each side of it. */
    size_t row_size, before, after;
    /* Copies of that stretch, with a pixel of zeros before them and STRIDE spare bytes after. */
    uint8_t *row, *above;
    uint8_t *residue; /* filtered bytes on their way to the deflater */
} encoder;

static group load(const uint8_t *bytes)
{
    group loaded;
    memcpy(&loaded, bytes, GROUP);
    return loaded;
}

static bool is_zero(group bytes)
{
    uint64_t halves[2];
    memcpy(halves, &bytes, GROUP);
    return (halves[0] | halves[1]) == 0;
}

static group choose(group mask, group chosen, group otherwise)
{
    return (chosen & mask) | (otherwise & ~mask);
}

static group distance(group a, group b)
{
    return choose((group)(a >= b), a - b, b - a);
}

/* The neighbour nearest to left + up - corner. That lies |up - corner| from `left`, |left - corner|
 * from `up`, and from `corner` the difference of the two, or their sum if they lie on one side. */
static inline group predict(group left, group up, group corner)
{
    const group from_left = distance(up, corner);
    const group from_up = distance(left, corner);
    const group on_one_side = (group)((up >= corner) == (left >= corner));
    const group from_corner = distance(from_left, from_up) | on_one_side;
    const group takes_left = (group)((from_left <= from_up) & (from_left <= from_corner));
    return choose(takes_left, left, choose((group)(from_up <= from_corner), up, corner));
}

static inline group filter(const encoder *self, size_t at)
{
    const uint8_t *here = self->row + at;
    const uint8_t *up = self->above + at;
    return load(here) - predict(load(here - PIXEL), load(up), load(up - PIXEL));
}

/* Whether a stride's pixels, and the one before them, are as in the row above. */
static bool repeats_above(const encoder *self, size_t at)
{
    const uint8_t *here = self->row + at;
    const uint8_t *up = self->above + at;
    group differences = load(here - PIXEL) ^ load(up - PIXEL);
#pragma GCC unroll 4
    for (size_t i = 0; i < STRIDE; i += GROUP) {
        differences |= load(here + i) ^ load(up + i);
    }
    return is_zero(differences);
}

/* The first group from `at` on that does not filter to zeros, or the row's end. */
static size_t skip_zeros(const encoder *self, size_t at)
{
    while (at < self->row_size) {
        if (repeats_above(self, at)) {
            at += STRIDE;
            continue;
        }
        for (const size_t end = at + STRIDE; at < end && at < self->row_size; at += GROUP) {
            if (!is_zero(filter(self, at))) {
                return at;
            }
        }
    }
    return self->row_size;
}

/* Fills the residue with the groups from `at` up to the next that is all zeros. Returns where they
 * end. */
static size_t gather_residue(const encoder *self, size_t at)
{
    uint8_t *next = self->residue;
    for (; at < self->row_size; at += GROUP) {
        const group filtered = filter(self, at);
        if (is_zero(filtered)) {
            return at;
        }
        /* Without alpha, each pixel overwrites the last byte of the one before. */
        for (size_t i = 0; i < GROUP; i += PIXEL, next += self->channels) {
            memcpy(next, (const uint8_t *)&filtered + i, PIXEL);
        }
    }
    return self->row_size;
}

static size_t size_in_file(const encoder *self, size_t bytes)
{
    return bytes / PIXEL * self->channels;
}

/* Readers undo this filter sooner than Paeth's, and the zeros are the same. */
static void repeat_row(const encoder *self)
{
    sn_deflate_bytes(self->deflater, &(uint8_t){FILTER_UP}, 1);
    sn_deflate_zeros(self->deflater,
                     size_in_file(self, self->before + self->row_size + self->after));
}

static void encode_row(encoder *self, const uint8_t *pixels)
{
    if (memcmp(pixels, self->above, self->row_size) == 0) {
        repeat_row(self);
        return;
    }
    memcpy(self->row, pixels, self->row_size);
    sn_deflate_bytes(self->deflater, &(uint8_t){FILTER_PAETH}, 1);
    sn_deflate_zeros(self->deflater, size_in_file(self, self->before));
    for (size_t at = 0; at < self->row_size;) {
        const size_t first = skip_zeros(self, at);
        sn_deflate_zeros(self->deflater, size_in_file(self, first - at));
        at = gather_residue(self, first);
        sn_deflate_bytes(self->deflater, self->residue, size_in_file(self, at - first));
    }
    sn_deflate_zeros(self->deflater, size_in_file(self, self->after));
    uint8_t *spare = self->above;
    self->above = self->row;
    self->row = spare;
}

static bool are_opaque(const uint8_t *pixels, size_t size)
{
    const group alphas = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    size_t at = 0;
    for (; at + STRIDE <= size; at += STRIDE) {
        group common = alphas;
#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE; i += GROUP) {
            common &= load(pixels + at + i);
        }
        if (!is_zero(common ^ alphas)) {
            return false;
        }
    }
    while (at < size && pixels[at + 3] == 255) {
        at += PIXEL;
    }
    return at == size;
}

static bool is_opaque(const sn_image *image, sn_area busy)
{
    for (int y = busy.top; y < busy.bottom; y++) {
        if (!are_opaque(sn_image_pixel(image, busy.left, y),
                        (size_t)(busy.right - busy.left) * PIXEL)) {
            return false;
        }
    }
    return true;
}

/* Below the first row, all that lies outside `busy` filters to zeros. */
static const uint8_t *compress_pixels(sn_context *cx, const sn_image *image, sn_area busy,
                                      bool opaque, size_t *size)
{
    const size_t row_size = (size_t)image->width * PIXEL;
    const size_t padded = STRIDE + row_size + STRIDE;
    uint8_t *rows = SN_NEW(cx, uint8_t, 3 * padded);
    sn_deflater *deflater = sn_deflater_create(cx);
    if (!rows || !deflater) {
        return NULL;
    }
    encoder self = {.deflater = deflater,
                    .row_size = row_size,
                    .channels = opaque ? 3 : 4,
                    .row = rows + STRIDE,
                    .above = rows + padded + STRIDE,
                    .residue = rows + 2 * padded};
    encode_row(&self, image->rgba);
    self.before = (size_t)busy.left * PIXEL;
    self.after = (size_t)(image->width - busy.right) * PIXEL;
    self.row_size = row_size - self.before - self.after;
    memcpy(self.above, sn_image_pixel(image, busy.left, 0), self.row_size);
    for (int y = 1; y < image->height; y++) {
        if (y >= busy.top && y < busy.bottom) {
            encode_row(&self, sn_image_pixel(image, busy.left, y));
        } else {
            repeat_row(&self);
        }
    }
    return sn_deflater_finish(deflater, size);
}

static uint8_t *put_number(uint8_t *next, size_t number)
{
    const uint32_t bytes = htobe32((uint32_t)number);
    return mempcpy(next, &bytes, sizeof bytes);
}

static uint8_t *put_chunk(uint8_t *next, const char type[4], const void *data, size_t size)
{
    uint8_t *checked = put_number(next, size);
    uint8_t *end = mempcpy(mempcpy(checked, type, 4), data, size);
    return put_number(end, crc32_z(0, checked, 4 + size));
}

const uint8_t *sn_png_encode_painted(sn_context *cx, const sn_image *image, sn_area painted,
                                     size_t *size)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    SN_SCRATCH(scratch, cx);
    /* The margin holds the pixels that the filter sets against paint, and one of the rest. */
    const sn_area busy = sn_area_overlap(sn_area_grown(painted, 1),
                                         (sn_area){.right = image->width, .bottom = image->height});
    const bool opaque = is_opaque(image, busy);
    uint8_t header[13] = {[8] = 8, [9] = opaque ? COLOR_RGB : COLOR_RGBA}; /* 8 bits a channel */
    put_number(put_number(header, (size_t)image->width), (size_t)image->height);

    size_t data_size = 0;
    const uint8_t *data = compress_pixels(&scratch, image, busy, opaque, &data_size);
    const size_t chunk_count = 2 + (data_size + CHUNK_DATA - 1) / CHUNK_DATA;
    *size = sizeof signature + sizeof header + data_size + chunk_count * CHUNK_FRAMING;
    uint8_t *png = data ? SN_NEW(cx, uint8_t, *size) : NULL;
    if (!png) {
        *size = 0;
        return NULL;
    }
    uint8_t *next = mempcpy(png, signature, sizeof signature);
    next = put_chunk(next, "IHDR", header, sizeof header);
    for (size_t at = 0; at < data_size; at += CHUNK_DATA) {
        const size_t left = data_size - at;
        next = put_chunk(next, "IDAT", data + at, left < CHUNK_DATA ? left : CHUNK_DATA);
    }
    put_chunk(next, "IEND", "", 0);
    return png;
}

const uint8_t *sn_png_encode(sn_context *cx, const sn_image *image, size_t *size)
{
    const sn_area all = {.right = image->width, .bottom = image->height};
    return sn_png_encode_painted(cx, image, all, size);
}
