/* Giving inputs to a fuzz target, for libFuzzer and for the test that replays its findings. */
#ifndef TESTS_FUZZ_TRIAL_H
#define TESTS_FUZZ_TRIAL_H

#include "base/memory.h"
#include "base/text.h"

/* The input is in this file of the working folder, beside copies of tests/fuzz/beside/. */
#define FUZZ_INPUT "input"

typedef struct fuzz_trial {
    sn_context *cx;
    sn_bytes input;
    const void *prepared;
    bool is_promise_broken;
} fuzz_trial;

typedef struct fuzz_target {
    const char *name; /* also that of its dictionary, and of its folders of seeds and findings */
    bool is_binary;
    /* Or NULL. Makes what every trial uses and none changes. */
    const void *(*prepare)(sn_context *cx);
    /* Returns false, with an error, if the input is refused. */
    bool (*run)(fuzz_trial *trial);
} fuzz_target;

extern const fuzz_target FUZZ_BVH, FUZZ_CHARACTER, FUZZ_KEYPOINTS, FUZZ_MOTION, FUZZ_OPENRASTER,
    FUZZ_PSD, FUZZ_RIG, FUZZ_SVG, FUZZ_TRACE, FUZZ_TRANSCRIPT;

/* Ends with NULL. */
extern const fuzz_target *const FUZZ_TARGETS[];

/* For what must hold of any input that got this far. Returns `holds`. */
bool fuzz_promise(fuzz_trial *trial, bool holds, const char *promise);

bool fuzz_input_has(const fuzz_trial *trial, const char *text);

typedef enum fuzz_verdict {
    FUZZ_ACCEPTED,
    FUZZ_REFUSED,
    FUZZ_FAULTY /* a promise was broken, or the result and the error disagree */
} fuzz_verdict;

typedef struct fuzz_bench fuzz_bench;

/* Makes a temporary folder, which goes when `cx` is released, and empties standard input. */
fuzz_bench *fuzz_bench_create(sn_context *cx, const fuzz_target *target);

/* `outcome` receives the reason for any verdict but the first. */
fuzz_verdict fuzz_bench_try(const fuzz_bench *bench, sn_bytes input, sn_diagnostics *outcome);

#endif
