/* Shared by all tests: a context, a scratch folder, seeded numbers and a shell. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/text.h"
#include "sinew/image.h"

/* Fresh for each test, which also runs in an empty folder of its own. */
extern sn_context *cx;

int begin_test(void **state);
int end_test(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, begin_test, end_test)

/* The warnings given through `cx` so far, one a line. */
const char *warnings(void);

/* Asserts that `cx` holds an error with this text in it, and clears the error. */
#define assert_error(text) check_error(text, __FILE__, __LINE__)
#define assert_no_error() assert_string_equal(cx->diagnostics->message, "")
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)

void check_error(const char *text, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *file, int line);

/* The same sequence in every test. */
double random_between(double low, double high);
int random_below(int limit);

void write_text(const char *path, const char *text);
/* Writes JSON typed with ' in place of ". */
void write_json(const char *path, const char *text);
void write_png(const char *path, const sn_image *image);
const char *read_text(const char *path);

typedef struct shell_result {
    int status;
    const char *out, *err;
} shell_result;

/* Runs bash with pipefail and the built commands on PATH. $PROJECT is the checkout, $FIXTURES
 * its tests/fixtures, $SHARED the outside data and $MODULES the libraries to preload. */
shell_result shell(const char *format, ...) SN_PRINTF(1, 2);

/* As shell(), failing the test, with the messages shown, on any other exit code. */
#define assert_exit(status, ...) check_exit(status, shell(__VA_ARGS__), __FILE__, __LINE__)
shell_result check_exit(int status, shell_result result, const char *file, int line);

/* The number that a shell command prints. */
#define shell_number(...) number_in(assert_exit(0, __VA_ARGS__).out)
double number_in(const char *text);

/* Skips the test unless the outside data lies beside the checkout. */
void require_shared(void);

#endif
