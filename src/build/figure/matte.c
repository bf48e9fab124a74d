#include "build/figure/matte.h"

#include <string.h>

#include "build/figure/gaps.h"
#include "build/figure/paper.h"
#include "geometry/box.h"

/* The side of a square of paper behind an elbow, as a share of the drawing's longer side. */
static const double LEAST_OPENING = 0.05;

/* A drawing is hollow when the paper within its lines is this share of its ink, or more. */
static const double HOLLOW = 0.6;

typedef struct matte {
    sn_context *cx;
    const sn_image *picture;
    sn_paper paper;
    sn_patch_grid grid;
    int size;
    bool *kept; /* per cell: first the ink, then the figure */
    sn_box box; /* of the figure */
} matte;

bool sn_is_cut_out(const sn_image *picture)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    size_t clear = 0;
    for (size_t i = 0; i < count; i++) {
        clear += picture->rgba[4 * i + 3] <= SN_INK_ALPHA;
    }
    return clear > count / 50;
}

static double longer_side(sn_box box)
{
    return sn_max(sn_box_size(box).x, sn_box_size(box).y);
}

/* A desk or the edge of the sheet runs along the picture's border, which a hand only touches. */
static void count_border(const matte *self, const sn_blobs *marks, int *contacts)
{
    const int width = self->picture->width;
    const int height = self->picture->height;
    for (int y = 0; y < height; y++) {
        const bool is_edge_row = y == 0 || y == height - 1 || width == 1;
        for (int x = 0; x < width; x += is_edge_row ? 1 : width - 1) {
            const int blob = marks->labels[sn_pixel_cell(&self->grid, x, y)];
            if (blob >= 0) {
                contacts[blob]++;
            }
        }
    }
}

/* Faint marks count only where they are joined to enough strong ink. */
static bool find_ink(const matte *self)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_paper *paper = &self->paper;
    bool *is_strong = SN_NEW(&scratch, bool, self->size);
    for (int cell = 0; is_strong && cell < self->size; cell++) {
        const sn_vec2 place = sn_cell_centre(&self->grid, cell);
        const sn_color color = sn_image_color(&paper->soft, place);
        const double contrast = color.alpha > 0 ? sn_paper_contrast(paper, place, color) : 0;
        self->kept[cell] = contrast > paper->threshold;
        is_strong[cell] = contrast > 1.8 * paper->threshold;
    }
    const sn_blobs marks = sn_blobs_of(&scratch, &self->grid, self->kept, true);
    int *strengths = SN_NEW(&scratch, int, marks.list.count);
    int *contacts = SN_NEW(&scratch, int, marks.list.count);
    if (sn_failed(&scratch) || !is_strong) {
        return false;
    }
    count_border(self, &marks, contacts);
    for (int cell = 0; cell < self->size; cell++) {
        if (is_strong[cell]) {
            strengths[marks.labels[cell]]++;
        }
    }
    const double most_contact = 0.8 * sn_min(self->picture->width, self->picture->height);
    for (int cell = 0; cell < self->size; cell++) {
        const int blob = marks.labels[cell];
        self->kept[cell] = blob >= 0 && strengths[blob] > 3 + marks.list.items[blob].area / 10 &&
                           contacts[blob] < most_contact;
    }
    return true;
}

/* Marks that are within `reach` of each other make one drawing. */
static bool keep_largest(matte *self, double reach)
{
    SN_SCRATCH(scratch, self->cx);
    const float *clearances = sn_flag_depths(&scratch, &self->grid, self->kept, false);
    bool *is_near = SN_NEW(&scratch, bool, self->size);
    for (int cell = 0; clearances && is_near && cell < self->size; cell++) {
        const bool is_shown =
            sn_image_color(self->picture, sn_cell_centre(&self->grid, cell)).alpha > 0;
        is_near[cell] = is_shown && clearances[cell] <= reach / 2;
    }
    const sn_blobs groups = sn_blobs_of(&scratch, &self->grid, is_near, true);
    if (sn_failed(&scratch)) {
        return false;
    }
    int best = 0;
    for (int i = 1; i < groups.list.count; i++) {
        best = groups.list.items[i].area > groups.list.items[best].area ? i : best;
    }
    self->box = groups.list.count > 0 ? groups.list.items[best].box : (sn_box){0};
    for (int cell = 0; cell < self->size; cell++) {
        self->kept[cell] &= groups.labels[cell] == best;
    }
    return true;
}

/* In a drawing that is coloured in, a large patch of bare paper to one side is not the figure's.
 * `whole_area` counts the marks within it too, as a pupil is in an eye. */
static bool is_opening(const matte *self, sn_blob hole, int whole_area)
{
    const double least = LEAST_OPENING * longer_side(self->box);
    const sn_vec2 middle = sn_box_middle(self->box);
    const bool is_aside = hole.box.min.x > middle.x || hole.box.max.x < middle.x;
    const double depth = (hole.box.max.y - self->box.min.y) / sn_box_size(self->box).y;
    const bool may_be_eye =
        depth < 0.45 && whole_area > 0.6 * sn_box_size(hole.box).x * sn_box_size(hole.box).y;
    return hole.area > least * least && is_aside && !may_be_eye && depth < 0.85;
}

/* The cells of each hole's rows, from its first to its last. */
static int *spanned_areas(const matte *self, const sn_blobs *holes)
{
    const int columns = self->grid.columns;
    int *areas = SN_NEW(self->cx, int, holes->list.count);
    int *last_cells = SN_NEW(self->cx, int, holes->list.count);
    for (int cell = 0; areas && last_cells && cell < self->size; cell++) {
        const int hole = holes->labels[cell];
        if (hole > 0) {
            const bool shares_row = last_cells[hole] / columns == cell / columns;
            areas[hole] += shares_row ? cell - last_cells[hole] : 1;
            last_cells[hole] = cell;
        }
    }
    return last_cells ? areas : NULL;
}

static bool fill_inside(const matte *self)
{
    const bool *enclosed = sn_enclose_despite_gaps(self->cx, &self->grid, self->kept, self->box);
    const sn_blobs holes = sn_blobs_of(self->cx, &self->grid, self->kept, false);
    const int *areas = holes.labels ? spanned_areas(self, &holes) : NULL;
    if (!enclosed || !areas) {
        return false;
    }
    int ink = 0;
    int paper = 0;
    for (int cell = 0; cell < self->size; cell++) {
        ink += self->kept[cell];
        paper += enclosed[cell] && !self->kept[cell];
    }
    for (int cell = 0; cell < self->size; cell++) {
        const int hole = holes.labels[cell];
        self->kept[cell] |=
            paper >= HOLLOW * ink
                ? enclosed[cell]
                : hole > 0 && !is_opening(self, holes.list.items[hole], areas[hole]);
    }
    return true;
}

/* Specks beside the figure would fly about with its limbs. */
static bool drop_specks(const matte *self)
{
    const double least = 0.02 * longer_side(self->box);
    const sn_blobs islands = sn_blobs_of(self->cx, &self->grid, self->kept, true);
    for (int cell = 0; islands.labels && cell < self->size; cell++) {
        const int island = islands.labels[cell];
        self->kept[cell] = island >= 0 && longer_side(islands.list.items[island].box) > least;
    }
    return islands.labels != NULL;
}

/* A pixel at the rim is ink thinned with paper: it takes the colour of the strongest ink near it,
 * and as its alpha the share that it has of that. */
static sn_color unmixed(const matte *self, sn_vec2 place, int reach)
{
    const sn_color own = sn_image_color(self->picture, place);
    const double contrast = sn_paper_contrast(&self->paper, place, own);
    sn_color strongest = own;
    double peak = contrast;
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            const sn_vec2 near = sn_add(place, (sn_vec2){across, down});
            const sn_color color = sn_image_color(self->picture, near);
            const double strength = color.alpha * sn_paper_contrast(&self->paper, near, color);
            if (strength > peak) {
                peak = strength;
                strongest = color;
            }
        }
    }
    if (peak < self->paper.threshold) {
        return own;
    }
    const double cover = sn_clamp((contrast / peak - 0.2) / 0.55, 0, 1);
    sn_color color = sn_color_between(strongest, own, cover * cover * cover);
    color.alpha = cover;
    return color;
}

/* The least alpha among the neighbours that are nearer to the outside. */
static double outer_alpha(const matte *self, const sn_image *result, const float *depths, int cell)
{
    const int steps[] = {-1, 1, -self->grid.columns, self->grid.columns};
    double least = 1;
    for (int k = 0; k < SN_COUNT(steps); k++) {
        if (ceilf(depths[cell + steps[k]]) < ceilf(depths[cell])) {
            const sn_vec2 place = sn_cell_centre(&self->grid, cell + steps[k]);
            least = sn_min(least, sn_image_color(result, place).alpha);
        }
    }
    return least;
}

/* Works inward a layer at a time, so that paper just behind a thin line stays solid. */
static bool paint_matte(const matte *self)
{
    const sn_image *picture = self->picture;
    const int rim = 2 + (int)round(longer_side(self->box) / 500);
    const float *depths = sn_flag_depths(self->cx, &self->grid, self->kept, true);
    const sn_image result = sn_image_blank(self->cx, picture->width, picture->height);
    if (!depths || !result.rgba) {
        return false;
    }
    for (int layer = 1; layer <= rim + 1; layer++) {
        for (int cell = 0; cell < self->size; cell++) {
            if (sn_min(ceilf(depths[cell]), rim + 1) != layer) {
                continue;
            }
            const sn_vec2 place = sn_cell_centre(&self->grid, cell);
            sn_color color = sn_image_color(picture, place);
            const double outer = layer > rim ? 1 : outer_alpha(self, &result, depths, cell);
            if (color.alpha > 0 && outer < 0.9) {
                color = unmixed(self, place, rim);
                color.alpha = sn_max(color.alpha, outer);
            }
            if (color.alpha > 0) {
                sn_image_put(&result, (int)place.x, (int)place.y, color);
            }
        }
    }
    memcpy(picture->rgba, result.rgba, 4 * (size_t)picture->width * (size_t)picture->height);
    return true;
}

bool sn_cut_from_paper(sn_context *cx, const sn_image *picture)
{
    SN_SCRATCH(scratch, cx);
    const double reach = SN_WIDEST_GAP * sn_max(picture->width, picture->height);
    matte self = {&scratch, picture, .grid = sn_roomy_pixel_grid(picture)};
    self.size = sn_patch_grid_size(&self.grid);
    self.kept = SN_NEW(&scratch, bool, self.size);
    if (!self.kept) {
        return false;
    }
    if (!sn_paper_measure(&scratch, picture, &self.paper)) {
        return !sn_failed(cx) && paint_matte(&self);
    }
    return find_ink(&self) && keep_largest(&self, reach) && fill_inside(&self) &&
           drop_specks(&self) && paint_matte(&self);
}
