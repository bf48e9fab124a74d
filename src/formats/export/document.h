/* A document that is written into memory, so that it can be read back before it is stored. */
#ifndef SN_FORMATS_EXPORT_DOCUMENT_H
#define SN_FORMATS_EXPORT_DOCUMENT_H

#include "base/text.h"
#include "formats/json/json_writer.h"
#include "sinew/export.h"

typedef struct sn_document {
    sn_writer writer; /* its stream is open until sn_document_end() */
    char *text;
    size_t size;
} sn_document;

sn_document *sn_document_begin(sn_context *cx);

/* The text is terminated, and lives as long as the context that began it. */
sn_export_file sn_document_end(sn_context *cx, sn_document *document, const char *name);

/* With no more digits than a 32-bit float holds. */
void sn_write_float(sn_writer *writer, const char *key, double number);

#endif
