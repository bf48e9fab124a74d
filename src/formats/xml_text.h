#ifndef SN_FORMATS_XML_TEXT_H
#define SN_FORMATS_XML_TEXT_H

#include <stdio.h>

/* Writes text for an element, or for an attribute in double quotes. What XML cannot hold at all
 * becomes U+FFFD. */
void sn_xml_put_text(FILE *stream, const char *text);

#endif
