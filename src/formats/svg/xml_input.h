/* The bytes of a file, made ready for the XML parser. */
#ifndef SN_FORMATS_SVG_XML_INPUT_H
#define SN_FORMATS_SVG_XML_INPUT_H

#include "formats/svg/document.h"

typedef struct sn_xml_input {
    sn_bytes bytes;    /* with no data after an error */
    int skipped_lines; /* that came before them */
    bool is_utf8;
} sn_xml_input;

/* Inflates gzip, decodes UTF-16, and refuses what is empty or past a limit. The result may point
 * into `bytes`. */
sn_xml_input sn_xml_input_of(sn_context *cx, sn_bytes bytes, const char *file);

#endif
