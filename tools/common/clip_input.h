/* What the commands that take a BVH clip share: telling it from JSON, and its options. */
#ifndef SN_TOOLS_CLIP_INPUT_H
#define SN_TOOLS_CLIP_INPUT_H

#include "common/command.h"
#include "sinew/performer.h"

typedef struct clip_input {
    sn_performer_options detection;
    text_list joints;
    bool add_offsets;
} clip_input;

clip_input clip_input_defaults(void);

/* Rows for a command's table of options. `input` points to a clip_input. */
/* clang-format off */
#define CLIP_INPUT_OPTIONS(input)                                                                  \
    {"--unit-m", "METRES", "BVH: the length of the file's unit (detected)",                        \
     .number = &(input)->detection.unit, .min = 1e-9, .max = 1e6},                                 \
    {"--up", "y|z|x|-y|-z|-x", "BVH: the file's up axis (detected)",                               \
     .choice = &(input)->detection.up},                                                            \
    {"--skip", "N", "BVH: leading frames to pass over, such as a T-pose (detected)",               \
     .integer = &(input)->detection.skip, .max = 1e9},                                             \
    {"--joint", "BONE=JOINT", "BVH: the joint of a humanoid bone, or none (detected)",             \
     .texts = &(input)->joints},                                                                   \
    {"--ground", "METRES", "BVH: the height of the floor (detected)",                              \
     .number = &(input)->detection.ground, .min = -1e6, .max = 1e6},                               \
    {"--ankle-height", "METRES", "BVH: the ankle of a flat foot, over the floor (detected)",       \
     .number = &(input)->detection.soles[SN_HEEL], .min = -10, .max = 10},                         \
    {"--toe-height", "METRES", "BVH: the toe of a flat foot, over the floor (detected)",           \
     .number = &(input)->detection.soles[SN_TOE], .min = -10, .max = 10},                          \
    {"--terrain", "auto|flat|uneven", "BVH: one floor, or a height for each plant (auto)",         \
     .choice = &(input)->detection.terrain},                                                       \
    {"--travel", "M/S", "BVH: the speed that a clip made in place stands for (detected)",          \
     .number = &(input)->detection.travel, .max = 100},                                            \
    {"--add-offsets", NULL, "BVH: position channels add to OFFSET, as in three.js",                \
     .flag = &(input)->add_offsets}
/* clang-format on */

/* Whether an input holds a BVH clip, by its first word. Nothing is used up. A named pipe can be
 * opened only once, so it becomes standard input. */
bool clip_input_is_bvh(command *self, int index);

/* Reads a clip and notes it for --depfile. */
sn_capture *clip_input_read(command *self, const clip_input *input, const char *path);

/* The options as the library takes them. */
sn_performer_options clip_input_detection(const clip_input *input);

/* Reads a clip and detects its performer. */
sn_performer *clip_input_load(command *self, const clip_input *input, const char *path);

/* The clip that another was made from. */
typedef struct clip_source {
    const char *path; /* or NULL */
    int start;        /* or -1 */
} clip_source;

/* clang-format off */
#define CLIP_SOURCE_OPTIONS(source)                                                                \
    {"--source", "CLIP.bvh", "BVH: compare with the clip that this one was made from",             \
     .text = &(source)->path},                                                                     \
    {"--source-start", "N", "BVH: the source's frame at which a cut begins",                       \
     .integer = &(source)->start, .max = 1e9}
/* clang-format on */

/* Loads the command's first input, and its source if one is named; else `*of_source` is NULL. */
bool clip_input_load_pair(command *self, const clip_input *input, const clip_source *source,
                          sn_performer **of_clip, sn_performer **of_source);

/* Notes another file that was read, for --depfile. */
bool clip_input_note(command *self, const char *path);

#endif
