#include "rig/deform/coverage.h"

#include "base/memory.h"
#include "geometry/bezier.h"

enum {
    BORDER_CELLS = 2
};

typedef struct brush {
    sn_coverage *grid;
    const sn_vec2 *points;
    int *crossings; /* per cell: how the winding number changes on reaching its centre */
    double radius;  /* of the stroke */
    sn_box touched; /* by the shape in hand */
} brush;

static int column_of(const sn_coverage *grid, double x)
{
    return (int)sn_clamp(rint((x - grid->corner.x) / grid->step), 1, grid->columns - 2);
}

static int row_of(const sn_coverage *grid, double y)
{
    return (int)sn_clamp(rint((y - grid->corner.y) / grid->step), 1, grid->rows - 2);
}

int sn_coverage_cell(const sn_coverage *coverage, sn_vec2 place)
{
    return row_of(coverage, place.y) * coverage->columns + column_of(coverage, place.x);
}

sn_vec2 sn_coverage_centre(const sn_coverage *coverage, int cell)
{
    const int row = cell / coverage->columns;
    const sn_vec2 steps = {cell % coverage->columns, row};
    return sn_add(coverage->corner, sn_scale(steps, coverage->step));
}

static void dab(brush *self, sn_vec2 place)
{
    sn_coverage *grid = self->grid;
    const int last_row = row_of(grid, place.y + self->radius);
    for (int row = row_of(grid, place.y - self->radius); row <= last_row; row++) {
        const double rise = fabs(grid->corner.y + row * grid->step - place.y) - grid->step / 2;
        const double reach = sqrt(sn_max(pow(self->radius, 2) - pow(sn_max(rise, 0), 2), 0));
        const int last = column_of(grid, place.x + reach);
        for (int column = column_of(grid, place.x - reach); column <= last; column++) {
            grid->covered[row * grid->columns + column] = true;
        }
    }
    self->touched = sn_box_with(self->touched, place);
}

static void cross_rows(const brush *self, sn_vec2 from, sn_vec2 to)
{
    const sn_coverage *grid = self->grid;
    const int last_row = row_of(grid, sn_max(from.y, to.y));
    for (int row = row_of(grid, sn_min(from.y, to.y)); row <= last_row; row++) {
        const double y = grid->corner.y + row * grid->step;
        if ((from.y <= y) != (to.y <= y)) {
            const double x = sn_mix(from.x, to.x, (y - from.y) / (to.y - from.y));
            self->crossings[row * grid->columns + column_of(grid, x)] += to.y > from.y ? 1 : -1;
        }
    }
}

static void trace_outline(brush *self, const sn_outline *outline)
{
    const sn_vertex *vertices = sn_outline_posed(outline, self->points);
    sn_vec2 last = vertices[0].point;
    dab(self, last);
    for (int i = 0; i < outline->posed_count - !outline->closed; i++) {
        const sn_cubic cubic = sn_segment_of(vertices, outline->posed_count, i);
        const int steps = 1 + (int)(4 * sn_cubic_reach(cubic) / self->grid->step);
        for (int k = 1; k <= steps; k++) {
            const sn_vec2 next = sn_cubic_point(cubic, (double)k / steps);
            dab(self, next);
            cross_rows(self, last, next);
            last = next;
        }
    }
    cross_rows(self, last, vertices[0].point);
}

/* Also clears the crossings for the next shape. */
static void fill_shape(const brush *self, const sn_node *node)
{
    sn_coverage *grid = self->grid;
    const int first = column_of(grid, self->touched.min.x) - 1;
    const int last = column_of(grid, self->touched.max.x) + 1;
    const int last_row = row_of(grid, self->touched.max.y);
    for (int row = row_of(grid, self->touched.min.y); row <= last_row; row++) {
        int winding = 0;
        for (int cell = row * grid->columns + first; cell <= row * grid->columns + last; cell++) {
            winding += self->crossings[cell];
            self->crossings[cell] = 0;
            const bool inside = (node->even_odd ? winding % 2 : winding) != 0;
            grid->covered[cell] |= inside && node->fill.kind != SN_PAINT_NONE;
        }
    }
}

static void cover_node(brush *self, const sn_node *node)
{
    const bool is_stroked = node->stroke.paint.kind != SN_PAINT_NONE;
    const double width = node->look.stroke_width * sn_principal_scales(node->stroke.pen).x;
    self->radius = is_stroked ? width / 2 : 0;
    self->touched = SN_EMPTY_BOX;
    for (int i = 0; i < node->outline_count; i++) {
        trace_outline(self, &node->outlines[i]);
    }
    if (node->outline_count > 0) {
        fill_shape(self, node);
    }
    for (int i = 0; i < node->child_count; i++) {
        cover_node(self, &node->children[i]);
    }
}

sn_box sn_coverage_box(const sn_part *part)
{
    return sn_box_union(sn_box_of(part->points, part->point_count),
                        sn_drawing_bounds(part->drawing, part->points, NULL, SN_IDENTITY));
}

bool sn_coverage_make(sn_context *cx, const sn_part *part, double step, sn_coverage *coverage)
{
    SN_SCRATCH(scratch, cx);
    const sn_box box = sn_box_grow(sn_coverage_box(part), BORDER_CELLS * step);
    const sn_vec2 size = sn_box_size(box);
    *coverage = (sn_coverage){.corner = box.min,
                              .step = step,
                              .columns = (int)ceil(size.x / step) + 1,
                              .rows = (int)ceil(size.y / step) + 1};
    const int cells = coverage->columns * coverage->rows;
    coverage->covered = SN_NEW(cx, bool, cells);
    brush self = {
        .grid = coverage, .points = part->points, .crossings = SN_NEW(&scratch, int, cells)};
    if (!coverage->covered || !self.crossings) {
        return false;
    }
    cover_node(&self, &part->drawing->root);
    for (int cell = 0; cell < cells; cell++) {
        coverage->covered_count += coverage->covered[cell];
    }
    return true;
}
