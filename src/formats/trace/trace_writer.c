#include "base/memory.h"
#include "formats/trace/trace_json.h"
#include "rig/sizes.h"
#include "sinew/formats.h"

struct sn_trace_writer {
    sn_writer json;
    const sn_trace *trace;
    sn_trace_format format;
    uint8_t *packing;
};

sn_trace_writer *sn_trace_begin(sn_context *cx, FILE *stream, const char *path,
                                const sn_trace *trace, sn_trace_format format)
{
    sn_trace_writer *writer = SN_NEW(cx, sn_trace_writer, 1);
    uint8_t *packing = sn_alloc(cx, (size_t)sn_trace_most_points(trace), 2 * sizeof(float));
    if (!writer || !packing) {
        return NULL;
    }
    *writer = (sn_trace_writer){{.stream = stream}, trace, format, packing};
    sn_write_object(&writer->json, NULL, SN_LINES);
    if (format == SN_TRACE_SINEW) {
        sn_trace_header_write(&writer->json, trace);
    } else if (!sn_ogs_header_write(cx, &writer->json, path, trace)) {
        return NULL;
    }
    sn_write_array(&writer->json, "frames", SN_LINES);
    return sn_writer_check(cx, &writer->json, trace->file) ? writer : NULL;
}

void sn_trace_write_frame(sn_trace_writer *writer, const sn_frame *frame)
{
    if (writer->format == SN_TRACE_SINEW) {
        sn_frame_write(&writer->json, writer->trace, frame, writer->packing);
    } else {
        sn_ogs_frame_write(&writer->json, writer->trace, frame);
    }
}

bool sn_trace_end(sn_context *cx, sn_trace_writer *writer)
{
    sn_write_array_end(&writer->json);
    sn_write_object_end(&writer->json);
    return sn_writer_check(cx, &writer->json, writer->trace->file);
}
