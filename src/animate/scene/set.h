/* One shot being played. Every question to it names a time, on the shot's own clock, and its answer
 * depends on nothing else; what is remembered only saves work. Errors are left in the context. */
#ifndef SN_ANIMATE_SCENE_SET_H
#define SN_ANIMATE_SCENE_SET_H

#include "base/memory.h"
#include "rig/play/player.h"
#include "sinew/scene.h"

/* A layer is worked out in these steps. Each may ask for any step of another layer, so that a prop
 * can follow one hand, and the other hand the prop. */
typedef enum sn_step {
    SN_STEP_CONTROLS,
    SN_STEP_FREE,     /* its bones, from its motions alone */
    SN_STEP_PLACED,   /* its placement, before any seat moves it */
    SN_STEP_REACHING, /* for everything but what it carries itself */
    SN_STEP_HOLDING,  /* and for that too */
    SN_STEP_COUNT
} sn_step;

/* A socket on its way to a point of the stage. */
typedef struct sn_errand {
    int socket;
    sn_vec2 goal;
    double mix;
    double tolerance;
} sn_errand;

typedef struct sn_step_result {
    double time; /* NaN when nothing is remembered */
    bool is_busy;
    sn_pose pose;   /* only bones and controls */
    bool has_bones; /* they are solved when first asked for */
    sn_affine placement;
    int errand_count;
    sn_errand *errands;
    sn_handling handling;
} sn_step_result;

typedef enum sn_leg_kind {
    SN_LEG_LYING,
    SN_LEG_CARRIED,
    SN_LEG_FLYING
} sn_leg_kind;

/* A stretch of a prop's journey. A frame leads from the prop's anchor to the stage. */
typedef struct sn_prop_leg {
    sn_leg_kind kind;
    double start;
    sn_affine start_frame;
    sn_affine relative; /* the same, within the carrier's socket or else the prop's surroundings */

    /* Of the layer that carries it, or will catch it. */
    int holder;
    const sn_hold *hold;
    int carrier;      /* the value of the hold's control */
    const char *limb; /* the via target of the limb that carries it, or NULL */
    bool was_taken;   /* rather than caught, or held from the first frame */

    double end; /* of a flight */
    sn_vec2 landing;
    double height;
} sn_prop_leg;

/* What brings a hand onto the held prop; each index is -1 if the rig lacks it. */
typedef struct sn_free_hand {
    int socket, mix, x, y;
} sn_free_hand;

typedef struct sn_member {
    const sn_scene_layer *layer;
    sn_player *player; /* NULL without a rig */
    int frames_held;
    int ground; /* the control that tells how far its ground has scrolled, or -1 */
    sn_free_hand hands[2];
    SN_LIST(sn_prop_leg) legs; /* by rising start; before the first it lies where it is placed */
    sn_step_result steps[SN_STEP_COUNT];
    sn_pose spare; /* scratch: only bones and controls */
} sn_member;

typedef struct sn_set {
    sn_context *cx;
    const sn_shot *shot;
    double rate;
    int offset;     /* the film's frame at the shot's time 0 */
    int last_frame; /* on the shot's own clock */
    sn_member *members;
    struct sn_expressions *expressions;
    sn_vec2 follow_start; /* where the camera's subject is at time 0 */
} sn_set;

/* set.c */
bool sn_set_init(sn_set *set, const sn_stage_options *options);
bool sn_shot_takes_setting(const sn_shot *shot, const sn_setting *setting);
void sn_set_forget(sn_set *set);
double sn_set_number(const sn_set *set, const sn_channel *channel, double time);
sn_vec2 sn_set_point(const sn_set *set, const sn_channel *channel, double time);
/* The time that a layer shows: that of a whole frame if it is sharp or on twos. */
double sn_set_shown_time(const sn_set *set, int layer, double time);
const sn_step_result *sn_set_step(sn_set *set, int layer, sn_step step, double time);
/* The same, with its bones solved. */
const sn_step_result *sn_set_posed_step(sn_set *set, int layer, sn_step step, double time);

/* placing.c */
/* From a layer's anchor to its parent; and from there on to the stage. */
sn_affine sn_own_frame(const sn_set *set, int layer, double time);
sn_affine sn_surroundings(sn_set *set, int layer, double time);
sn_affine sn_base_placement(sn_set *set, int layer, double time);
sn_affine sn_final_placement(sn_set *set, int layer, double time);
sn_vec2 sn_place_position(sn_set *set, const sn_place *place, double time);
double sn_layer_opacity(const sn_set *set, int layer, double time);
/* What is done to a layer, last of all, so that the camera seems to move it less or more. */
sn_affine sn_parallax(sn_set *set, int layer, double time);
/* From the stage to the shot's own canvas. */
sn_affine sn_set_camera(sn_set *set, double time);

static inline sn_affine sn_translation(sn_vec2 by)
{
    return (sn_affine){.a = 1, .d = 1, .x = by.x, .y = by.y};
}

/* reaching.c: the last two steps. */
void sn_reach_for_others(sn_set *set, int layer, double time, sn_step_result *result);
void sn_reach_for_own_props(sn_set *set, int layer, double time, sn_step_result *result);
bool sn_socket_is_seat(const sn_socket *socket);

/* carrying.c */
bool sn_plan_props(sn_set *set);
/* NULL until the prop is first taken. */
const sn_prop_leg *sn_prop_leg_at(const sn_set *set, int prop, double time);
sn_affine sn_prop_frame(sn_set *set, int prop, double time);
/* How many of its holder's parts lie behind a carried prop. */
int sn_prop_place(const sn_set *set, const sn_prop_leg *leg, const sn_pose *holder);

#endif
