/* A film being played: its shots in a row, and the actors of its trace. */
#ifndef SN_ANIMATE_SCENE_STAGE_H
#define SN_ANIMATE_SCENE_STAGE_H

#include "animate/scene/set.h"

/* A shot's place in the film. Frames are the film's. */
typedef struct sn_take {
    sn_set set;
    int first, last;
    int overlap;   /* frames that it shares with the shot before */
    sn_affine fit; /* from its canvas to the film's */
    int *actors;   /* per layer: its actor, or -1 if it is never seen */
} sn_take;

/* One layer turning into another, over both their shots. */
typedef struct sn_bridge {
    sn_player *player;
    int actor;
} sn_bridge;

struct sn_stage {
    const sn_scene *scene;
    sn_take *takes; /* per shot */
    SN_LIST(sn_bridge) bridges;
    SN_LIST(sn_actor) actors;
    sn_trace trace;
};

/* `frame` is the film's, and need not be whole. */
static inline double sn_take_time(const sn_take *take, double frame)
{
    return (frame - take->set.offset) / take->set.rate;
}

/* stage.c. Poses a layer that has a rig, and gives all of its staging but the holder. */
sn_staging sn_take_pose(sn_take *take, int layer, double time, sn_pose *pose);
sn_affine sn_take_camera(sn_take *take, double time);
/* A frame without its samples. */
bool sn_stage_moment(sn_context *cx, sn_stage *stage, int index, double shift, sn_frame *frame);

/* casting.c. Adds the actors of one shot. */
bool sn_cast_take(sn_context *cx, sn_stage *stage, int shot);
bool sn_stage_add_actor(sn_context *cx, sn_stage *stage, sn_rig *rig,
                        const sn_constraints *constraints, sn_casting casting);

/* bridges.c. Adds the morphs that lead into a shot. */
bool sn_build_bridges(sn_context *cx, sn_stage *stage, int shot, sn_report *report);

/* survey.c. Plays every frame for the bounds and the gates. */
bool sn_stage_survey(sn_context *cx, sn_stage *stage, sn_report *report);
/* Takes over the gates of a report about one layer. */
void sn_adopt_gates(sn_report *report, const sn_report *from, const char *layer);

#endif
