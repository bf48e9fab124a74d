#include "common/command.h"
#include "rig/correctives.h"
#include "sinew/formats.h"
#include "sinew/weights.h"

typedef struct settings {
    int method; /* an sn_weight_method */
    bool correct, attach;
} settings;

/* Weight maps are read, and limits are fitted to the ink. Nothing else looks at pixels. */
static bool needs_pixels(const sn_rig *rig)
{
    for (int i = 0; i < rig->bone_count; i++) {
        if (sn_bone_wants_range(&rig->bones[i])) {
            return true;
        }
    }
    for (int i = 0; i < rig->part_count; i++) {
        for (int core = 0; core < rig->parts[i].core_count; core++) {
            if (rig->parts[i].cores[core].painted_map >= 0) {
                return true;
            }
        }
    }
    return false;
}

static void add_pair(sn_figure *figures, const char *name, double first, double second)
{
    sn_figure *pair = sn_figure_list(figures, name);
    sn_figure_number(pair, NULL, first);
    sn_figure_number(pair, NULL, second);
}

/* As a part's "weights" would declare them. */
static void describe_cores(const sn_rig *rig, const sn_part *part, sn_figure *figures)
{
    sn_figure *radii = sn_figure_group(figures, "handleRadius");
    for (int core = 0; core < part->core_count; core++) {
        const char *bone = rig->bones[part->cores[core].bone].name;
        sn_figure_number(radii, bone, part->skin->radii[core]);
        if (part->skin->method == SN_WEIGHTS_HARMONIC) {
            const sn_insets insets = part->skin->insets[core];
            add_pair(sn_figure_group(figures, "coreInset"), bone, insets.head, insets.tail);
        }
    }
}

static void describe_correctives(const sn_rig *rig, const sn_part *part, sn_figure *measured)
{
    for (int i = 0; i < part->skin->corrective_count; i++) {
        const sn_corrective *corrective = &part->skin->correctives[i];
        if (corrective->partner) {
            continue;
        }
        sn_figure *figures =
            sn_figure_group(sn_figure_group(sn_figure_group(measured, "correctives"), part->name),
                            rig->bones[corrective->bone].name);
        const sn_range range = sn_corrective_range(corrective);
        add_pair(figures, "range", range.min, range.max);
        sn_figure_number(figures, "shapes", corrective->shape_count);
        sn_figure_number(figures, "points", corrective->point_count);
    }
}

static void describe_limits(const sn_bone *bone, sn_figure *measured)
{
    sn_figure *figures = sn_figure_group(sn_figure_group(measured, "limits"), bone->name);
    sn_figure_number(figures, "min", bone->min);
    sn_figure_number(figures, "max", bone->max);
    add_pair(figures, "wantedRange", bone->wanted_min, bone->wanted_max);
}

static void describe(const sn_rig *rig, sn_figure *measured)
{
    sn_figure *parts = sn_figure_group(measured, "parts");
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].skin) {
            describe_cores(rig, &rig->parts[i], sn_figure_group(parts, rig->parts[i].name));
            describe_correctives(rig, &rig->parts[i], measured);
        }
    }
    for (int i = 0; i < rig->bone_count; i++) {
        if (sn_bone_wants_range(&rig->bones[i])) {
            describe_limits(&rig->bones[i], measured);
        }
    }
}

static bool run(command *self)
{
    const settings *chosen = self->settings;
    sn_solve_options options = sn_solve_defaults();
    options.method = (sn_weight_method)chosen->method;
    options.correct = chosen->correct;
    options.attach = chosen->attach;
    sn_rig *rig = sn_rig_read(self->cx, command_input(self, 0));
    if (!rig || (needs_pixels(rig) && !sn_rig_decode_pictures(self->cx, rig)) ||
        !sn_weights_solve(self->cx, rig, &options)) {
        return false;
    }
    FILE *stream = command_open_output(self);
    if (!stream) {
        return false;
    }
    describe(rig, self->report->measured);
    return sn_rig_write(self->cx, stream, rig);
}

int main(int argc, char **argv)
{
    settings chosen = {.method = (int)sn_solve_defaults().method};
    const option options[] = {
        {"--method", "harmonic|nearest",
         "blend between the bones' cores (default), or, as a control, not at all",
         .choice = &chosen.method},
        {"--correct", NULL, "add targets that keep each joint round and unfolded across its range",
         .flag = &chosen.correct},
        {"--attach", NULL,
         "give a bone that is off its art the nearest art, instead of refusing it",
         .flag = &chosen.attach},
    };
    command self = {
        .name = "weights-solve",
        .usage = "[RIG]",
        .summary = "Gives skin weights to each part of a built rig that has two or more bones.",
        .example = "weights-solve built.json -o hero.json",
        .guides = "weights.md, correctives.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .run = run,
        .settings = &chosen,
    };
    return command_main(&self, argc, argv);
}
