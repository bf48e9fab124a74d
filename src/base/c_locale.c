#include "base/c_locale.h"

#include <pthread.h>

static locale_t c_locale; /* kept for the life of the process; glibc allocates nothing for it */

static void find_c_locale(void)
{
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

locale_t sn_enter_c_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_c_locale);
    return uselocale(c_locale);
}

void sn_restore_locale(const locale_t *before)
{
    uselocale(*before);
}
