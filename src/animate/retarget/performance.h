/* A clip as retargeting needs it: smoothed, at the motion's rate, and seen from the body itself.
 * Lengths are in legs. x is forward, y to the left and z up, from the middle of the hip joints. */
#ifndef SN_ANIMATE_RETARGET_PERFORMANCE_H
#define SN_ANIMATE_RETARGET_PERFORMANCE_H

#include "sinew/retarget.h"

typedef enum sn_limb_joint {
    SN_LIMB_ROOT,
    SN_LIMB_MIDDLE,
    SN_LIMB_END,
    SN_LIMB_TIP,
    SN_LIMB_JOINTS
} sn_limb_joint;

typedef enum sn_mark {
    SN_MARK_RIBS,
    SN_MARK_COLLAR,
    SN_MARK_HEAD,
    SN_MARK_HEAD_UP, /* two directions, upright and forward on average */
    SN_MARK_HEAD_AHEAD,
    SN_MARK_ARMS,
    SN_MARK_LEGS = SN_MARK_ARMS + 2 * SN_LIMB_JOINTS,
    /* Not turned with the body: */
    SN_MARK_SOLES = SN_MARK_LEGS + 2 * SN_LIMB_JOINTS, /* per side: x clearance of heel, y of toe */
    SN_MARK_PATH = SN_MARK_SOLES + 2, /* the way gone forward and left; z over a standing ankle */
    SN_MARK_HEADING,                  /* x, in degrees */
    SN_MARK_COUNT
} sn_mark;

typedef struct sn_performed_frame {
    sn_vec3 marks[SN_MARK_COUNT];
    bool stands[2];
} sn_performed_frame;

typedef struct sn_performance {
    int count;
    double rate;
    sn_performed_frame *frames;
    bool has_arm[2];
    double flat_foot; /* degrees by which the line from ankle to toe rises when the foot is flat */
    double turned;    /* degrees between the extremes of the heading */

    /* A loop is repeated, so that filters see no ends near the copy that is kept. */
    int period; /* 0 when it is no loop */
    int kept;   /* the first frame of that copy */
    bool stays; /* the loop ends where it began */
} sn_performance;

/* Adds the gates of a loop to the report. */
sn_performance *sn_performance_of(sn_context *cx, const sn_performer *performer,
                                  const sn_retarget_options *options, sn_report *report);

static inline const sn_vec3 *sn_performed_arm(const sn_performance *take, int frame, int side)
{
    return &take->frames[frame].marks[SN_MARK_ARMS + side * SN_LIMB_JOINTS];
}

static inline const sn_vec3 *sn_performed_leg(const sn_performance *take, int frame, int side)
{
    return &take->frames[frame].marks[SN_MARK_LEGS + side * SN_LIMB_JOINTS];
}

/* The share of the limbs' movement along the ground that goes sideways. */
double sn_performance_sideways(const sn_performance *take);

#endif
