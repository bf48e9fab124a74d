#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include "late/late.h"

static const char LIBRARY[] = XML2_SONAME;

/* clang-format off */
LATE(xmlStructuredErrorFunc *, __xmlStructuredError, (void), ())
LATE(void **, __xmlStructuredErrorContext, (void), ())
LATE(xmlParserCtxtPtr, xmlCreateMemoryParserCtxt, (const char *buffer, int size), (buffer, size))
LATE(int, xmlCtxtUseOptions, (xmlParserCtxtPtr ctxt, int options), (ctxt, options))
LATE(void, xmlFreeDoc, (xmlDocPtr cur), (cur))
LATE(void, xmlFreeEnumeration, (xmlEnumerationPtr cur), (cur))
LATE(void, xmlFreeParserCtxt, (xmlParserCtxtPtr ctxt), (ctxt))
LATE(xmlEntityPtr, xmlGetDocEntity, (const xmlDoc *doc, const xmlChar *name), (doc, name))
LATE(long, xmlGetLineNo, (const xmlNode *node), (node))
LATE(xmlAttrPtr, xmlHasProp, (const xmlNode *node, const xmlChar *name), (node, name))
LATE(void, xmlInitParser, (void), ())
LATE(int, xmlParseDocument, (xmlParserCtxtPtr ctxt), (ctxt))
LATE(xmlDocPtr, xmlReadMemory,
     (const char *buffer, int size, const char *URL, const char *encoding, int options),
     (buffer, size, URL, encoding, options))
LATE(void, xmlSAX2EntityDecl,
     (void *ctx, const xmlChar *name, int type, const xmlChar *publicId, const xmlChar *systemId,
      xmlChar *content),
     (ctx, name, type, publicId, systemId, content))
LATE(int, xmlSAX2GetLineNumber, (void *ctx), (ctx))
LATE(void, xmlSAX2InternalSubset,
     (void *ctx, const xmlChar *name, const xmlChar *ExternalID, const xmlChar *SystemID),
     (ctx, name, ExternalID, SystemID))
LATE(void, xmlSAX2StartDocument, (void *ctx), (ctx))
LATE(void, xmlSetStructuredErrorFunc, (void *ctx, xmlStructuredErrorFunc handler), (ctx, handler))
LATE(void, xmlStopParser, (xmlParserCtxtPtr ctxt), (ctxt))
LATE(const xmlChar *, xmlStrchr, (const xmlChar *str, xmlChar val), (str, val))
LATE(int, xmlStrlen, (const xmlChar *str), (str))
/* clang-format on */
