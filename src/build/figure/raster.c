#include "build/figure/raster.h"

#include <stdlib.h>

#include "build/recognise/cell_queue.h"
#include "render/canvas.h"

sn_image sn_image_blank(sn_context *cx, int width, int height)
{
    return (sn_image){width, height, SN_NEW(cx, uint8_t, 4 * (size_t)width * (size_t)height)};
}

static sn_color block_mean(const sn_image *image, int left, int top, int side)
{
    double sums[4] = {0};
    int count = 0;
    for (int y = top; y < top + side && y < image->height; y++) {
        for (int x = left; x < left + side && x < image->width; x++, count++) {
            const uint8_t *pixel = sn_image_pixel(image, x, y);
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += pixel[channel] * pixel[3];
            }
            sums[3] += pixel[3];
        }
    }
    const double weight = 255 * sn_max(sums[3], 1);
    return (sn_color){sums[0] / weight, sums[1] / weight, sums[2] / weight,
                      sums[3] / (255 * sn_max(count, 1))};
}

sn_image sn_image_reduced(sn_context *cx, const sn_image *image, int factor)
{
    const sn_image small = sn_image_blank(cx, (image->width + factor - 1) / factor,
                                          (image->height + factor - 1) / factor);
    for (int y = 0; small.rgba && y < small.height; y++) {
        for (int x = 0; x < small.width; x++) {
            sn_image_put(&small, x, y, block_mean(image, x * factor, y * factor, factor));
        }
    }
    return small;
}

sn_color sn_image_color(const sn_image *image, sn_vec2 place)
{
    if (!(place.x >= 0 && place.y >= 0 && place.x < image->width && place.y < image->height)) {
        return (sn_color){0};
    }
    const uint8_t *pixel = sn_image_pixel(image, (int)place.x, (int)place.y);
    return (sn_color){pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
}

void sn_image_put(const sn_image *image, int x, int y, sn_color color)
{
    uint8_t *pixel = sn_image_pixel(image, x, y);
    pixel[3] = sn_byte_of(color.alpha);
    pixel[0] = pixel[3] ? sn_byte_of(color.red) : 0;
    pixel[1] = pixel[3] ? sn_byte_of(color.green) : 0;
    pixel[2] = pixel[3] ? sn_byte_of(color.blue) : 0;
}

sn_box sn_image_ink_box(const sn_image *image, int threshold)
{
    sn_box box = SN_EMPTY_BOX;
    for (int y = 0; image->rgba && y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (sn_image_pixel(image, x, y)[3] > threshold) {
                box = sn_box_with(sn_box_with(box, (sn_vec2){x, y}), (sn_vec2){x + 1, y + 1});
            }
        }
    }
    return box;
}

sn_color sn_color_between(sn_color from, sn_color to, double share)
{
    const double alpha = sn_mix(from.alpha, to.alpha, share);
    const double weight = alpha > 0 ? share * to.alpha / alpha : share;
    return (sn_color){sn_mix(from.red, to.red, weight), sn_mix(from.green, to.green, weight),
                      sn_mix(from.blue, to.blue, weight), alpha};
}

double sn_color_gap(sn_color a, sn_color b)
{
    return sn_max(fabs(a.red - b.red), sn_max(fabs(a.green - b.green), fabs(a.blue - b.blue)));
}

sn_patch_grid sn_pixel_grid(const sn_image *image, int border)
{
    return (sn_patch_grid){
        {-border, -border}, 1, image->width + 2 * border, image->height + 2 * border};
}

/* Spreads the labels of the first `count` cells in the queue. Returns how many it then holds. */
static int spread(const sn_patch_grid *grid, const bool *flags, bool wanted, int *labels,
                  int *queue, int count)
{
    const int size = sn_patch_grid_size(grid);
    const int steps[] = {-1, 1, -grid->columns, grid->columns};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < SN_COUNT(steps); k++) {
            const int next = queue[i] + steps[k];
            if (next >= 0 && next < size && flags[next] == wanted && labels[next] < 0) {
                labels[next] = labels[queue[i]];
                queue[count++] = next;
            }
        }
    }
    return count;
}

sn_blobs sn_blobs_of(sn_context *cx, const sn_patch_grid *grid, const bool *flags, bool wanted)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    sn_blobs blobs = {.labels = SN_NEW(cx, int, size)};
    int *queue = SN_NEW(&scratch, int, size);
    if (!flags || !blobs.labels || !queue) {
        return (sn_blobs){0};
    }
    for (int cell = 0; cell < size; cell++) {
        blobs.labels[cell] = -1;
    }
    for (int cell = 0; cell < size; cell++) {
        if (flags[cell] != wanted || blobs.labels[cell] >= 0) {
            continue;
        }
        blobs.labels[cell] = blobs.list.count;
        queue[0] = cell;
        const int area = spread(grid, flags, wanted, blobs.labels, queue, 1);
        const sn_blob blob = {area, sn_patch_box(grid, (sn_patch){queue, area, area})};
        if (!SN_PUSH(cx, &blobs.list, blob)) {
            return (sn_blobs){0};
        }
    }
    return blobs;
}

float *sn_flag_depths(sn_context *cx, const sn_patch_grid *grid, const bool *flags, bool wanted)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    bool *chosen = flags ? SN_NEW(&scratch, bool, size) : NULL;
    for (int cell = 0; chosen && cell < size; cell++) {
        chosen[cell] = flags[cell] == wanted;
    }
    return chosen ? sn_patch_depths(cx, grid, sn_patch_of_flags(&scratch, grid, chosen)) : NULL;
}

bool sn_flood_labels(sn_context *cx, const sn_patch_grid *grid, const bool *open, int *labels)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    int *queue = open && labels ? SN_NEW(&scratch, int, size) : NULL;
    if (!queue) {
        return false;
    }
    int count = 0;
    for (int cell = 0; cell < size; cell++) {
        if (labels[cell] >= 0) {
            queue[count++] = cell;
        }
    }
    spread(grid, open, true, labels, queue, count);
    return true;
}

sn_ways sn_ways_from(sn_context *cx, const sn_patch_grid *grid, const float *tolls,
                     sn_int_list starts)
{
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(grid);
    const int width = grid->columns;
    const int steps[] = {-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    const sn_ways ways = {SN_NEW(cx, float, size), SN_NEW(cx, int, size)};
    if (!tolls || !ways.costs || !ways.previous) {
        return (sn_ways){0};
    }
    for (int cell = 0; cell < size; cell++) {
        ways.costs[cell] = INFINITY;
        ways.previous[cell] = -1;
    }
    sn_cell_queue queue = {0};
    for (int i = 0; i < starts.count; i++) {
        ways.costs[starts.items[i]] = 0;
        sn_cell_queue_push(&scratch, &queue, (sn_visit){0, starts.items[i]});
    }
    while (queue.count > 0) {
        const sn_visit here = sn_cell_queue_pop(&queue);
        for (int k = 0; k < SN_COUNT(steps) && here.cost <= ways.costs[here.cell]; k++) {
            const float length = k < 4 ? 1 : (float)M_SQRT2;
            const sn_visit next = {here.cost + tolls[here.cell] * length, here.cell + steps[k]};
            if (tolls[next.cell] > 0 && next.cost < ways.costs[next.cell]) {
                ways.costs[next.cell] = next.cost;
                ways.previous[next.cell] = here.cell;
                sn_cell_queue_push(&scratch, &queue, next);
            }
        }
    }
    return ways;
}
