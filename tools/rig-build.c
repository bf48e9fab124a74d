#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "common/command.h"
#include "formats/character/figure_file.h"
#include "rig-build/describe.h"
#include "sinew/build.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

typedef struct settings {
    sn_import_options import;
    sn_character_options character;
    int view; /* or -1 */
    const char *check;
    bool describe;
    bool starter_joints;
    text_list actions;
} settings;

static void measure_parts(const sn_rig *rig, sn_figure *measured)
{
    sn_figure *parts = sn_figure_group(measured, "parts");
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        sn_figure *figures = sn_figure_group(parts, part->name);
        sn_figure_number(figures, "vertices", part->point_count);
        if (part->mesh) {
            sn_figure_number(figures, "triangles", part->mesh->triangle_count);
            sn_figure_number(figures, "outlines", part->mesh->outline_count);
        }
    }
}

static bool check_usage(command *self, const settings *chosen)
{
    const sn_character_options *character = &chosen->character;
    if (chosen->import.as_static &&
        (chosen->view >= 0 || character->map || chosen->check || character->only_starter_map)) {
        return command_refuse(self, "--static makes one rigid part, so it takes no --view, --map, "
                                    "--check or --starter-map");
    }
    if (chosen->import.as_static && (chosen->starter_joints || sn_asks_for_figure(character))) {
        return command_refuse(self, "--static makes one rigid part, so it takes no --joints, "
                                    "--starter-joints, --mask, --whole, --neck-row or --density");
    }
    if ((character->only_starter_map || chosen->starter_joints) &&
        (chosen->check || chosen->describe)) {
        return command_refuse(self, "--starter-%s builds nothing to --check or --describe",
                              chosen->starter_joints ? "joints" : "map");
    }
    if (character->keeps_whole && (character->joints || chosen->starter_joints)) {
        return command_refuse(self, "--whole gives the figure no limbs, so it takes no joints");
    }
    if (chosen->check && !sn_same_word(sn_extension(chosen->check), "png")) {
        return command_refuse(self, "--check writes a PNG picture; name a .png file");
    }
    return true;
}

static bool write_check(command *self, const char *path, const sn_image *picture)
{
    size_t size = 0;
    const uint8_t *png = sn_png_encode(self->cx, picture, &size);
    FILE *stream = png ? sn_outputs_open(self->cx, self->outputs, path) : NULL;
    if (stream) {
        fwrite(png, 1, size, stream);
    }
    return stream != NULL;
}

static bool store_actions(command *self, const text_list *actions, sn_rig *rig)
{
    for (int i = 0; i < actions->count; i++) {
        const char *action = actions->items[i];
        const char *equals = strchr(action, '=');
        if (!equals || equals == action || !equals[1]) {
            return command_refuse(self, "--action takes NAME=MOTION, not \"%s\"", action);
        }
        const char *name = sn_copy_span(self->cx, action, (size_t)(equals - action));
        if (!name || !sn_rig_store_action(self->cx, rig, name, equals + 1)) {
            return false;
        }
    }
    return true;
}

static bool write_rig(command *self, const settings *chosen, sn_rig *rig)
{
    if (!sn_rig_decode_pictures(self->cx, rig) || !sn_rig_build(self->cx, rig) ||
        !store_actions(self, &chosen->actions, rig)) {
        return false;
    }
    measure_parts(rig, self->report->measured);
    FILE *stream = command_open_output(self);
    if (stream && chosen->describe) {
        describe_rig(stream, rig);
        return true;
    }
    return stream && sn_rig_write(self->cx, stream, rig);
}

static bool run(command *self)
{
    static const char *const VIEWS[] = {"front", "threeQuarter", "side"};
    const settings *chosen = self->settings;
    sn_image picture = {0};
    sn_character_options character = chosen->character;
    character.view = chosen->view >= 0 ? VIEWS[chosen->view] : NULL;
    character.report = self->report;
    character.check = chosen->check ? &picture : NULL;
    const bool is_starter = character.only_starter_map || chosen->starter_joints;
    FILE **starter = chosen->starter_joints ? &character.starter_joints : &character.starter_map;
    if (!check_usage(self, chosen) || (is_starter && !(*starter = command_open_output(self)))) {
        return false;
    }
    sn_import_options import = chosen->import;
    import.character = &character;
    sn_rig *rig = sn_rig_import(self->cx, command_input(self, 0), import);
    if (!rig || (chosen->check && !write_check(self, chosen->check, &picture))) {
        return false;
    }
    const bool is_unbuilt = rig->bone_count == 0 && (chosen->check || is_starter);
    if (is_unbuilt && chosen->check && (self->out || chosen->describe)) {
        sn_warn(self->cx, rig->file, NULL,
                "all views were checked and none was built; choose one with --view");
    }
    const bool is_done = is_unbuilt || write_rig(self, chosen, rig);
    self->sources = rig->sources;
    return is_done;
}

int main(int argc, char **argv)
{
    settings chosen = {.import = sn_import_defaults(), .view = -1};
    const option options[] = {
        {"--view", "front|threeQuarter|side",
         "the view to take from a sheet, or that a figure shows", .choice = &chosen.view},
        {"--map", "FILE", "give a drawing's elements their roles, and place joints",
         .text = &chosen.character.map},
        {"--starter-map", NULL, "write a map to edit in place of the rig",
         .flag = &chosen.character.only_starter_map},
        {"--joints", "FILE", "place a picture's joints: our JSON, or a char_cfg.yaml",
         .text = &chosen.character.joints},
        {"--starter-joints", NULL, "write a picture's joints to edit in place of the rig",
         .flag = &chosen.starter_joints},
        {"--mask", "FILE", "a picture that is white where the figure is",
         .text = &chosen.character.mask},
        {"--whole", NULL, "keep a picture's figure in one piece, for idling",
         .flag = &chosen.character.keeps_whole},
        {"--neck-row", "ROW", "the row of a picture in which the head starts",
         .integer = &chosen.character.neck_row, .min = 1, .max = SN_MAX_PICTURE_SIDE},
        {"--density", "PX", "a picture's pixels in one unit (8 for a whole figure, else 1)",
         .number = &chosen.character.density, .min = 1e-3, .max = 1e4},
        {"--check", "PICTURE.png", "draw what was recognised and guessed, and gate the drawing",
         .text = &chosen.check},
        {"--describe", NULL, "write the bone map, controls and sockets in place of the rig",
         .flag = &chosen.describe},
        {"--action", "NAME=MOTION", "store a motion in the rig as a named action",
         .texts = &chosen.actions},
        {"--static", NULL, "take any art as one rigid part: a prop or a backdrop",
         .flag = &chosen.import.as_static},
        {"--skip-unsupported", NULL, "warn of text, effects and the like, and leave them out",
         .flag = &chosen.import.skip_unsupported},
    };
    command self = {
        .name = "rig-build",
        .usage = "[SOURCE]",
        .summary = "Makes a rig from a character's art.\n"
                   "The source is an SVG, a picture, layers (PSD, OpenRaster, a folder of PNGs), "
                   "stock:NAME or an authored rig.",
        .example = "rig-build hero.svg --check hero.png | weights-solve -o hero.json",
        .guides = "prepare-a-drawing.md, one-picture.md, layered-art.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .run = run,
        .settings = &chosen,
    };
    /* The starter map of a refused drawing is held back, to follow the error. */
    char *starter = NULL;
    size_t size = 0;
    FILE *held = chosen.character.starter_map = open_memstream(&starter, &size);
    const int code = command_main(&self, argc, argv);
    if (held && fclose(held) == 0 && size > 0) {
        fprintf(stderr, "rig-build: a map to start from, which --starter-map writes too:\n%s",
                starter);
    }
    free(starter);
    return code;
}
