#include "render-skin/sinks.h"

#include "formats/picture/png_encode.h"

typedef struct still_files {
    sn_outputs *outputs;
    const destination *target;
} still_files;

static bool encode_png(sn_context *cx, drawing *drawn)
{
    drawn->prepared = sn_png_encode_painted(cx, drawn->image, drawn->painted, &drawn->size);
    return drawn->prepared != NULL;
}

static bool encode_svg(sn_context *cx, drawing *drawn)
{
    drawn->prepared = sn_svg_encode(cx, drawn->renderer, drawn->frame, &drawn->size);
    return drawn->prepared != NULL;
}

static bool store_frame(sn_context *cx, void *state, const drawing *drawn)
{
    const still_files *files = state;
    FILE *stream = open_destination(cx, files->outputs, files->target, drawn->frame->index);
    if (!stream) {
        return false;
    }
    fwrite(drawn->prepared, 1, drawn->size, stream);
    return sn_outputs_close(cx, files->outputs, stream);
}

bool write_stills(playback *source, const order *wanted)
{
    const int last = wanted->target.kind == DESTINATION_SEQUENCE ? wanted->last : wanted->first;
    still_files files = {source->command->outputs, &wanted->target};
    const sink receiver = {
        .frames = {wanted->first, (last - wanted->first) / wanted->every + 1, wanted->every, 1},
        .draws_for_itself = wanted->target.is_svg,
        .prepare = wanted->target.is_svg ? encode_svg : encode_png,
        .accept = store_frame,
        .state = &files,
    };
    return run_pass(source, &wanted->render, &receiver);
}
