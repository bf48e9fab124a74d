/* Tallest first, each at the highest free place under a skyline. */
#include "geometry/packing.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"

typedef struct parcel {
    int width, height; /* with the margins */
    int index;
} parcel;

/* The page is taken down to `y`, from `x` to the next ledge. The last ledge marks the side. */
typedef struct ledge {
    int x, y;
} ledge;

typedef struct skyline {
    int count;
    ledge *ledges;
    int max_height;
} skyline;

static int tallest_first(const void *first, const void *second)
{
    const parcel *a = first;
    const parcel *b = second;
    if (a->height != b->height) {
        return b->height - a->height;
    }
    return a->width != b->width ? b->width - a->width : a->index - b->index;
}

/* The ledge at which the parcel lies highest, or -1. */
static int find_place(const skyline *sky, parcel item, int *y)
{
    const int side = sky->ledges[sky->count - 1].x;
    int best = -1;
    *y = INT_MAX;
    for (int i = 0; i < sky->count - 1 && sky->ledges[i].x + item.width <= side; i++) {
        int top = 0;
        for (int k = i; sky->ledges[k].x < sky->ledges[i].x + item.width; k++) {
            top = sn_max_int(top, sky->ledges[k].y);
        }
        if (top < *y && top + item.height <= sky->max_height) {
            *y = top;
            best = i;
        }
    }
    return best;
}

static void raise_skyline(skyline *sky, int first, int width, int bottom)
{
    const int right = sky->ledges[first].x + width;
    int last = first;
    while (last + 1 < sky->count && sky->ledges[last + 1].x <= right) {
        last++;
    }
    const ledge rest = {right, sky->ledges[last].y};
    const int after = sky->count - last - 1;
    memmove(&sky->ledges[first + 2], &sky->ledges[last + 1], (size_t)after * sizeof(ledge));
    sky->ledges[first].y = bottom;
    sky->ledges[first + 1] = rest;
    sky->count = first + 2 + after;
}

/* About square, if everything fits on one page. */
static int choose_width(const parcel *parcels, int count, int max_side)
{
    const double slack = 1.15;
    double area = 0;
    int widest = 1;
    for (int i = 0; i < count; i++) {
        area += (double)parcels[i].width * parcels[i].height;
        widest = sn_max_int(widest, parcels[i].width);
    }
    const int square = (int)fmin(ceil(sqrt(slack * area)), max_side);
    const int columns = sn_max_int((square + widest - 1) / widest, 1);
    return sn_max_int(widest, (int)fmin((double)columns * widest, max_side));
}

/* Fills one page, and leaves in `parcels` those that did not fit. */
static sn_page_size fill_page(skyline *sky, parcel *parcels, int *count, sn_packed *items,
                              sn_packed origin)
{
    sn_page_size size = {0, 0};
    int left = 0;
    for (int i = 0; i < *count; i++) {
        const parcel item = parcels[i];
        int y = 0;
        const int place = find_place(sky, item, &y);
        if (place < 0) {
            parcels[left++] = item;
            continue;
        }
        const int x = sky->ledges[place].x;
        raise_skyline(sky, place, item.width, y + item.height);
        items[item.index].page = origin.page;
        items[item.index].x = origin.x + x;
        items[item.index].y = origin.y + y;
        size.width = sn_max_int(size.width, x + item.width);
        size.height = sn_max_int(size.height, y + item.height);
    }
    *count = left;
    return size;
}

bool sn_pack(sn_context *cx, sn_packed *items, int count, int margin, int max_side,
             sn_packing *packing)
{
    SN_SCRATCH(scratch, cx);
    parcel *parcels = SN_NEW(&scratch, parcel, count);
    ledge *ledges = SN_NEW(&scratch, ledge, count + 3);
    *packing = (sn_packing){.pages = SN_NEW(cx, sn_page_size, count)};
    if (!parcels || !ledges || !packing->pages) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        parcels[i] = (parcel){sn_max_int(items[i].width + 2 * margin, 1),
                              sn_max_int(items[i].height + 2 * margin, 1), i};
    }
    qsort(parcels, (size_t)count, sizeof *parcels, tallest_first);
    while (count > 0) {
        ledges[0] = (ledge){0, 0};
        ledges[1] = (ledge){choose_width(parcels, count, max_side), 0};
        skyline sky = {2, ledges, sn_max_int(max_side, parcels[0].height)};
        const sn_packed origin = {.page = packing->page_count, .x = margin, .y = margin};
        packing->pages[packing->page_count++] = fill_page(&sky, parcels, &count, items, origin);
    }
    return true;
}
