#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Every one of these is exact in a double, as is every integer up to LARGEST_EXACT. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum {
    LARGEST_POWER = 22,
    MOST_DECIMALS = 15
};
static const double LARGEST_EXACT = 9007199254740992.0;

/* Writes the last `count` digits of a number to end at `end`, and returns the digits before them.
 */
static uint64_t print_digits(char *end, uint64_t number, int count)
{
    static const char PAIRS[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    for (; count >= 2; count -= 2, number /= 100) {
        end -= 2;
        memcpy(end, PAIRS + 2 * (number % 100), 2);
    }
    if (count == 1) {
        end[-1] = (char)('0' + number % 10);
        number /= 10;
    }
    return number;
}

/* Prints scaled / 10^decimals, where `scaled` is a whole number under LARGEST_EXACT. */
static int print_scaled(char *text, double scaled, int decimals)
{
    int whole_digits = 1;
    while (fabs(scaled) >= POWERS_OF_TEN[decimals + whole_digits]) {
        whole_digits++;
    }
    text[0] = '-';
    char *point = text + (scaled < 0) + whole_digits;
    char *end = point + 1 + decimals;
    const uint64_t whole = print_digits(end, (uint64_t)(int64_t)fabs(scaled), decimals);
    print_digits(point, whole, whole_digits);
    *point = '.';
    while (end[-1] == '0') {
        end--;
    }
    end -= end[-1] == '.';
    *end = '\0';
    return (int)(end - text);
}

/* The fewest significant digits that read back the same; 17 always do. */
static int print_significant(char *text, double value)
{
    for (int digits = 15;; digits++) {
        const int length = snprintf(text, SN_NUMBER_SIZE, "%.*g", digits, value);
        char *comma = strchr(text, ',');
        if (comma) {
            *comma = '.';
        }
        double read = 0;
        if (digits == 17 || (sn_parse_number(text, &read) && read == value)) {
            return length;
        }
    }
}

int sn_print_number(char text[SN_NUMBER_SIZE], double value, int decimals)
{
    const int fewest = decimals == SN_EXACT ? 0 : decimals;
    for (int tried = fewest; tried <= MOST_DECIMALS; tried++) {
        const double scaled = rint(value * POWERS_OF_TEN[tried]);
        if (!(fabs(scaled) < LARGEST_EXACT)) {
            break;
        }
        if (decimals != SN_EXACT || scaled / POWERS_OF_TEN[tried] == value) {
            return print_scaled(text, scaled, tried);
        }
    }
    return print_significant(text, value);
}

/* The slow, correctly rounded route, for numbers with many digits or a large exponent. */
static double convert_with_libc(const char *start)
{
    const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!plain) {
        return NAN;
    }
    const double value = strtod_l(start, NULL, plain);
    freelocale(plain);
    return value;
}

static const char *scan_exponent(const char *at, int *exponent)
{
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!sn_is_digit(*digit)) {
        return at;
    }
    int size = 0;
    for (; sn_is_digit(*digit); digit++) {
        size = size < 100000 ? size * 10 + (*digit - '0') : size;
    }
    *exponent += at[1] == '-' ? -size : size;
    return digit;
}

/* Appends digits to `number`, which stops growing past LARGEST_EXACT. Returns how many. */
static inline int scan_digits(const char **cursor, int64_t *number)
{
    const char *start = *cursor;
    for (; sn_is_digit(**cursor); ++*cursor) {
        if (*number < (int64_t)LARGEST_EXACT) {
            *number = *number * 10 + (**cursor - '0');
        }
    }
    return (int)(*cursor - start);
}

bool sn_scan_number(const char **cursor, double *value)
{
    const char *start = *cursor;
    const char *at = start + (*start == '+' || *start == '-');
    int64_t whole = 0; /* the digits without the point */
    const int leading = scan_digits(&at, &whole);
    at += *at == '.';
    const int decimals = scan_digits(&at, &whole);
    if (leading == 0 && decimals == 0) {
        return false;
    }
    const double mantissa = (double)whole;
    int exponent = -decimals;
    at = scan_exponent(at, &exponent);

    double result = 0;
    if (mantissa < LARGEST_EXACT && abs(exponent) <= LARGEST_POWER) {
        result =
            exponent < 0 ? mantissa / POWERS_OF_TEN[-exponent] : mantissa * POWERS_OF_TEN[exponent];
        result = *start == '-' ? -result : result;
    } else {
        result = convert_with_libc(start);
    }
    if (!isfinite(result)) {
        return false;
    }
    *value = result;
    *cursor = at;
    return true;
}

bool sn_parse_number(const char *text, double *value)
{
    text = sn_skip_spaces(text);
    return sn_scan_number(&text, value) && *sn_skip_spaces(text) == '\0';
}

double sn_round_significant(double value, int digits)
{
    if (value == 0 || !isfinite(value)) {
        return value;
    }
    const int decimals = digits - 1 - (int)floor(log10(fabs(value)));
    if (decimals < 0 || decimals > LARGEST_POWER) {
        return decimals < 0 ? rint(value) : 0;
    }
    return rint(value * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals];
}
