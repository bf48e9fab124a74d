#include "support/play.h"

enum {
    TEXT_SIZE = 16384
};

sn_rig *rig_of(const char *members, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, members);
    vsnprintf(text, sizeof text, members, arguments);
    va_end(arguments);
    write_json("rig.json", sn_format(cx, "{'schema':'sinew.rig/1',%s}", text));
    return sn_rig_read(cx, "rig.json");
}

sn_rig *drawing_of(const char *items, const char *more)
{
    return rig_of(
        "'bones':[{'name':'root'}],'parts':[{'name':'art','bones':['root'],'items':[%s]}]%s", items,
        more);
}

sn_motion *motion_of(const char *members, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, members);
    vsnprintf(text, sizeof text, members, arguments);
    va_end(arguments);
    write_json("motion.json",
               sn_format(cx, "{'schema':'sinew.motion/1','sampleRate':10,'duration':1,%s}", text));
    return sn_motion_read(cx, "motion.json");
}

const sn_pose *pose_at(const sn_rig *rig, const sn_motion *motion, double time, sn_strain *strain)
{
    assert_no_error();
    const sn_play_options options = {.motions = motion, .motion_count = motion != NULL};
    sn_player *player = sn_player_create(cx, rig, &options);
    sn_pose *pose = sn_pose_create(cx, rig);
    if (!player || !sn_player_pose(cx, player, time, pose)) {
        return NULL;
    }
    if (strain) {
        *strain = *sn_player_strain(player);
    }
    return pose;
}
