/* From bytes to elements, through libxml2's event interface.
 *
 * Entities must be expanded, since Illustrator names its namespaces with them. An external one is
 * refused where it is declared and the external DTD is never asked for, so the parser has nothing
 * to open. XML_PARSE_HUGE, needed for embedded pictures, lifts libxml2's limits; ours stand in. */
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <string.h>

#include "formats/svg/document.h"
#include "formats/svg/xml_input.h"

enum {
    MAX_ATTRIBUTE_DECLARATIONS = 64,
    FIELDS_PER_ATTRIBUTE = 5, /* libxml2 gives name, prefix, namespace, value, end of value */
};

typedef struct loader {
    svg_document *document;
    xmlParserCtxt *parser;
    int skipped_lines;
    bool lacks_namespace; /* the root names none, so elements with none are SVG's */
    svg_element *open, *last_closed;
    int depth;
    int attribute_declarations;
    size_t expanded;
} loader;

/* Callbacks get a parser, which inside an entity is not the document's own. */
static loader *loader_of(void *parser)
{
    return ((xmlParserCtxt *)parser)->_private;
}

static int current_line(const loader *self)
{
    return self->skipped_lines + xmlSAX2GetLineNumber(self->parser);
}

static void stop(xmlParserCtxt *parser)
{
    parser->wellFormed = 0;
    xmlStopParser(parser);
}

SN_PRINTF(2, 3) static void refuse(void *parser, const char *format, ...)
{
    const loader *self = loader_of(parser);
    va_list arguments;
    va_start(arguments, format);
    sn_fail_v(self->document->cx, self->document->file, sn_phrase_of("%d", current_line(self)).text,
              format, arguments);
    va_end(arguments);
    stop(parser);
}

static bool expand(void *parser, size_t bytes)
{
    loader *self = loader_of(parser);
    self->expanded += bytes;
    if (self->expanded > SVG_MAX_EXPANSION_BYTES) {
        refuse(
            parser,
            "entities and defaults expand past the limit of %d MB; save the drawing as plain SVG",
            SVG_MAX_EXPANSION_BYTES >> 20);
    }
    return self->expanded <= SVG_MAX_EXPANSION_BYTES;
}

static void on_entity_declaration(void *parser, const xmlChar *name, int type,
                                  const xmlChar *public_id, const xmlChar *system_id,
                                  xmlChar *content)
{
    if (type != XML_INTERNAL_GENERAL_ENTITY || !content) {
        refuse(parser,
               "the entity \"%.60s\" is an external or parameter entity, which is never read; put "
               "its text in the file",
               name);
    } else if (xmlStrlen(content) > SVG_MAX_ENTITY_BYTES || xmlStrchr(content, '&')) {
        refuse(parser,
               "the entity \"%.60s\" holds another entity or more than %d bytes; save the drawing "
               "as plain SVG",
               name, SVG_MAX_ENTITY_BYTES);
    } else {
        xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
    }
}

static xmlEntity *on_entity(void *parser, const xmlChar *name)
{
    xmlEntity *entity = xmlGetDocEntity(loader_of(parser)->parser->myDoc, name);
    return entity && expand(parser, (size_t)entity->length) ? entity : NULL;
}

/* The parser applies defaults by itself, at a cost to every element that grows with their number.
 */
static void on_attribute_declaration(void *parser, const xmlChar *element, const xmlChar *name,
                                     int type, int presence, const xmlChar *value,
                                     xmlEnumeration *choices)
{
    (void)element, (void)name, (void)type, (void)presence;
    xmlFreeEnumeration(choices);
    if (value && ++loader_of(parser)->attribute_declarations > MAX_ATTRIBUTE_DECLARATIONS) {
        refuse(parser, "the DOCTYPE gives more than %d defaults; save the drawing as plain SVG",
               MAX_ATTRIBUTE_DECLARATIONS);
    }
}

static const char *usual_prefix(const char *prefix, const char *space)
{
    static const svg_attribute KNOWN[] = {
        {"xlink", "http://www.w3.org/1999/xlink"},
        {"inkscape", "http://www.inkscape.org/namespaces/inkscape"},
        {"serif", "http://www.serif.com/"},
        {"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
    };
    for (int i = 0; space && i < SN_COUNT(KNOWN); i++) {
        if (strcmp(space, KNOWN[i].value) == 0) {
            return KNOWN[i].name;
        }
    }
    return prefix;
}

static bool copy_attribute(sn_context *cx, const char *const *fields, svg_attribute *attribute)
{
    const char *prefix = usual_prefix(fields[1], fields[2]);
    char *value = sn_copy_span(cx, fields[3], (size_t)(fields[4] - fields[3]));
    attribute->name =
        prefix ? sn_format(cx, "%s:%s", prefix, fields[0]) : sn_copy_text(cx, fields[0]);
    attribute->value = value ? sn_svg_trim(value) : NULL;
    return attribute->name && attribute->value;
}

static bool copy_attributes(void *parser, svg_element *element, int count, int defaulted,
                            const char *const *fields)
{
    sn_context *cx = loader_of(parser)->document->cx;
    element->attributes = SN_NEW(cx, svg_attribute, count);
    if (!element->attributes) {
        return false;
    }
    for (int i = 0; i < count; i++, fields += FIELDS_PER_ATTRIBUTE) {
        const size_t added =
            i < count - defaulted ? 0 : sizeof(svg_attribute) + (size_t)(fields[4] - fields[3]);
        if (!expand(parser, added) || !copy_attribute(cx, fields, &element->attributes[i])) {
            return false;
        }
    }
    element->attribute_count = count;
    const char *id = sn_svg_attribute(element, "id");
    element->id = id && *id ? id : NULL;
    return true;
}

static svg_element *open_element(loader *self, const char *tag)
{
    svg_document *document = self->document;
    svg_element *element = SN_NEW(document->cx, svg_element, 1);
    if (!element || !SN_PUSH(document->cx, &document->elements, element)) {
        return NULL;
    }
    element->tag = sn_copy_text(document->cx, tag);
    element->line = current_line(self);
    element->index = document->elements.count - 1;
    element->parent = self->open;
    element->previous = self->last_closed;
    if (element->previous) {
        element->previous->next = element;
    } else if (element->parent) {
        element->parent->first_child = element;
    } else {
        document->root = element;
    }
    self->open = element;
    self->last_closed = NULL;
    self->depth++;
    return element->tag ? element : NULL;
}

static void on_start(void *parser, const xmlChar *tag, const xmlChar *prefix, const xmlChar *space,
                     int space_count, const xmlChar **spaces, int count, int defaulted,
                     const xmlChar **fields)
{
    (void)space_count, (void)spaces;
    loader *self = loader_of(parser);
    if (self->depth == SVG_MAX_DEPTH || self->document->elements.count == SVG_MAX_ELEMENTS ||
        count > SVG_MAX_ATTRIBUTES) {
        refuse(parser,
               "the file is past the limits of %d elements, nested %d deep, with %d attributes "
               "each; simplify the drawing",
               SVG_MAX_ELEMENTS, SVG_MAX_DEPTH, SVG_MAX_ATTRIBUTES);
        return;
    }
    svg_element *element = open_element(self, (const char *)tag);
    if (!element ||
        !copy_attributes(parser, element, count, defaulted, (const char *const *)fields)) {
        stop(parser);
        return;
    }
    self->lacks_namespace |= !element->parent && !space;
    element->is_svg = space ? strcmp((const char *)space, "http://www.w3.org/2000/svg") == 0
                            : self->lacks_namespace && !prefix;
}

static void on_end(void *parser, const xmlChar *tag, const xmlChar *prefix, const xmlChar *space)
{
    (void)tag, (void)prefix, (void)space;
    loader *self = loader_of(parser);
    if (self->open) {
        self->open->end = self->document->elements.count;
        self->last_closed = self->open;
        self->open = self->open->parent;
        self->depth--;
    }
}

static void on_text(void *parser, const xmlChar *text, int length)
{
    const loader *self = loader_of(parser);
    svg_element *element = self->open;
    while (element && !element->text.items && length > 0 && sn_is_space((char)*text)) {
        text++;
        length--;
    }
    if (!element || length == 0) {
        return;
    }
    if (!SN_RESERVE(self->document->cx, &element->text, element->text.count + length + 1) ||
        !element->text.items) {
        stop(parser);
        return;
    }
    memcpy(element->text.items + element->text.count, text, (size_t)length);
    element->text.count += length;
    element->text.items[element->text.count] = '\0';
}

static void on_instruction(void *parser, const xmlChar *target, const xmlChar *data)
{
    (void)data;
    if (strcmp((const char *)target, "xml-stylesheet") == 0) {
        sn_svg_warn(loader_of(parser)->document, NULL,
                    "a linked style sheet is never read; put its rules in a <style> element");
    }
}

/* Lesser errors, such as an undeclared prefix, leave the meaning plain. */
static void on_error(void *parser, xmlError *error)
{
    const loader *self = loader_of(parser);
    if (error->code == XML_ERR_NO_MEMORY) {
        sn_fail_memory(self->document->cx);
    } else if (error->level == XML_ERR_FATAL || error->code == XML_WAR_UNDECLARED_ENTITY) {
        const char *message = error->message ? error->message : "";
        sn_fail(self->document->cx, self->document->file,
                sn_phrase_of("%d", current_line(self)).text,
                "malformed XML: %.*s; mend it or export the drawing again",
                (int)strcspn(message, "\n"), message);
    }
}

/* What libxml2 would print, having no parser at hand, also reaches on_error() as a fatal error. */
static void ignore_error(void *user, xmlError *error)
{
    (void)user, (void)error;
}

static void parse(loader *self, sn_bytes xml, int options)
{
    xmlInitParser();
    xmlParserCtxt *parser = xmlCreateMemoryParserCtxt((const char *)xml.data, (int)xml.size);
    if (!parser) {
        sn_fail_memory(self->document->cx);
        return;
    }
    xmlCtxtUseOptions(parser, options | XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE);
    *parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startDocument = xmlSAX2StartDocument,
        .internalSubset = xmlSAX2InternalSubset,
        .entityDecl = on_entity_declaration,
        .getEntity = on_entity,
        .attributeDecl = on_attribute_declaration,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .processingInstruction = on_instruction,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    parser->_private = self;
    self->parser = parser;

    const xmlStructuredErrorFunc handler = xmlStructuredError;
    void *handler_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)ignore_error);
    xmlParseDocument(parser);
    xmlSetStructuredErrorFunc(handler_user, handler);
    if (!parser->wellFormed || !self->document->root || self->open) {
        refuse(parser, "malformed XML; mend it or export the drawing again");
    }
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
}

static bool read_elements(loader *self, sn_bytes bytes)
{
    svg_document *document = self->document;
    SN_SCRATCH(scratch, document->cx);
    const sn_xml_input text = sn_xml_input_of(&scratch, bytes, document->file);
    if (!text.bytes.data) {
        return false;
    }
    self->skipped_lines = text.skipped_lines;
    document->size = text.bytes.size;
    /* Editors change a file's encoding and leave its label, so the label is the last resort. */
    parse(self, text.bytes, text.is_utf8 ? XML_PARSE_IGNORE_ENC : 0);
    return !sn_failed(&scratch);
}

svg_document *sn_xml_load(sn_context *cx, sn_bytes bytes, const char *file)
{
    svg_document *document = SN_NEW(cx, svg_document, 1);
    if (!document) {
        return NULL;
    }
    *document = (svg_document){.cx = cx, .file = file};
    loader self = {.document = document};
    return read_elements(&self, bytes) && document->root ? document : NULL;
}

svg_document *sn_svg_load(sn_context *cx, sn_bytes bytes, const char *file)
{
    svg_document *document = sn_xml_load(cx, bytes, file);
    if (!document) {
        return NULL;
    }
    if (!sn_svg_is(document->root, "svg")) {
        sn_svg_fail(document, document->root,
                    "the root element <%.60s> is not SVG's <svg>; export the drawing as SVG",
                    document->root->tag);
        return NULL;
    }
    return sn_svg_index_ids(document) ? document : NULL;
}
