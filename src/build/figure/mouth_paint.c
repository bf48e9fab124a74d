/* What takes the place of a traced mouth: skin in the picture, and a shape over it. */
#include "base/sorting.h"
#include "build/figure/mouth.h"
#include "geometry/box.h"

enum {
    STATIONS = SN_MOUTH_STATIONS,
    STATIONS_TO_VERTEX = 4,
    MOST_DONORS = 96,
    /* In cells of the chart. */
    FINEST_LINE = 3,
    BOLDEST_LINE = 8,
    LEAST_OPENING = 16
};

/* A rim that differs by this from what it holds is an outline. */
static const double OUTLINE_GAP = 0.2;
static const sn_color PLAIN_INK = {0.2, 0.08, 0.08, 1};

static double pixels_in_cell(const sn_mouth_chart *chart)
{
    return sqrt(sn_determinant(chart->to_picture));
}

/* Cells of skin just outside what is painted over. */
static sn_patch find_donors(sn_context *cx, const sn_mouth_chart *chart, sn_patch covered)
{
    const sn_patch around = sn_patch_grown(cx, &chart->grid, covered, 2);
    sn_patch donors = {0};
    for (int i = 0; i < around.count; i++) {
        const int cell = around.items[i];
        if (!sn_patch_has(covered, cell) && chart->gaps[cell] < chart->least_gap / 2) {
            (void)SN_PUSH(cx, &donors, cell);
        }
    }
    return donors;
}

static sn_color skin_at(const sn_mouth_chart *chart, sn_patch donors, sn_vec2 place)
{
    const double softness = 64; /* cells squared, within which donors count alike */
    sn_color mean = {0};
    double total = 0;
    for (int i = 0; i < donors.count; i += 1 + donors.count / MOST_DONORS) {
        const sn_vec2 offset = sn_sub(sn_cell_centre(&chart->grid, donors.items[i]), place);
        const double weight = pow(sn_dot(offset, offset) + softness, -2);
        total += weight;
        mean = sn_color_between(mean, chart->colors[donors.items[i]], weight / total);
    }
    return mean;
}

bool sn_mouth_paint_out(sn_context *cx, const sn_mouth_chart *chart, const sn_image *sheet)
{
    SN_SCRATCH(scratch, cx);
    const sn_patch_grid *grid = &chart->grid;
    const int margin = (int)sn_min(4 + 2 / pixels_in_cell(chart), 24); /* for the ink's soft edge */
    const sn_patch covered = sn_patch_grown(&scratch, grid, chart->ink, margin);
    const sn_patch donors = find_donors(&scratch, chart, covered);
    const float *depths = sn_patch_depths(&scratch, grid, covered);
    if (donors.count == 0 || !depths) {
        return !sn_failed(cx);
    }
    const sn_affine to_chart = sn_invert(chart->to_picture);
    const sn_box box =
        sn_box_intersection(sn_box_transformed(sn_patch_box(grid, covered), chart->to_picture),
                            (sn_box){.max = {sheet->width, sheet->height}});
    for (int y = (int)box.min.y; y < box.max.y; y++) {
        for (int x = (int)box.min.x; x < box.max.x; x++) {
            const sn_vec2 pixel = {x + 0.5, y + 0.5};
            const sn_vec2 place = sn_apply(to_chart, pixel);
            const double share = sn_min(2.5 * depths[sn_cell_at(grid, place)] / margin, 1);
            const sn_color drawn = sn_image_color(sheet, pixel);
            if (share > 0 && drawn.alpha > 0) {
                sn_color color = sn_color_between(drawn, skin_at(chart, donors, place), share);
                color.alpha = sn_max(color.alpha, 1.0 / 255); /* keeps the mesh over a clear face */
                sn_image_put(sheet, x, y, color);
            }
        }
    }
    return true;
}

/* The point `share` of the way down the ink, evened out over nearby stations. */
static sn_vec2 point_at(const sn_mouth_chart *chart, int station, double share)
{
    if (station <= 0 || station >= STATIONS - 1) {
        return (sn_vec2){station <= 0 ? 0 : SN_MOUTH_WIDTH, 0};
    }
    double sum = 0;
    for (int i = station - 1; i <= station + 1; i++) {
        sum += sn_mix(chart->tops[i], chart->bottoms[i], share);
    }
    return (sn_vec2){station * SN_MOUTH_STRIDE, sum / 3};
}

/* `way` is 1 for an outline that runs toward +x, and else -1. */
static sn_vertex vertex_at(const sn_mouth_chart *chart, int station, double share, int way,
                           sn_affine to_world)
{
    const sn_vec2 point = point_at(chart, station, share);
    const sn_vec2 chord = sn_sub(point_at(chart, station + STATIONS_TO_VERTEX, share),
                                 point_at(chart, station - STATIONS_TO_VERTEX, share));
    const bool is_corner = station == 0 || station == STATIONS - 1;
    const sn_vec2 handle = sn_scale(chord, is_corner ? 0 : way / 6.0);
    return (sn_vertex){sn_apply(to_world, sn_sub(point, handle)), sn_apply(to_world, point),
                       sn_apply(to_world, sn_add(point, handle))};
}

static sn_outline *make_outline(sn_context *cx, const sn_mouth_chart *chart, bool is_open,
                                sn_affine to_world)
{
    sn_vertex vertices[2 * STATIONS];
    int count = 0;
    for (int i = 0; i < STATIONS; i += STATIONS_TO_VERTEX) {
        vertices[count++] = vertex_at(chart, i, is_open ? 0 : 0.5, 1, to_world);
    }
    for (int i = STATIONS - 1 - STATIONS_TO_VERTEX; is_open && i > 0; i -= STATIONS_TO_VERTEX) {
        vertices[count++] = vertex_at(chart, i, 1, -1, to_world);
    }
    const sn_outline outline = {.closed = is_open,
                                .vertex_count = count,
                                .vertices = SN_COPY(cx, sn_vertex, vertices, count)};
    return SN_COPY(cx, sn_outline, &outline, 1);
}

/* The commonest colour of the ink at some depths from its edge, or `otherwise` if it has none. */
static sn_color color_within(sn_context *cx, const sn_mouth_chart *chart, double least, double most,
                             sn_color otherwise)
{
    SN_SCRATCH(scratch, cx);
    const float *depths = sn_patch_depths(&scratch, &chart->grid, chart->ink);
    sn_patch cells = {0};
    for (int i = 0; depths && i < chart->ink.count; i++) {
        const int cell = chart->ink.items[i];
        if (depths[cell] >= least && depths[cell] <= most) {
            (void)SN_PUSH(&scratch, &cells, cell);
        }
    }
    return cells.count > 0 ? sn_mouth_commonest(chart, cells) : otherwise;
}

static double usual_height(const sn_mouth_chart *chart)
{
    double heights[STATIONS];
    for (int i = 0; i < STATIONS; i++) {
        heights[i] = chart->bottoms[i] - chart->tops[i];
    }
    return sn_quantile_of(heights, STATIONS, 0.5);
}

sn_node sn_mouth_shape(sn_context *cx, const sn_mouth_chart *chart, double density)
{
    const double height = usual_height(chart);
    const bool is_open = height >= LEAST_OPENING;
    const sn_color rim =
        color_within(cx, chart, is_open ? 2 : height / 4, is_open ? 3 : height, PLAIN_INK);
    const sn_color inside = color_within(cx, chart, FINEST_LINE + 2, INFINITY, rim);
    const bool is_filled = is_open && sn_paint_gap(inside, chart->skin) > chart->least_gap;
    const bool is_outlined = !is_filled || sn_paint_gap(inside, rim) > OUTLINE_GAP;
    const sn_affine shrink = {1 / density, 0, 0, 1 / density, 0, 0};
    sn_node shape = sn_node_defaults();
    shape.outline_count = 1;
    shape.outlines = make_outline(cx, chart, is_open, sn_compose(shrink, chart->to_picture));
    shape.fill.kind = is_filled ? SN_PAINT_COLOR : SN_PAINT_NONE;
    shape.stroke.paint.kind = is_outlined ? SN_PAINT_COLOR : SN_PAINT_NONE;
    shape.stroke.cap = SN_CAP_ROUND;
    shape.stroke.join = SN_JOIN_ROUND;
    shape.look.fill = (sn_color){inside.red, inside.green, inside.blue, 1};
    shape.look.stroke = (sn_color){rim.red, rim.green, rim.blue, 1};
    const double line = is_open ? FINEST_LINE + 1 : sn_clamp(height, FINEST_LINE, BOLDEST_LINE);
    shape.look.stroke_width = line * pixels_in_cell(chart) / density;
    return shape;
}
