#include "formats/json/json_plain.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "sinew/vector.h"

enum {
    MOST_DEPTH = 64,
    NODES_IN_A_BLOCK = 256,
    BYTES_IN_A_BLOCK = 4096,
};

typedef struct parser {
    sn_context *cx;
    const char *at;
    /* What is left of the blocks from which nodes and texts are cut. */
    cJSON *spare_nodes;
    int spare_node_count;
    char *spare_text;
    size_t spare_text_size;
} parser;

static cJSON *new_node(parser *self)
{
    if (self->spare_node_count == 0) {
        self->spare_nodes = SN_NEW(self->cx, cJSON, NODES_IN_A_BLOCK);
        if (!self->spare_nodes) {
            return NULL;
        }
        self->spare_node_count = NODES_IN_A_BLOCK;
    }
    self->spare_node_count--;
    return self->spare_nodes++;
}

/* Zeroed. */
static char *new_text(parser *self, size_t size)
{
    if (size > BYTES_IN_A_BLOCK / 8) {
        return SN_NEW(self->cx, char, size);
    }
    if (size > self->spare_text_size) {
        self->spare_text = SN_NEW(self->cx, char, BYTES_IN_A_BLOCK);
        if (!self->spare_text) {
            return NULL;
        }
        self->spare_text_size = BYTES_IN_A_BLOCK;
    }
    char *text = self->spare_text;
    self->spare_text += size;
    self->spare_text_size -= size;
    return text;
}

static char peek(parser *self)
{
    while (*self->at == ' ' || *self->at == '\n' || *self->at == '\r' || *self->at == '\t') {
        self->at++;
    }
    return *self->at;
}

static bool accept(parser *self, char c)
{
    const bool found = peek(self) == c;
    self->at += found;
    return found;
}

static bool unescape(char *text)
{
    static const char LETTERS[] = "\"\\/bfnrt";
    static const char MEANINGS[] = "\"\\/\b\f\n\r\t";
    char *out = text;
    for (const char *at = text; *at; at++) {
        if (*at != '\\') {
            *out++ = *at;
            continue;
        }
        const char *letter = strchr(LETTERS, *++at);
        if (!letter) {
            return false;
        }
        *out++ = MEANINGS[letter - LETTERS];
    }
    *out = '\0';
    return true;
}

static char *parse_text(parser *self)
{
    if (!accept(self, '"')) {
        return NULL;
    }
    const char *start = self->at;
    const char *end = start + strcspn(start, "\"\\");
    const bool has_escapes = *end == '\\';
    while (*end == '\\' && end[1]) {
        end += 2 + strcspn(end + 2, "\"\\");
    }
    char *text = *end == '"' ? new_text(self, (size_t)(end - start) + 1) : NULL;
    if (!text) {
        return NULL;
    }
    memcpy(text, start, (size_t)(end - start));
    self->at = end + 1;
    return !has_escapes || unescape(text) ? text : NULL;
}

static bool parse_number(parser *self, cJSON *node)
{
    const bool scanned = sn_scan_number(&self->at, &node->valuedouble);
    node->type = cJSON_Number;
    node->valueint = (int)sn_clamp(node->valuedouble, INT_MIN, INT_MAX);
    return scanned;
}

static bool parse_word(parser *self, const char *word, int type, cJSON *node)
{
    const bool found = strncmp(self->at, word, strlen(word)) == 0;
    self->at += found ? strlen(word) : 0;
    node->type = type;
    node->valueint = type == cJSON_True;
    return found;
}

static bool parse_value(parser *self, cJSON *node, int depth);

static bool parse_key(parser *self, cJSON *member)
{
    member->string = parse_text(self);
    return member->string && accept(self, ':');
}

static bool parse_items(parser *self, cJSON *container, int depth)
{
    const bool is_object = *self->at++ == '{';
    const char closing = is_object ? '}' : ']';
    container->type = is_object ? cJSON_Object : cJSON_Array;
    if (accept(self, closing)) {
        return true;
    }
    cJSON *last = NULL;
    do {
        cJSON *item = new_node(self);
        if (!item || (is_object && !parse_key(self, item)) || !parse_value(self, item, depth + 1)) {
            return false;
        }
        *(last ? &last->next : &container->child) = item;
        item->prev = last;
        last = item;
    } while (accept(self, ','));
    container->child->prev = last;
    return accept(self, closing);
}

static bool parse_value(parser *self, cJSON *node, int depth)
{
    const char first = peek(self);
    if (first == '-' || sn_is_digit(first)) {
        return parse_number(self, node);
    }
    switch (first) {
    case '{':
    case '[':
        return depth < MOST_DEPTH && parse_items(self, node, depth);
    case '"':
        node->type = cJSON_String;
        node->valuestring = parse_text(self);
        return node->valuestring != NULL;
    case 't':
        return parse_word(self, "true", cJSON_True, node);
    case 'f':
        return parse_word(self, "false", cJSON_False, node);
    default:
        return parse_word(self, "null", cJSON_NULL, node);
    }
}

cJSON *sn_json_parse_plain(sn_context *cx, const char *text)
{
    parser self = {.cx = cx, .at = text};
    cJSON *root = new_node(&self);
    return root && parse_value(&self, root, 0) && peek(&self) == '\0' ? root : NULL;
}
