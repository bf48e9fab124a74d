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

/* Of UTF-8's byte-order mark, if the bytes start with it. */
static size_t mark_length(sn_bytes bytes)
{
    return bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* Whether each of eight bytes is from 1 to 127. */
static bool is_plain_word(const uint8_t *bytes)
{
    static const uint64_t ONES = UINT64_MAX / UINT8_MAX;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return ((word | (word - ONES)) & 0x80 * ONES) == 0;
}

/* The offset of the first byte from `start` that is zero or is not UTF-8, or the size. */
static size_t find_bad_byte(sn_bytes bytes, size_t start)
{
    size_t at = start;
    while (at < bytes.size) {
        const size_t left = bytes.size - at;
        const size_t length = left >= sizeof(uint64_t) && is_plain_word(bytes.data + at)
                                  ? sizeof(uint64_t)
                                  : (size_t)sn_utf8_length(bytes.data + at, left);
        if (length == 0 || bytes.data[at] == 0) {
            break;
        }
        at += length;
    }
    return at;
}

char *sn_decode_text(sn_context *cx, sn_bytes bytes, const char *file)
{
    if (sn_looks_like_utf16(bytes.data, bytes.size)) {
        return decode_utf16(cx, bytes, file);
    }
    const size_t start = mark_length(bytes);
    const size_t bad = find_bad_byte(bytes, start);
    if (bad == bytes.size) {
        return sn_copy_span(cx, (const char *)bytes.data + start, bytes.size - start);
    }
    int line = 1;
    for (size_t i = start; i < bad; i++) {
        line += bytes.data[i] == '\n';
    }
    sn_fail(cx, file, sn_phrase_of("%d", line).text,
            "byte 0x%02X is not UTF-8 text; save the file as UTF-8", bytes.data[bad]);
    return NULL;
}

/* The character that a byte from 0x80 up stands for in Windows-1252, or 0. */
static uint32_t western_code(uint8_t byte)
{
    static const uint16_t CODES[] = {
        0x20AC, 0,      0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0,      0x017D, 0,      0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0,      0x017E, 0x0178};
    return byte - 0x80 < SN_COUNT(CODES) ? CODES[byte - 0x80] : byte;
}

/* Western text has accents among plain letters, where other code pages have whole words of them. */
static bool looks_western(sn_bytes bytes)
{
    enum {
        MOST_LETTERS_IN_A_ROW = 3
    };
    bool is_utf8 = true;
    int run = 0;
    for (size_t i = 0; i < bytes.size;) {
        const int length = sn_utf8_length(bytes.data + i, bytes.size - i);
        const uint8_t byte = bytes.data[i];
        run = length == 0 && byte >= 0xC0 ? run + 1 : 0;
        if (byte == 0 || (length == 0 && !western_code(byte)) || run > MOST_LETTERS_IN_A_ROW) {
            return false;
        }
        is_utf8 = is_utf8 && length > 0;
        i += length > 0 ? (size_t)length : 1;
    }
    return !is_utf8;
}

char *sn_decode_prose(sn_context *cx, sn_bytes bytes, const char *file)
{
    if (sn_looks_like_utf16(bytes.data, bytes.size) || !looks_western(bytes)) {
        return sn_decode_text(cx, bytes, file);
    }
    sn_warn(cx, file, NULL,
            "this is not UTF-8, so it is read as Windows-1252; if it is not, save it as UTF-8");
    char *text = SN_NEW(cx, char, 3 * bytes.size + 1);
    char *out = text;
    for (size_t i = mark_length(bytes); text && i < bytes.size;) {
        /* Files that were pasted together have both. */
        const size_t length = (size_t)sn_utf8_length(bytes.data + i, bytes.size - i);
        out = length > 0 ? mempcpy(out, bytes.data + i, length)
                         : put_utf8(out, western_code(bytes.data[i]));
        i += length > 0 ? length : 1;
    }
    return text;
}
