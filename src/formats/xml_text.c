#include "formats/xml_text.h"

#include <string.h>

#include "base/text.h"

/* XML has no way to write most control characters, nor U+FFFE and U+FFFF. */
static bool is_xml_character(const uint8_t *text, int length)
{
    if (length == 1) {
        return text[0] >= ' ' || strchr("\t\n\r", text[0]);
    }
    return length > 1 && !(text[0] == 0xef && text[1] == 0xbf && text[2] >= 0xbe);
}

void sn_xml_put_text(FILE *stream, const char *text)
{
    const uint8_t *end = (const uint8_t *)text + strlen(text);
    for (const uint8_t *at = (const uint8_t *)text; at < end;) {
        const int length = sn_utf8_length(at, (size_t)(end - at));
        if (!is_xml_character(at, length)) {
            fputs("&#xfffd;", stream);
        } else if (strchr("<>&\"\t\n\r", *at)) {
            fprintf(stream, "&#%d;", *at);
        } else {
            fwrite(at, 1, (size_t)length, stream);
        }
        at += length > 0 ? length : 1;
    }
}
