/* bench_bvh make CLIP.bvh MEGABYTES: prints the clip with its frames repeated to that size.
 * bench_bvh read CLIP.bvh: only reads a clip. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "sinew/capture.h"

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

int main(int argc, char **argv)
{
    sn_diagnostics diagnostics = {.message = "usage: bench_bvh make|read CLIP.bvh [MEGABYTES]"};
    sn_context cx = sn_context_make(&diagnostics);
    bool done = false;
    if (argc == 4 && strcmp(argv[1], "make") == 0) {
        done = repeat(&cx, argv[2], strtod(argv[3], NULL));
    } else if (argc == 3) {
        done = sn_bvh_read(&cx, argv[2]) != NULL;
    }
    if (!done) {
        fprintf(stderr, "%s\n", diagnostics.message);
    }
    sn_context_release(&cx);
    return !done;
}
