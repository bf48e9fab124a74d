/* Every job writes the same bytes on one thread and on several. Under ThreadSanitizer, a race
 * fails it too. */
#include "support/jobs.h"

static void assert_same_on_threads(const job *work)
{
    const char *files[2];
    for (int i = 0; i < SN_COUNT(files); i++) {
        files[i] = assert_exit(0,
                               "rm -rf out; mkdir out; cd out; %s -o %s --threads %d;"
                               " [[ $? = [02] ]] && find . -type f -exec cksum {} + | sort -k 3",
                               work->line, work->out, 1 + 3 * i)
                       .out;
    }
    assert_string_not_equal(files[0], "");
    assert_string_equal(files[0], files[1]);
}

static void every_job_is_the_same_on_any_number_of_threads(void **state)
{
    make_job_inputs();
    for (int i = 0; i < JOB_COUNT; i++) {
        assert_same_on_threads(&JOBS[i]);
    }
}

static void so_are_jobs_with_work_for_every_thread(void **state)
{
    static const job LONG_JOBS[] = {
        {"render-skin ../trace.json --width 64 --weights", "%02d.png"},
        {"render-skin ../trace.json --width 64", "clip.webm"},
        {"lipsync ../speech.wav -d ../speech.txt --trust-text", "talk.json"},
    };
    write_text("line.txt",
               "My puppy made a big mess. We will move the sofa, and wash the floor.\n");
    assert_exit(0, "cat line.txt{,,,,,,} > speech.txt;"
                   " espeak-ng -v en-us+f3 -s 150 -f speech.txt -w speech.wav &&"
                   " rig-act stock:humanoid wave | pose-trace stock:humanoid - -o trace.json");
    for (int i = 0; i < SN_COUNT(LONG_JOBS); i++) {
        assert_same_on_threads(&LONG_JOBS[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_job_is_the_same_on_any_number_of_threads),
        TEST(so_are_jobs_with_work_for_every_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
