/* A failed allocation ends a command with a message and no file, or changes nothing.
 * A few sites of each job are tried; SINEW_ALL_SITES=1 tries them all, for some minutes. */
#include <stdlib.h>
#include <string.h>

#include "support/jobs.h"

enum {
    SITES_TRIED = 5
};

typedef struct outcome {
    shell_result command;
    const char *files;
} outcome;

static outcome run_starved(const job *work, const char *setting)
{
    const shell_result command =
        shell("rm -rf out; mkdir out; cd out; %s LD_PRELOAD=$MODULES/libstarve.so"
              " %s -o %s --threads 1",
              setting, work->line, work->out);
    return (outcome){command, shell("find out -mindepth 1 -type d -o -exec cksum {} + | sort").out};
}

static bool survives(const job *work, int site, outcome usual)
{
    const outcome starved = run_starved(work, sn_format(cx, "STARVE_SITE=%d", site));
    const bool refuses =
        starved.command.status == 1 && strstr(starved.command.err, "memory") && !*starved.files;
    const bool recovers =
        starved.command.status == usual.command.status && strcmp(starved.files, usual.files) == 0;
    if (!refuses && !recovers) {
        print_error("STARVE_SITE=%d %s -o %s exits %d: %.300s\n", site, work->line, work->out,
                    starved.command.status, starved.command.err);
    }
    return refuses || recovers;
}

static void every_job_survives_a_failed_allocation(void **state)
{
    make_job_inputs();
    /* Behind the preloaded allocator, what the loader keeps for good looks like a leak. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    int faults = 0;
    for (const job *work = JOBS; work < JOBS + JOB_COUNT; work++) {
        const outcome usual = run_starved(work, "");
        assert_contains(usual.command.err, "sites ");
        if (!*usual.files) {
            fail_msg("%s writes nothing: %s", work->line, usual.command.err);
        }
        const int sites = (int)number_in(strstr(usual.command.err, "sites ") + strlen("sites "));
        assert_true(sites > SITES_TRIED);
        const bool tries_all = getenv("SINEW_ALL_SITES") != NULL;
        for (int i = 0; i < (tries_all ? sites : SITES_TRIED); i++) {
            faults += !survives(work, tries_all ? i : random_below(sites), usual);
        }
    }
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_job_survives_a_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
