/* Folds, the skeleton, contacts, loops and the order of frames. */
#include "measure/stage.h"

static void rest(sn_bone *bones, int frame, double time)
{
}

static void bend(sn_bone *bones, int frame, double time)
{
    bones[LOWER].rotation = 5 * frame;
}

static void flip(sn_bone *bones, int frame, double time)
{
    bones[ROOT].scale.x = 1 - frame / 5.0;
}

static void widen(sn_bone *bones, int frame, double time)
{
    bones[WRIST].scale.y = 1 + frame / 100.0;
}

static void slide(sn_bone *bones, int frame, double time)
{
    bones[WRIST].position.x += frame / 10.0;
}

static void a_fold_under_ink_names_its_joint_and_first_frame(void **state)
{
    const sn_report *report = stage_play(stage_create(30, 32), bend);
    const sn_gate *gate = sn_report_find(report, "folds");
    assert_failures(report, "folds");
    assert_string_equal(gate->part, "arm");
    assert_string_equal(gate->bone, "lower");
    assert_contains(gate->fix, "coreInset");
    assert_failures(stage_play(stage_create(30, gate->frame - 1), bend), "area_collapse");
    assert_failures(stage_play(stage_create(30, gate->frame), bend), "folds");
}

/* Blending two bones alone leaves cos^2 of half their angle. */
static void a_joint_collapses_before_it_folds(void **state)
{
    const sn_report *report = stage_play(stage_create(30, 24), bend);
    const sn_gate *gate = sn_report_find(report, "area_collapse");
    assert_failures(report, "area_collapse");
    assert_near(gate->value, 0.68, 0.07);
    assert_string_equal(gate->bone, "lower");
    assert_contains(gate->fix, "--correct");
    assert_failures(stage_play(stage_create(30, 18), bend), "");
}

static void a_fold_under_faint_paint_passes(void **state)
{
    stage *self = stage_create(30, 32);
    self->rig.parts[ARM].mesh->alpha_threshold = 100;
    memset(self->rig.pictures[ARM].image.rgba, 100, 4000);
    const sn_report *report = stage_play(self, bend);
    assert_failures(report, "");
    assert_true(figure_at(report, "parts arm badTriangles") > 0);
    self->rig.parts[ARM].mesh->alpha_threshold = 99;
    assert_failures(stage_play(self, bend), "folds");
}

static void mirroring_through_zero_needs_a_scale_intent(void **state)
{
    stage *self = stage_create(30, 10);
    const sn_report *report = stage_play(self, flip);
    assert_failures(report, "bone_length bone_scale folds");
    assert_near(figure_at(report, "parts hand visibleBadUVPixels"), 100, 0);
    assert_int_equal(sn_report_find(report, "folds")->frame, 5);
    stage_intend(self, (sn_intent){SN_INTENT_SCALE, .bone = "root", .to = INFINITY});
    assert_failures(stage_play(self, flip), "");
}

static void drag_a_corner(sn_frame *frame)
{
    frame->poses->points[HAND][0].x += frame->index;
}

static void a_part_with_one_bone_can_fold_in_another_runtime(void **state)
{
    stage *self = stage_create(30, 10);
    self->tamper = drag_a_corner;
    const sn_gate *gate = sn_report_find(stage_play(self, rest), "folds");
    assert_string_equal(gate->part, "hand");
    assert_int_equal(gate->frame, 5);
}

static void widen_all(sn_bone *bones, int frame, double time)
{
    bones[ROOT].scale = (sn_vec2){1 + frame / 100.0, 1 - frame / 200.0};
}

static void surface_figures_follow_a_known_stretch(void **state)
{
    const sn_report *report = stage_play(stage_create(30, 100), widen_all);
    const struct {
        const char *name;
        double value;
    } expected[] = {
        {"minimumPrincipalScale", 0.5},
        {"maximumPrincipalScale", 2},
        {"minimumSignedAreaRatio", 1},
        {"maximumSignedAreaRatio", 1.125},
        {"visiblePixelWeightedP05Compression", 0.525},
        {"visiblePixelWeightedP95Stretch", 1.95},
    };
    for (int i = 0; i < 2 * SN_COUNT(expected); i++) {
        const char *path =
            sn_format(cx, "parts %s surface %s", i % 2 ? "arm" : "hand", expected[i / 2].name);
        assert_near(figure_at(report, path), expected[i / 2].value, 1e-4);
    }
}

static void bones_must_keep_their_lengths_and_scales(void **state)
{
    const stage *self = stage_create(30, 10);
    const sn_report *report = stage_play(self, slide);
    assert_failures(report, "bone_length");
    assert_near(sn_report_find(report, "bone_length")->value, 1, 1e-9);
    assert_string_equal(sn_report_find(report, "bone_length")->bone, "wrist");
    report = stage_play(self, widen);
    assert_failures(report, "bone_scale");
    assert_near(sn_report_find(report, "bone_scale")->value, 0.1, 1e-9);
}

static void shear(sn_frame *frame)
{
    frame->poses->bones[WRIST].b = 0.6;
    frame->poses->bones[WRIST].d = 0.8;
}

static void shear_fails_though_the_axes_keep_their_lengths(void **state)
{
    stage *self = stage_create(30, 10);
    self->tamper = shear;
    assert_near(sn_report_find(stage_play(self, rest), "bone_scale")->value, 0.6, 1e-9);
}

static void weights_must_sum_to_one(void **state)
{
    stage *self = stage_create(30, 10);
    self->rig.parts[ARM].skin->rows.influences[3].weight = 0.999;
    const sn_report *report = stage_play(self, rest);
    assert_failures(report, "weight_sum");
    assert_string_equal(sn_report_find(report, "weight_sum")->detail, "vertex 3");
}

static void drop_a_frame(sn_frame *frame)
{
    frame->time += frame->index >= 7 ? 1 / 30.0 : 0;
}

static void stop_the_clock(sn_frame *frame)
{
    frame->time = sn_min(frame->time, 0.1);
}

static void time_must_rise_evenly(void **state)
{
    stage *self = stage_create(30, 10);
    self->tamper = drop_a_frame;
    const sn_report *report = stage_play(self, rest);
    assert_failures(report, "time_gap");
    assert_int_equal(sn_report_find(report, "time_gap")->frame, 7);
    self->tamper = stop_the_clock;
    assert_null(stage_play(self, rest));
    assert_error("frame 4: its time");
}

static void contacts_hold_within_their_span_and_must_meet_a_frame(void **state)
{
    stage *self = stage_create(10, 10);
    sn_contact contact = {
        .effector = {.bone = WRIST}, .target = {.bone = -1, .point = {100, 0}}, .tolerance = 5};
    self->trace.actors->constraints = (sn_constraints){.contact_count = 1, .contacts = &contact};
    contact.to = 0.1;
    assert_failures(stage_play(self, bend), "");
    contact.to = 0.2;
    assert_failures(stage_play(self, bend), "contact_gap");
    contact.from = 0.15;
    contact.to = 0.16;
    const sn_gate *gate = sn_report_find(stage_play(self, bend), "contact_gap");
    assert_true(isnan(gate->value) && !gate->passed);
}

static void every_declared_loop_must_close(void **state)
{
    stage *self = stage_create(30, 10);
    sn_loop loop = {.first = 2, .last = 8};
    self->trace.loop_count = 1;
    self->trace.loops = &loop;
    assert_failures(stage_play(self, rest), "");
    assert_failures(stage_play(self, bend), "loop_closure");
    loop.pictures_differ = true;
    assert_failures(stage_play(self, rest), "loop_pictures");

    self->trace.first = 3;
    assert_null(sn_report_find(stage_play(self, bend), "loop_closure"));
    assert_contains(warnings(), "is not checked");
    self->options.loop = true;
    assert_null(stage_play(self, rest));
    assert_error("cannot be judged as a loop");
}

static void too_few_or_missing_frames_are_refused(void **state)
{
    assert_null(stage_play(stage_create(30, 2), rest));
    assert_error("3 frames are too few");
    const stage *self = stage_create(30, 3);
    sn_metrics *metrics = sn_metrics_begin(cx, &self->trace, &self->options);
    assert_false(sn_metrics_finish(cx, metrics, sn_report_create(cx)));
    assert_error("frames 0 to 3 are missing");
}

static void a_failure_names_its_actor(void **state)
{
    stage *self = stage_create(30, 10);
    self->trace.actors[1] = self->trace.actors[0];
    self->trace.actor_count = 2;
    const sn_report *report = stage_play(self, slide);
    assert_int_equal(report->failure_count, 1);
    assert_contains(sn_report_find(report, "bone_length")->detail, "actor 1");
}

static void a_part_without_a_mesh_has_motion_gates_only(void **state)
{
    stage *self = stage_create(30, 32);
    self->rig.parts[ARM].mesh = NULL;
    const sn_report *report = stage_play(self, bend);
    assert_failures(report, "");
    assert_true(figure_at(report, "parts arm motion maxStep") > 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fold_under_ink_names_its_joint_and_first_frame),
        TEST(a_joint_collapses_before_it_folds),
        TEST(a_fold_under_faint_paint_passes),
        TEST(mirroring_through_zero_needs_a_scale_intent),
        TEST(a_part_with_one_bone_can_fold_in_another_runtime),
        TEST(surface_figures_follow_a_known_stretch),
        TEST(bones_must_keep_their_lengths_and_scales),
        TEST(shear_fails_though_the_axes_keep_their_lengths),
        TEST(weights_must_sum_to_one),
        TEST(time_must_rise_evenly),
        TEST(contacts_hold_within_their_span_and_must_meet_a_frame),
        TEST(every_declared_loop_must_close),
        TEST(too_few_or_missing_frames_are_refused),
        TEST(a_failure_names_its_actor),
        TEST(a_part_without_a_mesh_has_motion_gates_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
