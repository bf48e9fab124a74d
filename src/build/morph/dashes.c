#include <string.h>

#include "build/morph/leg.h"

typedef struct numbering {
    int first;
    bool reversed;
} numbering;

static numbering find_numbering(const sn_piece *piece, sn_contour shape)
{
    numbering best = {0, false};
    double nearest = INFINITY;
    for (int i = 0; i < shape.count; i++) {
        const sn_vertex *vertex = &shape.vertices[i];
        for (int k = 0; k < piece->dash_start_count; k++) {
            const sn_vertex *drawn = &piece->dash_starts[k];
            const double distance = sn_distance(vertex->point, drawn->point);
            if (distance < nearest && (shape.closed || i == 0 || i == shape.count - 1)) {
                /* Cutting shortens handles and leaves their directions. */
                const sn_vec2 along = sn_sub(sn_normalize(sn_sub(vertex->out, vertex->point)),
                                             sn_normalize(sn_sub(vertex->in, vertex->point)));
                const sn_vec2 drawn_along = sn_sub(sn_normalize(sn_sub(drawn->out, drawn->point)),
                                                   sn_normalize(sn_sub(drawn->in, drawn->point)));
                best = (numbering){i, shape.closed ? sn_dot(along, drawn_along) < 0 : i > 0};
                nearest = distance;
            }
        }
    }
    return best;
}

/* `spare` has room for the vertices. */
static void renumber(sn_vertex *vertices, sn_contour spare, numbering order)
{
    for (int i = 0; i < spare.count; i++) {
        spare.vertices[i] = vertices[(order.first + order.reversed + i) % spare.count];
    }
    if (order.reversed) {
        sn_contour_reverse(spare);
    }
    memcpy(vertices, spare.vertices, (size_t)spare.count * sizeof *vertices);
}

bool sn_restore_dash_start(sn_context *cx, const sn_piece *piece, double progress,
                           sn_outline *outline)
{
    if (piece->dash_start_count == 0) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    const int count = outline->vertex_count;
    const sn_contour shape = {count, SN_COPY(&scratch, sn_vertex, outline->vertices, count),
                              outline->closed};
    if (!shape.vertices) {
        return false;
    }
    const sn_curve *keys = outline->keys ? &outline->keys->curve : NULL;
    if (keys) {
        sn_curve_sample(keys, progress, (double *)shape.vertices);
    }
    const numbering order = find_numbering(piece, shape);
    renumber(outline->vertices, shape, order);
    for (int key = 0; keys && key < keys->key_count; key++) {
        renumber((sn_vertex *)&keys->values[key * keys->width], shape, order);
    }
    return true;
}
