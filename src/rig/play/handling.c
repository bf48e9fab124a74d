#include "rig/play/handling.h"

/* A tug takes its mix of the limb, and whatever had the dial keeps the rest. So its share of the
 * target is all of it on a limb that was free. */
void sn_handle_controls(sn_handling handling, double *controls)
{
    for (int i = 0; i < handling.tug_count; i++) {
        sn_tug *tug = &handling.tugs[i];
        tug->share = tug->mix;
        tug->is_done = tug->mix <= 0;
        tug->shift = (sn_vec2){0, 0};
        if (tug->dial >= 0 && tug->mix > 0) {
            controls[tug->dial] += (1 - controls[tug->dial]) * tug->mix;
            tug->share = sn_min(tug->mix / controls[tug->dial], 1);
        }
    }
    if (handling.forced >= 0) {
        controls[handling.forced] = handling.forced_value;
    }
}

void sn_tug_apply(sn_skeleton *skeleton, sn_tug *tug)
{
    const sn_affine parent = sn_skeleton_parent(skeleton, tug->bone).transform;
    const sn_vec2 way = sn_sub(tug->goal, sn_apply(skeleton->world[tug->bone], tug->point));
    if (!tug->is_done && sn_determinant(parent) != 0) {
        sn_vec2 *shift = &skeleton->offsets[tug->bone].shift;
        tug->shift = sn_apply_linear(sn_invert(parent), sn_scale(way, tug->share));
        *shift = sn_add(*shift, tug->shift);
        sn_skeleton_update(skeleton, tug->bone);
    }
    tug->is_done = true;
}

/* A target that a free limb has only begun to follow would seem to leap to the goal. So once the
 * chains are solved, each bone is moved by its tugs' mixes rather than their shares. */
void sn_finish_tugs(sn_skeleton *skeleton, sn_handling handling)
{
    for (int i = 0; i < handling.tug_count; i++) {
        sn_tug *tug = &handling.tugs[i];
        sn_vec2 *shift = &skeleton->offsets[tug->bone].shift;
        *shift = sn_sub(*shift, tug->shift);
        sn_skeleton_update(skeleton, tug->bone);
        tug->share = tug->mix;
        tug->is_done = tug->mix <= 0;
    }
    for (int i = 0; i < handling.tug_count; i++) {
        sn_tug_apply(skeleton, &handling.tugs[i]);
    }
}
