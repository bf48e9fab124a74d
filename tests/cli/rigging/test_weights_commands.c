#include <stdio.h>

#include "sinew/formats.h"
#include "support/limb.h"
#include "support/support.h"

static void write_bar(const char *path, int thickness)
{
    const sn_image *image = &make_limb(120, 60, 1)->pictures[0].image;
    paint_box(image, 0, 30 - thickness / 2, 120, 30 + thickness / 2, 255);
    write_png(path, image);
}

/* Leaves source.json with two parts, and rig.json solved from it. */
static void solve_two_parts(void)
{
    write_bar("arm.png", 24);
    write_bar("prop.png", 10);
    write_json("source.json",
               "{'schema': 'ogs.skin-rig/1', 'bones': [{'name': 'upper', 'y': 30, 'length': 60},"
               " {'name': 'lower', 'parent': 'upper', 'x': 60, 'length': 60}], 'parts': ["
               " {'name': 'arm', 'image': 'arm.png', 'origin': [0, 0], 'at': [0, 0], 'density': 1,"
               "  'bones': ['upper', 'lower'], 'weights': {'coreInset': 0.2}},"
               " {'name': 'prop', 'image': 'prop.png', 'origin': [0, 0], 'at': [0, 0],"
               "  'density': 1, 'bones': ['upper']}]}");
    assert_exit(0, "rig-build source.json | weights-solve -o rig.json");
}

static void assert_only_stale(const char *rig, const char *part)
{
    const char *places =
        assert_exit(2, "weights-lint %s | jq -c '[.gates[] | select(.passed | not) | .where]'", rig)
            .out;
    assert_contains(places, part);
    assert_near(shell_number("{ weights-lint %s || true; } | "
                             "jq '[.gates[] | select(.passed | not)] | length'",
                             rig),
                1, 0);
}

static void the_chain_passes_and_repeats_its_bytes(void **state)
{
    solve_two_parts();
    assert_true(shell_number("weights-lint rig.json | jq '.measured.parts.arm.handleGaps[]'") >=
                24);
    assert_exit(0, "rig-build --threads 2 source.json | weights-solve | cmp - rig.json");
    assert_exit(0, "rig-build rig.json | weights-solve | weights-lint");
}

static void steps_out_of_order_are_errors(void **state)
{
    solve_two_parts();
    assert_contains(assert_exit(1, "weights-solve source.json").err, "run rig-build first");
    assert_contains(assert_exit(1, "rig-build source.json | weights-lint").err, "weights-solve");
    assert_contains(assert_exit(1, "weights-solve rig.json --method nerest").err, "nearest");
}

static void a_failed_gate_exits_with_2(void **state)
{
    solve_two_parts();
    const shell_result result =
        assert_exit(2, "sed -i s/0.2/0.01/ source.json; rig-build source.json | weights-solve | "
                       "weights-lint");
    assert_contains(result.out, "raise coreInset");
}

static void a_changed_source_fails_only_its_part(void **state)
{
    solve_two_parts();
    assert_exit(0, "echo >> source.json; weights-lint rig.json");
    assert_exit(0, "sed -i s/0.2/0.3/ source.json");
    assert_only_stale("rig.json", "part arm");
    assert_exit(0, "weights-lint rig.json --ignore-sources");
    solve_two_parts();
    assert_exit(0, "jq '.parts[1].lint.maxReach = 5' source.json > edited; mv edited source.json");
    assert_only_stale("rig.json", "part prop");
    solve_two_parts();
    write_bar("prop.png", 12);
    assert_only_stale("rig.json", "part prop");
    assert_exit(0, "rm source.json");
    assert_only_stale("rig.json", "part prop");
}

static void sources_are_found_beside_the_rig_or_reported_missing(void **state)
{
    solve_two_parts();
    write_bar("arm.png", 20);
    assert_exit(0, "mkdir moved; mv *.json *.png moved; cp moved/rig.json alone.json");
    assert_only_stale("moved/rig.json", "part arm");
    assert_contains(assert_exit(0, "weights-lint alone.json").out, "not found");
}

static void a_static_picture_needs_no_weights(void **state)
{
    write_bar("prop.png", 10);
    assert_exit(0, "rig-build --static prop.png | weights-lint");
    write_bar("empty.png", 0);
    assert_contains(assert_exit(0, "rig-build --static empty.png").err, "no visible pixel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_chain_passes_and_repeats_its_bytes),
        TEST(steps_out_of_order_are_errors),
        TEST(a_failed_gate_exits_with_2),
        TEST(a_changed_source_fails_only_its_part),
        TEST(sources_are_found_beside_the_rig_or_reported_missing),
        TEST(a_static_picture_needs_no_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
