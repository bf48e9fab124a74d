#include "support/walker.h"

static walker how;
static sn_capture_metrics_options options;

static void reset(void)
{
    how = walker_defaults();
    how.dialect = CMU;
    options = sn_capture_metrics_options_defaults();
}

static sn_report *judge(const sn_performer *performer)
{
    sn_report *report = sn_report_create(cx);
    assert_true(sn_capture_measure(cx, performer, &options, report, report->measured));
    return report;
}

static sn_report *judge_walker(void)
{
    return judge(walker_performer(how));
}

static sn_report *judge_against(const sn_capture *clip, const sn_capture *source, int start)
{
    const sn_performer_options detection = sn_performer_options_defaults();
    sn_performer *after = NULL;
    sn_performer *before = NULL;
    assert_true(sn_performer_detect_pair(cx, clip, source, start, &detection, &after, &before));
    options.source = before;
    return judge(after);
}

/* The mapped bones of a clip, as cameras would have read them. */
static const sn_readings *readings_of(const sn_performer *seen)
{
    sn_readings *readings = SN_NEW(cx, sn_readings, 1);
    readings->frame_count = seen->paths.frame_count;
    readings->names = SN_NEW(cx, const char *, SN_HUMAN_BONE_COUNT);
    readings->points = SN_NEW(cx, sn_vec3, SN_HUMAN_BONE_COUNT * readings->frame_count);
    for (int frame = 0, count = 0; frame < readings->frame_count; frame++) {
        readings->point_count = 0;
        for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
            if (seen->humanoid.joints[bone] >= 0) {
                readings->names[readings->point_count++] = sn_human_name(bone);
                readings->points[count++] = sn_performer_point(seen, frame, bone);
            }
        }
    }
    return readings;
}

static void a_clean_walk_passes_at_any_rate_and_in_place(void **state)
{
    reset();
    options.state = SN_STATE_WALK;
    options.loop = true;
    for (int i = 0; i < 3; i++) {
        how.rate = 60 << i;
        how.path_scale = i != 1;
        options.in_place = i == 1;
        const sn_report *report = judge_walker();
        assert_all_passed(report);
        assert_near(figure_at(report, "loop.period"), how.rate, 0);
        assert_near(passed_gate(report, "plant_coverage"), 0.6, 0.05);
    }
}

static void a_slow_slide_fails_the_slide_gates(void **state)
{
    reset();
    how.slide = 0.05;
    const sn_report *report = judge_walker();
    assert_near(failed_gate(report, "foot_slide_max_m"), 0.05, 0.003);
    assert_near(failed_gate(report, "foot_slide_p95_m"), 0.047, 0.003);
    assert_non_null(sn_report_find(report, "foot_slide_max_m")->bone);
}

static void worse_skating_never_scores_better(void **state)
{
    reset();
    options.state = SN_STATE_WALK;
    double last = 0;
    for (int i = 0; i < 4; i++) {
        how.path_scale = 1 + 0.2 * (1 << i);
        const sn_report *report = judge_walker();
        const double skate = failed_gate(report, "foot_skate_mps");
        assert_true(skate > last);
        assert_true(failed_gate(report, "plant_coverage") < 0.1);
        assert_true(isnan(figure_at(report, "slide_m.p95")));
        last = skate;
    }
}

static void feet_that_never_rest_fail_unless_that_is_allowed(void **state)
{
    reset();
    how.speed = 0;
    sn_capture *clip = walker_clip(how);
    for (int frame = 0; frame < clip->frame_count; frame++) {
        sn_capture_set_position(clip, frame, 0, (sn_vec3){0, 89, 2.0 * frame});
    }
    const sn_report *report = judge(performer_of(clip));
    failed_gate(report, "plants_min_per_foot");
    assert_true(isnan(failed_gate(report, "foot_slide_max_m")));
    assert_near(failed_gate(report, "foot_skate_mps"), 1.2, 0.01);
    options.allow_no_plants = true;
    assert_all_passed(judge(performer_of(clip)));
}

static void a_wandering_foot_that_bears_the_body_has_a_stance(void **state)
{
    reset();
    sn_capture *clip = walker_clip(how);
    for (int frame = 55; frame < clip->frame_count; frame++) {
        const sn_vec3 aside = {0.65 * sn_min(frame - 55, 45), 0, 0}; /* 0.39 m/s */
        sn_capture_set_position(clip, frame, 0,
                                sn_add3(sn_capture_position(clip, frame, 0), aside));
    }
    const sn_report *report = judge(performer_of(clip));
    const sn_figure *left = sn_figure_find(sn_figure_find(report->measured, "feet"), "left");
    assert_near(sn_figure_find(left, "stances")->first->next->first->number, 60, 6);
}

static void a_sunken_foot_fails_and_stairs_do_not(void **state)
{
    reset();
    how.sink = 0.02;
    assert_near(failed_gate(judge_walker(), "penetration_max_m"), 0.02, 0.002);
    how.sink = 0;
    how.climb = 0.12;
    options.state = SN_STATE_WALK;
    assert_all_passed(judge_walker());
    options.loop = true;
    assert_near(failed_gate(judge_walker(), "root_vertical_drift_m"), 0.12, 0.01);
}

static void supplied_contacts_replace_the_detector(void **state)
{
    reset();
    double contacts[240] = {0};
    for (int frame = 20; frame < 50; frame++) {
        contacts[frame] = 0.9;
    }
    sn_readings readings = {.frame_count = 240, .contacts = {contacts, contacts}};
    options.readings = &readings;
    assert_true(failed_gate(judge_walker(), "foot_slide_max_m") > 0.3);
    readings.frame_count = 200;
    assert_false(sn_capture_measure(cx, walker_performer(how), &options, NULL, NULL));
    assert_error("200 frames, where walker.bvh has 240");
}

static void jitter_is_judged_at_30_frames_a_second_or_over_the_source(void **state)
{
    reset();
    how.rate = 120;
    const sn_capture *calm = walker_clip(how);
    how.shake = 0.5;
    const sn_capture *grainy = walker_clip(how);
    const sn_report *report = judge(performer_of(grainy));
    passed_gate(report, "jitter_p95_mps2");
    assert_true(figure_at(report, "jitter_native_p95_mps2") > 60);
    how.shake = 4;
    failed_gate(judge_walker(), "jitter_p95_mps2");
    failed_gate(judge_against(grainy, calm, -1), "jitter_over_source_mps2");
    assert_near(passed_gate(judge_against(grainy, grainy, -1), "jitter_over_source_mps2"), 0, 0);
}

static void pops_count_unless_the_source_or_the_readings_have_them(void **state)
{
    reset();
    const sn_capture *smooth = walker_clip(how);
    sn_capture *clip = walker_clip(how);
    walker_twitch(clip, SN_HUMAN_NECK, 50, 50, 8);
    walker_twitch(clip, SN_HUMAN_NECK, 100, 239, 25);
    const sn_performer *popping = performer_of(clip);
    assert_near(failed_gate(judge(popping), "pops"), 2, 0);
    assert_int_equal(sn_report_find(judge(popping), "pops")->frame, 100);
    options.readings = readings_of(performer_of(smooth));
    assert_near(failed_gate(judge(popping), "pops"), 1, 0); /* the smaller moves under 3 cm */
    options.readings = readings_of(popping);
    assert_all_passed(judge(popping));
    options.readings = NULL;
    assert_near(failed_gate(judge_against(clip, smooth, -1), "pops"), 2, 0);
    assert_near(figure_at(judge_against(clip, clip, -1), "pops_in_source"), 2, 0);
}

static void bends_are_held_to_their_declared_limits(void **state)
{
    reset();
    sn_bend_limit limits[] = {{"leftLowerLeg", 0, 150}, {"RightElbow", 0, 24}};
    const sn_readings readings = {.limit_count = 2, .limits = limits};
    assert_null(sn_report_find(judge_walker(), "joint_limit_frames"));
    options.readings = &readings;
    passed_gate(judge_walker(), "joint_limit_frames");
    sn_capture *clip = walker_clip(how);
    for (int frame = 10; frame < 15; frame++) {
        sn_capture_set_rotation(clip, frame, walker_joint(SN_HUMAN_LOWER_LEG),
                                sn_quat_about(sn_axis3(0), -10));
    }
    assert_near(failed_gate(judge(performer_of(clip)), "joint_limit_frames"), 5, 0);
    limits[1].max = 22;
    assert_near(failed_gate(judge_walker(), "joint_limit_frames"), 240, 0);
}

static void an_edit_is_judged_on_its_source(void **state)
{
    reset();
    const sn_capture *source = walker_clip(how);
    sn_capture *snapped = walker_clip(how);
    walker_twitch(snapped, SN_HUMAN_LOWER_LEG, 45, 239, 4);
    assert_near(failed_gate(judge_against(snapped, source, -1), "added_knee_step_deg"), 4, 0.01);
    assert_all_passed(judge_against(sn_capture_cut(cx, source, 70, 90), source, 70));

    how.path_scale = 1.5; /* too fast to have plants of its own */
    assert_near(failed_gate(judge_against(walker_clip(how), source, -1), "foot_slide_max_m"), 0.3,
                0.02);
    how.path_scale = 0;
    failed_gate(judge_against(walker_clip(how), source, -1), "translation_kept");
    how.path_scale = 1;
    how.dialect = UNREAL;
    how.unit = 1;
    how.up = SN_UP_Z;
    assert_all_passed(judge_against(walker_clip(how), source, -1));
}

static void a_curved_walk_has_a_period(void **state)
{
    reset();
    how.turn = 40;
    options.loop = true;
    const sn_report *report = judge_walker();
    assert_near(figure_at(report, "loop.period"), 60, 0);
    assert_true(passed_gate(report, "loop_periodicity") > 0.9);
}

static void clips_that_do_not_repeat_fail_the_loop_gates(void **state)
{
    reset();
    options.loop = true;
    options.state = SN_STATE_WALK;
    how.seconds = 0.8;
    failed_gate(judge_walker(), "loop_period_found");

    how.seconds = 4;
    sn_capture *clip = walker_clip(how);
    for (int frame = 0; frame < clip->frame_count; frame++) {
        walker_twitch(clip, SN_HUMAN_SPINE, frame, frame, 0.6 * frame);
    }
    failed_gate(judge(performer_of(clip)), "loop_seam_ratio");

    how.speed = 0;
    how.shake = 180;
    how.seconds = 12;
    options.state = SN_STATE_OTHER;
    failed_gate(judge_walker(), "loop_periodicity");
}

static void one_cycle_is_judged_by_its_seam_and_drift(void **state)
{
    reset();
    options.cycle = true;
    how.seconds = 1;
    assert_near(passed_gate(judge_walker(), "loop_seam_ratio"), 1, 0.5);
    how.seconds = 0.8;
    options.in_place = true;
    failed_gate(judge_walker(), "loop_seam_ratio");
    assert_near(failed_gate(judge_walker(), "root_drift_m"), 0.78, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_clean_walk_passes_at_any_rate_and_in_place),
        TEST(a_slow_slide_fails_the_slide_gates),
        TEST(worse_skating_never_scores_better),
        TEST(feet_that_never_rest_fail_unless_that_is_allowed),
        TEST(a_wandering_foot_that_bears_the_body_has_a_stance),
        TEST(a_sunken_foot_fails_and_stairs_do_not),
        TEST(supplied_contacts_replace_the_detector),
        TEST(jitter_is_judged_at_30_frames_a_second_or_over_the_source),
        TEST(pops_count_unless_the_source_or_the_readings_have_them),
        TEST(bends_are_held_to_their_declared_limits),
        TEST(an_edit_is_judged_on_its_source),
        TEST(a_curved_walk_has_a_period),
        TEST(clips_that_do_not_repeat_fail_the_loop_gates),
        TEST(one_cycle_is_judged_by_its_seam_and_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
