/* Streaming JSON output. In every call `key` is NULL inside an array. */
#ifndef SN_FORMATS_JSON_WRITER_H
#define SN_FORMATS_JSON_WRITER_H

#include <stdint.h>
#include <stdio.h>

#include "base/number.h"
#include "sinew/context.h"
#include "sinew/vector.h"

/* Whatever is inside an inline object or array is inline too. */
typedef enum sn_layout {
    SN_LINES,
    SN_INLINE
} sn_layout;

/* Start it as {.stream = stream}. */
typedef struct sn_writer {
    FILE *stream;
    int depth;
    int inline_depth; /* of the outermost inline container; 0 when there is none */
    bool has_items;   /* in the innermost container */
    double too_large; /* the first number written that our readers would refuse, or 0 */
} sn_writer;

/* Numbers that are each within the limit may add up to one that is not. For a document that we
 * must be able to read back, this makes that an error; `file` is what it was made from. */
bool sn_writer_check(sn_context *cx, const sn_writer *writer, const char *file);

void sn_write_object(sn_writer *writer, const char *key, sn_layout layout);
void sn_write_array(sn_writer *writer, const char *key, sn_layout layout);
void sn_write_object_end(sn_writer *writer);
void sn_write_array_end(sn_writer *writer);

/* Writes nothing for NULL text. Bytes that are not UTF-8 become U+FFFD. */
void sn_write_text(sn_writer *writer, const char *key, const char *text);
void sn_write_flag(sn_writer *writer, const char *key, bool flag);
void sn_write_null(sn_writer *writer, const char *key);
/* Reads back as the same double. One that is not finite becomes null. */
void sn_write_number(sn_writer *writer, const char *key, double number);
void sn_write_rounded(sn_writer *writer, const char *key, double number, int decimals);
/* Writes nothing when the number is `usual`. */
void sn_write_unless(sn_writer *writer, const char *key, double number, double usual);

void sn_write_numbers(sn_writer *writer, const char *key, const double *numbers, int count);
void sn_write_integers(sn_writer *writer, const char *key, const int *integers, int count);
void sn_write_point(sn_writer *writer, const char *key, sn_vec2 point);
/* A flat array x0, y0, x1, y1, ...; `decimals` may be SN_EXACT. */
void sn_write_points(sn_writer *writer, const char *key, const sn_vec2 *points, int count,
                     int decimals);
void sn_write_box(sn_writer *writer, const char *key, sn_box box);
void sn_write_affine(sn_writer *writer, const char *key, sn_affine m);
void sn_write_base64(sn_writer *writer, const char *key, const uint8_t *data, size_t size);

#endif
