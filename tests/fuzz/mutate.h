/* Changes to text that mostly keep its syntax, so that they reach what lies behind the parser;
 * changing bytes at random seldom does. Both return the new size, or 0 if they changed nothing.
 * `room` is the size of the memory that holds `text`. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include "base/text.h"

/* Gives a number or a value an extreme one, or drops, repeats or moves a piece. */
size_t mutate_text(sn_bytes text, size_t room, unsigned seed);

/* Puts in a piece of another text. */
size_t graft_text(sn_bytes text, size_t room, sn_bytes donor, unsigned seed);

#endif
