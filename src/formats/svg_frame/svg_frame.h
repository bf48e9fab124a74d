/* Writing a frame as SVG. All coordinates are the picture's pixels. */
#ifndef SN_FORMATS_SVG_FRAME_H
#define SN_FORMATS_SVG_FRAME_H

#include "render/composition.h"
#include "render/posed_drawing.h"
#include "sinew/formats.h"

/* Faults are left in the context and the stream, to be checked once at the end. */
typedef struct sn_svg_out {
    sn_context *cx;
    FILE *stream;
    const sn_renderer *renderer;
    int last_id;

    /* The actor being written. */
    int actor;
    sn_affine camera; /* from its rig's space */
    int *picture_ids; /* per picture of its rig; 0 until it is defined */

    int **all_picture_ids;    /* per actor; NULL until it is written */
    sn_render_target *target; /* NULL until something has to be rasterised */
} sn_svg_out;

/* svg_frame_text.c. Each of these writes one attribute, after a space. */
void sn_svg_put_numbers(const sn_svg_out *out, const char *key, const double *values, int count);
void sn_svg_put_number(const sn_svg_out *out, const char *key, double value);
void sn_svg_put_matrix(const sn_svg_out *out, const char *key, sn_affine matrix);
void sn_svg_put_color(const sn_svg_out *out, const char *key, sn_color color);
void sn_svg_put_link(const sn_svg_out *out, const char *key, int id);
void sn_svg_put_path(const sn_svg_out *out, const sn_path *path, sn_affine transform);
/* These three write nothing for the default. */
void sn_svg_put_opacity(const sn_svg_out *out, const char *key, double opacity);
void sn_svg_put_fill_rule(const sn_svg_out *out, const char *key, bool even_odd);
void sn_svg_put_name(const sn_svg_out *out, const char *name);

/* Starts a tag that has a new id, and returns the id. */
int sn_svg_begin_definition(sn_svg_out *out, const char *tag);

/* svg_frame_pictures.c: whole elements. */
void sn_svg_put_mesh(sn_svg_out *out, int part, const sn_pose *pose);
void sn_svg_put_rasterised_part(sn_svg_out *out, int part, const sn_pose *pose);
void sn_svg_put_picture_mark(sn_svg_out *out, const sn_mark *mark, sn_box extent);
void sn_svg_put_overlays(sn_svg_out *out, const sn_frame *frame);

/* svg_frame_drawing.c */
void sn_svg_put_drawing(sn_svg_out *out, int part, const sn_pose *pose);

#endif
