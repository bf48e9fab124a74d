/* Preloaded into a command that runs on one thread, this makes one allocation fail.
 *
 * A site is a chain of calls that ends in an allocation, and sites are numbered from 0 as they are
 * first reached. STARVE_SITE=N fails the first allocation at site N, and every large one after it.
 * Without it nothing fails, and the number of sites is printed at the end. Only Sinew's own
 * allocations count, unless STARVE_LIBRARIES is set. */
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CHAIN_LENGTH = 6,
    LARGE_BYTES = 4 << 20,
    MOST_SITES = 1 << 16
};

static uintptr_t program_start, program_end;
static long failing_site = -1;
static bool counts_libraries;
static _Thread_local bool is_watching; /* only on the main thread, and not from inside this file */
static _Thread_local bool is_short;
static uint64_t sites[MOST_SITES];
static long site_count;

static int note_program(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    program_start = object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t end = object->dlpi_addr + segment->p_vaddr + segment->p_memsz;
        program_end = end > program_end ? end : program_end;
    }
    return 1; /* the program comes first */
}

__attribute__((constructor)) static void start(void)
{
    const char *site = getenv("STARVE_SITE");
    failing_site = site ? strtol(site, NULL, 10) : -1;
    counts_libraries = getenv("STARVE_LIBRARIES") != NULL;
    dl_iterate_phdr(note_program, NULL);
    is_watching = true;
}

__attribute__((destructor)) static void finish(void)
{
    if (failing_site < 0) {
        fprintf(stderr, "sites %ld\n", site_count);
    }
}

static bool is_new_site(void)
{
    void *chain[CHAIN_LENGTH];
    const int length = backtrace(chain, CHAIN_LENGTH);
    uint64_t hash = 1;
    for (int i = 0; i < length; i++) {
        hash = (hash ^ (uintptr_t)chain[i]) * 0x9e3779b97f4a7c15U;
    }
    size_t place = (hash >> 32) % MOST_SITES;
    while (sites[place] != 0 && sites[place] != hash) {
        place = (place + 1) % MOST_SITES;
    }
    const bool is_new = sites[place] == 0;
    sites[place] = hash;
    return is_new;
}

static bool must_fail(size_t size, const void *caller)
{
    if (is_short && size >= LARGE_BYTES) {
        errno = ENOMEM;
        return true;
    }
    const bool is_own = (uintptr_t)caller >= program_start && (uintptr_t)caller < program_end;
    if (!is_watching || !(is_own || counts_libraries)) {
        return false;
    }
    is_watching = false;
    if (is_new_site() && site_count++ == failing_site) {
        is_short = true;
        errno = ENOMEM;
        return true;
    }
    is_watching = site_count < MOST_SITES / 2;
    return false;
}

/* glibc's allocator, and ASan's where there is one. Looking them up would itself allocate. */
extern void *libc_malloc(size_t size) __asm__("__libc_malloc");
extern void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
extern void *libc_realloc(void *memory, size_t size) __asm__("__libc_realloc");
__attribute__((weak)) extern void *asan_malloc(size_t size) __asm__("__interceptor_malloc");
__attribute__((weak)) extern void *asan_calloc(size_t count,
                                               size_t size) __asm__("__interceptor_calloc");
__attribute__((weak)) extern void *asan_realloc(void *memory,
                                                size_t size) __asm__("__interceptor_realloc");

void *malloc(size_t size)
{
    if (must_fail(size, __builtin_return_address(0))) {
        return NULL;
    }
    return asan_malloc ? asan_malloc(size) : libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    if (must_fail(nmemb * size, __builtin_return_address(0))) {
        return NULL;
    }
    return asan_calloc ? asan_calloc(nmemb, size) : libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    if (must_fail(size, __builtin_return_address(0))) {
        return NULL;
    }
    return asan_realloc ? asan_realloc(ptr, size) : libc_realloc(ptr, size);
}
