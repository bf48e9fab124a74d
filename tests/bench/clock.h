/* The clocks of the benchmark programs, in seconds from an arbitrary start. */
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include <stdbool.h>
#include <time.h>

static inline double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Counts every thread. */
static inline double cpu_seconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

static inline double wall_seconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

#endif
