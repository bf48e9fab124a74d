#include "rig/face_region.h"

#include "base/text.h"

/* Shares of the way from the chin to the eyes. */
static const double CENTER = 0.7;
static const double RADIUS = 0.68;

sn_face_region sn_face_region_of(const sn_rig *rig)
{
    const int head = SN_FIND(rig->bones, rig->bone_count, "head");
    const int chin = SN_FIND(rig->sockets, rig->socket_count, "chin");
    const int middle = SN_FIND(rig->sockets, rig->socket_count, "head");
    if (head < 0 || chin < 0 || middle < 0) {
        return (sn_face_region){.bone = -1};
    }
    const sn_socket *sockets = rig->sockets;
    const sn_vec2 low = sn_apply(rig->bones[sockets[chin].bone].setup, sockets[chin].point);
    const sn_vec2 high = sn_apply(rig->bones[sockets[middle].bone].setup, sockets[middle].point);
    /* The eyes are about level with the middle of the head, and above the chin. */
    const sn_vec2 center = {sn_mix(low.x, high.x, 0.15), sn_mix(low.y, high.y, CENTER)};
    return (sn_face_region){head, sn_apply(sn_invert(rig->bones[head].setup), center),
                            RADIUS * fabs(high.y - low.y)};
}

double sn_face_clearance(const sn_rig *rig, const sn_face_region *face, const sn_affine *bones,
                         int hand)
{
    if (face->bone < 0 || face->radius <= 0) {
        return INFINITY;
    }
    const sn_affine to_head = sn_compose(sn_invert(bones[face->bone]), bones[hand]);
    const sn_vec2 fingers = sn_apply(to_head, (sn_vec2){0.85 * rig->bones[hand].length, 0});
    return sn_segment_distance(face->center, sn_origin(to_head), fingers) / face->radius - 1;
}
