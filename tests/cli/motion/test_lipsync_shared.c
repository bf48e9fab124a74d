/* The lipsync command, on people's voices and other programs' transcripts. */
#include "support/support.h"

#define TRANSCRIPTS "\"$SHARED\"/data/transcripts/"
#define CLIP "\"$SHARED\"/data/speech-tuning/lj_001-0020"

static void real_transcripts_give_their_words(void **state)
{
    require_shared();
    const struct {
        const char *arguments, *word;
        int count, index;
        double start;
    } cases[] = {
        {"jfk.whisper-cpp-full.json", "ask", 22, 5, 3.29},
        {"jfk.whisper-segments.json", "And", 22, 0, 0},
        {"jfk.whisper-segments.srt", "And", 22, 0, 0},
        {"jfk.whisper-segments.vtt", "And", 22, 0, 0},
        {"whisperx-speakers.handmade.json --speaker SPEAKER_01", "second", 2, 0, 1.35},
        {"youtube-inline.vtt", "happen", 8, 4, 304.379},
        {"lj_001-0004.mfa.TextGrid", "block", 14, 2, 0.66},
        {"two-speakers.short.TextGrid --speaker michael", "this", 59, 0, 1.059},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_exit(0, "lipsync " TRANSCRIPTS "%s -o m.json --report r.json", cases[i].arguments);
        assert_int_equal(shell_number("jq '.measured.words | length' r.json"), cases[i].count);
        assert_exit(0, "jq -e '.measured.words[%d] | .word == \"%s\" and .start == %g' r.json",
                    cases[i].index, cases[i].word, cases[i].start);
    }
}

/* "The lower case being in fact invented in the early middle ages" has a b and an m. */
static void a_wrong_word_is_replaced_by_what_is_heard(void **state)
{
    require_shared();
    assert_string_equal(assert_exit(0, "lipsync " CLIP ".wav -d " CLIP ".txt -o right.json").err,
                        "");
    const shell_result result = assert_exit(0, "sed 's/middle/chocolate/; s/fact/russia/' " CLIP
                                               ".txt | lipsync " CLIP ".wav -d - -o wrong.json");
    assert_contains(result.err, "written \"russia\", heard \"fact\"");
    assert_near(shell_number("jq '.closures[-1][1]' wrong.json"),
                shell_number("jq '.closures[-1][1]' right.json"), 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(real_transcripts_give_their_words),
        TEST(a_wrong_word_is_replaced_by_what_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
