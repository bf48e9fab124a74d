/* A part's "deformers". */
#ifndef SN_FORMATS_DEFORMERS_JSON_H
#define SN_FORMATS_DEFORMERS_JSON_H

#include "formats/motion/channel_json.h"

/* `json` is the part, whose cores and art have been read. Lays a drawing out again. */
bool sn_deformers_read(sn_json json, const sn_rig *rig, sn_part *part);
void sn_deformers_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);

/* A member of the part's skin deformer; absent if it has none. */
sn_json sn_skin_member(sn_json json, const char *key);

/* deformers_json_pins.c */
void sn_pins_read(sn_json json, const sn_rig *rig, sn_pins *pins);
void sn_pins_write(sn_writer *writer, const sn_pins *pins);

/* deformers_json_skin.c. `json` is the part. */
void sn_skinning_read(sn_json json, const sn_rig *rig, const sn_part *part, sn_skinning *skin);
void sn_skinning_write(sn_writer *writer, const sn_rig *rig, const sn_part *part,
                       const sn_skinning *skin);

#endif
