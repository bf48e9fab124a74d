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

/* Makes a folder unless it exists. It is removed again if the files are not committed. */
bool sn_outputs_make_folder(sn_context *cx, sn_outputs *outputs, const char *path);

/* Closes one stream early, when many files are written in turn. */
bool sn_outputs_close(sn_context *cx, sn_outputs *outputs, FILE *stream);

/* Renames all of the files or, if one cannot be, puts back what was there. */
bool sn_outputs_commit(sn_context *cx, sn_outputs *outputs);

/* Removes the temporary files, and lets no more be made. Safe in a signal handler, on any thread.
 */
void sn_outputs_abandon(sn_outputs *outputs);

#endif
