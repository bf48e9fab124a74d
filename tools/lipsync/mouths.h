/* The options that say which drawings there are. */
#ifndef LIPSYNC_MOUTHS_H
#define LIPSYNC_MOUTHS_H

#include "common/command.h"
#include "sinew/speech.h"

/* --extendedShapes: the basic six and these letters. */
bool read_extended_shapes(command *self, const char *letters, sn_lipsync_options *options);

/* --mouth-shapes: each is "name=value", or a name whose value is its place in the list. */
bool read_mouth_shapes(command *self, const text_list *shapes, sn_lipsync_options *options);

#endif
