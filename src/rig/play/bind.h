/* Turns the names in tracks and constraints into a rig's indices, refusing what does not fit.
 * `file` is the document that holds them. */
#ifndef SN_RIG_PLAY_BIND_H
#define SN_RIG_PLAY_BIND_H

#include "sinew/rig.h"

/* The index, or -1 with an error that suggests the nearest name. */
int sn_bind_bone(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                 const char *place);
int sn_bind_control(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                    const char *place);
int sn_bind_part(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                 const char *place);
int sn_bind_socket(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                   const char *place);
int sn_bind_action(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                   const char *place);

bool sn_bind_channel(sn_context *cx, const sn_rig *rig, sn_channel *channel, const char *file,
                     const char *place);

/* `key` is the name of the list in the document. */
bool sn_bind_tracks(sn_context *cx, const sn_rig *rig, sn_track *tracks, int count,
                    const char *file, const char *key);

bool sn_bind_constraint_names(sn_context *cx, const sn_rig *rig, sn_constraints *constraints,
                              const char *file);

/* Also checks that every IK chain can be solved, and that no constraints form a cycle. */
bool sn_bind_constraints(sn_context *cx, const sn_rig *rig, sn_constraints *constraints,
                         const char *file);

#endif
