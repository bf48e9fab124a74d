/* The habits of the program that wrote a clip: its unit, its up axis and its leading T-pose. */
#ifndef SN_MEASURE_CAPTURE_CONVENTIONS_H
#define SN_MEASURE_CAPTURE_CONVENTIONS_H

#include "measure/capture/survey.h"

/* Metres in a unit, for a thigh and shin that are this long together. */
double sn_detect_unit(double leg_length);

/* `leg_length` is in the file's unit. Fails only for lack of memory, with the error in `cx`. */
sn_up_axis sn_detect_up(sn_context *cx, const sn_survey *survey, const sn_humanoid *humanoid,
                        double leg_length);

/* How many frames to pass over. `paths` start at the clip's first frame. */
int sn_detect_lead_in(sn_context *cx, const sn_performer *performer);

#endif
