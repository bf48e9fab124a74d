#include "formats/svg/xml_input.h"

#include <string.h>
#include <zlib.h>

static bool is_gzip(sn_bytes bytes)
{
    return bytes.size >= 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
}

/* Stops, with no error, once the result is past SVG_MAX_BYTES. */
static sn_bytes inflate_gzip(sn_context *cx, sn_bytes packed, const char *file)
{
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    sn_bytes plain = {0};
    int status = inflateInit2(&stream, MAX_WBITS + 16);
    while (status == Z_OK && plain.size <= SVG_MAX_BYTES) {
        const size_t doubled = 2 * plain.size + 65536;
        const size_t capacity = doubled < SVG_MAX_BYTES ? doubled : (size_t)SVG_MAX_BYTES + 1;
        plain.data = sn_resize(cx, plain.data, capacity);
        if (!plain.data) {
            break;
        }
        stream.next_out = plain.data + plain.size;
        stream.avail_out = (uInt)(capacity - plain.size);
        status = inflate(&stream, Z_FINISH);
        status = status == Z_BUF_ERROR && stream.avail_out == 0 ? Z_OK : status;
        plain.size = stream.total_out;
    }
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) {
        sn_fail_memory(cx);
    } else if (status != Z_OK && status != Z_STREAM_END) {
        sn_fail(cx, file, NULL, "the gzip data is damaged or cut short; export the drawing again");
    }
    return sn_failed(cx) ? (sn_bytes){0} : plain;
}

static bool is_utf8(sn_bytes bytes)
{
    for (size_t at = 0; at < bytes.size;) {
        const int length = sn_utf8_length(bytes.data + at, bytes.size - at);
        if (length == 0) {
            return false;
        }
        at += (size_t)length;
    }
    return true;
}

/* Passes a byte-order mark and the white space that pasting leaves before an XML declaration. */
static sn_bytes skip_lead(sn_bytes xml, int *lines)
{
    size_t at = xml.size >= 3 && memcmp(xml.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (; at < xml.size && sn_is_space((char)xml.data[at]); at++) {
        *lines += xml.data[at] == '\n';
    }
    return (sn_bytes){xml.data + at, xml.size - at};
}

/* libxml2 compares all the attributes of a tag with one another before we hear of them. This finds
 * the line of a tag with too many, or gives 0. */
static int find_crowded_tag(sn_bytes xml)
{
    int line = 1;
    int count = -1; /* outside a tag */
    uint8_t quote = 0;
    for (size_t at = 0; at + 1 < xml.size; at++) {
        const uint8_t c = xml.data[at];
        line += c == '\n';
        if (c == '<') {
            count = xml.data[at + 1] == '!' || xml.data[at + 1] == '?' ? -1 : 0;
            quote = 0;
        } else if (quote) {
            quote = c == quote ? 0 : quote;
        } else if (c == '>') {
            count = -1;
        } else if (count >= 0 && (c == '"' || c == '\'')) {
            quote = c;
            if (++count > SVG_MAX_ATTRIBUTES) {
                return line;
            }
        }
    }
    return 0;
}

bool sn_svg_is_likely(sn_bytes bytes)
{
    /* Zeros and marks are passed over so that UTF-16 is recognised too. */
    size_t at = 0;
    while (at < bytes.size && strchr(SVG_SPACES "\xEF\xBB\xBF\xFE\xFF", bytes.data[at])) {
        at++;
    }
    return is_gzip(bytes) || (at < bytes.size && bytes.data[at] == '<');
}

sn_xml_input sn_xml_input_of(sn_context *cx, sn_bytes bytes, const char *file)
{
    sn_xml_input text = {0};
    sn_bytes xml = is_gzip(bytes) ? inflate_gzip(cx, bytes, file) : bytes;
    if (xml.size > SVG_MAX_BYTES) {
        sn_fail(cx, file, NULL, "the XML is past the limit of %d MB; simplify the drawing",
                SVG_MAX_BYTES >> 20);
        return text;
    }
    if (xml.data && sn_looks_like_utf16(xml.data, xml.size)) {
        char *decoded = sn_decode_text(cx, xml, file);
        xml = (sn_bytes){(uint8_t *)decoded, decoded ? strlen(decoded) : 0};
    }
    if (!xml.data) {
        return text;
    }
    xml = skip_lead(xml, &text.skipped_lines);
    const int crowded = find_crowded_tag(xml);
    if (xml.size == 0) {
        sn_fail(cx, file, NULL, "the file is empty; give an SVG drawing");
    } else if (crowded > 0) {
        sn_fail(cx, file, sn_phrase_of("%d", text.skipped_lines + crowded).text,
                "an element has more than %d attributes; save the drawing as plain SVG",
                SVG_MAX_ATTRIBUTES);
    } else {
        text.bytes = xml;
        text.is_utf8 = is_utf8(xml);
    }
    return text;
}
