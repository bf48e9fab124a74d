/* What names mean. */
#include "build/recognise/figure.h"

static const char *meaning_of(const sn_vocabulary *vocabulary, const char *name)
{
    const sn_meaning meaning = sn_name_read(vocabulary, name, false);
    const char *const values[] = {[SN_MEANS_PART] = (SN_ROLE_WORDS),
                                  [SN_MEANS_JOINT] = SN_JOINT_WORDS,
                                  [SN_MEANS_SOCKET] = SN_SOCKET_WORDS,
                                  [SN_MEANS_VIEW] = SN_VIEW_WORDS,
                                  [SN_MEANS_BACKDROP] = NULL};
    const sn_phrase kind =
        sn_nth_word("nothing unknown part joint socket view guides backdrop", meaning.kind);
    if (!values[meaning.kind]) {
        return sn_copy_text(cx, kind.text);
    }
    return sn_format(cx, "%s %s %s%s%s", kind.text,
                     sn_nth_word(values[meaning.kind], meaning.value).text,
                     sn_nth_word(SN_LABEL_WORDS, meaning.label).text, meaning.variant[0] ? " " : "",
                     meaning.variant);
}

static void names_mean_what_artists_mean(void **state)
{
    static const char *const CASES[][2] = {
        {"q_upperArmL", "part upperArm left"},
        {"pants_x5F_back_2_", "part leg far"},
        {"Thigh_00000012345678901234567890000001234567890123456789_", "part upperLeg none"},
        {"armRight_FL_FL", "part arm right"},
        {"Righthand", "part hand right"},
        {"R. ForeArm copy 2", "part lowerArm right"},
        {"mixamorig:LeftUpLeg", "part upperLeg left"},
        {"Accessories/Shoe/Flat-Sneaker", "part foot none"},
        {"coat sleeve", "part arm none"},
        {"head hair", "part hairFront none"},
        {"EYEBROWS", "part brow none"},
        {"torsoOverArm", "part torsoOverArm none"},
        {"strapL", "part torsoOverArm left"},
        {"f_handR_thumbsUp", "part hand right thumbsup"},
        {"hairBack_2", "part hairBack far 2"},
        {"hairBack_2_", "part hairBack far"},
        {"f_mouth", "part mouth none"},
        {"mouth_F", "part mouth none f"},
        {"mouth_L", "part mouth left l"},
        {"mouth_half", "part mouth none half"},
        {"eyeL_closed", "part eye left closed"},
        {"eyeL_open", "part eye left"},
        {"s_jointFingertipR", "joint fingertip right"},
        {"jointTailTip", "joint tailTip none"},
        {"f_socket_leftGrip", "socket grip left"},
        {"view_threeQuarter", "view threeQuarter none"},
        {"Background", "backdrop"},
        {"Symbol_8_0_Layer0_0_FILL", "nothing"},
        {"path1234-5", "nothing"},
        {"Ellipse 12", "nothing"},
        {"handball", "unknown"},
        {"charm", "unknown"},
        {"pearl", "unknown"},
        {"\xe9\xa0\xad", "unknown"},
    };
    const sn_vocabulary *vocabulary = sn_vocabulary_load(cx);
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_string_equal(meaning_of(vocabulary, CASES[i][0]), CASES[i][1]);
    }
}

static void order_case_and_separators_do_not_matter(void **state)
{
    static const char *const SPELLINGS[][3] = {
        {"left", "lower", "arm"}, {"Left", "Lower", "Arm"}, {"LEFT", "LOWER", "ARM"}};
    static const char *const SEPARATORS[] = {"", " ", "_", "-", ".", " / ", "_x5F_", "_x0020_"};
    static const char *const SUFFIXES[] = {"", "_1_", "-2", "_3", " copy", ".001"};
    const sn_vocabulary *vocabulary = sn_vocabulary_load(cx);
    for (int i = 0; i < 300; i++) {
        const char *const *words = SPELLINGS[random_below(SN_COUNT(SPELLINGS))];
        const char *separator = SEPARATORS[random_below(SN_COUNT(SEPARATORS))];
        const int first = random_below(3);
        const int second = (first + 1 + random_below(2)) % 3;
        const char *name =
            sn_format(cx, "%s%s%s%s%s%s", words[first], separator, words[second], separator,
                      words[3 - first - second], SUFFIXES[random_below(SN_COUNT(SUFFIXES))]);
        assert_string_equal(meaning_of(vocabulary, name), "part lowerArm left");
    }
}

static void every_word_of_the_report_reads_back(void **state)
{
    const sn_vocabulary *vocabulary = sn_vocabulary_load(cx);
    for (int role = SN_ROLE_HIPS; role < SN_ROLE_COUNT; role++) {
        const sn_meaning meaning =
            sn_name_read(vocabulary, sn_nth_word(SN_ROLE_WORDS, role).text, false);
        assert_true(meaning.kind == SN_MEANS_PART && meaning.is_exact);
        assert_int_equal(meaning.value, role);
    }
    for (int joint = 0; joint < SN_JOINT_COUNT; joint++) {
        const sn_phrase name = sn_sided_word(SN_JOINT_WORDS, joint, SN_SIDE_LEFT);
        assert_int_equal(sn_name_read(vocabulary, name.text, false).joint, joint);
    }
}

static void any_bytes_are_a_name(void **state)
{
    const sn_vocabulary *vocabulary = sn_vocabulary_load(cx);
    static const char LETTERS[] = "armlegLR_x5F01 \xc3\xa9";
    for (int i = 0; i < 200; i++) {
        char name[500] = {0};
        for (int k = random_below(SN_COUNT(name)) - 1; k >= 0; k--) {
            name[k] = LETTERS[random_below(SN_COUNT(LETTERS) - 1)];
        }
        assert_in_range(sn_name_read(vocabulary, name, i % 2).kind, SN_MEANS_NOTHING,
                        SN_MEANS_BACKDROP);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(names_mean_what_artists_mean),
        TEST(order_case_and_separators_do_not_matter),
        TEST(every_word_of_the_report_reads_back),
        TEST(any_bytes_are_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
