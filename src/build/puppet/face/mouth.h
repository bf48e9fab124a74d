/* The two ways in which a mouth talks. */
#ifndef SN_BUILD_PUPPET_FACE_MOUTH_H
#define SN_BUILD_PUPPET_FACE_MOUTH_H

#include "build/puppet/head/head.h"

static inline bool sn_role_is_of_mouth(sn_role role)
{
    return role == SN_ROLE_MOUTH || role == SN_ROLE_TEETH || role == SN_ROLE_TONGUE;
}

/* A drawn mouth, measured. Its shut line is y = level + tilt s + bend half_width (0.4 - s^2), for s
 * from -1 to 1 across it. */
typedef struct sn_drawn_mouth {
    const sn_face_recipe *recipe;
    sn_opening opening;
    double level, tilt, bend;
    double unit;  /* of heights: the half-width, or less where the chin is near */
    sn_lens shut; /* with no mood */
    bool is_drawn_open;
    bool is_profile; /* its lens is mirrored about the face's edge, and clipped there */
} sn_drawn_mouth;

/* False if the pieces are not drawings that can be bent. */
bool sn_mouth_make(sn_head *head, const sn_piece_list *pieces, sn_drawn_mouth *mouth, bool *opens);

/* The points of its art, or NULL. With no shape it is shut, and with no mood neutral. */
sn_vec2 *sn_mouth_place(sn_context *cx, const sn_drawn_mouth *mouth, const sn_mouth_shape *shape,
                        const sn_mood *mood);

/* The replacement drawings of a mouth. */
typedef struct sn_mouth_chart {
    SN_LIST(const char *) names; /* the first is the drawing that shows at rest */
    bool has_plain;              /* that one has no variant, and is called "rest" */
    bool talks;                  /* some drawing stands for a viseme */
} sn_mouth_chart;

sn_mouth_chart sn_mouth_chart_of(const sn_head *head);

/* Adds the drawings but the first, and shows that one's parts, from `first_part` on, in its turn.
 */
void sn_mouth_add_chart(sn_head *head, const sn_mouth_chart *chart, int bone, int first_part);

#endif
