/* Editing the path of a whole body. Each edit is made in `clip`, which has the performer's
 * skeleton and frames, and starts from the performer's paths. */
#ifndef SN_ANIMATE_CAPTURE_TRAVEL_H
#define SN_ANIMATE_CAPTURE_TRAVEL_H

#include "sinew/performer.h"

/* The joint, at or above the hips, whose position channels move the body most; or -1. */
int sn_traveller_of(const sn_performer *performer);

/* Moves a joint by `shift` in the world, in a frame of the paths. Does nothing for joint -1. */
void sn_shift_joint(sn_capture *clip, const sn_performer *performer, int frame, int joint,
                    sn_vec3 shift);

/* Shortens or lengthens the path by the performer's slip, to what the steps cover. */
void sn_fit_path(sn_capture *clip, const sn_performer *performer);

/* Takes out the even travel from the first frame to the last, or of a loop to the frame after it.
 * A path that bends is taken out whole, with its turns. Returns the speed that is left out. */
double sn_remove_travel(sn_context *cx, sn_capture *clip, const sn_performer *performer,
                        const sn_vec2 *loop_travel);

/* Puts back the travel of a clip made in place. If a root joint lies above the hips and both can
 * move, the root takes the path along the ground and the hips keep the rest. */
bool sn_add_root_motion(sn_context *cx, sn_capture *clip, const sn_performer *performer);

#endif
