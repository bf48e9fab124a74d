#include "base/memory.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Each allocation is a block of its own from malloc, so that sanitizers see its exact bounds. */
typedef struct sn_block {
    _Alignas(max_align_t) struct sn_block *newer;
    struct sn_block *older;
    void (*release)(void *resource);
    void *resource;
} sn_block;

sn_context sn_context_make(sn_diagnostics *diagnostics)
{
    return (sn_context){.diagnostics = diagnostics, .threads = 1};
}

sn_context sn_context_child(const sn_context *parent)
{
    return (sn_context){.diagnostics = parent->diagnostics, .threads = parent->threads};
}

void sn_context_release(sn_context *cx)
{
    while (cx->blocks) {
        sn_block *block = cx->blocks;
        cx->blocks = block->older;
        if (block->release) {
            block->release(block->resource);
        }
        free(block);
    }
}

static void link_neighbours(sn_context *cx, sn_block *block)
{
    if (block->newer) {
        block->newer->older = block;
    } else {
        cx->blocks = block;
    }
    if (block->older) {
        block->older->newer = block;
    }
}

void *sn_alloc(sn_context *cx, size_t count, size_t size)
{
    const bool fits = size == 0 || count <= (SIZE_MAX / 2) / size;
    sn_block *block = fits ? calloc(1, sizeof(sn_block) + count * size) : NULL;
    if (!block) {
        sn_fail_memory(cx);
        return NULL;
    }
    block->older = cx->blocks;
    link_neighbours(cx, block);
    return block + 1;
}

void *sn_copy(sn_context *cx, const void *items, size_t count, size_t size)
{
    void *copy = sn_alloc(cx, count, size);
    if (copy && count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

void *sn_resize(sn_context *cx, void *memory, size_t bytes)
{
    if (!memory) {
        return sn_alloc(cx, bytes, 1);
    }
    sn_block *block = realloc((sn_block *)memory - 1, sizeof(sn_block) + bytes);
    if (!block) {
        sn_fail_memory(cx);
        return NULL;
    }
    link_neighbours(cx, block);
    return block + 1;
}

bool sn_defer(sn_context *cx, void (*release)(void *resource), void *resource)
{
    if (!sn_alloc(cx, 0, 0)) {
        release(resource);
        return false;
    }
    cx->blocks->release = release;
    cx->blocks->resource = resource;
    return true;
}

bool sn_reserve(sn_context *cx, void *items_address, int *capacity, int count, size_t size)
{
    if (count > INT_MAX / 2) {
        return sn_fail_memory(cx);
    }
    const int grown = count < 8 ? 8 : count + count / 2;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = sn_resize(cx, items, (size_t)grown * size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
