/* A program that links the library may have called setlocale(). What we write, and what the
 * libraries that we call read, must not depend on that. */
#ifndef SN_BASE_C_LOCALE_H
#define SN_BASE_C_LOCALE_H

#include <locale.h>

/* Returns the thread's locale as it was. */
locale_t sn_enter_c_locale(void);
void sn_restore_locale(const locale_t *before);

/* Puts this thread in the "C" locale until the end of the enclosing block. */
#define SN_IN_C_LOCALE()                                                                           \
    __attribute__((cleanup(sn_restore_locale), unused)) const locale_t sn_locale_before =          \
        sn_enter_c_locale()

#endif
