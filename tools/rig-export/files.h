/* Storing an export, which may be several files. */
#ifndef SN_TOOLS_RIG_EXPORT_FILES_H
#define SN_TOOLS_RIG_EXPORT_FILES_H

#include "common/command.h"
#include "sinew/export.h"

/* From the command's settings. Returns false after a usage error. */
bool read_export_options(command *self, sn_export_options *options);

/* The first file goes to --out and the others beside it. Refuses to replace a source. */
bool store_beside(command *self, sn_export made);

/* All go into the folder that --out names, which is made if need be. */
bool store_in_folder(command *self, sn_export made);

#endif
