/* Streams a trace. Ours, with the frames last, is read in one pass. In any other order, and in the
 * ogs format, the frames are passed over once to find the rest of the header. */
#include <string.h>

#include "formats/file_kind.h"
#include "formats/json/json_scanner.h"
#include "formats/trace/trace_json.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

struct sn_trace_reader {
    sn_scanner *scanner;
    sn_trace trace;
    sn_trace_format format;
    sn_scan_mark frames_start; /* just after the opening bracket, if `marked` */
    bool marked;
    int frames_read;
    double previous_time;
    bool ended;
};

/* Reads a member's key and colon onto the scanner's text. */
static bool take_key(sn_context *cx, sn_scanner *scanner, sn_phrase *key)
{
    const int start = scanner->text.count;
    if (sn_scanner_peek(scanner) != '"') {
        return sn_scanner_expect(cx, scanner, '"');
    }
    if (!sn_scanner_value(cx, scanner, true)) {
        return false;
    }
    *key = sn_phrase_of("%.*s", scanner->text.count - start - 2, scanner->text.items + start + 1);
    return sn_scanner_expect(cx, scanner, ':') && sn_scanner_append(cx, scanner, ":");
}

static bool count_frames(sn_context *cx, sn_scanner *scanner, int *count)
{
    for (*count = 0; !sn_scanner_accept(scanner, ']'); ++*count) {
        if (*count > SN_MAX_FRAMES) {
            return sn_fail(cx, scanner->file, "frames",
                           "more frames than the limit of %d; split the trace", SN_MAX_FRAMES);
        }
        if ((*count > 0 && !sn_scanner_expect(cx, scanner, ',')) ||
            !sn_scanner_value(cx, scanner, false)) {
            return false;
        }
    }
    return true;
}

/* Leaves the header, with null for its frames, in the scanner's text. `frame_count` stays -1
 * unless the frames had to be passed over. */
static bool take_header(sn_context *cx, sn_trace_reader *reader, bool rewindable, int *frame_count)
{
    static const char BEFORE_FRAMES[] = "schema clip sources rigs";
    enum {
        ALL_SEEN = 0xF
    };
    sn_scanner *scanner = reader->scanner;
    int seen = 0;
    if (!sn_scanner_expect(cx, scanner, '{') || !sn_scanner_append(cx, scanner, "{")) {
        return false;
    }
    do {
        sn_phrase key = {{0}};
        if (!take_key(cx, scanner, &key)) {
            return false;
        }
        const int index = sn_word_index(BEFORE_FRAMES, key.text);
        seen |= index < 0 ? 0 : 1 << index;
        if (!sn_same_word(key.text, "frames")) {
            sn_scanner_value(cx, scanner, true);
        } else if (sn_scanner_expect(cx, scanner, '[') && sn_scanner_append(cx, scanner, "null")) {
            reader->marked = (rewindable || seen != ALL_SEEN) &&
                             sn_scanner_mark(cx, scanner, &reader->frames_start);
            if (seen == ALL_SEEN) {
                return !sn_failed(cx) && sn_scanner_append(cx, scanner, "}");
            }
            count_frames(cx, scanner, frame_count);
        }
    } while (!sn_failed(cx) && sn_scanner_accept(scanner, ',') &&
             sn_scanner_append(cx, scanner, ","));
    *frame_count = *frame_count < 0 ? 0 : *frame_count;
    return !sn_failed(cx) && sn_scanner_expect(cx, scanner, '}') &&
           sn_scanner_expect_end(cx, scanner) && sn_scanner_append(cx, scanner, "}");
}

static bool finish_document(sn_context *cx, sn_scanner *scanner)
{
    while (sn_scanner_accept(scanner, ',')) {
        sn_phrase key;
        if (!take_key(cx, scanner, &key) || !sn_scanner_value(cx, scanner, false)) {
            return false;
        }
    }
    return sn_scanner_expect(cx, scanner, '}') && sn_scanner_expect_end(cx, scanner);
}

/* Moves to the start of the next frame. False at the end, or with an error. */
static bool advance(sn_context *cx, sn_trace_reader *reader)
{
    sn_scanner *scanner = reader->scanner;
    const int expected = reader->trace.last - reader->trace.first + 1;
    if (reader->ended) {
        return false;
    }
    reader->ended = sn_scanner_accept(scanner, ']');
    if (!reader->ended && reader->frames_read > 0 && !sn_scanner_expect(cx, scanner, ',')) {
        return false;
    }
    if (reader->ended != (reader->frames_read == expected)) {
        return sn_fail(cx, scanner->file, "frames",
                       "the header promises %d frames and there are %s; take frames out with "
                       "pose-trace --frames, not by editing",
                       expected, reader->ended ? "fewer" : "more");
    }
    if (reader->ended) {
        finish_document(cx, scanner);
    }
    return !reader->ended;
}

/* The tree and the place that it is known by live in `scratch`. */
static sn_json parse_frame(sn_context *cx, sn_context *scratch, sn_trace_reader *reader)
{
    sn_scanner *scanner = reader->scanner;
    sn_scanner_peek(scanner);
    const long line = scanner->line;
    const char *place = sn_format(scratch, "frames[%d]", reader->frames_read);
    scanner->text.count = 0;
    if (!place || !sn_scanner_value(cx, scanner, true)) {
        return (sn_json){0};
    }
    const sn_json json = sn_json_parse(cx, scratch, scanner->text.items, scanner->file, line);
    if (json.node) {
        json.document->prefix = place;
    }
    return json;
}

bool sn_trace_read_frame(sn_context *cx, sn_trace_reader *reader, sn_frame *frame)
{
    SN_SCRATCH(scratch, cx);
    const sn_json json =
        advance(cx, reader) ? parse_frame(&scratch, &scratch, reader) : (sn_json){0};
    if (!json.node) {
        return false;
    }
    frame->index = reader->trace.first + reader->frames_read++;
    const bool read = reader->format == SN_TRACE_SINEW
                          ? sn_frame_read(json, &reader->trace, frame)
                          : sn_ogs_frame_read(json, &reader->trace, frame);
    if (read && frame->time <= reader->previous_time) {
        return sn_json_fail(sn_json_get(json, "t"),
                            "%g s does not come after %g s; export the frames in order",
                            frame->time, reader->previous_time);
    }
    reader->previous_time = frame->time;
    return read;
}

bool sn_trace_skip_frame(sn_context *cx, sn_trace_reader *reader)
{
    if (!advance(cx, reader)) {
        return false;
    }
    reader->frames_read++;
    return sn_scanner_value(cx, reader->scanner, false);
}

bool sn_trace_rewind(sn_context *cx, sn_trace_reader *reader)
{
    if (!reader->marked) {
        return sn_fail(cx, reader->trace.file, NULL,
                       "the trace cannot be read twice; open it as rewindable");
    }
    reader->frames_read = 0;
    reader->previous_time = -INFINITY;
    reader->ended = false;
    return sn_scanner_return(cx, reader->scanner, reader->frames_start);
}

static bool gather_bounds(sn_context *cx, sn_trace_reader *reader)
{
    SN_SCRATCH(scratch, cx);
    sn_trace *trace = &reader->trace;
    sn_rig *rig = trace->actors[0].rig;
    sn_frame *frame = sn_frame_create(&scratch, trace);
    trace->bounds = SN_EMPTY_BOX;
    while (frame && sn_trace_read_frame(cx, reader, frame)) {
        for (int i = 0; i < rig->part_count; i++) {
            trace->bounds = sn_box_union(
                trace->bounds, sn_box_of(frame->poses->points[i], rig->parts[i].point_count));
        }
        for (int i = 0; i < rig->bone_count && rig->part_count == 0; i++) {
            trace->bounds = sn_box_with(trace->bounds, sn_origin(frame->poses->bones[i]));
        }
    }
    trace->canvas = rig->canvas = trace->bounds;
    return !sn_failed(cx) && sn_trace_rewind(cx, reader);
}

static bool read_header(sn_context *cx, sn_trace_reader *reader, int frame_count)
{
    SN_SCRATCH(scratch, cx);
    const sn_scanner *scanner = reader->scanner;
    const sn_bytes text = {(uint8_t *)scanner->text.items, (size_t)scanner->text.count};
    const sn_json root = sn_json_parse_file(cx, &scratch, text, scanner->file);
    const int schema = root.node ? sn_json_schema(root, "sinew.trace/1 ogs.skin-trace/1") : -1;
    if (schema < 0) {
        return false;
    }
    reader->format = (sn_trace_format)schema;
    if (frame_count == 0 || (frame_count < 0 && reader->format == SN_TRACE_OGS)) {
        return sn_fail(cx, scanner->file, "frames", "the trace has no frames; make it again");
    }
    if (frame_count > 0 && !sn_trace_rewind(cx, reader)) {
        return false;
    }
    if (reader->format == SN_TRACE_SINEW) {
        return sn_trace_header_read(root, &reader->trace);
    }
    const sn_json first_frame = parse_frame(cx, &scratch, reader);
    return first_frame.node && sn_ogs_header_read(root, first_frame, frame_count, &reader->trace) &&
           sn_trace_rewind(cx, reader) && gather_bounds(cx, reader);
}

static bool check_kind(sn_context *cx, sn_scanner *scanner)
{
    sn_scanner_peek(scanner);
    const sn_bytes start = {(uint8_t *)scanner->buffer, scanner->filled};
    return ferror(scanner->stream) ||
           sn_check_file_kind(cx, start, scanner->file, "a trace", SN_FILE_ANY_JSON);
}

sn_trace_reader *sn_trace_open(sn_context *cx, const char *path, bool rewindable)
{
    sn_trace_reader *reader = SN_NEW(cx, sn_trace_reader, 1);
    sn_scanner *scanner = reader ? sn_scanner_open(cx, path) : NULL;
    if (!scanner || !check_kind(cx, scanner)) {
        return NULL;
    }
    *reader = (sn_trace_reader){
        .scanner = scanner, .trace.file = scanner->file, .previous_time = -INFINITY};
    int frame_count = -1;
    return take_header(cx, reader, rewindable, &frame_count) && read_header(cx, reader, frame_count)
               ? reader
               : NULL;
}

const sn_trace *sn_trace_header(const sn_trace_reader *reader)
{
    return &reader->trace;
}
