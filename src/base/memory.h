/* Allocation from a context. Failure records an error and returns NULL or false. */
#ifndef SN_BASE_MEMORY_H
#define SN_BASE_MEMORY_H

#include "sinew/context.h"

#define SN_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Declares a child context that is released at the end of the enclosing block. */
#define SN_SCRATCH(name, parent)                                                                   \
    __attribute__((cleanup(sn_context_release))) sn_context name = sn_context_child(parent)

/* Zeroed memory. A count of zero still gives a valid pointer. */
void *sn_alloc(sn_context *cx, size_t count, size_t size);
void *sn_copy(sn_context *cx, const void *items, size_t count, size_t size);
#define SN_NEW(cx, type, count) ((type *)sn_alloc(cx, (size_t)(count), sizeof(type)))
#define SN_COPY(cx, type, items, count) ((type *)sn_copy(cx, items, (size_t)(count), sizeof(type)))

/* Like realloc, for NULL or memory of the same context. Added bytes are not zeroed. */
void *sn_resize(sn_context *cx, void *memory, size_t bytes);

/* Calls `release(resource)` when the context is released, or at once if this fails. */
bool sn_defer(sn_context *cx, void (*release)(void *resource), void *resource);

/* A growing array. Start it zeroed, and always grow it in the same context. */
#define SN_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        int count;                                                                                 \
        int capacity;                                                                              \
    }

typedef SN_LIST(int) sn_int_list;

bool sn_reserve(sn_context *cx, void *items_address, int *capacity, int count, size_t size);
#define SN_RESERVE(cx, list, wanted)                                                               \
    (((list)->items && (wanted) <= (list)->capacity) ||                                            \
     sn_reserve(cx, &(list)->items, &(list)->capacity, wanted, sizeof(*(list)->items)))

static inline bool sn_count_one_more(int *count)
{
    ++*count;
    return true;
}

#define SN_PUSH(cx, list, ...)                                                                     \
    (SN_RESERVE(cx, list, (list)->count + 1)                                                       \
         ? ((list)->items[(list)->count] = (__VA_ARGS__), sn_count_one_more(&(list)->count))       \
         : false)

#endif
