/* The quick ways of reading and writing JSON, against the libraries that they stand in for. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "base/number.h"
#include "formats/json/json.h"
#include "formats/json/json_plain.h"
#include "support/support.h"

static const char VARIED[] = "{\"a\": [1, -0, 2.5e-3, 1E+2, 0.30000000000000004, 3e10, -3e10],\r\n"
                             "\t\"\": {}, \"b\\\"\\\\\": [[], [true, false, null]],"
                             "\"c\": \"\xC3\xA9\\/\\b\\f\\n\\r\\t\", \"a\": \"\"}";

static void assert_same_text(const char *ours, const char *theirs)
{
    assert_string_equal(ours ? ours : "(none)", theirs ? theirs : "(none)");
}

static void assert_same_tree(const cJSON *ours, const cJSON *theirs)
{
    for (; ours && theirs; ours = ours->next, theirs = theirs->next) {
        assert_int_equal(ours->type, theirs->type);
        assert_int_equal(ours->valueint, theirs->valueint);
        assert_memory_equal(&ours->valuedouble, &theirs->valuedouble, sizeof(double));
        assert_same_text(ours->string, theirs->string);
        assert_same_text(ours->valuestring, theirs->valuestring);
        assert_same_tree(ours->child, theirs->child);
    }
    assert_true(!ours && !theirs);
}

/* Whether the quick parser takes the text; if it does, cJSON must make the same of it. */
static bool is_plain(const char *text)
{
    SN_SCRATCH(scratch, cx);
    const cJSON *ours = sn_json_parse_plain(&scratch, sn_copy_text(&scratch, text));
    if (ours) {
        cJSON *theirs = cJSON_ParseWithOpts(text, NULL, true);
        assert_same_tree(ours, theirs);
        cJSON_Delete(theirs);
    }
    assert_no_error();
    return ours != NULL;
}

static void usual_documents_give_the_tree_that_cjson_does(void **state)
{
    assert_true(is_plain(VARIED));
    assert_true(is_plain(shell("cat \"$FIXTURES/everything.rig.json\"").out));
    assert_true(is_plain(shell("jq -n '[range(900) | \"x\" * . // \"\"]'").out));
}

static void no_damaged_text_is_read_otherwise_than_by_cjson(void **state)
{
    static const char MARKS[] = "{}[]\",:\\-+.eEu0 tn";
    for (size_t at = 0; at < strlen(VARIED); at++) {
        assert_false(is_plain(sn_copy_span(cx, VARIED, at)));
        char *changed = sn_copy_text(cx, VARIED);
        for (const char *mark = MARKS; *mark; mark++) {
            changed[at] = *mark;
            is_plain(changed);
        }
    }
}

static void unusual_documents_are_left_to_cjson(void **state)
{
    const char *escaped = "[\"\\u00e9\"]";
    assert_false(is_plain(escaped));
    const sn_json list = sn_json_parse(cx, cx, escaped, "a.json", 1);
    assert_string_equal(sn_json_text(sn_json_first(list), ""), "\xC3\xA9");

    char deep[201] = {0};
    memset(deep, '[', 100);
    memset(deep + 100, ']', 100);
    assert_false(is_plain(deep));
    assert_true(sn_json_has(sn_json_parse(cx, cx, deep, "a.json", 1)));
}

static void numbers_are_written_as_by_printf_and_read_as_by_strtod(void **state)
{
    for (int i = 0; i < 20000; i++) {
        const int decimals = random_below(16);
        const double scaled = rint(random_between(-1, 1) * pow(10, random_below(15)));
        const double value = scaled / pow(10, decimals) + 0.0;
        char ours[SN_NUMBER_SIZE];
        char theirs[SN_NUMBER_SIZE];
        const int length = sn_print_number(ours, value, decimals);
        assert_int_equal(length, strlen(ours));
        snprintf(theirs, sizeof theirs, "%#.*f", decimals, value);
        assert_memory_equal(ours, theirs, (size_t)length);
        assert_int_equal(strspn(theirs + length, ".0"), strlen(theirs + length));
        assert_false(strchr(ours, '.') && strchr(".0", ours[length - 1]));

        double read = 0;
        snprintf(theirs, sizeof theirs, "%.*g", 1 + random_below(24), value / 7);
        assert_true(sn_parse_number(theirs, &read));
        assert_near(read, strtod(theirs, NULL), 0);
    }
}

static void base64_is_read_back_whatever_its_length_and_spaces(void **state)
{
    uint8_t data[60];
    for (size_t size = 1; size <= sizeof data; size++) {
        char text[2 * sizeof data] = {0};
        data[size - 1] = (uint8_t)random_below(256);
        const int split = random_below((int)sn_base64_encode(text, data, size));
        const char *texts[] = {text, sn_format(cx, "%.*s\r\n%s", split, text, text + split)};
        for (int i = 0; i < SN_COUNT(texts); i++) {
            const sn_bytes read = sn_base64_decode(cx, texts[i]);
            assert_int_equal(read.size, size);
            assert_memory_equal(read.data, data, size);
        }
        text[split] = (char)(size % 2 ? '*' : 0xC1);
        assert_null(sn_base64_decode(cx, text).data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(usual_documents_give_the_tree_that_cjson_does),
        TEST(no_damaged_text_is_read_otherwise_than_by_cjson),
        TEST(unusual_documents_are_left_to_cjson),
        TEST(numbers_are_written_as_by_printf_and_read_as_by_strtod),
        TEST(base64_is_read_back_whatever_its_length_and_spaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
