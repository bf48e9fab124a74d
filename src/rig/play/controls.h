/* Which controls may be keyed or set, and the values of those that may not. */
#ifndef SN_RIG_PLAY_CONTROLS_H
#define SN_RIG_PLAY_CONTROLS_H

#include "rig/play/channel.h"

/* Whether the name is a fact about the rig, such as an anchor or "viewAngle". */
bool sn_is_read_only_name(const sn_rig *rig, const char *name);

/* As sn_bind_control(), and also refuses formulas and read-only names. */
int sn_bind_keyable_control(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                            const char *place);

/* Per control: the value that it is set to, or NaN. */
double *sn_settings_bind(sn_context *cx, const sn_rig *rig, const sn_setting *settings, int count);

/* Sets the formulas among `controls`, which are those of the moment's pose. */
void sn_formulas_evaluate(const sn_moment *moment, double *controls);

#endif
