#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/parallel.h"
#include "sinew/output.h"
#include "support/support.h"

static const char *printed(double value, int decimals)
{
    char text[SN_NUMBER_SIZE];
    sn_print_number(text, value, decimals);
    return sn_copy_text(cx, text);
}

static void numbers_print_briefly(void **state)
{
    assert_string_equal(printed(0.1, SN_EXACT), "0.1");
    assert_string_equal(printed(-1200, SN_EXACT), "-1200");
    assert_string_equal(printed(-0.0000001, 3), "0");
    assert_string_equal(printed(2.0004999, 3), "2");
    assert_string_equal(printed(-0.0126, 3), "-0.013");
}

static void numbers_survive_a_round_trip(void **state)
{
    for (int i = 0; i < 20000; i++) {
        const double full = random_between(-1, 1) * pow(10, random_between(-30, 30));
        const double value = i % 2 ? full : sn_round_significant(full, 5);
        const char *text = printed(value, SN_EXACT);
        double read = 0;
        assert_true(sn_parse_number(text, &read));
        assert_true(read == value && strtod(text, NULL) == value);
    }
}

static void only_finite_numbers_parse(void **state)
{
    const char *const wrong[] = {"", ".", "-", "1,5", "1e999", "nan", "0x10", "1 2", "1e"};
    for (int i = 0; i < SN_COUNT(wrong); i++) {
        double value = 0;
        assert_false(sn_parse_number(wrong[i], &value));
    }
}

static const char *decoded(const char *bytes, size_t size)
{
    return sn_decode_text(cx, (sn_bytes){(uint8_t *)bytes, size}, "in.txt");
}

static void every_encoding_reads_alike(void **state)
{
    const char expected[] = "a\xC3\xA9\xF0\x9F\xA6\x8A";
    assert_string_equal(decoded("\xEF\xBB\xBF"
                                "a\xC3\xA9\xF0\x9F\xA6\x8A",
                                10),
                        expected);
    assert_string_equal(decoded("\xFF\xFE"
                                "a\0\xE9\0\x3E\xD8\x8A\xDD",
                                10),
                        expected);
    assert_string_equal(decoded("\xFE\xFF\0a\0\xE9\xD8\x3E\xDD\x8A", 10), expected);
    assert_string_equal(decoded("a\0\xE9\0\x3E\xD8\x8A\xDD", 8), expected);
    assert_null(decoded("one\ncaf\xE9 au lait", 16));
    assert_error("in.txt:2: byte 0xE9 is not UTF-8");
    assert_null(decoded("\xFF\xFE\x3E\xD8", 4));
    assert_error("neither UTF-8 nor UTF-16");
}

static void hashes_are_sha256(void **state)
{
    char hex[SN_HASH_TEXT_SIZE];
    sn_sha256("abc", 3, hex);
    assert_string_equal(hex, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

static void write_through(const char *path, const char *text, bool commit)
{
    SN_SCRATCH(scratch, cx);
    sn_outputs *outputs = sn_outputs_create(&scratch);
    fputs(text, sn_outputs_open(&scratch, outputs, path));
    if (commit) {
        sn_outputs_commit(&scratch, outputs);
    }
}

static void outputs_appear_only_when_committed(void **state)
{
    write_text("out", "old");
    write_through("out", "new", false);
    assert_string_equal(read_text("out"), "old");
    assert_string_equal(shell("ls -A | grep -v -e .out -e .err").out, "out\n");
    write_through("out", "new", true);
    assert_string_equal(read_text("out"), "new");
}

static void outputs_keep_links_and_modes(void **state)
{
    write_text("real", "old");
    assert_int_equal(chmod("real", 0640), 0);
    assert_int_equal(symlink("real", "link"), 0);
    write_through("link", "new", true);
    assert_string_equal(read_text("real"), "new");
    assert_string_equal(shell("stat -c %%a real; stat -c %%F link").out, "640\nsymbolic link\n");
}

static void a_full_device_is_an_error(void **state)
{
    write_through("/dev/full", "text", true);
    assert_error("/dev/full: cannot write: No space left");
}

static void paths_are_relative_to_their_file(void **state)
{
    assert_exit(0, "mkdir -p art out/deep && touch art/a.png");
    assert_string_equal(sn_path_beside(cx, "art/rig.json", "a.png"), "art/a.png");
    assert_string_equal(sn_path_from(cx, "out/deep/trace.json", "art/a.png"), "../../art/a.png");
    assert_string_equal(sn_path_from(cx, "trace.json", "art/a.png"), "art/a.png");
}

typedef struct counting {
    int next, delivered, fail_at;
    int items[SN_MAX_THREADS];
    atomic_int worked;
} counting;

static bool take_item(sn_context *item, void *user, int worker)
{
    counting *run = user;
    run->items[worker] = run->next++;
    return run->items[worker] < 200;
}

static bool work_on_item(sn_context *item, void *user, int worker)
{
    const counting *run = user;
    usleep((unsigned)(run->items[worker] * 7 % 5) * 20);
    return run->items[worker] < run->fail_at ||
           sn_fail(item, NULL, NULL, "item %d", run->items[worker]);
}

static bool deliver_item(sn_context *item, void *user, int worker)
{
    counting *run = user;
    return run->items[worker] == run->delivered++ || sn_fail(item, NULL, NULL, "out of order");
}

static void pipelines_deliver_in_order_and_report_the_first_error(void **state)
{
    cx->threads = 8;
    counting run = {.fail_at = 1000};
    const sn_pipeline pipeline = {take_item, work_on_item, deliver_item, &run};
    assert_true(sn_run_pipeline(cx, &pipeline));
    assert_int_equal(run.delivered, 200);
    run = (counting){.fail_at = 57};
    assert_false(sn_run_pipeline(cx, &pipeline));
    assert_error("item 57");
    assert_int_equal(run.delivered, 57);
}

/* The first item holds its worker until the other has filled its window, and a little longer. */
static bool outlast_the_others(sn_context *item, void *user, int slot)
{
    counting *run = user;
    for (int waits = 0; run->items[slot] == 0 && run->worked < 3 && waits < 20000; waits++) {
        usleep(500);
    }
    if (run->items[slot] > 0) {
        run->worked++;
        return true;
    }
    usleep(5000);
    return run->worked == 3 || sn_fail(item, NULL, NULL, "%d ran ahead", run->worked);
}

static void workers_run_ahead_as_far_as_their_window(void **state)
{
    cx->threads = 2;
    counting run = {0};
    assert_true(sn_run_pipeline_ahead(
        cx, &(sn_pipeline){take_item, outlast_the_others, deliver_item, &run}, 3));
    assert_int_equal(run.delivered, 200);

    cx->threads = 7;
    run = (counting){.fail_at = 57};
    assert_false(
        sn_run_pipeline_ahead(cx, &(sn_pipeline){take_item, work_on_item, deliver_item, &run}, 50));
    assert_error("item 57");
    assert_int_equal(run.delivered, 57);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(numbers_print_briefly),
        TEST(numbers_survive_a_round_trip),
        TEST(only_finite_numbers_parse),
        TEST(every_encoding_reads_alike),
        TEST(hashes_are_sha256),
        TEST(outputs_appear_only_when_committed),
        TEST(outputs_keep_links_and_modes),
        TEST(a_full_device_is_an_error),
        TEST(paths_are_relative_to_their_file),
        TEST(pipelines_deliver_in_order_and_report_the_first_error),
        TEST(workers_run_ahead_as_far_as_their_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
