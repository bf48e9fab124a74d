/* Which frames of a baked reel get keys. */
#include "formats/export/baked.h"
#include "geometry/thinning.h"

/* A quaternion takes the short way, so a key must never span half a turn. */
static const double longest_turn = 120;
static const double step_lead = 0.02; /* frames */

sn_keys sn_node_keys(sn_context *cx, const sn_baked *baked, int node, sn_node_channel channel,
                     const sn_animation *animation)
{
    const sn_baked_node *own = &baked->nodes.items[node];
    const bool marks_end = node == 0 && channel == SN_NODE_TURN;
    sn_keys keys = {0};
    if (!own->moves[channel] && !marks_end) {
        return keys;
    }
    const double costs[] = {own->costs[channel], own->costs[channel]};
    const sn_thinning job = {.count = animation->frame_count,
                             .width = sn_node_channel_width(channel),
                             .values = sn_node_value(own, channel, animation->first),
                             .costs = costs,
                             .tolerance = own->tolerance,
                             .longest = channel == SN_NODE_TURN ? longest_turn : 0};
    keys.frames = SN_NEW(cx, int, job.count);
    keys.count = keys.frames ? sn_thin(&job, keys.frames) : 0;
    if (marks_end && keys.count == 1 && job.count > 1) {
        keys.frames[keys.count++] = job.count - 1;
    }
    return keys;
}

static bool weights_move(const sn_baked *baked, const sn_baked_mesh *mesh)
{
    for (int i = 0; i < mesh->targets.count; i++) {
        const double *weights = mesh->targets.items[i].weights;
        for (int frame = 1; frame < baked->reel->frame_count; frame++) {
            if (weights[frame] != weights[0]) {
                return true;
            }
        }
    }
    return false;
}

sn_keys sn_weight_keys(sn_context *cx, const sn_baked *baked, const sn_baked_mesh *mesh,
                       const sn_animation *animation)
{
    if (!weights_move(baked, mesh)) {
        return (sn_keys){0};
    }
    SN_SCRATCH(scratch, cx);
    const int width = mesh->targets.count;
    double *values =
        sn_alloc(&scratch, (size_t)animation->frame_count, (size_t)width * sizeof(double));
    double *costs = SN_NEW(&scratch, double, width);
    int *frames = SN_NEW(cx, int, animation->frame_count);
    if (!values || !costs || !frames) {
        return (sn_keys){0};
    }
    for (int i = 0; i < width; i++) {
        const sn_baked_target *target = &mesh->targets.items[i];
        for (int point = 0; point < mesh->part->point_count; point++) {
            costs[i] = sn_max(costs[i], mesh->gain * sn_length(target->offsets[point]));
        }
        for (int frame = 0; frame < animation->frame_count; frame++) {
            values[(ptrdiff_t)frame * width + i] = target->weights[animation->first + frame];
        }
    }
    const sn_thinning job = {animation->frame_count, width, values, costs,
                             .tolerance = SN_WEIGHT_SHARE * baked->tolerance};
    return (sn_keys){sn_thin(&job, frames), frames};
}

sn_keys sn_step_keys(sn_context *cx, const sn_baked *baked, const int *values,
                     const sn_animation *animation)
{
    bool changes = false;
    for (int frame = 1; frame < baked->reel->frame_count && !changes; frame++) {
        changes = values[frame] != values[0];
    }
    sn_keys keys = {.frames = changes ? SN_NEW(cx, int, animation->frame_count) : NULL};
    const int *own = values + animation->first;
    for (int frame = 0; keys.frames && frame < animation->frame_count; frame++) {
        if (frame == 0 || own[frame] != own[frame - 1]) {
            keys.frames[keys.count++] = frame;
        }
    }
    return keys;
}

double sn_key_time(const sn_animation *animation, int frame, bool is_step)
{
    return sn_max(frame - (is_step ? step_lead : 0), 0) / animation->rate;
}

static void describe_animation(const sn_baked *baked, const sn_animation *animation,
                               sn_figure *figures)
{
    SN_SCRATCH(scratch, figures->report->cx);
    int kept = 0;
    int tracks = 0;
    for (int i = 0; i < baked->nodes.count * SN_NODE_CHANNELS; i++) {
        const sn_node_channel channel = (sn_node_channel)(i % SN_NODE_CHANNELS);
        const int count =
            sn_node_keys(&scratch, baked, i / SN_NODE_CHANNELS, channel, animation).count;
        kept += count;
        tracks += count > 0;
    }
    sn_figure_number(figures, "frames", animation->frame_count);
    sn_figure_number(figures, "rate", animation->rate);
    sn_figure_flag(figures, "loop", animation->loop);
    sn_figure_number(figures, "bone_tracks", tracks);
    sn_figure_number(figures, "bone_keys", kept);
}

void sn_baked_describe(const sn_baked *baked, sn_figure *figures)
{
    if (!figures) {
        return;
    }
    int vertices = 0;
    int targets = 0;
    for (int i = 0; i < baked->meshes.count; i++) {
        vertices += baked->meshes.items[i].part->point_count;
        targets += baked->meshes.items[i].targets.count;
    }
    sn_figure_number(figures, "height", baked->reel->height);
    sn_figure_number(figures, "bones", baked->nodes.count);
    sn_figure_number(figures, "meshes", baked->meshes.count);
    sn_figure_number(figures, "vertices", vertices);
    sn_figure_number(figures, "targets", targets);
    for (int i = 0; i < baked->reel->animation_count && !sn_failed(figures->report->cx); i++) {
        const sn_animation *animation = &baked->reel->animations[i];
        sn_figure *own = sn_figure_group(sn_figure_group(figures, "animations"), animation->name);
        if (own) {
            describe_animation(baked, animation, own);
        }
    }
}
