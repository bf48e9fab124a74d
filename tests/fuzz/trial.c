#include "fuzz/trial.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "fuzz/fence.h"

static const char BESIDE[] = FIXTURES "/../fuzz/beside";

const fuzz_target *const FUZZ_TARGETS[] = {
    &FUZZ_BVH, &FUZZ_CHARACTER, &FUZZ_KEYPOINTS, &FUZZ_MOTION, &FUZZ_OPENRASTER,
    &FUZZ_PSD, &FUZZ_RIG,       &FUZZ_SVG,       &FUZZ_TRACE,  &FUZZ_TRANSCRIPT,
    NULL};

struct fuzz_bench {
    const fuzz_target *target;
    const void *prepared;
    char folder[PATH_MAX];
    char home[PATH_MAX]; /* the working folder between trials */
};

bool fuzz_promise(fuzz_trial *trial, bool holds, const char *promise)
{
    if (!holds && sn_failed(trial->cx)) {
        sn_fail_within(trial->cx, "broken promise", promise);
    } else if (!holds) {
        sn_fail(trial->cx, "broken promise", NULL, "%s", promise);
    }
    trial->is_promise_broken |= !holds;
    return holds;
}

bool fuzz_input_has(const fuzz_trial *trial, const char *text)
{
    return memmem(trial->input.data, trial->input.size, text, strlen(text)) != NULL;
}

static bool write_file(sn_context *cx, const char *path, sn_bytes bytes)
{
    /* Some file systems flush a file that is written over. */
    remove(path);
    FILE *stream = fopen(path, "wb");
    const bool is_written = stream && fwrite(bytes.data, 1, bytes.size, stream) == bytes.size;
    return (stream && fclose(stream) == 0 && is_written) ||
           sn_fail_system(cx, path, "write", "set TMPDIR to a folder with space");
}

static bool go_to(sn_context *cx, const char *folder)
{
    return chdir(folder) == 0 || sn_fail_system(cx, folder, "enter", "check that it is there");
}

static bool copy_neighbours(sn_context *cx)
{
    DIR *folder = opendir(BESIDE);
    if (!folder) {
        return sn_fail_system(cx, BESIDE, "list", "keep the checkout where it was built");
    }
    for (const struct dirent *entry; !sn_failed(cx) && (entry = readdir(folder));) {
        if (entry->d_name[0] != '.') {
            const char *path = sn_format(cx, "%s/%s", BESIDE, entry->d_name);
            const sn_bytes bytes = path ? sn_read_file(cx, path) : (sn_bytes){0};
            if (bytes.data) {
                write_file(cx, entry->d_name, bytes);
            }
        }
    }
    closedir(folder);
    return !sn_failed(cx);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void *folder)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

fuzz_bench *fuzz_bench_create(sn_context *cx, const fuzz_target *target)
{
    const char *parent = getenv("TMPDIR");
    char *pattern = sn_format(cx, "%s/sinew-fuzz-XXXXXX", parent && *parent ? parent : "/tmp");
    fuzz_bench *bench = SN_NEW(cx, fuzz_bench, 1);
    if (!pattern || !bench) {
        return NULL;
    }
    if (!mkdtemp(pattern) || !realpath(pattern, bench->folder) ||
        !getcwd(bench->home, sizeof bench->home) || !freopen("/dev/null", "rb", stdin)) {
        sn_fail_system(cx, pattern, "make a folder", "set TMPDIR to a writable folder");
        return NULL;
    }
    bench->target = target;
    if (sn_defer(cx, remove_folder, bench->folder) && go_to(cx, bench->folder) &&
        copy_neighbours(cx) && target->prepare) {
        bench->prepared = target->prepare(cx);
    }
    return go_to(cx, bench->home) && !sn_failed(cx) ? bench : NULL;
}

/* With no listener, warnings would not be put into words. */
static void drop_warning(void *user, const char *message)
{
    (void)user;
    (void)message;
}

fuzz_verdict fuzz_bench_try(const fuzz_bench *bench, sn_bytes input, sn_diagnostics *outcome)
{
    *outcome = (sn_diagnostics){.warn = drop_warning};
    sn_context cx = sn_context_make(outcome);
    fuzz_trial trial = {.cx = &cx, .input = input, .prepared = bench->prepared};
    if (!go_to(&cx, bench->folder) || !write_file(&cx, FUZZ_INPUT, input)) {
        return FUZZ_FAULTY;
    }
    fence_in(bench->folder);
    const bool is_accepted = bench->target->run(&trial);
    sn_context_release(&cx);
    fence_in(NULL);
    fuzz_promise(&trial, is_accepted != sn_failed(&cx), "a refusal, and only that, has an error");
    fuzz_promise(&trial, outcome->error != SN_ERROR_MEMORY, "a small file needs little memory");
    if (!go_to(&cx, bench->home) || trial.is_promise_broken) {
        return FUZZ_FAULTY;
    }
    return is_accepted ? FUZZ_ACCEPTED : FUZZ_REFUSED;
}
