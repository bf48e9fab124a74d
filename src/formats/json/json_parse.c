/* From text to a tree, and from a node back to its place. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "formats/json/json.h"
#include "formats/json/json_plain.h"

static void delete_tree(void *root)
{
    cJSON_Delete(root);
}

static const char *explain_syntax(const char *text, const char *at)
{
    int depth = 0;
    int depth_at_fault = 0;
    bool in_string = false;
    const char *last = NULL; /* the last character before the fault that is not a space */
    for (const char *c = text; *c; c++) {
        if (c < at && !sn_is_space(*c)) {
            last = c;
            depth_at_fault = depth;
        }
        if (in_string && *c == '\\' && c[1]) {
            c++;
        } else if (*c == '"') {
            in_string = !in_string;
        } else if (!in_string) {
            depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
        }
    }
    const char *word = at + (*at == '-');
    if (sn_starts_with_word(word, "nan") || sn_starts_with_word(word, "inf")) {
        return "the number is not finite; give a real one";
    }
    if (!*sn_skip_spaces(text)) {
        return "the input is empty; if it comes from a pipe, see the error of the command before";
    }
    if (!strchr("{[/", *sn_skip_spaces(text))) {
        return "this is not a JSON document; check that it is the right file";
    }
    if (depth_at_fault >= CJSON_NESTING_LIMIT - 1) {
        return "the JSON is nested past the limit of 1000 deep; check that it is the right file";
    }
    if (depth > 0) {
        return "the JSON is cut off, or a bracket or quote is not closed; complete it or write it "
               "again";
    }
    if (*at == '/' || (last && *last == '/')) {
        return "JSON has no comments; remove this one";
    }
    return "this is not valid JSON; look for a missing or extra comma, quote or bracket";
}

static void fail_at(sn_context *cx, const char *file, long line, const char *text, const char *at,
                    const char *problem)
{
    const char *line_start = text;
    for (const char *c = text; c < at; c++) {
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    }
    sn_fail(cx, file, sn_phrase_of("%ld:%ld", line, (long)(at - line_start) + 1).text, "%s",
            problem);
}

/* cJSON would cut a text short at \u0000 or at a broken escape. */
static const char *find_bad_escape(const char *text)
{
    for (const char *at = strchr(text, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
        if (at[1] == 'u' &&
            (strspn(at + 2, "0123456789abcdefABCDEF") < 4 || strncmp(at + 2, "0000", 4) == 0)) {
            return at;
        }
    }
    return NULL;
}

/* Reads any JSON, and says what is wrong with a text that is not. */
static cJSON *parse_with_library(sn_context *cx, sn_context *scratch, const char *text,
                                 const char *file, long first_line)
{
    const char *fault = find_bad_escape(text);
    if (fault) {
        fail_at(cx, file, first_line, text, fault,
                "this \\u escape is not a character; write a backslash as \\\\");
        return NULL;
    }
    cJSON *root = cJSON_ParseWithOpts(text, &fault, true);
    if (!root) {
        fault = fault ? fault : text;
        fail_at(cx, file, first_line, text, fault, explain_syntax(text, fault));
    }
    return root && sn_defer(scratch, delete_tree, root) ? root : NULL;
}

sn_json sn_json_parse(sn_context *cx, sn_context *scratch, const char *text, const char *file,
                      long first_line)
{
    sn_json_document *document = SN_NEW(scratch, sn_json_document, 1);
    if (!document) {
        return (sn_json){0};
    }
    const cJSON *root = sn_json_parse_plain(scratch, text);
    if (!root && !sn_failed(scratch)) {
        root = parse_with_library(cx, scratch, text, file, first_line);
    }
    if (!root) {
        return (sn_json){0};
    }
    *document = (sn_json_document){.cx = cx, .file = file, .prefix = "", .root = root};
    return (sn_json){.document = document, .node = root};
}

sn_json sn_json_parse_file(sn_context *cx, sn_context *scratch, sn_bytes bytes, const char *file)
{
    const char *text = bytes.data ? sn_decode_text(scratch, bytes, file) : NULL;
    const sn_json root = text ? sn_json_parse(cx, scratch, text, file, 1) : (sn_json){0};
    if (root.node && !cJSON_IsObject(root.node)) {
        sn_fail(cx, file, "1",
                "expected a JSON object with a \"schema\"; check that it is the right file");
        return (sn_json){0};
    }
    return root;
}

static sn_phrase extend_path(const char *path, const char *key, int index)
{
    return key ? sn_phrase_of("%s%s%s", path, *path ? "." : "", key)
               : sn_phrase_of("%s[%d]", path, index);
}

static bool holds(const cJSON *tree, const cJSON *node)
{
    for (const cJSON *child = tree->child; child && tree != node; child = child->next) {
        if (holds(child, node)) {
            return true;
        }
    }
    return tree == node;
}

sn_phrase sn_json_place(sn_json json)
{
    const cJSON *wanted = json.node ? json.node : json.parent;
    sn_phrase path = sn_phrase_of("%s", json.document->prefix);
    for (const cJSON *at = json.document->root; wanted && at && at != wanted;) {
        int index = 0;
        for (at = at->child; at && !holds(at, wanted); at = at->next) {
            index++;
        }
        path = at ? extend_path(path.text, at->string, index) : path;
    }
    return json.node || !json.key ? path : extend_path(path.text, json.key, 0);
}

bool sn_json_fail(sn_json json, const char *format, ...)
{
    if (sn_json_failed(json)) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    sn_fail_v(json.document->cx, json.document->file, sn_json_place(json).text, format, arguments);
    va_end(arguments);
    return false;
}
