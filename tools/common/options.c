#include "common/options.h"

#include <limits.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"

/* The choices of "one|two" as "one two", for the word functions of base/text.h. */
static char *choices_as_words(sn_context *cx, const char *choices)
{
    char *words = sn_copy_text(cx, choices);
    for (char *bar = words ? strchr(words, '|') : NULL; bar; bar = strchr(bar, '|')) {
        *bar = ' ';
    }
    return words;
}

/* In a list of NAME=VALUE, a comma that no "=" follows is part of the value before it. */
static size_t item_length(const option *spec, const char *list)
{
    size_t length = strcspn(list, ",");
    const bool is_pair = strchr(spec->value, '=') && memchr(list, '=', length);
    while (is_pair && list[length] && list[length + 1]) {
        const size_t next = strcspn(list + length + 1, ",");
        if (memchr(list + length + 1, '=', next)) {
            break;
        }
        length += 1 + next;
    }
    return length;
}

static bool has_decimal_comma(const char *value)
{
    return strchr(value, ',') && value[strspn(value, "0123456789+-:,")] == '\0';
}

static bool refuse_decimal_comma(command *self, const option *spec, const char *value)
{
    return sn_fail(self->cx, NULL, NULL,
                   "%s %s has a comma in a number; write decimals with a point, as in 0.5",
                   spec->name, value);
}

static bool store_texts(command *self, const option *spec, const char *value)
{
    while (*value) {
        const size_t length = item_length(spec, value);
        const char *item = sn_copy_span(self->cx, value, length);
        if (!item || (length > 0 && !SN_PUSH(self->cx, spec->texts, item))) {
            return false;
        }
        const char *equals = strrchr(item, '=');
        if (equals && has_decimal_comma(equals + 1)) {
            return refuse_decimal_comma(self, spec, item);
        }
        value += length + (value[length] == ',');
    }
    return true;
}

/* Reads a frame number if one stands at *cursor. */
static bool scan_frame(const char **cursor, int *frame)
{
    if (!sn_is_digit(**cursor)) {
        return true;
    }
    double number = 0;
    if (!sn_scan_number(cursor, &number) || number != floor(number) || number >= INT_MAX) {
        return false;
    }
    *frame = (int)number;
    return true;
}

static bool store_range(command *self, const option *spec, const char *value)
{
    frame_range range = {.given = true, .first = 0, .last = INT_MAX};
    const char *at = value;
    if (!scan_frame(&at, &range.first) || *at++ != ':' || !scan_frame(&at, &range.last) || *at ||
        range.first > range.last) {
        return command_refuse(self, "%s takes first:last, such as 0:23, not \"%s\"", spec->name,
                              value);
    }
    *spec->range = range;
    return true;
}

static bool store_number(command *self, const option *spec, const char *value)
{
    if (!spec->integer && has_decimal_comma(value)) {
        return refuse_decimal_comma(self, spec, value);
    }
    double number = 0;
    if (!sn_parse_number(value, &number) || number < spec->min || number > spec->max ||
        (spec->integer && number != floor(number))) {
        return command_refuse(self, "%s takes a %snumber from %.10g to %.10g, not \"%s\"",
                              spec->name, spec->integer ? "whole " : "", spec->min, spec->max,
                              value);
    }
    if (spec->integer) {
        *spec->integer = (int)number;
    } else {
        *spec->number = number;
    }
    return true;
}

static bool store(command *self, const option *spec, const char *value)
{
    if (spec->text) {
        *spec->text = value;
        return *value || spec->may_be_empty ||
               command_refuse(self, "%s has an empty value", spec->name);
    }
    if (spec->texts) {
        return store_texts(self, spec, value);
    }
    if (spec->range) {
        return store_range(self, spec, value);
    }
    if (spec->choice) {
        const char *words = choices_as_words(self->cx, spec->value);
        *spec->choice = words ? sn_word_index(words, value) : -1;
        return *spec->choice >= 0 ||
               command_refuse(self, "%s takes %s, not \"%s\"", spec->name, spec->value, value);
    }
    return store_number(self, spec, value);
}

const char *options_long_name(const command *self, const char *name)
{
    static const char *const SHORT[][2] = {{"-o", "--out"}, {"-f", "--format"}, {"-h", "--help"}};
    for (int i = 0; i < SN_COUNT(SHORT); i++) {
        if (strcmp(name, SHORT[i][0]) == 0) {
            return SHORT[i][1];
        }
    }
    const int alias = SN_FIND(self->aliases, self->alias_count, name);
    return alias >= 0 ? self->aliases[alias].meaning : name;
}

/* Takes the option at argv[*index], and its value if that is the next argument. */
static bool parse_option(command *self, const option_list *options, int argc, char **argv,
                         int *index)
{
    const char *argument = argv[*index];
    const char *equals = strchr(argument, '=');
    const sn_phrase name = sn_phrase_of("%.*s", (int)strcspn(argument, "="), argument);
    const int found = SN_FIND(options->items, options->count, options_long_name(self, name.text));
    if (found < 0) {
        return sn_fail(self->cx, NULL, NULL, "unknown option %s; %s", name.text,
                       SN_HINT(options->items, options->count, name.text).text);
    }
    const option *spec = &options->items[found];
    if (!SN_PUSH(self->cx, &self->given_options, spec)) {
        return false;
    }
    if (spec->flag) {
        *spec->flag = true;
        return !equals || command_refuse(self, "%s takes no value", spec->name);
    }
    if (!equals && *index + 1 == argc) {
        return command_refuse(self, "%s needs its %s", spec->name, spec->value);
    }
    return store(self, spec, equals ? equals + 1 : argv[++*index]);
}

bool options_parse(command *self, const option_list *options, int argc, char **argv)
{
    bool only_inputs = false;
    for (int i = 1; i < argc && !sn_failed(self->cx); i++) {
        if (!only_inputs && strcmp(argv[i], "--") == 0) {
            only_inputs = true;
        } else if (!only_inputs && argv[i][0] == '-' && argv[i][1]) {
            parse_option(self, options, argc, argv, &i);
        } else if (self->inputs.count == self->max_inputs) {
            command_refuse(self, "one input too many: \"%s\"", argv[i]);
        } else {
            (void)SN_PUSH(self->cx, &self->inputs, argv[i]);
        }
    }
    return !sn_failed(self->cx);
}

bool command_refuse_scope(command *self, const char *scope, const char *purpose)
{
    const sn_phrase prefix = sn_phrase_of("%s:", scope);
    for (int i = 0; i < self->given_options.count; i++) {
        const option *spec = self->given_options.items[i];
        if (sn_starts_with_word(spec->help, prefix.text)) {
            return command_refuse(self, "%s is for %s, so leave it out", spec->name, purpose);
        }
    }
    return true;
}
