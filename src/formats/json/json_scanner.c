#include "formats/json/json_scanner.h"

#include <string.h>

#include "base/file.h"
#include "sinew/limits.h"

static void release_memory(void *scanner)
{
    sn_context_release(&((sn_scanner *)scanner)->memory);
}

static sn_context *own_memory(sn_context *cx, sn_scanner *scanner)
{
    scanner->memory.diagnostics = cx->diagnostics;
    return &scanner->memory;
}

static bool has_input(sn_scanner *scanner)
{
    if (scanner->position == scanner->filled) {
        scanner->position = 0;
        scanner->filled = fread(scanner->buffer, 1, sizeof scanner->buffer, scanner->stream);
    }
    return scanner->position < scanner->filled;
}

static bool switch_to(sn_context *cx, sn_scanner *scanner, FILE *copy)
{
    if (fflush(copy) != 0 || ferror(copy) || fseeko(copy, 0, SEEK_SET) != 0) {
        return sn_fail_system(cx, scanner->file, "keep a temporary copy",
                              "set TMPDIR to a folder with space");
    }
    scanner->stream = copy;
    scanner->position = scanner->filled = 0;
    return true;
}

static bool spool(sn_context *cx, sn_scanner *scanner)
{
    FILE *copy = sn_open_temporary(own_memory(cx, scanner));
    while (copy && !ferror(copy) && has_input(scanner)) {
        fwrite(scanner->buffer + scanner->position, 1, scanner->filled - scanner->position, copy);
        scanner->position = scanner->filled;
    }
    return copy && switch_to(cx, scanner, copy);
}

static bool transcode(sn_context *cx, sn_scanner *scanner)
{
    SN_SCRATCH(scratch, cx);
    const sn_bytes bytes = spool(cx, scanner)
                               ? sn_read_stream(&scratch, scanner->stream, scanner->file)
                               : (sn_bytes){0};
    const char *text = bytes.data ? sn_decode_text(&scratch, bytes, scanner->file) : NULL;
    FILE *copy = text ? sn_open_temporary(own_memory(cx, scanner)) : NULL;
    if (!copy) {
        return false;
    }
    fputs(text, copy);
    return switch_to(cx, scanner, copy);
}

sn_scanner *sn_scanner_open(sn_context *cx, const char *path)
{
    sn_scanner *scanner = SN_NEW(cx, sn_scanner, 1);
    if (!scanner || !sn_defer(cx, release_memory, scanner)) {
        return NULL;
    }
    scanner->line = 1;
    scanner->file = sn_copy_text(cx, sn_input_name(path));
    scanner->stream = sn_open_input(own_memory(cx, scanner), path);
    if (!scanner->file || !scanner->stream) {
        return NULL;
    }
    if (has_input(scanner) &&
        sn_looks_like_utf16((const uint8_t *)scanner->buffer, scanner->filled)) {
        return transcode(cx, scanner) ? scanner : NULL;
    }
    if (scanner->filled >= 3 && memcmp(scanner->buffer, "\xEF\xBB\xBF", 3) == 0) {
        scanner->position = 3;
    }
    return scanner;
}

int sn_scanner_peek(sn_scanner *scanner)
{
    for (; has_input(scanner); scanner->position++) {
        const char c = scanner->buffer[scanner->position];
        if (!sn_is_space(c)) {
            return (unsigned char)c;
        }
        scanner->line += c == '\n';
    }
    return EOF;
}

bool sn_scanner_accept(sn_scanner *scanner, char c)
{
    const bool found = sn_scanner_peek(scanner) == c;
    scanner->position += found;
    return found;
}

static bool refuse(sn_context *cx, sn_scanner *scanner, const char *expected)
{
    const sn_phrase place = sn_phrase_of("%ld", scanner->line);
    if (ferror(scanner->stream)) {
        return sn_fail_system(cx, scanner->file, "read", "give the path of a readable file");
    }
    if (sn_scanner_peek(scanner) == EOF) {
        return sn_fail(cx, scanner->file, place.text,
                       "the input is empty or cut off; if it comes from a pipe, see the error of "
                       "the command before");
    }
    return sn_fail(cx, scanner->file, place.text,
                   "this is not valid JSON (expected %s); check that it is the right file",
                   expected);
}

bool sn_scanner_expect(sn_context *cx, sn_scanner *scanner, char c)
{
    return sn_scanner_accept(scanner, c) || refuse(cx, scanner, sn_phrase_of("'%c'", c).text);
}

bool sn_scanner_expect_end(sn_context *cx, sn_scanner *scanner)
{
    return sn_scanner_peek(scanner) == EOF || refuse(cx, scanner, "the end of the file");
}

static bool append_span(sn_context *cx, sn_scanner *scanner, const char *text, size_t length)
{
    const int total = scanner->text.count + (int)length;
    if (total > SN_MAX_DOCUMENT_BYTES) {
        return sn_fail(cx, scanner->file, sn_phrase_of("%ld", scanner->line).text,
                       "one value is larger than the limit of %d MB; use smaller rigs",
                       SN_MAX_DOCUMENT_BYTES >> 20);
    }
    if (!SN_RESERVE(own_memory(cx, scanner), &scanner->text, total + 1)) {
        return false;
    }
    memcpy(scanner->text.items + scanner->text.count, text, length);
    scanner->text.items[total] = '\0';
    scanner->text.count = total;
    return true;
}

bool sn_scanner_append(sn_context *cx, sn_scanner *scanner, const char *text)
{
    return append_span(cx, scanner, text, strlen(text));
}

typedef struct nesting {
    int depth;
    bool in_string, escaped, ended;
} nesting;

/* Moves to the next quote or backslash. Most of a trace is long strings of base64. */
static const char *skip_plain_text(const char *at, const char *end)
{
    const char *quote = memchr(at, '"', (size_t)(end - at));
    const char *stop = quote ? quote : end;
    const char *backslash = memchr(at, '\\', (size_t)(stop - at));
    return backslash ? backslash : stop;
}

/* Follows the value through what is buffered, and returns how far it got. */
static size_t follow(sn_scanner *scanner, nesting *state)
{
    const char *start = scanner->buffer + scanner->position;
    const char *end = scanner->buffer + scanner->filled;
    const char *at = start;
    while (at < end && !state->ended) {
        if (state->escaped) {
            state->escaped = false;
        } else if (state->in_string) {
            at = skip_plain_text(at, end);
            if (at == end) {
                break;
            }
            state->escaped = *at == '\\';
            state->in_string = state->escaped;
            state->ended = !state->in_string && state->depth == 0;
        } else if (state->depth == 0 && (*at == ',' || *at == '}' || *at == ']')) {
            state->ended = true;
            break;
        } else if (*at == '}' || *at == ']') {
            state->ended = --state->depth == 0;
        } else {
            state->in_string = *at == '"';
            state->depth += *at == '{' || *at == '[';
            scanner->line += *at == '\n';
        }
        at++;
    }
    return (size_t)(at - start);
}

bool sn_scanner_value(sn_context *cx, sn_scanner *scanner, bool keep)
{
    nesting state = {0};
    sn_scanner_peek(scanner);
    while (!state.ended) {
        if (!has_input(scanner)) {
            return refuse(cx, scanner, "a value");
        }
        const size_t length = follow(scanner, &state);
        if (keep && !append_span(cx, scanner, scanner->buffer + scanner->position, length)) {
            return false;
        }
        scanner->position += length;
    }
    return true;
}

bool sn_scanner_mark(sn_context *cx, sn_scanner *scanner, sn_scan_mark *mark)
{
    if (ftello(scanner->stream) < 0 && !spool(cx, scanner)) {
        return false;
    }
    mark->offset = ftello(scanner->stream) - (off_t)(scanner->filled - scanner->position);
    mark->line = scanner->line;
    return true;
}

bool sn_scanner_return(sn_context *cx, sn_scanner *scanner, sn_scan_mark mark)
{
    if (fseeko(scanner->stream, mark.offset, SEEK_SET) != 0) {
        return sn_fail_system(cx, scanner->file, "read again", "save the input to a file first");
    }
    scanner->position = scanner->filled = 0;
    scanner->line = mark.line;
    return true;
}
