#include "render-skin/sinks.h"

typedef struct png_files {
    sn_outputs *outputs;
    const destination *target;
} png_files;

static bool compress_frame(sn_context *cx, drawing *drawn)
{
    drawn->bytes = sn_png_encode(cx, drawn->image, &drawn->size);
    return drawn->bytes != NULL;
}

static bool store_frame(sn_context *cx, void *state, const drawing *drawn)
{
    const png_files *files = state;
    FILE *stream = open_destination(cx, files->outputs, files->target, drawn->frame->index);
    if (!stream) {
        return false;
    }
    fwrite(drawn->bytes, 1, drawn->size, stream);
    return sn_outputs_close(cx, files->outputs, stream);
}

bool write_pngs(playback *source, const order *wanted)
{
    const int last = wanted->target.kind == DESTINATION_SEQUENCE ? wanted->last : wanted->first;
    png_files files = {source->command->outputs, &wanted->target};
    const sink receiver = {
        .frames = {wanted->first, (last - wanted->first) / wanted->every + 1, wanted->every, 1},
        .prepare = compress_frame,
        .accept = store_frame,
        .state = &files,
    };
    return run_pass(source, &wanted->render, &receiver);
}
