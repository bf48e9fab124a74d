/* Reading Rhubarb's XML. */
#include <string.h>

#include <libxml/parser.h>

#include "base/number.h"
#include "formats/speech/draft.h"

static void free_document(void *document)
{
    xmlFreeDoc(document);
}

static const xmlNode *element_from(const xmlNode *node, const char *name)
{
    while (node &&
           !(node->type == XML_ELEMENT_NODE && sn_same_word((const char *)node->name, name))) {
        node = node->next;
    }
    return node;
}

static sn_phrase text_within(const xmlNode *children)
{
    const bool is_text = children && children->type == XML_TEXT_NODE;
    sn_phrase text = sn_phrase_of("%s", is_text ? (const char *)children->content : "");
    return sn_phrase_of("%s", sn_trim_in_place(text.text));
}

static bool time_attribute(const xmlNode *cue, const char *name, double *time)
{
    const xmlAttr *attribute = xmlHasProp(cue, (const xmlChar *)name);
    return attribute && sn_parse_number(text_within(attribute->children).text, time);
}

bool sn_cue_xml_read(sn_draft *draft, const char *text)
{
    SN_SCRATCH(scratch, draft->cx);
    /* Without a document type there are no entities to expand or fetch. */
    const int options = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                        XML_PARSE_IGNORE_ENC | XML_PARSE_BIG_LINES;
    xmlDoc *document = strstr(text, "<!DOCTYPE")
                           ? NULL
                           : xmlReadMemory(text, (int)strlen(text), NULL, "UTF-8", options);
    if (document && !sn_defer(&scratch, free_document, document)) {
        return false;
    }
    const xmlNode *root = document ? element_from(document->children, "rhubarbResult") : NULL;
    const xmlNode *list = root ? element_from(root->children, "mouthCues") : NULL;
    if (!list) {
        return sn_fail(draft->cx, draft->file, NULL,
                       "this XML is damaged, or no <rhubarbResult> with <mouthCues>; give "
                       "Rhubarb's own file, or a transcript in another format");
    }
    for (const xmlNode *cue = element_from(list->children, "mouthCue"); cue;
         cue = element_from(cue->next, "mouthCue")) {
        const sn_phrase place = sn_line_place((int)xmlGetLineNo(cue));
        double start = 0;
        double end = 0;
        if (!time_attribute(cue, "start", &start) || !time_attribute(cue, "end", &end)) {
            return sn_fail(draft->cx, draft->file, place.text,
                           "this cue's times cannot be read; give its start and end in seconds");
        }
        if (!sn_draft_add_cue(draft, place.text, start, end, text_within(cue->children).text,
                              false)) {
            return false;
        }
    }
    return true;
}
