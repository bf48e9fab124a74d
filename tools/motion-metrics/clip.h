/* motion-metrics on a BVH clip. */
#ifndef MOTION_METRICS_CLIP_H
#define MOTION_METRICS_CLIP_H

#include "common/clip_gates.h"

typedef struct clip_settings {
    clip_input input;
    clip_source source;
    clip_gates gates;
} clip_settings;

clip_settings clip_settings_defaults(void);

/* clang-format off */
#define CLIP_METRICS_OPTIONS(clip)                                                                 \
    CLIP_SOURCE_OPTIONS(&(clip)->source),                                                          \
    {"--cycle", NULL, "BVH: the whole clip is one cycle; judge its seam",                          \
     .flag = &(clip)->gates.metrics.cycle},                                                        \
    {"--in-place", NULL, "BVH: the hips must end where they began",                                \
     .flag = &(clip)->gates.metrics.in_place},                                                     \
    CLIP_GATE_OPTIONS(&(clip)->gates),                                                             \
    CLIP_INPUT_OPTIONS(&(clip)->input)
/* clang-format on */

bool measure_clip(command *self, const clip_settings *given, int state, bool loop);

#endif
