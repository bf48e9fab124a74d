/* What goes with a take: detectors' keypoints, cameras as JSON or TOML, readings and contacts. */
#include "fuzz/trial.h"
#include "sinew/take.h"

static bool is_sound(const sn_footage *footage)
{
    for (int i = 0; i < footage->person_count; i++) {
        const sn_person *person = &footage->people[i];
        if (person->frame < (i > 0 ? person[-1].frame : 0) ||
            person->frame >= footage->frame_count) {
            return false;
        }
        for (int key = 0; key < SN_KEY_COUNT; key++) {
            const sn_sighting seen = person->keys[key];
            if (!(seen.confidence >= 0 && seen.confidence <= 1) ||
                (seen.confidence > 0 && !isfinite(seen.at.x + seen.at.y))) {
                return false;
            }
        }
    }
    return true;
}

static bool read_cameras(sn_context *cx)
{
    const sn_footage views[] = {{.file = "cam2.json"}, {.file = "cam1.json"}};
    sn_calibration calibration;
    return sn_calibration_read(cx, FUZZ_INPUT, &calibration) &&
           sn_calibration_match(cx, &calibration, views, SN_COUNT(views), NULL, 0);
}

static bool run(fuzz_trial *trial)
{
    if (fuzz_input_has(trial, "matrix")) {
        return read_cameras(trial->cx);
    }
    if (fuzz_input_has(trial, "readings") || !fuzz_input_has(trial, "[")) {
        return sn_readings_read(trial->cx, FUZZ_INPUT) != NULL;
    }
    sn_footage footage;
    return sn_footage_read(trial->cx, FUZZ_INPUT, NULL, &footage) &&
           fuzz_promise(trial, is_sound(&footage), "people are in order, at finite places");
}

const fuzz_target FUZZ_KEYPOINTS = {"keypoints", .run = run};
