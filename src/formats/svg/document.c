#include "formats/svg/document.h"

#include <stdlib.h>
#include <string.h>

static int compare_ids(const void *left, const void *right)
{
    const svg_element *a = *(svg_element *const *)left;
    const svg_element *b = *(svg_element *const *)right;
    const int order = strcmp(a->id, b->id);
    return order != 0 ? order : a->index - b->index;
}

bool sn_svg_index_ids(svg_document *document)
{
    for (int i = 0; i < document->elements.count; i++) {
        svg_element *element = document->elements.items[i];
        if (element->id && !SN_PUSH(document->cx, &document->by_id, element)) {
            return false;
        }
    }
    if (document->by_id.count > 0) {
        qsort((void *)document->by_id.items, (size_t)document->by_id.count, sizeof(svg_element *),
              compare_ids);
    }
    return true;
}

/* The first element with an id, or NULL. */
static const svg_element *find_by_id(const svg_document *document, const char *id)
{
    svg_element *const *sorted = document->by_id.items;
    int low = 0;
    for (int high = document->by_id.count; low < high;) {
        const int middle = (low + high) / 2;
        if (strcmp(sorted[middle]->id, id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < document->by_id.count && strcmp(sorted[low]->id, id) == 0 ? sorted[low] : NULL;
}

const char *sn_svg_attribute(const svg_element *element, const char *name)
{
    for (int i = 0; i < element->attribute_count; i++) {
        if (strcmp(element->attributes[i].name, name) == 0) {
            return element->attributes[i].value;
        }
    }
    return NULL;
}

const char *sn_svg_href(const svg_element *element)
{
    const char *href = sn_svg_attribute(element, "href");
    return href ? href : sn_svg_attribute(element, "xlink:href");
}

const svg_element *sn_svg_href_target(const svg_document *document, const svg_element *element)
{
    const char *href = sn_svg_href(element);
    return href ? sn_svg_resolve(document, href, strlen(href)) : NULL;
}

static int hex_digit(char c)
{
    const char lower = sn_lower(c);
    if (lower >= 'a' && lower <= 'f') {
        return lower - 'a' + 10;
    }
    return sn_is_digit(c) ? c - '0' : -1;
}

size_t sn_svg_unescape(char *text)
{
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            text[length++] = (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            at += 2;
        } else {
            text[length++] = *at;
        }
    }
    text[length] = '\0';
    return length;
}

const svg_element *sn_svg_resolve(const svg_document *document, const char *address, size_t length)
{
    char id[SVG_MAX_VALUE_BYTES];
    if (length == 0 || length > sizeof id || address[0] != '#') {
        return NULL;
    }
    memcpy(id, address + 1, length - 1);
    id[length - 1] = '\0';
    const svg_element *found = find_by_id(document, id);
    return found || sn_svg_unescape(id) == length - 1 ? found : find_by_id(document, id);
}

bool sn_svg_has_word(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = sn_skip_spaces(list); *at;) {
        const size_t span = strcspn(at, SVG_SPACES);
        if (span == length && memcmp(at, word, length) == 0) {
            return true;
        }
        at = sn_skip_spaces(at + span);
    }
    return false;
}

bool sn_svg_is(const svg_element *element, const char *tags)
{
    return element && element->is_svg && sn_svg_has_word(tags, element->tag);
}

char *sn_svg_trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && sn_is_space(text[length - 1])) {
        text[--length] = '\0';
    }
    return text + (sn_skip_spaces(text) - text);
}

sn_phrase sn_svg_place(const svg_element *element)
{
    return element->id ? sn_phrase_of("#%.80s", element->id) : sn_phrase_of("%d", element->line);
}

void sn_svg_warn(svg_document *document, const svg_element *element, const char *format, ...)
{
    if (document->warning_count < SVG_MAX_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        sn_warn_v(document->cx, document->file, element ? sn_svg_place(element).text : NULL, format,
                  arguments);
        va_end(arguments);
    } else if (document->warning_count == SVG_MAX_WARNINGS) {
        sn_warn(document->cx, document->file, NULL,
                "there are more than %d faults; mend those above to see the rest",
                SVG_MAX_WARNINGS);
    }
    document->warning_count++;
}

void sn_svg_warn_invalid(svg_document *document, const svg_element *element, const char *name,
                         const char *value)
{
    sn_svg_warn(document, element,
                "%.60s \"%.60s\" is not understood, and is ignored; correct or remove it", name,
                value);
}

bool sn_svg_fail(const svg_document *document, const svg_element *element, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sn_fail_v(document->cx, document->file, sn_svg_place(element).text, format, arguments);
    va_end(arguments);
    return false;
}

/* The address that an RDF property points to, or the first text inside it. */
static const char *rdf_value(const svg_document *document, const svg_element *property)
{
    for (int i = property->index; i < property->end; i++) {
        const svg_element *element = document->elements.items[i];
        const char *resource = sn_svg_attribute(element, "rdf:resource");
        if (resource && *resource) {
            return resource;
        }
        if (element->text.items) {
            return sn_svg_trim(element->text.items);
        }
    }
    return NULL;
}

static const char *find_rdf_value(const svg_document *document, const char *tag)
{
    for (int i = 0; i < document->elements.count; i++) {
        const svg_element *element = document->elements.items[i];
        const char *value = strcmp(element->tag, tag) == 0 ? rdf_value(document, element) : NULL;
        if (value) {
            return value;
        }
    }
    return NULL;
}

const char *sn_svg_licence(const svg_document *document)
{
    const char *licence = find_rdf_value(document, "license");
    return licence ? licence : find_rdf_value(document, "rights");
}
