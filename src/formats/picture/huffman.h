/* Prefix codes as Deflate defines them (RFC 1951, 3.2.2). */
#ifndef SN_FORMATS_HUFFMAN_H
#define SN_FORMATS_HUFFMAN_H

#include <stdint.h>

enum {
    SN_MAX_SYMBOLS = 286,
    SN_MAX_CODE_LENGTH = 15,
};

typedef struct sn_code {
    uint32_t bits; /* the first to be written is the lowest */
    int length;    /* 0 for a symbol that never occurs */
} sn_code;

/* Gives each of `count` symbols a code of at most `longest` bits, by how often it occurs. At least
 * two must occur. */
void sn_choose_codes(const uint32_t *occurrences, int count, int longest, sn_code *codes);

#endif
