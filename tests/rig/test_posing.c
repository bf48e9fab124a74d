#include "geometry/algebra.h"
#include "support/play.h"

#define LEG(upper, lower)                                                                          \
    "'parts':[],'bones':[{'name':'hip'},{'name':'thigh','parent':'hip','length':3" upper "},"      \
    "{'name':'shin','parent':'thigh','x':3,'length':4" lower "}]"
#define REACH(more) "'ik':[{'bones':['thigh','shin'],'target':{'fixed':[%.17g,%.17g]}" more "}]"

enum {
    HIP,
    THIGH,
    SHIN
};

static sn_vec2 tip_of(const sn_pose *pose)
{
    return sn_apply(pose->bones[SHIN], (sn_vec2){4, 0});
}

static double angle_of(const sn_pose *pose, int bone)
{
    return sn_affine_angle(pose->bones[bone]);
}

static void tracks_add_along_the_parents_axes(void **state)
{
    const sn_rig *rig = rig_of("'parts':[],'bones':[{'name':'a','rotation':90,'x':1},{'name':'b','"
                               "parent':'a','x':2,'rotation':10}]");
    const sn_motion *motion =
        motion_of("'tracks':[{'bone':'b','property':'x','keys':[{'t':0,'v':0},{'t':1,'v':2}]},"
                  "{'bone':'b','property':'x','keys':[{'t':0,'v':4}]},"
                  "{'bone':'b','property':'rotate','keys':[{'t':0,'v':0,'curve':[0.5,0,0.5,1]},{'t'"
                  ":1,'v':40}]}]");
    const sn_pose *pose = pose_at(rig, motion, 0.5, NULL);
    assert_near(pose->bones[1].x, 1, 1e-12);
    assert_near(pose->bones[1].y, 7, 1e-12);
    assert_near(angle_of(pose, 1), 120, 1e-9);
}

static void a_bone_that_ignores_rotation_keeps_scale(void **state)
{
    const sn_rig *rig = rig_of("'parts':[],'bones':[{'name':'a','rotation':70,'scale':2},{'name':'"
                               "b','parent':'a','x':1,'rotation':90,'inheritRotation':false}]");
    const sn_affine b = pose_at(rig, NULL, 0, NULL)->bones[1];
    assert_near(b.a, 0, 1e-12);
    assert_near(b.c, 2, 1e-12);
    assert_near(b.y, 2 * sin(sn_radians(70)), 1e-12);
}

static void ik_reaches_and_keeps_lengths(void **state)
{
    for (int trial = 0; trial < 200; trial++) {
        const double size = random_between(0.5, 2);
        const double mirror = random_below(2) ? 1 : -1;
        const double flip = random_below(2) ? 1 : -1;
        const sn_rig *rig =
            rig_of("'parts':[],'bones':[{'name':'hip','rotation':%g,'scale':[%.17g,%.17g]},"
                   "{'name':'thigh','parent':'hip','length':3,'rotation':%g,'scale':[%g,%d]},{'"
                   "name':'shin','parent':'thigh','x':3,'length':4,'rotation':%g}]",
                   random_between(-400, 400), size * mirror, size, random_between(-400, 400), flip,
                   random_below(2) ? 1 : -1, random_between(-400, 400));
        const sn_vec2 target =
            sn_scale(sn_direction(random_between(0, 360)), size * random_between(1.01, 6.99));
        sn_strain strain;
        const sn_pose *pose = pose_at(
            rig, motion_of(REACH(",'bend':%d"), target.x, target.y, random_below(2) ? 1 : -1), 0,
            &strain);
        assert_near(sn_distance(tip_of(pose), target), 0, 1e-9);
        assert_near(sn_length(sn_origin(pose->bones[SHIN])), 3 * size, 1e-9);
        assert_near(strain.shortfall[0], 0, 1e-9);
    }
}

static void bend_picks_the_side_of_the_knee(void **state)
{
    const sn_rig *rig = rig_of(LEG("", ""));
    assert_near(pose_at(rig, motion_of(REACH(""), 0.0, 5.0), 0, NULL)->bones[SHIN].x, 2.4, 1e-9);
    assert_near(pose_at(rig, motion_of(REACH(",'bend':-1"), 0.0, 5.0), 0, NULL)->bones[SHIN].x,
                -2.4, 1e-9);
}

static void a_far_target_is_missed_and_nothing_stretches(void **state)
{
    sn_strain strain;
    const sn_pose *pose = pose_at(rig_of(LEG("", "")), motion_of(REACH(""), 0.0, 9.0), 0, &strain);
    assert_near(tip_of(pose).y, 7, 1e-6);
    assert_near(strain.shortfall[0], 2, 1e-6);
}

static void mix_blends_the_angles(void **state)
{
    const sn_motion *motion =
        motion_of(REACH(",'mix':{'keys':[{'t':0,'v':0},{'t':1,'v':1}]}"), 3.0, 4.0);
    const sn_rig *rig = rig_of(LEG("", ""));
    assert_near(angle_of(pose_at(rig, motion, 0, NULL), SHIN), 0, 1e-9);
    assert_near(angle_of(pose_at(rig, motion, 0.5, NULL), SHIN), 45, 1e-9);
}

static void softness_keeps_the_knee_from_snapping(void **state)
{
    const sn_rig *rig = rig_of(LEG("", ""));
    double previous = NAN;
    for (int step = 0; step <= 40; step++) {
        const double distance = 5.5 + step * 0.05;
        const sn_pose *pose =
            pose_at(rig, motion_of(REACH(",'softness':1"), distance, 0.0), 0, NULL);
        const double flexion = angle_of(pose, SHIN) - angle_of(pose, THIGH);
        assert_near(tip_of(pose).x, distance <= 6 ? distance : 7 - exp(6 - distance), 1e-9);
        assert_true(step == 0 || (flexion < previous && previous - flexion < 2));
        previous = flexion;
    }
}

static void limits_bind_tracks_and_ik(void **state)
{
    const sn_rig *rig = rig_of(LEG("", ",'min':-20,'max':45"));
    sn_strain strain;
    const sn_motion *turn = motion_of(
        "'tracks':[{'bone':'shin','property':'rotate','keys':[{'t':0,'v':100},{'t':1,'v':350}]}]");
    assert_near(angle_of(pose_at(rig, turn, 0, &strain), SHIN), 45, 1e-9);
    assert_near(strain.excess[SHIN], 55, 1e-9);
    assert_near(angle_of(pose_at(rig, turn, 1, NULL), SHIN), -10, 1e-9);

    const sn_pose *pose = pose_at(rig, motion_of(REACH(""), 5.0, 0.0), 0, &strain);
    assert_near(angle_of(pose, SHIN) - angle_of(pose, THIGH), 45, 1e-9);
    assert_near(tip_of(pose).y, 0, 1e-9);
    assert_near(strain.shortfall[0], tip_of(pose).x - 5, 1e-9);
}

static void controls_drive_bones_within_their_range(void **state)
{
    const sn_rig *rig = rig_of(
        LEG("", "") ",'controls':{'kick':{'min':0,'max':1}},'drivers':[{'bone':'shin','property':'"
                    "rotate','by':'kick','keys':[{'at':0,'v':0},{'at':2,'v':80}]}]");
    const sn_motion *motion =
        motion_of("'tracks':[{'control':'kick','keys':[{'t':0,'v':0},{'t':1,'v':2}]}]");
    assert_near(angle_of(pose_at(rig, motion, 0.25, NULL), SHIN), 20, 1e-9);
    assert_near(angle_of(pose_at(rig, motion, 1, NULL), SHIN), 40, 1e-9);
}

static void a_later_motion_takes_over_and_a_short_loop_repeats(void **state)
{
    const sn_rig *rig = rig_of(LEG("", ""));
    sn_motion motions[] = {
        *motion_of(
            "'loop':true,'tracks':[{'bone':'hip','property':'x','keys':[{'t':0,'v':0},{'t':0.5,'v':"
            "4},{'t':1,'v':0}]},{'bone':'hip','property':'y','keys':[{'t':0,'v':9}]}]"),
        *motion_of("'tracks':[{'bone':'hip','property':'y','keys':[{'t':0,'v':2}]}]"),
    };
    motions[1].duration = 3;
    sn_player *player =
        sn_player_create(cx, rig, &(sn_play_options){.motions = motions, .motion_count = 2});
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_true(sn_player_pose(cx, player, 2.25, pose));
    assert_near(pose->bones[HIP].x, 2, 1e-6);
    assert_near(pose->bones[HIP].y, 2, 0);
    const sn_clip *clip = sn_player_clip(player);
    assert_int_equal(clip->frame_count, 31);
    assert_false(clip->loop);
    assert_contains(clip->takeovers[0], "takes over hip.y");
}

static void what_cannot_be_played_is_refused_by_name(void **state)
{
    const char *const cases[][2] = {
        {"'tracks':[{'bone':'shinn','property':'x','keys':[{'t':0,'v':0}]}]",
         "motion.json:tracks[0]: the rig has no bone \"shinn\"; did you mean \"shin\"?"},
        {"'ik':[{'bones':['hip','shin'],'target':[0,0]}]",
         "ik[0]: \"shin\" is not a child at the tip"},
        {"'ik':[{'bones':['thigh','shin'],'target':{'bone':'shin'}}]", "moves with the chain"},
        {"'ik':[{'bones':['thigh','shin'],'target':[5,0]}],'tracks':[{'bone':'shin','property':'x',"
         "'keys':[{'t':0,'v':1}]}]",
         "breaks IK chain"},
        {"'tracks':[{'bone':'hip','property':'scale','keys':[{'t':0,'v':1e9}]}]",
         "bone \"shin\" lies beyond"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_null(pose_at(rig_of(LEG("", "")), motion_of("%s", cases[i][0]), 0, NULL));
        assert_error(cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tracks_add_along_the_parents_axes),
        TEST(a_bone_that_ignores_rotation_keeps_scale),
        TEST(ik_reaches_and_keeps_lengths),
        TEST(bend_picks_the_side_of_the_knee),
        TEST(a_far_target_is_missed_and_nothing_stretches),
        TEST(mix_blends_the_angles),
        TEST(softness_keeps_the_knee_from_snapping),
        TEST(limits_bind_tracks_and_ik),
        TEST(controls_drive_bones_within_their_range),
        TEST(a_later_motion_takes_over_and_a_short_loop_repeats),
        TEST(what_cannot_be_played_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
