/* Input past a stated limit is refused for that reason, within 1 GB. scripts/bench times it. */
#include <string.h>

#include "support/support.h"

#ifdef __SANITIZE_ADDRESS__
#define CAP "" /* the sanitizer reserves terabytes of addresses */
#else
#define CAP "ulimit -v 1048576; "
#endif

static void each_limit_is_named_by_its_refusal(void **state)
{
    char *cases = sn_copy_text(
        cx, assert_exit(0, "/usr/bin/python3 \"$PROJECT/tests/faults/oversize.py\"").out);
    int count = 0;
    for (char *line = strsep(&cases, "\n"); *line; line = strsep(&cases, "\n"), count++) {
        const char *words = strsep(&line, "\t");
        const shell_result result = assert_exit(1, CAP "%s", line);
        assert_contains(result.err, words);
        assert_string_equal(result.out, "");
    }
    assert_true(count > 40);
}

static void an_endless_pipe_is_refused(void **state)
{
    assert_contains(assert_exit(1, CAP "rig-build < <(yes)").err, "limit of 512 MB");
}

static void a_piped_recording_that_claims_any_length_is_read(void **state)
{
    assert_exit(0, "espeak-ng --stdout Oh > plain.wav; ffmpeg -v error -i plain.wav -ar 8000 "
                   "-c:a pcm_u8 -f wav - | cat > narrow.wav");
    assert_exit(0, "lipsync plain.wav -r phonetic && lipsync narrow.wav -r phonetic");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_limit_is_named_by_its_refusal),
        TEST(an_endless_pipe_is_refused),
        TEST(a_piped_recording_that_claims_any_length_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
