/* English words for figures: counts, years, ordinals, decimals, money and times of day. */
#ifndef SN_ANIMATE_SPEECH_NUMBERS_H
#define SN_ANIMATE_SPEECH_NUMBERS_H

#include "sinew/context.h"

/* The ways in which people read the same figures. */
typedef enum sn_number_style {
    SN_NUMBER_USUAL,  /* 1984 as a year, and other numbers as counts */
    SN_NUMBER_COUNT,  /* one thousand nine hundred eighty four */
    SN_NUMBER_AND,    /* one thousand nine hundred and eighty four */
    SN_NUMBER_PAIRS,  /* nineteen eighty four; one oh five */
    SN_NUMBER_DIGITS, /* one nine eight four */
    SN_NUMBER_STYLE_COUNT
} sn_number_style;

/* A lower-case token with its figures as words, and spaces between those and its other signs. */
const char *sn_say_numbers(sn_context *cx, const char *token, sn_number_style style);

#endif
