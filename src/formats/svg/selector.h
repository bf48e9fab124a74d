/* CSS selectors, and finding the elements that they match. */
#ifndef SN_FORMATS_SVG_SELECTOR_H
#define SN_FORMATS_SVG_SELECTOR_H

#include "formats/svg/document.h"

enum {
    SVG_MAX_SELECTOR_TESTS = 32,
    SVG_MAX_MATCHING_STEPS = 50000000, /* for all the style sheets of a file */
};

typedef enum svg_test_kind {
    SVG_TEST_ANY,
    SVG_TEST_NEVER, /* a state that a still picture is not in, such as :hover */
    SVG_TEST_TAG,
    SVG_TEST_ATTRIBUTE,
    SVG_TEST_ROOT,
    SVG_TEST_FIRST_CHILD,
    SVG_TEST_LAST_CHILD,
} svg_test_kind;

typedef struct svg_test {
    svg_test_kind kind;
    char combinator; /* ' ', '>', '+' or '~' before it; 0 if the last test is of the same element */
    char comparison; /* of an attribute: '=', '~', '|', '^', '$', '*'; 0 if it need only exist */
    const char *name, *value;
} svg_test;

typedef struct svg_selector {
    int count;
    svg_test tests[SVG_MAX_SELECTOR_TESTS];
    uint32_t specificity;
} svg_selector;

/* Returns false, with no error, for a selector that we do not know. */
bool sn_svg_parse_selector(sn_context *cx, const char *text, svg_selector *selector);

/* Start it as {.cx, .document}. */
typedef struct svg_matcher {
    sn_context *cx;
    const svg_document *document;
    SN_LIST(struct svg_key) keys;
    sn_int_list matches; /* indices of elements, from the last sn_svg_match() */
    int64_t steps;
} svg_matcher;

/* Gives up, with some matches missing, when `steps` passes SVG_MAX_MATCHING_STEPS. */
bool sn_svg_match(svg_matcher *matcher, const svg_selector *selector);

#endif
