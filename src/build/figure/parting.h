/* A figure's pixels shared out among its trunk and limbs, and a picture for each. */
#ifndef SN_BUILD_FIGURE_PARTING_H
#define SN_BUILD_FIGURE_PARTING_H

#include "build/figure/sleeve.h"

enum {
    SN_MOST_SLEEVES = 4,
    SN_TRUNK = SN_MOST_SLEEVES /* the owner of what is no limb's, the head included */
};

typedef struct sn_parting {
    const sn_figure_shape *shape;
    int sleeve_count;
    sn_sleeve sleeves[SN_MOST_SLEEVES]; /* legs first */
    int *owners;                        /* per cell of the shape's pixels: a sleeve, or SN_TRUNK */
} sn_parting;

/* parting.c. The joints are complete. */
bool sn_parting_make(sn_context *cx, const sn_figure_shape *shape, const sn_figure_joints *joints,
                     sn_parting *parting);

static inline int sn_parting_owner(const sn_parting *parting, sn_vec2 place)
{
    return parting->owners[sn_cell_at(&parting->shape->pixels, place)];
}

/* pieces.c. Legs lie behind the trunk and arms in front of it. Painted in that order, the pieces
 * give the picture as it was; each also has what its neighbours hide of it. These paint on a clear
 * image of the picture's size. */
bool sn_parting_paint(sn_context *cx, const sn_parting *parting, int owner, const sn_image *image);

/* socket.c. Paints the round end that closes a limb's first joint as it turns, behind whatever the
 * image has. It is drawn behind the trunk. */
void sn_parting_paint_socket(const sn_parting *parting, const sn_sleeve *sleeve,
                             const sn_image *image);

#endif
