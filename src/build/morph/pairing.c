/* Which piece of one drawing becomes which piece of the next. */
#include <stdlib.h>
#include <string.h>

#include "build/morph/pieces.h"
#include "geometry/box.h"

/* What a piece is known by. Places and sizes are shares of the box round all of its list. */
typedef struct likeness {
    const char *name;
    sn_vec2 place;
    double size; /* its logarithm */
    sn_color color;
    int contour_count;
    bool open;
} likeness;

typedef struct offer {
    double cost;
    int from, to;
} offer;

static likeness likeness_of_box(sn_box box, sn_box whole)
{
    const double diagonal = sn_max(sn_length(sn_box_size(whole)), 1e-30);
    const sn_vec2 offset = sn_sub(sn_box_middle(box), sn_box_middle(whole));
    return (likeness){.place = sn_scale(offset, 1 / diagonal),
                      .size = log(sn_length(sn_box_size(box)) / diagonal + 1e-3)};
}

static sn_color main_color(const sn_piece *piece)
{
    if (piece->children.count > 0) {
        return main_color(&piece->children.items[0]);
    }
    const sn_node *style = &piece->style;
    const bool filled = style->fill.kind != SN_PAINT_NONE;
    const sn_paint *paint = filled ? &style->fill : &style->stroke.paint;
    if (paint->stop_count > 0) {
        return paint->stops[paint->stop_count / 2].color;
    }
    return filled ? style->look.fill : style->look.stroke;
}

static double cost_of(const likeness *a, const likeness *b)
{
    const double color = fabs(a->color.red - b->color.red) + fabs(a->color.green - b->color.green) +
                         fabs(a->color.blue - b->color.blue);
    const bool same_name = a->name && b->name && strcmp(a->name, b->name) == 0;
    return 2 * sn_distance(a->place, b->place) + 0.7 * fabs(a->size - b->size) + 0.3 * color +
           0.15 * (a->contour_count != b->contour_count) + 2 * (a->open != b->open) -
           10 * same_name;
}

static int cheaper_offer(const void *left, const void *right)
{
    const offer *a = left;
    const offer *b = right;
    if (a->cost != b->cost) {
        return a->cost < b->cost ? -1 : 1;
    }
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

/* Pairs the most alike first, until one side runs out. */
static bool pair_up(sn_context *cx, likeness *const sides[2], const int counts[2], int *twins[2])
{
    SN_SCRATCH(scratch, cx);
    const int count = counts[0] * counts[1];
    offer *offers = SN_NEW(&scratch, offer, count);
    if (!offers) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int from = i / counts[1];
        const int to = i % counts[1];
        offers[i] = (offer){cost_of(&sides[0][from], &sides[1][to]), from, to};
    }
    qsort(offers, (size_t)count, sizeof *offers, cheaper_offer);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < counts[side]; i++) {
            twins[side][i] = -1;
        }
    }
    for (const offer *next = offers; next < offers + count; next++) {
        if (twins[0][next->from] < 0 && twins[1][next->to] < 0) {
            twins[0][next->from] = next->to;
            twins[1][next->to] = next->from;
        }
    }
    return true;
}

static likeness *describe_pieces(sn_context *cx, sn_pieces pieces)
{
    likeness *all = SN_NEW(cx, likeness, pieces.count);
    const sn_box whole = sn_pieces_box(pieces);
    for (int i = 0; all && i < pieces.count; i++) {
        const sn_piece *piece = &pieces.items[i];
        all[i] = likeness_of_box(piece->box, whole);
        all[i].name = piece->style.name;
        all[i].color = main_color(piece);
        all[i].contour_count = piece->contour_count;
        all[i].open = piece->contour_count > 0 && !piece->contours[0].closed;
    }
    return all;
}

/* The one colour that a piece paints with, or NULL. */
static const sn_color *only_color(const sn_piece *piece)
{
    const sn_paint_kind fill = piece->style.fill.kind;
    const sn_paint_kind stroke = piece->style.stroke.paint.kind;
    if (fill == SN_PAINT_COLOR && stroke == SN_PAINT_NONE) {
        return &piece->style.look.fill;
    }
    return fill == SN_PAINT_NONE && stroke == SN_PAINT_COLOR ? &piece->style.look.stroke : NULL;
}

static bool order_matters(const sn_piece *a, const sn_piece *b)
{
    const sn_color *x = only_color(a);
    const sn_color *y = only_color(b);
    const bool same = x && y && x->red == y->red && x->green == y->green && x->blue == y->blue;
    return !same && !sn_box_is_empty(sn_box_intersection(a->box, b->box));
}

/* Sinks each piece below those whose twins are above its own. */
static void follow_order(sn_pieces to, int *from_twins, int *to_twins)
{
    for (int i = 1; i < to.count; i++) {
        const sn_piece piece = to.items[i];
        const int twin = to_twins[i];
        int place = i;
        for (int below = i - 1; twin >= 0 && below >= 0; below--) {
            if (order_matters(&piece, &to.items[below])) {
                break;
            }
            place = to_twins[below] > twin ? below : place;
        }
        memmove(&to.items[place + 1], &to.items[place], (size_t)(i - place) * sizeof piece);
        memmove(&to_twins[place + 1], &to_twins[place], (size_t)(i - place) * sizeof twin);
        to.items[place] = piece;
        to_twins[place] = twin;
    }
    for (int i = 0; i < to.count; i++) {
        if (to_twins[i] >= 0) {
            from_twins[to_twins[i]] = i;
        }
    }
}

bool sn_pair_pieces(sn_context *cx, sn_pieces from, sn_pieces to, int *from_twins, int *to_twins)
{
    SN_SCRATCH(scratch, cx);
    likeness *const sides[] = {describe_pieces(&scratch, from), describe_pieces(&scratch, to)};
    const int counts[] = {from.count, to.count};
    int *twins[] = {from_twins, to_twins};
    if (!sides[0] || !sides[1] || !pair_up(cx, sides, counts, twins)) {
        return false;
    }
    follow_order(to, from_twins, to_twins);
    return true;
}

static likeness *describe_holes(sn_context *cx, const sn_piece *piece)
{
    likeness *all = SN_NEW(cx, likeness, piece->contour_count - 1);
    for (int i = 1; all && i < piece->contour_count; i++) {
        const sn_contour hole = piece->contours[i];
        all[i - 1] =
            likeness_of_box(sn_outline_bounds(hole.vertices, hole.count, true), piece->box);
    }
    return all;
}

bool sn_pair_holes(sn_context *cx, sn_piece *from, sn_piece *to)
{
    SN_SCRATCH(scratch, cx);
    sn_piece *pieces[] = {from, to};
    likeness *const sides[] = {describe_holes(&scratch, from), describe_holes(&scratch, to)};
    const int counts[] = {from->contour_count - 1, to->contour_count - 1};
    int *twins[] = {SN_NEW(&scratch, int, counts[0]), SN_NEW(&scratch, int, counts[1])};
    if (!sides[0] || !sides[1] || !twins[0] || !twins[1] || !pair_up(cx, sides, counts, twins)) {
        return false;
    }
    /* Every hole of the piece with fewer has a twin, so the other piece follows its order. */
    const int more = counts[1] > counts[0];
    sn_contour *holes = pieces[more]->contours + 1;
    const sn_contour *before = SN_COPY(&scratch, sn_contour, holes, counts[more]);
    int spare = counts[!more];
    for (int i = 0; before && i < counts[more]; i++) {
        holes[twins[more][i] >= 0 ? twins[more][i] : spare++] = before[i];
    }
    return before != NULL;
}
