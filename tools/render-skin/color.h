#ifndef RENDER_SKIN_COLOR_H
#define RENDER_SKIN_COLOR_H

#include "common/command.h"
#include "sinew/image.h"

#define PAPER ((sn_color){238 / 255.0, 232 / 255.0, 220 / 255.0, 1})
#define TRANSPARENT ((sn_color){0, 0, 0, 0})

/* Reads the value of --background: a name, #rgb, #rgba, #rrggbb, #rrggbbaa, r,g,b or r,g,b,a. */
bool read_background(command *self, const char *text, sn_color *color);

#endif
