/* Walks a rig on the spot through libsinew, and saves one frame.
 *
 *   cc stroll.c $(pkg-config --cflags --libs sinew) -o stroll
 *   ./stroll stock:humanoid 8 frame.png */
#include <stdio.h>
#include <stdlib.h>

#include <sinew/formats.h>

enum {
    HEIGHT = 480 /* pixels */
};

static sn_player *play_walk(sn_context *cx, const sn_rig *rig)
{
    sn_gait gait;
    if (!sn_gait_load(cx, rig, "walk", &gait)) {
        return NULL;
    }
    sn_gait_options how = sn_gait_defaults();
    how.in_place = true;
    const sn_motion *walk = sn_gait_bake(cx, rig, &gait, &how, NULL);
    const sn_play_options play = {.motion_count = 1, .motions = walk};
    return walk ? sn_player_create(cx, rig, &play) : NULL;
}

static const sn_image *draw(sn_context *cx, sn_rig *rig, sn_player *player, int index)
{
    sn_trace *trace = sn_trace_of_clip(cx, rig, sn_player_clip(player));
    sn_frame *frame = trace ? sn_frame_create(cx, trace) : NULL;
    if (!frame || !sn_player_frame(cx, player, index, frame)) {
        return NULL;
    }
    const sn_box bounds = sn_pose_bounds(rig, &frame->poses[0]);
    trace->bounds = bounds;

    sn_render_options options = sn_render_options_defaults();
    options.view = bounds;
    options.height = HEIGHT;
    options.width = (int)(HEIGHT * (bounds.max.x - bounds.min.x) / (bounds.max.y - bounds.min.y));
    const sn_renderer *renderer = sn_renderer_create(cx, trace, &options);
    sn_render_target *target = renderer ? sn_render_target_create(cx, renderer) : NULL;
    return target ? sn_render_frame(cx, target, frame) : NULL;
}

static bool save(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fwrite(bytes, 1, size, file) == size;
    if (!file || fclose(file) != 0 || !is_written) {
        perror(path);
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: stroll RIG FRAME OUT.png\n", stderr);
        return 1;
    }
    /* The context owns all that is made with it, and keeps the first error. */
    sn_diagnostics diagnostics = {0};
    sn_context cx = sn_context_make(&diagnostics);

    sn_rig *rig = sn_rig_read(&cx, argv[1]);
    sn_player *player = rig && sn_rig_decode_pictures(&cx, rig) ? play_walk(&cx, rig) : NULL;
    const sn_image *image = player ? draw(&cx, rig, player, (int)strtol(argv[2], NULL, 10)) : NULL;
    size_t size = 0;
    const uint8_t *png = image ? sn_png_encode(&cx, image, &size) : NULL;
    if (!png) {
        fprintf(stderr, "stroll: %s\n", diagnostics.message);
    }
    const bool is_saved = png && save(argv[3], png, size);
    sn_context_release(&cx);
    return is_saved ? 0 : 1;
}
