#include "fuzz/onward.h"

#include "formats/character/map_json.h"
#include "sinew/build.h"
#include "sinew/weights.h"

enum {
    MOST_POINTS = 3000,
    MOST_PIXELS = 1 << 16,
    THUMBNAIL_SIDE = 24
};

FILE *fuzz_open_copy(fuzz_trial *trial)
{
    remove(FUZZ_COPY);
    FILE *stream = fopen(FUZZ_COPY, "wb");
    fuzz_promise(trial, stream != NULL, "the trial's folder is writable");
    return stream;
}

bool fuzz_draw(fuzz_trial *trial, const sn_trace *trace, const sn_frame *frame)
{
    sn_render_options options = sn_render_options_defaults();
    const sn_box canvas = trace->canvas;
    const bool has_canvas = canvas.max.x > canvas.min.x && canvas.max.y > canvas.min.y;
    options.view = has_canvas ? canvas : (sn_box){{-100, -100}, {100, 100}};
    options.width = options.height = THUMBNAIL_SIDE;
    options.supersample = 1;
    const sn_renderer *renderer = sn_renderer_create(trial->cx, trace, &options);
    sn_render_target *target = renderer ? sn_render_target_create(trial->cx, renderer) : NULL;
    return target && sn_render_frame(trial->cx, target, frame);
}

bool fuzz_play(fuzz_trial *trial, sn_rig *rig, const sn_motion *motion, bool draws)
{
    sn_context *cx = trial->cx;
    const sn_play_options options = {.motion_count = motion != NULL, .motions = motion};
    sn_player *player = sn_player_create(cx, rig, &options);
    sn_trace *trace = player ? sn_trace_of_clip(cx, rig, sn_player_clip(player)) : NULL;
    sn_frame *frame = trace ? sn_frame_create(cx, trace) : NULL;
    if (!frame || !sn_player_frame(cx, player, trace->clip_frame_count / 2, frame)) {
        return false;
    }
    trace->bounds = sn_pose_bounds(rig, frame->poses);
    return !draws || fuzz_draw(trial, trace, frame);
}

static bool is_large(const sn_rig *rig)
{
    size_t points = 0;
    for (int i = 0; i < rig->part_count; i++) {
        points += (size_t)rig->parts[i].point_count;
    }
    size_t pixels = 0;
    for (int i = 0; i < rig->picture_count; i++) {
        pixels += (size_t)rig->pictures[i].image.width * (size_t)rig->pictures[i].image.height;
    }
    return points > MOST_POINTS || pixels > MOST_PIXELS;
}

bool fuzz_use_rig(fuzz_trial *trial, sn_rig *rig)
{
    sn_context *cx = trial->cx;
    if (!is_large(rig) && !(sn_rig_decode_pictures(cx, rig) && sn_rig_build(cx, rig))) {
        return false;
    }
    if (is_large(rig)) {
        return true;
    }
    const sn_solve_options options = sn_solve_defaults();
    FILE *stream = sn_weights_solve(cx, rig, &options) ? fuzz_open_copy(trial) : NULL;
    if (!stream) {
        return false;
    }
    const bool written = sn_rig_write(cx, stream, rig);
    fclose(stream);
    if (!written) {
        return false;
    }
    sn_rig *copy = sn_rig_read(cx, FUZZ_COPY);
    return fuzz_promise(trial, copy != NULL, "a rig that was written can be read") &&
           sn_rig_decode_pictures(cx, copy) && fuzz_play(trial, copy, NULL, true);
}

const void *fuzz_load_vocabulary(sn_context *cx)
{
    return sn_vocabulary_load(cx);
}

bool fuzz_use_painting(fuzz_trial *trial, sn_painting *painting)
{
    const sn_area canvas = painting->canvas;
    if ((size_t)canvas.right * (size_t)canvas.bottom > MOST_PIXELS ||
        painting->stored_pixels > MOST_PIXELS) {
        return true;
    }
    sn_cel flat;
    return sn_painting_finish(painting) &&
           sn_painting_flatten(trial->cx, painting, 0, canvas, &flat) &&
           sn_painting_loosen(painting, trial->prepared);
}
