/* What --out and --format ask for. */
#ifndef RENDER_SKIN_DESTINATION_H
#define RENDER_SKIN_DESTINATION_H

#include "common/command.h"
#include "sinew/media.h"

#define DESTINATION_FORMATS "png|svg|gif|apng|webp|mp4|webm|mov|rgba|sprites"

typedef enum destination_kind {
    DESTINATION_STILL,
    DESTINATION_SEQUENCE,
    DESTINATION_VIDEO,
    DESTINATION_SPRITES,
} destination_kind;

typedef struct destination {
    destination_kind kind;
    bool is_svg; /* else a still or a sequence is PNG */
    sn_video_format video_format;
    bool on_paper;     /* the format has no real alpha, so the default background is opaque */
    int side_multiple; /* that the format needs its sides to be */
    const char *name;  /* for messages */

    /* A sequence's files are named prefix, number, suffix. A still's has only the prefix, which
     * is NULL for standard output. */
    const char *prefix, *suffix;
    int digits;
} destination;

bool choose_destination(command *self, destination *chosen);

/* Opens the file for a frame, refusing a terminal. */
FILE *open_destination(sn_context *cx, sn_outputs *outputs, const destination *target, int frame);

/* The destination for --sheet. */
bool choose_sheet_destination(command *self, const char *path, destination *chosen);

#endif
