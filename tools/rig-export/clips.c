/* BVH clips. */
#include "animations.h"
#include "base/integers.h"
#include "base/text.h"
#include "files.h"
#include "formats.h"
#include "settings.h"

static const double usual_unit = 0.01;

/* A skeleton that is no humanoid keeps its names, unless the user has mapped some. */
static bool detect(command *self, const sn_capture *capture, sn_capture_set *set)
{
    const settings *given = self->settings;
    sn_performer_options options = clip_input_detection(&given->clip);
    const sn_performer *performer = sn_performer_detect(self->cx, capture, &options);
    if (performer) {
        set->space = performer->space;
        set->humanoid = &performer->humanoid;
        return true;
    }
    sn_diagnostics *diagnostics = self->cx->diagnostics;
    if (diagnostics->error != SN_ERROR_INPUT) {
        return false;
    }
    diagnostics->error = SN_ERROR_NONE;
    sn_humanoid *humanoid = SN_NEW(self->cx, sn_humanoid, 1);
    if (humanoid &&
        sn_humanoid_find(self->cx, capture, options.joints, options.joint_count, humanoid)) {
        set->humanoid = humanoid;
    } else if (!humanoid || options.joint_count > 0) {
        return false;
    }
    diagnostics->error = SN_ERROR_NONE;
    set->space = (sn_capture_space){isnan(options.unit) ? usual_unit : options.unit,
                                    options.up < 0 ? SN_UP_Y : (sn_up_axis)options.up};
    sn_warn(self->cx, capture->file, NULL,
            "%s; it is taken with a unit of %g m and %s up, which --unit-m and --up change",
            set->humanoid ? "the clip cannot be measured"
                          : "no humanoid, so joints keep their names",
            set->space.unit, sn_up_name(set->space.up));
    return true;
}

static const sn_capture *skip_frames(command *self, const sn_capture *capture)
{
    const int skip = ((const settings *)self->settings)->clip.detection.skip;
    if (capture->frame_count <= sn_max_int(skip, 0)) {
        sn_fail(self->cx, capture->file, NULL,
                "none of its %d frames is left to export; give a longer clip, or lower --skip",
                capture->frame_count);
        return NULL;
    }
    return skip > 0 ? sn_capture_cut(self->cx, capture, skip, capture->frame_count - skip)
                    : capture;
}

static bool check_flags(command *self)
{
    const settings *given = self->settings;
    const bool is_for_rigs = given->layer || given->controls.count > 0 || given->rate > 0 ||
                             given->duration > 0 || given->density > 0 || given->origin;
    return !is_for_rigs || command_refuse(self, "--layer, --set, --fps, --duration, --density and "
                                                "--origin are for rigs, and this is a BVH clip");
}

bool export_clips(command *self)
{
    const settings *given = self->settings;
    sn_capture_set set = {.count = self->inputs.count > 0 ? self->inputs.count : 1};
    sn_named_capture *clips = SN_NEW(self->cx, sn_named_capture, set.count);
    sn_export_options options;
    if (!clips || !check_flags(self) || !read_export_options(self, &options)) {
        return false;
    }
    for (int i = 0; i < set.count; i++) {
        const char *name = name_of_input(self->cx, command_input(self, i));
        const sn_capture *whole = clip_input_read(self, &given->clip, command_input(self, i));
        const sn_capture *kept = whole && name ? skip_frames(self, whole) : NULL;
        if (!kept || (i == 0 && !detect(self, whole, &set))) {
            return false;
        }
        if (SN_FIND(clips, i, name) >= 0) {
            return command_refuse(self, "two clips are called \"%s\"; rename one", name);
        }
        clips[i] = (sn_named_capture){name, kept};
    }
    set.clips = clips;
    return store_beside(self, sn_export_capture(self->cx, &set, &options));
}
