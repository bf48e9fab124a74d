#ifndef SN_BASE_BASE64_H
#define SN_BASE_BASE64_H

#include "base/text.h"

/* Writes 4 characters for every 3 bytes begun, with no terminator. Returns how many. */
size_t sn_base64_encode(char *text, const uint8_t *data, size_t size);

/* Skips white space. Gives NULL data when out of memory or, with no error set, on other text. */
sn_bytes sn_base64_decode(sn_context *cx, const char *text);

#endif
