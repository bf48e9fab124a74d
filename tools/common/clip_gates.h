/* The options by which motion-metrics and walk-bake judge a BVH clip. */
#ifndef SN_TOOLS_CLIP_GATES_H
#define SN_TOOLS_CLIP_GATES_H

#include "common/clip_input.h"
#include "sinew/capture_metrics.h"

typedef struct clip_gates {
    sn_capture_metrics_options metrics;
    const char *readings, *contacts;
    text_list limits;
} clip_gates;

clip_gates clip_gates_defaults(void);

/* Rows for a command's table of options. `gates` points to a clip_gates. */
/* clang-format off */
#define CLIP_GATE_OPTIONS(gates)                                                                   \
    {"--readings", "FILE", "BVH: what the cameras saw; its pops and jitter are excused",           \
     .text = &(gates)->readings},                                                                  \
    {"--contacts", "FILE", "BVH: each frame's left and right contact probability",                 \
     .text = &(gates)->contacts},                                                                  \
    {"--limit", "BONE=MIN:MAX", "BVH: the range of a joint's bend, in degrees from straight",      \
     .texts = &(gates)->limits},                                                                   \
    {"--pops-min-move", "METRES", "BVH: the least move that is a pop (0; 0.03 with readings)",     \
     .number = &(gates)->metrics.pops_min_move, .max = 10},                                        \
    {"--allow-no-plants", NULL, "BVH: pass a clip that never stands, such as swimming",            \
     .flag = &(gates)->metrics.allow_no_plants}
/* clang-format on */

/* Reads the files that the options name into `metrics.readings`. */
bool clip_gates_load(command *self, clip_gates *gates);

#endif
