/* <image>: a PNG in the file itself, or in the folder that the file is in. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/hash.h"
#include "formats/picture/pictures.h"
#include "formats/picture/png_file.h"
#include "formats/sources.h"
#include "formats/svg/convert.h"
#include "geometry/box.h"
#include "sinew/limits.h"

enum {
    MOST_PICTURES = 4096
};

/* NULL data if it is not a data address that we can read. */
static sn_bytes decode_address(sn_context *cx, const char *address)
{
    const char *comma = strchr(address, ',');
    char *text = comma ? sn_copy_text(cx, comma + 1) : NULL;
    if (!text) {
        return (sn_bytes){0};
    }
    const size_t size = sn_svg_unescape(text);
    const char *mark = strstr(address, "base64");
    return mark && mark < comma ? sn_base64_decode(cx, text) : (sn_bytes){(uint8_t *)text, size};
}

/* The regular file that an address names, as a path from the drawing's folder; or NULL if, with
 * its links resolved, it is not inside that folder. */
static const char *locate(sn_context *cx, const char *drawing, const char *address)
{
    if (sn_starts_with_word(address, "file:///")) {
        address += strlen("file://");
    }
    const bool is_remote = address[strcspn(address, ":/")] == ':' || strncmp(address, "//", 2) == 0;
    char *name =
        is_remote || !drawing || sn_is_descriptor_path(drawing) ? NULL : sn_copy_text(cx, address);
    if (!name) {
        return NULL;
    }
    sn_svg_unescape(name);
    const char *folder = sn_path_beside(cx, drawing, ".");
    const char *file = sn_picture_locate(cx, drawing, name);
    char real_folder[PATH_MAX];
    char real_file[PATH_MAX];
    if (!folder || !file || !realpath(folder, real_folder) || !realpath(file, real_file)) {
        return NULL;
    }
    const size_t length = real_folder[1] ? strlen(real_folder) : 0;
    const bool is_inside = strncmp(real_file, real_folder, length) == 0 && real_file[length] == '/';
    return is_inside && sn_is_regular_file(real_file) ? sn_copy_text(cx, real_file + length + 1)
                                                      : NULL;
}

/* `path` is NULL for a picture that is embedded. */
static int add_picture(svg_converter *self, const svg_element *element, const char *name,
                       const char *path, sn_bytes png)
{
    sn_rig *rig = self->rig;
    if (rig->picture_count == MOST_PICTURES) {
        sn_svg_fail(self->document, element, "there are more than %d pictures; merge some",
                    MOST_PICTURES);
        return -1;
    }
    const int index = sn_picture_add(self->cx, rig, name, path, png);
    if (index < 0) {
        sn_fail_within(self->cx, rig->file, sn_svg_place(element).text);
        return -1;
    }
    return !path || sn_sources_add(self->cx, &rig->sources, path, "picture", png, NULL) ? index
                                                                                        : -1;
}

static int read_embedded(svg_converter *self, const svg_element *element, const char *address)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_bytes png = decode_address(&scratch, address);
    if (!png.data || !sn_is_png(png.data, png.size)) {
        return -1;
    }
    char hash[SN_HASH_TEXT_SIZE];
    sn_sha256(png.data, png.size, hash);
    const sn_phrase name = sn_phrase_of("embedded-%.16s.png", hash);
    const int known = SN_FIND(self->rig->pictures, self->rig->picture_count, name.text);
    return known >= 0 ? known : add_picture(self, element, name.text, NULL, png);
}

static int read_linked(svg_converter *self, const svg_element *element, const char *address,
                       svg_lack *lack)
{
    SN_SCRATCH(scratch, self->cx);
    const char *name = locate(&scratch, self->path, address);
    const char *path = name ? sn_path_beside(&scratch, self->path, name) : NULL;
    if (!path) {
        *lack = SVG_LACK_PICTURE_FILE;
        return -1;
    }
    const int known = SN_FIND(self->rig->pictures, self->rig->picture_count, name);
    if (known >= 0) {
        return known;
    }
    const sn_bytes png = sn_read_file(&scratch, path);
    return png.data && sn_is_png(png.data, png.size) ? add_picture(self, element, name, path, png)
                                                     : -1;
}

/* Its index in the rig, or -1. */
static int picture_of(svg_converter *self, const svg_scope *scope, const char *address)
{
    svg_note *note = &self->notes[scope->element->index];
    if (note->picture == 0) {
        note->picture_lack = SVG_LACK_PICTURE_FORMAT;
        const int index = sn_starts_with_word(address, "data:")
                              ? read_embedded(self, scope->element, address)
                              : read_linked(self, scope->element, address, &note->picture_lack);
        note->picture = index < 0 ? -1 : index + 1;
    }
    if (note->picture < 0) {
        sn_svg_note_lack(self, scope, note->picture_lack);
        return -1;
    }
    return note->picture - 1;
}

/* A side that is not given follows from the other, or from the picture. */
static sn_box viewport_of(svg_converter *self, const svg_scope *scope, sn_vec2 natural)
{
    const sn_vec2 corner = sn_svg_point(self, scope, "x", "y");
    const double width = sn_svg_size(self, scope, "width", SVG_ACROSS, -1);
    const double height = sn_svg_size(self, scope, "height", SVG_DOWN,
                                      width < 0 ? natural.y : width * natural.y / natural.x);
    return (sn_box){
        corner,
        {corner.x + (width < 0 ? height * natural.x / natural.y : width), corner.y + height}};
}

bool sn_svg_convert_picture(svg_converter *self, const svg_scope *scope, sn_node *node)
{
    const char *address = sn_svg_href(scope->element);
    if (!address || !*address || !sn_svg_style_is(&scope->style, SVG_VISIBILITY, "visible")) {
        return false;
    }
    const int picture = picture_of(self, scope, address);
    if (picture < 0) {
        return false;
    }
    const sn_image *image = &self->rig->pictures[picture].image;
    const sn_box pixels = {.max = {image->width, image->height}};
    const sn_box viewport = viewport_of(self, scope, pixels.max);
    if (!sn_box_has_area(viewport)) {
        return false;
    }
    const svg_aspect aspect = sn_svg_aspect(self, scope->element);
    const sn_affine fit = sn_svg_fit(pixels, viewport, aspect);
    const sn_box whole = {sn_origin(fit), sn_apply(fit, pixels.max)};
    if (!sn_svg_box_node(self, scope, aspect.slice ? viewport : whole, node)) {
        return false;
    }
    node->fill = (sn_paint){
        .kind = SN_PAINT_PICTURE, .space = sn_compose(scope->to_world, fit), .picture = picture};
    return sn_svg_is_moderate(node->fill.space) ||
           sn_svg_fail(self->document, scope->element,
                       "the picture is scaled past the limit of %g; shrink it", SN_MAX_MAGNITUDE);
}
