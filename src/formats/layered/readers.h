/* The readers of layered files. Each fills a painting that has been begun. */
#ifndef SN_FORMATS_LAYERED_READERS_H
#define SN_FORMATS_LAYERED_READERS_H

#include "formats/layered/painting.h"
#include "sinew/motion.h"

bool sn_is_psd(sn_bytes bytes);
bool sn_psd_read(sn_painting *painting, sn_bytes bytes);

/* Where the files of a stack come from: an archive or a folder. */
typedef struct sn_layer_store {
    /* The bytes last until the painting is read. NULL data, with no error, if there is none. */
    sn_bytes (*read)(void *user, const char *name);
    void *user;
} sn_layer_store;

/* OpenRaster's stack.xml, and the pictures that it names. */
bool sn_stack_read(sn_painting *painting, sn_layer_store store);
bool sn_openraster_read(sn_painting *painting, sn_bytes archive);

/* PNG layers, or an unpacked OpenRaster file. What is read joins `sources`, which lives in `cx`. */
bool sn_layer_folder_read(sn_context *cx, sn_painting *painting, const sn_vocabulary *vocabulary,
                          sn_sources *sources);

/* png_layers.c */

/* A layer whose pixels are yet to be decoded. */
typedef struct sn_png_layer {
    int layer;
    const char *file; /* for messages */
    sn_bytes png;
    sn_area area;
} sn_png_layer;

typedef SN_LIST(sn_png_layer) sn_png_layers;

/* Sets the area from the PNG's header and the place of its corner. */
bool sn_png_layer_admit(sn_painting *painting, sn_png_layer *layer, int64_t left, int64_t top);

/* Decodes them side by side. */
bool sn_png_layers_decode(sn_painting *painting, const sn_png_layers *layers);

#endif
