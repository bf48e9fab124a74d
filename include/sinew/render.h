/* Drawing the frames of a trace into memory, through one fixed camera.
 *
 * A renderer never changes once made, so threads share it. Each thread draws into a target of its
 * own. The bytes depend on neither the thread nor the processor. */
#ifndef SINEW_RENDER_H
#define SINEW_RENDER_H

#include "sinew/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_SUPERSAMPLE = 8
};

/* Aids to review, drawn over the art. Zeroed, there are none. */
typedef struct sn_overlays {
    double fade;           /* 0..1: how far the art fades into the background */
    bool wire;             /* every triangle, and every outline with its vertices */
    bool weights;          /* tints each part with the colours of the bones that move it */
    const char *heat_bone; /* tints by this bone's weight, blue 0 to red 1; or NULL */
    bool bones;
    bool bone_names;                /* labels bones; draws them too */
    int named_bone_count;           /* 0 labels every bone */
    const char *const *named_bones; /* else only these */
    bool constraints;               /* IK chains, their targets, and contacts */
    bool folds;                     /* paints flipped triangles that hold ink red */
    bool rings;                     /* circles those triangles; paints them too */
} sn_overlays;

typedef struct sn_render_options {
    sn_box view;       /* the part of the world that is stretched over the whole image */
    int width, height; /* pixels */
    int supersample;   /* samples along each side of a pixel; 0: 2 if a picture shrinks, else 1 */
    sn_color background;
    sn_overlays overlays;
    /* For a scene, whose `view` is a part of the canvas that its camera fills. */
    bool ignores_camera;      /* the view is a part of the stage instead */
    bool ignores_backgrounds; /* those of its shots, which otherwise lie over `background` */
} sn_render_options;

typedef struct sn_renderer sn_renderer;
typedef struct sn_render_target sn_render_target;

/* A transparent background, automatic supersampling and no overlays. The caller sets the view and
 * the size. */
sn_render_options sn_render_options_defaults(void);

/* The trace, with its pictures decoded, must outlive the renderer; the options need not. Refuses an
 * empty view, a size past the limits of a picture, and bone names that no rig has. */
sn_renderer *sn_renderer_create(sn_context *cx, const sn_trace *trace,
                                const sn_render_options *options);

/* The supersampling in use, from 1. */
int sn_renderer_supersample(const sn_renderer *renderer);

sn_render_target *sn_render_target_create(sn_context *cx, const sn_renderer *renderer);

/* The image belongs to the target and lasts until its next frame. Keeps nothing in `cx`, which
 * need not be the target's own. */
const sn_image *sn_render_frame(sn_context *cx, sn_render_target *target, const sn_frame *frame);

/* A grid of frames of one size, each over a strip with its number and time. */
typedef struct sn_sheet sn_sheet;

sn_sheet *sn_sheet_create(sn_context *cx, int cell_count, int columns, int cell_width,
                          int cell_height);

/* Copies a rendered frame into a cell, counted along the rows from 0. One thread at a time. */
bool sn_sheet_place(sn_context *cx, sn_sheet *sheet, int cell, const sn_image *image,
                    const sn_frame *frame);

/* The same with a caption of the caller's, and an aside on the right if there is room. */
bool sn_sheet_place_captioned(sn_context *cx, sn_sheet *sheet, int cell, const sn_image *image,
                              const char *caption, const char *aside);

const sn_image *sn_sheet_image(const sn_sheet *sheet);

#ifdef __cplusplus
}
#endif

#endif
