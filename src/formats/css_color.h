#ifndef SN_FORMATS_CSS_COLOR_H
#define SN_FORMATS_CSS_COLOR_H

#include <stdbool.h>

#include "sinew/image.h"

/* Reads a text that holds one CSS colour: a name, "transparent", #rgb, #rgba, #rrggbb, #rrggbbaa,
 * rgb(), rgba(), hsl() or hsla(). On any other text it leaves `color` as it was. */
bool sn_css_color(const char *text, sn_color *color);

/* The same for a colour at *cursor, which it moves past the colour. */
bool sn_scan_css_color(const char **cursor, sn_color *color);

#endif
