/* The art of a cover. */
#ifndef SN_BUILD_PUPPET_BODY_COVERS_CAP_H
#define SN_BUILD_PUPPET_BODY_COVERS_CAP_H

#include "build/puppet/body/covers_paint.h"

/* A disc, or two with the band between them. */
typedef struct sn_cap {
    sn_axis middle;
    sn_vec2 anchor; /* a painted place inside it */
    sn_girth girth;
    const sn_pile *hiding; /* or NULL for a cap that may show as drawn */
} sn_cap;

/* Adds it as a part on one bone, just behind another part. NULL on failure. */
sn_part *sn_body_add_cap(sn_body *self, const char *name, const sn_cap *shape, int bone,
                         sn_stacking behind);

/* Adds a copy of the end of a limb, from just short of the joint on, just behind that limb. */
sn_part *sn_body_add_stub(sn_body *self, const char *name, const sn_section *limb,
                          const sn_cap *shape, sn_vec2 way, int bone);

#endif
