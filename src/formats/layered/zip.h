/* Reading a ZIP archive in memory. Nothing is ever unpacked to disk. */
#ifndef SN_FORMATS_LAYERED_ZIP_H
#define SN_FORMATS_LAYERED_ZIP_H

#include "base/memory.h"
#include "base/text.h"

typedef struct sn_zip_entry {
    const char *name; /* as sn_inner_path() gives it */
    uint64_t offset, packed_size, size;
    uint32_t checksum;
    int method;
    bool is_encrypted;
} sn_zip_entry;

typedef struct sn_zip {
    const char *file;
    sn_bytes bytes;
    SN_LIST(sn_zip_entry) entries;
} sn_zip;

bool sn_is_zip(sn_bytes bytes);

/* Reads the directory. An archive that would unpack past SN_MAX_DOCUMENT_BYTES, or has a path that
 * leaves it, is refused. */
bool sn_zip_open(sn_context *cx, sn_bytes bytes, const char *file, sn_zip *zip);

/* The entry with this name, else one that differs only in case, or NULL. */
const sn_zip_entry *sn_zip_find(const sn_zip *zip, const char *name);

/* Checked against its size and checksum. It may point into the archive. NULL data on failure. */
sn_bytes sn_zip_read(sn_context *cx, const sn_zip *zip, const sn_zip_entry *entry);

/* Rewrites a path with forward slashes and no leading "./". NULL if it could leave its folder. */
const char *sn_inner_path(char *path);

#endif
