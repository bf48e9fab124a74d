#include "common/command.h"
#include "sinew/build.h"
#include "sinew/formats.h"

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
    const sn_import_options *chosen = self->settings;
    sn_rig *rig = sn_rig_import(self->cx, command_input(self, 0), *chosen);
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
    sn_import_options chosen = sn_import_defaults();
    const option options[] = {
        {"--static", NULL, "take an SVG or PNG as one rigid part: a prop or a backdrop",
         .flag = &chosen.as_static},
        {"--skip-unsupported", NULL, "warn of SVG text, filters and the like, and leave them out",
         .flag = &chosen.skip_unsupported},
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
