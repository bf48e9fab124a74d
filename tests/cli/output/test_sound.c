/* render-skin --audio, and the mixer behind it. */
#include "support/support.h"

#include "sinew/media.h"

enum {
    RATE = SN_AUDIO_RATE
};

static void write_samples(const char *path, const int16_t *samples, int count, int rate)
{
    FILE *stream = fopen(path, "wb");
    const uint32_t size = 2 * (uint32_t)count;
    const uint32_t header[] = {0x46464952, size + 36, 0x45564157, 0x20746D66, 16,  0x00010001,
                               rate,       2 * rate,  0x00100002, 0x61746164, size};
    fwrite(header, sizeof header, 1, stream);
    fwrite(samples, 2, count, stream);
    fclose(stream);
}

/* click.wav: 2 s of silence with a short beep at 1.25 s. t.json: 41 frames at 20 a second. */
static void make_shot(void)
{
    int16_t *samples = SN_NEW(cx, int16_t, 2 * 16000);
    for (int i = 0; i < 800; i++) {
        samples[20000 + i] = (int16_t)(20000 * sin(i * 0.5));
    }
    write_samples("click.wav", samples, 2 * 16000, 16000);
    write_text("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
                        "<circle cx='8' cy='8' r='6'/></svg>");
    write_json("m.json", "{'schema':'sinew.motion/1','sampleRate':20,'duration':2,'tracks':[]}");
    assert_exit(0, "rig-build --static a.svg | pose-trace - m.json -o t.json");
}

/* When the file's sound is first loud, in seconds; and how long the sound is. */
static double onset_of(const char *path, double *length)
{
    const sn_audio_clip clip = {.path = path, .gain = 1};
    sn_mixer *mixer = sn_mixer_create(cx, &clip, 1, 0);
    float *pairs = SN_NEW(cx, float, 2 * 3 * RATE);
    assert_no_error();
    assert_true(sn_mixer_read(cx, mixer, pairs, 3 * RATE));
    int first = 0;
    while (first < 3 * RATE - 1 && fabsf(pairs[2 * first]) < 0.3F) {
        first++;
    }
    if (length) {
        *length = 0;
        for (int i = 0; i < 3 * RATE; i++) {
            *length = pairs[2 * i] != 0 ? (double)(i + 1) / RATE : *length;
        }
    }
    return (double)first / RATE;
}

static void sound_is_in_sync_in_every_container(void **state)
{
    make_shot();
    const char *formats[] = {"mp4", "webm", "mov"};
    for (int i = 0; i < SN_COUNT(formats); i++) {
        assert_exit(0, "render-skin t.json --width 16 --audio click.wav -f %s -o whole",
                    formats[i]);
        assert_near(onset_of("whole", NULL), 1.25, 0.002);
        assert_exit(0,
                    "cat click.wav | render-skin t.json --width 16 --audio - --frames 15:35 -f %s "
                    "| cat > shard",
                    formats[i]);
        assert_near(onset_of("shard", NULL), 0.5, 0.002);
    }
}

static void sound_may_start_late_and_ends_with_the_picture(void **state)
{
    make_shot();
    assert_exit(0, "render-skin t.json --width 16 --audio click.wav --audio-start 0.78 -o late.mov "
                   "--depfile late.d");
    double length = 0;
    assert_near(onset_of("late.mov", &length), 2.03, 0.001);
    assert_near(length, 41.0 / 20, 1e-4);
    assert_contains(read_text("late.d"), "click.wav");
}

static void what_cannot_carry_or_has_no_sound_is_refused(void **state)
{
    make_shot();
    assert_contains(assert_exit(1, "render-skin t.json --audio click.wav -o a.gif").err,
                    "GIF cannot carry sound");
    assert_contains(assert_exit(1, "render-skin t.json --audio click.wav -o a-%%d.png").err,
                    "cannot carry --audio");
    assert_exit(0, "render-skin t.json --width 16 -o mute.mp4");
    assert_contains(assert_exit(1, "render-skin t.json --audio mute.mp4 -o a.mp4").err,
                    "has no audio");
    assert_exit(0, "test ! -e a.mp4 && test ! -e a.gif");
}

static void playlists_are_not_followed(void **state)
{
    make_shot();
    write_text("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXT-X-MEDIA-SEQUENCE:0\n"
                            "#EXTINF:2,\nclick.wav\n#EXT-X-ENDLIST\n");
    write_text("list.ffconcat", "ffconcat version 1.0\nfile click.wav\n");
    const char *lists[] = {"list.m3u8", "list.ffconcat"};
    for (int i = 0; i < SN_COUNT(lists); i++) {
        assert_null(sn_mixer_create(cx, &(sn_audio_clip){.path = lists[i]}, 1, 0));
        assert_error("this is a playlist");
    }
    assert_null(sn_mixer_create(cx, &(sn_audio_clip){.path = "file:click.wav"}, 1, 0));
    assert_error("cannot open");
}

static void clips_add_up_wherever_the_mix_starts(void **state)
{
    int16_t samples[4800];
    for (int i = 0; i < SN_COUNT(samples); i++) {
        samples[i] = (int16_t)(random_below(16000) - 8000);
    }
    write_samples("noise.wav", samples, SN_COUNT(samples), RATE);
    const sn_audio_clip clips[] = {
        {"noise.wav", .start = 0.01, .gain = 1},
        {"noise.wav", .start = 0.05, .skip = 0.02, .duration = 0.03, .gain = 0.5},
    };
    for (int from = 0; from < 6000; from += 1777) {
        sn_mixer *mixer = sn_mixer_create(cx, clips, 2, (double)from / RATE);
        for (int at = from; at < 7000; at += 100) {
            float pairs[200];
            assert_true(sn_mixer_read(cx, mixer, pairs, 100));
            for (int i = 0; i < 200; i++) {
                const int n = at + i / 2;
                const double first = n >= 480 && n < 5280 ? samples[n - 480] : 0;
                const double second = n >= 2400 && n < 3840 ? samples[n - 2400 + 960] : 0;
                assert_near(pairs[i], (first + 0.5 * second) / 32768, 1e-6);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(sound_is_in_sync_in_every_container),
        TEST(sound_may_start_late_and_ends_with_the_picture),
        TEST(what_cannot_carry_or_has_no_sound_is_refused),
        TEST(playlists_are_not_followed),
        TEST(clips_add_up_wherever_the_mix_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
