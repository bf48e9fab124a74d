/* Reading our own Lottie back, as far as it places paths and pictures. It knows nothing of the rig
 * or of how the file was made. */
#ifndef SN_FORMATS_EXPORT_LOTTIE_READER_H
#define SN_FORMATS_EXPORT_LOTTIE_READER_H

#include "base/memory.h"
#include "sinew/drawing.h"

typedef struct sn_lottie_property {
    int key_count, width; /* a path's numbers are sn_vertex structs */
    double *times, *values;
    bool *holds;
} sn_lottie_property;

/* The transform of a layer or a group. */
typedef struct sn_lottie_frame {
    sn_lottie_property anchor, position, scale, rotation, skew, opacity;
    const struct sn_lottie_frame *parent; /* or NULL */
} sn_lottie_frame;

typedef struct sn_lottie_shape {
    int id; /* its "ix" */
    sn_lottie_property path;
    const sn_lottie_frame *frame;
} sn_lottie_shape;

/* A layer of the top level. */
typedef struct sn_lottie_layer {
    const char *name;
    int number;
    bool is_null;
    double in, out;
    sn_lottie_frame frame;
    SN_LIST(sn_lottie_shape) shapes; /* from whatever depth, masks too, by rising id */
} sn_lottie_layer;

/* Returns the layers, top first, or NULL. */
sn_lottie_layer *sn_lottie_read(sn_context *cx, const char *text, int *count);

/* Writes the property's `width` numbers. */
void sn_lottie_evaluate(const sn_lottie_property *property, double time, double *values);

/* To the file's pixels. */
sn_affine sn_lottie_frame_at(const sn_lottie_frame *frame, double time);

#endif
