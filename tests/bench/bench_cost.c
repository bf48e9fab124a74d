/* bench_cost COMMAND...: runs it once and prints its exit code, CPU seconds (user and system),
 * wall seconds and peak megabytes. The command's standard output is dropped.
 * This is not done in Python because a child's peak memory starts at its parent's. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: bench_cost COMMAND...\n", stderr);
        return 1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status;
    struct rusage usage;
    const double start = wall_seconds();
    const bool ran = posix_spawnp(&child, argv[1], &actions, NULL, argv + 1, environ) == 0 &&
                     wait4(child, &status, 0, &usage) == child;
    const double wall = wall_seconds() - start;
    posix_spawn_file_actions_destroy(&actions);
    if (!ran) {
        fprintf(stderr, "bench_cost: cannot run %s\n", argv[1]);
        return 1;
    }
    printf("%d %.6f %.6f %.2f\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1,
           seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), wall,
           (double)usage.ru_maxrss / 1024);
    return 0;
}
