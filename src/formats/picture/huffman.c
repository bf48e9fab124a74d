#include "formats/picture/huffman.h"

#include <stdlib.h>

typedef struct node {
    uint32_t weight;
    int symbol; /* of a leaf */
    int parent;
    int depth;
} node;

static int compare_leaves(const void *left, const void *right)
{
    const node *a = left;
    const node *b = right;
    if (a->weight != b->weight) {
        return a->weight < b->weight ? -1 : 1;
    }
    return a->symbol - b->symbol;
}

/* Huffman's method on leaves in order of weight. Branches are made in that order too, so the
 * lightest node is always the next leaf or the next branch. Returns the greatest depth. */
static int grow_tree(node *nodes, int leaf_count)
{
    const int root = 2 * leaf_count - 2;
    int leaf = 0;
    int branch = leaf_count;
    for (int made = leaf_count; made <= root; made++) {
        nodes[made] = (node){0};
        for (int side = 0; side < 2; side++) {
            const int takes_leaf =
                leaf < leaf_count && (branch == made || nodes[leaf].weight <= nodes[branch].weight);
            node *child = &nodes[takes_leaf ? leaf++ : branch++];
            child->parent = made;
            nodes[made].weight += child->weight;
        }
    }
    int deepest = 0;
    for (int i = root - 1; i >= 0; i--) {
        nodes[i].depth = nodes[nodes[i].parent].depth + 1;
        deepest = nodes[i].depth > deepest ? nodes[i].depth : deepest;
    }
    return deepest;
}

static uint32_t reversed(uint32_t bits, int length)
{
    uint32_t result = 0;
    for (int i = 0; i < length; i++) {
        result = result << 1 | (bits >> i & 1);
    }
    return result;
}

/* Codes count up through the lengths, and within a length through the symbols. */
static void number_codes(sn_code *codes, int count)
{
    uint32_t tally[SN_MAX_CODE_LENGTH + 1] = {0};
    for (int i = 0; i < count; i++) {
        tally[codes[i].length]++;
    }
    uint32_t next[SN_MAX_CODE_LENGTH + 1] = {0};
    for (int length = 2; length <= SN_MAX_CODE_LENGTH; length++) {
        next[length] = (next[length - 1] + tally[length - 1]) << 1;
    }
    for (int i = 0; i < count; i++) {
        codes[i].bits = reversed(next[codes[i].length]++, codes[i].length);
    }
}

void sn_choose_codes(const uint32_t *occurrences, int count, int longest, sn_code *codes)
{
    node nodes[2 * SN_MAX_SYMBOLS];
    int leaf_count = 0;
    for (int i = 0; i < count; i++) {
        codes[i] = (sn_code){0};
        if (occurrences[i] > 0) {
            nodes[leaf_count++] = (node){.weight = occurrences[i], .symbol = i};
        }
    }
    qsort(nodes, (size_t)leaf_count, sizeof *nodes, compare_leaves);
    /* Halving the weights evens them out, keeps their order and ends in a balanced tree. */
    while (grow_tree(nodes, leaf_count) > longest) {
        for (int i = 0; i < leaf_count; i++) {
            nodes[i].weight = (nodes[i].weight + 1) / 2;
        }
    }
    for (int i = 0; i < leaf_count; i++) {
        codes[nodes[i].symbol].length = nodes[i].depth;
    }
    number_codes(codes, count);
}
