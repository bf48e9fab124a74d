/* examples/cluster, by way of GNU parallel. */
#include "support/support.h"

#define FILM "'a film {}.mp4'"
#define LOOK "--width 96 --audio line.wav"
#define RUN                                                                                        \
    "HOME=$PWD PATH=$PWD/flaky:$PATH SHARD_FRAMES=7 \"$PROJECT/examples/cluster/with-parallel\" "  \
    "trace.json " FILM " " LOOK

/* The shard of frames 7 to 13 fails as many times as there are lines in "failures". */
static void prepare(int failures)
{
    assert_exit(0,
                "rig-build \"$FIXTURES/porter.rig.json\" | weights-solve -o rig.json;"
                " pose-trace rig.json \"$PROJECT/tests/fuzz/beside/reach.json\" --fps 30"
                " --duration 1 -o trace.json; espeak-ng -w line.wav Hello;"
                " mkdir flaky; ln -s \"$(command -v render-skin)\" real; seq %d > failures",
                failures);
    write_text("flaky/render-skin", "#!/bin/bash\n"
                                    "echo \"$*\" >> calls\n"
                                    "if [[ $* == *7:13* && -s failures ]]; then\n"
                                    "    sed -i 1d failures; exit 1\n"
                                    "fi\n"
                                    "exec ./real \"$@\"\n");
    assert_exit(0, "chmod +x flaky/render-skin");
}

static const char *frame_times(const char *file)
{
    return assert_exit(
               0, "ffprobe -v error -select_streams v -show_entries packet=pts_time -of csv %s",
               file)
        .out;
}

/* In decibels. */
static double worst_likeness(const char *a, const char *b)
{
    return shell_number("ffmpeg -i %s -i %s -lavfi psnr -f null - 2>&1 | grep -oP 'min:\\K[0-9.]+'",
                        a, b);
}

static double sound_onset(const char *file)
{
    return shell_number("ffmpeg -i %s -af silencedetect=d=0.1 -f null - 2>&1 |"
                        " grep -oPm1 'silence_end: \\K[0-9.]+'",
                        file);
}

static void a_failed_shard_is_tried_again_and_the_film_matches_one_run(void **state)
{
    prepare(2);
    assert_exit(0, RUN " --audio-start 0.4");
    assert_int_equal(shell_number("grep -c 7:13 calls"), 3);
    assert_exit(0, "render-skin trace.json " LOOK " --audio-start 0.4 -o whole.mp4");
    assert_string_equal(frame_times(FILM), frame_times("whole.mp4"));
    assert_true(worst_likeness(FILM, "whole.mp4") > 35);
    assert_near(sound_onset(FILM), sound_onset("whole.mp4"), 0.005);
}

static void a_run_that_gave_up_goes_on_unless_the_options_change(void **state)
{
    prepare(3);
    assert_contains(assert_exit(1, RUN).err, "a shard failed 3 times");
    assert_contains(
        assert_exit(1, "SHARD_FRAMES=7 \"$PROJECT/examples/cluster/step\" join trace.json " FILM)
            .err,
        "shard 1 is missing");
    assert_exit(0, "test ! -e " FILM " && rm calls");
    assert_exit(0, RUN);
    assert_int_equal(shell_number("grep -c -- --frames calls; rm calls"), 1);
    assert_exit(0, RUN " --background red");
    assert_int_equal(shell_number("grep -c -- --frames calls"), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_failed_shard_is_tried_again_and_the_film_matches_one_run),
        TEST(a_run_that_gave_up_goes_on_unless_the_options_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
