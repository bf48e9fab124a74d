#include "support/support.h"

#include <string.h>

#include <libavutil/imgutils.h>

#include "media/pixels.h"

enum {
    HEIGHT = 10,
    STRIP_WIDTH = 128,
    MAX_BYTES = 4 * STRIP_WIDTH * HEIGHT * 8
};

static const enum AVPixelFormat FORMATS[] = {AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P,
                                             AV_PIX_FMT_YUVA444P10, AV_PIX_FMT_RGB24,
                                             AV_PIX_FMT_RGB32};

typedef struct output {
    sn_converter *converter;
    AVFrame *frame;
} output;

static output open_output(int width, enum AVPixelFormat format)
{
    const sn_video_options options = {.width = width, .height = HEIGHT, .alpha = true};
    AVFrame *frame = av_frame_alloc();
    frame->width = width;
    frame->height = HEIGHT;
    frame->format = format;
    assert_int_equal(av_frame_get_buffer(frame, 0), 0);
    return (output){sn_converter_create(cx, &options, format), frame};
}

/* Returns how many bytes the frame has without its padding. */
static int convert(output into, const sn_image *image, uint8_t packed[MAX_BYTES])
{
    const AVFrame *frame = into.frame;
    assert_true(sn_convert(into.converter, image, into.frame) >= 0);
    return av_image_copy_to_buffer(packed, MAX_BYTES, (const uint8_t *const *)frame->data,
                                   frame->linesize, frame->format, frame->width, HEIGHT, 1);
}

/* Paints or clears a pixel, half of the time at the edge of a strip. */
static void change_a_pixel(uint8_t *rgba, int width)
{
    const int at_edge = STRIP_WIDTH * (1 + random_below(3)) - random_below(2);
    const int x = random_below(2) ? at_edge % width : random_below(width);
    uint8_t *pixel = rgba + 4 * (random_below(HEIGHT) * width + x);
    const bool clears = pixel[3] > 0;
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = clears ? 0 : (uint8_t)(1 + random_below(255));
    }
}

static void check_changes(int width, enum AVPixelFormat format)
{
    static uint8_t reused[MAX_BYTES], fresh[MAX_BYTES];
    uint8_t *rgba = SN_NEW(cx, uint8_t, width * HEIGHT * 4);
    const sn_image image = {width, HEIGHT, rgba};
    output running = open_output(width, format);
    for (int step = 0; step < 20; step++) {
        output once = open_output(width, format);
        const int size = convert(once, &image, fresh);
        assert_true(size > 0);
        assert_int_equal(convert(running, &image, reused), size);
        assert_memory_equal(reused, fresh, size);
        av_frame_free(&once.frame);
        change_a_pixel(rgba, width);
    }
    av_frame_free(&running.frame);
}

static void a_frame_does_not_depend_on_those_before(void **state)
{
    const int widths[] = {1, 47, 2 * STRIP_WIDTH, 3 * STRIP_WIDTH + 1, 4 * STRIP_WIDTH - 2};
    for (int i = 0; i < SN_COUNT(FORMATS); i++) {
        for (int j = 0; j < SN_COUNT(widths); j++) {
            check_changes(widths[j], FORMATS[i]);
        }
    }
}

static void every_column_keeps_its_place(void **state)
{
    enum {
        WIDTH = 3 * STRIP_WIDTH + 5
    };
    static uint8_t rgba[WIDTH * HEIGHT * 4], packed[MAX_BYTES];
    for (size_t i = 0; i < sizeof rgba; i++) {
        rgba[i] = i % 4 == 3 ? 255 : (uint8_t)(i / 4 % WIDTH % 251);
    }
    output into = open_output(WIDTH, AV_PIX_FMT_YUV420P);
    convert(into, &(sn_image){WIDTH, HEIGHT, rgba}, packed);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(packed[i], 16 + rgba[4 * i] * 219.0 / 255, 0.6);
    }
    av_frame_free(&into.frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_frame_does_not_depend_on_those_before),
        TEST(every_column_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
