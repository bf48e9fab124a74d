#ifndef SN_MEASURE_CAPTURE_FINGERS_H
#define SN_MEASURE_CAPTURE_FINGERS_H

#include "measure/capture/survey.h"

/* Maps the fingers under one side's hand, if it has one. */
void sn_map_fingers(const sn_survey *survey, int side, sn_humanoid *humanoid);

#endif
