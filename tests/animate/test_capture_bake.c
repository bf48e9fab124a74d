#include "support/walker.h"

static walker how;
static sn_capture_bake_options options;
static sn_report *report;

static void reset(void)
{
    how = walker_defaults();
    how.dialect = CMU;
    how.seconds = 3;
    options = sn_capture_bake_options_defaults();
}

static sn_capture *bake(const sn_capture *clip)
{
    report = sn_report_create(cx);
    sn_capture *baked = sn_capture_bake(cx, performer_of(clip), &options, report);
    assert_no_error();
    return baked;
}

/* The farthest that a bone is from where it is in the other clip. */
static double most_moved(const sn_capture *a, const sn_capture *b, int bone)
{
    const sn_performer *first = performer_of(a);
    const sn_performer *second = sn_performer_repose(cx, first, b);
    double most = 0;
    for (int frame = 0; frame < first->paths.frame_count; frame++) {
        most = sn_max(most, sn_distance3(sn_performer_point(first, frame, bone),
                                         sn_performer_point(second, frame, bone)));
    }
    return most;
}

static double largest_angle_step(const sn_capture *clip, int first)
{
    double most = 0;
    for (int frame = first + 1; frame < clip->frame_count; frame++) {
        for (int i = 0; i < 3 * clip->joint_count; i++) {
            const int column = clip->joints[i / 3].rotation_columns[i % 3];
            const double *row = sn_capture_row(clip, frame);
            most = column < 0 ? most
                              : sn_max(most, fabs(row[column] - row[column - clip->column_count]));
        }
    }
    return most;
}

static sn_report *judge_alone(const sn_capture *clip, sn_capture_metrics_options gates)
{
    sn_report *own = sn_report_create(cx);
    assert_true(sn_capture_measure(cx, performer_of(clip), &gates, own, own->measured));
    return own;
}

static void sliding_feet_are_locked_in_every_dialect(void **state)
{
    reset();
    options.gates.state = SN_STATE_WALK;
    how.mixed_channels = true;
    how.lead_in = 1;
    how.seconds = 2;
    for (how.dialect = 0; how.dialect < LEGLESS; how.dialect++) {
        how.up = (sn_up_axis)random_below(SN_UP_AXIS_COUNT);
        how.rate = 30 << random_below(3);
        how.slide = random_between(0.04, 0.06) * (random_below(2) ? 1 : -1);
        how.turn = random_between(-20, 20);
        const sn_capture *source = walker_clip(how);
        const sn_capture *baked = bake(source);
        assert_all_passed(report);
        assert_true(figure_at(report, "before.slide_m.max") > 0.03);
        assert_true(passed_gate(report, "foot_slide_max_m") < 0.002);
        assert_true(most_moved(source, baked, SN_HUMAN_HEAD) < 0.025);
        assert_true(most_moved(source, baked, SN_HUMAN_FOOT) < 0.045);
    }
}

static void only_the_legs_and_the_root_are_touched(void **state)
{
    reset();
    how.slide = 0.05;
    how.lead_in = 2;
    sn_capture *source = walker_clip(how);
    const int thigh = source->joints[walker_joint(SN_HUMAN_UPPER_LEG)].rotation_columns[0];
    for (int frame = 90; frame < source->frame_count; frame++) {
        sn_capture_row(source, frame)[thigh] += 360;
    }
    const sn_capture *baked = bake(source);
    assert_int_equal(baked->frame_count, source->frame_count);
    assert_memory_equal(baked->values, source->values,
                        2 * sizeof(double) * (size_t)source->column_count);
    const int spine = source->joints[walker_joint(SN_HUMAN_SPINE)].rotation_columns[0];
    for (int frame = 0; frame < source->frame_count; frame++) {
        assert_memory_equal(sn_capture_row(baked, frame) + spine,
                            sn_capture_row(source, frame) + spine,
                            sizeof(double) * (size_t)(source->column_count - spine));
    }
    assert_true(largest_angle_step(baked, 2) < 10);
}

static void a_clean_walk_is_left_nearly_as_it_is(void **state)
{
    reset();
    const sn_capture *source = walker_clip(how);
    assert_true(most_moved(source, bake(source), SN_HUMAN_LOWER_LEG) < 0.006);
}

static void the_shift_of_a_foot_has_no_jump_in_velocity(void **state)
{
    reset();
    how.rate = 240;
    how.slide = 0.07;
    const sn_performer *before = walker_performer(how);
    const sn_performer *after = sn_performer_repose(cx, before, bake(before->capture));
    double shifts[3] = {0};
    for (int frame = 0; frame < before->paths.frame_count; frame++) {
        shifts[0] = shifts[1];
        shifts[1] = shifts[2];
        shifts[2] = sn_performer_point(after, frame, SN_HUMAN_FOOT).x -
                    sn_performer_point(before, frame, SN_HUMAN_FOOT).x;
        const double jump = fabs(shifts[0] - 2 * shifts[1] + shifts[2]) * how.rate;
        assert_true(frame < 2 || jump < 0.2); /* the foot itself gains 0.16 m/s in a frame */
    }
}

static void straight_legs_do_not_snap_and_the_hips_come_down(void **state)
{
    reset();
    how.speed = 0.6;
    how.hip_height = 0.915;
    how.slide = 0.06;
    const sn_capture *source = walker_clip(how);
    const sn_capture *baked = bake(source);
    assert_all_passed(report);
    assert_in_range(1000 * most_moved(source, baked, SN_HUMAN_HIPS), 3, 35);
}

static void a_sunken_foot_is_lifted_and_stairs_keep_their_heights(void **state)
{
    reset();
    how.sink = 0.025;
    bake(walker_clip(how));
    assert_true(figure_at(report, "before.penetration_max_m") > 0.02);
    assert_all_passed(report);
    how.sink = 0;
    how.climb = 0.12;
    how.slide = 0.05;
    const sn_capture *stairs = walker_clip(how);
    assert_true(most_moved(stairs, bake(stairs), SN_HUMAN_FOOT) < 0.04);
    assert_true(passed_gate(report, "foot_slide_max_m") < 0.002);
}

static void a_path_that_outruns_the_steps_is_fitted_to_them(void **state)
{
    reset();
    how.path_scale = 1.8;
    options.gates.state = SN_STATE_WALK;
    const sn_capture *baked = bake(walker_clip(how));
    assert_near(figure_at(report, "path_scale"), 1 / 1.8, 0.005);
    assert_all_passed(report);
    assert_all_passed(judge_alone(baked, options.gates));
    options.root_path = SN_ROOT_PATH_KEEP;
    how.hip_height = 0.88;
    how.path_scale = 2.5;
    bake(walker_clip(how));
    failed_gate(report, "reach_m");
}

static void contacts_that_are_wrong_or_absent_fail(void **state)
{
    reset();
    double contacts[180] = {0};
    const sn_readings readings = {.frame_count = 180, .contacts = {contacts, contacts}};
    options.gates.readings = &readings;
    bake(walker_clip(how));
    failed_gate(report, "plants_found");
    contacts[47] = contacts[48] = contacts[49] = 1;
    bake(walker_clip(how));
    assert_near(failed_gate(report, "contact_height_m"), 0.1, 0.005);
}

static void a_curved_drifting_walk_is_cut_into_a_straight_loop(void **state)
{
    reset();
    how.dialect = UNREAL;
    how.turn = 15;
    how.slide = 0.04;
    sn_capture *source = walker_clip(how);
    for (int frame = 0; frame < source->frame_count; frame++) {
        walker_twitch(source, SN_HUMAN_SPINE, frame, frame, 0.1 * frame);
    }
    options.gates.loop = true;
    for (int in_place = 0; in_place < 2; in_place++) {
        options.gates.in_place = in_place;
        const sn_capture *loop = bake(source);
        assert_all_passed(report);
        assert_in_range(loop->frame_count, 59, 61);
        sn_capture_metrics_options gates = options.gates;
        gates.cycle = true;
        assert_all_passed(judge_alone(loop, gates));
        const sn_performer *looper = performer_of(loop);
        assert_near(sn_performer_heading(looper, loop->frame_count - 1),
                    sn_performer_heading(looper, 0), 0.5);
        assert_near(sn_length(looper->travel), in_place, 0.03);
    }
}

static void a_whole_clip_is_closed_without_its_repeated_frame(void **state)
{
    reset();
    how.seconds = 61 / how.rate;
    options.gates.cycle = true;
    assert_int_equal(bake(walker_clip(how))->frame_count, 60);
    assert_all_passed(report);
    options.gates.cycle = false;
    options.gates.loop = true;
    assert_int_equal(bake(walker_clip(how))->frame_count, 61);
    failed_gate(report, "loop_period_found");
}

static void travel_is_taken_out_and_put_back_on_the_root(void **state)
{
    reset();
    how.dialect = UNREAL;
    const sn_capture *source = walker_clip(how);
    options.gates.in_place = true;
    const sn_capture *in_place = bake(source);
    assert_near(figure_at(report, "travel_mps"), 1, 0.001);
    assert_near(passed_gate(report, "root_drift_m"), 0, 1e-6);
    options.gates.in_place = false;
    options.root_motion = true;
    const sn_capture *travelling = bake(in_place);
    assert_true(most_moved(source, travelling, SN_HUMAN_HIPS) < 0.01);
    assert_near(sn_capture_position(travelling, 120, 0).z, 200, 1);
    assert_near(sn_capture_position(bake(source), 120, 0).z, 200, 1);
}

static void a_bending_path_is_taken_out_with_its_turns(void **state)
{
    reset();
    how.turn = 50;
    options.gates.in_place = true;
    const sn_performer *kept = performer_of(bake(walker_clip(how)));
    assert_contains(warnings(), "the path bends");
    assert_true(sn_length(sn_horizontal(sn_performer_point(kept, 90, SN_HUMAN_HIPS))) < 0.1);
    assert_near(sn_performer_heading(kept, 179), 0, 1);
}

static void despiking_mends_the_joint_that_jumps_and_lists_it(void **state)
{
    reset();
    const sn_capture *smooth = walker_clip(how);
    sn_capture *clip = walker_clip(how);
    walker_twitch(clip, SN_HUMAN_SPINE, 50, 50, 12);
    walker_twitch(clip, SN_HUMAN_LOWER_LEG, 100, 100, 20);
    options.despike = true;
    const sn_capture *baked = bake(clip);
    assert_all_passed(judge_alone(baked, options.gates));
    assert_true(most_moved(smooth, baked, SN_HUMAN_HAND) < 0.005);
    const sn_figure *changes = sn_figure_find(report->measured, "despiked");
    assert_string_equal(sn_figure_find(changes->first, "joint")->text, "LowerBack");
    assert_near(sn_figure_find(changes->first, "degrees")->number, 12, 0.01);
    assert_near(sn_figure_find(changes->last, "first")->number, 100, 0);
    assert_ptr_equal(changes->first->next, changes->last);
}

/* Where a finger's last joint is from the wrist, in the T-pose's axes: y up and x to the left. */
static sn_vec3 fingertip(const sn_capture *clip, int frame, int side)
{
    const sn_performer *performer = performer_of(clip);
    const int hand = sn_human_sided(SN_HUMAN_HAND, side);
    const sn_quat wrist =
        sn_capture_world_rotation(clip, performer->space, frame, walker_joint(hand));
    return sn_quat_apply(sn_quat_invert(wrist),
                         sn_sub3(sn_performer_point(performer, frame, sn_human_finger(side, 2, 2)),
                                 sn_performer_point(performer, frame, hand)));
}

static void a_hand_pose_curls_both_hands_toward_their_palms(void **state)
{
    reset();
    how.dialect = MIXAMO;
    how.seconds = 1;
    sn_hand_pose fist;
    assert_true(sn_hand_pose_find(cx, "Fist", &fist));
    options.hand_pose = &fist;
    const sn_capture *clenched = bake(walker_clip(how));
    for (int side = 0; side < 2; side++) {
        assert_near(fingertip(clenched, 40, side).y, -0.029, 0.002);
        assert_near(fabs(fingertip(clenched, 40, side).x), 0.063, 0.002);
    }
    options.hand_pose = NULL;
    options.hand_model = clenched;
    assert_near(fingertip(bake(walker_clip(how)), 10, SN_BODY_RIGHT).y, -0.029, 0.002);

    assert_false(sn_hand_pose_find(cx, "wave", &fist));
    assert_error("give relaxed, open, fist");
    how.dialect = SMPL;
    sn_capture *fingerless = walker_clip(how);
    assert_false(sn_capture_pose_hands(cx, fingerless, performer_of(fingerless), &fist));
    assert_error("no fingers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(sliding_feet_are_locked_in_every_dialect),
        TEST(only_the_legs_and_the_root_are_touched),
        TEST(a_clean_walk_is_left_nearly_as_it_is),
        TEST(the_shift_of_a_foot_has_no_jump_in_velocity),
        TEST(straight_legs_do_not_snap_and_the_hips_come_down),
        TEST(a_sunken_foot_is_lifted_and_stairs_keep_their_heights),
        TEST(a_path_that_outruns_the_steps_is_fitted_to_them),
        TEST(contacts_that_are_wrong_or_absent_fail),
        TEST(a_curved_drifting_walk_is_cut_into_a_straight_loop),
        TEST(a_whole_clip_is_closed_without_its_repeated_frame),
        TEST(travel_is_taken_out_and_put_back_on_the_root),
        TEST(a_bending_path_is_taken_out_with_its_turns),
        TEST(despiking_mends_the_joint_that_jumps_and_lists_it),
        TEST(a_hand_pose_curls_both_hands_toward_their_palms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
