/* SHA-256 as lower-case hex. */
#ifndef SN_BASE_HASH_H
#define SN_BASE_HASH_H

#include <nettle/sha2.h>
#include <stddef.h>

enum {
    SN_HASH_TEXT_SIZE = 65
};

typedef struct sha256_ctx sn_hasher;

sn_hasher sn_hash_begin(void);
void sn_hash_bytes(sn_hasher *hasher, const void *data, size_t size);
void sn_hash_text(sn_hasher *hasher, const char *text);
/* Equal numbers hash alike: -0 counts as 0, and every NaN as the same. */
void sn_hash_number(sn_hasher *hasher, double value);
void sn_hash_end(sn_hasher *hasher, char hex[SN_HASH_TEXT_SIZE]);

void sn_sha256(const void *data, size_t size, char hex[SN_HASH_TEXT_SIZE]);

#endif
