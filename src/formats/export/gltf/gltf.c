#include "formats/export/gltf/gltf.h"

#include <string.h>

enum {
    RECENT_ACCESSORS = 512 /* that are searched for a twin */
};

int sn_gltf_store(sn_gltf *gltf, sn_gltf_use use, const float *values, int count)
{
    const size_t length = (size_t)count * (size_t)sn_gltf_width(use);
    const int last = gltf->accessors.count - 1;
    if (sn_failed(gltf->cx)) {
        return -1;
    }
    for (int i = last; i >= 0 && i > last - RECENT_ACCESSORS; i--) {
        const sn_gltf_accessor *known = &gltf->accessors.items[i];
        if (known->use == use && known->count == count &&
            memcmp((const void *)known->values, (const void *)values, length * sizeof *values) ==
                0) {
            return i;
        }
    }
    const sn_gltf_accessor accessor = {use, count, SN_COPY(gltf->cx, float, values, length)};
    return SN_PUSH(gltf->cx, &gltf->accessors, accessor) ? last + 1 : -1;
}

sn_gltf_joint sn_gltf_joint_at(const char *name, int parent)
{
    return (sn_gltf_joint){.name = name,
                           .parent = parent,
                           .rotation = SN_NO_ROTATION,
                           .scale = {1, 1, 1},
                           .unbind = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

const char *sn_gltf_unused_name(const sn_gltf *gltf, const char *name, const char *suffix)
{
    const char *tried = name;
    for (int number = 1; tried && (SN_FIND(gltf->joints.items, gltf->joints.count, tried) >= 0 ||
                                   SN_FIND(gltf->meshes.items, gltf->meshes.count, tried) >= 0);
         number++) {
        tried = number == 1 ? sn_format(gltf->cx, "%s-%s", name, suffix)
                            : sn_format(gltf->cx, "%s-%s%d", name, suffix, number);
    }
    return tried ? tried : name;
}
