#include "formats/export/document.h"

#include <stdlib.h>

#include "base/memory.h"

static void release(void *resource)
{
    sn_document *document = resource;
    if (document->writer.stream) {
        fclose(document->writer.stream);
    }
    free(document->text);
}

sn_document *sn_document_begin(sn_context *cx)
{
    sn_document *document = SN_NEW(cx, sn_document, 1);
    if (!document || !sn_defer(cx, release, document)) {
        return NULL;
    }
    document->writer.stream = open_memstream(&document->text, &document->size);
    return document->writer.stream || sn_fail_memory(cx) ? document : NULL;
}

sn_export_file sn_document_end(sn_context *cx, sn_document *document, const char *name)
{
    const bool broke = ferror(document->writer.stream) != 0;
    if (fclose(document->writer.stream) != 0 || broke) {
        sn_fail_memory(cx);
    }
    document->writer.stream = NULL;
    return (sn_export_file){name, (const uint8_t *)document->text, document->size};
}

void sn_write_float(sn_writer *writer, const char *key, double number)
{
    const int digits = 8;
    sn_write_number(writer, key, fabs(number) < 1e-12 ? 0 : sn_round_significant(number, digits));
}
