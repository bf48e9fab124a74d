/* walk-bake on a BVH clip. */
#ifndef WALK_BAKE_CLIP_H
#define WALK_BAKE_CLIP_H

#include "common/clip_gates.h"
#include "sinew/capture_bake.h"

typedef struct clip_settings {
    clip_input input;
    clip_gates gates;
    sn_capture_bake_options bake;
    const char *hands;
} clip_settings;

clip_settings clip_settings_defaults(void);

/* clang-format off */
#define CLIP_BAKE_OPTIONS(clip)                                                                    \
    {"--state", "walk|run|idle", "BVH: what the clip shows, for the gates and the loop",           \
     .choice = &(clip)->gates.metrics.state},                                                      \
    {"--cycle", NULL, "BVH: the whole clip is one cycle; close its seam",                          \
     .flag = &(clip)->gates.metrics.cycle},                                                        \
    {"--root-motion", NULL, "BVH: put travel back, on the root joint if there is one",             \
     .flag = &(clip)->bake.root_motion},                                                           \
    {"--root-path", "auto|keep|fit", "BVH: whether to rescale the path to the steps (auto)",       \
     .choice = &(clip)->bake.root_path},                                                           \
    {"--despike", NULL, "BVH: smooth pops; the report lists each change",                          \
     .flag = &(clip)->bake.despike},                                                               \
    {"--hands", "POSE|FILE.bvh", "BVH: hold the fingers relaxed, open, fist, grip or point",       \
     .text = &(clip)->hands},                                                                      \
    {"--blend", "SECONDS", "BVH: the time over which a foot is let go (0.2)",                      \
     .number = &(clip)->bake.blend, .max = 2},                                                     \
    CLIP_GATE_OPTIONS(&(clip)->gates),                                                             \
    CLIP_INPUT_OPTIONS(&(clip)->input)
/* clang-format on */

bool bake_clip(command *self, const clip_settings *given, bool loop, bool in_place);

#endif
