/* The tables under data/ that are rows of words. Blank lines and "#" lines are left out. */
#ifndef SN_BASE_WORD_TABLE_H
#define SN_BASE_WORD_TABLE_H

#include "base/memory.h"

typedef SN_LIST(const char *) sn_word_row;
typedef SN_LIST(sn_word_row) sn_word_table;

/* `name` is as for sn_builtin_bytes(). The table is empty on failure. */
sn_word_table sn_word_table_load(sn_context *cx, const char *name);

/* 0 for a word that is no number. */
double sn_word_number(sn_word_row row, int column);

#endif
