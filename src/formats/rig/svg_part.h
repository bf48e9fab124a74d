/* An SVG file, or one element of it, as the art of a part in an authored rig. */
#ifndef SN_FORMATS_SVG_PART_H
#define SN_FORMATS_SVG_PART_H

#include "formats/json/json.h"
#include "formats/svg/import.h"
#include "sinew/formats.h"

/* The files that a rig's parts have named so far, so that each is parsed once. */
typedef struct sn_svg_shelf {
    sn_context *scratch; /* owns them */
    sn_import_options options;
    SN_LIST(sn_svg_file) files;
} sn_svg_shelf;

/* Whether the part's "image" has the extension of an SVG file. */
bool sn_part_names_svg(sn_json part);

/* Reads the part's "image", "element" and placement. The file's pictures and sources join the
 * rig's. The drawing is not laid out yet. */
sn_drawing *sn_svg_part_read(sn_json part, sn_svg_shelf *shelf, sn_rig *rig);

#endif
