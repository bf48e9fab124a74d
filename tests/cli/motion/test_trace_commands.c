/* pose-trace and motion-metrics, on a two-bone arm. */
#include <stdio.h>
#include <string.h>

#include "sinew/formats.h"
#include "support/limb.h"
#include "support/support.h"

#define FAILED_GATES "jq -j '[.gates[] | select(.passed | not) | .name] | unique | join(\" \")'"

static void build_arm(void)
{
    write_png("arm.png", &make_painted_limb(2)->pictures[0].image);
    write_json("source.json",
               "{'schema': 'sinew.rig/1', 'controls': {'lift': {'default': 0}},"
               " 'bones': [{'name': 'upper', 'y': 30, 'length': 60},"
               "  {'name': 'lower', 'parent': 'upper', 'x': 60, 'length': 60, 'max': 170}],"
               " 'drivers': [{'bone': 'upper', 'property': 'y', 'by': 'lift',"
               "  'keys': [{'t': 0, 'v': 0}, {'t': 1, 'v': -10}]}],"
               " 'parts': [{'name': 'arm', 'image': 'arm.png', 'origin': [0, 0], 'at': [0, 0],"
               "  'density': 1, 'bones': ['upper', 'lower'], 'weights': {'handleRadius': 14}}]}");
    assert_exit(0, "rig-build source.json | weights-solve -o rig.json");
}

/* One second at 30 frames a second. */
static void write_motion(const char *path, const char *members)
{
    write_json(path,
               sn_format(cx, "{'schema': 'sinew.motion/1', 'sampleRate': 30, 'duration': 1, %s}",
                         members));
}

/* Members that turn "lower" out to an angle and back. */
static const char *bend(double degrees, const char *curve)
{
    return sn_format(cx,
                     "'tracks': [{'bone': 'lower', 'property': 'rotate', 'keys': [{'t': 0, 'v': 0,"
                     " 'curve': '%s'}, {'t': 0.5, 'v': %g, 'curve': 'smooth'}, {'t': 1, 'v': 0}]}]",
                     curve, degrees);
}

/* Judges a motion in our trace format, expecting these gates to fail. */
static void assert_judged(const char *members, const char *flags, const char *failed)
{
    write_motion("motion.json", members);
    assert_exit(0, "pose-trace rig.json motion.json -o trace.json");
    assert_exit(*failed ? 2 : 0, "motion-metrics trace.json -o report.json %s", flags);
    assert_string_equal(assert_exit(0, FAILED_GATES " report.json").out, failed);
}

static void a_smooth_loop_passes_in_both_formats(void **state)
{
    build_arm();
    assert_judged(sn_format(cx, "'loop': true, %s", bend(30, "smooth")), "", "");
    assert_exit(0, "pose-trace rig.json motion.json -f ogs | motion-metrics -o ogs.json");
    assert_exit(0, "jq -e '.measured | .samples == 31 and .loopsChecked == 1' report.json");
    assert_near(shell_number("jq .measured.parts.arm.motion.maxStep ogs.json"),
                shell_number("jq .measured.parts.arm.motion.maxStep report.json"), 1e-4);
    assert_exit(0, "jq . trace.json | motion-metrics | cmp - report.json");
}

static void a_shard_has_the_header_and_the_frames_of_the_whole(void **state)
{
    build_arm();
    write_motion("motion.json", bend(60, "smooth"));
    assert_exit(0, "pose-trace rig.json motion.json -o whole.json --report whole.report");
    assert_exit(0,
                "pose-trace rig.json motion.json --frames 2:6 -o shard.json --report shard.report");
    assert_exit(0, "cmp whole.report shard.report");
    assert_exit(
        0,
        "jq -e --slurpfile whole whole.json '.clip.bounds != null and "
        ".clip.bounds == $whole[0].clip.bounds and .frames == $whole[0].frames[2:7]' shard.json");
    assert_exit(0, "motion-metrics shard.json");
    assert_contains(assert_exit(1, "pose-trace rig.json motion.json --frames 20:31").err,
                    "0 to 30");
}

static void flags_set_controls_and_the_rate(void **state)
{
    build_arm();
    write_motion("motion.json", bend(30, "smooth"));
    assert_near(shell_number("pose-trace rig.json | jq '.frames | length'"), 1, 0);
    assert_near(shell_number("pose-trace rig.json motion.json --fps 12 | jq '.frames | length'"),
                13, 0);
    assert_near(
        shell_number("pose-trace rig.json --set lift=0.5 -f ogs | jq .frames[0].bones.upper.y"), 25,
        1e-9);
    assert_contains(assert_exit(1, "pose-trace rig.json --set lift").err, "CONTROL=NUMBER");
    assert_contains(assert_exit(1, "pose-trace rig.json --set lift=nan").err, "CONTROL=NUMBER");
    assert_contains(assert_exit(1, "pose-trace rig.json --set lfit=1").err, "\"lift\"");
    assert_exit(0, "pose-trace rig.json motion.json -o trace.json --depfile trace.d");
    assert_contains(read_text("trace.d"), "motion.json");
}

static void a_target_out_of_reach_fails_and_still_writes_the_trace(void **state)
{
    build_arm();
    const char *chain = "'ik': [{'name': 'reach', 'bones': ['upper', 'lower'], 'mustReach': %s,"
                        " 'target': {'fixed': [125, 30]}}]";
    write_motion("motion.json", sn_format(cx, chain, "true"));
    assert_contains(
        assert_exit(2, "pose-trace rig.json motion.json -o trace.json --report pose.json").err,
        "chain \"reach\"");
    assert_string_equal(assert_exit(0, FAILED_GATES " pose.json").out, "ik_reach");
    assert_near(shell_number("jq .gates[0].value pose.json"), 5, 1e-5);
    assert_near(shell_number("jq '.frames | length' trace.json"), 31, 0);
    write_motion("motion.json", sn_format(cx, chain, "false"));
    assert_exit(0, "pose-trace rig.json motion.json");
}

static void an_open_contact_fails_both_commands(void **state)
{
    build_arm();
    write_motion(
        "motion.json",
        sn_format(cx,
                  "%s, 'contacts': [{'name': 'grip', 'effector': {'bone': 'lower'},"
                  " 'target': {'fixed': [120, 30]}, 'first': 0, 'last': 30, 'tolerance': 1}]",
                  bend(30, "smooth")));
    assert_exit(2, "pose-trace rig.json motion.json -o trace.json --report pose.json");
    assert_near(shell_number("jq .measured.contacts[0].maxGap pose.json"), 120 * sin(SN_PI / 12),
                1e-4);
    assert_contains(assert_exit(2, "motion-metrics trace.json").err, "frame 15: contact \"grip\"");
}

static void clamps_takeovers_and_softness_are_reported(void **state)
{
    build_arm();
    write_motion("under.json", bend(10, "smooth"));
    write_motion("over.json", bend(175, "smooth"));
    assert_contains(
        assert_exit(0, "pose-trace rig.json under.json over.json --report pose.json").err,
        "bone \"lower\" is clamped");
    assert_near(shell_number("jq .measured.clampedBones.lower.maxDegrees pose.json"), 5, 1e-6);
    assert_near(shell_number("jq '.measured.takeovers | length' pose.json"), 1, 0);
    assert_exit(0, "jq -e '.measured.rigidityDeviation.arm.lower | .maxDeviation > 1 and "
                   ".softLengthFraction > 0 and .softLengthFraction <= 0.25' pose.json");
}

static void each_fault_fails_its_gate_until_it_is_allowed(void **state)
{
    build_arm();
    assert_judged(bend(160, "smooth"), "", "folds");
    assert_judged(bend(30, "stepped"), "", "pop");
    assert_judged(bend(30, "stepped"), "--allow-reset upper,arm", "");
    assert_judged(bend(30, "stepped"), "--pop 1e6", "");
    assert_judged(
        sn_format(cx, "%s, 'intents': [{'kind': 'step', 'bone': 'lower', 'from': 0.5, 'to': 0.5}]",
                  bend(30, "stepped")),
        "", "");
    assert_judged(bend(30, "smooth"), "--still arm", "still");
    assert_judged(bend(30, "smooth"), "--still arm --still-tolerance 100", "");
    assert_judged(bend(30, "easeOutQuad"), "--loop", "loop_seam");
    assert_judged(bend(30, "easeOutQuad"), "--loop --seam 100", "");
    assert_judged(bend(30, "easeOutQuad"), "--loop --min-motion 100", "");
}

static void a_keyed_mirror_is_no_fold(void **state)
{
    build_arm();
    assert_judged("'tracks': [{'bone': 'upper', 'property': 'scaleX',"
                  " 'keys': [{'t': 0, 'v': 1}, {'t': 1, 'v': -1}]}]",
                  "", "");
}

static void what_cannot_be_measured_is_an_error_and_keeps_the_output(void **state)
{
    build_arm();
    assert_judged(bend(30, "smooth"), "", "");
    write_text("kept.json", "kept");
    assert_contains(assert_exit(1, "pose-trace rig.json | motion-metrics -o kept.json").err,
                    "too few");
    assert_contains(assert_exit(1, "motion-metrics trace.json --still amr -o kept.json").err,
                    "\"arm\"");
    assert_exit(1, "head -c -200 trace.json | motion-metrics -o kept.json");
    assert_string_equal(read_text("kept.json"), "kept");
}

static void an_ogs_trace_may_start_mirrored_or_hidden(void **state)
{
    build_arm();
    for (int start = -1; start <= 0; start++) {
        write_motion("motion.json",
                     sn_format(cx,
                               "'tracks': [{'bone': 'upper', 'property': 'scaleX', 'keys':"
                               " [{'t': 0, 'v': %d, 'curve': 'smooth'}, {'t': 1, 'v': 1}]}]",
                               start));
        assert_exit(0, "pose-trace rig.json motion.json -f ogs | motion-metrics");
    }
}

static void what_a_gate_cannot_see_is_said(void **state)
{
    build_arm();
    write_motion("motion.json", bend(170, "smooth"));
    assert_exit(0, "pose-trace rig.json motion.json -f ogs -o ogs.json");
    assert_contains(assert_exit(2, "jq 'del(.segments)' ogs.json | motion-metrics").err,
                    "no bone's length is checked");
    sn_image image = make_painted_limb(2)->pictures[0].image;
    for (int alpha = 0; alpha <= 9; alpha += 9) {
        memset(image.rgba, alpha, (size_t)image.width * (size_t)image.height * 4);
        write_png("arm.png", &image);
        const shell_result result =
            assert_exit(alpha ? 0 : 1, "jq 'del(.meshes.arm.sha256)' ogs.json | motion-metrics");
        assert_contains(result.err, alpha ? "too faint" : "meshes.arm.image: the picture is blank");
    }
}

static void a_clip_too_far_out_for_float32_draws_a_warning(void **state)
{
    build_arm();
    assert_string_equal(assert_exit(0, "pose-trace rig.json").err, "");
    write_motion("far.json", "'tracks': [{'bone': 'upper', 'property': 'x', 'value': 1e7}]");
    assert_contains(assert_exit(0, "pose-trace rig.json far.json").err, "nearer the origin");
    assert_string_equal(assert_exit(0, "pose-trace rig.json far.json -f ogs").err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_smooth_loop_passes_in_both_formats),
        TEST(a_shard_has_the_header_and_the_frames_of_the_whole),
        TEST(flags_set_controls_and_the_rate),
        TEST(a_target_out_of_reach_fails_and_still_writes_the_trace),
        TEST(an_open_contact_fails_both_commands),
        TEST(clamps_takeovers_and_softness_are_reported),
        TEST(each_fault_fails_its_gate_until_it_is_allowed),
        TEST(a_keyed_mirror_is_no_fold),
        TEST(what_cannot_be_measured_is_an_error_and_keeps_the_output),
        TEST(an_ogs_trace_may_start_mirrored_or_hidden),
        TEST(what_a_gate_cannot_see_is_said),
        TEST(a_clip_too_far_out_for_float32_draws_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
