#include "support/walker.h"

#define KEYS(control) "[.tracks[] | select(.control == \"" control "\") | .keys[].v]"

/* Points an arm's bone along a direction of the body: x forward, y left and z up. */
static void aim(sn_capture *clip, const sn_performer *performer, int frame, int bone, sn_vec3 way)
{
    sn_vec3 *points = SN_NEW(cx, sn_vec3, clip->joint_count);
    sn_quat *rotations = SN_NEW(cx, sn_quat, clip->joint_count);
    sn_capture_pose(clip, performer->space, frame, points, rotations);
    const int joint = walker_joint(bone);
    const sn_vec3 wanted = sn_quat_apply(sn_quat_yaw(sn_performer_heading(performer, frame)), way);
    const sn_quat turn =
        sn_quat_between(sn_sub3(points[walker_joint(bone + 1)], points[joint]), wanted);
    const sn_quat to_parent = sn_quat_invert(rotations[clip->joints[joint].parent]);
    sn_capture_set_rotation(clip, frame, joint,
                            sn_quat_compose(to_parent, sn_quat_compose(turn, rotations[joint])));
}

/* A performer who marks time while the left arm, kept straight, follows `way`. */
static void write_gesture(sn_vec3 (*way)(double seconds))
{
    walker how = walker_defaults();
    how.speed = 0.05;
    sn_capture *clip = walker_clip(how);
    const sn_performer *performer = performer_of(clip);
    for (int i = 0; i < clip->frame_count; i++) {
        aim(clip, performer, i, SN_HUMAN_UPPER_ARM, way(i / how.rate));
        aim(clip, performer, i, SN_HUMAN_LOWER_ARM, way(i / how.rate));
        aim(clip, performer, i, sn_human_sided(SN_HUMAN_UPPER_ARM, SN_BODY_RIGHT),
            (sn_vec3){0, -0.15, -1});
    }
    FILE *stream = fopen("clip.bvh", "w");
    assert_non_null(stream);
    sn_bvh_write(stream, clip);
    fclose(stream);
}

static double rise(double seconds)
{
    return (1 - cos(SN_PI * seconds)) / 2;
}

static sn_vec3 up_the_front(double seconds)
{
    return sn_quat_apply(sn_quat_about(sn_axis3(1), -170 * rise(seconds)), (sn_vec3){0, 0.01, -1});
}

static sn_vec3 up_the_side(double seconds)
{
    return sn_quat_apply(sn_quat_about(sn_axis3(0), 10 + 130 * rise(seconds)), (sn_vec3){0, 0, -1});
}

static sn_vec3 behind_the_back(double seconds)
{
    return (sn_vec3){-0.5 * rise(seconds), 0.4 - 0.8 * rise(seconds), -1};
}

static sn_vec3 overhead(double seconds)
{
    return (sn_vec3){0.1 * rise(seconds), -0.1, 1};
}

static sn_vec3 before_the_face(double seconds)
{
    return (sn_vec3){1, -0.3, 0.6 + 0.05 * rise(seconds)};
}

static void a_walk_passes_the_gates_in_every_view(void **state)
{
    walker how = walker_defaults();
    how.turn = 20;
    how.shake = 1;
    how.seconds = 3;
    walker_write("clip.bvh", how);
    assert_exit(0, "for rig in stock:humanoid{,-front,-side}; do motion-retarget clip.bvh $rig |"
                   " pose-trace $rig - | motion-metrics --state walk || exit; done");
}

static void a_loop_closes_whether_it_travels_or_not(void **state)
{
    walker_write("clip.bvh", walker_defaults());
    assert_exit(0, "rig-build stock:humanoid-side -o rig.json");
    assert_exit(0, "motion-retarget clip.bvh rig.json --loop -o go.json &&"
                   " motion-retarget clip.bvh rig.json --loop --in-place --fps 24 -o stay.json");
    assert_exit(0, "for motion in go stay; do for seconds in 1 3; do pose-trace rig.json"
                   " $motion.json --duration $seconds | motion-metrics || exit; done; done");
    assert_exit(0, "jq -e '.loop and .duration == 1 and .sampleRate == 24 and " KEYS(
                       "travelX") " == []' stay.json");
    assert_near(shell_number("jq '" KEYS("groundScroll") " | last' stay.json") /
                    shell_number("jq '" KEYS("travelX") " | last' go.json"),
                1, 0.03);
}

static void a_clip_of_one_cycle_loops_and_a_part_of_one_fails(void **state)
{
    walker_write("clip.bvh", walker_defaults());
    const char *command = "motion-retarget clip.bvh \"$FIXTURES\"/stick.rig.json";
    assert_exit(0, "%s --frames 60:119 --loop | jq -e '.loop and .duration == 1'", command);
    assert_contains(assert_exit(2, "%s --frames 60:89 --loop", command).err, "loop_seam_ratio");
    assert_exit(0, "%s --frames 60:89 --cycle | jq -e .loop", command);
}

static void an_arm_through_the_camera_shortens_and_does_not_flip(void **state)
{
    write_gesture(up_the_front);
    assert_exit(0, "motion-retarget clip.bvh stock:humanoid-front -o motion.json");
    assert_near(shell_number("jq '" KEYS("leftUpperArmShorten") " | max' motion.json"), 0.4, 0.06);
    assert_exit(0, "jq -e '.tracks[] | select(.bone == \"leftUpperArm\") | [.keys[].v] |"
                   " max - min > 140 and ([.[1:], .[:-1]] | transpose |"
                   " all(.[0] - .[1] | fabs < 36))' motion.json");
}

static void a_turned_rig_shows_sideways_action_from_the_front(void **state)
{
    write_gesture(up_the_side);
    assert_exit(0, "rig-build stock:humanoid -o rig.json");
    const char *angle = "-o motion.json --report report.json && jq .measured.retarget.viewAngle "
                        "report.json";
    assert_in_range(shell_number("motion-retarget clip.bvh rig.json %s", angle), 25, 35);
    assert_near(shell_number("motion-retarget clip.bvh rig.json --view-angle 80 %s", angle), 80, 0);
    walker_write("clip.bvh", walker_defaults());
    assert_near(shell_number("motion-retarget clip.bvh rig.json %s", angle), 60, 0);
}

static void an_arm_goes_behind_the_body_once_for_each_crossing(void **state)
{
    write_gesture(behind_the_back);
    assert_exit(0, "motion-retarget clip.bvh stock:humanoid-front | jq -e '" KEYS(
                       "leftArmDepth") " == [0, 0, -1, -1, 0, 0, -1, -1, 0, 0]'");
}

static void an_arm_covers_a_big_face_only_if_the_performers_did(void **state)
{
    assert_exit(0, "rig-build stock:humanoid-front -o rig.json");
    write_gesture(overhead);
    assert_exit(0,
                "motion-retarget clip.bvh rig.json | jq -e '.intents == null and (.tracks[] |"
                " select(.bone == \"leftUpperArm\") | all(.keys[].v; fabs > 130 and fabs < 165))'");
    write_gesture(before_the_face);
    assert_exit(0, "motion-retarget clip.bvh rig.json |"
                   " jq -e '[.intents[] | .kind, .bone] == [\"touch\", \"leftHand\"]'");
}

static void bad_usage_says_what_to_do(void **state)
{
    walker_write("clip.bvh", walker_defaults());
    assert_exit(0, "cp \"$FIXTURES\"/stick.rig.json rig.json");
    assert_contains(assert_exit(1, "motion-retarget rig.json clip.bvh").err, "name the clip first");
    assert_contains(assert_exit(1, "motion-retarget < clip.bvh").err, "only one can be");
    assert_contains(assert_exit(1, "motion-retarget clip.bvh rig.json --frames 900:999 -o x").err,
                    "choose --frames within");
    assert_exit(1, "test -e x");
    assert_exit(0, "motion-retarget - rig.json < clip.bvh > a && motion-retarget clip.bvh"
                   " --threads 1 < rig.json > b && jq -se '.[0].tracks == .[1].tracks and"
                   " .[1].sources[0].path == \"clip.bvh\"' a b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_walk_passes_the_gates_in_every_view),
        TEST(a_loop_closes_whether_it_travels_or_not),
        TEST(a_clip_of_one_cycle_loops_and_a_part_of_one_fails),
        TEST(an_arm_through_the_camera_shortens_and_does_not_flip),
        TEST(a_turned_rig_shows_sideways_action_from_the_front),
        TEST(an_arm_goes_behind_the_body_once_for_each_crossing),
        TEST(an_arm_covers_a_big_face_only_if_the_performers_did),
        TEST(bad_usage_says_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
