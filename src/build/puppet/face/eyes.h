/* One eye that is being rigged. */
#ifndef SN_BUILD_PUPPET_FACE_EYES_H
#define SN_BUILD_PUPPET_FACE_EYES_H

#include "build/puppet/head/head.h"

typedef struct sn_eye {
    sn_side side;
    const char *name;
    sn_piece_list pieces; /* that show at rest */
    sn_box box;
    int bone;
    const char *shut; /* a formula: 1 under either blink */
    const char *wide; /* a control, or NULL */
} sn_eye;

/* The formula for how far the gaze is toward +x (axis 0) or +y (axis 1), from -1 to 1. */
const char *sn_eye_gaze(sn_head *head, int axis);

/* Slides the whole eye with the gaze, as one with no pupil must. */
void sn_eye_slide_whole(sn_head *head, const sn_eye *eye);

/* Adds the eye as one part with lids. False, with nothing added, if its art does not allow that. */
bool sn_eye_add_with_lids(sn_head *head, const sn_eye *eye);

#endif
