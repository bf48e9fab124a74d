/* The work of putting one performance on one rig. Places are in the rig's world, and turns are
 * degrees clockwise on the screen from the resting pose. */
#ifndef SN_ANIMATE_RETARGET_TRANSFER_H
#define SN_ANIMATE_RETARGET_TRANSFER_H

#include "animate/retarget/curves.h"
#include "animate/retarget/physique.h"
#include "measure/finding.h"

/* One foot, for each frame. It lies flat `along` from its resting place and `lift` over the ground,
 * and is then rocked on its heel or toe. */
typedef struct sn_footwork {
    double *along, *lift;
    double *pitch; /* degrees, toe up */
    bool *stands;
    /* The leg that brings it there: */
    sn_vec2 *ankles;
    double *lengths;              /* the share of it that is drawn */
    double *thigh, *shin, *turns; /* the last are the foot's */
} sn_footwork;

typedef struct sn_transfer {
    sn_context *cx;
    const sn_retarget_options *options;
    const sn_performance *take;
    const sn_physique *physique;
    int count; /* of frames */
    double view_angle;
    double vigour; /* the share of the legs' action that is kept */

    sn_samples samples;
    double **turns;          /* per bone: in the world, for each frame; NULL if it only follows */
    double *hips_x, *hips_y; /* from rest, travel included */
    double *travel;
    sn_footwork feet[SN_MAX_LEGS];
    double most_sinking;
    SN_LIST(sn_intent) intents;
} sn_transfer;

/* Zeros, one for each frame. */
double *sn_transfer_series(sn_transfer *self);

/* Smooths a series; `share` scales the cutoff that was asked for. */
bool sn_transfer_smooth(sn_transfer *self, double *values, double share);

/* A vector of the performance as the camera sees it: x right, y down and z toward the lens. */
sn_vec3 sn_transfer_see(const sn_transfer *self, sn_vec3 v);

/* The share of its length that a bone keeps when `depth` of its direction points at the lens. */
double sn_seen_length(double depth);

/* The turn that a bone has from those above it. */
double sn_transfer_inherited(const sn_transfer *self, int bone, int frame);

/* Keys a bone to have these turns in the world, parents first. With `eases`, they are first eased
 * into its limits, in place. The array must last. A bone of -1 is passed over. */
bool sn_transfer_turn(sn_transfer *self, int bone, double *turns, bool eases);

/* Keys the share of its length that a bone keeps, by its Shorten control if it has one. */
bool sn_transfer_shorten(sn_transfer *self, int bone, sn_property lengthwise,
                         const double *lengths);

/* Keys a control, if the rig has it and the values are not all 0. */
bool sn_transfer_control(sn_transfer *self, const char *name, const double *values);

/* Moves a bone along the world's x (0) or y (1): by a control in px as far as `most`, where the
 * rig has it, and for the rest by the bone's own tracks. */
bool sn_transfer_slide(sn_transfer *self, int bone, int axis, const char *control, double most,
                       const double *distances);

/* The stages, in order. */
bool sn_transfer_trunk(sn_transfer *self);
bool sn_transfer_steps(sn_transfer *self);
bool sn_transfer_legs(sn_transfer *self);
bool sn_transfer_key_legs(sn_transfer *self);
bool sn_transfer_arms(sn_transfer *self);
bool sn_transfer_clear_face(sn_transfer *self);
bool sn_transfer_depths(sn_transfer *self);
bool sn_transfer_targets(sn_transfer *self);

/* From the front, a leg keeps this share of its height. */
#define SN_LEAST_FRONT_LEG 0.4

/* Holds a foot still in each stance, and lifts it clear in between. */
bool sn_transfer_plant(sn_transfer *self, int index);

/* Where the ankle of a foot that lies at rest goes when the foot is rocked, from its place. */
sn_vec2 sn_rocked_ankle(const sn_transfer *self, const sn_physique_limb *leg, double pitch);

/* Plays the keys, and finds the farthest that a foot is from its place, in legs. */
sn_worst sn_transfer_worst_miss(sn_transfer *self);

#endif
