/* A rig with its named animations: what is exported. */
#ifndef SINEW_REEL_H
#define SINEW_REEL_H

#include "sinew/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_REEL_FRAMES = 100000,
    SN_MAX_ANIMATIONS = 1024,
};

typedef struct sn_animation {
    const char *name;
    sn_play_options play;

    /* From sn_reel_lay_out(). */
    double rate;
    int first; /* among the frames of the reel */
    int frame_count;
    bool loop;
} sn_animation;

/* Frame 0 of a reel is the rig at rest, and the frames of its animations follow in turn. */
typedef struct sn_reel {
    const sn_rig *rig;
    sn_play_options rest; /* with settings, and no motions */
    int animation_count;
    sn_animation *animations;
    sn_sources sources;

    /* From sn_reel_lay_out(). */
    int frame_count;
    sn_box bounds; /* of what shows at rest; or, if nothing does, of all the art */
    double height; /* of the figure, of which tolerances are shares; above 0 */
} sn_reel;

/* Refuses motions that cannot play on the rig, and too many frames. */
bool sn_reel_lay_out(sn_context *cx, sn_reel *reel);

typedef struct sn_reel_frame {
    int index;     /* in the reel */
    int animation; /* or -1 at rest */
    double time;   /* seconds into the animation */
    const sn_pose *pose;
    const sn_player *player;
} sn_reel_frame;

/* Poses every frame in order, until `visit` returns false. Keeps nothing in `cx`. */
bool sn_reel_play(sn_context *cx, const sn_reel *reel,
                  bool (*visit)(void *user, const sn_reel_frame *frame), void *user);

#ifdef __cplusplus
}
#endif

#endif
