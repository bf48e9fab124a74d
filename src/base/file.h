/* Reading files, and their names. A NULL or "-" path is standard input. */
#ifndef SN_BASE_FILE_H
#define SN_BASE_FILE_H

#include <stdio.h>

#include "base/text.h"

bool sn_is_standard_stream(const char *path);

/* /dev/stdout and its kin, which stand for a stream that is already open. */
bool sn_is_descriptor_path(const char *path);

/* The name to show in messages. */
const char *sn_input_name(const char *path);

/* The context closes these two. */
FILE *sn_open_input(sn_context *cx, const char *path);
FILE *sn_open_temporary(sn_context *cx);

/* As sn_open_input(), but a pipe is first copied to a temporary file, so that it can seek. */
FILE *sn_open_seekable(sn_context *cx, const char *path);

/* Reads to the end, at most SN_MAX_DOCUMENT_BYTES. NULL data on failure. */
sn_bytes sn_read_stream(sn_context *cx, FILE *stream, const char *name);
sn_bytes sn_read_file(sn_context *cx, const char *path);

/* Reports errno for a write that failed, with the remedy that fits it. Returns false. */
bool sn_fail_to_write(sn_context *cx, const char *name);

bool sn_is_regular_file(const char *path);
bool sn_is_folder(const char *path);

/* `name` as seen from the folder of `file`. */
char *sn_path_beside(sn_context *cx, const char *file, const char *name);

/* The path by which `file` should name the existing file `target`; else `target` itself. */
const char *sn_path_from(sn_context *cx, const char *file, const char *target);

const char *sn_file_name(const char *path);

/* What follows the last dot of the file's name, or "". */
const char *sn_extension(const char *path);

#endif
