/* A full disk, a closed pipe and a signal leave no file, and an old one as it was. */
#include <signal.h>
#include <string.h>

#include "sinew/output.h"
#include "support/jobs.h"

/* The folder "out" holds an old out.d, and an old result if that is a single file. */
static const char *prepare(const job *work)
{
    const bool is_one_file = strchr(work->out, '.') && !strchr(work->out, '%');
    return assert_exit(0,
                       "rm -rf out late; mkdir out late; cd out; echo old | tee out.d %s >&2;"
                       " grep -r . | sort",
                       is_one_file ? work->out : "")
        .out;
}

static void assert_untouched(const job *work, const char *before)
{
    const char *after = shell("cd out; grep -r . | sort; find . -mindepth 1 -empty").out;
    if (strcmp(before, after) != 0) {
        fail_msg("%s -o %s left:\n%.500s", work->line, work->out, after);
    }
}

static void fill_the_disk(const job *work, const char *before)
{
    /* Messages go through a pipe, to which the limit does not apply. */
    const shell_result result =
        assert_exit(1, "cd out; prlimit --fsize=100 %s -o %s --depfile out.d 2>&1 | cat >&2",
                    work->line, work->out);
    assert_contains(result.err, ": File too large; ");
    assert_untouched(work, before);
}

static void close_the_pipe(const job *work, const char *before)
{
    const shell_result result = assert_exit(
        1, "cd out; exec 3> >(:); wait $!; %s -f %s --junit out.d >&3", work->line, work->stream);
    assert_contains(result.err, "<stdout>: cannot write: Broken pipe; see why");
    assert_untouched(work, before);
}

/* The command is held at its last file, a pipe that no one reads, with all the others written. */
static void interrupt(const job *work, const char *before, int signal_number)
{
    assert_exit(128 + signal_number,
                "mkfifo late/pipe; cd out; env --default-signal %s -o %s --junit ../late/junit.xml"
                " --depfile ../late/pipe &"
                " until compgen -G '../late/.sinew*' || [ -z \"$(jobs -r)\" ]; do sleep 0.01; done;"
                " kill -%d $!; wait $!",
                work->line, work->out, signal_number);
    assert_untouched(work, before);
    assert_string_equal(shell("ls -A late").out, "pipe\n");
}

static void every_kind_of_output_is_whole_or_absent(void **state)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};
    make_job_inputs();
    for (int i = 0; i < JOB_COUNT && !JOBS[i].is_new_reader; i++) {
        const char *before = prepare(&JOBS[i]);
        fill_the_disk(&JOBS[i], before);
        if (JOBS[i].stream) {
            close_the_pipe(&JOBS[i], before);
        }
        interrupt(&JOBS[i], before, signals[i % SN_COUNT(signals)]);
    }
}

static void one_full_device_holds_back_the_other_files(void **state)
{
    const char *const flags[] = {"-o", "--report", "--junit", "--depfile"};
    for (int i = 0; i < SN_COUNT(flags); i++) {
        const shell_result result = assert_exit(
            1,
            "pose-trace \"$FIXTURES/everything.rig.json\" -o a --report b --junit c --depfile d"
            " %s /dev/full",
            flags[i]);
        assert_contains(result.err, "/dev/full: cannot write: No space left on device; check");
        assert_string_equal(shell("ls -A").out, ".err\n.out\n");
    }
    assert_contains(assert_exit(1, "rig-build --help > /dev/full").err, "No space left");
}

static void a_closed_stream_is_not_mistaken_for_a_file(void **state)
{
    assert_contains(assert_exit(1, "rig-build \"$FIXTURES/stick.rig.json\" --report r >&-").err,
                    "<stdout>: cannot write");
    /* This warns while its trace is open. */
    assert_exit(0, "pose-trace \"$FIXTURES/everything.rig.json\" -f ogs -o t 2>&- && jq . t");
}

static void a_file_that_cannot_be_renamed_brings_the_old_ones_back(void **state)
{
    const char *const names[] = {"blocked", "old", "new"};
    write_text("old", "old");
    sn_outputs *outputs = sn_outputs_create(cx);
    for (int i = 0; i < SN_COUNT(names); i++) {
        fputs("new", sn_outputs_open(cx, outputs, names[i]));
    }
    assert_exit(0, "mkdir blocked");
    assert_false(sn_outputs_commit(cx, outputs));
    assert_error("blocked: cannot replace");
    assert_string_equal(shell("ls -A; cat old").out, ".err\n.out\nblocked\nold\nold");
}

static void nothing_is_made_once_the_outputs_are_abandoned(void **state)
{
    sn_outputs *outputs = sn_outputs_create(cx);
    sn_outputs_abandon(outputs);
    assert_null(sn_outputs_open(cx, outputs, "late"));
    assert_error("late: cannot write");
    assert_string_equal(shell("ls -A").out, ".err\n.out\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_output_is_whole_or_absent),
        TEST(one_full_device_holds_back_the_other_files),
        TEST(a_closed_stream_is_not_mistaken_for_a_file),
        TEST(a_file_that_cannot_be_renamed_brings_the_old_ones_back),
        TEST(nothing_is_made_once_the_outputs_are_abandoned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
