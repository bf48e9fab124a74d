/* Pops, jitter, shakes, seams and stillness, and the intents that excuse them. */
#include "measure/stage.h"

static const double RATES[] = {24, 30, 60};

/* What the scripts read. */
static struct {
    int frame, length;
    double size, frequency, phase;
    double background;              /* degrees of slow sway on "upper" */
    double shutting, hold, opening; /* seconds */
    sn_easing easing;
} cue;

static void sway(sn_bone *bones, int frame, double time)
{
    bones[UPPER].rotation = cue.background * wave(0.5, time);
}

static void gesture(sn_bone *bones, int frame, double time)
{
    sway(bones, frame, time);
    const double share = sn_clamp((double)(frame - cue.frame) / cue.length, 0, 1);
    bones[LOWER].rotation = cue.size * sn_ease(&cue.easing, share);
}

static void jump(sn_bone *bones, int frame, double time)
{
    sway(bones, frame, time);
    bones[LOWER].rotation = frame >= cue.frame ? cue.size : 0;
}

static void spike(sn_bone *bones, int frame, double time)
{
    sway(bones, frame, time);
    bones[LOWER].rotation = frame == cue.frame ? cue.size : 0;
}

static void shake(sn_bone *bones, int frame, double time)
{
    sway(bones, frame, time);
    bones[LOWER].rotation = cue.size * wave(cue.frequency, time + cue.phase);
}

static void triangle_wave(sn_bone *bones, int frame, double time)
{
    sway(bones, frame, time);
    bones[LOWER].rotation = cue.size * asin(wave(cue.frequency, time + cue.phase));
}

static void wheel(sn_bone *bones, int frame, double time)
{
    sway(bones, frame, time);
    bones[WRIST].rotation = 360 * cue.frequency * time;
}

static void linear_keys(sn_bone *bones, int frame, double time)
{
    const int key = frame - frame % cue.length;
    bones[UPPER].rotation =
        30 * sn_mix(wave(cue.frequency, key), wave(cue.frequency, key + cue.length),
                    (double)(frame - key) / cue.length);
}

static void tremble(sn_bone *bones, int frame, double time)
{
    bones[LOWER].rotation = frame % 2 * cue.size;
}

static void scroll(sn_bone *bones, int frame, double time)
{
    bones[ROOT].position.x = frame % 25;
}

static int begin_case(void **state)
{
    memset(&cue, 0, sizeof cue);
    return begin_test(state);
}

#define CASE(function) cmocka_unit_test_setup_teardown(function, begin_case, end_test)

static void smooth_gestures_are_no_pops(void **state)
{
    const char *easings[] = {"smooth", "linear", "easeOutCubic", "easeInCubic", "easeInOutSine"};
    const stage *self = stage_create(30, 60);
    for (int i = 0; i < 200; i++) {
        assert_true(sn_easing_from_name(easings[i % SN_COUNT(easings)], &cue.easing));
        cue.length = 4 + random_below(21);
        cue.frame = random_below(70) - 10;
        cue.size = random_between(1, 60);
        cue.background = i % 2 * random_between(0, 2);
        if (cue.frame + cue.length > 2 && cue.frame < 58) {
            assert_failures(stage_play(self, gesture), "");
        }
    }
}

static void a_wave_cut_at_any_phase_is_no_pop(void **state)
{
    const stage *self = stage_create(24, 12);
    cue.size = 30;
    for (int i = 0; i < 300; i++) {
        cue.frequency = random_between(0.5, 4);
        cue.phase = random_between(0, 2);
        assert_true(sn_report_find(stage_play(self, shake), "pop")->passed);
    }
}

static void jumps_and_spikes_are_pops_at_any_frame(void **state)
{
    const stage *self = stage_create(30, 40);
    cue.size = 20;
    for (int i = 0; i < 160; i++) {
        cue.frame = 1 + i / 4;
        cue.background = i % 2 * 5;
        const sn_report *report = stage_play(self, i & 2 ? spike : jump);
        const sn_gate *gate = sn_report_find(report, "pop");
        assert_failures(report, "pop");
        assert_string_equal(gate->part, "arm");
        assert_string_equal(gate->bone, "lower");
        assert_in_range(gate->frame, cue.frame, cue.frame + (i & 2 ? 1 : 0));
    }
}

static void hurry_with_a_jump(sn_bone *bones, int frame, double time)
{
    bones[ROOT].position.x = 0.2 * frame + sn_clamp(frame - 20, 0, 10) + (frame >= 25 ? 4 : 0);
}

static void a_jump_within_a_fast_move_is_a_pop(void **state)
{
    const sn_gate *gate =
        sn_report_find(stage_play(stage_create(30, 60), hurry_with_a_jump), "pop");
    assert_false(gate->passed);
    assert_int_equal(gate->frame, 25);
    assert_string_equal(gate->bone, "root");
}

static void jumps_and_spikes_on_a_fast_sway_are_pops(void **state)
{
    cue.background = 20;
    for (int i = 0; i < 120; i++) {
        const int rate = (int)RATES[i % 3];
        cue.frame = 5 + random_below(2 * rate - 10);
        cue.size = random_between(5, 10) * (i & 2 ? 1 : -1);
        const sn_report *report = stage_play(stage_create(rate, 2 * rate), i % 2 ? spike : jump);
        const sn_gate *gate = sn_report_find(report, "pop");
        assert_false(gate->passed);
        assert_string_equal(gate->bone, "lower");
        assert_in_range(gate->frame, cue.frame, cue.frame + 1);
    }
}

/* Shuts the hand like an eye, on a figure that bobs and sways. */
static void blink(sn_bone *bones, int frame, double time)
{
    const double since = time - 0.5 - cue.phase;
    const double shut = sn_clamp(since / cue.shutting, 0, 1);
    const double open = sn_clamp((since - cue.shutting - cue.hold) / cue.opening, 0, 1);
    bones[WRIST].scale.y = 1 - 0.9 * (sn_ease(&cue.easing, shut) - sn_ease(&cue.easing, open));
    bones[ROOT].position.y = cue.size * wave(cue.frequency, time);
    sway(bones, frame, time);
}

static const sn_report *play_random_blink(int i)
{
    const char *easings[] = {"smooth", "linear", "easeInOut", "easeInOutSine", "easeInOutQuad"};
    assert_true(sn_easing_from_name(easings[i % SN_COUNT(easings)], &cue.easing));
    cue.shutting = random_between(0.1, 0.16);
    cue.hold = random_below(2) * random_between(0, 0.06);
    cue.opening = random_between(0.12, 0.2);
    cue.phase = random_between(0, 0.5);
    cue.size = random_below(2) * random_between(0, 8);
    cue.frequency = random_between(0.5, 2);
    cue.background = random_below(2) * random_between(0, 10);
    stage *self = stage_create(RATES[i % 3], 2 * (int)RATES[i % 3]);
    stage_intend(self, (sn_intent){SN_INTENT_SCALE, .bone = "wrist", .to = INFINITY});
    return stage_play(self, blink);
}

/* Shutting may take only 2.4 frames, and the odd phase then leaves most of it to one step. */
static void an_eased_blink_is_no_pop(void **state)
{
    int pops = 0;
    for (int i = 0; i < 300; i++) {
        pops += !sn_report_find(play_random_blink(i), "pop")->passed;
    }
    assert_in_range(pops, 0, 2);
}

static void a_blink_on_a_moving_figure_is_no_shake(void **state)
{
    for (int i = 0; i < 1000; i++) {
        assert_true(sn_report_find(play_random_blink(i), "jitter_shake")->passed);
    }
}

static void a_pop_names_the_ancestor_that_jumps(void **state)
{
    cue.frame = 9;
    cue.size = 10;
    const sn_report *report = stage_play(stage_create(30, 20), jump);
    assert_int_equal(report->failure_count, 3); /* both parts, and the origin of "wrist" */
    for (int i = 0; i < report->gate_count; i++) {
        if (!report->gates[i].passed) {
            assert_contains(report->gates[i].fix, "\"lower\"");
        }
    }
}

static void a_step_is_allowed_only_where_and_when_it_is_declared(void **state)
{
    stage *self = stage_create(30, 60);
    cue.size = 20;
    cue.background = 5;
    cue.frame = 30;
    stage_intend(self, (sn_intent){SN_INTENT_STEP, .bone = "lower", .from = 1, .to = 1});
    assert_failures(stage_play(self, jump), "");
    cue.frame = 33;
    assert_failures(stage_play(self, jump), "pop");
    stage_intend(self, (sn_intent){SN_INTENT_STEP, .bone = "wrist", .to = INFINITY});
    assert_failures(stage_play(self, jump), "pop");
    stage_intend(self, (sn_intent){SN_INTENT_STEP, .part = "arm", .to = INFINITY});
    assert_string_equal(sn_report_find(stage_play(self, jump), "pop")->part, "hand");
}

static void turning_back_is_jitter(void **state)
{
    stage *self = stage_create(30, 60);
    cue.size = 1;
    const sn_gate *gate = sn_report_find(stage_play(self, tremble), "jitter");
    assert_false(gate->passed);
    assert_near(gate->value, 1, 1e-9);
    assert_string_equal(gate->bone, "lower");
    self->options.allow_jitter = (sn_names){1, (const char *[]){"lower"}};
    assert_failures(stage_play(self, tremble), "");
}

static void a_plain_wave_is_no_jitter_at_any_rate(void **state)
{
    for (int i = 0; i < 150; i++) {
        cue.frequency = random_between(2.5, 4);
        cue.phase = random_between(0, 1);
        cue.size = random_between(1, 45);
        assert_failures(stage_play(stage_create(RATES[i % 3], 2 * (int)RATES[i % 3]), shake), "");
    }
}

static void noise(sn_bone *bones, int frame, double time)
{
    bones[LOWER].rotation = random_between(-1, 1);
}

static void noise_and_fast_waves_are_jitter(void **state)
{
    cue.size = 5;
    for (int i = 0; i < 60; i++) {
        cue.frequency = random_between(5.5, 10);
        const sn_report *report = stage_play(stage_create(24, 48), i % 2 ? noise : shake);
        assert_false(sn_report_find(report, "jitter")->passed);
    }
}

static void rounding_is_not_jitter(void **state)
{
    cue.size = 1e-5;
    assert_failures(stage_play(stage_create(30, 60), tremble), "");
}

static void a_shake_on_a_sway_fails(void **state)
{
    cue.background = 30;
    for (int i = 0; i < 150; i++) {
        const double rate = RATES[i % 3];
        cue.frequency = random_between(5, 10);
        cue.phase = random_between(0, 1);
        cue.size = random_between(0.3, 2);
        const sn_report *report =
            stage_play(stage_create(rate, 2 * (int)rate), i % 2 ? shake : triangle_wave);
        const sn_gate *gate = sn_report_find(report, "jitter_shake");
        if (gate->passed) {
            fail_msg("missed %g Hz, size %g, at %g fps", cue.frequency, cue.size, rate);
        }
        assert_string_equal(gate->bone, "lower");
    }
}

static void shake_on_a_brisk_sway(sn_bone *bones, int frame, double time)
{
    bones[UPPER].rotation = 10 * wave(1.5, time);
    bones[LOWER].rotation = cue.size * wave(6, time + cue.phase);
}

static void a_shake_on_a_brisk_sway_fails(void **state)
{
    for (int i = 0; i < 90; i++) {
        cue.phase = random_between(0, 1);
        cue.size = random_between(1.5, 3);
        const stage *self = stage_create(RATES[i % 3], 2 * (int)RATES[i % 3]);
        assert_false(
            sn_report_find(stage_play(self, shake_on_a_brisk_sway), "jitter_shake")->passed);
    }
}

static void assert_no_shake(double rate, stage_script *script)
{
    const sn_report *report = stage_play(stage_create(rate, 3 * (int)rate), script);
    const sn_gate *gate = sn_report_find(report, "jitter_shake");
    if (!gate->passed) {
        fail_msg("%g Hz, size %g, at %g fps: %s", cue.frequency, cue.size, rate, gate->detail);
    }
}

static void waves_are_no_shakes(void **state)
{
    for (int i = 0; i < 180; i++) {
        cue.frequency = random_between(2, 4);
        cue.phase = random_between(0, 1);
        cue.size = random_between(1, i % 2 ? 80 : 45);
        cue.background = random_between(0, 10);
        assert_no_shake(RATES[i % 3], i % 2 ? shake : triangle_wave);
    }
}

static void wheels_and_linear_keys_are_no_shakes(void **state)
{
    for (int i = 0; i < 60; i++) {
        const double rate = RATES[i % 3];
        cue.background = random_between(0, 10);
        cue.frequency = random_between(0.05, 0.24) * rate;
        assert_no_shake(rate, wheel);
        cue.length = 2 + random_below(5);
        cue.frequency = random_between(0.3, 1) / rate;
        assert_no_shake(rate, linear_keys);
    }
}

static void an_oscillation_is_allowed_only_within_its_span(void **state)
{
    stage *self = stage_create(30, 90);
    cue.size = 3;
    cue.frequency = 7;
    stage_intend(self, (sn_intent){SN_INTENT_OSCILLATION, .bone = "lower", .to = 3});
    assert_failures(stage_play(self, shake), "");
    cue.frame = 40;
    assert_failures(stage_play(self, jump), "pop");
    stage_intend(self, (sn_intent){SN_INTENT_OSCILLATION, .bone = "lower", .to = 1});
    assert_failures(stage_play(self, shake), "jitter jitter_shake");
}

static void a_loop_must_keep_its_speed_at_the_wrap(void **state)
{
    stage *self = stage_create(30, 60);
    self->options.loop = true;
    cue.size = 20;
    cue.frequency = 0.5;
    assert_failures(stage_play(self, shake), "");
    cue.frequency = 0.25;
    const sn_report *report = stage_play(self, shake);
    assert_failures(report, "loop_seam");
    assert_string_equal(sn_report_find(report, "loop_seam")->bone, "lower");
    self->options.loop = false;
    assert_null(sn_report_find(stage_play(self, shake), "loop_seam"));
}

static void nod(sn_bone *bones, int frame, double time)
{
    bones[LOWER].rotation = frame < 12 ? 10 * (1 - cos(frame * SN_PI / 6)) : 0;
}

static void a_brief_gesture_at_the_start_of_a_long_loop_is_no_seam(void **state)
{
    stage *self = stage_create(30, 600);
    self->options.loop = true;
    assert_failures(stage_play(self, nod), "");
}

static void allowed_resets_are_counted(void **state)
{
    stage *self = stage_create(30, 60);
    self->options.loop = true;
    assert_failures(stage_play(self, scroll), "loop_closure pop");
    self->options.allow_reset = (sn_names){1, (const char *[]){"root"}};
    const sn_report *report = stage_play(self, scroll);
    assert_failures(report, "");
    assert_near(figure_at(report, "parts arm motion allowedJumps"), 2, 0);
    assert_near(figure_at(report, "parts arm motion maxStep"), 1, 1e-4);
}

static void what_is_declared_still_must_not_move(void **state)
{
    stage *self = stage_create(30, 60);
    cue.frame = 30;
    cue.length = 15;
    cue.size = 10;
    self->options.still = (sn_names){1, (const char *[]){"hand"}};
    const sn_report *report = stage_play(self, gesture);
    assert_failures(report, "still");
    assert_string_equal(sn_report_find(report, "still")->part, "hand");
    assert_string_equal(sn_report_find(report, "still")->bone, "lower");

    self->options.still.count = 0;
    stage_intend(self, (sn_intent){SN_INTENT_STILL, .bone = "root", .from = 1.5, .to = 2});
    assert_true(sn_report_find(stage_play(self, gesture), "still")->passed);
    stage_intend(self, (sn_intent){SN_INTENT_STILL, .bone = "root", .from = 0, .to = 1.1});
    assert_int_equal(sn_report_find(stage_play(self, gesture), "still")->frame, 33);
}

static void an_unknown_name_is_refused_with_the_nearest(void **state)
{
    stage *self = stage_create(30, 10);
    self->options.allow_reset = (sn_names){1, (const char *[]){"wirst"}};
    assert_null(stage_play(self, sway));
    assert_error("did you mean \"wrist\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(smooth_gestures_are_no_pops),
        CASE(a_wave_cut_at_any_phase_is_no_pop),
        CASE(jumps_and_spikes_are_pops_at_any_frame),
        CASE(a_jump_within_a_fast_move_is_a_pop),
        CASE(jumps_and_spikes_on_a_fast_sway_are_pops),
        CASE(an_eased_blink_is_no_pop),
        CASE(a_blink_on_a_moving_figure_is_no_shake),
        CASE(a_pop_names_the_ancestor_that_jumps),
        CASE(a_step_is_allowed_only_where_and_when_it_is_declared),
        CASE(turning_back_is_jitter),
        CASE(a_plain_wave_is_no_jitter_at_any_rate),
        CASE(noise_and_fast_waves_are_jitter),
        CASE(rounding_is_not_jitter),
        CASE(a_shake_on_a_sway_fails),
        CASE(a_shake_on_a_brisk_sway_fails),
        CASE(waves_are_no_shakes),
        CASE(wheels_and_linear_keys_are_no_shakes),
        CASE(an_oscillation_is_allowed_only_within_its_span),
        CASE(a_loop_must_keep_its_speed_at_the_wrap),
        CASE(a_brief_gesture_at_the_start_of_a_long_loop_is_no_seam),
        CASE(allowed_resets_are_counted),
        CASE(what_is_declared_still_must_not_move),
        CASE(an_unknown_name_is_refused_with_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
