/* Channels and tracks in JSON, as rigs and motions hold them. Names are left unbound. */
#ifndef SN_FORMATS_TRACKS_JSON_H
#define SN_FORMATS_TRACKS_JSON_H

#include "formats/json.h"
#include "formats/json_writer.h"
#include "sinew/motion.h"

/* A number, or {"keys": [...], "by": control}; `otherwise` when absent. */
bool sn_channel_read(sn_json json, double otherwise, sn_channel *channel);
void sn_channel_write(sn_writer *writer, const char *key, const sn_channel *channel);

sn_track *sn_tracks_read(sn_json list, int *count);
void sn_tracks_write(sn_writer *writer, const char *key, const sn_track *tracks, int count);

#endif
