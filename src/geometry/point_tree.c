/* The tree is implicit: the middle point of a range divides its box across the longer side. */
#include "geometry/point_tree.h"

#include <stdlib.h>

static int compare_along(double a, double b, const sn_tagged_point *p, const sn_tagged_point *q)
{
    return a != b ? (a > b) - (a < b) : (p->tag > q->tag) - (p->tag < q->tag);
}

static int compare_x(const void *a, const void *b)
{
    const sn_tagged_point *p = a;
    const sn_tagged_point *q = b;
    return compare_along(p->at.x, q->at.x, p, q);
}

static int compare_y(const void *a, const void *b)
{
    const sn_tagged_point *p = a;
    const sn_tagged_point *q = b;
    return compare_along(p->at.y, q->at.y, p, q);
}

static bool is_wide(sn_box box)
{
    const sn_vec2 size = sn_box_size(box);
    return size.x > size.y;
}

static void divide(sn_box box, sn_vec2 at, sn_box halves[2])
{
    halves[0] = box;
    halves[1] = box;
    if (is_wide(box)) {
        halves[0].max.x = halves[1].min.x = at.x;
    } else {
        halves[0].max.y = halves[1].min.y = at.y;
    }
}

static void arrange(sn_tagged_point *points, int count, sn_box box)
{
    if (count < 2) {
        return;
    }
    qsort(points, (size_t)count, sizeof *points, is_wide(box) ? compare_x : compare_y);
    const int middle = count / 2;
    sn_box halves[2];
    divide(box, points[middle].at, halves);
    arrange(points, middle, halves[0]);
    arrange(points + middle + 1, count - middle - 1, halves[1]);
}

sn_point_tree sn_point_tree_make(sn_tagged_point *points, int count)
{
    sn_box bounds = SN_EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        bounds = sn_box_with(bounds, points[i].at);
    }
    arrange(points, count, bounds);
    return (sn_point_tree){count, points, bounds};
}

static double distance_to_box(sn_box box, sn_vec2 p)
{
    const sn_vec2 inside = {sn_clamp(p.x, box.min.x, box.max.x),
                            sn_clamp(p.y, box.min.y, box.max.y)};
    return sn_distance(p, inside);
}

void sn_point_tree_search(const sn_point_tree *tree, sn_vec2 place, sn_nearest *best)
{
    if (tree->count == 0 || distance_to_box(tree->bounds, place) >= best->distance) {
        return;
    }
    const int middle = tree->count / 2;
    const sn_tagged_point *point = &tree->points[middle];
    const double distance = sn_distance(point->at, place);
    if (distance < best->distance) {
        *best = (sn_nearest){point->tag, distance};
    }
    sn_box halves[2];
    divide(tree->bounds, point->at, halves);
    const sn_point_tree branches[2] = {{middle, tree->points, halves[0]},
                                       {tree->count - middle - 1, point + 1, halves[1]}};
    const int nearer = is_wide(tree->bounds) ? place.x > point->at.x : place.y > point->at.y;
    sn_point_tree_search(&branches[nearer], place, best);
    sn_point_tree_search(&branches[1 - nearer], place, best);
}
