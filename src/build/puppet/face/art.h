/* Copies of drawn art that are given morph targets. A pose of one is an array like its points. */
#ifndef SN_BUILD_PUPPET_FACE_ART_H
#define SN_BUILD_PUPPET_FACE_ART_H

#include "sinew/rig.h"

/* A smooth map of the plane. */
typedef struct sn_field {
    sn_vec2 (*move)(const void *user, sn_vec2 point);
    const void *user;
    double step; /* the distance over which its slope is taken */
} sn_field;

/* A copy of a tree, with every outline cut in that way. */
sn_node sn_face_copy_node(sn_context *cx, const sn_node *node, double spacing);

/* Makes `art` a laid-out part that draws this tree. */
bool sn_face_art_make(sn_context *cx, sn_node root, const char *file, sn_part *art);

/* Writes one outline's place in a pose. In any sum of such poses, smooth vertices stay smooth. */
void sn_field_move_outline(sn_field field, const sn_outline *outline, sn_vec2 *pose);

/* Adds the target `to - from`, on the outlines that it moves. */
void sn_face_add_target(sn_context *cx, const sn_part *art, const char *name, sn_channel weight,
                        const sn_vec2 *to, const sn_vec2 *from);

/* Adds the target that moves all of the art by a field. */
void sn_face_add_field(sn_context *cx, const sn_part *art, const char *name, sn_channel weight,
                       sn_field field);

/* The pose `base + to - from`, or NULL. */
sn_vec2 *sn_face_pose_sum(sn_context *cx, const sn_part *art, const sn_vec2 *base,
                          const sn_vec2 *to, const sn_vec2 *from);

/* Where an outline, taken as closed, first and last crosses the line of points whose x (or, if
 * `is_row`, y) is `at`. False if it never does. */
bool sn_face_outline_span(const sn_outline *outline, bool is_row, double at, double span[2]);

#endif
