/* SVG with its paths, values and CSS, taken as one rigid part and drawn. */
#include "fuzz/onward.h"

static bool run(fuzz_trial *trial)
{
    const sn_import_options options = {.as_static = true, .skip_unsupported = true};
    sn_rig *rig = sn_rig_import(trial->cx, FUZZ_INPUT, options);
    return rig && fuzz_use_rig(trial, rig);
}

const fuzz_target FUZZ_SVG = {"svg", .run = run};
