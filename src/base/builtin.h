/* The files under data/, which are compiled into the library. */
#ifndef SN_BASE_BUILTIN_H
#define SN_BASE_BUILTIN_H

#include "base/text.h"

typedef struct sn_builtin {
    const char *name;    /* from data/, as in "stock/face.svg" */
    const uint8_t *data; /* with a terminating zero after `size` bytes */
    size_t size;
} sn_builtin;

/* By name; the last entry has none. */
extern const sn_builtin SN_BUILTINS[];

/* The bytes must not be changed. Their data is NULL when there is no such file. */
sn_bytes sn_builtin_bytes(const char *name);

#endif
