#include "base/base64.h"

#include <nettle/base64.h>
#include <string.h>

#include "base/memory.h"

size_t sn_base64_encode(char *text, const uint8_t *data, size_t size)
{
    base64_encode_raw(text, size, data);
    return BASE64_ENCODE_RAW_LENGTH(size);
}

/* Decodes groups of four digits up to the first with padding, a space or a fault in it, several
 * times as fast as Nettle, which takes a character at a time. Returns how many groups. */
static size_t decode_whole_groups(uint8_t *data, const char *text, size_t length)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum {
        DIGIT_COUNT = sizeof DIGITS - 1
    };
    uint8_t values[UINT8_MAX + 1];
    memset(values, DIGIT_COUNT, sizeof values);
    for (int i = 0; i < DIGIT_COUNT; i++) {
        values[(uint8_t)DIGITS[i]] = (uint8_t)i;
    }
    size_t groups = 0;
    for (const uint8_t *at = (const uint8_t *)text; groups < length / 4; groups++, at += 4) {
        const uint32_t digits[4] = {values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
        if ((digits[0] | digits[1] | digits[2] | digits[3]) >= DIGIT_COUNT) {
            break;
        }
        const uint32_t bits = digits[0] << 18 | digits[1] << 12 | digits[2] << 6 | digits[3];
        *data++ = (uint8_t)(bits >> 16);
        *data++ = (uint8_t)(bits >> 8);
        *data++ = (uint8_t)bits;
    }
    return groups;
}

sn_bytes sn_base64_decode(sn_context *cx, const char *text)
{
    const size_t length = strlen(text);
    uint8_t *data = SN_NEW(cx, uint8_t, BASE64_DECODE_LENGTH(length));
    if (!data) {
        return (sn_bytes){0};
    }
    const size_t groups = decode_whole_groups(data, text, length);
    size_t rest = 0;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &rest, data + 3 * groups, length - 4 * groups,
                              text + 4 * groups)) {
        return (sn_bytes){0};
    }
    return (sn_bytes){data, 3 * groups + rest};
}
