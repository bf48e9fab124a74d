#include "base/base64.h"

#include <nettle/base64.h>
#include <string.h>

#include "base/memory.h"

size_t sn_base64_encode(char *text, const uint8_t *data, size_t size)
{
    base64_encode_raw(text, size, data);
    return BASE64_ENCODE_RAW_LENGTH(size);
}

sn_bytes sn_base64_decode(sn_context *cx, const char *text)
{
    const size_t length = strlen(text);
    sn_bytes bytes = {SN_NEW(cx, uint8_t, BASE64_DECODE_LENGTH(length)), 0};
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!bytes.data || !base64_decode_update(&decoder, &bytes.size, bytes.data, length, text)) {
        return (sn_bytes){0};
    }
    return bytes;
}
