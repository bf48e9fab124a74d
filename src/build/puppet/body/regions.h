/* Tells from its place what a shape with no name is. It goes to the regions of the body that it
 * lies along, and is never weighted to any other, however close that comes. */
#ifndef SN_BUILD_PUPPET_BODY_REGIONS_H
#define SN_BUILD_PUPPET_BODY_REGIONS_H

#include "build/puppet/body/body.h"

enum {
    SN_MOST_REGION_BONES = 5
};

typedef struct sn_chain {
    int count;
    int bones[SN_MOST_REGION_BONES];
    sn_axis axes[SN_MOST_REGION_BONES];
} sn_chain;

typedef struct sn_regions {
    sn_chain chains[SN_REGION_COUNT];
    sn_axis spine;
} sn_regions;

sn_regions sn_body_regions(const sn_body *body);

/* Of a dozen places along one bone of a limb, at how many the paint across it is that limb's alone;
 * and the middle one of them. */
int sn_free_stations(const sn_regions *bones, const sn_swatch *swatch, int limb, int bone,
                     sn_vec2 *middle);

/* Gives a section its regions, role, side and name. A detail takes them from the `earlier` shape
 * that it is painted on, or else from one that was since cut into limbs. */
void sn_section_place(sn_section *shape, const sn_regions *bones, const sn_sections *earlier,
                      const sn_sections *uncut);
void sn_section_put_on(sn_section *shape, int region);

#endif
