/* The joints of a figure in a picture: guessed from its silhouette, or given. All in pixels. */
#ifndef SN_BUILD_FIGURE_JOINTS_H
#define SN_BUILD_FIGURE_JOINTS_H

#include "build/figure/shape.h"
#include "build/puppet/puppet.h"
#include "sinew/report.h"

typedef struct sn_figure_joints {
    sn_joint at[SN_JOINT_COUNT][SN_SIDE_COUNT];
    sn_joint head; /* somewhere in the middle of the head, from which neck and crown are found */
    bool has_mouth;
    sn_vec2 mouth[2];   /* its corners, which are never guessed */
    bool is_head_alone; /* a portrait that ends at its chin */
} sn_figure_joints;

/* What the user says of them. */
typedef struct sn_given_joints {
    const char *file;
    sn_figure_joints joints;
    const char *names[SN_JOINT_COUNT][SN_SIDE_COUNT]; /* as the file has them */
    sn_vec2 size; /* of the picture that they were placed on, or 0 if the file does not say */
} sn_given_joints;

static inline bool sn_joint_is_known(sn_joint joint)
{
    return joint.evidence != SN_EVIDENCE_NONE;
}

static inline sn_joint sn_guessed_joint(sn_vec2 point)
{
    return (sn_joint){SN_EVIDENCE_SHAPE, point};
}

/* guess.c: the head, and the three joints of each limb that stands clear. A figure without two
 * such arms gets none. */
bool sn_joints_guess(sn_context *cx, const sn_figure_shape *shape, sn_figure_joints *joints);

/* joints.c */
bool sn_joints_have_limbs(const sn_figure_joints *joints);

/* Puts the given joints in place of the guesses. One that is just off the figure is pulled in with
 * a warning, and one that is far off is refused. */
bool sn_joints_override(sn_context *cx, const sn_figure_shape *shape, const sn_given_joints *given,
                        sn_figure_joints *joints);

/* Adds what a puppet needs besides: pelvis, neck, crown, fingertips, heels and toes. */
void sn_joints_complete(const sn_figure_shape *shape, sn_figure_joints *joints);

/* A standing figure's limbs, as near as the shape allows, for the user to correct. */
void sn_joints_sketch(const sn_figure_shape *shape, sn_figure_joints *joints);

/* Adds "joints" and "guesses". `scale` is the size of a pixel in the figures. */
void sn_joints_describe(const sn_figure_joints *joints, double scale, sn_figure *figures);

#endif
