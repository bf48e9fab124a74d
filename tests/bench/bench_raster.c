/* bench_raster THREADS: times whole frames of one mesh in Sinew and in llvmpipe, turn about.
 * Prints the CPU seconds of a frame in each, the pictures' largest difference, of 255, and
 * llvmpipe's version. */
#include <stdio.h>

#include "base/parallel.h"
#include "clock.h"
#include "llvmpipe.h"

enum {
    SIDE = 1024,
    PICTURE_SIDE = 768, /* magnified everywhere, so that both sides filter bilinearly */
    CELLS = 50,         /* each way: 5,000 triangles */
    ROUNDS = 15,
    FRAMES = 12 /* in a round */
};

typedef struct batch {
    const scene *s;
    sn_render_target *targets[SN_MAX_THREADS];
    int frames_left;
} batch;

static void keep_best(double *best, double start)
{
    *best = sn_min(*best, (cpu_seconds() - start) / FRAMES);
}

/* Translucent nearly everywhere, so that no blend can be skipped. The border is clear, because
 * llvmpipe does not antialias it. */
static void paint(sn_image *picture)
{
    for (int y = 0; y < PICTURE_SIDE; y++) {
        for (int x = 0; x < PICTURE_SIDE; x++) {
            const double inset = sn_min(sn_min(x, y), PICTURE_SIDE - 1 - sn_max(x, y));
            uint8_t *rgba = pixel_at(picture, x, y);
            rgba[0] = (x / 16 + y / 16) % 2 ? 230 : 40;
            rgba[1] = (uint8_t)(128 + 120 * sin(x * 0.21) * cos(y * 0.17));
            rgba[2] = (uint8_t)(y * 255 / PICTURE_SIDE);
            rgba[3] = inset < 2 ? 0 : (uint8_t)(190 + 60 * sin((x + y) * 0.02));
        }
    }
}

static scene *waving_sheet(sn_context *cx)
{
    scene *s = scene_create(cx, PICTURE_SIDE, PICTURE_SIDE);
    paint(&s->picture.image);
    scene_grid(cx, s, (sn_box){{0, 0}, {PICTURE_SIDE, PICTURE_SIDE}}, CELLS, CELLS);
    for (int i = 0; i < s->part.point_count; i++) {
        const sn_vec2 p = s->part.points[i];
        s->posed[i] = (sn_vec2){51 + 1.2 * p.x + 14 * sin(p.y * 0.012),
                                51 + 1.2 * p.y + 14 * sin(p.x * 0.010)};
    }
    return s;
}

static bool take_frame(sn_context *cx, void *user, int worker)
{
    batch *frames = user;
    return frames->frames_left-- > 0;
}

static bool draw_frame(sn_context *cx, void *user, int worker)
{
    batch *frames = user;
    return sn_render_frame(cx, frames->targets[worker], &frames->s->frame) != NULL;
}

static bool drop_frame(sn_context *cx, void *user, int worker)
{
    return true;
}

static bool race(sn_context *cx, batch *frames, llvmpipe *mesa, double *ours, double *theirs)
{
    const sn_pipeline pipeline = {take_frame, draw_frame, drop_frame, frames};
    *ours = *theirs = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        frames->frames_left = FRAMES;
        if (!sn_run_pipeline(cx, &pipeline)) {
            return false;
        }
        keep_best(ours, start);

        start = cpu_seconds();
        for (int i = 0; i < FRAMES; i++) {
            llvmpipe_draw(mesa);
        }
        keep_best(theirs, start);
    }
    return true;
}

static int largest_difference(const sn_image *ours, const sn_image *theirs)
{
    int largest = 0;
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        const int difference = abs(ours->rgba[i] - theirs->rgba[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

/* Returns the exit code. */
static int compare(sn_context *cx)
{
    batch frames = {.s = waving_sheet(cx)};
    sn_render_options options = scene_options(SIDE, SIDE);
    options.background = (sn_color){0.2, 0.4, 0.6, 1};
    const sn_renderer *renderer = sn_renderer_create(cx, &frames.s->trace, &options);
    for (int i = 0; renderer && i < cx->threads; i++) {
        frames.targets[i] = sn_render_target_create(cx, renderer);
    }
    llvmpipe *mesa = llvmpipe_create(cx, frames.s, &options);
    double ours;
    double theirs;
    if (sn_failed(cx) || !race(cx, &frames, mesa, &ours, &theirs)) {
        return 1;
    }
    const sn_image *image = sn_render_frame(cx, frames.targets[0], &frames.s->frame);
    const char *name = llvmpipe_name(cx);
    if (!image || !name) {
        return 1;
    }

    printf("%.6f %.6f %d %s\n", ours, theirs, largest_difference(image, llvmpipe_draw(mesa)), name);
    return 0;
}

int main(int argc, char **argv)
{
    const long threads = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (threads < 1 || threads > SN_MAX_THREADS) {
        fputs("usage: bench_raster THREADS\n", stderr);
        return 1;
    }
    sn_diagnostics diagnostics = {0};
    sn_context cx = sn_context_make(&diagnostics);
    cx.threads = (int)threads;
    const int status = compare(&cx);
    if (status == 1) {
        fprintf(stderr, "bench_raster: %s\n", diagnostics.message);
    }
    sn_context_release(&cx);
    return status;
}
