/* From sounds to curves and cues, and the gates on them. */
#include "support/support.h"

#include "animate/speech/phones.h"

/* Syllables of any sounds at any pace, with pauses. */
static sn_speech random_speech(void)
{
    sn_phone_span *sounds = SN_NEW(cx, sn_phone_span, 90);
    double time = random_between(0, 0.3);
    for (int i = 0; i < 90; i++) {
        const bool is_vowel = i % 3 == 1;
        const int phone = is_vowel ? SN_PHONE_AA + random_below(SN_PHONE_B - SN_PHONE_AA)
                                   : SN_PHONE_B + random_below(SN_PHONE_COUNT - SN_PHONE_B);
        sounds[i] = (sn_phone_span){time, time + random_between(0.03, is_vowel ? 0.3 : 0.12), phone,
                                    random_between(0.4, 1.2)};
        time = sounds[i].end + (i % 3 == 2 && random_below(4) == 0 ? random_between(0, 0.6) : 0);
    }
    return (sn_speech){.method = "phones", .duration = time, .sound_count = 90, .sounds = sounds};
}

static double value_of(const sn_motion *motion, const char *control, double time)
{
    double value = 0;
    const int track = SN_FIND(motion->tracks, motion->track_count, control);
    assert_true(track >= 0);
    sn_curve_sample(&motion->tracks[track].value.curve, time, &value);
    return value;
}

static double opening(const sn_motion *motion, double time)
{
    double sum = 0;
    for (int i = 0; i < SN_VISEME_COUNT; i++) {
        sum += value_of(motion, SN_VISEME_NAMES[i], time);
    }
    return sum;
}

static sn_report *judge(const sn_speech *speech, const sn_lipsync_options *options,
                        const sn_motion *motion, const sn_mouth_cues *cues)
{
    sn_report *report = sn_report_create(cx);
    assert_true(sn_lipsync_check(cx, speech, options, motion, cues, report));
    return report;
}

static void any_speech_passes_at_any_usual_rate(void **state)
{
    const double rates[] = {24, 25, 29.97, 60, 15};
    for (int round = 0; round < 40; round++) {
        const sn_speech speech = random_speech();
        sn_lipsync_options options = sn_lipsync_defaults();
        options.rate = rates[round % SN_COUNT(rates)];
        options.gain = random_between(0.5, 2);
        const sn_motion *motion = sn_lipsync_motion(cx, &speech, &options);
        assert_int_equal(judge(&speech, &options, motion, NULL)->failure_count, 0);
        for (int i = 0; i < 100 * motion->duration; i++) {
            assert_true(opening(motion, i / 100.0) <= 1 + 1e-9);
        }
        for (int i = 0; i < motion->closure_count; i++) {
            const sn_vec2 shut = motion->closures[i];
            assert_true(shut.y - shut.x > 0.058);
            assert_near(opening(motion, random_between(shut.x, shut.y)), 0, 1e-3);
        }
        const sn_mouth_cues cues = sn_lipsync_cues(cx, &speech, &options);
        assert_int_equal(judge(&speech, &options, NULL, &cues)->failure_count, 0);
        for (int i = 2; i < cues.count; i++) {
            assert_true(cues.items[i].start - cues.items[i - 1].start > options.min_hold - 1e-9);
            assert_int_not_equal(cues.items[i].mouth, cues.items[i - 1].mouth);
        }
    }
}

/* "A dot moo", from 1 s. */
static sn_phone_span phrase_sounds[] = {{1, 1.2, SN_PHONE_AA},
                                        {1.2, 1.25, SN_PHONE_D},
                                        {1.25, 1.45, SN_PHONE_AA},
                                        {1.45, 1.48, SN_PHONE_M},
                                        {1.48, 1.8, SN_PHONE_UW}};
static const sn_speech PHRASE = {
    .method = "phones", .duration = 3, .sound_count = 5, .sounds = phrase_sounds};

static void the_mouth_leads_dips_and_shuts(void **state)
{
    sn_lipsync_options options = sn_lipsync_defaults();
    const sn_motion *motion = sn_lipsync_motion(cx, &PHRASE, &options);
    assert_near(opening(motion, 0.9), 0, 0);
    assert_near(value_of(motion, "aa", 1), 1, 1e-9);
    assert_in_range(100 * opening(motion, 1.175), 20, 60);
    assert_int_equal(motion->closure_count, 1);
    assert_near(motion->closures[0].x, 1.37, 1e-9);
    assert_near(motion->closures[0].y, 1.43, 1e-9);
    assert_true(value_of(motion, "ou", 1.6) > 0.9);
    assert_near(value_of(motion, "speech", 0.5), 0, 0);
    assert_near(value_of(motion, "speech", 1.4), 1, 0);
    assert_near(value_of(motion, "speech", 3), 0, 0);

    options.start = 1.1;
    options.end = 1.6;
    options.gain = 0.5;
    const sn_motion *part = sn_lipsync_motion(cx, &PHRASE, &options);
    assert_near(part->duration, 0.5, 1e-9);
    assert_near(opening(part, 0.15), 0.5 * opening(motion, 1.25), 0.002);
    assert_near(value_of(part, "speech", 0), 1, 0);
}

static void a_missing_drawing_takes_the_nearest(void **state)
{
    sn_lipsync_options options = sn_lipsync_defaults();
    options.drawings = true;
    options.mouths = 1 << SN_MOUTH_X | 1 << SN_MOUTH_D | 1 << SN_MOUTH_E;
    options.drawing_values[SN_MOUTH_D] = 4;
    options.drawing_values[SN_MOUTH_E] = 7;
    options.nods = options.brows = 1;
    const sn_motion *motion = sn_lipsync_motion(cx, &PHRASE, &options);
    assert_near(value_of(motion, "mouth", 0.5), 0, 0);
    assert_near(value_of(motion, "mouth", 1.175), 4, 0);
    assert_near(value_of(motion, "mouth", 1.4), 0, 0);
    assert_near(value_of(motion, "mouth", 1.6), 7, 0);
    assert_true(value_of(motion, "headNod", 1.2) > 0.1);
    assert_true(value_of(motion, "browInnerUp", 1.2) > 0.1);
    assert_true(motion->tracks[motion->track_count - 1].blending.additive);
}

static void each_gate_can_fail(void **state)
{
    sn_lipsync_options options = sn_lipsync_defaults();
    options.rate = 4;
    const sn_report *report =
        judge(&PHRASE, &options, sn_lipsync_motion(cx, &PHRASE, &options), NULL);
    assert_false(sn_report_find(report, "closures_shut")->passed);
    assert_contains(sn_report_find(report, "closures_shut")->fix, "--fps");
    assert_true(sn_report_find(report, "silence_closed")->passed);

    options = sn_lipsync_defaults();
    options.drawings = true;
    options.mouths = 1 << SN_MOUTH_D | 1 << SN_MOUTH_E;
    report = judge(&PHRASE, &options, sn_lipsync_motion(cx, &PHRASE, &options), NULL);
    assert_false(sn_report_find(report, "silence_closed")->passed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_speech_passes_at_any_usual_rate),
        TEST(the_mouth_leads_dips_and_shuts),
        TEST(a_missing_drawing_takes_the_nearest),
        TEST(each_gate_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
