#include "sinew/reel.h"

#include "base/error.h"
#include "base/memory.h"
#include "rig/sizes.h"

static bool measure_figure(sn_context *cx, sn_reel *reel)
{
    SN_SCRATCH(scratch, cx);
    sn_player *player = sn_player_create(&scratch, reel->rig, &reel->rest);
    sn_pose *pose = player ? sn_pose_create(&scratch, reel->rig) : NULL;
    if (!pose || !sn_player_pose(&scratch, player, 0, pose)) {
        return false;
    }
    reel->bounds = sn_pose_bounds(reel->rig, pose);
    if (!(sn_box_size(reel->bounds).y > 0)) {
        reel->bounds = sn_rig_art_bounds(reel->rig);
    }
    reel->height = sn_box_size(reel->bounds).y;
    return reel->height > 0 || sn_fail(cx, reel->rig->file, NULL,
                                       "the rig has no art to export; give it a part that shows");
}

bool sn_reel_lay_out(sn_context *cx, sn_reel *reel)
{
    reel->frame_count = 1;
    for (int i = 0; i < reel->animation_count; i++) {
        SN_SCRATCH(scratch, cx);
        sn_animation *animation = &reel->animations[i];
        const sn_player *player = sn_player_create(&scratch, reel->rig, &animation->play);
        if (!player) {
            return false;
        }
        const sn_clip *clip = sn_player_clip(player);
        animation->rate = clip->rate;
        animation->first = reel->frame_count;
        animation->frame_count = clip->frame_count;
        animation->loop = clip->loop;
        reel->frame_count += clip->frame_count;
        if (reel->frame_count - 1 > SN_MAX_REEL_FRAMES) {
            return sn_fail(cx, reel->rig->file, NULL,
                           "with \"%s\" the animations have more than %d frames; export fewer, or "
                           "lower their rate",
                           animation->name, SN_MAX_REEL_FRAMES);
        }
    }
    return measure_figure(cx, reel);
}

/* Laying out has given the player's warnings already. */
static sn_player *create_quietly(sn_context *cx, const sn_rig *rig, const sn_play_options *play)
{
    void (*warn)(void *user, const char *message) = cx->diagnostics->warn;
    cx->diagnostics->warn = NULL;
    sn_player *player = sn_player_create(cx, rig, play);
    cx->diagnostics->warn = warn;
    return player;
}

bool sn_reel_play(sn_context *cx, const sn_reel *reel,
                  bool (*visit)(void *user, const sn_reel_frame *frame), void *user)
{
    const sn_animation rest = {.play = reel->rest, .rate = 1, .frame_count = 1};
    for (int index = -1; index < reel->animation_count; index++) {
        SN_SCRATCH(scratch, cx);
        const sn_animation *animation = index < 0 ? &rest : &reel->animations[index];
        sn_player *player = create_quietly(&scratch, reel->rig, &animation->play);
        sn_pose *pose = player ? sn_pose_create(&scratch, reel->rig) : NULL;
        if (!pose) {
            return false;
        }
        for (int i = 0; i < animation->frame_count; i++) {
            const sn_reel_frame frame = {animation->first + i, index, i / animation->rate, pose,
                                         player};
            if (!sn_player_pose(&scratch, player, frame.time, pose) || !visit(user, &frame)) {
                return false;
            }
        }
    }
    return true;
}
