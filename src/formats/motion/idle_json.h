#ifndef SN_FORMATS_IDLE_JSON_H
#define SN_FORMATS_IDLE_JSON_H

#include "formats/json/json.h"
#include "sinew/act.h"

/* An idle config. What is out of range is refused, never rounded or clamped. */
sn_idle *sn_idle_from_json(sn_json root, const sn_rig *rig);

#endif
