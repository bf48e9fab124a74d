/* The members "active", "additive" and "optional" of a track or a motion. */
#ifndef SN_FORMATS_BLENDING_JSON_H
#define SN_FORMATS_BLENDING_JSON_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/motion.h"

#define SN_BLENDING_KEYS "active additive optional"
#define SN_SPAN_KEYS "from to fade fadeIn fadeOut"

/* The members of a span. An end that is left out is open, and has no fade. */
sn_time_span sn_span_read_members(sn_json object, double usual_fade);

/* Members that are left out keep the values that `blending` has. */
void sn_blending_read(sn_json object, sn_blending *blending);
void sn_blending_write(sn_writer *writer, const sn_blending *blending);

bool sn_optional_read(sn_json object);
void sn_optional_write(sn_writer *writer, bool optional);

#endif
