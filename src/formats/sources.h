/* The record of which files a document was made from. */
#ifndef SN_FORMATS_SOURCES_H
#define SN_FORMATS_SOURCES_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/motion.h"

/* `path` is copied; NULL stands for standard input. `sources` must have grown in `cx` alone. */
bool sn_sources_add(sn_context *cx, sn_sources *sources, const char *path, const char *role,
                    sn_bytes bytes, const char *licence);

/* Adds those that it does not have yet, without copying their texts. */
bool sn_sources_merge(sn_context *cx, sn_sources *sources, const sn_sources *more);

bool sn_sources_read(sn_json list, sn_sources *sources);
void sn_sources_write(sn_writer *writer, const sn_sources *sources);

/* A document's note on its rights: "licence", "license" or "provenance"; or NULL. */
const char *sn_licence_read(sn_json root);

/* Copies 64 hex digits, or leaves `hex` empty when the value is absent. */
void sn_hash_read(sn_json json, char hex[65]);

#endif
