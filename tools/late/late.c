#include "late/late.h"

#include <dlfcn.h>

#include "base/text.h"
#include "common/process.h"

void *late_function(const char *library, const char *name, void *_Atomic *known)
{
    void *function = *known;
    if (function) {
        return function;
    }
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    function = handle ? dlsym(handle, name) : NULL;
    if (!function) {
        process_abort(sn_phrase_of("%s; install %s, or free some memory", dlerror(), library).text);
    }
    *known = function;
    return function;
}
