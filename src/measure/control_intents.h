/* Hands the intents that name a control on to whatever that control moves. `controls` has a set
 * for each control of the rig. */
#ifndef SN_MEASURE_CONTROL_INTENTS_H
#define SN_MEASURE_CONTROL_INTENTS_H

#include "measure/intents.h"

/* Adds to the sets of the formulas and driven controls that follow from others, and of the bones
 * that drivers and constraints move by them. */
void sn_control_intents_to_bones(const sn_actor *actor, sn_intent_set *controls,
                                 sn_intent_set *bones);

/* Adds to the sets of a part's points. Call it after the function above. */
void sn_control_intents_to_points(const sn_rig *rig, const sn_intent_set *controls,
                                  const sn_part *part, sn_intent_set *points);

#endif
