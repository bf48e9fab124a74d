#include "walk-bake/gait.h"

#include "sinew/formats.h"

gait_settings gait_defaults(void)
{
    return (gait_settings){.gait = "walk", .options = sn_gait_defaults(), .scroll_scale = 1};
}

static bool write_scroll(command *self, const gait_settings *given, const sn_rig *rig,
                         const sn_motion *walk)
{
    const sn_motion *scroll = sn_gait_ground_scroll(self->cx, rig, walk, given->scroll_scale);
    FILE *stream = scroll ? sn_outputs_open(self->cx, self->outputs, given->scroll) : NULL;
    return stream && sn_motion_write(self->cx, stream, scroll);
}

bool bake_gait(command *self, const gait_settings *given, bool loop, bool in_place)
{
    sn_gait_options options = given->options;
    options.from_walking = given->from == 1;
    options.in_place = in_place || given->scroll;
    options.direction = (sn_gait_direction)given->direction;
    if (loop && (options.steps > 0 || options.distance > 0)) {
        return command_refuse(self,
                              "a loop never stops; leave out --loop, or --steps and --distance");
    }
    const sn_rig *rig = sn_rig_read(self->cx, command_input(self, 0));
    sn_gait gait;
    if (!rig || !sn_gait_load(self->cx, rig, given->gait, &gait)) {
        return false;
    }
    sn_motion *motion = sn_gait_bake(self->cx, rig, &gait, &options, self->report->measured);
    if (!motion || (given->scroll && !write_scroll(self, given, rig, motion))) {
        return false;
    }
    self->sources = rig->sources;
    FILE *stream = command_open_output(self);
    return stream && sn_motion_write(self->cx, stream, motion);
}
