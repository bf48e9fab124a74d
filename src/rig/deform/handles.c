#include "rig/deform/handles.h"

#include "geometry/algebra.h"
#include "rig/deform/particle.h"
#include "sinew/drawing.h"

/* A vertex is the less smooth the nearer its kink comes to this many degrees, so that one that
 * morphs into a corner does not jump. */
static const double CORNER = 10;

/* A handle this much shorter than the other has no direction to speak of. */
static const double NEGLIGIBLE = 1e-6;

static double kink_of(sn_vertex vertex)
{
    const sn_vec2 in = sn_sub(vertex.point, vertex.in);
    const sn_vec2 out = sn_sub(vertex.out, vertex.point);
    const double shorter = sn_min(sn_length(in), sn_length(out));
    if (shorter <= NEGLIGIBLE * sn_max(sn_length(in), sn_length(out))) {
        return 180;
    }
    return sn_degrees(sn_turn_between(in, out));
}

static sn_vec2 swung(sn_vec2 handle, sn_vec2 point, double degrees)
{
    return sn_add(point, sn_spin(sn_sub(handle, point), sn_direction(degrees)));
}

/* Handles that were moved like points are chords of the bent curve. Each is off its tangent in
 * proportion to its length, so they share the correction in that proportion. */
void sn_realign_handles(const sn_vec2 *before, sn_vec2 *after, int point_count)
{
    for (int i = 0; i < point_count / 3; i++) {
        sn_vertex *vertex = (sn_vertex *)after + i;
        const double authored = kink_of(((const sn_vertex *)before)[i]);
        const double smoothness = sn_min(2 * (1 - fabs(authored) / CORNER), 1);
        const double in = sn_distance(vertex->in, vertex->point);
        const double out = sn_distance(vertex->out, vertex->point);
        if (smoothness > 0 && in > 0 && out > 0) {
            const double excess = smoothness * (kink_of(*vertex) - authored) / (in + out);
            vertex->in = swung(vertex->in, vertex->point, excess * in);
            vertex->out = swung(vertex->out, vertex->point, -excess * out);
        }
    }
}
