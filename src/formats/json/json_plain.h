/* Builds cJSON's tree for the JSON that programs usually write, several times as fast as cJSON,
 * which allocates each node and text by itself and converts each number with strtod. */
#ifndef SN_FORMATS_JSON_PLAIN_H
#define SN_FORMATS_JSON_PLAIN_H

#include <cJSON.h>

#include "sinew/context.h"

/* The tree lives in `cx`, and is not for cJSON_Delete. It is NULL when out of memory or, with no
 * error set, for a text that is left to cJSON: one with a fault, a \u escape or deep nesting. */
cJSON *sn_json_parse_plain(sn_context *cx, const char *text);

#endif
