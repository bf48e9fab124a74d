/* The tables under data/speech: rows of fields that spaces separate, and comments after "#". */
#ifndef SN_ANIMATE_SPEECH_TABLE_H
#define SN_ANIMATE_SPEECH_TABLE_H

#include "base/memory.h"

typedef struct sn_table_row {
    const char *name; /* the first field */
    const char *rest; /* the others as written; may be empty */
} sn_table_row;

typedef SN_LIST(sn_table_row) sn_table;

/* `name` is a built-in file's. No items on failure. */
sn_table sn_table_load(sn_context *cx, const char *name);

#endif
