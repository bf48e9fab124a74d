/* How far to bend a knee in each frame so that its leg spans a distance, without snapping. */
#ifndef SN_ANIMATE_CAPTURE_KNEE_H
#define SN_ANIMATE_CAPTURE_KNEE_H

#include "sinew/performer.h"

/* One frame of a leg, in the world. */
typedef struct sn_knee_frame {
    sn_vec3 thigh, shin;
    sn_vec3 axis; /* of unit length; a positive turn about it bends the knee further */
    double span;  /* wanted, from hip to ankle */
    double care;  /* from 0 to 1: how much a wrong span matters */
} sn_knee_frame;

/* From hip to ankle, once the shin is turned by `degrees`. */
sn_vec3 sn_knee_reach(const sn_knee_frame *leg, double degrees);

/* Fills in the degrees to add in each frame. */
bool sn_plan_knee(sn_context *cx, const sn_knee_frame *legs, int count, double rate, double *added);

#endif
