/* Elements are indexed by tag, class and attribute value. A selector tries only those with its
 * rarest key, and only beneath the ancestors that it names, so a file with a rule for each shape
 * or group takes time in proportion to its size. */
#include <stdlib.h>
#include <string.h>

#include "formats/svg/selector.h"

/* The name is "" for a tag. Every element has the key "", "". */
typedef struct svg_key {
    const char *name, *value;
    size_t length; /* of the value */
    int element;
} svg_key;

typedef struct key_range {
    int first, end;
} key_range;

static int compare_keys(const void *left, const void *right)
{
    const svg_key *a = left;
    const svg_key *b = right;
    const int order = strcmp(a->name, b->name);
    if (order != 0) {
        return order;
    }
    if (a->length != b->length) {
        return a->length < b->length ? -1 : 1;
    }
    const int value_order = memcmp(a->value, b->value, a->length);
    return value_order != 0 ? value_order : a->element - b->element;
}

static void add_key(svg_matcher *self, const char *name, const char *value, size_t length,
                    int element)
{
    (void)SN_PUSH(self->cx, &self->keys, (svg_key){name, value, length, element});
}

static void add_keys(svg_matcher *self, const svg_element *element)
{
    add_key(self, "", "", 0, element->index);
    add_key(self, "", element->tag, strlen(element->tag), element->index);
    for (int i = 0; i < element->attribute_count; i++) {
        const svg_attribute *attribute = &element->attributes[i];
        const bool is_list = strcmp(attribute->name, "class") == 0;
        const char *at = attribute->value;
        do {
            const size_t length = is_list ? strcspn(at, SVG_SPACES) : strlen(at);
            add_key(self, attribute->name, at, length, element->index);
            at = sn_skip_spaces(at + length);
        } while (*at);
    }
}

static bool make_index(svg_matcher *self)
{
    for (int i = 0; i < self->document->elements.count; i++) {
        add_keys(self, self->document->elements.items[i]);
    }
    if (!self->keys.items || sn_failed(self->cx)) {
        return false;
    }
    qsort(self->keys.items, (size_t)self->keys.count, sizeof(svg_key), compare_keys);
    return true;
}

/* The position of the first key that is not before `key` on `element`. */
static int first_key(const svg_matcher *self, svg_key key, int element)
{
    key.element = element;
    int low = 0;
    for (int high = self->keys.count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (compare_keys(&self->keys.items[middle], &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static key_range keys_between(const svg_matcher *self, svg_key key, int first, int end)
{
    return (key_range){first_key(self, key, first), first_key(self, key, end)};
}

static int count_with(const svg_matcher *self, svg_key key)
{
    const key_range range = keys_between(self, key, 0, self->document->elements.count);
    return range.end - range.first;
}

/* A key that every element that passes the test has. */
static svg_key key_of(const svg_test *test)
{
    const bool is_exact = test->kind == SVG_TEST_ATTRIBUTE &&
                          test->comparison == (strcmp(test->name, "class") == 0 ? '~' : '=');
    if (is_exact || test->kind == SVG_TEST_TAG) {
        return (svg_key){test->name, test->value, strlen(test->value), 0};
    }
    return (svg_key){"", "", 0, 0};
}

static bool compares(const char *value, char comparison, const char *wanted)
{
    const size_t length = strlen(wanted);
    switch (comparison) {
    case '=':
        return strcmp(value, wanted) == 0;
    case '~':
        return sn_svg_has_word(value, wanted);
    case '|':
        return strncmp(value, wanted, length) == 0 && (!value[length] || value[length] == '-');
    case '^':
        return length > 0 && strncmp(value, wanted, length) == 0;
    case '$':
        return length > 0 && strlen(value) >= length &&
               strcmp(value + strlen(value) - length, wanted) == 0;
    default:
        return length > 0 && strstr(value, wanted);
    }
}

static bool passes(svg_matcher *self, const svg_test *test, const svg_element *element)
{
    self->steps++;
    if (test->kind == SVG_TEST_ATTRIBUTE) {
        const char *value = sn_svg_attribute(element, test->name);
        self->steps += element->attribute_count / 4 + (value ? (int64_t)strlen(value) / 16 : 0);
        return value && (!test->comparison || compares(value, test->comparison, test->value));
    }
    return test->kind == SVG_TEST_ANY ||
           (test->kind == SVG_TEST_TAG && strcmp(element->tag, test->value) == 0) ||
           (test->kind == SVG_TEST_ROOT && !element->parent) ||
           (test->kind == SVG_TEST_FIRST_CHILD && !element->previous) ||
           (test->kind == SVG_TEST_LAST_CHILD && !element->next);
}

typedef enum outcome {
    MATCH,
    MISMATCH,
    HOPELESS /* no higher ancestor can match either, so backtracking would be wasted */
} outcome;

/* Matches the tests up to `last`, from right to left. */
static outcome match_from(svg_matcher *self, const svg_test *tests, int last,
                          const svg_element *element)
{
    if (self->steps > SVG_MAX_MATCHING_STEPS) {
        return HOPELESS;
    }
    if (!passes(self, &tests[last], element)) {
        return MISMATCH;
    }
    const char combinator = tests[last].combinator;
    if (!combinator) {
        return last == 0 ? MATCH : match_from(self, tests, last - 1, element);
    }
    const bool climbs = combinator == ' ' || combinator == '>';
    while ((element = climbs ? element->parent : element->previous)) {
        const outcome result = match_from(self, tests, last - 1, element);
        if (result != MISMATCH || combinator == '>' || combinator == '+') {
            return result;
        }
    }
    return climbs ? HOPELESS : MISMATCH;
}

static void try_elements(svg_matcher *self, const svg_selector *selector, key_range range)
{
    for (int i = range.first; i < range.end; i++) {
        const int index = self->keys.items[i].element;
        if (match_from(self, selector->tests, selector->count - 1,
                       self->document->elements.items[index]) == MATCH) {
            (void)SN_PUSH(self->cx, &self->matches, index);
        }
    }
}

/* Finds the rarest key of the subject, and of the subject or any of its ancestors. */
static void choose_keys(const svg_matcher *self, const svg_selector *selector, svg_key *subject,
                        svg_key *scope)
{
    *subject = *scope = key_of(&selector->tests[selector->count - 1]);
    char relation = 0;
    for (int i = selector->count - 1; i >= 0; i--) {
        const svg_key key = key_of(&selector->tests[i]);
        const int count = count_with(self, key);
        if (!relation && count < count_with(self, *subject)) {
            *subject = key;
        }
        if (relation != '+' && relation != '~' && count < count_with(self, *scope)) {
            *scope = key;
        }
        if (selector->tests[i].combinator) {
            relation = selector->tests[i].combinator;
        }
    }
}

bool sn_svg_match(svg_matcher *matcher, const svg_selector *selector)
{
    if (matcher->keys.count == 0 && !make_index(matcher)) {
        return false;
    }
    svg_key subject;
    svg_key scope;
    choose_keys(matcher, selector, &subject, &scope);
    matcher->matches.count = 0;
    const key_range scopes = keys_between(matcher, scope, 0, matcher->document->elements.count);
    int searched = 0;
    for (int i = scopes.first; i < scopes.end; i++, matcher->steps += 4) {
        const svg_element *top = matcher->document->elements.items[matcher->keys.items[i].element];
        if (top->index >= searched) {
            try_elements(matcher, selector, keys_between(matcher, subject, top->index, top->end));
            searched = top->end;
        }
    }
    return !sn_failed(matcher->cx);
}
