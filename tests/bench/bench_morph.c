/* bench_morph RUNS A.svg B.svg [A.svg B.svg ...]: prints the median and the greatest CPU time, in
 * whole microseconds, of matching each pair of one-outline drawings. A pair's time is the median
 * of its runs, and covers the search, the in-betweens, their verification and the keys. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "build/morph/leg.h"
#include "sinew/formats.h"

static long microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

static int shorter(const void *a, const void *b)
{
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

/* Sorts the times. */
static long median(long *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, shorter);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

static bool match(sn_context *cx, const sn_rig *from, const sn_rig *to)
{
    SN_SCRATCH(scratch, cx);
    const sn_morph_options options = sn_morph_defaults();
    sn_leg leg = {.cx = &scratch, .options = &options, .drawings = {from, to}};
    sn_pieces pieces[2];
    sn_node group = sn_node_defaults();
    return sn_pieces_of(&scratch, from, SN_IDENTITY, 0, &pieces[0]) &&
           sn_pieces_of(&scratch, to, SN_IDENTITY, 0, &pieces[1]) &&
           sn_leg_build(&leg, pieces[0], pieces[1], &group);
}

static long time_pair(sn_context *cx, char **paths, int runs)
{
    SN_SCRATCH(scratch, cx);
    const sn_import_options options = {.as_static = true};
    const sn_rig *from = sn_rig_import(&scratch, paths[0], options);
    const sn_rig *to = sn_rig_import(&scratch, paths[1], options);
    long *times = SN_NEW(&scratch, long, runs);
    if (!from || !to || !times) {
        return 0;
    }
    for (int i = 0; i < runs; i++) {
        const long start = microseconds();
        times[i] = match(cx, from, to) ? microseconds() - start : 0;
    }
    return median(times, runs);
}

int main(int argc, char **argv)
{
    const int runs = argc >= 4 && argc % 2 == 0 ? (int)strtol(argv[1], NULL, 10) : 0;
    if (runs < 1) {
        fputs("usage: bench_morph RUNS A.svg B.svg [A.svg B.svg ...]\n", stderr);
        return 1;
    }
    sn_diagnostics diagnostics = {0};
    const sn_context root = sn_context_make(&diagnostics);
    SN_SCRATCH(cx, &root);
    const int pairs = argc / 2 - 1;
    long *times = SN_NEW(&cx, long, pairs);
    for (int i = 0; times && i < pairs; i++) {
        times[i] = time_pair(&cx, &argv[2 + 2 * i], runs);
    }
    if (!times || sn_failed(&cx)) {
        fprintf(stderr, "bench_morph: %s\n", diagnostics.message);
        return 1;
    }
    const long middle = median(times, pairs);
    printf("%ld %ld\n", middle, times[pairs - 1]);
    return 0;
}
