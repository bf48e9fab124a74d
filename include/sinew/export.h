/* Writing rigs and captured clips for other programs, and checking what was written. */
#ifndef SINEW_EXPORT_H
#define SINEW_EXPORT_H

#include "sinew/meshed.h"
#include "sinew/performer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sn_export_options {
    const char *name; /* of the figure; side files are named after it */
    double tolerance; /* the share of the figure's height by which a vertex may miss in a frame */
    sn_vec2 origin;   /* the point of the rig that becomes (0, 0) */
    double unit;      /* glTF: metres in one of the rig's units */
    int page_size;    /* the longest side of an atlas page, unless one picture needs more */
    const char *spine_version; /* "4.2" or "4.3" */
    sn_figure *figures;        /* or NULL; receives counts of what was written */
    sn_report *verify;         /* or NULL; receives the gates on the export as it reads back */
} sn_export_options;

typedef struct sn_export_file {
    const char *name; /* from the first file's folder */
    const uint8_t *data;
    size_t size;
} sn_export_file;

/* The main file comes first. There are none after an error. */
typedef struct sn_export {
    int file_count;
    sn_export_file *files;
} sn_export;

sn_export_options sn_export_options_defaults(void);

/* These take a reel in which only meshes show, such as sn_reel_mesh() gives, with its pictures
 * decoded. All turn y upward. rig-c's specs are not read back, whatever `verify` says. */
sn_export sn_export_gltf(sn_context *cx, const sn_reel *reel, const sn_export_options *options);
sn_export sn_export_spine(sn_context *cx, const sn_reel *reel, const sn_export_options *options);
sn_export sn_export_rigc(sn_context *cx, const sn_reel *reel, const sn_export_options *options);

typedef struct sn_named_capture {
    const char *name;
    const sn_capture *capture;
} sn_named_capture;

/* Clips of one skeleton. */
typedef struct sn_capture_set {
    int count;
    const sn_named_capture *clips; /* at least one */
    sn_capture_space space;
    const sn_humanoid *humanoid; /* whose joints take their VRM names; or NULL */
} sn_capture_set;

/* A skeleton with a stick figure on it, in metres with y up, and an animation for each clip.
 * Refuses clips whose joints differ. */
sn_export sn_export_capture(sn_context *cx, const sn_capture_set *set,
                            const sn_export_options *options);

/* Renders frames of both, and gates on how much of the figure differs. */
bool sn_verify_meshing(sn_context *cx, const sn_reel *source, const sn_meshed *meshed,
                       sn_report *report);

#ifdef __cplusplus
}
#endif

#endif
