#include "base/hash.h"

#include <math.h>
#include <nettle/base16.h>
#include <string.h>

sn_hasher sn_hash_begin(void)
{
    sn_hasher hasher;
    sha256_init(&hasher);
    return hasher;
}

void sn_hash_bytes(sn_hasher *hasher, const void *data, size_t size)
{
    if (size > 0) {
        sha256_update(hasher, size, data);
    }
}

void sn_hash_text(sn_hasher *hasher, const char *text)
{
    sn_hash_bytes(hasher, text, strlen(text) + 1);
}

void sn_hash_number(sn_hasher *hasher, double value)
{
    const double canonical = isnan(value) ? (double)NAN : value + 0.0;
    sn_hash_bytes(hasher, &canonical, sizeof canonical);
}

void sn_hash_end(sn_hasher *hasher, char hex[SN_HASH_TEXT_SIZE])
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(hasher, sizeof digest, digest);
    base16_encode_update(hex, sizeof digest, digest);
    hex[SN_HASH_TEXT_SIZE - 1] = '\0';
}

void sn_sha256(const void *data, size_t size, char hex[SN_HASH_TEXT_SIZE])
{
    sn_hasher hasher = sn_hash_begin();
    sn_hash_bytes(&hasher, data, size);
    sn_hash_end(&hasher, hex);
}
