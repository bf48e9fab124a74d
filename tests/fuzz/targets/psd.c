/* PSD and PSB files. */
#include "base/error.h"
#include "formats/layered/readers.h"
#include "fuzz/onward.h"

static bool run(fuzz_trial *trial)
{
    if (!sn_is_psd(trial->input)) {
        return sn_fail(trial->cx, FUZZ_INPUT, NULL, "another reader would be given this");
    }
    sn_painting painting;
    return sn_painting_begin(trial->cx, FUZZ_INPUT, &painting) &&
           sn_psd_read(&painting, trial->input) && fuzz_use_painting(trial, &painting);
}

const fuzz_target FUZZ_PSD = {"psd", .is_binary = true, .prepare = fuzz_load_vocabulary,
                              .run = run};
