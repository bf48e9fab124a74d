#include "rig/deform/handles.h"

#include "geometry/algebra.h"
#include "rig/deform/particle.h"
#include "sinew/drawing.h"

/* A vertex is the less smooth the nearer its kink comes to this many degrees, so that one that
 * morphs into a corner does not jump. */
static const double CORNER = 10;

/* A handle this much shorter than the other has no direction to speak of. */
static const double NEGLIGIBLE = 1e-6;

/* Radians. Nearly every angle here is below this, where a short series is as exact as libm. */
static const double SLIGHT = 0.01;

typedef struct handles {
    sn_vec2 in, out; /* both along the outline's way */
    double in_length, out_length;
} handles;

static handles handles_of(sn_vertex vertex)
{
    const sn_vec2 in = sn_sub(vertex.point, vertex.in);
    const sn_vec2 out = sn_sub(vertex.out, vertex.point);
    return (handles){in, out, sn_length(in), sn_length(out)};
}

/* In radians. */
static double kink_of(handles pair)
{
    if (sn_min(pair.in_length, pair.out_length) <=
        NEGLIGIBLE * sn_max(pair.in_length, pair.out_length)) {
        return SN_PI;
    }
    const double across = sn_cross(pair.in, pair.out);
    const double along = sn_dot(pair.in, pair.out);
    if (!(fabs(across) < SLIGHT * along)) {
        return atan2(across, along);
    }
    const double slope = across / along;
    const double square = slope * slope;
    return slope * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7))));
}

static sn_vec2 swung(sn_vec2 handle, double radians)
{
    if (!(fabs(radians) < SLIGHT)) {
        return sn_spin(handle, (sn_vec2){cos(radians), sin(radians)});
    }
    const double square = radians * radians;
    const double cosine = 1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720)));
    const double sine = radians * (1 - square * (1.0 / 6 - square * (1.0 / 120)));
    return sn_spin(handle, (sn_vec2){cosine, sine});
}

/* Handles that were moved like points are chords of the bent curve. Each is off its tangent in
 * proportion to its length, so they share the correction in that proportion. */
void sn_realign_handles(const sn_vec2 *before, sn_vec2 *after, int point_count)
{
    const double per_corner = 1 / sn_radians(CORNER);
    for (int i = 0; i < point_count / 3; i++) {
        sn_vertex *vertex = (sn_vertex *)after + i;
        const double authored = kink_of(handles_of(((const sn_vertex *)before)[i]));
        const double smoothness = sn_min(2 * (1 - fabs(authored) * per_corner), 1);
        const handles bent = handles_of(*vertex);
        if (smoothness > 0 && bent.in_length > 0 && bent.out_length > 0) {
            const double excess =
                smoothness * (kink_of(bent) - authored) / (bent.in_length + bent.out_length);
            vertex->in = sn_sub(vertex->point, swung(bent.in, excess * bent.in_length));
            vertex->out = sn_add(vertex->point, swung(bent.out, -excess * bent.out_length));
        }
    }
}
