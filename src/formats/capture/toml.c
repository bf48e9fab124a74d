#include "formats/capture/toml.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

typedef struct converter {
    sn_context *cx;
    const char *file;
    const char *at;
    int line;
    SN_LIST(char) json;
} converter;

static bool put(converter *self, const char *text)
{
    while (*text != '\0' && SN_PUSH(self->cx, &self->json, *text)) {
        text++;
    }
    return *text == '\0';
}

static bool refuse(const converter *self, const char *expected)
{
    return sn_fail(self->cx, self->file, sn_phrase_of("%d", self->line).text,
                   "expected %s; give a calibration as TOML or JSON", expected);
}

static void skip_blanks(converter *self)
{
    while (sn_is_space(*self->at) || *self->at == '#') {
        if (*self->at == '\n') {
            self->line++;
            put(self, "\n");
        }
        self->at += *self->at == '#' ? strcspn(self->at, "\n") : 1;
    }
}

/* Quotes the text up to one of `stops`, without the blanks and quotes at its ends. */
static bool put_text_until(converter *self, const char *stops)
{
    const char *start = self->at;
    const char *end = self->at += strcspn(start, stops);
    while (start < end && strchr(" \t\"'", *start)) {
        start++;
    }
    while (start < end && strchr(" \t\"'", end[-1])) {
        end--;
    }
    put(self, "\"");
    for (; start < end; start++) {
        const char escaped[] = {'\\', *start, '\0'};
        put(self, *start == '"' || *start == '\\' ? escaped : escaped + 1);
    }
    return put(self, "\"") && *self->at == stops[0];
}

static bool put_scalar(converter *self)
{
    if (*self->at == '"' || *self->at == '\'') {
        const char stops[] = {*self->at++, '\n', '\0'};
        const bool closed = put_text_until(self, stops);
        self->at += closed;
        return closed || refuse(self, "a closing quote");
    }
    const char *flag = sn_lower(*self->at) == 't' ? "true" : "false";
    if (sn_starts_with_word(self->at, flag)) {
        self->at += strlen(flag);
        return put(self, flag);
    }
    double value = 0;
    char number[SN_NUMBER_SIZE];
    if (!sn_scan_number(&self->at, &value)) {
        return refuse(self, "a number, a string or an array");
    }
    sn_print_number(number, value, SN_EXACT);
    return put(self, number);
}

static bool put_value(converter *self, int depth)
{
    enum {
        DEEPEST = 8
    };
    skip_blanks(self);
    if (*self->at != '[' || depth == DEEPEST) {
        return put_scalar(self);
    }
    self->at++;
    put(self, "[");
    skip_blanks(self);
    for (const char *separator = ""; *self->at != ']'; separator = ",") {
        if (!put(self, separator) || !put_value(self, depth + 1)) {
            return false;
        }
        skip_blanks(self);
        if (*self->at != ',' && *self->at != ']') {
            return refuse(self, "a comma or a closing bracket");
        }
        self->at += *self->at == ',';
        skip_blanks(self);
    }
    self->at++;
    return put(self, "]");
}

static bool put_table(converter *self)
{
    self->at++;
    if (!put(self, "},") || !put_text_until(self, "]\n")) {
        return refuse(self, "a closing bracket");
    }
    self->at++;
    return put(self, ":{");
}

static bool put_member(converter *self, bool is_first)
{
    if (!put(self, is_first ? "" : ",") || !put_text_until(self, "=\n")) {
        return refuse(self, "\"key = value\"");
    }
    self->at++;
    return put(self, ":") && put_value(self, 0);
}

const char *sn_toml_as_json(sn_context *cx, const char *text, const char *file)
{
    converter self = {.cx = cx, .file = file, .at = text, .line = 1};
    bool is_first = true;
    put(&self, "{\"\":{");
    for (skip_blanks(&self); *self.at != '\0'; skip_blanks(&self)) {
        const bool is_table = *self.at == '[';
        if (!(is_table ? put_table(&self) : put_member(&self, is_first))) {
            return NULL;
        }
        is_first = is_table;
    }
    return put(&self, "}}") && SN_PUSH(cx, &self.json, '\0') ? self.json.items : NULL;
}
