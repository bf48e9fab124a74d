#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "common/clip_input.h"
#include "formats/capture/bvh.h"
#include "sinew/limits.h"
#include "sinew/take.h"

typedef struct settings {
    sn_take_options solve;
    const char *cameras, *skeleton, *readings, *layout, *size;
    text_list use;
    clip_input clip;
    bool no_warp, no_despike;
} settings;

static bool parse_size(command *self, const char *text, sn_vec2 *size)
{
    const char *cursor = text;
    const bool parsed = sn_scan_number(&cursor, &size->x) && sn_lower(*cursor) == 'x' &&
                        sn_parse_number(cursor + 1, &size->y);
    if (!parsed || sn_min(size->x, size->y) < 1 || sn_max(size->x, size->y) > SN_MAX_PICTURE_SIDE) {
        return command_refuse(self, "--size \"%s\" is no picture size such as 1280x720", text);
    }
    return true;
}

static bool check_usage(command *self, const settings *given)
{
    if (self->out && sn_same_word(sn_extension(self->out), "json") && !self->format) {
        return command_refuse(self, "the result is a BVH clip; name a .bvh file");
    }
    if (given->use.count > 0 && !given->cameras) {
        return command_refuse(self, "--use needs --cameras");
    }
    if ((given->cameras &&
         !command_refuse_scope(self, "front and side", "views without --cameras")) ||
        (!given->skeleton && !command_refuse_scope(self, "skeleton", "the file of --skeleton"))) {
        return false;
    }
    for (int i = 0; i < self->inputs.count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (strcmp(self->inputs.items[i], self->inputs.items[earlier]) == 0) {
                return command_refuse(self,
                                      "%s is given twice, but each view needs a camera of its own",
                                      self->inputs.items[i]);
            }
        }
    }
    return true;
}

static bool load_cameras(command *self, settings *given, const sn_footage *views, int count)
{
    sn_calibration calibration;
    if (!sn_calibration_read(self->cx, given->cameras, &calibration) ||
        !clip_input_note(self, given->cameras)) {
        return false;
    }
    given->solve.cameras = sn_calibration_match(self->cx, &calibration, views, count,
                                                given->use.items, given->use.count);
    return given->solve.cameras != NULL;
}

static bool write_results(command *self, const settings *given, const sn_solved_take *solved)
{
    FILE *clip = command_open_output(self);
    FILE *readings =
        clip && given->readings ? sn_outputs_open(self->cx, self->outputs, given->readings) : NULL;
    if (sn_failed(self->cx)) {
        return false;
    }
    sn_bvh_write(clip, solved->clip);
    if (readings) {
        sn_readings_write(readings, &solved->readings);
    }
    return true;
}

static bool run(command *self)
{
    settings *given = self->settings;
    sn_take_options *options = &given->solve;
    if (!check_usage(self, given) ||
        (given->size && !parse_size(self, given->size, &options->size))) {
        return false;
    }
    sn_footage views[SN_MAX_VIEWS];
    const int count = self->inputs.count > 0 ? self->inputs.count : 1;
    for (int i = 0; i < count; i++) {
        if (!sn_footage_read(self->cx, command_input(self, i), given->layout, &views[i])) {
            return false;
        }
    }
    if (given->cameras && !load_cameras(self, given, views, count)) {
        return false;
    }
    if (given->skeleton && clip_input_note(self, given->skeleton)) {
        options->skeleton = sn_bvh_read_skeleton(self->cx, given->skeleton);
    }
    options->detection = clip_input_detection(&given->clip);
    options->warp = !given->no_warp;
    options->despike = !given->no_despike;
    sn_solved_take solved;
    return !sn_failed(self->cx) &&
           sn_take_solve(self->cx, views, count, options, &solved, self->report) &&
           write_results(self, given, &solved);
}

int main(int argc, char **argv)
{
    settings given = {.solve = sn_take_options_defaults(), .clip = clip_input_defaults()};
    const option options[] = {
        {"--cameras", "FILE", "a calibration in TOML or JSON (default: front and side)",
         .text = &given.cameras},
        {"--use", "NAME", "the camera of each view, in turn (default: by file name)",
         .texts = &given.use},
        {"--skeleton", "FILE.bvh", "solve onto this skeleton (default: the standard one)",
         .text = &given.skeleton},
        {"--fps", "RATE", "frames a second (default: the file's, or 30)",
         .number = &given.solve.rate, .min = 1, .max = SN_MAX_FRAME_RATE},
        {"--readings", "FILE", "write what the cameras saw, for motion-metrics",
         .text = &given.readings},
        {"--size", "WxH", "front and side: the picture's size, which MediaPipe omits",
         .text = &given.size},
        {"--height", "METRES", "front and side: the performer's height (1.75)",
         .number = &given.solve.height, .min = 0.1, .max = 10},
        {"--metres-per-pixel", "M", "front and side: the scale, in place of --height",
         .number = &given.solve.metres_per_pixel, .min = 1e-6, .max = 1},
        {"--layout", "NAME", "the order of the keypoints, such as body25 (detected)",
         .text = &given.layout},
        {"--person", "N", "solve the Nth most prominent person of the first view",
         .integer = &given.solve.person, .min = 1, .max = SN_MAX_PEOPLE},
        {"--acc-weight", "W", "raise to smooth more, lower to follow more closely (1)",
         .number = &given.solve.acceleration_weight, .max = 1000},
        {"--no-warp", NULL, "front and side: never retime one to the other",
         .flag = &given.no_warp},
        {"--no-despike", NULL, "keep the pops that the fit added", .flag = &given.no_despike},
        {"--joint", "BONE=JOINT", "skeleton: the joint of a humanoid bone (detected)",
         .texts = &given.clip.joints},
        {"--unit-m", "METRES", "skeleton: the length of its unit (detected)",
         .number = &given.clip.detection.unit, .min = 1e-9, .max = 1e6},
        {"--up", "y|z|x|-y|-z|-x", "skeleton: its up axis (detected)",
         .choice = &given.clip.detection.up},
    };
    command self = {
        .name = "take-solve",
        .usage = "FRONT SIDE\n"
                 "SIDE_BY_SIDE\n"
                 "VIEW VIEW... --cameras FILE",
        .summary = "Solves keypoints from two or more views to a BVH clip.\n"
                   "A view is OpenPose, COCO or MediaPipe JSON: one file, or a folder of frames.",
        .example = "take-solve front.json side.json --fps 24 -o take.bvh\n"
                   "take-solve cam1_json cam2_json --cameras calib.toml --fps 60 -o take.bvh",
        .guides = "take-solve.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = SN_MAX_VIEWS,
        .formats = "bvh",
        .run = run,
        .settings = &given,
    };
    return command_main(&self, argc, argv);
}
