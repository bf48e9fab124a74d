/* Tracks in JSON, as rigs and motions hold them. Names are left unbound. */
#ifndef SN_FORMATS_TRACKS_JSON_H
#define SN_FORMATS_TRACKS_JSON_H

#include "formats/motion/channel_json.h"

sn_track *sn_tracks_read(sn_json list, int *count);
void sn_tracks_write(sn_writer *writer, const char *key, const sn_track *tracks, int count);

#endif
