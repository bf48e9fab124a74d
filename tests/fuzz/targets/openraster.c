/* OpenRaster: whole archives, and a stack.xml alone, which no checksum then shields. */
#include "base/file.h"
#include "formats/layered/readers.h"
#include "formats/layered/zip.h"
#include "fuzz/onward.h"

static sn_bytes read_member(void *user, const char *name)
{
    const fuzz_trial *trial = user;
    if (sn_same_word(name, "stack.xml")) {
        return trial->input;
    }
    return sn_same_word(sn_extension(name), "png") ? sn_read_file(trial->cx, "swatch.png")
                                                   : (sn_bytes){0};
}

static bool run(fuzz_trial *trial)
{
    sn_painting painting;
    return sn_painting_begin(trial->cx, FUZZ_INPUT, &painting) &&
           (sn_is_zip(trial->input)
                ? sn_openraster_read(&painting, trial->input)
                : sn_stack_read(&painting, (sn_layer_store){read_member, trial})) &&
           fuzz_use_painting(trial, &painting);
}

const fuzz_target FUZZ_OPENRASTER = {"openraster", .prepare = fuzz_load_vocabulary, .run = run};
