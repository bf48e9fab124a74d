#include "animate/act/repertoire.h"

#include <string.h>

#include "base/text.h"

bool sn_same_term(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_-");
        b += strspn(b, "_-");
        if (sn_lower(*a) != sn_lower(*b) || !*a) {
            return !*a && !*b;
        }
    }
}

const sn_preset *sn_repertoire_find(const sn_repertoire *repertoire, const char *name)
{
    for (int i = 0; i < repertoire->preset_count; i++) {
        if (sn_same_term(repertoire->presets[i].name, name)) {
            return &repertoire->presets[i];
        }
    }
    return NULL;
}

bool sn_repertoire_has(const sn_repertoire *repertoire, const char *name)
{
    return sn_repertoire_find(repertoire, name) != NULL;
}

const char *sn_repertoire_names(const sn_repertoire *repertoire)
{
    return repertoire->names;
}
