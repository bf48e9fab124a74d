#ifndef TESTS_SUPPORT_REPERTOIRE_H
#define TESTS_SUPPORT_REPERTOIRE_H

/* Builds a character, and asserts that a six-step walk and the usual gestures pass every gate. */
void assert_walks_and_acts(const char *source);

#endif
