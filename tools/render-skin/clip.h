/* A BVH clip becomes the trace of a line drawing, so that every output is made as for any trace. */
#ifndef RENDER_SKIN_CLIP_H
#define RENDER_SKIN_CLIP_H

#include "common/clip_input.h"
#include "sinew/formats.h"

typedef struct clip_settings {
    clip_input input;
    clip_source source;
} clip_settings;

clip_settings clip_settings_defaults(void);

/* Opens the command's input, be it a trace or a clip. Of a clip, only the frames that are asked
 * for are sketched: `frame` unless that is -1, else `frames`. */
sn_trace_reader *open_trace_or_clip(command *self, const clip_settings *given, int frame,
                                    frame_range frames, bool rewindable);

#endif
