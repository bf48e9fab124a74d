/* A zlib stream (RFC 1950 and 1951) of data that is mostly zeros, as a filtered drawing is.
 *
 * Zeros are given by their count and are never looked at, which zlib has no way to do. Runs of them
 * are the only matches; every other byte gets a Huffman code. */
#ifndef SN_FORMATS_DEFLATER_H
#define SN_FORMATS_DEFLATER_H

#include <stdint.h>

#include "sinew/context.h"

typedef struct sn_deflater sn_deflater;

sn_deflater *sn_deflater_create(sn_context *cx);

/* A failure stays in the deflater's context, and sn_deflater_finish() reports it. */
void sn_deflate_bytes(sn_deflater *self, const uint8_t *bytes, size_t count);
void sn_deflate_zeros(sn_deflater *self, size_t count);

/* The whole stream, which belongs to the context; or NULL. */
const uint8_t *sn_deflater_finish(sn_deflater *self, size_t *size);

#endif
