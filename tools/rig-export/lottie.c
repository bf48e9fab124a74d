#include "formats/export/lottie/lottie.h"

#include "formats.h"
#include "formats/export/document.h"
#include "settings.h"

bool export_lottie(command *self, const sn_reel *reel)
{
    const settings *given = self->settings;
    const sn_lottie *lottie =
        sn_lottie_bake(self->cx, reel, given->tolerance / 100 * reel->height, given->density);
    sn_document *document = lottie ? sn_document_begin(self->cx) : NULL;
    if (!document || !sn_lottie_write(document->writer.stream, lottie, self->report->measured)) {
        return false;
    }
    sn_document_end(self->cx, document, NULL);
    if (sn_failed(self->cx) ||
        (given->verify && !sn_lottie_verify(lottie, document->text, self->report))) {
        return false;
    }
    sn_figure_number(self->report->measured, "bytes", (double)document->size);
    FILE *stream = command_open_output(self);
    if (stream) {
        fwrite(document->text, 1, document->size, stream);
    }
    return stream != NULL;
}
