#include "formats/svg/selector.h"

#include <string.h>

enum {
    TAG_WEIGHT = 1,
    CLASS_WEIGHT = 1 << 8,
    ID_WEIGHT = 1 << 16
};

static bool is_name_character(char c)
{
    const char lower = sn_lower(c);
    return sn_is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '-' || c == '_' ||
           (unsigned char)c >= 0x80;
}

/* A backslash makes the next character part of the name. NULL if there is no name. */
static const char *scan_name(sn_context *cx, const char **cursor)
{
    const char *end = *cursor;
    while (is_name_character(*end) || (*end == '\\' && end[1])) {
        end += *end == '\\' ? 2 : 1;
    }
    char *name = end > *cursor ? SN_NEW(cx, char, end - *cursor + 1) : NULL;
    for (int length = 0; name && *cursor < end; length++) {
        *cursor += **cursor == '\\';
        name[length] = *(*cursor)++;
    }
    return name;
}

static const char *scan_value(sn_context *cx, const char **cursor)
{
    const char *start = *cursor;
    if (*start != '"' && *start != '\'') {
        return scan_name(cx, cursor);
    }
    const char *end = strchr(start + 1, *start);
    if (!end) {
        return NULL;
    }
    *cursor = end + 1;
    return sn_copy_span(cx, start + 1, (size_t)(end - start - 1));
}

/* What follows "[". */
static bool scan_attribute_test(sn_context *cx, const char **cursor, svg_test *test)
{
    const char *at = sn_skip_spaces(*cursor);
    test->name = scan_name(cx, &at);
    at = sn_skip_spaces(at);
    if (*at == '=' || (*at && strchr("~|^$*", *at) && at[1] == '=')) {
        test->comparison = *at;
        at = sn_skip_spaces(at + (*at == '=' ? 1 : 2));
        test->value = scan_value(cx, &at);
        at = sn_skip_spaces(at);
    }
    *cursor = at + (*at == ']');
    return test->name && *at == ']' && (test->value || !test->comparison);
}

static bool scan_pseudo_class(sn_context *cx, const char **cursor, svg_test *test)
{
    const char *name = scan_name(cx, cursor);
    if (!name) {
        return false;
    }
    const int place = sn_word_index("root first-child last-child", name);
    test->kind = place >= 0 ? (svg_test_kind)(SVG_TEST_ROOT + place) : SVG_TEST_NEVER;
    return place >= 0 || sn_word_index("hover active focus visited target", name) >= 0;
}

static bool scan_test(sn_context *cx, const char **cursor, svg_test *test, uint32_t *specificity)
{
    const char mark = **cursor;
    if (!strchr("*#.[:", mark)) {
        *specificity += TAG_WEIGHT;
        *test = (svg_test){.kind = SVG_TEST_TAG, .name = "", .value = scan_name(cx, cursor)};
        return test->value != NULL;
    }
    ++*cursor;
    *test = (svg_test){.kind = mark == '*' ? SVG_TEST_ANY : SVG_TEST_ATTRIBUTE};
    if (mark == '*') {
        return true;
    }
    *specificity += mark == '#' ? ID_WEIGHT : CLASS_WEIGHT;
    if (mark == '[') {
        return scan_attribute_test(cx, cursor, test);
    }
    if (mark == ':') {
        return scan_pseudo_class(cx, cursor, test);
    }
    test->name = mark == '#' ? "id" : "class";
    test->comparison = mark == '#' ? '=' : '~';
    test->value = scan_name(cx, cursor);
    return test->value != NULL;
}

bool sn_svg_parse_selector(sn_context *cx, const char *text, svg_selector *selector)
{
    selector->count = 0;
    selector->specificity = 0;
    char combinator = 0;
    for (const char *at = sn_skip_spaces(text); *at && selector->count < SVG_MAX_SELECTOR_TESTS;) {
        svg_test *test = &selector->tests[selector->count++];
        if (!scan_test(cx, &at, test, &selector->specificity)) {
            return false;
        }
        test->combinator = combinator;
        combinator = sn_is_space(*at) ? ' ' : 0;
        at = sn_skip_spaces(at);
        if (!*at) {
            return true;
        }
        if (strchr(">+~", *at)) {
            combinator = *at;
            at = sn_skip_spaces(at + 1);
        }
    }
    return false;
}
