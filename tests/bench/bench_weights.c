/* bench_weights RUNS RIG: prints the least CPU seconds of solving a built rig's weights, on one
 * thread and without reading or writing it. */
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "clock.h"
#include "sinew/formats.h"
#include "sinew/weights.h"

static bool time_one_solve(sn_context *cx, const char *path, double *least)
{
    SN_SCRATCH(scratch, cx);
    const sn_solve_options options = sn_solve_defaults();
    sn_rig *rig = sn_rig_read(&scratch, path);
    const double start = cpu_seconds();
    const bool solved = rig && sn_weights_solve(&scratch, rig, &options);
    *least = sn_min(*least, cpu_seconds() - start);
    return solved;
}

int main(int argc, char **argv)
{
    sn_diagnostics diagnostics = {.message = "usage: bench_weights RUNS RIG"};
    sn_context cx = sn_context_make(&diagnostics);
    cx.threads = 1;
    const long runs = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    double least = INFINITY;
    bool done = runs > 0;
    for (long run = 0; done && run < runs; run++) {
        done = time_one_solve(&cx, argv[2], &least);
    }
    if (done) {
        printf("%.6f\n", least);
    } else {
        fprintf(stderr, "%s\n", diagnostics.message);
    }
    sn_context_release(&cx);
    return !done;
}
