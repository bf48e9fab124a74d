/* Reads style sheets, `style` and presentation attributes, and settles which declarations win. */
#include <string.h>

#include "formats/svg/selector.h"
#include "formats/svg/style.h"

/* Priorities. An attribute has 0, and a rule has its selector's specificity above FROM_SHEET. */
#define FROM_SHEET (UINT64_C(1) << 32)
#define FROM_STYLE (UINT64_C(1) << 33)
#define IMPORTANT (UINT64_C(1) << 34)

enum {
    MOST_SUBSTITUTIONS = 16
};

typedef struct cascade {
    svg_document *document;
    svg_matcher matcher;
    SN_LIST(svg_declaration) block; /* the declarations last parsed; they grow in matcher.cx */
} cascade;

static void blank_comments(char *text)
{
    char quote = 0;
    for (char *at = text; *at; at++) {
        if (quote) {
            quote = (char)(*at == quote || *at == '\n' ? 0 : quote);
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            memset(at, ' ', end ? (size_t)(end + 2 - at) : strlen(at));
        } else if (strncmp(at, "<!--", 4) == 0 || strncmp(at, "-->", 3) == 0) {
            memset(at, ' ', *at == '<' ? 4 : 3);
        }
    }
}

/* Ends the text at the first of `stops` outside quotes and brackets, and moves the cursor past it.
 * Returns the piece, trimmed; `found` may be NULL. */
static char *cut(char **cursor, const char *stops, char *found)
{
    char *start = *cursor;
    char *at = start;
    char quote = 0;
    for (int depth = 0; *at && (quote || depth > 0 || !strchr(stops, *at)); at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (quote) {
            quote = (char)(*at == quote || *at == '\n' ? 0 : quote);
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else {
            depth += (strchr("([{", *at) != NULL) - (depth > 0 && strchr(")]}", *at));
        }
    }
    if (found) {
        *found = *at;
    }
    *cursor = at + (*at != '\0');
    *at = '\0';
    return sn_svg_trim(start);
}

static bool uses_variable(const char *value)
{
    return sn_starts_with_word(value, "var(");
}

static bool is_usable(svg_property property, const char *value)
{
    /* Values are parsed again wherever they apply, so their length is limited. */
    return strlen(value) < SVG_MAX_VALUE_BYTES &&
           (uses_variable(value) || sn_svg_value_is_valid(property, value));
}

static void add_to_block(cascade *self, const svg_element *place, svg_declaration declared)
{
    if (declared.property == SVG_UNKNOWN || !*declared.value) {
        return;
    }
    const bool is_effect = declared.property == SVG_MASK || declared.property == SVG_FILTER;
    if (is_effect && strlen(declared.value) >= SVG_MAX_VALUE_BYTES) {
        declared.value = "url(data:)"; /* still an effect, to be refused and not ignored */
    }
    if (is_usable(declared.property, declared.value)) {
        (void)SN_PUSH(self->matcher.cx, &self->block, declared);
        return;
    }
    /* Figma follows an sRGB colour with the same one in a wider gamut. */
    const bool has_fallback =
        self->block.count > 0 &&
        self->block.items[self->block.count - 1].property == declared.property;
    if (!has_fallback || !sn_starts_with_word(declared.value, "color(")) {
        sn_svg_warn_invalid(self->document, place, declared.name, declared.value);
    }
}

/* Cuts `text` up in place, and adds its declarations to the block. */
static void parse_declarations(cascade *self, const svg_element *place, char *text,
                               uint64_t priority)
{
    while (*text) {
        char *rest = cut(&text, ";", NULL);
        char colon = 0;
        const char *name = cut(&rest, ":", &colon);
        const char *value = cut(&rest, "!", NULL);
        const bool is_important = sn_same_word(sn_svg_trim(rest), "important");
        svg_declaration declared = {sn_svg_property_named(name, false), name, value,
                                    priority | (is_important ? IMPORTANT : 0)};
        if (*name && !colon) {
            sn_svg_warn_invalid(self->document, place, "the declaration", name);
        } else if (sn_same_word(name, "marker")) {
            for (int marker = SVG_MARKER_START; marker <= SVG_MARKER_END; marker++) {
                declared.property = (svg_property)marker;
                add_to_block(self, place, declared);
            }
        } else {
            add_to_block(self, place, declared);
        }
    }
}

static svg_declaration *find_declaration(cascade *self, const svg_element *element,
                                         svg_property property, const char *name)
{
    self->matcher.steps += 1 + element->declarations.count / 4;
    for (int i = 0; i < element->declarations.count; i++) {
        svg_declaration *held = &element->declarations.items[i];
        if (held->property == property &&
            (property != SVG_VARIABLE || strcmp(held->name, name) == 0)) {
            return held;
        }
    }
    return NULL;
}

/* Whether to go on. */
static bool check_steps(const cascade *self, const svg_element *place)
{
    if (self->matcher.steps > SVG_MAX_MATCHING_STEPS) {
        sn_svg_fail(
            self->document, place,
            "the styles take more than %d steps to apply; export with presentation attributes",
            SVG_MAX_MATCHING_STEPS);
    }
    return !sn_failed(self->document->cx);
}

static void apply_block(cascade *self, svg_element *element, uint32_t specificity)
{
    for (int i = 0; i < self->block.count && check_steps(self, element); i++) {
        svg_declaration declared = self->block.items[i];
        declared.priority += specificity;
        svg_declaration *held = find_declaration(self, element, declared.property, declared.name);
        if (!held) {
            (void)SN_PUSH(self->document->cx, &element->declarations, declared);
        } else if (declared.priority >= held->priority) {
            *held = declared;
        }
    }
}

static void apply_rule(cascade *self, const svg_element *sheet, char *selectors, char *body)
{
    self->block.count = 0;
    parse_declarations(self, sheet, body, FROM_SHEET);
    while (*selectors && self->block.count > 0 && check_steps(self, sheet)) {
        SN_SCRATCH(scratch, self->document->cx);
        const char *text = cut(&selectors, ",", NULL);
        svg_selector selector;
        if (!sn_svg_parse_selector(&scratch, text, &selector)) {
            sn_svg_warn_invalid(self->document, sheet, "the selector", text);
        } else if (sn_svg_match(&self->matcher, &selector)) {
            for (int i = 0; i < self->matcher.matches.count; i++) {
                apply_block(self, self->document->elements.items[self->matcher.matches.items[i]],
                            selector.specificity);
            }
        }
    }
}

static bool is_our_medium(const char *media)
{
    return !media || !*media || sn_word_index("all screen", sn_skip_spaces(media)) >= 0;
}

static void apply_sheet(cascade *self, const svg_element *sheet, char *text, bool is_nested)
{
    while (*text && check_steps(self, sheet)) {
        char end = 0;
        char *head = cut(&text, *sn_skip_spaces(text) == '@' ? "{;" : "{", &end);
        char *body = end == '{' ? cut(&text, "}", NULL) : NULL;
        if (body && *head != '@') {
            apply_rule(self, sheet, head, body);
        } else if (body && !is_nested && sn_starts_with_word(head, "@media") &&
                   is_our_medium(head + strlen("@media"))) {
            apply_sheet(self, sheet, body, true);
        } else if (*head && !sn_starts_with_word(head, "@font-face") &&
                   !sn_starts_with_word(head, "@charset") && !strstr(head, "keyframes")) {
            sn_svg_warn(self->document, sheet,
                        "the rule \"%.60s\" is not applied; write what it should do as plain rules "
                        "in this file",
                        head);
        }
    }
}

static bool is_style_sheet(const svg_element *element)
{
    if (!sn_svg_is(element, "style") || !element->text.items) {
        return false;
    }
    const char *type = sn_svg_attribute(element, "type");
    return (!type || !*type || sn_same_word(type, "text/css")) &&
           is_our_medium(sn_svg_attribute(element, "media"));
}

static void apply_own_style(cascade *self, svg_element *element)
{
    self->block.count = 0;
    const char *transform =
        sn_svg_is(element, "linearGradient radialGradient") ? "gradientTransform" : "transform";
    for (int i = 0; i < element->attribute_count; i++) {
        const svg_attribute *attribute = &element->attributes[i];
        svg_property property = sn_svg_property_named(attribute->name, true);
        if (property == SVG_TRANSFORM || property == SVG_UNKNOWN) {
            property = strcmp(attribute->name, transform) == 0 ? SVG_TRANSFORM : SVG_UNKNOWN;
        }
        add_to_block(self, element,
                     (svg_declaration){property, attribute->name, attribute->value, 0});
    }
    const char *style = sn_svg_attribute(element, "style");
    char *text = style ? sn_copy_text(self->document->cx, style) : NULL;
    if (text) {
        blank_comments(text);
        parse_declarations(self, element, text, FROM_STYLE);
    }
    apply_block(self, element, 0);
}

/* What "var(--name, fallback)" stands for at an element, or NULL. */
static const char *substitute(cascade *self, const svg_element *element, const char *value)
{
    const size_t length = strlen(value);
    self->matcher.steps += (int64_t)length;
    char *rest = sn_copy_span(self->document->cx, value, length);
    if (!rest) {
        return NULL;
    }
    rest += strlen("var(");
    char *arguments = cut(&rest, ")", NULL);
    const char *name = cut(&arguments, ",", NULL);
    for (; element && !*rest; element = element->parent) {
        const svg_declaration *variable = find_declaration(self, element, SVG_VARIABLE, name);
        if (variable) {
            return variable->value;
        }
    }
    return *arguments && !*rest ? sn_svg_trim(arguments) : NULL;
}

static void resolve_variables(cascade *self, const svg_element *element)
{
    for (int i = 0; i < element->declarations.count; i++) {
        svg_declaration *declared = &element->declarations.items[i];
        if (declared->property == SVG_VARIABLE || !uses_variable(declared->value)) {
            continue;
        }
        const char *value = declared->value;
        for (int round = 0; round < MOST_SUBSTITUTIONS && value && uses_variable(value); round++) {
            value = substitute(self, element, value);
        }
        if (!value || uses_variable(value) || !is_usable(declared->property, value)) {
            sn_svg_warn_invalid(self->document, element, declared->name, declared->value);
            value = "unset";
        }
        declared->value = value;
    }
}

bool sn_svg_cascade(svg_document *document)
{
    SN_SCRATCH(scratch, document->cx);
    cascade self = {.document = document, .matcher = {.cx = &scratch, .document = document}};
    svg_element **elements = document->elements.items;
    for (int i = 0; i < document->elements.count; i++) {
        if (is_style_sheet(elements[i])) {
            blank_comments(elements[i]->text.items);
            apply_sheet(&self, elements[i], elements[i]->text.items, false);
        }
    }
    for (int i = 0; i < document->elements.count && check_steps(&self, elements[i]); i++) {
        if (elements[i]->is_svg && !sn_svg_is(elements[i], SVG_ANIMATION_TAGS)) {
            apply_own_style(&self, elements[i]);
        }
        resolve_variables(&self, elements[i]);
    }
    return !sn_failed(document->cx);
}
