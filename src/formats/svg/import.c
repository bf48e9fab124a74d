/* An SVG file as a rig: its page, and its root element as one part. */
#include "formats/svg/import.h"

#include <string.h>

#include "formats/sources.h"
#include "formats/svg/convert.h"
#include "geometry/box.h"
#include "sinew/limits.h"

/* What percentages are of, and the canvas of an empty drawing, when the file gives no size. */
static const sn_vec2 DEFAULT_SIZE = {100, 100};

/* The root's width or height in pixels, or 0 if it is left to whoever shows the drawing. */
static double side_of(svg_converter *self, const svg_scope *root, const char *name)
{
    const char *text = sn_svg_attribute(root->element, name);
    return !text || strchr(text, '%') ? 0 : sn_svg_size(self, root, name, SVG_ACROSS, 0);
}

/* Sets up the root's scope and returns the canvas, with no extent along a side that has no size.
 * The world has the viewBox's units. Where the viewport stretches them, it has their width. */
static sn_box open_page(svg_converter *self, svg_scope *root)
{
    sn_box page = {.max.x = side_of(self, root, "width")};
    page.max.y = side_of(self, root, "height");
    const sn_box view = sn_svg_view_box(self, root->element);
    sn_affine to_page = SN_IDENTITY;
    sn_box canvas = page;
    if (sn_box_is_empty(view)) {
        root->viewport = (sn_vec2){page.max.x > 0 ? page.max.x : DEFAULT_SIZE.x,
                                   page.max.y > 0 ? page.max.y : DEFAULT_SIZE.y};
    } else {
        root->viewport = sn_box_size(view);
        const bool has_size = sn_box_has_area(page);
        if (!has_size) {
            const double scale =
                sn_max(page.max.x / root->viewport.x, page.max.y / root->viewport.y);
            page.max = sn_scale(root->viewport, scale > 0 ? scale : 1);
        }
        to_page = sn_svg_fit(view, page, sn_svg_aspect(self, root->element));
        canvas.min = sn_scale(sn_origin(to_page), -1 / to_page.a);
        canvas.max = sn_add(canvas.min, sn_scale(page.max, 1 / to_page.a));
        canvas = has_size ? canvas : view;
    }
    root->style.units.window = root->viewport;
    self->pixel = 1 / to_page.a;
    root->to_world = (sn_affine){.a = 1, .d = to_page.d / to_page.a};
    if (!sn_svg_style_is(&root->style, SVG_TRANSFORM, "none")) {
        /* The root's transform acts on the page, outside the viewBox. */
        const sn_affine from_page = sn_compose(root->to_world, sn_invert(to_page));
        root->to_world =
            sn_compose(from_page, sn_compose(sn_svg_transform(&root->style, page), to_page));
    }
    return canvas;
}

sn_box sn_svg_convert_root(svg_converter *self, sn_node *node)
{
    const svg_element *element = self->document->root;
    svg_scope root = {.cx = self->cx, .element = element, .style = sn_svg_style_in_place(element)};
    const sn_box canvas = open_page(self, &root);
    *node = sn_node_defaults();
    if (sn_word_index("none transparent", root.style.values[SVG_BACKGROUND]) < 0) {
        sn_svg_warn(self->document, element,
                    "the page's CSS background is not part of the art; draw a rectangle, or use "
                    "render-skin --background");
    }
    if (!sn_svg_style_is(&root.style, SVG_DISPLAY, "none") &&
        (self->wanted || sn_svg_check_clones(self->document)) &&
        sn_svg_convert_children(self, &root, node)) {
        sn_svg_finish_node(self, &root, node);
    }
    return canvas;
}

bool sn_svg_settle_canvas(const svg_converter *self, sn_box canvas, sn_box content)
{
    const svg_document *document = self->document;
    content = sn_box_has_area(content) ? content : (sn_box){.max = DEFAULT_SIZE};
    if (canvas.max.x == canvas.min.x) {
        canvas.min.x = content.min.x;
        canvas.max.x = content.max.x;
    }
    if (canvas.max.y == canvas.min.y) {
        canvas.min.y = content.min.y;
        canvas.max.y = content.max.y;
    }
    self->rig->canvas = canvas;
    return sn_svg_is_moderate(sn_svg_box_space(canvas)) ||
           sn_svg_fail(document, document->root,
                       "the page reaches past the limit of %g units; give it a smaller viewBox",
                       SN_MAX_MAGNITUDE);
}

bool sn_svg_open(sn_context *cx, sn_context *scratch, const char *path, const char *name,
                 sn_bytes bytes, sn_sources *sources, sn_svg_file *file)
{
    *file = (sn_svg_file){path, sn_svg_load(scratch, bytes, name)};
    if (!file->document || !sn_svg_cascade(file->document)) {
        return false;
    }
    const char *licence = sn_svg_licence(file->document);
    return sn_sources_add(cx, sources, path, "drawing", bytes,
                          licence ? sn_copy_text(cx, licence) : NULL);
}

bool sn_svg_draw(sn_context *cx, const sn_svg_file *file, const char *element,
                 sn_import_options options, sn_rig *rig)
{
    svg_converter converter;
    if (!sn_svg_converter_begin(&converter, cx, file->document, file->path, rig)) {
        return false;
    }
    sn_drawing *drawing = SN_NEW(cx, sn_drawing, 1);
    sn_part *part = sn_rig_add_lone_part(cx, rig);
    if (!drawing || !part) {
        return false;
    }
    part->drawing = drawing;
    const char *root_id = converter.document->root->id;
    converter.wanted = element && root_id && strcmp(element, root_id) == 0 ? NULL : element;
    const sn_box canvas = sn_svg_convert_root(&converter, &drawing->root);
    if (sn_failed(cx) || !sn_svg_report_lacks(&converter, options.skip_unsupported) ||
        !sn_part_lay_out(cx, rig, part)) {
        return false;
    }
    if (drawing->root.child_count == 0 && !element) {
        sn_warn(cx, rig->file, NULL, "the drawing is empty; check that its layers are not hidden");
    }
    return sn_svg_settle_canvas(&converter, canvas,
                                sn_drawing_bounds(drawing, part->points, NULL, SN_IDENTITY));
}

bool sn_svg_import(sn_context *cx, const char *path, sn_bytes bytes, sn_import_options options,
                   sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    sn_svg_file file;
    return sn_svg_open(cx, &scratch, path, rig->file, bytes, &rig->sources, &file) &&
           sn_svg_draw(cx, &file, NULL, options, rig);
}
