/* `sinew.map/1`, and the table of names in data/names.json that a map's roles are read with. */
#ifndef SN_FORMATS_MAP_JSON_H
#define SN_FORMATS_MAP_JSON_H

#include <stdio.h>

#include "build/recognise/recognise.h"

/* map_names.c */
const sn_vocabulary *sn_vocabulary_load(sn_context *cx);

/* The file becomes one of `sources`. */
const sn_art_map *sn_map_read(sn_context *cx, const char *path, const sn_vocabulary *vocabulary,
                              sn_sources *sources);

/* A map with an element a line, for the user to fill in. */
bool sn_starter_map_write(FILE *stream, const sn_reading *reading);

#endif
