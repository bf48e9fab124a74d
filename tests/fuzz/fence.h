/* A document can name any file, so while a target runs the library may open only those in one
 * folder. The linker sends its calls of fopen(), opendir() and scandir() here. */
#ifndef TESTS_FUZZ_FENCE_H
#define TESTS_FUZZ_FENCE_H

/* `folder` is the working folder, by its real path; NULL takes the fence down. */
void fence_in(const char *folder);

#endif
