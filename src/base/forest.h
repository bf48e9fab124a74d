/* Disjoint sets. `parents` starts with each item as its own parent; a set's root is its lowest
 * item, so the result does not depend on the order of the joins. */
#ifndef SN_BASE_FOREST_H
#define SN_BASE_FOREST_H

static inline int sn_forest_root(int *parents, int item)
{
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

static inline void sn_forest_join(int *parents, int a, int b)
{
    const int first = sn_forest_root(parents, a);
    const int second = sn_forest_root(parents, b);
    if (first < second) {
        parents[second] = first;
    } else {
        parents[first] = second;
    }
}

#endif
