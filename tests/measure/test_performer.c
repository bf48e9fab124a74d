#include "support/walker.h"

static void assert_mapped(const sn_humanoid *found, walker_dialect dialect)
{
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        if (found->joints[bone] != walker_joint(bone)) {
            fail_msg("dialect %d: %s is joint %d, not %d", dialect, sn_human_name(bone),
                     found->joints[bone], walker_joint(bone));
        }
    }
}

static void every_dialect_is_mapped_with_or_without_frames(void **state)
{
    walker how = walker_defaults();
    how.seconds = 0.5;
    for (how.dialect = 0; how.dialect < LEGLESS; how.dialect++) {
        sn_capture *clip = walker_clip(how);
        assert_mapped(&performer_of(clip)->humanoid, how.dialect);
        sn_humanoid still;
        clip->frame_count = 0;
        assert_true(sn_humanoid_find(cx, clip, NULL, 0, &still));
        /* Nothing tells a nameless twist joint from a knee that is never bent. */
        if (how.dialect != NAMELESS) {
            assert_mapped(&still, how.dialect);
        }
    }
}

static void units_and_axes_are_found_and_give_the_same_walk(void **state)
{
    static const double UNITS[] = {1, 0.01, 0.001, 0.0254, 0.0254 / 0.45, 0.037};
    walker how = walker_defaults();
    how.seconds = 1;
    const sn_vec3 hand = sn_performer_point(walker_performer(how), 40, SN_HUMAN_HAND);
    how.mixed_channels = true;
    for (how.up = 0; how.up < SN_UP_AXIS_COUNT; how.up++) {
        how.unit = UNITS[how.up];
        const sn_performer *found = walker_performer(how);
        assert_int_equal(found->space.up, how.up);
        assert_near(found->space.unit / how.unit, 1, 1e-4);
        assert_near(sn_distance3(sn_performer_point(found, 40, SN_HUMAN_HAND), hand), 0, 1e-4);
        assert_near(found->ground, 0.02, 1e-4);
        assert_near(found->soles[SN_HEEL], 0.06, 1e-4);
        assert_near(sn_performer_heading(found, 0), 0, 1e-3);
    }
}

static void one_who_lies_on_the_floor_keeps_the_up_axis(void **state)
{
    walker how = walker_defaults();
    how.speed = 0;
    sn_capture *clip = walker_clip(how);
    walker_twitch(clip, SN_HUMAN_HIPS, 0, clip->frame_count - 1, -90);
    for (int frame = 0; frame < clip->frame_count; frame++) {
        sn_capture_set_position(clip, frame, walker_joint(SN_HUMAN_HIPS), (sn_vec3){0, 12, 0});
    }
    assert_int_equal(performer_of(clip)->space.up, SN_UP_Y);
}

static void a_leading_t_pose_is_passed_over(void **state)
{
    walker how = walker_defaults();
    for (how.lead_in = 0; how.lead_in < 30; how.lead_in = 4 * how.lead_in + 1) {
        assert_int_equal(walker_performer(how)->skip, how.lead_in);
    }
    how.lead_in = 8;
    how.rate = 120;
    sn_capture *clip = walker_clip(how);
    for (int frame = 1; frame < how.lead_in; frame++) {
        for (int i = 0; i < clip->column_count; i++) {
            sn_capture_row(clip, frame)[i] =
                sn_mix(sn_capture_row(clip, 0)[i], sn_capture_row(clip, 8)[i], frame / 8.0);
        }
    }
    assert_in_range(performer_of(clip)->skip, 8, 10);
}

static void travel_slip_and_stairs_are_seen_in_the_feet(void **state)
{
    walker how = walker_defaults();
    const sn_performer *plain = walker_performer(how);
    assert_true(plain->slip == 0 && sn_length(plain->travel) == 0 && !plain->floors[0]);
    how.path_scale = 0;
    assert_near(walker_performer(how)->travel.x, 1, 0.01);
    how.path_scale = 1.25;
    assert_near(walker_performer(how)->slip, 0.2, 0.01);
    how.path_scale = 1;
    how.climb = 0.15;
    const sn_performer *climber = walker_performer(how);
    assert_near(climber->floors[0][140] - climber->floors[0][20], 0.3, 0.01);
}

static void options_win_over_detection(void **state)
{
    const sn_capture *clip = walker_clip(walker_defaults());
    const char *joints[] = {"leftToes=none", "HEAD=mixamorig:neck"};
    const sn_performer_options options = {0.02, SN_UP_Y, 7, -0.1, {0.2, 0.15}, SN_TERRAIN_FLAT,
                                          0.5,  joints,  2};
    const sn_performer *found = sn_performer_detect(cx, clip, &options);
    assert_near(found->leg_length, 1.7, 1e-4);
    assert_int_equal(found->paths.frame_count, clip->frame_count - 7);
    assert_near(sn_performer_clearance(found, 0, SN_BODY_LEFT, SN_HEEL), 0.16 + 0.1 - 0.2, 1e-4);
    assert_near(sn_length(found->travel), 0.5, 1e-9);
    assert_int_equal(found->humanoid.joints[SN_HUMAN_TOES], -1);
    assert_int_equal(found->humanoid.joints[SN_HUMAN_HEAD], walker_joint(SN_HUMAN_NECK));
}

static void naming_the_ankles_gives_the_rest_of_the_legs(void **state)
{
    walker how = walker_defaults();
    how.dialect = NAMELESS;
    const sn_capture *clip = walker_clip(how);
    const int right = sn_human_sided(SN_HUMAN_FOOT, SN_BODY_RIGHT);
    const char *crossed[] = {sn_format(cx, "leftFoot=j%d", walker_joint(right)),
                             sn_format(cx, "rightFoot=j%d", walker_joint(SN_HUMAN_FOOT))};
    sn_humanoid map;
    assert_true(sn_humanoid_find(cx, clip, crossed, 2, &map));
    assert_int_equal(map.joints[SN_HUMAN_UPPER_LEG], walker_joint(right - 2));
    assert_int_equal(map.joints[SN_HUMAN_TOES], walker_joint(right + 1));
}

static void what_cannot_be_mapped_is_refused_with_the_flag(void **state)
{
    static const char *const CASES[][2] = {
        {"leftFot=x", "did you mean \"leftFoot\""},
        {"head=mixamorig:Haed", "did you mean \"mixamorig:Head\""},
        {"head", "write it as leftFoot=JOINT"},
        {"leftLowerLeg=mixamorig:Head", "--joint"},
        {"hips=none", "--joint"},
    };
    walker how = walker_defaults();
    sn_humanoid map;
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_false(sn_humanoid_find(cx, walker_clip(how), &CASES[i][0], 1, &map));
        assert_error(CASES[i][1]);
    }
    how.dialect = LEGLESS;
    assert_false(sn_humanoid_find(cx, walker_clip(how), NULL, 0, &map));
    assert_error("--joint leftFoot=JOINT,rightFoot=JOINT");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_dialect_is_mapped_with_or_without_frames),
        TEST(units_and_axes_are_found_and_give_the_same_walk),
        TEST(one_who_lies_on_the_floor_keeps_the_up_axis),
        TEST(a_leading_t_pose_is_passed_over),
        TEST(travel_slip_and_stairs_are_seen_in_the_feet),
        TEST(options_win_over_detection),
        TEST(naming_the_ankles_gives_the_rest_of_the_legs),
        TEST(what_cannot_be_mapped_is_refused_with_the_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
