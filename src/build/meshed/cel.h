/* A cel is a picture of a drawing in one pose, on a mesh that can be bent into nearby poses.
 *
 * It is painted as seen from the part's first bone, in what is here called the cel's space. */
#ifndef SN_BUILD_MESHED_CEL_H
#define SN_BUILD_MESHED_CEL_H

#include "build/meshed/probes.h"
#include "geometry/sparse.h"
#include "render/texture.h"

/* Where a probe lay on the mesh when the cel was painted. */
typedef struct sn_cel_grip {
    int probe;
    int corners[3];
    double shares[3];
    sn_vec2 beyond; /* from there to the probe, if that was clipped away; in the cel's space */
} sn_cel_grip;

typedef struct sn_cel {
    sn_image image; /* no pixels if the pose drew nothing */
    sn_part part;   /* with a mesh, its skin and nothing else */
    sn_look *looks; /* or NULL */
    sn_vec2 *seen;  /* per probe, in the cel's space */

    SN_LIST(sn_cel_grip) grips;
    sn_factorization *springs;

    sn_int_list frames;       /* of the reel, in which it shows */
    SN_LIST(sn_vec2) offsets; /* for each of those, one per point, added before skinning */
} sn_cel;

typedef struct sn_cel_kit {
    double density;
    const sn_texture *textures; /* per picture of the rig */
} sn_cel_kit;

/* Paints the pose that the probes are in. With `can_bend` it gets a fine mesh. */
bool sn_cel_paint(sn_context *cx, const sn_probes *probes, sn_cel_kit kit, bool can_bend,
                  sn_cel *cel);

/* Gives a cel on one bone the fewest triangles that cover its paint. */
bool sn_cel_stiffen(sn_context *cx, sn_cel *cel);

/* Gives the mesh the weights of the drawing's nearest points, and takes it to the setup pose. */
bool sn_cel_bind(sn_context *cx, const sn_probes *probes, sn_cel *cel);

/* Ties the probes to the mesh, which is still in the cel's space. */
bool sn_cel_prepare_fit(sn_context *cx, const sn_probes *probes, sn_cel *cel);

/* Finds the offsets that bring the cel closest to the pose that the probes are in, and returns the
 * largest miss. They are zero if bones alone miss by no more than `negligible`. */
double sn_cel_fit(sn_context *cx, const sn_cel *cel, const sn_probes *probes, double negligible,
                  sn_vec2 *offsets);

#endif
