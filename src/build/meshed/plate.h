/* A plate is a picture of a drawing in one pose, on a mesh that can be bent into nearby poses.
 *
 * It is painted as seen from the part's first bone, in what is here called the plate's space. */
#ifndef SN_BUILD_MESHED_PLATE_H
#define SN_BUILD_MESHED_PLATE_H

#include "build/meshed/probes.h"
#include "geometry/sparse.h"
#include "render/texture.h"

/* Where a probe lay on the mesh when the plate was painted. */
typedef struct sn_plate_grip {
    int probe;
    int corners[3]; /* off the mesh, the nearest edge, with its second end twice */
    double shares[3];
    sn_vec2 beyond; /* from there to the probe, if that was clipped away; in the plate's space */
} sn_plate_grip;

typedef struct sn_plate {
    sn_image image; /* no pixels if the pose drew nothing */
    sn_part part;   /* with a mesh, its skin and nothing else */
    sn_look *looks; /* or NULL */
    sn_vec2 *seen;  /* per probe, in the plate's space */

    SN_LIST(sn_plate_grip) grips;
    sn_factorization *springs;

    sn_int_list frames;       /* of the reel, in which it shows */
    SN_LIST(sn_vec2) offsets; /* for each of those, one per point, added before skinning */
} sn_plate;

typedef struct sn_plate_kit {
    double density;
    const sn_texture *textures; /* per picture of the rig */
} sn_plate_kit;

/* Paints the pose that the probes are in. With `can_bend` it gets a fine mesh. */
bool sn_plate_paint(sn_context *cx, const sn_probes *probes, sn_plate_kit kit, bool can_bend,
                    sn_plate *plate);

/* Gives a plate on one bone the fewest triangles that cover its paint. */
bool sn_plate_stiffen(sn_context *cx, sn_plate *plate);

/* Gives the mesh the weights of the drawing's nearest points, and takes it to the setup pose. */
bool sn_plate_bind(sn_context *cx, const sn_probes *probes, sn_plate *plate);

/* Ties the probes to the mesh, which is still in the plate's space. */
bool sn_plate_prepare_fit(sn_context *cx, const sn_probes *probes, sn_plate *plate);

/* Finds the offsets that bring the plate closest to the pose that the probes are in, and returns
 * the largest miss. They are zero if bones alone miss by no more than `negligible`. */
double sn_plate_fit(sn_context *cx, const sn_plate *plate, const sn_probes *probes,
                    double negligible, sn_vec2 *offsets);

#endif
