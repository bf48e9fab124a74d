#include "sinew/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

typedef struct output {
    struct output *earlier;
    const char *name;        /* for messages */
    const char *destination; /* with links followed */
    const char *temporary;   /* NULL when written in place */
    FILE *stream;            /* NULL once closed */
} output;

struct sn_outputs {
    sn_context memory;
    _Atomic(output *) latest; /* a signal handler may walk the list while it grows */
    int count;
};

static const char WRITE_REMEDY[] = "check that the folder exists, is writable and has space";

void sn_outputs_abandon(const sn_outputs *outputs)
{
    for (const output *file = outputs->latest; file; file = file->earlier) {
        if (file->temporary) {
            unlink(file->temporary);
        }
    }
}

static void release_outputs(void *resource)
{
    sn_outputs *outputs = resource;
    for (const output *file = outputs->latest; file; file = file->earlier) {
        if (file->stream && file->stream != stdout) {
            fclose(file->stream);
        }
    }
    sn_outputs_abandon(outputs);
    outputs->latest = NULL;
    sn_context_release(&outputs->memory);
}

sn_outputs *sn_outputs_create(sn_context *cx)
{
    sn_outputs *outputs = SN_NEW(cx, sn_outputs, 1);
    if (!outputs) {
        return NULL;
    }
    outputs->memory = sn_context_child(cx);
    return sn_defer(cx, release_outputs, outputs) ? outputs : NULL;
}

/* Names the temporary file beside the real destination, so that renaming keeps a link a link. */
static bool name_temporary(sn_outputs *outputs, output *file)
{
    char *resolved = realpath(file->name, NULL);
    file->destination = sn_copy_text(&outputs->memory, resolved ? resolved : file->name);
    free(resolved);
    const sn_phrase name = sn_phrase_of(".sinew-%ld-%d.tmp", (long)getpid(), outputs->count++);
    if (file->destination) {
        file->temporary = sn_path_beside(&outputs->memory, file->destination, name.text);
    }
    return file->temporary != NULL;
}

static bool is_taken(const sn_outputs *outputs, const char *path)
{
    for (const output *file = outputs->latest; file; file = file->earlier) {
        if (!file->stream) {
            return false;
        } /* the rest is a numbered sequence */
        if (file->temporary && strcmp(file->name, path) == 0) {
            return true;
        }
    }
    return false;
}

FILE *sn_outputs_open(sn_context *cx, sn_outputs *outputs, const char *path)
{
    outputs->memory.diagnostics = cx->diagnostics;
    const bool standard = sn_is_standard_stream(path);
    if (!standard && is_taken(outputs, path)) {
        sn_fail(cx, path, NULL, "named for two outputs; give each a file of its own");
        return NULL;
    }
    output *file = SN_NEW(&outputs->memory, output, 1);
    const char *name = sn_copy_text(&outputs->memory, standard ? "<stdout>" : path);
    if (!file || !name) {
        return NULL;
    }
    *file = (output){.earlier = outputs->latest, .name = name};

    struct stat existing;
    const bool exists = !standard && stat(path, &existing) == 0;
    const bool in_place =
        standard || (exists && !S_ISREG(existing.st_mode)) || sn_is_descriptor_path(path);
    if (!in_place && !name_temporary(outputs, file)) {
        return NULL;
    }
    outputs->latest = file;
    file->stream =
        standard ? stdout : fopen(in_place ? path : file->temporary, in_place ? "ab" : "wbx");
    if (!file->stream) {
        sn_fail_system(cx, name, "write", WRITE_REMEDY);
    } else if (exists && !in_place) {
        fchmod(fileno(file->stream), existing.st_mode & 0777);
    }
    return file->stream;
}

static bool close_file(sn_context *cx, output *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    bool written = fflush(stream) == 0 && !ferror(stream);
    const int reason = errno;
    if (stream != stdout && fclose(stream) != 0) {
        written = false;
    } else {
        errno = reason;
    }
    return written || sn_fail_system(cx, file->name, "write",
                                     errno == EPIPE ? "see why the command that reads it stopped"
                                                    : WRITE_REMEDY);
}

bool sn_outputs_close(sn_context *cx, sn_outputs *outputs, FILE *stream)
{
    output *file = outputs->latest;
    while (file && file->stream != stream) {
        file = file->earlier;
    }
    return !file || close_file(cx, file);
}

bool sn_outputs_commit(sn_context *cx, sn_outputs *outputs)
{
    for (output *file = outputs->latest; file; file = file->earlier) {
        if (file->stream && !close_file(cx, file)) {
            return false;
        }
    }
    for (output *file = outputs->latest; file; file = file->earlier) {
        if (file->temporary && rename(file->temporary, file->destination) != 0) {
            return sn_fail_system(cx, file->name, "replace", WRITE_REMEDY);
        }
        file->temporary = NULL;
    }
    return true;
}
