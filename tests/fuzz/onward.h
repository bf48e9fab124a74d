/* The steps past a reader that several targets take, as the commands would but on a small scale.
 * What is valid and large is left alone and counts as accepted. */
#ifndef TESTS_FUZZ_ONWARD_H
#define TESTS_FUZZ_ONWARD_H

#include "formats/layered/painting.h"
#include "fuzz/trial.h"
#include "sinew/formats.h"

/* A file of the trial's folder for what is written and read back. */
#define FUZZ_COPY "copy"

FILE *fuzz_open_copy(fuzz_trial *trial);

/* Builds and solves a rig, promises that it can be written and read back, and plays it. */
bool fuzz_use_rig(fuzz_trial *trial, sn_rig *rig);

/* Poses the middle of the clip, and draws that if `draws`. `motion` may be NULL. */
bool fuzz_play(fuzz_trial *trial, sn_rig *rig, const sn_motion *motion, bool draws);

/* A thumbnail of the canvas. */
bool fuzz_draw(fuzz_trial *trial, const sn_trace *trace, const sn_frame *frame);

/* A `prepare` that gives the sn_vocabulary. */
const void *fuzz_load_vocabulary(sn_context *cx);

/* Flattens and loosens a painting that has been read. The vocabulary must have been prepared. */
bool fuzz_use_painting(fuzz_trial *trial, sn_painting *painting);

#endif
