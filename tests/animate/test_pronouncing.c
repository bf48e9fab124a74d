/* From text to words and sounds. */
#include "support/support.h"

#include "animate/speech/numbers.h"
#include "animate/speech/words.h"

static const char DICTIONARY[] = "b. B IY\nc. S IY\ndoctor D AA K T ER\ndon't D OW N T\n"
                                 "cafe K AE F EY\nread R IY D\nread(2) R EH D\nbook B UH K\n"
                                 "worm W ER M\nfive F AY V\npercent P ER S EH N T\n";

static const char *words_for(const char *token, sn_number_style style)
{
    return sn_skip_spaces(sn_say_numbers(cx, token, style));
}

static void figures_become_words(void **state)
{
    const char *usual[][2] = {
        {"0", "zero "},
        {"1455", "fourteen fifty five "},
        {"1905", "nineteen oh five "},
        {"2,000,013", "two million thirteen "},
        {"3.14", "three point one four "},
        {"21st", "twenty first "},
        {"40th", "fortieth "},
        {"1980s", "nineteen eighties "},
        {"$1.50", "one dollar fifty "},
        {"7:05", "seven oh five "},
        {"007", "zero zero seven "},
    };
    for (int i = 0; i < SN_COUNT(usual); i++) {
        assert_string_equal(words_for(usual[i][0], SN_NUMBER_USUAL), usual[i][1]);
    }
    assert_string_equal(words_for("105", SN_NUMBER_AND), "one hundred and five ");
    assert_string_equal(words_for("911", SN_NUMBER_DIGITS), "nine one one ");
}

/* Each word's first reading, as "text=PHONE PHONE |". */
static const char *sounds_of(const char *language, const char *line)
{
    sn_lexicon *lexicon = sn_lexicon_create(cx, DICTIONARY);
    lexicon->language = language;
    const sn_transcript text = {.passage_count = 1, .passages = &(sn_passage){.text = line}};
    sn_word_list words;
    assert_true(sn_words_split(cx, lexicon, &text, &words));
    const char *list = "";
    for (int i = 0; i < words.count; i++) {
        for (const char *at = words.items[i].readings.items[0]; *at; at++) {
            list = sn_format(cx, "%s%s%s", list, sn_phone_name(*at), at[1] ? " " : "|");
        }
    }
    return list;
}

static void english_of_every_kind_gets_sounds(void **state)
{
    assert_string_equal(sounds_of(NULL, "“Don’t,” [sighs] Dr. CAFÉ—read…"),
                        "D OW N T|D AA K T ER|K AE F EY|R IY D|");
    assert_string_equal(sounds_of(NULL, "BBC 5% bookworm worming"),
                        "B IY B IY S IY|F AY V P ER S EH N T|B UH K W ER M|W ER M IH NG|");
    assert_string_equal(sounds_of(NULL, "Phlumbe snoke"), "F L AH M B|S N OW K|");
    assert_int_equal(sn_lexicon_read(cx, sn_lexicon_create(cx, DICTIONARY), "Read").count, 2);
}

static void other_languages_open_on_each_vowel_group(void **state)
{
    assert_string_equal(sounds_of("es", "¡Bueno, mamá!"), "B W EH N OW|M AA M AA|");
    assert_string_equal(sounds_of("ru", "Папа"), "P AA P AA|");
    assert_string_equal(sounds_of("ja", "うみ。パン"), "UW M IY|P AA N|");
    assert_string_equal(sounds_of("ko", "봄"), "B OW M|");
}

static void words_fill_their_times_and_subtitles_do_not_drawl(void **state)
{
    sn_passage passages[] = {{"book", 1, 1, .tight = true},
                             {"worm", 1, 1.6, .tight = true},
                             {"five", 2, 4, .tight = true},
                             {"read book", 5, 20}};
    const sn_transcript text = {.passage_count = SN_COUNT(passages), .passages = passages};
    sn_word_list words;
    sn_sound_list sounds = {0};
    sn_passage_list timed = {0};
    assert_true(sn_words_split(cx, sn_lexicon_create(cx, DICTIONARY), &text, &words));
    assert_true(sn_words_time(cx, &text, words.items, words.count, &sounds, &timed));
    assert_int_equal(timed.count, 5);
    assert_true(timed.items[0].end - timed.items[0].start > 0.05);
    assert_near(timed.items[2].end, 4, 1e-9);
    assert_true(sounds.items[7].phone == SN_PHONE_AY);
    assert_true(sounds.items[7].end - sounds.items[7].start > 1.5);
    assert_true(timed.items[4].end < 6.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(figures_become_words),
        TEST(english_of_every_kind_gets_sounds),
        TEST(other_languages_open_on_each_vowel_group),
        TEST(words_fill_their_times_and_subtitles_do_not_drawl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
