#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "sinew/limits.h"

bool sn_is_standard_stream(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

bool sn_is_descriptor_path(const char *path)
{
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

const char *sn_input_name(const char *path)
{
    return sn_is_standard_stream(path) ? "<stdin>" : path;
}

static void close_stream(void *stream)
{
    fclose(stream);
}

FILE *sn_open_input(sn_context *cx, const char *path)
{
    if (sn_is_standard_stream(path)) {
        return stdin;
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        sn_fail_system(cx, path, "open", "check the path and its letter case");
        return NULL;
    }
    return sn_defer(cx, close_stream, stream) ? stream : NULL;
}

FILE *sn_open_temporary(sn_context *cx)
{
    const char *folder = getenv("TMPDIR");
    char *path = sn_format(cx, "%s/sinew-XXXXXX", folder && *folder ? folder : "/tmp");
    if (!path) {
        return NULL;
    }
    const int descriptor = mkstemp(path);
    if (descriptor < 0) {
        sn_fail_system(cx, path, "make a temporary file", "set TMPDIR to a writable folder");
        return NULL;
    }
    unlink(path);
    FILE *stream = fdopen(descriptor, "w+b");
    if (!stream) {
        close(descriptor);
        sn_fail_memory(cx);
        return NULL;
    }
    return sn_defer(cx, close_stream, stream) ? stream : NULL;
}

FILE *sn_open_seekable(sn_context *cx, const char *path)
{
    FILE *stream = sn_open_input(cx, path);
    struct stat status;
    if (!stream ||
        (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && ftello(stream) == 0)) {
        return stream;
    }
    FILE *copy = sn_open_temporary(cx);
    char buffer[1 << 16];
    size_t size = 0;
    while (copy && !ferror(copy) && (size = fread(buffer, 1, sizeof buffer, stream)) > 0) {
        fwrite(buffer, 1, size, copy);
    }
    if (ferror(stream)) {
        sn_fail_system(cx, sn_input_name(path), "read", "give the path of a readable file");
    } else if (copy && (ferror(copy) || fseeko(copy, 0, SEEK_SET) != 0)) {
        sn_fail_system(cx, sn_input_name(path), "keep a copy", "set TMPDIR to a folder with space");
    }
    return sn_failed(cx) ? NULL : copy;
}

static sn_bytes refuse_size(sn_context *cx, const char *name)
{
    sn_fail(cx, name, NULL, "larger than the limit of %d MB; split it or make it smaller",
            SN_MAX_DOCUMENT_BYTES >> 20);
    return (sn_bytes){0};
}

sn_bytes sn_read_stream(sn_context *cx, FILE *stream, const char *name)
{
    struct stat status;
    const bool sized = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    if (sized && status.st_size > SN_MAX_DOCUMENT_BYTES) {
        return refuse_size(cx, name);
    }
    size_t capacity = sized ? (size_t)status.st_size + 1 : 1 << 16;
    sn_bytes bytes = {0};
    for (;;) {
        bytes.data = sn_resize(cx, bytes.data, capacity);
        if (!bytes.data) {
            return (sn_bytes){0};
        }
        bytes.size += fread(bytes.data + bytes.size, 1, capacity - bytes.size, stream);
        if (bytes.size < capacity) {
            break;
        }
        if (bytes.size > SN_MAX_DOCUMENT_BYTES) {
            return refuse_size(cx, name);
        }
        capacity = capacity < SN_MAX_DOCUMENT_BYTES / 2 ? capacity * 2 : SN_MAX_DOCUMENT_BYTES + 1;
    }
    if (ferror(stream)) {
        sn_fail_system(cx, name, "read", "give the path of a readable file");
        return (sn_bytes){0};
    }
    return bytes;
}

sn_bytes sn_read_file(sn_context *cx, const char *path)
{
    SN_SCRATCH(scratch, cx);
    FILE *stream = sn_open_input(&scratch, path);
    return stream ? sn_read_stream(cx, stream, sn_input_name(path)) : (sn_bytes){0};
}

bool sn_fail_to_write(sn_context *cx, const char *name)
{
    const char *remedy = "check that the folder exists, is writable and has space";
    if (errno == EPIPE) {
        remedy = "see why the command that reads it stopped";
    } else if (errno == EFBIG) {
        remedy = "raise the limit on a file's size (ulimit -f)";
    }
    return sn_fail_system(cx, name, "write", remedy);
}

bool sn_is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *sn_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *sn_extension(const char *path)
{
    const char *dot = strrchr(sn_file_name(path), '.');
    return dot ? dot + 1 : "";
}

bool sn_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *sn_path_beside(sn_context *cx, const char *file, const char *name)
{
    if (name[0] == '/' || sn_is_standard_stream(file) || sn_is_descriptor_path(file)) {
        return sn_copy_text(cx, name);
    }
    return sn_format(cx, "%.*s%s", (int)(sn_file_name(file) - file), file, name);
}

/* Both paths are absolute and `folder` ends with a slash. */
static const char *relative_path(sn_context *cx, const char *folder, const char *target)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == target[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    const char *path = sn_copy_text(cx, target + shared);
    for (const char *at = folder + shared; *at && path; at++) {
        path = *at == '/' ? sn_format(cx, "../%s", path) : path;
    }
    return path;
}

const char *sn_path_from(sn_context *cx, const char *file, const char *target)
{
    if (sn_is_standard_stream(file) || target[0] == '/') {
        return target;
    }
    const char *folder = sn_path_beside(cx, file, ".");
    char *real_folder = folder ? realpath(folder, NULL) : NULL;
    char *real_target = realpath(target, NULL);
    const char *path = target;
    if (real_folder && real_target) {
        folder = sn_format(cx, "%s%s", real_folder, real_folder[1] ? "/" : "");
        path = folder ? relative_path(cx, folder, real_target) : NULL;
    }
    free(real_folder);
    free(real_target);
    return path;
}
