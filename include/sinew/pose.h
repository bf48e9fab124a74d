/* Playing motions on a rig. A pose is a function of its time alone. */
#ifndef SINEW_POSE_H
#define SINEW_POSE_H

#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sn_pose {
    sn_affine *bones; /* bone to world */
    double *controls;
    sn_vec2 **points; /* per part, in world space */
    sn_look **looks;  /* per part: one for each node of its drawing, or NULL if none varies */
    bool *hidden;     /* per part, or NULL for none; a hidden part has its setup points and looks */
    int *order;       /* every part once, back to front; or NULL for the rig's order */
} sn_pose;

static inline bool sn_pose_shows(const sn_pose *pose, int part)
{
    return !pose->hidden || !pose->hidden[part];
}

/* The part at a place in the draw order, counted from the back. */
static inline int sn_pose_part_at(const sn_rig *rig, const sn_pose *pose, int place)
{
    return (pose->order ? pose->order : rig->draw_order)[place];
}

/* Room for a pose of the rig, holding its setup pose. */
sn_pose *sn_pose_create(sn_context *cx, const sn_rig *rig);
void sn_pose_copy(const sn_rig *rig, const sn_pose *from, sn_pose *to);
/* Whether two poses from sn_pose_create() are the same in every bit. */
bool sn_pose_equal(const sn_rig *rig, const sn_pose *a, const sn_pose *b);

/* From the setup pose to this one, for whatever follows the part's first bone. */
sn_affine sn_pose_carry(const sn_rig *rig, int part, const sn_pose *pose);

/* What becomes of the part's strokes: the same, but without any stretch if its ink is even. */
sn_affine sn_pose_ink_carry(const sn_rig *rig, int part, const sn_pose *pose);

void sn_pose_set_hidden(const sn_rig *rig, int part, bool hidden, sn_pose *pose);

/* From a socket's own space, whose +x is its direction, to the world. It has no scale or shear,
 * but is mirrored if its bone is. */
sn_affine sn_socket_frame(const sn_socket *socket, const sn_affine *bones);

/* A box that holds everything that the pose draws. */
sn_box sn_pose_bounds(const sn_rig *rig, const sn_pose *pose);

/* Where an anchor is, in world space. */
sn_vec2 sn_anchor_position(const sn_anchor *anchor, const sn_affine *bones);

/* Places the points of a part for which sn_part_is_rigid() holds, from the pose's bones. */
void sn_pose_place_rigid(const sn_rig *rig, int part, sn_pose *pose);

/* A control held at one value, whatever the motions say. */
typedef struct sn_setting {
    const char *name;
    double value;
    const char *choice; /* or NULL; one of the control's choices, in place of `value` */
} sn_setting;

typedef struct sn_play_options {
    int motion_count;
    const sn_motion *motions; /* in layer order: a later one takes over what it keys */
    int setting_count;
    const sn_setting *settings;
    double rate;     /* frames a second; 0 for the highest of the motions */
    double duration; /* seconds; 0 for the longest of the motions */
    int reaching_count;
    const int *reaching; /* the sockets that a scene will bring somewhere */
} sn_play_options;

/* What the motions add up to. */
typedef struct sn_clip {
    double rate;
    int frame_count; /* N + 1 samples for N frames' worth of time; 1 with no motion */
    bool loop;
    sn_constraints constraints; /* the rig's and the motions', bound to the rig */
    int takeover_count;
    const char **takeovers; /* a sentence for each track that a later motion replaced */
    int dropped_count;
    const char **dropped; /* a sentence for each optional name that the rig lacks */
} sn_clip;

/* What stood in the way of the last pose. */
typedef struct sn_strain {
    double *shortfall; /* per IK chain of the clip: distance by which the target was missed */
    double *excess;    /* per bone: degrees that its limits took away */
} sn_strain;

typedef struct sn_player sn_player;

/* Binds the motions to the rig; both must outlive the player. Refuses names that the rig lacks,
 * and parts that are not built, not solved or stale. */
sn_player *sn_player_create(sn_context *cx, const sn_rig *rig, const sn_play_options *options);
const sn_clip *sn_player_clip(const sn_player *player);
const sn_strain *sn_player_strain(const sn_player *player);

/* From now on, poses leave alone the points that a trace with `spares_points` never holds. */
void sn_player_skip_implied(sn_player *player);

/* For finding a clip's bounds: later poses hide the parts that only bones move and that cannot have
 * left `known`. An empty box ends that. */
void sn_player_skip_within(sn_player *player, sn_box known);

/* Allocates nothing. Fails only if the pose leaves the range of usable numbers. */
bool sn_player_pose(sn_context *cx, sn_player *player, double time, sn_pose *pose);

#ifdef __cplusplus
}
#endif

#endif
