/* Text files as editors save them, turned into UTF-8. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static bool is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

int sn_utf8_length(const uint8_t *text, size_t available)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) {
        return 1;
    }
    if (text[0] < 0xC0 || text[0] >= 0xF8) {
        return 0;
    }
    const int length = 2 + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    uint32_t code = text[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((size_t)i >= available || (text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    return code >= smallest[length] && code <= 0x10FFFF && !is_surrogate(code) ? length : 0;
}

static char *put_utf8(char *out, uint32_t code)
{
    if (code < 0x80) {
        *out++ = (char)code;
        return out;
    }
    const int trailing = 1 + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)((0xFF80U >> trailing) | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; i--) {
        *out++ = (char)(0x80 | (code >> (6 * i) & 0x3F));
    }
    return out;
}

bool sn_looks_like_utf16(const uint8_t *data, size_t size)
{
    if (size < 2) {
        return false;
    }
    const bool marked =
        (data[0] == 0xFF && data[1] == 0xFE) || (data[0] == 0xFE && data[1] == 0xFF);
    return marked || (data[0] == 0) != (data[1] == 0);
}

static uint32_t utf16_unit(const uint8_t *at, bool big_endian)
{
    return big_endian ? (uint32_t)at[0] << 8 | at[1] : (uint32_t)at[1] << 8 | at[0];
}

static char *decode_utf16(sn_context *cx, sn_bytes bytes, const char *file)
{
    const bool big_endian = bytes.data[0] == 0xFE || bytes.data[0] == 0;
    char *text = SN_NEW(cx, char, bytes.size / 2 * 3 + 1);
    if (!text) {
        return NULL;
    }
    char *out = text;
    for (size_t i = 0; i < bytes.size; i += 2) {
        uint32_t code = i + 1 < bytes.size ? utf16_unit(bytes.data + i, big_endian) : 0;
        if (code >= 0xD800 && code < 0xDC00 && i + 3 < bytes.size) {
            const uint32_t low = utf16_unit(bytes.data + i + 2, big_endian);
            if (low >= 0xDC00 && low <= 0xDFFF) {
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                i += 2;
            }
        }
        if (code == 0 || is_surrogate(code)) {
            sn_fail(cx, file, sn_phrase_of("byte %zu", i).text,
                    "this is neither UTF-8 nor UTF-16 text; save the file as UTF-8");
            return NULL;
        }
        if (code != 0xFEFF || i > 0) {
            out = put_utf8(out, code);
        }
    }
    return text;
}

char *sn_decode_text(sn_context *cx, sn_bytes bytes, const char *file)
{
    if (sn_looks_like_utf16(bytes.data, bytes.size)) {
        return decode_utf16(cx, bytes, file);
    }
    const size_t start = bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    int line = 1;
    for (size_t i = start; i < bytes.size;) {
        const int length = sn_utf8_length(bytes.data + i, bytes.size - i);
        if (length == 0 || bytes.data[i] == 0) {
            sn_fail(cx, file, sn_phrase_of("%d", line).text,
                    "byte 0x%02X is not UTF-8 text; save the file as UTF-8", bytes.data[i]);
            return NULL;
        }
        line += bytes.data[i] == '\n';
        i += (size_t)length;
    }
    return sn_copy_span(cx, (const char *)bytes.data + start, bytes.size - start);
}
