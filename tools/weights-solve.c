#include "common/command.h"
#include "sinew/formats.h"
#include "sinew/weights.h"

typedef struct settings {
    int method; /* an sn_weight_method */
    bool attach;
} settings;

/* Nothing else in solving looks at pixels. */
static bool has_weight_maps(const sn_rig *rig)
{
    for (int i = 0; i < rig->part_count; i++) {
        for (int core = 0; core < rig->parts[i].core_count; core++) {
            if (rig->parts[i].cores[core].painted_map >= 0) {
                return true;
            }
        }
    }
    return false;
}

/* As a part's "weights" would declare them. */
static void describe_cores(const sn_rig *rig, const sn_part *part, sn_figure *figures)
{
    sn_figure *radii = sn_figure_group(figures, "handleRadius");
    for (int core = 0; core < part->core_count; core++) {
        const char *bone = rig->bones[part->cores[core].bone].name;
        sn_figure_number(radii, bone, part->skin->radii[core]);
        if (part->skin->method == SN_WEIGHTS_HARMONIC) {
            sn_figure *insets = sn_figure_list(sn_figure_group(figures, "coreInset"), bone);
            sn_figure_number(insets, NULL, part->skin->insets[core].head);
            sn_figure_number(insets, NULL, part->skin->insets[core].tail);
        }
    }
}

static void describe(const sn_rig *rig, sn_figure *measured)
{
    sn_figure *parts = sn_figure_group(measured, "parts");
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].skin) {
            describe_cores(rig, &rig->parts[i], sn_figure_group(parts, rig->parts[i].name));
        }
    }
}

static bool run(command *self)
{
    const settings *chosen = self->settings;
    sn_solve_options options = sn_solve_defaults();
    options.method = (sn_weight_method)chosen->method;
    options.attach = chosen->attach;
    sn_rig *rig = sn_rig_read(self->cx, command_input(self, 0));
    if (!rig || (has_weight_maps(rig) && !sn_rig_decode_pictures(self->cx, rig)) ||
        !sn_weights_solve(self->cx, rig, &options)) {
        return false;
    }
    FILE *stream = command_open_output(self);
    if (!stream) {
        return false;
    }
    describe(rig, self->report->measured);
    sn_rig_write(stream, rig);
    return true;
}

int main(int argc, char **argv)
{
    settings chosen = {.method = (int)sn_solve_defaults().method};
    const option options[] = {
        {"--method", "harmonic|nearest",
         "blend between the bones' cores (default), or, as a control, not at all",
         .choice = &chosen.method},
        {"--attach", NULL,
         "give a bone that is off its art the nearest art, instead of refusing it",
         .flag = &chosen.attach},
    };
    command self = {
        .name = "weights-solve",
        .usage = "[RIG]",
        .summary = "Gives skin weights to each part of a built rig that has two or more bones.",
        .example = "weights-solve built.json -o hero.json",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .run = run,
        .settings = &chosen,
    };
    return command_main(&self, argc, argv);
}
