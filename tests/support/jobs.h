/* A small job for every command, reader and kind of output. */
#ifndef TESTS_JOBS_H
#define TESTS_JOBS_H

#include "support/support.h"

typedef struct job {
    const char *line;   /* run in a folder beside "in", with no --out */
    const char *out;    /* for --out */
    const char *stream; /* the --format in which it can go to a pipe, or NULL */
    bool is_new_reader; /* it writes as an earlier job does, and differs in what it reads or does */
} job;

extern const job JOBS[];
extern const int JOB_COUNT;

/* Fills the folder "in". */
void make_job_inputs(void);

#endif
