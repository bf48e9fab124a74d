/* Contact sheets. */
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "render/canvas.h"
#include "render/font.h"
#include "sinew/limits.h"
#include "sinew/render.h"

enum {
    GUTTER = 2,       /* pixels round each cell */
    STRIP_LINES = 15, /* the height of a caption's strip, in strokes of its text */
};

static const uint8_t frame_rgba[4] = {36, 38, 46, 255};

struct sn_sheet {
    int cell_count, columns;
    int cell_width, cell_height;
    int text_scale;
    sn_canvas strip;
    sn_image image;
};

sn_sheet *sn_sheet_create(sn_context *cx, int cell_count, int columns, int cell_width,
                          int cell_height)
{
    if (cell_count < 1 || columns < 1 || cell_width < 1 || cell_height < 1) {
        sn_fail(cx, NULL, NULL, "the contact sheet is empty; give it a frame and a column");
        return NULL;
    }
    columns = columns < cell_count ? columns : cell_count;
    const int rows = (cell_count - 1) / columns + 1;
    const int scale = (int)sn_clamp(cell_width / 300.0 + 1, 1, 4);
    const double width = columns * ((double)cell_width + GUTTER) + GUTTER;
    const double height = rows * ((double)cell_height + STRIP_LINES * scale) + GUTTER;
    if (sn_max(width, height) > SN_MAX_PICTURE_SIDE || width * height > SN_MAX_PICTURE_PIXELS) {
        sn_fail(cx, NULL, NULL,
                "a contact sheet of %.0f x %.0f pixels is too large; use fewer or smaller frames",
                width, height);
        return NULL;
    }
    const int pixel_count = (int)(width * height);
    sn_sheet *sheet = SN_NEW(cx, sn_sheet, 1);
    uint8_t *rgba = SN_NEW(cx, uint8_t, 4 * pixel_count);
    if (!sheet || !rgba) {
        return NULL;
    }
    for (int i = 0; i < pixel_count; i++) {
        memcpy(rgba + 4 * i, frame_rgba, 4);
    }
    *sheet = (sn_sheet){
        .cell_count = cell_count,
        .columns = columns,
        .cell_width = cell_width,
        .cell_height = cell_height,
        .text_scale = scale,
        .image = {(int)width, (int)height, rgba},
    };
    return sn_canvas_init(cx, &sheet->strip, cell_width, STRIP_LINES * scale) ? sheet : NULL;
}

static bool draw_caption(sn_context *cx, sn_sheet *sheet, const char *left, const char *right)
{
    const int scale = sheet->text_scale;
    const double inset = 4 * scale;
    const double right_start = sheet->cell_width - inset - sn_text_size(right, scale).x;

    sn_canvas_clear(&sheet->strip, sn_canvas_area(&sheet->strip), sn_pixel_premultiply(frame_rgba));
    const sn_pen pen = {.cairo = sn_canvas_begin_paths(&sheet->strip), .unit = 1};
    sn_draw_text(&pen, left, (sn_vec2){inset, inset}, scale, SN_PAPER);
    if (right_start > 2 * inset + sn_text_size(left, scale).x) {
        sn_draw_text(&pen, right, (sn_vec2){right_start, inset}, scale,
                     sn_with_alpha(SN_PAPER, 0.7));
    }
    return sn_canvas_end_paths(cx, pen.cairo);
}

bool sn_sheet_place(sn_context *cx, sn_sheet *sheet, int cell, const sn_image *image,
                    const sn_frame *frame)
{
    char seconds[SN_NUMBER_SIZE];
    sn_print_number(seconds, frame->time, 3);
    return sn_sheet_place_captioned(cx, sheet, cell, image, sn_phrase_of("%d", frame->index).text,
                                    sn_phrase_of("%s s", seconds).text);
}

bool sn_sheet_place_captioned(sn_context *cx, sn_sheet *sheet, int cell, const sn_image *image,
                              const char *caption, const char *aside)
{
    if (cell < 0 || cell >= sheet->cell_count || image->width != sheet->cell_width ||
        image->height != sheet->cell_height) {
        return sn_fail(cx, NULL, NULL,
                       "the sheet has no cell %d of %d x %d pixels; create it for these frames",
                       cell, image->width, image->height);
    }
    if (!draw_caption(cx, sheet, caption, aside)) {
        return false;
    }
    const int left = GUTTER + cell % sheet->columns * (image->width + GUTTER);
    const int top = GUTTER + cell / sheet->columns * (image->height + sheet->strip.height);
    const int stride = 4 * sheet->image.width;
    uint8_t *row = sheet->image.rgba + top * stride + 4 * left;
    for (int y = 0; y < image->height; y++, row += stride) {
        memcpy(row, image->rgba + 4 * y * image->width, 4 * (size_t)image->width);
    }
    for (int y = 0; y < sheet->strip.height; y++, row += stride) {
        sheet->strip.kernels->straighten(row, image->width, sn_canvas_row(&sheet->strip, y));
    }
    return true;
}

const sn_image *sn_sheet_image(const sn_sheet *sheet)
{
    return &sheet->image;
}
