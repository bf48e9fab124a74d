#include "build/silhouette.h"

#include "base/error.h"
#include "base/memory.h"
#include "sinew/limits.h"

/* The least that covers a pixel's eight neighbours. */
static const double smallest_margin = 1.5;

/* A hole of less area, in pixels, saves nothing and costs a knot of tiny triangles. */
static const double smallest_hole = 6;

/* Bounds the memory that a picture of specks can take. */
enum {
    MAX_CONTOUR_POINTS = 8 * SN_MAX_POINTS
};

typedef SN_LIST(sn_vec2) point_list;

typedef struct step {
    int x, y;
} step;

/* Leaves in each cell the distance to the nearest visible pixel of its column, at most `far`. */
static void measure_columns(const sn_image *image, int far, sn_silhouette *self)
{
    for (int y = 0; y < self->height; y++) {
        const uint8_t *pixels = image->rgba + 4 * (size_t)y * (size_t)self->width;
        const uint16_t *above = sn_silhouette_cell(self, 0, y - 1);
        uint16_t *row = sn_silhouette_cell(self, 0, y);
        for (int x = 0; x < self->width; x++) {
            const int distance = y > 0 && above[x] < far ? above[x] + 1 : far;
            row[x] = (uint16_t)(pixels[4 * x + 3] > 0 ? 0 : distance);
        }
    }
    for (int y = self->height - 2; y >= 0; y--) {
        const uint16_t *below = sn_silhouette_cell(self, 0, y + 1);
        uint16_t *row = sn_silhouette_cell(self, 0, y);
        for (int x = 0; x < self->width; x++) {
            row[x] = below[x] < row[x] ? (uint16_t)(below[x] + 1) : row[x];
        }
    }
}

/* A cell at column distance d covers spans[d] cells to each side, counting itself. Turns the
 * distances of a row into flags, and returns how many cells are covered. */
static int cover_row(uint16_t *row, int width, const int *spans)
{
    int left = 0;
    for (int x = 0; x < width; x++) {
        const int span = spans[row[x]];
        left = span >= left ? span : left - 1;
        row[x] = (uint16_t)left;
    }
    int covered = 0;
    left = 0;
    for (int x = width - 1; x >= 0; x--) {
        left = row[x] >= left ? row[x] : left - 1;
        row[x] = left > 0 ? SN_CELL_COVERED : 0;
        covered += left > 0;
    }
    return covered;
}

/* Covers each pixel whose centre is within `radius` of a visible pixel's centre. */
static bool grow(sn_context *cx, const sn_image *image, double radius, sn_silhouette *self)
{
    const int far = (int)radius + 1;
    int *spans = SN_NEW(cx, int, far + 1);
    self->cells = SN_NEW(cx, uint16_t, (size_t)(self->width + 2) * (size_t)(self->height + 2));
    if (!spans || !self->cells) {
        return false;
    }
    for (int distance = 0; distance < far; distance++) {
        spans[distance] = (int)sqrt(radius * radius - (double)distance * distance) + 1;
    }
    measure_columns(image, far, self);
    for (int y = 0; y < self->height; y++) {
        self->area += cover_row(sn_silhouette_cell(self, 0, y), self->width, spans);
    }
    return true;
}

static bool is_covered(const sn_silhouette *self, int x, int y)
{
    return *sn_silhouette_cell(self, x, y) & SN_CELL_COVERED;
}

static bool is_in_picture(const sn_silhouette *self, int x, int y)
{
    return x >= 0 && y >= 0 && x < self->width && y < self->height;
}

/* Walks once around a contour, from the top side of a covered cell, with the paint on the side of
 * positive area. Cells that meet only at a corner are kept apart. */
static bool follow(sn_context *cx, sn_silhouette *self, step start, point_list *points)
{
    step cell = start;
    step out = {0, -1};
    do {
        const step ahead = {-out.y, out.x};
        const sn_vec2 side = {cell.x + 0.5 + 0.5 * out.x, cell.y + 0.5 + 0.5 * out.y};
        *sn_silhouette_cell(self, (int)side.x, (int)side.y) |=
            out.x != 0 ? SN_CELL_LEFT_POINT : SN_CELL_TOP_POINT;
        if (!SN_PUSH(cx, points, side)) {
            return false;
        }
        const step next = {cell.x + ahead.x, cell.y + ahead.y};
        if (!is_covered(self, next.x, next.y)) {
            const bool is_picture_corner = !is_in_picture(self, next.x, next.y) &&
                                           !is_in_picture(self, cell.x + out.x, cell.y + out.y);
            const sn_vec2 corner = {side.x + 0.5 * ahead.x, side.y + 0.5 * ahead.y};
            if (is_picture_corner && !SN_PUSH(cx, points, corner)) {
                return false;
            }
            out = ahead;
        } else if (is_covered(self, next.x + out.x, next.y + out.y)) {
            cell = (step){next.x + out.x, next.y + out.y};
            out = (step){-ahead.x, -ahead.y};
        } else {
            cell = next;
        }
    } while (cell.x != start.x || cell.y != start.y || out.y != -1);
    return true;
}

static bool is_pinhole(const sn_vec2 *points, int count)
{
    double area = 0;
    for (int i = 2; i < count; i++) {
        area += sn_double_area(points[0], points[i - 1], points[i]) / 2;
    }
    return area < 0 && -area < smallest_hole;
}

static bool trace_contours(sn_context *cx, sn_silhouette *self)
{
    point_list points = {0};
    sn_int_list loops = {0};
    for (int y = 0; y < self->height; y++) {
        const uint16_t *above = sn_silhouette_cell(self, 0, y - 1);
        const uint16_t *row = sn_silhouette_cell(self, 0, y);
        for (int x = 0; x < self->width; x++) {
            if (!(row[x] & ~above[x] & SN_CELL_COVERED) || (row[x] & SN_CELL_TOP_POINT)) {
                continue;
            }
            const int first = points.count;
            if (!follow(cx, self, (step){x, y}, &points)) {
                return false;
            }
            if (is_pinhole(points.items + first, points.count - first)) {
                points.count = first;
            } else if (!SN_PUSH(cx, &loops, points.count - first)) {
                return false;
            }
        }
        if (points.count > MAX_CONTOUR_POINTS) {
            return sn_fail(cx, NULL, NULL,
                           "the picture's outline is longer than %d pixels; erase its specks or "
                           "raise the mesh's margin",
                           MAX_CONTOUR_POINTS);
        }
    }
    self->contours = (sn_outlines){points.count, points.items, loops.count, loops.items};
    return true;
}

bool sn_silhouette_trace(sn_context *cx, const sn_image *image, double margin,
                         sn_silhouette *silhouette)
{
    const double radius = sn_clamp(margin, smallest_margin, image->width + image->height);
    /* The radius runs between centres: from it go half a pixel at each end, more on a slant. */
    *silhouette = (sn_silhouette){
        .width = image->width, .height = image->height, .clearance = sn_max(1, radius - 1.25)};
    return grow(cx, image, radius, silhouette) && trace_contours(cx, silhouette);
}
