/* OpenRaster: a ZIP archive of PNG layers, with a stack.xml that lists them from the front. */
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "formats/layered/readers.h"
#include "formats/layered/zip.h"
#include "formats/picture/png_file.h"
#include "formats/svg/document.h"

enum {
    MOST_STACK_BYTES = 16 << 20
};

static const char STACK_FILE[] = "stack.xml";
static const char MERGED_FILE[] = "mergedimage.png";

static const struct {
    const char *name;
    sn_blend blend;
    sn_overlap overlap;
} OPERATIONS[] = {
    {"svg:src-over", SN_BLEND_NORMAL, SN_OVERLAP_OVER},
    {"svg:multiply", SN_BLEND_MULTIPLY, SN_OVERLAP_OVER},
    {"svg:screen", SN_BLEND_SCREEN, SN_OVERLAP_OVER},
    {"svg:overlay", SN_BLEND_OVERLAY, SN_OVERLAP_OVER},
    {"svg:darken", SN_BLEND_DARKEN, SN_OVERLAP_OVER},
    {"svg:lighten", SN_BLEND_LIGHTEN, SN_OVERLAP_OVER},
    {"svg:color-dodge", SN_BLEND_COLOR_DODGE, SN_OVERLAP_OVER},
    {"svg:color-burn", SN_BLEND_COLOR_BURN, SN_OVERLAP_OVER},
    {"svg:hard-light", SN_BLEND_HARD_LIGHT, SN_OVERLAP_OVER},
    {"svg:soft-light", SN_BLEND_SOFT_LIGHT, SN_OVERLAP_OVER},
    {"svg:difference", SN_BLEND_DIFFERENCE, SN_OVERLAP_OVER},
    {"svg:exclusion", SN_BLEND_EXCLUSION, SN_OVERLAP_OVER},
    {"svg:plus", SN_BLEND_ADD, SN_OVERLAP_OVER},
    {"svg:add", SN_BLEND_ADD, SN_OVERLAP_OVER},
    {"svg:hue", SN_BLEND_HUE, SN_OVERLAP_OVER},
    {"svg:saturation", SN_BLEND_SATURATION, SN_OVERLAP_OVER},
    {"svg:color", SN_BLEND_COLOR, SN_OVERLAP_OVER},
    {"svg:luminosity", SN_BLEND_LUMINOSITY, SN_OVERLAP_OVER},
    {"svg:src-atop", SN_BLEND_NORMAL, SN_OVERLAP_ATOP},
    {"svg:dst-in", SN_BLEND_NORMAL, SN_OVERLAP_KEEP},
    {"svg:dst-out", SN_BLEND_NORMAL, SN_OVERLAP_ERASE},
    {"krita:erase", SN_BLEND_NORMAL, SN_OVERLAP_ERASE},
    {"krita:exclusion", SN_BLEND_EXCLUSION, SN_OVERLAP_OVER},
    {"krita:linear_dodge", SN_BLEND_ADD, SN_OVERLAP_OVER},
    {"krita:linear_burn", SN_BLEND_LINEAR_BURN, SN_OVERLAP_OVER},
    {"krita:subtract", SN_BLEND_SUBTRACT, SN_OVERLAP_OVER},
};

typedef struct stack_reader {
    sn_context *scratch;
    sn_painting *painting;
    sn_layer_store store;
    const svg_document *document;
    sn_png_layers pictures;
} stack_reader;

static bool has_value(const svg_element *element, const char *attribute, const char *value)
{
    const char *text = sn_svg_attribute(element, attribute);
    return text && sn_same_word(text, value);
}

static double number_of(const stack_reader *self, const svg_element *element, const char *attribute,
                        double otherwise)
{
    const char *text = sn_svg_attribute(element, attribute);
    double number = otherwise;
    if (text && *text && !sn_parse_number(text, &number)) {
        sn_svg_fail(self->document, element, "%s=\"%.40s\" is not a number; write one, as in 0.5",
                    attribute, text);
    }
    return number;
}

static int64_t pixels_of(const stack_reader *self, const svg_element *element,
                         const char *attribute)
{
    return (int64_t)round(sn_clamp(number_of(self, element, attribute, 0), -1e15, 1e15));
}

static sn_painted_layer describe(const stack_reader *self, const svg_element *element)
{
    sn_context *cx = self->painting->cx;
    const char *name = sn_svg_attribute(element, "name");
    const char *operation = sn_svg_attribute(element, "composite-op");
    const int known =
        operation && *operation ? SN_FIND(OPERATIONS, SN_COUNT(OPERATIONS), operation) : 0;
    sn_painted_layer layer = {
        .name = name ? sn_painting_name(cx, (const uint8_t *)name, strlen(name)) : NULL,
        .is_group = sn_same_word(element->tag, "stack"),
        .is_hidden = has_value(element, "visibility", "hidden"),
        .laying.opacity = sn_clamp(number_of(self, element, "opacity", 1), 0, 1),
    };
    if (known < 0) {
        layer.lack = sn_format(
            cx, "the blend mode %.40s is not supported; choose another, or merge the layer down",
            operation);
        return layer;
    }
    layer.laying.blend = OPERATIONS[known].blend;
    layer.laying.overlap = OPERATIONS[known].overlap;
    if (has_value(element, "alpha-preserve", "true") && layer.laying.overlap == SN_OVERLAP_OVER) {
        layer.laying.overlap = SN_OVERLAP_ATOP; /* Krita's "inherit alpha" */
    }
    layer.passes_through = layer.is_group && has_value(element, "isolation", "auto") &&
                           known == 0 && layer.laying.overlap == SN_OVERLAP_OVER &&
                           layer.laying.opacity == 1;
    return layer;
}

static bool add_picture(stack_reader *self, const svg_element *element, const char *source,
                        int index)
{
    sn_painting *painting = self->painting;
    const sn_phrase place = sn_layer_place(painting->layers.items[index].name);
    char *copy = sn_copy_text(self->scratch, source);
    sn_png_layer picture = {.layer = index, .file = copy ? sn_inner_path(copy) : NULL};
    if (!picture.file) {
        return sn_fail(painting->cx, painting->file, place.text,
                       "the path %.120s leaves the archive or folder; keep every layer inside it",
                       source);
    }
    picture.png = self->store.read(self->store.user, picture.file);
    if (!picture.png.data) {
        return sn_fail(painting->cx, painting->file, place.text,
                       "its picture \"%.120s\" is missing; save the file again", source);
    }
    return sn_png_layer_admit(painting, &picture, pixels_of(self, element, "x"),
                              pixels_of(self, element, "y")) &&
           SN_PUSH(self->scratch, &self->pictures, picture);
}

static bool add_children(stack_reader *self, const svg_element *stack);

/* The x and y of a stack are ignored, as the format now asks. */
static bool add_element(stack_reader *self, const svg_element *element)
{
    sn_painted_layer layer = describe(self, element);
    const char *source = sn_svg_attribute(element, "src");
    const bool is_picture = sn_same_word(element->tag, "layer") &&
                            !(source && sn_same_word(sn_extension(source), "svg"));
    if (!layer.is_group && !is_picture) {
        layer.lack = "a text, vector or filter layer is not supported; convert it to paint";
    }
    const int index = sn_painting_add(self->painting, layer);
    if (index < 0) {
        return false;
    }
    if (!layer.is_group) {
        return !is_picture || add_picture(self, element, source ? source : "", index);
    }
    const bool is_added = add_children(self, element);
    sn_painting_close_group(self->painting);
    return is_added;
}

static bool add_children(stack_reader *self, const svg_element *stack)
{
    const svg_element *child = stack->first_child;
    while (child && child->next) {
        child = child->next;
    }
    for (; child; child = child->previous) {
        if (sn_word_index("stack layer text filter", child->tag) >= 0 &&
            !add_element(self, child)) {
            return false;
        }
    }
    return true;
}

static bool read_image(stack_reader *self)
{
    const svg_element *image = self->document->root;
    const svg_element *stack = image->first_child;
    while (stack && !sn_same_word(stack->tag, "stack")) {
        stack = stack->next;
    }
    if (!sn_same_word(image->tag, "image") || !stack) {
        return sn_svg_fail(self->document, image,
                           "there is no <image> with a <stack> in it; save the file again as "
                           "OpenRaster");
    }
    return sn_painting_set_canvas(self->painting, pixels_of(self, image, "w"),
                                  pixels_of(self, image, "h")) &&
           add_children(self, stack) && !sn_failed(self->scratch);
}

/* One of another size says nothing about the layers. */
static bool read_merged(sn_painting *painting, sn_layer_store store)
{
    const sn_bytes png = store.read(store.user, MERGED_FILE);
    sn_image image;
    if (!png.data) {
        return !sn_failed(painting->cx);
    }
    if (!sn_png_decode(painting->cx, png.data, png.size, MERGED_FILE, &image)) {
        return sn_fail_within(painting->cx, painting->file, NULL);
    }
    if (image.width == painting->canvas.right && image.height == painting->canvas.bottom) {
        painting->merged = (sn_cel){painting->canvas, image.rgba};
    }
    return true;
}

bool sn_stack_read(sn_painting *painting, sn_layer_store store)
{
    SN_SCRATCH(scratch, painting->cx);
    const sn_bytes xml = store.read(store.user, STACK_FILE);
    if (!xml.data) {
        return sn_fail(&scratch, painting->file, NULL,
                       "the archive has no stack.xml, so it is not OpenRaster; export the picture "
                       "as .ora or .psd, or unpack its PNG layers and name the folder");
    }
    if (xml.size == 0 || xml.size > MOST_STACK_BYTES) {
        return sn_fail(&scratch, painting->file, STACK_FILE,
                       "it is empty or past the limit of %d MB; save the file again as OpenRaster",
                       MOST_STACK_BYTES >> 20);
    }
    const char *name = sn_format(&scratch, "%s/%s", painting->file, STACK_FILE);
    stack_reader self = {.scratch = &scratch, .painting = painting, .store = store};
    self.document = name ? sn_xml_load(&scratch, xml, name) : NULL;
    return self.document && read_image(&self) && sn_png_layers_decode(painting, &self.pictures) &&
           read_merged(painting, store);
}

typedef struct archive_store {
    sn_context *cx;
    sn_zip zip;
    sn_bytes *unpacked; /* for each entry, so that one which many layers name is unpacked once */
} archive_store;

static sn_bytes read_from_archive(void *user, const char *name)
{
    const archive_store *self = user;
    const sn_zip_entry *entry = sn_zip_find(&self->zip, name);
    if (!entry) {
        return (sn_bytes){0};
    }
    sn_bytes *bytes = &self->unpacked[entry - self->zip.entries.items];
    if (!bytes->data) {
        *bytes = sn_zip_read(self->cx, &self->zip, entry);
    }
    return *bytes;
}

/* Damage anywhere means that the copy cannot be trusted. */
static bool check_unread(const archive_store *self)
{
    for (int i = 0; i < self->zip.entries.count && !sn_failed(self->cx); i++) {
        SN_SCRATCH(scratch, self->cx);
        if (!self->unpacked[i].data) {
            sn_zip_read(&scratch, &self->zip, &self->zip.entries.items[i]);
        }
    }
    return !sn_failed(self->cx);
}

bool sn_openraster_read(sn_painting *painting, sn_bytes archive)
{
    SN_SCRATCH(scratch, painting->cx);
    archive_store store = {.cx = &scratch};
    if (!sn_zip_open(&scratch, archive, painting->file, &store.zip)) {
        return false;
    }
    store.unpacked = SN_NEW(&scratch, sn_bytes, store.zip.entries.count);
    return store.unpacked && sn_stack_read(painting, (sn_layer_store){read_from_archive, &store}) &&
           check_unread(&store);
}
