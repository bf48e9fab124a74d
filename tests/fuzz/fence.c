#include "fuzz/fence.h"

#include <dirent.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef int entry_filter(const struct dirent *entry);
typedef int entry_order(const struct dirent **a, const struct dirent **b);

FILE *real_fopen(const char *path, const char *mode) __asm__("__real_fopen");
FILE *fenced_fopen(const char *path, const char *mode) __asm__("__wrap_fopen");
DIR *real_opendir(const char *path) __asm__("__real_opendir");
DIR *fenced_opendir(const char *path) __asm__("__wrap_opendir");
int real_scandir(const char *path, struct dirent ***entries, entry_filter *filter,
                 entry_order *order) __asm__("__real_scandir");
int fenced_scandir(const char *path, struct dirent ***entries, entry_filter *filter,
                   entry_order *order) __asm__("__wrap_scandir");

static const char *fenced_folder;

void fence_in(const char *folder)
{
    fenced_folder = folder;
}

/* The folder has no links, so the text of a path decides. */
static bool is_allowed(const char *path)
{
    if (!fenced_folder) {
        return true;
    }
    const size_t length = strlen(fenced_folder);
    const bool starts_inside =
        path[0] != '/' || (strncmp(path, fenced_folder, length) == 0 && path[length] == '/');
    if (starts_inside && !strstr(path, "..")) {
        return true;
    }
    errno = EACCES;
    return false;
}

/* No reader writes, and libFuzzer must be able to save a finding. */
FILE *fenced_fopen(const char *path, const char *mode)
{
    return mode[0] == 'w' || is_allowed(path) ? real_fopen(path, mode) : NULL;
}

DIR *fenced_opendir(const char *path)
{
    return is_allowed(path) ? real_opendir(path) : NULL;
}

int fenced_scandir(const char *path, struct dirent ***entries, entry_filter *filter,
                   entry_order *order)
{
    return is_allowed(path) ? real_scandir(path, entries, filter, order) : -1;
}
