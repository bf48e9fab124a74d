#include "common/command.h"
#include "sinew/build.h"
#include "sinew/formats.h"

typedef struct settings {
    bool as_static;
} settings;

static void describe(const sn_rig *rig, sn_figure *measured)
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

static bool run(command *self)
{
    const settings *chosen = self->settings;
    sn_rig *rig = sn_rig_import(self->cx, command_input(self, 0),
                                (sn_import_options){.as_static = chosen->as_static});
    if (!rig || !sn_rig_decode_pictures(self->cx, rig) || !sn_rig_build(self->cx, rig)) {
        return false;
    }
    FILE *stream = command_open_output(self);
    if (!stream) {
        return false;
    }
    sn_rig_write(stream, rig);
    describe(rig, self->report->measured);
    self->sources = rig->sources;
    return true;
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    const option options[] = {
        {"--static", NULL, "take a PNG as one rigid part: a prop or a backdrop",
         .flag = &chosen.as_static},
    };
    command self = {
        .name = "rig-build",
        .usage = "[SOURCE]",
        .summary = "Meshes the parts of an authored rig along the outlines of their pictures.",
        .example = "rig-build hero.rig.json | weights-solve -o hero.json",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .run = run,
        .settings = &chosen,
    };
    return command_main(&self, argc, argv);
}
