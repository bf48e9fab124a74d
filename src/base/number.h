/* Numbers as text, with a decimal point whatever the locale. */
#ifndef SN_BASE_NUMBER_H
#define SN_BASE_NUMBER_H

#include <stdbool.h>

enum {
    SN_NUMBER_SIZE = 40,
    SN_EXACT = -1, /* as `decimals`: enough digits to read back as the same double */
};

/* Writes a finite value rounded to `decimals` (at most 15) with no trailing zeros. Returns the
 * length. */
int sn_print_number(char text[SN_NUMBER_SIZE], double value, int decimals);

/* Reads a finite decimal number at *cursor and moves past it. An "e" without digits stays. */
bool sn_scan_number(const char **cursor, double *value);

/* Reads a text that holds one number and nothing else. */
bool sn_parse_number(const char *text, double *value);

/* `value` rounded to `digits` significant digits, so that it prints briefly. */
double sn_round_significant(double value, int digits);

#endif
