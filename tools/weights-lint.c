#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "common/command.h"
#include "sinew/formats.h"
#include "sinew/weights.h"
#include "weights-lint/sheet.h"

typedef struct settings {
    bool ignore_sources;
    double range;
    const char *sheet;
} settings;

typedef enum source_state {
    SOURCE_NOT_FOUND,
    SOURCE_CHANGED,
    SOURCE_UNCHANGED
} source_state;

typedef struct found_source {
    source_state state;
    const char *path;
} found_source;

static source_state state_at(sn_context *cx, const char *path, const char *recorded)
{
    SN_SCRATCH(scratch, cx);
    if (!path || sn_is_standard_stream(path) || sn_is_descriptor_path(path) ||
        !sn_is_regular_file(path)) {
        return SOURCE_NOT_FOUND;
    }
    const sn_bytes bytes = sn_read_file(&scratch, path);
    if (!bytes.data) {
        return SOURCE_NOT_FOUND;
    }
    char hash[SN_HASH_TEXT_SIZE];
    sn_sha256(bytes.data, bytes.size, hash);
    return strcmp(hash, recorded) == 0 ? SOURCE_UNCHANGED : SOURCE_CHANGED;
}

/* A path is as rig-build saw it, so it is tried from here and from the rig's folder. A file with
 * the recorded bytes is preferred, since the other may only share its name. */
static found_source find_source(const command *self, const sn_source *source)
{
    const char *rig_path = command_input(self, 0);
    found_source found = {state_at(self->cx, source->path, source->sha256), source->path};
    if (found.state != SOURCE_UNCHANGED && !sn_is_standard_stream(rig_path)) {
        const char *beside = sn_path_beside(self->cx, rig_path, source->path);
        const source_state state = state_at(self->cx, beside, source->sha256);
        if (state > found.state) {
            found = (found_source){state, beside};
        }
    }
    return found;
}

/* With no authored rig to read again, a part is stale when a picture that it uses has changed. */
/* The parts of a figure that came as one picture are all made from these. */
static bool cuts_every_part(const sn_source *source)
{
    return sn_word_index("figure mask joints", source->role) >= 0;
}

static void fail_users(command *self, const sn_rig *rig, const sn_source *picture)
{
    const sn_phrase detail = sn_phrase_of("%s has changed", picture->path);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        bool uses =
            part->mesh && !strcmp(rig->pictures[part->mesh->picture].sha256, picture->sha256);
        for (int core = 0; core < part->core_count; core++) {
            const int map = part->cores[core].painted_map;
            uses |= map >= 0 && !strcmp(rig->pictures[map].sha256, picture->sha256);
        }
        if (uses || cuts_every_part(picture)) {
            sn_gate gate = sn_gate_at_most("stale_source", 1, 0);
            gate.part = part->name;
            gate.detail = detail.text;
            gate.fix = "run rig-build and weights-solve again";
            sn_report_add(self->report, &gate);
        }
    }
}

static bool compare_with_source(command *self, const sn_rig *rig, const char *path)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_rig *source = sn_rig_read(&scratch, path);
    if (!source) {
        return sn_fail_within(self->cx, rig->file, "its source has changed and cannot be read");
    }
    sn_weights_lint_source(rig, source, self->report);
    return true;
}

static bool lint_sources(command *self, const sn_rig *rig)
{
    static const char *const state_names[] = {"not found", "changed", "unchanged"};
    found_source *found = SN_NEW(self->cx, found_source, rig->sources.count);
    if (!found) {
        return false;
    }
    sn_figure *figures = sn_figure_group(self->report->measured, "sources");
    const char *authored = NULL;
    bool changed = false;
    for (int i = 0; i < rig->sources.count; i++) {
        const sn_source *source = &rig->sources.items[i];
        found[i] = find_source(self, source);
        if (strcmp(source->role, "folder") != 0) {
            sn_figure_text(figures, source->path, state_names[found[i].state]);
        }
        changed |= found[i].state == SOURCE_CHANGED;
        if (!authored && found[i].state != SOURCE_NOT_FOUND && !strcmp(source->role, "rig")) {
            authored = found[i].path;
        }
    }
    if (changed && authored) {
        return compare_with_source(self, rig, authored);
    }
    for (int i = 0; i < rig->sources.count; i++) {
        if (found[i].state == SOURCE_CHANGED) {
            fail_users(self, rig, &rig->sources.items[i]);
        }
    }
    return !sn_failed(self->cx);
}

static bool run(command *self)
{
    const settings *chosen = self->settings;
    sn_rig *rig = sn_rig_read(self->cx, command_input(self, 0));
    return rig && sn_weights_lint(self->cx, rig, self->report) &&
           sn_rig_decode_pictures(self->cx, rig) &&
           sn_weights_sweep(self->cx, rig, chosen->range, self->report) &&
           (chosen->ignore_sources || lint_sources(self, rig)) &&
           (!chosen->sheet || write_sweep_sheet(self, rig, chosen->range, chosen->sheet));
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    const option options[] = {
        {"--ignore-sources", NULL, "do not compare the rig with the files that it was built from",
         .flag = &chosen.ignore_sources},
        {"--range", "DEGREES", "a joint without limits must stay clean this far either way",
         .number = &chosen.range, .min = 1, .max = 180},
        {"--sheet", "FILE.png", "draw each joint across its range, with any folds marked",
         .text = &chosen.sheet},
    };
    command self = {
        .name = "weights-lint",
        .usage = "[RIG]",
        .summary =
            "Checks a solved rig for stale parts, broken rows, seams, leaks and joints that fold.",
        .example = "weights-lint hero.json -o lint.json",
        .guides = "weights.md, gate-failed.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = 1,
        .output_is_report = true,
        .run = run,
        .settings = &chosen,
    };
    return command_main(&self, argc, argv);
}
