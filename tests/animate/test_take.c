/* Solving the synthetic walker from what cameras saw of it. */
#include "animate/take/films.h"
#include "geometry/turns.h"
#include "support/filming.h"

static const double CENTIMETRE = 0.01;

static sn_report *report;
static sn_solved_take solved;

static walker short_walk(void)
{
    walker how = walker_defaults();
    how.rate = 30;
    how.seconds = 2.5;
    return how;
}

static sn_take_options onto(const sn_performer *performer)
{
    sn_take_options options = sn_take_options_defaults();
    options.skeleton = performer->capture;
    return options;
}

static const sn_performer *solve(const sn_footage *views, int count, sn_take_options options)
{
    report = sn_report_create(cx);
    sn_take_solve(cx, views, count, &options, &solved, report);
    assert_no_error();
    return performer_of(solved.clip);
}

static void film_pair(const sn_performer *performer, sn_footage views[2])
{
    views[0] = film(performer, front_camera(), 2, 0.05);
    views[1] = film(performer, side_camera(), 2, 0.05);
}

static void assert_recovers(const sn_footage *views, int count, sn_take_options options,
                            const sn_performer *truth)
{
    assert_near(limb_error(solve(views, count, options), truth, true), 0, CENTIMETRE);
    assert_all_passed(report);
}

static void move_people(sn_footage *view, double scale, sn_vec2 shift)
{
    for (int i = 0; i < view->person_count * SN_KEY_COUNT; i++) {
        sn_sighting *seen = &view->people[i / SN_KEY_COUNT].keys[i % SN_KEY_COUNT];
        seen->at = sn_add(sn_scale(seen->at, scale), shift);
    }
}

/* Both have one person in each frame. They are listed in a random order. */
static sn_footage together(sn_footage first, sn_footage second)
{
    sn_footage both = first;
    both.person_count = 2 * first.frame_count;
    both.people = SN_NEW(cx, sn_person, both.person_count);
    for (int frame = 0; frame < first.frame_count; frame++) {
        const int place = random_below(2);
        both.people[2 * frame + place] = first.people[frame];
        both.people[2 * frame + 1 - place] = second.people[frame];
    }
    return both;
}

static void any_skeleton_is_recovered_to_a_centimetre(void **state)
{
    const walker_dialect dialects[] = {MIXAMO, CMU, BIPED, RIGIFY, NAMELESS, TOELESS};
    for (int i = 0; i < SN_COUNT(dialects); i++) {
        walker how = short_walk();
        how.dialect = dialects[i];
        how.up = (sn_up_axis)(i % SN_UP_AXIS_COUNT);
        how.mixed_channels = i % 2;
        how.turn = 20 * i;
        const sn_performer *truth = walker_performer(how);
        sn_footage views[2];
        film_pair(truth, views);
        assert_recovers(views, 2, onto(truth), truth);
        assert_memory_equal(solved.clip->joints, truth->capture->joints,
                            (size_t)solved.clip->joint_count * sizeof(sn_capture_joint));
    }
}

static void the_standard_skeleton_takes_the_performers_size(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    sn_take_options options = sn_take_options_defaults();
    options.metres_per_pixel = 0.004;
    const sn_performer *result = solve(views, 2, options);
    assert_near(limb_error(result, truth, false), 0, CENTIMETRE);
    assert_near(result->leg_length, truth->leg_length, CENTIMETRE);
    assert_near(result->ground, 0.02, 3 * CENTIMETRE);
    assert_string_equal(solved.clip->joints[result->humanoid.joints[SN_HUMAN_FOOT]].name,
                        "leftFoot");
    assert_true(sn_readings_check(cx, &solved.readings, result));
    assert_near(limb_error(solve(views, 2, onto(result)), truth, false), 0, CENTIMETRE);
}

static void a_skeleton_of_another_build_gets_the_performers_angles(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_capture *stubby = walker_clip(short_walk());
    for (int side = 0; side < 2; side++) {
        sn_vec3 *shin = &stubby->joints[walker_joint(sn_human_sided(SN_HUMAN_FOOT, side))].offset;
        *shin = sn_scale3(*shin, 0.6);
    }
    sn_footage views[2];
    film_pair(truth, views);
    const sn_performer *result = solve(views, 2, onto(performer_of(stubby)));
    assert_all_passed(report);
    for (int frame = 0; frame < truth->paths.frame_count; frame++) {
        const sn_vec3 got = sn_sub3(sn_performer_point(result, frame, SN_HUMAN_FOOT),
                                    sn_performer_point(result, frame, SN_HUMAN_LOWER_LEG));
        const sn_vec3 wanted = sn_sub3(sn_performer_point(truth, frame, SN_HUMAN_FOOT),
                                       sn_performer_point(truth, frame, SN_HUMAN_LOWER_LEG));
        assert_near(sn_angle_between3(got, wanted), 0, 6);
    }
}

static void a_side_from_the_left_and_at_another_scale_is_understood(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_take_camera side = side_camera();
    side.rotation = sn_camera_orthographic((sn_vec3){-1, 0, 0}).rotation;
    sn_footage views[] = {film(truth, front_camera(), 1, 0.05), film(truth, side, 1, 0.05)};
    move_people(&views[1], 1.3, (sn_vec2){900, -150});
    assert_recovers(views, 2, onto(truth), truth);
    assert_string_equal(sn_figure_find(report->measured, "side_faces")->text, "left");
}

static void one_picture_may_hold_both_views(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    move_people(&views[1], 1, (sn_vec2){400, 0});
    const sn_footage both = together(views[0], views[1]);
    assert_recovers(&both, 1, onto(truth), truth);
}

static void bystanders_are_passed_over(void **state)
{
    walker idle = short_walk();
    idle.speed = 0.3;
    const sn_performer *bystander = walker_performer(idle);
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    sn_footage behind = film(bystander, side_camera(), 2, 0.05);
    move_people(&behind, 0.6, (sn_vec2){400, 150});
    views[1] = together(views[1], behind);
    assert_recovers(views, 2, onto(truth), truth);

    /* Here the bystander is the larger, but only one camera sees them. */
    const sn_take_camera cameras[] = {camera_at(20), camera_at(100)};
    sn_footage near = film(bystander, cameras[0], 2, 0.05);
    move_people(&near, 1.5, (sn_vec2){-200, -100});
    views[0] = together(film(truth, cameras[0], 2, 0.05), near);
    views[1] = film(truth, cameras[1], 2, 0.05);
    sn_take_options options = onto(truth);
    options.cameras = cameras;
    assert_recovers(views, 2, options, truth);
}

static void exchange(sn_footage *view, int first, int last, int first_key, int last_key)
{
    for (int frame = first; frame <= last; frame++) {
        sn_sighting *keys = view->people[frame].keys;
        for (int key = first_key; key <= last_key; key++) {
            const sn_sighting left = keys[key];
            keys[key] = keys[sn_key_mirrored(key)];
            keys[sn_key_mirrored(key)] = left;
        }
    }
}

static void swaps_of_left_and_right_are_mended(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    exchange(&views[0], 10, 12, SN_KEY_EYE, SN_KEY_SMALL_TOE);
    exchange(&views[1], 20, 40, SN_KEY_HIP, SN_KEY_SMALL_TOE);
    exchange(&views[1], 60, 60, SN_KEY_SHOULDER, SN_KEY_WRIST);
    assert_recovers(views, 2, onto(truth), truth);

    film_pair(truth, views);
    exchange(&views[1], 0, views[1].frame_count - 1, SN_KEY_HIP, SN_KEY_SMALL_TOE);
    assert_recovers(views, 2, onto(truth), truth);
}

static void gaps_and_stray_points_are_bridged(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    for (int frame = 30; frame < 34; frame++) {
        views[1].people[frame] = (sn_person){.frame = frame};
        views[0].people[frame + 20].keys[SN_KEY_WRIST] =
            views[1].people[frame + 20].keys[SN_KEY_WRIST] = (sn_sighting){0};
    }
    for (int i = 0; i < 40; i++) {
        sn_sighting *stray = &views[i % 2]
                                  .people[random_below(views[0].frame_count)]
                                  .keys[random_below(SN_KEY_COUNT)];
        stray->at = sn_add(stray->at, (sn_vec2){random_between(-90, 90), random_between(-90, 90)});
    }
    assert_recovers(views, 2, onto(truth), truth);
    assert_true(isnan(solved.readings.points[(size_t)31 * (size_t)solved.readings.point_count].x));
}

static void a_front_that_lags_is_retimed(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    for (int frame = views[0].frame_count - 1; frame >= 0; frame--) {
        views[0].people[frame] = views[0].people[(int)sn_max(frame - 4, 0)];
        views[0].people[frame].frame = frame;
    }
    sn_take_options options = onto(truth);
    assert_recovers(views, 2, options, truth);
    assert_near(figure_at(report, "time_warp.longest_lag_s"), 4.0 / 30, 0.04);
    options.warp = false;
    solve(views, 2, options);
    failed_gate(report, "two_view_agreement");
}

static void views_of_different_moves_fail_agreement(void **state)
{
    walker quick = short_walk();
    quick.rate = 18;
    quick.seconds *= 30.0 / 18;
    sn_footage views[] = {film(walker_performer(short_walk()), front_camera(), 2, 0.05),
                          film(walker_performer(quick), side_camera(), 2, 0.05)};
    solve(views, 2, sn_take_options_defaults());
    assert_true(failed_gate(report, "two_view_agreement") < 0.6);
}

static void still_views_leave_agreement_out_and_unseen_feet_fail_it(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    for (int frame = 1; frame < truth->paths.frame_count; frame++) {
        for (int joint = 0; joint < truth->paths.joint_count; joint++) {
            sn_paths_frame(&truth->paths, frame)[joint] = truth->paths.points[joint];
        }
    }
    sn_footage views[2];
    film_pair(truth, views);
    solve(views, 2, sn_take_options_defaults());
    assert_null(sn_report_find(report, "two_view_agreement"));
    assert_contains(warnings(), "two_view_agreement is left out");
    for (int i = 0; i < views[1].person_count * SN_KEY_COUNT; i++) {
        views[1].people[i / SN_KEY_COUNT].keys[i % SN_KEY_COUNT].confidence *= 0.25;
    }
    solve(views, 2, sn_take_options_defaults());
    assert_true(isnan(failed_gate(report, "two_view_agreement")));
}

static void lenses_are_undone_and_a_wrong_calibration_fails(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_take_camera cameras[] = {camera_at(10), camera_at(90), camera_at(230)};
    cameras[0].distortions[2] = 0.02;
    cameras[1].distortions[0] = -0.4;
    cameras[1].distortions[1] = 0.1;
    cameras[2].fisheye = true;
    cameras[2].distortions[0] = -0.2;
    sn_footage views[3];
    for (int i = 0; i < 3; i++) {
        views[i] = film(truth, cameras[i], 0, 0);
    }
    sn_take_options options = onto(truth);
    options.cameras = cameras;
    const sn_performer *result = solve(views, 3, options);
    assert_near(passed_gate(report, "two_view_reprojection_p95_px"), 0, 0.7);
    assert_near(sn_distance3(sn_performer_point(result, 40, SN_HUMAN_FOOT),
                             sn_performer_point(truth, 40, SN_HUMAN_FOOT)),
                0, 0.003);

    cameras[1].centre.y += 70;
    solve(views, 3, options);
    failed_gate(report, "two_view_reprojection_p95_px");
}

static void a_calibration_may_have_y_up_and_millimetres(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_take_camera cameras[] = {camera_at(30), camera_at(110)};
    const sn_footage views[] = {film(truth, cameras[0], 2, 0.05), film(truth, cameras[1], 2, 0.05)};
    for (int i = 0; i < 2; i++) {
        sn_camera_follow(&cameras[i], sn_quat_invert(sn_up_rotation(SN_UP_Y)), 1000,
                         (sn_vec3){0, 700, 0});
    }
    sn_take_options options = sn_take_options_defaults();
    options.cameras = cameras;
    assert_recovers(views, 2, options, truth);
    assert_near(figure_at(report, "calibration_unit_m"), 0.001, 0);
}

static void knees_never_bend_backward(void **state)
{
    const sn_performer *truth = walker_performer(short_walk());
    sn_footage views[2];
    film_pair(truth, views);
    for (int frame = 20; frame < 50; frame++) {
        views[1].people[frame].keys[SN_KEY_KNEE].at.x -= 60;
    }
    const sn_performer *result = solve(views, 2, sn_take_options_defaults());
    for (int frame = 0; frame < solved.clip->frame_count; frame++) {
        const sn_vec3 turn = sn_quat_to_vector(
            sn_capture_rotation(solved.clip, frame, result->humanoid.joints[SN_HUMAN_LOWER_LEG]));
        assert_true(turn.x > -1e-6);
        assert_near(hypot(turn.y, turn.z), 0, 1e-6);
    }
}

static double roughness(const sn_performer *performer)
{
    double sum = 0;
    for (int frame = 2; frame < performer->paths.frame_count; frame++) {
        const sn_vec3 led = sn_lerp3(sn_performer_point(performer, frame - 2, SN_HUMAN_HAND),
                                     sn_performer_point(performer, frame - 1, SN_HUMAN_HAND), 2);
        sum += sn_distance3(led, sn_performer_point(performer, frame, SN_HUMAN_HAND));
    }
    return sum;
}

static void the_acceleration_weight_smooths(void **state)
{
    sn_footage views[2];
    film_pair(walker_performer(short_walk()), views);
    sn_take_options options = sn_take_options_defaults();
    options.acceleration_weight = 0;
    const double loose = roughness(solve(views, 2, options));
    options.acceleration_weight = 10;
    assert_true(roughness(solve(views, 2, options)) < loose / 3);
}

static void a_take_longer_than_a_window_has_no_seam(void **state)
{
    walker how = short_walk();
    how.rate = 120;
    how.seconds = 9;
    how.turn = 40;
    const sn_performer *truth = walker_performer(how);
    sn_footage views[2];
    film_pair(truth, views);
    sn_take_options options = onto(truth);
    options.despike = false;
    const sn_performer *result = solve(views, 2, options);
    assert_near(limb_error(result, truth, true), 0, CENTIMETRE);
    const sn_capture_metrics_options gates = sn_capture_metrics_options_defaults();
    assert_true(
        sn_capture_measure(cx, result, &gates, report, sn_figure_group(report->measured, "clip")));
    passed_gate(report, "pops");
    passed_gate(report, "jitter_p95_mps2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_skeleton_is_recovered_to_a_centimetre),
        TEST(the_standard_skeleton_takes_the_performers_size),
        TEST(a_skeleton_of_another_build_gets_the_performers_angles),
        TEST(a_side_from_the_left_and_at_another_scale_is_understood),
        TEST(one_picture_may_hold_both_views),
        TEST(bystanders_are_passed_over),
        TEST(swaps_of_left_and_right_are_mended),
        TEST(gaps_and_stray_points_are_bridged),
        TEST(a_front_that_lags_is_retimed),
        TEST(views_of_different_moves_fail_agreement),
        TEST(still_views_leave_agreement_out_and_unseen_feet_fail_it),
        TEST(lenses_are_undone_and_a_wrong_calibration_fails),
        TEST(a_calibration_may_have_y_up_and_millimetres),
        TEST(knees_never_bend_backward),
        TEST(the_acceleration_weight_smooths),
        TEST(a_take_longer_than_a_window_has_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
