/* The table of standard controls, as read from data/controls/standard.json. */
#ifndef SN_BUILD_PUPPET_STANDARD_H
#define SN_BUILD_PUPPET_STANDARD_H

#include "build/puppet/puppet.h"

/* What holds of a puppet and one of its sides. An entry of the table applies when, in each of the
 * four sets, it names no member or one that holds. */
typedef enum sn_condition {
    SN_WHEN_FRONT = 1 << 0,
    SN_WHEN_THREE_QUARTER = 1 << 1,
    SN_WHEN_SIDE = 1 << 2,

    SN_WHEN_NEAR = 1 << 3,
    SN_WHEN_FAR = 1 << 4,

    SN_WHEN_STOCK = 1 << 5,
    SN_WHEN_CUT_OUT = 1 << 6,

    SN_WHEN_BIPED = 1 << 7,
    SN_WHEN_FACE = 1 << 8,
    SN_WHEN_QUADRUPED = 1 << 9,
} sn_condition;

typedef enum sn_drive_kind {
    SN_DRIVE_TURN,  /* degrees, clockwise when the axis points to +x */
    SN_DRIVE_ALONG, /* px along the axis */
    SN_DRIVE_DOWN,  /* px */
    SN_DRIVE_SCALE,
    SN_DRIVE_WIDEN,   /* a factor across the bone */
    SN_DRIVE_SHORTEN, /* the share of its length that the bone loses */
    SN_DRIVE_PITCH,   /* degrees toward the camera; they add up, and shorten it by their cosine */
    SN_DRIVE_ARC,     /* degrees of a swing out of the picture's plane: the turn that is seen */
    SN_DRIVE_ARC_LENGTH, /* the same swing: the shortening that is seen */
} sn_drive_kind;

typedef enum sn_drive_axis {
    SN_AXIS_FORWARD,
    SN_AXIS_OUTWARD, /* away from the body's middle, on the control's side */
    SN_AXIS_SCREEN   /* +x */
} sn_drive_axis;

typedef enum sn_drive_unit {
    SN_UNIT_LEG,
    SN_UNIT_ARM,
    SN_UNIT_PELVIS /* from its middle to a hip */
} sn_drive_unit;

/* What a control does to one bone. In names, "*" stands for the side. */
typedef struct sn_drive {
    unsigned when; /* of sn_condition */
    const char *bone;
    sn_drive_kind kind;
    int key_count;
    sn_vec2 *keys; /* x: the control; y: the amount */
    sn_drive_axis axis;
    sn_drive_unit unit;
    double across;       /* of an arc: the share of the sideways swing that the camera sees */
    const char *gone_at; /* or NULL; a control that fades a shortening out as it rises to 1 */
} sn_drive;

typedef struct sn_standard_control {
    sn_control control; /* "*" in its name stands for the side */
    unsigned when;      /* of entries with one name, the first that applies counts */
    /* Or NULL. A rig with this bone gets the control; other controls come with the art that they
     * move. */
    const char *bone;
    int drive_count;
    sn_drive *drives;
} sn_standard_control;

/* Degrees that a joint may turn from straight, in the sense of SN_DRIVE_TURN. */
typedef struct sn_standard_limit {
    const char *bone;
    unsigned when;
    sn_drive_axis axis;
    double min, max;
} sn_standard_limit;

typedef struct sn_standard {
    double leg, arm; /* px from hip to ankle, and from shoulder to wrist */
    int control_count;
    sn_standard_control *controls;
    int limit_count;
    sn_standard_limit *limits;
    const struct sn_face_recipe *face; /* the shapes of visemes and moods */
} sn_standard;

#endif
