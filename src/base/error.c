#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/c_locale.h"

SN_PRINTF(4, 0)
static void compose(char message[SN_MESSAGE_SIZE], const char *file, const char *place,
                    const char *format, va_list arguments)
{
    SN_IN_C_LOCALE();
    int used = 0;
    if (file && place && *place) {
        used = snprintf(message, SN_MESSAGE_SIZE, "%.600s:%.300s: ", file, place);
    } else if (file || (place && *place)) {
        used = snprintf(message, SN_MESSAGE_SIZE, "%.600s: ", file ? file : place);
    }
    vsnprintf(message + used, (size_t)(SN_MESSAGE_SIZE - used), format, arguments);
}

bool sn_fail_v(sn_context *cx, const char *file, const char *place, const char *format,
               va_list arguments)
{
    if (!sn_failed(cx)) {
        cx->diagnostics->error = SN_ERROR_INPUT;
        compose(cx->diagnostics->message, file, place, format, arguments);
    }
    return false;
}

bool sn_fail(sn_context *cx, const char *file, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sn_fail_v(cx, file, place, format, arguments);
    va_end(arguments);
    return false;
}

bool sn_fail_system(sn_context *cx, const char *file, const char *action, const char *remedy)
{
    if (!sn_failed(cx)) {
        sn_fail(cx, file, NULL, "cannot %s: %s; %s", action, strerror(errno), remedy);
        cx->diagnostics->error = SN_ERROR_SYSTEM;
    }
    return false;
}

bool sn_fail_memory(sn_context *cx)
{
    if (!sn_failed(cx)) {
        sn_fail(cx, NULL, NULL, "out of memory; use smaller input or allow the process more");
        cx->diagnostics->error = SN_ERROR_MEMORY;
    }
    return false;
}

bool sn_fail_within(sn_context *cx, const char *file, const char *place)
{
    const sn_diagnostics inner = *cx->diagnostics;
    cx->diagnostics->error = SN_ERROR_NONE;
    sn_fail(cx, file, place, "%s", inner.message);
    cx->diagnostics->error = inner.error;
    return false;
}

bool sn_adopt_error(sn_context *cx, const sn_diagnostics *worker)
{
    if (worker->error != SN_ERROR_NONE && !sn_failed(cx)) {
        cx->diagnostics->error = worker->error;
        memcpy(cx->diagnostics->message, worker->message, SN_MESSAGE_SIZE);
    }
    return worker->error == SN_ERROR_NONE;
}

void sn_warn_v(sn_context *cx, const char *file, const char *place, const char *format,
               va_list arguments)
{
    if (cx->diagnostics->warn && !sn_failed(cx)) {
        char message[SN_MESSAGE_SIZE];
        compose(message, file, place, format, arguments);
        cx->diagnostics->warn(cx->diagnostics->user, message);
    }
}

void sn_warn(sn_context *cx, const char *file, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sn_warn_v(cx, file, place, format, arguments);
    va_end(arguments);
}
