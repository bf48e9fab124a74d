/* Channels in JSON: a plain value, or an object with keys, a product of controls or an
 * expression. */
#ifndef SN_FORMATS_CHANNEL_JSON_H
#define SN_FORMATS_CHANNEL_JSON_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/rig.h"

#define SN_CHANNEL_KEYS "value keys keyframes by product expression"

/* How one value of `width` numbers is spelt. */
typedef struct sn_value_syntax {
    void (*read)(sn_json json, double *value, int width);
    void (*write)(sn_writer *writer, const char *key, const double *value, int width);
} sn_value_syntax;

/* A number, or a list of them. */
extern const sn_value_syntax SN_NUMBER_VALUES;

/* Linear when absent. */
sn_easing sn_easing_read(sn_json json);

/* These leave the names of controls unbound. `otherwise` is the value when none is given; NULL
 * stands for zeros. */
bool sn_channel_read(sn_json json, double otherwise, sn_channel *channel);
bool sn_channel_read_as(sn_json json, const sn_value_syntax *syntax, int width,
                        const double *otherwise, sn_channel *channel);
/* For an object that holds a channel's members among its own. */
bool sn_channel_read_members(sn_json json, const sn_value_syntax *syntax, int width,
                             const double *otherwise, sn_channel *channel);

/* Binds a channel that was read from `json` to the rig's controls. */
bool sn_channel_bind(sn_json json, const sn_rig *rig, sn_channel *channel);

/* Read and bind in one step, for a rig's own channels. */
bool sn_rig_number_read(sn_json json, const sn_rig *rig, double otherwise, sn_channel *channel);
bool sn_rig_point_read(sn_json json, const sn_rig *rig, sn_vec2 otherwise, sn_channel *channel);

void sn_channel_write(sn_writer *writer, const char *key, const sn_channel *channel);
void sn_channel_write_as(sn_writer *writer, const char *key, const sn_value_syntax *syntax,
                         const sn_channel *channel);
void sn_channel_write_members(sn_writer *writer, const sn_value_syntax *syntax,
                              const sn_channel *channel);

#endif
