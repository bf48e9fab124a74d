#include "formats/export/atlas.h"

#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "sinew/formats.h"

enum {
    MARGIN = 2,
    BLEED = 8,
    BLOCK = 4, /* pages are whole blocks of a compressed texture */
};

static void place(sn_image *page, const sn_image *image, sn_packed region)
{
    for (int y = -MARGIN; y < image->height + MARGIN; y++) {
        const uint8_t *from =
            image->rgba + 4 * (size_t)sn_clamp_index(y, image->height) * (size_t)image->width;
        uint8_t *to = page->rgba + 4 * (size_t)(region.y + y) * (size_t)page->width;
        for (int x = -MARGIN; x < image->width + MARGIN; x++) {
            memcpy(to + 4 * (region.x + x), from + 4 * sn_clamp_index(x, image->width), 4);
        }
    }
}

static void take_color(sn_image *page, uint8_t *nearness, ptrdiff_t pixel, ptrdiff_t neighbour)
{
    if (nearness[neighbour] > nearness[pixel] + 1) {
        nearness[pixel] = (uint8_t)(nearness[neighbour] - 1);
        memcpy(page->rgba + 4 * pixel, page->rgba + 4 * neighbour, 3);
    }
}

/* One sweep down and one up give each clear pixel the colour of the nearest paint. */
static bool bleed(sn_context *cx, sn_image *page)
{
    const ptrdiff_t width = page->width;
    const ptrdiff_t count = width * page->height;
    uint8_t *nearness = SN_NEW(cx, uint8_t, count);
    if (!nearness) {
        return false;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        nearness[i] = page->rgba[4 * i + 3] > 0 ? BLEED + 1 : 0;
        take_color(page, nearness, i, i > 0 ? i - 1 : i);
        take_color(page, nearness, i, i >= width ? i - width : i);
    }
    for (ptrdiff_t i = count - 2; i >= 0; i--) {
        take_color(page, nearness, i, i + 1);
        take_color(page, nearness, i, i + width < count ? i + width : i);
    }
    return true;
}

static bool encode_page(sn_context *cx, const sn_image *images, int count, int index,
                        sn_atlas *atlas)
{
    SN_SCRATCH(scratch, cx);
    sn_page_size *size = &atlas->packing.pages[index];
    size->width = (size->width + BLOCK - 1) / BLOCK * BLOCK;
    size->height = (size->height + BLOCK - 1) / BLOCK * BLOCK;
    sn_image page = {size->width, size->height,
                     sn_alloc(&scratch, (size_t)size->width * (size_t)size->height, 4)};
    for (int i = 0; page.rgba && i < count; i++) {
        if (atlas->regions[i].page == index) {
            place(&page, &images[i], atlas->regions[i]);
        }
    }
    if (page.rgba && bleed(&scratch, &page)) {
        atlas->pngs[index].data = (uint8_t *)sn_png_encode(cx, &page, &atlas->pngs[index].size);
    }
    return atlas->pngs[index].data != NULL;
}

bool sn_atlas_make(sn_context *cx, const sn_image *images, int count, int page_size,
                   sn_atlas *atlas)
{
    SN_SCRATCH(scratch, cx);
    sn_packed *distinct = SN_NEW(&scratch, sn_packed, count);
    int *which = SN_NEW(&scratch, int, count);
    atlas->regions = SN_NEW(cx, sn_packed, count);
    atlas->pngs = SN_NEW(cx, sn_bytes, count);
    if (!distinct || !which || !atlas->regions || !atlas->pngs) {
        return false;
    }
    int distinct_count = 0;
    for (int i = 0; i < count; i++) {
        int twin = 0;
        while (images[twin].rgba != images[i].rgba) {
            twin++;
        }
        which[i] = twin < i ? which[twin] : distinct_count++;
        distinct[which[i]] = (sn_packed){.width = images[i].width, .height = images[i].height};
    }
    if (!sn_pack(cx, distinct, distinct_count, MARGIN, page_size / BLOCK * BLOCK,
                 &atlas->packing)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        atlas->regions[i] = distinct[which[i]];
    }
    for (int i = 0; i < atlas->packing.page_count; i++) {
        if (!encode_page(cx, images, count, i, atlas)) {
            return false;
        }
    }
    return true;
}
