/* bench_cpu RUNS COMMAND...: prints the least CPU time, user and system, of the runs, in whole
 * microseconds. The command's standard output is dropped, and it must exit 0. */
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static long microseconds(struct timeval time)
{
    return time.tv_sec * 1000000L + time.tv_usec;
}

/* Negative if the command failed. */
static long run_once(char **command, const posix_spawn_file_actions_t *actions)
{
    pid_t child;
    int status;
    struct rusage usage;
    if (posix_spawnp(&child, command[0], actions, NULL, command, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        return -1;
    }
    return microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
}

int main(int argc, char **argv)
{
    const long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (runs < 1) {
        fputs("usage: bench_cpu RUNS COMMAND...\n", stderr);
        return 1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    long best = LONG_MAX;
    for (long i = 0; i < runs && best >= 0; i++) {
        const long time = run_once(argv + 2, &actions);
        best = time < best ? time : best;
    }
    posix_spawn_file_actions_destroy(&actions);
    if (best < 0) {
        fprintf(stderr, "bench_cpu: %s failed; run it by itself to see why\n", argv[2]);
        return 1;
    }
    printf("%ld\n", best);
    return 0;
}
