#ifndef RENDER_SKIN_NUMBERS_H
#define RENDER_SKIN_NUMBERS_H

/* Reads numbers separated by commas. Returns how many, or 0 for any other text or too many. */
int parse_numbers(const char *text, double *numbers, int capacity);

#endif
