/* Gaits on figures that are only joints, judged by their poses. */
#include <string.h>

#include "support/figure.h"

typedef struct played {
    const sn_rig *rig;
    int count;
    sn_pose **poses;
    const sn_pose *rest;
} played;

static sn_motion *bake(const sn_rig *rig, const char *name, sn_gait_options options)
{
    sn_gait gait;
    return sn_gait_load(cx, rig, name, &gait) ? sn_gait_bake(cx, rig, &gait, &options, NULL) : NULL;
}

static sn_gait_options steps(int count)
{
    sn_gait_options options = sn_gait_defaults();
    options.steps = count;
    return options;
}

static played play(const sn_rig *rig, const sn_motion *motion, double duration)
{
    assert_no_error();
    const sn_play_options options = {.motions = motion, .motion_count = 1, .duration = duration};
    sn_player *player = sn_player_create(cx, rig, &options);
    assert_no_error();
    played clip = {rig, sn_player_clip(player)->frame_count, NULL, pose_at(rig, NULL, 0, NULL)};
    clip.poses = SN_NEW(cx, sn_pose *, clip.count);
    for (int i = 0; i < clip.count; i++) {
        clip.poses[i] = sn_pose_create(cx, rig);
        assert_true(sn_player_pose(cx, player, i / motion->rate, clip.poses[i]));
    }
    return clip;
}

static sn_vec2 place(played clip, int frame, const char *name)
{
    const sn_rig *rig = clip.rig;
    const int socket = SN_FIND(rig->sockets, rig->socket_count, name);
    if (socket >= 0) {
        return sn_apply(clip.poses[frame]->bones[rig->sockets[socket].bone],
                        rig->sockets[socket].point);
    }
    return sn_origin(clip.poses[frame]->bones[SN_FIND(rig->bones, rig->bone_count, name)]);
}

static double control(played clip, int frame, const char *name)
{
    return clip.poses[frame]->controls[SN_FIND(clip.rig->controls, clip.rig->control_count, name)];
}

static double height(played clip, int frame, const char *point)
{
    const played still = {clip.rig, 1, (sn_pose **)&clip.rest, NULL};
    return place(still, 0, point).y - place(clip, frame, point).y;
}

static double travelled(played clip)
{
    return place(clip, clip.count - 1, "root").x - place(clip, 0, "root").x;
}

/* The farthest that a heel or toe moves between two frames in which it is on the ground. */
static double worst_slip(played clip)
{
    static const char *const POINTS[] = {"leftHeel", "leftToe", "rightHeel", "rightToe"};
    const double unit = clip.rig->anatomy->leg_unit;
    double worst = 0;
    int planted = 0;
    for (int k = 0; k < SN_COUNT(POINTS); k++) {
        const double ground = place(clip, 0, POINTS[k]).y + height(clip, 0, POINTS[k]);
        for (int i = 1; i < clip.count; i++) {
            const sn_vec2 before = place(clip, i - 1, POINTS[k]);
            const sn_vec2 now = place(clip, i, POINTS[k]);
            assert_true(now.y - ground < 3 * unit);
            if (sn_min(before.y, now.y) - ground > -0.01 * unit) {
                const double scrolled =
                    control(clip, i, "groundScroll") - control(clip, i - 1, "groundScroll");
                worst = sn_max(
                    worst, fabs((now.x - before.x) / unit + clip.rig->anatomy->facing * scrolled));
                planted++;
            }
        }
    }
    assert_true(planted > 0);
    return worst;
}

static void planted_feet_hold_on_any_figure_in_any_gait(void **state)
{
    static const char *const GAITS[] = {"walk", "jog", "run"};
    for (int i = 0; i < 24; i++) {
        const sn_puppet puppet =
            figure(1 + i % 2, random_below(2) ? 1 : -1, random_between(0.1, 4), i > 11);
        const sn_rig *rig = rig_from(&puppet);
        sn_gait_options options = steps(random_below(7));
        options.from_walking = random_below(2);
        options.in_place = random_below(2);
        options.direction = random_below(4);
        assert_true(worst_slip(play(rig, bake(rig, GAITS[i % 3], options), 0)) < 0.05);
    }
}

static void a_walk_made_for_one_figure_plants_the_feet_of_another(void **state)
{
    const sn_motion *walk = bake(standing(SN_VIEW_SIDE, 1, 1), "walk", steps(4));
    assert_true(worst_slip(play(standing(SN_VIEW_SIDE, -1, 0.3), walk, 0)) < 0.05);
}

static void steps_start_and_end_at_rest_and_cover_their_strides(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 2);
    static const char *const GAITS[] = {"walk", "jog", "run"};
    for (int k = 0; k < 21; k++) {
        const int count = 1 + k / 3;
        sn_gait_options options = steps(count);
        options.numbers.stride = 400;
        const played clip = play(rig, bake(rig, GAITS[k % 3], options), 0);
        assert_near(travelled(clip), count * 400, 1e-3);
        for (int i = 0; i < rig->control_count; i++) {
            if (strcmp(rig->controls[i].name, "travelX") != 0 && rig->controls[i].term_count == 0) {
                assert_near(clip.poses[0]->controls[i], rig->controls[i].rest, 1e-5);
                assert_near(clip.poses[clip.count - 1]->controls[i], rig->controls[i].rest, 1e-5);
            }
        }
        options.from_walking = true;
        const played joined = play(rig, bake(rig, "walk", options), 0);
        assert_near(travelled(joined), (count + 0.5) * 400, 1e-3);
        assert_true(place(joined, 0, "rightHeel").x - place(joined, 0, "leftHeel").x > 150);
    }
}

static void a_distance_is_met_in_either_direction(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_THREE_QUARTER, 1, 1);
    sn_gait_options options = sn_gait_defaults();
    options.distance = 777;
    assert_near(travelled(play(rig, bake(rig, "walk", options), 0)), 777, 1e-3);
    options.direction = SN_GAIT_LEFT;
    const played left = play(rig, bake(rig, "walk", options), 0);
    assert_near(travelled(left), -777, 1e-3);
    assert_true(place(left, 0, "leftToe").x < place(left, 0, "leftHeel").x);
    options.direction = SN_GAIT_BACKWARD;
    const played back = play(rig, bake(rig, "walk", options), 0);
    assert_near(travelled(back), -777, 1e-3);
    assert_true(place(back, 0, "leftToe").x > place(back, 0, "leftHeel").x);
}

static void a_loop_carries_on_from_where_it_ended(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    const played clip = play(rig, bake(rig, "walk", sn_gait_defaults()), 3);
    assert_near(travelled(clip), 6 * 270, 1e-3);
    assert_true(worst_slip(clip) < 0.05);
}

static double knee_bend(played clip, int frame)
{
    const sn_vec2 knee = place(clip, frame, "rightLowerLeg");
    return sn_wrap_degrees(sn_angle_of(sn_sub(place(clip, frame, "rightFootGoal"), knee)) -
                           sn_angle_of(sn_sub(knee, place(clip, frame, "rightUpperLeg"))));
}

static void a_walk_has_weight(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    const played clip = play(rig, bake(rig, "walk", sn_gait_defaults()), 0);
    /* The right foot lands on frame 0, is under the body on 8, and leaves on 18. */
    assert_true(height(clip, 0, "rightToe") > 20 && fabs(height(clip, 0, "rightHeel")) < 0.01);
    assert_true(height(clip, 17, "rightHeel") > 40 && fabs(height(clip, 17, "rightToe")) < 0.01);
    assert_true(place(clip, 1, "hips").y > place(clip, 9, "hips").y + 10);
    assert_true(control(clip, 0, "leftUpperArmSwing") > 0.2 &&
                control(clip, 0, "rightUpperArmSwing") < -0.2);
    assert_true(control(clip, 2, "leftLowerArmSwing") > control(clip, 0, "leftLowerArmSwing"));
    assert_true(control(clip, 6, "leftHandSwing") > control(clip, 2, "leftHandSwing"));
    for (int i = 1; i < clip.count; i++) {
        assert_true(knee_bend(clip, i) > 12);
        assert_true(i > 10 || knee_bend(clip, i) < 28); /* under the weight, more is a creep */
        assert_true(fabs(knee_bend(clip, i) - knee_bend(clip, i - 1)) < 20);
    }
}

static double airborne_share(const sn_rig *rig, const char *gait)
{
    sn_gait_options options = sn_gait_defaults();
    options.rate = 200;
    const played clip = play(rig, bake(rig, gait, options), 0);
    int frames = 0;
    for (int i = 1; i < clip.count; i++) {
        const double left = sn_min(height(clip, i, "leftHeel"), height(clip, i, "leftToe"));
        const double right = sn_min(height(clip, i, "rightHeel"), height(clip, i, "rightToe"));
        frames += sn_min(left, right) > 1e-3;
    }
    return frames / (clip.count - 1.0);
}

static void a_walk_never_flies_and_a_run_mostly_does(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 1);
    assert_near(airborne_share(rig, "walk"), 0, 0);
    assert_near(airborne_share(rig, "jog"), 0.55, 0.03);
    assert_near(airborne_share(rig, "run"), 0.65, 0.03);
}

static void too_long_a_stride_is_refused_with_the_largest_that_fits(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_SIDE, 1, 0.5);
    sn_gait_options options = steps(4);
    options.numbers.stride = 900;
    assert_null(bake(rig, "walk", options));
    const char *largest = strstr(cx->diagnostics->message, "fits is ");
    assert_non_null(largest);
    options.numbers.stride = number_in(largest + strlen("fits is "));
    assert_error("cannot reach a stride of 900");
    assert_true(worst_slip(play(rig, bake(rig, "walk", options), 0)) < 0.05);
    options.numbers.stride *= 1.05;
    assert_null(bake(rig, "walk", options));
    assert_error("the largest that fits");
}

static void a_front_view_jogs_on_the_spot_and_cannot_walk(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_FRONT, 1, 1);
    assert_null(bake(rig, "walk", steps(2)));
    assert_error("would walk straight at the camera");
    const played clip = play(rig, bake(rig, "jog", steps(6)), 0);
    double highest = 0;
    for (int i = 0; i < clip.count; i++) {
        highest = sn_max(highest, height(clip, i, "leftToe"));
        assert_near(place(clip, i, "leftFoot").x, place(clip, 0, "leftFoot").x, 20);
    }
    assert_true(highest > 60);
}

static void what_cannot_walk_is_refused_by_name(void **state)
{
    sn_puppet puppet = figure(SN_VIEW_SIDE, 1, 1, false);
    for (sn_joint_kind kind = SN_JOINT_HIP; kind <= SN_JOINT_TOE; kind++) {
        puppet.joints[kind][SN_SIDE_LEFT].evidence = SN_EVIDENCE_NONE;
    }
    assert_null(bake(rig_from(&puppet), "walk", steps(2)));
    assert_error("lacks leftFootIk, leftFootX, leftFootY");
    assert_null(bake(rig_of("'bones':[{'name':'root'}],'parts':[]"), "walk", steps(2)));
    assert_error("no viewAngle");
    assert_null(bake(standing(SN_VIEW_SIDE, 1, 1), "trot", steps(2)));
    assert_error("choose from walk, jog, run");
}

static void a_front_view_side_steps_without_crossing_its_legs(void **state)
{
    const sn_rig *rig = standing(SN_VIEW_FRONT, 1, 1);
    for (int way = -1; way <= 1; way += 2) {
        sn_gait_options options = steps(4);
        options.direction = way < 0 ? SN_GAIT_LEFT : SN_GAIT_RIGHT;
        const played clip = play(rig, bake(rig, "walk", options), 0);
        assert_true(way * travelled(clip) > 100);
        assert_true(worst_slip(clip) < 0.05);
        for (int i = 0; i < clip.count; i++) {
            assert_true(place(clip, i, "leftFoot").x > place(clip, i, "rightFoot").x);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(planted_feet_hold_on_any_figure_in_any_gait),
        TEST(a_walk_made_for_one_figure_plants_the_feet_of_another),
        TEST(steps_start_and_end_at_rest_and_cover_their_strides),
        TEST(a_distance_is_met_in_either_direction),
        TEST(a_loop_carries_on_from_where_it_ended),
        TEST(a_walk_has_weight),
        TEST(a_walk_never_flies_and_a_run_mostly_does),
        TEST(too_long_a_stride_is_refused_with_the_largest_that_fits),
        TEST(a_front_view_jogs_on_the_spot_and_cannot_walk),
        TEST(what_cannot_walk_is_refused_by_name),
        TEST(a_front_view_side_steps_without_crossing_its_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
