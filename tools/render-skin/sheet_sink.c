#include "render-skin/sinks.h"

/* Evenly spread from the first frame to the last; or, in a loop, once around it. */
static selection spread_frames(const order *wanted, const sn_trace *trace, int most)
{
    const int available = timed_frame_count(wanted, trace);
    const int count = most < available ? most : available;
    const int distance = wanted->last - wanted->first;
    const bool shows_last = available > distance && count > 1;
    return (selection){wanted->first, count, distance, shows_last ? count - 1 : count};
}

static bool place_frame(sn_context *cx, void *sheet, const drawing *drawn)
{
    return sn_sheet_place(cx, sheet, drawn->ordinal, drawn->image, drawn->frame);
}

bool write_sheet(playback *source, const order *wanted, int cell_count, int columns)
{
    SN_SCRATCH(cx, source->command->cx);
    const selection frames = spread_frames(wanted, source->trace, cell_count);
    sn_sheet *sheet =
        sn_sheet_create(&cx, frames.count, columns < frames.count ? columns : frames.count,
                        wanted->render.width, wanted->render.height);
    FILE *stream =
        sheet ? open_destination(&cx, source->command->outputs, &wanted->target, 0) : NULL;
    const sink receiver = {.frames = frames, .accept = place_frame, .state = sheet};
    if (!stream || !run_pass(source, &wanted->render, &receiver)) {
        return false;
    }
    size_t size = 0;
    const uint8_t *png = sn_png_encode(&cx, sn_sheet_image(sheet), &size);
    if (png) {
        fwrite(png, 1, size, stream);
    }
    return png != NULL;
}
