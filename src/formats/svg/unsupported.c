/* What would be drawn but cannot be. It is gathered, so that one run tells of all of it. */
#include <stdio.h>
#include <string.h>

#include "formats/svg/convert.h"

static const struct {
    const char *what, *remedy;
} LACKS[SVG_LACK_COUNT] = {
    [SVG_LACK_TEXT] = {"text", "convert it to paths"},
    [SVG_LACK_FILTER] = {"a filter", "remove it or embed the result as a PNG"},
    [SVG_LACK_MASK] = {"a mask", "make it a clip path"},
    [SVG_LACK_PATTERN] = {"a pattern or mesh", "expand it to shapes or embed a PNG"},
    [SVG_LACK_MARKER] = {"a marker", "convert the stroke to paths"},
    [SVG_LACK_BLEND_MODE] = {"a blend mode", "set it to normal"},
    [SVG_LACK_ANIMATION] = {"animation", "remove it and animate the rig"},
    [SVG_LACK_FOREIGN] = {"a foreignObject or media", "redraw it with shapes"},
    [SVG_LACK_CLIP_SHAPE] = {"a CSS clip shape", "use a <clipPath>"},
    [SVG_LACK_OTHER_FILE] = {"an element of another file", "copy it into this one"},
    [SVG_LACK_PICTURE_FORMAT] = {"a picture that is not a PNG", "convert it to PNG"},
    [SVG_LACK_PICTURE_FILE] = {"a picture that is not a file in the drawing's folder",
                               "embed it or put it there"},
};

/* The effects of a group are noted after its children, so it is known by then what it holds. */
static bool bears_on_result(const svg_converter *self, const svg_scope *scope)
{
    return !self->wanted || scope->is_wanted || self->wanted_met > scope->wanted_before;
}

void sn_svg_note_lack(svg_converter *self, const svg_scope *scope, svg_lack lack)
{
    if (scope->purpose != SVG_TO_MEASURE && !scope->is_unseen && bears_on_result(self, scope)) {
        svg_note *note = &self->notes[scope->element->index];
        *(scope->is_backdrop ? &note->backdrop_lacks : &note->lacks) |= 1U << lack;
        self->lacks_met++;
    }
}

/* Whether a property names an element with this tag, or is a function such as blur(). */
static bool has_effect(svg_converter *self, const svg_scope *scope, svg_property property,
                       const char *tag)
{
    if (sn_starts_with_word(scope->style.values[property], "url(")) {
        return sn_svg_follow_property(self, scope, property, tag) != NULL;
    }
    return !sn_svg_style_is(&scope->style, property, "none");
}

const svg_element *sn_svg_note_effects(svg_converter *self, const svg_scope *scope)
{
    if (has_effect(self, scope, SVG_FILTER, "filter")) {
        sn_svg_note_lack(self, scope, SVG_LACK_FILTER);
    }
    const bool names_mask = sn_starts_with_word(scope->style.values[SVG_MASK], "url(");
    const svg_element *mask =
        names_mask ? sn_svg_follow_property(self, scope, SVG_MASK, "mask") : NULL;
    if (mask || (!names_mask && has_effect(self, scope, SVG_MASK, "mask"))) {
        sn_svg_note_lack(self, scope, SVG_LACK_MASK);
    }
    /* Sketch and Figma give plain groups a mode that CSS does not have. */
    if (sn_word_index("normal passthrough pass-through", scope->style.values[SVG_BLEND_MODE]) < 0) {
        sn_svg_note_lack(self, scope, SVG_LACK_BLEND_MODE);
    }
    if (self->notes[scope->element->index].is_animated ||
        !sn_svg_style_is(&scope->style, SVG_ANIMATION, "none")) {
        /* Animation may be what reveals it. */
        svg_scope revealed = *scope;
        revealed.is_unseen = scope->outer && scope->outer->is_unseen;
        sn_svg_note_lack(self, &revealed, SVG_LACK_ANIMATION);
    }
    return mask;
}

/* Editors leave empty text boxes behind. */
static bool shows_text(svg_converter *self, const svg_scope *scope)
{
    const svg_style *style = &scope->style;
    if (sn_svg_style_is(style, SVG_DISPLAY, "none") ||
        sn_svg_is(scope->element, "title desc metadata")) {
        return false;
    }
    const bool has_ink = scope->purpose == SVG_TO_CLIP ||
                         !sn_svg_style_is(style, SVG_FILL, "none") ||
                         !sn_svg_style_is(style, SVG_STROKE, "none");
    const bool has_letters = scope->element->text.items || sn_svg_is(scope->element, "tref");
    if (has_letters && has_ink && sn_svg_style_is(style, SVG_VISIBILITY, "visible")) {
        return true;
    }
    for (const svg_element *child = scope->element->first_child;
         child && sn_svg_visit(self, scope, child); child = child->next) {
        const svg_scope inner = sn_svg_scope_of(scope, child);
        if (shows_text(self, &inner)) {
            return true;
        }
    }
    return false;
}

void sn_svg_note_other(svg_converter *self, const svg_scope *scope)
{
    static const char NEVER_DRAWN[] =
        "defs title desc metadata style symbol clipPath linearGradient radialGradient stop pattern "
        "mask filter marker meshgradient hatch view cursor font font-face "
        "color-profile " SVG_ANIMATION_TAGS;
    const svg_element *element = scope->element;
    if (sn_svg_is(element, "text flowRoot")) {
        if (shows_text(self, scope)) {
            sn_svg_note_lack(self, scope, SVG_LACK_TEXT);
        }
    } else if (sn_svg_is(element, "foreignObject video iframe canvas")) {
        if (sn_svg_style_is(&scope->style, SVG_VISIBILITY, "visible")) {
            sn_svg_note_lack(self, scope, SVG_LACK_FOREIGN);
        }
    } else if (!sn_svg_is(element, NEVER_DRAWN)) {
        sn_svg_warn(self->document, element, "<%.60s> draws nothing, and is ignored; remove it",
                    element->tag);
    }
}

typedef struct message {
    char text[SN_MESSAGE_SIZE];
    size_t length;
} message;

SN_PRINTF(2, 3) static void append(message *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->text + self->length, sizeof self->text - self->length, format, arguments);
    va_end(arguments);
    self->length += strlen(self->text + self->length);
}

/* Names elements until that has taken `room` characters, and counts the rest. */
static void describe(const svg_converter *self, svg_lack lack, size_t room, message *out)
{
    append(out, "%s%s at ", out->length > 0 ? "; " : "", LACKS[lack].what);
    const size_t start = out->length;
    int unnamed = 0;
    int last_line = 0;
    for (int i = 0; i < self->document->elements.count; i++) {
        const svg_element *element = self->document->elements.items[i];
        if (!(self->notes[i].lacks & 1U << lack)) {
            continue;
        }
        if (out->length - start > room || (!element->id && element->line == last_line)) {
            unnamed++;
        } else {
            last_line = element->id ? last_line : element->line;
            append(out, "%s%s%s", out->length > start ? ", " : "", element->id ? "" : "line ",
                   sn_svg_place(element).text);
        }
    }
    if (unnamed > 0) {
        append(out, " and %d more", unnamed);
    }
    append(out, " (%s)", LACKS[lack].remedy);
}

static void warn_of(const svg_converter *self, const svg_element *element, unsigned lacks)
{
    for (int lack = 0; lacks && lack < SVG_LACK_COUNT; lack++) {
        if (!(lacks & 1U << lack)) {
            continue;
        }
        if (lack == SVG_LACK_MASK && self->notes[element->index].has_mask_as_clip) {
            sn_warn(self->cx, self->document->file, sn_svg_place(element).text,
                    "drew a mask as a clip path, with a hard edge; %s", LACKS[lack].remedy);
        } else {
            sn_warn(self->cx, self->document->file, sn_svg_place(element).text,
                    "skipped %s, which cannot be drawn; %s", LACKS[lack].what, LACKS[lack].remedy);
        }
    }
}

bool sn_svg_report_lacks(const svg_converter *self, bool skip)
{
    enum {
        ROOM_FOR_NAMES = 800
    };
    int first = 0;
    unsigned lacks = 0;
    for (int i = 0; i < self->document->elements.count; i++) {
        first = lacks ? first : i;
        lacks |= self->notes[i].lacks;
        warn_of(self, self->document->elements.items[i],
                self->notes[i].backdrop_lacks | (skip ? self->notes[i].lacks : 0));
    }
    if (skip || !lacks) {
        return true;
    }
    message list = {0};
    for (int lack = 0; lack < SVG_LACK_COUNT; lack++) {
        if (lacks & 1U << lack) {
            describe(self, (svg_lack)lack, (size_t)(ROOM_FOR_NAMES / __builtin_popcount(lacks)),
                     &list);
        }
    }
    return sn_svg_fail(self->document, self->document->elements.items[first],
                       "cannot draw %s; or leave these out with rig-build --skip-unsupported",
                       list.text);
}
