#include "base/builtin.h"

#include <string.h>

sn_bytes sn_builtin_bytes(const char *name)
{
    for (const sn_builtin *file = SN_BUILTINS; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return (sn_bytes){(uint8_t *)file->data, file->size};
        }
    }
    return (sn_bytes){0};
}
