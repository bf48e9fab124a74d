/* bench_bvh make CLIP.bvh MEGABYTES: prints the clip with its frames repeated to that size.
 * bench_bvh read CLIP.bvh: only reads a clip.
 * bench_bvh gate CLIP.bvh: reads it and takes every gate, as motion-metrics does. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "sinew/capture_metrics.h"

/* The rows keep the spelling of their numbers. */
static bool repeat(sn_context *cx, const char *path, double megabytes)
{
    const sn_capture *clip = sn_bvh_read(cx, path);
    const char *text = clip ? sn_decode_text(cx, sn_read_file(cx, path), path) : NULL;
    const char *frames = text ? strstr(text, "Frames:") : NULL;
    const char *time = frames ? strstr(frames, "Frame Time:") : NULL;
    if (!time) {
        return false;
    }
    const char *rows = strchr(time, '\n') + 1;
    const int copies = (int)ceil(megabytes * 1e6 / (double)strlen(rows));
    printf("%.*sFrames: %d\n%.*s", (int)(frames - text), text, copies * clip->frame_count,
           (int)(rows - time), time);
    for (int i = 0; i < copies; i++) {
        fputs(rows, stdout);
    }
    return true;
}

static bool gate(sn_context *cx, const sn_capture *clip)
{
    const sn_performer_options detection = sn_performer_options_defaults();
    const sn_capture_metrics_options gates = sn_capture_metrics_options_defaults();
    const sn_performer *performer = sn_performer_detect(cx, clip, &detection);
    sn_report *report = sn_report_create(cx);
    return performer && report &&
           sn_capture_measure(cx, performer, &gates, report, report->measured);
}

int main(int argc, char **argv)
{
    sn_diagnostics diagnostics = {.message =
                                      "usage: bench_bvh make|read|gate CLIP.bvh [MEGABYTES]"};
    sn_context cx = sn_context_make(&diagnostics);
    bool done = false;
    if (argc == 4 && strcmp(argv[1], "make") == 0) {
        done = repeat(&cx, argv[2], strtod(argv[3], NULL));
    } else if (argc == 3) {
        const sn_capture *clip = sn_bvh_read(&cx, argv[2]);
        done = clip && (strcmp(argv[1], "gate") != 0 || gate(&cx, clip));
    }
    if (!done) {
        fprintf(stderr, "%s\n", diagnostics.message);
    }
    sn_context_release(&cx);
    return !done;
}
