/* The pictures of a rig: carried in the document, or files beside it. */
#ifndef SN_FORMATS_PICTURES_H
#define SN_FORMATS_PICTURES_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/rig.h"

/* Copies a PNG into the rig and returns its index, or -1. `path` may be NULL. */
int sn_picture_add(sn_context *cx, sn_rig *rig, const char *name, const char *path, sn_bytes png);

/* The index of the picture that `name` names: one the rig has, one of `carried` (the document's
 * "pictures"), or a file beside the document, which becomes a source. -1 on error. */
int sn_picture_read(sn_json name, sn_json carried, sn_rig *rig);

/* The file that a document means by `name`, forgiving backslashes and, where only one file
 * matches, letter case. If there is none, the plain path. */
const char *sn_picture_locate(sn_context *cx, const char *document, const char *name);

/* Decodes base64 text into `scratch`. */
sn_bytes sn_json_bytes(sn_json json, sn_context *scratch);

void sn_pictures_write(sn_writer *writer, const sn_rig *rig);

#endif
