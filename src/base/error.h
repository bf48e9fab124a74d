/* Recording errors and warnings. Every sn_fail function returns false, to be returned in turn. */
#ifndef SN_BASE_ERROR_H
#define SN_BASE_ERROR_H

#include <stdarg.h>

#include "sinew/context.h"

#define SN_PRINTF(format_index, first_argument)                                                    \
    __attribute__((format(printf, format_index, first_argument)))

/* `file` and `place` may be NULL. The text reads "what is wrong; what to do". */
bool sn_fail(sn_context *cx, const char *file, const char *place, const char *format, ...)
    SN_PRINTF(4, 5);
bool sn_fail_v(sn_context *cx, const char *file, const char *place, const char *format,
               va_list arguments) SN_PRINTF(4, 0);

/* Reports errno, as in "out.png: cannot write: No space left on device; <remedy>". */
bool sn_fail_system(sn_context *cx, const char *file, const char *action, const char *remedy);
bool sn_fail_memory(sn_context *cx);

/* Puts "file:place: " before the recorded error, for a fault in a file that another one names. */
bool sn_fail_within(sn_context *cx, const char *file, const char *place);

/* Takes over the error, if any, that a worker thread recorded. Returns true when there was none. */
bool sn_adopt_error(sn_context *cx, const sn_diagnostics *worker);

void sn_warn(sn_context *cx, const char *file, const char *place, const char *format, ...)
    SN_PRINTF(4, 5);
void sn_warn_v(sn_context *cx, const char *file, const char *place, const char *format,
               va_list arguments) SN_PRINTF(4, 0);

#endif
