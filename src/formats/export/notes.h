/* What an exported file says of its rights and its making. */
#ifndef SN_FORMATS_EXPORT_NOTES_H
#define SN_FORMATS_EXPORT_NOTES_H

#include "sinew/context.h"
#include "sinew/motion.h"

#define SN_GENERATOR "Sinew " SN_VERSION

/* The licence notes of the sources as "FILE: NOTE", one a line; NULL if there are none. */
const char *sn_licence_notes(sn_context *cx, const sn_sources *sources);

#endif
