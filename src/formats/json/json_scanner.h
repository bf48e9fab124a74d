/* Walks a JSON file too large to hold, handing out the text of one value at a time. It follows
 * brackets and quotes only; whoever takes a value parses it. */
#ifndef SN_FORMATS_JSON_SCANNER_H
#define SN_FORMATS_JSON_SCANNER_H

#include <stdio.h>
#include <sys/types.h>

#include "base/memory.h"

typedef struct sn_scan_mark {
    off_t offset;
    long line;
} sn_scan_mark;

typedef struct sn_scanner {
    sn_context memory; /* the stream and `text`; errors go to the context of each call */
    FILE *stream;
    const char *file;
    char buffer[1 << 16];
    size_t position, filled;
    long line;
    SN_LIST(char) text; /* what has been taken, terminated */
} sn_scanner;

/* Accepts a byte-order mark and UTF-16. */
sn_scanner *sn_scanner_open(sn_context *cx, const char *path);

/* The next character that is not white space, without taking it; EOF at the end. */
int sn_scanner_peek(sn_scanner *scanner);
/* Passes over `c` if it is next. */
bool sn_scanner_accept(sn_scanner *scanner, char c);
bool sn_scanner_expect(sn_context *cx, sn_scanner *scanner, char c);
bool sn_scanner_expect_end(sn_context *cx, sn_scanner *scanner);

/* Passes over the next value, adding its text to `text` if `keep` is set. */
bool sn_scanner_value(sn_context *cx, sn_scanner *scanner, bool keep);
bool sn_scanner_append(sn_context *cx, sn_scanner *scanner, const char *text);

/* Marks the present place. What is left of a pipe is first copied to a temporary file. */
bool sn_scanner_mark(sn_context *cx, sn_scanner *scanner, sn_scan_mark *mark);
bool sn_scanner_return(sn_context *cx, sn_scanner *scanner, sn_scan_mark mark);

#endif
