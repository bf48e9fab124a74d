/* What retargeting needs to know of a rig, measured in its resting pose, in world space. */
#ifndef SN_ANIMATE_RETARGET_PHYSIQUE_H
#define SN_ANIMATE_RETARGET_PHYSIQUE_H

#include "animate/mannequin.h"
#include "animate/retarget/performance.h"
#include "rig/joints.h"
#include "sinew/gait.h"

typedef struct sn_physique_limb {
    const char *kind; /* "Arm" or "Leg" */
    const char *side_name;
    int side;              /* the performer's, which it follows */
    int upper, lower, end; /* bones; the last two may be -1 */
    sn_vec2 joints[SN_LIMB_JOINTS];
    bool shortens;          /* its bones lie along it, so that stretching them moves its joints */
    sn_property lengthwise; /* the property that does so */

    /* Of a limb that is stood on: */
    const char *end_name;
    int target, goal; /* the bones of the standard IK, or -1 */
    int bend;         /* as in sn_ik */
    bool hides_bend;  /* its IK draws a bent knee as a shorter leg */
    bool rocks;
    sn_vec2 sole[2]; /* by sn_foot_point */
} sn_physique_limb;

typedef struct sn_physique {
    const sn_mannequin *mannequin;
    double view_angle;
    int facing;   /* +1 when forward is +x */
    int leftward; /* +1 when its left side is toward +x */
    double leg;   /* the length of one, or of one that would suit it */
    double stand; /* from hip down to ankle */
    bool on_all_fours;

    /* Bones, or -1. The carrier moves the whole body: the hips, if all hangs from them. */
    int carrier, hips, spine, chest, neck, head;
    int arm_count, leg_count;
    sn_physique_limb arms[2], legs[SN_MAX_LEGS];
} sn_physique;

/* Refuses a rig with none of the standard bones. `facing` is an sn_retarget_facing. */
bool sn_physique_measure(sn_context *cx, const sn_rig *rig, int facing, sn_physique *physique);

/* +1 for a limb on the body's +x side, else -1. */
static inline int sn_physique_outward(const sn_physique *physique, const sn_physique_limb *limb)
{
    return limb->side == SN_BODY_LEFT ? physique->leftward : -physique->leftward;
}

/* The bone that the carrier hangs from in the end. */
int sn_physique_root(const sn_physique *physique);

/* -1 for a bone that turns anticlockwise on the screen as its angle grows; else 1. */
int sn_physique_handedness(const sn_physique *physique, int bone);

/* The degrees that a bone can turn from rest, clockwise on the screen. */
sn_range sn_physique_freedom(const sn_physique *physique, int bone);

#endif
