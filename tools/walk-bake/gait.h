/* walk-bake RIG: a gait for a rig with the standard controls. */
#ifndef SN_TOOLS_WALK_BAKE_GAIT_H
#define SN_TOOLS_WALK_BAKE_GAIT_H

#include "common/command.h"
#include "sinew/gait.h"
#include "sinew/limits.h"

typedef struct gait_settings {
    const char *gait;
    sn_gait_options options;
    int from, direction;
    const char *scroll;
    double scroll_scale;
} gait_settings;

gait_settings gait_defaults(void);

/* Rows for the command's table of options. `given` points to a gait_settings. */
/* clang-format off */
#define GAIT_OPTIONS(given)                                                                        \
    {"--gait", "NAME", "rig: walk, jog or run; on four legs, walk or trot (walk)",                 \
     .text = &(given)->gait},                                                                      \
    {"--steps", "N", "rig: take this many steps and stop, rather than loop",                       \
     .integer = &(given)->options.steps, .min = 1, .max = SN_MAX_STEPS},                           \
    {"--distance", "UNITS", "rig: stop after this far, on whole steps",                            \
     .number = &(given)->options.distance, .min = 1e-9, .max = SN_MAX_MAGNITUDE},                  \
    {"--from", "rest|walking", "rig: how a walk that stops begins (rest)",                         \
     .choice = &(given)->from},                                                                    \
    {"--direction", "forward|backward|left|right", "rig: left or right mirrors it if need be",     \
     .choice = &(given)->direction},                                                               \
    {"--step-duration", "SECONDS", "rig: the time of one step (walk: 0.5)",                        \
     .number = &(given)->options.numbers.step_duration, .min = 0.05, .max = 10},                   \
    {"--stride", "UNITS", "rig: the length of one step (by leg and view)",                         \
     .number = &(given)->options.numbers.stride, .max = SN_MAX_MAGNITUDE},                         \
    {"--lift", "UNITS", "rig: how far a foot clears the ground (by leg)",                          \
     .number = &(given)->options.numbers.lift, .min = 1e-9, .max = SN_MAX_MAGNITUDE},              \
    {"--arm-swing", "SHARE", "rig: of 80 degrees, either way (walk: 0.3)",                         \
     .number = &(given)->options.numbers.arm_swing, .max = 1},                                     \
    {"--elbow", "SHARE", "rig: the elbows' bend, of 150 degrees (walk: 0.11)",                     \
     .number = &(given)->options.numbers.elbow, .max = 1},                                         \
    {"--bob", "SHARE", "rig: the hips' rise and fall, as hipsRaise (walk: 0.13)",                  \
     .number = &(given)->options.numbers.bob, .max = 1},                                           \
    {"--lean", "SHARE", "rig: forward, as spineLean (walk: 0.15)",                                 \
     .number = &(given)->options.numbers.lean, .min = -1, .max = 1},                               \
    {"--fps", "RATE", "rig: frames a second (30)",                                                 \
     .number = &(given)->options.rate, .min = 1, .max = SN_MAX_FRAME_RATE},                        \
    {"--scroll", "FILE", "rig: walk in place, and write the backdrop's motion here",               \
     .text = &(given)->scroll},                                                                    \
    {"--walker-scale", "FACTOR", "rig: for --scroll, the size at which it is drawn (1)",           \
     .number = &(given)->scroll_scale, .min = 1e-6, .max = 1e6}
/* clang-format on */

/* `loop` and `in_place` are flags that captured clips take too. */
bool bake_gait(command *self, const gait_settings *given, bool loop, bool in_place);

#endif
