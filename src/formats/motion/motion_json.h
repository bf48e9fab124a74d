/* Motions inside other documents. */
#ifndef SN_FORMATS_MOTION_JSON_H
#define SN_FORMATS_MOTION_JSON_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/rig.h"

#define SN_ACTION_PREFIX "action:"

/* A motion written in place, where its "schema" may be left out; or the path of one, from the
 * document's folder. `name` stands for the first kind in messages. */
bool sn_motion_from_json(sn_json json, const char *name, sn_motion *motion);
void sn_motion_to_json(sn_writer *writer, const char *key, const sn_motion *motion);

/* actions_json.c: a rig's "actions". Read them last, since they are checked against the rig. */
bool sn_actions_read(sn_json map, sn_rig *rig);
void sn_actions_write(sn_writer *writer, const sn_rig *rig);

#endif
