/* Reading binary data within bounds. Past the end, a cursor gives zeros and is marked as short. */
#ifndef SN_FORMATS_LAYERED_CURSOR_H
#define SN_FORMATS_LAYERED_CURSOR_H

#include "base/text.h"

typedef struct sn_cursor {
    const uint8_t *at;
    size_t left;
    bool is_short;
} sn_cursor;

static inline sn_cursor sn_cursor_over(sn_bytes bytes)
{
    return (sn_cursor){.at = bytes.data, .left = bytes.size};
}

/* Moves past some bytes, and returns a cursor over them. */
sn_cursor sn_take(sn_cursor *cursor, uint64_t size);

/* Unsigned numbers of up to 8 bytes. */
uint64_t sn_take_big(sn_cursor *cursor, int size);
uint64_t sn_take_little(sn_cursor *cursor, int size);

/* Big-endian and signed, of up to 4 bytes. */
int64_t sn_take_signed(sn_cursor *cursor, int size);

/* Moves past these bytes if they are next. */
bool sn_take_mark(sn_cursor *cursor, const char *mark);

/* Inflates a stream that must give just `plain.size` bytes. `has_header` is zlib's. */
bool sn_inflate_exactly(sn_context *cx, sn_cursor packed, bool has_header, sn_bytes plain);

#endif
