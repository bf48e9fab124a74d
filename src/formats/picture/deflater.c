#include "formats/picture/deflater.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "formats/picture/huffman.h"

enum {
    END_OF_BLOCK = 256,
    SHORTEST_RUN = 3,
    LONGEST_RUN = 258,
    /* A token is a byte, or RUN plus the number of times that the byte before it repeats. */
    RUN = 256,
    TOKEN_KINDS = RUN + LONGEST_RUN + 1,
    BLOCK_TOKENS = 1 << 15,
    MOST_TOKEN_BYTES = 3,     /* a code of 15 bits, 5 more of length and 1 of distance */
    MOST_FRAMING_BYTES = 600, /* a block's header and end, the checksum, and put()'s overrun */
    ADLER_MODULUS = 65521,
};

/* The alphabet in which a block's header gives the lengths of its codes. */
enum {
    FEW_UNUSED = 17,  /* 3 to 10 symbols without a code */
    MANY_UNUSED = 18, /* 11 to 138 */
    LENGTH_SYMBOLS = 19,
    LONGEST_LENGTH_CODE = 7,
};

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits; /* those of the byte at `next` */
    int count;     /* under 8 */
} bit_writer;

struct sn_deflater {
    sn_context *cx;
    uint8_t *stream;
    size_t capacity;
    bit_writer out;
    uint32_t checksum;
    size_t zeros; /* that are in the checksum and not yet among the tokens */
    int token_count;
    uint16_t tokens[BLOCK_TOKENS];
};

/* A symbol, and the plain bits that follow its code. */
typedef struct phrase {
    int symbol;
    sn_code extra;
} phrase;

/* Touches 8 bytes from `next`. */
static inline void put(bit_writer *out, sn_code code)
{
    out->bits |= (uint64_t)code.bits << out->count;
    out->count += code.length;
    const uint64_t bytes = htole64(out->bits);
    memcpy(out->next, &bytes, sizeof bytes);
    out->next += out->count >> 3;
    out->bits >>= out->count & ~7;
    out->count &= 7;
}

static sn_code spell(const sn_code *codes, phrase said)
{
    const sn_code code = codes[said.symbol];
    return (sn_code){code.bits | said.extra.bits << code.length, code.length + said.extra.length};
}

/* A run's extra bits end with a 0, the code of the distance 1. */
static phrase phrase_of_token(int token)
{
    if (token < RUN + SHORTEST_RUN) {
        return (phrase){.symbol = token <= END_OF_BLOCK ? token : END_OF_BLOCK};
    }
    if (token == RUN + LONGEST_RUN) {
        return (phrase){SN_MAX_SYMBOLS - 1, {0, 1}};
    }
    const int excess = token - RUN - SHORTEST_RUN;
    int extra = 0;
    while (excess >> extra >= 8) {
        extra++;
    }
    return (phrase){END_OF_BLOCK + 1 + 4 * extra + (excess >> extra),
                    {(uint32_t)(excess % (1 << extra)), extra + 1}};
}

/* The lengths of the codes, and then of two distances: some readers refuse a lone one. */
static int list_lengths(const sn_code *codes, phrase *phrases)
{
    int count = 0;
    for (int i = 0; i < SN_MAX_SYMBOLS;) {
        int unused = 0;
        while (unused < 138 && i + unused < SN_MAX_SYMBOLS && codes[i + unused].length == 0) {
            unused++;
        }
        if (unused >= 11) {
            phrases[count++] = (phrase){MANY_UNUSED, {(uint32_t)unused - 11, 7}};
        } else if (unused >= 3) {
            phrases[count++] = (phrase){FEW_UNUSED, {(uint32_t)unused - 3, 3}};
        } else {
            phrases[count++] = (phrase){.symbol = codes[i].length};
        }
        i += unused >= 3 ? unused : 1;
    }
    phrases[count++] = (phrase){.symbol = 1};
    phrases[count++] = (phrase){.symbol = 1};
    return count;
}

static void put_header(bit_writer *out, const sn_code *codes, bool is_last)
{
    static const int order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
    phrase phrases[SN_MAX_SYMBOLS + 2];
    const int count = list_lengths(codes, phrases);
    uint32_t occurrences[LENGTH_SYMBOLS] = {0};
    for (int i = 0; i < count; i++) {
        occurrences[phrases[i].symbol]++;
    }
    sn_code length_codes[LENGTH_SYMBOLS];
    sn_choose_codes(occurrences, LENGTH_SYMBOLS, LONGEST_LENGTH_CODE, length_codes);

    put(out, (sn_code){is_last, 1});
    put(out, (sn_code){2, 2}); /* the block has codes of its own */
    put(out, (sn_code){SN_MAX_SYMBOLS - 257, 5});
    put(out, (sn_code){2 - 1, 5}); /* distances */
    put(out, (sn_code){LENGTH_SYMBOLS - 4, 4});
    for (int i = 0; i < LENGTH_SYMBOLS; i++) {
        put(out, (sn_code){(uint32_t)length_codes[order[i]].length, 3});
    }
    for (int i = 0; i < count; i++) {
        put(out, spell(length_codes, phrases[i]));
    }
}

static bool make_room(sn_deflater *self, int token_count)
{
    const size_t used = self->stream ? (size_t)(self->out.next - self->stream) : 0;
    const size_t needed = used + (size_t)token_count * MOST_TOKEN_BYTES + MOST_FRAMING_BYTES;
    if (needed <= self->capacity) {
        return true;
    }
    uint8_t *stream = sn_resize(self->cx, self->stream, 2 * needed);
    if (stream) {
        self->stream = stream;
        self->capacity = 2 * needed;
        self->out.next = stream + used;
    }
    return stream != NULL;
}

static void choose_codes(const uint16_t *tokens, int count, sn_code *codes)
{
    uint32_t tally[TOKEN_KINDS] = {0};
    for (int i = 0; i < count; i++) {
        tally[tokens[i]]++;
    }
    /* A zero counts once more, so that even an empty block has two symbols. */
    uint32_t occurrences[SN_MAX_SYMBOLS] = {[0] = 1, [END_OF_BLOCK] = 1};
    for (int token = 0; token < TOKEN_KINDS; token++) {
        occurrences[phrase_of_token(token).symbol] += tally[token];
    }
    sn_choose_codes(occurrences, SN_MAX_SYMBOLS, SN_MAX_CODE_LENGTH, codes);
}

static void write_block(sn_deflater *self, bool is_last)
{
    const int count = self->token_count;
    self->token_count = 0;
    if (sn_failed(self->cx) || !make_room(self, count)) {
        return;
    }
    sn_code codes[SN_MAX_SYMBOLS];
    choose_codes(self->tokens, count, codes);
    sn_code spellings[TOKEN_KINDS];
    for (int token = 0; token < TOKEN_KINDS; token++) {
        spellings[token] = spell(codes, phrase_of_token(token));
    }
    put_header(&self->out, codes, is_last);
    bit_writer out = self->out; /* a local copy stays in registers */
    for (int i = 0; i < count; i++) {
        put(&out, spellings[self->tokens[i]]);
    }
    put(&out, codes[END_OF_BLOCK]);
    self->out = out;
}

static inline void add_token(sn_deflater *self, size_t token)
{
    if (self->token_count == BLOCK_TOKENS) {
        write_block(self, false);
    }
    self->tokens[self->token_count++] = (uint16_t)token;
}

/* The first zero is a byte, which runs then repeat. */
static void add_waiting_zeros(sn_deflater *self)
{
    size_t left = self->zeros;
    self->zeros = 0;
    if (left > SHORTEST_RUN) {
        add_token(self, 0);
        left--;
        while (left >= SHORTEST_RUN) {
            const size_t run = left < LONGEST_RUN ? left : LONGEST_RUN;
            add_token(self, RUN + run);
            left -= run;
        }
    }
    for (; left > 0; left--) {
        add_token(self, 0);
    }
}

sn_deflater *sn_deflater_create(sn_context *cx)
{
    sn_deflater *self = SN_NEW(cx, sn_deflater, 1);
    if (!self) {
        return NULL;
    }
    self->cx = cx;
    self->checksum = 1;
    if (!make_room(self, 0)) {
        return NULL;
    }
    put(&self->out, (sn_code){0x0178, 16}); /* Deflate with a 32 KB window, at its fastest */
    return self;
}

void sn_deflate_bytes(sn_deflater *self, const uint8_t *bytes, size_t count)
{
    self->checksum = (uint32_t)adler32_z(self->checksum, bytes, count);
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == 0) {
            self->zeros++;
            continue;
        }
        if (self->zeros > 0) {
            add_waiting_zeros(self);
        }
        add_token(self, bytes[i]);
    }
}

/* Of Adler-32's two sums, a zero leaves the first as it is and adds that to the second. */
void sn_deflate_zeros(sn_deflater *self, size_t count)
{
    const uint64_t first = self->checksum & 0xffff;
    const uint64_t second = ((self->checksum >> 16) + first * count) % ADLER_MODULUS;
    self->checksum = (uint32_t)(second << 16 | first);
    self->zeros += count;
}

const uint8_t *sn_deflater_finish(sn_deflater *self, size_t *size)
{
    add_waiting_zeros(self);
    write_block(self, true);
    if (sn_failed(self->cx)) {
        return NULL;
    }
    put(&self->out, (sn_code){0, (8 - self->out.count) % 8});
    put(&self->out, (sn_code){__builtin_bswap32(self->checksum), 32});
    *size = (size_t)(self->out.next - self->stream);
    return self->stream;
}
