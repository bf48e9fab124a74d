#include "formats/svg_frame/svg_frame.h"

#include <stdlib.h>

#include "base/error.h"

static bool put_part(void *user, const sn_showing *showing)
{
    sn_svg_out *out = user;
    const int actor = showing->actor;
    const sn_rig *rig = out->renderer->trace->actors[actor].rig;
    if (!out->all_picture_ids[actor]) {
        out->all_picture_ids[actor] = SN_NEW(out->cx, int, rig->picture_count);
    }
    out->actor = actor;
    out->camera = showing->camera;
    out->picture_ids = out->all_picture_ids[actor];
    if (!out->picture_ids) {
        return false;
    }
    if (sn_tint_is_set(&out->renderer->actors[actor].parts[showing->part].tint)) {
        sn_svg_put_rasterised_part(out, showing->part, showing->pose);
    } else if (rig->parts[showing->part].mesh) {
        sn_svg_put_mesh(out, showing->part, showing->pose);
    } else if (rig->parts[showing->part].drawing) {
        sn_svg_put_drawing(out, showing->part, showing->pose);
    }
    return !sn_failed(out->cx);
}

static bool begin_group(void *user, double opacity)
{
    const sn_svg_out *out = user;
    if (opacity < 1) {
        fputs("<g", out->stream);
        sn_svg_put_opacity(out, "opacity", opacity);
        fputs(">\n", out->stream);
    }
    return true;
}

static bool end_group(void *user, double opacity)
{
    const sn_svg_out *out = user;
    fputs(opacity < 1 ? "</g>\n" : "", out->stream);
    return true;
}

static void put_background(const sn_svg_out *out, sn_color color)
{
    const sn_render_options *options = &out->renderer->options;
    if (color.alpha > 0) {
        fprintf(out->stream, "<rect width=\"%d\" height=\"%d\"", options->width, options->height);
        sn_svg_put_color(out, "fill", color);
        sn_svg_put_opacity(out, "fill-opacity", color.alpha);
        fputs("/>\n", out->stream);
    }
}

static void put_shot(sn_svg_out *out, const sn_frame *frame, sn_framing framing, double opacity)
{
    const sn_compositor compositor = {put_part, begin_group, end_group, out};
    const double unfaded = 1 - out->renderer->options.overlays.fade;
    begin_group(out, opacity);
    if (framing.shot >= 0) {
        put_background(out, sn_shot_background(out->renderer, frame, framing));
    }
    begin_group(out, unfaded);
    sn_compose_shot(out->cx, out->renderer, frame, framing, &compositor);
    end_group(out, unfaded);
    end_group(out, opacity);
}

static void put_frame(sn_svg_out *out, const sn_frame *frame)
{
    const sn_render_options *options = &out->renderer->options;
    fprintf(out->stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
            " width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
            options->width, options->height, options->width, options->height);
    /* An incoming shot with no background would not cover the old one. */
    const bool shows_through =
        frame->dissolve > 0 && sn_shot_background(out->renderer, frame, frame->incoming).alpha < 1;
    put_shot(out, frame, frame->framing, shows_through ? 1 - frame->dissolve : 1);
    if (frame->dissolve > 0) {
        put_shot(out, frame, frame->incoming, frame->dissolve);
    }
    if (frame->stagings) {
        put_shot(out, frame, SN_OVER_SHOTS, 1);
    }
    sn_svg_put_overlays(out, frame);
    fputs("</svg>\n", out->stream);
}

const char *sn_svg_encode(sn_context *cx, const sn_renderer *renderer, const sn_frame *frame,
                          size_t *size)
{
    SN_SCRATCH(scratch, cx);
    char *text = NULL;
    sn_svg_out out = {.cx = &scratch, .stream = open_memstream(&text, size), .renderer = renderer};
    if (!out.stream) {
        sn_fail_memory(cx);
        return NULL;
    }
    out.all_picture_ids = SN_NEW(&scratch, int *, renderer->trace->actor_count);
    if (out.all_picture_ids) {
        put_frame(&out, frame);
    }
    const bool is_cut = ferror(out.stream) != 0;
    if (fclose(out.stream) != 0 || is_cut || !text) {
        sn_fail_memory(cx);
    }
    return sn_defer(cx, free, text) && !sn_failed(cx) ? text : NULL;
}
