/* From a parted figure to a rig with the standard bones and controls. */
#ifndef SN_BUILD_FIGURE_HUMANOID_H
#define SN_BUILD_FIGURE_HUMANOID_H

#include "build/figure/parting.h"
#include "build/puppet/standard.h"

typedef struct sn_humanoid_options {
    const sn_standard *standard;
    sn_view_kind view;
    double density; /* pixels in a unit of the world */
    /* Adds a copy of an image to the rig's pictures, decoded, and returns its index; or -1. */
    int (*add_picture)(sn_context *cx, sn_rig *rig, const char *name, const sn_image *image);
} sn_humanoid_options;

/* humanoid.c. Fills an empty rig, and builds its meshes. */
bool sn_humanoid_make(sn_context *cx, const sn_parting *parting, const sn_figure_joints *joints,
                      const sn_humanoid_options *options, sn_rig *rig, sn_figure *notes);

/* trunk.c. Paints the weights of the built part that holds the trunk and the head. */
bool sn_trunk_weigh(sn_context *cx, const sn_parting *parting, const sn_figure_joints *joints,
                    const sn_rig *rig, sn_part *trunk, double density);

/* The bone of the spine or the head that those weights will favour at a pixel; NULL on failure. */
const char *sn_trunk_bone_at(sn_context *cx, const sn_parting *parting,
                             const sn_figure_joints *joints, sn_vec2 place);

#endif
