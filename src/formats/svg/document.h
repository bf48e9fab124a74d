/* An SVG file as a tree of elements, before any style or geometry is read. */
#ifndef SN_FORMATS_SVG_DOCUMENT_H
#define SN_FORMATS_SVG_DOCUMENT_H

#include "base/memory.h"
#include "base/text.h"

enum {
    SVG_MAX_BYTES = 256 << 20, /* after inflating */
    SVG_MAX_DEPTH = 256,
    SVG_MAX_ELEMENTS = 500000,
    SVG_MAX_ATTRIBUTES = 1024, /* of one element */
    SVG_MAX_ENTITY_BYTES = 4096,
    SVG_MAX_EXPANSION_BYTES = 8 << 20, /* from all entities together */
    SVG_MAX_VALUE_BYTES = 4096,        /* of a property or a reference */
    SVG_MAX_WARNINGS = 20,
};

#define SVG_SPACES " \t\r\n"
#define SVG_ANIMATION_TAGS "animate animateColor animateMotion animateTransform set"

/* Names in the xlink, inkscape, serif and rdf namespaces have those prefixes, whatever the file
 * calls them. Values have no white space at either end. */
typedef struct svg_attribute {
    const char *name, *value;
} svg_attribute;

typedef struct svg_element {
    const char *tag; /* with no prefix */
    bool is_svg;     /* it is in SVG's namespace */
    const char *id;  /* or NULL */
    int line;
    int index; /* in document order */
    int end;   /* one past the index of its last descendant */
    int attribute_count;
    svg_attribute *attributes;
    SN_LIST(char) text; /* its own, terminated; no items if it is only white space */
    struct svg_element *parent, *first_child, *previous, *next;
    SN_LIST(struct svg_declaration) declarations; /* from sn_svg_cascade() */
} svg_element;

typedef struct svg_document {
    sn_context *cx; /* owns the tree */
    const char *file;
    size_t size; /* of the XML, in bytes */
    svg_element *root;
    SN_LIST(svg_element *) elements; /* in document order */
    SN_LIST(svg_element *) by_id;
    int warning_count;
} svg_document;

/* Whether a file starts as XML or gzip does. */
bool sn_svg_is_likely(sn_bytes bytes);

/* Parses any XML, with the same limits, and makes no `by_id`. */
svg_document *sn_xml_load(sn_context *cx, sn_bytes bytes, const char *file);

/* Parses SVG or SVGZ. Nothing but `bytes` is read. */
svg_document *sn_svg_load(sn_context *cx, sn_bytes bytes, const char *file);

/* Makes `by_id`. */
bool sn_svg_index_ids(svg_document *document);

const char *sn_svg_attribute(const svg_element *element, const char *name);
const char *sn_svg_href(const svg_element *element);

/* The element of this file that an address such as "#id" names, or NULL. */
const svg_element *sn_svg_resolve(const svg_document *document, const char *address, size_t length);
const svg_element *sn_svg_href_target(const svg_document *document, const svg_element *element);

/* Whether it is an SVG element with one of these tags, which are separated by single spaces. */
bool sn_svg_is(const svg_element *element, const char *tags);

/* Whether a list separated by white space has a word, in the same case. */
bool sn_svg_has_word(const char *list, const char *word);

/* Both work in place. The second decodes %XX and returns the new length. */
char *sn_svg_trim(char *text);
size_t sn_svg_unescape(char *text);

/* "#id", or the line. */
sn_phrase sn_svg_place(const svg_element *element);

/* Says nothing once there have been SVG_MAX_WARNINGS. `element` may be NULL. */
void sn_svg_warn(svg_document *document, const svg_element *element, const char *format, ...)
    SN_PRINTF(3, 4);
void sn_svg_warn_invalid(svg_document *document, const svg_element *element, const char *name,
                         const char *value);
bool sn_svg_fail(const svg_document *document, const svg_element *element, const char *format, ...)
    SN_PRINTF(3, 4);

/* The licence or rights in the metadata, or NULL. It belongs to the document. */
const char *sn_svg_licence(const svg_document *document);

#endif
