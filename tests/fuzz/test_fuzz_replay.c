/* Gives each fuzz target its seeds, which it must accept, and what the fuzzer has found. */
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "fuzz/trial.h"
#include "support/support.h"

/* Returns how many files there were. */
static size_t replay(const fuzz_bench *bench, const char *folder, fuzz_verdict worst)
{
    glob_t files = {0};
    glob(sn_format(cx, "%s/tests/fuzz/%s/*", getenv("PROJECT"), folder), 0, NULL, &files);
    int failures = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const sn_bytes input = sn_read_file(cx, files.gl_pathv[i]);
        assert_no_error();
        /* A sanitizer's report follows the name of the file that caused it. */
        print_message("%s/%s\n", folder, sn_file_name(files.gl_pathv[i]));
        sn_diagnostics outcome;
        if (fuzz_bench_try(bench, input, &outcome) > worst) {
            print_error("  %s\n", outcome.message);
            failures++;
        }
    }
    const size_t count = files.gl_pathc;
    globfree(&files);
    assert_int_equal(failures, 0);
    return count;
}

static void seeds_are_accepted_and_findings_do_no_harm(void **state)
{
    const fuzz_target *target = *state;
    const fuzz_bench *bench = fuzz_bench_create(cx, target);
    assert_no_error();
    assert_true(replay(bench, sn_format(cx, "seeds/%s", target->name), FUZZ_ACCEPTED) > 0);
    replay(bench, sn_format(cx, "findings/%s", target->name), FUZZ_REFUSED);
}

static fuzz_verdict try_scene_with(const fuzz_bench *bench, const char *rig,
                                   sn_diagnostics *outcome)
{
    write_json("scene.json",
               sn_format(cx, "{'schema':'sinew.scene/1','layers':[{'rig':'%s'}]}", rig));
    return fuzz_bench_try(bench, sn_read_file(cx, "scene.json"), outcome);
}

static void targets_cannot_read_outside_their_folder(void **state)
{
    const fuzz_bench *bench = fuzz_bench_create(cx, &FUZZ_RIG);
    char here[1024];
    assert_non_null(getcwd(here, sizeof here));
    assert_exit(0, "cp \"$FIXTURES/porter.rig.json\" porter.json");
    sn_diagnostics outcome;
    assert_int_equal(try_scene_with(bench, "porter.json", &outcome), FUZZ_ACCEPTED);
    const char *const outside[] = {sn_format(cx, "%s/porter.json", here),
                                   sn_format(cx, "../%s/porter.json", sn_file_name(here))};
    for (int i = 0; i < SN_COUNT(outside); i++) {
        assert_int_equal(try_scene_with(bench, outside[i], &outcome), FUZZ_REFUSED);
        assert_contains(outcome.message, "Permission denied");
    }
}

int main(void)
{
    int failures = 0;
    for (int i = 0; FUZZ_TARGETS[i]; i++) {
        const struct CMUnitTest tests[] = {{FUZZ_TARGETS[i]->name,
                                            seeds_are_accepted_and_findings_do_no_harm, begin_test,
                                            end_test, (void *)FUZZ_TARGETS[i]}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {TEST(targets_cannot_read_outside_their_folder)};
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}
