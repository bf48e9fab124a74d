/* A rig with the standard controls, as those who make motions for it see it: bones without art,
 * which pose in microseconds and need no weights. */
#ifndef SN_ANIMATE_MANNEQUIN_H
#define SN_ANIMATE_MANNEQUIN_H

#include "animate/samples.h"
#include "sinew/pose.h"

typedef struct sn_mannequin {
    const sn_rig *rig; /* without its parts, unless a constraint needs them */
    const sn_pose *rest;
    sn_anatomy anatomy; /* for a rig with none, a front view in which px are its own units */
    double stubbiness;  /* 0 for legs that bend at the knee, to nearly 1 for those that squash */
    double tilt;        /* the share of a usual hipsTilt that suits the width of its hips */
} sn_mannequin;

sn_mannequin *sn_mannequin_create(sn_context *cx, const sn_rig *rig);

/* -1 when the rig has none of that name. */
int sn_mannequin_bone(const sn_mannequin *mannequin, const char *name);
bool sn_mannequin_has(const sn_mannequin *mannequin, const char *control);

/* A point of the world as the controls count it: x forward and y down, in the px of legs. */
sn_vec2 sn_mannequin_px(const sn_mannequin *mannequin, sn_vec2 point);

/* A player of the samples that follows later changes to their values. */
sn_player *sn_mannequin_player(sn_context *cx, const sn_mannequin *mannequin,
                               const sn_samples *samples);

/* How far a control can go from rest toward `wanted` before a joint's limit stops it. */
double sn_mannequin_range(sn_context *cx, const sn_mannequin *mannequin, const char *control,
                          double wanted);

const sn_pose *sn_mannequin_pose(sn_context *cx, const sn_mannequin *mannequin,
                                 const sn_samples *samples, int frame);

/* px by which the hips must sink for each leg to reach its target within the share `span` of its
 * length; below 0 when they could rise. */
double sn_mannequin_sinking(const sn_mannequin *mannequin, const sn_pose *pose, double span);

/* Whether a foot is on its goal, and if it `is_level`, not turned off it by the ankle's limits. */
bool sn_mannequin_foot_holds(const sn_mannequin *mannequin, const sn_pose *pose, int foot, int goal,
                             bool is_level);

/* Whether every foot holds in every frame. */
bool sn_mannequin_stands(sn_context *cx, const sn_mannequin *mannequin, const sn_samples *samples);

#endif
