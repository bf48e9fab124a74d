#include "animate/speech/numbers.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MOST_DIGITS = 15 /* of a count; more are read one by one */
};

static const char *const SMALL[] = {"zero",    "one",     "two",       "three",    "four",
                                    "five",    "six",     "seven",     "eight",    "nine",
                                    "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
static const char *const TENS[] = {"twenty", "thirty",  "forty",  "fifty",
                                   "sixty",  "seventy", "eighty", "ninety"};
static const struct {
    long long size;
    const char *name;
} SCALES[] = {{1000000000000, "trillion"},
              {1000000000, "billion"},
              {1000000, "million"},
              {1000, "thousand"},
              {100, "hundred"}};
static const char *const IRREGULAR_ORDINALS[][2] = {
    {"one", "first"},    {"two", "second"}, {"three", "third"},   {"five", "fifth"},
    {"eight", "eighth"}, {"nine", "ninth"}, {"twelve", "twelfth"}};
static const char *const CURRENCIES[][2] = {
    {"$", "dollar"}, {"£", "pound"}, {"€", "euro"}, {"¥", "yen"}};

typedef struct reading {
    sn_context *cx;
    sn_number_style style;
    SN_LIST(char) text;
    int last_word; /* where it starts */
} reading;

static void append_text(reading *self, const char *text)
{
    for (; *text; text++) {
        (void)SN_PUSH(self->cx, &self->text, *text);
    }
}

static void say(reading *self, const char *word)
{
    append_text(self, " ");
    self->last_word = self->text.count;
    append_text(self, word);
}

static void say_count(reading *self, long long count)
{
    for (int i = 0; i < SN_COUNT(SCALES); i++) {
        if (count < SCALES[i].size) {
            continue;
        }
        say_count(self, count / SCALES[i].size);
        say(self, SCALES[i].name);
        count %= SCALES[i].size;
        if (count == 0) {
            return;
        }
        if (count < 100 && self->style == SN_NUMBER_AND) {
            say(self, "and");
        }
    }
    if (count >= 20) {
        say(self, TENS[count / 10 - 2]);
    }
    if (count < 20 || count % 10 > 0) {
        say(self, SMALL[count < 20 ? count : count % 10]);
    }
}

/* The second half of a year or a time. */
static void say_pair(reading *self, long long pair, const char *for_zero)
{
    if (pair < 10) {
        say(self, pair == 0 ? for_zero : "oh");
    }
    if (pair > 0) {
        say_count(self, pair);
    }
}

static const char *say_digits(reading *self, const char *at)
{
    for (; sn_is_digit(*at); at++) {
        say(self, SMALL[*at - '0']);
    }
    return at;
}

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

/* Says the whole number at *cursor, which may have commas, and returns it. */
static long long say_whole(reading *self, const char **cursor, bool is_money)
{
    const char *at = *cursor;
    long long value = 0;
    int digits = 0;
    for (; sn_is_digit(*at) || (*at == ',' && digits_at(at + 1) == 3); at++) {
        if (*at != ',' && digits++ < MOST_DIGITS) {
            value = 10 * value + (*at - '0');
        }
    }
    const bool is_plain = at - *cursor == digits && !is_money;
    const bool is_year = (value >= 1100 && value < 2000) || (value >= 2010 && value < 2100);
    if (digits > MOST_DIGITS || (**cursor == '0' && digits > 1) ||
        (self->style == SN_NUMBER_DIGITS && is_plain)) {
        *cursor = say_digits(self, *cursor);
        return value;
    }
    if ((self->style == SN_NUMBER_PAIRS && digits >= 3 && digits <= 4) ||
        (self->style == SN_NUMBER_USUAL && is_plain && is_year)) {
        say_count(self, value / 100);
        say_pair(self, value % 100, "hundred");
    } else {
        say_count(self, value);
    }
    *cursor = at;
    return value;
}

/* Turns "twenty" into "twentieth" or "twenties". */
static void inflect(reading *self, bool ordinal)
{
    if (sn_failed(self->cx)) {
        return;
    }
    const sn_phrase word = sn_phrase_of("%.*s", self->text.count - self->last_word,
                                        self->text.items + self->last_word);
    for (int i = 0; ordinal && i < SN_COUNT(IRREGULAR_ORDINALS); i++) {
        if (strcmp(word.text, IRREGULAR_ORDINALS[i][0]) == 0) {
            self->text.count = self->last_word;
            append_text(self, IRREGULAR_ORDINALS[i][1]);
            return;
        }
    }
    if (self->text.items[self->text.count - 1] == 'y') {
        self->text.count--;
        append_text(self, "ie");
    }
    append_text(self, ordinal ? "th" : "s");
}

static long long pair_at(const char *text)
{
    return 10 * (text[0] - '0') + (text[1] - '0');
}

/* Returns what follows the figure. `currency` may be NULL. */
static const char *say_figure(reading *self, const char *at, const char *currency)
{
    const long long whole = say_whole(self, &at, currency != NULL);
    const bool has_cents = currency && *at == '.' && digits_at(at + 1) == 2;
    while (!has_cents && *at == '.' && sn_is_digit(at[1])) {
        say(self, "point");
        at = say_digits(self, at + 1);
    }
    if (currency) {
        say(self, currency);
        append_text(self, whole == 1 || strcmp(currency, "yen") == 0 ? "" : "s");
    }
    if (has_cents && pair_at(at + 1) > 0) {
        say_count(self, pair_at(at + 1));
    }
    if (has_cents) {
        at += 3;
    } else if (*at == ':' && digits_at(at + 1) == 2) {
        say_pair(self, pair_at(at + 1), self->style == SN_NUMBER_USUAL ? "o'clock" : "");
        at += 3;
    } else if (sn_word_index("st nd rd th", at) >= 0 || sn_word_index("s 's", at) >= 0) {
        inflect(self, at[strlen(at) - 1] != 's');
        at += strlen(at);
    }
    append_text(self, " ");
    return at;
}

const char *sn_say_numbers(sn_context *cx, const char *token, sn_number_style style)
{
    reading self = {.cx = cx, .style = style};
    if (token[0] == '-' && sn_is_digit(token[1])) {
        say(&self, "minus");
    }
    for (const char *at = token; *at && !sn_failed(cx);) {
        const char *currency = NULL;
        for (int i = 0; i < SN_COUNT(CURRENCIES) && !currency; i++) {
            const size_t length = strlen(CURRENCIES[i][0]);
            if (strncmp(at, CURRENCIES[i][0], length) == 0 && sn_is_digit(at[length])) {
                currency = CURRENCIES[i][1];
                at += length;
            }
        }
        if (sn_is_digit(*at)) {
            at = say_figure(&self, at, currency);
        } else {
            (void)SN_PUSH(cx, &self.text, *at++);
        }
    }
    return SN_PUSH(cx, &self.text, '\0') && !sn_failed(cx) ? self.text.items : NULL;
}
