#include "sinew/readings.h"

#include "base/memory.h"
#include "base/text.h"

int sn_performer_joint(const sn_performer *performer, const char *name)
{
    const int joint = SN_FIND(performer->capture->joints, performer->capture->joint_count, name);
    const int bone = sn_human_find(name);
    return joint < 0 && bone >= 0 ? performer->humanoid.joints[bone] : joint;
}

bool sn_readings_check(sn_context *cx, const sn_readings *readings, const sn_performer *performer)
{
    const bool has_frames = readings->point_count > 0 || readings->contacts[0];
    return !has_frames || readings->frame_count == performer->capture->frame_count ||
           sn_fail(cx, readings->file, NULL,
                   "%d frames, where %s has %d; give one for each frame of the clip",
                   readings->frame_count, performer->capture->file,
                   performer->capture->frame_count);
}

sn_joint_paths sn_readings_paths(sn_context *cx, const sn_readings *readings,
                                 const sn_performer *performer)
{
    sn_joint_paths paths = performer->paths;
    const size_t count = (size_t)paths.frame_count * (size_t)paths.joint_count;
    paths.points = sn_readings_check(cx, readings, performer) ? SN_NEW(cx, sn_vec3, count) : NULL;
    for (size_t i = 0; paths.points && i < count; i++) {
        paths.points[i].x = NAN;
    }
    for (int point = 0; paths.points && point < readings->point_count; point++) {
        const char *name = readings->names[point];
        const int joint = sn_performer_joint(performer, name);
        if (joint < 0 && sn_human_find(name) < 0) {
            sn_warn(cx, readings->file, "points", "the clip has no joint \"%s\"; %s", name,
                    SN_HINT(performer->capture->joints, paths.joint_count, name).text);
        }
        for (int frame = 0; joint >= 0 && frame < paths.frame_count; frame++) {
            const size_t row = (size_t)(frame + performer->skip) * (size_t)readings->point_count;
            sn_paths_frame(&paths, frame)[joint] = readings->points[row + (size_t)point];
        }
    }
    return paths;
}
