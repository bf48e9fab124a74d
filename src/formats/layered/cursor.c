#include "formats/layered/cursor.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/error.h"

sn_cursor sn_take(sn_cursor *cursor, uint64_t size)
{
    if (size > cursor->left) {
        *cursor = (sn_cursor){.at = cursor->at, .is_short = true};
        return *cursor;
    }
    const sn_cursor taken = {cursor->at, (size_t)size, cursor->is_short};
    cursor->at = size > 0 ? cursor->at + size : cursor->at;
    cursor->left -= (size_t)size;
    return taken;
}

uint64_t sn_take_big(sn_cursor *cursor, int size)
{
    const sn_cursor bytes = sn_take(cursor, (uint64_t)size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.left; i++) {
        value = value << 8 | bytes.at[i];
    }
    return value;
}

uint64_t sn_take_little(sn_cursor *cursor, int size)
{
    const sn_cursor bytes = sn_take(cursor, (uint64_t)size);
    uint64_t value = 0;
    for (size_t i = bytes.left; i > 0; i--) {
        value = value << 8 | bytes.at[i - 1];
    }
    return value;
}

int64_t sn_take_signed(sn_cursor *cursor, int size)
{
    const int64_t range = (int64_t)1 << 8 * size;
    const int64_t value = (int64_t)sn_take_big(cursor, size);
    return value < range / 2 ? value : value - range;
}

bool sn_take_mark(sn_cursor *cursor, const char *mark)
{
    const size_t size = strlen(mark);
    const bool is_next = cursor->left >= size && memcmp(cursor->at, mark, size) == 0;
    sn_take(cursor, is_next ? size : 0);
    return is_next;
}

bool sn_inflate_exactly(sn_context *cx, sn_cursor packed, bool has_header, sn_bytes plain)
{
    z_stream stream = {.next_in = packed.at,
                       .avail_in = (uInt)packed.left,
                       .next_out = plain.data,
                       .avail_out = (uInt)plain.size};
    if (inflateInit2(&stream, has_header ? MAX_WBITS : -MAX_WBITS) != Z_OK) {
        return sn_fail_memory(cx);
    }
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) {
        return sn_fail_memory(cx);
    }
    return status == Z_STREAM_END && stream.avail_out == 0;
}
