/* Scenes and films: rigs on a stage, with props, a camera and sound. docs/scenes.md says what each
 * member means. Times are seconds, and channels run on the clock of their shot. Readers promise
 * that indices are in range. */
#ifndef SINEW_SCENE_H
#define SINEW_SCENE_H

#include "sinew/report.h"
#include "sinew/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A point of the stage or of a layer. */
typedef struct sn_place {
    int layer;         /* or -1 */
    sn_socket spot;    /* of the layer's rig; without a bone (-1) it is in the rig's own space */
    sn_channel offset; /* 2 wide, in stage units; without a layer, the point itself */
} sn_place;

typedef struct sn_reach {
    int socket;
    sn_place target;
    sn_channel mix;
    sn_time_span span;
    double tolerance; /* stage units; infinite for a limb that only points */
} sn_reach;

typedef enum sn_grip_turn {
    SN_GRIP_KEEP,
    SN_GRIP_ALIGN,
    SN_GRIP_NEVER
} sn_grip_turn;

/* A layer's leave to carry a prop. */
typedef struct sn_hold {
    int prop; /* a layer */
    double from, to;
    int socket;
    int control; /* that says what carries the socket, or -1 */
    int carrier; /* the control's value throughout; or 0 for what it is keyed to */
    sn_grip_turn turn;
    double settle;
    bool is_tossed;
    double toss_height; /* stage units; NaN for what gravity gives */
    double toss_spin;   /* degrees */
    bool is_behind;     /* drawn at its own place in the list, not among its holder's parts */
} sn_hold;

typedef struct sn_scene_layer {
    const char *name;
    sn_rig *rig; /* NULL for a layer that only carries others */
    int motion_count;
    sn_motion *motions;
    int setting_count;
    sn_setting *settings;

    sn_vec2 anchor;             /* in the rig's space */
    double size;                /* a factor on `scale` */
    sn_channel position, scale; /* 2 wide */
    sn_channel rotation, mirror, opacity, depth;
    sn_time_span span;
    sn_place parent; /* its offset is not used */

    int walker; /* the layer whose ground it scrolls with, or -1 */
    double scroll_rate;
    double repeat; /* in the rig's units; 0 for no copies */
    double parallax;

    int reach_count;
    sn_reach *reaches;
    int hold_count;
    sn_hold *holds;
    int frames_held; /* 2 is on twos; 0 for the shot's */
    bool blurs;
} sn_scene_layer;

typedef struct sn_camera {
    sn_channel center; /* 2 wide */
    sn_channel zoom, rotation;
    sn_place followed; /* with no layer, nothing is */
    sn_vec2 follow_amount;
} sn_camera;

typedef struct sn_blur {
    int samples;    /* 0 for none */
    double shutter; /* degrees of a frame */
    double from, to;
} sn_blur;

typedef enum sn_transition_kind {
    SN_TRANSITION_CUT,
    SN_TRANSITION_DISSOLVE,
    SN_TRANSITION_MORPH
} sn_transition_kind;

typedef struct sn_layer_pair {
    int from, to; /* in the shot before, and in this one */
} sn_layer_pair;

typedef struct sn_transition {
    sn_transition_kind kind;
    double duration;
    sn_easing easing;
    int pair_count;
    sn_layer_pair *pairs;
} sn_transition;

typedef struct sn_shot {
    const char *file; /* for messages */
    sn_box canvas;
    sn_color background;
    int layer_count;
    sn_scene_layer *layers; /* back to front */
    sn_camera camera;
    int frames_held; /* at least 1 */
    sn_blur blur;
    int sound_count;
    sn_sound *sounds;

    double skip, duration;    /* the part of it that is played */
    sn_transition transition; /* from the shot before */
} sn_shot;

/* A plain scene is a film of one shot. */
typedef struct sn_scene {
    const char *file; /* for messages */
    sn_box canvas;
    double rate;
    bool loop;
    int shot_count;
    sn_shot *shots;
    int sound_count; /* besides those of the shots */
    sn_sound *sounds;
    sn_sources sources;
} sn_scene;

typedef struct sn_stage_options {
    double rate;     /* frames a second; 0 for the scene's */
    double duration; /* seconds; 0 for the scene's */
    int setting_count;
    const sn_setting *settings; /* named "LAYER.CONTROL", or "CONTROL" for all that have it */
} sn_stage_options;

typedef struct sn_stage sn_stage;

/* Works out who holds what when, makes the morphs, and plays the whole film once for its bounds.
 * The gates on reaching, contacts and morphs go in `report`. The scene must outlive the stage. */
sn_stage *sn_stage_create(sn_context *cx, const sn_scene *scene, const sn_stage_options *options,
                          sn_report *report);

/* The header of a trace with every frame. */
const sn_trace *sn_stage_trace(const sn_stage *stage);

/* As sn_player_skip_implied(), for every layer. */
void sn_stage_skip_implied(sn_stage *stage);

/* Fills in a frame of that trace. It depends on the index alone. Allocates nothing. */
bool sn_stage_frame(sn_context *cx, sn_stage *stage, int index, sn_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
