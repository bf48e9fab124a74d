#include "formats/json/json_writer.h"

#include <string.h>

#include "base/base64.h"
#include "base/error.h"
#include "sinew/limits.h"

static void put(sn_writer *writer, char c)
{
    putc_unlocked(c, writer->stream);
}

static void put_span(sn_writer *writer, const char *text, size_t length)
{
    enum {
        SHORT_SPAN = 32 /* up to which a call costs more than the characters do */
    };
    if (length > SHORT_SPAN) {
        fwrite_unlocked(text, 1, length, writer->stream);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        put(writer, text[i]);
    }
}

static void put_line(sn_writer *writer)
{
    put(writer, '\n');
    for (int i = 0; i < writer->depth; i++) {
        put_span(writer, "  ", 2);
    }
}

/* The length of the run of characters that need no escape and no check. */
static size_t plain_length(const char *text)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~' && text[length] != '"' &&
           text[length] != '\\') {
        length++;
    }
    return length;
}

static void put_quoted(sn_writer *writer, const char *text)
{
    put(writer, '"');
    const size_t plain = plain_length(text);
    put_span(writer, text, plain);
    text += plain;
    for (size_t left = strlen(text); left > 0;) {
        const size_t length = (size_t)sn_utf8_length((const uint8_t *)text, left);
        if (length == 0) {
            fputs("\\ufffd", writer->stream);
        } else if ((uint8_t)*text < 0x20) {
            fprintf(writer->stream, "\\u%04x", (unsigned)*text);
        } else {
            if (*text == '"' || *text == '\\') {
                put(writer, '\\');
            }
            put_span(writer, text, length);
        }
        text += length ? length : 1;
        left -= length ? length : 1;
    }
    put(writer, '"');
}

static void begin_item(sn_writer *writer, const char *key)
{
    if (writer->has_items) {
        put(writer, ',');
    }
    if (writer->depth > 0 && !writer->inline_depth) {
        put_line(writer);
    }
    if (key) {
        put_quoted(writer, key);
        put_span(writer, ": ", writer->inline_depth ? 1 : 2);
    }
    writer->has_items = true;
}

static void open_container(sn_writer *writer, const char *key, sn_layout layout, char bracket)
{
    begin_item(writer, key);
    put(writer, bracket);
    writer->depth++;
    writer->has_items = false;
    if (layout == SN_INLINE && !writer->inline_depth) {
        writer->inline_depth = writer->depth;
    }
}

static void close_container(sn_writer *writer, char bracket)
{
    writer->depth--;
    if (writer->has_items && !writer->inline_depth) {
        put_line(writer);
    }
    if (writer->inline_depth > writer->depth) {
        writer->inline_depth = 0;
    }
    put(writer, bracket);
    writer->has_items = true;
    if (writer->depth == 0) {
        put(writer, '\n');
    }
}

void sn_write_object(sn_writer *writer, const char *key, sn_layout layout)
{
    open_container(writer, key, layout, '{');
}

void sn_write_array(sn_writer *writer, const char *key, sn_layout layout)
{
    open_container(writer, key, layout, '[');
}

void sn_write_object_end(sn_writer *writer)
{
    close_container(writer, '}');
}

void sn_write_array_end(sn_writer *writer)
{
    close_container(writer, ']');
}

void sn_write_text(sn_writer *writer, const char *key, const char *text)
{
    if (text) {
        begin_item(writer, key);
        put_quoted(writer, text);
    }
}

void sn_write_flag(sn_writer *writer, const char *key, bool flag)
{
    begin_item(writer, key);
    fputs(flag ? "true" : "false", writer->stream);
}

void sn_write_null(sn_writer *writer, const char *key)
{
    begin_item(writer, key);
    fputs("null", writer->stream);
}

void sn_write_rounded(sn_writer *writer, const char *key, double number, int decimals)
{
    if (!isfinite(number)) {
        sn_write_null(writer, key);
        return;
    }
    if (fabs(number) > SN_MAX_MAGNITUDE && writer->too_large == 0) {
        writer->too_large = number;
    }
    char text[SN_NUMBER_SIZE];
    begin_item(writer, key);
    put_span(writer, text, (size_t)sn_print_number(text, number, decimals));
}

void sn_write_number(sn_writer *writer, const char *key, double number)
{
    sn_write_rounded(writer, key, number, SN_EXACT);
}

void sn_write_unless(sn_writer *writer, const char *key, double number, double usual)
{
    if (number != usual) {
        sn_write_number(writer, key, number);
    }
}

void sn_write_numbers(sn_writer *writer, const char *key, const double *numbers, int count)
{
    sn_write_array(writer, key, SN_INLINE);
    for (int i = 0; i < count; i++) {
        sn_write_number(writer, NULL, numbers[i]);
    }
    sn_write_array_end(writer);
}

void sn_write_integers(sn_writer *writer, const char *key, const int *integers, int count)
{
    sn_write_array(writer, key, SN_INLINE);
    for (int i = 0; i < count; i++) {
        sn_write_number(writer, NULL, integers[i]);
    }
    sn_write_array_end(writer);
}

void sn_write_points(sn_writer *writer, const char *key, const sn_vec2 *points, int count,
                     int decimals)
{
    sn_write_array(writer, key, SN_INLINE);
    for (int i = 0; i < count; i++) {
        sn_write_rounded(writer, NULL, points[i].x, decimals);
        sn_write_rounded(writer, NULL, points[i].y, decimals);
    }
    sn_write_array_end(writer);
}

void sn_write_point(sn_writer *writer, const char *key, sn_vec2 point)
{
    sn_write_points(writer, key, &point, 1, SN_EXACT);
}

void sn_write_box(sn_writer *writer, const char *key, sn_box box)
{
    sn_write_points(writer, key, (const sn_vec2[]){box.min, box.max}, 2, SN_EXACT);
}

void sn_write_affine(sn_writer *writer, const char *key, sn_affine m)
{
    sn_write_numbers(writer, key, (const double[]){m.a, m.b, m.c, m.d, m.x, m.y}, 6);
}

void sn_write_base64(sn_writer *writer, const char *key, const uint8_t *data, size_t size)
{
    enum {
        CHUNK = 3 * 1024
    };
    char text[CHUNK / 3 * 4];
    begin_item(writer, key);
    put(writer, '"');
    for (size_t done = 0; done < size; done += CHUNK) {
        const size_t chunk = size - done < CHUNK ? size - done : CHUNK;
        put_span(writer, text, sn_base64_encode(text, data + done, chunk));
    }
    put(writer, '"');
}

bool sn_writer_check(sn_context *cx, const sn_writer *writer, const char *file)
{
    return writer->too_large == 0 ||
           sn_fail(
               cx, file, NULL,
               "the result would hold %.10g, past the limit of %g; look for a runaway position, "
               "size or scale",
               writer->too_large, SN_MAX_MAGNITUDE);
}
