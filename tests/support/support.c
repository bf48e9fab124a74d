#include "support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "sinew/formats.h"

sn_context *cx;

static sn_diagnostics diagnostics;
static sn_context context;
static const char *warned;
static char *folder;
static uint64_t random_state;

static void keep_warning(void *user, const char *message)
{
    warned = sn_format(cx, "%s%s\n", warned, message);
}

const char *warnings(void)
{
    return warned;
}

int begin_test(void **state)
{
    diagnostics = (sn_diagnostics){.warn = keep_warning};
    context = sn_context_make(&diagnostics);
    cx = &context;
    warned = "";
    random_state = 1;
    if (!getenv("FIXTURES")) {
        setenv("PATH", sn_format(cx, "%s:%s", BINARY_FOLDER, getenv("PATH")), 1);
    }
    setenv("PROJECT", PROJECT_FOLDER, 1);
    setenv("FIXTURES", PROJECT_FOLDER "/tests/fixtures", 1);
    setenv("SHARED", PROJECT_FOLDER "/../shared", 1);
    setenv("MODULES", MODULE_FOLDER, 1);
    /* A sanitizer's report must not look like a refusal, which exits 1. */
    setenv("ASAN_OPTIONS", "exitcode=99:verify_asan_link_order=0", 1);
    setenv("TSAN_OPTIONS", "exitcode=99:suppressions='" PROJECT_FOLDER "/tests/support/races.supp'",
           1);
    setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1", 1);
    folder = sn_format(cx, "%s/sinew-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

int end_test(void **state)
{
    const int failed = chdir("/") || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    sn_context_release(cx);
    return failed;
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%.2000s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

void check_error(const char *text, const char *file, int line)
{
    check_contains(diagnostics.message, text, file, line);
    diagnostics.error = SN_ERROR_NONE;
    diagnostics.message[0] = '\0';
}

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", value, tolerance, expected);
        _fail(file, line);
    }
}

double random_between(double low, double high)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(random_state >> 11) / 9007199254740992.0;
}

int random_below(int limit)
{
    return (int)random_between(0, limit);
}

void write_text(const char *path, const char *text)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    fputs(text, stream);
    assert_int_equal(fclose(stream), 0);
}

void write_json(const char *path, const char *text)
{
    char *json = sn_copy_text(cx, text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, json);
}

const char *read_text(const char *path)
{
    const sn_bytes bytes = sn_read_file(cx, path);
    assert_non_null(bytes.data);
    return sn_copy_span(cx, (const char *)bytes.data, bytes.size);
}

shell_result shell(const char *format, ...)
{
    char script[16384];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(script, sizeof script, format, arguments);
    va_end(arguments);

    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && freopen(".out", "w", stdout) &&
            freopen(".err", "w", stderr)) {
            execlp("bash", "bash", "-o", "pipefail", "-c", script, (char *)NULL);
        }
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return (shell_result){code, read_text(".out"), read_text(".err")};
}

shell_result check_exit(int status, shell_result result, const char *file, int line)
{
    if (result.status != status) {
        print_error("exit %d, not %d:\n%.3000s\n", result.status, status, result.err);
        _fail(file, line);
    }
    return result;
}

double number_in(const char *text)
{
    double value = 0;
    if (!sn_parse_number(text, &value)) {
        fail_msg("not a number: %.200s", text);
    }
    return value;
}

void require_shared(void)
{
    if (!sn_is_regular_file(PROJECT_FOLDER "/../shared/README.md")) {
        print_message("skipped: ../shared is not beside the checkout\n");
        skip();
    }
}

void write_png(const char *path, const sn_image *image)
{
    size_t size = 0;
    const uint8_t *png = sn_png_encode(cx, image, &size);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(png, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}
