/* What tells art's roles and joints: maps, joints files, char_cfg.yaml, and an SVG's layer names.
 */
#include "formats/character/joints_file.h"
#include "formats/character/map_json.h"
#include "formats/svg/import.h"
#include "fuzz/onward.h"

/* Assembling the puppet would take a hundred times as long as reading its layers. */
static bool read_layers(fuzz_trial *trial)
{
    const sn_import_options options = {.skip_unsupported = true};
    sn_rig rig = {.file = FUZZ_INPUT};
    sn_artwork artwork;
    return sn_svg_read_layers(trial->cx, FUZZ_INPUT, trial->input, trial->prepared, options, &rig,
                              &artwork);
}

static bool run(fuzz_trial *trial)
{
    sn_sources sources = {0};
    sn_given_joints joints;
    if (fuzz_input_has(trial, "<svg")) {
        return read_layers(trial);
    }
    if (fuzz_input_has(trial, "parts")) {
        return sn_map_read(trial->cx, FUZZ_INPUT, trial->prepared, &sources) != NULL;
    }
    return sn_joints_read(trial->cx, FUZZ_INPUT, &sources, &joints);
}

const fuzz_target FUZZ_CHARACTER = {"character", .prepare = fuzz_load_vocabulary, .run = run};
