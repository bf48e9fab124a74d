/* What joints' names say, in any of the usual conventions. */
#ifndef SN_MEASURE_CAPTURE_JOINT_NAMES_H
#define SN_MEASURE_CAPTURE_JOINT_NAMES_H

#include "sinew/performer.h"

/* The rows of data/capture/joint-words.txt. */
typedef enum sn_joint_word {
    SN_WORD_NONE = -1,
    SN_WORD_THUMB, /* the five fingers come first, in order */
    SN_WORD_INDEX,
    SN_WORD_MIDDLE,
    SN_WORD_RING,
    SN_WORD_LITTLE,
    SN_WORD_FINGER,
    SN_WORD_PALM,
    SN_WORD_TOE,
    SN_WORD_FOOT,
    SN_WORD_KNEE,
    SN_WORD_THIGH,
    SN_WORD_HAND,
    SN_WORD_ELBOW,
    SN_WORD_ARM,
    SN_WORD_EYE,
    SN_WORD_JAW,
    SN_WORD_HEAD,
    SN_WORD_NECK,
    SN_WORD_HIPS,
} sn_joint_word;

typedef struct sn_joint_label {
    sn_joint_word word;
    int side;       /* an sn_body_side, or -1 */
    bool is_helper; /* a control, a twist joint or a mesh, which is never a bone of the body */
} sn_joint_label;

/* One for each joint. */
sn_joint_label *sn_label_joints(sn_context *cx, const sn_capture *capture);

#endif
