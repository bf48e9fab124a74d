/* The triangle of a two-bone limb. It knows only lengths, so it serves any plane in 2D or 3D. */
#ifndef SN_GEOMETRY_TWO_BONE_H
#define SN_GEOMETRY_TWO_BONE_H

typedef struct sn_two_bone {
    double upper, lower; /* lengths, above 0 */
} sn_two_bone;

/* Degrees by which the lower bone turns away from straight (0..180) to span `distance`. Within
 * `softness` of full reach the limb eases toward straight and falls short instead of snapping. */
double sn_two_bone_flexion(sn_two_bone limb, double distance, double softness);

/* Degrees from the upper bone to the line from root to tip, with the sign of `flexion`. */
double sn_two_bone_lead(sn_two_bone limb, double flexion);

#endif
