/* The part of TOML that calibrations use: [tables] of keys whose values are numbers, flags,
 * one-line strings and arrays of those. */
#ifndef SN_FORMATS_TOML_H
#define SN_FORMATS_TOML_H

#include "base/text.h"

/* The same as JSON text, an object of objects, on the same lines. Keys before the first table are
 * in one called "". */
const char *sn_toml_as_json(sn_context *cx, const char *text, const char *file);

#endif
