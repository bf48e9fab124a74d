#include "sinew/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

enum {
    STEM_SIZE = 32,      /* of a temporary name: ".sinew-", a tag and a dash */
    NAME_SIZE = 64,      /* of the whole name */
    NAMES_COMPARED = 256 /* files before these are a numbered sequence, and differ */
};

/* What an output has on the disk. */
typedef enum trace_on_disk {
    NOTHING,     /* written in place, or not made yet, or committed, or removed */
    FOLDER,      /* made for the files in it */
    TEMPORARY,   /* the new file, under its temporary name */
    CREATED,     /* while committing: renamed, and there was no file before */
    REPLACED,    /* while committing: renamed, and the old file is kept beside it */
    OVERWRITTEN, /* while committing: renamed, with no way back */
} trace_on_disk;

/* One block, as a sequence has one for each frame. */
typedef struct output {
    struct output *earlier;
    FILE *stream;            /* NULL once closed */
    const char *destination; /* `name`, with links followed */
    unsigned number;
    trace_on_disk state;
    char name[];
} output;

struct sn_outputs {
    sn_context memory;
    char stem[STEM_SIZE];
    unsigned count;

    atomic_flag busy; /* guards what follows and each output's state; see enter() */
    output *latest;
    bool abandoned;
};

typedef struct path_text {
    char text[PATH_MAX + NAME_SIZE];
} path_text;

/* A signal handler may take this lock: its holder blocks signals, so it is another thread. */
static sigset_t enter(sn_outputs *outputs)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&outputs->busy)) {
        sched_yield();
    }
    return before;
}

static void leave(sn_outputs *outputs, const sigset_t *before)
{
    atomic_flag_clear(&outputs->busy);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* A hidden name beside the real destination, so that renaming keeps a link a link. Safe in a signal
 * handler, which printf is not. */
static path_text name_beside(const sn_outputs *outputs, const output *file, const char *ending)
{
    path_text path;
    const size_t folder = (size_t)(sn_file_name(file->destination) - file->destination);
    char *at = stpcpy(mempcpy(path.text, file->destination, folder), outputs->stem);
    for (unsigned rest = file->number; rest > 0; rest /= 10) {
        *at++ = (char)('0' + rest % 10);
    }
    stpcpy(at, ending);
    return path;
}

static void undo(const sn_outputs *outputs, output *file)
{
    if (file->state == FOLDER) {
        rmdir(file->destination);
    } else if (file->state == TEMPORARY) {
        unlink(name_beside(outputs, file, ".tmp").text);
    } else if (file->state == CREATED) {
        unlink(file->destination);
    } else if (file->state == REPLACED) {
        rename(name_beside(outputs, file, ".old").text, file->destination);
    }
    file->state = NOTHING;
}

static void undo_all(sn_outputs *outputs)
{
    for (output *file = outputs->latest; file; file = file->earlier) {
        undo(outputs, file);
    }
    outputs->abandoned = true;
}

void sn_outputs_abandon(sn_outputs *outputs)
{
    const sigset_t signals = enter(outputs);
    undo_all(outputs);
    leave(outputs, &signals);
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
    sn_context_release(&outputs->memory);
}

sn_outputs *sn_outputs_create(sn_context *cx)
{
    sn_outputs *outputs = SN_NEW(cx, sn_outputs, 1);
    if (!outputs) {
        return NULL;
    }
    outputs->memory = sn_context_child(cx);
    atomic_flag_clear(&outputs->busy);
    /* Process numbers repeat among the machines and containers that share a folder. */
    unsigned long long tag = 0;
    if (getrandom(&tag, sizeof tag, GRND_NONBLOCK) != (ssize_t)sizeof tag) {
        tag = (unsigned long long)getpid();
    }
    snprintf(outputs->stem, sizeof outputs->stem, ".sinew-%llx-", tag);
    return sn_defer(cx, release_outputs, outputs) ? outputs : NULL;
}

static output *add_output(sn_context *cx, sn_outputs *outputs, const char *name)
{
    const size_t length = strlen(name);
    if (length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        sn_fail_system(cx, name, "write", "choose a shorter path");
        return NULL;
    }
    outputs->memory.diagnostics = cx->diagnostics;
    output *file = sn_alloc(&outputs->memory, 1, sizeof(output) + length + 1);
    if (!file) {
        return NULL;
    }
    file->destination = memcpy(file->name, name, length + 1);
    file->number = ++outputs->count;
    file->earlier = outputs->latest;
    const sigset_t signals = enter(outputs);
    outputs->latest = file;
    leave(outputs, &signals);
    return file;
}

/* Makes a folder, or a temporary file whose descriptor it returns, and notes it in the same step,
 * so that no signal finds it made but unknown. Negative with errno on failure. */
static int make_on_disk(sn_outputs *outputs, output *file, trace_on_disk kind)
{
    const sigset_t signals = enter(outputs);
    int result = -1;
    if (outputs->abandoned) {
        errno = ECANCELED;
    } else if (kind == FOLDER) {
        result = mkdir(file->destination, 0777);
    } else {
        result = open(name_beside(outputs, file, ".tmp").text,
                      O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    file->state = result < 0 ? NOTHING : kind;
    const int reason = errno;
    leave(outputs, &signals);
    errno = reason;
    return result;
}

bool sn_outputs_make_folder(sn_context *cx, sn_outputs *outputs, const char *path)
{
    if (sn_is_folder(path)) {
        return true;
    }
    output *folder = add_output(cx, outputs, path);
    return folder && (make_on_disk(outputs, folder, FOLDER) == 0 || errno == EEXIST ||
                      sn_fail_system(cx, path, "make the folder", "name one whose parent exists"));
}

static bool follow_links(sn_context *cx, sn_outputs *outputs, output *file)
{
    struct stat status;
    char resolved[PATH_MAX];
    if (lstat(file->name, &status) != 0 || !S_ISLNK(status.st_mode)) {
        return true;
    }
    if (!realpath(file->name, resolved)) {
        return sn_fail_to_write(cx, file->name);
    }
    const char *destination = sn_copy_text(&outputs->memory, resolved);
    const sigset_t signals = enter(outputs);
    file->destination = destination ? destination : file->name;
    leave(outputs, &signals);
    return destination != NULL;
}

/* `existing` is the file that it will replace, or NULL. */
static FILE *open_temporary(sn_context *cx, sn_outputs *outputs, output *file,
                            const struct stat *existing)
{
    if (existing && !follow_links(cx, outputs, file)) {
        return NULL;
    }
    const int descriptor = make_on_disk(outputs, file, TEMPORARY);
    if (descriptor < 0) {
        return NULL;
    }
    if (existing) {
        fchmod(descriptor, existing->st_mode & 0777);
    }
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
    }
    return stream;
}

static bool is_taken(sn_outputs *outputs, const char *path)
{
    const sigset_t signals = enter(outputs);
    bool taken = false;
    const output *file = outputs->latest;
    for (int i = 0; file && i < NAMES_COMPARED && !taken; i++, file = file->earlier) {
        taken = file->state == TEMPORARY && strcmp(file->name, path) == 0;
    }
    leave(outputs, &signals);
    return taken;
}

FILE *sn_outputs_open(sn_context *cx, sn_outputs *outputs, const char *path)
{
    const bool standard = sn_is_standard_stream(path);
    if (!standard && is_taken(outputs, path)) {
        sn_fail(cx, path, NULL, "named for two outputs; give each a file of its own");
        return NULL;
    }
    output *file = add_output(cx, outputs, standard ? "<stdout>" : path);
    if (!file) {
        return NULL;
    }
    struct stat existing;
    const bool exists = !standard && stat(path, &existing) == 0;
    if (standard) {
        file->stream = stdout;
    } else if ((exists && !S_ISREG(existing.st_mode)) || sn_is_descriptor_path(path)) {
        file->stream = fopen(path, "ab");
    } else {
        file->stream = open_temporary(cx, outputs, file, exists ? &existing : NULL);
    }
    if (!file->stream) {
        sn_fail_to_write(cx, file->name);
    }
    return file->stream;
}

/* Zero, or why the stream could not be written. */
static int flush_stream(FILE *stream)
{
    if (fflush(stream) != 0) {
        return errno;
    }
    if (!ferror(stream)) {
        return 0;
    }
    /* A stream remembers that it failed but not why, so one more byte asks again. */
    return write(fileno(stream), "\n", 1) < 0 ? errno : EIO;
}

static bool close_file(sn_context *cx, output *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    int reason = flush_stream(stream);
    if (stream != stdout && fclose(stream) != 0 && reason == 0) {
        reason = errno;
    }
    errno = reason;
    return reason == 0 || sn_fail_to_write(cx, file->name);
}

bool sn_outputs_close(sn_context *cx, sn_outputs *outputs, FILE *stream)
{
    output *file = outputs->latest;
    while (file && file->stream != stream) {
        file = file->earlier;
    }
    return !file || close_file(cx, file);
}

/* While other files are still to come, the old one is kept under a second name, to be put back if
 * one of them fails. */
static bool put_in_place(sn_context *cx, const sn_outputs *outputs, output *file)
{
    const path_text old = name_beside(outputs, file, ".old");
    trace_on_disk next = OVERWRITTEN;
    if (file->earlier && link(file->destination, old.text) == 0) {
        next = REPLACED;
    } else if (file->earlier && errno == ENOENT) {
        next = CREATED;
    }
    if (rename(name_beside(outputs, file, ".tmp").text, file->destination) != 0) {
        sn_fail_system(cx, file->name, "replace",
                       "check that the file is yours and the disk has space");
        if (next == REPLACED) {
            unlink(old.text);
        }
        return false;
    }
    file->state = next;
    return true;
}

static bool rename_all(sn_context *cx, sn_outputs *outputs)
{
    if (outputs->abandoned) {
        return sn_fail(cx, NULL, NULL, "the outputs were abandoned; write them again");
    }
    for (output *file = outputs->latest; file; file = file->earlier) {
        if (file->state == TEMPORARY && !put_in_place(cx, outputs, file)) {
            undo_all(outputs);
            return false;
        }
    }
    for (output *file = outputs->latest; file; file = file->earlier) {
        if (file->state == REPLACED) {
            unlink(name_beside(outputs, file, ".old").text);
        }
        file->state = NOTHING;
    }
    return true;
}

bool sn_outputs_commit(sn_context *cx, sn_outputs *outputs)
{
    for (output *file = outputs->latest; file; file = file->earlier) {
        if (file->stream && !close_file(cx, file)) {
            return false;
        }
    }
    /* A signal waits, so that it finds all of the files in place or none. */
    const sigset_t signals = enter(outputs);
    const bool renamed = rename_all(cx, outputs);
    leave(outputs, &signals);
    return renamed;
}
