/* What sn_min(), sn_max() and sn_clamp() are to doubles, for ints. */
#ifndef SN_BASE_INTEGERS_H
#define SN_BASE_INTEGERS_H

static inline int sn_min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int sn_max_int(int a, int b)
{
    return a > b ? a : b;
}

/* An index moved to lie from 0 to count - 1. */
static inline int sn_clamp_index(int index, int count)
{
    return index < 0 ? 0 : sn_min_int(index, count - 1);
}

#endif
