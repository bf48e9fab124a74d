/* Reading and writing documents and pictures. A NULL or "-" path is standard input. Writers
 * leave stream errors for the caller to find when it closes the stream. */
#ifndef SINEW_FORMATS_H
#define SINEW_FORMATS_H

#include <stdio.h>

#include "sinew/act.h"
#include "sinew/gait.h"
#include "sinew/render.h"
#include "sinew/report.h"
#include "sinew/scene.h"
#include "sinew/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any valid PNG as 8-bit RGBA. `file` names it in messages. */
bool sn_png_decode(sn_context *cx, const uint8_t *png, size_t size, const char *file,
                   sn_image *image);
/* Leaves out the alpha channel when every pixel is opaque. The bytes belong to the context. */
const uint8_t *sn_png_encode(sn_context *cx, const sn_image *image, size_t *size);

/* A frame as a standalone SVG document that looks as the renderer draws it. Drawings stay vectors;
 * bent pictures and overlays are rasterised. The text belongs to the context. */
const char *sn_svg_encode(sn_context *cx, const sn_renderer *renderer, const sn_frame *frame,
                          size_t *size);

/* Reads `sinew.rig/1`, authored or built, or `ogs.skin-rig/1`, with the pictures that it names.
 * The path "stock:NAME" gives a stock rig, built and solved. */
sn_rig *sn_rig_read(sn_context *cx, const char *path);

/* How to make a rig of a character's art, and what to tell about it. Any member may be zero. */
typedef struct sn_character_options {
    const char *view;  /* "front", "threeQuarter" or "side" */
    const char *map;   /* the path of a `sinew.map/1` file */
    sn_report *report; /* receives what was read and guessed */
    /* Receives the check picture, and the report its gates. A sheet with several views and none
     * chosen is checked whole, and gives a rig with no parts. */
    sn_image *check;
    /* Receives a map to edit, if the art is refused for its names or `only_starter_map` is set. The
     * latter gives a rig with no parts. */
    FILE *starter_map;
    bool only_starter_map;

    /* For a figure in one PNG or JPEG picture. */
    const char *joints;   /* the path of a `sinew.joints/1` file or a char_cfg.yaml */
    const char *mask;     /* the path of a picture that is white where the figure is */
    FILE *starter_joints; /* receives joints to edit, and the rig then has no parts */
    bool keeps_whole;     /* makes the one-piece rig for idling, even of a figure with limbs */
    int neck_row;         /* of the picture; 0 to find it */
    double density;       /* pixels in a unit; 0 for 8 in a one-piece rig, and else 1 */
} sn_character_options;

typedef struct sn_import_options {
    bool as_static;        /* takes a PNG, JPEG, SVG or SVGZ file as one rigid part */
    bool skip_unsupported; /* warns of what an SVG has that cannot be drawn, rather than refusing */
    const sn_character_options *character; /* or NULL to refuse art that is not `as_static` */
} sn_import_options;

sn_import_options sn_import_defaults(void);

/* As sn_rig_read(), or a rig made from art. An SVG's world space is its root's user space, and
 * its canvas is the region that the root's viewport shows. */
sn_rig *sn_rig_import(sn_context *cx, const char *path, sn_import_options options);

/* Gives every picture its pixels, which building, solving, measuring and rendering need. */
bool sn_rig_decode_pictures(sn_context *cx, sn_rig *rig);
/* This and the writers of motions and traces fail on a number too large to be read back. The
 * stream's own errors are left for whoever closes it. */
bool sn_rig_write(sn_context *cx, FILE *stream, const sn_rig *rig);

/* Reads `sinew.motion/1` or `ogs.skin-motion/1`. */
sn_motion *sn_motion_read(sn_context *cx, const char *path);
/* The same; or, for "action:NAME", the motion that the rig stores under that name. */
sn_motion *sn_motion_open(sn_context *cx, const sn_rig *rig, const char *path);
/* Writes `sinew.motion/1`, a track a line. Numbers are exact, so round a baked motion's first. */
bool sn_motion_write(sn_context *cx, FILE *stream, const sn_motion *motion);

/* Stores the motion in a file as a named action, in place of any with that name. Refuses one that
 * cannot play on the rig. */
bool sn_rig_store_action(sn_context *cx, sn_rig *rig, const char *name, const char *path);

/* A built-in gait that suits the rig's legs: "walk", "jog" or "run"; on four, "walk" or "trot". */
bool sn_gait_load(sn_context *cx, const sn_rig *rig, const char *name, sn_gait *gait);

/* The built-in presets, with the gaits that suit the rig. */
const sn_repertoire *sn_repertoire_load(sn_context *cx, const sn_rig *rig);

/* Reads a script of timed commands. If the file is an idle config instead, `*idle` is set and the
 * script has only its source. */
bool sn_script_read(sn_context *cx, const char *path, const sn_rig *rig, sn_script *script,
                    sn_idle **idle);

/* Exactly one is set, or neither after an error. */
typedef struct sn_playable {
    sn_rig *rig;
    sn_scene *scene;
} sn_playable;

/* Reads `sinew.scene/1` with everything that it names, or else as sn_rig_read(). */
sn_playable sn_playable_read(sn_context *cx, const char *path);

typedef struct sn_trace_reader sn_trace_reader;

/* Opens `sinew.trace/1` or `ogs.skin-trace/1` and decodes its pictures. With `rewindable`, input
 * from a pipe is kept in a temporary file. */
sn_trace_reader *sn_trace_open(sn_context *cx, const char *path, bool rewindable);
const sn_trace *sn_trace_header(const sn_trace_reader *reader);
/* Fills in the next frame. Returns false after the last one, and with an error if the trace is
 * damaged or cut off; so read to the end before trusting it. Keeps nothing in `cx`. */
bool sn_trace_read_frame(sn_context *cx, sn_trace_reader *reader, sn_frame *frame);
/* The same, passing over the frame without decoding it. */
bool sn_trace_skip_frame(sn_context *cx, sn_trace_reader *reader);
bool sn_trace_rewind(sn_context *cx, sn_trace_reader *reader);

typedef enum sn_trace_format {
    SN_TRACE_SINEW,
    SN_TRACE_OGS
} sn_trace_format;
typedef struct sn_trace_writer sn_trace_writer;

/* Writes the header. `path` is where the stream will end up, for the ogs format's picture paths. */
sn_trace_writer *sn_trace_begin(sn_context *cx, FILE *stream, const char *path,
                                const sn_trace *trace, sn_trace_format format);
void sn_trace_write_frame(sn_trace_writer *writer, const sn_frame *frame);
/* Without this call the document is unterminated, and readers refuse it. */
bool sn_trace_end(sn_context *cx, sn_trace_writer *writer);

void sn_report_write(FILE *stream, const sn_report *report, const char *command);
void sn_report_write_junit(FILE *stream, const sn_report *report, const char *command);

/* A Make rule: `target` depends on every source that is a file, and each has an empty rule. */
bool sn_depfile_write(sn_context *cx, FILE *stream, const char *target, const sn_sources *sources);

#ifdef __cplusplus
}
#endif

#endif
