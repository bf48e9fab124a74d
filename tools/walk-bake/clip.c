#include "walk-bake/clip.h"

#include "base/file.h"

clip_settings clip_settings_defaults(void)
{
    return (clip_settings){.input = clip_input_defaults(),
                           .gates = clip_gates_defaults(),
                           .bake = sn_capture_bake_options_defaults()};
}

static bool check_usage(command *self, const clip_settings *given, bool in_place)
{
    const char *format = self->format ? self->format : self->out ? sn_extension(self->out) : "";
    if (sn_word_index("json glb gltf fbx png gif mp4", format) >= 0) {
        return command_refuse(
            self, "a baked clip is BVH, not %s; name a .bvh file, and get the gates with --report",
            format);
    }
    return !(in_place && given->bake.root_motion) ||
           command_refuse(self, "--in-place and --root-motion are opposites; give one of them");
}

static bool choose_hands(command *self, const clip_settings *given,
                         sn_capture_bake_options *options)
{
    if (!given->hands) {
        return true;
    }
    if (*sn_extension(given->hands)) {
        options->hand_model = clip_input_read(self, &given->input, given->hands);
        return options->hand_model != NULL;
    }
    sn_hand_pose *pose = SN_NEW(self->cx, sn_hand_pose, 1);
    options->hand_pose = pose;
    return pose && sn_hand_pose_find(self->cx, given->hands, pose);
}

bool bake_clip(command *self, const clip_settings *given, bool loop, bool in_place)
{
    clip_gates gates = given->gates;
    sn_capture_bake_options options = given->bake;
    if (!check_usage(self, given, in_place) || !choose_hands(self, given, &options) ||
        !clip_gates_load(self, &gates)) {
        return false;
    }
    const sn_performer *source = clip_input_load(self, &given->input, command_input(self, 0));
    if (!source) {
        return false;
    }
    options.gates = gates.metrics;
    options.gates.loop = loop;
    options.gates.in_place = in_place;
    sn_performer_describe(source, sn_figure_group(self->report->measured, "clip"));
    const sn_capture *baked = sn_capture_bake(self->cx, source, &options, self->report);
    FILE *stream = baked ? command_open_output(self) : NULL;
    if (stream) {
        sn_bvh_write(stream, baked);
    }
    return stream != NULL;
}
