/* Files that appear whole or not at all. */
#ifndef SINEW_OUTPUT_H
#define SINEW_OUTPUT_H

#include <stdio.h>

#include "sinew/context.h"

/* Files are written under temporary names and all renamed by sn_outputs_commit(). Releasing the
 * context before that removes them, and leaves what was there as it was. */
typedef struct sn_outputs sn_outputs;

sn_outputs *sn_outputs_create(sn_context *cx);

/* NULL or "-" is standard output. Devices and pipes are written in place. The set owns the
 * stream, and finds write errors when it is closed. */
FILE *sn_outputs_open(sn_context *cx, sn_outputs *outputs, const char *path);

/* Closes one stream early, when many files are written in turn. */
bool sn_outputs_close(sn_context *cx, sn_outputs *outputs, FILE *stream);

bool sn_outputs_commit(sn_context *cx, sn_outputs *outputs);

/* Removes the temporary files. Safe in a signal handler. */
void sn_outputs_abandon(const sn_outputs *outputs);

#endif
