#ifndef SN_FORMATS_SVG_IMPORT_H
#define SN_FORMATS_SVG_IMPORT_H

#include "build/recognise/artwork.h"
#include "build/recognise/names.h"
#include "formats/svg/document.h"
#include "sinew/formats.h"

/* A file that has been parsed and styled, from which any number of drawings can be made. */
typedef struct sn_svg_file {
    const char *path; /* NULL for standard input */
    svg_document *document;
} sn_svg_file;

/* The file lives in `scratch`, and becomes a source of the rig. `name` is for messages. */
bool sn_svg_open(sn_context *cx, sn_context *scratch, const char *path, const char *name,
                 sn_bytes bytes, sn_sources *sources, sn_svg_file *file);

/* Fills an empty rig, which has its `file`, with one rigid part. With an `element`, what cannot
 * hold the element of that id is passed over, and only what bears on it is refused for being
 * undrawable. */
bool sn_svg_draw(sn_context *cx, const sn_svg_file *file, const char *element,
                 sn_import_options options, sn_rig *rig);

/* Both, for the whole of a file. */
bool sn_svg_import(sn_context *cx, const char *path, sn_bytes bytes, sn_import_options options,
                   sn_rig *rig);

/* Reads the file as named layers, and gives the rig its canvas, pictures and sources. */
bool sn_svg_read_layers(sn_context *cx, const char *path, sn_bytes bytes,
                        const sn_vocabulary *vocabulary, sn_import_options options, sn_rig *rig,
                        sn_artwork *artwork);

#endif
