#include "formats/svg_frame.h"

#include <stdlib.h>

#include "base/error.h"

static void put_actor(sn_svg_out *out, int actor, const sn_pose *pose)
{
    const sn_rig *rig = out->renderer->trace->actors[actor].rig;
    out->actor = actor;
    out->picture_ids = SN_NEW(out->cx, int, rig->picture_count);
    for (int i = 0; i < rig->part_count && !sn_failed(out->cx); i++) {
        const int part = sn_pose_part_at(rig, pose, i);
        if (!sn_pose_shows(pose, part)) {
            continue;
        }
        if (sn_tint_is_set(&out->renderer->actors[actor].parts[part].tint)) {
            sn_svg_put_rasterised_part(out, part, pose);
        } else if (rig->parts[part].mesh) {
            sn_svg_put_mesh(out, part, pose);
        } else if (rig->parts[part].drawing) {
            sn_svg_put_drawing(out, part, pose);
        }
    }
}

static void put_frame(sn_svg_out *out, const sn_frame *frame)
{
    const sn_render_options *options = &out->renderer->options;
    const double fade = options->overlays.fade;
    fprintf(out->stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
            " width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
            options->width, options->height, options->width, options->height);
    if (options->background.alpha > 0) {
        fprintf(out->stream, "<rect width=\"%d\" height=\"%d\"", options->width, options->height);
        sn_svg_put_color(out, "fill", options->background);
        sn_svg_put_opacity(out, "fill-opacity", options->background.alpha);
        fputs("/>\n", out->stream);
    }
    if (fade > 0) {
        fputs("<g", out->stream);
        sn_svg_put_opacity(out, "opacity", 1 - fade);
        fputs(">\n", out->stream);
    }
    for (int i = 0; i < out->renderer->trace->actor_count; i++) {
        put_actor(out, i, &frame->poses[i]);
    }
    fputs(fade > 0 ? "</g>\n" : "", out->stream);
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
    put_frame(&out, frame);
    const bool is_cut = ferror(out.stream) != 0;
    if (fclose(out.stream) != 0 || is_cut || !text) {
        sn_fail_memory(cx);
    }
    return sn_defer(cx, free, text) && !sn_failed(cx) ? text : NULL;
}
