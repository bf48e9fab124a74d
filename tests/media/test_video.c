/* What we write is read back with the ffmpeg and ffprobe programs. */
#include "support/support.h"

#include <string.h>

#include "base/file.h"
#include "media/profile.h"

enum {
    WIDTH = 48,
    HEIGHT = 32,
    FRAME_BYTES = WIDTH * HEIGHT * 4,
    BAR = 12, /* the width of a bar that moves a pixel a frame */
};

static const char *const FILES[] = {"v.gif",  "v.apng", "v.webp", "v.mp4",
                                    "v.webm", "v.mov",  "v.rgba"};
static const uint8_t ORANGE[4] = {230, 110, 30, 255};
static const uint8_t BLUE[4] = {20, 60, 200, 255};

static sn_image frame_of(int index, bool alpha)
{
    uint8_t *rgba = SN_NEW(cx, uint8_t, FRAME_BYTES);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int offset = i % WIDTH - index % (WIDTH - BAR);
        if (offset >= 0 && offset < BAR) {
            memcpy(rgba + 4 * i, ORANGE, 4);
        } else if (!alpha) {
            memcpy(rgba + 4 * i, BLUE, 4);
        }
    }
    return (sn_image){WIDTH, HEIGHT, rgba};
}

static sn_video_options options_for(sn_video_format format, int frame_count, double rate)
{
    sn_video_options options = sn_video_options_defaults(format);
    options.width = WIDTH;
    options.height = HEIGHT;
    options.frame_count = frame_count;
    options.rate = rate;
    return options;
}

static bool write_clip(FILE *stream, sn_video_options options)
{
    sn_color_counts *colors = sn_color_counts_create(cx);
    const sn_image sample = frame_of(0, options.alpha);
    sn_color_counts_add(colors, &sample);
    options.colors = colors;
    sn_video *video = sn_video_begin(cx, stream, "clip", &options);
    const sn_video_schedule shown = sn_video_schedule_of(&options);
    for (int i = 0; i < shown.count && !sn_failed(cx); i++) {
        const sn_image image = frame_of(i * shown.stride, options.alpha);
        sn_video_write(cx, video, &image);
    }
    return !sn_failed(cx) && sn_video_end(cx, video);
}

/* A stream opened to append cannot seek, like a pipe. */
static const char *write_file(sn_video_options options, bool seekable)
{
    const char *path = FILES[options.format];
    remove(path);
    FILE *stream = fopen(path, seekable ? "wb" : "ab");
    write_clip(stream, options);
    fclose(stream);
    assert_no_error();
    return path;
}

/* FFmpeg cannot read an animated WebP, so its frames' durations are added up here. */
static double webp_seconds(const char *path)
{
    const sn_bytes file = sn_read_file(cx, path);
    int milliseconds = 0;
    for (size_t at = 0; at + 24 < file.size; at++) {
        if (memcmp(file.data + at, "ANMF", 4) == 0) {
            milliseconds += file.data[at + 20] | file.data[at + 21] << 8;
        }
    }
    return milliseconds / 1000.0;
}

static double seconds_of(sn_video_format format, const char *path)
{
    if (format == SN_VIDEO_WEBP) {
        return webp_seconds(path);
    }
    if (format == SN_VIDEO_APNG) {
        return shell_number("ffprobe -v error -show_entries packet=duration_time -of json %s | "
                            "jq '[.packets[].duration_time | tonumber] | add'",
                            path);
    }
    return shell_number("ffprobe -v error -show_entries format=duration -of csv=p=0 %s", path);
}

static void every_format_lasts_as_long_as_the_clip(void **state)
{
    for (sn_video_format format = SN_VIDEO_GIF; format < SN_VIDEO_RAW; format++) {
        for (int seekable = 0; seekable < 2; seekable++) {
            sn_video_options options = options_for(format, 60, 60);
            options.every = seekable ? 1 : 7;
            assert_near(seconds_of(format, write_file(options, seekable)), 1, 0.0005);
        }
    }
}

static void delays_are_never_short_and_add_up(void **state)
{
    for (int trial = 0; trial < 2000; trial++) {
        const double rate = trial % 2 ? 1 + random_below(240) : random_between(1, 1000);
        sn_video_options options = options_for(SN_VIDEO_GIF, 1 + random_below(300), rate);
        options.every = 1 + random_below(4);
        const sn_video_schedule shown = sn_video_schedule_of(&options);
        const int64_t end = sn_video_tick_of(&options, options.frame_count);
        assert_near(end, fmax(100 * options.frame_count / rate, 2), 0.5001);
        assert_true(shown.count >= 1 && (shown.count - 1) * shown.stride < options.frame_count);
        for (int i = 0; i < shown.count; i++) {
            const int64_t next =
                i + 1 < shown.count ? sn_video_tick_of(&options, (i + 1) * shown.stride) : end;
            assert_true(next - sn_video_tick_of(&options, i * shown.stride) >= 2);
        }
    }
}

static void check_last_frame(sn_video_format format, bool alpha, int tolerance)
{
    enum {
        FRAMES = 17
    };
    sn_video_options options = options_for(format, FRAMES, 25);
    options.alpha = alpha;
    assert_exit(0, "ffmpeg -v error -y %s -i %s -f rawvideo -pix_fmt rgba back",
                format == SN_VIDEO_WEBM ? "-c:v libvpx-vp9" : "", write_file(options, alpha));
    const sn_bytes back = sn_read_file(cx, "back");
    assert_int_equal(back.size, FRAMES * FRAME_BYTES);
    const uint8_t *row = back.data + back.size - FRAME_BYTES / 2;
    const uint8_t *in_bar = row + 4 * (FRAMES + BAR / 2);
    for (int c = 0; c < 4; c++) {
        assert_near(in_bar[c], ORANGE[c], tolerance);
        if (!alpha || c == 3) {
            assert_near(row[4 * 4 + c], alpha ? 0 : BLUE[c], tolerance);
        }
    }
}

static void colors_and_alpha_come_back(void **state)
{
    for (int alpha = 0; alpha < 2; alpha++) {
        check_last_frame(SN_VIDEO_GIF, alpha, 0);
        check_last_frame(SN_VIDEO_APNG, alpha, 0);
        check_last_frame(SN_VIDEO_WEBM, alpha, 5);
        check_last_frame(SN_VIDEO_MOV, alpha, 3);
    }
    check_last_frame(SN_VIDEO_MP4, false, 5);
}

static void mp4_is_tagged_bt709(void **state)
{
    const char *tags = assert_exit(0, "ffprobe -v error -show_streams %s",
                                   write_file(options_for(SN_VIDEO_MP4, 2, 30), true))
                           .out;
    assert_contains(tags, "pix_fmt=yuv420p\n");
    assert_contains(tags, "color_range=tv\ncolor_space=bt709\ncolor_transfer=bt709\n");
}

static void a_full_disk_is_an_error(void **state)
{
    for (sn_video_format format = SN_VIDEO_GIF; format <= SN_VIDEO_RAW; format++) {
        FILE *full = fopen("/dev/full", "wb");
        setbuf(full, NULL);
        assert_false(write_clip(full, options_for(format, 3, 30)));
        fclose(full);
        assert_error("clip: cannot write: No space left");
    }
}

static void what_a_format_cannot_hold_is_refused(void **state)
{
    sn_video_options options = options_for(SN_VIDEO_MP4, 2, 30);
    options.alpha = true;
    assert_false(sn_video_check(cx, "clip", &options));
    assert_error("MP4 cannot be transparent");
    options.width = 47;
    assert_false(sn_video_check(cx, "clip", &options));
    assert_error("make both sides even");
    options.format = SN_VIDEO_WEBP;
    options.width = 16384;
    assert_false(sn_video_check(cx, "clip", &options));
    assert_error("WebP cannot be 16384 x 32");
    options = options_for(SN_VIDEO_GIF, 2, 0.001);
    assert_false(sn_video_check(cx, "clip", &options));
    assert_error("cannot last over 600 s");
}

static void a_video_short_of_frames_cannot_end(void **state)
{
    const sn_video_options options = options_for(SN_VIDEO_WEBM, 2, 30);
    sn_video *video = sn_video_begin(cx, sn_open_temporary(cx), "clip", &options);
    assert_false(sn_video_end(cx, video));
    assert_error("0 of its 2 frames");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_format_lasts_as_long_as_the_clip),
        TEST(delays_are_never_short_and_add_up),
        TEST(colors_and_alpha_come_back),
        TEST(mp4_is_tagged_bt709),
        TEST(a_full_disk_is_an_error),
        TEST(what_a_format_cannot_hold_is_refused),
        TEST(a_video_short_of_frames_cannot_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
