#ifndef SN_TOOLS_HELD_CONTROLS_H
#define SN_TOOLS_HELD_CONTROLS_H

#include "common/command.h"
#include "sinew/pose.h"

/* Makes the settings of `play` from the values of --set. */
bool parse_held_controls(command *self, text_list texts, sn_play_options *play);

#endif
