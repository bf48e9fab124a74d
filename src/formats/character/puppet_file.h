/* Rigs made from a character's art: a user's file, or a stock drawing. Both fill an empty rig that
 * has its `file`. */
#ifndef SN_FORMATS_PUPPET_FILE_H
#define SN_FORMATS_PUPPET_FILE_H

#include "base/text.h"
#include "sinew/formats.h"

/* `options` must have a `character`. The parts are not built yet. */
bool sn_character_import(sn_context *cx, const char *path, sn_bytes bytes,
                         sn_import_options options, sn_rig *rig);

/* Whether a path, which may be NULL, reads "stock:NAME". */
bool sn_is_stock_path(const char *path);

/* The rig is built and solved. */
bool sn_stock_import(sn_context *cx, const char *path, sn_import_options options, sn_rig *rig);

#endif
