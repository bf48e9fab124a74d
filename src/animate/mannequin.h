/* A rig with the standard controls, as those who make motions for it see it: bones without art,
 * which pose in microseconds and need no weights. */
#ifndef SN_ANIMATE_MANNEQUIN_H
#define SN_ANIMATE_MANNEQUIN_H

#include "animate/samples.h"
#include "sinew/pose.h"

typedef struct sn_mannequin {
    const sn_rig *rig; /* without its parts, unless a constraint needs them */
    const sn_pose *rest;
    sn_anatomy anatomy;
} sn_mannequin;

/* Refuses a rig with no anatomy. `purpose` completes "cannot ...", as in "walk". */
sn_mannequin *sn_mannequin_create(sn_context *cx, const sn_rig *rig, const char *purpose);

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

#endif
