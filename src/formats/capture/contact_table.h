#ifndef SN_FORMATS_CONTACT_TABLE_H
#define SN_FORMATS_CONTACT_TABLE_H

#include "sinew/readings.h"

/* Sets the contacts and the frame count from a table of text, which it overwrites. A heading may
 * name the left and right columns; without one they are the only two. */
void sn_contact_table_read(sn_context *cx, char *text, sn_readings *readings);

#endif
