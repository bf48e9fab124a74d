/* Synthetic walks on a rig that has only bone names. Its leg is 80 long. */
#include "sinew/retarget.h"
#include "support/play.h"
#include "support/puppet.h"
#include "support/walker.h"

static sn_report *report;

static sn_rig *stick(const char *edit)
{
    assert_exit(0, "jq '%s' \"$FIXTURES\"/stick.rig.json > stick.json", edit);
    sn_rig *rig = sn_rig_read(cx, "stick.json");
    assert_no_error();
    return rig;
}

static sn_motion *retarget(walker how, const sn_rig *rig, sn_retarget_options options)
{
    report = sn_report_create(cx);
    return sn_retarget(cx, walker_performer(how), rig, &options, report);
}

static sn_vec2 tip_at(const sn_rig *rig, const sn_motion *motion, const char *name, int frame)
{
    const int bone = bone_named(rig, name);
    const sn_pose *pose = pose_at(rig, motion, frame / motion->rate, NULL);
    assert_non_null(pose);
    return sn_apply(pose->bones[bone], (sn_vec2){rig->bones[bone].length, 0});
}

/* The toe never sinks, never moves while it is down, and is down for much of the time. */
static void assert_plants(const sn_rig *rig, const sn_motion *motion, const char *foot)
{
    const int frames = (int)round(motion->duration * motion->rate);
    const double ground = 190 + 16 * sin(sn_radians(20));
    sn_vec2 before = tip_at(rig, motion, foot, 0);
    int planted = 0;
    for (int i = 1; i <= frames; i++) {
        const sn_vec2 toe = tip_at(rig, motion, foot, i);
        assert_true(toe.y < ground + 1e-3);
        if (sn_min(toe.y, before.y) > ground - 0.01) {
            assert_near(toe.x, before.x, 0.01);
            planted++;
        }
        before = toe;
    }
    assert_in_range(planted, frames / 4, frames * 3 / 4);
}

static void feet_stay_planted_in_any_walk(void **state)
{
    const sn_rig *rig = stick(".");
    for (int trial = 0; trial < 8; trial++) {
        walker how = walker_defaults();
        how.dialect = (walker_dialect)random_below(LEGLESS);
        how.speed = random_between(0.6, 1.2);
        how.turn = random_between(-40, 40);
        how.slide = random_between(0, 0.04);
        how.seconds = 3;
        const sn_motion *motion = retarget(how, rig, sn_retarget_defaults());
        assert_all_passed(report);
        assert_plants(rig, motion, "leftFoot");
        assert_plants(rig, motion, "rightFoot");
    }
}

static void travel_is_the_distance_stepped(void **state)
{
    const sn_rig *rig = stick(".");
    walker how = walker_defaults();
    const double scale = 80 / walker_performer(how)->leg_length;
    const sn_motion *motion = retarget(how, rig, sn_retarget_defaults());
    const double straight = figure_at(report, "retarget.distance");
    assert_near(straight / (how.speed * motion->duration * scale), 1, 0.06);

    how.turn = 60;
    retarget(how, rig, sn_retarget_defaults());
    assert_near(figure_at(report, "retarget.distance") / straight, 1, 0.04);
    sn_retarget_options fixed = sn_retarget_defaults();
    fixed.heading = sn_performer_heading(walker_performer(how), 0);
    retarget(how, rig, fixed);
    assert_true(figure_at(report, "retarget.distance") < straight / 4);

    how.turn = 0;
    how.path_scale = 0;
    retarget(how, rig, sn_retarget_defaults());
    assert_near(figure_at(report, "retarget.distance") / straight, 1, 0.06);
}

static void a_mirrored_rig_walks_the_other_way(void **state)
{
    const sn_rig *rig = stick(".bones[0].scaleY = -1");
    const sn_motion *motion = retarget(walker_defaults(), rig, sn_retarget_defaults());
    assert_all_passed(report);
    assert_true(figure_at(report, "retarget.distance") < -300);
    assert_plants(rig, motion, "leftFoot");
}

static void stiff_knees_keep_their_limits_and_their_feet(void **state)
{
    const sn_rig *rig =
        stick(".bones |= map(if .name | test(\"LowerLeg\") then .max = 30 else . end)");
    const sn_motion *motion = retarget(walker_defaults(), rig, sn_retarget_defaults());
    assert_all_passed(report);
    assert_plants(rig, motion, "leftFoot");
}

static void stiff_hips_take_shorter_steps(void **state)
{
    const sn_rig *rig =
        stick(".bones |= map(if .name | test(\"UpperLeg\") then .min = -25 else . end)");
    const sn_motion *motion = retarget(walker_defaults(), rig, sn_retarget_defaults());
    assert_all_passed(report);
    assert_true(figure_at(report, "retarget.legAction") < 1);
    assert_contains(warnings(), "can follow only");
    assert_plants(rig, motion, "leftFoot");
}

static void limbs_may_be_missing(void **state)
{
    static const char *const LEFT_OUT[] = {"^left", "Arm", "Leg|Foot", "Foot", "Lower|Foot"};
    for (int i = 0; i < SN_COUNT(LEFT_OUT); i++) {
        const sn_rig *rig =
            stick(sn_format(cx, ".bones |= map(select(.name | test(\"%s\") | not))", LEFT_OUT[i]));
        const sn_motion *motion = retarget(walker_defaults(), rig, sn_retarget_defaults());
        assert_all_passed(report);
        assert_true(tip_at(rig, motion, "head", 90).x > 200);
    }
}

static void from_the_front_a_knee_shortens_its_leg_along_any_axis(void **state)
{
    const sn_rig *rig = rig_of("'parts':[],'bones':[{'name':'hips'},"
                               "{'name':'leftUpperLeg','parent':'hips','x':9},"
                               "{'name':'leftLowerLeg','parent':'leftUpperLeg','y':40},"
                               "{'name':'leftFoot','parent':'leftLowerLeg','y':40}]");
    const sn_motion *motion = retarget(walker_defaults(), rig, sn_retarget_defaults());
    assert_all_passed(report);
    assert_near(figure_at(report, "retarget.viewAngle"), 0, 0);
    for (int i = 0; i < 60; i++) {
        assert_near(tip_at(rig, motion, "leftLowerLeg", i).x,
                    tip_at(rig, motion, "leftUpperLeg", i).x, 8);
    }
}

static void a_rigs_own_ik_is_led_by_its_target(void **state)
{
    const sn_rig *rig =
        stick(".bones += [{name: \"aim\", x: 100, y: 190}] | .ik = [{bend: 1,"
              " bones: [\"leftUpperLeg\", \"leftLowerLeg\"], target: {bone: \"aim\"}}]");
    const sn_motion *motion = retarget(walker_defaults(), rig, sn_retarget_defaults());
    assert_all_passed(report);
    assert_plants(rig, motion, "leftFoot");
}

static void a_leg_that_cannot_move_fails_the_gate(void **state)
{
    const sn_rig *rig = stick(".bones[7] += {min: 0, max: 0}");
    assert_non_null(retarget(walker_defaults(), rig, sn_retarget_defaults()));
    assert_true(failed_gate(report, "foot_reach") > 0.1);
}

static void a_leading_t_pose_is_left_out(void **state)
{
    const sn_rig *rig = stick(".");
    walker how = walker_defaults();
    const sn_motion *plain = retarget(how, rig, sn_retarget_defaults());
    how.lead_in = 1;
    const sn_motion *posed = retarget(how, rig, sn_retarget_defaults());
    assert_near(tip_at(rig, posed, "leftLowerArm", 0).y, tip_at(rig, plain, "leftLowerArm", 0).y,
                1);
}

static void a_rig_without_standard_names_is_refused(void **state)
{
    const sn_rig *rig = stick(".bones = [{name: \"pelvis\"}]");
    assert_null(retarget(walker_defaults(), rig, sn_retarget_defaults()));
    assert_error("none of the bones has a standard name");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(feet_stay_planted_in_any_walk),
        TEST(travel_is_the_distance_stepped),
        TEST(a_mirrored_rig_walks_the_other_way),
        TEST(stiff_knees_keep_their_limits_and_their_feet),
        TEST(stiff_hips_take_shorter_steps),
        TEST(limbs_may_be_missing),
        TEST(from_the_front_a_knee_shortens_its_leg_along_any_axis),
        TEST(a_rigs_own_ik_is_led_by_its_target),
        TEST(a_leg_that_cannot_move_fails_the_gate),
        TEST(a_leading_t_pose_is_left_out),
        TEST(a_rig_without_standard_names_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
