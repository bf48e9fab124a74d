#ifndef SN_FORMATS_SVG_IMPORT_H
#define SN_FORMATS_SVG_IMPORT_H

#include "build/recognise/artwork.h"
#include "build/recognise/names.h"
#include "formats/svg/document.h"
#include "sinew/formats.h"

/* Fills an empty rig, which has its `file`, with one rigid part. `path` may be NULL. With an
 * `element`, only what bears on the element of that id is refused for being undrawable. */
bool sn_svg_import(sn_context *cx, const char *path, sn_bytes bytes, const char *element,
                   sn_import_options options, sn_rig *rig);

/* Reads the file as named layers, and gives the rig its canvas, pictures and sources. */
bool sn_svg_read_layers(sn_context *cx, const char *path, sn_bytes bytes,
                        const sn_vocabulary *vocabulary, sn_import_options options, sn_rig *rig,
                        sn_artwork *artwork);

#endif
